"""Old battles as one file, so that they can be kept elsewhere when a guild needs room."""

import asyncio
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Meta, Struct, json

from bot.archives import shelving
from bot.archives.shelving import Shelved
from bot.battles import transfer
from bot.battles.record import LARGEST_FILE
from bot.battles.referee import Referee
from bot.campaigns import directory
from bot.game_api.game import Game
from bot.rules.core.art import refs_in
from bot.rules.core.refusals import BadContent, PastLimit, Refusal
from bot.store.campaigns import MAIN
from bot.store.disk import space
from bot.store.people import NOBODY

MOST_BATTLES = 20

_AGAIN = "Use the zip just as /setup storage wrote it."


class Packed(Struct, tag=True):
    """The battles in an archive, each with the step that it had reached."""

    steps: list[tuple[int, int]]
    pictures: set[str] = set()
    """Those that they name, which go in parts beside the zip."""


class Label(Struct, omit_defaults=True):
    """What a battle's own file does not say. It is that file's comment in the zip."""

    campaign: str = ""
    result: Annotated[str, Meta(max_length=500)] = ""
    began: Annotated[float, Meta(ge=0, le=2**33)] = 0


async def pack(referee: Referee, guild: int, numbers: Sequence[int]) -> tuple[bytes, Packed]:
    """A zip of the public files of these closed battles, for as many of the first as fit in one upload."""
    packed, whole = Packed([]), b""
    for number in numbers[:MOST_BATTLES]:
        async with referee.store.open(guild) as db:
            if number not in await space.closed_battles(db):
                continue
            table = await referee.table(db, number)
            campaign = table.saved.campaign_name or (await directory.by_key(db, table.game, MAIN)).name
            export = await transfer.Export.load(db, table, NOBODY, whole=False)
        words = re.findall(r"[a-z0-9]+", table.battle.title.lower())
        member = ZipInfo("-".join([str(number), *words])[:60] + ".json")
        member.comment = json.encode(Label(campaign, table.battle.result[:500], table.battle.began))
        written = await export.written()
        grown = await asyncio.to_thread(_with_file, whole, member, written)
        if whole and len(grown) > LARGEST_FILE:
            break
        whole = grown
        packed.steps.append((number, table.saved.step))
        packed.pictures.update(refs_in(written))
    return whole, packed


def _with_file(archive: bytes, member: ZipInfo, data: bytes) -> bytes:
    with ZipFile(file := BytesIO(archive), "a") as opened:
        opened.writestr(member, data, ZIP_DEFLATED)
    return file.getvalue()


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


def members(data: bytes) -> list[ZipInfo]:
    """The battle files in a zip, without what a Mac adds to one. This blocks."""
    try:
        with ZipFile(BytesIO(data)) as opened:
            found = [one for one in opened.infolist() if re.search(r"(^|/)[^./][^/]*\.json$", one.filename)]
    except (BadZipFile, ValueError, NotImplementedError):
        raise BadContent("That zip is damaged or cut short.", _AGAIN) from None
    if not found:
        raise BadContent("That zip holds no battle files.", _AGAIN)
    if len(found) > MOST_BATTLES or any(one.file_size > LARGEST_FILE for one in found):
        raise PastLimit(f"A zip holds up to {MOST_BATTLES} battles, of 8 MB each.", _AGAIN)
    return found


def read(data: bytes, member: ZipInfo, games: Mapping[str, Game]) -> tuple[Shelved, str]:
    """One of its battles, and the name of the campaign that it came from, if known. This blocks."""
    label, name = Label(), f"“{member.filename[:64]}” in the zip"
    with suppress(ValueError):
        label = json.decode(member.comment, type=Label)
    try:
        if member.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
            raise BadZipFile
        with ZipFile(BytesIO(data)) as opened, opened.open(member) as file:
            record = shelving.checked_record(file.read(LARGEST_FILE), games)
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise BadContent(f"{name} cannot be unpacked.", _AGAIN) from None
    except Refusal as refusal:
        raise BadContent(f"{name}: {refusal.cause}", _AGAIN) from None
    return shelving.prepare(record.game, record.file.title, label.result, label.began, record), label.campaign
