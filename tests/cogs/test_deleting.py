"""What is deleted can be restored for 30 days and then goes, and nothing is filed under what is gone."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.store.disk import files
from tests.cogs.club import HOUR, Seen
from tests.cogs.plays import fleet_battle, ship_battle

DAY = 24 * HOUR


async def make(club, name="Saga", game="burn-bryte", channel=None, **options):
    return await club.slash(club.gm, "campaign new", channel, name=name, game=game, **options)


async def delete(club, name="Saga"):
    reply = await club.slash(club.gm, "campaign delete", campaign=name)
    if "Delete it" in reply.labels:
        await club.tap(club.gm, reply, "Delete it")
    return Seen(club.env, club.env.backend.get_message(club.channel.id, reply.id))


async def deleted_things(club, member):
    return await club.tap(member, await club.slash(member, "campaign list"), "Deleted things")


async def restore(club, member, name):
    return await club.pick(member, await deleted_things(club, member), name)


def on_disk(club):
    path = files.path(club.data_dir, club.guild.id)
    return b"".join(one.read_bytes() for one in (path, path.with_suffix(".db-wal")) if one.exists())


async def test_making_importing_or_picking_a_campaign_elsewhere_leaves_a_channel_as_it_was(club):
    friday = club.guild.create_text_channel("friday")
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Tuesday")
    await ship_battle(club)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await make(club, channel=friday)
    await club.slash(club.gm, "ship new", friday, model="Wayfarer", name="Friday")
    data = await (await club.slash(club.gm, "campaign export", friday)).file()
    imported = await club.slash(club.gm, "campaign import", file=("c.json", data))
    await club.slash(club.gm, "campaign pick", friday, campaign="Saga")
    assert "Tuesday" in await club.slash(club.gm, "ship show")
    await club.slash(club.gm, "campaign pick", campaign="Saga")
    assert "Friday" in await club.slash(club.gm, "ship show")
    assert "at home in" in await club.tap(club.gm, imported, "Use it in this channel")
    assert "Campaign: Saga 2" in await club.slash(club.ada, "ship show")


async def test_nothing_is_filed_under_a_deleted_campaign(club):
    await make(club)
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada)
    called_off = await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    gone = await club.slash(club.ada, "crew delete", character="Wren")
    await delete(club)
    assert "has been deleted" in await club.tap(club.gm, called_off, "take it up again")
    assert "has been deleted" in await club.tap(club.ada, gone, "Undo")
    await restore(club, club.gm, "Saga")
    assert "Undone" in await club.tap(club.ada, gone, "Undo")
    assert "goes on" in await club.tap(club.gm, called_off, "take it up again")
    assert [loan.name for loan in (await club.table()).saved.loans] == ["Wren"]


async def test_a_restored_campaign_takes_no_name_or_home_from_a_new_one(club):
    await make(club)
    await club.slash(club.gm, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "ship new", model="Wayfarer")
    gone = await delete(club)
    await make(club, "SAGA")
    assert "new campaign called" in await club.tap(club.gm, gone, "Undo")
    assert not (await deleted_things(club, club.ada)).menus
    back = await restore(club, club.gm, "Saga")
    assert "now called Saga 2" in back and "no home channel" in back
    assert "Wren" in await club.slash(club.gm, "campaign show", campaign="Saga 2")


async def test_forgetting_one_member_of_a_deleted_campaign_leaves_the_others_things(club):
    await make(club)
    for member, name in ((club.ada, "Wrenna"), (club.bo, "Odile")):
        await club.slash(member, "crew add", character="Kael", name=name)
    gone = await delete(club)
    [own] = json.loads(await (await club.slash(club.ada, "privacy export")).file())["belongings"]
    assert own["campaign"] == "Saga" and own["deleted_at"]
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    assert b"Wrenna" not in on_disk(club)
    assert "Undone" in await club.tap(club.gm, gone, "Undo")
    assert "Odile" in await club.slash(club.bo, "crew show")


async def test_each_owner_can_get_their_empire_from_a_deleted_campaign(club):
    await make(club, game="space-empires")
    await club.slash(club.ada, "fleet save", name="Surprise", fleet="6 Raiders")
    await club.slash(club.bo, "fleet save", name="Picket", fleet="2 SC")
    await delete(club)
    [notice] = club.said("deleted the campaign")
    listed = await club.tap(club.ada, notice, "Deleted things")
    data = await (await club.pick(club.ada, listed, "Your things in Saga")).file()
    assert b"Surprise" in data and b"Picket" not in data
    assert b"Picket" in await (await club.slash(club.bo, "campaign export", campaign="Saga")).file()
    await club.slash(club.ada, "campaign import", file=("c.json", data), into="Space Empires 4X")
    assert "Surprise" in await club.slash(club.ada, "fleet show")


async def test_deleted_things_are_their_owners_for_30_days_and_then_leave_the_disk_unasked(club):
    await make(club, "Sagaland", home=False)
    await club.slash(club.ada, "crew add", character="Kael", name="Wrenna")
    await club.slash(club.ada, "fleet save", name="Vanguard", fleet="3 CA")
    await club.slash(club.ada, "ship new", model="Wayfarer", name="Heronsby")
    toml = b'game = "burn-bryte"\n[[enemies]]\nname = "Grubling"\n'
    await club.slash(club.ada, "library import", file=("a.toml", toml))
    names = ["Wrenna", "Vanguard", "Heronsby", "Grubling"]

    async def delete_all():
        assert "Deleted things" in (await club.slash(club.ada, "crew delete", character="Wrenna")).labels
        assert "Deleted things" in (await club.slash(club.ada, "fleet delete", name="Vanguard")).labels
        assert "Deleted things" in (await club.slash(club.ada, "ship retire")).labels
        await club.slash(club.ada, "library remove", entry="Grubling")

    await delete_all()
    await club.wait(29 * DAY)
    theirs = await deleted_things(club, club.bo)
    assert not [name for name in ("Wrenna", "Vanguard", "Grubling") if name in theirs]
    for name in names:
        assert f"{name} is back" in await restore(club, club.ada, name)
    assert "Vanguard" in await club.slash(club.ada, "fleet show")
    await delete_all()
    await delete(club, "Sagaland")
    await club.restart()
    await club.wait(29 * DAY)
    assert all(name.encode() in on_disk(club) for name in (*names, "Sagaland"))
    await club.wait(DAY)
    assert not [name for name in (*names, "Sagaland") if name.encode() in on_disk(club)]


async def test_undoing_a_first_change_to_an_empire_leaves_it_lent(club):
    first = await club.slash(club.ada, "fleet tech", tech="attack", level=2)
    await fleet_battle(club, "3 CA", "3 DD")
    assert "Undone" in await club.tap(club.ada, first, "Undo")
    assert club.ada.id in [loan.owner for loan in (await club.table()).saved.loans]
    assert "Attack 2" not in await club.slash(club.ada, "fleet show")


async def test_owners_take_back_what_is_in_a_channel_that_the_bot_cannot_see(club):
    hidden = club.guild.create_text_channel("hidden")
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada, channel=hidden)
    assert not (await club.slash(club.ada, "crew delete", character="Wren")).buttons
    club.env.inject_error("GET", f"/channels/{hidden.id}", status=403, code=50001, times=99)
    refused = await club.slash(club.ada, "crew delete", character="Wren")
    assert "Only a GM" in await club.tap(club.bo, refused, "Take Wren back")
    assert "free again" in await club.tap(club.ada, refused, "Take Wren back")
    await ship_battle(club, club.ada)
    assert [loan.name for loan in (await club.table()).saved.loans] == ["Wren"]
    assert not (await club.table(hidden)).saved.loans


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE belongings SET campaign = 99",
        "UPDATE belongings SET name_key = 'wren'",
        "UPDATE campaigns SET name_key = 'saga'",
        "UPDATE campaigns SET data = CAST(json_set(CAST(data AS TEXT), '$.home', 5) AS BLOB)",
        "INSERT INTO battles (channel, data, campaign) VALUES (1, '', 99)",
        "UPDATE campaigns SET deleted_at = 1; UPDATE belongings SET deleted_at = NULL",
    ],
)
async def test_the_database_itself_refuses_orphans_and_doubles(club, statement):
    for name in ("Saga", "Epic"):
        await make(club, name)
    for name in ("Wren", "Odile"):
        await club.slash(club.ada, "crew add", character="Kael", name=name)
    with closing(sqlite3.connect(files.path(club.data_dir, club.guild.id))) as db:
        db.execute("PRAGMA foreign_keys = ON")
        with pytest.raises(sqlite3.IntegrityError):
            db.executescript(statement)
