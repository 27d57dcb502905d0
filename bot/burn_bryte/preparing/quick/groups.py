"""Reading a list of enemies into groups: how many of what, and where."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.burn_bryte.preparing.quick.phrases import Phrase, Unclear, phrases, quoted, rewritten, singular
from bot.burn_bryte.rules.enums import MOST_TOKENS, Rating
from bot.burn_bryte.rules.model.places import Place, is_away
from bot.narration.english import listing
from bot.rules.core.names import begins_a_word, fold, nearest
from bot.rules.core.number_words import NUMBERS, ONES, TENS

FIELD = "enemies"
_TENS = TENS | {"sixty": 60}
_NUMBERS = {
    "half a dozen": 6,
    "half dozen": 6,
    "two dozen": 24,
    "a dozen": 12,
    "dozen": 12,
    "a pair": 2,
    "pair": 2,
    "a couple": 2,
    "couple": 2,
    "a trio": 3,
    "a single": 1,
    "a lone": 1,
    **{f"{ten} {one}": _TENS[ten] + ONES[one] for ten in _TENS for one in ONES},
    **_TENS,
    **NUMBERS,
    "a": 1,
    "an": 1,
    "another": 1,
}
"""Of two that begin alike, the longer is first."""
_WORDS = "|".join(_NUMBERS).replace(" ", "[ -]")
_COUNT_FIRST = re.compile(
    rf"(?:the\s+)?(?:[x×*]?(\d+)(?:\s*[×*]|\s?x\b|x(?=[A-Z]))?\s*|({_WORDS})\s+)(?:more\s+)?(?:of\s+)?",
    re.I,
)
_COUNT_LATER = re.compile(r"\(?(?:(?:\bx|[×*])\s?(\d+)|\b(\d+)\s?[x×])(?!\w)\)?|\((\d+)\)", re.I)
_VAGUE = re.compile(
    r"(?:some|several|(?:a )?few|many|lots of|a (?:bunch|lot|group|gang|pack|mob|squad) of)\s+", re.I
)
_PREPOSITION = (
    r"(?:(?:up|down|over|hiding|waiting|standing) )?"
    r"(?:in|on|at|by|near|behind|inside|under|atop|from|around|among|to|guarding|@|on top of|next to)"
)
_BEFORE_A_PLACE = re.compile(rf"(?:\s+{_PREPOSITION}|\s*[-–—:(])?(?:\s*\bthe)?\s*$", re.I)
_ELSEWHERE = re.compile(rf"\s{_PREPOSITION}\s+(?!arms\b)(?:the\s+)?(.+)", re.I)
_ARMED = re.compile(r"\s(?:armed with|with|carrying)\s+.+", re.I)
_JOINS = re.compile(r"\s(?:(?:led|backed|joined) by|with(?= (?:\d+|two|three|four|five|six) ))\s", re.I)
_RATING_ALONE = re.compile(rf"(?:all |both |each )?(?:{'|'.join(Rating)})", re.I)


class EnemyGroup(NamedTuple):
    phrase: Phrase
    number: int | None
    """None if it was not said."""
    what: str
    place: Place | None


class NoSuchPlace(Unclear):
    """It names, as `typed`, a place that the fight does not have."""

    new_area = ""
    """The typed areas with that one added, if it can be."""


def _number(text: str, phrase: Phrase, names: Sequence[str]) -> tuple[int | None, str]:
    """How many there are, and the rest of the phrase."""
    words = phrase.text
    if vague := _VAGUE.match(words):
        guesses = ((str(n), rewritten(text, phrase, f"{n} {words[vague.end() :]}")) for n in range(2, 7))
        raise Unclear(FIELD, f"How many is {quoted(words)}?", "Give a number.", guesses)
    if any(fold(words).startswith(fold(name)) and _COUNT_FIRST.match(name) for name in names):
        found = _COUNT_LATER.search(words)
    else:
        found = _COUNT_LATER.search(words) if re.match(r"an?\s", words, re.I) else None
        words = words.partition(" ")[2] if found else words
        found = _COUNT_FIRST.match(words) or _COUNT_LATER.search(words)
    if not found:
        return None, words
    given = next(filter(None, found.groups()))
    number = int(given[:9]) if given.isdecimal() else _NUMBERS[fold(given)]
    rest = " ".join(f"{words[: found.start()]} {words[found.end() :]}".split())
    if (
        not 0 < number <= MOST_TOKENS
        or re.match(r"[-–.]?\s?\d|(?:or|to) |d\d", rest)
        or _COUNT_LATER.search(rest)
    ):
        raise Unclear(
            FIELD, f"How many is {quoted(phrase.text)}?", f"Give one number, from 1 to {MOST_TOKENS}."
        )
    return number, rest


def _place(text: str, phrase: Phrase, words: str, places: Mapping[str, Place]) -> tuple[str, Place | None]:
    """The words without the place that ends them, and that place."""
    known = {fold(name): place for name, place in places.items()}
    for start in (found.start() for found in re.finditer(r"(?<=[\s(@:])\S", words)):
        if (tail := fold(words[start:].removesuffix(")"))) in known and (head := words[:start]).strip():
            return _BEFORE_A_PLACE.sub("", head), known[tail]
    if not (elsewhere := _ELSEWHERE.search(words)):
        return words, None
    typed = elsewhere[1]
    begun = [name for name in places if begins_a_word(typed, name)]
    if len({places[name] for name in begun}) == 1:
        return words[: elsewhere.start()], places[begun[0]]
    usual = {places[name]: name for name in reversed(list(places))}
    every = list(dict.fromkeys(usual[place] for place in places.values()))
    listed = [name for name in every if is_away(places[name])] or every
    labels = list(
        dict.fromkeys(usual[places[name]] for name in begun or nearest(typed, places, 3) or listed)
    )[:4]
    guesses = ((name, rewritten(text, phrase, name.join(phrase.text.rsplit(typed, 1)))) for name in labels)
    unclear = NoSuchPlace(
        FIELD, f"Where is {quoted(typed)}?", f"The fight has {listing(listed, 8)}.", guesses
    )
    unclear.typed = typed
    raise unclear


def _what_and_where(
    text: str, phrase: Phrase, words: str, places: Mapping[str, Place]
) -> tuple[str, Place | None]:
    """As `_place`, but weapons may follow the place, and the place may be all that there is."""
    armed = _ARMED.search(words)
    if armed and _ELSEWHERE.search(words[: armed.start()]):
        what, place = _place(text, phrase, f" {words[: armed.start()]}", places)
        return what.strip() + armed[0], place
    what, place = _place(text, phrase, f" {words}", places)
    return what.strip(), place


def groups(text: str, places: Mapping[str, Place], names: Sequence[str]) -> Iterator[EnemyGroup]:
    """Each group in the tidied text. `names` are the library's, which are never taken apart.

    A place before a colon is for the rest of its line or, if it stands alone, for the lines below.
    One after groups that are joined by "and" is for them all.
    """
    known = {fold(name): place for name, place in places.items()}
    whole = {fold(name) + ending for name in names for ending in ("", "s")}
    heading, lasting, held = None, False, list[EnemyGroup]()
    divided: EnemyGroup | None = None
    # The same length, so that each phrase keeps its position in the text.
    listed = _JOINS.sub(lambda found: ",".ljust(len(found[0])), text)
    for phrase in phrases(listed, (*names, *places)):
        head, colon, rest = phrase.text.partition(":")
        where = re.sub(rf"^(?:{_PREPOSITION} )?(?:the )?", "", fold(head))
        heading = None if phrase.after == "\n" and not lasting else heading
        if colon and (where in known or where == FIELD):
            yield from held
            heading, lasting, held = known.get(where), not rest.strip(), []
            phrase = Phrase(rest.strip(), phrase.start + len(phrase.text) - len(rest.lstrip()), "")
        elif held and where in known and fold(head) not in whole:
            if held[-1].place:
                raise Unclear(
                    FIELD, f"How many are in {quoted(head)}?", "Give each place a group of its own."
                )
            held = [group._replace(place=group.place or known[where]) for group in held]
            continue
        elif held and _RATING_ALONE.fullmatch(phrase.text):
            held[-1] = held[-1]._replace(what=f"{phrase.text.split()[-1]} {held[-1].what}")
            continue
        if not phrase.text:
            continue
        number, words = _number(text, phrase, names)
        what, place = (words, None) if fold(words) in whole else _what_and_where(text, phrase, words, places)
        if held and number and place and not what.strip():
            last = held[-1]
            adds = phrase.after != "," or re.search(r"\b(?:more|another)\b", phrase.text, re.I)
            divided = divided if last.place else None if adds else last
            what = singular(last.what) if last.number != 1 else last.what
        else:
            divided = None
        if phrase.after not in ("and", "&") and not divided:
            yield from held
            held = []
        if divided and number:
            held = _less(held, divided, number)
        else:
            held = [group._replace(place=group.place or place) for group in held]
        held.append(EnemyGroup(phrase, number, what, place or heading))
    yield from held


def _less(held: list[EnemyGroup], whole: EnemyGroup, number: int) -> list[EnemyGroup]:
    """The groups, with some taken from one, as in "4 thugs, 2 in the Plaza and 2 on the Gantry"."""
    left = sum(group.number or 1 for group in held if group.phrase == whole.phrase) - number
    if left < 0:
        raise Unclear(
            FIELD, f"More are placed than there are in {quoted(whole.phrase.text)}.", "Check the numbers."
        )
    shrunk = whole._replace(number=left, what=singular(whole.what))
    return [shrunk if it.phrase == whole.phrase else it for it in held if left or it.phrase != whole.phrase]
