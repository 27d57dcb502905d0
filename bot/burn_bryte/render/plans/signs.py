"""Room names, in type that a phone can show. One that cannot fit is shortened, and keyed below the map."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image

from bot.burn_bryte.rules.enums import Station
from bot.burn_bryte.rules.model.decks import Room
from bot.render.geometry import Box
from bot.render.lettering import legible, stencil, text_height, text_width
from bot.render.palette import MUTED, WHITE, Colour
from bot.render.scene import TIGHT, Align, Layer, Scene

READABLE = 30
"""The smallest type for a name: 7.5 pixels in a picture 300 wide."""
LEAST_FLOOR = 42
"""What a token needs."""
_LARGEST = 44


class Sign(NamedTuple):
    lines: tuple[str, ...]
    size: int = READABLE
    upright: bool = True
    """Otherwise it runs up the side of a long room."""
    short_for: str = ""
    """The name, if the sign is not."""


def room_name(room: Room, index: int) -> str:
    """Its name or, if the font cannot draw that, its station or its number in the plan."""
    station = room.plan.station
    plain = f"Area {index + 1}" if station is Station.HOLD else station.replace("-", " ").capitalize()
    return legible(room.plan.name, plain)


def _fits(text: str, size: int, width: int) -> bool:
    return text_width(text, size) * TIGHT <= width


def _in_full(name: str, width: int, height: int) -> Iterator[Sign]:
    """The ways in which a whole name fits, best first."""
    roomy = max(READABLE + 2, min(_LARGEST, min(width, height) // 5))
    words = name.split()
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    halves.sort(key=lambda lines: max(map(len, lines)))
    for size in range(roomy, READABLE - 1, -2):
        if _fits(name, size, width) and height >= text_height(size):
            yield Sign((name,), size)
    for size in (roomy, READABLE):
        if height >= 2 * text_height(size) + LEAST_FLOOR:
            yield from (Sign(lines, size) for lines in halves if all(_fits(x, size, width) for x in lines))
    if height > 1.4 * width and width >= text_height(READABLE) and _fits(name, READABLE, height):
        yield Sign((name,), upright=False)


def _shortened(name: str, number: int, width: int, taken: Container[str]) -> Sign:
    first = name.split()[0]
    starts = ([first] if first != name else []) + [
        f"{first[:length]}." for length in range(min(len(first) - 2, 9), 2, -1)
    ]
    start = next((start for start in starts if _fits(start, READABLE, width)), "")
    return Sign((start if start and start not in taken else f"#{number}",), short_for=name)


@lru_cache(maxsize=256)
def signs(rooms: tuple[tuple[str, int, int], ...]) -> tuple[Sign, ...]:
    """A sign for each name, given the width and height inside its room. No two shortenings are alike."""
    made: list[Sign] = []
    for number, (name, width, height) in enumerate(rooms, 1):
        usual = name if _fits(name, READABLE, width) else name.replace("Starboard", "Stbd")
        whole = next(_in_full(usual, width, height), None)
        made.append(
            whole
            or _shortened(
                name, number, width, {*(sign.lines[0] for sign in made), *(room[0] for room in rooms)}
            )
        )
    return tuple(made)


def _turned(text: str, size: int, length: int) -> Image.Image:
    return stencil(text, size, length).transpose(Image.Transpose.ROTATE_90)


def hang(scene: Scene, room: Box, sign: Sign, colour: Colour) -> Box:
    """Write the sign in its room. Gives the floor that is left, which may have no area."""
    tall = text_height(sign.size)
    if not sign.upright:
        length = min(room.height, text_width(sign.lines[0], sign.size))
        beside = room.width - tall >= LEAST_FLOOR
        box = Box(room.left + (0 if beside else (room.width - tall) // 2), room.top, tall, length)
        box = box._replace(top=room.top + (room.height - length) // 2) if beside else box
        scene.claim(box, sign.lines[0])
        scene.ink(Layer.TEXT, box, partial(_turned, sign.lines[0], sign.size, length), colour)
        return room.cut_left(tall)[1] if beside else room.cut_top(length)[1]
    for line in sign.lines:
        strip, room = room.cut_top(min(tall, room.height))
        scene.write(strip, line, sign.size, colour, Align.CENTRE, least=14, tight=True)
    return room


def key(scene: Scene, hung: Sequence[Sign]) -> None:
    """Spell out the names that were shortened, in as few lines as hold them."""
    line = Box(0, 0, 0, 0)
    for sign in (sign for sign in hung if sign.short_for):
        if (
            sum(text_width(text, READABLE) for text in (f"{sign.lines[0]} =", sign.short_for)) + 8
            > line.width
        ):
            line = scene.band(44)
        line = line.cut_left(scene.write(line, f"{sign.lines[0]} =", READABLE, WHITE).width + 8)[1]
        name = scene.write(line, sign.short_for, READABLE, MUTED, least=READABLE, tight=True)
        line = line.cut_left(name.width + 30)[1]
