"""A form's menu with more choices than Discord's 25. A form cannot turn a page, so a second input helps."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from discord import TextStyle, ui

from bot.narration.markdown import shorten
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice, OneOf, SomeOf
from bot.rules.core.refusals import Refusal
from cogs.ui.layout import options, picked

MOST_CHOICES = 25
MORE = ".more"
"""Follows a field's name in the id of its second input."""


def inputs(field: OneOf | SomeOf, chosen: Sequence[str], room_for_two: bool) -> list[ui.Label[Any]]:
    """Two menus where they hold every choice, else a menu and a box for names, or else the box alone."""
    first, rest = field.choices[:MOST_CHOICES], field.choices[MOST_CHOICES:]
    most = field.most if isinstance(field, SomeOf) else 1

    def menu(name: str, choices: Sequence[Choice]) -> ui.Select[Any]:
        shown = options(choices, chosen)
        return ui.Select(
            custom_id=name, options=shown, min_values=0, max_values=min(most, len(shown)), required=False
        )

    def box(choices: Sequence[Choice]) -> ui.TextInput[Any]:
        return ui.TextInput(
            custom_id=field.name + MORE,
            style=TextStyle.paragraph if most > 1 else TextStyle.short,
            default="\n".join(one.label for one in choices if one.value in chosen)[:4000] or None,
            placeholder=shorten(choices[-1].label, 100),
            required=False,
        )

    label = shorten(field.label, 45)
    typing = "One name on each line" if most > 1 else "Its name"
    if not room_for_two:
        return [ui.Label(text=label, description=typing, component=box(field.choices))]
    listed = len(rest) <= MOST_CHOICES
    return [
        ui.Label(
            text=label,
            description=f"Pick up to {most} in all" if most > 1 else None,
            component=menu(field.name, first),
        ),
        ui.Label(
            text=f"{shorten(field.label, 30)}, continued",
            description=None if listed else f"For any that the menu lacks. {typing}",
            component=menu(field.name + MORE, rest) if listed else box(rest),
        ),
    ]


def further(choices: Sequence[Choice], given: str | list[str] | None) -> list[str]:
    """The values in a second input. A name that fits no choice stays as typed, for the rules to refuse."""
    if not isinstance(given, str):
        return picked(choices, given or ())
    values = [name.strip() for name in given.splitlines() if name.strip()]
    for index, name in enumerate(values):
        with suppress(Refusal):
            values[index] = find(name, choices, lambda one: [one.label], "choice").value
    return values
