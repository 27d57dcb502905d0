"""What non-player forces and Replicators add to the steps of a battle."""

from collections import Counter

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.groups import faces_monster
from bot.space_empires.rules.combat.non_player.morale import declines, fails_morale
from bot.space_empires.rules.combat.retreat import hull_points, may_leave, outweighed
from bot.space_empires.rules.effects.dealing import change
from bot.space_empires.rules.effects.profiles import rule_of
from bot.space_empires.rules.effects.reach import is_among
from bot.space_empires.rules.enums import GROUP_SIZE, Force, Stance
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.event_parts import record_book_rule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.state import DEFENDING, SIDES, Battle
from bot.space_empires.rules.planet.colonies import held_by
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.specials.playing import occur
from bot.space_empires.rules.units.cards import ship_type
from bot.space_empires.rules.units.content import DefendedColony
from bot.space_empires.rules.units.effects import Effect, Moment, Special
from bot.space_empires.rules.units.fleets import Squadron
from bot.space_empires.rules.units.forces import attribute_of, counter_mix, force_of, with_counter

Drawn = tuple[tuple[str, ...], ...]


def apply_forces(battle: Battle) -> None:
    """Apply what the fleets imply: whose planet it is, and no experience beside Replicators (40.1)."""
    fleets = [fleet for number in battle.owners if (fleet := battle.owner(number).fleet)]
    if battle.options.experience and Force.REPLICATORS in map(force_of, fleets):
        battle.options = replace(battle.options, experience=False)
    if (fleet := battle.sides[DEFENDING].fleet) and (force := force_of(fleet)):
        inhabited = force is Force.ALIENS and (attribute_of(fleet) or battle.planet)
        if colony := battle.colony or (DefendedColony() if inhabited else None):
            battle.colony, battle.planet = held_by(colony, force), False
            battle.starting_cp = battle.colony.cp
            battle.drop_figures()


def is_undrawn(battle: Battle) -> bool:
    fleets = (battle.owner(number).fleet for number in battle.owners)
    return any(one.design.unit.counters for fleet in fleets if fleet for one in fleet.squadrons)


def roll_counters(battle: Battle, dice: Dice, sink: Sink) -> Drawn:
    """Return the counters drawn for each Group that was written with no figures."""
    drawn = []
    for number in battle.owners:
        fleet = battle.owner(number).fleet
        for squadron in fleet.squadrons if fleet else ():
            if fleet and (mix := counter_mix(squadron, fleet)):
                faces = [dice.roll(len(mix)) for _ in range(squadron.count)]
                drawn.append(tuple(sorted(mix[face - 1] for face in faces)))
                text = f"drawn from an approximate mix of counters: {', '.join(drawn[-1])}"
                record_book_rule(battle, number, text, sink, faces, len(mix))
    return tuple(drawn)


def place_counters(battle: Battle, drawn: Drawn) -> None:
    """Replace each Group that has no figures by the counters drawn for it."""
    left = iter(drawn)
    for owner in map(battle.owner, battle.owners):
        if (fleet := owner.fleet) is None:
            continue
        squadrons: list[Squadron] = []
        for squadron in fleet.squadrons:
            if not squadron.design.unit.counters:
                squadrons.append(squadron)
                continue
            for figures, count in Counter(next(left)).items():
                one = with_counter(squadron, figures, (*fleet.cards, *battle.table))
                squadrons += (replace(one, count=min(GROUP_SIZE, n)) for n in range(count, 0, -GROUP_SIZE))
        owner.fleet = replace(fleet, squadrons=tuple(squadrons))


def choose_stances(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Order each solo opponent's cloaked Raiders to hide, if its book says so."""
    for number in battle.owners:
        owner, cloaked = battle.owner(number), any(group.cloaked for group in battle.line_of(number))
        by_book = cloaked and owner.orders.cloak is Stance.FIGHT and not battle.asks(number)
        if by_book and declines(battle, number, dice, sink):
            owner.set_orders(cloak=Stance.HIDE)


def open_round(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Once screens and the Fleet Size Bonus are set: size up the enemy, and decide who leaves."""
    for side in SIDES:
        if battle.sides[side].bonus and faces_monster(battle, side):
            battle.sides[side].bonus = False
    for place in battle.cards.facings:
        held = battle.cards.held[place]
        if (met := all(_is_met(battle, held, e) for e in held.card.effects if e.facing)) != held.met:
            change(battle, place, met=met)
    for number in battle.owners:
        if battle.attended and rule_of(battle, number, Special.AIM_AS_BOT):
            _explain_screen(battle, number, sink)
        if battle.owner(number).orders.retreat is Retreat.BOOK:
            _consider_retreat(battle, number, dice, sink)
        if checks_morale(battle, number):  # SSB 13.57
            leaving = battle.owner(number).orders.retreat is Retreat.NOW
            occur(battle, Moment.ROUND, dice, sink, Occasion(Moment.ROUND, owners=(number,), leaving=leaving))


def checks_morale(battle: Battle, owner: int) -> bool:
    return rule_of(battle, owner, Special.CHECK_MORALE) is not None


def _is_met(battle: Battle, held: Held, effect: Effect) -> bool:
    facing, own = effect.facing, battle.line_of(held.owner)
    assert facing
    enemy = battle.ships(1 - held.owner % 2)
    if not own or not all(is_among(facing.only, group, held) for group in enemy):
        return False
    if facing.no_larger and sum(group.count for group in enemy) > sum(group.count for group in own):
        return False

    def able(margin: int) -> list[Group]:
        ready = (group for group in enemy if group.idle_until < battle.round and group.count > group.screened)
        return [group for group in ready if to_hit.with_hidden_tech(battle, group, own[0]) > margin]

    if facing.types and len({ship_type(group.design.unit) for group in able(0)}) < facing.types:
        return False
    margin = effect.amount if held.met else 0
    return not facing.ships or sum(group.count for group in able(margin)) >= facing.ships


def _explain_screen(battle: Battle, owner: int, sink: Sink) -> None:
    if any(group.screened for group in battle.line_of(owner)) and not battle.owner(owner).orders.screen:
        record_book_rule(battle, owner, "it screens loaded Transports first, and then damaged ships", sink)


def _consider_retreat(battle: Battle, number: int, dice: Dice, sink: Sink) -> None:
    owner, side = battle.owner(number), number % 2
    if not any(may_leave(battle, group) for group in battle.line_of(number)):
        return
    if battle.attended and battle.round > 1 and outweighed(battle, number):
        hulls = f"{hull_points(battle, side):g} against {hull_points(battle, 1 - side):g}"
        record_book_rule(battle, side, f"it is outweighed in hulls, {hulls}, so it retreats", sink)
    if fails_morale(battle, number, "retreats", dice, sink):
        owner.set_orders(retreat=Retreat.NOW)
