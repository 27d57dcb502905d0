"""The whole command tree, against Discord's limits and the docs."""

import re

import pytest

from bot.client import create_bot
from tests.cogs.reference import COMMANDS, LEAVES, PAGE, ROOT, page


def characters(part):
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, part.get("options", []) + part.get("choices", [])))


def check(part):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
    assert 5 < len(part["description"]) <= 100 and part["description"][0].isupper(), part["name"]
    assert not part["description"].endswith((".", "…")), part["name"]
    options, choices = part.get("options", []), part.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25
    assert not (choices and part.get("autocomplete"))
    assert all(len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        check(option)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
async def test_a_command_is_within_discords_limits_and_only_for_servers(command, tmp_path):
    payload = command.to_dict(create_bot(tmp_path).tree)
    check(payload)
    assert characters(payload) <= 8000
    assert payload["contexts"] == payload["integration_types"] == [0]


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run python -m tests.cogs.reference"


def test_every_command_that_the_bot_or_its_docs_mention_exists():
    names = {leaf.qualified_name for leaf in LEAVES}
    groups = {name.rsplit(" ", cut)[0] for name in names for cut in (1, 2)} - names
    tops = "|".join(top.name for top in COMMANDS)
    sources = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("assets/help/*")]
    sources += [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    for source in sources:
        for tick, words in re.findall(rf"(?<![\w/.])(`?)/((?:{tops})\b(?: [a-z]+)*)", source.read_text()):
            known = any(f"{words} ".startswith(f"{name} ") for name in names) or words in groups
            # In running prose, a group's name can be followed by any word.
            assert known or (not tick and words.split()[0] in groups - {"gm", "battle"}), (
                f"{source}: /{words}"
            )
