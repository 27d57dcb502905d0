"""Dice for tests."""

from bot.rules.core.dice import Die, FastDice


class Scripted:
    """Shows the given faces in order, and fails if more are asked for."""

    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides):
        assert self.left, f"an unexpected d{sides} was rolled"
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class Watched(FastDice):
    """Seeded dice that remember what they showed."""

    def __init__(self, seed):
        super().__init__(seed)
        self.shown = []

    def roll(self, sides):
        self.shown.append(Die(sides, super().roll(sides)))
        return self.shown[-1].face
