"""The dice of a run of shots at one Group, with every card that can step in, and their event."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.fire.absorbing import is_worth_stopping
from bot.space_empires.rules.effects.dealing import change, spend_use
from bot.space_empires.rules.effects.reach import is_wanted
from bot.space_empires.rules.effects.showing import show
from bot.space_empires.rules.enums import DIE, Term
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import Fired, Shot, ShotResult, Who
from bot.space_empires.rules.model.figures import Attack
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Special


class OutOfDiceError(Exception):
    """Raised by dice that have no next face, to pause a simulation. See `odds/pausing.py`."""


class Volley(Struct):
    battle: Battle
    target: Group
    attack: Attack
    needed: int
    sink: Sink
    shots: list[Shot] | None
    """Each die is added to this, if there is anyone to read them."""
    earned: Sequence[SpecialRule] = ()
    """A rule for each extra shot that is still to be rolled."""
    fired: int = 0
    """Extra shots apart."""
    kills: int = 0
    first: int = 0
    """This, `checks` and `notes` are what cards have done to the shot under way, as in `Shot`."""
    checks: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    card_is_rolling: bool = False

    @property
    def hits(self) -> int:
        return sum(shot.effect is not ShotResult.MISS for shot in self.shots or ())

    def roll(self, most: int, exposed: int, dice: Dice) -> None:
        """Roll the earned shots and up to `most` others, until `exposed` units are destroyed or taken."""
        needed, target, record = self.needed, self.target, self.shots
        hit_points = target.hit_points
        damage = hit_points if self.attack.boarding else self.attack.damage
        cards_step_in = self.attack.cards_step_in or self.earned
        fired = rolled = low = 0
        try:
            while fired < most or self.earned:
                face = dice.roll(DIE)
                fired, rolled, low = fired + 1, rolled + 1, low + (face <= needed)
                if cards_step_in:
                    self.fired = fired = fired - bool(self.earned)
                    face, damage = self._with_cards(face, dice)
                if record is not None:
                    record.append(self._shot(face, damage))
                if face > needed:
                    continue
                if target.damage + damage < hit_points:  # Step 7.
                    target.damage += damage
                    continue
                self.kills += 1
                if target.damage and not self.attack.boarding:
                    target.damage = 0
                if self.kills >= exposed:
                    break
        finally:
            self.fired = fired
        if watch := self.battle.watch:
            watch.volley_rolled(
                target.side, min(hit_points, self.attack.damage or hit_points), needed, rolled, low
            )

    def _with_cards(self, face: int, dice: Dice) -> tuple[int, int]:
        """Return the face that stands and the damage that it would do, once cards have had their chance."""
        attack, extra = self.attack, self.earned
        if extra:
            self.earned, self.notes = extra[:-1], (f"extra shot by {extra[-1].name}",)
        face = self._reroll(face, attack.hit_rerolls if face <= self.needed else attack.miss_rerolls, dice)
        damage = self._let_through(dice) if face <= self.needed else 0
        if attack.extra_shots and not extra:
            lucky = (rule for rule in attack.extra_shots if face <= (rule.effect.needs or self.needed))
            self.earned = [rule for rule in lucky if self._use(rule, None)]
        return face, damage

    def _reroll(self, face: int, rules: Sequence[SpecialRule], dice: Dice) -> int:
        for rule in rules:
            if 0 < self.needed < DIE and self._use(rule, self.target if face <= self.needed else None):
                self.first, self.notes = face, (*self.notes, f"{rule.name} rerolled a {face}")
                return self._card_die(dice)
        return face

    def _let_through(self, dice: Dice) -> int:
        """Return the damage of a hit, once the target's cards have stopped any or made it fatal."""
        target, boarding = self.target, self.attack.boarding
        damage = target.hit_points if boarding else self.attack.damage
        for rule in self.attack.absorbs:
            if not (
                is_worth_stopping(self.battle, rule, target, damage, self.fired) and self._use(rule, target)
            ):
                continue
            if rule.effect.needs and (face := self._check(dice)) > rule.effect.needs:
                self.notes += (f"{rule.name} rolled {face}",)
                continue
            if rule.effect.name == Special.ABSORB_AND_DISCARD:
                change(self.battle, rule.place, spent=True)
            damage -= damage if boarding else rule.amount or damage
            self.notes += (f"{rule.name} stopped {'it' if damage <= 0 else f'{rule.amount} damage'}",)
            if damage <= 0:
                return 0
        for rule in self.attack.criticals:
            if (face := self._check(dice)) > DIE - rule.effect.needs:
                damage = max(damage, target.hit_points)
                self.notes += (f"{rule.name} rolled {face}, which is fatal",)
            else:
                self.notes += (f"{rule.name} rolled {face}",)
        return damage

    def _shot(self, face: int, damage: int) -> Shot:
        """Return the record of the shot under way, before its damage is done."""
        if face > self.needed:
            result = ShotResult.MISS
        elif self.attack.boarding:
            result = ShotResult.CAPTURED if damage else ShotResult.BLOCKED
        elif self.target.damage + damage >= self.target.hit_points:
            result = ShotResult.DESTROYED
        else:
            result = ShotResult.HIT if damage else ShotResult.BLOCKED
        shot = Shot(face, result, self.first, self.checks, self.notes)
        self.first, self.checks, self.notes = 0, (), ()
        return shot

    def _check(self, dice: Dice) -> int:
        self.checks += (self._card_die(dice),)
        return self.checks[-1]

    def _use(self, rule: SpecialRule, ship: Group | None) -> bool:
        used = is_wanted(self.battle, rule.held, ship) and spend_use(self.battle, rule)
        if used:
            show(self.battle, rule.place, self.sink)
        return used

    def _card_die(self, dice: Dice) -> int:
        self.card_is_rolling = True
        face = dice.roll(DIE)
        self.card_is_rolling = False
        return face

    def event(self, by: Who, working: Iterable[Term], needed: int, notes: Iterable[str] = ()) -> Fired:
        """Return the event for these shots. Call it before the dead are taken out of the target."""
        boarding = self.attack.boarding
        return Fired(
            **when(self.battle),
            firer=by,
            target=who(self.target),
            terms=tuple(working),
            to_hit=needed,
            shots=tuple(self.shots or ()),
            damage=self.attack.damage,
            boarding=boarding,
            damage_left=0 if boarding and self.kills else self.target.damage,
            hull=self.target.hit_points,
            notes=tuple(dict.fromkeys(notes)),
        )
