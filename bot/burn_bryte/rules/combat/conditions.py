"""Conditions, which shift a character's complexity, and Nova Points, which their rolls earn."""

from collections.abc import Collection, Iterable, Sized

from bot.burn_bryte.rules.enums import CATEGORY, DIE_SIZES, Skill, Tier
from bot.burn_bryte.rules.model.actors import Condition, Crewmate
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.turns import ConditionGained, Modifier, NovaGained
from bot.burn_bryte.rules.model.play import Play, who

SUCCESSES_FOR_A_REWARD = 4

_NEGATIVE = {Tier.MINOR: "Rattled", Tier.MODERATE: "Battered", Tier.SIGNIFICANT: "Broken"}
_POSITIVE = {Tier.MINOR: "Warmed up", Tier.MODERATE: "In the groove", Tier.SIGNIFICANT: "Unstoppable"}


def condition(tier: Tier, skill: Skill, positive: bool, name: str = "", passing: bool = False) -> Condition:
    """One that touches `skill`, its category or everything, as its tier says."""
    return Condition(
        name or (_POSITIVE if positive else _NEGATIVE)[tier],
        tier,
        positive,
        skill if tier is Tier.MINOR else None,
        CATEGORY[skill] if tier is Tier.MODERATE else None,
        passing,
    )


def given_by(ability: Ability) -> Condition:
    """The condition that an ability gives, which has its name."""
    tier = Tier.MINOR if ability.skill else Tier.MODERATE if ability.category else Tier.SIGNIFICANT
    category = None if ability.skill else ability.category
    return Condition(ability.name, tier, ability.complexity <= 0, ability.skill, category, passing=True)


def modifiers(mate: Crewmate, skill: Skill) -> list[Modifier]:
    """What a character's conditions and abilities add to a roll of this skill."""
    return shifts(mate.conditions, mate.modifiers, skill)


def touch_any(mate: Crewmate, skills: Collection[Skill]) -> bool:
    """Whether a character's conditions or abilities might shift a roll of any of these skills."""
    return bool(mate.modifiers) or any(held.skill in (None, *skills) for held in mate.conditions)


def shifts(conditions: Iterable[Condition], standing: Iterable[Ability], skill: Skill) -> list[Modifier]:
    """What these add to a roll. House rule: at most one condition of each sign in each tier counts."""
    counted = {}
    for held in conditions:
        if held.skill is skill or held.category is CATEGORY[skill] or held.tier is Tier.SIGNIFICANT:
            counted[held.tier, held.positive] = Modifier(held.name, -1 if held.positive else 1)
    found = list(counted.values())
    for ability in standing:
        if ability.skill is skill or (not ability.skill and ability.category in (None, CATEGORY[skill])):
            found.append(Modifier(ability.name, ability.complexity))
    return found


def mildest_lacking(mate: Crewmate, positive: bool) -> Tier | None:
    held = {each.tier for each in mate.conditions if each.positive == positive}
    return next((tier for tier in Tier if tier not in held), None)


def gain(play: Play, mate: Crewmate, gained: Condition, house: bool = False) -> None:
    if gained not in mate.conditions:
        mate.conditions.append(gained)
        play.emit(ConditionGained(who(mate), gained, house=house))


def reward(play: Play, mate: Crewmate, skill: Skill) -> None:
    """Four successes in a turn earn a positive condition. Its tier and length are a house rule."""
    if mate.turn.successes == SUCCESSES_FOR_A_REWARD and (tier := mildest_lacking(mate, positive=True)):
        gain(play, mate, condition(tier, skill, positive=True, passing=True), house=True)


def earns_nova(ticks: Sized, nova: int, livability: int) -> bool:
    """Whether these ticked boxes make a point: it takes all five, and room under the Livability."""
    return len(ticks) == len(DIE_SIZES) and nova < livability


def tick_nova(play: Play, mate: Crewmate, sides: int) -> None:
    """Any roll, passed or failed, ticks its die's box. All five make a point, up to the Livability."""
    if sides not in mate.nova_ticks:
        mate.nova_ticks.append(sides)
    if earns_nova(mate.nova_ticks, mate.nova, play.battle.ship.livability):
        mate.nova_ticks.clear()
        mate.nova += 1
        play.emit(NovaGained(who(mate), mate.nova))
