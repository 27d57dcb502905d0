"""The forms that make, change and hand over a thing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.burn_bryte.rules.model.actors import MOST_OF_ONE, Item
from bot.burn_bryte.rules.model.content import Equipment
from bot.burn_bryte.rules.sheets import things
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Action, Choice, Number, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice

_LONGEST_NOTE = 300
_WEAPON_TRAITS = (
    Choice("ranged", "Ranged", "Otherwise it is for melee"),
    Choice("burst", "Burst", "Hits every enemy in the target's room"),
    Choice("draining", "Draining", "Can deal 1 more, at 1 Health to its user"),
)
_VACUUM = Choice("vacuum", "Protects from vacuum")


class ThingForm(NamedTuple):
    action: Action
    apply: Callable[[Command], Item | None]
    """Returns the thing as it is to be, or None if it is gone."""


def _basics(name: str, count: Number, note: str) -> tuple[Text, Number, Text]:
    return (
        Text("name", "Name", LONGEST_NAME, default=name, example="Keycard"),
        count,
        Text("note", "Note", _LONGEST_NOTE, False, note, "Opens the harbour office"),
    )


def new_form() -> Action:
    return Action("add", "Add a thing", _basics("", Number("count", "How many", 1, MOST_OF_ONE, 1), ""))


def change_form(item: Item) -> ThingForm:
    def apply(command: Command) -> Item | None:
        name, count = things.plain(command.text("name")).kind.name, command.number("count")
        kind = replace(item.kind, name=name, description=command.text("note"))
        return things.restyled(item, kind, count) if count else None

    count = Number("count", "How many (0 removes it)", 0, MOST_OF_ONE, item.count, adjusts=True)
    return ThingForm(Action("change", "Change", _basics(item.kind.name, count, item.kind.description)), apply)


def _uses(kind: Equipment) -> Number:
    return Number("uses", "Uses in each one (0 for no limit)", 0, 99, kind.uses)


def weapon_form(item: Item) -> ThingForm:
    kind = item.kind

    def apply(command: Command) -> Item:
        damage, traits = command.number("damage"), command.several("traits")
        if not (damage or kind.damage):
            raise IllegalChoice("A weapon needs some damage.", "Give at least 1.")
        new = replace(
            kind,
            damage=damage,
            damage_type=command.text("type") if damage else "",
            charge=command.number("charge") if damage else 0,
            uses=command.number("uses"),
            **{one.value: bool(damage) and one.value in traits for one in _WEAPON_TRAITS},
        )
        return things.restyled(item, new, item.count)

    present = tuple(one.value for one in _WEAPON_TRAITS if getattr(kind, one.value))
    fields = (
        Number("damage", "Damage (0 if it is no weapon)", 0, 12, kind.damage or 1),
        SomeOf("traits", "It is", _WEAPON_TRAITS, 0, len(_WEAPON_TRAITS), present),
        _uses(kind),
        Text("type", "Damage type", LONGEST_NAME, False, kind.damage_type, "fire"),
        Number("charge", "1 more on this many dice (0 for never)", 0, 12, kind.charge),
    )
    return ThingForm(Action("weapon", "As a weapon", fields), apply)


def protection_form(item: Item) -> ThingForm:
    kind = item.kind

    def apply(command: Command) -> Item:
        new = replace(
            kind,
            heals=command.number("heals"),
            shields=command.number("shields"),
            vacuum=bool(command.several("traits")),
            uses=command.number("uses"),
        )
        if not (things.has_figures(new) or things.has_figures(kind)):
            raise IllegalChoice("That would do nothing in a battle.", "Have it heal, shield or protect.")
        return things.restyled(item, new, item.count)

    fields = (
        Number("heals", "Health that it heals", 0, 12, kind.heals),
        _uses(kind),
        Number("shields", "Shields that it gives", 0, 12, kind.shields),
        SomeOf("traits", "It also", (_VACUUM,), 0, 1, (_VACUUM.value,) if kind.vacuum else ()),
    )
    return ThingForm(Action("protection", "Heals or protects", fields), apply)


FORMS = {"change": change_form, "weapon": weapon_form, "protection": protection_form}


def give_form(item: Item, others: Sequence[Choice]) -> Action:
    # The count is checked as it is taken, since there may be fewer by then.
    count = Number("count", f"How many, of {item.count:,}", 1, MOST_OF_ONE, 1)
    return Action("give", "Give", (OneOf("to", "To", tuple(others)), count))
