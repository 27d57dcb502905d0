"""The remarks on a volley that say what cards changed, outside its to-hit sum."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.space_empires.rules.combat.firing_order import weapon_class
from bot.space_empires.rules.effects.profiles import profile, stat_rules
from bot.space_empires.rules.model.cards import NO_CARDS, Rule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Refit, Roll, Stat


def card_notes(battle: Battle, firer: Group, target: Group, roll: Roll) -> Iterator[str]:
    def refits(group: Group, stat: Stat) -> list[Rule[Refit]]:
        return [rule for rule in profile(battle, group).refits if rule.effect.stat is stat]

    if (letter := weapon_class(battle, firer)) != firer.design.printed_unit.weapon_class:
        moved = weapon_class(replace(battle, cards=NO_CARDS), firer) != letter
        for cause in (*(stat_rules(battle, firer, Stat.CLASS) if moved else ()), *refits(firer, Stat.CLASS)):
            yield f"class {letter} by {cause.name}"
    for rule in stat_rules(battle, firer, Stat.TACTICS):
        yield f"Tactics changed by {rule.name}"
    for rule in stat_rules(battle, firer, Stat.SHOTS):
        yield f"{firer.shots} shots each by {rule.name}"
    for rule in stat_rules(battle, firer, Stat.DAMAGE, roll, target):
        yield f"damage changed by {rule.name}"
    for rule in stat_rules(battle, firer, Stat.SURE_HIT):
        yield f"sure hit by {rule.name}"
    tougher = stat_rules(battle, target, Stat.HULL) + stat_rules(battle, target, Stat.HITS)
    for cause in (*refits(target, Stat.HULL), *tougher):
        yield f"{target.hit_points} to destroy by {cause.name}"
