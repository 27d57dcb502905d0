"""Files given to a command, or in a modal in place of typed text."""

import asyncio
from collections.abc import Sequence

import discord

from bot.content import workbooks
from bot.content.decoding import decode
from bot.rules.core.names import MOST_GUESSES
from bot.rules.core.prompts import Field, Text
from bot.rules.core.refusals import BadContent, PastLimit
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.ui.forms import FILE, Values

LARGEST_FORM_FILE = 500_000


class SeveralSheets(BadContent):
    """A workbook has more than one sheet that could be meant. Its guesses are their names and texts."""

    field: str


async def from_files(call: Call, fields: Sequence[Field]) -> Values:
    """The text of each field that was given a file."""
    values: Values = {}
    for field in fields:
        if isinstance(field, Text) and (file := call.inputs.file(field.name + FILE)):
            if file["size"] > LARGEST_FORM_FILE:
                raise _too_long(field)
            values[field.name] = await asyncio.to_thread(
                text_of, await call.bot.http.get_from_cdn(file["url"]), field
            )
    return values


def text_of(data: bytes, field: Text) -> str:
    """Return the text of a file or a workbook that is given in place of a field."""
    texts = (
        workbooks.sheets(data) if workbooks.is_workbook(data) else {"": "\n".join(decode(data).splitlines())}
    )
    fitting = {name: text for name, text in texts.items() if len(text) <= field.longest}
    if texts and not fitting:
        raise _too_long(field)
    if len(texts) > 1:
        guesses = tuple(fitting.items())[:MOST_GUESSES]
        others = " For any other, leave it open when you save." if len(fitting) > len(guesses) else ""
        if len(fitting) < len(texts):
            others += f" A sheet of over {field.longest} characters is too long."
        question = SeveralSheets("The workbook has several sheets.", f"Which is meant?{others}")
        question.field, question.guesses = field.name, guesses
        raise question
    if not (text := next(iter(fitting.values()), "")).strip():
        raise BadContent("That file is empty.", "Check that it is the right file, and that it was saved.")
    return text


def _too_long(field: Text) -> PastLimit:
    limits = f"{field.longest} characters and {LARGEST_FORM_FILE // 1000} kB"
    return PastLimit("That file is too long.", f"Keep it to {limits}.")


async def download(call: Call, file: discord.Attachment, largest: int) -> bytes:
    await allow.host("import a file")(call)
    return await read_file(file, largest)


async def read_file(file: discord.Attachment, largest: int) -> bytes:
    if file.size > largest:
        raise PastLimit(f"That file is over {largest // 1000:,} kB.", "Check that it is the right file.")
    return await file.read()
