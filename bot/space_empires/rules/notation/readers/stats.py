"""Reading a change to a printed value, and telling "printed defense-2" from Defense-2, which is tech."""

from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import STATS
from bot.space_empires.rules.notation.phrase import Phrase, Reader
from bot.space_empires.rules.notation.questions import Unclear, UnclearThroughout, literal
from bot.space_empires.rules.units.designs import LARGEST_MODIFIER, cap
from bot.space_empires.rules.units.tech import TRACKS

PRINTED = "printed"
_HULL = "hull"
_RAISED = [word for word in STATS if word != _HULL]


def read_stat_change(reader: Reader, phrase: Phrase) -> bool:
    before = int(reader.peek() == PRINTED)
    word, sign = reader.peek(before), reader.peek(before + 1)
    if word not in STATS or sign not in ("+", "-") or not reader.is_number(before + 2):
        if before:
            raise phrase.refusal("no change follows “printed”", "Write it like this: printed defense-2.")
        return False
    if phrase.unit is None and reader.peek(-2) == "+" and reader.is_number(-1):
        return False  # "+2A +1D"
    if phrase.count and not phrase.unit and sign == "+" and not reader.glued(2) and reader.names_unit(3):
        raise phrase.two_types()  # "3 CA with 2 attack + 2 DD" is read in another style.
    stat, amount = STATS[word], reader.peek_number(before + 2)
    after = int(not before and reader.peek(3) == PRINTED and reader.peek(4) not in STATS)
    if before or after:
        phrase.explicit_changes |= {stat}
    elif _is_unclear(reader, phrase, stat, amount):
        raise _raised(phrase, stat, amount) if sign == "+" else _question(phrase, word, amount)
    elif sign == "-" and stat != _HULL:
        return False
    if amount > LARGEST_MODIFIER or stat in phrase.modifiers:
        raise phrase.refusal(f"the {stat} modifier cannot be used", f"Give one, of up to {LARGEST_MODIFIER}.")
    phrase.modifiers[stat] = -amount if sign == "-" else amount
    reader.at += before + 3 + after
    return True


def _is_unclear(reader: Reader, phrase: Phrase, stat: str, amount: int) -> bool:
    if amount > LARGEST_MODIFIER:
        return False
    if reader.peek(1) == "+":
        apart = stat != _HULL and not reader.glued(1) and _can_be_tech(phrase, Tech(stat), amount)
        return apart or len(reader.peek()) == 1
    if stat == _HULL:  # It may only be the hull's size.
        return phrase.unit is not None and 0 < phrase.unit.hull <= amount
    as_a_negative = not reader.glued(1)
    return as_a_negative or bool(phrase.explicit_changes) or not _can_be_tech(phrase, Tech(stat), amount)


def _can_be_tech(phrase: Phrase, tech: Tech, level: int) -> bool:
    return level <= TRACKS[tech].top and not (level and phrase.unit and not cap(phrase.unit, tech))


def _raised(phrase: Phrase, stat: str, amount: int) -> Unclear:
    """Return the question about "Attack +2" or A+2, whose answer is for all that are written so."""
    printed = rf"{PRINTED} \1+\2"
    answers = {f"{Tech(stat).label} tech {amount}": r"\1 \2", f"{PRINTED} {stat}+{amount}": printed}
    pattern = rf"(?<!{PRINTED} )(?<![^\W\d])([ad](?= ?\+)|(?:{'|'.join(_RAISED)})(?=[ :=]))[ :=]*\+ ?(\d)"
    cause = f"“{stat} +{amount}” could be tech or a modifier"
    return UnclearThroughout.about(phrase.source, cause, answers, pattern, former=printed)


def _question(phrase: Phrase, word: str, amount: int) -> Unclear:
    stat = STATS[word]
    cause, answers = f"“{word}-{amount}” could be tech or a modifier", {}
    if stat == _HULL:
        cause = f"“hull-{amount}” could be the hull's size or a modifier"
        answers["no change to the hull"] = ""
    elif _can_be_tech(phrase, Tech(stat), amount):
        short = f"{TRACKS[Tech(stat)].word}{amount}"
        answers[f"{Tech(stat).label} tech {amount} ({short})"] = short
    else:
        cause = f"there can be no {Tech(stat).label} tech {amount}"
    answers |= literal(f"{PRINTED} {stat}-{amount}")
    pattern = rf" ?(?<!{PRINTED} )(?<![^\W\d]){word}\W*[-‐-―−]{amount}"
    return Unclear.about(
        phrase.source, cause, {label: f" {text}" for label, text in answers.items()}, pattern
    )
