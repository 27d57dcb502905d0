"""Fights away from the ship: on a site, inside an enemy ship, and with the party split."""

import pytest
from msgspec.structs import replace

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.rules.enums import Ending, ObjectiveKind, Station
from bot.burn_bryte.rules.model.content import Library, ObjectiveSpec, RoomPlan, Site, StatBlock
from bot.burn_bryte.rules.model.events.harm import ActorFate, Fell
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.ruleset import GAME, RULES
from bot.burn_bryte.rules.setup import belongings
from bot.burn_bryte.rules.setup.scenario import bring_ship
from bot.content.library import merge
from bot.content.reader import read
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import LIBRARY, PASS, PORT_LASER, Table, ally, enemy

ROOMS = tuple(RoomPlan(name=name, x=x, y=0) for x, name in enumerate(("Door", "Bar", "Hold", "Cellar")))
PRIZE = StatBlock(name="Prize", health=1, speed=0, attacks=0, defenders="Thug", defender_count=1)
WITH_A_SITE = merge(LIBRARY, Library(sites=(Site(name="Inn", rooms=ROOMS),), enemies=(PRIZE,)))


def inn(*forces, **more):
    return Table(*forces, site="Inn", library=WITH_A_SITE, **more)


def boarding_party(**more):
    """Ann has docked with the prize, and Bob has walked into its hold."""
    table = Table(
        enemy("Prize", "port near"), enemy("Rock"), crew=("Ann", "Bob"), library=WITH_A_SITE, **more
    )
    table.put("Bob", "Airlock")
    table.do("Ann", "dock", 1, 2, 3)
    table.do("Ann", "end")
    table.do("Bob", "move", deed="Hold of Prize 1")
    return table


def test_a_site_has_no_cockpit_mi_or_zones():
    table = inn(enemy("Thug"))
    assert (table.where("Ann"), table.where("1")) == ("Door", "Cellar")
    assert table.choices("Ann", "move") == ["Move to Hold", "Move to Bar"]
    assert not {"evade", "turn", "charge", "boost", PORT_LASER} & set(table.actions("Ann"))
    assert table.choices(GM, "spawn", "place")[1:] == ["Door", "Bar", "Hold", "Cellar"]
    assert "MI" not in NARRATOR.roster(table.battle)


def test_enemies_on_a_site_hunt_the_crew_and_its_fires_burn():
    table = inn(enemy("Thug"), burning=("Door",))
    table.resolve()
    assert (table.where("1"), table["Ann"].health) == ("Hold", 2)
    assert [room.fire for room in table.battle.site.rooms] == [True, True, False, False]


def test_a_captive_is_left_alone_until_freed_and_then_walks_to_the_way_out():
    rescue = ObjectiveSpec(kind=ObjectiveKind.RESCUE, target="Civilian", place="Door")
    table = inn(ally("Civilian", "Bar"), enemy("Thug", "Hold"), objectives=(rescue,), begin=None)
    table["A"].by_hand = False
    table.begin()
    assert table.where("A") == "Bar" and all(intent.target != "A" for intent in table["1"].intents)
    table.do("Ann", "objective.1", *PASS)
    table.do("Ann", "end")
    assert RULES.outcome(table.battle).headline == "Civilian is rescued"


def test_a_moored_ship_and_its_site_are_one_battle_with_the_party_split():
    forces = (enemy("Thug", "Cellar"), enemy("Gun", "port near"))
    table = inn(*forces, moored=True, crew=("Ann", "Bob"), start=("Port laser", "Hold of Inn"))
    table.do("Ann", PORT_LASER, *PASS)
    table.do("Ann", "end")
    table.do("Bob", "fight.-1", *PASS)
    assert [token.health for token in table.battle.enemies] == [2, 2]
    table.put("Bob", "Door")
    assert "Dash to Airlock" in table.choices("Bob", "dash")


def test_the_ship_leaves_nobody_standing_behind():
    table = inn(enemy("Rock"), moored=True, start=("Door",))
    table.battle.ship.charges = 4
    table.next_round()
    table.do("Ann", "move", deed="Airlock")
    table.do("Ann", "end")
    assert (table.battle.ending, table.battle.round) == (Ending.ESCAPE, 2)


def test_the_partys_own_ship_takes_over_the_mooring_and_the_objectives_rooms():
    hold = ObjectiveSpec(kind=ObjectiveKind.HOLD, place="Engine")
    table = inn(enemy("Thug", "Hold of Inn", round=2), moored=True, objectives=(hold,), begin=None)
    bring_ship(Play(table.battle, None, None), belongings.from_plan(LIBRARY.modules, LIBRARY.ships[1]), None)
    battle = table.battle
    assert battle.ship.rooms[battle.site.joined].plan.station is Station.AIRLOCK
    assert (battle.place_name(battle.objectives[0].place), battle.reserves[0].place) == (
        "Engine",
        "Hold of Inn",
    )


def test_the_crew_docks_meets_the_defenders_and_takes_the_ship_by_its_cockpit():
    table = boarding_party(objectives=(ObjectiveSpec(kind=ObjectiveKind.TAKE, target="Prize"),))
    assert table.where("3") == "Cockpit of Prize 1"
    table.put("Bob", "Cockpit of Prize 1")
    table.next_round()
    assert table.battle.decks[0].held == 0
    table.edit("health", who="3", health=0)
    table.next_round()
    assert not table.battle.ending
    table.resolve()
    assert table.last(Fell).fate is ActorFate.TAKEN
    assert RULES.outcome(table.battle).headline == "The crew takes Prize"


def test_a_ship_that_docked_by_itself_can_be_entered_too():
    table = Table(enemy("Barge", "port near"))
    assert not [label for label in table.choices("Ann", "move") if "Barge" in label]
    table.next_round()
    table.put("Ann", "Airlock")
    assert "Move to Hold of Barge 1" in table.choices("Ann", "move")


def test_shaking_off_cuts_the_party_off_and_a_beaten_ship_goes_dark_and_lets_them_out():
    table = boarding_party()
    table.next_round()
    table.do("Ann", "shake", 1, 2, 3)
    assert table.battle.decks[0].joined is None
    table.do("Ann", PORT_LASER, 1, 2, 3, deed="Prize")
    assert [fall.fate for fall in table.seen(Fell)] == [ActorFate.DARK, ActorFate.SURRENDERED]
    table.do("Ann", "end")
    assert "Move to Airlock" in table.choices("Bob", "move")


def test_a_ship_cannot_retreat_with_the_crew_inside():
    table = boarding_party()
    table["1"].docked = False
    table.resolve()
    assert not [label for label in table.choices(GM, "declare.1", "action") if "retreat" in label]


def test_a_site_and_its_objectives_are_saved_with_the_set_up():
    rescue = ObjectiveSpec(kind=ObjectiveKind.RESCUE, target="Ida", place="Door")
    table = inn(replace(ally("Civilian", "Bar"), called="Ida"), objectives=(rescue,), sealed=("Bar",))
    table.edit("invent", name="Thug", place="Cellar", health=7)
    saved = merge(LIBRARY, RULES.capture(RULES.view(table.battle, GM), "again"))
    RULES.check(saved)
    again = RULES.start(saved, saved.scenarios[-1], None)
    assert [(token.name, token.health, token.captive) for token in again.tokens] == [
        ("Ida", 3, True),
        ("Thug", 7, False),
    ]
    assert again.on_foot and again.site == table.battle.site


@pytest.mark.parametrize(
    ("rooms", "said"),
    [
        ([f'{{name="R{n}", x={n % 6}, y={n // 6}}}' for n in range(17)], "List at most 16"),
        (['{name="Helm", x=0, y=0, station="cockpit"}'], "a site has no cockpit"),
        (['{name="A", x=0, y=0}', '{name="B", x=5, y=5}'], "no way from “A” to “B”"),
    ],
)
def test_a_bad_site_is_refused_with_its_name_and_cause(rooms, said):
    text = f'game = "burn-bryte"\n[[sites]]\nname = "Wreck"\nrooms = [{", ".join(rooms)}]'
    with pytest.raises(BadContent) as refusal:
        RULES.check(merge(LIBRARY, read(text.encode(), {GAME: Library})[1]))
    assert "sites “Wreck”" in str(refusal.value) and said in str(refusal.value)
