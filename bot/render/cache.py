"""Images that are drawn once and shared between threads, within a fixed amount of memory."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

_OVERHEAD = 1000
"""Roughly what an entry costs beside its pixels, so that tiny images are bounded too."""


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


class ImageCache:
    """A decorator that keeps the most recently used images. Callers must never change what they get."""

    def __init__(self, most_bytes: int) -> None:
        self._images = LRUCache[Hashable, Image](most_bytes, _weight)
        self._lock = Lock()

    @property
    def held_bytes(self) -> float:
        return self._images.currsize

    def __call__(self, paint: Callable[P, Image]) -> Callable[P, Image]:
        return cached(self._images, partial(hashkey, paint), self._lock)(paint)


# Kept apart, so that one new backdrop cannot push out a thousand small sprites.
sprites = ImageCache(48_000_000)
backdrops = ImageCache(48_000_000)
