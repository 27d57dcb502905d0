"""/setup storage: how full the server is, and exporting and then deleting old battles."""

from enum import StrEnum

from discord import ButtonStyle

from bot.archives import zip_file
from bot.battles.moderation import lifecycle
from bot.battles.record import LARGEST_FILE
from bot.narration.english import count
from bot.refusals import NotNow
from bot.rules.core.prompts import Choice
from bot.store.disk import space
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Block, Button, Menu, Screen

FEATURE = Feature()

BATCH = zip_file.MOST_BATTLES
MOST_WEIGHED = 200
"""The oldest battles, among which the largest are offered."""


class Storage(StrEnum):
    EXPORT = "archive"
    DELETE = "prune"


def _size(size: float) -> str:
    return f"{size / space.MB:,.1f} MB" if size >= space.MB else f"{size / 1000:.0f} kB"


@FEATURE.command(
    "setup storage", "See how much this server stores, and export and delete old battles", who=allow.anyone
)
async def storage(call: Call) -> None:
    choices = []
    async with call.db() as db:
        used, closed = await space.used(db), await space.closed_battles(db)
        weighed = closed[:MOST_WEIGHED] if call.actor.manager else []
        sizes = {one: await space.size_of(db, one) for one in weighed}
        for number in sorted(sizes, key=sizes.__getitem__, reverse=True)[:BATCH]:
            table = await call.referee.table(db, number)
            result = table.battle.result or lifecycle.result(table)
            choices.append(Choice(str(number), table.title, f"{_size(sizes[number])}. {result}"))
    quota = call.referee.quota / space.MB
    text = f"**{_size(used)} of {quota:g} MB**, with {count(len(closed), 'closed battle')}."
    if used >= call.referee.quota:
        text += " No battle can be added until some are deleted."
    blocks: list[Block] = [text]
    if choices:
        oldest = f"Export the oldest {min(BATCH, len(closed))}" if len(closed) > 1 else "Export it"
        blocks += [
            "To make room, export some first. You can then delete them.",
            [Button(oldest, Control(Storage.EXPORT))],
            Menu("Or pick among the largest", Control(Storage.EXPORT, index=1), choices, several=True),
        ]
    elif closed:
        blocks.append("Someone with Manage Server can export and delete them here.")
    await call.say(*blocks)


@FEATURE.handles(Storage.EXPORT, who=allow.manager("Exporting and deleting old battles"))
async def _export(call: Call, control: Control) -> None:
    async with call.db() as db:
        closed = await space.closed_battles(db)
        wanted = (
            [one for one in closed if f"={one}" in call.inputs.values] if control.index else closed[:BATCH]
        )
    data, packed = await zip_file.pack(call.referee, call.guild, wanted)
    if not packed.steps:
        raise NotNow("None of those battles is stored and closed.", "See /setup storage again.")
    upload, parts = await pictures.export(call, "battles.zip", data, LARGEST_FILE, packed.pictures)
    battles = count(len(packed.steps), "battle")
    text = (
        f"This file holds {battles}{', which is all that fit' if len(packed.steps) < len(wanted) else ''}."
        " **Save it before you delete them.**"
        " `/battle import` takes the zip, and puts them back in their journals.\n"
        "Deleting takes them out of their campaigns' journals, and a called-off one cannot be taken up."
        " What they carried over stays, and so does their narration."
    )
    delete = Button(
        f"Delete {battles}", Control(Storage.DELETE, ref=await remember(call, packed)), ButtonStyle.danger
    )
    await call.show(Screen([text, upload, [delete]], RED), replace=False)
    await pictures.send_parts(call, parts, "battle import")


@FEATURE.handles(Storage.DELETE, who=allow.manager("Exporting and deleting old battles"))
async def _delete(call: Call, control: Control) -> None:
    async with call.db() as db:
        packed = await recall(call, control.ref, zip_file.Packed, db)
        deleted = await space.delete(db, packed.steps)
        used = await space.used(db)
    text = f"Deleted {count(deleted, 'battle')}. This server now stores {_size(used)}."
    if deleted < len(packed.steps):
        text += f" The other {len(packed.steps) - deleted} had changed or gone since the export."
    # Not in place of the message that was pressed, which holds the file.
    await call.show(Screen([text]), replace=False)
