"""The one place where a battle's secrets are taken out of it."""

from msgspec.structs import replace

from bot.rules.core.seats import SeatId
from bot.space_empires.rules.combat.groups import form_up
from bot.space_empires.rules.effects.dealing import refresh, terrain_cards
from bot.space_empires.rules.effects.showing import reveal_tech
from bot.space_empires.rules.enums import Phase, Tech
from bot.space_empires.rules.model.groups import NO_STATUS, CardStatus, Group, Position
from bot.space_empires.rules.model.orders import Assault, Landing, Orders
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Claim
from bot.space_empires.rules.specials.registry import schedule
from bot.space_empires.rules.units.designs import UNMODIFIED, as_announced, as_printed, refit
from bot.space_empires.rules.units.tech import TRACKS

_ANY_TECH = {tech: track.top for tech, track in TRACKS.items()}


def default_orders(owner: int) -> Orders:
    """Fight to the end, and screen only Transports. A defender unloads its troops as soon as it can."""
    landing = Landing.EARLY if owner % 2 == DEFENDING else Landing.AFTER
    return Orders(guard_troops=True, assault=Assault.AS_NEEDED, landing=landing)


def as_shown(group: Group) -> Group:
    """Return the Group for naming in public: without its tech, until that is known."""
    return group if group.known else replace(group, design=refit(group.design, {}))


def as_known_to(battle: Battle, seat: SeatId) -> Battle:
    """Return a copy with every secret replaced by the plainest thing that it could be."""
    known, viewer = battle.copy(), battle.owner_at(seat)
    known.units = ()
    known.deck = tuple(terrain_cards(battle)) if battle.phase is Phase.MUSTER else ()
    _hide_cards(known, viewer)
    known.waves = tuple(wave for wave in battle.waves if wave.author == seat and viewer is not None)
    known.pending = tuple(
        replace(due, offered=_ANY_TECH) if isinstance(due, Claim) else due for due in battle.pending
    )
    for number in known.owners:
        if number == viewer:
            continue
        owner = known.owner(number)
        orders, owner.orders = owner.orders, default_orders(number)
        if owner.revealed:
            owner.set_orders(pace=orders.pace, can_retreat=orders.can_retreat)
        owner.fleet = owner.empire = owner.situation = owner.detachment = None
        owner.empire_key, owner.origin, owner.fled, owner.set_aside = 0, None, (), ()
        owner.retreating = owner.typed = False
    for group in known.groups:
        group.mustered, group.roster_id, group.taken_out = None, 0, 0
        if not group.known and group.owner != viewer:
            _disguise(known, group)
        elif group.prize or group.owner != viewer:
            group.design = as_announced(group.design)
            if group.status.design:
                group.set_status(design=as_announced(group.own_design))
    if battle.landed and battle.colony and battle.colony.barren:
        _show_terraforming(known, viewer)
    if battle.phase is not Phase.OVER:
        form_up(known)
    else:
        known.drop_figures()
        refresh(known)
        for owner in map(known.owner, known.owners):
            owner.line, owner.targets, owner.security, owner.academy = (), (), 0, 0
    return known


def _hide_cards(known: Battle, viewer: int | None) -> None:
    """Take out the cards that are face down, and every trace that there were any."""
    seen = [held for held in known.cards.held if held.shown or held.owner == viewer]
    known.set_cards(seen)
    if not schedule(known).counts_losses:
        known.fallen = ()
    for group in known.groups:
        if group.owner == viewer:
            reveal_tech(known, group)
        elif group.status.hides_tech:
            group.set_status(design=None)
        if not seen:
            group.status = CardStatus(prize=True) if group.status.prize else NO_STATUS


def _disguise(known: Battle, group: Group) -> None:
    """Hide all of a Group but its type, and the cloak that it declares against Scanners."""
    if not group.design.guided:
        declared = {Tech.CLOAK: group.design.cloak}
        known.set_design(group, refit(as_printed(group.design), declared, UNMODIFIED))
        group.status = CardStatus(matched=True) if group.status.matched else NO_STATUS
        group.experience = 0


def _show_terraforming(known: Battle, viewer: int | None) -> None:
    """A landing on a Barren planet proves Terraforming 1, and no more."""
    landed = {g.owner for g in known.groups if g.side == ATTACKING and g.position is Position.SURFACE} - {
        viewer
    }
    for group in known.groups:
        if group.owner in landed and group.design.unit.troops and not group.prize:
            group.design = refit(group.design, group.design.tech | {Tech.TERRAFORM: 1})
