"""A guild's quota, and making room."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.archives import zip_file
from bot.battles.record import Record
from bot.games import GAMES
from bot.store.disk import space
from tests.cogs.plays import ship_battle, snapshot, tap_on
from tests.cogs.test_journal import journal, narrate

BOTS = {"scenario": "tannhill-gap", "autopilot": "attacker defender"}


async def stored(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return await space.used(db), await space.closed_battles(db)


@pytest.fixture
async def full(club):
    """Two closed battles, a live one, and no room."""
    for _ in range(2):
        await club.slash(club.gm, "battle start", **BOTS)
        await club.slash(club.gm, "battle end")
    await ship_battle(club)
    club.bot.referee.quota = (await stored(club))[0]
    return club.guild.create_text_channel("other")


async def test_at_the_quota_live_battles_go_on_and_nothing_new_is_added(club, full):
    battle = await (await club.slash(club.gm, "battle export")).file()
    campaign = await (await club.slash(club.gm, "campaign export", campaign="Burn Bryte")).file()
    for name, options in (
        ("battle start", BOTS),
        ("battle import", {"file": ("b.json", battle)}),
        ("campaign import", {"file": ("c.json", campaign)}),
    ):
        assert "/setup storage" in await club.slash(club.gm, name, full, **options)
    assert not club.posts(full)
    before = await snapshot(club)
    await tap_on(club)
    assert await snapshot(club) != before
    assert (await stored(club))[1] == [1, 2]
    elsewhere = club.another()
    assert "has begun" in await elsewhere.slash(elsewhere.gm, "battle start", **BOTS)


async def test_an_admin_exports_old_battles_and_then_deletes_them(club, full):
    page = await club.slash(club.admin, "setup storage")
    assert "No battle can be added" in page
    exported = await club.tap(club.admin, page, "Export the oldest 2")
    zipped = ZipFile(BytesIO(await exported.file()))
    files = [zipped.read(name) for name in zipped.namelist()]
    assert [Record(data, GAMES).verify() > 0 for data in files] == [True, True]
    assert (await stored(club))[1] == [1, 2]

    assert "Deleted 2 battles" in await club.tap(club.admin, exported, "Delete 2 battles")
    assert (await stored(club))[1] == []
    assert (await club.table()).id == 3
    assert "Imported" in await club.slash(club.gm, "battle import", full, file=("b.json", files[0]))
    assert "Deleted 0 battles" in await club.tap(club.admin, exported, "Delete 2 battles")


async def test_only_what_was_exported_is_deleted(club, full, monkeypatch):
    monkeypatch.setattr(zip_file, "LARGEST_FILE", 1)
    exported = await club.tap(club.admin, await club.slash(club.admin, "setup storage"), "Export")
    assert "all that fit" in exported
    await club.tap(club.admin, exported, "Delete 1 battle")
    assert (await stored(club))[1] == [2]


async def test_a_member_sees_the_figures_and_can_delete_nothing(club, full):
    page = await club.slash(club.ada, "setup storage")
    assert "2 closed battles" in page
    assert not page.buttons
    picked = await club.pick(club.admin, await club.slash(club.admin, "setup storage"), "Tannhill")
    assert "needs Manage Server" in await club.press(club.ada, picked, picked.button("Delete 1 battle"))
    assert (await stored(club))[1] == [1, 2]


async def test_what_was_narrated_in_a_deleted_battle_stays_in_the_journal(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    for text in ("Yield!", "Never said"):
        await narrate(club, text)
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    exported = await club.tap(club.admin, await club.slash(club.admin, "setup storage"), "Export")
    await club.tap(club.admin, exported, "Delete 1 battle")
    left = await journal(club, club.ada, campaign="Burn Bryte")
    assert "Yield!" in left and "Never said" not in left and "Toll Road" not in left
