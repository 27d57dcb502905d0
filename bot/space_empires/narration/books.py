"""An empire's roster, colonies, production sheet and Intelligence, as Markdown in short lines for a phone.

A roster can outgrow one message: break it with `markdown.pages`.
"""

from collections.abc import Iterator, Mapping, Sequence

from bot.narration.english import count, grouped, joined, label, lines, listing, section, signed
from bot.narration.markdown import escape, shorten
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.intelligence import Rival
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.ledger import NOTHING, Account, Line, Page, Purse
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.economy.roster.colonies import describe
from bot.space_empires.economy.roster.roster_lines import write_group
from bot.space_empires.economy.sheet.income import MOST_SAVED, maintenance
from bot.space_empires.economy.sheet.menus import unpaid_cards
from bot.space_empires.economy.sheet.research import grants_left, spending_left
from bot.space_empires.economy.sheet.working import Worked, open_sheet

NO_PLACE = "No place given"
_SPENDING = (Account.RESEARCH, Account.PURCHASE, Account.NOTE)


def points(purse: Purse, sign: bool = False) -> str:
    """Return plain text such as "12 CP · 5 RP"."""
    held = {currency: amount for currency, amount in purse.points().items() if amount} or {"CP": 0}
    return " · ".join(f"{signed(n) if sign and n else n} {currency}" for currency, n in held.items())


def group_label(group: EmpireGroup, catalogue: Catalogue) -> str:
    """Return plain text such as "CA#1 ×3 a1 d1 veteran"."""
    return joined(group.name, group.size > 1 and f"×{group.size}", write_group(group, catalogue), by=" ")


def _group_lines(groups: Sequence[EmpireGroup], catalogue: Catalogue) -> Iterator[str]:
    """Yield a line for each Group. Those that are only a counter, such as Pipelines, share one."""
    bare = []
    for group in groups:
        text = group_label(group, catalogue)
        state = joined(
            group.battle and "in battle",
            not group.number and "needs a counter",
            not catalogue.knows(group) and "not in the library",
        )
        if text == group.name and not state:
            bare.append(group.name)
        else:
            yield f"- {escape(text)}" + (f" · *{state}*" if state else "")
    if bare:
        yield f"- {escape(', '.join(bare))}"


def in_order(estate: Estate) -> list[EmpireGroup]:
    """Return the Groups as a roster lists them: by place, type and number."""
    ranks = {place_key(place): rank for rank, place in enumerate((*estate.places, ""))}
    return sorted(estate.groups, key=lambda one: (ranks[place_key(one.place)], one.code, one.number))


def totals(estate: Estate, catalogue: Catalogue) -> str:
    units = count(sum(group.size for group in estate.groups), "unit")
    return f"{count(len(estate.groups), 'Group')} · {units} · maintenance {maintenance(estate, catalogue)}"


def by_place(groups: Sequence[EmpireGroup], catalogue: Catalogue) -> str:
    rows: list[str] = []
    for there in grouped(groups, lambda one: place_key(one.place)).values():
        rows += [f"**{escape(there[0].place) or NO_PLACE}**", *_group_lines(there, catalogue)]
    return lines(*rows)


def colonies(estate: Estate) -> str:
    return section("Colonies", (escape(describe(colony)) for colony in estate.colonies)) or "No colonies yet."


def tech(levels: Mapping[str, int], catalogue: Catalogue) -> str:
    """Return levels such as those of `Catalogue.levels`."""
    return escape(", ".join(catalogue.label(key, level) for key, level in levels.items()))


def _row(line: Line) -> str:
    if line.change == NOTHING and line.account not in (Account.INCOME, Account.MAINTENANCE):
        return f"- {escape(line.text)}"
    return f"- {escape(line.text)}: {points(line.change, sign=True)}"


def sheet(books: Books, worked: Worked) -> str:
    """Return the open sheet. What is left to spend comes first, so that it is on the first page."""
    written, catalogue = open_sheet(books), worked.sheet.catalogue
    top = [line for line in worked.lines if line.account not in _SPENDING]
    faults = (
        f"⚠️ **{escape(order_label(written.orders[at], books.estate, catalogue))}** is passed over. "
        + escape(fault.cause)
        for at, fault in worked.faults.items()
    )
    unapplied = (joined(name, note, by=": ") for name, note in catalogue.unapplied(books.estate))
    return lines(
        f"### Economic Phase {written.phase}{' · handed in' if written.handed_in else ''}",
        f"**Left: {points(worked.left)}**",
        *faults,
        books.estate.savings != NOTHING and f"- Saved: {points(books.estate.savings)}",
        *map(_row, top),
        f"**To spend: {points(worked.to_spend)}**",
        *(_row(line) for line in worked.lines if line.account in _SPENDING),
        *(f"-# {escape(hint)}" for hint in _hints(books, worked)),
        section("Not on this sheet: adjust it if need be", map(escape, unapplied)),
    )


def _hints(books: Books, worked: Worked) -> Iterator[str]:
    orders, options = open_sheet(books).orders, worked.sheet.catalogue.options
    used = [f"{yard.place or 'no place given'} {yard.used:g} of {yard.capacity:g}" for yard in worked.yards]
    yield f"Shipyard capacity used: {listing(used, 8)}." if used else "No Shipyard can build this phase."
    if unpaid := unpaid_cards(books, worked):
        yield f"If you drew {listing(unpaid, 4)} since the last phase, pay to keep it, or discard it (11.1)."
    if worked.free_troops:
        yield f"{count(worked.free_troops, 'free ground unit')} to take."
    if worked.wrecks:
        yield f"{count(len(worked.wrecks), 'Space Wreck')} to roll for."
    if any(isinstance(order, o.Grants) and not order.rolls for order in orders):
        yield "Your grants are still to be rolled."
    if options.unpredictable and not any(isinstance(order, o.Grants) and order.rolls for order in orders):
        yield f"You can buy {count(grants_left(worked.sheet), 'more grant')}."
    if options.gearing:
        yield f"Gearing allows {max(0, spending_left(worked.sheet))} more CP of research."
    if max(worked.left.cp, worked.left.rp) > MOST_SAVED:
        held = "CP or RP" if options.facilities else "CP"
        yield f"{held} above {MOST_SAVED} are lost when the next phase opens."


def order_label(order: o.Order, estate: Estate, catalogue: Catalogue) -> str:
    """Return an order as plain text of up to 100 characters, as for a menu that takes orders off."""
    return shorten(_order(order, estate, catalogue), 100)


def _order(order: o.Order, estate: Estate, catalogue: Catalogue) -> str:
    match order:
        case o.Bid():
            return f"Bid {order.amount}"
        case o.Research():
            return catalogue.label(order.tech, order.level)
        case o.Grants():
            return f"{count(order.count, 'grant')} for {catalogue.label(order.tech)}"
        case o.Wreck():
            return f"Space Wreck at {order.place}"
        case o.Buy():
            lower = (catalogue.label(key) + f" {level}" for key, level in order.tech.items())
            number, place = order.number and f"as #{order.number}", order.place and f"at {order.place}"
            return joined(str(order.count), order.free and "free", order.unit, *lower, number, place, by=" ")
        case o.Scuttle() | o.Scrap():
            verb = "Scuttle" if isinstance(order, o.Scuttle) else "Study" if order.keep else "Scrap"
            return (
                f"{verb} {next((one.name for one in estate.groups if one.id == order.group), 'a lost Group')}"
            )
        case o.BuildFacility() | o.RemoveFacility():
            verb = "Build" if isinstance(order, o.BuildFacility) else "Remove"
            return joined(verb, order.facility.label, order.place and f"at {order.place}", by=" ")
        case o.KeepCard():
            return f"Keep {order.card}"
        case o.Equip():
            return f"{order.card} for the {order.unit}"
        case o.Redesign():
            return f"Design {order.design.figures}"
        case o.Adjust():
            return f"{signed(order.amount)} {order.figure.label}: {order.reason}"
        case o.Waive():
            return f"Waive {order.limit.label}: {order.reason}"


def page(closed: Page) -> str:
    """Return a phase that has closed."""
    return lines(
        f"### Economic Phase {closed.phase}",
        closed.missed and "No sheet was handed in, so nothing was bought.",
        closed.opening != NOTHING and f"- Saved: {points(closed.opening)}",
        *map(_row, (*closed.entries, *closed.lines)),
        f"**Carried over: {points(closed.closing)}**",
    )


def since(books: Books) -> str:
    """Return what has been entered since the last phase closed, with the savings that it leaves."""
    rows = ["**Since then**"] if books.pages and books.entries else []
    saved = (books.entries or not books.pages) and f"**Saved now: {points(books.estate.savings)}**"
    return lines(*rows, *map(_row, books.entries), saved)


def intelligence(rival: Rival, catalogue: Catalogue) -> str:
    """Return what a rival has revealed, the latest first."""
    rows = [
        f"### {label(rival.name)}",
        rival.tech and f"**Tech shown**: {tech(rival.tech, catalogue)}",
        rival.cards and f"**Cards shown**: {escape(', '.join(rival.cards))}",
    ]
    for seen in rival.sightings:
        title = joined(seen.turn and f"Turn {seen.turn}", escape(seen.place), by=" · ") or "In battle"
        rows.append(f"**{title}**" + (f" · <t:{seen.at}:R>" if seen.at else ""))
        rows += [f"- {escape(group_label(group, catalogue).replace('#?', '', 1))}" for group in seen.groups]
        if not seen.groups:
            rows.append("- Nothing was left.")
    return lines(*rows)
