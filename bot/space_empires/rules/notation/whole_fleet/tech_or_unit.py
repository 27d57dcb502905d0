"""Words that can be a tech or a unit, and that the rest of the fleet has to settle: "Fighters: 2", "T-1"."""

import re
from collections.abc import Sequence

from bot.space_empires.rules.notation.lexer import key
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear, literal
from bot.space_empires.rules.units.designs import cap, own_tech
from bot.space_empires.rules.units.tech import TRACKS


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
    return False


def _is_counter_code(phrase: Phrase) -> bool:
    """Return whether the type is written as on its counter: F2."""
    assert phrase.unit
    return bool(re.search(rf"(?<![a-z]){re.escape(key(phrase.unit.code))}\d", phrase.source.casefold()))


def _question(phrase: Phrase) -> Unclear:
    assert phrase.unit and phrase.as_tech
    group = as_group(phrase)
    tech = " ".join((*_levels(phrase.as_tech), *map(str.lower, phrase.as_tech.noncombat_tech)))
    if own_tech(phrase.unit) or not phrase.as_tech.tech:
        tech = f"all {tech}"
    answers = {f"the tech ({tech})": tech} | literal(group)
    return Unclear.about(phrase.source, "the words could be tech or a Group", answers, former=answers[group])


def as_group(phrase: Phrase) -> str:
    """Return words that could also be tech in a form that can only be a Group."""
    assert phrase.unit
    return " ".join((f"{phrase.count or 1} {phrase.unit.code or phrase.unit.name}", *_levels(phrase)))


def _levels(phrase: Phrase) -> list[str]:
    return [f"{TRACKS[tech].word}{level}" for tech, level in phrase.tech.items()]


def _check_joined_counts(phrases: Sequence[Phrase]) -> None:
    """Ask about DD4 where such numbers seem to be counters': beside SC1 x3, or beside DD3."""
    joined = [phrase for phrase in phrases if phrase.count_joined]
    repeated = len({id(phrase.unit) for phrase in joined}) < len(joined)
    if joined and (repeated or any(phrase.counter is not None for phrase in phrases)):
        number = joined[0].count
        cause = f"{number} could be the counter's number or a count"
        answers = {f"counter #{number}": f" #{number}", f"a count of {number}": f" x{number}"}
        raise Unclear.about(joined[0].source, cause, answers, rf"(?<=[a-z])-?{number}", former=f" x{number}")
