"""Pings: what one says, and when it has been answered."""

from collections.abc import Container, Mapping, Sequence

from msgspec import json

from bot.battles.announcements import Ping
from bot.battles.model.table import Table
from bot.narration.markdown import escape, pages, shorten
from bot.refusals import Unreadable
from bot.rules.core.seats import SeatId
from bot.store.pending.posts import OwedPost
from cogs.posting.board import AGREEMENT, moment
from cogs.ui.layout import Screen

SIGNS = ("🔔", "⏰")
"""What a ping and a reminder begin with."""
LONGEST = 2000

Wait = tuple[SeatId, str]


def read(post: OwedPost) -> Ping:
    return json.decode(post.payload, type=Ping)


def message(table: Table, post: OwedPost, quiet: Container[int]) -> Screen | None:
    """Nothing, if the wait is already over or nobody in it wants pings.

    A lock screen shows no markup, so the first line has none. It starts with the battle and what is wanted.
    """
    ping, still = read(post), _open_waits(table)
    wanted: dict[str, list[str]] = {}
    users: set[int] = set()
    for seat, phrase in ping.waits:
        people = [holder.user for holder in table.answerable(seat) if holder.user not in quiet]
        if (seat, phrase) in still and people:
            users.update(people)
            mentions = " ".join(f"<@{user}>" for user in people)
            wanted.setdefault(phrase, []).append(f"{mentions} ({escape(shorten(table.name(seat), 30))})")
    if not users:
        return None
    waiting = "still waiting" if ping.reminder else "waiting"
    opening = f"{SIGNS[ping.reminder]} {escape(table.title)} · {waiting} for"
    lines = [f"{opening} {escape(phrase)}: {', '.join(who)}" for phrase, who in wanted.items()]
    questions = (one.question for one in table.waited if (one.seat, one.wait) in ping.waits and one.question)
    # Any further lines are a tally, which the ping would outlive.
    lines += [escape(question.partition("\n")[0]) for question in dict.fromkeys(questions)]
    if table.battle.proposal and AGREEMENT in wanted:
        lines.append(escape(table.battle.proposal.text))
    elif due := table.battle.timing.due_at:
        lines.append(f"-# Defaults apply {moment(due)}.")
    return Screen([pages("\n".join(lines), LONGEST)[0]], None, sorted(users))


def answered(table: Table, pings: Sequence[OwedPost], last_moves: Mapping[SeatId, int]) -> list[OwedPost]:
    """The pings that ask nothing more of anyone, or whose every wait has a later ping."""
    still = _open_waits(table)
    phrases = {phrase for _, phrase in still}
    later: set[Wait] = set()
    done = []
    for post in reversed(pings):
        waits = set(read(post).waits) - later
        # A seat that is kept out by another's turn has not answered, though play is not waiting on it.
        kept_out = post.epoch == table.battle.posting.epoch and any(
            phrase in phrases and last_moves.get(seat, 0) <= post.step for seat, phrase in waits
        )
        if post.message and (waits & still or kept_out):
            later |= waits
        else:
            done.append(post)
    return done


def _open_waits(table: Table) -> set[Wait]:
    battle = table.battle
    asked = {(side, AGREEMENT) for side in battle.proposal.waiting} if battle.proposal else set()
    try:
        return asked if battle.paused else asked | set(table.waits)
    except Unreadable:
        return asked
