"""Forms outside a battle: each is one modal, and comes back as it was filled in if it is refused."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from discord import ButtonStyle, ui
from msgspec import Struct

from bot.rules.core.commands import Command, complete
from bot.rules.core.prompts import Action
from bot.rules.core.refusals import Refusal
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.ui import changed_fields, forms
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Button, Screen

DAY = 24 * 60 * 60


class Filled(Struct, tag=True):
    """A refused modal's inputs."""

    inputs: dict[str, Any]
    about: int = 0
    """The member whose sheet it was for, so that forgetting them erases it."""


async def open_modal(
    call: Call, action: Action, control: Control, title: str = "", extra: Sequence[ui.Label[Any]] = ()
) -> None:
    """`control` comes back with the answer. Its `draft` names any refused inputs to start from."""
    values = {}
    if control.draft:
        values = forms.from_modal(action.fields, (await recall(call, control.draft, Filled)).inputs)
    modal = forms.modal(title or action.label, action.fields, control.but(draft=0), values)
    for one in extra:
        modal.add_item(one)
    await call.open_form(modal)


def answer(call: Call, action: Action, opened: str = "") -> Command:
    """The submitted modal, as a complete and legal answer.

    Given the `changed_fields.marks` that it was opened with, whatever was left alone takes its present value.
    """
    values = forms.from_modal(action.fields, call.inputs.submitted)
    if opened:
        shown = {name: value for name, value in values.items() if name in call.inputs.submitted}
        values = changed_fields.rebased(action.fields, shown, opened)
    return complete([action], Command(action.name, values))


@asynccontextmanager
async def offering_retry(call: Call, opener: Control, about: int = 0) -> AsyncIterator[None]:
    """Answer a refusal with a button that gives `opener` the inputs again."""
    try:
        yield
    except Refusal as refusal:
        again = opener.but(draft=await remember(call, Filled(call.inputs.submitted, about), DAY), page=0)
        text = refusal_text(refusal, call.bot.courier.route.commands)
        await call.show(Screen([text, [Button("✏️ Back to the form", again, ButtonStyle.primary)]], RED))
