"""Saved fleets, prizes, and the read-back wherever a fleet is typed."""

from msgspec import json

from bot.campaigns import inventory
from bot.games import SPACE_EMPIRES
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model.empires import Empire, Prize
from bot.store.campaigns import MAIN
from cogs.ui.controls import Control, Verb
from tests.cogs.plays import fleet_battle


async def kept(club, change=lambda empire: empire):
    async with club.bot.referee.store.open(club.guild.id) as db:
        row = await inventory.own_or_blank(db, SPACE_EMPIRES.keeping, club.ada.id, MAIN)
        await inventory.alter(db, SPACE_EMPIRES.keeping, row, Empire, change)
        return json.decode(row.data, type=Empire)


async def fleets(club):
    return {fleet.name: fleet.notation for fleet in (await kept(club)).fleets}


async def test_saving_over_a_fleet_says_what_it_replaced_and_can_be_undone(club):
    assert "Undo" not in (await club.slash(club.ada, "fleet save", name="Home", fleet="3 CA")).labels
    reply = await club.slash(club.ada, "fleet save", name="HOME", fleet="2 DD")
    assert "replaced **Home**: 3 CA" in reply and "Green" in reply
    await club.tap(club.ada, reply, "Undo")
    assert await fleets(club) == {"Home": "3 CA"}


async def test_deleting_takes_the_exact_name_and_can_be_undone(club):
    await club.slash(club.ada, "fleet save", name="Fleet 10", fleet="3 CA")
    asked = await club.slash(club.ada, "fleet delete", name="Fleet 1")
    assert await fleets(club)
    reply = await club.tap(club.ada, asked, "Fleet 10")
    assert "Deleted **Fleet 10**" in reply and not await fleets(club)
    await club.tap(club.ada, reply, "Undo")
    assert await fleets(club) == {"Fleet 10": "3 CA"}


async def test_a_refused_fleet_comes_back_in_a_form_and_a_modifier_can_become_tech(club):
    refused = await club.slash(club.ada, "fleet save", name="Line", fleet="6 Batleships Defense+2")
    form = await club.tap(club.ada, refused, "Edit")
    assert form.modal["components"][1]["component"]["value"] == "6 Batleships Defense+2"
    reply = await club.fill(club.ada, form, fleet="6 BB Defense+2")
    assert "raises" in reply
    await club.tap(club.ada, reply, "as tech")
    assert await fleets(club) == {"Line": "6 BB d2"}


async def test_a_prize_that_would_teach_nothing_new_is_not_spent_unasked(club):
    prize = Prize("CA a2", {Tech.ATTACK: 2})
    await kept(club, lambda _: Empire(prizes=(prize,), fielded={Tech.ATTACK: 3}))
    preview = await club.slash(club.ada, "fleet scrap", prize="CA a2")
    assert "Attack 3" in preview and (await kept(club)).prizes
    await club.tap(club.ada, await club.tap(club.ada, preview, "anyway"), "Undo")
    assert "now 1 (was 0)" in await club.slash(club.ada, "fleet tech", tech="attack", level=1)
    assert "You gain **Attack 2**" in await club.slash(club.ada, "fleet scrap", prize="CA a2")
    assert await kept(club) == Empire({Tech.ATTACK: 2})


async def test_odds_show_both_fleets_as_read(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="CA x3")
    assert "Home" in str(await club.suggest(club.ada, "odds fleets", "defender", attacker="SC"))
    refused = await club.slash(club.ada, "odds fleets", attacker="1 Batleship 2/1", defender="home")
    reply = await club.fill(club.ada, await club.tap(club.ada, refused, "Edit"), attacker="1 BB 2/1")
    assert "**Attacker**: 1 BB a2 d1" in reply and "**Defender**: 3 CA" in reply
    assert "Make them Skilled" in reply.labels


async def test_the_board_offers_ready_only_once_both_sides_have_a_fleet(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    reply = await club.fill(club.ada, await club.tap(club.ada, club.board(), "Enter fleet"), fleet="4 CA")
    assert "checking its fleet" in club.board()
    assert not any("Ready" in label for label in club.board().labels)
    preview = await club.tap(club.ada, reply, "Skilled")
    assert "4 CA skilled: Cruiser" in preview
    assert "4 CA skilled" in await club.tap(club.ada, preview, "Confirm")
    await club.slash(club.bo, "act", action="fleet", text="2 DD")
    assert "Ready: once a round" in club.board().labels and "Ready" not in club.board().labels


async def test_a_refused_fleet_is_still_there_when_the_form_is_opened_afresh(club):
    await club.slash(club.ada, "battle start", defender=club.bo)
    await club.fill(club.ada, await club.tap(club.ada, club.board(), "Enter fleet"), fleet="2 Crusers")
    for player, text in ((club.ada, "2 Crusers"), (club.bo, None)):
        form = await club.tap(player, club.board(), "Enter fleet")
        assert form.modal["components"][0]["component"].get("value") == text


async def test_the_autopilots_fleet_and_a_gms_reinforcements_are_read_back(club):
    await club.slash(club.ada, "battle start", game="space-empires", autopilot="defender")
    for fleet in ("3 CA", "DD x5 a3"):
        reply = await club.fill(club.ada, await club.tap(club.ada, club.board(), "Enter fleet"), fleet=fleet)
    assert "5 DD a1: Destroyer" in reply and "capped" in reply
    await club.tap(club.ada, club.board(), "Ready")
    reply = await club.slash(club.ada, "act", action="edit:spawn", choice="defender", text="1 BB 2/1")
    assert "1 BB a2 d1: Battleship" in reply


async def test_a_fleet_saved_from_its_read_back_takes_its_promotions_at_closing(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    reply = await club.slash(club.ada, "act", action="fleet", text="3 CA")
    reply = await club.fill(club.ada, await club.tap(club.ada, reply, "Save this fleet"), name="Home")
    assert "Saved **Home**" in reply and "Ready" in reply.labels and await fleets(club) == {"Home": "3 CA"}
    await club.slash(club.bo, "act", action="fleet", text="2 DD")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready")
    form = await club.slash(club.gm, "act", action="edit:experience")
    for choice in ("A1", "Veteran"):
        form = await club.pick(club.gm, form, choice)
    await club.tap(club.gm, form, "Confirm")
    await club.slash(club.gm, "act", action="edit:end", choice="parley")
    await club.slash(club.gm, "battle end")
    update = {"custom_id": Control(Verb.KEEP, (await club.table()).id, name="fleet")}
    await club.press(club.bo, club.posts()[-1], update)
    assert await fleets(club) == {"Home": "3 CA"}
    assert "Home is now 3 CA veteran" in await club.press(club.ada, club.posts()[-1], update)
    assert await fleets(club) == {"Home": "3 CA veteran"}


async def test_the_pace_for_play_by_post_is_one_tap_on_the_board(club):
    await fleet_battle(club, "3 CA", "3 DD")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready: until something changes")
    assert club.board().text.count("asked when something changes") == 2
