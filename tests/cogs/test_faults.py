"""Stale controls, races, restarts and a Discord that misbehaves. Most are tried in both games."""

import asyncio
import threading
import time
from functools import partial

import pytest
from aiosqlite import Connection

from bot.store import battles
from bot.store.pending import posts
from cogs.posting import composer, courier
from cogs.ui.controls import Control
from tests.cogs.club import HOUR
from tests.cogs.plays import fleet_battle, owe_a_round, owed, results, ship_battle, snapshot, tap_on

SEND, EDIT = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


def sends(club):
    return sum(
        entry.method == "POST" and entry.path.endswith("/messages") for entry in club.env.http_requests
    )


async def all_tap(club, label, *members):
    board = club.board()
    return await club.together(
        *(partial(club.send, who, board, board.button(label)["custom_id"]) for who in members)
    )


async def test_a_deleted_board_comes_back_once(club, opening):
    button, board = await opening(club), club.board()
    club.env.backend.delete_message(club.channel.id, board.id)
    await club.slash(club.ada, "act", action=Control.parse(button["custom_id"]).name)
    assert results(club) and club.board().id != board.id


async def test_a_button_works_after_a_restart_and_three_days(club, opening):
    button, board = await opening(club), club.board()
    await club.restart()
    await club.env.advance_time(16 * 60)
    await club.wait(72 * HOUR)
    await club.press(club.ada, board, button)
    assert results(club) and club.board().text != board.text


async def test_a_board_too_old_to_edit_is_reposted(club):
    await ship_battle(club)
    board = club.board()
    for route in (EDIT, ("PATCH", "/webhooks/*/*/messages/*")):
        club.env.inject_error(*route, status=429, code=30046)
    await club.tap(club.ada, board, "Kael")
    assert club.board().id != board.id and not await owed(club)


async def test_a_stale_button_is_refused_in_private_next_round_and_next_battle(club, opening):
    button, board = await opening(club), club.board()
    while "Round 2" not in club.board().text.splitlines()[0] and "round 2" not in club.board():
        await tap_on(club)
    before = await snapshot(club)
    assert "has passed" in await club.press(club.ada, board, button)
    assert await snapshot(club) == before
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await opening(club)
    before = await snapshot(club)
    assert "is over" in await club.press(club.ada, board, button)
    assert await snapshot(club) == before


async def test_a_double_click_rolls_once_and_both_are_answered(club, opening):
    button, board = await opening(club), club.board()
    step, _ = await snapshot(club)
    first, second = await club.together(*[lambda: club.send(club.ada, board, button["custom_id"])] * 2)
    assert first is None and "has passed" in second
    assert (await snapshot(club))[0] == step + 1


async def test_answers_given_at_once_over_slow_storage_all_count(club, monkeypatch):
    real = Connection.commit

    async def slow(self):
        await asyncio.to_thread(time.sleep, 0.01)
        await real(self)

    monkeypatch.setattr(Connection, "commit", slow)
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await all_tap(club, "Join", club.ada, club.bo, club.cy)
    assert len((await club.table()).state.crew) == 3

    club = club.another()
    await fleet_battle(club, "6 BB", "6 BB")
    for label in ("Ready", "Open fire"):
        assert await all_tap(club, label, club.ada, club.bo) == [None, None]
    assert len(club.said("### Round 1")) == 1 and not club.said("### Round 2")


async def test_a_failure_before_the_commit_changes_and_announces_nothing(club, opening, monkeypatch, errors):
    button, before = await opening(club), await snapshot(club)

    async def fail(*_):
        raise RuntimeError("struck down")

    with monkeypatch.context() as patch:
        patch.setattr(posts, "add", fail)
        assert "went wrong" in await club.press(club.ada, club.board(), button)
    assert "struck down" in errors.take()
    assert await snapshot(club) == before and not results(club)


async def test_a_stop_between_commit_and_post_is_made_good_at_start_up(club, opening):
    button = await opening(club)
    club.bot.referee.listeners.clear()
    await club.press(club.ada, club.board(), button)
    after = await snapshot(club)
    assert not results(club)
    await club.restart()
    assert results(club) and await snapshot(club) == after and not await owed(club)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("spared", [0, 1, 2], ids=["summary", "ping", "board"])
async def test_a_post_whose_reply_was_lost_is_not_repeated(club, opening, restart, spared):
    await opening(club)
    await owe_a_round(club)
    club.strict.spare_replies, club.strict.lose_replies = spared, 1
    await club.tap(club.ada, club.board(), "Status")
    assert await owed(club)
    await (club.restart() if restart else club.wait(5))
    texts = [post.text for post in club.posts()]
    assert len(texts) == len(set(texts)) and len(club.boards()) == 1 and not await owed(club)
    assert len(club.said("### Round 1")) == len(club.said("🔔")) == 1


@pytest.mark.parametrize("fault", ["none", "no new board", "stop"])
async def test_a_board_becomes_the_post_of_the_turn_that_it_showed(club, monkeypatch, errors, fault):
    async def fail(*_):
        raise RuntimeError("struck down")

    await ship_battle(club)
    await club.slash(club.ada, "act", action="end")
    old, before = club.board(), sends(club)
    monkeypatch.setattr(composer, "GLANCE", 0)
    with monkeypatch.context() as patch:
        if fault == "stop":
            patch.setattr(posts, "mark_sent", fail)
        elif fault == "no new board":
            club.env.inject_error(*SEND, status=503)
        await tap_on(club)
    if fault == "none":
        assert sends(club) == before + 1
    elif fault == "stop":
        assert "posting failed" in errors.take()
        await club.restart()
    else:
        assert club.board().id == old.id
        await club.wait(5)
    [post], [board] = club.said(old.latest.splitlines()[-1]), club.boards()
    assert post.id == old.id < board.id and not (post.buttons or post.alts or await owed(club))


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_retries_are_bounded_and_then_wait_for_the_next_interaction(club, opening, status):
    await opening(club)
    await owe_a_round(club)
    before = sends(club)
    club.env.inject_error(*SEND, status=status, times=None)
    await club.tap(club.ada, club.board(), "Status")
    for _ in range(10):
        await club.wait(HOUR)
    assert sends(club) - before == 1 + len(courier.RETRY_AFTER)
    club.env.backend.faults.clear()
    await club.tap(club.bo, club.board(), "Status")
    assert results(club) and not await owed(club)


async def test_a_post_that_discord_will_never_take_does_not_block_the_rest(club, opening, errors):
    await opening(club)
    await owe_a_round(club)
    # The first is taken for a refusal of the map.
    club.env.inject_error(*SEND, status=400, code=200000, times=2)
    await club.tap(club.ada, club.board(), "Status")
    assert "refused a post" in errors.take()
    assert club.said("could not be shown") and not await owed(club)


async def test_without_send_messages_it_is_named_and_the_reply_stands_in(club, opening):
    button = await opening(club)
    club.grant(send_messages=False)
    reply = await club.press(club.ada, club.board(), button)
    assert "**Send Messages**" in reply and ("Health" in reply or "Battleships" in reply)
    club.grant()
    await club.slash(club.ada, "act")
    assert results(club) and not await owed(club)


@pytest.mark.parametrize("permission", ["attach_files", "read_message_history"])
async def test_without_another_permission_play_goes_on(club, opening, permission):
    await opening(club)
    await owe_a_round(club)
    club.grant(**{permission: False})
    await club.restart()
    [summary] = club.said("### Round 1")
    assert not await owed(club)
    assert ("Attach Files" in summary) == (not summary.alts) == (permission == "attach_files")


async def test_a_channel_its_thread_and_a_forum_post_are_independent_and_survive_archiving(club, opening):
    backend, forum = club.env.backend, club.guild.create_forum_channel("forum")
    backend.create_thread(club.channel.id, "aside", club.gm.id)
    backend.create_thread(forum.id, "post", club.gm.id)
    [thread], [post] = club.channel.threads, forum.threads
    buttons = [await opening(club, place, deadline=1.0) for place in (None, thread, post)]
    assert "is over" in await club.press(club.ada, club.board(post), buttons[1])
    board = club.board(thread)
    await club.press(club.ada, board, buttons[1])
    assert results(club, thread) and not results(club) and not results(club, post)
    backend.get_channel(thread.id).thread_metadata.archived = True
    await club.wait(HOUR)
    assert club.said("Time is up", thread) and not await owed(club, thread)


async def test_a_deadline_missed_while_down_fires_once_though_another_channel_is_gone(club, opening):
    doomed = club.guild.create_text_channel("doomed")
    for channel in (doomed, None):
        await opening(club, channel, deadline=1.0)
    gone = (await club.table(doomed)).id
    club.env.backend.delete_channel(doomed.id)
    club.clock.now += 1.5 * HOUR
    for _ in range(2):
        await club.restart()
        await club.wait(0)
    assert len(club.said("Time is up")) == 1
    async with club.bot.referee.store.open(club.guild.id) as db:
        assert (await battles.load(db, gone)).closed
        assert gone not in [battle for battle, _, _ in await battles.agenda(db)]


async def test_an_admin_reassigns_a_gm_and_a_player_who_left_the_server(club, opening):
    button = await opening(club)
    [seat] = (await club.table()).playing(club.ada.id)
    for member in (club.gm, club.ada):
        club.guild.remove_member(member)
    assert "Only this battle's GM" in await club.slash(club.cy, "battle end")
    assert "Only the GM" in await club.slash(club.cy, "gm undo")
    await club.slash(club.admin, "gm seat takeover")
    await club.slash(club.admin, "gm seat give", member=club.cy, seat=seat)
    await club.press(club.cy, club.board(), button)
    assert results(club)


async def test_a_burst_of_changes_redraws_the_board_at_most_twice(club, monkeypatch):
    await ship_battle(club)
    game, drawn = (await club.table()).game, []
    quick, last, all_stored = game.draw, (await club.table()).saved.step + 12, threading.Event()
    club.bot.referee.listeners.append(lambda _, table: table.saved.step == last and all_stored.set())

    def slow(view):
        assert all_stored.wait(30)
        drawn.append(view)
        return quick(view)

    monkeypatch.setitem(vars(game), "draw", slow)
    tell = partial(club.gm.slash, club.channel, "act", action="edit:narrate")
    await club.together(*(partial(tell, text=f"Line {number}.") for number in range(12)))
    assert club.times_said("Line ") == 12 and len(drawn) <= 2


@pytest.mark.parametrize("status", [400, 403, 413])
async def test_a_refused_upload_leaves_the_text(club, status):
    await ship_battle(club)
    club.env.inject_error(*SEND, status=status, code=400001)
    await club.slash(club.ada, "battle status")
    assert "refused a file" in club.board() and "Kael" in club.board()
