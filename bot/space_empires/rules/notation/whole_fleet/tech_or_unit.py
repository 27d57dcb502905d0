"""Words that can be a tech or a unit, and that the rest of the fleet has to settle: "Fighters: 2", "T-1"."""

import re
from collections.abc import Sequence

from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import key
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear, UnclearThroughout, literal
from bot.space_empires.rules.units.designs import cap, own_tech
from bot.space_empires.rules.units.tech import TRACKS

_HIGHEST_USUAL_COUNTER = 8


def settle(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Return the phrases with each that is likelier to be tech as tech. Where both are likely, ask."""
    plain = [phrase for phrase in phrases if phrase.unit and not phrase.as_tech]
    settled: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if phrase.unit and phrase.as_tech and _is_tech(phrase, settled, phrases[at + 1 :], plain):
            phrase = phrase.as_tech.placed(phrase.line, phrase.indented)
        settled.append(phrase)
    _check_joined_counts(settled)
    return settled


def _is_tech(phrase: Phrase, before: list[Phrase], after: Sequence[Phrase], plain: list[Phrase]) -> bool:
    assert phrase.unit and phrase.as_tech
    own = next((tech for tech in phrase.as_tech.tech if tech in phrase.unit.needs), None)
    earlier = [other for other in before if other.line == phrase.line]
    on_tech_line = not phrase.indented and not any(other.unit for other in earlier)
    on_tech_line &= phrase.as_tech.heads or all(other.line != phrase.line for other in plain)
    labelled = phrase.as_tech.everyone and not phrase.as_tech.heads  # "Tech: Fighters 2"
    if on_tech_line and (
        labelled or phrase.tech_first or any(other.tech or other.everyone for other in earlier)
    ):
        return True
    if any(TRACKS[tech].equipment and not cap(phrase.unit, tech) for tech in phrase.tech):  # "Mine Sweep 2"
        return True
    if _is_counter_code(phrase):
        return False
    twins = [other for other in plain if other.unit is phrase.unit and own and own not in other.tech]
    below_twin = any(other is twin for other in before for twin in twins)
    if below_twin and on_tech_line and not (phrase.as_tech.heads or any(twin.count_last for twin in twins)):
        return True
    beside_tech = any(other.tech and not other.unit for other in (*before[-1:], *after[:1]))
    counts_follow = any(other.count_last for other in plain)
    if twins or (beside_tech and plain and not counts_follow):
        raise _question(phrase)
    if own and not (counts_follow or phrase.plural or re.search("[:=(]", phrase.source)):
        one, several = f"1 {phrase.unit.code} {' '.join(levels(phrase.as_tech))}", as_group(phrase)
        cause = "the number could be a level or a count"  # "2 CV, Fighter 3"
        if phrase.count not in (None, 1):
            raise Unclear.about(phrase.source, cause, literal(one, several), former=several)
    return False


def _is_counter_code(phrase: Phrase) -> bool:
    """Return whether the type is written as on its counter: F2."""
    assert phrase.unit
    return bool(re.search(rf"(?<![a-z]){re.escape(key(phrase.unit.code))}\d", phrase.source.casefold()))


def _question(phrase: Phrase) -> Unclear:
    assert phrase.unit and phrase.as_tech
    group = as_group(phrase)
    tech = " ".join((*levels(phrase.as_tech), *map(str.lower, phrase.as_tech.noncombat_tech)))
    if own_tech(phrase.unit) or not phrase.as_tech.tech:
        tech = f"all {tech}"
    answers = {f"the tech ({tech})": tech} | literal(group)
    return Unclear.about(phrase.source, "the words could be tech or a Group", answers, former=answers[group])


def as_group(phrase: Phrase) -> str:
    """Return words that could also be tech in a form that can only be a Group."""
    assert phrase.unit
    return " ".join((f"{phrase.count or 1} {phrase.unit.code or phrase.unit.name}", *levels(phrase)))


def levels(phrase: Phrase) -> list[str]:
    return [f"{TRACKS[tech].word}{level}" for tech, level in phrase.tech.items()]


def check_not_printed(groups: Sequence[Phrase]) -> None:
    """Ask about "3 CA attack 4 defense 1", if every Group's tech is just what its counter prints."""
    armed = [(group, group.unit) for group in groups if group.unit and Tech.ATTACK in group.tech]
    if not all(
        (group.tech[Tech.ATTACK], group.tech.get(Tech.DEFENSE, 0)) == (unit.attack, unit.defense)
        and "tech" not in group.source.casefold()
        for group, unit in armed
    ):
        return
    for group, unit in armed:
        if Tech.DEFENSE in group.tech and unit.attack > cap(unit, Tech.ATTACK) and not unit.force:
            answers = {"printed figures": " ", "tech, as far as it can have it": r"\1 tech \2"}
            pattern = r"(?<![a-z])(attack|att|atk|a|defen[cs]e|def|d)[^\w,;\n]*(\d)"
            cause = "those are its printed figures"
            raise UnclearThroughout.about(group.source, cause, answers, pattern, former=r"\1 tech \2")


def _check_joined_counts(phrases: Sequence[Phrase]) -> None:
    """Ask about DD4, which is how a counter is named, unless some such number is too high for one."""
    joined = [phrase for phrase in phrases if phrase.count_joined]
    usual = all(0 < (phrase.count or 0) <= _HIGHEST_USUAL_COUNTER for phrase in joined)
    if not joined or not (usual or any(phrase.counter is not None for phrase in phrases)):
        return
    types = "|".join(rf"{re.escape(phrase.count_joined)}(?=[-–]?{phrase.count}(?!\d))" for phrase in joined)
    shown = [(one.unit.code or one.unit.name, one.count) for one in joined[:3] if one.unit]
    more = "…" if len(joined) > len(shown) else ""
    answers = {
        ", ".join(f"{code} #{number}" for code, number in shown) + more: r"\1 #\2",
        ", ".join(f"{number} {code}" for code, number in shown) + more: r"\1 x\2",
    }
    cause = f"{joined[0].count} could be the counter's number or a count"
    raise UnclearThroughout.about(
        joined[0].source, cause, answers, rf"(?<![a-z])({types})[-–]?(\d+)", r"\1 x\2"
    )
