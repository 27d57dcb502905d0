"""A Group's attack and defense where it fights. Tokens, targeting, retreat and shots all read them here."""

from msgspec import Struct
from msgspec.structs import replace

from bot.space_empires.rules.effects.profiles import Profile, Rule, profile, terms
from bot.space_empires.rules.enums import Fate, Phase, Terrain, UnitKind
from bot.space_empires.rules.model.events import Term
from bot.space_empires.rules.model.state import DEFENDING, Battle, Group
from bot.space_empires.rules.units.designs import Design, printed_attack
from bot.space_empires.rules.units.effects import Roll, Stat

_GROUND = UnitKind.GROUND


class Figure(Struct, frozen=True):
    """A number with its working. `figure` adds the terms up, so the two cannot differ."""

    total: int
    terms: tuple[Term, ...]


class Strengths(Struct, frozen=True):
    attack: Figure
    """As on its counter: a Missile Boat's is its Missile's, and a Boarding Ship's is for boarding."""
    shot: Figure
    """The attack of its ordinary shot."""
    shot_at_fighters: Figure
    defense: Figure
    defense_against_point_defense: Figure
    attack_tech: int
    """As much of it as works here."""


def figure(printed: Term, *changes: tuple[str, int]) -> Figure:
    """Return a printed value plus each change that is not 0."""
    terms = (printed, *(Term(label, value) for label, value in changes if value))
    return Figure(sum(term.value for term in terms), terms)


def strengths(battle: Battle, group: Group, cards: bool = True) -> Strengths:
    """Return the Group's strengths in this battle, before anything that depends on its opponent."""
    design, terrain = group.design, battle.terrain
    if battle.cards is not None and cards:
        own = profile(battle, group)
        if Strengths not in own.memo:
            own.memo[Strengths] = _with_cards(battle, own, strengths(battle, group, cards=False))
        changed: Strengths = own.memo[Strengths]
        return changed
    if design.unit.kind is _GROUND:
        return ground_strengths(group)
    if terrain and (battle.phase is Phase.BOMBARDMENT or battle.fate is Fate.SHATTERED):
        terrain = ()
    found: Strengths | None = design.memo.get(terrain)
    return found or space_strengths(design, terrain)


def _with_cards(battle: Battle, own: Profile, plain: Strengths) -> Strengths:
    roll = Roll.COLONY if battle.phase is Phase.BOMBARDMENT and own.roll is Roll.SPACE else own.roll
    attack, defense = own.always(Stat.ATTACK, roll), own.always(Stat.DEFENSE)
    if roll is Roll.SPACE and Terrain.QUASAR in battle.terrain:
        defense = []
    return replace(
        plain,
        attack=amended(plain.attack, own.always(Stat.ATTACK, Roll.BOARDING) if own.design.boards else attack),
        shot=amended(plain.shot, attack),
        shot_at_fighters=amended(plain.shot_at_fighters, attack),
        defense=amended(plain.defense, defense),
        defense_against_point_defense=amended(plain.defense_against_point_defense, defense),
    )


def amended(plain: Figure, rules: list[Rule]) -> Figure:
    """Return a figure with what cards do to its printed value."""
    return figure(
        plain.terms[0], *((t.label, t.value) for t in (*plain.terms[1:], *terms(plain.terms[0].value, rules)))
    )


def space_strengths(design: Design, terrain: tuple[Terrain, ...]) -> Strengths:
    """Return a ship's strengths: printed value, then tech, then what the terrain cancels (steps 4 and 5)."""
    if terrain not in design.memo:
        cancelled = design.attack_tech if Terrain.ASTEROIDS in terrain else 0
        tech = (("Attack tech", design.attack_tech), (Terrain.ASTEROIDS.label, -cancelled))
        attack = figure(Term("attack", printed_attack(design)), *tech)
        shot = figure(Term("attack", 1), *tech) if design.boards else attack
        point_defense = figure(Term("Point Defense", design.point_defense), *tech)
        design.memo[terrain] = Strengths(
            attack=attack,
            shot=shot,
            shot_at_fighters=point_defense if design.point_defense else shot,
            defense=_defense(design, terrain, 0),
            defense_against_point_defense=_defense(design, terrain, design.evasion),
            attack_tech=design.attack_tech - cancelled,
        )
    found: Strengths = design.memo[terrain]
    return found


def _defense(design: Design, terrain: tuple[Terrain, ...], evasion: int) -> Figure:
    changes = [("Defense tech", design.defense_tech), ("evasion", evasion)]
    if Terrain.QUASAR in terrain:
        changes.append((Terrain.QUASAR.label, -(design.defense + design.defense_tech + evasion)))
    elif Terrain.NEBULA in terrain:
        changes.append((Terrain.NEBULA.label, -design.defense_tech))
    return figure(Term("defense", design.defense), *changes)


def ground_strengths(group: Group) -> Strengths:
    """Return a ground unit's strengths, which depend on its side and never on tech or terrain (step 21)."""
    design = group.design
    if group.side not in design.memo:
        printed = design.attack
        if group.side == DEFENDING and design.unit.defending_attack is not None:
            printed = design.unit.defending_attack + design.modifiers.attack
        attack, defense = figure(Term("attack", printed)), figure(Term("defense", design.defense))
        design.memo[group.side] = Strengths(attack, attack, attack, defense, defense, 0)
    found: Strengths = design.memo[group.side]
    return found
