"""`run` and `backup`."""

import asyncio
import logging
import signal
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot import settings as host_settings
from bot.client import create_bot
from bot.rules.core.refusals import Refusal
from bot.settings import BadSetting, Settings
from bot.store import files

log = logging.getLogger(__name__)

_GET_TOKEN = "Copy the bot's token from the Discord developer portal into .env (see .env.example)."


class _Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def serve() -> None:
    settings = host_settings.load()
    if not settings.discord_token:
        raise BadSetting("DISCORD_TOKEN is not set.", _GET_TOKEN)
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.discord_token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(settings.log_level)
    # discord.py's debug lines hold interaction tokens and what people typed.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLevelName(settings.log_level)))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    log.info("Data is kept in %s", settings.folder)
    try:
        asyncio.run(_until_stopped(settings))
    except discord.LoginFailure:
        raise BadSetting("Discord rejected DISCORD_TOKEN.", _GET_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        log.error("Could not stay connected to Discord: %r", error)
        sys.exit(1)


async def _until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with create_bot(settings.folder, settings) as bot:
        running, stopping = (
            asyncio.create_task(bot.start(settings.discord_token)),
            asyncio.create_task(stop.wait()),
        )
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            stopping.cancel()
            await bot.close()
            running.cancel()
    log.info("Stopped cleanly")


def back_up(target: Path) -> None:
    source = host_settings.load().folder
    if target.resolve() == source.resolve():
        raise Refusal("That is DATA_DIR itself.", "Name another folder.")
    guilds = files.guilds(source)
    if not guilds:
        raise BadSetting(f"There is no guild data in {source}.", "Set DATA_DIR as the bot has it.")
    failed = 0
    for guild in guilds:
        try:
            files.back_up(source, guild, target)
        except sqlite3.Error as error:
            failed += 1
            print(f"Guild {guild} was not copied: {error}", file=sys.stderr)
    print(f"Copied {len(guilds) - failed} of {len(guilds)} guilds to {target}")
    if failed:
        sys.exit(1)
