"""A homebrew file that may have been written for an earlier release."""

from typing import Any

from msgspec import json

from bot.content.library import entries
from bot.content.reader import FORMAT, Reading
from bot.game_api.game import Game
from bot.narration.english import listing
from bot.rules.core.entries import Content
from bot.rules.core.refusals import BadContent

_MOST_NAMED = 5


class TwoMeanings(BadContent):
    """A file does not give its format, and its entries mean something else in the earlier ones."""

    meanings: dict[str, Content]
    """By what each reads the words as."""


def as_meant(reading: Reading, game: Game, own: Content) -> Content:
    """Return a file's entries in today's format. `own` is the library that they are to join."""
    content = reading.content
    if game.upgrade is None or reading.format == FORMAT or (reading.faults and reading.format is None):
        return content
    upgraded = game.upgrade.apply(_plain(content), [_plain(own)])
    earlier = json.decode(json.encode(upgraded), type=type(content))
    changed = [
        old.name for (_, old), (_, new) in zip(entries(earlier), entries(content), strict=True) if old != new
    ]
    if reading.format is not None or not changed:
        return earlier
    named = listing((f"“{name}”" for name in changed), _MOST_NAMED)
    question = TwoMeanings(
        f"{named} can be read in two ways. {game.upgrade.change}",
        f"Which is meant? To settle it in the file, start it with format = {FORMAT} for today's meaning, or"
        f" format = {FORMAT - 1} for the earlier one.",
    )
    question.meanings = dict(zip(game.upgrade.answers, (content, earlier), strict=True))
    raise question


def _plain(content: Content) -> Any:
    return json.decode(json.encode(content))
