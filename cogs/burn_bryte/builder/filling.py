"""The editor's forms: opening one, taking its answers, and keeping them if they are refused."""

from discord import ButtonStyle
from msgspec import Struct

from bot.burn_bryte.preparing import wording
from bot.burn_bryte.preparing.drafts import NOUNS, SIDES, Draft, first_form
from bot.burn_bryte.preparing.forms import Form
from bot.narration.english import lines
from bot.narration.markdown import escape, escape_lines
from bot.refusals import Stale
from bot.rules.core.commands import Value
from bot.rules.core.prompts import Text
from bot.rules.core.refusals import Refusal
from bot.store.pool import StorageTrouble
from cogs.burn_bryte.builder import unsaved
from cogs.burn_bryte.builder.screen import BuilderVerb, digest
from cogs.burn_bryte.builder.session import BuilderSession, open_library, store
from cogs.commands.library.homebrew import KEEPS_FORM
from cogs.interactions import allow
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Block, Button, Screen, picked

FEATURE = Feature()


class RefusedForm(Struct, tag=True):
    control: str
    values: dict[str, Value]


@FEATURE.handles(BuilderVerb.ADD, who=allow.anyone, opens_form=True)
async def _add(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await call.acknowledge()
        await (await BuilderSession.resume(call, control)).show(turned=control.but(page=control.page + 1))
        return
    additions = (await BuilderSession.resume(call, control)).section().additions
    chosen = picked(additions, call.inputs.values)
    await open_form(
        call, control.but(name=next((digest(one) for one in additions if one.value in chosen), "gone"))
    )


async def _form(call: Call, control: Control) -> tuple[BuilderSession | None, Form]:
    if control.ref:
        session = await BuilderSession.resume(call, control)
        return session, session.form()
    if control.name not in NOUNS:
        raise Stale
    await allow.host("change the library")(call)
    return None, first_form(control.name)


@FEATURE.handles(BuilderVerb.OPEN, who=allow.anyone, opens_form=True)
async def open_form(call: Call, control: Control) -> None:
    if not control.ref and control.name not in SIDES:
        await unsaved.require_room(call, await open_library(call))
    await _send_form(call, control, {})


async def _send_form(call: Call, control: Control, values: forms.Values) -> None:
    _, form = await _form(call, control)
    modal = forms.modal(form.label, form.fields, control.but(verb=BuilderVerb.FILLED), values)
    await call.open_form(modal)


@FEATURE.handles(BuilderVerb.CORRECT, who=allow.anyone, opens_form=True)
async def _correct(call: Call, control: Control) -> None:
    refused = await recall(call, control.ref, RefusedForm)
    await _send_form(call, Control.parse(refused.control), refused.values)


@FEATURE.handles(BuilderVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    session, form = await _form(call, control)
    values = forms.from_modal(form.fields, call.inputs.submitted)
    kind = session.draft.kind if session else control.name
    known = session.library if session else await open_library(call)
    try:
        entry = wording.submit(form, {field.name: values.get(field.name, "") for field in form.fields})
        # An enemy or ally is whole after any form, so it needs no Save.
        draft = session.draft.then(entry, 0) if session else Draft.of(kind, entry)
        stored = await store(call, draft, known) if kind in SIDES else None
    except Refusal as refusal:
        await _refuse(call, control, form, values, refusal)
        return
    if session:
        await session.change(entry)
        session.at = session.at.but(index=0 if kind == "scenarios" else control.index)
    else:
        session = await BuilderSession.begin(call, known, kind, entry, "Forces")
    await session.show(*(await session.saved(*stored, "Undo") if stored else ()))


async def _refuse(call: Call, control: Control, form: Form, values: forms.Values, refusal: Refusal) -> None:
    """Say why, with a way back into the form as it was filled in."""
    try:
        number = await remember(call, RefusedForm(str(control), values), KEEPS_FORM)
        back = (
            [Button("Back", Control(BuilderVerb.SHOW, ref=control.ref, seat=control.seat))]
            if control.ref
            else []
        )
        way_back: Block = [
            Button("✏️ Correct it", Control(BuilderVerb.CORRECT, ref=number), ButtonStyle.primary),
            *back,
        ]
    except StorageTrouble:
        typed = (
            f"{escape(f.label)}: {escape_lines(str(values[f.name]))}"
            for f in form.fields
            if isinstance(f, Text)
        )
        way_back = lines("What you typed, to copy:", *typed)
    await call.show(Screen([refusal_text(refusal), way_back], RED))
