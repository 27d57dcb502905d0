"""/library: a server's own entries."""

import asyncio
from enum import StrEnum
from typing import Annotated, Any

import discord
from discord import ButtonStyle
from msgspec import Struct, json
from msgspec.structs import replace

from bot.content import reader, templates
from bot.content.library import additions
from bot.games import CONTENT_TYPES, GAMES
from bot.gate import rights
from bot.library import guild_library
from bot.library.files import TwoMeanings, as_meant
from bot.narration.english import lines
from bot.narration.markdown import escape, escape_lines
from bot.refusals import NotNow, Stale
from bot.rules.core.entries import Entry
from bot.rules.core.faults import Faulty
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import Refusal
from bot.store.pool import StorageTrouble
from cogs.commands.library.entries import (
    add_entries,
    copy_notice,
    find_entry,
    kind_words,
    listed_entries,
    remove_entry,
    send_files,
    store_entries,
)
from cogs.commands.library.panel import sharing_button
from cogs.commands.options import GAME_CHOICES
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.attachments.uploads import download
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.completion import Name, Typed, named
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature, Param, source
from cogs.ui import forms
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Block, Button, Screen, Upload

FEATURE = Feature(groups={"library": "This server's own enemies, ships, units and scenarios"})


KEEPS_FORM = 24 * 3600
"""Seconds for which a refused form can be opened again."""


_KINDS = {
    f"{game.title}: {kind_words(kind)}": f"{game.id} {kind}"
    for game in GAMES.values()
    for kind in (*game.form_kinds, *templates.simple_kinds(game.rules.content_type))
}


class HomebrewVerb(StrEnum):
    REOPEN = "reentry"
    IMPORT_AS = "import.as"


class UnaddedFile(Struct, tag=True):
    """One meaning of an imported file that has two."""

    game: str
    entries: str
    """As JSON."""


class EntryForm(Struct, tag="RefusedEntry"):
    """What a form opens with: what was typed in one that was refused, or an entry as it stands."""

    kind: str
    values: dict[str, str]
    unshown: dict[str, Any] = {}
    """The entry's other keys, which stay as they are."""
    origin: str = ""
    """The name of the entry that was opened."""
    opened: str = ""
    """That entry as it was then, in a library's JSON."""


@source(who=allow.anyone)
async def _every_name(call: Call, _: str) -> list[Choice]:
    return named(one.key for one in await listed_entries(call, own=False))


@source(who=allow.anyone)
async def _own_names(call: Call, _: str) -> list[Choice]:
    return named(one.key for one in await listed_entries(call, own=True))


@FEATURE.command(
    "library new",
    "Make an enemy, a ship, a scenario or another entry in a form",
    who=allow.anyone,
    answers_first=True,
)
async def new(call: Call, kind: Annotated[str, Param("What to make", choices=_KINDS)]) -> None:
    game, _, name = kind.partition(" ")
    if name in GAMES[game].form_kinds:
        await call.registry.editors[game].new(call, name)
    else:
        await _open_form(call, kind, {})


@FEATURE.command(
    "library edit",
    "Open any entry in its forms, to change it or to make a copy",
    who=allow.host("change the library"),
)
async def edit(
    call: Call, entry: Annotated[Typed, Param("A bundled entry or one of this server's own", _every_name)]
) -> None:
    found = await find_entry(call, entry, own=False)
    game, kind = found.game, found.kind
    if isinstance(found.entry, Entry) and kind in game.form_kinds:
        await call.registry.editors[game.id].edit(call, kind, found.entry)
    elif isinstance(found.entry, Entry) and kind in templates.simple_kinds(game.rules.content_type):
        filled = EntryForm(
            f"{game.id} {kind}",
            *templates.answers(game.rules.content_type, kind, found.entry),
            found.entry.name,
            json.encode({kind: [found.entry]}).decode(),
        )
        control = Control(HomebrewVerb.REOPEN, ref=await remember(call, filled, KEEPS_FORM))
        await call.say(
            f"**{escape(found.key)}**\nA new name makes a copy.",
            [Button("✏️ Edit", control, ButtonStyle.primary), *sharing_button(found.row)],
        )
    else:
        await send_files(
            call,
            "That has no form. Edit this file, then add it with `/library import`.",
            [found],
            sharing_button(found.row),
        )


async def _open_form(call: Call, kind: str, values: forms.Values, kept: int = 0) -> None:
    game, _, name = kind.partition(" ")
    fields = templates.template(CONTENT_TYPES[game], name)
    control = Control(Verb.NEW_ENTRY, ref=kept, name=kind)
    title = f"{'Entry' if values else 'New'} in {kind_words(name)}"
    await call.open_form(forms.modal(title, fields, control, values))


@FEATURE.handles(Verb.NEW_ENTRY, who=allow.anyone)
async def _new(call: Call, control: Control) -> None:
    game, _, kind = control.name.partition(" ")
    if game not in GAMES or kind not in templates.simple_kinds(CONTENT_TYPES[game]):
        raise Stale
    opened = await recall(call, control.ref, EntryForm) if control.ref else EntryForm(control.name, {})
    values = forms.from_modal(templates.template(CONTENT_TYPES[game], kind), call.inputs.submitted)
    try:
        content, misread = templates.examine(CONTENT_TYPES[game], kind, opened.unshown | values)
        was = json.decode(opened.opened or "{}", type=CONTENT_TYPES[game])
        told, undo = await store_entries(call, GAMES[game], content, misread, opened=was)
    except Refusal as refusal:
        refused = replace(opened, values={name: str(value) for name, value in values.items()})
        try:
            number = await remember(call, refused, KEEPS_FORM)
            way_back: Block = [
                Button("✏️ Correct it", Control(HomebrewVerb.REOPEN, ref=number), ButtonStyle.primary)
            ]
        except StorageTrouble:
            way_back = f"What you typed, to copy:\n{escape_lines(refused.values[templates.DETAILS])}"
        await call.show(Screen([refusal_text(refusal), way_back], RED))
    else:
        notice, removal = await copy_notice(
            call, GAMES[game], kind, opened.origin, getattr(content, kind)[0].name
        )
        await call.say(lines(told, notice), undo + removal)


@FEATURE.handles(HomebrewVerb.REOPEN, who=allow.anyone, opens_form=True)
async def _reopen(call: Call, control: Control) -> None:
    refused = await recall(call, control.ref, EntryForm)
    await _open_form(
        call, refused.kind, dict(refused.values), control.ref if refused.unshown or refused.origin else 0
    )


@FEATURE.command(
    "library import", "Add every entry of a TOML file, or none if one is wrong", who=allow.anyone
)
async def import_(
    call: Call,
    file: Annotated[discord.Attachment, Param("A TOML file, such as an edited one from /library export")],
) -> None:
    data = await download(call, file, reader.LARGEST_FILE)
    if await pictures.from_file(call, data) is None:
        return
    try:
        reading = await asyncio.to_thread(reader.examine, data, CONTENT_TYPES)
        game = GAMES[reading.game]
        art = {} if reading.faults else await pictures.checked(reading.pictures)
        async with call.db() as db:
            await pictures.keep(call, db, art)
            own = await guild_library.own(db, game, call.actor)
        await add_entries(call, game, await asyncio.to_thread(as_meant, reading, game, own), reading.faults)
    except TwoMeanings as question:
        buttons = []
        for label, content in question.meanings.items():
            number = await remember(call, UnaddedFile(game.id, json.encode(content).decode()))
            buttons.append(Button(label, Control(HomebrewVerb.IMPORT_AS, ref=number), ButtonStyle.primary))
        await call.show(Screen([refusal_text(question), buttons], RED))
    except Faulty as faulty:
        if not faulty.untold:
            raise
        every = Upload("faults.txt", "\n".join(map(str, faulty.faults)).encode())
        await call.show(Screen([refusal_text(faulty), every], RED))


@FEATURE.handles(HomebrewVerb.IMPORT_AS, who=allow.anyone)
async def _import_as(call: Call, control: Control) -> None:
    file = await recall(call, control.ref, UnaddedFile)
    await add_entries(call, GAMES[file.game], json.decode(file.entries, type=CONTENT_TYPES[file.game]))


@FEATURE.command(
    "library export",
    "Get any entry as a TOML file to start from, or all of this server's own",
    who=allow.anyone,
)
async def export(
    call: Call,
    entry: Annotated[Typed | None, Param("A bundled entry or one of this server's own", _every_name)] = None,
    game: Annotated[
        str | None, Param("Instead, all this server's own for a game", choices=GAME_CHOICES)
    ] = None,
) -> None:
    own = await listed_entries(call, own=True)
    if entry:
        found = [await find_entry(call, entry, own=False)]
    else:
        found = [one for one in own if one.game.id == (game or own[0].game.id)]
    if not found:
        raise NotNow(
            "Your library has none of this server's own entries for that.",
            "Name a bundled entry to start from.",
        )
    await send_files(call, "Edit it, then add it with `/library import`.", found)


@FEATURE.command(
    "library remove", "Delete one of this server's own entries", who=allow.host("change the library")
)
async def remove(call: Call, entry: Annotated[Typed, Param("The entry to delete", _own_names)]) -> None:
    await remove_entry(call, await find_entry(call, entry, own=True, exact=True))


@FEATURE.command(
    "library save",
    "Save this battle's set-up, as it stands, as a scenario",
    who=allow.battle_gm("save it as a scenario"),
)
async def save(call: Call, name: Annotated[Name, Param("The scenario's name")]) -> None:
    table = await call.look()
    rights.require_gm(table, call.user, "save it as a scenario")
    captured = table.rules.capture(table.view(rights.editor(table, call.user)), name.strip())
    async with call.db() as db:
        known = await guild_library.whole(db, table.game, call.actor)
    await call.say(*await store_entries(call, table.game, additions(known, captured), opened=type(known)()))
