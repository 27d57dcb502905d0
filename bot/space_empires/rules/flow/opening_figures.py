"""The figures with which fleets would open a battle, found by bringing them into a copy of it."""

from collections.abc import Mapping

from bot.rules.core.dice import FastDice
from bot.space_empires.rules.combat.firing_order import weapon_class
from bot.space_empires.rules.combat.groups import COMBAT_KINDS, deploy, form_up
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.dealing import deal_hand
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.effects.showing import reveal_tech
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.flow.approach import check_cloaks
from bot.space_empires.rules.flow.cards import arrive
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.units.fleets import Fleet


def opening_figures(battle: Battle, fleets: Mapping[int, Fleet]) -> dict[int, list[str]]:
    """Return each Group's figures in round 1, by owner, or "" for one that does not fight.

    They count the terrain, the cards that are face up and these fleets, so no other secret shows in them.
    """
    trial = battle.copy()
    trial.groups, trial.round, trial.phase = [], 0, Phase.APPROACH
    trial.set_cards([held for held in battle.cards.held if held.shown and not (held.hosts or held.targets)])
    for number in trial.owners:
        owner = trial.owner(number)
        owner.fleet, owner.line = fleets.get(number), ()
        if number not in fleets:
            owner.set_orders(cards=())
        deal_hand(trial, number)
    deployed = {n: [deploy(trial, n, one) for one in fleet.squadrons] for n, fleet in fleets.items()}
    for group in trial.groups:
        group.known = False
    form_up(trial)
    arrive(trial, FastDice(0), [])
    for group in trial.groups:
        reveal_tech(trial, group)
    if len({number % 2 for number in fleets}) > 1:  # A cloak depends on the enemy's Scanners.
        check_cloaks(trial, [])
    return {number: [_figures(trial, group) for group in groups] for number, groups in deployed.items()}


def own_figures(battle: Battle, owner: int, fleet: Fleet) -> list[str]:
    return opening_figures(battle, {owner: fleet})[owner]


def figures_on_either_side(battle: Battle, fleet: Fleet) -> list[str]:
    attacking, defending = (own_figures(battle, side, fleet) for side in SIDES)
    return [
        first if first == second else f"{first} attacking; {second} defending"
        for first, second in zip(attacking, defending, strict=True)
    ]


def _figures(battle: Battle, group: Group) -> str:
    if group.design.unit.counters:
        return "still to be drawn"
    if group.design.unit.kind not in COMBAT_KINDS:
        return ""
    own, hull = strengths(battle, group), profile(battle, group).size
    parts = [f"{weapon_class(battle, group)}{own.attack.total}-{own.defense.total}", f"hull {hull}"]
    if group.hit_points != max(1, hull):
        parts.append(f"{group.hit_points} hits to destroy")
    if group.shots > 1:
        parts.append(f"{group.shots} shots")
    return ", ".join(parts)
