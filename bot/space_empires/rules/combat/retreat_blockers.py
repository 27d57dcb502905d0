"""The cards that keep a Group from retreating this round."""

from collections.abc import Iterator

from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.beams import tractored
from bot.space_empires.rules.combat.retreat import first_retreat
from bot.space_empires.rules.effects.profiles import special_rules, stat_rules
from bot.space_empires.rules.effects.reach import in_play, reached
from bot.space_empires.rules.effects.showing import tell
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.model.cards import Rule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Effect, Special, Stat


def retreat_blocker(battle: Battle, group: Group) -> tuple[Rule[Effect], int] | None:
    """Return the card that stops some of the Group's ships from retreating, and how many it stops."""
    if battle.round < 2 or group.design.unit.kind not in (UnitKind.SHIP, UnitKind.FIGHTER):
        return None
    if battle.round < first_retreat(battle, group):
        delays = (rule for rule in stat_rules(battle, group, Stat.RETREAT_ROUND) if rule.amount > 0)
        for rule in (*special_rules(battle, group, Special.NO_RETREAT), *delays):
            return rule, group.count
    if held := min(group.count, tractored(battle, group)):
        for source in in_play(battle, Special.TRACTOR):
            if any(group.mark in holder.status.holds for holder in reached(battle, source)):
                return source, held
    return None


def explain_staying(battle: Battle, group: Group, sink: Sink) -> None:
    """Say why ships that were ordered out are still here, if the card is face up."""
    if battle.attended and group.count and (found := retreat_blocker(battle, group)) and found[0].held.shown:
        tell(battle, found[0], "blocks this round's retreat for", sink, [who(group, found[1])])


def warnings(known: Battle, groups: list[Group]) -> Iterator[str]:
    """Yield a sentence for each card that would stop some of these Groups, as their owner knows it."""
    stopped: dict[str, list[str]] = {}
    for group in groups:
        if found := retreat_blocker(known, group):
            some = f"{found[1]} of " if found[1] < group.count else ""
            stopped.setdefault(found[0].name, []).append(some + group.mark)
    for name, marks in stopped.items():
        yield f"{name} stops {', '.join(marks)} from retreating this round."
