"""An empire's colonies, as the board has them."""

from collections.abc import Sequence
from enum import StrEnum

from bot.narration.english import lines, listing
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.rules.core.prompts import Action, Choice, Text
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import colonies
from bot.space_empires.narration import books as words
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire.screens import BACK, PanelSection, digest
from cogs.space_empires.own_empire import Own, change_empire, look, of_books
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen
from cogs.ui.paging import paged

FEATURE = Feature()

MOST_FOUNDERS = 5
_FEATURES = "CP, then any of: Barren, piped, blockaded, Mineral 5, Wreck, Industrial Center"


class ColonyVerb(StrEnum):
    SHOW = "empire.colonies"
    FORM = "empire.colony"
    FILLED = "empire.colony.filled"
    FOUNDED = "empire.colony.founded"


SHOW = Control(ColonyVerb.SHOW)


async def section(_: Call, own: Own) -> PanelSection:
    held = own.books.estate.colonies
    text = held and f"**Colonies**: {len(held)}, worth {sum(colony.cp for colony in held)} CP"
    return PanelSection(text or "", [Button("Colonies", SHOW)] if own.empire.roster else [])


async def _show(call: Call, own: Own, control: Control, *news: Block) -> None:
    """A colony is known by its digest, so that a form for one that has changed is stale."""
    estate, form = own.books.estate, Control(ColonyVerb.FORM)
    choices = [Choice(str(digest(one)), one.name, colonies.describe(one)) for one in estate.colonies]
    hint = "-# A battle that is fought at one of these is written back to it."
    blocks = [
        *news,
        *paged(lines(words.colonies(estate), hint), control),
        Menu("Change or remove one", form.but(name="menu", page=control.index), choices),
        [Button("Add colonies", form), BACK],
    ]
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(ColonyVerb.SHOW, who=allow.anyone)
async def _colonies(call: Call, control: Control) -> None:
    await _show(call, await look(call), control)


def _meant(books: Books, control: Control) -> Colony | None:
    found = [colony for colony in books.estate.colonies if digest(colony) == control.ref]
    if control.ref and not found:
        raise Stale("That colony has changed.", "Open /empire again.")
    return found[0] if found else None


def _form(colony: Colony | None) -> Action:
    if colony is None:
        text = Text("colonies", "Colonies", 4000, example="Homeworld: 30\nVega: 5, piped", hint=_FEATURES)
        return Action("colonies", "Add colonies", (text,))
    text = Text("colonies", "Clear this to remove it", 1000, False, colonies.describe(colony), hint=_FEATURES)
    return Action("colonies", f"Change {colony.name}", (text,))


@FEATURE.handles(ColonyVerb.FORM, who=allow.anyone, opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await call.acknowledge()
        await _show(call, await look(call), SHOW.but(index=control.page + 1))
        return
    if call.inputs.choice.isdecimal():
        control = control.but(ref=int(call.inputs.choice[:10]), name="")
    form = _form(_meant((await look(call)).books, control))
    await modals.open_modal(call, form, control.but(verb=ColonyVerb.FILLED))


@FEATURE.handles(ColonyVerb.FILLED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    def change(books: Books, _: Catalogue) -> Books:
        old = _meant(books, control)
        if old and not read:
            return colonies.remove_colony(books, old.name)
        for colony in read:
            books = colonies.set_colony(books, colony, old.name if old and colony is read[0] else "")
        return books

    async with modals.offering_retry(call, control.but(verb=ColonyVerb.FORM)):
        read = colonies.read_colonies(call.inputs.text("colonies"))
        done = await change_empire(call, of_books(change))
        if read:
            news = f"Entered **{escape(listing((one.name for one in read), 12))}**."
        else:
            gone = _meant(done.old.books, control)
            news = f"Removed **{escape(gone.name)}**." if gone else "Nothing was changed."
        new = [one for one in read if not (one.cp or control.ref or done.old.books.estate.colony(one.name))]
        await _show(call, done.own, SHOW, news, done.undo, *_founders(done.own, new))


def _founders(own: Own, new: Sequence[Colony]) -> list[Block]:
    """Ask about the Colony Ships that still stand where these colonies are."""
    ships = [ship for one in new for ship in colonies.possible_founders(own.books, one.name, own.catalogue)]
    buttons = [
        Button(f"{ship.name} founded {ship.place}", Control(ColonyVerb.FOUNDED, ref=ship.id))
        for ship in ships[:MOST_FOUNDERS]
    ]
    return ["If a Colony Ship has become a colony, take it off your roster:", buttons] if ships else []


@FEATURE.handles(ColonyVerb.FOUNDED, who=allow.anyone)
async def _founded(call: Call, control: Control) -> None:
    done = await change_empire(
        call, of_books(lambda books, rules: colonies.use_up(books, control.ref, rules))
    )
    ship = done.old.books.estate.group(control.ref)
    await _show(call, done.own, SHOW, f"Took **{escape(ship.name)}** off your roster.", done.undo)
