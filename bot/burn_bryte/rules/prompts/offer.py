"""An action together with what it does, so that whatever is offered is accepted."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.burn_bryte.rules.model.actors import Actor, name_of
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, OneOf, Preview, Prompt
from bot.rules.core.seats import SeatId

T = TypeVar("T")
ActorT = TypeVar("ActorT", bound=Actor)

Run = Callable[[Play, Command], None]

LONGEST_REMARK = 200


class Offer(NamedTuple):
    action: Action
    run: Run
    preview: Callable[[Command], Preview] | None = None


class Decision(NamedTuple):
    """A prompt whose actions know how to run."""

    key: str
    title: str
    offers: Sequence[Offer]
    text: str = ""
    wait: str = ""
    question: str = ""
    asker: SeatId = ""

    def prompt(self, seat: SeatId) -> Prompt:
        actions = tuple(offer.action for offer in self.offers)
        return Prompt(
            self.key, seat, self.title, actions, self.text, self.wait, self.question, asker=self.asker
        )


def _numbered(labels: Sequence[str]) -> list[str]:
    """The labels, with a number on each that repeats an earlier one."""
    if len({label.casefold() for label in labels}) == len(labels):
        return list(labels)
    taken, found = set(), []
    for label in labels:
        unique, number = label, 1
        while unique.casefold() in taken:
            number += 1
            unique = f"{label} ({number})"
        taken.add(unique.casefold())
        found.append(unique)
    return found


def _distinct_choices(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """The choices, with those that share a label told apart by their details, or else by number."""
    if len(choices) < 2 or len({choice.label.casefold() for choice in choices}) == len(choices):
        return choices
    details: dict[str, set[str]] = {}
    for choice in choices:
        details.setdefault(choice.label.casefold(), set()).add(choice.detail)
    labels = [
        f"{each.label} ({each.detail})"
        if each.detail and len(details[each.label.casefold()]) > 1
        else each.label
        for each in choices
    ]
    pairs = zip(choices, _numbered(labels), strict=True)
    return tuple([each if each.label == label else replace(each, label=label) for each, label in pairs])


def distinct_actions(decisions: list[Decision]) -> list[Decision]:
    """One seat's decisions, with a number on any action whose label repeats, as with two like weapons."""
    shown = [offer.action.label for decision in decisions for offer in decision.offers]
    if (unique := _numbered(shown)) == shown:
        return decisions
    labels = iter(unique)
    return [
        each._replace(
            offers=[it._replace(action=replace(it.action, label=next(labels))) for it in each.offers]
        )
        for each in decisions
    ]


class ChoiceField(Generic[T]):
    """A `OneOf` field, and what its choices stand for. With no default given, it is the first."""

    def __init__(
        self, name: str, label: str, items: Iterable[tuple[Choice, T]], default: T | None = None
    ) -> None:
        choices, things = tuple(zip(*items, strict=True)) or ((), ())
        self._things: tuple[T, ...] = things
        usual = things.index(default) if default is not None and default in things else 0
        self.field = OneOf(name, label, _distinct_choices(choices), choices[usual].value if things else None)

    def __bool__(self) -> bool:
        return bool(self._things)

    def picked(self, command: Command) -> T:
        values = [choice.value for choice in self.field.choices]
        return self._things[values.index(command.text(self.field.name))]


def word_menu(name: str, label: str, words: dict[T, str], default: T | None = None) -> ChoiceField[T]:
    items = ((Choice(str(key).lower(), text), key) for key, text in words.items())
    return ChoiceField(name, label, items, default)


def switch(name: str, label: str, on: str, off: str, default: bool) -> ChoiceField[bool]:
    return ChoiceField(name, label, [(Choice("yes", on), True), (Choice("no", off), False)], default)


def actor_menu(battle: ShipBattle, actors: Iterable[ActorT]) -> ChoiceField[ActorT]:
    items = ((Choice(each.mark, name_of(each), battle.place_name(each.place)), each) for each in actors)
    return ChoiceField("who", "Who", items)


def place_code(place: Place | None) -> str:
    if isinstance(place, Aboard):
        return f"d{place.deck}-{place.room}" if place.deck else f"r{place.room}"
    if isinstance(place, Zone):
        return f"z{place.facing}-{place.ring}"
    return "mi" if place else ""


def place_items(battle: ShipBattle, places: Iterable[Place]) -> list[tuple[Choice, Place]]:
    return [(Choice(place_code(place), battle.place_name(place)), place) for place in places]


def place_menu(
    battle: ShipBattle,
    name: str,
    label: str,
    places: Iterable[Place],
    otherwise: str,
    default: Place | None = None,
) -> ChoiceField[Place | None]:
    """Places, after a first choice that stands for none of them."""
    items: list[tuple[Choice, Place | None]] = [
        (Choice("none", otherwise), None),
        *place_items(battle, places),
    ]
    return ChoiceField(name, label, items, default)
