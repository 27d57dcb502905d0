"""Building a seat's view, from the battle as that seat knows it and from nothing else."""

from collections.abc import Iterable

from bot.rules.core.seats import SeatId
from bot.space_empires.rules.combat.fire.attacks import can_board
from bot.space_empires.rules.combat.fire.targeting import targets
from bot.space_empires.rules.combat.fire.to_hit import needed
from bot.space_empires.rules.combat.groups import deploy, form_up
from bot.space_empires.rules.combat.screening import firing
from bot.space_empires.rules.combat.turns import current
from bot.space_empires.rules.effects.dealing import deal_hand
from bot.space_empires.rules.enums import OWNER_SEATS, SEATS, Experience, Fate, Phase, Trait
from bot.space_empires.rules.model.event_parts import ally_name, shown_round
from bot.space_empires.rules.model.groups import Group, GroupSnapshot, Position
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Stage
from bot.space_empires.rules.model.views import ColonyView, OwnerView, PossibleShot, SideView, TurnView, View
from bot.space_empires.rules.planet.colonies import colony_defense
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.fleets import Squadron, write
from bot.space_empires.rules.view.cards import card_views, settled_modes, table_views, written_on
from bot.space_empires.rules.view.secrets import as_known_to
from bot.space_empires.rules.view.tokens import tokens


def view(battle: Battle, seat: SeatId) -> View:
    known = as_known_to(battle, seat)
    entered = {number for number in battle.owners if battle.owner(number).fleet is not None}
    if battle.options.skirmish:  # The defender may yet answer that nothing is there.
        entered &= {ATTACKING, battle.owner_at(seat)}
    return View(
        seat=seat,
        title=known.options.title or known.options.name,
        phase=known.phase,
        round=shown_round(known),
        attacker=_side(known, ATTACKING, seat, entered),
        defender=_side(known, DEFENDING, seat, entered),
        terrain=known.terrain,
        colony=_colony(known),
        planet=known.planet and known.colony is None,
        experience=known.options.experience,
        turn=_turn(known),
        strikes=known.strikes,
        result=known.result,
        secrets=tuple(
            f"Round {wave.round}, for {known.owner(wave.owner).name}: {write(wave.fleet.squadrons)}"
            for wave in known.waves
        ),
        known=known,
        cards=table_views(known),
    )


def counts_as_loss(group: Group) -> bool:
    return group.design.unit.fielded and not group.prize


def squadrons(battle: Battle, groups: Iterable[Group], *, with_retreated: bool) -> list[Squadron]:
    """Return the Groups as their owner would write them now."""
    found, named = [], set()
    for group in groups:
        aboard = group.position is Position.ABOARD and (group.side == DEFENDING or group.design.fighter)
        retreated, unpromoted = (group.retreated, group.unpromoted) if with_retreated else (0, 0)
        parts = (
            (group.count + retreated - unpromoted, group.experience),
            (unpromoted, group.experience_before_promotion),
        )
        cards = written_on(battle, group)
        prize = group.was_captured
        for count, experience in parts:
            if count and group.design.unit.fielded:
                damage = group.damage if Trait.KEEPS_DAMAGE in group.design.unit.traits else 0
                rank = Experience(experience)
                counter = None if group.counter_name in named else group.counter
                named.add(group.counter_name)
                found.append(Squadron(group.own_design, count, rank, aboard, cards, prize, damage, counter))
                cards = tuple(card for card in cards if card.kind is not CardKind.CREW)
    return found


def _side(known: Battle, index: int, seat: SeatId, entered: set[int]) -> SideView:
    viewer = known.owner_at(seat)
    if viewer is not None and viewer % 2 == index and (fleet := known.owner(viewer).fleet):
        known = known.copy()
        if known.phase is Phase.MUSTER:
            deal_hand(known, viewer)
        for squadron in fleet.squadrons:
            deploy(known, viewer, squadron).before = GroupSnapshot(squadron.count)
        form_up(known)
    groups = [group for group in known.groups if group.side == index]
    owners = tuple(_owner(known, number, viewer, number in entered) for number in known.owners_of(index))
    first, alone = owners[0], len(owners) == 1
    return SideView(
        seat=SEATS[index],
        name=known.side_name(index),
        ready=all(owner.ready for owner in owners),
        entered=any(owner.entered for owner in owners),
        hidden=all(owner.hidden for owner in owners),
        tokens=tuple(
            t for group in groups for t in tokens(known, group, group.known or group.owner == viewer)
        ),
        pace=first.pace if alone else None,
        can_retreat=any(owner.can_retreat for owner in owners),
        firing=firing(known, index),
        fleet_size_bonus=known.sides[index].bonus and known.stage in (Stage.FIRE, Stage.ROUND_END),
        lost=sum(owner.lost for owner in owners),
        lost_cp=sum(owner.lost_cp for owner in owners),
        gains=tuple(gain for owner in owners for gain in owner.gains),
        survivors=first.survivors if alone else "",
        owners=() if alone else owners,
        cards=card_views(known, index),
    )


def _owner(known: Battle, number: int, viewer: int | None, entered: bool) -> OwnerView:
    owner = known.owner(number)
    groups = known.groups_of(number)
    losses = [group for group in groups if counts_as_loss(group)]
    shown = number == viewer or owner.revealed
    over = known.phase is Phase.OVER and shown
    left = [*squadrons(known, groups, with_retreated=True), *owner.fled] if over else []
    return OwnerView(
        seat=OWNER_SEATS[number],
        name=owner.name,
        ready=owner.ready,
        entered=entered and not owner.ready,
        hidden=not shown,
        pace=owner.orders.pace if shown else None,
        can_retreat=owner.orders.can_retreat,
        lost=sum(group.lost for group in losses),
        lost_cp=sum(group.lost * group.design.unit.cost for group in losses),
        gains=owner.gains,
        survivors=write(left, (), settled_modes(known, number)) if over else "",
    )


def _colony(known: Battle) -> ColonyView | None:
    colony = known.colony
    if colony is None:
        return None
    return ColonyView(
        cp=colony.cp,
        starting_cp=known.starting_cp,
        defense=colony_defense(known),
        barren=colony.barren,
        homeworld=colony.homeworld,
        original_owner=colony.original_owner.value,
        fate=known.fate,
        captor=ally_name(known, known.captor) if known.fate is Fate.CAPTURED else "",
        force=colony.force,
    )


def _turn(known: Battle) -> TurnView | None:
    if known.stage is not Stage.FIRE or known.pending or known.cursor >= len(known.order):
        return None
    slot, group = current(known)
    aims = tuple(
        PossibleShot(target.mark, needed(known, group, target), can_board(known, group, target))
        for target in targets(known, group, slot.early)
        if group.ready and not group.design.missile
    )
    return TurnView(SEATS[group.side], group.mark, slot.weapon_class.value, group.ready, aims)
