"""Commands: answers to prompts, and the one check that an answer is legal."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.rules.core.number_words import ungrouped
from bot.rules.core.prompts import Action, Field, Number, OneOf, Order, Prompt, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice, NotOffered
from bot.rules.core.seats import SeatId

Value = str | int | tuple[str, ...]


class Command(Struct, frozen=True, omit_defaults=True):
    action: str
    values: dict[str, Value] = {}

    def text(self, name: str) -> str:
        """The answer to a `OneOf` or `Text` field."""
        value = self.values[name]
        assert isinstance(value, str)
        return value

    def number(self, name: str) -> int:
        value = self.values[name]
        assert isinstance(value, int)
        return value

    def several(self, name: str) -> tuple[str, ...]:
        """The answer to a `SomeOf` or `Order` field."""
        value = self.values[name]
        assert isinstance(value, tuple)
        return value


def default(field: Field) -> Value | None:
    """What a field takes when it is left alone, if anything."""
    match field:
        case OneOf(choices=[only], default=None):
            return only.value
        case Order():
            return tuple(choice.value for choice in field.choices)
        case SomeOf() if len(field.default) < field.least:
            return None
        case Text(required=True, default=""):
            return None
    return field.default


def legal(field: Field, value: Value) -> Value:
    """`value` in its settled form, if the field allows it."""
    match field, value:
        case Text(), str(text):
            text = text.strip()
            if len(text) > field.longest:
                raise IllegalChoice(f"{field.label} is too long.", f"Keep it to {field.longest} characters.")
            if text or not field.required:
                return text
            raise _missing(field)
        case Number(), _:
            if type(value) is int and field.least <= value <= field.most:
                return value
            subject = "That" if field.label.endswith("?") else field.label.partition(":")[0]
            raise IllegalChoice(
                f"{subject} cannot be {value}.",
                f"Give a whole number from {field.least} to {field.most}.",
            )
        case OneOf(), str() if any(choice.value == value for choice in field.choices):
            return value
        case SomeOf() | Order(), tuple(picked):
            offered = [choice.value for choice in field.choices]
            if len(set(picked) & set(offered)) == len(picked):
                if isinstance(field, Order):
                    return (*picked, *(rest for rest in offered if rest not in picked))
                if field.least <= len(picked) <= field.most:
                    return picked
                raise IllegalChoice(
                    f"{field.label} cannot take {len(picked)}.", f"Pick from {field.least} to {field.most}."
                )
    raise IllegalChoice(f"That is not a choice for {field.label}.", "Pick one of those listed.")


def unanswered(action: Action, values: dict[str, Value]) -> list[Field]:
    """The fields that still need a value before the action can be taken."""
    given = {field.name: values.get(field.name, default(field)) for field in action.fields}
    asked = {
        choice.asks
        for field in action.fields
        if isinstance(field, OneOf)
        for choice in field.choices
        if choice.asks and choice.value == given[field.name]
    }
    return [
        field
        for field in action.fields
        if given[field.name] is None or (field.name in asked and not str(given[field.name]).strip())
    ]


def complete(actions: Iterable[Action], command: Command) -> Command:
    """`command` with every default filled in, or a refusal unless it legally answers one of `actions`."""
    action = next((action for action in actions if action.name == command.action), None)
    if action is None:
        raise NotOffered("That cannot be done right now.", "Tap Act to see what can.")
    for field in unanswered(action, command.values):
        raise _missing(field)
    values: dict[str, Value] = {}
    for field in action.fields:
        value = command.values.get(field.name, default(field))
        assert value is not None
        for_each = isinstance(field, Number) and _is_signed(value) and command.values.get(field.also)
        values[field.name] = value if for_each else legal(field, _adjusted(field, value, values))
    return Command(action.name, values)


def _is_signed(value: Value) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[+-][0-9]{1,6}", value))


def _adjusted(field: Field, value: Value, earlier: dict[str, Value]) -> Value:
    """What a number typed with a sign makes of the present value, within the field's range."""
    if not (isinstance(field, Number) and isinstance(value, str) and _is_signed(value)):
        return value
    first = next(iter(earlier.values()), "")
    subjects = first if isinstance(first, tuple) else (str(first),)
    present = {field.present.get(subject, field.default) for subject in subjects}
    if len(present) != 1 or (now := present.pop()) is None:
        raise IllegalChoice(f"{field.label} has no one value to add {value} to.", "Give the number itself.")
    return max(field.least, min(field.most, now + int(value)))


def typed_number(field: Number, typed: str) -> Value:
    """A typed number. One that adjusts stays text, as does anything else, to be refused by name."""
    text = re.sub(r"^[−–]", "-", typed.strip()[:12]).replace("+ ", "+").replace("- ", "-")
    try:
        number = int(ungrouped(text))
    except ValueError:
        return text
    return f"{text[0]}{abs(number)}" if field.adjusts and text[0] in "+-" else number


def offered(prompts: Iterable[Prompt], seat: SeatId) -> list[Action]:
    return [action for prompt in prompts if prompt.seat == seat for action in prompt.actions]


def _missing(field: Field) -> IllegalChoice:
    return IllegalChoice(f"{field.label} is missing.", "Fill it in and try again.")
