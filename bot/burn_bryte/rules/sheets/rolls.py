"""A kept character's skill rolls and Nova Points, outside a battle."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import skill_roll, targeting
from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY, SkillRoll
from bot.burn_bryte.rules.combat import conditions
from bot.burn_bryte.rules.enums import MOST_CHARACTERS, AbilityEffect, Skill, Target, Tier
from bot.burn_bryte.rules.model.actors import Condition
from bot.burn_bryte.rules.model.content import Ability, Library
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.setup.belongings import SKILL_CHOICES, Character, Ship, from_plan
from bot.burn_bryte.rules.sheets.details import with_condition
from bot.burn_bryte.rules.sheets.form import NONE, one_of
from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Action, Choice, Number, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice, NotOffered


class SheetRoll(NamedTuple):
    character: Character
    """With the roll's Nova box ticked."""
    skill: Skill
    complexity: int
    """Before its modifiers."""
    modifiers: list[Modifier]
    dice: SkillRoll
    earned: bool
    """Whether it earned a Nova Point."""


class Spent(NamedTuple):
    character: Character
    points: int
    ship: Ship | None = None
    """The party's, if it was mended."""
    gained: Condition | None = None


def most_nova(library: Library, ship: Ship | None) -> int:
    """The Livability of the party's ship, or else of the one that battles use by default."""
    return (ship or from_plan(library.modules, library.ships[0])).livability


def require_alive(character: Character) -> None:
    if character.dead:
        raise NotOffered(f"{character.name} is dead.", "Use someone else, or clear that with /crew recover.")


def _pool(character: Character, skill: Skill, complexity: int) -> tuple[int, list[Modifier]]:
    """How many dice are rolled, and what changes that number."""
    standing = [one for one in character.abilities if one.effect is AbilityEffect.MODIFIER and one.complexity]
    modifiers = conditions.shifts(character.conditions, standing, skill)
    return max(LEAST_COMPLEXITY, complexity + sum(one.amount for one in modifiers)), modifiers


def chance_of(character: Character, skill: Skill, complexity: int) -> float:
    return skill_roll.chance(character.die(skill), _pool(character, skill, complexity)[0])


def roll(
    character: Character, skill: Skill, complexity: int, dice: Dice, livability: int, sides: int | None = None
) -> SheetRoll:
    """Roll the skill's die, or `sides` in its place. Either way it ticks the box of the skill's own."""
    require_alive(character)
    pool, modifiers = _pool(character, skill, complexity)
    rolled = skill_roll.roll(dice, sides or character.die(skill), pool)
    ticks = tuple(dict.fromkeys((*character.nova_ticks, character.die(skill))))
    earned = conditions.earns_nova(ticks, character.nova, livability)
    after = replace(character, nova_ticks=() if earned else ticks, nova=character.nova + earned)
    return SheetRoll(after, skill, complexity, modifiers, rolled, earned)


def call_form(crew: Sequence[Choice]) -> Action:
    """Asks for a roll of some of these characters: by default all, if they could make one crew."""
    everyone = tuple(one.value for one in crew) if len(crew) <= MOST_CHARACTERS else ()
    fields = (
        SomeOf("who", "Who rolls", tuple(crew), 1, min(len(crew), MOST_CHARACTERS), everyone),
        Number("complexity", "Complexity: 2 easy, 3 moderate, 4 hard", LEAST_COMPLEXITY, 12, 3),
        OneOf("skill", "Skill", (Choice(NONE, "Their choice"), *SKILL_CHOICES), NONE),
        Text("reason", "What for", 200, False, example="Notice the tail"),
    )
    return Action("call", "Call for a roll", fields)


def price_form(skill: Skill) -> Action:
    """The form for the consequence of a failed roll. There are no Collapse Points outside a battle."""
    tiers = {
        NONE: "None",
        Tier.MINOR: f"Minor: {skill.title()}",
        Tier.MODERATE: f"Moderate: {skill.title()} and its category",
        Tier.SIGNIFICANT: "Significant: every skill",
    }
    fields = (
        Text("words", "What happens", 500, False, example="The guard remembers your face"),
        one_of("tier", "A negative condition", tiers, NONE),
        Text("name", "The condition's name", LONGEST_NAME, False, example="Embarrassed"),
    )
    return Action("price", "The price of failure", fields)


def price_of(skill: Skill, command: Command) -> Condition | None:
    """The condition in a complete answer to `price_form`."""
    tier, name = command.text("tier"), command.text("name")
    if tier == NONE and name:
        raise IllegalChoice(f"{name} has no tier.", "Pick minor, moderate or significant.")
    return None if tier == NONE else conditions.condition(Tier(tier), skill, False, name)


def spend(character: Character, ability: Ability | None, points: int | None, ship: Ship | None) -> Spent:
    """Pay for a Nova ability, or with none for whatever the GM has agreed.

    The bot applies what lasts: mending the MI of `ship`, and a condition on the user.
    """
    require_alive(character)
    paid = points or (max(1, ability.cost) if ability else 1)
    if ability and not ability.cost <= paid <= max(ability.cost, ability.most_cost):
        price = f"{ability.cost}" + (f" to {ability.most_cost}" if ability.most_cost > ability.cost else "")
        raise IllegalChoice(
            f"{ability.name} costs {price}, not {paid}.", "Leave `points` out to pay the least."
        )
    if paid > character.nova:
        raise NotOffered(
            f"That costs {paid} Nova, and {character.name} has {character.nova}.",
            "Rolling a skill of each die size earns a point.",
        )
    after = replace(character, nova=character.nova - paid)
    match ability and (ability.effect, targeting.target_of(ability)):
        case AbilityEffect.HEAL | AbilityEffect.REPAIR, Target.SHIP if ability and ship and ship.mi_health:
            if not ship.mi_damage:
                raise NotOffered(f"The MI of {ship.name} is unhurt.", "Keep the points for later.")
            mended = targeting.strength(ability, paid - ability.cost)
            return Spent(after, paid, ship=replace(ship, mi_damage=max(0, ship.mi_damage - mended)))
        case AbilityEffect.CONDITION, Target.SELF if ability:
            if (gained := conditions.given_by(ability)) in character.conditions:
                raise NotOffered(f"{character.name} already has {gained.name}.", "Keep the points for later.")
            return Spent(with_condition(after, gained), paid, gained=gained)
    return Spent(after, paid)
