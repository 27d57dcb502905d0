"""Reading a list of enemies into groups: how many of what, and where."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.burn_bryte.preparing.quick import details
from bot.burn_bryte.preparing.quick.details import ARMED, FIELD, WEAPON, Details
from bot.burn_bryte.preparing.quick.phrases import Phrase, Unclear, phrases, quoted, rewritten, singular
from bot.burn_bryte.rules.enums import MOST_TOKENS, Rating
from bot.burn_bryte.rules.model.places import Place, is_away
from bot.narration.english import listing
from bot.rules.core.names import begins_a_word, fold, nearest
from bot.rules.core.number_words import NUMBERS, ONES, TENS

WITH = "with"
"""As `Phrase.after`, for a group that comes with the one before."""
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
    rf"(?:the\s+)?(?:[x×*]?(\d+)(?:\s*[×*]|\s?x\b|x(?=[A-Z]))?\s*|({_WORDS})(?:\s+|$))(?:more\b\s*)?(?:of\s+)?",
    re.I,
)
_COUNT_LATER = re.compile(
    r"\(?(?:(?:\bx|[×*])\s?(\d+)|\b(\d+)\s?[x×])(?!\w)\)?|\((\d+)\)|(?::|\s[-–—])\s(\d+)$", re.I
)
_VAGUE = re.compile(
    r"(?:some|several|(?:a )?few|many|lots of|a (?:bunch|lot|group|gang|pack|mob|squad|handful|horde) of)\s+",
    re.I,
)
_PREPOSITION = (
    r"(?:(?:up|down|over|hiding|waiting|standing) )?"
    r"(?:in|on|at|by|near|behind|inside|under|atop|from|around|among|to|guarding|@|on top of|next to)"
)
_BEFORE_A_PLACE = re.compile(rf"(?:\s+{_PREPOSITION}|\s+\w+ing(?= the\b)|\s*[-–—:(])?(?:\s*\bthe)?\s*$", re.I)
_LOOSELY_IN = re.compile(rf"\s{_PREPOSITION}\s+(?!arms\b)(?:the\s+)?\w+\s*$", re.I)
_ELSEWHERE = re.compile(rf"\s{_PREPOSITION}\s+(?!arms\b)(?:the\s+)?(.+)", re.I)
_ARMED = re.compile(rf"\s{ARMED}", re.I)
_RATINGS = "|".join(Rating)
_HAD = r"hp|health|hit|shields?|damage|dmg|attacks|heads|arms|" + WEAPON
_JOINS = re.compile(
    rf"\s(?:(?:led|backed|joined) by"
    rf"|with(?= (?:\d+|two|three|four|five|six) (?!(?:{_HAD})\b)| an? (?:{_RATINGS})\b))\s",
    re.I,
)
_QUALITIES = re.compile(
    rf"(?:(?:is|are) )?(?P<kind>hidden|allied|friendly|ally|ranged|melee|unarmed)? ?(?P<rating>{_RATINGS})? ?"
    rf"(?P<armed>{ARMED})?(?P<called>(?:called|named) .+)?",
    re.I,
)
"""What can be said of a group in a phrase of its own."""
_WEAPON = re.compile(rf"(?:an? )?{WEAPON}", re.I)
_RATED = re.compile(rf"\b(?:{_RATINGS})\s+", re.I)
_OF_THEM = re.compile(r"(?:them|whom|which|these)\b\s*", re.I)
_EVERY = re.compile(r"(all|both|each)\s+", re.I)
_NO_ONE = ("", "reinforcements")


class EnemyGroup(NamedTuple):
    phrase: Phrase
    number: int | None
    """None if it was not said."""
    what: str
    place: Place | None
    details: Mapping[str, int]


_NOBODY = EnemyGroup(Phrase("", 0, ""), None, "", None, {})


class NoSuchPlace(Unclear):
    """It names, as `typed`, a place that the fight does not have."""

    new_area = ""
    """The typed areas with that one added, if it can be."""


def _number(text: str, phrase: Phrase, words: str, names: Sequence[str]) -> tuple[int | None, str]:
    """How many there are, and the rest of the phrase's words."""
    if vague := _VAGUE.match(words):
        words = words[vague.end() :]
        if not _COUNT_FIRST.match(words):
            counted = (phrase.text.replace(vague[0], f"{n} ", 1) for n in range(2, 7))
            guesses = ((str(n), rewritten(text, phrase, new)) for n, new in enumerate(counted, 2))
            raise Unclear(FIELD, f"How many is {quoted(phrase.text)}?", "Give a number.", guesses)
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
            # Only the end of "in the cargo hold" may be the name.
            what = _BEFORE_A_PLACE.sub("", head)
            return _LOOSELY_IN.sub("", head) if what == head.rstrip() else what, known[tail]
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
    guesses = [(name, rewritten(text, phrase, name.join(phrase.text.rsplit(typed, 1)))) for name in labels]
    guesses.append(("Leave it out", rewritten(text, phrase, phrase.text.replace(elsewhere[0], "", 1))))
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


def _flattened(text: str, names: Sequence[str]) -> tuple[str, set[int], set[int]]:
    """The text as a plain list, of the same length so that each phrase keeps its position.

    Also gives where the phrases begin that are joined by "with", and each position that was in brackets.
    """
    joined, inside = {found.end() for found in _JOINS.finditer(text)}, set[int]()
    listed = _JOINS.sub(lambda found: ",".ljust(len(found[0])), text)
    for found in re.finditer(r"\(([^()\n]+)\)", listed):
        is_a_list = re.search("[,;]", found[1]) or re.match(rf"(?:\d+|{_WORDS})\s+\w", found[1], re.I)
        if (is_a_list or _WEAPON.fullmatch(found[1])) and not any(
            fold(found[0]) in fold(name) for name in names
        ):
            listed = f"{listed[: found.start()]},{found[1]},{listed[found.end() :]}"
            inside.update(range(*found.span()))
    return listed, joined, inside


def _heading(words: str, known: Mapping[str, Place]) -> EnemyGroup | None:
    """What these words say of the groups that they stand before, unless they are no heading."""
    rest, given = details.split(words)
    where = re.sub(rf"^(?:{_PREPOSITION} )?(?:the )?", "", fold(rest))
    if where in known:
        return _NOBODY._replace(place=known[where], details=given)
    if where in ("ally", "allies"):
        return _NOBODY._replace(what="allied ", details=given)
    return _NOBODY._replace(details=given) if where == FIELD or (given and where in _NO_ONE) else None


class _Reader:
    """Reads phrase after phrase, each of which may add to what earlier ones said."""

    def __init__(self, text: str, places: Mapping[str, Place], names: Sequence[str]) -> None:
        self.text, self.places, self.names = text, places, names
        self.known = {fold(name): place for name, place in places.items()}
        self.whole = {fold(name) + ending for name in names for ending in ("", "s")}
        self.found: list[EnemyGroup] = []
        self.run = 0
        """The first of the groups that "and" or "with" joins to the last."""
        self.heading, self.lasting = _NOBODY, False
        self.divided: EnemyGroup | None = None
        """The group whose members are being told apart."""

    def read(self, phrase: Phrase, in_brackets: bool) -> None:
        if phrase.after == "\n" and not self.lasting:
            self.heading = _NOBODY
        if (later := details.LATER.search(phrase.text)) and not details.split(phrase.text)[1]:
            timed = ((n, phrase.text.replace(later[0], f"in round {n}", 1)) for n in range(2, 6))
            guesses = ((f"Round {n}", rewritten(self.text, phrase, new)) for n, new in timed)
            raise Unclear(FIELD, f"When is {quoted(later[0])}?", "Give the round they arrive in.", guesses)
        head, mark, rest = re.split(r"(:| [-–—] | there (?:is|are) )|$", phrase.text, maxsplit=1)
        unplaced = self.found and not self.found[-1].place and phrase.after != "."
        opens = mark or (phrase.after in "\n." and not unplaced and not details.split(head)[1])
        if opens and fold(phrase.text) not in self.whole and (heading := _heading(head, self.known)):
            self.heading, self.lasting, self.run = heading, not rest.strip(), len(self.found)
            phrase = Phrase(rest.strip(), phrase.start + len(phrase.text) - len(rest.lstrip()), "")
        if phrase.text:
            words, given = details.split(phrase.text)
            if not (self.found[self.run :] and self._amend(words, given)):
                self._add(phrase, words, given, in_brackets)

    def _amend(self, words: str, given: Details) -> bool:
        """Apply a phrase that only says more of the groups before it. False if it is not one."""
        last, first = self.found[-1], len(self.found) - 1
        if every := _EVERY.match(words):
            words = words[every.end() :]
            first = {"all": 0, "both": first if last.number == 2 else max(0, first - 1)}.get(
                fold(every[1]), first
            )
        where = None if fold(words) in self.whole else _heading(words, self.known)
        said = _QUALITIES.fullmatch(f"with {words}" if _WEAPON.fullmatch(words) else words)
        if where and where.place:
            if last.place:
                raise Unclear(
                    FIELD, f"How many are in {quoted(words)}?", "Give each place a group of its own."
                )
            self._place(where.place, min(first, self.run))
        elif not said or (said["rating"] and not every and _RATED.search(last.what)):
            return False
        self.found[first:] = [
            group._replace(
                what=_qualified(group.what, said) if said else group.what, details={**group.details, **given}
            )
            for group in self.found[first:]
        ]
        return True

    def _place(self, place: Place | None, first: int) -> None:
        self.found[first:] = [group._replace(place=group.place or place) for group in self.found[first:]]

    def _add(self, phrase: Phrase, words: str, given: Details, in_brackets: bool) -> None:
        number, words = _number(self.text, phrase, words, self.names)
        what, place = words, None
        if fold(words) not in self.whole:
            what, place = _what_and_where(self.text, phrase, words, self.places)
        some = _OF_THEM.match(what)
        said = _QUALITIES.fullmatch(what[some.end() :] if some else what)
        last = self.divided or (self.found[-1] if self.found[self.run :] else None)
        if (
            last
            and number
            and said
            and (some or in_brackets or (not said["rating"] and (what or place or given)))
        ):
            adds = re.search(r"\b(?:more|another)\b", phrase.text, re.I)
            follows = phrase.after == "," and not (place and last.place)
            is_part = not adds and bool(some or in_brackets or follows or self.divided)
            self.divided = last if is_part else None
            like = _ARMED.sub("", last.what) if said["armed"] else last.what
            what = _qualified(like if last.number == 1 else _one_of(like), said)
            if is_part:
                self._take(number, last)
                place, given = place or last.place, {**last.details, **given}
        else:
            self.divided, what = None, self.heading.what + what
        if phrase.after == WITH and self.found:
            place = place or self.found[-1].place
        if phrase.after not in ("and", "&", WITH) and not self.divided:
            self.run = len(self.found)
        elif not self.divided:
            self._place(place, self.run)
        group = EnemyGroup(
            phrase, number, what, place or self.heading.place, {**self.heading.details, **given}
        )
        self.found.append(group)

    def _take(self, number: int, whole: EnemyGroup) -> None:
        """Take some from a group, as in "4 thugs, 2 in the Plaza and 2 on the Gantry"."""
        index = next((n for n, group in enumerate(self.found) if group.phrase == whole.phrase), None)
        if index is None or (left := (self.found[index].number or 1) - number) < 0:
            cause = f"More are placed than there are in {quoted(whole.phrase.text)}."
            raise Unclear(FIELD, cause, "Check the numbers.")
        self.found[index : index + 1] = (
            [whole._replace(number=left, what=_one_of(whole.what))] if left else []
        )


def _one_of(what: str) -> str:
    noun = _ARMED.sub("", what)
    return singular(noun) + what[len(noun) :]


def _qualified(what: str, said: re.Match[str]) -> str:
    """The words for a group, with the qualities that were said of it. A rating replaces its own."""
    what = _RATED.sub("", what, 1) if said["rating"] else what
    return " ".join(filter(None, (said["kind"], said["rating"], what, said["armed"], said["called"])))


def groups(text: str, places: Mapping[str, Place], names: Sequence[str]) -> list[EnemyGroup]:
    """Each group in the tidied text. `names` are the library's, which are never taken apart.

    A heading, such as a place, is for the rest of its line or, if it stands alone, for the lines below.
    A place after groups that are joined by "and" is for them all.
    """
    reader = _Reader(text, places, names)
    listed, joined, inside = _flattened(text, (*names, *places))
    for phrase in phrases(listed, (*names, *places)):
        reader.read(phrase._replace(after=WITH) if phrase.start in joined else phrase, phrase.start in inside)
    return reader.found
