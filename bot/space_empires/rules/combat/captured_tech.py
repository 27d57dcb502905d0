"""Tech gained from a captured colony (step 24) or a boarded alternate-empire ship (step 29)."""

from bot.rules.core.events import Sink
from bot.space_empires.rules.enums import Gain, Tech
from bot.space_empires.rules.model.event_parts import when, whose
from bot.space_empires.rules.model.events import TechGained
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, Claim
from bot.space_empires.rules.units.tech import TRACKS, Levels, best, capped, capturable, leads, level

_ABILITIES = {tech: track for tech, track in TRACKS.items() if track.ability_of}


def researched(battle: Battle, number: int) -> dict[Tech, int]:
    """Return the least tech that an owner has: its empire's, and that of every unit that it brought."""
    owner = battle.owner(number)
    own = [group for group in battle.groups_of(number) if not group.was_captured]
    brought = (group.own_design.tech for group in own if not group.design.unit.force)
    gained = ({gain.tech: gain.level} for gain in owner.gains)
    return best((owner.empire.known if owner.empire else {}, *brought, _abilities(battle, own), *gained))


def _abilities(battle: Battle, groups: list[Group]) -> dict[Tech, int]:
    """Return the tech that these Groups' abilities took. An alternate empire draws its own (24.2)."""
    built = {group.mark: group.design.unit.code for group in groups if not group.design.alternate}
    fitted = {(held.card.name, built.get(mark)) for held in battle.cards.held for mark in held.hosts}
    return {tech: 1 for tech, track in _ABILITIES.items() if (tech.label, track.ability_of) in fitted}


def unguarded(battle: Battle, owner: int, levels: Levels) -> dict[Tech, int]:
    """Return this tech of an owner's, less what its cards let nobody capture."""
    guarded = {tech for held in battle.cards.of(owner) for tech in held.card.guards}
    return {tech: reached for tech, reached in levels.items() if tech not in guarded}


def _caps_of_its_kind(battle: Battle, owner: int) -> dict[Tech, int]:
    """Return the limits on a base or an alternate empire's tech (24.1), if its ships show which it is."""
    own = [g.design for g in battle.groups_of(owner) if not g.was_captured]
    if any(design.boards for design in own):
        return {Tech.MISSILE_BOAT: 0}
    alternate = any(design.alternate for design in own)
    return {Tech.BOARDING: 0, Tech.FAST: 1, **dict.fromkeys(_ABILITIES, 0)} if alternate else {}


def claim(battle: Battle, owner: int, offered: Levels, count: int, source: str = "") -> None:
    # Tech never changes the battle that it is won in, so a simulation has no use for it.
    if battle.options.spoils and battle.attended:
        own = (held.card for held in battle.cards.of(owner) if not held.hosts)
        barred = {tech for card in own for tech in card.bars}
        caps = dict.fromkeys(barred, 0) | _caps_of_its_kind(battle, owner)
        allowed = {tech: reached for tech, reached in capped(capturable(offered), caps).items() if reached}
        battle.pending += (Claim(owner, allowed, count, source),)


def claimable(battle: Battle, due: Claim) -> list[Tech]:
    """Return the tech that can be taken, in the order that its owner prefers."""
    ahead = leads(due.offered, researched(battle, due.owner))
    preferred = [tech for tech in battle.owner(due.owner).orders.tech if tech in ahead]
    return preferred + [tech for tech in ahead if tech not in preferred]


def gain(battle: Battle, due: Claim, tech: Tech, sink: Sink) -> None:
    reached = level(researched(battle, due.owner), tech) + 1
    battle.owner(due.owner).gains += (Gain(tech, reached),)
    if battle.attended:
        owner = whose(battle, due.owner)
        sink.append(TechGained(**when(battle), **owner, tech=tech, level=reached, source=due.source))
