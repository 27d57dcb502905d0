"""Steps 6 and 7: rolling to hit, and damage."""

from collections.abc import Hashable

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat import to_hit
from bot.space_empires.rules.combat.boarding import board
from bot.space_empires.rules.combat.damage import damage_done, destroy, evenly_supported, take_hit
from bot.space_empires.rules.combat.missiles import jamming
from bot.space_empires.rules.combat.targeting import can_board
from bot.space_empires.rules.combat.volleys.duels import duel
from bot.space_empires.rules.combat.volleys.firing import fire_volley
from bot.space_empires.rules.combat.volleys.rolling import land_hit
from bot.space_empires.rules.enums import DIE
from bot.space_empires.rules.model.event_parts import record_strike, when, who
from bot.space_empires.rules.model.events import Fired, Shot, ShotResult, Term
from bot.space_empires.rules.model.state import Battle, Group, Position
from bot.space_empires.rules.units.designs import Design

_SURFACE = Position.SURFACE
_MISS, _DESTROYED = ShotResult.MISS, ShotResult.DESTROYED


def shoot(battle: Battle, firer: Group, target: Group, shots: int, dice: Dice, sink: Sink) -> None:
    """Fire up to `shots` at one Group, stopping where the firer must aim again."""
    gun = firer.design
    if gun.boards and can_board(battle, firer, target):
        board(battle, firer, target, shots, dice, sink)
        return
    working: list[Term] | None = None if sink is None else []
    damage, exposed = gun.unit.damage, target.count - target.screened
    guarded = None
    if gun.guided:
        battle.sides[firer.side].jammed = jamming(battle, firer.side)
    if battle.cards is not None:
        known = duel(battle, firer, target)
        if battle.attended or not known.plain:
            fire_volley(battle, firer, target, shots, known, dice, sink)
            return
        needed, damage = known.needed, known.damage
        guarded = known if known.guarded else None
    elif sink is None and not (firer.position is _SURFACE or battle.terrain or gun.guided or firer.cloaked):
        # Nothing else bears on such a shot, and a simulation makes the same few again and again.
        key = id(target.design), battle.sides[firer.side].bonus, firer.experience - target.experience
        needed = (gun.memo.get(key) or _remember(battle, firer, target, key))[0]
    elif firer.position is _SURFACE:
        needed = to_hit.on_ground(battle, firer, target, working)
        shots, exposed = evenly_supported(firer, target, shots)
    else:
        needed = to_hit.in_space(battle, firer, target, working)
        damage = damage_done(battle, firer, target) if battle.terrain or gun.guided else damage
    rolled: list[Shot] = []
    fired = hits = kills = 0
    while fired < shots and kills < exposed:
        fired += 1
        face, effect = dice.roll(DIE), _MISS
        if face <= needed:
            effect = (
                take_hit(target, damage)
                if guarded is None
                else land_hit(battle, guarded, target, damage, dice, [], [], None)
            )
            hits += 1
            if effect is _DESTROYED:
                kills += 1
        if sink is not None:
            rolled.append(Shot(face, effect))
    firer.ready -= fired

    if sink is not None and working is not None:
        sink.append(
            Fired(
                **when(battle),
                firer=who(firer),
                target=who(target),
                terms=tuple(working),
                to_hit=needed,
                shots=tuple(rolled),
                damage=damage,
                damage_left=target.damage,
                hull=target.hit_points,
            )
        )
    if hits and battle.attended:
        record_strike(battle, firer, target.mark, hits)
    if kills:
        destroy(battle, target, kills)


def _remember(battle: Battle, firer: Group, target: Group, key: Hashable) -> tuple[int, Design]:
    """Keep what a shot needs, with the target's design so that its id is not used again."""
    kept = firer.design.memo[key] = to_hit.in_space(battle, firer, target), target.design
    return kept
