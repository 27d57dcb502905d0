"""Steps 25 to 27 and 29: boarding, and what becomes of the prize."""

from collections.abc import Sequence

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.captured_tech import claim, unguarded
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import boarding
from bot.space_empires.rules.combat.fire.volley import OutOfDiceError, Volley
from bot.space_empires.rules.combat.groups import enlist, form_up, shrink
from bot.space_empires.rules.effects.announcing import announce, took_part
from bot.space_empires.rules.effects.dealing import carried, change, deal, deal_innate
from bot.space_empires.rules.effects.profiles import first_ship_shots, profile
from bot.space_empires.rules.effects.reach import in_scope, is_wanted
from bot.space_empires.rules.effects.showing import reveal_tech, show, show_shot
from bot.space_empires.rules.enums import GROUP_SIZE, Term, Trait
from bot.space_empires.rules.model.cards import Held, SpecialRule
from bot.space_empires.rules.model.event_parts import record_strike, when, who
from bot.space_empires.rules.model.events import PrizeTaken
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, PausedVolley
from bot.space_empires.rules.units.cards import fits
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.designs import as_announced, fit, mounted
from bot.space_empires.rules.units.effects import Affects, Effect, Roll, Special
from bot.space_empires.rules.units.refits import rebuilt
from bot.space_empires.rules.units.tech import salvage


def board(
    battle: Battle,
    boarder: Group,
    target: Group,
    tries: int,
    dice: Dice,
    sink: Sink,
    party: Term | None = None,
    earned: Sequence[SpecialRule] = (),
) -> Volley:
    """Try until one ship is taken."""
    working: list[Term] = []
    attack = boarding(battle, boarder, target, party)
    needed = to_hit.needed(battle, boarder, target, attack, working)
    volley = Volley(battle, target, attack, needed, sink, [], earned)
    show_shot(battle, boarder, target, Roll.PARTY if party else Roll.BOARDING, sink)
    if attack.first_ship_differs and first_ship_shots(boarder) > 0:
        tries = min(tries, first_ship_shots(boarder))
    try:
        volley.roll(tries, 1, dice)
    except OutOfDiceError:
        if not (party or volley.shots or volley.card_is_rolling or volley.earned):
            battle.paused = PausedVolley(target.mark, tries)
        raise
    boarder.ready -= volley.fired
    if battle.attended or attack.reads_dice:
        sink.append(volley.event(who(boarder), working, volley.needed))
    if volley.kills:
        _capture(battle, boarder, target, sink)
    return volley


def _capture(battle: Battle, boarder: Group, target: Group, sink: Sink) -> None:
    design, prize = target.own_design, None
    offered = (
        unguarded(battle, target.owner, salvage(mounted(design), design.unit.code))
        if design.alternate
        else {}
    )
    at_stake = not design.alternate or bool(battle.options.spoils and offered)
    if at_stake and Trait.SCUTTLES not in design.unit.traits and not _self_destructs(battle, target, sink):
        reveal_tech(battle, target)
        if design.alternate:
            claim(battle, boarder.owner, offered, 1, design.unit.name)  # Step 29.
        else:
            prize = _change_sides(battle, target, boarder.owner, sink)
            target.captured += 1
    shrink(target, 1)
    target.lost += 1
    target.damage = 0
    battle.victims += (profile(battle, target).printed_size,)
    form_up(battle)
    if battle.attended:
        record_strike(battle, boarder, target.mark, 1)
        taken = who(prize, 1) if prize else None
        sink.append(PrizeTaken(**when(battle), boarder=who(boarder), victim=who(target, 1), prize=taken))


def _self_destructs(battle: Battle, ship: Group, sink: Sink) -> bool:
    """Play any card by which the owner blows up a ship before its captor learns from it (24.1.3)."""
    for rule in battle.cards.specials.get(Special.SELF_DESTRUCT, ()):
        held = battle.cards.held[rule.place]
        in_hand = held.owner == ship.owner and held.unused
        ready = in_hand and is_wanted(battle, held, ship) and took_part(battle, held)
        if ready and announce(battle, rule.place, sink, (who(ship, 1),)):
            return True
    return False


def _change_sides(battle: Battle, target: Group, captor: int, sink: Sink) -> Group:
    """Step 27: the prize is Green, keeps its tech and damage, and is idle through the next round."""
    idle_until, design = battle.round + 1, as_announced(target.own_design)
    kept = _kept_cards(battle, target, sink)
    if printed := design.printed:
        unit = rebuilt(
            printed, design.tech, (*kept, *battle.table, Card(name="own", effects=printed.effects))
        )
        original = None if unit == printed else printed
        design = fit(unit, design.tech, design.alternate, design.modifiers, design.missile, original)
    alike = (
        group
        for group in battle.owned(captor)
        if group.idle_until == idle_until and group.design == design and group.count < GROUP_SIZE
        if [held.card.name for held in carried(battle, group)] == [card.name for card in kept]
    )
    if (prize := None if target.damage else next(alike, None)) is None:
        prize = enlist(battle, captor, design, 0)
        deal_innate(battle, prize)
        for card in kept:
            deal(battle, captor, card, prize, shown=True)
        _keep_modes(battle, target, prize)
    prize.count += 1
    prize.prize, prize.idle_until = True, idle_until
    if target.damage:
        form_up(battle)  # Its cards may add to the hits that it takes.
        prize.damage = min(target.damage, prize.hit_points - 1)
    return prize


def _keep_modes(battle: Battle, ship: Group, prize: Group) -> None:
    """Settle the prize's cards as the ship's were, so that it has the same Design Weakness."""
    modes = {held.card.name: held.mode for held in battle.cards.held if ship.mark in held.hosts}
    for place, held in enumerate(battle.cards.held):
        if prize.mark in held.hosts and (mode := modes.get(held.card.name)):
            change(battle, place, mode=mode)


def _kept_cards(battle: Battle, ship: Group, sink: Sink) -> list[Card]:
    """Return the cards that stay with a captured ship, which its capture shows (10.4.2 and 11.1)."""
    kept = {}
    for place, held in enumerate(battle.cards.held):
        card = held.card
        lasting = card.kept or card.kind in (CardKind.TECHNOLOGY, CardKind.ABILITY)
        own = held.owner == ship.owner and not held.innate
        works = lasting and any(e.on is Affects.OWN and _is_for(held, e, ship) for e in card.effects)
        guards = not held.hosts and any(tech in card.guards for tech in salvage(ship.design.tech, ""))
        if own and (works or guards):
            show(battle, place, sink)
            kept[card.name] = card
    return list(kept.values())


def _is_for(held: Held, effect: Effect, ship: Group) -> bool:
    """Return whether the effect could ever work on this ship, cloaked or not."""
    fitting = fits(effect.units, ship.design.unit, ship.design.tech)
    for_troops = effect.roll == (Roll.GROUND,) and not effect.units.code
    return fitting and in_scope(held, effect, ship) and not for_troops
