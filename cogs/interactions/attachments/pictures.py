"""Pictures that people upload: the form that asks for one, and their way into and out of files."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures.process import BrokenProcessPool
from typing import Any

import discord
from aiosqlite import Connection
from discord import ui

from bot import long_jobs
from bot.battles.record import MOST_VALUES
from bot.content import picture_parts
from bot.narration.english import count
from bot.render import intake
from bot.render.art import Gallery
from bot.render.intake import Use
from bot.render.picture import Picture
from bot.rules.core.art import refs_in
from bot.rules.core.refusals import BadContent, PastLimit, Refusal
from bot.store import pictures
from cogs.interactions.call import Call
from cogs.posting.render_pool import gallery
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import Screen, Upload

FIELD = "picture"

_PIXELS_A_BYTE = 16
"""Weighs decoding for `long_jobs`, so that a picture past 16 megapixels gets a process of its own."""


def file_input(label: str) -> ui.Label[Any]:
    """A form's optional input for one picture, which `submitted` reads."""
    upload: ui.FileUpload[Any] = ui.FileUpload(custom_id=FIELD, required=False, min_values=0)
    return ui.Label(text=label, description=intake.LIMITS, component=upload)


def form(title: str, label: str, control: Control, has_one: bool) -> ui.Modal:
    """A form that asks for a picture, or offers to remove the present one. `changed` reads it."""
    modal = forms.modal(title, [], control, {})
    modal.add_item(file_input(label))
    if has_one:
        remove: ui.CheckboxGroup[Any] = ui.CheckboxGroup(custom_id="remove", required=False, min_values=0)
        remove.add_option(label="Remove the present one", value="yes")
        modal.add_item(ui.Label(text="Or have none", component=remove))
    return modal


async def changed(call: Call, use: Use) -> str:
    """The reference that a `form` asks for, which is empty if it removes the picture."""
    if not (ref := await submitted(call, use)) and not call.inputs.submitted.get("remove"):
        raise BadContent("No picture was attached, so nothing has changed.", "Attach one in the form.")
    return ref


async def submitted(call: Call, use: Use) -> str:
    """Store the picture in a form's `file_input`, and return its reference. Empty if none was given."""
    file = call.inputs.file(FIELD)
    return await uploaded(call, file["url"], file["size"], use) if file else ""


async def uploaded(call: Call, url: str, size: int, use: Use) -> str:
    """Store an attachment, and return its reference. Call it outside any transaction."""
    intake.require_size(size)
    try:
        data = await call.bot.http.get_from_cdn(url)
    except discord.HTTPException:
        raise BadContent("Discord did not hand over that picture.", "Send it again.") from None
    made = await _taken_in(data, use)
    async with call.db() as db:
        await call.referee.require_room(db, "a picture")
        return await pictures.add(db, made, call.user, call.referee.clock())


async def _taken_in(data: bytes, use: Use) -> bytes:
    width, height = await asyncio.to_thread(intake.measure, data)
    weight = max(long_jobs.SMALL, width * height // _PIXELS_A_BYTE)
    try:
        return await long_jobs.run(weight, intake.take_in, data, use)
    except (BrokenProcessPool, MemoryError):  # The largest WebP takes a gigabyte to decode.
        raise PastLimit("That picture needs more memory than my host has.", intake.SMALLER) from None


async def drawn(call: Call, paint: Callable[[Gallery], Picture], refs: Collection[str]) -> Picture | str:
    """What `paint` draws, given a `Gallery` of these pictures. Call it outside any transaction."""
    return await call.bot.render_pool.draw(paint, await gallery(call.referee.store, call.guild, refs))


async def checked(found: Mapping[str, bytes]) -> dict[str, bytes]:
    """A file's pictures, each taken in as an upload is. Call it outside any transaction."""
    try:
        sizes = await asyncio.to_thread(lambda: [intake.measure(data) for data in found.values()])
        if (
            sum(width * height for width, height in sizes)
            > picture_parts.MOST_IN_A_FILE * intake.LONGEST_SIDE**2
        ):
            raise PastLimit("They are far larger than any that I export.", "")
        return {ref: await _taken_in(data, intake.use_of(data)) for ref, data in found.items()}
    except Refusal as refusal:
        raise BadContent(
            f"The file's pictures cannot be used. {refusal.cause}", "Use the file just as it was exported."
        ) from None


async def keep(call: Call, db: Connection, found: Mapping[str, bytes]) -> None:
    """Store what `checked` gave, in the transaction that stores the rest of its file."""
    if found:
        await call.referee.require_room(db, "pictures")
        await pictures.add_named(db, found, call.user, call.referee.clock())


async def from_file(call: Call, data: bytes) -> dict[str, bytes] | None:
    """The checked pictures of a JSON file. If it is only a part, they are stored and the call answered."""
    found, is_a_part = await asyncio.to_thread(picture_parts.in_json, data)
    found = await checked(found)
    if not is_a_part:
        return found
    async with call.db() as db:
        await keep(call, db, found)
    await call.say(
        f"Imported {count(len(found), 'picture')}."
        " If the main file is not in yet, import it within a day: pictures that nothing uses are not kept."
    )
    return None


async def lacking(call: Call, data: bytes) -> str:
    """What to say of a file that was just imported, if it names pictures that are not here."""
    if not (refs := refs_in(data)):
        return ""
    async with call.db() as db:
        missing = len(await pictures.missing(db, refs))
    told = f"Not here yet: {count(missing, 'picture')}. If the export came in parts, import the others."
    return told if missing else ""


async def export(
    call: Call, name: str, data: bytes, largest: int, refs: Iterable[str] | None = None
) -> tuple[Upload, list[Upload]]:
    """A file with the pictures that it names, and the further parts, which go to `send_parts`."""
    async with call.db() as db:
        found = await pictures.get(db, refs_in(data) if refs is None else refs)
    stem, _, suffix = name.rpartition(".")
    if suffix == "zip" or data.count(b",") + picture_parts.MOST_IN_A_FILE > MOST_VALUES:
        parts = await asyncio.to_thread(picture_parts.packed, b"", found, largest)
    else:
        data, *parts = await asyncio.to_thread(picture_parts.packed, data, found, largest)
    return Upload(name, data), [Upload(f"{stem}-part-{n}.json", part) for n, part in enumerate(parts, 2)]


async def send_parts(call: Call, parts: list[Upload], command: str = "") -> None:
    """Send each part in a message of its own, after the answer that has the main file."""
    how = f" `/{command}` takes the parts one at a time, in any order." if command else ""
    for number, part in enumerate(parts, 2):
        await call.follow_up(Screen([f"Part {number} of {len(parts) + 1}: pictures.{how}", part]))
