"""What can be written on a Group besides its count and type. A new kind of word is one more of `READERS`."""

import re
import unicodedata
from collections.abc import Callable

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import FLAGS, RANKS, TECHS, key
from bot.space_empires.rules.notation.phrase import EXAMPLE, Phrase, Reader, Style
from bot.space_empires.rules.notation.questions import Unclear, UnknownWord
from bot.space_empires.rules.notation.readers.stats import read_stat_change
from bot.space_empires.rules.notation.vocabulary import (
    COLLECTIVES,
    FILLER,
    GROUPINGS,
    NONCOMBAT_TECH,
    RANK_INITIALS,
    RANK_SHORTHAND,
    ROMAN,
    SHIPYARD_TECH,
    SHORTHAND,
    UNIT_TECH,
)
from bot.space_empires.rules.units.content import Unit
from bot.space_empires.rules.units.designs import cap, own_tech
from bot.space_empires.rules.units.tech import TRACKS

_LEVEL = ("level", "lvl", "lv", "mk")
LEVEL_WORDS = ("tech", *_LEVEL)
_OPTIONS = dict.fromkeys(("colony", "homeworld"), "colony") | dict.fromkeys(
    ("asteroid", "asteroids", "nebula", "quasar"), "terrain"
)
"""What belongs to the battle, with the option that takes it."""
TECH_WORDS = SHORTHAND | {word: tech for word, tech in TECHS.items() if word not in NONCOMBAT_TECH}

_SLASHED = (Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS, Tech.MOVE)
_TYPO_LIKENESS = 0.75
_FILLER = dict.fromkeys(FILLER, True)


def slashed_levels(reader: Reader) -> tuple[list[int], int]:
    """Return the levels of a run such as 2/1, +2/+2/+1, 1-1-0 or (1, 1, 0), and how many words it has."""
    levels: list[int] = []
    length = 0
    bracketed = "(" in reader.gap() or "[" in reader.gap()
    while Style.SLASHED in reader.style:
        if levels and reader.gap(length).strip() != "/":
            # Inside brackets, a comma has become "and".
            dashed = reader.peek(length) == "-" and reader.glued(length)
            if not (dashed or (bracketed and reader.peek(length) == "and")):
                break
            before = 1
        else:
            before = 0
        before += reader.peek(length + before) == "+"
        if not (digit := reader.peek(length + before)).isdecimal() or len(digit) > 1:
            break
        levels.append(int(digit))
        length += before + 1
    return (levels, length) if 1 < len(levels) <= len(_SLASHED) else ([], 0)


def _read_level_run(reader: Reader, phrase: Phrase) -> bool:
    levels, length = slashed_levels(reader)
    if not levels:
        return False
    unit, slashed = phrase.unit, any("/" in reader.gap(ahead) for ahead in range(1, length))
    if unit and _are_printed_figures(levels, unit):
        if slashed:
            tech = " ".join(
                f"{TRACKS[one].word}{min(level, cap(unit, one))}"
                for one, level in zip(_SLASHED, levels, strict=False)
            )
            answers = {"its printed figures": "", "tech, as far as it can have it": tech}
            pattern = r"\+?" + r"\W*".join(map(str, levels))
            raise Unclear.about(phrase.source, "those are its printed figures", answers, pattern, former=tech)
        reader.at += length
        return True
    if not slashed:
        counted = phrase.count is not None or reader.peek(length) == "x"
        if len(levels) == 2 and not counted:  # "2-3 BB"
            return False
        if any(level > TRACKS[tech].top for tech, level in zip(_SLASHED, levels, strict=False)):
            raise phrase.refusal("those numbers are too high to be tech", "Name each tech: CA a2 d1.")
    reader.at += length
    for tech, level in zip(_tech_named_after(reader, len(levels)) or _SLASHED, levels, strict=False):
        phrase.set_level(tech, level)
    return True


def _take_tech_names(reader: Reader) -> list[Tech]:
    """Take tech that is named together: "A/D", or "attack and defense"."""
    named: list[Tech] = []
    while Style.SLASHED in reader.style and len(named) < len(_SLASHED) and (tech := reader.take(TECH_WORDS)):
        named.append(tech)
        if not (reader.skip("and", "&") or reader.gap().strip() == "/"):
            break
    return named


def _tech_named_after(reader: Reader, count: int) -> list[Tech]:
    """Take the names in "2/1 att/def", unless they have levels of their own."""
    start = reader.at
    named = _take_tech_names(reader)
    if len(named) == count and not reader.is_number():
        return named
    reader.at = start
    return []


def _are_printed_figures(numbers: list[int], unit: Unit) -> bool:
    """Return whether these are the attack, defense and hull of "3 CA 4-1-2", and too high for its tech."""
    too_high = any(level > cap(unit, tech) for tech, level in zip(_SLASHED, numbers, strict=False))
    return too_high and numbers == [unit.attack, unit.defense, unit.hull][: len(numbers)]


def read_cost(reader: Reader, phrase: Phrase) -> bool:
    """Pass over "12 CP each"."""
    if not (reader.is_number() and reader.peek(1) in ("cp", "cps")) or reader.names_unit(1):
        return False
    reader.at += 2
    reader.skip("each", "total")
    return True


def read_leading_levels(reader: Reader, phrase: Phrase) -> bool:
    """Read numbers that are levels though no tech comes before them: "2/1", or "+2 attack"."""
    if _read_level_run(reader, phrase):
        return True
    signed = reader.peek() in ("+", *_LEVEL)
    if Style.LEVEL_FIRST not in reader.style or not reader.is_number(signed) or reader.names_unit(signed + 1):
        return False
    found = reader.match(TECH_WORDS, ahead=signed + 1)
    if not found or (not (phrase.unit or phrase.count or signed) and reader.unit_within(1, 4)):
        return False
    if TRACKS[found[0]].equipment and not signed and 0 < reader.peek_number() < (phrase.count or 0):
        level, named = reader.peek(), r"\W*".join(reader.peek(1 + at) for at in range(found[1]))
        cause = f"{level} could be the level, or how many have it, and those are a Group of their own"
        answers = {f"{found[0].label} {level} for all of them": r"\2 \1"}
        raise Unclear.about(phrase.source, cause, answers, rf"\b({level})\W*({named})", former=r"\2 \1")
    reader.at += signed
    phrase.set_level(found[0], reader.number() or 0)
    reader.at += found[1]
    reader.skip("tech")
    return True


def _read_tech_list(reader: Reader, phrase: Phrase) -> bool:
    """Read "A/D 2/1", or "attack and defense 2"."""
    start = reader.at
    named = _take_tech_names(reader)
    if len(named) > 1 and reader.glued():
        reader.skip("-")
    levels, length = slashed_levels(reader)
    reader.at += length
    if not levels and (level := reader.number()) is not None:
        levels = [level] * len(named)
    if not 1 < len(named) == len(levels):
        reader.at = start
        return False
    for tech, level in zip(named, levels, strict=True):
        phrase.set_level(tech, level)
    return True


def _read_bare_level(reader: Reader, phrase: Phrase) -> bool:
    """Read a specialist's level, as in "3 level 2 Fighters" or "3 Fighter II"."""
    marked = int(reader.peek() in _LEVEL)
    level = reader.peek_number(1) if marked and reader.is_number(1) else ROMAN.get(reader.peek(marked))
    following = reader.match(reader.names, ahead=2) if marked else None
    unit = phrase.unit or (following[0] if following else None)
    own = own_tech(unit) if unit else None
    if own is None or level is None:
        return False
    reader.at += marked + 1
    phrase.set_level(own, level)
    return True


def _read_rank(reader: Reader, phrase: Phrase) -> bool:
    if reader.match(RANKS | RANK_SHORTHAND, ahead=1):
        reader.skip("exp", "xp")
    rank = reader.take(RANKS)
    if rank is None and not reader.names_unit():
        alone = reader.gap().endswith(("(", "[")) and (reader.gap(1)[:1] in (")", "]") or not reader.peek(1))
        rank = reader.take(RANK_SHORTHAND | RANK_INITIALS if alone else RANK_SHORTHAND)
    if rank is not None:
        phrase.set_experience(rank)
    return rank is not None


def _read_flag(reader: Reader, phrase: Phrase) -> bool:
    if flag := reader.take(FLAGS):
        phrase.flags.add(flag)
    return bool(flag)


def _read_prose(reader: Reader, phrase: Phrase) -> bool:
    if (
        reader.peek() == "a"
        and (phrase.unit is None or reader.match(reader.names.cards, ahead=1))
        and not reader.peek(1).isdecimal()
        and reader.peek(1) not in ("-", "tech")
    ):
        return reader.skip("a")
    if reader.peek() in ("on", "for") and phrase.unit is None and reader.is_number(1):  # "Hero on 3 CA"
        return not phrase.is_empty() and reader.skip(reader.peek())
    if reader.peek() in GROUPINGS and reader.peek(1) == "of" and reader.is_number(2) and not phrase.unit:
        phrase.copies, phrase.count = phrase.count or 0, None
        return bool(phrase.copies) and reader.skip(reader.peek())
    if reader.peek() == "@" and reader.match(TECH_WORDS, ahead=3):  # "@ A2 D1". A2 alone may be a hex.
        return reader.skip("@")
    if reader.peek() == "at" and (not reader.is_number(1) or "/" in (reader.gap(2), reader.gap(3))):
        return reader.skip("at")
    if reader.peek(1) == "of" and reader.is_number(2) and reader.skip_any(COLLECTIVES):
        return True
    if reader.peek() in ("big", "large", "huge", "small") and reader.peek(2) == "of":
        return reader.skip(reader.peek())
    prose, tech = reader.match(_FILLER), reader.match(TECH_WORDS)  # "ship", but not in "ship size"
    return bool(prose and not (tech and tech[1] >= prose[1]) and reader.take(_FILLER))


def _read_noncombat_tech(reader: Reader, phrase: Phrase) -> bool:
    name = reader.take(NONCOMBAT_TECH)
    if shipyards := not name and Style.TECH_ONLY in reader.style and reader.skip_any(SHIPYARD_TECH):
        name = "Shipyard"
    if name:
        marked = reader.skip(*LEVEL_WORDS, "-") or reader.glued()
        counts = reader.names_unit(1) or (reader.match(RANKS, ahead=1) and reader.names_unit(2))
        levelled = marked or not (counts or (reader.peek(1).startswith("x") and not reader.is_number(2)))
        level = reader.number() if levelled else None
        if shipyards and level:
            phrase.tech.setdefault(Tech.SHIPYARD, level)
        else:
            phrase.noncombat_tech = phrase.noncombat_tech | {name: 1 if level is None else level}
    return bool(name)


def _check_size(reader: Reader, phrase: Phrase) -> None:
    """Ask about "CA size 4", where the Group has no other count."""
    if reader.peek() != "size" or not phrase.unit or phrase.count is not None or reader.glued(1):
        return
    counted = any(word.text == "x" for word in reader.words[reader.at :])
    if reader.peek(1).isdecimal() and not counted and not reader.is_number(2):
        number = reader.peek(1)[:3]
        answers = {f"{number} ships": f"x{number}", f"Ship Size {number}": f"size{number}"}
        cause = "the size could be the Group's or Ship Size tech"
        raise Unclear.about(phrase.source, cause, answers, rf"size\W+{number}", former=f"size{number}")


def _can_name_unit_tech(reader: Reader, phrase: Phrase) -> bool:
    """Return whether "Fighters: 2" is tech here, as it is after "6 F"."""
    if Style.TECH_ONLY in reader.style:
        return True
    named = reader.match(UNIT_TECH)
    counted_first = phrase.count is not None and not phrase.count_last
    return bool(
        named
        and phrase.unit
        and counted_first
        and named[0] in phrase.unit.mounts
        and reader.is_number(named[1])
    )


def _read_absent_tech(reader: Reader, phrase: Phrase) -> bool:
    """Read "no PD" or "w/o scanners"."""
    absent = reader.peek() in ("no", "without") or (reader.peek(-1), reader.peek()) == ("w", "o")
    found = reader.match(TECH_WORDS, ahead=1) if absent else None
    if not found or reader.is_number(1 + found[1]):
        return False
    phrase.set_level(found[0], 0)
    reader.at += 1 + found[1]
    return True


def _read_tech(reader: Reader, phrase: Phrase) -> bool:
    word = reader.peek()
    _check_size(reader, phrase)
    tech = reader.take(TECH_WORDS | UNIT_TECH if _can_name_unit_tech(reader, phrase) else TECH_WORDS)
    if tech is None:
        return False
    if word == "f" and phrase.unit and tech not in phrase.unit.mounts:  # "2 CV F2"
        raise phrase.two_types()
    while reader.skip(*LEVEL_WORDS, "-", "+"):
        pass
    if (
        ":" in reader.gap()
        and reader.is_number()
        and not (phrase.unit or phrase.count)
        and reader.names_unit(1)
    ):
        pattern, number = rf"({word}[^:,;\n]*):\W*", reader.peek()
        answers = {f"a heading, and a count of {number}": "", f"{tech.label} {number}": r"\1 "}
        raise Unclear.about(phrase.source, f"{number} could be a count or a level", answers, pattern, r"\1 ")
    apart = not reader.glued()
    level = reader.take(ROMAN) or reader.number()
    bare = TRACKS[tech].equipment and word not in ("f", "fighter", "mb", "mines")  # "SC pd"
    if level is None and (not bare or Style.TECH_ONLY in reader.style):
        raise phrase.refusal(
            f"{tech.label} has no level", f"Write {TRACKS[tech].word}1, or a comma before a new Group."
        )
    if level and apart and phrase.count and not phrase.unit and reader.names_unit():
        _check_whose_level(reader, phrase, tech)
    phrase.set_level(tech, 1 if level is None else level)
    return True


def _check_whose_level(reader: Reader, phrase: Phrase, tech: Tech) -> None:
    """Ask about "3 CA with 2 attack 1 DD"."""
    first = phrase.start - reader.at
    runs_on = phrase.start and (reader.peek(first) in ("with", "+") or reader.is_number(first))
    if runs_on and reader.peek(-1).isdecimal() and not reader.is_number(1):
        count, level, ships = phrase.count, reader.peek(-1), r", \1\2"
        answers = {f"{tech.label} {count} before it": r"\1, \2", f"{count} with {tech.label} {level}": ships}
        cause = f"{count} could be a level or a count"
        between = r"\W*".join(re.escape(reader.peek(at)) for at in range(first + 1, -1))
        pattern = rf"\b((?:{count}|with|\+)\W*{between})(\W+{level})\b"
        raise Unclear.about(phrase.source, cause, answers, pattern, ships)


def _read_filler(reader: Reader, phrase: Phrase) -> bool:
    if reader.peek() == "-":  # CA-3, but not a2-1
        return reader.glued() and not reader.is_number(-1) and reader.skip("-")
    if not reader.at and reader.peek(1) and unicodedata.category(reader.peek()[0]) == "So":  # A bullet
        return reader.skip(reader.peek())
    if reader.peek() == "s":  # Fighter-2s
        return phrase.unit is not None and reader.glued() and reader.is_number(-1) and reader.skip("s")
    return reader.skip("x", "an", "of") or (
        (not reader.is_number(1) or "/" in reader.gap(2)) and reader.skip("tech")
    )


READERS: tuple[Callable[[Reader, Phrase], bool], ...] = (
    read_stat_change,
    _read_rank,
    _read_flag,
    _read_noncombat_tech,
    _read_prose,
    _read_tech_list,
    _read_bare_level,
    _read_absent_tech,
    _read_tech,
    _read_filler,
)
"""Each takes its words and returns True, or leaves the reader where it was."""


def unknown_word(reader: Reader, phrase: Phrase) -> BadContent:
    """The refusal for a word that nothing reads, with a hint only if it is a likely typo."""
    if phrase.unit and reader.match(reader.names):
        return phrase.two_types()
    word = reader.peek()[:40]
    if word in LEVEL_WORDS:
        return phrase.refusal(f"“{word}” does not say which tech", "Name each tech: CA a2 d1.")
    if word == "-" or word[0].isdecimal():
        return phrase.refusal(f"“{word}” cannot be part of a count or a level", "Use whole numbers: 3 CA a2.")
    if word == "type" and not reader.at and len(reader.words) > 2:
        return phrase.refusal("no column is clearly the count", "Head one Type, and another Count.")
    if option := _OPTIONS.get(word):
        return phrase.refusal(
            f"“{word}” is not part of a fleet", f"Give it as the command's {option} option."
        )
    meant = likely_meant(word, reader)
    hint = f"Did you mean {meant}?" if meant else f"Write Groups like this: {EXAMPLE}."
    question = UnknownWord(f"In “{phrase.source}”, “{word}” is not a word that I know here.", hint)
    question.source, question.pattern = phrase.source, rf"(?<![^\W\d]){re.escape(word)}(?![^\W\d])"
    if meant and "+" not in meant:
        question.answers = {meant: meant.partition(" (")[0].replace("\\", r"\\")}
    elif phrase.unit and not (reader.is_number(1) or word in ("no", "not", "without", "except")):
        question.answers = {f"Leave out “{word}”": ""}
    return question


def likely_meant(word: str, reader: Reader) -> str:
    """The unit or modifier that a word is a typo for, if any."""
    known = {name: f"{tech.label} ({TRACKS[tech].word}1)" for name, tech in TECHS.items()}
    known |= {name: name for name in (*RANKS, *FLAGS, "printed")} | NONCOMBAT_TECH | {"hull": "hull+1"}
    for name, unit in reader.names.items():
        if unit.fielded and name.removesuffix("es") != key(unit.code):
            known[name] = f"{unit.name} ({unit.code})" if unit.code else unit.name
    for name in nearest(word, known, 3, _TYPO_LIKENESS) if len(word) > 3 else nearest(word, known, 3):
        close = abs(len(word) - len(name)) <= 2
        # Among three letters a typo is only likely in a name, for many codes are a letter apart.
        named = name in reader.names and name == key(reader.names[name].name)
        if word[0] == name[0] and (close if len(word) > 3 else named and len(word) == len(name) == 3):
            return known[name]
    return ""
