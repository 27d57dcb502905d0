"""`run`: the bot as a process, from its settings to its exit code."""

import asyncio
import ctypes
import gc
import logging
import platform
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot import settings as host_settings
from bot.client import create_bot
from bot.settings import BadSetting, Settings
from bot.store.disk import locks

log = logging.getLogger(__name__)

_GET_TOKEN = "Copy the bot's token from the Discord developer portal into .env (see .env.example)."
_CERTIFY = (
    "With python.org's Python on a Mac, run Install Certificates.command, in Applications > Python 3.x."
    " Elsewhere, install the system's ca-certificates, and check the clock."
)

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
COLLECT_AFTER = 10_000
"""New objects. At Python's usual few hundred, the collector goes over every tap that is under way."""
_M_ARENA_MAX = -8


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
    _make_folder(settings.folder)
    shards = settings.shard_ids or range(settings.shard_count)
    try:
        # On Windows, Ctrl+C cancels the task, which closes the bot, and is then raised here.
        with locks.for_bot(settings.folder, settings.shard_count, shards), suppress(KeyboardInterrupt):
            asyncio.run(_until_stopped(settings))
        log.info("Stopped cleanly")
    except aiohttp.ClientConnectorCertificateError as error:
        log.error("Python could not verify Discord's certificate: %s. %s", error.certificate_error, _CERTIFY)
        sys.exit(1)
    except discord.LoginFailure:
        raise BadSetting("Discord rejected DISCORD_TOKEN.", _GET_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in _HOPELESS:
            raise BadSetting(*_HOPELESS[error.code]) from None
        log.error("Could not stay connected to Discord: %r", error)
        sys.exit(1)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.info("Data is kept in %s", folder)
        if (free := shutil.disk_usage(folder).free) < LOW_DISK:
            log.warning(
                "DATA_DIR's disk has %d MB free. While it is full, every move is refused.", free // 10**6
            )
    except OSError as error:
        raise BadSetting(
            f"DATA_DIR, {folder}, cannot be used: {error}.",
            "Check that its disk has room and that this user may write there.",
        ) from None


def _tune_interpreter() -> None:
    sys.setswitchinterval(SWITCH_AFTER)
    gc.set_threshold(COLLECT_AFTER)
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one frees is of no use to the others: 40 MB more in a rush.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has none.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS, "work"))
    _tune_interpreter()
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
