"""Legal answers to prompts, made at random."""

from collections.abc import Sequence
from random import Random

from bot.rules.core.commands import Command, Value
from bot.rules.core.prompts import Action, Field, Number, OneOf, Order, SomeOf, Text


def random_value(field: Field, random: Random) -> Value:
    match field:
        case OneOf():
            return random.choice(field.choices).value
        case SomeOf():
            count = random.randint(field.least, min(field.most, len(field.choices)))
            return tuple(choice.value for choice in random.sample(field.choices, count))
        case Order():
            return tuple(choice.value for choice in random.sample(field.choices, len(field.choices)))
        case Number():
            return random.randint(field.least, field.most)
        case Text():
            return field.example or field.default or field.label[: field.longest]


def random_command(actions: Sequence[Action], random: Random) -> Command:
    action = random.choice(actions)
    return Command(action.name, {field.name: random_value(field, random) for field in action.fields})
