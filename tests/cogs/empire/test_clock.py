"""The game's board, its pings and its deadline."""

import pytest

from bot.space_empires.economy.clock import GameStage
from cogs.posting.channel import Channel
from cogs.space_empires.empire.game.attending import GameDelivery
from tests.cogs.club import HOUR
from tests.cogs.empire import games
from tests.cogs.empire.empires import give_roster, sizes, stored
from tests.cogs.empire.games import board, books, end_moves, game, hand_in, panel, pings, start
from tests.cogs.plays import fleet_battle


async def test_players_opt_in_and_pass_the_move_in_their_order(club):
    await give_roster(club, club.cy, "Vega: CA#1")
    await give_roster(club, club.bo, "Rigel: DD#1 x2")
    bystander = await stored(club, club.cy)
    await club.tap(club.ada, await panel(club, club.ada), "Set up a game")
    for member in (club.ada, club.bo):
        screen = await club.tap(member, board(club), "Join")
    assert "Only a player" in await club.press(club.cy, board(club), screen.button("Begin the game"))
    await club.tap(club.bo, await club.pick(club.bo, screen, "bo"), "Begin the game")
    first = board(club)
    assert "Turn 1" in first and "**bo** to move" in first and "bo › ada" in first
    assert [(one.pings, one.silent) for one in pings(club)] == [([club.bo.id], False)]
    assert "It is bo's move" in await club.tap(club.ada, first, "End my move")
    assert "Only a player" in await club.tap(club.cy, first, "End my move")
    await end_moves(club, club.bo)
    assert [one.pings for one in pings(club)] == [[club.ada.id]] and club.posts()[-1].id == board(club).id
    await club.slash(club.bo, "setup pings", on=False)
    assert "**bo** to move" in await panel(club, club.ada, "End my move")
    assert not pings(club) and "Turn 2" in board(club)
    assert "moved on" in await club.press(club.bo, board(club), first.button("End my move"))
    assert await sizes(club, club.bo) == {"DD#1": 2} and (await sizes(club, club.ada))["SY#1"] == 4
    assert await stored(club, club.cy) == bystander


async def test_a_ninth_player_is_refused(club):
    await club.tap(club.ada, await panel(club, club.ada), "Set up a game")
    replies = [await club.tap(club.member(f"p{n}"), board(club), "Join") for n in range(9)]
    assert "up to 8" in replies[-1] and len((await game(club)).clock.players) == 8


async def test_deadlines_remind_and_fire_after_a_restart_and_stop_when_nobody_plays(club):
    await start(club, club.ada, club.bo, deadline=4, phase=1, turn=3)
    await club.restart()
    await club.wait(3 * HOUR)
    assert [one.text[0] for one in pings(club)] == ["⌛"]
    await club.wait(HOUR)
    assert club.said("Time is up for ada") and "**bo** to move" in board(club)
    await end_moves(club, club.bo)
    await hand_in(club, club.ada, "bid 1, SC")
    await games.order(club, club.bo, "bid 5, 2 SC")
    await club.restart()
    await club.wait(4 * HOUR)
    assert club.said("bo handed in no sheet") and "**ada** won the bid" in board(club)
    assert [(await books(club, one)).estate.savings.cp for one in (club.ada, club.bo)] == [20, 27]
    for _ in range(4):
        await club.wait(4 * HOUR)
    assert "has stopped" in board(club) and (await game(club)).clock.game_turn == 4
    await end_moves(club, club.bo)
    assert (await game(club)).due_at == club.clock.now + 4 * HOUR


@pytest.mark.parametrize("dies_in", [(Channel, "put"), (GameDelivery, "_record")])
async def test_posts_are_owed_through_a_kill_and_made_once(club, monkeypatch, dies_in):
    async def dead(*_, **__):
        raise OSError

    await start(club, club.ada, club.bo, phase=1)
    await hand_in(club, club.ada, "bid 3")
    with monkeypatch.context() as patch:
        patch.setattr(*dies_in, dead)
        await hand_in(club, club.bo)
    await club.restart()
    await club.wait(1)
    assert club.times_said("ada bid 3") == 1 and "picks who goes first" in board(club)
    assert [one.pings for one in pings(club)] == [[club.ada.id]] and not (await game(club)).posting.owed


async def test_a_deleted_board_comes_back_and_a_deleted_channel_stops_only_the_deadline(club):
    lost = club.guild.create_text_channel("lost")
    await start(club, club.ada, club.bo, deadline=1, phase=1, channel=lost)
    club.env.backend.delete_message(lost.id, board(club, lost).id)
    await club.tap(club.ada, await panel(club, club.ada, "My sheet"), "Hand it in")
    assert "Handed in: ada" in board(club, lost)
    club.env.backend.delete_channel(lost.id)
    await club.wait(0.8 * HOUR)
    await club.wait(HOUR)
    screen = await panel(club, club.bo)
    assert "Economic Phase 1" in screen and "not up" in screen
    await club.tap(club.bo, screen, "Post the board again")
    assert "Waiting for **bo**" in board(club) and (await game(club)).due_at


async def test_posts_wait_until_the_bot_may_make_them(club):
    await start(club, club.ada, club.bo)
    await club.change_role(send_messages=False)
    assert "Send Messages" in await club.tap(club.ada, board(club), "End my move")
    await club.change_role()
    assert "**bo** to move" in board(club)


async def test_ending_needs_every_remaining_player_and_opens_their_books(club):
    await start(club, club.ada, club.bo, club.cy, club.gm, phase=1)
    await games.resign(club, club.cy)
    await games.vote(club, "End the game", club.ada)
    assert "Only a player" in await club.tap(club.cy, board(club), "Agree")
    await club.tap(club.bo, board(club), "Decline")
    await games.vote(club, "End the game", club.ada, club.bo)
    assert "Still to agree: gm" in board(club) and not (await game(club)).opened_books()
    await club.tap(
        club.admin, await club.pick(club.admin, await panel(club, club.admin), "gm"), "Take them out"
    )
    [post] = club.said("The game has ended")
    assert "cy, ada and bo are open" in post and (await post.file())[:2] == b"PK"
    assert not (games.boards(club) or pings(club) or (await books(club, club.ada)).playing)
    await club.tap(club.ada, await panel(club, club.ada), "Set up a game")
    await club.tap(club.ada, await club.tap(club.ada, board(club), "Join"), "afresh")
    assert not await sizes(club, club.ada) and "new game" in await club.tap(club.bo, post, "Open the books")


async def test_past_the_last_phase_there_is_a_refusal_and_no_deadline(club):
    await start(club, club.ada, deadline=1, phase=60)
    await hand_in(club, club.ada)
    await end_moves(club, club.ada, turns=2)
    assert "up to 60 Economic Phases" in await club.tap(club.ada, board(club), "End my move")
    await club.wait(HOUR)
    found = await game(club)
    assert found.clock.stage is GameStage.MOVING and found.due_at is None


async def test_the_campaigns_rules_are_set_once_and_its_battles_use_them(club):
    assert "not played with" in await games.set_rules(club, club.ada, "facilities", "gearing")
    early = await club.tap(club.ada, await panel(club, club.ada), "Rules and deadline")
    await start(club, club.ada, club.bo, rules=["gearing"], deadline=24, phase=2, turn=2)
    assert "fixed" in await club.fill(club.ada, early, rules=["=experience"])
    change = (await panel(club, club.ada)).button("Change the deadline")
    assert "Only a player" in await club.press(club.cy, board(club), change)
    await fleet_battle(club, "SC#1", "SC#1")
    table = await club.table()
    assert (table.battle.timing.deadline, table.state.options.experience) == (24 * HOUR, False)
    assert table.state.options.turn == 5
    await games.set_rules(club, club.bo, deadline=2)
    assert club.said("now 2 hours") and (await game(club)).due_at == club.clock.now + 2 * HOUR


@pytest.mark.parametrize(("typed", "hours"), [("48h", 48), ("2 Days", 48), ("1 week", 168), ("none", 0)])
async def test_a_deadline_is_read_with_its_unit(club, typed, hours):
    await games.set_rules(club, club.ada, deadline=5)
    saved = await games.set_rules(club, club.ada, deadline=typed)
    assert f"**Deadline**: {f'{hours} hours' if hours else 'none'}" in saved


async def test_a_deadline_that_cannot_be_kept_is_refused_by_name(club):
    for typed in ("15d", "30m", "1.5", "soon"):
        assert f"cannot be {typed}" in await games.set_rules(club, club.ada, deadline=typed)


async def test_joining_with_groups_but_no_colony_warns_of_no_income(club):
    await give_roster(club, club.bo, "Vega: SC#1")
    await club.tap(club.ada, await panel(club, club.ada), "Set up a game")
    assert "no income" not in await club.tap(club.ada, board(club), "Join")
    assert "no income" in await club.tap(club.bo, board(club), "Join")


async def test_the_books_name_the_groups_that_a_phase_made_skilled(club):
    await start(club, club.ada, club.bo, rules=["experience"], phase=1, turn=3)
    await end_moves(club, club.ada, club.bo)
    await hand_in(club, club.bo)
    assert r"Green to Skilled (37.3.1): SC\#1, SC\#2, SC\#3" in await hand_in(club, club.ada)


@pytest.mark.parametrize("answer", ["Agree", "Decline"])
async def test_the_last_player_left_is_asked_whether_the_game_ends(club, answer):
    await start(club, club.ada, club.bo, deadline=1)
    await games.resign(club, club.bo)
    assert "**ada** is the last player left" in board(club) and (await game(club)).due_at is None
    assert [one.pings for one in pings(club)] == [[club.ada.id]] and not club.said("has ended")
    await club.tap(club.ada, board(club), answer)
    after = await game(club)
    assert (after.running, bool(after.due_at), not after.opened_books()) == (answer == "Decline",) * 3


@pytest.mark.parametrize("rules", [["experience"], ["fixed_teams"]])
async def test_three_players_capture_tech_only_in_teams(club, rules):
    await give_roster(club, club.ada, "Home: SY, SC#1, CA#1 a1 prize")
    await start(club, club.ada, club.bo, club.cy, rules=rules, phase=1)
    teams, screen = rules == ["fixed_teams"], await games.order(club, club.ada, "scrap CA#1")
    assert ("Scrapped" in screen, "teaches nothing (rule 19.5.1)" in screen) == (teams, not teams)
    await club.slash(club.ada, "attack", rival=club.bo, groups="SC#1", place="Vega")
    assert (await club.table()).state.options.spoils is teams
    other = club.guild.create_text_channel("other")
    await club.slash(club.gm, "attack", other, rival=club.admin, groups="1 SC", place="Sol")
    options = (await club.table(other)).state.options
    assert (options.spoils, options.turn) == (True, 0)
