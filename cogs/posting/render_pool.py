"""Drawing, off the event loop and a little at a time. A picture that fails is replaced by words."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cachetools import LRUCache
from msgspec import json

from bot.fairness import FairSemaphore
from bot.game_api.game import Game
from bot.render.picture import Picture
from bot.render.replay import MOST_FRAMES, animate, sample, shrunk

log = logging.getLogger(__name__)

THREADS = 2
"""For maps and charts. Replays have one more."""
MAPS_KEPT = 24_000_000
"""Bytes, which is about a hundred maps."""


def _replay(game: Game, views: list[Any]) -> Picture:
    return animate([shrunk(game.draw(views[index])) for index in sample(len(views), MOST_FRAMES)])


class RenderPool:
    def __init__(self) -> None:
        # Its own threads, so that a queue of maps never holds up the rules.
        self._threads = ThreadPoolExecutor(THREADS + 1, "draw")
        self._maps, self._replays = FairSemaphore(THREADS), FairSemaphore(1)
        self._drawn = LRUCache[tuple[str, bytes], Picture](MAPS_KEPT, lambda picture: len(picture.data))

    async def draw(self, paint: Callable[..., Picture], *subject: Any) -> Picture | str:
        return await self._in_turn(self._maps, lambda: paint(*subject).for_channel())

    async def map(self, game: Game, view: Any) -> Picture | str:
        """A view's map. It depends on nothing else, so that of a recent view is not drawn again."""
        key = game.id, hashlib.blake2b(json.encode(view)).digest()
        picture = self._drawn.get(key) or await self.draw(game.draw, view)
        if isinstance(picture, Picture):
            self._drawn[key] = picture
        return picture

    async def replay(self, game: Game, views: list[Any]) -> Picture | str:
        """A replay is many maps' work, so replays queue apart, and no map waits for one."""
        return await self._in_turn(self._replays, _replay, game, views)

    async def _in_turn(
        self, turns: FairSemaphore, paint: Callable[..., Picture], *subject: Any
    ) -> Picture | str:
        try:
            async with turns.take():
                return await asyncio.get_running_loop().run_in_executor(self._threads, paint, *subject)
        except Exception:
            log.exception("A picture could not be drawn")
            return "-# ⚠️ The picture could not be drawn. The text has all that you need."

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
