"""Pasting or uploading a roster."""

from enum import StrEnum

from discord import ButtonStyle
from msgspec import Struct

from bot.narration.english import count, lines
from bot.narration.markdown import escape_lines, shorten
from bot.rules.core.commands import Command, complete
from bot.rules.core.prompts import Action, Choice, OneOf, Text
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.roster.pasting import LONGEST_ROSTER, Pasted
from bot.space_empires.keeping import changes
from bot.space_empires.keeping.kept import KeptEmpire
from cogs.interactions import allow, modals
from cogs.interactions.attachments import uploads
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature
from cogs.space_empires.empire import roster
from cogs.space_empires.empire.choosing import names
from cogs.space_empires.empire.screens import PanelVerb, reason_field
from cogs.space_empires.own_empire import Own, change_empire, look
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()

LONGEST_NOTES = 900
_MODES = (
    Choice("add", "Add to it", "A counter that is already there is replaced"),
    Choice("whole", "Replace it all"),
)


class PasteVerb(StrEnum):
    FILLED = "empire.pasted"
    SHEET = "empire.sheet-meant"


class RosterUpload(Struct, tag="roster"):
    """A form as it would be with one sheet of its workbook."""

    values: dict[str, str]


def _form(own: Own) -> Action:
    hint = "Counter, size, tech, experience and place, one Group to a line"
    example = "CA#1 x3 a1 d1 veteran at Vega\nHomeworld: 4 SY, DD#2 x2"
    text = Text("roster", "Groups", LONGEST_ROSTER, example=example, hint=hint, from_file=True)
    mode = (OneOf("mode", "Your roster", _MODES, "add"),) if own.books.estate.groups else ()
    return Action("paste", "Enter a roster", (text, *mode, *reason_field(own)))


@FEATURE.handles(PanelVerb.PASTE, who=allow.anyone, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    await modals.open_modal(call, _form(await look(call)), control.but(verb=PasteVerb.FILLED))


@FEATURE.handles(PasteVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=PanelVerb.PASTE)):
        form = _form(await look(call))
        values = {
            name: str(value) for name, value in forms.from_modal(form.fields, call.inputs.submitted).items()
        }
        try:
            values |= {
                name: str(text) for name, text in (await uploads.from_files(call, form.fields)).items()
            }
        except uploads.SeveralSheets as question:
            sheets = []
            for name, text in question.guesses:
                number = await remember(call, RosterUpload(values | {question.field: text}))
                sheets.append(Button(name, Control(PasteVerb.SHEET, ref=number), ButtonStyle.primary))
            await call.show(Screen([refusal_text(question), sheets], RED))
            return
        await _paste(call, form, values)


@FEATURE.handles(PasteVerb.SHEET, who=allow.anyone)
async def _sheet(call: Call, control: Control) -> None:
    await _paste(call, _form(await look(call)), (await recall(call, control.ref, RosterUpload)).values)


async def _paste(call: Call, form: Action, values: dict[str, str]) -> None:
    given = complete([form], Command(form.name, dict(values))).values
    read: list[Pasted] = []

    def change(empire: KeptEmpire, catalogue: Catalogue) -> KeptEmpire:
        whole, reason = given.get("mode") == "whole", str(given.get("reason", ""))
        empire, pasted = changes.paste(empire, str(given["roster"]), catalogue, whole, reason)
        read.append(pasted)
        return empire

    done = await change_empire(call, change)
    [(_, groups, notes)] = read
    had = {group.id for group in done.old.books.estate.groups}
    replaced = [group for group in groups if group.id in had and given.get("mode") != "whole"]
    news = lines(
        f"Read **{count(len(groups), 'Group')}**: {names(groups)}.",
        replaced and f"That replaced your {names(replaced)}.",
        escape_lines(shorten("\n".join(reversed(notes)), LONGEST_NOTES)),  # The last are on the whole roster.
    )
    await roster.show(call, done.own, Control(PanelVerb.ROSTER), news, done.undo)
