"""A quick fight's two lines of text, as people type them."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.burn_bryte.preparing.quick import fight
from bot.burn_bryte.preparing.quick.phrases import Unclear
from bot.burn_bryte.rules.enums import Body, Look, Rating, Reach, Side
from bot.burn_bryte.rules.model.terrain import with_terrain
from bot.burn_bryte.rules.ruleset import RULES
from tests.burn_bryte.rules.table import BUNDLED

AREAS = "Stalls, Plaza, Gantry"


def opened(where, enemies, library=BUNDLED):
    read = fight.read(library, where, enemies)
    RULES.check(replace(read.library, scenarios=(read.scenario,)))
    battle = RULES.start(read.library, read.scenario, None)
    RULES.check_state(battle)
    return battle


def tokens(where, enemies):
    battle = opened(where, enemies)
    return [f"{each.rating} {each.name} {battle.place_name(each.place)}" for each in battle.tokens]


def asked(where, enemies):
    with pytest.raises(Unclear) as unclear:
        fight.read(BUNDLED, where, enemies)
    return unclear.value


def test_ships_among_the_enemies_bring_the_partys_ship_to_the_site():
    typed = "4 weak thugs in the Plaza, a formidable sniper on the Gantry, 2 Skiffs"
    assert tokens(AREAS, typed) == [
        *["weak Thug Plaza"] * 4,
        "formidable Sniper Gantry",
        *["weak Skiff fore far"] * 2,
    ]
    battle = opened(AREAS, typed)
    assert not battle.on_foot and battle.starts == ("Stalls",) and battle.site.look is Look.MARKET
    assert battle.tokens[4].reach is Reach.BOTH and battle.tokens[0].reach is Reach.NEAR
    assert opened(AREAS, "4 weak thugs").on_foot


@pytest.mark.parametrize(
    "typed",
    [
        "3 weak thugs in the Plaza",
        "Three weak thugs in plaza.",
        "3x weak thug @ Plaza",
        "weak thugs x3 in the Plaza",
        "weak thug ×3 (Plaza)",
        "x3 weak thugs at the plaza",
        "3 thugs (weak) - Plaza",
        "weak thugs in the Plaza x3",
        "- ３ weak  thugs\u00a0in the PLAZA\r\n",
        "Plaza: 3 weak thugs",
        "Plaza:\n• 2 weak thugs\n• a weak thug",
        "3 weak thugs, in the Plaza",
        "a weak thug and 2 more in the Plaza",
        "3 thugs, weak, in the Plaza",
        "3 weak thugs in the Plaza with knives",
        "3 weak thugs, 2 in the Plaza and 1 at the Plaza",
        "2 weak thugs in the Plaza and one more in the Plaza",
        "In the Plaza, 3 weak thugs.",
        "Plaza - a gang of 3 weak thugs",
        "There are 3 weak thugs blocking the Plaza",
        "3 thugs (weak, Plaza, knives)",
        "3 weak thugs w/o guns in the lower Plaza",
        "a weak thug with two weak thugs in the Plaza",
        "2 thugs, a thug, all weak, all in the Plaza",
        "3 weak thugs in the Plaza, one of them with a rifle",
        "a pair of weak thugs and a weak thug in the Plaza",
        "1. two weak thugs in the Plaza\n2. one weak thug in the Plaza",
        "2 weak thugs in the Plaza, and another weak thug in the Plaza",
    ],
)
def test_every_way_to_type_a_group_gives_the_same_tokens(typed):
    assert tokens(AREAS, typed) == ["weak Thug Plaza"] * 3


@pytest.mark.parametrize(
    ("where", "typed", "expected"),
    [
        ("", "2 minions", ["minion Minion Street"] * 2),
        ("none", "a weak wolf; 1 epic boss", ["weak Wolf Street", "epic Boss Street"]),
        ("in a cave", "2 weak wolves", ["weak Wolf Cave"] * 2),
        ("Bar", "2 standard men at arms", None),
        ("Bar", "2 weak henchmen, 2 weak zombies", ["weak Henchman Bar"] * 2 + ["weak Zombie Bar"] * 2),
        ("", "2 skiffs aft near", ["weak Skiff aft near"] * 2),
        ("space around the ship", "a hull leech to port", ["weak Hull leech port far"]),
        ("space", "2 hull leeches far aft", ["weak Hull leech aft far"] * 2),
        ("space", "a formidable Skiff", ["formidable Skiff fore far"]),
        ("aboard", "a weak pirate, a Cutthroat in the Hold", ["weak Pirate Airlock", "weak Cutthroat Hold"]),
        ("tern station", "a Warden in the clinic", ["standard Warden Clinic"]),
        (AREAS, "a Racketeer called Big Sal in the Plaza", ["formidable Big Sal Plaza"]),
        ("Bar", "twenty-four minions", ["minion Minion Bar"] * 24),
        (AREAS, "a Tick in space", ["minion Tick fore far"]),
        ("Bar", "a weak thug led by an epic boss", ["weak Thug Bar", "epic Boss Bar"]),
        (AREAS, "3 thugs (2 weak, 1 epic)", ["weak Thug Gantry"] * 2 + ["epic Thug Gantry"]),
        ("Bar - Yard - Roof", "a weak ship's cook", ["weak Ship's cook Roof"]),
        ("in orbit", "a Skiff on our tail, a weak virus", ["weak Skiff aft far", "weak Virus MI space"]),
        ("aboard", "a weak pirate in the engine room", ["weak Pirate Engine"]),
        ("Hold, Yard", "a weak thug in the Hold", ["weak Thug Hold"]),
    ],
)
def test_enemies_come_by_rating_or_from_the_library(where, typed, expected):
    assert tokens(where, typed) == (expected or ["standard Man at arms Bar"] * 2)


def test_figures_weapons_arrivals_and_troops_are_read():
    typed = (
        "an epic ogre (8 hp, 2 damage), 2 weak attack dogs with no guns, a Cutthroat with a shotgun\n"
        "a Grapple barge with 4 Cutthroats\nRound 3: 2 weak cops, one of them hidden\nAllies: a weak cop"
    )
    battle = opened(AREAS, typed)
    ogre, dog, _, cutthroat, barge, cop = battle.tokens
    assert (ogre.name, ogre.health, ogre.block.damage, dog.name) == ("Ogre", 8, 2, "Attack dog")
    assert (dog.reach, cutthroat.reach, cop.side) == (Reach.NEAR, Reach.BOTH, Side.ALLY)
    assert (barge.name, barge.block.troop_count) == ("Grapple barge", 4)
    assert [(each.count, each.round, each.hidden) for each in battle.reserves] == [
        (1, 3, False),
        (1, 3, True),
    ]


def test_sides_bodies_and_secrets_are_read():
    battle = opened("space", "a weak pirate, 2 weak boarders, an allied Lantern, a hidden Corsair")
    assert [(each.body, each.side) for each in battle.tokens] == [
        (Body.SHIP, Side.ENEMY),
        *[(Body.CREATURE, Side.ENEMY)] * 2,
        (Body.SHIP, Side.ALLY),
    ]
    assert [(each.name, each.hidden) for each in battle.reserves] == [("Corsair", True)]


@pytest.mark.parametrize(
    "where",
    [
        "Stalls (cover), Plaza, Gantry (hard to cross, dangerous)",
        "stalls with cover, the plaza and a gantry (difficult and dangerous)",
        "Stalls: cover\nPlaza\nGantry: hard to cross, dangerous",
        "Market: covered Stalls -> Plaza -> dangerous Gantry - hard to cross",
        "- Stalls [Cover]\n- Plaza\n- Gantry is dangerous and hard to cross",
    ],
)
def test_every_way_to_type_terrain_gives_the_same_areas(where):
    rooms = opened(where, "a Cutthroat").site.rooms
    assert [with_terrain(room.plan) for room in rooms] == [
        "Stalls (cover)",
        "Plaza",
        "Gantry (hard to cross, dangerous)",
    ]
    assert [room.doors for room in rooms] == [(1,), (0, 2), (1,)]


@pytest.mark.parametrize(
    ("where", "name", "look"),
    [
        ("Cave: Mouth, Ledge", "Cave", Look.CAVE),
        ("Mouth, Ledge, in a dark cave", "Dark cave", Look.CAVE),
        ("Mouth, Ledge in the jungle", "Jungle", Look.WILDS),
        ("Mouth, Ledge\nlook: hall", "Hall", Look.HALL),
        ("The Rusty Cantina:\nMouth\nLedge", "Rusty Cantina", Look.HALL),
        ("Mouth (open), Ledge (cave)", "Cave", Look.CAVE),
        ("a market with a Mouth and a Ledge, space around the ship", "Market", Look.MARKET),
        ("Mouth, Ledge", "Street", Look.STREET),
    ],
)
def test_the_look_is_read_from_plain_words(where, name, look):
    site = opened(where, "a Cutthroat").site
    assert (site.name, site.look, [room.plan.name for room in site.rooms]) == (name, look, ["Mouth", "Ledge"])


def test_an_area_can_be_where_the_crew_starts_or_on_fire():
    battle = opened("Gate (on fire), Yard (crew starts here)", "a Cutthroat in the Gate")
    assert battle.starts == ("Yard",) and [room.fire for room in battle.site.rooms] == [True, False]


@pytest.mark.parametrize(
    ("where", "typed", "question", "guess", "meant"),
    [
        (AREAS, "4 thugs in the Plaza", "How tough is “thugs”?", "Weak", "4 weak thugs in the Plaza"),
        (AREAS, "a Tick, 2 cuthroats", "How tough", "Cutthroat", "a Tick, 2 Cutthroat"),
        (AREAS, "a formidible ogre", "How tough", "Formidable ogre", "a formidable ogre"),
        (AREAS, "some weak thugs", "How many", "3", "3 weak thugs"),
        (AREAS, "weak thugs", "How many", "4", "4 weak thugs"),
        (AREAS, "a Cutthroat in the Plazza", "Where is “Plazza”?", "Plaza", "a Cutthroat in the Plaza"),
        (AREAS, "2 weak cops arrive later", "When", "Round 3", "2 weak cops arrive in round 3"),
        (AREAS, "a weak cop or two", "“or two”", "Leave it out", "a weak cop"),
        (AREAS, "a Cutthroat with a zapper", "“with a zapper”", "It shoots", "a Cutthroat (ranged)"),
        ("Stalls (covre), Plaza", "a Cutthroat", "“covre”", "Cover", "Stalls (cover), Plaza"),
    ],
)
def test_what_is_not_understood_is_asked_about_with_guesses(where, typed, question, guess, meant):
    unclear = asked(where, typed)
    assert question in unclear.cause and dict(unclear.rewrites)[guess] == meant


@pytest.mark.parametrize(
    ("where", "typed", "cause"),
    [
        (AREAS, "2-3 weak thugs", "How many"),
        (AREAS, "1d4 weak thugs", "How many"),
        (AREAS, "0 weak thugs", "How many"),
        (AREAS, "9" * 500 + " weak thugs", "How many"),
        (AREAS, "40 weak thugs, 30 minions", "at most 60"),
        (AREAS, "2 Skiffs in the Plaza", "cannot be there"),
        (AREAS, "an allied Dock guard", "nobody to fight"),
        (AREAS, "4", "Who is"),
        (AREAS, "a weak thug with 200 hp", "out of range"),
        (AREAS, "2 weak thugs outside the Plaza", "“outside”"),
        (AREAS, "2 weak thugs in the port", "in space?"),
        (AREAS, "4 weak thugs a formidable sniper", "one group?"),
        (AREAS, "2 weak thugs, 3 in the Plaza", "More are placed"),
        (AREAS, "2 weak thugs in the Plaza and Gantry", "How many are in"),
        ("Plaza, plaza", "a Tick", "Two areas"),
        (", ".join(f"Area {n}" for n in range(17)), "a Tick", "at most 16"),
        ("x" * 80, "a Tick", "cannot make an area"),
    ],
)
def test_what_cannot_be_meant_names_its_cause(where, typed, cause):
    assert cause in asked(where, typed).cause


def test_a_made_up_enemy_never_replaces_a_different_entry():
    library = fight.read(BUNDLED, "space", "a weak pirate").library
    battle = opened(AREAS, "a weak pirate in the Plaza, a weak pirate aft far", library)
    assert [(each.body, each.rating) for each in battle.tokens] == [
        (Body.CREATURE, Rating.WEAK),
        (Body.SHIP, Rating.WEAK),
    ]


def test_any_jumble_gives_a_sound_battle_or_a_question():
    words = [
        "4",
        "a",
        "weak",
        "epic",
        "thugs",
        "Skiffs",
        "in",
        "the",
        "Plaza",
        ",",
        "and",
        "\n",
        "(",
        ")",
        ":",
        "x3",
        "cover",
        "space",
        "hidden",
        "ally",
        "called",
        "aft",
        "far",
        "-",
        "@",
        "🙂",
        "with",
        "dangerous",
        "cave",
        ".",
        "Hold",
        "start",
        "look",
        "minions",
        "fire",
        *("all", "both", "of them", "hp", "round", "rifles", "more", "allies"),
    ]
    random, sound = Random(1), 0
    for _ in range(400):
        where, typed = (" ".join(random.choices(words, k=random.randrange(6))) for _ in range(2))
        try:
            sound += bool(opened(where, f"{random.choice(('a weak', 'a Tick,', ''))} {typed}"))
        except Unclear as unclear:
            assert unclear.field in ("where", "enemies")
    assert sound > 40


@pytest.mark.parametrize("typed", ["the lantern market", "In the Lantern Market.", "at lantern market"])
def test_a_saved_site_is_found_as_people_name_it(typed):
    read = fight.read(BUNDLED, typed, "2 minions").scenario
    assert (read.site, read.title) == ("Lantern Market", "Quick fight (Lantern Market)")


def test_a_slip_for_a_saved_site_is_asked_about():
    meant = dict(asked("the lantern markte", "2 minions").rewrites)
    assert opened(meant["Lantern Market"], "2 minions").site.name == "Lantern Market"
    assert len(opened(meant["A new place"], "2 minions").site.rooms) == 1


@pytest.mark.parametrize("typed", ["two lookouts by the Plaza", "two lookouts", "2 Skiffs in the Plaza"])
def test_a_namesake_of_a_ship_can_be_rated_with_a_tap(typed):
    battle = opened(AREAS, dict(asked(AREAS, typed).rewrites)["Minion"])
    assert battle.on_foot and [each.rating for each in battle.tokens] == [Rating.MINION] * 2


def test_a_ship_with_a_persons_name_can_still_be_meant():
    assert not opened(AREAS, dict(asked(AREAS, "two bailiffs").rewrites)["The ship"]).on_foot
    assert opened("space", "two bailiffs").tokens[0].block.body is Body.SHIP
