"""Sharing the drawing threads between guilds, and sparing them work."""

import asyncio
from threading import Event
from types import SimpleNamespace

from msgspec.structs import replace

from bot.fairness import GUILD
from bot.games import GAMES
from bot.render.collage import Collage
from bot.render.picture import Picture
from cogs.posting.render_pool import THREADS, RenderPool
from tests.burn_bryte.render import ships


async def test_a_map_is_drawn_while_other_guilds_replays_are_stuck():
    render_pool, release, picture = RenderPool(None), Event(), Picture(b"", "A map")
    stuck = SimpleNamespace(draw_with=lambda *_: release.wait(), pictures=lambda _: ())

    async def replay(guild):
        GUILD.set(guild)
        await render_pool.replay(stuck, ["a view"], guild)

    replays = [asyncio.create_task(replay(guild)) for guild in range(1, THREADS + 3)]
    await asyncio.sleep(0)
    try:
        assert await asyncio.wait_for(render_pool.draw(lambda: picture), 30) is picture
    finally:
        for task in replays:
            task.cancel()
        release.set()
        render_pool.close()


async def test_a_new_view_is_painted_only_if_its_map_has_changed(monkeypatch):
    render_pool, game, view, painted = RenderPool(None), GAMES["burn-bryte"], ships.boarding(), []
    paint = Collage.paint
    monkeypatch.setattr(Collage, "paint", lambda collage: painted.append(collage) or paint(collage))
    unseen = replace(view, library=game.bundled)
    views = view, unseen, replace(unseen, advantages=(view.advantages + 1) % 3)
    first, same, changed = [await render_pool.map(game, one, 1) for one in views]
    render_pool.close()
    assert len(painted) == 2 and first == same and changed.data != first.data
