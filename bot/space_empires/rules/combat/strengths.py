"""A Group's attack and defense where it fights. Tokens, targeting, retreat and shots all read them here."""

from bot.space_empires.rules.effects.profiles import profile, special_rules, stat_rules
from bot.space_empires.rules.enums import Fate, Phase, Term, Terrain, UnitKind
from bot.space_empires.rules.model.cards import StatRule
from bot.space_empires.rules.model.figures import Figure, Strengths
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.profile import terms
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.units.designs import Design, printed_attack
from bot.space_empires.rules.units.effects import Roll, Special, Stat


def figure(printed: Term, *changes: tuple[str, int]) -> Figure:
    """Return a printed value plus each change that is not 0."""
    terms = (printed, *(Term(label, value) for label, value in changes if value))
    return Figure(sum(term.value for term in terms), terms)


def strengths(battle: Battle, group: Group) -> Strengths:
    """Return the Group's strengths in this battle, before anything that depends on its opponent."""
    table = battle.figures.strengths
    if (found := table.get(group.mark)) is None:
        found = table[group.mark] = _with_cards(battle, group, _without_cards(battle, group))
    return found


def _without_cards(battle: Battle, group: Group) -> Strengths:
    if group.design.unit.kind is UnitKind.GROUND:
        return ground_strengths(group)
    return space_strengths(group.design, terrain_around(battle, group))


def terrain_around(battle: Battle, group: Group) -> tuple[Terrain, ...]:
    """Return the terrain that changes the Group's strengths. Over a colony, only Asteroids do (5.8.1)."""
    if (
        not battle.terrain
        or battle.fate is Fate.SHATTERED
        or special_rules(battle, group, Special.KEEPS_DEFENSE)
    ):
        return ()
    if battle.phase is Phase.BOMBARDMENT:
        return tuple(one for one in battle.terrain if one is Terrain.ASTEROIDS)
    return battle.terrain


def _with_cards(battle: Battle, group: Group, plain: Strengths) -> Strengths:
    roll = profile(battle, group).roll
    if battle.phase is Phase.BOMBARDMENT and roll is Roll.SPACE:
        roll = Roll.COLONY
    attack, defense = stat_rules(battle, group, Stat.ATTACK, roll), stat_rules(battle, group, Stat.DEFENSE)
    if roll is Roll.SPACE and Terrain.QUASAR in terrain_around(battle, group):
        defense = []
    on_counter = stat_rules(battle, group, Stat.ATTACK, Roll.BOARDING) if group.design.boards else attack
    return Strengths(
        attack=amended(plain.attack, on_counter),
        shot=amended(plain.shot, attack),
        shot_at_fighters=amended(plain.shot_at_fighters, attack),
        defense=amended(plain.defense, defense),
        defense_against_point_defense=amended(plain.defense_against_point_defense, defense),
        attack_tech=plain.attack_tech,
    )


def amended(plain: Figure, rules: list[StatRule]) -> Figure:
    """Return a figure with what cards do to its printed value."""
    added = terms(plain.terms[0].value, rules) if rules else []
    return Figure(plain.total + sum(term.value for term in added), (*plain.terms, *added)) if added else plain


def space_strengths(design: Design, terrain: tuple[Terrain, ...]) -> Strengths:
    """Return a ship's strengths: printed value, then tech, then what the terrain cancels (steps 4 and 5)."""
    cancelled = design.attack_tech if Terrain.ASTEROIDS in terrain else 0
    tech = (("Attack tech", design.attack_tech), ("Asteroids", -cancelled))
    attack = figure(Term("attack", printed_attack(design)), *tech)
    shot = figure(Term("attack", 1), *tech) if design.boards else attack
    point_defense, defense = design.point_defense, _defense(design, terrain, 0)
    return Strengths(
        attack=attack,
        shot=shot,
        shot_at_fighters=figure(Term("Point Defense", point_defense), *tech) if point_defense else shot,
        defense=defense,
        defense_against_point_defense=_defense(design, terrain, design.evasion)
        if design.evasion
        else defense,
        attack_tech=design.attack_tech - cancelled,
    )


def _defense(design: Design, terrain: tuple[Terrain, ...], evasion: int) -> Figure:
    changes = [("Defense tech", design.defense_tech), ("evasion", evasion)]
    if Terrain.QUASAR in terrain:
        changes.append((Terrain.QUASAR.label, -(design.defense + design.defense_tech + evasion)))
    elif Terrain.NEBULA in terrain:
        changes.append((Terrain.NEBULA.label, -design.defense_tech))
    return figure(Term("defense", design.defense), *changes)


def ground_strengths(group: Group) -> Strengths:
    """Return a ground unit's strengths, which depend on its side and never on tech or terrain (step 21)."""
    design, printed = group.design, group.design.attack
    if group.side == DEFENDING and design.unit.defending_attack is not None:
        printed = design.unit.defending_attack + design.modifiers.attack
    attack, defense = figure(Term("attack", printed)), figure(Term("defense", design.defense))
    return Strengths(attack, attack, attack, defense, defense, 0)
