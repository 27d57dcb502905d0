"""A form that changes a sheet, and the fields that several forms share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.burn_bryte.rules.enums import Category, Skill
from bot.burn_bryte.rules.setup.belongings import SKILL_CHOICES, Character
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, OneOf

EVERY_SKILL = "every"
NONE = "none"
"""The choice that leaves a field unanswered."""

_SCOPES = (
    Choice(EVERY_SKILL, "Every skill"),
    *(Choice(category, f"{category.title()} skills") for category in Category),
    *SKILL_CHOICES,
)


class SheetEdit(NamedTuple):
    character: Character
    told: str = ""
    """What was done, in plain text, if the sheet would not make that plain."""
    to_party: int = 0
    """Argent that has left the sheet for the party's purse."""
    ability: str = ""
    """The name of an ability whose own page should be shown next."""
    reward: str = ""
    """What was gained, in plain text, for the journal. It gives away nothing of the story path."""


class SheetForm(NamedTuple):
    action: Action
    """Of at most five fields, none with more than 25 choices."""
    apply: Callable[[Command], SheetEdit]
    in_battle: bool = False
    """Whether it can be used on a character who is in a battle."""


def one_of(name: str, label: str, labels: Mapping[str, str], default: str | None) -> OneOf:
    return OneOf(name, label, tuple(Choice(value, text) for value, text in labels.items()), default)


def affected_skills_field(present: Skill | Category | None = None) -> OneOf:
    """Asks which skills something touches."""
    return OneOf("scope", "Which skills", _SCOPES, present or EVERY_SKILL)


def affected_skills(command: Command) -> tuple[Skill | None, Category | None]:
    """The answer to `affected_skills_field`. With neither, it is every skill."""
    picked = command.text("scope")
    skill = next((one for one in Skill if one == picked), None)
    return skill, next((one for one in Category if one == picked), None)
