"""Declared enemy actions: which still stand, the symbol for each kind, and their sum."""

from collections import Counter
from typing import NamedTuple

from bot.burn_bryte.render import icons
from bot.burn_bryte.rules.combat.threats import can_land, standing
from bot.burn_bryte.rules.enums import Aim
from bot.burn_bryte.rules.model.actors import MI, SHIP, Intent, Mark, Token
from bot.burn_bryte.rules.model.state import View
from bot.render.palette import GOLD, MUTED, ORANGE, VIOLET, WHITE, Colour


class ThreatSymbol(NamedTuple):
    icon: icons.Icon
    colour: Colour
    word: str


THREATS = {
    Aim.DOCK: ThreatSymbol(icons.anchor, GOLD, "docking"),
    Aim.INVADE: ThreatSymbol(icons.bolt, VIOLET, "invading MI"),
    Aim.ABILITY: ThreatSymbol(icons.star, WHITE, "special"),
    Aim.FORCE: ThreatSymbol(icons.lock, ORANGE, "forcing a door"),
    Aim.RETREAT: ThreatSymbol(icons.flight, MUTED, "fleeing"),
}
"""Every kind but an attack, the gravest first."""


def in_reach(view: View, token: Token, intent: Intent) -> bool:
    return intent.aim not in {Aim.ATTACK, Aim.DOCK, Aim.INVADE} or can_land(view, token, intent)


def declared_damage(view: View) -> Counter[Mark]:
    """The damage that can reach each target of a standing action. It is 0 for one that is out of reach."""
    damage: Counter[Mark] = Counter()
    for token in view.tokens:
        for intent in standing(token):
            damage[intent.target] += intent.damage if in_reach(view, token, intent) else 0
    return damage


def incoming(view: View) -> list[tuple[Aim, str]]:
    """Every threat that stands and can reach, summed by kind."""
    victims = {SHIP: "ship", MI: "MI"} | {mate.mark: "crew" for mate in view.crew}
    damage: Counter[str] = Counter()
    others: Counter[Aim] = Counter()
    for token in view.enemies:
        for intent in (intent for intent in standing(token) if in_reach(view, token, intent)):
            if intent.aim is Aim.ATTACK:
                damage[victims.get(intent.target, "allies")] += intent.damage
            else:
                others[intent.aim] += 1
    unit = " damage" if len(damage) + len(others) < 3 else ""
    struck = [who for who in ("ship", "MI", "crew", "allies") if who in damage]
    return [(Aim.ATTACK, f"{damage[who]}{unit} to {who}") for who in struck] + [
        (aim, f"{others[aim]} {threat.word}") for aim, threat in THREATS.items() if aim in others
    ]
