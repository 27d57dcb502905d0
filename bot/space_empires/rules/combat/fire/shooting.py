"""Steps 6 and 7: one Group's fire at another, and the shots that cards make themselves."""

from collections.abc import Sequence

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.beams import shielded
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import can_board, card_attack, hidden_tech, shot
from bot.space_empires.rules.combat.fire.boarding import board
from bot.space_empires.rules.combat.fire.card_notes import card_notes
from bot.space_empires.rules.combat.fire.damage import destroy, evenly_supported
from bot.space_empires.rules.combat.fire.held_hit import AskingDice
from bot.space_empires.rules.combat.fire.targeting import targets
from bot.space_empires.rules.combat.fire.volley import OutOfDiceError, Volley
from bot.space_empires.rules.combat.missiles import jamming
from bot.space_empires.rules.effects.profiles import first_ship_shots, profile
from bot.space_empires.rules.effects.showing import reveal_tech, show_shot
from bot.space_empires.rules.enums import Term
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import record_strike, who
from bot.space_empires.rules.model.events import Shot, Who
from bot.space_empires.rules.model.figures import Attack
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, PausedVolley
from bot.space_empires.rules.units.cards import ship_type
from bot.space_empires.rules.units.effects import Special


def shoot(
    battle: Battle,
    firer: Group,
    target: Group,
    shots: int,
    dice: Dice,
    sink: Sink,
    earned: Sequence[SpecialRule] = (),
) -> Volley:
    """Fire any `earned` shots and up to `shots` more at one Group, until the firer must aim again."""
    if firer.design.boards and can_board(battle, firer, target):
        volley = board(battle, firer, target, shots, dice, sink, earned=earned)
        if volley.earned and shots:
            _spend_earned(volley, firer, dice)
        return volley
    attack = actual = shot(battle, firer, target)
    exposed, bound = target.count - target.screened, firer.status.bound
    if attack.uneven or bound:
        shots, exposed = _while_alike(battle, attack, firer, target, shots)
    if attack.with_hidden_tech:
        actual = attack.with_hidden_tech[-1]
    if firer.design.guided:
        battle.sides[firer.side].jammed = jamming(battle, firer.side)
    if battle.attended:
        show_shot(battle, firer, target, attack.roll, sink)
    record: list[Shot] | None = [] if battle.attended or attack.reads_dice else None
    volley = Volley(
        battle, target, attack, to_hit.needed(battle, firer, target, actual), sink, record, earned
    )
    try:
        volley.roll(
            shots, exposed, AskingDice(volley, firer, dice) if attack.absorbs and battle.attended else dice
        )
    except OutOfDiceError:
        battle.paused = _rest_of(volley, firer, shots)
        raise
    finally:
        if volley.shots:
            _report(volley, firer)
        firer.ready -= volley.fired
        if bound and firer.status.bound_to == target.mark:
            firer.set_status(bound=bound - volley.fired)
        if volley.kills:
            destroy(battle, target, volley.kills)
    if volley.earned and shots:
        _spend_earned(volley, firer, dice)
    return volley


def _report(volley: Volley, firer: Group) -> None:
    battle, target = volley.battle, volley.target
    if volley.attack.with_hidden_tech:
        _reveal_what_the_dice_show(volley, firer)
    if battle.attended and volley.hits:
        record_strike(battle, firer, target.mark, volley.hits)
        if target.design.fighter and firer.design.point_defense and firer.design.unit.force:
            firer.set_status(fighters_downed=firer.status.fighters_downed + volley.kills)
    working: list[Term] = []
    needed = to_hit.needed(battle, firer, target, shot(battle, firer, target), working)
    notes = card_notes(battle, firer, target, volley.attack.roll)
    volley.sink.append(volley.event(who(firer), working, needed, notes))


def _spend_earned(volley: Volley, firer: Group, dice: Dice) -> None:
    """Fire the extra shots that have outlasted their target at the next that they may."""
    battle, earned, struck = volley.battle, volley.earned, ship_type(volley.target.design.unit)
    while earned and (legal := targets(battle, firer)):
        alike = [group for group in legal if ship_type(group.design.unit) == struck]
        if earned := [rule for rule in earned if alike or rule.effect.name != Special.SALVO]:
            earned = shoot(battle, firer, (alike or legal)[0], 0, dice, volley.sink, earned).earned


def _rest_of(volley: Volley, firer: Group, shots: int) -> PausedVolley | None:
    """Return what is left of a volley that has run out of dice, if the turn can go on from that alone."""
    swallows = profile(volley.battle, firer).aim is Special.SWALLOW
    unfinished = volley.card_is_rolling or volley.earned or volley.shots or swallows
    return None if unfinished else PausedVolley(volley.target.mark, shots - volley.fired)


def _while_alike(battle: Battle, attack: Attack, firer: Group, target: Group, shots: int) -> tuple[int, int]:
    """Return how many shots can be fired, and units destroyed, before the roll or the target must change."""
    exposed = target.count - target.screened - shielded(battle, target)
    if attack.on_ground:
        shots, exposed = evenly_supported(firer, target, shots)
    if attack.first_ship_differs and first_ship_shots(firer) > 0:
        shots = min(shots, first_ship_shots(firer))
    if firer.status.bound and firer.status.bound_to == target.mark:
        shots = min(shots, firer.status.bound)
    return shots, exposed


def _reveal_what_the_dice_show(volley: Volley, firer: Group) -> None:
    """Show the least hidden tech that explains every die."""
    battle, target = volley.battle, volley.target
    faces = [face for one in volley.shots or () for face in (one.first, one.face) if face]
    for secrets, attack in zip(hidden_tech(firer, target), volley.attack.with_hidden_tech, strict=True):
        seeming = to_hit.needed(battle, firer, target, attack)
        if all((face <= seeming) == (face <= volley.needed) for face in faces):
            for group, tech in secrets:
                reveal_tech(battle, group, tech)
            return


def strike(battle: Battle, by: Who | Group, strength: Term, target: Group, dice: Dice, sink: Sink) -> None:
    """Roll one die of a card's own for 1 damage. It ignores defense, and earns no experience."""
    volley = Volley(battle, target, card_attack(battle, strength, target), strength.value, sink, [])
    volley.roll(1, 1, dice)
    sink.append(volley.event(by if isinstance(by, Who) else who(by, 1), [strength], volley.needed))
    if volley.kills:
        victims = battle.victims
        destroy(battle, target, 1)
        battle.victims = victims
