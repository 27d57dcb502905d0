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
from bot.space_empires.economy.roster.places import is_home_word, known_place
from bot.space_empires.rules.notation.lexer import RANKS, TECHS, Cursor, key
from bot.space_empires.rules.notation.vocabulary import TOTALS
from bot.space_empires.rules.units.designs import own_tech
from bot.space_empires.rules.units.tech import TRACKS

_AT = re.compile(r"\s(?:at|in)\s+|\s*@\s*", re.IGNORECASE)
_FLEET = r"(?:(?:my|main|home|first|second|\d+(?:st|nd|rd|th))\s+)?(?:fleet|ships|forces|units|groups)\s+"
_HEADING = re.compile(
    rf"(?:(?:{_FLEET})?(?:(?:at|in)\s+|@\s*))?(?P<place>[^:,;]+?)\s*:\s*(?P<rest>.*)", re.IGNORECASE
)
_DECORATION = re.compile(r"^(?:#+\s|[-•*]\s|\d{1,3}[.)]\s)|```\w*|\*\*|__|\ufeff")
_PIECE = re.compile(r"(?:\([^()]*\)|[^,;])+")
_COUNTER = re.compile(
    r"(?P<type>[^\W\d][^\d#:(]*?)[\s-]*(?:group\s*)?(?P<mark>#?)\s*(?P<number>\d{1,3})\s*"
    r"(?:(?P<times>[x×])\s*|[:(]\s*|(?<=\d)\s+)(?P<count>\d+)(?:\s*(?:ships?|units?))?\s*\)?(?![\w/])",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s(?:\(|[-–] )([^()–-]+)\)?$")
_BEFORE_A_HEX = ("hex", "sector", "system")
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
    for at, row in _rows(text, notes):
        row, _, quoted = row.partition(' @ "')
        place, row = "", _DECORATION.sub("", row).strip()
        label = _HEADING.fullmatch(row)
        if not key(row) or key(row.split()[0]) in TOTALS:
            continue
        if label and _is_place(label["place"], estate, catalogue):
            place, row = checked_place(label["place"]), label["rest"]
            heading = heading if row else place
        elif known_place(row, estate) or is_home_word(row):
            heading, row = row, ""
        for chunk, where in _chunks(row, estate, catalogue):
            if (found := found + 1) > 2 * MOST_GROUPS:
                raise PastLimit(f"An empire has up to {MOST_GROUPS} Groups.", "Merge or remove some first.")
            where = quoted.removesuffix('"') or where or place or heading
            yield RosterLine(at, _count_first(chunk, catalogue), where)


def _is_place(label: str, estate: Estate, catalogue: Catalogue) -> bool:
    if known_place(label, estate):
        return True
    cursor = Cursor(label)
    if cursor.peek() in ("all", "tech", "cards", "card") or cursor.match(catalogue.names.cards):
        return False
    cursor.number()
    if not cursor.take(catalogue.names):
        return True
    # "F4: 2 DD" is a hex, and "CA 1: 3 ships" a counter.
    if cursor.is_number(1):
        cursor.skip("-")
    return bool(re.fullmatch(r"[^\W\d]-?\d+", label)) or not (
        cursor.peek() in ("", "#", "group") or cursor.is_number()
    )


def _names_unit(piece: str, catalogue: Catalogue) -> bool:
    cursor = Cursor(piece)
    while cursor.is_number() or cursor.peek() in (*RANKS, "x", "alt", "a", "an", "and", "captured", "prize"):
        if cursor.peek() == "a" and cursor.is_number(1):
            return False
        cursor.at += 1
    found = cursor.match(catalogue.names)
    card = cursor.match(catalogue.names.cards)
    if not found or (card and card[1] > found[1]):
        return False
    levelled = cursor.at == 0 and cursor.peek() in (*TECHS, "m") and cursor.glued(1) and cursor.is_number(1)
    return not levelled or own_tech(found[0]) is not None


def _without_place(piece: str, estate: Estate, catalogue: Catalogue) -> tuple[str, str]:
    """Return a piece's notation and its place. Tech or experience after the place is not part of its name."""
    aside = _ASIDE.search(piece)
    if aside and (known := known_place(aside[1].strip(), estate)) and not _AT.search(piece):
        return piece[: aside.start()], known
    piece, *where = _AT.split(piece, maxsplit=1)
    words = where[0].strip('"“”.').split() if where else []
    for at in range(1, 0 if known_place(" ".join(words), estate) else len(words)):
        cursor = Cursor(" ".join(words[at:]))
        levelled = cursor.take(catalogue.tech_words) and cursor.is_number()
        if (levelled or key(words[at]) in (*RANKS, "with", "prize")) and key(
            words[at - 1]
        ) not in _BEFORE_A_HEX:
            return " ".join((piece, *words[at:])), checked_place(" ".join(words[:at]))
    return piece, checked_place(" ".join(words))


def _chunks(row: str, estate: Estate, catalogue: Catalogue) -> list[tuple[str, str]]:
    """Return each Group in a row, with its place. A place covers the Groups before it that have none."""
    chunks: list[list[str]] = []
    shared = []
    row = re.sub(r"(#\s*\d+[^#,;]*?)\s+(?:and\s+)?(?=(?:(?<=\s)\d+\s+)?[^\W\d]+\s?#\s*\d)", r"\1, ", row)
    for piece in _PIECE.findall(row):
        piece, where = _without_place(piece.strip(), estate, catalogue)
        if re.match(r"(?i)all\b", piece):
            shared.append(piece)
        elif chunks and not _names_unit(piece, catalogue):
            chunks[-1][0] += f", {piece}"
        elif piece:
            chunks.append([piece, ""])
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
    found = _COUNTER.match(chunk)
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
