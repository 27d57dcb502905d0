"""A loaded battle: its state, its seats and its open prompts."""

import logging
from collections.abc import Sequence
from typing import Any

import msgspec

from bot.battles.model.player_names import PlayerNames
from bot.game_api.game import Game
from bot.refusals import NotNow, Unreadable
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC, Role, Seat, SeatId
from bot.store.battle_info import OVERRULE
from bot.store.battles import StoredBattle
from bot.store.people import NOBODY, Holder, People

log = logging.getLogger(__name__)


BOT: SeatId = "bot"
"""Takes the steps that are nobody's own: defaults, and the autopilot's moves."""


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
    def people(self) -> People:
        return self.saved.people

    @property
    def names(self) -> PlayerNames:
        return PlayerNames(self.game, self.battle, self.people)

    @property
    def title(self) -> str:
        return self.names.title

    @property
    def state(self) -> Any:
        """This table's own copy, read only when needed: a damaged battle can still be undone or ended."""
        if self._state is None:
            try:
                self._state = self.game.states.read(self.saved.snapshot)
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

    @property
    def waited(self) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.wait and prompt.seat != NEWCOMER]

    @property
    def waits(self) -> list[tuple[SeatId, str]]:
        return list(dict.fromkeys((prompt.seat, prompt.wait) for prompt in self.waited))

    @property
    def sides(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.role is Role.SIDE]

    def playing(self, user: int) -> list[SeatId]:
        """The seats that a person holds as a player."""
        return [seat for seat in self.people.held_by(user) if seat != GM and seat in self.seats]

    def vacant(self, seat: SeatId) -> bool:
        return not self.people.holders(seat) and seat not in self.battle.autopilot

    def answerable(self, seat: SeatId) -> list[Holder]:
        """The people who are waited on for a seat: its holders, or else the GMs."""
        return self.people.holders(seat) or self.people.holders(GM)

    @property
    def watched(self) -> bool:
        """Whether the autopilot has every seat, so that people only look on."""
        return all(seat in self.battle.autopilot for seat in self.seats)

    def require_running(self) -> None:
        if self.battle.paused:
            raise NotNow("The battle is paused.", "The GM can go on with /gm resume.")

    def edits(self, editor: SeatId) -> Prompt:
        """What a GM who has this seat's view can overrule."""
        return Prompt(OVERRULE, GM, "Overrule", tuple(self.rules.edits(self.view(editor))))

    def offering(self, seat: SeatId, action: str) -> Prompt | None:
        """The seat's open prompt that has this action."""
        own = (prompt for prompt in self.prompts if prompt.seat == seat)
        return next((prompt for prompt in own if any(one.name == action for one in prompt.actions)), None)

    def prompt_id(self, prompt: Prompt) -> int:
        return self.battle.ids.by_key.get(prompt.key, 0)
