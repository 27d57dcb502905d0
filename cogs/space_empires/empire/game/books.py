"""A player's own books: each closed phase, corrections between phases, and the workbook."""

from enum import StrEnum

from bot.games import SPACE_EMPIRES
from bot.narration.english import lines
from bot.refusals import NotNow
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Text
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import NOTHING, Purse
from bot.space_empires.economy.model.limits import MOST_POINTS
from bot.space_empires.economy.roster import corrections
from bot.space_empires.economy.sheet import phases
from bot.space_empires.narration import books as words
from bot.store import guild
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import changing_belongings
from cogs.interactions.features import Feature
from cogs.space_empires import own_empire
from cogs.space_empires.empire.game import board, screen, sessions
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.screens import BACK, digest, reason_field
from cogs.space_empires.own_empire import Altered, Change, Own, of_books
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, page_of
from cogs.ui.paging import paged

FEATURE = Feature()


class BooksVerb(StrEnum):
    PICK = "game.books.pick"
    DOWNLOAD = "game.books.download"
    CORRECTED = "game.books.corrected"
    CLOSE = "game.books.close"


async def look(call: Call) -> Own:
    async with sessions.seen(call) as session:
        return await session.own(call.user)


async def change(call: Call, how: Change) -> Altered:
    """Change the caller's empire in the control's campaign, in a way that they can undo."""
    async with sessions.seen(call) as session:
        campaign = session.campaign
    async with changing_belongings(call, SPACE_EMPIRES, campaign=campaign) as made:
        done = await own_empire.write(made.db, campaign, call.user, how)
    return done._replace(undo=made.buttons)


def _is_stranded(session: sessions.Session, books: Books, user: int) -> bool:
    """Return whether these books came in a file from a game that is not this campaign's."""
    return books.playing and not (session.game.running and user in session.clock.remaining)


async def show(call: Call, phase: int, *news: Block, menu_page: int | None = None) -> None:
    """Show a closed phase or, with 0, the latest and what has been entered since."""
    async with sessions.seen(call) as session:
        books, pressed = (await session.own(call.user)).books, call.control
    control = Control(GameVerb.BOOKS, ref=pressed.ref, index=phase)
    page = next((one for one in books.pages if one.phase == phase), books.pages[-1] if books.pages else None)
    latest = page is None or page is books.pages[-1]
    text = lines(
        words.page(page) if page else "### Your books\nNo phase has closed yet.",
        latest and words.since(books),
    )
    choices = [Choice(str(one.phase), f"Economic Phase {one.phase}") for one in reversed(books.pages)]
    at = page_of(choices, str(phase)) if menu_page is None else menu_page
    buttons = [
        Button("Income", control.but(verb=GameVerb.INCOME, index=0)),
        Button("Correct", control.but(verb=GameVerb.CORRECT_FORM, index=0)),
        Button("Export", control.but(verb=BooksVerb.DOWNLOAD)),
    ]
    if _is_stranded(session, books, call.user):
        text += "\n⚠️ These books are from a game that is not being played here."
        buttons.append(Button("Close them", control.but(verb=BooksVerb.CLOSE)))
    blocks = [
        *news,
        *paged(text, control.but(page=pressed.page if pressed.verb == control.verb else 0)),
        Menu("Another phase", control.but(verb=BooksVerb.PICK, page=at), choices) if choices[1:] else "",
        [*buttons, BACK],
    ]
    await call.show(Screen(blocks, BLUE))


@FEATURE.handles(GameVerb.BOOKS, BooksVerb.PICK, who=allow.anyone)
async def _open(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await show(call, control.index, menu_page=control.page + 1)
    else:
        await show(call, int(call.inputs.choice[:3]) if call.inputs.choice.isdecimal() else control.index)


@FEATURE.handles(BooksVerb.DOWNLOAD, who=allow.anyone)
async def _download(call: Call, _: Control) -> None:
    async with sessions.seen(call) as session:
        own, settings = await session.own(call.user), await guild.settings(session.db)
    files = await board.book_files([(call.actor.name, own.books)], own.catalogue, settings.text_only)
    text = "Your own books, up to the last phase that closed. They hold your secrets."
    await call.show(Screen([text, *files], BLUE), replace=False)


@FEATURE.handles(BooksVerb.CLOSE, who=allow.anyone)
async def _close(call: Call, _: Control) -> None:
    async with sessions.seen(call) as session:
        if not _is_stranded(session, (await session.own(call.user)).books, call.user):
            raise NotNow("Your books need no closing.", "To leave a game, tap Game in /empire.")
        close = of_books(lambda books, _: phases.end_game(books))
        await own_empire.write(session.db, session.campaign, call.user, close)
    await show(call, 0, "Your books are closed. Your Groups and tech stay as they are.")


def _form(own: Own) -> Action:
    estate, options = own.books.estate, own.catalogue.options
    used = {"CP": True, "RP": options.facilities, "LP": options.logistics}
    fields: list[Field] = [
        Number(currency, f"Saved {currency}", 0, MOST_POINTS, held)
        for currency, held in estate.savings.points().items()
        if used[currency]
    ]
    if options.nebula_mining:
        fields.append(Number("nebulae", "Nebulae being mined", 0, 20, estate.nebulae))
    kinds = (Choice("base", "A base empire"), Choice("alternate", "An alternate empire"))
    fields.append(OneOf("kind", "Your ships", kinds, kinds[estate.alternate].value))
    reasons = (Text(one.name, one.label, one.longest, False, hint=one.hint) for one in reason_field(own))
    return Action("correct", "Correct your books", (*fields, *reasons))


def _corrected(given: Command, books: Books, catalogue: Catalogue) -> Books:
    held, reason = books.estate.savings, str(given.values.get("reason", ""))
    wanted = (given.number(name) if name in given.values else was for name, was in held.points().items())
    if (difference := Purse(*wanted) + -held) != NOTHING:
        books = corrections.adjust_savings(books, difference, reason)
    if "nebulae" in given.values and given.number("nebulae") != books.estate.nebulae:
        books = corrections.set_nebulae(books, given.number("nebulae"), catalogue)
    return corrections.set_alternate(books, given.text("kind") == "alternate", catalogue, reason)


@FEATURE.handles(GameVerb.CORRECT_FORM, who=allow.anyone, opens_form=True)
async def _open_form(call: Call, control: Control) -> None:
    own = await look(call)
    filled = control.but(verb=BooksVerb.CORRECTED, index=digest(own.books.estate.savings))
    await modals.open_modal(call, _form(own), filled)


@FEATURE.handles(BooksVerb.CORRECTED, who=allow.anyone)
async def _filled(call: Call, control: Control) -> None:
    def correct(books: Books, catalogue: Catalogue) -> Books:
        if digest(books.estate.savings) != control.index:
            raise NotNow(
                "Your savings have changed since the form was opened.", "Check them, and send it again."
            )
        return _corrected(given, books, catalogue)

    async with modals.offering_retry(call, control.but(verb=GameVerb.CORRECT_FORM)):
        given = modals.answer(call, _form(await look(call)))
        done = await change(call, of_books(correct))
        news = "Corrected." if done.undo else "Nothing was changed."
        if done.own.books.playing or done.own.books.pages:
            await show(call, 0, news, done.undo)
        else:
            await screen.show(
                call, f"{news} Saved: {words.points(done.own.books.estate.savings)}.", done.undo
            )
