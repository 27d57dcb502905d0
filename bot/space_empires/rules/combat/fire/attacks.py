"""What one Group's shot at another, or its try at boarding, comes to with tech, terrain and cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.space_empires.rules.combat.cargo import empty_ships
from bot.space_empires.rules.combat.strengths import amended, figure, strengths, terrain_around
from bot.space_empires.rules.effects.profiles import first_ship_shots, profile, special_rules, stat_rules
from bot.space_empires.rules.effects.showing import reveal_tech
from bot.space_empires.rules.enums import Tech, Term, Terrain, UnitKind
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.figures import Attack
from bot.space_empires.rules.model.groups import LEGENDARY, Group, Position
from bot.space_empires.rules.model.profile import changed, terms
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Roll, Special, Stat


def attack_on(battle: Battle, firer: Group, target: Group) -> Attack:
    """Return the attack that the firer would make: it boards if it can, and otherwise shoots."""
    return (
        boarding(battle, firer, target) if can_board(battle, firer, target) else shot(battle, firer, target)
    )


def shot(battle: Battle, firer: Group, target: Group) -> Attack:
    table = battle.figures.attacks
    key: tuple[str | bool, ...] = firer.mark, target.mark
    if battle.cards.has_one_ship_effects:
        key += first_ship_shots(firer) > 0, first_ship_shots(target) > 0
    if (found := table.get(key)) is None:
        found = table[key] = _with_hidden_tech(battle, firer, target)
    return found


def _with_hidden_tech(battle: Battle, firer: Group, target: Group) -> Attack:
    shown = _work_out(battle, firer, target)
    ships = (battle.groups[group.partner] if group.design.guided else group for group in (firer, target))
    if not any(group.status.hides_tech and group.design != group.own_design for group in ships):
        return shown
    variants = []
    for secrets in hidden_tech(firer, target):
        trial = battle.copy()
        for group, tech in secrets:
            reveal_tech(trial, trial.marked(group.mark), tech)
        variants.append(_work_out(trial, trial.marked(firer.mark), trial.marked(target.mark)))
    return replace(shown, with_hidden_tech=tuple(variants), reads_dice=True)


def hidden_tech(firer: Group, target: Group) -> tuple[tuple[tuple[Group, Tech], ...], ...]:
    """Return the tech that each of an attack's `with_hidden_tech` counts."""
    attack, defense = (firer, Tech.ATTACK), (target, Tech.DEFENSE)
    return (), (attack,), (defense,), (attack, defense)


def _work_out(battle: Battle, firer: Group, target: Group) -> Attack:
    gun, hull = firer.design, target.design
    own, theirs = strengths(battle, firer), strengths(battle, target)
    roll = Roll.GROUND if firer.position is Position.SURFACE else Roll.SPACE
    attack, defense = own.shot, theirs.defense
    if hull.fighter and gun.point_defense:
        attack, defense = own.shot_at_fighters, theirs.defense_against_point_defense
    others = (*_card_terms(battle, firer, target, roll), *_against(defense.terms))

    first_ship_differs = _first_ship_differs(battle, firer, roll)
    found = Attack(
        strength=attack.terms,
        other_terms=others,
        total=attack.total + sum(term.value for term in others),
        damage=_damage(battle, firer, target, roll),
        roll=roll,
        on_ground=roll is Roll.GROUND,
        first_ship_differs=first_ship_differs,
        uneven=first_ship_differs or roll is Roll.GROUND or battle.cards.guards_ships,
        reads_dice=profile(battle, firer).aim is Special.SWALLOW or battle.cards.rerolls_volleys,
    )
    found = _with_cards(battle, found, firer, target)
    return found if found.on_ground else _in_space(battle, found, firer, target)


def _in_space(battle: Battle, attack: Attack, firer: Group, target: Group) -> Attack:
    """Return the attack with the rules that hold only between ships (steps 4 to 6)."""
    gun, hull, roll = firer.design, target.design, Roll.SPACE
    sure_hit = changed(gun.sure_hit, stat_rules(battle, firer, Stat.SURE_HIT, roll, target))
    sure_hit = changed(sure_hit, stat_rules(battle, target, Stat.SURE_HIT_AGAINST, roll, firer))
    swarm = hull.colossal and (gun.fighter or bool(special_rules(battle, firer, Special.SWARM)))
    jammable = gun.guided and not special_rules(battle, firer, Special.UNJAMMED, roll, target)
    return replace(
        attack,
        sure_hit=max(sure_hit - 1, int(swarm)) if hull.colossal else sure_hit,
        swarm=swarm,
        takes_bonus=not hull.fortress and (not hull.colossal or swarm),
        jammable_tech=_working_attack_tech(battle, firer) if jammable else None,
        immune=bool(special_rules(battle, target, Special.IMMUNE, roll, firer)),
        best_hit=stat_rules(battle, firer, Stat.BEST_HIT, roll, target),
    )


def _working_attack_tech(battle: Battle, firer: Group) -> int:
    """Return what Attack tech adds to its shot, once cards have doubled it or shut it down."""
    scaled = (rule for rule in stat_rules(battle, firer, Stat.ATTACK) if rule.effect.times is Tech.ATTACK)
    return strengths(battle, firer).attack_tech + sum(rule.amount for rule in scaled)


def _first_ship_differs(battle: Battle, firer: Group, roll: Roll) -> bool:
    return any(rule.effect.one_ship for rule in profile(battle, firer).stats(Stat.ATTACK, roll))


def _with_cards(battle: Battle, attack: Attack, firer: Group, target: Group) -> Attack:
    """Return the attack with the cards of both Groups that can step in between its dice."""

    def firers(special: Special) -> list[SpecialRule]:
        return special_rules(battle, firer, special, attack.roll, target)

    attack = replace(
        attack,
        miss_rerolls=firers(Special.REROLL) + firers(Special.REROLL_OWN),
        extra_shots=firers(Special.SALVO)[:1] + firers(Special.EXTRA_SHOT),
    )
    return _with_defenses(battle, attack, target, firer)


def _with_defenses(battle: Battle, attack: Attack, target: Group, firer: Group | None) -> Attack:
    def targets(special: Special) -> list[SpecialRule]:
        return special_rules(battle, target, special, attack.roll, firer)

    rerolls = [] if target.design.guided else targets(Special.REROLL)  # A Missile is not its boats' Group.
    criticals = targets(Special.CRITICAL)
    absorbs = targets(Special.ABSORB) + targets(Special.ABSORB_AND_DISCARD)
    any_rule = any((attack.miss_rerolls, attack.extra_shots, rerolls, absorbs, criticals))
    return replace(attack, cards_step_in=any_rule, hit_rerolls=rerolls, absorbs=absorbs, criticals=criticals)


def card_attack(battle: Battle, strength: Term, target: Group) -> Attack:
    """Return a card's own shot, which ignores defense and does 1 damage, before any Ion Storm."""
    attack = Attack(strength=(strength,), total=strength.value, damage=storm_factor(battle, target))
    return _with_defenses(battle, attack, target, None)


def storm_factor(battle: Battle, target: Group) -> int:
    stormy = Terrain.ION_STORM in battle.terrain and not special_rules(battle, target, Special.STORM_PROOF)
    return 2 if stormy else 1


def _against(terms: Iterable[Term]) -> list[Term]:
    return [Term(term.label, -term.value) for term in terms if term.value]


def _card_terms(battle: Battle, firer: Group, target: Group, roll: Roll) -> list[Term]:
    """Return what cards add to this shot, beyond what is in the two Groups' strengths."""

    def found(group: Group, stat: Stat, other: Group) -> list[Term]:
        counted = stat is Stat.ATTACK or (stat is Stat.DEFENSE and roll in (Roll.SPACE, Roll.GROUND))
        rules = stat_rules(battle, group, stat, roll, other)
        return terms(0, [rule for rule in rules if rule.conditional or not counted]) if rules else []

    no_defense = roll is Roll.SPACE and Terrain.QUASAR in terrain_around(battle, target)
    losses = [] if no_defense else _against(found(target, Stat.DEFENSE, firer))
    return [*found(firer, Stat.ATTACK, target), *found(target, Stat.EXPOSURE, firer), *losses]


def _damage(battle: Battle, firer: Group, target: Group, roll: Roll) -> int:
    """Return the damage of each hit."""
    damage = 1 if firer.design.guided and target.design.colossal else firer.design.unit.damage
    damage = max(1, changed(damage, stat_rules(battle, firer, Stat.DAMAGE, roll, target)))
    damage = max(1, changed(damage, stat_rules(battle, target, Stat.DAMAGE_TAKEN, roll, firer)))
    return damage * storm_factor(battle, target) if roll is Roll.SPACE else damage


def experience_edge(firer: Group, target: Group) -> int:
    """Step 3: +1 for the more experienced firer, and -1 for one that is two or more levels behind."""
    if not (firer.design.seasoned and target.design.seasoned):
        return 0
    lead = firer.experience - target.experience
    return 1 if lead > 0 else -1 if lead < -1 else 0


def can_board(battle: Battle, firer: Group, target: Group) -> bool:
    return firer.design.boards and is_boardable(battle, target)


def is_boardable(battle: Battle, target: Group) -> bool:
    return (
        target.design.unit.kind is UnitKind.SHIP
        and target.design.seasoned
        and not target.design.colossal
        and empty_ships(battle, target) > 0
        and not special_rules(battle, target, Special.NO_BOARDING)
    )


def boarding(battle: Battle, firer: Group, target: Group, party: Term | None = None) -> Attack:
    """Return a try at capturing a ship (step 26).

    A `party` is the strength of boarders from an ordinary ship, whom Security and experience do not touch.
    """
    roll = Roll.PARTY if party else Roll.BOARDING
    attack = figure(party or Term("boarding", firer.design.attack))
    attack = amended(attack, stat_rules(battle, firer, Stat.ATTACK, roll))
    theirs = profile(battle, target)
    hull = theirs.value(Stat.HITS, theirs.size, Roll.BOARDING) + (target.experience == LEGENDARY)
    changes = [Term("hull", -hull)]
    if party is None:
        changes.append(Term("Security", -_security(battle, target)))
        changes.append(Term("experience", experience_edge(firer, target)))
    others = (*(term for term in changes if term.value), *_card_terms(battle, firer, target, roll))
    total = attack.total + sum(term.value for term in others)
    found = Attack(
        strength=attack.terms,
        other_terms=others,
        total=total,
        damage=0,
        roll=Roll.BOARDING,
        boarding=True,
        first_ship_differs=_first_ship_differs(battle, firer, roll),
        reads_dice=battle.cards.rerolls_volleys,
    )
    return _with_cards(battle, found, firer, target)


def _security(battle: Battle, ship: Group) -> int:
    own = ship.design.unit.force is not None
    return ship.design.level(Tech.SECURITY) if own else battle.owner(ship.owner).security
