"""Long text a page at a time."""

from bot.narration.markdown import pages
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Button

PAGE = 3500


def paged(text: str, control: Control) -> list[Block]:
    """The page of `text` that the control names, with buttons to the others."""
    every = pages(text, PAGE)
    page = min(control.page, len(every) - 1)
    if len(every) == 1:
        return [every[0]]
    return [f"{every[page]}\n-# Page {page + 1} of {len(every)}", turning(control, page, len(every) - 1)]


def turning(control: Control, page: int, last: int, back: str = "Earlier", on: str = "Later") -> list[Button]:
    """The buttons to the pages on either side of this one."""
    before = [Button(f"◀ {back}", control.but(page=page - 1))] if page else []
    return before + ([Button(f"{on} ▶", control.but(page=page + 1))] if page < last else [])
