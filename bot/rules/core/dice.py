"""Dice: verifiable ones for battles, fast ones for odds."""

import hashlib
import hmac
from math import floor
from random import Random
from typing import NamedTuple, Protocol


class Die(NamedTuple):
    sides: int
    face: int


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


def commitment(secret: bytes) -> str:
    """What a battle posts at its start, so that its secret cannot be swapped later."""
    return hashlib.sha256(secret).hexdigest()


class SealedDice:
    """The dice of one step of a battle: HMAC-SHA256(secret, "step:counter")."""

    def __init__(self, secret: bytes, step: int) -> None:
        self._secret = secret
        self._step = step
        self._counter = 0

    def roll(self, sides: int) -> int:
        # A draw past the last whole multiple of `sides` would favour low faces, so it is thrown away.
        ceiling = 2**64 - 2**64 % sides
        while True:
            digest = hmac.digest(self._secret, b"%d:%d" % (self._step, self._counter), "sha256")
            self._counter += 1
            draw = int.from_bytes(digest[:8])
            if draw < ceiling:
                return draw % sides + 1


class FastDice:
    """Seeded dice for simulations."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int) -> int:
        return floor(self._random() * sides) + 1
