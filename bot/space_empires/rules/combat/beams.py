"""How many of a Group's ships are guarded by Shield Projectors, or held by Tractor Beams."""

from bot.space_empires.rules.model.state import Battle, Group


def shielded(battle: Battle, group: Group) -> int:
    """Return how many of its unscreened ships cannot be targeted. A screened ship guards nothing."""
    if not battle.cards.guards_ships:
        return 0
    guards = (g.status.wards[: g.count - g.screened] for g in battle.groups if g.status.wards)
    return min(group.count - group.screened, sum(wards.count(group.mark) for wards in guards))


def tractored(battle: Battle, group: Group) -> int:
    """Return how many of its ships cannot retreat this round. A working cloak slips the beam."""
    if group.cloaked:
        return 0
    return sum(g.status.holds[: g.count].count(group.mark) for g in battle.groups)
