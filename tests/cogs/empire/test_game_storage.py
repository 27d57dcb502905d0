"""A game in mid-play goes through files, deletion and privacy."""

import json

import pytest

from bot.store.disk import files
from tests.cogs.club import HOUR
from tests.cogs.empire import games
from tests.cogs.empire.empires import give_roster, named, roster_screen
from tests.cogs.empire.games import board, books, game, hand_in, panel, start


async def export(club, member):
    return await (await club.slash(member, "campaign export", campaign="Space Empires 4X")).file()


async def forget(club, member):
    assert "forgotten" in await club.tap(member, await club.slash(member, "privacy forget"), "Forget me")
    path = files.path(club.data_dir, club.guild.id)
    assert str(member.id).encode() not in path.read_bytes() + path.with_suffix(".db-wal").read_bytes()


async def test_a_game_moves_by_files_once_each_player_has_brought_their_empire(club):
    ada, bo, there = club.ada, club.bo, club.guild.create_text_channel("there")
    await start(club, ada, bo, club.cy, rules=["gearing"], deadline=1, phase=3)
    await games.resign(club, club.cy)
    await hand_in(club, ada, "bid 4, CO")
    ours, theirs = await export(club, ada), await export(club, bo)
    assert not json.loads(theirs)["clock"].get("finals") and b'"bid"' not in theirs
    imported = await club.slash(ada, "campaign import", there, file=("c.json", ours), name="Copy")
    await club.tap(ada, imported, "Use it in this channel")
    assert "their empires: **bo**" in await panel(club, ada, channel=there)
    brought = await club.slash(bo, "campaign import", there, file=("c.json", theirs), into="Copy")
    await club.tap(bo, await panel(club, bo, channel=there), "Resume here")
    assert "is in a game" in await club.tap(bo, brought, "Undo")
    await hand_in(club, bo, channel=there)
    assert club.said("ada bid 4", there)
    assert "Waiting for **bo**" in board(club) and not (await books(club, ada)).pages


async def test_a_game_from_a_file_can_go_on_without_an_empire_or_a_forgotten_player(club):
    await start(club, club.ada, club.bo, club.cy, phase=2)
    file, there = await export(club, club.ada), club.guild.create_text_channel("there")
    imported = await club.slash(club.ada, "campaign import", there, file=("c.json", file))
    await club.tap(club.ada, imported, "Use it in this channel")
    await forget(club, club.cy)
    await club.tap(club.ada, await panel(club, club.ada, channel=there), "Resume without them")
    assert club.said("bo starts new books", there)
    assert "Waiting for **ada and bo**" in board(club, there)
    assert "Economic Phase 2" in await games.sheet(club, club.bo, there)


@pytest.mark.parametrize(
    "fault", [{"mover": 5}, {"phase": 99}, {"order": []}, {"players": "x"}], ids=lambda one: next(iter(one))
)
async def test_a_file_whose_game_does_not_hang_together_imports_nothing(club, fault):
    await start(club, club.ada)
    file = json.loads(await export(club, club.ada))
    file["clock"]["clock"] |= fault
    reply = await club.slash(club.ada, "campaign import", file=("c.json", json.dumps(file).encode()))
    assert "game" in reply and "Imported" not in reply


async def test_books_from_a_game_that_is_not_played_here_can_be_closed(club):
    await start(club, club.ada, club.bo, phase=1)
    file, there = await export(club, club.ada), club.guild.create_text_channel("there")
    await club.slash(club.ada, "campaign new", there, name="Other", game="space-empires")
    await club.slash(club.ada, "campaign import", there, file=("c.json", file), into="Other")
    assert "are closed" in await club.tap(club.ada, await panel(club, club.ada, "Books", there), "Close them")
    assert (await books(club, club.ada)).sheet


async def test_a_deleted_campaigns_game_stands_still_and_restoring_gives_it_its_full_time(club):
    await club.slash(club.ada, "campaign new", name="Saga", game="space-empires")
    await start(club, club.ada, club.bo, club.cy, deadline=2, phase=1)
    await club.tap(club.ada, await club.slash(club.ada, "campaign delete", campaign="Saga"), "Delete it")
    assert "has been deleted" in await club.tap(club.bo, board(club), "My sheet")
    await forget(club, club.cy)
    await club.wait(24 * HOUR)
    deleted = await club.tap(club.ada, await club.slash(club.ada, "campaign list"), "Deleted things")
    await club.pick(club.ada, deleted, "Saga")
    assert "Waiting for **ada and bo**" in board(club) and not club.said("has closed")
    await club.wait(2 * HOUR)
    assert club.said("has closed")


@pytest.mark.parametrize("turn", [3, 4])
async def test_the_game_goes_on_when_the_player_that_it_waits_for_is_forgotten(club, turn):
    await start(club, club.ada, club.bo, club.cy, phase=1, turn=turn)
    for member in (club.ada, club.bo):
        await (hand_in(club, member) if turn == 4 else games.end_moves(club, member))
    [seat] = json.loads(await (await club.slash(club.cy, "privacy export")).file())["games"]
    assert seat["player"]["name"] == "cy"
    await forget(club, club.cy)
    assert club.said("Former player 1 has resigned")
    assert ("picks who goes first" if turn == 4 else "Waiting for **ada and bo**") in board(club)
    await games.vote(club, "End the game", club.ada, club.bo)
    await forget(club, club.bo)
    assert [name for name, _ in (await game(club)).opened_books()] == ["ada"]


async def test_a_board_that_gives_its_campaign_a_home_tells_those_it_displaces(club):
    await club.slash(club.ada, "fleet save", name="Van", fleet="3 CA")
    await club.slash(club.cy, "campaign new", name="Mine", game="space-empires", home=False)
    await club.slash(club.cy, "campaign pick", campaign="Mine")
    await club.tap(club.cy, await games.panel(club, club.cy), "Set up a game")
    assert club.times_said("commands here no longer reach it") == 1


async def test_the_rules_form_writes_only_what_was_changed_in_it(club):
    form = await club.tap(
        club.ada, await club.tap(club.ada, await panel(club, club.ada), "Set up"), "deadline"
    )
    await games.set_rules(club, club.admin, "facilities")
    saved = await club.fill(club.ada, form, deadline="48")
    assert "Facilities" in saved and "48 hours" in saved


async def test_a_panel_from_another_campaign_scuttles_nothing_in_this_one(club):
    await give_roster(club, club.ada, "Sol: SC#1")
    old = await named(club, club.ada, "SC#1")
    await club.slash(club.gm, "campaign new", name="War", game="space-empires")
    form = await club.tap(club.ada, await roster_screen(club, club.ada), "Paste")
    await club.fill(club.ada, form, roster="Vega: BB#1")
    assert "have changed" in await club.tap(club.ada, old, "Scuttle")
    assert (await books(club, club.ada, 1)).estate.groups
