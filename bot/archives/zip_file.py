"""Old battles as one file, so that they can be kept elsewhere when a guild needs room."""

import asyncio
import re
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from aiosqlite import Connection
from msgspec import Struct

from bot.battles import transfer
from bot.battles.record import LARGEST_FILE
from bot.battles.referee import Referee
from bot.store.disk import space
from bot.store.people import NOBODY


class Packed(Struct, tag=True):
    """The battles in an archive, each with the step that it had reached."""

    steps: list[tuple[int, int]]


async def pack(referee: Referee, db: Connection, numbers: Sequence[int]) -> tuple[bytes, Packed]:
    """A zip of the public files of these closed battles, for as many of the first as fit in one upload."""
    closed = set(await space.closed_battles(db))
    packed, whole = Packed([]), b""
    for number in filter(closed.__contains__, numbers):
        table = await referee.table(db, number)
        data = await transfer.export(db, table, NOBODY, whole=False)
        words = re.findall(r"[a-z0-9]+", table.battle.title.lower())
        name = "-".join([str(number), *words])[:60] + ".json"
        grown = await asyncio.to_thread(_with_file, whole, name, data)
        if whole and len(grown) > LARGEST_FILE:
            break
        whole = grown
        packed.steps.append((number, table.saved.step))
    return whole, packed


def _with_file(archive: bytes, name: str, data: bytes) -> bytes:
    with ZipFile(file := BytesIO(archive), "a", ZIP_DEFLATED) as opened:
        opened.writestr(name, data)
    return file.getvalue()
