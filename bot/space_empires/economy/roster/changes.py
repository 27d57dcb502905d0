"""Splitting, merging, moving, refitting and scuttling Groups.

`waive` is a player's reason to set aside whichever waivable limit is in the way. It goes in the books.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice, NotOffered
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, noted
from bot.space_empires.economy.model.ledger import Account, Purse
from bot.space_empires.economy.model.limits import AgainstRules, Limit, against, checked_reason
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key, same_place
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.places import shipyards, spelt
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.legality import MOST_CREW
from bot.space_empires.rules.units.production import BuildSite, Perk


def with_estate(books: Books, estate: Estate, catalogue: Catalogue) -> Books:
    """Return the books with this estate, its automatic upgrades made and its prizes on any free counters."""
    return replace(
        books, estate=counters.with_prizes_numbered(outfits.upgraded(estate, catalogue), catalogue)
    )


def waived(books: Books, refusal: AgainstRules, waive: str) -> Books:
    """Return the books with the waiver of this refusal entered, or raise it if there is none."""
    if not waive:
        raise refusal
    return noted(books, Account.ADJUSTMENT, f"Waived {refusal.limit.label}: {checked_reason(waive)}")


def free_groups(books: Books, ids: Sequence[int]) -> list[EmpireGroup]:
    """Return these Groups, each once, or refuse if one is in a battle."""
    groups = [books.estate.group(id) for id in dict.fromkeys(ids)]
    if not groups:
        raise IllegalChoice("No Group is chosen.", "Pick at least one.")
    counters.check_free(*groups)
    return groups


def part_of(group: EmpireGroup, count: int) -> int:
    """Return how many units are meant, where 0 is all."""
    if not 0 <= count <= group.size:
        raise IllegalChoice(f"{group.name} has {group.size}, and not {count}.", f"Give 1 to {group.size}.")
    return count or group.size


def move(books: Books, ids: Sequence[int], place: str) -> Books:
    """Put Groups at a place. The board decides how far they can go."""
    place = spelt(place, books.estate)
    moved = (replace(group, place=place) for group in free_groups(books, ids))
    return replace(books, estate=counters.updated(books.estate, *moved))


def split(books: Books, id: int, count: int, catalogue: Catalogue, number: int = 0, waive: str = "") -> Books:
    """Give `count` units a counter of their own, last in the roster. Crew stay behind (2.3, 12.2.1)."""
    [group] = free_groups(books, [id])
    if not 0 < count < group.size:
        instead = f"Split off 1 to {group.size - 1}." if group.size > 1 else "Pick a larger Group."
        raise against(Limit.GROUP_SIZE, "2.3", f"{group.name} has {group.size}, and some must stay", instead)
    try:
        number = counters.counter_for(group, books.estate, catalogue, number)
    except AgainstRules as refusal:
        books = waived(books, refusal, waive)
        number = counters.counter_for(group, books.estate, catalogue, number, waived=True)
    crew = catalogue.crew(group)
    cards = tuple(name for name in group.cards if name not in crew)
    part = replace(group, number=number, size=count, cards=cards, studied=min(count, group.studied))
    return replace(books, estate=counters.added(counters.reduced(books.estate, group, count), part))


def merge(books: Books, ids: Sequence[int], catalogue: Catalogue, count: int = 0, waive: str = "") -> Books:
    """Join the other Groups to the first, at the lower experience (2.3, 37.1.2).

    With a `count`, only that many units cross over from each.
    """
    kept, *others = free_groups(books, ids)
    if not others:
        raise IllegalChoice("Merging takes two Groups.", "Pick another as well.")
    for other in others:
        both, joining = f"{kept.name} and {other.name}", part_of(other, count)
        if not counters.alike(kept, other, catalogue):
            cause = f"{both} differ in {'type' if kept.unit != other.unit else 'tech or abilities'}"
            raise against(Limit.UNIFORMITY, "9.11.1", cause, "Keep them apart, or refit one first.")
        if not same_place(kept.place, other.place):
            cause = f"{both} are in different places"
            books = waived(books, against(Limit.SAME_PLACE, "2.3", cause, "Move one first."), waive)
        if kept.size + joining > (most := catalogue.largest_group(kept.unit)):
            cause = f"{kept.name} would have {kept.size + joining}, and its counter holds {most}"
            raise against(Limit.GROUP_SIZE, "2.3" if most > 1 else "2.6", cause, "Keep them apart.")
        crew = catalogue.crew(other) if joining == other.size else []
        check_crew([*catalogue.crew(kept), *crew])
        kept = replace(
            kept,
            number=kept.number or (other.number if joining == other.size else 0),
            size=kept.size + joining,
            experience=min(kept.experience, other.experience),
            cards=(*kept.cards, *crew),
            studied=kept.studied + min(joining, other.studied),
        )
        books = replace(books, estate=counters.updated(counters.reduced(books.estate, other, joining), kept))
    return with_estate(books, books.estate, catalogue)


def check_crew(crew: Sequence[str]) -> None:
    if len(crew) > MOST_CREW or len(set(crew)) < len(crew):
        cause = f"A Group has at most {MOST_CREW} Crew, with different titles"
        raise against(Limit.CREW, "12.2.3", cause, "Keep them on different Groups.")


def scuttle(books: Books, ids: Sequence[int], catalogue: Catalogue, count: int = 0) -> Books:
    """Remove these Groups, or `count` units of each (7.3.2). An open sheet no longer maintains them."""
    estate = books.estate
    for group in free_groups(books, ids):
        estate = counters.reduced(estate, group, part_of(group, count))
    return with_estate(books, estate, catalogue)


def refit_price(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> int:
    """Return the CP for each ship."""
    return 0 if catalogue.perks(estate.cards, Perk.FREE_REFIT) else outfits.hull(group, estate, catalogue)


def can_refit(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> bool:
    """Return whether a refit would give it anything."""
    return outfits.with_current_tech(group, estate, catalogue) != group


def refit(
    books: Books,
    id: int,
    catalogue: Catalogue,
    count: int = 0,
    into: str = "",
    ability: str = "",
    waive: str = "",
) -> Books:
    """Give a Group all current tech, from savings (9.11.3). `count` ships of it go to a new counter.

    `into` names an Advanced type to become, which may take one `ability` (38.11).
    """
    [group] = free_groups(books, [id])
    estate, count = books.estate, part_of(group, count)
    target = _advanced(group, into, ability, estate, catalogue) if into else group
    if catalogue.unit(group.unit).force:
        cause = f"{group.name} is alien, and takes none of your tech"
        raise against(Limit.UPGRADE, "19.6", cause, "Use it as it is.")
    if (made := outfits.with_current_tech(target, estate, catalogue)) == group:
        raise IllegalChoice(f"{group.name} has all the tech that it can carry.", "Research more first.")
    if not (
        catalogue.perks(estate.cards, Perk.FREE_REFIT)
        or place_key(group.place) in shipyards(estate, catalogue)
    ):
        cause = f"{group.name} must spend a whole turn at a Shipyard"
        books = waived(books, against(Limit.SHIPYARD, "9.11.3", cause, "Move it to one first."), waive)
    each = refit_price(group, estate, catalogue)
    if each * count > estate.savings.cp:
        cause = (
            f"Refitting {count} of {group.name} costs {each * count} CP, and {estate.savings.cp} are saved"
        )
        can = estate.savings.cp // each
        raise against(Limit.FUNDS, "9.11.3", cause, f"Refit {can}." if can else "Save CP in the next phase.")
    if books.sheet and each and not waive:
        raise NotOffered(
            "A refit takes a turn, and this is the Economic Phase (rule 9.11.3).",
            "Wait for your turn, or give a reason if it was made in the last one.",
        )
    if count < group.size:
        books = split(books, id, count, catalogue, waive=waive)
        group = books.estate.groups[-1]
    crew = catalogue.crew(group)
    cards = tuple(name for name in made.cards if name in crew or name not in catalogue.crew(made))
    made = replace(group, unit=made.unit, code=made.code, tech=made.tech, cards=cards)
    books = replace(books, estate=counters.updated(books.estate, made))
    reason = f": {checked_reason(waive)}" if waive else ""
    return noted(books, Account.REFIT, f"Refit of {count} as {made.name}{reason}", Purse(-each * count))


def _advanced(
    group: EmpireGroup, into: str, ability: str, estate: Estate, catalogue: Catalogue
) -> EmpireGroup:
    unit = catalogue.coded(into, estate.alternate) or catalogue.unit(into)
    build = catalogue.build(unit.name)
    if build.site is not BuildSite.REFIT or build.upgrades != group.code:
        cause = f"No refit makes {group.name} a {unit.name}"
        raise against(Limit.UPGRADE, "38.2", cause, "Build a new one.")
    if lacking := catalogue.lacking(estate, build.needs):
        raise against(Limit.UPGRADE, "38.11", f"The {unit.name} needs {lacking}", "Research that first.")
    if ability and catalogue.card(ability).kind is not CardKind.ABILITY:
        raise IllegalChoice(
            f"“{ability[:64]}” is not a ship's ability.", "Pick one from Unique Ship Table 3."
        )
    cards = (*group.cards, catalogue.card(ability).name) if ability else group.cards
    return replace(outfits.as_type(group, unit), cards=cards)
