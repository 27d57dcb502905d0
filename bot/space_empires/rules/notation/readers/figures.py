"""A counter's figures, such as B5-1x2: a design's own, or those that any other unit is known by."""

from itertools import count, takewhile

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Tech, Trait, WeaponClass
from bot.space_empires.rules.notation.lexer import Names, key
from bot.space_empires.rules.notation.phrase import Phrase, Reader, WrittenFigures
from bot.space_empires.rules.notation.questions import Unclear, literal
from bot.space_empires.rules.units.content import Unit
from bot.space_empires.rules.units.designs import Design, cap, printed_attack, size
from bot.space_empires.rules.units.forces import with_figures
from bot.space_empires.rules.units.tech import TRACKS

_LARGEST = (20, 20, 12)
_LARGEST_DESIGNED_HULL = 10
_TECH_LETTERS = ("a", "d", "f")
_USUAL_HULLS = (1, 2, 3)


def read_figures(reader: Reader, phrase: Phrase) -> bool:
    """Read B5-1x2, or as much of it as was written."""
    if phrase.figures or reader.peek().upper() not in list(WeaponClass) or not reader.peek(1).isdecimal():
        return False
    if reader.names_unit() and (phrase.unit is None or reader.peek(2) != "-"):
        return False
    letter, numbers, length = reader.peek().upper(), [reader.peek(1)], 2
    if reader.peek(2) == "-" and reader.peek(3).isdecimal():
        numbers, length = [*numbers, reader.peek(3)], 4
    elif reader.gap(2) == "/" and reader.peek(2).isdecimal() and reader.peek() not in _TECH_LETTERS:
        numbers, length = [*numbers, reader.peek(2)], 3
    elif not _is_attack_alone(reader, phrase):
        return False
    if reader.peek() in _TECH_LETTERS and phrase.unit and _has_other_class(phrase.unit, letter):
        return False  # "CA a2-1"
    if len(numbers) > 1 and (before := _words_before_hull(reader, phrase, length)) is not None:
        numbers, length = [*numbers, reader.peek(length + before)], length + before + 1
    values = [int(number[:9]) for number in numbers]
    if any(value > most for value, most in zip(values, _LARGEST, strict=False)) or values[2:] == [0]:
        raise _impossible(phrase)
    phrase.figures = WrittenFigures(letter, *values)
    reader.at += length
    return True


def _impossible(phrase: Phrase) -> BadContent:
    return phrase.refusal("those are not figures that a ship can have", "Write them like this: B5-1x2.")


def _has_other_class(unit: Unit, letter: str) -> bool:
    return not unit.force and Trait.DESIGNED not in unit.traits and unit.weapon_class != letter


def _is_attack_alone(reader: Reader, phrase: Phrase) -> bool:
    """Return whether this is the C4 of "3 CA C4". The A5 of "2 BB A5" looks like tech, and is asked about."""
    if not (phrase.unit and reader.glued(1)) or (reader.peek() == "f" and not phrase.unit.force):
        return False
    beyond_tech = int(reader.peek(1)[:9]) > TRACKS[Tech.ATTACK].top
    if reader.peek() not in _TECH_LETTERS or (phrase.unit.force and beyond_tech):
        return True
    written, unit = f"{reader.peek()}{reader.peek(1)}", phrase.unit
    tech = Tech.ATTACK if reader.peek() == "a" else Tech.DEFENSE
    if written == f"{unit.weapon_class}{unit.attack}".lower() and unit.attack > TRACKS[tech].top:
        most = f"{TRACKS[tech].word}{cap(unit, tech)}"
        answers = {"its printed class and attack": "", f"the most that it can have ({most})": most}
        cause = f"there is no {tech.label} tech {unit.attack}"
        raise Unclear.about(phrase.source, cause, answers, rf"(?<![a-z]){written}", former=most)
    return False


def _words_before_hull(reader: Reader, phrase: Phrase, at: int) -> int | None:
    """Return how many words stand between the defense and the hull, or None if no hull follows."""
    if reader.gap(at) == "/" and reader.peek(at).isdecimal():
        return 0
    for words in (("-",), ("hull",), ("hull", "size"), ("and", "hull"), ("and", "hull", "size"), ("x",)):
        written = tuple(reader.peek(at + ahead) for ahead in range(len(words)))
        if written == words and reader.peek(at + len(words)).isdecimal():
            return None if words == ("x",) and _is_count(reader, phrase, at) else len(words)
    return None


def _is_count(reader: Reader, phrase: Phrase, at: int) -> bool:
    """Return whether the x3 of "CA C4-1 x3" is a count. Counters print their hull in the same way."""
    unit, number = phrase.unit, reader.peek(at + 1)[:3]
    if not unit or Trait.DESIGNED in unit.traits or Trait.MONSTER in unit.traits:
        return False
    if phrase.count is not None or reader.glued(at) or reader.peek(at + 2) == "x" or reader.is_number(at + 2):
        return False
    if int(number) == unit.hull > 1:
        answers = {f"{number} ships": rf"\1x{number} x{number}", f"one, of hull {number}": rf"\1x{number}"}
        cause = f"x{number} could be the count or the hull"
        raise Unclear.about(phrase.source, cause, answers, rf"([-–−/]\d+)\W+[x×]\s*{number}")
    return True


def _pattern(figures: WrittenFigures) -> str:
    defense = "" if figures.defense is None else rf"\W*{figures.defense}"
    hull = "" if figures.hull is None else rf"\W*(?:x|hull|size|\s)*{figures.hull}"
    return rf"{figures.letter}\W*{figures.attack}{defense}{hull}"


def with_written_figures(phrase: Phrase, unit: Unit) -> Unit:
    """Return a designed unit with the figures that were written, or ask for those that are missing."""
    figures = phrase.figures
    if figures is None:
        instead = (unit.force and unit.note) or f"Write them after it: {unit.name} B5-1x2."
        raise phrase.refusal(f"the {unit.name} has no figures", instead)
    if figures.defense is None:
        raise phrase.refusal(f"the {unit.name} has no defense or hull", f"Add them like this: {figures}-1x2.")
    if figures.hull is None:
        answers = literal(*(f"{figures}x{hull}" for hull in _USUAL_HULLS))
        raise Unclear.about(phrase.source, f"the {unit.name} has no hull size", answers, _pattern(figures))
    if figures.hull > _LARGEST_DESIGNED_HULL:
        raise _impossible(phrase)
    return with_figures(unit, str(figures))


def rated_by_figures(phrase: Phrase, unit: Unit, names: Names) -> Unit:
    """Return the Doomsday Machine that has the figures that were written. Any other unit stays as it is."""
    figures, code = phrase.figures, key(unit.code)
    if not (figures and unit.force and Trait.DESIGNED not in unit.traits and f"{code}1" in names):
        return unit
    rated = [names[name] for name in takewhile(names.__contains__, (f"{code}{n}" for n in count(1)))]
    fitting = [one for one in (unit, *rated) if figures.describe(_figures_of(one))]
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        instead = f"Give its rating: {rated[0].code} to {rated[-1].code}."
        raise phrase.refusal(f"no {unit.code} has the figures {figures}", instead)
    answers = {f"{one.code} ({_figures_of(one)})": str(_figures_of(one)) for one in fitting}
    raise Unclear.about(phrase.source, f"more than one is {figures}", answers, _pattern(figures))


def _figures_of(unit: Unit) -> WrittenFigures:
    return WrittenFigures(unit.weapon_class, unit.attack, unit.defense, unit.hull)


def check_figures(phrase: Phrase, design: Design, names: Names) -> None:
    """Refuse figures that are not the unit's own, either as printed or with its tech."""
    unit, figures = design.unit, phrase.figures
    if figures is None or Trait.DESIGNED in unit.traits:
        return
    own = WrittenFigures(unit.weapon_class, printed_attack(design), design.defense, size(design))
    attack, defense = own.attack + design.attack_tech, design.defense + design.defense_tech
    known = (own, own._replace(attack=attack, defense=defense), _figures_of(design.printed or unit))
    if any(map(figures.describe, known)):
        return
    cause = f"the {unit.name} has its own figures, {own}"
    if answers := _ways_to_reach(figures, own, design, names):
        raise Unclear.about(phrase.source, cause, literal(*answers), _pattern(figures))
    other = "write rp7" if Trait.GROWS in unit.traits else "correct one with a modifier such as attack+1"
    raise phrase.refusal(cause, f"Leave them out, or {other}.")


def _ways_to_reach(figures: WrittenFigures, own: WrittenFigures, design: Design, names: Names) -> list[str]:
    """Return what would give the unit those figures: being an alternate empire's, or tech."""
    unit = design.unit
    twins = (one for one in names.values() if one.alternate and unit.code and one.code == unit.code)
    ways = ["alt"] if not unit.alternate and any(figures.describe(_figures_of(one)) for one in twins) else []
    attack = figures.attack - own.attack
    defense = 0 if figures.defense is None else figures.defense - design.defense
    possible = 0 <= attack <= cap(unit, Tech.ATTACK) and 0 <= defense <= cap(unit, Tech.DEFENSE)
    untouched = not (design.attack_tech or design.defense_tech)
    if possible and untouched and figures.letter == own.letter and figures.hull in (None, own.hull):
        ways.append(f"a{attack} d{defense}")
    return ways
