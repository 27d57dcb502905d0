"""The journal: narration, called rolls, rewards, battles and GM notes, and their recap."""

import json
import re
from datetime import date
from io import BytesIO
from zipfile import ZipFile

from PIL import Image

from bot.archives.days import day_meant
from bot.campaigns import journalling
from bot.render.picture import encode
from bot.store.disk import files
from tests.cogs.club import HOUR
from tests.cogs.plays import fleet_battle, ship_battle
from tests.cogs.sheets import form, saga

PICTURE = ("dock.png", encode(Image.new("RGB", (64, 48), "teal")))


async def narrate(club, text, channel=None, **more):
    return await form(
        club, club.gm, await club.slash(club.gm, "gm narrate", channel), "What", text=text, **more
    )


async def journal(club, member, **options):
    return await club.tap(member, await club.slash(member, "campaign show", **options), "Journal")


async def recap(club, member, answers=(), **options):
    reply = await form(club, member, await journal(club, member, **options), "Recap", **dict(answers))
    return (await reply.file()).decode("utf-8-sig")


def headings(text):
    return re.findall(r"^\d\d:\d\d  (.*)", text, re.MULTILINE)


async def an_evening(club):
    await saga(club)
    await narrate(club, "Rain.\n21:00  Reward\n# @everyone", picture=PICTURE, alt="A wet dock")
    await form(club, club.gm, await journal(club, club.gm), "Add a GM note", text="Mara is the spy")
    await narrate(club, "Papers, please.", speaker="Mara")
    await form(club, club.gm, await club.slash(club.gm, "gm call"), "Call", who=["#1"], skill=["stealth"])
    await club.tap(club.ada, club.said("calls for a roll")[0], "Roll for Wren")
    await ship_battle(club, club.ada)
    await narrate(club, "Yield!", speaker="Captain")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.ada, "crew advance", argent=500)


EVENING = ["Narration", "Mara says", "Roll", "Battle", "Captain says", "Reward"]


async def test_an_evening_is_told_in_order_and_its_notes_only_to_gms(club):
    await an_evening(club)
    assert club.said("Rain")[0].alts == ["A wet dock"] and "**Mara**" in club.said("Papers")[0]
    for member in (club.ada, club.gm, club.admin):
        told = await recap(club, member)
        assert headings(told) == EVENING and "spy" not in told and "[Picture: A wet dock]" in told
    assert "Mara is the spy" in await recap(club, club.gm, {"for": ["whole"]})
    assert headings(await recap(club, club.ada, {"from": "2", "to": "3"})) == EVENING[1:3]
    await club.wait(7 * 24 * HOUR)
    await narrate(club, "A week on.")
    assert headings(await recap(club, club.ada)) == ["Narration"]
    assert headings(await recap(club, club.ada, {"from": "", "to": "2027-01-15"})) == EVENING
    assert headings(await recap(club, club.ada, {"from": "the start", "to": "Yesterday"})) == EVENING
    assert b"spy" not in await (await club.slash(club.ada, "campaign export")).file()


def test_a_day_is_read_as_people_type_it():
    friday = date(2027, 1, 15)
    back = {"today": 0, "fri": 0, "last friday": 7, "sunday": 5, "2 weeks ago": 14, "last week": 7}
    back |= {"three days ago": 3, "14th jan": 1, "december 31": 15, "2027-01-05": 10, "5 jan, 2027": 10}
    assert {typed: (friday - day_meant(typed, friday)).days for typed in back} == back
    assert not any(day_meant(typed, friday) for typed in ("3/4", "3/4/2027", "many days ago", "31 feb"))


async def test_the_journal_survives_a_file_and_a_deletion_but_not_being_forgotten(club):
    await an_evening(club)
    whole = await recap(club, club.gm, {"for": ["whole"]})
    data = await (await club.slash(club.gm, "campaign export")).file()
    other = club.another()
    await other.slash(other.gm, "campaign import", file=("c.json", data))
    assert await recap(other, other.gm, {"for": ["whole"]}, campaign="Saga") == whole
    entry = await other.pick(other.gm, await journal(other, other.gm, campaign="Saga"), "1 · Narration")
    assert entry.alts == ["A wet dock"]
    removed = await club.tap(
        club.gm, await club.pick(club.gm, await journal(club, club.gm), "GM note"), "Remove"
    )
    assert "spy" not in removed and "spy" in await club.tap(club.gm, removed, "Undo")
    mine = json.loads(await (await club.slash(club.ada, "privacy export")).file())
    assert [one["entry"]["kind"] for one in mine["journal"]] == ["roll", "reward"]
    await club.tap(club.gm, await club.slash(club.gm, "privacy forget"), "Forget me")
    assert headings(await recap(club, club.ada)) == ["Battle", "Reward"]
    stored = files.path(club.data_dir, club.guild.id).read_bytes()
    assert b"Mara" not in stored and b"JFIF" not in stored


async def test_what_is_undone_is_not_told(club):
    await fleet_battle(club, "3 CA", "3 DD")
    await narrate(club, "A comet", picture=PICTURE)
    assert "A comet" in await recap(club, club.ada) and club.said("shows")[0].alts
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert "A comet" not in await recap(club, club.ada) and not club.said("shows")
    await club.tap(club.gm, club.board(), "Take back the undo")
    assert [one.alts for one in club.said("shows")] == [["A picture for this: A comet"]]


async def narration_that_waits(club):
    await club.slash(club.gm, "battle start", attacker=club.gm, defender=club.bo)
    await narrate(club, "A comet", picture=PICTURE, alt="Its tail")
    await narrate(club, "Turn back", speaker="Mara")
    assert "with a picture" in club.board() and not club.said("shows")


async def test_narration_that_a_rival_agrees_to_keeps_its_picture_speaker_and_author(club):
    await narration_that_waits(club)
    await club.tap(club.bo, club.board(), "Agree")
    told = await recap(club, club.bo)
    assert headings(told) == ["Battle", "Narration", "Mara says"] and "[Picture: Its tail]" in told
    assert club.said("shows")[0].alts == ["Its tail"]
    await club.tap(club.gm, await club.slash(club.gm, "privacy forget"), "Forget me")
    assert headings(await recap(club, club.bo)) == ["Battle"]
    assert b"JFIF" not in files.path(club.data_dir, club.guild.id).read_bytes()


async def test_narration_that_is_declined_shows_no_picture(club):
    await narration_that_waits(club)
    await club.tap(club.bo, club.board(), "Decline")
    assert headings(await recap(club, club.bo)) == ["Battle"] and not club.said("shows")


async def test_a_recap_says_in_plain_text_what_a_closed_battle_carried_over(club):
    await saga(club)
    await ship_battle(club, club.ada)
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    assert "carried over" not in await recap(club, club.ada)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    told = await recap(club, club.ada)
    assert "What carried over:\n    - Wren: 2 Nova Points" in told


async def test_a_gift_is_recorded_for_its_two_players_until_one_tells_the_table(club):
    await saga(club)
    await narrate(club, "Dawn")
    await club.slash(club.bo, "crew add", character="Kael")
    await club.slash(club.cy, "crew add", character="Rook")
    found = await club.slash(club.gm, "crew equip", equipment="Keycard", character="Wren")
    await club.tap(club.gm, found, "Tell the table")
    carried = await club.tap(club.ada, await club.slash(club.ada, "crew show"), "Things")
    gave = await form(club, club.ada, await club.pick(club.ada, carried, "Keycard"), "Give", to=["#2"])
    gift = "Wren gave Keycard to Kael."
    read = [gift in await journal(club, member) for member in (club.ada, club.bo, club.gm, club.cy)]
    assert read == [True, True, True, False] and not club.said(gift)
    await club.tap(club.ada, gave, "Tell the table")
    told = await recap(club, club.cy)
    assert club.said(gift) and gift in told and "Wren gains Keycard." in told


async def test_a_gm_hears_that_the_journal_is_full_and_makes_room(club, monkeypatch):
    await saga(club)
    await narrate(club, "Rain")
    monkeypatch.setattr(journalling, "MOST_ENTRIES", 1)
    for _ in range(2):
        await club.slash(club.ada, "crew advance", argent=5)
    [warning] = club.said("not in the journal")
    assert club.said("found the journal full")
    assert "Only a GM" in await club.tap(club.ada, warning, "Make room")
    offer = await club.tap(club.gm, warning, "Make room")
    assert b"Rain" in await offer.file()
    await club.tap(club.gm, await club.tap(club.gm, offer, "Remove them"), "Undo")
    await ship_battle(club, club.ada)
    await narrate(club, "Hail")
    assert "not in the journal" in club.board() and "Rain" in await recap(club, club.gm)
    offer = await club.tap(club.gm, await journal(club, club.gm), "Make room")
    await club.tap(club.gm, offer, "Remove them")
    await narrate(club, "Thunder")
    told = await recap(club, club.gm)
    assert "Thunder" in told and "Rain" not in told


async def test_an_undone_reward_is_not_told_and_a_gms_gift_is_private(club):
    await saga(club)
    await narrate(club, "Dawn")
    await club.tap(club.ada, await club.slash(club.ada, "crew advance", argent=500), "Undo")
    await club.slash(club.gm, "crew equip", equipment="Secret letter", character="Wren")
    await club.slash(club.bo, "crew add", character="Kael")
    assert "Secret letter" in await journal(club, club.ada) and "500" not in await journal(club, club.gm)
    assert "Secret letter" not in await journal(club, club.bo)
    assert headings(await recap(club, club.gm)) == ["Narration"]


async def test_what_was_told_in_another_channel_stays_there(club):
    await club.slash(club.gm, "campaign gm", member=club.gm, campaign="Burn Bryte")
    await club.slash(club.ada, "crew add", character="Kael")
    await narrate(club, "A whisper", club.guild.create_text_channel("aside"))
    read = await journal(club, club.ada)
    assert "whisper" not in read and "other channels" in read and "whisper" in await journal(club, club.gm)


async def test_narration_goes_on_with_pictures_off_and_a_full_journal(club, monkeypatch):
    await saga(club)
    await narrate(club, "Rain", picture=PICTURE, alt="A wet dock")
    await club.slash(club.admin, "setup server", text_only=True)
    entry = await club.pick(club.gm, await journal(club, club.gm), "Narration")
    assert "Picture: A wet dock" in entry and not entry.alts
    monkeypatch.setattr(journalling, "MOST_ENTRIES", 1)
    assert "not in the journal" in await narrate(club, "Thunder") and club.said("Thunder")
    assert "is full" in await form(club, club.gm, await journal(club, club.gm), "Add a GM note", text="No")
    club.bot.referee.quota = 1
    assert "has filled its" in await journal(club, club.gm)


async def test_a_refused_number_is_named_without_its_labels_legend(club):
    await saga(club)
    refused = await form(club, club.gm, await club.slash(club.gm, "gm call"), "Call", complexity="three")
    assert "Complexity cannot be three." in refused


async def test_a_file_past_discords_limit_comes_as_a_zip(club, monkeypatch):
    await saga(club)
    await narrate(club, "Rain. " * 100)
    monkeypatch.setattr("cogs.ui.layout.LARGEST_SENT", 400)
    reply = await form(club, club.gm, await journal(club, club.gm), "Recap")
    assert b"Rain. " * 99 in ZipFile(BytesIO(await reply.file())).read("recap.txt")
    monkeypatch.setattr("cogs.ui.layout.LARGEST_SENT", 100)
    assert "too large for Discord" in await form(club, club.gm, await journal(club, club.gm), "Recap")
