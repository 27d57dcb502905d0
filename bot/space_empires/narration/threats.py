"""What threatens in the next round of a fleet battle."""

from collections.abc import Iterator, Sequence

from bot.narration.english import listing, only
from bot.rules.core.events import Event
from bot.space_empires.narration.losses import total, troops, warships
from bot.space_empires.narration.names import group, group_name, other, side, side_of
from bot.space_empires.rules.enums import Phase, Silhouette
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.views import GroupToken, View

_IMMUNE_TO_BONUS = (Silhouette.TITAN, Silhouette.STARBASE, Silhouette.DOOMSDAY_MACHINE, Silhouette.AMOEBA)
"""Numbers count for little or nothing against these."""


def threats(events: Sequence[Event], view: View, phase: Phase, number: int) -> list[str]:
    """Return what the next round holds, a sentence each, the weightiest first."""
    if view.result:
        return []
    if phase is Phase.BOMBARDMENT or (phase is not Phase.GROUND and only(ev.SpaceDecided, events)):
        if troops(view.attacker):
            return ["The fight for the colony, on the ground. Nobody retreats from that."]
        return [f"The {'colony' if view.colony else 'planet'} lies open to the attacker."]
    ground = phase is Phase.GROUND
    left = [token for fleet in view.sides for token in (troops if ground else warships)(fleet)]
    warnings = [] if ground else list(_warnings(view, number))
    return warnings or list(filter(None, [_heaviest_fire(left)]))


def _warnings(view: View, number: int) -> Iterator[str]:
    """What the next space round holds, weightiest first."""
    for fleet in view.sides:
        ours, theirs = (
            [token for token in warships(one) if not token.idle]
            for one in (fleet, side_of(view, other(fleet.seat)))
        )
        exposed = any(token.silhouette not in _IMMUNE_TO_BONUS for token in theirs)
        if exposed and total(ours) >= 2 * total(theirs):
            yield (
                f"{side(view, fleet.seat, 'The')} will keep the Fleet Size Bonus."
                if fleet.fleet_size_bonus
                else f"The numbers give {side(view, fleet.seat)} the Fleet Size Bonus (+1 attack)."
            )
    failing = [
        group_name(token)
        for fleet in view.sides
        for token in warships(fleet)
        if token.damage and token.damage == token.hull - 1
    ]
    if failing:
        yield f"One more hit destroys a ship in {listing(failing, 4, 'or')}."
    if number == 1 and any(fleet.can_retreat for fleet in view.sides):
        yield "Ships can now retreat instead of firing."
    if prizes := [
        group_name(token) for fleet in view.sides for token in warships(fleet) if token.prize and token.new
    ]:
        yield f"{listing(prizes, 3)}, newly taken, cannot fire for a round."


def _heaviest_fire(tokens: Sequence[GroupToken]) -> str:
    best = max(tokens, key=lambda token: token.count * token.attack, default=None)
    return f"The heaviest fire will come from {group(best)}." if best else ""
