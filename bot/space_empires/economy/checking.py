"""Checking books that come from a file. Their types and bounds have been checked by decoding them."""

from bot.rules.core.refusals import BadContent
from bot.space_empires.economy.model.books import Books, Estate, balances
from bot.space_empires.economy.model.orders import Grants
from bot.space_empires.economy.model.pieces import place_key


def check(books: Books) -> None:
    """Refuse books that the rules could not have written. They may name units that the library lacks."""
    closed = (books.closing.before, books.closing.after) if books.closing else ()
    sheets = filter(None, (books.sheet, books.closing.sheet if books.closing else None))
    grants = [order for sheet in sheets for order in sheet.orders if isinstance(order, Grants)]
    flaws = {
        "two Groups or colonies are the same one": not all(map(_is_distinct, (books.estate, *closed))),
        "a Group is in a battle that it never entered": any(
            group.battle and group.battle not in books.battles for group in books.estate.groups
        ),
        "the lines do not add up to the savings": not balances(books),
        "the savings are below 0": any(
            min(one.savings.points().values()) < 0 for one in (books.estate, *closed)
        ),
        "a grant has the wrong number of dice": any(len(one.rolls) not in (0, one.count) for one in grants),
    }
    for flaw, found in flaws.items():
        if found:
            raise BadContent(f"In an empire's books, {flaw}.", "Export the campaign again.")


def _is_distinct(estate: Estate) -> bool:
    ids = {group.id for group in estate.groups if 0 < group.id <= estate.last_id}
    names = [group.name for group in estate.groups if group.number]
    colonies = {place_key(colony.name) for colony in estate.colonies}
    return (
        len(ids) == len(estate.groups)
        and len(set(names)) == len(names)
        and len(colonies) == len(estate.colonies)
    )
