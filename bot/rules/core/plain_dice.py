"""Dice as people write them, such as 3d10, d10 x3 or 2d6+1, for a roll that no rule interprets."""

import re
import unicodedata
from typing import NamedTuple

from bot.rules.core.dice import Dice
from bot.rules.core.names import visible
from bot.rules.core.refusals import BadContent, PastLimit

MOST_DICE, MOST_SIDES, MOST_ADDED = 100, 1000, 1000

_WRITTEN = re.compile(r"([0-9]*) ?d ?([0-9]+)(?: ?([-+−]) ?([0-9]+))?", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"^(d ?[0-9]+) ?[x×*] ?([0-9]+)$", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"^([0-9]+) ?[x×*] ?(d ?[0-9]+)$", re.IGNORECASE)


class Handful(NamedTuple):
    number: int
    sides: int
    added: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{f'{self.added:+}' if self.added else ''}"

    def roll(self, dice: Dice) -> list[int]:
        return [dice.roll(self.sides) for _ in range(self.number)]


def read(typed: str) -> Handful:
    text = " ".join(unicodedata.normalize("NFKC", visible(typed)).split())
    usual = _NUMBER_FIRST.sub(r"\1\2", _NUMBER_LAST.sub(r"\2\1", text))
    if not (found := _WRITTEN.fullmatch(usual)):
        raise BadContent(
            f"I cannot read “{text}” as dice.", "Write one kind of die, as in 3d10, d6 or 2d6+1."
        )
    count, sides, added = int(found[1] or 1), int(found[2]), int(found[4] or 0)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES and added <= MOST_ADDED):
        raise PastLimit(
            f"I cannot roll “{text}”.",
            f"Roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, and add or take up to {MOST_ADDED}.",
        )
    return Handful(count, sides, added if found[3] == "+" else -added)
