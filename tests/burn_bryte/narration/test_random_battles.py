import inspect
import re

import msgspec
import pytest

from bot.burn_bryte.narration.events import lines
from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.narration.sheets import character_sheet, ship_sheet
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.ruleset import GAME, RULES
from bot.burn_bryte.rules.setup import belongings
from bot.content.library import bundled, entries
from bot.narration.markdown import escape
from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.seats import GM
from tests.narration.reading import HOSTILE, assert_inert, narrate, play


def hostile_library():
    """The bundled library with every name, room and description turned hostile, wherever it is used."""
    library = bundled(GAME, Library)
    names = {entry.name for _, entry in entries(library)}
    names |= {room.name for ship in library.ships for room in ship.rooms}
    renamed = {name: f"{HOSTILE}{number}" for number, name in enumerate(sorted(names))}

    def rename(value, key=""):
        if isinstance(value, dict):
            return {name: rename(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [rename(item) for item in value]
        return HOSTILE if key in ("description", "role") else renamed.get(value, value)

    return msgspec.convert(rename(msgspec.to_builtins(library)), Library)


LIBRARY = hostile_library()


@pytest.mark.parametrize("seed", range(8))
def test_no_name_comes_out_as_markup_or_a_mention(seed):
    events = []
    battle = RULES.start(LIBRARY, LIBRARY.scenarios[seed % len(LIBRARY.scenarios)], events)
    RULES.apply(battle, GM, Command("fill"), FastDice(seed), events)
    told = "\n".join(narrate(NARRATOR, RULES, battle, events, play(RULES, battle, events, seed, steps=80)))
    assert escape(HOSTILE[:12]) in told
    assert_inert(told)


def test_no_name_on_a_sheet_comes_out_as_markup():
    for entry in LIBRARY.characters:
        assert_inert(character_sheet(belongings.from_ready_made(LIBRARY, entry)))
    for plan in LIBRARY.ships:
        assert_inert(ship_sheet(belongings.from_plan(LIBRARY.modules, plan)))


def test_every_kind_of_event_has_its_words():
    worded = re.findall(r"case (?:\w+\.)?(\w+)\(\):", inspect.getsource(lines))
    assert {each.__name__ for each in RULES.event_types} - set(worded) == {"RoundEnded"}
