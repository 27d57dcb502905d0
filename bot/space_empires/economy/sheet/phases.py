"""Opening, closing and reopening one empire's Economic Phase."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.refusals import NotOffered, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Closing, Estate, noted
from bot.space_empires.economy.model.ledger import NOTHING, Account, Page, Sheet, line, total
from bot.space_empires.economy.model.limits import MOST_ENTRIES, MOST_GROUPS, MOST_PHASES
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.changes import with_estate
from bot.space_empires.economy.roster.colonies import grown
from bot.space_empires.economy.sheet import editing
from bot.space_empires.economy.sheet.working import Worked, open_sheet, work_out

K = TypeVar("K")
V = TypeVar("V")


def begin_game(books: Books) -> Books:
    """Start new accounts for a game, from what the empire now has."""
    saved = books.estate.savings
    entries = () if saved == NOTHING else (line(Account.ADJUSTMENT, "Savings at the start", saved),)
    return Books(estate=books.estate, entries=entries, battles=books.battles, playing=True)


def end_game(books: Books) -> Books:
    """Leave the game, keeping its pages. An open sheet is dropped."""
    return replace(books, sheet=None, closing=None, playing=False)


def open_phase(books: Books, phase: int, salt: bytes, catalogue: Catalogue) -> Books:
    """Give the empire its sheet, with a secret `salt` of its own. Green Groups become Skilled (37.3.1)."""
    if books.sheet:
        raise NotOffered(f"Economic Phase {books.sheet.phase} is still open.", "Close it first.")
    if not 0 < phase <= MOST_PHASES or len(books.pages) >= MOST_PHASES:
        raise PastLimit(f"A game has up to {MOST_PHASES} Economic Phases.", "End the game to open the books.")
    books = with_estate(books, books.estate, catalogue)
    for group in books.estate.groups:
        if not group.number:
            books = replace(books, estate=counters.reduced(books.estate, group, group.size))
            books = noted(
                books, Account.NOTE, f"Scuttled {group.size} captured {group.code}, with no counter (19.4)"
            )
    books = outfits.with_green_promoted(books, catalogue)
    return replace(books, sheet=Sheet(phase=phase, salt=salt[:64].hex()), playing=True)


def close_phase(books: Books, dice: Dice, catalogue: Catalogue) -> Books:
    """Carry out the sheet, grow the colonies and write a page. A sheet not handed in buys nothing."""
    books = editing.roll_wrecks(books, dice, catalogue)
    if open_sheet(books).handed_in:
        books = editing.roll_grants(books, dice, catalogue)
    written = open_sheet(books)
    counted = books if written.handed_in else editing.clear(books)
    worked = work_out(counted, catalogue)
    estate = _after(worked, catalogue)
    passed_over = (line(Account.NOTE, f"Passed over: {fault.cause}") for fault in worked.faults.values())
    page = Page(
        phase=written.phase,
        opening=books.pages[-1].closing if books.pages else NOTHING,
        entries=books.entries,
        lines=(*worked.lines, *passed_over),
        closing=estate.savings,
        orders=open_sheet(counted).orders,
        salt=written.salt,
        missed=not written.handed_in,
        tech=catalogue.levels(estate),
        colonies=len(estate.colonies),
        fleet=sum(group.size * outfits.printed(group, catalogue).cost for group in estate.groups),
    )
    closing = Closing(before=books.estate, after=estate, sheet=written)
    return replace(books, estate=estate, sheet=None, entries=(), pages=(*books.pages, page), closing=closing)


def _after(worked: Worked, catalogue: Catalogue) -> Estate:
    used = worked.sheet.used
    colonies = tuple(
        replace(
            grown(colony, catalogue),
            minerals=colony.minerals if colony.blockaded else (),
            wrecks=max(0, colony.wrecks - used["wrecks", place_key(colony.name)]),
        )
        for colony in worked.estate.colonies
    )
    spent = -total(worked.lines, Account.RESEARCH).total
    estate = replace(worked.estate, colonies=colonies, researched=spent, grants=used["grants", ""])
    return counters.with_prizes_numbered(estate, catalogue)


def reopen_phase(books: Books, catalogue: Catalogue) -> Books:
    """Take back what closing the last phase did, and only that. Its sheet returns, with its dice.

    Refuse if something that the closing changed has changed again, as when a new ship has been lost.
    """
    if books.sheet or books.closing is None or not books.pages:
        raise NotOffered(
            "Only the last Economic Phase can be reopened, before the next opens.", "Use an adjustment."
        )
    before, after, now, page = books.closing.before, books.closing.after, books.estate, books.pages[-1]
    savings = before.savings + total(books.entries)
    if min(savings.points().values()) < 0:
        raise _overtaken("What it saved has been spent")
    if before.tech != after.tech and any(entry.account is Account.REFIT for entry in books.entries):
        raise _overtaken("A Group has been refitted with its tech")
    entries = (*page.entries, *books.entries)
    if len(entries) > MOST_ENTRIES:
        raise _overtaken("Too much has been entered")
    old, new, current = ({place_key(one.name): one for one in held.colonies} for held in (before, after, now))
    # A colony keeps a blockade, Pipeline or Mineral that has come since.
    for key in old.keys() & new.keys() & current.keys():
        was, became, it = old[key], new[key], current[key]
        if (it.cp, it.facilities) == (became.cp, became.facilities):
            minerals = (*was.minerals[len(became.minerals) :], *it.minerals)[:20]
            wrecks = min(9, it.wrecks + was.wrecks - became.wrecks)
            old[key] = replace(it, cp=was.cp, facilities=was.facilities, minerals=minerals, wrecks=wrecks)
            new[key] = it
    colonies = _unwound(old, new, current, "A colony")
    cards = [name for name in now.cards if name in before.cards or name not in after.cards]
    cards += [
        name
        for name in dict.fromkeys(before.cards)
        for _ in range(before.cards.count(name) - after.cards.count(name))
    ]
    estate = replace(
        before,
        groups=_groups_before(before, after, now, catalogue),
        colonies=tuple(colonies.values()),
        tech=_unwound(before.tech, after.tech, now.tech, "Its tech"),
        cards=tuple(cards),
        savings=savings,
        alternate=now.alternate,
        nebulae=now.nebulae,
        last_id=now.last_id,
    )
    sheet = replace(books.closing.sheet, handed_in=False)
    return replace(books, estate=estate, sheet=sheet, entries=entries, pages=books.pages[:-1], closing=None)


def _overtaken(what: str) -> NotOffered:
    return NotOffered(
        f"{what} since the phase closed, so it cannot be reopened.", "Use an adjustment instead."
    )


def _unwound(before: Mapping[K, V], after: Mapping[K, V], now: Mapping[K, V], what: str) -> dict[K, V]:
    """Return `now` without the changes from `before` to `after`."""
    found = {}
    for key in dict.fromkeys((*before, *now, *after)):
        value = now.get(key)
        if before.get(key) != after.get(key):
            if value != after.get(key):
                raise _overtaken(f"{what} has changed")
            value = before.get(key)
        if value is not None:
            found[key] = value
    return found


def _groups_before(
    before: Estate, after: Estate, now: Estate, catalogue: Catalogue
) -> tuple[EmpireGroup, ...]:
    """A Group that has only moved stays where it is."""
    places = {group.id: group.place for group in now.groups}
    unplaced = ({group.id: replace(group, place="") for group in one.groups} for one in (before, after, now))
    old, new, current = unplaced
    places = {group.id: group.place for group in before.groups} | places
    groups = tuple(
        replace(one, place=places[id])
        for id, one in _unwound(old, new, current, "A Group that it built or changed").items()
    )
    numbers = [(catalogue.build(group.unit).shares, group.number) for group in groups if group.number]
    if len(set(numbers)) < len(numbers) or len(groups) > MOST_GROUPS:
        raise _overtaken("A counter that it freed has been used")
    return groups
