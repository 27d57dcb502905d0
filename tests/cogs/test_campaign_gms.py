"""A campaign is run by the GMs that it names, and nobody becomes one by side effect."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import campaigns
from bot.store.disk import files
from tests.cogs.plays import ship_battle
from tests.cogs.sheets import form
from tests.cogs.test_access import thread_in
from tests.cogs.test_journal import journal
from tests.cogs.test_saved_formats import GUILD


async def gms(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return [user for one in await campaigns.stored(db) if one.main for user in one.gms]


async def stand(club, member, channel=None):
    return await club.tap(member, await club.slash(member, "crew party", channel), "Become GM")


async def test_starting_a_battle_gives_no_power_over_the_campaign(club):
    await club.slash(club.ada, "crew add", character="Kael")
    await ship_battle(club, club.bo)
    assert "another player's" in await club.slash(club.gm, "crew show", character="Kael")
    for command, options in (("campaign gm", {"member": club.cy}), ("campaign rename", {"name": "Mine"})):
        refused = await club.slash(club.gm, command, **options)
        assert "Only a GM" in refused and refused.labels == ["Become GM"]
    assert "asked the others" in await club.slash(club.gm, "campaign gm", member=club.gm)
    assert not await gms(club)


async def test_becoming_gm_is_free_if_nobody_else_has_things_there_and_then_closed_to_others(club):
    await club.slash(club.gm, "crew add", character="Kael")
    offer = await club.slash(club.cy, "crew party")
    await stand(club, club.gm)
    assert await gms(club) == [club.gm.id] and club.times_said("gm became a GM") == 1
    assert "Only a GM" in await club.tap(club.cy, offer, "Become GM")
    await club.slash(club.ada, "crew party")
    assert club.times_said("is run by") == 1


async def test_becoming_gm_needs_another_member_with_things_there(club):
    for member in (club.ada, club.gm):
        await club.slash(member, "crew add", character="Kael", name=member.name.title())
    await stand(club, club.gm)
    [request] = club.said("asks to become GM")
    assert club.said("📣")[0].pings == [club.ada.id]
    for member in (club.gm, club.cy):
        assert "another member" in await club.tap(member, request, "Agree")
    assert not await gms(club)
    await club.tap(club.ada, request, "Agree")
    assert await gms(club) == [club.gm.id] and club.said("ada agreed") and not club.said("asks to become")
    assert "Ada" in await club.slash(club.gm, "crew show", character="Ada")


async def test_asking_again_to_become_gm_pings_nobody_twice(club):
    await club.slash(club.ada, "crew add", character="Kael")
    for member in (club.gm, club.gm, club.bo):
        await stand(club, member)
    assert len(club.said("📣")) == 2
    await club.tap(club.ada, club.said("gm asks to become GM")[-1], "Agree")
    assert await gms(club) == [club.gm.id]


async def test_a_request_is_of_no_use_once_declined_or_once_there_is_a_gm(club):
    await club.slash(club.ada, "crew add", character="Kael")
    for member in (club.gm, club.bo, club.cy):
        await stand(club, member)
    declined, agreed, late = club.said("asks to become GM")
    await club.tap(club.ada, declined, "Decline")
    assert club.said("ada turned down") and not await gms(club)
    await club.tap(club.ada, agreed, "Agree")
    assert "Only a GM" in await club.tap(club.ada, late, "Agree")
    assert await gms(club) == [club.bo.id]


async def test_manage_server_opens_no_sheet_until_its_player_is_told(club):
    await club.slash(club.ada, "crew add", character="Kael")
    assert "another player's" in await club.slash(club.admin, "crew show", character="Kael")
    assert b"Kael" not in await (await club.slash(club.admin, "campaign export")).file()
    aside = club.guild.create_text_channel("aside")
    await stand(club, club.admin, aside)
    assert club.said("used Manage Server", aside) and club.said("📣", aside)[0].pings == [club.ada.id]
    assert "Kael" in await club.slash(club.admin, "crew show", aside, character="Kael")
    for _ in range(2):
        await club.slash(club.ada, "crew show")
    assert club.times_said("is run by admin.") == 1


async def test_players_hear_of_a_gm_role_that_was_set_where_they_do_not_read(club):
    await club.slash(club.ada, "crew add", character="Kael")
    role = club.guild.create_role("GMs")
    await club.slash(club.admin, "setup server", club.guild.create_text_channel("aside"), gm_role=role)
    assert "Kael" in await club.slash(club.member("dee", role), "crew show", character="Kael")
    await club.slash(club.ada, "crew show")
    assert club.times_said(f"is run by <@&{role.id}>") == 1


async def test_with_no_gm_anyone_keeps_the_ship_but_only_its_maker_retires_it(club):
    await club.slash(club.ada, "ship new", model="Magpie")
    await club.slash(club.bo, "crew add", character="Kael")
    assert "Only a GM" not in await club.slash(club.bo, "ship repair")
    assert "whoever made" in await club.slash(club.bo, "ship retire")
    assert "is retired" in await club.slash(club.ada, "ship retire")
    assert club.said("ada retired the party's ship")


@pytest.mark.parametrize(("runs", "named"), [([], None), ([7, 7, 8], 7), ([7, 7, 8, 8], 8)])
async def test_the_migration_names_whoever_ran_most_battles_and_the_channel_hears_once(club, runs, named):
    there, path = club.another(id=GUILD), files.path(club.data_dir, GUILD)
    path.parent.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-2/guild.db", path)
    battle = '{"game":"burn-bryte","title":"Old","tag":"0","seals":[],"campaign":%s}'
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM seats WHERE seat = 'gm'")
        for user, counts in [*((user, "true") for user in runs), *[(9, "false")] * 3]:
            row = db.execute(
                "INSERT INTO battles (channel, closed, data) VALUES (5, 1, ?)", (battle % counts,)
            )
            db.execute("INSERT INTO seats VALUES (?, 'gm', ?, '', 1)", (row.lastrowid, user))
    for _ in range(2):
        await there.slash(there.ada, "crew party")
    assert await gms(there) == ([named] if named else [])
    assert there.times_said("is run by") == bool(named)


async def test_manage_server_opens_nothing_where_its_owner_cannot_be_told(club):
    await club.slash(club.gm, "campaign new", name="War", game="space-empires")
    await form(club, club.gm, await journal(club, club.gm), "Add a GM note", text="Mara is the spy")
    hidden, role = club.private_channel(club.admin, club.cy), club.guild.create_role("Own")
    holder = club.member("dee", role, club.managers)
    for by, channel, command, options in (
        (club.admin, hidden, "campaign gm", {"member": club.admin, "campaign": "War"}),
        (club.admin, hidden, "campaign gm", {"member": club.cy, "campaign": "War"}),
        (holder, club.private_channel(holder), "setup server", {"gm_role": role}),
    ):
        assert "gm has to be told first" in await club.slash(by, command, channel, **options)
    await club.slash(club.admin, "campaign gm", member=club.admin)
    assert club.said("📣")[0].pings == [club.gm.id] and "Mara" in await journal(club, club.admin)


async def test_a_campaigns_gm_ends_any_battle_that_counts_for_it(club):
    await club.slash(club.gm, "campaign new", name="Saga", game="burn-bryte")
    await club.slash(club.cy, "battle start", scenario="toll-road")
    assert "Only this battle's GM" in await club.slash(club.ada, "battle end")
    assert "called off" in await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.cy, "battle start", scenario="toll-road", campaign=False)
    assert "Only this battle's GM" in await club.slash(club.gm, "battle end")


async def test_the_main_campaigns_gm_reads_no_battle_of_a_deleted_one(club):
    await stand(club, club.bo)
    await club.slash(club.gm, "campaign new", name="Saga", game="burn-bryte")
    await club.slash(club.bo, "crew add", character="Rook")
    thread = await thread_in(club)
    await club.slash(club.gm, "battle start", thread, scenario="toll-road")
    await club.tap(club.gm, await club.slash(club.gm, "battle end", thread), "Call it off")
    await club.slash(club.admin, "campaign gm", member=club.gm, on=False)
    assert club.said("admin removed gm as a GM")
    await club.tap(club.admin, await club.slash(club.admin, "campaign delete", campaign="Saga"), "Delete it")
    assert "0 closed battles" in await club.slash(club.bo, "campaign export", campaign="Saga")


async def test_a_gm_who_comes_back_by_undo_is_announced(club):
    await stand(club, club.gm)
    await club.slash(club.ada, "crew party")
    await club.tap(club.gm, await club.slash(club.gm, "campaign gm", member=club.gm, on=False), "Undo")
    await club.slash(club.ada, "crew party")
    assert club.times_said("is run by gm") == 2
