"""The options of `/battle start` that say who fights a fleet battle, and where."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game_api.setup import Option, Setup
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import find, fold
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.economy.model.limits import LONGEST_PLACE, one_line
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, Pace, Terrain
from bot.space_empires.rules.units.cards import scenario_cards
from bot.space_empires.rules.units.content import (
    Ally,
    Card,
    CardKind,
    Content,
    DefendedColony,
    Scenario,
    SideName,
)

CARDS = "cards"
_BETWEEN_CARDS = re.compile(r"[,;+&\n]|(?<=\d)\s+(?:and\s+)?(?=#?\d)")
OWN_FLEETS = Scenario(name="own-fleets", title="Your own fleets")
ATTACK = Scenario(name="attack", title="Attack", pace=Pace.STANDING, skirmish=True)
QUICK_STARTS = (
    Scenario(
        name="fight-aliens",
        title="Fight aliens",
        summary="Attack an alien planet with your own fleet. The bot draws its ships from an approximate "
        "mix, unless you type your own counters.",
        defender="4 Non-Player Alien Ships",
        defender_name="Aliens",
        planet=True,
        pace=Pace.STANDING,
        autopilot=(DEFENDER,),
        enemy_hint="A bare count is an approximate mix. Or: 2 NPA B6-2x1, Jedun planet, Pirate, 3 Type V",
    ),
    Scenario(
        name="fight-doomsday-machine",
        title="Fight a Doomsday Machine",
        summary="Stand against a Doomsday Machine with your own fleet, and any Bases and Mines.",
        attacker="Rating 1 Doomsday Machine",
        attacker_name="The Machine",
        pace=Pace.STANDING,
        autopilot=(ATTACKER,),
        enemy_hint="DM1 to DM10 in a solo game, or DM. Add what you know: DM3 weak to mines damage 2",
    ),
)


def terrain_choices() -> list[Choice]:
    stacks = [stack for size in (1, 2) for stack in combinations(Terrain, size)]
    stacks += [stack for size in (3, 4) for stack in combinations(list(Terrain)[:4], size)]
    return [Choice(", ".join(stack), ", ".join(one.label for one in stack)) for stack in stacks]


def read_terrain(typed: str | None) -> tuple[Terrain, ...]:
    names = filter(str.strip, re.split(r"[,;+&]|\band\b", typed or ""))
    return tuple(dict.fromkeys(find(name.strip(), Terrain, lambda one: [one], "terrain") for name in names))


def read_cards(typed: str | None) -> tuple[str, ...]:
    """Return the cards in a typed list, in which "none" is no card."""
    names = (name.strip() for name in _BETWEEN_CARDS.split(typed or ""))
    return tuple(name[:LONGEST_NAME] for name in names if name and name.lower() != "none")


def card_choices(content: Content, typed: str) -> list[Choice]:
    """Return the list typed so far, finished by each Scenario card in turn."""
    earlier = "".join(f"{name.strip()}, " for name in typed.split(",")[:-1])
    cards = sorted(
        (card for card in content.cards if card.kind is CardKind.SCENARIO), key=lambda c: c.outside
    )
    named = [
        Choice(earlier + card.name, earlier + card.name, typed if _ends(typed, card) else "")
        for card in cards
    ]
    return named if earlier else [Choice("none", "None"), *named]


def _ends(typed: str, card: Card) -> bool:
    """Return whether the last card of a list, as far as it is typed, could be this one."""
    last = fold(typed.rpartition(",")[2])
    return last in fold(card.name) or last in map(str, card.numbers)


class ScenarioChanges(NamedTuple):
    """Changes to a scenario. A field that is None changes nothing."""

    terrain: str | None
    colony: int | None
    barren: bool | None
    homeworld: bool | None
    recapture: bool | None
    experience: bool | None
    screen_prizes: bool | None

    @property
    def given(self) -> bool:
        return any(option is not None for option in self)

    def applied_to(self, scenario: Scenario) -> Scenario:
        if not self.given:
            return scenario
        colony = scenario.colony
        if self.colony is not None or self.barren or self.homeworld or self.recapture:
            colony = colony or DefendedColony(cp=30 if self.homeworld else 5)
        if colony:
            owner = (
                None if self.recapture is None else SideName.ATTACKER if self.recapture else SideName.DEFENDER
            )
            colony = replace(
                colony,
                **_given(cp=self.colony, barren=self.barren, homeworld=self.homeworld, original_owner=owner),
            )
        terrain = read_terrain(self.terrain) or None
        return replace(
            scenario,
            **_given(
                terrain=terrain, colony=colony, experience=self.experience, screen_prizes=self.screen_prizes
            ),
        )


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _with_allies(scenario: Scenario, given: Mapping[str, Any]) -> Scenario:
    """Return the scenario with enough allies for the teams asked for, and for each seat given to someone."""
    teams = re.fullmatch(
        r"\s*([1-3])\s*(?:v|vs\.?|on|against|x|×|:)\s*([1-3])\s*", given.get("teams", "1v1").lower()
    )
    if teams is None:
        raise IllegalChoice("Those are not teams that a battle can have.", "Give 1 to 3 a side, as in 2v2.")
    allies = list(scenario.allies)
    for side, size in zip(SideName, teams.groups(), strict=True):
        wanted = max([int(size), *(number for number in (2, 3) if f"{side}{number}" in given)])
        allies += [Ally(side=side)] * (wanted - 1 - sum(ally.side is side for ally in allies))
    return replace(scenario, allies=tuple(allies))


def _team_choices() -> list[Choice]:
    return [
        Choice(f"{ours}v{theirs}", f"{ours} against {theirs}") for ours in (2, 1, 3) for theirs in (2, 1, 3)
    ]


def configure(content: Content, scenario: Scenario, given: Mapping[str, Any]) -> Scenario:
    if CARDS in given:
        cards = scenario_cards((*scenario.cards, *read_cards(given[CARDS])), content.cards)
        scenario = replace(scenario, cards=tuple(card.name for card in cards))
    place = one_line(given.get("place", scenario.place))
    if len(place) > LONGEST_PLACE:
        raise IllegalChoice("That is too long for a place.", f"Use up to {LONGEST_PLACE} characters.")
    spoils = scenario.spoils and given.get("spoils", True)
    scenario = replace(scenario, place=place, turn=given.get("turn", scenario.turn), spoils=spoils)
    return ScenarioChanges(*map(given.get, ScenarioChanges._fields)).applied_to(_with_allies(scenario, given))


def _setting(scenario: Scenario) -> str:
    """Return where and when a battle is fought, to follow a name."""
    place = f" at {scenario.place}" if scenario.place else ""
    return f"{place}, turn {scenario.turn}" if scenario.turn else place


def _naming(scenario: Scenario) -> tuple[tuple[str, ...], str] | None:
    own = scenario.name in (OWN_FLEETS.name, ATTACK.name) and not (scenario.attacker or scenario.defender)
    return ((ATTACKER, DEFENDER), _setting(scenario)) if own else None


SETUP = Setup(
    autopilots={"The attacker": ATTACKER, "The defender": DEFENDER, "Both fleets": f"{ATTACKER} {DEFENDER}"},
    seats={
        ATTACKER: "who attacks (you, unless you say)",
        DEFENDER: "who defends (anyone can, unless you say)",
        f"{ATTACKER}2": "an ally who attacks too",
        f"{DEFENDER}2": "an ally who defends too",
    },
    options=(
        Option(
            "terrain", "terrain in the hex, separated by commas", str, suggest=lambda *_: terrain_choices()
        ),
        Option("colony", "the CP of the defender's colony", int, most=30),
        Option("barren", "the planet is Barren"),
        Option("homeworld", "the colony is a Homeworld"),
        Option("recapture", "the attacker is the colony's original owner"),
        Option("experience", "play with experience (on, unless you say)"),
        Option("screen_prizes", "a fresh prize can be screened, as in the rulebook"),
        Option("teams", "allies on each side, such as 2v2", str, most=20, suggest=lambda *_: _team_choices()),
        Option(CARDS, "Scenario cards, separated by commas, or none", str, most=1000, suggest=card_choices),
        Option("place", "where on your board it is fought", str, most=LONGEST_PLACE),
    ),
    remembered=(CARDS,),
    inherited=("experience",),
    configure=configure,
    naming=_naming,
    blank=OWN_FLEETS,
    quick=QUICK_STARTS,
)
