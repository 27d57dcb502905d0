"""Turns what a battle owes its channel into messages."""

import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.battles.announcements import ClosingPost
from bot.battles.model.history import History
from bot.battles.model.table import Table
from bot.narration import account, english
from bot.narration.markdown import escape, pages, shorten, width
from bot.narration.narrator import LOOKING_BACK
from bot.render.picture import Picture
from bot.rules.core.events import RoundClosed
from bot.store.journal import JournalEntry
from bot.store.pending.posts import OwedPost, PostKind
from bot.store.pool import StorageTrouble, Store
from cogs.posting import board, illustrations, pings
from cogs.posting.render_pool import RenderPool
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import GOLD, Block, Button, Divider, Screen

log = logging.getLogger(__name__)

ROOM = 3700
CLOSING_LINES, PHONE_LINE = 14, 42
"""The lines of a result that a phone shows with its headline and buttons, and the characters in each."""
GLANCE = 300
"""Characters. Past this, the board keeps only the turn under way, and what came before becomes a post."""
MOST_HELD = 1500
"""Characters. Past this, even the turn under way becomes a post."""
MOST_JOINED = 15
"""Keeps a message within Discord's 40 components."""
_LAST_OF_A_MESSAGE = (PostKind.OPENING, PostKind.SUMMARY, PostKind.CLOSING)
_HEADING, _SUBHEADING = re.compile(r"\n(?=### )"), re.compile(r"\n(?=\*\*[^\n]+\*\*\n)")
_BOLD_START = re.compile(r"(?<=^- \*\*)\w+(?=\*\*)", re.MULTILINE)
STAND_IN = Screen(["⚠️ A post that belongs here could not be shown. `/battle log` has everything."], None)


class Composer:
    def __init__(
        self,
        store: Store,
        render_pool: RenderPool,
        guild: int,
        table: Table,
        text_only: bool,
        quiet: set[int],
    ) -> None:
        self._store = store
        self._render_pool = render_pool
        self._guild = guild
        self._table = table
        self._game = table.game
        self._text_only = text_only
        self._quiet = quiet
        self._told: dict[str, str] = {}
        """Each turn in words, by its payload."""

    def held(self, unsent: Sequence[OwedPost]) -> list[OwedPost]:
        """The last of these posts, which stay on the board for now. The rest are owed to the channel."""
        if self._table.saved.closed:
            return []
        fixed = [index for index, post in enumerate(unsent, 1) if post.hold_key is None or post.message]
        held = list(unsent[max(fixed, default=0) :])
        if width(self._latest(held)) > GLANCE:
            names = [self._turn_name(post) for post in held]
            current = next(filter(None, reversed(names)), "")
            earlier = [index for index, name in enumerate(names, 1) if name not in ("", current)]
            held = held[max(earlier, default=0) :]
        return held if width(self._latest(held)) <= MOST_HELD else []

    async def messages(self, owed: Sequence[OwedPost]) -> AsyncIterator[tuple[list[OwedPost], Screen | None]]:
        """Posts in order, as few messages as will hold them. A summary ends one, and the closing has its own.

        A brief battle's opening ends one too, and its closing takes along any notes before it.
        Later posts never regroup earlier ones, so a message is found again by its first post.
        """
        group: list[OwedPost] = []
        joined = None
        for post in owed:
            screen = await self.post(post)
            closing = post.kind is PostKind.CLOSING
            alone = (closing and not self._table.battle.brief) or post.message is not None
            if group and (alone or (joined and screen and joined.width + screen.width > ROOM)):
                yield group, joined
                group, joined = [], None
            group.append(post)
            joined = _joined(joined, screen) if joined and screen else joined or screen
            if alone or post.kind in _LAST_OF_A_MESSAGE or len(group) == MOST_JOINED:
                yield group, joined
                group, joined = [], None
        if group:
            yield group, joined

    async def post(self, post: OwedPost) -> Screen | None:
        try:
            match post.kind:
                case PostKind.TURN:
                    return self._turn(post)
                case PostKind.SUMMARY:
                    return await self._summary(post)
                case PostKind.CLOSING:
                    return await self._closing(post)
                case PostKind.OPENING:
                    return Screen([f"### {escape(self._table.title)}\n{post.payload}"], None)
                case PostKind.PICTURE:
                    async with self._store.open(self._guild) as db:
                        shown = await illustrations.shown(db, json.decode(post.payload, type=JournalEntry))
                    return Screen(["-# The GM shows", shown], GOLD)
                case PostKind.PING:
                    return pings.message(self._table, post, self._quiet)
            return Screen([post.payload], None)
        except StorageTrouble:
            raise
        except Exception:
            log.exception(
                "Guild %d, battle %d: a %s could not be told", self._guild, self._table.id, post.kind
            )
            return STAND_IN

    async def board(self, held: Sequence[OwedPost], with_map: bool) -> tuple[str, Screen]:
        """The board, with its headline."""
        if self._table.battle.queued:
            return "", board.queued(self._table)
        try:
            view = self._table.names.in_view(self._table.view())
            headline = self._game.narrator.headline(view)
            picture = await self._map(view) if with_map and not self._table.battle.over else ""
            return headline, board.board(self._table, view, headline, picture, self._latest(held))
        except Exception:
            log.exception("Guild %d, battle %d: the board could not be made", self._guild, self._table.id)
            return "", board.damaged(self._table, self._latest(held))

    def is_blank(self, held: Sequence[OwedPost]) -> bool:
        """Whether these posts have nothing to tell, as when no enemy has anything to declare."""
        return not self._latest(held)

    def _latest(self, held: Sequence[OwedPost]) -> str:
        return "\n\n".join(filter(None, map(self._held_text, held)))

    def _held_text(self, post: OwedPost) -> str:
        if post.kind is PostKind.NOTE:
            return post.payload
        try:
            return self._tell(post)
        except Exception:
            log.exception("Guild %d, battle %d: a turn could not be told", self._guild, self._table.id)
            return str(STAND_IN.blocks[0])

    def _tell(self, turn: OwedPost) -> str:
        if turn.payload not in self._told:
            self._told[turn.payload] = self._game.narrator.tell(self._game.stored_events(turn.payload))
        return self._told[turn.payload]

    def _turn_name(self, post: OwedPost) -> str:
        """Empty for a note, or for a turn that cannot be read, which `_held_text` logs."""
        with suppress(Exception):
            if post.kind is PostKind.TURN:
                return self._game.narrator.turn_of(self._game.stored_events(post.payload)[0])
        return ""

    async def _map(self, view: Any) -> Picture | str:
        return "" if self._text_only else await self._render_pool.map(self._game, view, self._guild)

    def _working(self, post: OwedPost) -> Button:
        return Button("Working", Control(Verb.WORKING, self._table.id, post.step, index=post.closes))

    def _turn(self, post: OwedPost) -> Screen | None:
        if not (told := self._tell(post)):
            return None
        if width(told) > ROOM:
            told = "…\n" + "\n".join(
                reversed(pages("\n".join(reversed(told.splitlines())), ROOM)[0].splitlines())
            )
        # A volley shows totals, where a turn already shows each die.
        rolled = self._table.sides and any(event.dice() for event in self._game.stored_events(post.payload))
        return Screen([told, [self._working(post)] if rolled else []])

    async def _summary(self, post: OwedPost) -> Screen:
        events = self._game.stored_events(post.payload)
        closing = events[-1]
        assert isinstance(closing, RoundClosed)
        closing = replace(closing, view=self._table.names.in_view(closing.view))
        text = account.summary(self._game.narrator, [*events[:-1], closing])
        return Screen([text, await self._map(closing.view), [self._working(post)]], GOLD)

    async def _closing(self, post: OwedPost) -> Screen:
        ending = json.decode(post.payload, type=ClosingPost)
        heading, told = f"## 🏁 {escape(self._table.names.in_result(ending.headline))}", self._absent(ending)
        players = english.joined(self._players(), *(f"<@{user}>" for user in told), by=" · ")
        if bytes(ending.view) == b"null":
            return Screen([heading, players, ending.carried], GOLD, told)
        async with self._store.open(self._guild) as db:
            history = await History.load(db, self._table)
        view = self._table.names.in_view(self._game.read_view(bytes(ending.view)))
        text = await history.work_out(history.closing, view, post.step)
        more = []
        text = text.partition(f"\n{LOOKING_BACK}")[0] if ending.brief else text
        if (shown := _at_a_glance(text)) != text:
            more.append(Button("Full result", Control(Verb.RESULT, self._table.id, post.step)))
        if history.rounds_closed(post.step) > 1 and not self._text_only:
            more.append(Button("▶ Replay", Control(Verb.REPLAY, self._table.id, post.step)))
        carried = self._with_players(ending.carried)
        keep = [
            Button(label, Control(Verb.KEEP, self._table.id, name=name))
            for name, label in ending.save_offers.items()
        ]
        if not ending.brief:
            return Screen([heading, players, shown, carried, keep, more], GOLD)
        closed = f"-# Closed. Its dice secret was `{self._table.battle.seals[-1].secret}`"
        rolls = Button("Every roll", Control(Verb.ROLLS, self._table.id))
        return Screen([heading, players, shown, carried, closed, [*keep, rolls, *more]], GOLD, told)

    def _with_players(self, markdown: str) -> str:
        """Put each player's name where their side's heads a line."""
        names = self._table.names.by_side
        return _BOLD_START.sub(lambda side: escape(names[side[0]]) if side[0] in names else side[0], markdown)

    def _absent(self, ending: ClosingPost) -> list[int]:
        """Whom a brief battle's result notifies, as no ping follows it."""
        users = {holder.user for side in ending.absent for holder in self._table.people.holders(side)}
        return sorted(users - self._quiet)

    def _players(self) -> str:
        table = self._table
        held = [board.seat_and_people(table, side) for side in table.sides if table.people.holders(side)]
        return f"-# {', '.join(held)}" if held else ""


def _at_a_glance(result: str) -> str:
    """As many whole sections as fit a phone's screen, or else the start of the first, which matters most."""

    def fitting(parts: list[str]) -> list[str]:
        heights = (sum(1 + width(line) // PHONE_LINE for line in part.split("\n")) for part in parts)
        return parts[: sum(height <= CLOSING_LINES for height in accumulate(heights))]

    sections = (_HEADING if result.startswith("### ") else _SUBHEADING).split(result)
    if whole := fitting(sections):
        return "\n".join(whole)
    # Shortened, a long list of losses cannot leave its heading with nothing under it.
    start = "\n".join(
        fitting([shorten(line, CLOSING_LINES // 3 * PHONE_LINE) for line in result.split("\n")])
    )
    return f"{start}\n**…and more, under Full result.**"


def _joined(first: Screen, second: Screen) -> Screen:
    """Two posts as one message, with one Working button: it explains the whole round."""
    blocks = [*first.blocks, Divider.LINE, *second.blocks]
    rows = [block for block in blocks if isinstance(block, list) and block]
    shown: list[Block] = [block for block in blocks if not isinstance(block, list)]
    return Screen([*shown, *rows[-1:]], second.colour or first.colour, second.pings)
