"""Setting an empire up, and putting it right when the board says otherwise.

During a game each correction needs a `reason`, which goes in the books.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, noted
from bot.space_empires.economy.model.ledger import NOTHING, Account, Purse
from bot.space_empires.economy.model.limits import MOST_POINTS, Limit, against, checked_reason
from bot.space_empires.economy.model.pieces import HOMEWORLD, Colony, Facility
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.changes import with_estate
from bot.space_empires.economy.roster.places import full_size
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import Cursor
from bot.space_empires.rules.units.cards import MOST_CARDS

_STARTING_FORCES = (("SY", 4), ("SC", 1), ("SC", 1), ("SC", 1), ("CO", 1), ("CO", 1), ("CO", 1), ("Miner", 1))


def new_empire(
    catalogue: Catalogue, cards: Sequence[str] = (), alternate: bool = False, flagship: bool = False
) -> Books:
    """Return an empire with the usual starting forces at its Homeworld, each Scout on its own counter."""
    options = catalogue.options
    centers = {Facility.RESEARCH: options.facilities, Facility.LOGISTIC: options.logistics}
    home = Colony(name=HOMEWORLD, homeworld=True, facilities=tuple(one for one in centers if centers[one]))
    home = replace(home, cp=full_size(home, catalogue))
    estate = Estate(colonies=(home,), cards=tuple(cards), alternate=alternate)
    for code, size in (*_STARTING_FORCES, ("Flag", 1)) if flagship else _STARTING_FORCES:
        if unit := catalogue.coded(code, alternate):
            group = replace(outfits.new_group(unit, estate, catalogue), size=size, place=HOMEWORLD)
            estate = counters.added(
                estate, replace(group, number=counters.free_number(group, estate, catalogue))
            )
    return Books(estate=estate)


def corrected(books: Books, what: str, reason: str, change: Purse = NOTHING) -> Books:
    """Return the books with a correction entered, unless it needs no record."""
    if books.playing or reason:
        return noted(books, Account.ADJUSTMENT, f"{what}: {checked_reason(reason)}", change)
    return books if change == NOTHING else noted(books, Account.ADJUSTMENT, what, change)


def set_tech(books: Books, key: str, level: int, catalogue: Catalogue, reason: str = "") -> Books:
    if key not in catalogue.techs:
        raise IllegalChoice(f"There is no tech called “{key[:32]}”.", "Pick one from the list.")
    tech, estate = catalogue.techs[key], books.estate
    least = catalogue.level(replace(estate, tech={}), key)
    if not least <= level <= tech.top:
        raise IllegalChoice(f"Your empire cannot have {tech.label} {level}.", f"Give {least} to {tech.top}.")
    books = corrected(books, f"{tech.label} from {catalogue.level(estate, key)} to {level}", reason)
    progress = {other: points for other, points in estate.progress.items() if other != key}
    return with_estate(
        books, replace(books.estate, tech=estate.tech | {str(key): level}, progress=progress), catalogue
    )


def read_tech(text: str, catalogue: Catalogue) -> dict[str, int]:
    """Return the levels in a list such as "Size 4, Attack 2, Mines", for `set_tech`."""
    cursor, found = Cursor(text[:2000]), {}
    while cursor.peek():
        if cursor.skip(",", ";", "and", "tech"):
            continue
        if (key := cursor.take(catalogue.tech_words)) is None:
            raise IllegalChoice(f"“{cursor.peek()[:30]}” is not a tech.", "Write it as in Size 4, Attack 2.")
        cursor.skip("tech", "level", "-")
        if (level := cursor.number()) is None and catalogue.techs[key].top > 1:
            raise IllegalChoice(f"{catalogue.label(key)} has no level.", "Put one after it.")
        found[key] = 1 if level is None else level
    return found


def learn(books: Books, levels: Mapping[Tech, int], catalogue: Catalogue, source: str) -> Books:
    """Raise tech that was gained in play, and never lower any. `source` says how, in the books."""
    for tech, level in levels.items():
        if level > catalogue.level(books.estate, tech) and not catalogue.barring(books.estate, tech):
            books = replace(books, estate=replace(books.estate, tech=books.estate.tech | {tech.value: level}))
            books = noted(books, Account.NOTE, f"{catalogue.label(tech, level)}: {source}")
    return with_estate(books, books.estate, catalogue)


def set_cards(books: Books, cards: Sequence[str], catalogue: Catalogue) -> Books:
    """Replace the empire's Advantages, technologies and hand. Cards are drawn in play, so need no reason."""
    if len(cards) > MOST_CARDS:
        raise PastLimit(f"An empire keeps up to {MOST_CARDS} cards.", "Discard one first.")
    new = [name for name in dict.fromkeys(cards) if name not in books.estate.cards]
    if books.playing and new:
        books = noted(books, Account.NOTE, f"Gained {', '.join(new)}")
    return with_estate(books, replace(books.estate, cards=tuple(cards)), catalogue)


def adjust_savings(books: Books, change: Purse, reason: str = "") -> Books:
    """Add to what is saved, or take from it. What an open sheet has to spend changes by an `Adjust` order."""
    for currency, points in (books.estate.savings + change).points().items():
        if points < 0:
            held = books.estate.savings.points()[currency]
            raise against(Limit.FUNDS, "", f"Only {held} {currency} are saved", "Take less.")
        if points > MOST_POINTS:
            raise PastLimit(f"An empire saves up to {MOST_POINTS} {currency}.", "Add less.")
    return corrected(books, "Savings adjusted", reason, change)


def set_nebulae(books: Books, count: int, catalogue: Catalogue) -> Books:
    """Say how many Nebulae its Miners are harvesting (34)."""
    if count and not (catalogue.options.nebula_mining and catalogue.level(books.estate, Tech.TERRAFORM) > 1):
        raise IllegalChoice("Mining a Nebula needs Terraforming 2 (rule 34).", "Research it first.")
    if not 0 <= count <= 20:
        raise IllegalChoice(f"An empire cannot mine {count} Nebulae.", "Give 0 to 20.")
    return replace(books, estate=replace(books.estate, nebulae=count))


def set_alternate(books: Books, alternate: bool, catalogue: Catalogue, reason: str) -> Books:
    """Make it an alternate empire or a base one (24), with its own Groups as that kind has them."""
    if alternate == books.estate.alternate:
        return books
    counters.check_free(*books.estate.groups)
    books = corrected(books, "Now an alternate empire" if alternate else "Now a base empire", reason)
    groups = [
        replace(outfits.as_type(group, unit), alternate=alternate or unit.alternate)
        for group in books.estate.groups
        if not group.prize and (unit := catalogue.coded(group.code, alternate))
    ]
    return replace(books, estate=replace(counters.updated(books.estate, *groups), alternate=alternate))
