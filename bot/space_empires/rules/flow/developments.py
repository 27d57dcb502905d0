"""The pace "until something changes": noticing when a side has a new decision to make."""

from msgspec.structs import replace

from bot.space_empires.rules.combat.retreat import fighting_power, outgunned
from bot.space_empires.rules.combat.screening import bonus_side, firing
from bot.space_empires.rules.enums import Pace, Phase
from bot.space_empires.rules.model.state import SIDES, Battle, Development, RoundStart


def record_situation(battle: Battle, number: int) -> None:
    """Record how things stand for an owner that has just seen them, so that only what follows is a change."""
    owner = battle.owner(number)
    watching = battle.attended and owner.orders.pace is Pace.UNTIL_CHANGE
    owner.situation = _situation(battle, number, "") if watching else None


def notice_changes(battle: Battle, number: int) -> tuple[Development, ...]:
    """Bring the owner's record up to date as a round begins, and return what changed in the last one."""
    owner = battle.owner(number)
    was = owner.situation
    if was is None or battle.phase is not Phase.SPACE:
        owner.situation = None
        return ()
    now = _situation(battle, number, was.best)
    changes, ours = [], number % 2
    if now.outgunned and not was.outgunned:
        changes.append(Development.OUTGUNNED)
    if now.bonus != was.bonus:
        if was.bonus == ours:
            changes.append(Development.BONUS_LOST)
        if now.bonus is not None:
            changes.append(Development.BONUS_GAINED if now.bonus == ours else Development.ENEMY_BONUS_GAINED)
        elif was.bonus != ours:
            changes.append(Development.ENEMY_BONUS_LOST)
    fell = any(g.mark == was.best and not g.count and g.lost > g.before.lost for g in battle.groups)
    if fell:
        changes.append(Development.BEST_GROUP_LOST)
    owner.situation = replace(now, changes=tuple(changes), fallen=was.best if fell else "")
    return owner.situation.changes


def _situation(battle: Battle, number: int, best: str) -> RoundStart:
    line = battle.line_of(number)
    if all(group.mark != best for group in line):
        strongest = max(line, key=lambda group: fighting_power(battle, [group]), default=None)
        best = strongest.mark if strongest else ""
    numbers = [firing(battle, one) for one in SIDES]
    bonus = bonus_side(battle, numbers, secrets=False)
    return RoundStart(outgunned(battle, number % 2), bonus, best)
