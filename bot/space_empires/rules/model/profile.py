"""What the cards in play do to one Group, and how their changes to a number combine."""

from collections.abc import Iterable, Sequence

from bot.space_empires.rules.enums import Term, UnitKind
from bot.space_empires.rules.model.cards import Rule, SpecialRule, StatRule
from bot.space_empires.rules.units.designs import Design, size
from bot.space_empires.rules.units.effects import (
    AIMS,
    AddToStat,
    Effect,
    Refit,
    Roll,
    SetStat,
    Special,
    SpecialEffect,
    Stat,
)


def terms(base: int, rules: Sequence[StatRule]) -> list[Term]:
    """Return what each rule does to a number: the highest that is set, and then each that is added."""
    found, now = [], base
    sets = [(rule.amount, rule.name) for rule in rules if isinstance(rule.effect, SetStat)]
    if sets:
        now, name = max(sets)
        found.append(Term(name, now - base))
    adds = (rule for rule in rules if isinstance(rule.effect, AddToStat))
    for rule in sorted(adds, key=lambda rule: rule.effect.least is None):
        effect, after = rule.effect, now + rule.amount
        if effect.least is not None:
            after = max(after, min(now, effect.least))
        if effect.most is not None:
            after = min(after, max(now, effect.most))
        found.append(Term(rule.name, after - now))
        now = after
    return [term for term in found if term.value]


def changed(base: int, rules: Sequence[StatRule]) -> int:
    return base + sum(term.value for term in terms(base, rules)) if rules else base


class Profile:
    def __init__(self, design: Design, rules: Iterable[Rule[Effect]], delay: int) -> None:
        self.roll = Roll.GROUND if design.unit.kind is UnitKind.GROUND else Roll.SPACE
        """The kind of fight that the Group takes part in."""
        self.delay = delay
        self.refits: list[Rule[Refit]] = []
        self._stats: dict[Stat, list[StatRule]] = {}
        self._specials: dict[str, list[SpecialRule]] = {}
        for place, held, effect, amount in rules:
            if isinstance(effect, Refit):
                self.refits.append(Rule(place, held, effect, amount))
            elif isinstance(effect, SpecialEffect):
                self._specials.setdefault(effect.name, []).append(Rule(place, held, effect, amount))
            else:
                self._stats.setdefault(effect.stat, []).append(Rule(place, held, effect, amount))
        self.size = max(0, self.value(Stat.HULL, size(design)))
        self.printed_size = self.value(Stat.HULL, design.unit.hull)
        """With its cards, but no modifier that was typed. Experience rolls go by this."""
        self.extra_hits = min(20, max(1, self.value(Stat.HITS, max(1, self.size))) - design.hull)
        self.extra_shots = max(0, min(20, self.value(Stat.SHOTS, design.unit.shots))) - design.unit.shots
        self.sits_out = bool(self.specials(Special.SIT_OUT))
        self.experience_bonus = self.always(Stat.EXPERIENCE)
        self.experience_dice = self.always(Stat.EXPERIENCE_DICE)
        aims = (aim for aim in AIMS if aim in self._specials)
        self.aim = next((aim for aim in aims if any(not r.conditional for r in self.specials(aim))), None)
        """The way in which it picks its own targets, if it does."""

    def stats(self, stat: Stat, roll: Roll | None = None) -> list[StatRule]:
        """Return its changes to a number for this roll, whatever the opponent."""
        found = self._stats.get(stat)
        return [rule for rule in found if (roll or self.roll) in rule.effect.roll] if found else []

    def specials(self, name: str, roll: Roll | None = None) -> list[SpecialRule]:
        """Return its specials of one name for this roll, whatever the opponent."""
        found = self._specials.get(name)
        return [rule for rule in found if (roll or self.roll) in rule.effect.roll] if found else []

    def always(self, stat: Stat, roll: Roll | None = None) -> list[StatRule]:
        """Return its changes to a number that do not depend on the shot."""
        return [rule for rule in self.stats(stat, roll) if not rule.conditional]

    def value(self, stat: Stat, base: int, roll: Roll | None = None) -> int:
        return changed(base, self.always(stat, roll)) if stat in self._stats else base
