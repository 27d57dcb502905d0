"""What every map and chart comes back as."""

from msgspec import Struct


class Picture(Struct, frozen=True):
    data: bytes
    alt: str
    """Plain text, at most 1,024 characters."""
    suffix: str = "png"
