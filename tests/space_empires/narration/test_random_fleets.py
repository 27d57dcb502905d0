import inspect
import re
from random import Random

import pytest
from msgspec.structs import replace

from bot.content.library import bundled
from bot.narration.markdown import escape
from bot.space_empires.narration import lines
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.narration.sheets import empire_sheet
from bot.space_empires.rules.enums import Pace, Terrain
from bot.space_empires.rules.model.empires import Empire, Prize, SavedFleet
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Content, DefendedColony, Scenario
from tests.narration.reading import HOSTILE, assert_inert, narrate, play

BUNDLED = bundled("space-empires", Content)
NAMED = {"CA": f"Foo{HOSTILE}", "DD": f"Bar{HOSTILE}", "Inf": f"Baz{HOSTILE}"}
LIBRARY = replace(
    BUNDLED,
    units=tuple(
        replace(unit, name=NAMED[unit.code], code=f"{unit.code}@`_", aliases=(unit.code,))
        if unit.code in NAMED and not unit.alternate
        else unit
        for unit in BUNDLED.units
    ),
)
EITHER = (
    "2 CA a1",
    "3 DD scan1",
    "1 TN",
    "3 BD board2 elite",
    "2 R cloak1",
    "1 CV, 3 F2",
    "2 MB alt",
    "1 Miner",
)
ATTACKING = (*EITHER, "1 Tran, 4 Inf, 2 Grav", "1 Tran gc3, 6 Marines", "1 SW", "2 Decoy")
DEFENDING = (*EITHER, "1 Base", "3 Mines", "1 Tran, 2 Inf", "2 SC pd1")


def scenario(seed):
    random = Random(seed)
    return Scenario(
        name="test",
        attacker=", ".join(["1 CA", *random.sample(ATTACKING, 5)]),
        defender=", ".join(["1 DD", *random.sample(DEFENDING, 3)]),
        attacker_name=HOSTILE,
        defender_name=f"#{HOSTILE}",
        terrain=tuple(random.sample(list(Terrain), random.choice((0, 0, 1, 2)))),
        colony=random.choice((None, DefendedColony(cp=3), DefendedColony(cp=30))),
        pace=random.choice(list(Pace)),
    )


@pytest.mark.parametrize("seed", range(24))
def test_no_name_comes_out_as_markup_or_a_mention(seed):
    events = []
    battle = RULES.start(LIBRARY, scenario(seed), events)
    steps = play(RULES, battle, events, seed, steps=60, free_text=lambda field: not field.example)
    told = "\n".join(narrate(NARRATOR, RULES, battle, events, steps))
    assert escape(HOSTILE[:12]) in told
    assert_inert(told)


def test_no_name_on_an_empire_sheet_comes_out_as_markup():
    assert_inert(empire_sheet(Empire(fleets=(SavedFleet(HOSTILE, HOSTILE),)), "", [Prize(HOSTILE, {})]))


def test_every_kind_of_event_has_its_words():
    worded = re.findall(r"case ev\.(\w+)\(\):", inspect.getsource(lines))
    assert {each.__name__ for each in RULES.event_types} - set(worded) == {"RoundEnded"}
