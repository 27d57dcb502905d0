"""Characters and ships that are kept between battles, and what can be done to them there."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.burn_bryte.rules.enums import DIE_SIZES, DieSize, Skill, Station
from bot.burn_bryte.rules.model.actors import Condition, Item
from bot.burn_bryte.rules.model.content import (
    Ability,
    Library,
    Module,
    Prose,
    ReadyMade,
    ShipPlan,
    Word,
)
from bot.burn_bryte.rules.model.lookup import each_named, named
from bot.rules.core.art import ArtRef
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME, Name
from bot.rules.core.names import find
from bot.rules.core.prompts import Action, Choice, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice

CHARACTER = "character"
SHIP = "ship"
"""This and `CHARACTER` are the kinds of `Belonging`."""

MOST_ITEMS = 8
MOST_THINGS = 50
MOST_ABILITIES = 24
MOST_CONDITIONS = 24
MOST_NOVA = 99
MOST_EVENTS = 8
MOST_PAST_PATHS = 20
MOST_ARGENT = 999_999_999
LONGEST_LINE = 120
LONGEST_NOTES = 1500

Line = Annotated[str, Meta(max_length=LONGEST_LINE)]

SKILL_CHOICES = tuple(Choice(skill, skill.title()) for skill in Skill)
# What a new character is also fair at, so that three picks are enough to be useful at any station.
_FILLER_SKILLS = (
    Skill.RANGED,
    Skill.COMPUTERS,
    Skill.PERCEPTION,
    Skill.ENGINEERING,
    Skill.ATHLETICS,
    Skill.KNOWLEDGE,
    Skill.MEDICINE,
    Skill.MELEE,
)
_STARTING_DICE: tuple[DieSize, ...] = (12, 10, 10, 8, 8, 6, 6, 6)


class StoryEvent(Struct, frozen=True, omit_defaults=True):
    text: Line
    reward: Line = ""
    """What it offers, in the player's words."""
    done: bool = False
    gained: Prose = ""
    """What was taken for it."""


class StoryPath(Struct, frozen=True, omit_defaults=True):
    name: Name
    events: Annotated[tuple[StoryEvent, ...], Meta(max_length=MOST_EVENTS)] = ()


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    role: str = ""
    skills: dict[Skill, DieSize]
    """Those above d4."""
    health: int = 3
    """The most that they can have. Every battle starts them with it."""
    post: Station = Station.HOLD
    items: tuple[Item, ...] = ()
    abilities: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()
    nova_ticks: tuple[int, ...] = ()
    nova: int = 0
    dead: bool = False
    portrait: ArtRef = ""
    species: Word = ""
    culture: Line = ""
    path: StoryPath | None = None
    past_paths: Annotated[tuple[StoryPath, ...], Meta(max_length=MOST_PAST_PATHS)] = ()
    argent: Annotated[int, Meta(ge=0, le=MOST_ARGENT)] = 0
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    origin: ReadyMade | None = None
    """The library entry that they were made from, as it was when last taken up."""
    own_abilities: Annotated[tuple[Name, ...], Meta(max_length=MOST_ABILITIES)] = ()
    """Those typed in or changed on the sheet, which no library entry replaces."""
    things: Annotated[tuple[Item, ...], Meta(max_length=MOST_THINGS)] = ()
    """What they carry that has no figures."""

    def die(self, skill: Skill) -> DieSize:
        return self.skills.get(skill, 4)


OFF_BATTLE = frozenset(
    {"species", "culture", "path", "past_paths", "argent", "notes", "origin", "own_abilities", "things"}
) | {"portrait"}
"""The fields of a `Character` that no rule of battle uses."""


class Wear(Struct, frozen=True, omit_defaults=True):
    """What battles have done to one room."""

    damaged: bool = False
    shots_fired: int = 0
    craft_damage: int = 0


class Ship(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    plan: ShipPlan
    modules: tuple[Module | None, ...]
    """This and `wear` have one for each of the plan's rooms."""
    wear: tuple[Wear, ...]
    mi_damage: int = 0

    @property
    def most_mi_health(self) -> int:
        return self.plan.mi_health + sum(module.mi_health for module in self.modules if module)

    @property
    def mi_health(self) -> int:
        return max(0, self.most_mi_health - self.mi_damage)

    @property
    def livability(self) -> int:
        return self.plan.livability + sum(module.livability for module in self.modules if module)

    @property
    def shields(self) -> int:
        return self.plan.shields + sum(module.shields for module in self.modules if module)


def from_ready_made(library: Library, entry: ReadyMade, name: str = "") -> Character:
    return Character(
        name=name or entry.name,
        role=entry.role,
        species=entry.species,
        culture=entry.culture,
        skills=dict(entry.skills),
        health=entry.health,
        post=entry.post,
        items=tuple(Item(kind=kind) for kind in each_named(library.equipment, entry.equipment)),
        abilities=each_named(library.abilities, entry.abilities),
        origin=entry,
    )


def creation_form(library: Library) -> Action:
    gear = tuple(Choice(kind.name, kind.name, kind.description) for kind in library.equipment)
    first = tuple(choice.value for choice in gear[:1])
    return Action(
        "create",
        "Make your own",
        (
            Text("name", "Name", LONGEST_NAME, example="Odile"),
            OneOf("best", "Best skill (d12)", SKILL_CHOICES, Skill.RANGED),
            SomeOf("good", "Two good skills (d10)", SKILL_CHOICES, 2, 2, (Skill.COMPUTERS, Skill.ATHLETICS)),
            *([SomeOf("equipment", "Equipment", gear, 0, min(2, len(gear)), first)] if gear else []),
        ),
        detail="A name and a few picks. The other dice are filled in for you.",
    )


def from_picks(library: Library, command: Command) -> Character:
    """From a complete answer to `creation_form`. The most alike ready-made lends its post and abilities."""
    best = Skill(command.text("best"))
    ranked = dict.fromkeys((best, *map(Skill, command.several("good")), *_FILLER_SKILLS))
    gear = command.several("equipment") if library.equipment else ()
    alike = max(library.characters, key=lambda entry: entry.skills.get(best, 4), default=None)
    return Character(
        name=command.text("name"),
        skills=dict(zip(ranked, _STARTING_DICE, strict=False)),
        post=alike.post if alike else Station.HOLD,
        items=tuple(Item(kind=kind) for kind in each_named(library.equipment, gear)),
        abilities=each_named(library.abilities, alike.abilities if alike else ()),
    )


def skill_named(typed: str) -> Skill:
    """Any unmistakable part of a name will do, so "Perform" is Performance."""
    return find(typed, Skill, lambda skill: [skill.title()], "skill")


def set_skill(character: Character, skill: Skill, sides: int) -> Character:
    for size in DIE_SIZES:
        if size == sides:
            skills = {**character.skills, skill: size}
            return replace(character, skills={name: die for name, die in skills.items() if die > 4})
    raise IllegalChoice(f"No skill uses a d{sides}.", "Pick d4, d6, d8, d10 or d12.")


def clear_conditions(character: Character) -> Character:
    """Death included."""
    return replace(character, conditions=(), dead=False)


def from_plan(modules: Sequence[Module], plan: ShipPlan, name: str = "") -> Ship:
    fitted = tuple(named(modules, room.module) for room in plan.rooms)
    return Ship(name=name or plan.name, plan=plan, modules=fitted, wear=(Wear(),) * len(plan.rooms))


def repair(ship: Ship) -> Ship:
    """A spaceport restores MI Health, damaged modules and ammunition."""
    return replace(ship, mi_damage=0, wear=(Wear(),) * len(ship.wear))
