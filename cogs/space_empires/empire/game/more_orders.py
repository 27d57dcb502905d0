"""The sheet's second screen, with a menu for each of the rarer orders."""

from enum import StrEnum

from bot.refusals import Stale
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.sheet import menus
from bot.space_empires.economy.sheet.working import work_out
from bot.space_empires.narration import books as words
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.game import sheet
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.game.sessions import player, rule
from cogs.space_empires.empire.game.sheet import SheetVerb
from cogs.ui.controls import UNKNOWN, Control
from cogs.ui.layout import GOLD, Block, Button, Menu, Screen

FEATURE = Feature()

_HINT = "-# What you scuttle here is still maintained this phase. To save that, scuttle it from your roster."
_MENUS = {
    "join": ("Buy one for a Group", menus.joining_offers),
    "vary": ("Less tech, or a new counter", menus.variation_offers),
    "scuttle": ("Scuttle a Group", menus.scuttling_offers),
    "demolish": ("Remove a Facility", menus.removal_offers),
    "equip": ("Research a drawn ability", menus.ability_offers),
}


class MoreVerb(StrEnum):
    PICK = "game.sheet.more.pick"


@FEATURE.handles(SheetVerb.MORE, who=rule(player))
async def _show(call: Call, control: Control) -> None:
    _, own = await sheet.look(call)
    worked, plain = work_out(own.books, own.catalogue), control.but(name="", page=0)
    blocks: list[Block] = [f"### More orders\n**Left: {words.points(worked.left)}**", _HINT]
    for name, (hint, offers) in _MENUS.items():
        if choices := sheet.offered(offers(own.books, worked)):
            page = control.page if control.name == name else 0
            blocks.append(Menu(hint, plain.but(verb=MoreVerb.PICK, name=name, page=page), choices))
    buttons = [
        Button("Design a Unique Ship", plain.but(verb=SheetVerb.FORM, name="design")),
        Button("My sheet", plain.but(verb=GameVerb.SHEET)),
    ]
    await call.show(Screen([*blocks, buttons], GOLD))


@FEATURE.handles(MoreVerb.PICK, who=rule(player))
async def _pick(call: Call, control: Control) -> None:
    def take(books: Books, catalogue: Catalogue) -> Books:
        offers = _MENUS[control.name][1](books, work_out(books, catalogue))
        return sheet.take_offer(offers, call.inputs.choice, books, catalogue)

    if control.name not in _MENUS:
        raise Stale(UNKNOWN)
    if call.inputs.next_page:
        await _show(call, control.but(page=control.page + 1))
    else:
        await sheet.show(call, *await sheet.edit(call, take))
