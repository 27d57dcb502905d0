"""A loaded battle: what is open in it, and who may see and do what."""

import logging
import re
from collections.abc import Sequence
from typing import Any

import msgspec

from bot.game_api.game import Game
from bot.refusals import NotAllowed, NotNow, Stale, Unreadable
from bot.rules.core.names import find
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC, Role, Seat, SeatId
from bot.store.battles import Holder, StoredBattle

log = logging.getLogger(__name__)

NOBODY = 0
"""The user behind a step that a timer takes, and in place of one who has been forgotten."""

BOT: SeatId = "bot"
"""Takes the steps that are nobody's own: defaults, and the autopilot's moves."""

OVERRULE = "gm:overrule"
"""The key under which the GM's edits are offered like any other prompt."""


SAW = "saw:"
"""Before a side's id, in `seats`: this person has seen its secrets without holding it."""
ASKS = "asks:"
"""Likewise: this person has asked to take it."""


class Table:
    def __init__(self, game: Game, saved: StoredBattle) -> None:
        self.game = game
        self.rules = game.rules
        self.saved = saved
        self.battle = saved.battle
        self.id = saved.id
        # Not `cached_property`, whose lock in Python 3.11 would make every table wait on a slow one.
        self._state: Any = None
        self._seats: dict[SeatId, Seat] | None = None
        self.listed: Sequence[Prompt] | None = None
        """The prompts, once they have been listed."""
        self.was_shown = (saved.board.step == saved.step or not saved.step) and not saved.battle.restored
        """Whether its channel was owed nothing when it was loaded."""
        self.mover = NOBODY
        """Who has just changed it, if it comes from a step."""

    @property
    def state(self) -> Any:
        """This table's own copy, read only when needed: a damaged battle can still be undone or ended."""
        if self._state is None:
            try:
                self._state = self.game.read_state(self.saved.state)
            except msgspec.DecodeError as error:
                log.error("Battle %d in channel %d cannot be read: %s", self.id, self.saved.channel, error)
                raise Unreadable from error
        return self._state

    @state.setter
    def state(self, state: Any) -> None:
        self._state = state

    @property
    def prompts(self) -> Sequence[Prompt]:
        if self.saved.closed:
            return ()
        if self.listed is None:
            self.listed = self.rules.prompts(self.state)
        return self.listed

    @property
    def seats(self) -> dict[SeatId, Seat]:
        if self._seats is None:
            self._seats = {seat.id: seat for seat in self.rules.seats(self.state)}
        return self._seats

    def refresh(self) -> None:
        """Forget what was worked out from the state, now that it has changed."""
        self.listed = self._seats = None

    def view(self, seat: SeatId = PUBLIC) -> Any:
        return self.rules.view(self.state, seat)

    def name(self, seat: SeatId) -> str:
        if seat != GM and seat in self.seats:
            return self.seats[seat].name
        return {GM: "The GM", BOT: "The bot"}.get(seat, "A newcomer")

    def find_seat(self, typed: str) -> SeatId:
        """The seat with that name, or the one whose holder has it."""

        def names(seat: Seat) -> list[str]:
            return [
                seat.name,
                self.name(seat.id),
                *(at + one.name for one in self.holders(seat.id) for at in ("", "@")),
            ]

        if mentioned := re.fullmatch(r"\s*<@!?(\d+)>\s*", typed):
            held = [seat for seat in self.held_by(int(mentioned[1])) if seat in self.seats]
            typed = held[-1] if held else typed
        return find(typed, self.seats.values(), names, "seat", value=lambda seat: seat.id).id

    @property
    def waited(self) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.wait and prompt.seat != NEWCOMER]

    @property
    def waits(self) -> list[tuple[SeatId, str]]:
        """Each seat that play waits on, with what for."""
        return list(dict.fromkeys((prompt.seat, prompt.wait) for prompt in self.waited))

    @property
    def sides(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.role is Role.SIDE]

    def holders(self, seat: SeatId) -> list[Holder]:
        return [holder for holder in self.saved.holders if holder.seat == seat and holder.held]

    def held_by(self, user: int) -> list[SeatId]:
        return [holder.seat for holder in self.saved.holders if holder.user == user and holder.held]

    def playing(self, user: int) -> list[SeatId]:
        """The seats that a person holds as a player."""
        return [seat for seat in self.held_by(user) if seat != GM and seat in self.seats]

    def vacant(self, seat: SeatId) -> bool:
        return not self.holders(seat) and seat not in self.battle.autopilot

    def answerable(self, seat: SeatId) -> list[Holder]:
        """The people who are waited on for a seat: its holders, or else the GMs."""
        return self.holders(seat) or self.holders(GM)

    @property
    def watched(self) -> bool:
        """Whether the autopilot has every seat, so that people only look on."""
        return all(seat in self.battle.autopilot for seat in self.seats)

    def is_gm(self, user: int) -> bool:
        return GM in self.held_by(user)

    def require_gm(self, user: int, to_do: str) -> None:
        if not self.is_gm(user):
            raise NotAllowed(
                f"Only this battle's GM can {to_do}.",
                "Ask them. If they are gone, someone with Manage Server can use /gm seat takeover.",
            )

    def require_running(self) -> None:
        if self.battle.paused:
            raise NotNow("The battle is paused.", "The GM can go on with /gm resume.")

    def would_peek(self, user: int, seat: SeatId) -> bool:
        """Whether this seat would show someone who has played another side the secrets of a rival."""
        sides = self.sides
        known = [(holder.user, holder.seat) for holder in self.saved.holders if holder.seat in sides]
        return (
            seat in sides
            and seat not in self.held_by(user)
            and any(who == user and side != seat for who, side in known)
            and any(who != user and side == seat for who, side in known)
        )

    def would_learn(self, user: int, seat: SeatId) -> bool:
        """Whether this seat is a side whose secrets this person is not yet on record as knowing."""
        return seat in self.sides and not any(
            holder.user == user and holder.seat in (seat, SAW + seat) for holder in self.saved.holders
        )

    def own_seats(self, user: int) -> list[SeatId]:
        """The seats that a person is expected to play. A GM also plays the crew that nobody holds."""
        own = self.playing(user)
        if self.is_gm(user):
            if GM in self.seats and GM not in self.battle.autopilot:
                own.append(GM)
            own += [
                seat.id for seat in self.seats.values() if seat.role is Role.CREW and self.vacant(seat.id)
            ]
        return own

    def known_to(self, user: int) -> list[SeatId]:
        """The seats whose secret events a person is shown."""
        try:
            return self.own_seats(user)
        except Unreadable:
            return []

    def usable_seats(self, user: int) -> list[SeatId]:
        """Every seat that a person may act for, their own first."""
        own = self.own_seats(user)
        if self.is_gm(user):
            # Once a side's player has been forgotten, any GM could be that player.
            shut = self.sides * any(h.user == NOBODY and h.seat in self.sides for h in self.saved.holders)
            own += [seat for seat in self.seats if seat not in own + shut and not self.would_peek(user, seat)]
        return own

    def require_seat(self, user: int, seat: SeatId) -> None:
        if seat != NEWCOMER and seat not in self.usable_seats(user):
            if not self.held_by(user) and any(holder.user == user for holder in self.saved.holders):
                raise NotAllowed(
                    "You no longer have a seat in this battle.", "Use /battle join, or ask the GM."
                )
            instead = "Tap Act for your own choices." if self.held_by(user) else "Tap Join to get a seat."
            raise NotAllowed(
                f"That choice is {self.name(seat).replace('The GM', 'the GM')}'s to make.", instead
            )

    def eyes(self, user: int) -> SeatId:
        """The seat whose view a person gets. A GM whose seat is on autopilot is kept from spoilers."""
        own = self.own_seats(user)
        return GM if GM in own else own[0] if own else PUBLIC

    def overrule(self, user: int) -> Prompt:
        self.require_gm(user, "overrule the rules")
        return self.edits(self.editor(user))

    def edits(self, editor: SeatId) -> Prompt:
        """What a GM who has this seat's view can overrule."""
        return Prompt(OVERRULE, GM, "Overrule", tuple(self.rules.edits(self.view(editor))))

    def editor(self, user: int) -> SeatId:
        return GM if GM in self.seats else self.eyes(user)

    def prompt_id(self, prompt: Prompt) -> int:
        return self.battle.prompt_ids.get(prompt.key, 0)

    def prompt(self, user: int, prompt_id: int, seat: SeatId = "") -> Prompt:
        """The open prompt that a control belongs to, if this person may answer it.

        A public button names no seat: it answers for the presser's own.
        """
        if prompt_id == self.battle.prompt_ids.get(OVERRULE):
            return self.overrule(user)
        fitting = [
            prompt
            for prompt in self.prompts
            if self.prompt_id(prompt) == prompt_id and seat in ("", prompt.seat)
        ]
        if not fitting:
            raise Stale
        # What the autopilot leaves open, such as typing a fleet, falls to the GM.
        stood_in = [one for one in self.usable_seats(user) if one in self.battle.autopilot]
        for own in (self.own_seats(user), stood_in):
            for prompt in fitting:
                if prompt.seat in own:
                    return prompt
        # Keeps a GM's second tap on a shared button from answering for someone else.
        if not seat and prompt_id in self.battle.shared_ids and self.held_by(user):
            raise Stale("You have nothing to answer there, or have answered already.")
        self.require_seat(user, fitting[0].seat)
        return fitting[0]
