"""`status`, `backup`, `restore` and `forget`: the host's work on DATA_DIR."""

import sqlite3
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import mkdtemp

from msgspec import json, structs

from bot import delays
from bot import settings as host_settings
from bot.battles.referee import Referee
from bot.games import GAMES
from bot.rules.core.refusals import Refusal
from bot.settings import BadSetting
from bot.store import members
from bot.store.disk import census, files, locks
from bot.store.pool import Store

_SET_DATA_DIR = "Set DATA_DIR as the bot has it."


def status(as_json: bool) -> None:
    folder = host_settings.load().folder
    if not folder.is_dir():
        raise BadSetting(f"There is no data in {folder}.", _SET_DATA_DIR)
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
    source = _data_dir_beside(target)
    guilds = _guilds_in(source, None, _SET_DATA_DIR)
    done = _each(guilds, "copied", lambda guild: files.back_up(source, guild, target))
    print(f"Copied {done} of {len(guilds)} guilds to {target}")
    sys.exit(0 if done == len(guilds) else 1)


def restore(backup: Path, only: int | None) -> None:
    folder = _data_dir_beside(backup)
    guilds = _guilds_in(backup, only, "Name the folder that you gave to starmarshal backup.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locks.for_tool(folder):
        replaced = Path(mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
        done = _each(guilds, "restored", lambda guild: files.restore(backup, guild, folder, replaced))
    print(f"Restored {done} of {len(guilds)} guilds to {folder}")
    if any(replaced.iterdir()):
        print(f"What they replaced is in {replaced}, as a backup. Delete it once all is well.")
    else:
        replaced.rmdir()
    sys.exit(0 if done == len(guilds) else 1)


def _data_dir_beside(backup: Path) -> Path:
    folder = host_settings.load().folder
    if backup.resolve() == folder.resolve():
        raise Refusal("That is DATA_DIR itself.", "Name another folder.")
    return folder


def _guilds_in(folder: Path, only: int | None, instead: str) -> list[int]:
    if guilds := [guild for guild in files.guilds(folder) if only in (None, guild)]:
        return guilds
    what = "guild data" if only is None else f"data for guild {only}"
    raise BadSetting(f"There is no {what} in {folder}.", instead)


def _each(guilds: Sequence[int], verb: str, work: Callable[[int], None]) -> int:
    """Return for how many guilds the work was done. Each of the others is named."""
    done = 0
    for guild in guilds:
        try:
            work(guild)
            done += 1
        except (sqlite3.Error, OSError) as error:
            print(f"Guild {guild} was not {verb}: {error}", file=sys.stderr)
    return done


async def forget(user: int, only: int | None) -> None:
    folder = host_settings.load().folder
    guilds = _guilds_in(folder, only, _SET_DATA_DIR)
    referee = Referee(Store(folder), GAMES)
    found, failed = 0, 0
    with locks.for_tool(folder):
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
    if not await referee.forget(guild, user):
        raise Refusal("Another program is reading its file.", "Run this again when that has finished.")
    async with referee.store.open(guild) as db:
        return await members.export(db, user) != before
