import json

import pytest

from tests.cogs.club import Seen
from tests.cogs.plays import finish, fleet_battle, ship_battle


async def make(club, name="Saga", game="burn-bryte", **options):
    return await club.slash(club.gm, "campaign new", name=name, game=game, **options)


async def test_a_home_channel_and_its_threads_keep_their_own_characters_and_ship(club):
    other = club.guild.create_text_channel("other")
    await club.slash(club.ada, "crew add", character="Kael", name="Old")
    await make(club)
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Heron")
    assert "Only a GM of Saga" in await club.slash(club.ada, "ship retire")
    elsewhere = await club.slash(club.ada, "crew show", other)
    assert "Old" in elsewhere and "Wren" not in elsewhere and "Campaign" not in elsewhere
    club.grant(create_public_threads=True)
    await club.slash(club.ada, "battle start", scenario="toll-road", thread=True)
    async with club.bot.referee.store.open(club.guild.id) as db:
        table = await club.bot.referee.table(db, 1)
    assert table.saved.channel != club.channel.id and table.state.ship.name == "Heron"
    await club.slash(club.ada, "campaign pick", other, campaign="Saga")
    assert "Wren" in await club.slash(club.ada, "crew show", other)
    assert "but not here" in await club.slash(club.ada, "campaign pick", campaign="Burn Bryte")


async def test_each_campaign_has_its_own_empire(club):
    await club.slash(club.ada, "fleet tech", tech="attack", level=2)
    await make(club, game="space-empires")
    assert "Attack 2" not in await club.slash(club.ada, "fleet show")
    await club.slash(club.gm, "campaign home", here=False)
    assert "Attack 2" in await club.slash(club.ada, "fleet show")


@pytest.mark.drawn
async def test_the_journal_has_each_result_with_its_log_and_replay_for_those_who_were_there(club):
    await make(club, game="space-empires")
    await fleet_battle(club, "3 BB", "3 BB")
    assert "Counts in Saga for" in club.board()
    await finish(club)
    await club.slash(club.gm, "battle end")
    other = club.guild.create_text_channel("other")
    journal = await club.slash(club.ada, "campaign show", other, campaign="Saga")
    result = (await club.table()).battle.result
    assert result.replace("Attacker", "ada").replace("Defender", "bo") in journal
    entry = await club.pick(club.ada, journal, "ada vs bo")
    assert json.loads(await entry.file())["steps"]
    assert (await club.tap(club.ada, entry, "Replay")).alts
    assert not (await club.slash(club.cy, "campaign show", other, campaign="Saga")).menus


async def test_a_campaign_moves_to_another_server_whole(club):
    await make(club)
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Heron")
    await ship_battle(club, club.ada)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    data = await (await club.slash(club.gm, "campaign export")).file()
    assert len(json.loads(data)["belongings"]) == 2
    away = club.another()
    assert "Imported **Saga**" in await away.slash(away.gm, "campaign import", file=("c.json", data))
    shown = await away.slash(away.gm, "campaign show")
    assert "Wren" in shown and "Heron" in shown and "Called off" in shown
    assert json.loads(await (await away.slash(away.gm, "campaign export")).file()) == json.loads(data)
    assert "**Saga 2**" in await away.slash(away.gm, "campaign import", file=("c.json", data))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-9],
        lambda data: data.replace(b'"kind":"character"', b'"kind":"ship"'),
        lambda data: data.replace(b'"format":3', b'"format":4'),
        lambda data: data.replace(b'"skills"', b'"nova":-4,"skills"'),
        lambda data: b"[]",
    ],
)
async def test_a_bad_campaign_file_leaves_nothing(club, spoil):
    await club.slash(club.gm, "crew add", character="Kael")
    data = await (await club.slash(club.gm, "campaign export")).file()
    before = await club.slash(club.gm, "campaign list")
    assert "Imported" not in await club.slash(club.gm, "campaign import", file=("c.json", spoil(data)))
    assert (await club.slash(club.gm, "campaign list")).text == before.text


async def test_a_rivals_empire_is_not_exported_but_they_can_bring_it_themselves(club):
    await make(club, game="space-empires")
    await club.slash(club.ada, "fleet save", name="Surprise", fleet="6 Raiders")
    exported = await club.slash(club.gm, "campaign export")
    assert "Left out: 1" in exported and b"Surprise" not in await exported.file()
    own = await (await club.slash(club.ada, "campaign export")).file()
    await club.slash(club.ada, "campaign import", file=("c.json", own), into="Space Empires 4X")
    assert "Surprise" in await club.slash(club.ada, "fleet show", club.guild.create_text_channel("other"))


async def test_deleting_takes_a_gm_the_whole_name_and_no_open_battle_and_can_be_undone(club):
    await make(club)
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada)
    assert "Only a GM" in await club.slash(club.ada, "campaign delete", campaign="Saga")
    assert "Did you mean Saga" in await club.slash(club.gm, "campaign delete", campaign="Sag")
    assert "still open" in await club.slash(club.gm, "campaign delete", campaign="Saga")
    assert "always there" in await club.slash(club.admin, "campaign delete", campaign="Burn Bryte")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    before = await club.slash(club.gm, "campaign show")
    asked = await club.slash(club.gm, "campaign delete", campaign="saga")
    assert f"<@{club.ada.id}>" in asked and "Wren" in await club.slash(club.ada, "crew show")
    assert b"Wren" in await (await club.tap(club.gm, asked, "Export it first")).file()
    await club.tap(club.gm, asked, "Delete it")
    deleted = Seen(club.env, club.env.backend.get_message(club.channel.id, asked.id))
    assert "no longer its home" in club.said("deleted the campaign **Saga**")[0]
    assert "1 character" in deleted and "no characters" in await club.slash(club.ada, "crew show")
    await club.tap(club.gm, deleted, "Undo")
    assert (await club.slash(club.gm, "campaign show")).text == before.text


async def test_a_server_holds_fifty_with_names_of_their_own(club):
    assert "needs a name" in await make(club, "\u3000")
    for number in range(50):
        await make(club, f"Saga {number}")
    assert "holds 50" in await make(club, "One more")
    assert "already a campaign" in await club.slash(
        club.gm, "campaign rename", name="saga 3", campaign="Saga 4"
    )
    assert "Saga 49" in await club.slash(club.ada, "campaign list")


async def test_privacy_covers_campaigns_and_typed_words(club):
    await make(club)
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:narrate", text="The stars go out")
    mine = json.loads(await (await club.slash(club.gm, "privacy export")).file())
    assert mine["campaigns_run"] == ["Saga"] and "The stars go out" in str(mine["moves"])
    await club.tap(club.gm, await club.slash(club.gm, "privacy forget"), "Forget me")
    async with club.bot.referee.store.open(club.guild.id) as db:
        assert str(club.gm.id) not in "".join([line async for line in db.iterdump()])
        assert str(club.gm.id).encode().hex().upper() not in "".join([line async for line in db.iterdump()])


async def test_a_campaign_with_nobody_elses_things_is_deleted_at_once_and_quietly(club):
    await make(club)
    await club.slash(club.gm, "crew add", character="Kael")
    assert "Deleted" in await club.slash(club.gm, "campaign delete", campaign="Saga")
    assert "Saga" not in await club.slash(club.gm, "campaign list") and not club.posts()


async def test_the_servers_settings_say_who_can_change_the_library(club):
    assert "Anyone can run a battle, and add to" in await club.slash(club.bo, "setup server")
    role = club.guild.create_role("GMs")
    assert "Only that role" in await club.slash(club.admin, "setup server", gm_role=role)
