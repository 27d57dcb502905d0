"""Where code lives."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAY_NAME_A_GAME = ("burn_bryte", "space_empires", "bot/games.py", "cogs/tree.py", "bot/cli/", "/migrations/")


def sources(*folders):
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
    }


def test_no_shared_file_names_a_game():
    assert not [
        path
        for path, text in sources("bot", "cogs").items()
        if re.search(r"burn.?bryte|space.?empires", text, re.IGNORECASE)
        and not any(part in path for part in MAY_NAME_A_GAME)
    ]


def test_every_package_says_what_lives_there():
    found = sources("bot", "cogs")
    assert not [path for path in found if path.endswith("__init__.py") and not found[path].startswith('"""')]
