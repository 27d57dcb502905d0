"""The layout of a typed roster: its places and tables, around the fleet notation of each Group."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.core.refusals import BadContent, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import MOST_GROUPS, checked_place, one_line
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.economy.roster.outfits import BATTLE_TECH
from bot.space_empires.economy.roster.places import is_home_word, known_place, split_place, with_at
from bot.space_empires.rules.notation.layout import OTHER_SHIPS
from bot.space_empires.rules.notation.lexer import RANKS, TECHS, Cursor, key
from bot.space_empires.rules.notation.phrase import Reader
from bot.space_empires.rules.notation.vocabulary import RANK_SHORTHAND, TOTALS
from bot.space_empires.rules.units.designs import own_tech
from bot.space_empires.rules.units.tech import TRACKS

_AT = re.compile(r"(?:^|\s)(?:(?:at|in)\s+|(?=(?:hex|near)\s))|\s*@\s*", re.IGNORECASE)
_HEADING = re.compile(r"(?P<place>[^:,;]+?)\s*(?::|(?P<dash>\s[-–—]\s))\s*(?P<rest>.*)")
_NEXT_HEADING = re.compile(r"(?:[,;|]|\.\s)\s*(?=([^:,;|.]{1,60}):)")
_TITLE = re.compile(
    r"(?i)(?:my |our |current )*(?:(?:war)?ships|roster|fleet|forces|units|groups|(?:turn|econ) ?\d+)"
)
_FLEET_AT = re.compile(
    r"(?i)^(?:(?:\w+ )?(?:fleet|ships|forces|units|groups)(?: \d+)? )?(?:(?:at|in) |@ ?|\((?=.*\)$))"
)
_MARKED = re.compile(r"#+ [^:]+|\*\*[^*:]+\*\*|__[^_:]+__")
_DECORATION = re.compile(r"^(?:#+\s|[-•*]\s|\d{1,3}[.)]\s)|```\w*|\*\*|__|\ufeff")
_PIECE = re.compile(r"(?:\([^()]*\)|[^,;])+")
_COUNTER = re.compile(
    r"(?P<type>[^\W\d][^\d#:(]*?)[\s-]*(?:group\s*)?(?P<mark>#?)\s*(?P<number>\d{1,3})\s*"
    r"(?:(?P<times>[x×])\s*|[:(]\s*|(?<=\d)\s+)(?P<count>\d+)(?:\s*(?:ships?|units?))?\s*\)?(?![\w/])",
    re.IGNORECASE,
)
_NO_PLACE = ("all", "tech", "cards", "card", "count", "qty", "experience", "crew")
_COLUMNS = {
    "type": ("type", "ship", "unit", "class", "code", "shiptype", "name"),
    "counter": ("counter", "group", "#", "id", "groupnumber", "group#", "counternumber"),
    "count": ("count", "size", "qty", "quantity", "ships", "units", "groupsize"),
    "number": ("number", "no"),
    "place": ("place", "location", "hex", "where", "at", "position", "system"),
    "words": ("tech", "experience", "exp", "xp", "rank", "crew", "abilities", "cards"),
}


class RosterLine(NamedTuple):
    line: int
    notation: str
    place: str


def write_group(group: EmpireGroup, catalogue: Catalogue) -> str:
    """Return all that a Group has besides its counter, size and place, as it can be typed."""
    words = [group.figures]
    if group.alternate and catalogue.unit(group.unit).alternate:
        words.append("alt")
    order = [*TRACKS, *group.tech]
    for name in sorted(group.tech, key=order.index):
        words.append(f"{TRACKS[BATTLE_TECH[name]].word if name in BATTLE_TECH else name}{group.tech[name]}")
    changes = {
        "attack": group.modifiers.attack,
        "defense": group.modifiers.defense,
        "hull": group.modifiers.hull,
    }
    words += [f"{stat}+{n}" if n > 0 else f"printed {stat}{n}" for stat, n in changes.items() if n]
    flags = {
        group.experience.label.lower(): group.experience and catalogue.unit(group.unit).experience is None,
        "aboard": group.aboard,
        "prize": group.prize,
        f"damage {group.damage}": group.damage,
    }
    words += [word for word, holds in flags.items() if holds]
    words += [card.word or f"with {card.name}" for card in catalogue.cards(group.cards)]
    return " ".join(filter(None, words))


def write_roster(groups: tuple[EmpireGroup, ...], catalogue: Catalogue) -> str:
    """Return text that `paste` reads back as these Groups."""
    rows = []
    for group in groups:
        words = (str(group.size), group.name if group.number else group.code, write_group(group, catalogue))
        rows.append(" ".join(filter(None, words)) + (f' @ "{group.place}"' if group.place else ""))
    return "\n".join(rows)


def entries(text: str, estate: Estate, catalogue: Catalogue, notes: list[str]) -> Iterator[RosterLine]:
    """Yield each Group's share of the text."""
    heading, found = "", 0
    for at, typed in _rows(text, notes):
        typed, _, quoted = typed.partition(' @ "')
        row = _DECORATION.sub("", typed).strip()
        if not key(row) or key(row.split()[0]) in TOTALS:
            continue
        titled = _MARKED.fullmatch(typed) and not Reader(row, catalogue.names).has_unit()
        if known_place(row, estate) or is_home_word(row) or (titled and _is_place(row, estate, catalogue)):
            row += ":"
        for place, part in _headed(row, estate, catalogue):
            if place is not None:
                heading = "" if key(part) else place
            for chunk, where in _chunks(part, estate, catalogue):
                if (found := found + 1) > 2 * MOST_GROUPS:
                    raise PastLimit(
                        f"An empire has up to {MOST_GROUPS} Groups.", "Merge or remove some first."
                    )
                where = quoted.removesuffix('"') or where or place or heading
                yield RosterLine(at, _count_first(chunk, catalogue), where)


def _headed(row: str, estate: Estate, catalogue: Catalogue) -> Iterator[tuple[str | None, str]]:
    """Yield each part of "Vega: 3 CA; Rigel: 2 DD" after the place that heads it, if any."""
    gaps = [gap for gap in _NEXT_HEADING.finditer(row) if _is_place(gap[1].strip(), estate, catalogue)]
    for start, end in zip(
        (0, *(gap.end() for gap in gaps)), (*(gap.start() for gap in gaps), None), strict=True
    ):
        label = _HEADING.fullmatch(part := row[start:end])
        in_a_group = label and label["dash"] and Reader(label["place"], catalogue.names).has_unit()
        if not label or in_a_group or not _is_place(label["place"], estate, catalogue):
            yield None, part
            continue
        name = known_place(label["place"], estate) or _FLEET_AT.sub("", label["place"])
        name = name if "(" in name else name.removesuffix(")")
        place, said, ships = split_place(name, estate, catalogue)
        if ships:
            yield None, part
            continue
        if OTHER_SHIPS.fullmatch(place) and not known_place(place, estate):
            raise BadContent(f"“{place}” is not a place.", "List only the Groups that you have now.")
        shared = f", all {said}" if re.search(r"(?i)[a-z]", said.lower().replace("cp", "")) else ""
        yield "" if _TITLE.fullmatch(place) else checked_place(place), label["rest"] + shared


def _is_place(label: str, estate: Estate, catalogue: Catalogue) -> bool:
    if known_place(label, estate):
        return True
    cursor = Cursor(label)
    if (
        cursor.peek() in _NO_PLACE
        or key(label) in RANKS | RANK_SHORTHAND
        or cursor.match(catalogue.names.cards)
    ):
        return False
    if cursor.match(catalogue.tech_words) and not re.fullmatch(r"(?i)[a-z]-?\d+|[a-z ]+ [a-z]{3,}", label):
        return False
    counted = cursor.number() is not None
    cursor.take(RANKS)
    if not cursor.take(catalogue.names):
        return True
    if counted:
        return False
    # "F4: 2 DD" is a hex, and "CA 1: 3 ships" a counter.
    if cursor.is_number(1):
        cursor.skip("-")
    return bool(re.fullmatch(r"[^\W\d]-?\d+", label)) or not (
        cursor.peek() in ("", "#", "group") or cursor.is_number()
    )


def _names_unit(piece: str, catalogue: Catalogue) -> bool:
    cursor = Cursor(piece)
    while cursor.is_number() or cursor.peek() in (
        *RANKS,
        "x",
        "alt",
        "a",
        "an",
        "and",
        "&",
        "+",
        "captured",
        "prize",
    ):
        if cursor.peek() == "a" and cursor.is_number(1):
            return False
        cursor.at += 1
    found = cursor.match(catalogue.names)
    card = cursor.match(catalogue.names.cards)
    if not found or (card and card[1] > found[1]):
        return False
    levelled = cursor.at == 0 and cursor.peek() in (*TECHS, "m") and cursor.glued(1) and cursor.is_number(1)
    return not levelled or own_tech(found[0]) is not None


def _placed_pieces(row: str, estate: Estate, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """Yield the notation of each piece of a row, and the place that it gives."""
    for rest in _PIECE.findall(row):
        while rest:
            rest = rest if _AT.search(rest) else with_at(f" {rest}", estate, catalogue)
            piece, *where = _AT.split(rest.strip(), maxsplit=1)
            place, said, rest = split_place(where[0], estate, catalogue) if where else ("", "", "")
            if re.match(r"(?i)and |[&+]", rest) and not _AT.search(rest):
                said, rest = f"{said} {rest}", ""
            yield f"{piece} {said}".strip(), checked_place(place)


def _chunks(row: str, estate: Estate, catalogue: Catalogue) -> list[tuple[str, str]]:
    """Return each Group in a row, with its place. A place covers the Groups before it that have none."""
    chunks: list[list[str]] = []
    shared = []
    row = re.sub(r"(#\s*\d+[^#,;]*?)\s+(?:and\s+)?(?=(?:(?<=\s)\d+\s+)?[^\W\d]+\s?#\s*\d)", r"\1, ", row)
    for piece, where in _placed_pieces(row, estate, catalogue):
        if re.match(r"(?i)all\b", piece):
            shared.append(piece)
        elif piece and chunks and not _names_unit(piece, catalogue):
            chunks[-1][0] += f", {piece}"
        elif piece:
            chunks.append([piece, ""])
        if where and (not chunks or chunks[-1][1]):
            raise BadContent(f"No Group is at “{where}”.", "Put a place after its Groups, or before a colon.")
        for chunk in chunks if where else ():
            chunk[1] = chunk[1] or where
    if shared and not chunks:
        raise BadContent(
            f"“{shared[0][:60]}” has no Groups on its line.", "Write it after those that it covers."
        )
    return [(", ".join((chunk, *shared)), place) for chunk, place in chunks]


def _count_first(chunk: str, catalogue: Catalogue) -> str:
    """In a roster, the first of two numbers after a type is its counter: "CA 1 (3 ships)"."""
    joined = re.match(r"([^\W\d]+)-?(\d)(?=$|[\s,])", chunk)  # CA1
    if joined and (kind := catalogue.names.get(key(joined[1]))) and not (own_tech(kind) or kind.force):
        chunk = f"{joined[1]}#{joined[2]}{chunk[joined.end() :]}"
    found, bare = _COUNTER.match(chunk), re.fullmatch(r"([^\W\d]{2,}) ([2-6])((?: [a-z]+\d)*)", chunk)
    if bare and key(bare[1]) in catalogue.names and not bare[1].endswith("s"):
        instead = f"Write {bare[1]}#{bare[2]}, or {bare[2]} {bare[1]}."
        raise BadContent(f"In “{chunk[:60]}”, {bare[2]} could be the counter's number or a count.", instead)
    unit = found and catalogue.names.get(key(found["type"]))
    if not (found and unit) or (own_tech(unit) and not found["mark"]):  # "F2 x6" gives a level
        return chunk
    return f"{found['count']} {found['type']} #{found['number']} {chunk[found.end() :]}".strip()


def _rows(text: str, notes: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. Below a table's header, a row is rewritten as notation."""
    header: list[str] = []
    mark = ""
    for at, row in enumerate(text.replace("\0", "").splitlines(), 1):
        if len(row) > 4000:
            raise PastLimit(f"Line {at} is over 4,000 characters.", "Write one Group to a line.")
        if header and mark in row:
            yield at, _table_row(header, next(csv.reader([row], delimiter=mark)))
            continue
        for delimiter in "\t|;,":
            cells = next(csv.reader([row], delimiter=delimiter), [])
            kinds = [_column(cell) for cell in cells]
            if {"type", "counter"} & set(kinds) and sum(kind in _COLUMNS for kind in kinds) > 1:
                header, mark = kinds, delimiter
                unread = [
                    one_line(cell)[:30]
                    for cell, kind in zip(cells, kinds, strict=True)
                    if key(cell) and not kind
                ]
                if unread:
                    notes.append(f"These columns are passed over: {', '.join(unread[:10])}.")
                break
        else:
            yield at, one_line(row)


def _column(cell: str) -> str:
    """Return the kind of a column, or the word of its tech."""
    name = key(cell)
    kind = next((kind for kind, names in _COLUMNS.items() if name in names), "")
    return kind or (TRACKS[TECHS[name]].word if name in TECHS else "")


def _table_row(header: list[str], cells: list[str]) -> str:
    given = [(kind, one_line(cell)) for kind, cell in zip(header, cells, strict=False) if kind and key(cell)]
    row = dict(given)
    if "number" in row:
        row.setdefault("counter" if "count" in header else "count", row["number"])
    counter = row.get("counter", "").lstrip("#")
    name = f"{row.get('type', '')}#{counter}" if counter.isdecimal() else counter or row.get("type", "")
    name = name if "#" in name else re.sub(r"\s?(\d+)$", r"#\1", name) if counter else name
    if (
        not name
        or key(name) in TOTALS
        or row.get("count") == "0"
        or ("count" in header and "count" not in row)
    ):
        return ""
    words = [row.get("count", ""), name]
    words += [cell.replace(",", " ") for kind, cell in given if kind == "words"]
    words += [f"{kind}{cell}" for kind, cell in given if kind not in _COLUMNS]
    return " ".join(words).strip() + (f' @ "{row["place"]}"' if "place" in row else "")
