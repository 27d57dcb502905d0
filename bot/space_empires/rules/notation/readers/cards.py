"""Reading cards, with any order for them."""

import re

from msgspec.structs import replace

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.notation.lexer import Names, key
from bot.space_empires.rules.notation.phrase import Phrase, Reader
from bot.space_empires.rules.notation.questions import UnknownWord, literal
from bot.space_empires.rules.notation.readers.counters import starts_counter
from bot.space_empires.rules.notation.vocabulary import CARD_LABELS, HEADINGS
from bot.space_empires.rules.units.cards import (
    OF_AN_EMPIRE,
    CardOrder,
    Trigger,
    has_special,
    modes,
    names,
    order_for,
)
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import Special

_LABELS = dict.fromkeys(CARD_LABELS, True)
_TRIGGERS = {
    "armed": Trigger.PLAY,
    "held": Trigger.HOLD,
    "inhand": Trigger.HOLD,
    "cancel": Trigger.CANCEL,
    "ascancel": Trigger.CANCEL,
    "asacancel": Trigger.CANCEL,
}
_ROUND = dict.fromkeys(("round", "inround", "fromround", "onround"), True)
FLEET_WIDE_KINDS = (CardKind.ADVANTAGE, CardKind.TECHNOLOGY, CardKind.STATE, CardKind.OTHER)
"""Cards that can head a fleet. Before a colon, any other card's name is a label: "Survivors: 3 CA"."""
_AND = ("and", "&", "+")
_AFTER_A_NAME = ("card", "advantage", "ea", "empire", "race", "fleet")
_TRACK = dict.fromkeys(("track", "morale", "moraletrack"), True)
_LONGEST_TRACK, _PERCENTILE = 30, 100
_PRIZE = frozenset(("prize", "prizes"))
_TYPO_LIKENESS, _SHORTEST_GUESS = 0.84, 5


def read_card(reader: Reader, phrase: Phrase) -> bool:
    """Read a card by name or number. A unit of the same name wins, unless that card brings the unit."""
    if card := _card_of_a_unit(reader):
        phrase.cards, reader.at = (card,), len(reader.words)
        return True
    if not reader.names.cards or reader.names_unit():
        return False
    if phrase.unit and reader.skip_any(_PRIZE):
        phrase.flags.add("prize")
        return True
    start = reader.at
    card = _take_card(reader, phrase)
    if card is None and reader.take(_LABELS):
        reader.skip("is", "are")
        card = _take_number(reader, phrase, marked=True) or _take_card(reader, phrase)
    if card is None:
        reader.at = start
        return False
    numbered = reader.is_number(-1)
    if not (numbered and "(" in reader.gap(start - reader.at) and card in phrase.cards):  # Captain (#234)
        _add(phrase, card)
    if not numbered and starts_counter(reader) and reader.peek_number(1) in card.numbers:  # Captain #234
        reader.at += 2
    while card.kind in FLEET_WIDE_KINDS and reader.peek() in _AFTER_A_NAME and not _starts_next_item(reader):
        reader.at += 1  # "Warrior Race Advantage"
    if (order := _read_order(reader, phrase, card)) != order_for(card, ()):
        phrase.orders += (order,)
    while numbered and _lists_another(reader, plural=reader.words[start].text == "cards"):
        reader.skip(*_AND)
        if another := _take_number(reader, phrase, marked=True):
            _add(phrase, another)
    return True


def _add(phrase: Phrase, card: Card) -> None:
    if card not in phrase.cards:
        phrase.cards += (card,)
    elif card.kind is CardKind.CREW:
        raise phrase.refusal(f"a Group cannot have {card.name} twice", "Give one to another Group.")


def _starts_next_item(reader: Reader) -> bool:
    """Return whether the next word belongs to what follows it, as in "card 5"."""
    numbers = reader.peek() == "card" and (reader.is_number(1) or reader.peek(1) == "#")
    return numbers or reader.names_unit() or bool(reader.match(reader.names.cards))


def _lists_another(reader: Reader, plural: bool) -> bool:
    """Return whether a card's number comes next, as in "cards 5 and 32", and not a Group's count."""
    joined = int(reader.peek() in _AND)
    alone = reader.peek(joined + 1) in ("", *_AND) or reader.is_number(joined + 1)
    return bool(joined or plural) and reader.peek(joined).isdecimal() and alone


def _card_of_a_unit(reader: Reader) -> Card | None:
    """Return the empire's card whose name is all that was typed, where a bundled unit shares that name."""
    found = None if reader.at else reader.match(reader.names)
    if not (found and found[0].gives_way and found[1] == len(reader.words)):
        return None
    typed = "".join(word.text for word in reader.words)
    card = reader.names.cards.get(typed)
    return card if card and card.kind in OF_AN_EMPIRE and key(card.name) == typed else None


def _take_card(reader: Reader, phrase: Phrase) -> Card | None:
    found = None if reader.names_unit() else reader.match(reader.names.cards)
    if found is None:
        return _take_number(reader, phrase, marked=False)
    card, length = found
    labels = ":" in reader.gap(length) or (length == 1 and reader.peek() in HEADINGS)  # "Defender: 3 CA"
    if phrase.unit is None and labels and card.kind not in FLEET_WIDE_KINDS:
        return None
    reader.at += length
    return card


def _take_number(reader: Reader, phrase: Phrase, marked: bool) -> Card | None:
    """Take "#5" where it is on no Group, or after the word "card" any number."""
    signed = reader.peek() == "#"
    if not reader.peek(signed).isdecimal() or not (marked or (signed and not reader.is_on_group(phrase))):
        return None
    reader.at += signed
    number = reader.number() or 0
    if number not in reader.names.numbered:
        raise phrase.refusal(f"there is no card {number}", "Give its name, or its Card Manifest number.")
    return reader.names.numbered[number]


def _read_order(reader: Reader, phrase: Phrase, card: Card) -> CardOrder:
    order, ways = order_for(card, ()), {word + key(mode): mode for mode in modes(card) for word in ("", "to")}
    while True:
        if (way := reader.match(ways)) and not (reader.is_number(way[1]) and len(way[0]) > 2):  # defense 2
            order = replace(order, mode=reader.take(ways) or "")
        elif (found := reader.match(_ROUND)) and reader.is_number(found[1]):
            reader.at += found[1]
            order = replace(order, round=min(100, reader.number() or 0), trigger=Trigger.PLAY)
        elif has_special([card], Special.CHECK_MORALE) and reader.take(_TRACK):
            order = replace(order, track=_read_track(reader, phrase))
        elif not reader.names_unit() and (trigger := reader.take(_TRIGGERS)):
            if trigger is Trigger.CANCEL and not card.cancels:
                raise phrase.refusal(f"{card.name} cannot cancel a card", "Leave out cancel.")
            order = replace(order, trigger=trigger)
        else:
            return order


def _read_track(reader: Reader, phrase: Phrase) -> tuple[int, ...]:
    track = []
    while reader.peek().isdecimal() and not reader.names_unit(1):
        track.append(reader.number() or 0)
        reader.skip("-", "%")
    if not 0 < len(track) <= _LONGEST_TRACK or max(track) > _PERCENTILE:
        cause = f"a Morale track is up to {_LONGEST_TRACK} numbers from 0 to {_PERCENTILE}"
        raise phrase.refusal(cause, "Write them with spaces between, from Morale 1 up.")
    return tuple(track)


def likely_card(text: str, known: Names) -> Card | None:
    """Return the card that these words are a typo for, if any."""
    typed = key(text[:80])
    close = nearest(typed, known.cards, 1, _TYPO_LIKENESS) if len(typed) >= _SHORTEST_GUESS else []
    return known.cards[close[0]] if close else None


def misspelt_card(reader: Reader, phrase: Phrase) -> BadContent | None:
    """Return the refusal for unknown words that were probably meant as a card."""
    for start in dict.fromkeys((reader.at, max(0, reader.at - 1), 0)):
        card = likely_card(" ".join(word.text for word in reader.words[start:]), reader.names)
        if card and key(card.name) != reader.peek():
            cause, answers = f"“{reader.peek()[:40]}” is not known here", literal(card.name)
            pattern = r"\W*".join(re.escape(word.text) for word in reader.words[start:])
            return UnknownWord.about(phrase.source, cause, answers, pattern)
    return None


def writable(card: Card, known: Names) -> Card:
    """Return the card with a word that means it in this library, where a unit may have its usual one."""
    ways = [card.word or card.name, *names(card)]
    free = [way for way in ways if key(way) not in known and known.cards.get(key(way)) is card]
    word = next(iter(free + [f"card {number}" for number in card.numbers]), ways[0])
    return card if word == ways[0] else replace(card, word=word)
