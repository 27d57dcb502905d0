"""Rolls, calls, narration and Nova Points with no battle running."""

from functools import partial

from bot.burn_bryte.rules.enums import DIE_SIZES, Skill
from bot.burn_bryte.rules.sheets.skills import skills_at
from tests.cogs.club import HOUR
from tests.cogs.plays import ship_battle
from tests.cogs.sheets import form, saga, stored


async def test_a_skill_roll_uses_the_sheet_and_five_sizes_earn_a_point_to_spend(club):
    assert "No character" in await club.slash(club.ada, "roll", skill="melee")
    assert "Say what to roll" in await club.slash(club.ada, "roll") and not club.posts()
    await form(club, club.ada, await saga(club), "Conditions", name="Dazed")
    wren = await stored(club, club.ada)
    for sides in DIE_SIZES:
        post = await club.slash(club.ada, "roll", skill=skills_at(wren, sides)[0], complexity=3)
        assert f"4d{sides}:" in post and "Complexity 3 +1 Dazed" in post and not post.stored.is_ephemeral
    wren = await stored(club, club.ada)
    assert "earns a Nova Point" in post and (wren.nova, wren.nova_ticks) == (1, ())
    assert "has 1" in await club.slash(club.ada, "crew nova", points=2, reason="An old friend")
    assert "costs 1, not 2" in await club.slash(club.ada, "crew nova", ability="call in", points=2)
    await club.slash(club.ada, "crew nova", ability="call in")
    assert (
        club.said("spends 1 Nova Point on **Call in a favour**") and not (await stored(club, club.ada)).nova
    )


async def test_the_gm_prices_a_failure_once(club):
    await saga(club)
    post = await club.slash(club.ada, "roll", skill="melee", complexity=12)
    assert "Only a GM" in await club.tap(club.ada, post, "set the price")
    await club.wait(48 * HOUR)
    refused = await form(club, club.gm, post, "set the price", words="You trip", name="Bruised")
    assert "no tier" in refused
    await form(club, club.gm, refused, "Back to the form", tier=["minor"])
    [held] = (await stored(club, club.ada)).conditions
    assert (held.name, held.skill, held.positive) == ("Bruised", Skill.MELEE, False) and club.said("You trip")
    assert "has had its price" in await club.tap(club.gm, post, "set the price")


async def test_one_call_asks_several_characters_and_each_rolls_once(club):
    await saga(club)
    await club.slash(club.bo, "crew add", character="Rook")
    await club.slash(club.bo, "setup pings", on=False)
    assert "Only a GM" in await club.slash(club.ada, "gm call")
    await form(club, club.gm, await club.slash(club.gm, "gm call"), "Call", skill=["ranged"], reason="Duel")
    called, ping = club.posts()
    assert "Ranged, complexity 3" in called and list(ping.pings) == [club.ada.id]
    await club.restart()
    assert "Only a GM" in await club.tap(club.ada, called, "Rook")
    await club.together(*[partial(club.send, club.bo, called, called.button("Rook")["custom_id"])] * 2)
    assert len(club.said("Rook, Ranged, 3d12")) == 1 and (await stored(club, club.bo)).nova_ticks == (12,)
    await club.tap(club.gm, called, "Wren")
    assert club.said("Wren, Ranged") and all(one["disabled"] for one in club.posts()[0].buttons)
    assert "Wren has made that roll.\n" in await club.tap(club.gm, called, "Wren")

    await form(club, club.gm, await club.slash(club.gm, "gm call"), "Call", who=["#2"], complexity="2")
    assert club.posts()[-1].labels == ["Roll for Rook"]
    menu = await club.tap(club.bo, club.posts()[-1], "Rook")
    assert "complexity 2" in menu
    await club.pick(club.bo, menu, "Melee d10 · 90%")
    assert club.said("Rook, Melee, 2d10") and club.said("of your choice")[0].button("Rook")["disabled"]


async def test_narration_needs_no_battle_but_does_need_the_gm(club):
    await saga(club)
    assert "Only a GM" in await club.slash(club.ada, "gm narrate")
    await form(club, club.gm, await club.slash(club.gm, "gm narrate"), "What", text="Dawn.\n# @everyone")
    [post] = club.posts()
    assert "Dawn.\n\\# @\u200beveryone" in post and post.silent


async def test_a_character_in_a_battle_can_roll_but_gains_and_spends_nothing(club):
    await form(club, club.ada, await saga(club), "Health and Nova", nova="2")
    await ship_battle(club, club.ada)
    before = await stored(club, club.ada)
    assert "ticks no Nova box" in await club.slash(club.ada, "roll", skill="melee")
    assert "Tap **Act**" in await club.slash(club.ada, "crew nova", reason="Luck")
    other = club.guild.create_text_channel("other")
    await club.slash(club.ada, "campaign pick", other, campaign="Saga")
    assert f"<#{club.channel.id}>" in await club.slash(club.ada, "crew nova", other, reason="Luck")
    assert await stored(club, club.ada) == before


async def test_a_price_that_is_set_greys_out_its_button(club):
    await saga(club)
    post = await club.slash(club.ada, "roll", skill="melee", complexity=12)
    await form(club, club.gm, post, "set the price", words="You trip")
    assert club.posts()[0].button("set the price")["disabled"] and club.posts()[0].text == post.text
