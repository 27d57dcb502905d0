"""Choosing Groups from a roster: by ticking them, or by their place."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from discord import ButtonStyle

from bot.narration.english import count, grouped, lines, listing
from bot.narration.markdown import escape
from bot.rules.core.prompts import Choice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.narration.books import NO_PLACE, group_label
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.space_empires.empire.screens import Ticked
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, on_page, page_of, picked


class ChooserControl(IntEnum):
    """Which control of the chooser was used, as its `index`."""

    NONE = 0
    PLACES = 1
    GROUPS = 2
    DONE = 3


def names(groups: Iterable[EmpireGroup], most: int = 12) -> str:
    """Return the Groups' counters, as Markdown."""
    return escape(listing((group.name for group in groups), most))


def group_choices(groups: Iterable[EmpireGroup], catalogue: Catalogue) -> list[Choice]:
    return [Choice(str(group.id), group_label(group, catalogue), group.place) for group in groups]


def place_choices(groups: Iterable[EmpireGroup]) -> list[Choice]:
    """Return a choice for each place, whose value is the id of its first Group."""
    return [
        Choice(str(there[0].id), there[0].place or NO_PLACE, listing((one.name for one in there), 8))
        for there in grouped(groups, lambda group: place_key(group.place)).values()
    ]


def beside(groups: Sequence[EmpireGroup], id: int | str) -> list[EmpireGroup]:
    """Return those at the same place as the Group with this id."""
    keys = {place_key(group.place) for group in groups if str(group.id) == str(id)}
    return [group for group in groups if place_key(group.place) in keys]


async def choose(
    call: Call,
    control: Control,
    groups: Sequence[EmpireGroup],
    catalogue: Catalogue,
    heading: str,
    confirm: str,
    buttons: Sequence[Button],
    already: Sequence[int] = (),
) -> list[EmpireGroup] | None:
    """Answer one use of the chooser, and return the Groups once they are chosen. A place is chosen at once.

    Each of its controls is `control` again, with only its `index`, `draft` and `page` changed.
    """
    ids = (await recall(call, control.draft, Ticked)).ids if control.draft else list(already)
    choices, turned = group_choices(groups, catalogue), call.inputs.next_page
    page = page_of(choices, next((str(group.id) for group in groups if group.id in ids), ""))
    if (
        control.index == ChooserControl.PLACES
        and not turned
        and (there := beside(groups, call.inputs.choice))
    ):
        return there
    if control.index == ChooserControl.GROUPS:
        shown = {int(choice.value) for choice in on_page(choices, control.page)}
        ids = [*(id for id in ids if id not in shown), *map(int, picked(choices, call.inputs.values))]
        control, page = control.but(draft=await remember(call, Ticked(ids))), control.page + turned
    chosen = [group for group in groups if group.id in ids]
    if control.index == ChooserControl.DONE and chosen:
        return chosen
    places = control.but(
        index=ChooserControl.PLACES.value,
        page=control.page + 1 if control.index == ChooserControl.PLACES else 0,
    )
    ticks = control.but(index=ChooserControl.GROUPS.value, page=page)
    label = f"{confirm} {count(len(chosen), 'Group')}" if chosen else confirm
    done = Button(
        label, control.but(index=ChooserControl.DONE.value, page=0), ButtonStyle.success, bool(chosen)
    )
    blocks: list[Block] = [
        lines(heading, chosen and f"**Ticked**: {names(chosen, 40)}"),
        Menu("Everything at a place", places, place_choices(groups)),
        Menu("Or tick Groups", ticks, choices, {str(id) for id in ids}, several=True),
        [done, *buttons],
    ]
    await call.show(Screen(blocks, BLUE))
    return None
