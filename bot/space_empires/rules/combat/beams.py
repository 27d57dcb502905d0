"""How many of a Group's ships are guarded by Shield Projectors, or held by Tractor Beams."""

from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle


def shielded(battle: Battle, group: Group) -> int:
    """Return how many of its unscreened ships cannot be targeted. A screened ship guards nothing."""
    if not battle.cards.guards_ships:
        return 0
    projectors = (g.status.guards[: g.count - g.screened] for g in battle.groups if g.status.guards)
    return min(group.count - group.screened, sum(marks.count(group.mark) for marks in projectors))


def tractored(battle: Battle, group: Group) -> int:
    """Return how many of its ships cannot retreat this round. A working cloak slips the beam."""
    if group.cloaked:
        return 0
    return sum(g.status.holds[: g.count].count(group.mark) for g in battle.groups)
