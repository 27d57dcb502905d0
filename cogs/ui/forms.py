"""Any action of any game as buttons, menus and modals."""

import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.narration.markdown import escape, escape_lines, percent, shorten
from bot.rules.core.commands import Value, default, typed_number, unanswered
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Order, Preview, SomeOf, Text, Tone
from cogs.ui import long_menus
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Block, Button, Menu, on_page, options, page_of, picked

STYLES = {Tone.MAIN: ButtonStyle.primary, Tone.PLAIN: ButtonStyle.secondary, Tone.GRAVE: ButtonStyle.danger}
MODAL_FIELDS = 5
MOST_TICKS = 6
"""Up to this many choices are radio buttons or checkboxes in a modal, which saves opening a menu."""
FILE = ".file"
"""Follows a field's name in the id of its file input."""
WHOLE = 1
"""As the index of a control that opens a modal: it is to hold every field, and not just the typed ones."""

Values = dict[str, Value]


def label(text: str, chance: float | None) -> str:
    return text if chance is None else f"{shorten(text, 72)} · {percent(chance)}"


def typed_fields(action: Action) -> list[Field]:
    """The fields that need a keyboard: text, and as many wide-ranging numbers as a modal has room for."""
    texts: list[Field] = [field for field in action.fields if isinstance(field, Text)]
    wide = [field for field in action.fields if isinstance(field, Number) and field.most - field.least >= 25]
    chosen = (texts + wide)[:MODAL_FIELDS]
    return [field for field in action.fields if field in chosen]


def modal_fields(action: Action, control: Control) -> list[Field]:
    """The fields of the modal that this control opens, or that it comes back from."""
    return list(action.fields) if control.index == WHOLE and _fits_a_modal(action) else typed_fields(action)


def _fits_a_modal(action: Action) -> bool:
    """Whether one modal can ask for it all. A roll never fits: its form shows the changing chance."""
    return (
        action.chance is None
        and len(action.fields) <= MODAL_FIELDS
        and all(
            isinstance(field, Text | Number)
            or (not isinstance(field, Order) and 0 < len(field.choices) <= 25)
            for field in action.fields
        )
    )


def choices(field: Field) -> Sequence[Choice]:
    if isinstance(field, Number):
        return [Choice(str(number), str(number)) for number in range(field.least, field.most + 1)]
    return () if isinstance(field, Text) else field.choices


def action_button(action: Action, control: Control, at_once: bool) -> Button:
    """A button that takes the action with its defaults if `at_once` and it can, and else opens its form."""
    missing = unanswered(action, {})
    typed = typed_fields(action)
    if any(field in typed for field in missing) and _fits_a_modal(action):
        verb, control = Verb.TYPE, control.but(index=WHOLE)
    elif typed and (
        len(typed) == len(action.fields) or (missing and all(field in typed for field in missing))
    ):
        verb = Verb.TYPE
    else:
        verb = Verb.SUBMIT if (at_once and not missing) or not action.fields else Verb.PRESS
    return Button(
        label(action.label, action.chance), control.but(verb=verb, name=action.name), STYLES[action.tone]
    )


def form(action: Action, control: Control, values: Values, preview: Preview, refused: bool) -> list[Block]:
    """`control.index` and `control.page` name the one menu whose page has been turned, counting from 1."""
    blocks: list[Block] = [f"### {escape(action.label)}\n{escape_lines(action.detail)}".strip()]
    typed = typed_fields(action)
    plain = control.but(index=0, page=0)
    for index, field in enumerate(action.fields, 1):
        value = values.get(field.name, default(field))
        if field in typed:
            blocks.append(
                f"**{escape(field.label)}:** {escape_lines(str(value))}" if value not in (None, "") else ""
            )
        elif len(offered := choices(field)) == 1 and isinstance(field, OneOf):
            blocks.append(f"**{escape(field.label)}:** {escape(offered[0].label)}")
        elif offered:
            page = control.page if control.index == index else page_of(offered, str(value))
            blocks += _menu(field, value, plain.but(verb=Verb.PICK, index=index, page=page))
    missing = unanswered(action, values)
    if missing:
        blocks.append(f"-# Still needed: {escape(', '.join(f.label for f in missing))}")
    elif preview.text != action.detail:
        blocks.append(escape_lines(preview.text))
    style = ButtonStyle.danger if action.tone is Tone.GRAVE else ButtonStyle.success
    buttons = [
        Button(
            preview.request or label("Confirm" if preview.chance is None else "Roll", preview.chance),
            plain.but(verb=Verb.SUBMIT),
            style,
            not (missing or refused),
        )
    ]
    if refused and len(typed) == len(action.fields) > 0:
        buttons = [Button("✏️ Try again", plain.but(verb=Verb.TYPE), STYLES[Tone.MAIN])]
    elif typed:
        what = typed[0].label if len(typed) == 1 else "Type the details"
        urgent = refused or any(field in typed for field in missing)
        buttons.append(
            Button(f"✏️ {what}", plain.but(verb=Verb.TYPE), STYLES[Tone.MAIN if urgent else Tone.PLAIN])
        )
    return [*blocks, [*buttons, Button("Back", Control(Verb.ACT, control.battle, control.ref, control.seat))]]


def _menu(field: Field, value: Value | None, control: Control) -> list[Block]:
    heading, offered = f"**{escape(field.label)}**", choices(field)
    labels = {choice.value: choice.label for choice in offered}
    listed = [escape(labels[one]) for one in value if one in labels] if isinstance(value, tuple) else []
    if isinstance(field, Order):
        return [f"{heading}: {' › '.join(listed)}", Menu("Move one to the front", control, offered)]
    if isinstance(field, SomeOf):
        chosen = value if isinstance(value, tuple) else ()
        span = f"up to {field.most}" if not field.least else f"{field.least} to {field.most}"
        heading += f" ({span})" + (f": {', '.join(listed)}" if len(offered) > 25 and listed else "")
        return [heading, Menu("None", control, offered, chosen, several=True)]
    return [heading, Menu(field.label, control, offered, [str(value)])]


def after_pick(field: Field, old: Value | None, submitted: list[str], page: int) -> Value | None:
    """A field's value once one page of its menu has been used."""
    offered = choices(field)
    new = picked(offered, submitted)
    before = old if isinstance(old, tuple) else ()
    if isinstance(field, Order):
        return (*new, *(value for value in before if value not in new))
    if isinstance(field, SomeOf):
        shown = {choice.value for choice in on_page(offered, page)}
        return (*(value for value in before if value not in shown and value not in new), *new)
    if not new:
        return old
    return int(new[0]) if isinstance(field, Number) else new[0]


def modal(title: str, fields: Sequence[Field], control: Control, values: Values) -> ui.Modal:
    """At most five fields."""
    # A phone can fill a modal with the text of the last one that had the same id.
    unique = control.but(page=secrets.randbelow(10**9))
    made = ui.Modal(title=shorten(title, 45), custom_id=str(unique), timeout=None)
    spare = MODAL_FIELDS - len(fields)
    for field in fields:
        value = values.get(field.name, default(field))
        if isinstance(field, OneOf | SomeOf) and len(field.choices) > long_menus.MOST_CHOICES:
            parts = long_menus.inputs(field, value if isinstance(value, tuple) else [str(value)], spare > 0)
            spare -= len(parts) - 1
            for part in parts:
                made.add_item(part)
            continue
        entry = _input(field, value)
        limit = shorten(field.hint, 100) if isinstance(field, Text) and field.hint else None
        if isinstance(field, SomeOf) and field.least < field.most < len(field.choices):
            limit = f"Pick up to {field.most}"
        made.add_item(ui.Label(text=shorten(field.label, 45), description=limit, component=entry))
        if isinstance(field, Text) and field.from_file and isinstance(entry, ui.TextInput) and spare:
            entry.required, spare = False, spare - 1
            upload: ui.FileUpload[Any] = ui.FileUpload(
                custom_id=field.name + FILE, required=False, min_values=0
            )
            made.add_item(ui.Label(text="Or a text, CSV or .xlsx file, in its place", component=upload))
    # As with views, a stopped modal is left to the router.
    made.stop()
    return made


def _input(field: Field, value: Value | None) -> ui.Item[Any]:
    if isinstance(field, Number):
        hint = f"{field.least} to {field.most}"
        return ui.TextInput(
            custom_id=field.name,
            default=None if value is None else str(value),
            placeholder=hint,
            max_length=12,
        )
    if isinstance(field, Text):
        return ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.longest > 200 else discord.TextStyle.short,
            default=str(value or "")[: field.longest] or None,
            placeholder=shorten(field.example, 100) or None,
            required=field.required,
            max_length=min(field.longest, 4000),
        )
    least, most = (field.least, min(field.most, len(field.choices))) if isinstance(field, SomeOf) else (1, 1)
    shown = options(field.choices, value if isinstance(value, tuple) else [str(value)])
    if 1 < len(shown) <= MOST_TICKS:
        group: ui.RadioGroup[Any] | ui.CheckboxGroup[Any] = (
            ui.CheckboxGroup(custom_id=field.name, min_values=least, max_values=most, required=least > 0)
            if isinstance(field, SomeOf)
            else ui.RadioGroup(custom_id=field.name)
        )
        for one in shown:
            group.add_option(
                label=one.label, value=one.value, description=one.description, default=one.default
            )
        return group
    return ui.Select(
        custom_id=field.name, options=shown, min_values=least, max_values=most, required=least > 0
    )


def from_modal(fields: Sequence[Field], submitted: dict[str, Any]) -> Values:
    values: Values = {}
    for field in fields:
        given = submitted.get(field.name)
        if isinstance(field, Text):
            values[field.name] = str(given or "")
        elif isinstance(field, Number):
            values[field.name] = typed_number(field, str(given or ""))
        else:
            # A radio group gives its one value bare.
            picks = [given] if isinstance(given, str) else given or []
            value = after_pick(field, None, picks, 0)
            if more := long_menus.further(field.choices, submitted.get(field.name + long_menus.MORE)):
                value = tuple(dict.fromkeys((*value, *more))) if isinstance(value, tuple) else more[0]
            if value is not None:
                values[field.name] = value
    return values


def whole_number(typed: str) -> int | str:
    """Anything else stays text, for the rules to refuse by name."""
    try:
        return int(typed[:12].replace("−", "-"))
    except ValueError:
        return typed[:12]
