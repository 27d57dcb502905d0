"""Making a battle a simulation, and pausing one between two dice."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, cast

from bot.space_empires.rules.combat.fire.volley import OutOfDiceError
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.state import Battle, Reuse, Stage

_MOST_CACHED = 2048


def simulated(battle: Battle) -> Battle:
    """Return a copy that waits for nobody. Its own copies share the figures that any of them works out."""
    made = battle.copy()
    made.attended, made.waiting, made.strikes = False, (), ()
    made.reuse = cast(Reuse, lru_cache(_MOST_CACHED)(lambda value: value))
    made.set_cards(made.cards.held)
    return made


class _GivenDice:
    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)
        self.wanted = 0
        """The sides of the die that was asked for once the faces had run out."""

    def roll(self, sides: int) -> int:
        if (face := next(self._faces, None)) is None:
            self.wanted = sides
            raise OutOfDiceError
        return face


class Paused(NamedTuple):
    """A simulation that waits for its next die. It never changes, so every face can be tried on it."""

    battle: Battle
    """As it last stood between two shots."""
    faces: tuple[int, ...]
    """Those rolled since then, as for experience or by a card. They are played again with the next."""
    sides: int
    """Of the next die, or 0 once the battle is over."""

    def after(self, *faces: int) -> "Paused":
        """Return the fight once these dice are rolled. It must ask for them all."""
        return _play(self.battle, self.faces + faces)


def pause(battle: Battle) -> Paused:
    """Return a simulated battle as it waits for its first die."""
    return _play(battle, ())


def _play(start: Battle, faces: tuple[int, ...]) -> Paused:
    battle, dice = start.copy(), _GivenDice(faces)
    try:
        advance(battle, dice, [])
    except OutOfDiceError:
        if battle.pending or not (battle.paused or battle.stage is Stage.BOMBARD):
            return Paused(start, faces, dice.wanted)
    return Paused(battle, (), dice.wanted)


def up_to_the_first_die(battle: Battle) -> Battle:
    """Return the battle played as far as every fight goes the same way, so that each can start from there."""
    for last in (Stage.FIRE, Stage.BRIEFING):
        trial = battle.copy()
        with suppress(OutOfDiceError):
            advance(trial, _GivenDice(()), [], until=(last, Stage.DECIDED, Stage.OVER))
            return trial
    return battle
