"""Every way on from a paused fight, found with dice that branch only where a rule tells their faces apart."""

from collections.abc import Iterator
from typing import cast

from bot.space_empires.odds.pausing import Paused

Span = tuple[int, int, int]
"""A die's lowest and highest possible face, and its sides."""


class _Faces:
    """A die with a run of faces. Asked which it shows, it takes the lower ones and leaves the rest to do."""

    __slots__ = ("dice", "high", "low", "sides", "to_do")

    def __init__(self, span: Span, dice: list["_Faces"], to_do: list[list[Span]]) -> None:
        self.low, self.high, self.sides = span
        self.dice, self.to_do = dice, to_do

    def __le__(self, number: int) -> bool:
        if self.low <= number < self.high:
            rest = (number + 1, self.high, self.sides)
            self.to_do.append([rest if die is self else (die.low, die.high, die.sides) for die in self.dice])
            self.high = number
        return self.high <= number

    def __gt__(self, number: int) -> bool:
        return not self <= number

    def __lt__(self, number: int) -> bool:
        return self <= number - 1

    def __ge__(self, number: int) -> bool:
        return not self < number

    def __index__(self) -> int:
        self.__le__(self.low)
        return self.low

    def __eq__(self, other: object) -> bool:
        return int(self) == other

    def __add__(self, number: int) -> int:
        return int(self) + number

    __radd__ = __add__

    def __sub__(self, number: int) -> int:
        return int(self) - number


def branches(fight: Paused) -> Iterator[tuple[Paused, float]]:
    """Yield each try and its chance. One that still has `faces` is unfinished: later tries go on from it."""
    to_do = [[(1, fight.sides, fight.sides)]]
    while to_do:
        dice: list[_Faces] = []
        for span in to_do.pop():
            dice.append(_Faces(span, dice, to_do))
        after, chance = fight.after(*cast(list[int], dice)), 1.0
        for die in dice:
            chance *= (die.high - die.low + 1) / die.sides
        if after.faces:
            to_do.append([*((die.low, die.high, die.sides) for die in dice), (1, after.sides, after.sides)])
        dice.clear()  # They refer to the list, and the cycle would wait for the collector.
        yield after, chance
