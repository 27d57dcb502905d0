"""Homebrew files, saved scenarios, imported battles, and the docs that describe them."""

import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from bot.burn_bryte.odds.simulation import estimate, opening_view
from bot.burn_bryte.rules.model import content
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.ruleset import GAME, RULES
from bot.content.library import merge
from bot.content.reader import read
from bot.content.stored import StoredEntries
from bot.rules.core.entries import Data
from bot.rules.core.refusals import BadContent, Refusal
from bot.rules.core.seats import GM, PUBLIC
from tests.burn_bryte.rules.table import BUNDLED, FAIL, PORT_LASER, Table, ally, enemy

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
REFERENCE = (ROOT / "docs/burn-bryte-files.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)


def load(text):
    return read(text.encode(), {GAME: Library})[1]


def test_the_bundled_library_makes_sense_and_can_be_exported():
    RULES.check(BUNDLED)
    assert load(StoredEntries(BUNDLED).file(GAME).decode()) == BUNDLED


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_in_the_reference_is_a_whole_file_whose_scenarios_play(example):
    own = load(example)
    library = merge(BUNDLED, own)
    RULES.check(library)
    assert own != Library()
    for scenario in own.scenarios:
        assert estimate(opening_view(library, scenario), 1, 0, 1).rounds >= 1


def test_the_reference_names_every_key():
    kinds = [kind for kind in vars(content).values() if isinstance(kind, type) and issubclass(kind, Data)]
    keys = {key for kind in kinds for key in kind.__struct_fields__}
    assert [key for key in sorted(keys) if f"`{key}`" not in REFERENCE] == []


def test_the_rules_page_points_at_code_and_tests_that_exist():
    page = (ROOT / "docs/rules-in-code.md").read_text(encoding="utf-8").partition("## Burn Bryte")[2]
    tests = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    cited, code = re.findall(r"`(test_\w+)`", page), re.findall(r"`([\w/]+)\.py: (\w+)`", page)
    assert len(cited) > 20 and [name for name in cited if f"def {name}(" not in tests] == []
    assert len(code) > 20
    for module, name in code:
        source = (ROOT / f"bot/burn_bryte/rules/{module}.py").read_text(encoding="utf-8")
        assert re.search(rf"^(def )?{name}\b", source, re.MULTILINE), f"{module}.py has no {name}"


def ship(*extra):
    stations = ("cockpit", "engine", "mi-jack", "airlock")
    rooms = [f'{{ name = "{name}", station = "{name}", x = {x}, y = 0 }}' for x, name in enumerate(stations)]
    return f'[[ships]]\nname = "Bad"\nrooms = [{", ".join([*rooms, *extra])}]'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[enemies]]\nname = "Bad"\ntroops = "Cutthroats"', "Try Cutthroat"),
        ('[[allies]]\nname = "Bad"\nability = "Nope"', "ability called “Nope”"),
        ('[[characters]]\nname = "Bad"\nequipment = ["Nope"]', "equipment called “Nope”"),
        ('[[layouts]]\nname = "Bad"\nrings = ["near", "Near"]', "twice"),
        (ship().replace('station = "airlock"', 'station = "hold"'), "no airlock"),
        (ship('{ name = "Loft", x = 0, y = 0 }'), "on top of"),
        (ship('{ name = "Shed", x = 9, y = 9 }'), "no way"),
        (ship('{ name = "Gun", x = 4, y = 0, module = "Laser turret" }'), "disagree"),
        ('[[scenarios]]\nname = "Bad"\nforces = [{ name = "Skiff", place = "up" }]', "place called “up”"),
        ('[[scenarios]]\nname = "Bad"\nforces = [{ name = "Lantern" }]', "enemy called “Lantern”"),
        (
            '[[scenarios]]\nname = "Bad"\nforces = [{ name = "Tick", count = 60 }, { name = "Tick" }]',
            "over 60",
        ),
    ],
)
def test_a_file_that_makes_no_sense_is_refused_by_entry_and_cause(text, cause):
    with pytest.raises(BadContent, match=f"“Bad”.*{cause}"):
        RULES.check(merge(BUNDLED, load(f'game = "{GAME}"\n{text}')))


def test_a_captured_set_up_stands_alone_and_starts_the_same():
    forces = enemy("Barge", "aft near"), enemy("Hacker", hide_health=True), enemy("Gun", round=3), ally()
    table = Table(*forces, ship="Magpie")
    table.edit("health", who="Hacker", health=2)
    saved = load(StoredEntries(RULES.capture(RULES.view(table.battle, GM), "again")).file(GAME).decode())
    RULES.check(saved)
    again = RULES.start(saved, saved.scenarios[0], None)
    assert [(t.name, t.place, t.health, t.health_hidden) for t in again.tokens] == [
        (t.name, t.place, t.health, t.health_hidden) for t in table.battle.tokens
    ]
    assert (again.reserves, again.ship.rooms) == (table.battle.reserves, table.battle.ship.rooms)
    assert {block.name for block in saved.enemies} == {"Barge", "Thug", "Hacker", "Bug", "Gun"}


def leaves(tree):
    for key, value in enumerate(tree) if isinstance(tree, list) else tree.items():
        yield tree, key
        if isinstance(value, list | dict):
            yield from leaves(value)


def test_an_altered_battle_is_refused_or_can_be_played():
    table = Table(enemy("Barge", "port near"), enemy("Bug"), ally(), crew=("Ann", "Bob"))
    table.battle.advantages = 3
    table.do("A", "ability.0")
    table.do("Ann", PORT_LASER, *FAIL)
    stored, random, refused = msgspec.json.encode(RULES.view(table.battle, PUBLIC)), Random(0), 0
    for _ in range(400):
        tree = msgspec.json.decode(stored)
        holder, key = random.choice([leaf for leaf in leaves(tree) if not isinstance(leaf[0][leaf[1]], dict)])
        kinds = {int: [-1, 0, 7, 10**9], str: ["", "An", "1", "ally", "x" * 999], list: [[], holder[key] * 2]}
        holder[key] = random.choice(kinds.get(type(holder[key]), [None]))
        try:
            battle = msgspec.convert(tree, ShipBattle)
            RULES.check_state(battle)
        except (Refusal, msgspec.ValidationError):
            refused += 1
            continue
        RULES.prompts(battle)
        if battle.crew and random.random() < 0.3:
            assert estimate(battle, 1, 0, 1).plays == 1
    assert 100 < refused < 350
