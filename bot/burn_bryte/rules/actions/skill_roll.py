"""The skill roll: as many dice as the complexity, which succeed if no face repeats."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.core.dice import Dice

LEAST_COMPLEXITY = 2


class SkillRoll(Struct, frozen=True):
    sides: int
    faces: tuple[int, ...]
    passed: bool
    chance: float


def passes(faces: Sequence[int]) -> bool:
    return len(set(faces)) == len(faces)


def roll(dice: Dice, sides: int, complexity: int) -> SkillRoll:
    faces = tuple(map(dice.roll, (sides,) * complexity))
    return SkillRoll(sides, faces, passes(faces), chance(sides, complexity))


def repeated(faces: Sequence[int]) -> int:
    """The index of a die that repeats an earlier one. Rerolling any such die is as good as any other."""
    return next(index for index, face in enumerate(faces) if face in faces[:index])


def chance(sides: int, complexity: int, advantages: int = 0) -> float:
    """The exact chance of success, if up to that many Advantages are spent on rerolls."""
    return _chance(sides, complexity, 0, complexity + advantages)


def rescue_chance(sides: int, faces: Sequence[int], advantages: int) -> float:
    """The exact chance that rerolls turn these faces into a success."""
    return _chance(sides, len(faces), len(set(faces)), advantages)


def _chance(sides: int, wanted: int, different: int, throws: int) -> float:
    # A die or a reroll either shows a new face or changes nothing, so both are simply throws.
    if different == wanted:
        return 1.0
    if wanted > sides or throws < wanted - different:
        return 0.0
    # The chance of getting the faces still wanted, by how many throws can be wasted.
    chances = [1.0] * (throws - (wanted - different) + 1)
    for showing in reversed(range(different, wanted)):
        fresh, stay = (sides - showing) / sides, 0.0
        for spare, gain in enumerate(chances):
            stay = chances[spare] = fresh * gain + (1 - fresh) * stay
    return chances[-1]
