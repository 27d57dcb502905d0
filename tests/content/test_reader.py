import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.content import templates
from bot.content.library import entries, gather, merge, refuse_twins, write
from bot.content.reader import LARGEST_FILE, read
from bot.games import CONTENT_TYPES, GAMES
from bot.rules.core.commands import default
from bot.rules.core.refusals import BadContent, PastLimit, Refusal

CLEAN = """game = "burn-bryte"

[[enemies]]
name = "Void Wasp"
rating = "standard"
body = "space-creature"
troop_count = 3

[[enemies]]
name = "Grub"
"""

EVERY_ENTRY = [(game, kind, entry) for game in GAMES.values() for kind, entry in entries(game.bundled)]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace('game = "burn-bryte"', 'Game = "Burn Bryte"'),
        CLEAN.replace('rating = "standard"', 'RATING = " Standard "').replace(
            "space-creature", "Space Creature"
        ),
        CLEAN.replace("[[enemies]]", "[[ Enemies ]]", 1),
        CLEAN.replace("troop_count = 3", '  troop-count   =   "3"  '),
        CLEAN.replace('"Void Wasp"', '" Void Wasp "'),
    ],
)
def test_a_file_as_people_save_it_loads_like_a_clean_one(saved):
    assert read(saved.encode(), CONTENT_TYPES) == read(CLEAN.encode(), CONTENT_TYPES)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.replace("rating", "ratng").encode(), "At enemies #1: “ratng” is not known here. Try rating"),
        (CLEAN.replace("standard", "standrd").encode(), "At enemies #1, rating: .* Try standard"),
        (CLEAN.replace("= 3", "= 999").encode(), "At enemies #1, troop_count: Expected int <= 12"),
        (CLEAN.replace('name = "Grub"', "").encode(), "At enemies #2: .*name"),
        (CLEAN.replace('"Grub"', "Grub").encode(), "line 10"),
        (CLEAN.replace("troop_count = 3", 'Name = "Twice"').encode(), "name is given twice"),
        (CLEAN.replace("burn-bryte", "chess").encode(), "known game"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
    ],
)
def test_any_other_file_gets_the_place_and_the_cause(data, message):
    with pytest.raises(BadContent, match=message):
        read(data, CONTENT_TYPES)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(PastLimit):
        read(CLEAN.encode().ljust(LARGEST_FILE + 1), CONTENT_TYPES)


def test_two_entries_cannot_share_a_name():
    with pytest.raises(BadContent, match="Two enemies"):
        refuse_twins(read(CLEAN.replace("Grub", "void wasp").encode(), CONTENT_TYPES)[1])


def test_every_bundled_entry_exports_as_a_file_that_reads_back():
    for game, kind, entry in EVERY_ENTRY:
        content = gather(game.rules.content_type, [(kind, entry)])
        assert read(write(game.id, content), CONTENT_TYPES) == (game.id, content)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_form_left_as_it_comes_makes_an_entry(game):
    content_type = game.rules.content_type
    for kind in templates.simple_kinds(content_type):
        values = {field.name: default(field) for field in templates.template(content_type, kind)}
        content = templates.filled(content_type, kind, values | {"name": "Plain"})
        assert [(found, entry.name) for found, entry in entries(content)] == [(kind, "Plain")]
        game.rules.check(merge(game.bundled, content))


SCRAPS = st.sampled_from(
    ["", "0", "-1", "99", "1e9", '""', '"x"', "[]", "[1]", "{}", "true", "1979-05-27", "\x00"]
)


@given(st.sampled_from(EVERY_ENTRY), st.lists(st.tuples(st.integers(0, 200), SCRAPS), min_size=1, max_size=3))
def test_a_mangled_file_gives_content_or_a_refusal(found, changes):
    game, kind, entry = found
    lines = write(game.id, gather(game.rules.content_type, [(kind, entry)])).decode().splitlines()
    for place, scrap in changes:
        key, equals, _ = lines[place % len(lines)].partition("=")
        lines[place % len(lines)] = f"{key}= {scrap}" if equals else scrap
    try:
        name, content = read("\n".join(lines).encode(), CONTENT_TYPES)
        GAMES[name].rules.check(merge(GAMES[name].bundled, content))
    except Refusal as refusal:
        assert refusal.cause and refusal.instead
    else:
        assert read(write(name, content), CONTENT_TYPES) == (name, content)
