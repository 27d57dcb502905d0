"""Things: carried by name and count, given, and given figures."""

import json

from bot.burn_bryte.rules.setup import crew
from bot.burn_bryte.rules.sheets.things import carried
from tests.cogs.plays import ship_battle
from tests.cogs.sheets import form, saga, send, stored


async def has(club, member, name):
    return sum(one.count for one in carried(await stored(club, member)) if one.kind.name == name)


async def page(club, member, name):
    listed = await club.tap(member, await club.slash(member, "crew show"), "Things")
    return await club.pick(member, listed, name)


async def party_things(club, member):
    return await club.tap(member, await club.slash(member, "crew party"), "The party's things")


async def two_with_flares(club):
    await saga(club)
    await club.slash(club.bo, "crew add", character="Kael", name="Odile")
    assert "Flare ×3" in await club.slash(club.ada, "crew equip", equipment="Flare", count=3)


async def test_a_name_close_to_the_librarys_is_asked_about_once(club):
    await saga(club)
    asked = await club.slash(club.ada, "crew equip", equipment="Vac suite")
    assert asked.labels == ["Vac suit", "My own “Vac suite”"] and not await has(club, club.ada, "Vac suite")
    await club.tap(club.ada, asked, "My own")
    assert "has been used" in await club.tap(club.ada, asked, "My own")
    await club.slash(club.ada, "crew equip", equipment="vac SUITE", count=2)
    await club.slash(club.ada, "crew unequip", equipment="Vac suite", count=1)
    assert await has(club, club.ada, "Vac suite") == 2
    await club.tap(club.ada, await club.slash(club.ada, "crew equip", equipment="Flare x2"), "Flare ×2")
    await club.tap(club.ada, await club.slash(club.ada, "crew equip", equipment="3 flares"), "Flare ×3")
    assert await has(club, club.ada, "Flare") == 5


async def test_undo_never_doubles_what_has_been_passed_on(club):
    await two_with_flares(club)
    given = await form(club, club.ada, await page(club, club.ada, "Flare"), "Give", to=["#2"], count="2")
    assert "gave Flare ×2 to Odile" in given
    on = await form(club, club.bo, await page(club, club.bo, "Flare"), "Give", to=["party"])
    assert "changed again" in await club.tap(club.ada, given, "Undo")
    assert (await has(club, club.ada, "Flare"), await has(club, club.bo, "Flare")) == (1, 1)
    assert (await club.pick(club.bo, await party_things(club, club.bo), "Flare")).labels == ["Back"]
    for member, reply in ((club.bo, on), (club.ada, given)):
        assert "Undone" in await club.tap(member, reply, "Undo")
    assert (await has(club, club.ada, "Flare"), await has(club, club.bo, "Flare")) == (3, 0)
    assert "Nothing yet" in await party_things(club, club.gm)


async def test_two_people_cannot_give_the_same_thing(club):
    await two_with_flares(club)
    thing = await page(club, club.ada, "Flare")
    sheet = await club.slash(club.gm, "crew show", character="Wren")
    same = await club.pick(club.gm, await club.tap(club.gm, sheet, "Things"), "Flare")
    forms = [await club.tap(club.ada, thing, "Give"), await club.tap(club.gm, same, "Give")]
    replies = await club.together(
        lambda: club.ada.submit_modal(forms[0], {"to": "=#2", "count": "2"}),
        lambda: club.gm.submit_modal(forms[1], {"to": "=#2", "count": "2"}),
    )
    assert sorted("has only 1" in one for one in replies) == [False, True]
    assert (await has(club, club.ada, "Flare"), await has(club, club.bo, "Flare")) == (1, 2)
    assert "Only a GM" in await club.tap(club.bo, thing, "Give")


async def test_figures_work_in_battle_where_only_plain_things_change_hands(club):
    await two_with_flares(club)
    await club.slash(club.ada, "crew equip", equipment="Keycard")
    flare = await page(club, club.ada, "Flare")
    armed = await form(club, club.ada, flare, "As a weapon", damage="2", uses="1", traits=["ranged"])
    assert "2 damage at range, 3 of 3 uses left" in armed
    await ship_battle(club)
    assert "is in a battle" in await form(club, club.ada, armed, "Give", to=["party"])
    assert "gave" in await form(club, club.ada, await page(club, club.ada, "Keycard"), "Give", to=["#2"])
    async with club.bot.referee.intervene(club.guild.id, 1) as step:
        mate = step.table.state.crew[0]
        assert (mate.items[-1].kind.damage, mate.items[-1].uses_left) == (2, 3)
        mate.items[-1].used += 1
        step.changed("")
        assert not mate.items[-1].spent and crew.record(mate).items[-1].count == 2
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert [await has(club, one, "Keycard") for one in (club.ada, club.bo)] == [0, 1]
    assert await has(club, club.ada, "Flare") == 2


async def test_the_partys_things_go_through_a_file(club):
    await saga(club)
    modal = await club.tap(club.gm, await party_things(club, club.gm), "Add a thing")
    added = await send(club, club.gm, modal, name="<@1> *Ore*", count="40", note="Heavy")
    assert "\\*Ore\\* ×40: Heavy" in added
    data = await (await club.slash(club.gm, "campaign export")).file()
    await club.slash(club.gm, "campaign import", file=("c.json", data), name="Copy")
    again = await (await club.slash(club.gm, "campaign export", campaign="Copy")).file()
    assert json.loads(again)["settings"] == json.loads(data)["settings"]
    bad = data.replace(b'"count":40', b'"count":-1')
    assert "Imported" not in await club.slash(club.gm, "campaign import", file=("c.json", bad))
