import json

import pytest

from bot import long_jobs
from bot.battles import transfer
from bot.battles.record import Record
from bot.games import GAMES
from tests.cogs.plays import finish, fleet_battle, ship_battle, snapshot, tap_on


async def export(club, member, **options):
    return await (await club.slash(member, "battle export", **options)).file()


async def test_a_live_battle_moves_to_another_guild_and_plays_on(club):
    await ship_battle(club)
    for _ in range(3):
        await tap_on(club)
    data, (_, state) = await export(club, club.gm), await snapshot(club)
    there = club.another()
    await there.slash(there.gm, "battle import", file=("battle.json", b"\xef\xbb\xbf" + data))
    assert (await snapshot(there))[1] == state
    for player, name in ((there.ada, "Kael"), (there.bo, "Rook")):
        await there.slash(player, "battle join", seat=name)
    await finish(there)
    await there.slash(there.gm, "battle end")
    assert Record(await export(there, there.cy), GAMES).verify() > Record(data, GAMES).verify() > 0


async def test_an_export_holds_no_discord_id_and_foretells_no_die(club):
    await ship_battle(club)
    await tap_on(club)
    first = (await club.table()).battle.seals[0]
    text = (await export(club, club.gm)).decode()
    current = (await club.table()).battle.seals[-1]
    assert first.secret in text and current.secret not in text
    assert club.said(first.secret) and club.said(current.commitment)
    for thing in (club.gm, club.ada, club.bo, club.guild, club.channel):
        assert str(thing.id) not in text
    await export(club, club.gm)
    assert (await club.table()).battle.seals[-1] == current


async def test_a_players_export_is_a_record_that_cannot_be_resumed(club):
    await ship_battle(club)
    assert "not yours" in await club.slash(club.ada, "battle export", resumable=True)
    there = club.another()
    reply = await there.slash(there.gm, "battle import", file=("b.json", await export(club, club.ada)))
    assert "unfinished" in reply and not there.posts()


async def test_a_resumable_fleet_battle_needs_each_sides_consent(club):
    await fleet_battle(club, "3 CA", "5 DD")
    assert json.loads(await export(club, club.gm))["state"] is None
    assert "asked them" in await club.slash(club.gm, "battle export", resumable=True)
    await club.tap(club.ada, club.board(), "Agree")
    assert json.loads(await export(club, club.gm))["state"] is None
    await club.tap(club.bo, club.board(), "Agree")
    for other in (club.ada, club.cy):
        assert json.loads(await export(club, other))["state"] is None
    assert json.loads(await export(club, club.gm))["state"]


@pytest.mark.parametrize("scenario", ["first-watch", "first-contact"])
async def test_a_finished_battle_moves_too(club, scenario):
    await club.slash(club.ada, "battle start", scenario=scenario)
    await finish(club)
    await club.slash(club.ada, "battle end")
    there = club.another()
    await there.slash(there.gm, "battle import", file=("b.json", await export(club, club.cy)))
    told = [line for line in club.said("🏁")[0].text.splitlines() if "(ada)" not in line]
    assert there.said("🏁")[0].text.splitlines()[: len(told)] == told


async def test_an_imported_battle_never_settles(club):
    await club.slash(club.gm, "ship new", model="Wayfarer")
    before = (await club.slash(club.gm, "ship show")).text
    await ship_battle(club)
    data = await export(club, club.gm)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.gm, "battle import", file=("b.json", data))
    await club.slash(club.gm, "act", action="edit:ship", choice="1")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert (await club.slash(club.gm, "ship show")).text == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:200], "not a battle file"),
        (lambda data: data.replace(b'"format":3', b'"format":4'), "newer release"),
        (lambda data: data.replace(b'"burn-bryte"', b'"chess"'), "unknown game"),
        (lambda data: data.replace(b'"round":1', b'"round":10000000000'), "number past"),
        (lambda data: data.ljust(8_000_001), "over 8,000 kB"),
    ],
)
async def test_a_bad_file_is_refused_and_leaves_nothing(club, spoil, message):
    await ship_battle(club)
    there = club.another()
    assert message in await there.slash(
        there.gm, "battle import", file=("b.json", spoil(await export(club, club.gm)))
    )
    assert "No battle" in await there.slash(there.gm, "battle status")


async def test_a_battle_too_long_for_a_file_loses_its_oldest_events_and_still_moves(club, monkeypatch):
    await ship_battle(club)
    for _ in range(12):
        await tap_on(club)
    limit = len(await export(club, club.gm)) - 2000
    monkeypatch.setattr(transfer, "LARGEST_FILE", limit)
    data, there = await export(club, club.gm), club.another()
    assert len(data) <= limit and 0 < json.loads(data)["trimmed"] < 12
    await there.slash(there.gm, "battle import", file=("b.json", data))
    assert (await snapshot(there))[1] == (await snapshot(club))[1]


async def test_a_long_battle_is_told_and_moved_the_same_by_another_process(club, monkeypatch):
    await club.slash(club.ada, "battle start", scenario="first-contact")
    await finish(club)
    await club.slash(club.ada, "battle end")
    data, log = await export(club, club.ada), await (await club.slash(club.ada, "battle log")).file()
    monkeypatch.setattr(long_jobs, "SMALL", 0)
    monkeypatch.setattr(long_jobs, "LARGE", 0)
    assert await export(club, club.ada) == data
    assert await (await club.slash(club.ada, "battle log")).file() == log
    there = club.another()
    assert "cut short" in await there.slash(there.gm, "battle import", file=("b.json", data[:-9]))
    assert "Imported" in await there.slash(there.gm, "battle import", file=("b.json", data))
    monkeypatch.setattr(long_jobs, "SMALL", len(data) * 2)
    assert Record(await export(there, there.gm), GAMES).verify() == Record(data, GAMES).verify() > 0
