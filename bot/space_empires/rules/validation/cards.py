"""Checking a card, or a unit's effects."""

from collections.abc import Iterator

from bot.rules.core.names import nearest
from bot.space_empires.rules.enums import WeaponClass
from bot.space_empires.rules.specials.registry import DEFINITIONS
from bot.space_empires.rules.units.content import Card, Unit
from bot.space_empires.rules.units.effects import (
    ONLY_REFITTED,
    REFITTED,
    Affects,
    Effect,
    Moment,
    Refit,
    SetStat,
    Special,
    SpecialEffect,
    Stat,
    subject,
)

Flaw = tuple[str, str]
"""What is wrong, and what to do instead."""


def card_flaws(card: Card, carried: bool = False) -> Iterator[Flaw]:
    """Yield what is wrong with a card. One `carried` in a battle may lack plays that its Group cannot use."""
    for number, effect in enumerate(card.effects, 1):
        for cause, instead in (*_flaws(effect), *_unmet_needs(card, effect, carried)):
            yield f"effects #{number}: {cause}", instead
    for play in card.plays:
        if play.repeats and play.moment is not Moment.ROUND:
            yield "plays: only a play at the start of a round repeats", 'Write moment = "round".'
        if play.choose and play.choose.one_ship and "lost" in play.choose.among:
            yield "plays: a lost ship cannot be split off", "Leave out one_ship."
    for name in unknown_specials(card.unit) if card.unit else ():
        cause, instead = _no_such_special(name)
        yield f"unit: {cause}", instead
    if card.unit and (card.unit.launches or not card.unit.hull):
        yield "unit: it needs a hull, and cannot launch Missiles", "Correct that."


def unknown_specials(unit: Unit) -> list[str]:
    return [e.name for e in unit.effects if isinstance(e, SpecialEffect) and e.name not in DEFINITIONS]


def _no_such_special(name: str) -> Flaw:
    close = nearest(name, DEFINITIONS, 1) or [Special.SALVO]
    cause = f"there is no special “{name}”" if name else "a special needs a name"
    return cause, f'Write it like {{ type = "special", name = "{close[0]}" }}.'


def _flaws(effect: Effect) -> Iterator[Flaw]:
    if isinstance(effect, SpecialEffect):
        if effect.name not in DEFINITIONS:
            yield _no_such_special(effect.name)
    elif isinstance(effect, Refit):
        if not (effect.trait or effect.mounts or effect.fitted or effect.stat in REFITTED):
            yield "it refits nothing", f"Give a trait, mounts, or a stat of {', '.join(REFITTED)}."
    elif effect.stat in ONLY_REFITTED:
        allowed = ", ".join(stat for stat in Stat if stat not in ONLY_REFITTED)
        yield f"only a refit changes {effect.stat}", f"Give a stat of {allowed}."
    sets_class = subject(effect) is Stat.CLASS and (isinstance(effect, SetStat) or effect.to is not None)
    if isinstance(effect.to, WeaponClass) != sets_class:
        yield "only a class is set to a letter", 'Write to = "B" for a class, and a number for anything else.'
    for span in (effect.rounds, effect.since):
        if span and span[0] > span[1]:
            yield "its rounds run backwards", "Give the first round, and then the last."


def _unmet_needs(card: Card, effect: Effect, carried: bool) -> Iterator[Flaw]:
    special = DEFINITIONS.get(effect.name) if isinstance(effect, SpecialEffect) else None
    played = effect.since or effect.on is Affects.CHOSEN or (special and special.played_at)
    if played and not card.plays and not carried:
        moment = special.played_at if special and special.played_at else Moment.REVEAL
        yield "it works once the card is played", f'Add plays = [{{ moment = "{moment}" }}].'
    if special is None:
        return
    if special.unit_kinds and not (card.unit and card.unit.kind in special.unit_kinds):
        yield (
            f"{special.name} needs a unit",
            f"Give the card a unit of kind {' or '.join(special.unit_kinds)}.",
        )
    if special.played_at and any(play.moment is not special.played_at for play in card.plays):
        yield f"{special.name} has its own moment", f'Write moment = "{special.played_at}" in plays.'
    if special.picks_own_groups and any(play.choose for play in card.plays):
        yield f"{special.name} picks its own Groups", "Leave choose out of plays."
