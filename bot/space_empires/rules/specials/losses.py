"""Specials that answer the loss of a ship."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.beams import shielded
from bot.space_empires.rules.combat.fire.shooting import strike
from bot.space_empires.rules.combat.fire.targeting import can_target
from bot.space_empires.rules.combat.groups import detach
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.effects.showing import tell
from bot.space_empires.rules.enums import SEATS, Fate, Force, Term, Trait
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.events import Who
from bot.space_empires.rules.model.groups import LEGENDARY, NO_STATUS, Group
from bot.space_empires.rules.model.state import ATTACKING, Battle
from bot.space_empires.rules.planet.colonies import after_hits
from bot.space_empires.rules.specials.definition import Chosen, Definition, Occasion
from bot.space_empires.rules.units.effects import Moment


def _splashable(battle: Battle, owner: int, wreck: Group) -> list[Group]:
    """Return the enemy's Groups that a blast can reach, the easiest kill first."""
    gun = replace(wreck, experience=LEGENDARY, status=NO_STATUS)
    found = [g for g in battle.line(1 - owner % 2) if not g.design.colossal and can_target(battle, gun, g)]
    found = [group for group in found if Trait.MONSTER not in group.design.unit.traits]
    return sorted(found, key=lambda group: (group.hit_points - group.damage, -group.design.unit.cost))


def can_splash(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    large = (wreck for wreck in chosen if profile(battle, wreck).size)
    return [wreck for wreck in large if _splashable(battle, source.held.owner, wreck)] or None


def splash(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Roll against as many different ships as the wreck had hull."""
    for wreck in map(battle.marked, source.held.targets[:1]):
        left = profile(battle, wreck).size
        by = Who(SEATS[source.held.owner % 2], "", source.name, "", 1, 0)
        for group in _splashable(battle, source.held.owner, wreck):
            ships = min(left, group.count - group.screened - shielded(battle, group))
            left -= ships
            for ship in range(ships):
                if ship and group.damage:
                    detach(battle, group)
                strike(battle, by, Term("blast", source.effect.needs), group, dice, sink)


def _a_step_down(battle: Battle) -> int | None:
    colony = battle.colony
    if colony is None or battle.fate is not Fate.STANDING or colony.force is Force.ALIENS:
        return None
    less = after_hits(colony, 1) or (colony.cp if colony.homeworld else 0)
    return less if less < colony.cp else None


def can_harm_colony(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    return [] if at.lost and source.held.owner % 2 == ATTACKING and _a_step_down(battle) is not None else None


def harm_colony(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    if battle.colony and (cp := _a_step_down(battle)) is not None:
        battle.colony = replace(battle.colony, cp=cp)
        tell(battle, source, f"takes the colony down to {cp} CP", sink)


SPECIALS = (
    Definition(
        "splash",
        "A lost ship hits one enemy for each point of its hull, on `needs` or less",
        splash,
        Moment.LOSS,
        can_splash,
    ),
    Definition(
        "collateral",
        "A ship's loss takes the enemy's colony down a step",
        harm_colony,
        Moment.LOSS,
        can_harm_colony,
    ),
)
