"""Files given to a command, or in a modal in place of typed text."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.rules.core.prompts import Field, Text
from bot.rules.core.refusals import BadContent, PastLimit
from cogs.interactions.call import Call
from cogs.interactions.permissions import require_host
from cogs.ui.forms import FILE, Values

BYTES_A_CHARACTER = 4


async def from_files(call: Call, fields: Sequence[Field]) -> Values:
    """The text of each field that was given a file."""
    data: Any = call.interaction.data
    values: Values = {}
    for field in fields:
        if isinstance(field, Text) and (ids := call.submitted.get(field.name + FILE)):
            file = data["resolved"]["attachments"][ids[0]]
            if file["size"] > field.longest * BYTES_A_CHARACTER:
                raise PastLimit("That file is too long.", f"Keep it to {field.longest} characters.")
            values[field.name] = _decoded(await call.bot.http.get_from_cdn(file["url"]))
    return values


def _decoded(data: bytes) -> str:
    try:
        return "\n".join(data.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError:
        raise BadContent("That file is not UTF-8 text.", "Save it as plain text or as CSV UTF-8.") from None


async def download(call: Call, file: discord.Attachment, largest: int) -> bytes:
    await require_host(call, "import a file")
    return await read_file(file, largest)


async def read_file(file: discord.Attachment, largest: int) -> bytes:
    if file.size > largest:
        raise PastLimit(f"That file is over {largest // 1000:,} kB.", "Check that it is the right file.")
    return await file.read()
