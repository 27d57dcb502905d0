"""Rolling a run of shots die by die, with every card that can step in."""

from math import sqrt

from bot.rules.core.dice import Dice
from bot.rules.core.events import Event, Sink
from bot.space_empires.rules.combat.damage import take_hit
from bot.space_empires.rules.combat.to_hit import chance
from bot.space_empires.rules.combat.volleys.duels import Duel
from bot.space_empires.rules.effects.dealing import change, show, spend_use, tell
from bot.space_empires.rules.effects.profiles import Rule
from bot.space_empires.rules.effects.reach import is_wanted, reached, sources
from bot.space_empires.rules.enums import DIE
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.events import Shot, ShotResult
from bot.space_empires.rules.model.state import Battle, Group
from bot.space_empires.rules.units.effects import Special

_MISS, _BLOCKED, _DESTROYED = ShotResult.MISS, ShotResult.BLOCKED, ShotResult.DESTROYED
_DISCARDS = Special.ABSORB_AND_DISCARD
_LEAST_SURPRISE = 0.5
"""In hits. A volley is rolled again if it strays from its average by this, and by its standard deviation."""


class Volley:
    def __init__(
        self, battle: Battle, target: Group, duel: Duel, needed: int, damage: int, sink: Sink
    ) -> None:
        self.battle, self.target, self.duel, self.sink = battle, target, duel, sink
        self.needed, self.damage = needed, damage
        self.shots: list[Shot] = []
        self.faces: set[int] = set()
        """Every face rolled to hit, if some Group hides tech."""
        self.earned: list[Rule] = []
        """A rule for each extra shot that is still to be rolled."""
        self.fired = self.rolled = self.hits = self.kills = 0

    def roll(self, shots: int, exposed: int, dice: Dice) -> None:
        """Roll the earned shots and up to `shots` more, until `exposed` units are destroyed."""
        battle, target, duel, needed, sink = self.battle, self.target, self.duel, self.needed, self.sink
        while self.kills < exposed and (self.earned or self.fired < shots):
            extra = self.earned.pop() if self.earned else None
            notes = [f"extra shot by {extra.name}"] if extra else []
            self.fired += not extra
            first, face, effect = 0, dice.roll(DIE), _MISS
            checks: list[int] = []
            for rule in duel.denials if face <= needed else duel.retries:
                if 0 < needed < DIE and _use(battle, rule, target if face <= needed else None, sink):
                    first, face = face, dice.roll(DIE)
                    notes.append(f"{rule.name} rerolled a {first}")
                    break
            if face <= needed:
                effect = land_hit(battle, duel, target, self.damage, dice, checks, notes, sink)
                self.hits += 1
                self.kills += effect is _DESTROYED
            for rule in () if extra else duel.extras:
                if face <= (rule.effect.needs or needed) and _use(battle, rule, None, sink):
                    self.earned.append(rule)
            self.rolled += 1
            if duel.veils:
                self.faces.update((first or face, face))
            if sink is not None:
                self.shots.append(Shot(face, effect, first, tuple(checks), tuple(notes)))


def _use(battle: Battle, rule: Rule, ship: Group | None, sink: Sink) -> bool:
    used = is_wanted(battle, rule.held, ship) and spend_use(battle, rule)
    if used and battle.attended:
        show(battle, rule.place, sink)
    return used


def land_hit(
    battle: Battle,
    duel: Duel,
    target: Group,
    damage: int,
    dice: Dice,
    checks: list[int],
    notes: list[str],
    sink: Sink,
) -> ShotResult:
    """Do a hit's damage, as far as cards let it through. Their dice and deeds go in `checks` and `notes`."""
    for rule in duel.absorbs:
        discards = rule.effect.name is _DISCARDS
        needless = damage <= 0 or (discards and target.damage + damage < target.hit_points)
        spent = rule.effect.uses == 1 and rule.held.key in battle.used_now
        if needless or spent or not _use(battle, rule, target, sink):
            continue
        if rule.effect.needs:
            checks.append(dice.roll(DIE))
            if checks[-1] > rule.effect.needs:
                notes.append(f"{rule.name} rolled {checks[-1]}")
                continue
        damage -= rule.amount or damage
        notes.append(f"{rule.name} stopped {'it' if damage <= 0 else f'{rule.amount} damage'}")
        if discards:
            change(battle, rule.place, spent=True)
    if damage <= 0:
        return _BLOCKED
    for rule in duel.criticals:
        checks.append(dice.roll(DIE))
        fatal = checks[-1] > DIE - rule.effect.needs
        notes.append(f"{rule.name} rolled {checks[-1]}" + ", which is fatal" * fatal)
        damage = max(damage, target.hit_points * fatal)
    return take_hit(target, damage)


def roll_with_second_chance(volley: Volley, firer: Group, shots: int, exposed: int, dice: Dice) -> Volley:
    """Roll a volley, and return it or the one that a card has had rolled in its place."""
    battle, target, sink, earned = volley.battle, volley.target, volley.sink, list(volley.earned)
    before = battle.cards, battle.used, battle.used_now, target.damage
    events: list[Event] = []
    volley.sink = None if sink is None else events
    volley.roll(shots, exposed, dice)
    odds, rolled = chance(volley.needed), volley.rolled
    luck = volley.hits - rolled * odds
    if abs(luck) >= max(_LEAST_SURPRISE, sqrt(rolled * odds * (1 - odds))):
        unlucky = target.side if luck > 0 else firer.side
        after = battle.cards, battle.used, battle.used_now, target.damage
        battle.cards, battle.used, battle.used_now, target.damage = before
        for source in sources(battle, Special.REROLL_VOLLEY):
            able = source.held.owner % 2 == unlucky and is_wanted(battle, source.held, target)
            if able and reached(battle, source) and spend_use(battle, source):
                faces = [face for one in volley.shots for face in (one.first, one.face, *one.checks) if face]
                tell(battle, source, "calls for a second roll by", sink, [who(firer)], faces)
                if source.effect.uses == 1 and not source.effect.each_round:
                    change(battle, source.place, spent=True)
                again = Volley(battle, target, volley.duel, volley.needed, volley.damage, sink)
                again.earned = earned
                again.roll(shots, exposed, dice)
                return again
        battle.cards, battle.used, battle.used_now, target.damage = after
    if sink is not None:
        sink += events
    return volley
