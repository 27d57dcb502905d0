"""One change to a battle, while it is being made. Nothing is stored or announced until it is committed."""

import asyncio
from collections.abc import Callable, Container
from typing import Any

from aiosqlite import Connection

from bot.battles.model.table import BOT, Table
from bot.gate import rights
from bot.rules.core.commands import Command
from bot.rules.core.dice import SealedDice
from bot.rules.core.events import Event, Noted, RoundClosed
from bot.rules.core.playout import MOST_MOVES, Policy, moves
from bot.rules.core.prompts import Prompt
from bot.rules.core.ruleset import Belonging
from bot.rules.core.seats import GM, SeatId
from bot.store.battle_info import OVERRULE, Seal
from bot.store.pending.posts import OwedPost
from bot.store.people import Fact, FactKind, Holder


class Step:
    def __init__(
        self, db: Connection, table: Table, user: int, now: float, new_secret: Callable[[], bytes]
    ) -> None:
        self.db = db
        self.table = table
        self.battle = table.battle
        self.user = user
        self.manager = False
        """Whether the user has Manage Server."""
        self.now = now
        self.new_secret = new_secret
        """Makes a new dice secret."""
        self.number = table.saved.step + 1
        self.seat: SeatId = ""
        self.label = ""
        self.commands: list[tuple[SeatId, Command]] = []
        self.events: list[Event] = []
        self.actors: list[SeatId] = []
        """For each event, whose command led to it."""
        self.posts: list[OwedPost] = []
        self.answered: set[tuple[SeatId, str]] = set()
        self.own_move = False
        """Whether its commands are the user's own: not a default, nor an edit that they only agreed to."""
        self.reseated = False
        self.given: list[SeatId] = []
        """The seats that this step hands to someone."""
        self.left_out: list[str] = []
        """Why each belonging that was offered to the battle stays out of it."""
        self.replaced = False
        """Whether the state was swapped for another, as by an undo."""
        self.named: dict[str, str] = {}
        """Notes as the channel gets them, by their text in the record, which names no person."""
        self.touched = False
        """Whether the state, or who plays it, has changed."""
        self.sliced = False
        """Whether the autopilot can leave moves for later steps."""
        self.thought = False
        """Whether this is one of those later steps."""
        self._dice: SealedDice | None = None

    @property
    def dice(self) -> SealedDice:
        self._dice = self._dice or SealedDice(bytes.fromhex(self.battle.seals[-1].secret), self.number)
        return self._dice

    def note(self, text: str, named: str = "") -> None:
        """Say something in the channel and the record. The channel gets `named` in its place, if given."""
        if named:
            self.named[text] = named
        self.events.append(Noted(text))
        self.actors.append("")

    def with_names(self, event: Event) -> Event:
        """An event as the channel is told it."""
        return (
            Noted(self.named[event.text]) if isinstance(event, Noted) and event.text in self.named else event
        )

    def reseal(self, reason: str) -> None:
        """Reveal the dice secret so far, and commit to a new one."""
        old, new = self.battle.seals[-1], Seal.of(self.number, self.new_secret())
        self.battle.seals.append(new)
        revealed = f" Its dice secret so far was {old.secret}." if old.secret else ""
        self.note(f"{reason}{revealed} Dice are now sealed with SHA-256 {new.commitment}.")

    def replace_state(self, state: Any) -> None:
        """Swap in another state, which makes every posted control stale."""
        self.table.state = state
        self.replaced = True
        self.battle.undos = []
        self.battle.ids.by_key.clear()
        self.battle.carry_over.equipped = []
        self.battle.posting.epoch += 1
        self.changed("")

    def changed(self, seat: SeatId) -> None:
        self.touched = True
        self.actors += [seat] * (len(self.events) - len(self.actors))
        # What was asked, or agreed to, was about the battle as it stood.
        if self.battle.proposal and self.battle.proposal.waiting:
            self.note("Play has moved on, so the request lapsed. It can be made again.")
        self.battle.proposal = None
        self.table.refresh()

    async def apply(self, prompt: Prompt, command: Command) -> None:
        if rights.would_learn(self.table, self.user, prompt.seat):
            self.add_fact(FactKind.SAW, prompt.seat)
        self._own(prompt.seat)
        await asyncio.to_thread(self._apply, prompt, command)

    async def edit(self, editor: SeatId, command: Command, label: str) -> None:
        table = self.table
        await asyncio.to_thread(table.rules.edit, table.state, editor, command, self.dice, self.events)
        self._record(GM, OVERRULE, command, label)

    async def bring(self, seat: SeatId, belonging: Belonging) -> None:
        table = self.table
        await asyncio.to_thread(table.rules.bring, table.state, seat, belonging, self.dice, self.events)
        self._own(seat)
        self.changed(seat)

    async def play(self, policy: Policy, seats: Container[SeatId]) -> None:
        """Let a policy make every move that it will for these seats."""
        await asyncio.to_thread(self.move, policy, seats, MOST_MOVES)

    def move(self, policy: Policy, seats: Container[SeatId], most: int, to_round_end: bool = False) -> bool:
        """Like `play`, but blocking, and for only so many moves. Returns whether the policy has more."""
        table = self.table
        for made, (prompt, command) in enumerate(
            moves(table.rules, table.state, policy, seats, lambda: table.prompts)
        ):
            if made == most or (to_round_end and self.closes_round):
                return True
            if not self.seat:
                self.seat, self.label = BOT, f"a move for {table.name(prompt.seat)}"
            self._apply(prompt, command)
        return False

    @property
    def closes_round(self) -> bool:
        return any(isinstance(event, RoundClosed) for event in self.events)

    def seat_user(self, seat: SeatId, user: int, name: str) -> None:
        people = self.table.people
        people.ever_seated = [held for held in people.ever_seated if (held.seat, held.user) != (seat, user)]
        people.ever_seated.append(Holder(seat, user, name))
        self.reseated = True

    def add_fact(self, kind: FactKind, seat: SeatId, name: str = "") -> None:
        """Record something about the person who takes this step."""
        self.table.people.facts.append(Fact(kind, seat, self.user, name))
        self.reseated = True

    def unseat(self, seat: SeatId, user: int | None = None) -> None:
        """Take a seat from one holder, or from all."""
        for holder in self.table.people.holders(seat):
            if user in (None, holder.user):
                holder.held = False
                self.reseated = True

    def set_autopilot(self, seat: SeatId, on: bool) -> None:
        self.battle.autopilot = [other for other in self.battle.autopilot if other != seat]
        if on:
            self.battle.autopilot.append(seat)
        self.touched = True

    def _own(self, seat: SeatId) -> None:
        """Record that a side now holds the secrets of the user, if they are its player."""
        people = self.table.people
        if seat in self.table.sides and seat in people.held_by(self.user) and not people.owners(seat):
            self.add_fact(FactKind.OWNS, seat)

    def _apply(self, prompt: Prompt, command: Command) -> None:
        self.table.rules.apply(self.table.state, prompt.seat, command, self.dice, self.events)
        self.count_as_answer(prompt, command)

    def count_as_answer(self, prompt: Prompt, command: Command) -> None:
        """Record a command that has been carried out."""
        label = next((action.label for action in prompt.actions if action.name == command.action), "")
        self._record(prompt.seat, prompt.key, command, label)

    def _record(self, seat: SeatId, key: str, command: Command, label: str) -> None:
        if not self.seat:
            self.seat, self.label = seat, label
        self.commands.append((seat, command))
        self.battle.undos = []
        self.answered.add((seat, key))
        self.changed(seat)
