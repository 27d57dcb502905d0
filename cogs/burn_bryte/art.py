"""The buttons that give a character, an enemy or an ally a portrait, and a site its map."""

import asyncio
from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.preparing import mapping, previews
from bot.burn_bryte.preparing.drafts import Draft
from bot.burn_bryte.rules.model.content import Site, StatBlock
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.render import intake
from bot.render.intake import Use
from bot.store.pictures import get
from cogs.burn_bryte import access
from cogs.burn_bryte.builder.screen import BuilderVerb
from cogs.burn_bryte.builder.session import BuilderSession, store
from cogs.burn_bryte.screens import Sheets
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Button

FEATURE = Feature()

_PORTRAIT = "A portrait, which becomes the token"
_OFF = "-# Pictures are off in this server. `/setup server` turns them on."


@FEATURE.handles(Sheets.PORTRAIT, who=access.owner_or_gm, opens_form=True)
async def _ask_for_portrait(call: Call, control: Control) -> None:
    sheet = await access.look(call, control.ref)
    title, back = f"Portrait: {sheet.kept.name}", control.but(verb=Sheets.PORTRAIT_SENT)
    await call.open_form(pictures.form(title, _PORTRAIT, back, bool(sheet.character.portrait)))


@FEATURE.handles(Sheets.PORTRAIT_SENT, who=access.owner_or_gm)
async def _portrait(call: Call, control: Control) -> None:
    ref = await pictures.changed(call, Use.PORTRAIT)
    async with access.editing(call, control.ref) as (sheet, change):
        await access.save(change.db, sheet, replace(sheet.character, portrait=ref))
    await call.referee.restyle(call.guild, sheet.kept.id)
    name, text_only = sheet.kept.name, (await call.settings()).text_only
    preview = previews.PrepPreview((ref,), partial(previews.portrait_card, name, ref))
    await call.say(
        await pictures.drawn(call, preview, preview.pictures) if ref and not text_only else "",
        lines(
            f"Saved as {escape(name)}'s token." if ref else f"{escape(name)} has no portrait now.",
            ref and text_only and _OFF,
        ),
        [*change.buttons, Button("Back", Control(Sheets.PAGE, ref=control.ref))],
    )


def _illustrated(draft: Draft) -> Site | StatBlock:
    if not isinstance(draft.entry, Site | StatBlock):
        raise Stale
    return draft.entry


@FEATURE.handles(BuilderVerb.PICTURE, who=allow.anyone, opens_form=True)
async def _ask_for_picture(call: Call, control: Control) -> None:
    entry = _illustrated((await BuilderSession.resume(call, control)).draft)
    back = control.but(verb=BuilderVerb.PICTURE_SENT)
    if isinstance(entry, Site):
        form = pictures.form(f"Map: {entry.name}", "A map, to play on", back, bool(entry.map))
    else:
        form = pictures.form(f"Portrait: {entry.name}", _PORTRAIT, back, bool(entry.portrait))
    await call.open_form(form)


@FEATURE.handles(BuilderVerb.PICTURE_SENT, who=allow.anyone)
async def _picture(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control.but(index=0))
    entry, off = _illustrated(session.draft), (await call.settings()).text_only
    ref = await pictures.changed(call, Use.SCENE if isinstance(entry, Site) else Use.PORTRAIT)
    if isinstance(entry, StatBlock):
        entry = replace(entry, portrait=ref)
        stored = await store(call, session.draft.then(entry, 0), session.library)
        await session.change(entry)
        await session.show(*await session.saved(*stored, "Undo"), lines(ref and off and _OFF))
    elif ref:
        async with call.db() as db:
            [data] = (await get(db, [ref])).values()
        await session.change(mapping.with_picture(entry, ref, await asyncio.to_thread(intake.measure, data)))
        told = "Now tap **Place the areas**, and say where each lies, as in `Plaza C3-E5`."
        await session.show(lines(told, off and _OFF))
    else:
        await session.change(mapping.without_picture(entry))
        await session.show("-# Removed the map from the draft. Check how its areas join.")
