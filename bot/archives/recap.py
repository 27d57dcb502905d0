"""A campaign's journal in order, as one person may read it, and a stretch of it as a file."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from aiosqlite import Connection

from bot.actor import Actor
from bot.archives import journal
from bot.archives.days import day_meant
from bot.battles.moderation import lifecycle
from bot.battles.referee import Referee
from bot.narration.english import joined, lines
from bot.narration.markdown import plain
from bot.rules.core.refusals import IllegalChoice
from bot.store.campaigns import Campaign
from bot.store.journal import Kind, Row

BETWEEN_EVENINGS = 6 * 3600
"""Seconds with no entry, after which the next begins a new evening."""

_EITHER_END = ("", "start", "beginning", "first", "all", "everything", "end", "now", "last", "latest")
_HEADINGS = {Kind.NARRATION: "Narration", Kind.ROLL: "Roll", Kind.REWARD: "Reward", Kind.NOTE: "GM note"}
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class RecapItem(NamedTuple):
    """An entry or a battle, in plain text."""

    at: float
    heading: str
    text: str
    row: Row | None = None
    """None for a battle."""

    @property
    def secret(self) -> bool:
        return bool(self.row and self.row.entry.secret)

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.at, UTC).date()


class Timeline(NamedTuple):
    happenings: list[RecapItem]
    partial: bool
    """Whether something from another channel is left out."""


def happening(row: Row) -> RecapItem:
    entry = row.entry
    heading = f"{entry.speaker} says" if entry.speaker else _HEADINGS[entry.kind]
    return RecapItem(row.at, f"{heading} (private)" if entry.private else heading, entry.text, row)


async def timeline(referee: Referee, db: Connection, campaign: Campaign, actor: Actor) -> Timeline:
    """All that this person may read, oldest first."""
    tables = [await referee.table(db, one) for one in await journal.numbers(db, campaign)]
    fought = [table for table in tables if await journal.may_read(db, table, actor)]
    rows, withheld = await journal.readable_entries(referee, db, campaign, actor, {one.id for one in fought})
    placed = [((row.at, row.after_battle, row.id), happening(row)) for row in rows]
    for table in fought:
        battle = table.battle
        result = battle.result or lifecycle.result(table)
        carried = battle.carry_over.promised if table.saved.closed else []
        text = lines(f"{table.title}: {result}", carried and "What carried over:", *map(plain, carried))
        placed.append(((battle.began, table.id, 0), RecapItem(battle.began, "Battle", text)))
    placed.sort(key=lambda pair: pair[0])
    return Timeline([one for _, one in placed], withheld or len(fought) < len(tables))


def last_evening(happenings: Sequence[RecapItem]) -> int:
    """The number, from 1, of the first happening after the last long break."""
    breaks = range(len(happenings) - 1, 0, -1)
    return next((n + 1 for n in breaks if happenings[n].at - happenings[n - 1].at > BETWEEN_EVENINGS), 1)


def _bound(typed: str, happenings: Sequence[RecapItem], today: date) -> int | date | None:
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    text = re.sub(r"^(?:(?:since|from|until|to|on|the|entry) )*", "", text).strip("#. ")
    if text in _EITHER_END:
        return None
    if re.fullmatch("[0-9]{1,6}", text):
        return int(text)
    if re.fullmatch("(?:last|this) (?:evening|session|game|time)", text):
        return last_evening(happenings)
    if day := day_meant(text, today):
        return day
    raise IllegalChoice(
        f"“{typed}” is not an entry's number or a day.", "Give one such as 12, yesterday, Friday or 14 March."
    )


def stretch(happenings: Sequence[RecapItem], start: str, end: str, now: float) -> list[RecapItem]:
    """Those between two typed numbers or days, inclusive. A blank one is that end of the journal."""

    def past(number: int, one: RecapItem, bound: int | date | None) -> int:
        if isinstance(bound, date):
            return (one.day - bound).days
        return 0 if bound is None else number - bound

    first, last = (_bound(it, happenings, datetime.fromtimestamp(now, UTC).date()) for it in (start, end))
    return [one for n, one in enumerate(happenings, 1) if past(n, one, first) >= 0 >= past(n, one, last)]


def _plain_lines(text: str) -> list[str]:
    return [
        "".join(" " if unicodedata.category(one) == "Cc" else one for one in line).rstrip()
        for line in _DIRECTION_MARKS.sub("", text).splitlines()
    ]


def written(campaign: str, happenings: Sequence[RecapItem]) -> bytes:
    """The recap as plain text. What people typed is indented, so it cannot pass for a heading."""
    secret = any(one.secret for one in happenings) and "For GMs only: it holds notes or private rewards."
    text = [joined(f"Recap of {' '.join(_plain_lines(campaign))}", "Times are UTC.", secret, by="\n")]
    day = None
    for one in happenings:
        when = datetime.fromtimestamp(one.at, UTC)
        if one.day != day:
            day = one.day
            text.append(f"== {when:%A} {when.day} {when:%B %Y} ==" if one.at else "== Undated ==")
        body = one.text
        if one.row and one.row.entry.picture:
            body += f"\n[{joined('Picture', one.row.entry.alt, by=': ')}]"
        heading = joined(one.at and f"{when:%H:%M}", " ".join(_plain_lines(one.heading)), by="  ")
        text.append("\n".join([heading, *(f"    {line}".rstrip() for line in _plain_lines(body))]))
    # Without the byte order mark, some phones take the file for Latin-1.
    return ("\n\n".join(text) + "\n").encode("utf-8-sig")
