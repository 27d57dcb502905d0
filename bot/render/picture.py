"""What every map and chart comes back as."""

from msgspec import Struct

from bot.narration.text import shorten

LONGEST_ALT = 1024


class Picture(Struct, frozen=True):
    data: bytes
    alt: str
    """Plain text, at most 1,024 characters."""
    suffix: str = "png"


def within_limit(alt: str) -> str:
    return shorten(" ".join(alt.split()), LONGEST_ALT)
