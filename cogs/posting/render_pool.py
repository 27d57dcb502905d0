"""Drawing, off the event loop and a little at a time. A picture that fails is replaced by words."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import json, structs

from bot.fairness import FairSemaphore
from bot.game_api.game import Game
from bot.render.art import NO_ART, Art, Gallery
from bot.render.collage import Collage
from bot.render.picture import Picture
from bot.render.replay import animate, shrunk
from bot.store import pictures
from bot.store.pool import Store

log = logging.getLogger(__name__)

THREADS = 2
"""For maps and charts. Replays have one more."""
MAPS_KEPT = 24_000_000
"""Bytes, which is about a hundred maps."""


async def gallery(store: Store, guild: int, refs: Collection[str]) -> Gallery:
    """Those of these uploads that the guild has. It takes the guild's lock only if any is named."""
    if not any(refs):
        return NO_ART
    async with store.open(guild) as db:
        return {ref: Art.of(data) for ref, data in (await pictures.get(db, refs)).items()}


def _replay(game: Game, views: list[Any], art: Gallery) -> Picture:
    return animate([shrunk(game.draw_with(view, art)) for view in views])


class RenderPool:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Its own threads, so that a queue of maps never holds up the rules.
        self._threads = ThreadPoolExecutor(THREADS + 1, "draw")
        self._maps, self._replays = FairSemaphore(THREADS), FairSemaphore(1)
        self._drawn = LRUCache[Hashable, Picture](MAPS_KEPT, lambda picture: len(picture.data))
        """By what each shows."""
        self._painted = WeakValueDictionary[Hashable, Picture]()
        """The same maps by their layouts, which many views can share."""

    async def draw(self, paint: Callable[..., Picture], *subject: Any) -> Picture | str:
        return await self._in_turn(self._maps, lambda: paint(*subject).for_channel())

    async def map(self, game: Game, view: Any, guild: int) -> Picture | str:
        """A view's map. It depends only on that and on its art, so a recent one is not drawn again."""
        art = await gallery(self._store, guild, game.pictures(view))
        uploads = tuple((ref, one.digest) for ref, one in art.items())
        key = guild, game.id, hashlib.blake2b(json.encode(view)).digest(), uploads
        picture = self._drawn.get(key) or await self._in_turn(self._maps, self._map, game, view, art, guild)
        if isinstance(picture, Picture):
            self._drawn[key] = picture
        return picture

    def _map(self, game: Game, view: Any, art: Gallery, guild: int) -> Picture:
        picture = game.draw_with(view, art)
        if not isinstance(picture.content, Collage):
            return picture.for_channel()
        key = guild, picture.content.digest()
        same = self._painted.get(key)
        self._painted[key] = picture = structs.replace(same or picture.for_channel(), alt=picture.alt)
        return picture

    async def replay(self, game: Game, views: list[Any], guild: int) -> Picture | str:
        """A replay is many maps' work, so replays queue apart, and no map waits for one."""
        art = await gallery(self._store, guild, {ref for view in views for ref in game.pictures(view)})
        return await self._in_turn(self._replays, _replay, game, views, art)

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
