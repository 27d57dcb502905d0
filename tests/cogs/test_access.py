"""When the bot cannot post, it says why, stops trying, and resumes by itself."""

import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.posting import courier
from tests.cogs.club import HOUR
from tests.cogs.plays import owe_a_round, owed, ship_battle
from tests.cogs.strict import PRIVATE_THREAD

SEND, DELETE = ("POST", "/channels/*/messages"), ("DELETE", "/channels/*/messages/*")


def calls(club, *methods):
    made = club.env.http_requests
    return sum(one.path.startswith("/channels/") and one.method in (methods or [one.method]) for one in made)


async def thread_in(club, parent=None, **options):
    parent = parent or club.channel
    club.env.backend.create_thread(parent.id, "aside", club.gm.id, **options)
    await club.env.settle()
    return parent.threads[-1]


async def test_in_a_private_thread_it_asks_to_be_mentioned_and_then_posts(club):
    thread = await thread_in(club, type=PRIVATE_THREAD)
    reply = await club.slash(club.gm, "battle start", thread, scenario="toll-road")
    assert f"mention <@{club.bot.user.id}>" in reply and "has begun" not in reply and not club.posts(thread)
    club.env.backend.add_thread_member(thread.id, club.bot.user.id)
    await club.env.settle()
    assert club.said("Dice sealed", thread) and club.board(thread)
    assert "⚠️" not in await club.slash(club.gm, "battle status", thread)


async def test_in_a_locked_thread_it_asks_for_it_to_be_unlocked(club):
    thread = await thread_in(club)
    await ship_battle(club, channel=thread)
    await owe_a_round(club, thread)
    club.env.inject_error(*SEND, status=403, code=160005, times=None)
    await club.tap(club.ada, club.board(thread), "Status")
    assert "unlocks it" in await club.tap(club.ada, club.board(thread), "Status")


async def test_a_start_whose_posts_fail_does_not_say_that_it_has_begun(club):
    club.env.inject_error(*SEND, status=503)
    reply = await club.slash(club.gm, "battle start", scenario="toll-road")
    assert "not getting through" in reply and "has begun" not in reply
    await club.wait(courier.RETRY_AFTER[0])
    assert club.board()


@pytest.mark.parametrize("through", ["role", "channel"])
async def test_posts_follow_a_granted_permission_with_nobody_doing_anything(club, through):
    await club.change_role(send_messages=False)
    assert "**Send Messages**" in await club.slash(club.gm, "battle start", scenario="toll-road")
    before = calls(club)
    await club.change_role(send_messages=False, add_reactions=True)
    assert calls(club) == before
    if through == "role":
        await club.change_role()
    else:
        allow = discord.Permissions(send_messages=True).value
        club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, allow, 0))
        await club.env.settle()
    assert club.board() and not await owed(club)


async def test_while_forbidden_play_and_typing_cost_no_requests_and_retries_thin_out(club):
    club.grant(send_messages=False)
    await club.slash(club.gm, "battle start", scenario="toll-road")
    before, sent = calls(club), calls(club, "POST")
    await club.slash(club.ada, "battle join")
    for typed in ("b", "be", "beg"):
        assert await club.suggest(club.gm, "act", "action", typed)
    assert calls(club) == before
    for _ in range(12):
        await club.wait(HOUR)
    assert calls(club, "POST") - sent == 4
    club.grant()
    await club.wait(courier.RETRY_FORBIDDEN_AFTER[-1])
    assert club.board()


async def test_deleting_a_channel_closes_only_its_own_battles_and_posts_nothing(club):
    doomed = club.guild.create_text_channel("doomed")
    kept, lost = await thread_in(club), await thread_in(club, doomed)
    for place in (None, kept, lost):
        await club.slash(club.gm, "battle start", place, scenario="toll-road")
    club.env.backend.get_channel(kept.id).thread_metadata.archived = True
    await club.restart()
    await club.env.advance_time(2 * HOUR)
    before = calls(club, "POST", "PATCH", "DELETE")
    for gone in (doomed, lost):
        if gone.id in club.env.backend.channels:
            club.env.backend.delete_channel(gone.id)
    await club.env.settle()
    assert calls(club, "POST", "PATCH", "DELETE") == before
    assert [(await club.table(place)).saved.closed for place in (None, kept, lost)] == [False, False, True]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_old_board_that_could_not_be_deleted_goes_later(club, restart):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    club.grant(read_message_history=False)
    club.env.inject_error(*DELETE, status=503)
    await club.slash(club.ada, "battle status")
    assert len(club.boards()) == 2
    await (club.restart() if restart else club.wait(courier.RETRY_AFTER[0]))
    assert len(club.boards()) == 1 and not await owed(club)


async def test_a_battle_can_open_its_own_thread_from_a_command_or_the_list(club):
    reply = await club.slash(club.ada, "battle start", scenario="tannhill-gap", defender=club.bo, thread=True)
    await club.tap(club.gm, await club.slash(club.gm, "battle start", thread=True), "The Toll Road")
    fleets, ships = club.channel.threads
    assert f"has begun in <#{fleets.id}>" in reply and not club.boards()
    assert not [entry for entry in club.env.http_requests if "thread-members" in entry.path]
    assert sum(club.bo.id in post.pings for post in club.posts(fleets)) == 1
    await club.tap(club.cy, club.board(ships), "Join")
    assert club.said("joined", ships) and "Tannhill" in club.board(fleets)


async def test_a_refused_start_leaves_no_thread(club):
    reply = await club.slash(club.ada, "battle start", scenario="toll-road", defender=club.bo, thread=True)
    assert "no defender" in reply and not club.channel.threads


async def test_where_no_thread_can_be_opened_it_starts_in_place_and_says_why(club):
    club.grant(create_public_threads=False)
    reply = await club.slash(club.gm, "battle start", scenario="toll-road", thread=True)
    assert "has begun." in reply and "**Create Public Threads**" in reply and club.board()
    thread = await thread_in(club)
    reply = await club.slash(club.gm, "battle start", thread, scenario="toll-road", thread=True)
    assert "ordinary text channel" in reply and club.board(thread)


async def test_an_old_battles_failure_is_no_warning_once_a_new_one_has_posted(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    club.env.inject_error(*SEND, status=503)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert "has begun" in await club.slash(club.gm, "battle start", scenario="toll-road")
