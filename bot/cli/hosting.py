"""`run`, `status`, `backup` and `forget`."""

import asyncio
import logging
import shutil
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import aiohttp
import discord
from msgspec import json, structs

from bot import delays
from bot import settings as host_settings
from bot.battles.referee import Referee
from bot.client import create_bot
from bot.games import GAMES
from bot.rules.core.refusals import Refusal
from bot.settings import BadSetting, Settings
from bot.store import members
from bot.store.disk import census, files
from bot.store.pool import Store

log = logging.getLogger(__name__)

_GET_TOKEN = "Copy the bot's token from the Discord developer portal into .env (see .env.example)."

_HOPELESS = {
    4004: ("Discord rejected DISCORD_TOKEN.", _GET_TOKEN),
    4010: ("Discord rejected this process's shards.", "Check SHARD_COUNT and SHARD_IDS."),
    4011: ("The bot is in too many servers for its shards.", "Raise SHARD_COUNT: one holds at most 2,500."),
}
"""The gateway's close codes that no restart will cure."""

LOW_DISK = 50_000_000
THREADS = 24
"""For the rules. A guild uses one at a time, so a few busy guilds cannot take them all."""
SWITCH_AFTER = 0.0005
"""Seconds that each of an action's many hand-overs can wait on a busy thread. Python's usual is 0.005."""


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
    claim = _claim_folder(settings.folder)
    try:
        with closing(claim):
            asyncio.run(_until_stopped(settings))
    except discord.LoginFailure:
        raise BadSetting("Discord rejected DISCORD_TOKEN.", _GET_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in _HOPELESS:
            raise BadSetting(*_HOPELESS[error.code]) from None
        log.error("Could not stay connected to Discord: %r", error)
        sys.exit(1)


def _claim_folder(folder: Path) -> sqlite3.Connection:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.info("Data is kept in %s", folder)
        if (free := shutil.disk_usage(folder).free) < LOW_DISK:
            log.warning(
                "DATA_DIR's disk has %d MB free. While it is full, every move is refused.", free // 10**6
            )
        return files.claim(folder, alone=False, timeout=60)
    except (OSError, sqlite3.Error) as error:
        raise BadSetting(
            f"DATA_DIR, {folder}, cannot be used: {error}.",
            "Check that its disk has room and that this user may write there.",
        ) from None


async def _until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS, "work"))
    sys.setswitchinterval(SWITCH_AFTER)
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


def status(as_json: bool) -> None:
    folder = host_settings.load().folder
    if not folder.is_dir():
        raise BadSetting(f"There is no data in {folder}.", "Set DATA_DIR as the bot has it.")
    counted, running = census.take(folder, files.guilds(folder)), delays.read(folder, time.time())
    if as_json:
        print(json.encode(structs.asdict(counted) | {"processes": running}).decode())
        return
    print(f"{folder}: {counted}")
    for one in running:
        print(f"Shards {one.shards}: {one}")
    if not running:
        print("No delays to report: the bot is not running.")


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
        except (sqlite3.Error, OSError) as error:
            failed += 1
            print(f"Guild {guild} was not copied: {error}", file=sys.stderr)
    print(f"Copied {len(guilds) - failed} of {len(guilds)} guilds to {target}")
    if failed:
        sys.exit(1)


async def forget(user: int, only: int | None) -> None:
    folder = host_settings.load().folder
    guilds = [guild for guild in files.guilds(folder) if only in (None, guild)]
    if not guilds:
        what = "guild data" if only is None else f"data for guild {only}"
        raise BadSetting(f"There is no {what} in {folder}.", "Set DATA_DIR as the bot has it.")
    try:
        claim = files.claim(folder, alone=True, timeout=0)
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise BadSetting(f"DATA_DIR cannot be used: {error}.", "Run this as the bot's user.") from None
        raise Refusal(
            "Nothing was erased: the bot is running, and could write the data back.",
            "Stop it, run this again, and start it.",
        ) from None
    referee = Referee(Store(folder), GAMES)
    found, failed = 0, 0
    with closing(claim):
        try:
            for guild in guilds:
                try:
                    found += await _forget_in(referee, guild, user)
                except Refusal as refusal:
                    failed += 1
                    print(f"Guild {guild} may still hold their data: {refusal.cause}", file=sys.stderr)
        finally:
            await referee.store.close()
    print(f"Found and erased member {user} in {found} of {len(guilds)} guilds. Backups are not changed.")
    if failed:
        sys.exit(1)


async def _forget_in(referee: Referee, guild: int, user: int) -> bool:
    """Whether there was anything to erase."""
    async with referee.store.open(guild) as db:
        before = await members.export(db, user)
    await referee.forget(guild, user)
    async with referee.store.open(guild) as db:
        return await members.export(db, user) != before
