"""One Group's fire at another in a battle with cards, and the shots that cards make themselves."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.beams import shielded
from bot.space_empires.rules.combat.damage import damage_done, destroy, evenly_supported
from bot.space_empires.rules.combat.firing_order import weapon_class
from bot.space_empires.rules.combat.targeting import targets
from bot.space_empires.rules.combat.volleys.duels import Duel, duel, needed, needed_with
from bot.space_empires.rules.combat.volleys.rolling import Volley, roll_with_second_chance
from bot.space_empires.rules.effects.dealing import reveal_tech, show_shot
from bot.space_empires.rules.effects.profiles import Rule, leading_shots, profile, rules_against, rules_for
from bot.space_empires.rules.model.event_parts import record_strike, when, who
from bot.space_empires.rules.model.events import Fired, Term, Who
from bot.space_empires.rules.model.state import Battle, Group
from bot.space_empires.rules.units.effects import Roll, Special, Stat

_GROUND = Roll.GROUND


def fire_volley(
    battle: Battle, firer: Group, target: Group, shots: int, known: Duel, dice: Dice, sink: Sink
) -> None:
    """Fire up to `shots` at one Group. Extra shots that outlast it go on to the next that they may."""
    earned = _fire(battle, firer, target, shots, [], known, dice, sink)
    name = target.design.unit.name
    while earned:
        legal = targets(battle, firer)
        alike = [group for group in legal if group.design.unit.name == name]
        earned = [rule for rule in earned if alike or rule.effect.name is not Special.SALVO]
        if not (earned and legal):
            return
        target = (alike or legal)[0]
        earned = _fire(battle, firer, target, 0, earned, duel(battle, firer, target), dice, sink)


def _fire(
    battle: Battle,
    firer: Group,
    target: Group,
    shots: int,
    earned: list[Rule],
    known: Duel,
    dice: Dice,
    sink: Sink,
) -> list[Rule]:
    """Return the extra shots that are left once the target has no more to lose."""
    exposed = target.count - target.screened - shielded(battle, target)
    if known.roll is _GROUND:
        shots, exposed = evenly_supported(firer, target, shots)
    if known.one_ship and leading_shots(firer) > 0:
        shots = min(shots, leading_shots(firer))
    if bound := firer.status.bound_to == target.mark and firer.status.bound:
        shots = min(shots, bound)
    if battle.attended:
        show_shot(battle, firer, target, known.roll, sink)
    need, damage = known.needed, known.damage
    if not known.settled:
        need, damage = needed_with(battle, firer, target, firer, target), damage_done(battle, firer, target)
    volley = Volley(battle, target, known, need, damage, sink)
    volley.earned = earned
    if known.second_chance:
        volley = roll_with_second_chance(volley, firer, shots, exposed, dice)
    else:
        volley.roll(shots, exposed, dice)
    if known.veils:
        _unveil_what_told(battle, firer, volley)
    if sink is not None:
        working: list[Term] = []
        volley.needed = needed(battle, firer, target, working)
        notes = tuple(dict.fromkeys(_other_changes(battle, firer, target, known.roll)))
        sink.append(replace(_event(who(firer), working, volley), notes=notes))
    firer.ready -= volley.fired
    if bound:
        firer.set_status(bound=bound - volley.fired)
    if volley.hits and battle.attended:
        record_strike(battle, firer, target.mark, volley.hits)
    if volley.kills:
        destroy(battle, target, volley.kills)
    return volley.earned


def strike(battle: Battle, by: Who | Group, term: Term, target: Group, dice: Dice, sink: Sink) -> None:
    """Roll one die of a card's own for 1 damage. It ignores defense, and earns no experience."""
    memo = profile(battle, target).memo
    if Duel not in memo:
        memo[Duel] = Duel(battle, None, target)
    volley = Volley(battle, target, memo[Duel], term.value, 1, sink)
    volley.roll(1, 1, dice)
    if sink is not None:
        sink.append(_event(by if isinstance(by, Who) else who(by, 1), [term], volley))
    if volley.kills:
        victims = battle.victims
        destroy(battle, target, 1)
        battle.victims = victims


def _event(by: Who, working: list[Term], volley: Volley) -> Fired:
    target = volley.target
    return Fired(
        **when(volley.battle),
        firer=by,
        target=who(target),
        terms=tuple(working),
        to_hit=volley.needed,
        shots=tuple(volley.shots),
        damage=volley.damage,
        damage_left=target.damage,
        hull=target.hit_points,
    )


def _unveil_what_told(battle: Battle, firer: Group, volley: Volley) -> None:
    """Show the least hidden tech that explains every die."""
    target, known = volley.target, volley.duel
    choices = ((), (firer,), (target,), (firer, target))
    if not (known.settled and known.seeming):
        known.seeming = [needed_with(battle, firer, target, *groups) for groups in choices]
    faces, need = volley.faces, volley.needed
    for groups, seeming in zip(choices, known.seeming, strict=True):
        if seeming == need or faces.isdisjoint(range(min(seeming, need) + 1, max(seeming, need) + 1)):
            for group in groups:
                reveal_tech(group)
            return


def _other_changes(battle: Battle, firer: Group, target: Group, roll: Roll) -> Iterator[str]:
    """Yield each figure of the shot, outside its sum, that a card has changed."""
    own, theirs = profile(battle, firer), profile(battle, target)

    def refits(found: list[Rule], stat: Stat) -> list[Rule]:
        return [rule for rule in found if rule.effect.stat is stat]

    if (letter := weapon_class(battle, firer)) != (firer.design.printed or firer.design.unit).weapon_class:
        moved = weapon_class(replace(battle, cards=None), firer) != letter
        for rule in (*(own.always(Stat.CLASS) if moved else ()), *refits(own.refits, Stat.CLASS)):
            yield f"class {letter} by {rule.name}"
    for rule in own.always(Stat.TACTICS):
        yield f"Tactics changed by {rule.name}"
    for rule in own.always(Stat.SHOTS):
        yield f"{firer.shots} shots each by {rule.name}"
    for rule in rules_against(battle, firer, Stat.DAMAGE, target, roll):
        yield f"damage changed by {rule.name}"
    for rule in rules_for(battle, firer, Stat.SURE_HIT):
        yield f"sure hit by {rule.name}"
    for rule in (*refits(theirs.refits, Stat.HULL), *theirs.always(Stat.HULL), *theirs.always(Stat.HITS)):
        yield f"{target.hit_points} to destroy by {rule.name}"
