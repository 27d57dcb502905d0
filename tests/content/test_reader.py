import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.content import templates
from bot.content.library import entries, gather, merge, twins
from bot.content.reader import LARGEST_FILE, read
from bot.content.stored import StoredEntries
from bot.games import CONTENT_TYPES, GAMES
from bot.rules.core.commands import default
from bot.rules.core.faults import refuse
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
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace('game = "burn-bryte"', 'Game = "Burn Bryte"'),
        CLEAN.replace('rating = "standard"', 'RATING = " Standard "').replace(
            "space-creature", "Space Creature"
        ),
        CLEAN.replace("[[enemies]]", "[[ Enemies ]]", 1),
        CLEAN.replace("troop_count = 3", '  troop-count   =   "3"  '),
        CLEAN.replace('"Void Wasp"', '" Void Wasp "'),
        CLEAN.replace("= 3", "= 3.0"),
    ],
)
def test_a_file_as_people_save_it_loads_like_a_clean_one(saved):
    assert read(saved.encode(), CONTENT_TYPES) == read(CLEAN.encode(), CONTENT_TYPES)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            CLEAN.replace("rating", "ratng").encode(),
            "In enemies “Void Wasp”: “ratng” is not known here. Try rating",
        ),
        (CLEAN.replace("standard", "standrd").encode(), "In enemies “Void Wasp”, rating: .* Try standard"),
        (CLEAN.replace("= 3", "= 999").encode(), "Wasp”, troop_count: 999 is too high. .* 1 to 12"),
        (CLEAN.replace('name = "Grub"', "").encode(), "In enemies #2: name is missing"),
        (CLEAN.replace('"Grub"', "Grub").encode(), "line 10"),
        (CLEAN.replace("troop_count = 3", 'Name = "Twice"').encode(), "name is given twice"),
        (CLEAN.replace("burn-bryte", "chess").encode(), "known game"),
        (CLEAN.replace('"Grub"', "“Grub”").encode(), "line 10, the quotes are curly"),
        (CLEAN.replace("[[enemies]]", "[enemies]").encode(), "single brackets"),
        (b'game = "burn-bryte"\n[enemies]\nname = "Grub"', r"single brackets.*\[\[enemies\]\]"),
        (f"```toml\n{CLEAN}```\n".encode(), "lines 1 and 12, a code fence"),
        (CLEAN.replace("troop_count =", "troop_count:").encode(), "line 7, a colon"),
        (CLEAN.replace("troop_count", "troop count").encode(), "Write troop_count"),
        (CLEAN.replace("= 3", '= "lots"').encode(), "“lots” is not a whole number"),
        (CLEAN.replace("= 3", "= 2,500").encode(), "Write 2500"),
        (CLEAN.replace("= 3", "= True").encode(), "Write true"),
        (CLEAN.replace("= 3", "= true").encode(), "true is not a whole number"),
        (CLEAN.replace('"Grub"', '"\u3000"').encode(), "enemies #2, name: it is blank"),
        (CLEAN.replace('"Grub"', '"Grub').encode(), "line 10.*Close every quote"),
        (CLEAN.replace('Grub"', "Grub”").encode(), "line 10, the quotes are curly"),
        ((CLEAN + "[[allies]]\nname = “x”\n" * 40).encode(), "and 32 more, the quotes are curly"),
        (b'game = "burn-bryte"\n[[characters]]\nname = "O"\nperception = 8', "perception goes inside skills"),
        (b'game = "burn-bryte"\n[[characters]]\nname = "O"\nskills = { stealth = d8 }', 'stealth = "d8"'),
        (CLEAN.encode("utf-16-le"), "not text"),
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
        refuse(twins(read(CLEAN.replace("Grub", "void wasp").encode(), CONTENT_TYPES)[1]))


def test_every_bundled_entry_exports_as_a_file_that_reads_back():
    for game, kind, entry in EVERY_ENTRY:
        content = gather(game.rules.content_type, [(kind, entry)])
        assert read(StoredEntries(content).file(game.id), CONTENT_TYPES) == (game.id, content)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_form_left_as_it_comes_makes_an_entry(game):
    content_type = game.rules.content_type
    for kind in templates.simple_kinds(content_type):
        values = {field.name: default(field) for field in templates.template(content_type, kind)}
        content, faults = templates.examine(content_type, kind, values | {"name": "Plain"})
        assert not faults
        assert [(found, entry.name) for found, entry in entries(content)] == [(kind, "Plain")]
        game.rules.check(merge(game.bundled, content))


SCRAPS = st.sampled_from(
    ["", "0", "-1", "99", "1e9", '""', '"x"', "[]", "[1]", "{}", "true", "1979-05-27", "\x00"]
)


@given(st.sampled_from(EVERY_ENTRY), st.lists(st.tuples(st.integers(0, 200), SCRAPS), min_size=1, max_size=3))
def test_a_mangled_file_gives_content_or_a_refusal(found, changes):
    game, kind, entry = found
    lines = (
        StoredEntries(gather(game.rules.content_type, [(kind, entry)])).file(game.id).decode().splitlines()
    )
    for place, scrap in changes:
        key, equals, _ = lines[place % len(lines)].partition("=")
        lines[place % len(lines)] = f"{key}= {scrap}" if equals else scrap
    try:
        name, content = read("\n".join(lines).encode(), CONTENT_TYPES)
        GAMES[name].rules.check(merge(GAMES[name].bundled, content))
    except Refusal as refusal:
        assert refusal.cause and refusal.instead
        assert "Expected" not in refusal.cause and "Invalid" not in refusal.cause
    else:
        assert read(StoredEntries(content).file(name), CONTENT_TYPES) == (name, content)


def test_dice_and_lists_are_read_as_a_gm_writes_them():
    def file(die, immune, equipment):
        text = f"""game = "burn-bryte"
            enemies = [{{ name = "Grub", immune = {immune} }}]
            characters = [{{ name = "Odile", skills = {{ perception = {die} }}, equipment = {equipment} }}]"""
        return read(text.encode(), CONTENT_TYPES)

    clean = file(8, '"laser, toxin"', '["Sidearm", "Vac suit"]')
    assert file('"d8"', '["laser", "toxin"]', '"Sidearm, Vac suit"') == clean
    with pytest.raises(BadContent, match=r"“Odile”, skills, perception: “d7” .* Try 4, 6, 8, 10, 12"):
        file('"d7"', '""', "[]")
