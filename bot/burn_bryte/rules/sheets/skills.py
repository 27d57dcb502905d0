"""Skill dice. A character always keeps at least one skill at each size."""

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import DIE_SIZES, DieSize, Skill
from bot.burn_bryte.rules.setup.belongings import SKILL_CHOICES, Character, set_skill
from bot.burn_bryte.rules.sheets.form import SheetEdit, SheetForm
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, SomeOf
from bot.rules.core.refusals import IllegalChoice


def skills_at(character: Character, sides: int) -> tuple[Skill, ...]:
    return tuple(skill for skill in Skill if character.die(skill) == sides)


def missing_sizes(character: Character) -> list[DieSize]:
    """The sizes at which they have no skill, and so can never tick a Nova box."""
    return [sides for sides in DIE_SIZES if not skills_at(character, sides)]


def is_last_of_its_size(character: Character, skill: Skill) -> bool:
    return len(skills_at(character, character.die(skill))) == 1


def can_raise(character: Character, skill: Skill) -> bool:
    return character.die(skill) < DIE_SIZES[-1] and not is_last_of_its_size(character, skill)


def raised(character: Character, skill: Skill) -> Character:
    """The character with that skill one size larger."""
    sides = character.die(skill)
    if sides == DIE_SIZES[-1]:
        raise IllegalChoice(f"{skill.title()} is already d{sides}, the largest die.", "Raise another skill.")
    if is_last_of_its_size(character, skill):
        raise IllegalChoice(
            f"{skill.title()} is {character.name}'s last d{sides} skill, and one of each size stays.",
            f"Raise another skill to d{sides} first." if sides > DIE_SIZES[0] else "Raise another skill.",
        )
    return set_skill(character, skill, sides + 2)


def skills_form(character: Character) -> SheetForm:
    """The form for skill dice. A skill that is picked at a new size leaves its old one."""
    sizes = DIE_SIZES[:0:-1]

    def apply(command: Command) -> SheetEdit:
        dice = {}
        for skill in Skill:
            picked = [sides for sides in sizes if skill in command.several(f"d{sides}")]
            new = [sides for sides in picked if sides != character.die(skill)] or picked
            if len(new) > 1:
                raise IllegalChoice(f"{skill.title()} is under d{new[0]} and d{new[1]}.", "Keep it in one.")
            if new:
                dice[skill] = new[0]
        changed = replace(character, skills=dice)
        for sides in missing_sizes(changed):
            if skills_at(character, sides):
                raise IllegalChoice(f"That leaves no d{sides} skill.", "Keep at least one of each size.")
        return SheetEdit(changed)

    fields = tuple(
        SomeOf(
            f"d{sides}",
            f"d{sides}" + (" (the rest are d4)" if sides == sizes[-1] else ""),
            SKILL_CHOICES,
            0,
            len(Skill),
            skills_at(character, sides),
        )
        for sides in sizes
    )
    return SheetForm(Action("skills", "Skills", fields), apply)
