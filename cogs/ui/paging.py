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
    turn = [Button("◀ Earlier", control.but(page=page - 1))] if page else []
    turn += [Button("Later ▶", control.but(page=page + 1))] if page + 1 < len(every) else []
    return [f"{every[page]}\n-# Page {page + 1} of {len(every)}", turn]
