"""Reading a sheet that is typed as one line: "bid 2, Size 2, Attack 1, 2 DD, CO, SY at Vega"."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.core.names import find, nearest
from bot.rules.core.refusals import Ambiguous, BadContent, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.limits import Limit, one_line
from bot.space_empires.economy.model.pieces import Facility
from bot.space_empires.economy.roster.pasting import read_design
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.economy.roster.places import known_place, spelt
from bot.space_empires.economy.sheet.purchases import Purchases
from bot.space_empires.rules.notation.lexer import key
from bot.space_empires.rules.units.cards import card_named

LONGEST_ORDERS = 2000
_SEPARATOR = re.compile(r"[,;，、]|\.\s|\s/\s|\s\|\s")
_PRICE = re.compile(
    r"\(\s*[-−]?\d+\s*(?:[crl]ps?)?\s*\)|(?:\bfor|=|\s[-−–])\s*\d+\s*[crl]ps?\b|=\s*\d+\s*$|\s[-−–]\s\d+\s*$",
    re.I,
)
_LABEL = re.compile(
    r"^\W*(?P<label>research|techs?|technology|builds?|buys?|ships?|units?|purchases?)\s*:", re.I
)
_AT = re.compile(r"\s+(?:at|in|on)\s+|\s*@\s*", re.IGNORECASE)
_ADJUST = re.compile(
    r"(?:adjust\s+)?(?:(?P<first>cp|rp|lp|income|maintenance|capacity)\s*)?(?P<amount>[-+−]\s?\d{1,6})\s*"
    r"(?P<last>cp|rp|lp|income|maintenance|capacity)?\b(?:\s+at\s+(?P<place>[^:]+):)?\W*(?:for|because)?\s*(?P<reason>.*)",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"(?P<verb>scuttle|scrap|study|remove|keep|(?:re)?design|waive)\b\W*(?P<rest>.*)", re.IGNORECASE
)


def read_orders(text: str, books: Books, catalogue: Catalogue) -> list[o.Order]:
    """Return the orders in a text, for `editing.add`, or refuse a part that cannot be read."""
    if len(text) > LONGEST_ORDERS:
        raise PastLimit(f"That is over {LONGEST_ORDERS} characters.", "Enter it in parts.")
    found: list[o.Order] = []
    for row in text.replace("```", "").splitlines():
        label = ""
        for piece in filter(
            key, map(one_line, _SEPARATOR.split(re.sub(r"^\s*(?:[-•*]|\d+[.)])\s+", "", row)))
        ):
            if labelled := _LABEL.match(piece):
                label, piece = labelled["label"].lower(), piece[labelled.end() :].strip()
            found += _piece(piece, label, books.estate, catalogue)
    if not found and key(text) not in ("nothing", "none", "pass", "save"):
        raise BadContent("There is no order in that.", "Write it as in: bid 2, Attack 1, 2 DD at Vega.")
    return found


def _piece(piece: str, label: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    adjust = _ADJUST.fullmatch(piece)
    if adjust and (figure := adjust["first"] or adjust["last"]):
        amount = int(re.sub(r"\s", "", adjust["amount"]).replace("−", "-"))
        yield o.Adjust(o.Figure(figure.lower()), amount, adjust["reason"].rstrip(")"), adjust["place"] or "")
        return
    if command := _COMMAND.fullmatch(piece):
        yield from _command(command["verb"].lower(), command["rest"], estate, catalogue)
        return
    piece, place = _PRICE.sub(" ", piece), ""
    head, colon, tail = piece.partition(":")
    if colon and known_place(head.strip(), estate):
        piece, place = tail, spelt(head, estate)
    what, *where = _AT.split(piece.strip(), maxsplit=1)
    if where and "grant" in what.lower():  # "2 grants on Attack"
        what, where = piece, []
    if where:
        # "2 DD at Vega and a CA at Rigel"
        name, *more = (
            [where[0]]
            if known_place(where[0], estate)
            else re.split(r"\s(?:and|\+|&)\s", where[0], maxsplit=1)
        )
        place = _place(name.strip(" ."), estate)
        yield from _placed(what, label, place, estate, catalogue)
        for rest in more:
            yield from _piece(rest, label, estate, catalogue)
    else:
        yield from _placed(what, label, place, estate, catalogue)


def _place(typed: str, estate: Estate) -> str:
    """A name that is nearly a known one is asked about, and any other is a new place."""
    known = known_place(typed, estate)
    near = [] if known or re.search(r"\d", typed) else nearest(typed, estate.places)
    if near:
        raise Ambiguous(f"You have nothing at “{typed[:40]}”.", f"Did you mean {near[0]}?")
    return known or spelt(typed, estate)


def _placed(text: str, label: str, place: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    for order in Purchases(text, label, estate, catalogue).read():
        yield replace(order, place=place) if isinstance(order, o.Buy | o.BuildFacility) else order


def _command(verb: str, rest: str, estate: Estate, catalogue: Catalogue) -> Iterator[o.Order]:
    if verb in ("scuttle", "scrap", "study"):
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
        for order in _piece(rest, "", estate, catalogue):
            if not isinstance(order, o.BuildFacility):
                kinds = ", ".join(facility.label for facility in Facility)
                raise BadContent(
                    f"“remove” is for a Facility: {kinds}.", "To be rid of a Group, write scuttle SC#1."
                )
            yield o.RemoveFacility(order.facility, order.place)
    else:
        named = rest if re.match(r"(?i)un\b|unique", rest) else f"Unique {rest}"
        yield o.Redesign(read_design(named, estate, catalogue))
