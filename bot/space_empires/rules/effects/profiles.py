"""What the cards in play do to one Group as things stand. Every rule that a card can change reads it here."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from bot.space_empires.rules.effects.reach import in_force, is_among, own_round, reaches
from bot.space_empires.rules.enums import Tech, Terrain, UnitKind
from bot.space_empires.rules.model.cards import Held, InPlay
from bot.space_empires.rules.model.events import Term
from bot.space_empires.rules.model.state import Battle, Group
from bot.space_empires.rules.units.designs import size
from bot.space_empires.rules.units.effects import ANY, Affects, Effect, Operation, Roll, Special, Stat, within

_CANCELLED_BY = {Tech.ATTACK: Terrain.ASTEROIDS, Tech.DEFENSE: Terrain.NEBULA}


class Rule(NamedTuple):
    """An effect as it works on one Group."""

    place: int
    held: Held
    effect: Effect
    amount: int

    @property
    def name(self) -> str:
        return self.held.card.name

    @property
    def conditional(self) -> bool:
        """Whether it depends on the shot, and so is not on the counter."""
        return self.effect.one_ship or self.effect.against != ANY


class Profile:
    def __init__(self, battle: Battle, cards: InPlay, group: Group) -> None:
        self.design = group.design
        """Kept, so that no other design can have its id."""
        self.roll = Roll.GROUND if group.design.unit.kind is UnitKind.GROUND else Roll.SPACE
        """The kind of fight that it takes part in."""
        self.memo: dict[Hashable, Any] = {}
        found = {
            # Two copies of a card count once.
            (held.card.name, effect): Rule(place, held, effect, _amount(battle, held, effect, group))
            for place, held in enumerate(cards.held)
            for effect in held.card.effects
            if reaches(battle, held, effect, group) and in_force(battle, held, effect)
        }
        self.delay = max(0, sum(rule.amount for rule in found.values() if rule.effect.stat is Stat.DELAY))
        now = own_round(battle, group, self.delay)
        self.refits = [rule for rule in found.values() if rule.effect.type is Operation.REFIT]
        self._rules: dict[Stat | Special | None, list[Rule]] = {}
        for rule in found.values():
            if rule.effect.type is not Operation.REFIT and within(now, rule.effect.rounds):
                self._rules.setdefault(rule.effect.name or rule.effect.stat, []).append(rule)
        self.size = max(0, self.value(Stat.HULL, size(group.design)))
        self.extra_hits = min(20, max(1, self.value(Stat.HITS, max(1, self.size))) - group.design.hull)
        self.extra_shots = max(0, min(20, self.value(Stat.SHOTS, group.design.unit.shots)))
        self.extra_shots -= group.design.unit.shots
        self.sits_out = bool(self.rules(Special.SIT_OUT))

    def rules(self, what: Stat | Special, roll: Roll | None = None) -> list[Rule]:
        """Return all its rules of one kind for this roll, whatever the opponent."""
        found = self._rules.get(what)
        return [rule for rule in found if (roll or self.roll) in rule.effect.roll] if found else []

    def always(self, what: Stat | Special, roll: Roll | None = None) -> list[Rule]:
        return [rule for rule in self.rules(what, roll) if not rule.conditional]

    def value(self, stat: Stat, base: int, roll: Roll | None = None) -> int:
        return changed(base, self.always(stat, roll))


def profile(battle: Battle, group: Group) -> Profile:
    """Return the Group's profile. Only a battle with cards has any."""
    cards = battle.cards
    assert cards
    matched, stage = group.status.matched, cards.stages[battle.round]
    key = group.mark, id(group.design), group.ally, group.cloaked, matched, battle.phase, stage
    found: Profile | None = cards.memo.get(key)
    if found is None:
        cards.remember(key, found := Profile(battle, cards, group))
    return found


def rules_for(battle: Battle, group: Group, what: Stat | Special, roll: Roll | None = None) -> list[Rule]:
    """Return the Group's rules of one kind that need no opponent. A battle without cards has none."""
    if battle.cards is None or what not in battle.cards.concerns:
        return []
    return profile(battle, group).always(what, roll)


def rules_against(battle: Battle, group: Group, what: Stat | Special, other: Group, roll: Roll) -> list[Rule]:
    """Return the Group's rules of one kind that work on its next shot at `other`, or on one from it."""
    if battle.cards is None or what not in battle.cards.concerns:
        return []
    return [
        rule
        for rule in profile(battle, group).rules(what, roll)
        if is_among(rule.effect.against, other, rule.held, profile(battle, other).size)
        and (not rule.effect.one_ship or leading_shots(group) > 0)
    ]


def leading_shots(group: Group) -> int:
    """Return how many shots the Group's first ship has left."""
    return group.ready - (group.count - group.screened - 1) * group.shots


def terms(base: int, rules: list[Rule]) -> list[Term]:
    """Return what each rule does to a number: the highest that is set, and then each that is added."""
    found, now = [], base
    sets = [(rule.amount, rule.name) for rule in rules if rule.effect.type is Operation.SET]
    if sets:
        now, name = max(sets)
        found.append(Term(name, now - base))
    adds = (rule for rule in rules if rule.effect.type is Operation.ADD)
    for rule in sorted(adds, key=lambda rule: rule.effect.least is None):
        effect, after = rule.effect, now + rule.amount
        if effect.least is not None:
            after = max(after, min(now, effect.least))
        if effect.most is not None:
            after = min(after, max(now, effect.most))
        found.append(Term(rule.name, after - now))
        now = after
    return [term for term in found if term.value]


def changed(base: int, rules: list[Rule]) -> int:
    return base + sum(term.value for term in terms(base, rules)) if rules else base


def _amount(battle: Battle, held: Held, effect: Effect, group: Group) -> int:
    if effect.times is None:
        return effect.to if isinstance(effect.to, int) else effect.amount
    if _CANCELLED_BY.get(effect.times) in battle.terrain:
        return 0
    source = battle.marked(held.hosts[0]) if effect.on is Affects.OTHERS and held.hosts else group
    return effect.amount * source.design.level(effect.times)
