"""Reading fleet notation: "3 CA a2 d1 veteran, 2 CV, 6 F2"."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from msgspec import Struct, field

from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, PastLimit
from bot.rules.space_empires.content import Trait, Unit
from bot.rules.space_empires.designs import LARGEST_MODIFIER, Modifiers, cap, fit, lowest, own_tech
from bot.rules.space_empires.fleets import NO_FLEET, Fleet, Squadron
from bot.rules.space_empires.tech import TRACKS
from bot.rules.space_empires.terms import GROUP_SIZE, LONGEST_FLEET, MOST_UNITS, Experience, Kind, Tech
from bot.rules.space_empires.words import FLAGS, RANKS, STATS, TECHS, Cursor, key, unit_names

EXAMPLE = "3 CA a1 d1, 2 DD, 1 SC"
_SEPARATOR = re.compile("[,;\n\r\u2028\u2029，；、،]")
_JOINERS = ("and", "plus", "&", "+")
_FILLERS = ("x", "with", "an", "of", "tech", "level")


class _Phrase(Struct):
    """One Group, as far as it has been read."""

    source: str
    count: int | None = None
    unit: Unit | None = None
    experience: Experience | None = None
    tech: dict[Tech, int] = field(default_factory=dict)
    modifiers: dict[str, int] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)

    def refusal(self, cause: str, instead: str) -> BadContent:
        return BadContent(f"In “{self.source}”, {cause}.", instead)


def parse(text: str, units: Sequence[Unit]) -> Fleet:
    """The fleet that a text describes, or a refusal that names the cause."""
    if len(text) > LONGEST_FLEET:
        raise PastLimit(f"The fleet is over {LONGEST_FLEET} characters.", "Join like Groups, as in 24 SC.")
    if fold(text).rstrip(".") == NO_FLEET:
        return Fleet()
    names = unit_names(units)
    squadrons: list[Squadron] = []
    notes: list[str] = []
    size = 0

    @cache  # A long fleet repeats itself.
    def read(piece: str) -> list[tuple[int, Squadron]]:
        return [(_count(phrase), _squadron(phrase, units, notes)) for phrase in _phrases(piece, names)]

    for piece in _SEPARATOR.split(text):
        for count, model in read(piece):
            size += count
            if size > MOST_UNITS:
                raise PastLimit(f"The fleet has more than {MOST_UNITS} units.", "Bring fewer.")
            for start in range(0, count, GROUP_SIZE):
                part = min(GROUP_SIZE, count - start)
                squadrons.append(Squadron(model.design, part, model.experience, model.aboard))
    return Fleet(tuple(squadrons), tuple(dict.fromkeys(notes)))


def _count(phrase: _Phrase) -> int:
    if phrase.count == 0:
        raise phrase.refusal("the count is 0", "Leave that Group out.")
    return phrase.count or 1


def _phrases(piece: str, names: dict[str, Unit]) -> Iterator[_Phrase]:
    """The Groups between two separators: one, unless a comma was left out before a count or an "and"."""
    cursor = Cursor(piece)
    source = " ".join(piece.encode(errors="replace").decode().split())[:60]
    phrase = _Phrase(source)
    while cursor.peek():
        if cursor.skip(*_JOINERS):
            if cursor.peek() in ("a", "an") and not cursor.peek(1).isdecimal():
                cursor.at += 1
            if phrase.unit and (cursor.peek().isdecimal() or cursor.match(names)):
                yield phrase
                phrase = _Phrase(source)
        elif phrase.unit is None and _read_unit(cursor, phrase, names):
            continue
        elif (count := cursor.number()) is not None:
            if phrase.count is not None:
                if phrase.unit is None or not cursor.peek():
                    raise phrase.refusal("there are two counts", "Give one, and name any tech: 3 CA a2.")
                yield phrase
                phrase = _Phrase(source)
            phrase.count = count
        elif not _read_modifier(cursor, phrase):
            raise _unknown(cursor, phrase, names)
    if cursor.words:
        yield phrase


def _read_unit(cursor: Cursor, phrase: _Phrase, names: dict[str, Unit]) -> bool:
    word = cursor.peek()
    if phrase.count is not None and word.startswith("x") and word != "x" and not cursor.match(names):
        if cursor.glued():  # 3xCA
            cursor.split(1)
        return False
    times = phrase.count is None and word.endswith("x") and cursor.peek(1).isdecimal()
    if times and word[:-1] in names and (cursor.glued(1) or word not in names):
        cursor.split(-1)  # CAx3
    found = cursor.match(names)
    if (
        found
        and phrase.count is None
        and cursor.peek(found[1] - 1) == "x"
        and cursor.peek(found[1]).isdecimal()
    ):
        found = cursor.match(names, found[1] - 1)  # "Scout x3" is three Scouts, not a Scout X
    if found is None:
        return False
    unit, length = found
    numbered = cursor.glued(length) and cursor.peek(length).isdecimal()
    own = own_tech(unit)
    if numbered and not own and cursor.match(TECHS):  # t1 is Tactics, not a Transport
        return False
    cursor.at += length
    phrase.unit = unit
    if numbered and own:  # F2
        _set_level(phrase, own, cursor.number() or 0)
    return True


def _read_modifier(cursor: Cursor, phrase: _Phrase) -> bool:
    word = cursor.peek()
    if word in STATS and cursor.peek(1) in ("+", "-"):
        _read_stat(cursor, phrase)
    elif (rank := cursor.take(RANKS)) is not None:
        if phrase.experience not in (None, rank):
            raise phrase.refusal("there are two levels of experience", "Write a Group for each.")
        phrase.experience = rank
    elif flag := cursor.take(FLAGS):
        phrase.flags.add(flag)
    elif word == "a" and phrase.unit is None and not cursor.peek(1).isdecimal():
        cursor.at += 1
    elif tech := cursor.take(TECHS):
        cursor.skip("tech", "level", "-", "+")
        # Equipment can go without a level, as in "SC pd".
        level = cursor.number()
        if level is None and (not TRACKS[tech].equipment or word in ("f", "fighter", "mb", "mines")):
            raise phrase.refusal(
                f"{tech.label} has no level", f"Write {TRACKS[tech].word}1, or a comma before a new Group."
            )
        _set_level(phrase, tech, 1 if level is None else level)
    else:
        return cursor.skip(*_FILLERS) or (cursor.glued() and cursor.skip("-"))
    return True


def _read_stat(cursor: Cursor, phrase: _Phrase) -> None:
    word, sign = cursor.peek(), cursor.peek(1)
    stat = STATS[word]
    cursor.at += 2
    change = cursor.number()
    if len(word) == 1:
        raise phrase.refusal(
            f"“{word}{sign}” could be tech or a modifier", f"Write {word}1 for tech, or {stat}{sign}1."
        )
    if change is None or change > LARGEST_MODIFIER or stat in phrase.modifiers:
        raise phrase.refusal(f"the {stat} modifier cannot be used", f"Give one, of up to {LARGEST_MODIFIER}.")
    phrase.modifiers[stat] = -change if sign == "-" else change


def _set_level(phrase: _Phrase, tech: Tech, level: int) -> None:
    if phrase.tech.setdefault(tech, level) != level:
        raise phrase.refusal(f"{tech.label} has two levels", "Write a Group for each.")


def _unknown(cursor: Cursor, phrase: _Phrase, names: dict[str, Unit]) -> BadContent:
    if phrase.unit and cursor.match(names):
        return phrase.refusal("there are two types of unit", "Put a comma between Groups.")
    word = cursor.peek()[:40]
    known = {name: f"{unit.name} ({unit.code})" if unit.code else unit.name for name, unit in names.items()}
    if phrase.unit:
        known = {name: f"{name}1" for name in TECHS} | {name: name for name in (*RANKS, *FLAGS)}
        known["hull"] = "hull+1"
    nearest = sorted(get_close_matches(word, known, n=3, cutoff=0.4), key=lambda name: name[0] != word[0])
    hint = f"Did you mean {known[nearest[0]]}?" if nearest else f"Write Groups like this: {EXAMPLE}."
    return phrase.refusal(f"“{word}” is not a word that I know here", hint)


def _unit(phrase: _Phrase, units: Sequence[Unit]) -> Unit:
    unit = phrase.unit
    if unit is None:
        raise phrase.refusal("no type of unit is named", f"Give each Group its own type and tech: {EXAMPLE}.")
    if unit.kind is Kind.MISSILE or Trait.MILITIA in unit.traits:
        raise phrase.refusal(f"{unit.name} cannot be part of a fleet", "Leave it out: the battle adds it.")
    if "alt" not in phrase.flags or unit.alternate:
        return unit
    if Trait.BASE_ONLY in unit.traits:
        raise phrase.refusal(f"an alternate empire has no {unit.name}", "Leave out alt.")
    twins = (other for other in units if other.alternate and unit.code and key(other.code) == key(unit.code))
    return next(twins, unit)


def _squadron(phrase: _Phrase, units: Sequence[Unit], notes: list[str]) -> Squadron:
    unit = _unit(phrase, units)
    if "drop" in phrase.flags:
        _set_level(phrase, Tech.GROUND_COMBAT, TRACKS[Tech.GROUND_COMBAT].top)
    for tech, level in phrase.tech.items():
        most = cap(unit, tech)
        if level and not most and TRACKS[tech].equipment:
            raise phrase.refusal(f"{unit.name} cannot mount {tech.label}", "Leave that tech out.")
        if level > most:
            notes.append(f"{unit.name}: {tech.label} {level} is capped at {most}.")
        elif level < lowest(unit, tech):
            notes.append(f"{unit.name}: {tech.label} is at least {lowest(unit, tech)}.")
    for stat, change in phrase.modifiers.items():
        notes.append(f"{unit.name}: {stat}{change:+} changes the printed value, and is not tech.")
    missile = next(
        (other for other in units if unit.launches and fold(other.name) == fold(unit.launches)), None
    )
    design = fit(unit, phrase.tech, "alt" in phrase.flags, Modifiers(**phrase.modifiers), missile)
    if phrase.experience and not design.seasoned:
        notes.append(f"{unit.name}: only ships and Fighters have experience.")
    if "aboard" in phrase.flags and unit.kind is not Kind.GROUND:
        notes.append(f"{unit.name}: only ground units can start aboard.")
    experience = phrase.experience if phrase.experience and design.seasoned else Experience.GREEN
    return Squadron(design, 1, experience, "aboard" in phrase.flags and unit.kind is Kind.GROUND)
