"""What can be written on a Group besides its count and type. A new kind of word is one more of `READERS`."""

from collections.abc import Callable

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import FLAGS, RANKS, TECHS, key
from bot.space_empires.rules.notation.phrase import EXAMPLE, Phrase, Reader, Style
from bot.space_empires.rules.notation.questions import Unclear
from bot.space_empires.rules.notation.readers.stats import read_stat_change
from bot.space_empires.rules.notation.vocabulary import (
    COLLECTIVES,
    FILLER,
    NONCOMBAT_TECH,
    RANK_INITIALS,
    RANK_SHORTHAND,
    SHIPYARD_TECH,
    SHORTHAND,
    UNIT_TECH,
)
from bot.space_empires.rules.units.content import Unit
from bot.space_empires.rules.units.designs import cap, own_tech
from bot.space_empires.rules.units.tech import TRACKS

LEVEL_WORDS = ("tech", "level", "lvl")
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
                f"{TRACKS[one].word}{level}" for one, level in zip(_SLASHED, levels, strict=False)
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
    for tech, level in zip(_SLASHED, levels, strict=False):
        phrase.set_level(tech, level)
    order = "/".join(tech.label for tech in _SLASHED[: len(levels)])
    phrase.note = f"Numbers {'with slashes' if slashed else 'in a row'} are taken as {order} tech."
    return True


def _are_printed_figures(numbers: list[int], unit: Unit) -> bool:
    """Return whether these are the attack, defense and hull of "3 CA 4-1-2", and too high for its tech."""
    too_high = any(level > cap(unit, tech) for tech, level in zip(_SLASHED, numbers, strict=False))
    return too_high and numbers == [unit.attack, unit.defense, unit.hull][: len(numbers)]


def read_leading_levels(reader: Reader, phrase: Phrase) -> bool:
    """Read numbers that are levels though no tech comes before them: "2/1", or "+2 attack"."""
    if _read_level_run(reader, phrase):
        return True
    signed = reader.peek() == "+"
    if Style.LEVEL_FIRST not in reader.style or not reader.is_number(signed) or reader.names_unit(signed + 1):
        return False
    found = reader.match(TECH_WORDS, ahead=signed + 1)
    if not found or (not (phrase.unit or phrase.count or signed) and reader.unit_within(1, 4)):
        return False
    reader.at += signed
    phrase.set_level(found[0], reader.number() or 0)
    reader.at += found[1]
    reader.skip("tech")
    phrase.note = "A number before a tech is taken as its level."
    return True


def _read_tech_list(reader: Reader, phrase: Phrase) -> bool:
    """Read tech that is named together: "A/D 2/1", or "attack and defense 2"."""
    start = reader.at
    named: list[Tech] = []
    while Style.SLASHED in reader.style and len(named) < len(_SLASHED) and (tech := reader.take(TECH_WORDS)):
        named.append(tech)
        if not (reader.skip("and", "&") or reader.gap().strip() == "/"):
            break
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
    """Read a specialist's level, as in "3 level 2 Fighters"."""
    if reader.peek() not in ("level", "lvl") or not reader.is_number(1):
        return False
    following = reader.match(reader.names, ahead=2)
    unit = phrase.unit or (following[0] if following else None)
    if own := unit and own_tech(unit):
        reader.at += 1
        phrase.set_level(own, reader.number() or 0)
    return bool(own)


def _read_rank(reader: Reader, phrase: Phrase) -> bool:
    rank = reader.take(RANKS)
    if rank is None and not reader.names_unit():
        alone = "(" in reader.gap() and (")" in reader.gap(1) or not reader.peek(1))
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
        and phrase.unit is None
        and not reader.peek(1).isdecimal()
        and reader.peek(1) != "-"
    ):
        return reader.skip("a")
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


def _read_tech(reader: Reader, phrase: Phrase) -> bool:
    word, bare_count = reader.peek(), phrase.unit and reader.peek(-1) == str(phrase.count)
    early = phrase.unit is None and phrase.count is not None
    _check_size(reader, phrase)
    tech = reader.take(TECH_WORDS | UNIT_TECH if _can_name_unit_tech(reader, phrase) else TECH_WORDS)
    if tech is None:
        return False
    if word == "f" and phrase.unit and tech not in phrase.unit.mounts:  # "2 CV F2"
        raise phrase.two_types()
    while reader.skip(*LEVEL_WORDS, "-", "+"):
        pass
    apart = not reader.glued()
    level = reader.number()
    if level is None:
        # Equipment can go without a level, as in "SC pd".
        if (
            not TRACKS[tech].equipment
            or word in ("f", "fighter", "mb", "mines")
            or Style.TECH_ONLY in reader.style
        ):
            raise phrase.refusal(
                f"{tech.label} has no level", f"Write {TRACKS[tech].word}1, or a comma before a new Group."
            )
        if bare_count:  # "SC 2 pd"
            phrase.note = f"A level goes after its tech: {TRACKS[tech].word}2."
    elif early and apart and reader.names_unit():  # "3 CA with 2 attack 1 DD"
        phrase.note = "If a Group ends after the tech, put a comma there."
    phrase.set_level(tech, 1 if level is None else level)
    return True


def _read_filler(reader: Reader, phrase: Phrase) -> bool:
    if reader.peek() == "-":  # CA-3, but not a2-1
        return reader.glued() and not reader.is_number(-1) and reader.skip("-")
    if reader.peek() == "s":  # Fighter-2s
        return phrase.unit is not None and reader.glued() and reader.is_number(-1) and reader.skip("s")
    return reader.skip("x", "an", "of") or (not reader.is_number(1) and reader.skip("tech"))


READERS: tuple[Callable[[Reader, Phrase], bool], ...] = (
    read_stat_change,
    _read_rank,
    _read_flag,
    _read_noncombat_tech,
    _read_prose,
    _read_tech_list,
    _read_bare_level,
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
    if option := _OPTIONS.get(word):
        return phrase.refusal(
            f"“{word}” is not part of a fleet", f"Give it as the command's {option} option."
        )
    meant = likely_meant(word, reader)
    hint = f"Did you mean {meant}?" if meant else f"Write Groups like this: {EXAMPLE}."
    return phrase.refusal(f"“{word}” is not a word that I know here", hint)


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
