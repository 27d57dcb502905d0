"""Splits typed text into words, and looks up units and cards by their names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import digits
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from bot.rules.core.number_words import NUMBERS, ONES, TENS
from bot.space_empires.rules.enums import Experience, Tech
from bot.space_empires.rules.notation.vocabulary import NICKNAMES
from bot.space_empires.rules.units.content import Card, CardKind, Unit
from bot.space_empires.rules.units.tech import TRACKS

T = TypeVar("T")

_LONGEST_PHRASE = 16
_WORD = re.compile(
    r"\d+(?:\.\d+)?|[^\W\d_]+|[-+](?=\d)|[^\s\-_.:=()\[\]{}\"'`/|•·!>◦‣⁃▪▫■□●○◆◇►▸→➤☐☑✓✔✅\uf0b7\uf0a7]"
)
_KEYBOARD = str.maketrans({"×": " x ", "✕": " x ", "✖": " x ", "’": "", "'": "", "“": "", "”": "", "‘": ""})
_DASHES = re.compile("[‐-―−]")
_STAR = re.compile(r"(?<=\d)\s*\*(?=\s*[^\W\d])|(?<=[^\W\d])\s*\*(?=\s*\d)")
_WHOLE = re.compile(r"(?<![\d.])(\d+)\.00?(?![\d.])")
TACTICS_LAST = re.compile(r"(?<!\w)(\d[ad])[/ ](?:(\dd)[/ ])?(\d)t\b", re.IGNORECASE)
"""3A/2D/1T, whose T is no Transport."""
_INVISIBLE = ("Cf", "Cs", "Mn", "Me")
_SPELT_COUNT = re.compile(
    rf"\b(?:(?P<tens>{'|'.join(TENS)})[- ](?P<ones>{'|'.join(ONES)})"
    r"|(?:a )?(?P<dozens>half|one|two|three)?[- ]?(?:a )?dozen)\b"
)


def _in_digits(count: re.Match[str]) -> str:
    if count["tens"]:
        return f" {NUMBERS[count['tens']] + NUMBERS[count['ones']]}"
    return " 6" if count["dozens"] == "half" else f" {12 * NUMBERS[count['dozens'] or 'one']}"


class Word(NamedTuple):
    text: str
    gap: str
    """The spaces and punctuation since the word before."""


def words(text: str) -> list[Word]:
    """Runs of letters and of digits, without letter case, accents, punctuation or a phone's substitutions."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_KEYBOARD)
    if not plain.isascii():
        plain = "".join(char for char in plain if unicodedata.category(char) not in _INVISIBLE)
    plain = _STAR.sub(" x ", _DASHES.sub("-", plain)).replace("*", " ")
    plain = _WHOLE.sub(r"\1", plain)  # A spreadsheet's 3.0
    plain = TACTICS_LAST.sub(r"\1 \2 \3 tactics", plain)
    plain = _SPELT_COUNT.sub(_in_digits, plain)
    found: list[Word] = []
    end = 0
    for match in _WORD.finditer(plain):
        found.append(Word(match[0], plain[end : match.start()] if found else " "))
        end = match.end()
    return found


def key(name: str) -> str:
    """Return a name as it is looked up, without spaces: "battle cruiser" is a Battlecruiser."""
    return "".join(word.text for word in words(name))


TECHS = {
    key(name): tech
    for tech, track in TRACKS.items()
    if not track.ability_of
    for name in (tech, track.word, *track.also)
}
del TECHS[Tech.SHIPYARD]  # That word alone is the unit.
RANKS = {rank.name.lower(): rank for rank in Experience} | {"vet": Experience.VETERAN}
STATS = {name: tech.value for name, tech in TECHS.items() if tech in (Tech.ATTACK, Tech.DEFENSE)}
STATS["hull"] = "hull"
FLAGS = {"alt": "alt", "alternate": "alt", "aboard": "aboard", "dropships": "drop", "dropship": "drop"}
FLAGS["cloaked"] = "cloaked"


class Names(dict[str, Unit]):
    """A library's units by every way to name them, and its cards likewise."""

    cards: Mapping[str, Card] = MappingProxyType({})
    numbered: Mapping[int, Card] = MappingProxyType({})
    kits: Mapping[str, Card] = MappingProxyType({})
    attributes: Mapping[str, Card] = MappingProxyType({})
    """By their names without the word "planet"."""


def unit_names(units: Sequence[Unit], cards: Sequence[Card] = ()) -> Names:
    """Every way to name each unit. An exact name beats a plural, and the base empire an alternate one."""
    found = Names()
    for gives_way in (True, False):
        ranked = sorted((unit for unit in units if unit.gives_way is gives_way), key=lambda u: u.alternate)
        places = _unit_indexes(tuple((unit.name, unit.code, *unit.aliases) for unit in ranked))
        if not gives_way:  # Beside a server's own DM, "DM3" is three of those.
            for name in [name for name in found if name.rstrip(digits) in places]:
                del found[name]
        found.update((name, ranked[place]) for name, place in places.items())
    found.kits = {key(card.name): card for card in cards if card.kind is CardKind.KIT}
    planets = (card for card in cards if card.kind is CardKind.ATTRIBUTE)
    found.attributes = {key(card.name).removesuffix("planet"): card for card in planets}
    cards = [card for card in cards if card.kind is not CardKind.KIT]
    # Later cards, which are a server's own, win. So does any card that a fleet can have.
    ordered = sorted(cards, key=lambda card: card.kind is not CardKind.SCENARIO)
    places = _card_indexes(tuple((card.name, card.word, *card.aliases) for card in ordered))
    found.cards = {name: ordered[place] for name, place in places.items()}
    found.numbered = {number: card for card in cards for number in card.numbers}
    return found


# Indexing the bundled names takes over ten times as long as reading a fleet with them.
@lru_cache(maxsize=16)
def _card_indexes(named: tuple[tuple[str, ...], ...]) -> dict[str, int]:
    exact = {key(name): place for place, names in enumerate(named) for name in names if key(name)}
    loose = {
        variant: place
        for name, place in exact.items()
        for variant in (name + "s", name.removesuffix("s"), name.replace("armor", "armour"))
    }
    return {name: place for name, place in (loose | exact).items() if name and not name[0].isdecimal()}


@lru_cache(maxsize=16)
def _unit_indexes(named: tuple[tuple[str, ...], ...]) -> dict[str, int]:
    exact: dict[str, int] = {}
    for place, names in enumerate(named):
        for name in map(key, names):
            if name and not name[0].isdecimal():  # It would be taken for a count.
                exact.setdefault(name, place)
    plurals = {name + ending: place for name, place in exact.items() for ending in ("s", "es")}
    singulars = {name[:-1]: place for name, place in exact.items() if name.endswith("s") and len(name) > 3}
    nicknames = {
        nickname + ending: exact[name]
        for name, known_as in NICKNAMES.items()
        if name in exact
        for nickname in known_as
        for ending in ("", "s")
    }
    return nicknames | singulars | plurals | exact


class Cursor:
    def __init__(self, text: str) -> None:
        self.words = words(text)
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        index = self.at + ahead
        return self.words[index].text if 0 <= index < len(self.words) else ""

    def gap(self, ahead: int = 0) -> str:
        return self.words[self.at + ahead].gap if self.peek(ahead) else " "

    def glued(self, ahead: int = 0) -> bool:
        return not self.gap(ahead)

    def skip(self, *texts: str) -> bool:
        found = self.peek() in texts
        self.at += found
        return found

    def is_number(self, ahead: int = 0) -> bool:
        return self.peek(ahead).isdecimal() or self.peek(ahead) in NUMBERS

    def peek_number(self, ahead: int = 0) -> int:
        text = self.peek(ahead)
        return int(text.lstrip("0")[:9] or 0) if text.isdecimal() else NUMBERS[text]

    def number(self) -> int | None:
        if not self.is_number():
            return None
        self.at += 1
        return self.peek_number(-1)

    def match(
        self, known: Mapping[str, T], ahead: int = 0, most: int = _LONGEST_PHRASE
    ) -> tuple[T, int] | None:
        """The longest known phrase that starts here, and how many words it has."""
        found, phrase, start = None, "", self.at + ahead
        for length, word in enumerate(self.words[start : start + most], 1):
            phrase += word.text
            if phrase in known:
                found = known[phrase], length
        return found

    def take(self, known: Mapping[str, T]) -> T | None:
        found = self.match(known)
        if found is None:
            return None
        self.at += found[1]
        return found[0]

    def split(self, position: int) -> None:
        """Make two words of this one."""
        text, gap = self.words[self.at]
        self.words[self.at : self.at + 1] = [Word(text[:position], gap), Word(text[position:], "")]
