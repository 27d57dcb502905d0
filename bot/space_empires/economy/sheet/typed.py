"""Reading a sheet that is typed as one line: "bid 2, Size 2, Attack 1, 2 DD, CO, SY at Vega"."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.core.names import find, nearest
from bot.rules.core.number_words import ungrouped
from bot.rules.core.refusals import Ambiguous, BadContent, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.limits import Limit, one_line
from bot.space_empires.economy.model.pieces import Facility
from bot.space_empires.economy.roster.pasting import read_design
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.economy.roster.places import known_place, spelt, split_place, with_at
from bot.space_empires.economy.sheet.purchases import Purchases
from bot.space_empires.rules.notation.lexer import Cursor, key
from bot.space_empires.rules.notation.vocabulary import UNIT_TECH
from bot.space_empires.rules.units.cards import card_named

LONGEST_ORDERS = 2000
_SEPARATOR = re.compile(r"[,;，、]|\.\s|\s/\s|\s\|\s")
_PRICE = re.compile(
    r"(?:\(\s*[-−]?|\bfor\s|=|\s[-−–]\s?|(?<=\S)\s(?=\d+\s?[crl]ps?\s*$))\s*(?P<amount>\d{1,4})\s*(?P<currency>[crl]ps?)?\s*(?:\)|$|(?=and\b|at\b))",
    re.IGNORECASE,
)
_WORKING = re.compile(
    r"\(\s*\d+\s*(?:[crl]ps?\s*)?(?:each|ea|apiece)\W*\)|\(\s*\d+\s*[x×*]\s*\d+[\s\d=]*(?:[crl]ps?)?\s*\)"
    r"|^(?:spend\s+\d+\s*(?:[crl]ps?)?|\d+\s*[crl]ps?)\s*(?::|[-–]|on\b|for\b)\s*"
    r"(?!.*\bbid\b)(?=\d|(?!.*\sat\s)\D+\d$)",
    re.IGNORECASE,
)
"""A price as in "(6 each)" or "(2x6=12)", or before a count or a level, as in "18 CP on 2 DD"."""
_EACH = re.compile(
    r"(?:@|\bat\s(?=\d+ ?(?:[crl]p|ea)))\s*(\d{1,2})\s*(?:[crl]ps?\b)?\s*(?:each|ea)?\s*(?=$|at\b)",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?<![#\w])(?<!#\s)\d|(?<![a-z])[x×*]\s?\d", re.IGNORECASE)
_MARKUP = re.compile(r"```|\[/?(?:[biuoq*]|size|color|list|quote|spoiler|code)(?:=[^\]]*)?\]", re.IGNORECASE)
_LEAST_TECH_PRICE = 10
_ACCOUNT = re.compile(
    r"\b(?:total|spent|left(?:over)?|remain(?:ing|der)|carr(?:y|ied|yover)|sav(?:e|ed|ings?)|available|balance"
    r"|income|maint(?:enance)?|upkeep|starting|econ(?:omic|omy)?|phase|turn"
    r"|(?:colonies|minerals?|[crl]ps?(?=\s*:))(?=\W*\d))(?![^\W\d])",
    re.IGNORECASE,
)
_AROUND_AN_ACCOUNT = re.compile(
    r"[\W\d_]|(?:[crl]ps?|the|rest|all|it|everything|over|to|spend|next|last|from)\b", re.IGNORECASE
)
_LONG_BID = re.compile(
    r"\b(?:(?:turn|player)[ -]order|initiative|(?-i:TO))\s+(?=bid\b)|(?<=bid)\s+for\s+[a-z ]+"
    r"|\s+(?:for|on)\s+(?:(?:turn|player)[ -]order|initiative)\b(?!\s+bid)",
    re.IGNORECASE,
)
_BID_LAST = re.compile(
    r"(?<!bid )(?<!\w)(\d+)(?: ?cps?)? (?:for|on) (?:(?:turn|player)[ -]order|initiative)(?: bid)?",
    re.IGNORECASE,
)
_BARE_COUNTER = re.compile(r"(?:[^\W\d]+\s?)?#\s?\d+|[^\W\d]{2,}\s?\d")
_NOTHING = ("nothing", "none", "pass")
_ON_GROUPS = ("scuttle", "scrap", "study")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7}
_LABEL = re.compile(
    r"^\W*(?P<label>research|techs?|technology|builds?|buys?|ships?|units?|purchases?)\s*:", re.I
)
_AT = re.compile(r"\s+(?:at|in|on)\s+|\s*@\s*", re.IGNORECASE)
_ADJUST = re.compile(
    r"(?:adjust\s+)?(?:(?P<first>cp|rp|lp|income|maintenance|capacity|progress)\s*)?(?P<amount>[-+−]\s?\d{1,6})\s*"
    r"(?P<last>cp|rp|lp|income|maintenance|capacity|progress)?\b"
    r"(?:\s+(?:at|on)\s+(?P<place>[^:]+):)?\W*(?:for|because)?\s*(?P<reason>.*)",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"(?P<verb>scuttle|scrap|study|remove|keep|(?:re)?design|waive)\b\W*(?P<rest>.*)", re.IGNORECASE
)


def read_orders(text: str, books: Books, catalogue: Catalogue) -> list[o.Order]:
    """Return the orders in a text, for `editing.add`, or refuse a part that cannot be read."""
    if len(text) > LONGEST_ORDERS:
        raise PastLimit(f"That is over {LONGEST_ORDERS} characters.", "Enter it in parts.")
    pieces = list(_pieces(text, books.estate, catalogue))
    read = [
        (piece, list(_piece(piece, label, place, books.estate, catalogue)))
        for piece, label, place in pieces
        if not _is_arithmetic(piece)
    ]
    every = [order for _, orders in read for order in orders]
    found = [
        order for piece, orders in read for order in _as_research(piece, every, books, catalogue) or orders
    ]
    if not found and not any(key(piece) in _NOTHING or _is_arithmetic(piece) for piece, *_ in pieces):
        raise BadContent("There is no order in that.", "Write it as in: bid 2, Attack 1, 2 DD at Vega.")
    return found


def _as_research(piece: str, orders: list[o.Order], books: Books, catalogue: Catalogue) -> list[o.Order]:
    """In "Mines, 2 Mines" the first is the tech, if the empire lacks it and researches it nowhere else."""
    word = key(_without_prices(piece, catalogue))
    tech = str(UNIT_TECH.get(word) or catalogue.tech_words.get(word))
    if tech not in catalogue.techs or catalogue.level(books.estate, tech):
        return []
    written = (*orders, *(books.sheet.orders if books.sheet else ()))
    if any(isinstance(order, o.Research | o.Grants) and order.tech == tech for order in written):
        return []
    needing = sum(isinstance(order, o.Buy) and tech in catalogue.build(order.unit).needs for order in orders)
    return [o.Research(tech)] if needing > 1 else []


def passed_over(text: str, estate: Estate, catalogue: Catalogue) -> list[str]:
    """Return the parts of a text that only state a figure, which the sheet works out for itself."""
    return [piece for piece, *_ in _pieces(text, estate, catalogue) if _is_arithmetic(piece)]


def _is_arithmetic(piece: str) -> bool:
    """Return whether it is a heading or a sum, as "Income: 33" is. "Income +3" is an adjustment."""
    rest, accounts = _ACCOUNT.subn("", piece)
    adjust = _ADJUST.fullmatch(piece)
    is_adjustment = adjust and (adjust["first"] or adjust["last"])
    return bool(accounts) and not is_adjustment and not _AROUND_AN_ACCOUNT.sub("", rest)


def _pieces(text: str, estate: Estate, catalogue: Catalogue) -> Iterator[tuple[str, str, str]]:
    """Yield each piece with its label and place. Alone on a line, they cover all down to an empty one."""
    heading = site = ""
    for row in _MARKUP.sub("", ungrouped(text)).replace("[", "(").replace("]", ")").splitlines():
        row = _LONG_BID.sub("", re.sub(r"^\s*(?:[-•*]|\d+[.)])\s+", "", _BID_LAST.sub(r"bid \1", row)))
        labelled = _LABEL.match(row)
        if labelled or not key(row):
            heading = labelled["label"].lower() if labelled and not key(row[labelled.end() :]) else ""
            site = ""
        label, place, verb = heading, site, ""
        for piece in filter(key, map(one_line, _SEPARATOR.split(row))):
            if labelled := _LABEL.match(piece):
                label, piece = labelled["label"].lower(), piece[labelled.end() :].strip()
            head, colon, rest = piece.partition(":")
            if colon and (known := known_place(re.sub(r"(?i)^at ", "", head.strip("*_ ")), estate)):
                place, piece = known, rest.strip("*_ ")
                site = known if key(row) == key(head) else ""
            if verb and _is_counter(piece, catalogue):  # "scuttle SC#1, SC#2"
                piece = f"{verb} {piece}"
            command = _COMMAND.fullmatch(piece)
            verb = command["verb"] if command and command["verb"].lower() in _ON_GROUPS else ""
            yield piece, label, place


def _is_counter(piece: str, catalogue: Catalogue) -> bool:
    name = key(piece.rstrip("0123456789# "))
    unit = name in catalogue.names and ("#" in piece or name not in catalogue.tech_words)
    return bool(_BARE_COUNTER.fullmatch(piece)) and (unit or not name)


def _without_prices(piece: str, catalogue: Catalogue) -> str:
    """In "DD (9)" the number is a price. In "DD (2)" it is a count, and in "Bid = 12" a bid."""

    def stripped(match: re.Match[str]) -> str:
        before, amount = piece[: match.start()], int(match["amount"])
        words = Cursor(before)
        units = (words.match(catalogue.names, ahead=at) for at in range(len(words.words)))
        is_price = match["currency"] or _COUNT.search(before) or amount >= _LEAST_TECH_PRICE
        if key(before).endswith("bid") or not (is_price or any(u and u[0].cost == amount for u in units)):
            return f" {amount} "
        return " "

    piece = _WORKING.sub(" ", piece)
    return _PRICE.sub(stripped, piece)


def _piece(piece: str, label: str, place: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    adjust = _ADJUST.fullmatch(piece)
    if adjust and (figure := adjust["first"] or adjust["last"]):
        amount = int(re.sub(r"\s", "", adjust["amount"]).replace("−", "-"))
        yield o.Adjust(
            o.SheetFigure(figure.lower()), amount, adjust["reason"].rstrip(")"), adjust["place"] or ""
        )
        return
    if command := _COMMAND.fullmatch(piece):
        yield from _command(command["verb"].lower(), command["rest"], estate, catalogue)
        return
    piece = _without_prices(piece, catalogue).strip()
    piece = _EACH.sub(lambda each: each[0] if known_place(each[1], estate) else " ", piece)
    piece = piece.strip()
    what, *where = _AT.split(piece if _AT.search(piece) else with_at(piece, estate, catalogue), maxsplit=1)
    if where and "grant" in what.lower():  # "2 grants on Attack"
        what, where = piece, []
    name, said, more = split_place(where[0], estate, catalogue) if where else ("", "", "")
    yield from _placed(f"{what} {said}", label, _place(name, estate) if name else place, estate, catalogue)
    if more:  # "2 DD at Vega and a CA at Rigel"
        yield from _piece(more, label, place, estate, catalogue)


def _place(typed: str, estate: Estate) -> str:
    """A name that is nearly a known one is asked about, and any other is a new place."""
    known = known_place(typed, estate)
    near = [] if known or re.search(r"\d", typed) else nearest(typed, estate.places)
    if near:
        raise Ambiguous(f"You have nothing at “{typed[:40]}”.", f"Did you mean {near[0]}?")
    return known or spelt(typed, estate)


def _placed(text: str, label: str, place: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    text = re.sub(r"(?<=\w )[IV]{1,3}\b", lambda one: str(_ROMAN.get(one[0].lower(), one[0])), text)
    for order in Purchases(text, label, estate, catalogue).read():
        yield replace(order, place=place) if isinstance(order, o.Buy | o.BuildFacility) else order


def _command(verb: str, rest: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    if verb in _ON_GROUPS:
        counted = re.match(r"(\d)\s+(?:(?:of|from)\s+)?(?=\D)", rest)
        count = int(counted[1]) if counted else 0
        groups = pick(rest[counted.end() :] if counted else rest, estate, catalogue)
        if len(groups) > 1 and not re.search(r"\d", rest[counted.end() :] if counted else rest):
            raise Ambiguous(
                f"“{rest[:40]}” fits more than one Group.", f"Name a counter, as in {groups[0].name}."
            )
        for group in groups:
            if verb == "scuttle":
                yield o.Scuttle(group.id, count)
            else:
                yield from (o.Scrap(group.id, keep=verb == "study") for _ in range(count or 1))
    elif verb == "keep":
        yield o.KeepCard(card_named(rest, catalogue.content.cards).name)
    elif verb == "waive":
        name, _, reason = re.sub(r"\s(?:because|for)\s|\s[-–]\s|\(", ":", rest, count=1).partition(":")
        limits = [limit for limit in Limit if limit.waivable]
        yield o.Waive(
            find(name.strip(), limits, lambda limit: [limit.value, limit.label], "limit"), reason.strip(" )")
        )
    elif verb == "remove":
        for order in _piece(rest, "", "", estate, catalogue):
            if not isinstance(order, o.BuildFacility):
                kinds = ", ".join(facility.label for facility in Facility)
                raise BadContent(
                    f"“remove” is for a Facility: {kinds}.", "To be rid of a Group, write scuttle SC#1."
                )
            yield o.RemoveFacility(order.facility, order.place)
    else:
        named = rest if re.match(r"(?i)un\b|unique", rest) else f"Unique {rest}"
        yield o.Redesign(read_design(named, estate, catalogue))
