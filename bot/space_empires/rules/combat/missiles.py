"""Missile Boats launch at class A. Their Missiles can be shot down until they strike at class E."""

from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.reach import is_late
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import Launched
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle

JAMMED_OUTRIGHT = 2


def launch(battle: Battle, boats: Group, sink: Sink) -> None:
    missiles = battle.groups[boats.partner]
    missiles.count = missiles.ready = boats.ready
    missiles.experience = boats.experience
    missiles.damage = missiles.lost = boats.ready = 0
    if battle.attended:
        sink.append(Launched(**when(battle), boats=who(boats), missiles=who(missiles)))


def jamming(battle: Battle, side: int) -> int:
    """1 if the side's Missiles face a Jammer, or 2 if they face two ships with Jammer 2."""
    settled = battle.sides[side].jammed
    if settled is not None:
        return settled
    jammers = [
        (level, group.count)
        for group in battle.line(1 - side)
        if (level := group.design.level(Tech.JAMMER)) and not is_late(battle, group)
    ]
    if sum(count for level, count in jammers if level >= 2) >= 2:
        return JAMMED_OUTRIGHT
    return int(bool(jammers))
