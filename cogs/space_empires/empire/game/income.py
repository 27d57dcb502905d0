"""Keeping up what the next sheet will collect: Pipelines, blockades, Minerals and Wrecks, at a tap each."""

from enum import StrEnum

from msgspec.structs import replace

from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.rules.core.prompts import Choice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster.colonies import set_colony
from bot.space_empires.narration import books as words
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire import colonies
from cogs.space_empires.empire.game import books as books_screen
from cogs.space_empires.empire.game.controls import GameVerb, back
from cogs.space_empires.empire.screens import BACK, digest
from cogs.space_empires.own_empire import Own, of_books
from cogs.ui.controls import UNKNOWN, Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, on_page, picked
from cogs.ui.paging import paged

FEATURE = Feature()

_MARKS = {"piped": "Tick the colonies on your Pipelines", "blockaded": "Tick the blockaded colonies"}
_CARGO = {"5": "Mineral 5", "10": "Mineral 10", "wreck": "Space Wreck"}


class IncomeVerb(StrEnum):
    MARK = "game.income.mark"
    DELIVER = "game.income.deliver"


def _markable(books: Books, mark: str) -> list[Colony]:
    return [one for one in books.estate.colonies if not (mark == "piped" and one.homeworld)]


def _choice(colony: Colony) -> Choice:
    return Choice(str(digest(colony.name)), colony.name)


def _choices(books: Books, mark: str) -> list[Choice]:
    return list(map(_choice, _markable(books, mark)))


def _menu(books: Books, mark: str, pressed: Control) -> Menu:
    choices, page = _choices(books, mark), pressed.page if pressed.name == mark else 0
    control = Control(IncomeVerb.MARK, ref=pressed.ref, name=mark, page=page, index=digest(choices))
    marked = [_choice(one).value for one in _markable(books, mark) if getattr(one, mark)]
    return Menu(_MARKS[mark], control, choices, marked, several=True)


async def _show(call: Call, own: Own, pressed: Control, *news: Block) -> None:
    books, control = own.books, Control(GameVerb.INCOME, ref=pressed.ref)
    text = lines("### Income", words.colonies(books.estate))
    blocks = [*news, *paged(text, control.but(page=pressed.page if pressed.verb == control.verb else 0))]
    for mark in _MARKS:
        if _markable(books, mark):
            blocks += [f"-# {mark.title()}", _menu(books, mark, pressed)]
    if books.estate.colonies:
        deliver = control.but(verb=IncomeVerb.DELIVER)
        blocks += [
            "-# Delivered",
            [Button(f"+ {label}", deliver.but(name=name)) for name, label in _CARGO.items()],
        ]
    last = back(GameVerb.SHEET, control, "My sheet") if books.sheet else BACK
    await call.show(Screen([*blocks, [Button("Add or change colonies", colonies.SHOW), last]], BLUE))


@FEATURE.handles(GameVerb.INCOME, who=allow.anyone)
async def _open(call: Call, control: Control) -> None:
    await _show(call, await books_screen.look(call), control)


@FEATURE.handles(IncomeVerb.MARK, who=allow.anyone)
async def _mark(call: Call, control: Control) -> None:
    def mark(books: Books, _: Catalogue) -> Books:
        choices = _choices(books, control.name)
        if control.name not in _MARKS or digest(choices) != control.index:
            raise NotNow("Your colonies have changed since that menu was shown.", "Open Income again.")
        shown, ticked = on_page(choices, control.page), picked(choices, call.inputs.values)
        for colony in _markable(books, control.name):
            if (choice := _choice(colony)) in shown:
                books = set_colony(books, replace(colony, **{control.name: choice.value in ticked}))
        return books

    done = await books_screen.change(call, of_books(mark))
    await _show(call, done.own, control.but(page=control.page + call.inputs.next_page))


def _depot(books: Books) -> Colony:
    """Return the colony that takes a delivery. Which one it is matters only under a blockade."""
    if not books.estate.colonies:
        raise NotNow("You have no colony to deliver it to.", "Add your colonies first.")
    return min(books.estate.colonies, key=lambda one: (one.blockaded, not one.homeworld, -one.cp))


@FEATURE.handles(IncomeVerb.DELIVER, who=allow.anyone)
async def _deliver(call: Call, control: Control) -> None:
    def deliver(books: Books, _: Catalogue) -> Books:
        colony = _depot(books)
        if control.name == "wreck":
            return set_colony(books, replace(colony, wrecks=colony.wrecks + 1))
        return set_colony(books, replace(colony, minerals=(*colony.minerals, int(control.name))))

    if control.name not in _CARGO:
        raise Stale(UNKNOWN)
    done = await books_screen.change(call, of_books(deliver))
    news = f"A **{_CARGO[control.name]}** is at {escape(_depot(done.old.books).name)}."
    await _show(call, done.own, control, news, done.undo)
