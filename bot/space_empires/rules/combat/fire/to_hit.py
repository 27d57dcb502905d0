"""The highest roll that hits. Given a list as `working`, each function also writes its terms there."""

from bot.space_empires.rules.combat.fire.attacks import attack_on, experience_edge, shot
from bot.space_empires.rules.combat.missiles import JAMMED_OUTRIGHT, jamming
from bot.space_empires.rules.combat.strengths import amended, space_strengths, terrain_around
from bot.space_empires.rules.effects.profiles import profile, stat_rules
from bot.space_empires.rules.effects.reach import in_play
from bot.space_empires.rules.enums import DIE, Term
from bot.space_empires.rules.model.cards import SpecialRule, StatRule
from bot.space_empires.rules.model.figures import Attack
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.profile import changed
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.units.effects import ANY, Roll, Special, Stat

_JAMMER = 2


def chance(needed: int) -> float:
    return min(needed, DIE) / DIE


def _terms(*changes: tuple[str, int]) -> list[Term]:
    return [Term(label, int(value)) for label, value in changes if value]


def needed(
    battle: Battle,
    firer: Group,
    target: Group,
    attack: Attack | None = None,
    working: list[Term] | None = None,
) -> int:
    """Return the roll that the firer's next attack needs, by default the one that it would make."""
    if attack is None:
        attack = attack_on(battle, firer, target)
    gains: tuple[tuple[str, int], ...] = ()
    cover = False
    if attack.on_ground:  # Step 20: supported units fire first, and are hit last.
        fired = (firer.count - firer.screened) * firer.shots - firer.ready
        gains = (("support", fired < firer.supported * firer.shots),)
        cover = target.supported >= target.count - target.screened
    elif not attack.boarding:  # Steps 3 to 6.
        if battle.sides[firer.side].bonus and attack.takes_bonus:
            gains += (("Fleet Size Bonus", 1),)
        if firer.cloaked and battle.round == 1 + firer.status.late:
            gains += (("ambush", 1),)
        if attack.swarm:
            gains += (("against a Titan", 1),)
        if firer.experience != target.experience:
            gains += (("experience", experience_edge(firer, target)),)
        if attack.jammable_tech is not None and (jammed := jamming(battle, firer.side)):
            lost_tech = attack.jammable_tech if jammed >= JAMMED_OUTRIGHT else 0
            gains += (("Jammer", -_JAMMER), ("tech jammed", -lost_tech))
    total = attack.total - cover
    for _, value in gains:
        total += value
    if working is not None:
        working += [
            *attack.strength,
            *_terms(*gains),
            *attack.other_terms,
            *_terms(("their support", -cover)),
        ]
    if attack.immune or (attack.best_hit and changed(total, attack.best_hit) < total):
        best = 0 if attack.immune else changed(total, attack.best_hit)
        if working is not None and total > best:
            working.append(
                Term("immune" if attack.immune else f"as a {best + 1} always misses", best - total)
            )
        return best
    return total if total > attack.sure_hit else attack.sure_hit


def with_hidden_tech(battle: Battle, firer: Group, target: Group) -> int:
    """Return the roll that a shot really needs, counting the tech that either Group hides."""
    attack = shot(battle, firer, target)
    return needed(battle, firer, target, attack.with_hidden_tech[-1] if attack.with_hidden_tech else attack)


def at_colony(battle: Battle, firer: Group, colony_defense: int, working: list[Term] | None = None) -> int:
    """Return the roll that hits the colony (steps 12 and 13). Asteroids cancel Attack tech."""
    plain_shot = space_strengths(firer.design, terrain_around(battle, firer)).shot
    attack = amended(plain_shot, colony_attack_rules(battle, firer))
    if working is not None:
        dug_in = garrison_bonus(battle)
        plain = colony_defense // dug_in.amount if dug_in else colony_defense
        working += [*attack.terms, *_terms(("colony defense", -plain))]
        working += _terms((dug_in.name, plain - colony_defense)) if dug_in else []
    sure_hit = changed(firer.design.sure_hit, stat_rules(battle, firer, Stat.SURE_HIT, Roll.COLONY))
    return max(sure_hit, attack.total - colony_defense)


def shots_at_colony(battle: Battle, group: Group) -> int:
    """Return how often each of its ships fires on a colony (step 14)."""
    return max(0, changed(1, stat_rules(battle, group, Stat.SHOTS, Roll.COLONY)))


def colony_attack_rules(battle: Battle, firer: Group) -> list[StatRule]:
    """Return the changes to its next shot at the colony. A card for one ship is for the first to fire."""
    rules = [r for r in profile(battle, firer).stats(Stat.ATTACK, Roll.COLONY) if r.effect.against == ANY]
    first = rules and firer.ready > (firer.count - 1) * shots_at_colony(battle, firer)
    return [rule for rule in rules if first or not rule.effect.one_ship]


def garrison_bonus(battle: Battle) -> SpecialRule | None:
    """Return the card, if any, that multiplies the colony's defense."""
    found = in_play(battle, Special.DUG_IN)
    return next((one for one in found if one.held.owner == DEFENDING and one.effect.amount > 0), None)
