"""A Group as the tokens that stand for it on the map."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.space_empires.rules.combat.beams import tractored
from bot.space_empires.rules.combat.firing_order import weapon_class
from bot.space_empires.rules.combat.groups import COMBAT_KINDS
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.reach import is_late
from bot.space_empires.rules.enums import Experience, Phase, Silhouette, Trait, UnitKind, Zone
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, Battle
from bot.space_empires.rules.model.views import GroupToken
from bot.space_empires.rules.units.designs import code, silhouette
from bot.space_empires.rules.units.fleets import write_tech
from bot.space_empires.rules.view.cards import cards_on

_ZONES = {
    Position.HIDDEN: Zone.CLOAKED,
    Position.ABOARD: Zone.ORBIT,
    Position.SURFACE: Zone.SURFACE,
    Position.ASIDE: Zone.SCREENED,
}


def _is_freight(group: Group) -> bool:
    return group.position is Position.ABOARD and group.design.fighter


def _zone(battle: Battle, group: Group) -> Zone:
    if _is_freight(group):
        return Zone.SCREENED
    if group.position is not Position.SPACE:
        return _ZONES[group.position]
    if group.side == ATTACKING and battle.space_winner == ATTACKING and battle.colony:
        return Zone.ORBIT
    return Zone.SCREENED if group.design.unit.kind is UnitKind.NON_COMBAT else Zone.LINE


def tokens(battle: Battle, group: Group, known: bool) -> Iterator[GroupToken]:
    design, before = group.design, group.before
    own = strengths(battle, group)
    fighting = battle.phase is (Phase.GROUND if group.position is Position.SURFACE else Phase.SPACE)
    model = GroupToken(
        mark=group.mark,
        counter=group.counter_name,
        name=design.unit.name,
        code=code(design),
        silhouette=silhouette(design.unit),
        kind=design.unit.kind,
        zone=_zone(battle, group),
        count=0,
        weapon_class=weapon_class(battle, group).value if design.unit.kind in COMBAT_KINDS else "",
        attack=own.attack.total,
        defense=own.defense.total,
        hull=group.hit_points,
        experience=Experience(group.experience),
        tech=(write_tech(design) + (" aboard" if _is_freight(group) else "")).strip(),
        cost=design.unit.cost,
        known=known and not group.status.hides_tech,
        cloaked=group.cloaked,
        prize=group.prize,
        promoted=group.promoted,
        ally=group.ally,
        cards=cards_on(battle, group),
        temporary=Trait.MILITIA in design.unit.traits and silhouette(design.unit) is not Silhouette.MILITIA,
        hit=not design.guided and (group.lost > before.lost or group.damage > before.damage),
    )
    out = group.position is Position.ASIDE or is_late(battle, group)
    here = replace(model, idle=(fighting and group.idle_until >= battle.round) or out)
    arrived = max(0, group.count - before.count)
    held = tractored(battle, group) if battle.phase is Phase.SPACE else 0
    if exposed := group.count - group.screened:
        here = replace(here, held=min(exposed, held))
        yield replace(
            here, count=exposed, damage=group.damage, supported=group.supported, new=min(exposed, arrived)
        )
    if group.screened:
        here = replace(here, held=min(group.screened, max(0, held - exposed)))
        yield replace(here, zone=Zone.SCREENED, count=group.screened, damage=0 if exposed else group.damage)
    fled = group.retreated - before.retreated
    if later := group.retreated - group.unpromoted:
        yield replace(model, zone=Zone.RETREATED, count=later, new=min(later, fled))
    if group.unpromoted:
        yield replace(
            model,
            zone=Zone.RETREATED,
            count=group.unpromoted,
            new=max(0, fled - later),
            experience=Experience(group.experience_before_promotion),
            hull=max(1, design.hull + group.extra_hits),
            promoted=False,
        )
    if group.lost and not design.guided:
        fresh = max(0, group.lost - before.lost)
        yield replace(model, zone=Zone.LOST, count=group.lost, captured=group.captured, new=fresh)
