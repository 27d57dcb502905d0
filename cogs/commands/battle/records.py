"""/battle export and import."""

from typing import Annotated

import discord

from bot import long_jobs
from bot.archives import shelving, zip_file
from bot.battles import transfer
from bot.battles.record import LARGEST_FILE
from bot.games import GAMES
from bot.store.people import FactKind
from cogs.commands.battle.ending import reopen_button
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.attachments.shelving import from_zip, shelve
from cogs.interactions.attachments.uploads import download
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Param
from cogs.interactions.replies import posting_failed

FEATURE = Feature()


@FEATURE.command("battle export", "Save the battle as a file, to keep, check or move", who=allow.anyone)
async def export(
    call: Call,
    resumable: Annotated[
        bool | None, Param("Include every secret, so that play can go on from the file (if you may)")
    ] = None,
) -> None:
    table = await call.look(live=False)
    made: transfer.Export | None
    if table.saved.closed:
        whole = resumable is not False and not table.battle.over and transfer.may_take_whole(table, call.user)
        async with call.db() as db:
            made = await transfer.Export.load(db, table, call.user, whole)
    else:
        async with call.change(table.id) as step:
            whole = resumable is not False and transfer.may_take_whole(step.table, call.user)
            if resumable and not whole:
                transfer.ask_for_whole(step)
                made = None
            else:
                await transfer.reseal(step)
                for side in step.table.sides if whole else ():
                    step.add_fact(FactKind.SAW, side)
                made = await transfer.Export.load(step.db, step.table, call.user, whole)
    if made is None:
        await call.say(
            "It would hold the other side's secrets, so I have asked them. Try again once they agree."
        )
        return
    if whole:
        text = "It holds every secret. `/battle import` carries on from it, in any channel or server."
    elif table.battle.over:
        text = "`/battle import` shows it again in any channel or server."
    else:
        text = "It holds only what you may see, so play cannot go on from it."
    upload, parts = await pictures.export(call, f"battle-{table.id}.json", await made.written(), LARGEST_FILE)
    called_off = table.saved.closed and not table.battle.over and table.people.is_gm(call.user)
    await call.say(
        f"{text} `starmarshal replay` checks its dice.", upload, [reopen_button(table)] if called_off else []
    )
    await pictures.send_parts(call, parts, "battle import")


@FEATURE.command(
    "battle import", "Carry on here from an exported battle, as its GM", who=allow.host("import a battle")
)
async def import_(
    call: Call, file: Annotated[discord.Attachment, Param("A file from /battle export or /setup storage")]
) -> None:
    data = await download(call, file, LARGEST_FILE)
    if zip_file.is_zip(data):
        await from_zip(call, data)
        return
    if (art := await pictures.from_file(call, data)) is None:
        return
    record = await long_jobs.run(len(data), shelving.checked_record, data, GAMES, True)
    if record.called_off:
        await shelve(call, [(shelving.prepare(record.game, record.file.title, "", 0, record), "")], art)
        return
    async with call.referee.begin(call.actor, record.game, record.file.title) as step:
        await pictures.keep(call, step.db, art)
        await transfer.resume(step, call.actor, record)
    await call.say(
        await posting_failed(call, step.table.id)
        or "Imported, with you as its GM. It will not change saved characters, ships or empires.",
        await pictures.lacking(call, data),
    )
