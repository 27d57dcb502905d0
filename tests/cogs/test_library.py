"""/library: what it says is what it did, and nothing that it stores can shut a server out."""

import tomllib

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.actor import Actor
from bot.content import templates
from bot.games import GAMES
from bot.library import guild_library
from tests.library.earlier import leave_library

GAME = GAMES["burn-bryte"]


def enemies(*names, extra=""):
    body = "".join(f'[[enemies]]\nname = "{name}"\n{extra}\n' for name in names)
    return "a.toml", f'game = "burn-bryte"\n{body}'.encode()


def horde(first, last):
    return [f"Grub {number}" for number in range(first, last)]


async def own(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return await guild_library.own(db, GAME, Actor(club.guild.id, 0, club.gm.id))


async def leave(club, stored):
    """Store a library as an earlier release could."""
    await leave_library(club, GAME.id, json.encode(stored))


async def starts(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    return bool((await club.table()).state.tokens) and bool(club.boards())


async def test_a_library_holds_500_of_a_kind_and_its_battles_still_start(club):
    await club.slash(club.gm, "library import", file=enemies(*horde(0, 251)))
    refused = await club.slash(club.gm, "library import", file=enemies(*horde(251, 502)))
    assert "502 enemies" in refused
    assert len((await own(club)).enemies) == 251
    await club.slash(club.gm, "library import", file=enemies(*horde(251, 500)))
    assert len((await own(club)).enemies) == 500
    assert await starts(club)


@pytest.mark.parametrize("name", ["\u3000", "\u200b"])
async def test_a_scenario_cannot_be_saved_without_a_name(club, name):
    assert await starts(club)
    assert "name" in await club.slash(club.gm, "library save", name=name)
    assert not (await own(club)).scenarios


async def test_a_library_that_an_earlier_release_left_unreadable_comes_back_whole(club):
    stored = {
        "enemies": [{"name": name} for name in horde(0, 502)],
        "scenarios": [{"name": ""}, {"name": "Odd", "forces": [{"name": "Skiff", "health": 120}]}],
    }
    await leave(club, stored)
    listed = await club.slash(club.gm, "library list")
    assert "Unnamed 1 (" in listed and "120 is too high" in listed
    assert await starts(club)
    assert "Removed" in await club.slash(club.gm, "library remove", entry="Grub 7")

    files = [await one.read() for one in (await club.slash(club.gm, "library export")).handle.attachments]
    sound, damaged = (tomllib.loads(one.decode()) for one in files)
    assert len(sound["enemies"]) == 501
    assert sound["scenarios"] + damaged["scenarios"] == [{"name": "Unnamed 1"}, stored["scenarios"][1]]
    assert "Unchanged" in await club.slash(club.gm, "library import", file=("a.toml", files[0]))

    removed = await club.slash(club.gm, "library remove", entry="Odd")
    await club.tap(club.gm, removed, "Undo")
    mended = (await (await club.slash(club.gm, "library export", entry="Odd")).file()).replace(b"120", b"2")
    assert "**Replaced**: Odd" in await club.slash(club.gm, "library import", file=("a.toml", mended))
    assert [one.name for one in (await own(club)).scenarios] == ["Unnamed 1", "Odd"]


async def test_an_old_fault_does_not_block_other_changes(club):
    await leave(club, {"enemies": [{"name": "Old", "troops": "Nobody"}]})
    assert "Added: New" in await club.slash(club.gm, "library import", file=enemies("New"))


async def test_a_replacement_is_named_and_can_be_undone(club):
    await club.slash(club.gm, "library import", file=enemies("Manta", extra="health = 3"))
    before = await own(club)
    reply = await club.slash(
        club.gm, "library import", file=enemies("MANTA", "Skiff", "Ray", extra="health = 9")
    )
    assert "Added: Ray" in reply and "**Replaced**: Manta" in reply and "bundled**: Skiff" in reply
    await club.tap(club.gm, reply, "Undo")
    assert await own(club) == before


async def test_removing_takes_the_exact_name_or_the_button(club):
    await club.slash(club.gm, "library import", file=enemies("Manta Queen"))
    asked = await club.slash(club.gm, "library remove", entry="Manta")
    assert (await own(club)).enemies
    removed = await club.tap(club.gm, asked, "Manta Queen")
    assert not (await own(club)).enemies
    await club.tap(club.gm, removed, "Undo")
    assert (await own(club)).enemies


async def test_removing_an_enemy_in_use_says_what_uses_it(club):
    await club.slash(club.gm, "library import", file=enemies("Grub"))
    await club.slash(club.gm, "library import", file=enemies("Nest", "Hive", extra='troops = "grub"'))
    reply = await club.slash(club.gm, "library remove", entry="Grub")
    assert "in use by “Nest” (enemies) and “Hive” (enemies)" in reply
    assert len((await own(club)).enemies) == 3


async def test_a_refused_form_opens_again_as_it_was_typed(club):
    form = await club.slash(club.gm, "library new", kind="burn-bryte abilities")
    refused = await club.fill(
        club.gm, form, name="Ray", effect=["=invade"], details="cost: lots\nsummons: Nobody"
    )
    assert "“lots”" in refused and "“Nobody”" in refused
    form = await club.tap(club.gm, refused, "Correct it")
    assert form.modal["components"][-1]["component"]["value"].startswith("cost: lots")
    assert "Added: Ray" in await club.fill(club.gm, form, details="cost: 4\nsummons: Skiff")
    [ray] = (await own(club)).abilities
    assert (ray.name, ray.effect, ray.cost) == ("Ray", "invade", 4)


async def test_an_entry_opens_again_and_keeps_what_its_form_cannot_show(club):
    kael = GAME.bundled.characters[0]
    form = await club.tap(club.gm, await club.slash(club.gm, "library edit", entry=kael.name), "Edit")
    typed = form.modal["components"][-1]["component"]["value"]
    refused = await club.fill(club.gm, form, details=typed.replace("health: 3", "health: lots"))
    form = await club.tap(club.gm, refused, "Correct it")
    await club.fill(club.gm, form, details=typed.replace("health: 3", "health: 5"))
    assert kael.skills
    assert (await own(club)).characters == (replace(kael, health=5),)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_simple_entry_comes_back_unchanged_through_its_form(game):
    content_type = game.rules.content_type
    for kind in templates.simple_kinds(content_type):
        for entry in getattr(game.bundled, kind):
            values, unshown = json.decode(json.encode(templates.answers(content_type, kind, entry)))
            content, faults = templates.examine(content_type, kind, unshown | values)
            assert (getattr(content, kind), faults) == ((entry,), [])


async def test_faults_that_do_not_fit_a_message_come_as_a_file(club):
    reply = await club.slash(club.gm, "library import", file=enemies(*horde(0, 60), extra="speed = 13"))
    assert "60 things" in reply
    assert len((await reply.file()).splitlines()) == 60


async def test_a_truncated_library_blocks_nothing_and_is_kept_until_removed(club):
    await leave_library(club, GAME.id, b'{"enemies":[{"name":"Gr')
    assert await starts(club)
    assert "Added: Ray" in await club.slash(club.gm, "library import", file=enemies("Ray"))
    assert b"Gr" in await (await club.slash(club.gm, "library remove", entry="Damaged library")).file()


async def test_the_list_of_scenarios_says_how_many_more_there_are_and_starts_any(club):
    entries = (f'[[scenarios]]\nname = "Raid {n}"\nattacker = "2 CA"\ndefender = "2 DD"\n' for n in range(9))
    text = 'game = "space-empires"\n' + "".join(entries)
    await club.slash(club.gm, "library import", file=("raids.toml", text.encode()))
    picker = await club.slash(club.gm, "battle start")
    [menu] = picker.menus
    offered = picker.labels + [option["label"] for option in menu["options"]]
    assert {f"Raid {n}" for n in range(9)} <= set(offered)
    assert menu["placeholder"] == f"{len(menu['options'])} more scenarios"
    assert "has begun" in await club.pick(club.gm, picker, "Raid 8")
