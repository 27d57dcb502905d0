"""A hit that waits while an owner who makes every choice says whether a card stops it (#44)."""

from typing import NamedTuple

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.fire.absorbing import is_rationed, is_worth_stopping
from bot.space_empires.rules.combat.fire.attacks import shot
from bot.space_empires.rules.combat.fire.volley import Volley
from bot.space_empires.rules.effects.dealing import has_use
from bot.space_empires.rules.effects.reach import is_wanted, reached
from bot.space_empires.rules.effects.showing import tell
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, HeldHit, PickKind, UnitPick


class HitHeldError(Exception):
    """Raised in place of a die that hits. Whoever is running the turn catches it, and calls `hold_hit`."""

    def __init__(self, hit: HeldHit, rule: SpecialRule) -> None:
        self.hit, self.rule = hit, rule


class AskingDice(NamedTuple):
    """Dice that stop a volley at each hit for which there is a choice. An extra shot never waits."""

    volley: Volley
    firer: Group
    dice: Dice

    def roll(self, sides: int) -> int:
        face, volley = self.dice.roll(sides), self.volley
        if face <= volley.needed and not (volley.card_is_rolling or volley.earned):
            for rule in volley.attack.absorbs:
                if _is_a_choice(volley, rule):
                    raise HitHeldError(HeldHit(self.firer.mark, volley.target.mark, face), rule)
        return face


class FirstFace:
    """Dice whose first face has already been rolled."""

    def __init__(self, face: int, dice: Dice) -> None:
        self._faces, self._dice = [face], dice

    def roll(self, sides: int) -> int:
        return self._faces.pop() if self._faces else self._dice.roll(sides)


def _is_a_choice(volley: Volley, rule: SpecialRule) -> bool:
    """Return whether the card could help against this hit, or else against a later one on another Group."""
    battle, target = volley.battle, volley.target
    return (
        battle.asks(rule.held.owner)
        and battle.held_hit is None
        and is_rationed(rule)
        and has_use(battle, rule)
        and is_wanted(battle, rule.held, target)
        and target.damage + volley.attack.damage - rule.amount < target.hit_points
        and sum(group.ready for group in battle.line(1 - target.side)) > volley.fired + 1
        and any(group is not target and group.position is target.position for group in reached(battle, rule))
    )


def hold_hit(battle: Battle, held: HitHeldError, sink: Sink) -> None:
    """Show the die, and ask."""
    target = battle.marked(held.hit.target)
    battle.held_hit = held.hit
    battle.pending += (UnitPick(PickKind.PROTECTED, target.owner, 1),)
    tell(battle, held.rule, "can stop a point of this hit on", sink, [who(target, 1)], [held.hit.face])


def struck(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    """Return the ship for which a hit is waiting."""
    return [(battle.marked(battle.held_hit.target), 1)] if battle.held_hit else []


def struck_and_worth_it(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    """Return that ship if standing orders would stop the hit."""
    if hit := battle.held_hit:
        target = battle.marked(hit.target)
        attack = shot(battle, battle.marked(hit.firer), target)
        if any(
            is_rationed(r) and is_worth_stopping(battle, r, target, attack.damage, 1) for r in attack.absorbs
        ):
            return [(target, 1)]
    return []
