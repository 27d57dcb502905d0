"""The map in words, for those who cannot see it."""

from collections import Counter

from bot.narration import english
from bot.space_empires.narration.names import plain_units
from bot.space_empires.render.looks import LIVERIES
from bot.space_empires.render.planet import caption
from bot.space_empires.rules.enums import Phase, Zone
from bot.space_empires.rules.model.views import SideView, View

_STAGES = {
    Phase.MUSTER: ("Muster", ""),
    Phase.APPROACH: ("Contact", "Fleets revealed"),
    Phase.SPACE: ("Round {}", "Space battle"),
    Phase.BOMBARDMENT: ("Orbit", "Bombardment"),
    Phase.GROUND: ("Round {}", "Invasion"),
    Phase.OVER: ("Battle over", ""),
}

_ZONES = {
    Zone.LINE: "in the line",
    Zone.SURFACE: "on the surface",
    Zone.SCREENED: "screened",
    Zone.CLOAKED: "cloaked",
    Zone.ORBIT: "in orbit",
    Zone.RETREATED: "retreated",
    Zone.LOST: "lost",
}

_SIDE_BUDGET = 390
"""Characters for each side, so that a large attacker cannot crowd the defender out."""


def round_name(view: View) -> tuple[str, str]:
    headline, detail = _STAGES[view.phase]
    return headline.format(max(1, view.round)), detail


def describe(view: View) -> str:
    sentences = ["Battle map", ", ".join(filter(None, round_name(view)))]
    if view.result:
        sentences.append(view.result.headline.rstrip("."))
    if view.terrain:
        sentences.append("Terrain: " + ", ".join(kind.label for kind in view.terrain))
    if view.colony:
        sentences.append(", ".join(filter(None, caption(view.colony, view.phase))).replace(" ·", ","))
    return ". ".join([*sentences, *map(_side, view.sides)]) + "."


def _side(side: SideView) -> str:
    """Group by Group if that is short enough, else type by type, else in bare numbers."""
    role = LIVERIES[side.seat].role
    name = role if side.name == role else f"{role} {side.name}"
    if side.hidden or not side.tokens:
        return f"{name}: {'fleet hidden' if side.hidden else 'no units'}"
    by_group, by_type, by_number = [], [], []
    for zone, where in _ZONES.items():
        tokens = [token for token in side.tokens if token.zone is zone]
        types: Counter[str] = Counter()
        for token in tokens:
            types[token.code] += token.count
        if tokens:
            groups = (
                f"{t.counter or t.mark} {plain_units(t.name, t.count)}"
                + (f" ({t.damage} damage)" if t.damage else "")
                for t in tokens
            )
            by_group.append(f"{where}: {', '.join(groups)}")
            by_type.append(f"{where}: {', '.join(f'{count} {code}' for code, count in types.items())}")
            by_number.append(f"{where}: {english.count(types.total(), 'unit')}")
    tellings = [f"{name}, {'; '.join(parts)}" for parts in (by_group, by_type, by_number)]
    return next((telling for telling in tellings if len(telling) <= _SIDE_BUDGET), tellings[-1])
