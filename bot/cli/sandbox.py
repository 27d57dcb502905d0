"""`sandbox`: the real bot on simcord's in-memory Discord, in a browser. Nothing outlives it."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import create_bot

PLAYERS = ("Ada", "Bo", "Cy")


async def serve(port: int | None, open_browser: bool) -> None:
    with TemporaryDirectory(prefix="starmarshal-") as folder:
        bot = create_bot(Path(folder))
        async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
            try:
                await _host(env, port, open_browser)
            finally:
                await bot.close()


async def _host(env: simcord.Env, port: int | None, open_browser: bool) -> None:
    env.backend.bot_user.name = "Starmarshal"
    guild = env.create_guild("Starmarshal sandbox")
    channel = guild.create_text_channel("battle")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[managers])
    players = [guild.add_member(env.create_user(name), roles=[managers]) for name in PLAYERS]
    await gm.slash(channel, "battle start", game="burn-bryte", campaign=True)
    for player in players:
        await player.slash(channel, "battle join")
    await gm.slash(channel, "act", action="begin")
    for message in channel.history(viewer=gm) + [m for one in players for m in channel.history(viewer=one)]:
        if message.flags.ephemeral:
            env.backend.delete_message(channel.id, message.id)
    async with env.preview(channel, viewers=[*players, gm], layout="channel", port=port) as page:
        print(f"The sandbox is at {page.url}")
        print("For a lesson or Space Empires, type /help or /battle start, and call off the open battle.")
        print("Switch between the players and the GM in the page. Ctrl+C stops it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        closed = asyncio.ensure_future(page.wait_closed())
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
        await asyncio.wait([closed])
