"""The button for a lesson's next exercise."""

from enum import StrEnum

from discord import ButtonStyle

from bot.battles.model.table import Table
from bot.battles.playing.lessons import LessonPage
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import Button


class Learn(StrEnum):
    NEXT = "learn"
    AFRESH = "relearn"


def buttons(table: Table, page: LessonPage) -> list[Button]:
    """The page's one button, if it has one. It is good for this step of the battle alone."""
    control = Control(Learn.AFRESH if page.strayed else Learn.NEXT, table.id, table.saved.step)
    return [Button(forms.label(page.label, page.chance), control, ButtonStyle.success)] if page.label else []
