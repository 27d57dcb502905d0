"""Checking a card, or a unit's effects."""

from collections.abc import Iterator

from bot.space_empires.rules.enums import UnitKind, WeaponClass
from bot.space_empires.rules.specials.playing import ON_PLAY
from bot.space_empires.rules.units.content import Card
from bot.space_empires.rules.units.effects import (
    ONLY_REFITTED,
    REFITTED,
    Affects,
    Effect,
    Moment,
    Operation,
    Special,
    Stat,
)

Flaw = tuple[str, str]
"""What is wrong, and what to do instead."""
_NEED_A_UNIT = {
    Special.MUSTER: (UnitKind.SHIP, UnitKind.FIXED),
    Special.MUSTER_TROOPS: (UnitKind.GROUND,),
    Special.JOIN_GROUND: (UnitKind.GROUND,),
    Special.ARM_MILITIA: (UnitKind.GROUND,),
}
_OWN_MOMENT = {
    Special.SLIP_AWAY: Moment.MUSTER,
    Special.EARLY_MINE: Moment.REVEAL,
    Special.BLIND_SPOT: Moment.REVEAL,
    Special.LAND: Moment.ROUND,
    Special.DRAW_FIRE: Moment.SCREENED,
    Special.COVER: Moment.AIM,
    Special.BOARD: Moment.TURN,
    Special.SELF_DESTRUCT: Moment.LOSS,
    Special.SPLASH: Moment.LOSS,
    Special.COLLATERAL: Moment.LOSS,
    Special.ARM_MILITIA: Moment.GROUND,
    Special.COUP: Moment.END,
}
_PICK_FOR_THEMSELVES = (
    Special.COVER,
    Special.BOARD,
    Special.EARLY_MINE,
    Special.ARM_MILITIA,
    Special.SELF_DESTRUCT,
)


def card_flaws(card: Card, carried: bool = False) -> Iterator[Flaw]:
    """A card that is `carried` in a battle may have lost the plays that its Group cannot use."""
    for number, effect in enumerate(card.effects, 1):
        for cause, instead in (*_flaws(effect), *_unmet_needs(card, effect, carried)):
            yield f"effects #{number}: {cause}", instead
    for play in card.plays:
        if play.repeats and play.moment is not Moment.ROUND:
            yield "plays: only a play at the start of a round repeats", 'Write moment = "round".'
        if play.choose and play.choose.one_ship and "lost" in play.choose.among:
            yield "plays: a lost ship cannot be split off", "Leave out one_ship."
    if card.unit and (card.unit.launches or not card.unit.hull):
        yield "unit: it needs a hull, and cannot launch Missiles", "Correct that."


def _flaws(effect: Effect) -> Iterator[Flaw]:
    if (effect.type is Operation.SPECIAL) != (effect.name is not None):
        yield "a special, and nothing else, has a name", 'Write it like { type = "special", name = "salvo" }.'
    elif effect.type is Operation.REFIT:
        if not (effect.trait or effect.mounts or effect.fitted or effect.stat in REFITTED):
            yield "it refits nothing", f"Give a trait, mounts, or a stat of {', '.join(REFITTED)}."
    elif effect.type is not Operation.SPECIAL and effect.stat in (None, *ONLY_REFITTED):
        allowed = ", ".join(stat for stat in Stat if stat not in ONLY_REFITTED)
        yield f"it has no stat that it can {effect.type}", f"Give a stat of {allowed}."
    letter = isinstance(effect.to, WeaponClass)
    if letter != (effect.stat is Stat.CLASS and (effect.type is Operation.SET or effect.to is not None)):
        yield "only a class is set to a letter", 'Write to = "B" for a class, and a number for anything else.'
    for span in (effect.rounds, effect.since):
        if span and span[0] > span[1]:
            yield "its rounds run backwards", "Give the first round, and then the last."


def _unmet_needs(card: Card, effect: Effect, carried: bool) -> Iterator[Flaw]:
    kinds = _NEED_A_UNIT.get(effect.name) if effect.name else None
    if kinds and not (card.unit and card.unit.kind in kinds):
        yield f"{effect.name} needs a unit", f"Give the card a unit of kind {' or '.join(kinds)}."
    played = effect.since or effect.on is Affects.CHOSEN or effect.name in ON_PLAY
    if played and not card.plays and not carried:
        yield "it works once the card is played", 'Add plays = [{ moment = "reveal" }].'
    moment = _OWN_MOMENT.get(effect.name) if effect.name else None
    if moment and any(play.moment is not moment for play in card.plays):
        yield f"{effect.name} has its own moment", f'Write moment = "{moment}" in plays.'
    if effect.name in _PICK_FOR_THEMSELVES and any(play.choose for play in card.plays):
        yield f"{effect.name} picks its own Groups", "Leave choose out of plays."
