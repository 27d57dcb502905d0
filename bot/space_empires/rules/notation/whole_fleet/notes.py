"""The read-back's notes, for wherever a fleet is not quite what was typed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.space_empires.rules.enums import GROUP_SIZE, Tech
from bot.space_empires.rules.notation.lexer import Names, key
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.readers import forces
from bot.space_empires.rules.units.cards import caveat, fits
from bot.space_empires.rules.units.content import Card, Unit
from bot.space_empires.rules.units.designs import cap, lowest
from bot.space_empires.rules.units.fleets import Squadron
from bot.space_empires.rules.units.tech import TRACKS

NOT_A_COUNT = "is taken as the number on the counter, not as a count."
READ_AS_ONE = "there is no count, so it is read as one."


def group_notes(phrase: Phrase, squadron: Squadron) -> Iterator[str]:
    """Yield a note for each way in which a Group differs from what was typed."""
    unit = squadron.design.unit
    for tech, level in phrase.tech.items():
        if level > cap(unit, tech):
            yield f"{unit.name}: {tech.label} {level} is capped at {cap(unit, tech)}."
        elif level < lowest(unit, tech):
            yield f"{unit.name}: {tech.label} is at least {lowest(unit, tech)}."
    yield from _counter_notes(phrase, squadron)
    yield from _modifier_notes(phrase, unit)
    for name in phrase.noncombat_tech:
        yield f"{name} does nothing in a battle, and is passed over."
    if phrase.count is None and phrase.plural:
        yield f"{unit.name}: {READ_AS_ONE}"
    yield from forces.force_notes(phrase, unit)
    if phrase.experience and not squadron.experience and unit.experience is None:
        yield f"{unit.name}: only ships and Fighters have experience."
    if "aboard" in phrase.flags and not squadron.aboard:
        yield f"{unit.name}: only ground units and Fighters can start aboard."
    if unit.note:
        yield f"{unit.name}: {unit.note}"


def unplayed_card_notes(cards: Sequence[Card], squadrons: Sequence[Squadron], names: Names) -> Iterator[str]:
    for card in filter(caveat, cards):
        unit = names.get(key(card.name))
        if not (unit and unit.gives_way):
            yield f"{card.name} {caveat(card)}."
        elif all(squadron.design.unit.name != unit.name for squadron in squadrons):
            yield f"{card.name} is read as the card. For its ships, give a count: 2 {unit.name}s."


def card_notes(phrase: Phrase, squadron: Squadron) -> Iterator[str]:
    design, unit = squadron.design, squadron.design.unit
    for card in squadron.cards:
        own = replace(unit, alternate=design.alternate)
        if card.usual and not any(fits(usual, own, design.tech) for usual in card.usual):
            yield f"{unit.name}: it could not normally have {card.name}, which is played anyway."
    for tech in unit.mounts:
        if design.printed and tech not in design.printed.mounts and tech not in phrase.tech:
            yield f"{unit.name}: it has no {tech.label} unless you write one, as in {TRACKS[tech].word}2."


def _counter_notes(phrase: Phrase, squadron: Squadron) -> Iterator[str]:
    name, counter = squadron.design.unit.name, squadron.counter
    if counter is not None and phrase.count is None:
        yield f"{name}: #{counter} {NOT_A_COUNT}"
    elif counter is not None and squadron.count > GROUP_SIZE:
        yield f"{name}: a counter holds {GROUP_SIZE}, so only the first {GROUP_SIZE} are #{counter}."


def _modifier_notes(phrase: Phrase, unit: Unit) -> Iterator[str]:
    for stat, change in phrase.modifiers.items():
        if stat in phrase.explicit_changes:
            continue
        effect = f"{'lowers' if change < 0 else 'raises'} the printed {stat} by {abs(change)}"
        note = f"{unit.name}: {stat}{change:+} {effect}, and is not tech."
        if stat != "hull" and 0 < change <= TRACKS[tech := Tech(stat)].top and cap(unit, tech):
            note += f" For {tech.label} tech {change}, write {TRACKS[tech].word}{change}."
        yield note
