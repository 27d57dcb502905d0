"""All that cards mean for one Group's shots at another, worked out once."""

from bot.space_empires.rules.combat import to_hit
from bot.space_empires.rules.combat.damage import damage_done
from bot.space_empires.rules.effects.profiles import Rule, profile, rules_against
from bot.space_empires.rules.effects.reach import sources
from bot.space_empires.rules.model.events import Term
from bot.space_empires.rules.model.state import NO_STATUS, Battle, Group, Position
from bot.space_empires.rules.units.effects import Roll, Special, Stat


class Duel:
    def __init__(self, battle: Battle, firer: Group | None, target: Group) -> None:
        """With no firer, the shots are a card's own."""
        assert battle.cards
        self.roll = roll = Roll.GROUND if target.position is Position.SURFACE else Roll.SPACE
        self.gun, self.hull = firer and firer.design, target.design

        def own(*specials: Special) -> list[Rule]:
            return [r for one in specials if firer for r in rules_against(battle, firer, one, target, roll)]

        def theirs(*specials: Special) -> list[Rule]:
            if firer is None:
                return [r for one in specials for r in profile(battle, target).always(one, roll)]
            return [r for one in specials for r in rules_against(battle, target, one, firer, roll)]

        self.retries, self.denials = own(Special.REROLL, Special.REROLL_OWN), theirs(Special.REROLL)
        self.extras = own(Special.SALVO)[:1] + own(Special.EXTRA_SHOT)
        self.criticals = theirs(Special.CRITICAL)
        self.absorbs = theirs(Special.ABSORB, Special.ABSORB_AND_DISCARD)
        self.one_ship = self.settled = self.guarded = self.veils = self.plain = self.second_chance = False
        self.needed, self.damage = 0, 1
        self.seeming: list[int] = []
        """What it would need with no hidden tech, the firer's alone, the target's alone, and both."""
        if firer is None:
            return
        self.one_ship = any(rule.effect.one_ship for rule in profile(battle, firer).rules(Stat.ATTACK, roll))
        self.settled = roll is Roll.SPACE and not (self.one_ship or firer.design.guided)
        """Whether every such shot needs the same."""
        self.needed = needed_with(battle, firer, target, firer, target)
        self.damage = damage_done(battle, firer, target)
        self.veils = any(
            group.status.hides_tech and group.design is not group.own_design for group in (firer, target)
        )
        self.second_chance = roll is Roll.SPACE and any(sources(battle, Special.REROLL_VOLLEY))
        eventful = self.retries or self.denials or self.extras or self.second_chance or self.veils
        self.plain = self.settled and not (eventful or battle.cards.limits_targets)
        """Whether a simulation can just roll the dice."""
        self.guarded = bool(self.absorbs or self.criticals)


def needed(battle: Battle, firer: Group, target: Group, working: list[Term] | None = None) -> int:
    if firer.position is Position.SURFACE:
        return to_hit.on_ground(battle, firer, target, working)
    return to_hit.in_space(battle, firer, target, working)


def needed_with(battle: Battle, firer: Group, target: Group, *unveiled: Group) -> int:
    """Return what the shot needs with the hidden tech of these Groups."""
    shown = [(group, group.design) for group in unveiled if group.status.hides_tech]
    for group, _ in shown:
        group.design = group.own_design
    found = needed(battle, firer, target)
    for group, design in shown:
        group.design = design
    return found


def duel(battle: Battle, firer: Group, target: Group) -> Duel:
    cards = battle.cards
    assert cards
    key: tuple[object, ...] = (
        firer.mark,
        target.mark,
        cards.stages[battle.round],
        battle.sides[firer.side].bonus,
        firer.experience - target.experience,
    )
    if battle.raiders or battle.allies or firer.status is not NO_STATUS or target.status is not NO_STATUS:
        cloaks = firer.cloaked and battle.round, target.cloaked, firer.status.matched, target.status.matched
        key += (*cloaks, firer.ally, target.ally, id(firer.design), id(target.design))
    found: Duel | None = cards.memo.get(key)
    if found is None or found.gun is not firer.design or found.hull is not target.design:
        cards.remember(key, found := Duel(battle, firer, target))
    return found
