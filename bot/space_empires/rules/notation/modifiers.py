"""What can be written on a Group besides its count and type. A new kind of word is one more of `READERS`."""

from collections.abc import Callable

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import FLAGS, RANKS, STATS, TECHS, key
from bot.space_empires.rules.notation.phrase import EXAMPLE, Phrase, Reader, Style
from bot.space_empires.rules.notation.vocabulary import FILLER, NONCOMBAT_TECH, SHORTHAND
from bot.space_empires.rules.units.designs import LARGEST_MODIFIER, own_tech
from bot.space_empires.rules.units.tech import TRACKS

LEVEL_WORDS = ("tech", "level", "lvl")
TECH_WORDS = SHORTHAND | TECHS

_SLASHED = (Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS, Tech.MOVE)
_TYPO_LIKENESS = 0.75
_FILLER = dict.fromkeys(FILLER, True)


def slashed_levels(reader: Reader) -> tuple[list[int], int]:
    """The levels of a run such as 2/1 or +2/+2/+1 that starts here, and how many words it has."""
    levels: list[int] = []
    length = 0
    while Style.SLASHED in reader.style and (not levels or reader.gap(length).strip() == "/"):
        signed = reader.peek(length) == "+"
        if not (digit := reader.peek(length + signed)).isdecimal() or len(digit) > 1:
            break
        levels.append(int(digit))
        length += signed + 1
    return (levels, length) if 1 < len(levels) <= len(_SLASHED) else ([], 0)


def read_leading_levels(reader: Reader, phrase: Phrase) -> bool:
    """Read numbers that are levels though no tech comes before them: "2/1", or "+2 attack"."""
    levels, length = slashed_levels(reader)
    if levels:
        reader.at += length
        for tech, level in zip(_SLASHED, levels, strict=False):
            phrase.set_level(tech, level)
        order = "/".join(tech.label for tech in _SLASHED[: len(levels)])
        phrase.note = f"Numbers with slashes are taken as {order} tech."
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


def _read_stat(reader: Reader, phrase: Phrase) -> bool:
    word, sign = reader.peek(), reader.peek(1)
    if word not in STATS or sign not in ("+", "-"):
        return False
    stat = STATS[word]
    reader.at += 2
    change = reader.number()
    if len(word) == 1:
        raise phrase.refusal(
            f"“{word}{sign}” could be tech or a modifier", f"Write {word}1 for tech, or {stat}{sign}1."
        )
    if change is None or change > LARGEST_MODIFIER or stat in phrase.modifiers:
        raise phrase.refusal(f"the {stat} modifier cannot be used", f"Give one, of up to {LARGEST_MODIFIER}.")
    phrase.modifiers[stat] = -change if sign == "-" else change
    return True


def _read_rank(reader: Reader, phrase: Phrase) -> bool:
    if (rank := reader.take(RANKS)) is not None:
        phrase.set_experience(rank)
    return rank is not None


def _read_flag(reader: Reader, phrase: Phrase) -> bool:
    if flag := reader.take(FLAGS):
        phrase.flags.add(flag)
    return bool(flag)


def _read_prose(reader: Reader, phrase: Phrase) -> bool:
    if reader.peek() == "a" and phrase.unit is None and not reader.peek(1).isdecimal():
        return reader.skip("a")
    if reader.peek() == "at" and (not reader.is_number(1) or "/" in (reader.gap(2), reader.gap(3))):
        return reader.skip("at")
    prose, tech = reader.match(_FILLER), reader.match(TECH_WORDS)  # "ship", but not in "ship size"
    return bool(prose and not (tech and tech[1] >= prose[1]) and reader.take(_FILLER))


def _read_noncombat_tech(reader: Reader, phrase: Phrase) -> bool:
    if name := reader.take(NONCOMBAT_TECH):
        phrase.noncombat_tech.append(name)
        marked = reader.skip(*LEVEL_WORDS, "-") or reader.glued()
        counts = reader.names_unit(1) or (reader.match(RANKS, ahead=1) and reader.names_unit(2))
        if marked or not (counts or (reader.peek(1).startswith("x") and not reader.is_number(2))):
            reader.number()
    return bool(name)


def _read_tech(reader: Reader, phrase: Phrase) -> bool:
    word, bare_count = reader.peek(), phrase.unit and reader.peek(-1) == str(phrase.count)
    early = phrase.unit is None and phrase.count is not None
    tech = reader.take(TECH_WORDS)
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
        if not TRACKS[tech].equipment or word in ("f", "fighter", "mb", "mines"):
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
    return reader.skip("x", "an", "of") or (not reader.is_number(1) and reader.skip("tech"))


READERS: tuple[Callable[[Reader, Phrase], bool], ...] = (
    _read_stat,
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
    meant = likely_meant(word, reader)
    hint = f"Did you mean {meant}?" if meant else f"Write Groups like this: {EXAMPLE}."
    return phrase.refusal(f"“{word}” is not a word that I know here", hint)


def likely_meant(word: str, reader: Reader) -> str:
    """The unit or modifier that a word is a typo for, if any."""
    known = {name: f"{tech.label} ({TRACKS[tech].word}1)" for name, tech in TECHS.items()}
    known |= {name: name for name in (*RANKS, *FLAGS)} | NONCOMBAT_TECH | {"hull": "hull+1"}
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
