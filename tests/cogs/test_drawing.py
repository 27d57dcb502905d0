"""Sharing the drawing threads between guilds."""

import asyncio
from threading import Event
from types import SimpleNamespace

from bot.fairness import GUILD
from bot.render.picture import Picture
from cogs.posting.render_pool import THREADS, RenderPool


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
