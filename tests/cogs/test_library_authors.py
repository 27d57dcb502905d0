"""An entry is its author's, and their prep reaches only those they share it with."""

import pytest
from msgspec import json

from bot.actor import Actor
from bot.games import GAMES
from bot.library import removal
from bot.refusals import NotNow
from bot.store import campaigns, entries, guild
from bot.store.campaigns import Campaign
from bot.store.guild import GuildSettings
from tests.library.earlier import leave_library

PREP = """game = "burn-bryte"
[[enemies]]
name = "Zorblat"
[[enemies]]
name = "Zorspare"
[[enemies]]
name = "Zorghost"
body = "intruder"
[[enemies]]
name = "Skiff"
description = "Zorskiff"
[[abilities]]
name = "Beckon"
effect = "invade"
summons = "Zorghost"
[[scenarios]]
name = "Zorplot"
forces = [{name = "Zorblat", round = 3}]
"""
EARLIER = {"enemies": [{"name": "Zorblat"}], "equipment": [{"name": "Rope"}]}
USER_SELECT = 5


def bryte(text):
    return "a.toml", f'game = "burn-bryte"\n{text}'.encode()


@pytest.fixture
async def prepared(club):
    assert "Added" in await club.slash(club.gm, "library import", file=("a.toml", PREP.encode()))
    return club


async def panel(club, member, name):
    return await club.pick(member, await club.slash(member, "library list"), name)


async def pick_member(club, member, screen, picked):
    rows = screen.stored.components[0]["components"]
    [menu] = [one for row in rows for one in row.get("components", ()) if one["type"] == USER_SELECT]
    return club.reply(await member.select(screen.handle, [picked], custom_id=menu["custom_id"]))


async def share(club, name, member):
    return await pick_member(club, club.gm, await panel(club, club.gm, name), member)


async def listed(club, member):
    return (await club.slash(member, "library list")).text


async def battle_file(club, member):
    return await (await club.slash(member, "battle export")).file()


async def stored_text(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        tables = await db.execute_fetchall("SELECT name FROM sqlite_master WHERE type = 'table'")
        return repr([list(await db.execute_fetchall(f"SELECT * FROM {name}")) for (name,) in tables])


@pytest.mark.parametrize("who", ["ada", "admin"])
async def test_prep_is_in_nobody_elses_lists_hints_files_or_battles(prepared, who):
    club, member = prepared, getattr(prepared, who)
    said = [await listed(club, member)]
    for command, option in [
        *((f"library {verb}", "entry") for verb in ("edit", "export", "remove")),
        *((command, "scenario") for command in ("library build", "odds encounter", "battle start")),
    ]:
        said.append(repr(await club.suggest(member, command, option, "zor")))
        said.append((await club.slash(member, command, **{option: "zorplo"})).text.replace("zorplo”", ""))
    typo = await club.slash(
        member, "library import", file=bryte('[[enemies]]\nname = "A"\ntroops = "Xorblat"')
    )
    assert "no enemy called" in typo
    said += [typo.text, (await (await club.slash(member, "library export")).file()).decode()]
    assert "Beckon" in said[-1]
    await club.slash(member, "battle start", scenario="toll-road")
    said += [(await battle_file(club, member)).decode(), repr((await club.table()).prompts)]
    assert not [text for text in said if "zor" in text.lower()]
    assert "Zorplot" in await listed(club, club.gm)


async def test_only_its_author_changes_an_entry_and_a_taken_name_is_refused(prepared):
    club = prepared
    for text in ('[[enemies]]\nname = "zorblat"', '[[abilities]]\nname = "Beckon"\ncost = 9'):
        assert "is taken" in await club.slash(club.ada, "library import", file=bryte(text))
    assert "was not removed" in await club.slash(club.ada, "library remove", entry="Beckon")
    await share(club, "Zorblat", club.ada)
    form = await club.slash(club.ada, "library new", kind="burn-bryte enemies")
    assert "is taken" in await club.fill(club.ada, form, name="Zorblat", description="Mine")
    stronger = bryte('[[enemies]]\nname = "Zorblat"\nhealth = 9')
    undo = await club.slash(club.ada, "library import", file=stronger)
    assert "**Replaced**" in undo
    await club.pick(club.gm, await panel(club, club.gm, "Zorblat"), "ada")
    assert "is taken" in await club.tap(club.ada, undo, "Undo")


async def test_a_scenario_is_shared_with_what_it_uses_and_taken_back_with_it(prepared):
    club = prepared
    shared = await share(club, "Zorplot", club.ada)
    assert "Zorblat (enemies)" in shared
    seen = await listed(club, club.ada)
    assert "Zorplot" in seen and "Zorspare" not in seen and "Zor" not in await listed(club, club.bo)
    await club.slash(club.ada, "battle start", scenario="toll-road")
    assert b"Zorblat" in await battle_file(club, club.ada)
    await club.pick(club.gm, shared, "ada")
    assert "Zor" not in await listed(club, club.ada)
    assert b"Zor" not in await battle_file(club, club.ada)


async def test_saving_never_opens_prep_to_everyone(prepared):
    club = prepared
    await club.tap(club.gm, await panel(club, club.gm, "Zorplot"), "Share with everyone")
    more = bryte('[[scenarios]]\nname = "Zorplot"\nforces = [{name = "Zorspare"}]')
    assert "may not read “Zorspare”" in await club.slash(club.gm, "library import", file=more)
    await club.pick(club.gm, await panel(club, club.gm, "Zorplot"), "everyone")
    await share(club, "Zorplot", club.ada)
    saved = await club.slash(club.gm, "library import", file=more)
    assert "Now shared" in saved and "Zorspare" in await listed(club, club.ada)
    await club.tap(club.gm, saved, "Undo")
    assert "Zorspare" not in await listed(club, club.ada)


async def test_a_change_cannot_spoil_anothers_prep_and_does_not_name_it(club):
    await club.slash(club.ada, "library import", file=bryte('[[abilities]]\nname = "Howl"'))
    await club.slash(club.gm, "library import", file=bryte('[[enemies]]\nname = "Zorwolf"\nability = "Howl"'))
    refused = await club.slash(club.ada, "library remove", entry="Howl")
    assert "another member's" in refused and "Zor" not in refused


async def test_a_co_gm_gets_what_is_in_play_and_no_other_prep_even_by_undo(prepared):
    club = prepared
    await club.slash(club.gm, "battle start", scenario="Zorplot")
    assert b"Zorspare" in await battle_file(club, club.gm)
    await club.slash(club.gm, "gm seat cogm", member=club.bo)
    file = await battle_file(club, club.bo)
    assert b"Zorblat" in file and b'"Skiff"' in file
    assert not [name for name in (b"Zorspare", b"Zorskiff", b"Zorghost") if name in file]
    async with club.bot.referee.store.open(club.guild.id) as db:
        assert "Zorspare" not in repr(list(await db.execute_fetchall("SELECT data FROM battle_libraries")))
    assert "is taken" in await club.slash(club.bo, "library save", name="Mine")
    await share(club, "Zorspare", club.bo)
    assert b"Zorspare" in await battle_file(club, club.bo)


async def test_earlier_prep_goes_to_the_campaigns_gms_and_leaves_a_players_running_battle(club):
    await club.slash(club.ada, "library import", file=bryte('[[enemies]]\nname = "Zorblat"'))
    await club.slash(club.ada, "battle start", scenario="toll-road")
    async with club.bot.referee.store.open(club.guild.id) as db:
        await campaigns.save(db, Campaign(game="burn-bryte", name="Saga", gms=[club.gm.id, club.bo.id]))
    await leave_library(club, "burn-bryte", json.encode(EARLIER))
    seen = ["Zorblat" in await listed(club, one) for one in (club.gm, club.bo, club.ada, club.admin)]
    assert seen == [True, True, False, False]
    assert b"Zorblat" not in await battle_file(club, club.ada)
    rope = bryte('[[equipment]]\nname = "Rope"\nuses = 2')
    assert "**Replaced**" in await club.slash(club.cy, "library import", file=rope)


async def test_earlier_prep_with_no_gm_is_open_until_claimed(club):
    await leave_library(club, "burn-bryte", json.encode(EARLIER))
    late = await panel(club, club.ada, "Zorblat")
    await club.tap(club.gm, await panel(club, club.gm, "Zorblat"), "Claim")
    assert club.said("gm has claimed 1 entry")
    assert "not in your library" in await club.tap(club.ada, late, "Claim")


async def test_earlier_prep_stays_with_the_gm_role(club):
    role = club.guild.create_role("GMs")
    async with club.bot.referee.store.open(club.guild.id) as db:
        await guild.save_settings(db, GuildSettings(gm_role=role.id))
    await leave_library(club, "burn-bryte", json.encode(EARLIER))
    seen = ["Zorblat" in await listed(club, one) for one in (club.member("di", role), club.ada, club.admin)]
    assert seen == [True, False, False]


@pytest.mark.parametrize("reassigns", [True, False])
async def test_manage_server_reassigns_or_removes_only_after_telling_the_author(prepared, reassigns):
    club = prepared
    authors = await club.tap(club.admin, await club.slash(club.admin, "library list"), "Reassign or remove")
    screen = await club.pick(club.admin, authors, "gm")
    if reassigns:
        await pick_member(club, club.admin, screen, club.bo)
    else:
        await club.tap(club.admin, screen, "Remove their prep")
    assert club.said("with Manage Server") and club.gm.id in club.said("your library entries")[0].pings
    assert ("Zorplot" in await listed(club, club.bo)) == reassigns
    assert "Zorplot" not in await listed(club, club.gm) and "Zor" not in await listed(club, club.admin)


async def test_forgetting_erases_private_prep_everywhere_and_passes_on_the_rest(prepared):
    club = prepared
    await share(club, "Zorplot", club.ada)
    await club.slash(club.gm, "battle start", scenario="Zorplot")
    await club.slash(club.gm, "library build", scenario="Zorplot")
    assert b"Zorspare" in await (await club.slash(club.gm, "privacy export")).file()
    adas = await (await club.slash(club.ada, "privacy export")).file()
    assert b"Zorplot" in adas and b"Zorspare" not in adas
    await club.bot.referee.forget(club.guild.id, club.gm.id)
    left = await stored_text(club)
    assert not [word for word in ("Zorspare", "Zorghost", "Zorskiff", str(club.gm.id)) if word in left]
    assert "Yours" in await panel(club, club.ada, "Zorplot")
    assert "Beckon" in await listed(club, club.bo)


async def test_a_unit_that_a_saved_fleet_uses_stays_and_only_its_owner_is_told_which(club):
    unit = b'game = "space-empires"\n[[units]]\nname = "Gunboat"\ncode = "GB"'
    added = await club.slash(club.ada, "library import", file=("a.toml", unit))
    for member, name in ((club.ada, "Picket"), (club.bo, "Zorfleet")):
        await club.slash(member, "fleet save", name=name, fleet="2 GB")
    for refused in (
        await club.slash(club.ada, "library remove", entry="Gunboat"),
        await club.tap(club.ada, added, "Undo"),
    ):
        assert "your saved fleet “Picket”" in refused and "Zorfleet" not in refused
    assert "Gunboat" in await listed(club, club.bo)


async def test_a_players_file_has_no_more_of_an_enemy_than_the_board_shows(prepared):
    club = prepared
    ambush = """[[enemies]]
name = "Hulk"
health = 87
description = "Zorsecret"
troops = "Zorblat"
defenders = "Zorspare"
ability = "Beckon"
[[scenarios]]
name = "Ambush"
forces = [{name = "Hulk", hide_health = true}]"""
    await club.slash(club.gm, "library import", file=bryte(ambush))
    await club.slash(club.gm, "battle start", scenario="Ambush")
    file = await battle_file(club, club.ada)
    assert b"Hulk" in file and b"Zor" not in file and b":87" not in file


async def test_a_deleted_scenario_comes_back_with_its_enemies_unless_its_name_is_taken(prepared):
    club = prepared
    for name in ("Zorplot", "Zorblat", "Zorspare"):
        await club.slash(club.gm, "library remove", entry=name)
    await club.slash(club.ada, "library import", file=bryte('[[enemies]]\nname = "Zorspare"'))
    async with club.bot.referee.store.open(club.guild.id) as db:
        deleted = {row.name: row.id for row in await entries.deleted(db, club.gm.id)}
        for member, name in ((club.ada, "Zorplot"), (club.gm, "Zorspare")):
            with pytest.raises(NotNow):
                await removal.restore(db, GAMES, Actor(club.guild.id, 0, member.id), deleted[name])
        await removal.restore(db, GAMES, Actor(club.guild.id, 0, club.gm.id), deleted["Zorplot"])
    seen = await listed(club, club.gm)
    assert "Zorplot" in seen and "Zorblat" in seen and "Zorspare" not in seen


async def test_an_author_is_told_of_a_removal_and_of_nothing_where_they_cannot_read(club):
    file = "a.toml", b'game = "burn-bryte"\n[[enemies]]\nname = "Yorgle"'
    await club.slash(club.gm, "library import", file=file)
    sharing = await club.tap(club.gm, await club.slash(club.gm, "library edit", entry="Yorgle"), "Sharing")
    await club.tap(club.gm, sharing, "Share with everyone")
    await club.slash(club.cy, "library remove", entry="Yorgle")
    told, ping = club.posts()
    assert "Yorgle" not in told and ping.pings == [club.gm.id]
    assert "is back" in await club.pick(club.gm, await club.tap(club.gm, told, "Deleted things"), "Yorgle")
    listed = await club.slash(club.admin, "library list", club.private_channel(club.admin))
    theirs = await club.pick(club.admin, await club.tap(club.admin, listed, "Reassign"), "gm")
    assert "has to be told first" in await club.tap(club.admin, theirs, "Remove their prep")
