"""The pages of `/help`."""

from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta

from bot.rules.core.entries import Data

LONGEST_TOPIC = 1800


class Topic(Data, frozen=True, kw_only=True):
    key: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}$")]
    title: Annotated[str, Meta(min_length=1, max_length=80)]
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_TOPIC)]
    """Discord Markdown."""
    words: tuple[str, ...] = ()
    """What someone might type to find it, beside its title."""
    leads_to: Annotated[dict[str, str], Meta(max_length=5)] = {}
    """A row of buttons: the label of each, by the key of the topic that it opens."""


class _Book(Data, frozen=True, kw_only=True):
    topics: tuple[Topic, ...]


@cache
def topics() -> tuple[Topic, ...]:
    """Every topic, by file name and then in the order written."""
    paths = sorted((files("assets") / "help").iterdir(), key=lambda path: path.name)
    books = (msgspec.toml.decode(p.read_bytes(), type=_Book) for p in paths if p.name.endswith(".toml"))
    return tuple(topic for book in books for topic in book.topics)
