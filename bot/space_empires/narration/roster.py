"""The state of a fleet battle, in enough words to play without the map."""

import re
from collections.abc import Callable, Sequence
from string import digits

from bot.narration.english import count, grouped, joined, label, lines, listing, section
from bot.narration.markdown import escape, width
from bot.narration.narrator import LOOK_UP
from bot.space_empires.narration.names import (
    colony_size,
    group,
    group_name,
    is_cargo,
    marks,
    round_name,
    title,
    unit_list,
    units,
)
from bot.space_empires.rules.enums import ATTACKER, Fate, Pace, Phase, UnitKind, Zone
from bot.space_empires.rules.model.views import CardView, ColonyView, GroupToken, SideView, TurnView, View
from bot.space_empires.rules.notation.lexer import TECHS

BOARD_LENGTH = 2800

_COUNTED = re.compile(r"\b(a|d|move|size)\d\b")
"""Tech that the figures already count, or that plays no part in a fight."""
_WHERE = {
    Zone.LINE: "",
    Zone.SURFACE: "on the planet",
    Zone.SCREENED: "**screened**",
    Zone.CLOAKED: "hiding",
    Zone.ORBIT: "in orbit",
}
"""The zones whose units are still in the battle."""
_PACES = {
    Pace.EVERY_CHOICE: "asked at every shot",
    Pace.EACH_ROUND: "asked once a round",
    Pace.UNTIL_CHANGE: "asked when something changes",
    Pace.STANDING: "on standing orders",
}


def headline(view: View) -> str:
    return round_name(view.phase, view.round)


def roster(view: View) -> str:
    full = _roster(view, _described)
    return lines(full if width(full) <= BOARD_LENGTH else _roster(view, _listed), *_card_texts(view))


def _roster(view: View, tell: Callable[[Sequence[GroupToken]], list[str]]) -> str:
    return lines(
        view.turn and _turn(view, view.turn),
        *(f"**{terrain.label}**: {terrain.effect}" for terrain in view.terrain),
        view.cards and f"**Scenario cards**: {listing(map(_card, view.cards), 8)}",
        view.colony and _colony(view.colony),
        view.planet and "A planet with no colony lies below.",
        *(_allies(view, fleet, tell) if fleet.owners else _side(view, fleet, tell) for fleet in view.sides),
        tell is _described and _key(view),
        section("Secret reinforcements", map(escape, view.secrets)),
    )


def _card(card: CardView) -> str:
    state = joined(card.secret and "secret", escape(card.state))
    return f"{label(card.name)} ({state})" if state else label(card.name)


def _card_texts(view: View) -> list[str]:
    cards = (*view.cards, *(card for fleet in view.sides for card in fleet.cards))
    live = (card for card in cards if card.text and card.state not in ("discarded", "lost"))
    return list(dict.fromkeys(f"{LOOK_UP} {label(card.name)}. {escape(card.text)}" for card in live))


def _turn(view: View, turn: TurnView) -> str:
    firers = [token for fleet in view.sides for token in fleet.tokens if token.mark == turn.mark]
    named = {token.mark: group_name(token) for fleet in view.sides for token in fleet.tokens}
    aims = [
        f"{need} at {listing((named.get(aim.target, 'the colony') for aim in same), 5)}"
        for need, same in grouped(turn.aims, lambda aim: aim.to_hit).items()
    ]
    who = group(firers[0]) if firers else turn.mark
    return joined(f"**To act: {who}**", aims and f"Needs {'; '.join(aims[:4])}", by=". ")


def _colony(colony: ColonyView) -> str:
    if colony.unsettled and colony.fate in (Fate.STANDING, Fate.DEFENDED):
        return f"**{colony.title}**: {colony.cp} Militia. No bombing, and troops need Terraforming"
    state = joined(
        colony_size(colony.cp),
        colony.cp != colony.starting_cp and f"was {colony.starting_cp}",
        colony.defense and f"defense {colony.defense}",
        colony.barren and "Barren",
        colony.original_owner == ATTACKER and "once the attacker's",
        colony.fate is not Fate.STANDING and f"**{colony.fate}**",
    )
    gone = colony.fate in (Fate.DESTROYED, Fate.SHATTERED)
    return f"**{colony.title}**: {colony.fate if gone else state}"


def _allies(view: View, fleet: SideView, tell: Callable[[Sequence[GroupToken]], list[str]]) -> str:
    """Return what the side shares, and then each of its owners."""
    fighting = view.phase in (Phase.SPACE, Phase.GROUND)
    shared = joined(f"{fleet.firing} fighting", fleet.fleet_size_bonus and "Fleet Size Bonus")
    return lines(
        fighting and f"**The {fleet.seat}s together**: {shared}",
        *(_side(view, part, tell, alone=False) for part in fleet.parts),
    )


def _side(
    view: View, fleet: SideView, tell: Callable[[Sequence[GroupToken]], list[str]], alone: bool = True
) -> str:
    fighting = alone and view.phase in (Phase.SPACE, Phase.GROUND)
    state = joined(
        view.phase is Phase.MUSTER
        and ("ready" if fleet.ready else "checking its fleet" if fleet.entered else "choosing a fleet"),
        fleet.hidden and view.phase is not Phase.MUSTER and "not revealed",
        fighting and f"{fleet.firing} fighting",
        fighting and fleet.fleet_size_bonus and "Fleet Size Bonus",
        view.phase is Phase.SPACE and not fleet.can_retreat and "cannot retreat",
        fleet.pace and not view.result and _PACES[fleet.pace],
    )
    present = [token for token in fleet.tokens if token.zone in _WHERE]
    idle = _out_of_the_fight(view, present)
    retreated = unit_list(token for token in fleet.tokens if token.zone is Zone.RETREATED)
    lost = unit_list(token for token in fleet.tokens if token.zone is Zone.LOST)
    return lines(
        joined(f"**{title(fleet)}**", state, by=": "),
        (loose := [card for card in fleet.cards if not card.mark])
        and f"- Cards: {listing(map(_card, loose), 12)}",
        *(f"- {text}" for text in tell([token for token in present if token not in idle])),
        *(f"- {where}: {_in_brief(same)}" for where, same in grouped(idle, _standing_by).items()),
        retreated and f"- Retreated: {retreated}",
        lost and joined(f"- Lost: {lost}", fleet.lost_cp and f"({fleet.lost_cp} CP)", by=" "),
    )


def _out_of_the_fight(view: View, tokens: Sequence[GroupToken]) -> list[GroupToken]:
    """Return troops in a space battle, or ships in a ground one, if there are enough to share a line."""
    if view.phase not in (Phase.SPACE, Phase.GROUND):
        return []
    idle = [token for token in tokens if (token.kind is UnitKind.GROUND) != (view.phase is Phase.GROUND)]
    return idle if len(idle) > 1 else []


def _standing_by(token: GroupToken) -> str:
    if token.kind is not UnitKind.GROUND:
        return "In space"
    return "Aboard" if token.zone is Zone.ORBIT else "On the planet"


def _in_brief(tokens: Sequence[GroupToken]) -> str:
    return f"{unit_list(tokens, 3)} ({marks(tokens)})"


def _described(tokens: Sequence[GroupToken]) -> list[str]:
    """A line for each Group, shared by those that differ only in their marks."""
    alike = grouped(tokens, lambda token: (token.name, token.count, _figures(token)))
    return [
        f"**{marks(same) or 'Unmarked'}**: "
        f"{units(name, number)}{' each' if len(same) > 1 else ''}{state and ', '}{state}"
        for (name, number, state), same in alike.items()
    ]


def _key(view: View) -> str:
    """Return the line that explains the ratings, by the first of them."""
    shown = (token for fleet in view.sides for token in fleet.tokens if token.zone in _WHERE)
    first = next((token for token in shown if token.weapon_class and not is_cargo(token)), None)
    if first is None:
        return ""
    return f"-# {first.rating}: class {first.weapon_class}, attack {first.attack}, defense {first.defense}"


def _figures(token: GroupToken) -> str:
    if is_cargo(token):
        return "cargo"
    armed = bool(token.weapon_class)
    return joined(
        token.rating,
        armed and token.hull > 1 and f"hull {token.hull}",
        token.damage and f"**{count(token.damage, 'damage', 'damage')}**",
        *map(_tech, re.findall(r"(?:printed )?\S+", _COUNTED.sub("", token.tech))),
        token.experience and token.experience.label,
        *map(label, token.cards),
        not token.known and "tech unknown",
        token.cloaked and "cloaked",
        token.prize and "prize",
        token.held and f"{token.held} held by a Tractor Beam",
        token.idle and "cannot fire yet",
        token.supported and f"{token.supported} supported",
        "aboard" if token.kind is UnitKind.GROUND and token.zone is Zone.ORBIT else _WHERE[token.zone],
    )


def _tech(code: str) -> str:
    """As in "Point Defense 1" for "pd1"."""
    word = code.rstrip(digits)
    return f"{TECHS[word].label} {code[len(word) :]}" if word in TECHS else escape(code)


def _listed(tokens: Sequence[GroupToken]) -> list[str]:
    """A line for each type in each zone, for fleets too varied to describe."""
    told = []
    for (name, zone), same in grouped(tokens, lambda token: (token.name, token.zone)).items():
        damaged = marks(token for token in same if token.damage)
        total = units(name, sum(token.count for token in same))
        told.append(f"**{marks(same)}**: {joined(total, _WHERE[zone], damaged and f'damage in {damaged}')}")
    return told
