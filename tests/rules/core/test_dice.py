import hashlib
import hmac
from collections import Counter

import pytest

from bot.rules.core import dice
from bot.rules.core.dice import SealedDice, commitment

SECRET = bytes(range(32))


def test_a_die_can_be_worked_out_from_the_secret_as_the_docs_say():
    sealed = SealedDice(SECRET, 7)
    for counter, sides in enumerate([10, 4, 12]):
        digest = hmac.new(SECRET, f"7:{counter}".encode(), hashlib.sha256).hexdigest()
        assert sealed.roll(sides) == int(digest[:16], 16) % sides + 1
    assert commitment(SECRET) == hashlib.sha256(SECRET).hexdigest()


def test_each_step_has_its_own_dice():
    one, two = (
        [sealed.roll(12) for _ in range(20)] for sealed in (SealedDice(SECRET, 1), SealedDice(SECRET, 2))
    )
    assert one != two


def test_a_draw_that_would_bias_the_die_is_thrown_away(monkeypatch):
    draws = iter([b"\xff" * 32, (4).to_bytes(8) + bytes(24)])
    monkeypatch.setattr(dice.hmac, "digest", lambda *_: next(draws))
    assert SealedDice(SECRET, 1).roll(10) == 5


@pytest.mark.parametrize("sides", [4, 6, 10])
def test_every_face_is_about_as_likely(sides):
    sealed = SealedDice(SECRET, 1)
    counts = Counter(sealed.roll(sides) for _ in range(1000 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(880 < count < 1120 for count in counts.values())
