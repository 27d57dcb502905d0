"""The production sheet's screen, and its menus. Nothing on it has an Undo, so a rolled die stands."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import product

from discord import ButtonStyle
from msgspec.structs import replace

from bot.narration.english import count, lines
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.prompts import Choice
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.clock import GameStage
from bot.space_empires.economy.game import dice
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import NOTHING
from bot.space_empires.economy.sheet import editing, menus
from bot.space_empires.economy.sheet.menus import SheetOffer
from bot.space_empires.economy.sheet.working import Worked, open_sheet, work_out
from bot.space_empires.narration import books as words
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires import own_empire
from cogs.space_empires.empire.game import books as books_screen
from cogs.space_empires.empire.game import sessions
from cogs.space_empires.empire.game.controls import GameVerb
from cogs.space_empires.empire.game.sessions import Session, changing, player, rule
from cogs.space_empires.empire.screens import BACK, digest
from cogs.space_empires.own_empire import Own, of_books
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Block, Button, Menu, Screen
from cogs.ui.paging import paged

FEATURE = Feature()

ANYWHERE = "0"


class SheetVerb(StrEnum):
    """Each control has the sheet's phase as `index`, and a digest of the place to build at as `seat`."""

    PICK = "game.sheet.pick"
    ROLL = "game.sheet.roll"
    HAND_IN = "game.sheet.in"
    TAKE_BACK = "game.sheet.out"
    FORM = "game.sheet.form"
    MORE = "game.sheet.more"


def require_open(session: Session, control: Control) -> None:
    """Refuse unless a sheet is open, and it is the one that the control was shown on."""
    clock = session.clock
    if clock.stage is not GameStage.ECONOMY:
        raise NotNow("No Economic Phase is open, so nothing was changed.", "See Books in /empire.")
    if control.index not in (0, clock.phase):
        raise NotNow(f"That is from Economic Phase {control.index}, which has closed.", "Open /empire again.")


async def look(call: Call) -> tuple[Session, Own]:
    async with sessions.seen(call) as session:
        require_open(session, call.control)
        return session, await session.own(call.user)


async def edit(call: Call, change: Callable[[Books, Catalogue], Books]) -> tuple[Session, Own]:
    async with changing(call, player) as session:
        require_open(session, call.control)
        return session, (
            await own_empire.write(session.db, session.campaign, call.user, of_books(change))
        ).own


def _place(books: Books, control: Control) -> str:
    return next((place for place in books.estate.places if str(digest(place)) == control.seat), "")


def _offers(name: str, books: Books, worked: Worked, place: str) -> list[SheetOffer]:
    if name == "research":
        return menus.research_offers(worked)
    if name == "buy":
        return menus.unit_offers(worked, place)
    return [*menus.prize_offers(worked), *menus.card_offers(books, worked), *menus.facility_offers(worked)]


def _value(offer: SheetOffer) -> str:
    return str(digest((offer.order, offer.replaces) if offer.replaces else offer.order))


def take_offer(offers: Sequence[SheetOffer], value: str, books: Books, catalogue: Catalogue) -> Books:
    for offer in offers:
        if _value(offer) == value:
            if offer.replaces:
                books = editing.remove(books, [open_sheet(books).orders.index(offer.replaces)])
            return editing.add(books, [offer.order], catalogue)
    raise _changed()


def _changed() -> NotNow:
    return NotNow("Your sheet has changed since that menu was shown.", "Open it again from /empire.")


def offered(offers: Sequence[SheetOffer]) -> list[Choice]:
    return [
        Choice(
            _value(one),
            one.label if one.price == NOTHING else f"{one.label} · {words.points(one.price)}",
        )
        for one in offers
        if not one.refusal
    ]


def _menus(own: Own, worked: Worked, control: Control, turned: Control) -> list[Block]:
    books, left = own.books, words.points(worked.left)
    place, places = _place(books, control), books.estate.places
    orders = (order for order in open_sheet(books).orders if not o.is_rolled(order))
    written = {str(digest(one)): words.order_label(one, books.estate, own.catalogue) for one in orders}
    sites = [Choice(ANYWHERE, "Build wherever there is room")]
    sites += [Choice(str(digest(one)), f"Build at {one}") for one in places]
    found = {
        "research": (f"Research · {left} left", offered(_offers("research", books, worked, place))),
        "place": ("Build at", sites if len(places) > 1 else []),
        "buy": (f"Buy one · {left} left", offered(_offers("buy", books, worked, place))),
        "other": (
            f"Facility, prize, card · {left} left",
            offered(_offers("other", books, worked, place)),
        ),
        "remove": (f"Take an order off · {left} left", [Choice(*pair) for pair in written.items()]),
    }
    shown: list[Block] = [
        Menu(
            hint,
            control.but(verb=SheetVerb.PICK, name=name, page=turned.page if turned.name == name else 0),
            choices,
            [control.seat if place else ANYWHERE] if name == "place" else (),
        )
        for name, (hint, choices) in found.items()
    ]
    if place and not found["buy"][1]:
        shown.append(f"-# Nothing more can be bought at {escape(place)}. Pick another place to build at.")
    return shown


def _next_step(books: Books, worked: Worked, control: Control) -> Button:
    sheet, roll = open_sheet(books), control.but(verb=SheetVerb.ROLL)
    grants = sum(
        order.count
        for at, order in enumerate(sheet.orders)
        if isinstance(order, o.Grants) and not order.rolls and at not in worked.faults
    )
    if worked.wrecks:
        return Button(
            f"🎲 Roll for {count(len(worked.wrecks), 'Wreck')}", roll.but(name="wrecks"), ButtonStyle.success
        )
    if grants:
        return Button(f"🎲 Roll {count(grants, 'grant')}, and buy no more", roll, ButtonStyle.success)
    if sheet.handed_in:
        return Button("Take it back", control.but(verb=SheetVerb.TAKE_BACK))
    return Button("Hand it in", control.but(verb=SheetVerb.HAND_IN), ButtonStyle.success)


def _standing(session: Session, books: Books, user: int) -> str:
    if open_sheet(books).handed_in:
        state = "It is in. Any change counts until the phase closes."
    elif session.clock.waiting == (user,):
        state = "Yours is the last: handing it in closes the phase."
    elif user in session.game.were_in:
        state = "Hand it in again when you are done. It was in before, so it counts at a deadline."
    else:
        state = "Nothing is bought unless you hand it in."
    due = f" Time is up <t:{int(session.game.due_at)}:R>." if session.game.due_at else ""
    return lines(
        not books.estate.colonies and "⚠️ You have no colonies, and so no income. Add them under **Income**.",
        books.battles
        and "⚠️ You are still in a battle. Its losses come off your maintenance once it is over.",
        f"-# {state}{due}",
    )


async def show(call: Call, session: Session, own: Own, *news: Block, turned: Control | None = None) -> None:
    """`turned` is a menu whose page has been turned."""
    books, pressed = own.books, call.control
    worked = work_out(books, own.catalogue)
    control = Control(GameVerb.SHEET, ref=pressed.ref, index=session.clock.phase, seat=pressed.seat)
    form = control.but(verb=SheetVerb.FORM)
    blocks = [
        *news,
        *paged(
            words.sheet(books, worked), control.but(page=pressed.page if pressed.verb == control.verb else 0)
        ),
        _standing(session, books, call.user),
        *_menus(own, worked, control, turned or control),
        [
            Button("Type orders", form.but(name="type"), ButtonStyle.primary),
            Button("Bid", form.but(name="bid")),
            _next_step(books, worked, control),
        ],
        [
            Button("Income", Control(GameVerb.INCOME, ref=control.ref)),
            Button("More orders", control.but(verb=SheetVerb.MORE)),
            Button("Adjust", form.but(name="adjust")),
            Button("Waive a limit", form.but(name="waive")),
            BACK,
        ],
    ]
    await call.show(Screen(blocks, GOLD))


@FEATURE.handles(GameVerb.SHEET, who=rule(player))
async def _open(call: Call, _: Control) -> None:
    await show(call, *await look(call))


def _picked(call: Call, books: Books, catalogue: Catalogue) -> Books:
    """An order is known by its digest, so a menu that is out of date cannot pick another in its place."""
    control, orders = call.control, open_sheet(books).orders
    if control.name == "remove":
        for at in reversed(range(len(orders))):
            if str(digest(orders[at])) == call.inputs.choice:
                return editing.remove(books, [at])
    elif control.name == "buy":
        # Working out every unit's offer again would double the cost of a tap.
        place = _place(books, control)
        for unit, free in product(catalogue.content.units, (False, True)):
            if str(digest(order := o.Buy(unit.name, place=place, free=free))) == call.inputs.choice:
                return editing.add(books, [order], catalogue)
    else:
        offers = _offers(control.name, books, work_out(books, catalogue), _place(books, control))
        return take_offer(offers, call.inputs.choice, books, catalogue)
    raise _changed()


@FEATURE.handles(SheetVerb.PICK, who=rule(player))
async def _pick(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await show(call, *await look(call), turned=control.but(page=control.page + 1))
    elif control.name == "place":
        call.control = control.but(seat=call.inputs.choice[:10] if call.inputs.choice.isdecimal() else "")
        await show(call, *await look(call), turned=control)
    else:
        await show(call, *await edit(call, lambda books, rules: _picked(call, books, rules)), turned=control)


@FEATURE.handles(SheetVerb.ROLL, who=rule(player))
async def _roll(call: Call, control: Control) -> None:
    def roll(books: Books, catalogue: Catalogue) -> Books:
        if control.name == "wrecks":
            return dice.roll_wrecks(session.game, call.user, books, catalogue)
        return editing.roll_grants(books, dice.for_grants(session.game, call.user, books), catalogue)

    async with changing(call, player) as session:
        require_open(session, control)
        done = await own_empire.write(session.db, session.campaign, call.user, of_books(roll))
    before, results = open_sheet(done.old.books).orders, work_out(done.own.books, done.own.catalogue).results
    rolled = (
        f"🎲 {escape(results[at].text)}"
        for at, order in enumerate(open_sheet(done.own.books).orders)
        if at in results and before[at : at + 1] != (order,)
    )
    await show(call, session, done.own, lines(*rolled)[:400])


@FEATURE.handles(SheetVerb.HAND_IN, SheetVerb.TAKE_BACK, who=rule(player))
async def _hand_in(call: Call, control: Control) -> None:
    handed_in = control.verb == SheetVerb.HAND_IN
    change = of_books(editing.hand_in if handed_in else lambda books, _: editing.take_back(books))
    async with changing(call, player) as session:
        require_open(session, control)
        phase = session.clock.phase
        own = (await own_empire.write(session.db, session.campaign, call.user, change)).own
        were_in = tuple(id for id in session.game.were_in if id != call.user)
        session.game = replace(session.game, were_in=were_in)
        await session.move(clocks.mark_sheet(session.clock, call.user, handed_in))
    if session.clock.phase == phase:
        await show(call, session, own)
    else:
        await books_screen.show(call, phase, "All the sheets are in, and the phase has closed.")
