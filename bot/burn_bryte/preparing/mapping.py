"""A site on a picture of its own, and where its areas lie there, as in "Plaza C3-E5"."""

import math
import re
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from bot.burn_bryte.preparing.forms import Answers, Form
from bot.burn_bryte.rules.enums import MOST_ROOMS, Terrain
from bot.burn_bryte.rules.model.content import GRID_CELLS, RoomPlan, Site, SiteMap
from bot.burn_bryte.rules.model.grid import cells, extent
from bot.burn_bryte.rules.model.terrain import PHRASES
from bot.burn_bryte.rules.setup import areas, mapped
from bot.burn_bryte.rules.setup.party_ship import overlap
from bot.narration.markdown import shorten
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import fold
from bot.rules.core.prompts import Text
from bot.rules.core.refusals import BadContent, PastLimit

_FEWEST_CELLS = 4
_HOW = "Give each area a name and two opposite corners, as in Plaza C3-E5 or Stalls A1-B4 (cover)."

_CELL = r"(?:[a-z] ?\d{1,2}|\d{1,2}[a-z])"
_TO = r"\s*(?:[-‐‑‒–—−→>:/.…~]+|to|through|thru)\s*"
_RANGE = re.compile(rf"(?<!\w)({_CELL})(?:{_TO}|\s*,\s*(?={_CELL}\W*$))({_CELL}|\d{{1,2}})(?!\w)", re.I)
_LOOSE = re.compile(rf"(?<!\w)({_CELL})(?:\s+({_CELL}))?(?=\W*$)|^\W*({_CELL})(?:\s+({_CELL}))?(?!\w)", re.I)
_BETWEEN_AREAS = re.compile(rf";|,(?![^()]*\))(?!\s*{_CELL}(?:{_TO}{_CELL})?\W*(?:$|[;,]))", re.I)
_ASIDE = re.compile(r"\(([^()]*)\)")
_BEFORE_NAME = re.compile(r"^(?:[\s\-–—•*:=,.)\]]|\d+[.)]\s|and\s)+", re.I)
_AFTER_NAME = re.compile(r"(?:[\s\-–—:=@,.(\[]|(?<!\bway)\s(?:is|are|at|in|on|from|covers)\b)+$", re.I)


def with_picture(site: Site, picture: str, size: tuple[int, int]) -> Site:
    """The site on this picture. Its areas stay put on a grid that holds them, or else share it out."""
    columns, rows = (max(_FEWEST_CELLS, round(GRID_CELLS * side / max(size))) for side in size)
    grid, rooms = SiteMap(picture=picture, columns=columns, rows=rows), list(site.rooms)
    if not (site.map and all(mapped.holds(grid, room) for room in rooms)):
        across = min(columns, max(math.ceil(math.sqrt(len(rooms))), math.ceil(len(rooms) / rows)))
        width, height = columns // across, rows // math.ceil(len(rooms) / across)
        rooms = [
            replace(room, x=n % across * width, y=n // across * height, width=width, height=height)
            for n, room in enumerate(rooms)
        ]
    return replace(site, map=grid, rooms=mapped.linked(rooms, mapped.links(site.rooms)))


def without_picture(site: Site) -> Site:
    """Open areas are laid out afresh, since without a picture they adjoin only by touching."""
    if not (site.map and site.look):
        return replace(site, map=None)
    return replace(site, map=None, rooms=areas.laid_out([replace(room, doors=()) for room in site.rooms]))


def placing(site: Site, grid: SiteMap) -> Form:
    hint = f"A name and two corners a line, within {extent(grid)}. Leave one out to remove it"
    field = Text("areas", "Where each area lies", 2000, hint=hint, example="Plaza C3-E5, Stalls A1-B4")
    now = "\n".join(f"{room.name} {cells(room)}" for room in site.rooms)

    def apply(answers: Answers) -> Site:
        return placed(site, grid, answers["areas"])

    return Form("Place the areas", [replace(field, default=now)], apply)


def placed(site: Site, grid: SiteMap, text: str) -> Site:
    """The site with just these areas. One that it had keeps its terrain and, indoors, its doors."""
    known = {fold(room.name): room for room in site.rooms}
    rooms = [room for line in text.splitlines() for room in _in_line(grid, known, line)]
    if not rooms:
        raise BadContent("No area is named.", _HOW)
    if len(rooms) > MOST_ROOMS:
        raise PastLimit(f"A site has at most {MOST_ROOMS} areas.", "Leave some out.")
    for one, other in combinations(rooms, 2):
        if fold(one.name) == fold(other.name):
            raise BadContent(f"“{one.name}” is there twice.", "An area is one rectangle. Rename one of them.")
        if overlap(one, other):
            cause = f"“{one.name}” ({cells(one)}) and “{other.name}” ({cells(other)}) share a cell."
            raise BadContent(cause, "Move or shrink one: a cell is in one area at most.")
    was = {frozenset(fold(site.rooms[n].name) for n in link) for link in mapped.links(site.rooms)}
    touching = mapped.links([replace(room, doors=()) for room in rooms])

    def is_settled(room: RoomPlan) -> bool:
        old = known.get(fold(room.name))
        return old is not None and (site.look is None or cells(old) == cells(room))

    def are_joined(link: mapped.Link) -> bool:
        pair = [rooms[n] for n in link]
        return {fold(one.name) for one in pair} in was if all(map(is_settled, pair)) else link in touching

    return replace(site, rooms=mapped.linked(rooms, filter(are_joined, combinations(range(len(rooms)), 2))))


def _in_line(grid: SiteMap, known: dict[str, RoomPlan], line: str) -> Iterator[RoomPlan]:
    name, _, last = line.strip().rpartition(" ")
    if fold(name) in known and (corners := re.fullmatch(rf"({_CELL})(?:-({_CELL}))?", last, re.I)):
        yield _area(
            grid, known, name.strip(), corners[1], corners[2] or corners[1]
        )  # Whatever its name holds.
        return
    for piece in _BETWEEN_AREAS.split(line):
        aside = next((one for one in _ASIDE.finditer(piece) if _terrain(one[1])), None)
        found = [_area(grid, known, *one) for one in _named(piece.replace(aside[0], " ") if aside else piece)]
        if aside and len(found) != 1:
            raise BadContent(f"I cannot tell which area has “{aside[1]}”.", "Give each area its own line.")
        yield from (replace(area, terrain=_terrain(aside[1])) if aside else area for area in found)


def _terrain(words: str) -> tuple[Terrain, ...]:
    return tuple(kind for kind in Terrain if re.search(rf"\b(?<!no )(?:{PHRASES[kind]})\b", words, re.I))


def _named(piece: str) -> Iterator[tuple[str, str, str]]:
    """Each name in a line, with its two corners."""
    if not re.search(r"\w", piece):
        return
    found = list(_RANGE.finditer(piece)) or list(_LOOSE.finditer(piece))[-1:]
    typed = f"“{shorten(piece.strip(), 80)}”"
    if not found:
        raise BadContent(f"{typed} does not say which cells it covers.", _HOW)
    starts, ends = [0, *(one.end() for one in found)], [*(one.start() for one in found), len(piece)]
    names = [_AFTER_NAME.sub("", _BEFORE_NAME.sub("", piece[a:b])) for a, b in zip(starts, ends, strict=True)]
    spare = names.pop() if names[0] else names.pop(0)
    if spare or not all(names):
        raise BadContent(f"I cannot tell which name goes with which cells in {typed}.", _HOW)
    for name, match in zip(names, found, strict=True):
        corners = [corner for corner in match.groups() if corner]
        yield " ".join(name.split()), corners[0], corners[-1]


def _area(grid: SiteMap, known: dict[str, RoomPlan], name: str, first: str, last: str) -> RoomPlan:
    if len(name) > LONGEST_NAME:
        raise PastLimit(f"“{shorten(name, 40)}” is over {LONGEST_NAME} characters.", "Shorten it.")
    letters = re.findall("[A-Z]", (first + last).upper())  # "C3-5" has one.
    xs = sorted(ord(letter) - ord("A") for letter in letters)
    ys = sorted(int(re.sub(r"\D", "", corner)) - 1 for corner in (first, last))
    if not xs or xs[-1] >= grid.columns or ys[0] < 0 or ys[-1] >= grid.rows:
        raise BadContent(f"“{name}” runs off the grid.", f"Keep it within {extent(grid)}.")
    old = known.get(fold(name)) or RoomPlan(name=name, x=0, y=0)
    return replace(old, name=name, x=xs[0], y=ys[0], width=xs[-1] - xs[0] + 1, height=ys[-1] - ys[0] + 1)
