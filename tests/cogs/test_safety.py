"""Safety cards: what they do, and that nothing tells who played one."""

import logging
import re
import shutil

import pytest

from bot.store.disk import files
from tests.cogs.club import HOUR
from tests.cogs.plays import fleet_battle, ship_battle, snapshot


def card_post(club, channel=None):
    [post] = [one for one in club.posts(channel) if " card.**" in one]
    assert post.stored.interaction_metadata is None and post.stored.webhook_id is None
    return post


@pytest.mark.parametrize("card", ["green", "yellow", "red"])
async def test_a_card_needs_no_battle_and_is_no_reply(club, card):
    reply = await club.slash(club.ada, "safety", card=card)
    assert reply.stored.is_ephemeral and "in the channel" in reply
    assert card.title() in card_post(club) and "paused" not in card_post(club)


async def test_only_a_players_red_pauses_and_only_the_gm_resumes(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm deadline", hours=1.0)
    for member, card in ((club.ada, "yellow"), (club.cy, "red")):
        await club.slash(member, "safety", card=card)
        assert not (await club.table()).battle.paused
    await club.slash(club.ada, "safety", card="red")
    assert club.said("is paused until its GM")[0].pings == [club.gm.id]
    stopped = await snapshot(club)
    await club.wait(5 * HOUR)
    await club.slash(club.bo, "safety", card="red")
    assert "Only this battle's GM" in await club.slash(club.ada, "gm resume")
    assert await snapshot(club) == stopped and "Paused" in club.board()
    await club.slash(club.gm, "gm resume")
    assert (await club.table()).battle.timing.due_at == club.clock.now + HOUR


async def test_a_red_in_the_parent_channel_pauses_the_threads_battle(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo, thread=True)
    async with club.bot.referee.store.open(club.guild.id) as db:
        thread = (await club.bot.referee.table(db, 1)).saved.channel
    await club.slash(club.bo, "safety", card="red")
    async with club.bot.referee.store.open(club.guild.id) as db:
        assert (await club.bot.referee.table(db, 1)).battle.paused
    assert thread != club.channel.id and f"<#{thread}> is paused" in card_post(club)


async def test_a_card_that_cannot_be_posted_is_never_sent_as_a_reply(club):
    await fleet_battle(club, "3 CA", "3 DD")
    await club.change_role(send_messages=False)
    before = [post.id for post in club.posts()]
    reply = await club.slash(club.ada, "safety", card="red")
    assert reply.stored.is_ephemeral and "was not shown" in reply and "is paused" in reply
    assert {post.id for post in club.posts()} <= set(before) and (await club.table()).battle.paused


@pytest.mark.parametrize("game", ["ship", "fleets"])
async def test_nothing_stored_logged_or_posted_depends_on_who_played_it(club, caplog, tmp_path, game):
    await (ship_battle(club) if game == "ship" else fleet_battle(club, "3 CA", "3 DD"))
    await club.close_files()
    path = files.path(club.data_dir, club.guild.id)
    shutil.copy(path, tmp_path / "before")
    messages, traces = club.env.backend.messages[club.channel.id], []
    standing = dict(messages)
    for member in (club.ada, club.bo):
        await club.close_files()
        shutil.copy(tmp_path / "before", path)
        messages.clear()
        messages.update(standing)
        await club.restart()
        caplog.clear()
        with caplog.at_level(logging.INFO):
            await club.slash(member, "safety", card="red")
        log = [record.getMessage() for record in caplog.records]
        posts = [(one.raw, one.labels, one.pings, one.alts, one.stored.author_id) for one in club.posts()]
        card_post(club)
        # The new board's id is all that may differ. The log's frames are compared without their checksums.
        board, wal = club.board().id.to_bytes(8), path.with_suffix(".db-wal").read_bytes()
        size = int.from_bytes(wal[8:12])
        frames = [wal[at + 24 : at + 24 + size] for at in range(32, len(wal), size + 24)]
        stored = [page.replace(board, b"") for page in (path.read_bytes(), *frames)]
        exported = await (await club.slash(club.cy, "battle export")).file()
        theirs = [await (await club.slash(one, "privacy export")).file() for one in (club.ada, club.bo)]
        assert frames and re.search(rb"red card", exported)
        traces.append((log, posts, stored, exported, theirs))
    for first, second in zip(*traces, strict=True):
        assert first == second


async def test_a_red_stops_the_autopilot_until_the_gm_resumes(club):
    await fleet_battle(club, "6 BB", "6 BB")
    async with club.bot.referee.intervene(club.guild.id, 1) as step:
        step.battle.paused = True
        for seat in step.table.seats:
            step.set_autopilot(seat, True)
    club.bot.reading_time = 120
    await club.slash(club.gm, "gm resume")
    assert (await club.table()).battle.thinking
    await club.slash(club.ada, "safety", card="red")
    stopped = await snapshot(club)
    await club.env.advance_time(300)
    assert await snapshot(club) == stopped and not (await club.table()).battle.over
