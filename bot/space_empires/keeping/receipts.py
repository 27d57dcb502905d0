"""Taking a result out of an empire again, if it was entered before closing and the ending is undone."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.rules.core.names import fold
from bot.rules.core.refusals import Refusal
from bot.space_empires.economy import checking
from bot.space_empires.economy.model.limits import MOST_COLONIES, MOST_GROUPS
from bot.space_empires.economy.roster.outfits import as_compared
from bot.space_empires.keeping.kept import MOST_RECEIPTS, Holdings, KeptEmpire, Receipt
from bot.space_empires.rules.model.empires import MOST_FLEETS
from bot.space_empires.rules.units.cards import MOST_CARDS

T = TypeVar("T")


def _less(things: Iterable[T], taken: Iterable[T]) -> tuple[T, ...]:
    left = list(things)
    for thing in taken:
        if thing in left:
            left.remove(thing)
    return tuple(left)


def _only_in(one: KeptEmpire, other: KeptEmpire) -> Holdings:
    ours, theirs = one.books.estate, other.books.estate
    others = {group.id: group for group in theirs.groups}
    return Holdings(
        groups=tuple(group for group in ours.groups if others.get(group.id) != group),
        colonies=_less(ours.colonies, theirs.colonies),
        tech={key: level for key, level in ours.tech.items() if theirs.tech.get(key) != level},
        cards=_less(ours.cards, theirs.cards),
        prizes=_less(one.prizes, other.prizes),
        fleets=_less(one.fleets, other.fleets),
    )


def with_receipt(old: KeptEmpire, new: KeptEmpire, battle: int, offer: str) -> KeptEmpire:
    """Return `new` with a record of how it differs from `old`, if it does."""
    receipt = Receipt(battle, offer, _only_in(old, new), _only_in(new, old))
    if receipt.before == receipt.after:
        return new
    return replace(new, receipts=(*new.receipts, receipt)[-MOST_RECEIPTS:])


def _has_all(things: Sequence[T], wanted: Sequence[T]) -> bool:
    return len(_less(things, wanted)) == len(things) - len(wanted)


def taken_back(empire: KeptEmpire, receipt: Receipt) -> KeptEmpire | None:
    """Return the empire without a result, or None if what that left has changed since, beyond being moved."""
    books, before, after = empire.books, receipt.before, receipt.after
    estate, ids = books.estate, {group.id for group in after.groups}
    now = {group.id: group for group in estate.groups if group.id in ids}
    if not (
        not any(group.battle for group in now.values())
        and _has_all(list(map(as_compared, now.values())), list(map(as_compared, after.groups)))
        and _has_all(estate.colonies, after.colonies)
        and after.tech.items() <= estate.tech.items()
        and _has_all(empire.prizes, after.prizes)
        and _has_all(empire.fleets, after.fleets)
    ):
        return None
    ranks = {
        one.id: now[one.id].experience for one in after.groups if now[one.id].experience > one.experience
    }
    back = (replace(one, experience=ranks.get(one.id, one.experience)) for one in before.groups)
    groups = (*(group for group in estate.groups if group.id not in ids), *back)
    estate = replace(
        estate,
        groups=tuple(sorted(groups, key=lambda group: group.id)),
        colonies=(*_less(estate.colonies, after.colonies), *before.colonies),
        tech={key: level for key, level in estate.tech.items() if key not in after.tech} | before.tech,
        cards=(*estate.cards, *before.cards),
    )
    empire = replace(
        empire.with_books(replace(books, estate=estate)),
        prizes=(*_less(empire.prizes, after.prizes), *before.prizes),
        fleets=(*_less(empire.fleets, after.fleets), *before.fleets),
    )
    return empire if _fits(empire) else None


def _fits(empire: KeptEmpire) -> bool:
    """Return whether what came back has room, and a counter or a name that nothing has taken meanwhile."""
    estate = empire.books.estate
    try:
        checking.check(empire.books)
    except Refusal:
        return False
    return (
        len(estate.groups) <= MOST_GROUPS
        and len(estate.colonies) <= MOST_COLONIES
        and len(estate.cards) <= MOST_CARDS
        and len({fold(fleet.name) for fleet in empire.fleets}) == len(empire.fleets) <= MOST_FLEETS
    )
