"""The Groups that owners have picked in this round, ahead of the rule that acts on them."""

from collections.abc import Iterable

from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, PickKind


def note_pick(battle: Battle, kind: PickKind, group: Group) -> None:
    battle.used_now += (f"{kind} {group.mark}",)


def picked(battle: Battle, kind: PickKind, among: Iterable[Group]) -> Group | None:
    return next((group for group in among if f"{kind} {group.mark}" in battle.used_now), None)


def forget_picks(battle: Battle, kinds: tuple[PickKind, ...]) -> None:
    battle.used_now = tuple(key for key in battle.used_now if not key.startswith(kinds))
