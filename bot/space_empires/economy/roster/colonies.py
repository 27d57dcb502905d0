"""Founding, changing and losing colonies. The board is the truth, so none of this needs a reason."""

import re

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from bot.rules.core.refusals import BadContent, IllegalChoice, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, noted
from bot.space_empires.economy.model.ledger import Account
from bot.space_empires.economy.model.limits import MOST_COLONIES, Limit, against, checked_place, one_line
from bot.space_empires.economy.model.orders import Adjust, BuildFacility, Buy, Order, RemoveFacility, Wreck
from bot.space_empires.economy.model.pieces import FULL_COLONY, Colony, EmpireGroup, Facility, same_place
from bot.space_empires.economy.roster import counters
from bot.space_empires.economy.roster.changes import free_groups, waived
from bot.space_empires.economy.roster.places import full_size, is_home_word, spelt
from bot.space_empires.rules.enums import Silhouette, Tech

_STEPS = (0, 1, 3, FULL_COLONY)
_LONGEST_LIST = 8000
FACILITY_WORDS = {
    Facility.INDUSTRIAL: r"ics?|industrial(?: cent(?:er|re)s?)?",
    Facility.RESEARCH: r"rcs?|research cent(?:er|re)s?",
    Facility.LOGISTIC: r"lcs?|logistics?(?: cent(?:er|re)s?)?",
}
_MINERAL_LABEL = re.compile(r"(, ?minerals?)\s?[:=(-]\s?(?=\d)", re.IGNORECASE)
_FEATURE = re.compile(
    r"(?<!\w)(?:(?P<piped>piped|pipelines?|connected)|(?P<blockaded>blockaded?)|(?P<barren>barren)"
    r"|(?P<homeworld>home ?world|hw)|(?P<wreck>(?:space )?wreck)|(?P<new>new)"
    r"|(?:minerals? (?P<after>\d\d?(?: ?\+ ?\d\d?)*)(?: ?cp)?)|(?P<before>\d\d?)(?: ?cp)? minerals?(?! \d)"
    + "".join(f"|(?P<{facility}>{words})" for facility, words in FACILITY_WORDS.items())
    + r"|(?P<cp>\d\d?)(?: ?cp)?|with|and|an?)(?!\w)|[\s,:=()+.-]",
    re.IGNORECASE,
)


def grown(colony: Colony, catalogue: Catalogue) -> Colony:
    """Return it one step larger (7.7)."""
    if colony.homeworld:
        return replace(colony, cp=max(colony.cp, min(colony.cp + 5, full_size(colony, catalogue))))
    return replace(colony, cp=next((step for step in _STEPS if step > colony.cp), colony.cp))


def describe(colony: Colony) -> str:
    """Return it as plain text that `read_colonies` reads back."""
    words = [f"{colony.name}: {colony.cp} CP"]
    flags = {"Barren": colony.barren, "piped": colony.piped, "blockaded": colony.blockaded}
    flags["Homeworld"] = colony.homeworld and not is_home_word(colony.name)
    words += [word for word, holds in flags.items() if holds]
    words += [facility.label for facility in colony.facilities]
    words += [f"Mineral {value}" for value in colony.minerals]
    words += ["Wreck" for _ in range(colony.wrecks)]
    return ", ".join(words)


def set_colony(books: Books, colony: Colony, was: str = "") -> Books:
    """Add a colony, or replace the one of its name. With `was`, rename that one, wherever it is named."""
    estate = books.estate
    colony = _checked(replace(colony, name=checked_place(colony.name) if was else spelt(colony.name, estate)))
    old = estate.colony(was or colony.name)
    if was and estate.colony(colony.name) not in (None, old):
        raise IllegalChoice(f"You already have a colony called {colony.name}.", "Give another name.")
    if old is None and len(estate.colonies) >= MOST_COLONIES:
        raise PastLimit(f"An empire has up to {MOST_COLONIES} colonies.", "Remove one first.")
    if colony == old:
        return books
    colonies = [colony if other is old else other for other in estate.colonies]
    there = [replace(group, place=colony.name) for group in estate.at(old.name)] if old else []
    estate = replace(counters.updated(estate, *there), colonies=(*colonies,) if old else (*colonies, colony))
    if old and books.sheet:
        orders = tuple(_renamed(order, old.name, colony.name) for order in books.sheet.orders)
        books = replace(books, sheet=replace(books.sheet, orders=orders))
    return _logged(replace(books, estate=estate), f"Colony {describe(colony)}")


def _renamed(order: Order, was: str, name: str) -> Order:
    if isinstance(order, Buy | Wreck | BuildFacility | RemoveFacility | Adjust) and same_place(
        order.place, was
    ):
        return replace(order, place=name)
    return order


def _checked(colony: Colony) -> Colony:
    if not colony.name:
        raise IllegalChoice("A colony needs a name.", "Give its planet or its hex.")
    if colony.cp not in (range(5, 31, 5) if colony.homeworld else _STEPS):
        raise IllegalChoice(
            f"{colony.name} cannot be worth {colony.cp} CP (rule 7.7).",
            "A colony is 0 (new), 1, 3 or 5, and a Homeworld 5 to 30 in fives. Adjust income for the rest.",
        )
    try:
        return convert(to_builtins(colony), Colony)
    except ValidationError:
        raise PastLimit(
            f"{colony.name} holds too much.",
            "Give up to 20 Minerals of 1 to 99 CP, 9 Wrecks and 4 Facilities.",
        ) from None


def _logged(books: Books, text: str) -> Books:
    return noted(books, Account.NOTE, text) if books.playing else books


def remove_colony(books: Books, name: str) -> Books:
    gone = books.estate.colony(spelt(name, books.estate))
    if gone is None:
        raise IllegalChoice(f"You have no colony called “{name[:40]}”.", "Pick one from your list.")
    colonies = tuple(colony for colony in books.estate.colonies if colony is not gone)
    return _logged(replace(books, estate=replace(books.estate, colonies=colonies)), f"Lost {gone.name}")


def colonize(
    books: Books, id: int, place: str, catalogue: Catalogue, barren: bool = False, waive: str = ""
) -> Books:
    """Turn a Colony Ship into a new colony, at `place` or else where it is (4.4)."""
    [ship] = free_groups(books, [id])
    if catalogue.unit(ship.unit).silhouette is not Silhouette.COLONY_SHIP:
        raise IllegalChoice(f"{ship.name} cannot found a colony (rule 4.4).", "Pick a Colony Ship.")
    name = spelt(place or ship.place, books.estate)
    if books.estate.colony(name):
        raise IllegalChoice(f"You already have a colony at {name} (rule 4.4).", "Name the new planet.")
    if barren and not ship.tech.get(Tech.TERRAFORM):
        cause = f"{ship.name} was not built or refitted with Terraforming, which a Barren planet needs"
        books = waived(books, against(Limit.BARREN, "9.7", cause, "Use a newer Colony Ship."), waive)
    books = replace(books, estate=counters.reduced(books.estate, ship, 1))
    return set_colony(books, Colony(name=name, barren=barren))


def possible_founders(books: Books, name: str, catalogue: Catalogue) -> list[EmpireGroup]:
    """Return the Colony Ships at a colony, one of which may have become it."""
    there = books.estate.at(name) if books.estate.colony(name) else []
    return [one for one in there if catalogue.unit(one.unit).silhouette is Silhouette.COLONY_SHIP]


def use_up(books: Books, id: int, catalogue: Catalogue) -> Books:
    """Take off the Colony Ship that founded a colony which was entered by hand."""
    [ship] = free_groups(books, [id])
    if ship not in possible_founders(books, ship.place, catalogue):
        raise IllegalChoice(f"{ship.name} is not a Colony Ship at a colony.", "Pick it, and tap Colonize.")
    books = replace(books, estate=counters.reduced(books.estate, ship, 1))
    return _logged(books, f"{ship.name} founded {ship.place}")


def read_colonies(text: str) -> list[Colony]:
    """Return the colonies in a typed list, such as "Vega 5 piped, Rigel 3 blockaded, Mineral 5"."""
    if len(text) > _LONGEST_LIST:
        raise PastLimit(f"The list is over {_LONGEST_LIST} characters.", "Enter it in parts.")
    found: list[Colony] = []
    for row in re.split(r"[\n;]", text):
        entries: list[str] = []
        row = _MINERAL_LABEL.sub(r"\1 ", row)
        for piece in filter(None, map(one_line, row.lstrip("-•* ").split(","))):
            names_home = re.match(r"(?i)(?:home ?world|hw)\W+\d", piece)
            if entries and not names_home and not _FEATURE.sub("", piece):
                entries[-1] += f", {piece}"
            else:
                entries.append(piece)
        for colony in map(_read_colony, entries):
            if any(same_place(colony.name, other.name) for other in found):
                raise BadContent(f"{colony.name} is listed twice.", "Give each colony its own name.")
            found.append(colony)
    return found


def _read_colony(entry: str) -> Colony:
    """The name is the shortest start that leaves only features, and one value among them."""
    ends = (
        [entry.rindex(":")] if ":" in entry else [gap.start() for gap in re.finditer(r"[\s(=,]", entry[:48])]
    )
    for end in ends:
        features = [match for match in _FEATURE.finditer(entry[end:]) if match.lastgroup]
        kinds = [match.lastgroup for match in features]
        if _FEATURE.sub("", entry[end:]) or kinds.count("cp") + kinds.count("new") != 1:
            continue
        name, cp = checked_place(entry[:end]), sum(int(match["cp"] or 0) for match in features)
        minerals = " ".join(match["after"] or match["before"] or "" for match in features)
        colony = Colony(
            name=name,
            cp=cp,
            homeworld="homeworld" in kinds or is_home_word(name) or cp >= 2 * FULL_COLONY,
            barren="barren" in kinds,
            blockaded="blockaded" in kinds,
            piped="piped" in kinds,
            minerals=tuple(map(int, re.findall(r"\d+", minerals))),
            wrecks=kinds.count("wreck"),
            facilities=tuple(Facility(kind) for kind in kinds if kind and kind in FACILITY_WORDS),
        )
        return _checked(colony)
    if re.search(r"(?i)\bminerals?$", entry):
        raise BadContent("A Mineral needs its value.", "Write it as in Vega: 5, Mineral 10.")
    raise BadContent(
        f"“{entry[:60]}” is not a colony with its value.",
        "Write one to a line, as in Vega: 5, piped, Mineral 10. A new colony is 0.",
    )
