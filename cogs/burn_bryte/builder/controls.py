"""The editor's buttons and menus, other than those that open a form."""

import asyncio

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_CHARACTERS
from bot.games import BURN_BRYTE
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.rules.core.faults import refuse
from bot.rules.core.seats import GM
from bot.store.pending import entry_drafts
from cogs.burn_bryte.builder import opening
from cogs.burn_bryte.builder.screen import PARTY, BuilderVerb
from cogs.burn_bryte.builder.session import BuilderSession, open_library, store
from cogs.commands.library import panel
from cogs.commands.library.entries import Listed, find_entry
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Button

FEATURE = Feature()


def _number(call: Call, most: int = 2**53) -> int:
    """The number that was picked in a menu."""
    if not 0 < call.inputs.number <= most:
        raise Stale
    return call.inputs.number


@FEATURE.handles(BuilderVerb.SHOW, BuilderVerb.RESUME, who=allow.anyone)
async def _show(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await opening.front(call, await open_library(call), control.page + 1)
        return
    session = await BuilderSession.resume(
        call, control.but(ref=_number(call), page=0) if call.inputs.values else control
    )
    await session.catch_up()
    await session.show()


@FEATURE.handles(BuilderVerb.DISCARD, who=allow.anyone)
async def _discard(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    async with call.db() as db:
        await entry_drafts.set_aside(db, call.user, control.ref, call.referee.clock())
    await call.say(
        f"Discarded your draft of “{escape(session.draft.entry.name)}”. The library has not changed.",
        [Button("Undo", control.but(verb=BuilderVerb.KEEP))],
    )


@FEATURE.handles(BuilderVerb.KEEP, who=allow.anyone)
async def _keep(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    async with call.db() as db:
        await entry_drafts.set_aside(db, call.user, control.ref, None)
    await session.show()


@FEATURE.handles(BuilderVerb.SHARE, who=allow.anyone)
async def _share(call: Call, control: Control) -> None:
    draft = (await BuilderSession.resume(call, control)).draft
    found = await find_entry(call, Listed(BURN_BRYTE, draft.kind, draft.entry).key, own=True, exact=True)
    assert found.row
    await panel.show(
        call, Control(panel.Sharing.SHOW, ref=found.row.id, name=BuilderVerb.SHOW, index=control.ref)
    )


@FEATURE.handles(BuilderVerb.ITEM, who=allow.anyone)
async def _item(call: Call, control: Control) -> None:
    turning = call.inputs.next_page
    session = await BuilderSession.resume(call, control if turning else control.but(index=_number(call)))
    await session.show(turned=control.but(page=control.page + turning))


@FEATURE.handles(BuilderVerb.CREW, who=allow.anyone)
async def _crew(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    if call.inputs.values:
        party = call.inputs.choice == PARTY
        size = session.draft.crew if party else _number(call, MOST_CHARACTERS)
        session.draft = replace(session.draft, crew=size, party=party, difficulty="")
        size = len((await session.line_up())[0].crew) if party else size
        await session.keep(replace(session.draft, crew=size), control.ref)
    await session.show(sizes=not call.inputs.values)


@FEATURE.handles(BuilderVerb.REMOVE, who=allow.anyone)
async def _remove(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    item = session.item(session.section())
    await session.change(item.removed())
    session.at = session.at.but(index=0)
    await session.show(f"-# Removed {escape(item.label)} from the draft.")


@FEATURE.handles(BuilderVerb.UNDO, who=allow.anyone)
async def _undo(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(
        call, control.but(ref=(await BuilderSession.resume(call, control)).draft.before)
    )
    async with call.db() as db:
        await entry_drafts.set_aside(db, call.user, session.at.ref, None)
        await entry_drafts.set_aside(db, call.user, control.ref, call.referee.clock())
        await entry_drafts.remove(db, call.user, control.ref)
    await session.show()


@FEATURE.handles(BuilderVerb.SAVE, who=allow.anyone)
async def _save(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    refuse(await asyncio.to_thread(session.draft.faults, session.library))
    stored = await store(call, session.draft, session.library)
    await session.show(*await session.saved(*stored, "Undo the save"))


@FEATURE.handles(BuilderVerb.ODDS, who=allow.anyone)
async def _odds(call: Call, control: Control) -> None:
    session = await BuilderSession.resume(call, control)
    view, who_played = await session.line_up()
    results = await call.bot.workers.run(call.user, *await asyncio.to_thread(BURN_BRYTE.forecast.jobs, view))
    await call.say(
        lines(BURN_BRYTE.forecast.tell(results, GM), who_played),
        [Button("Back", control.but(verb=BuilderVerb.SHOW))],
    )
