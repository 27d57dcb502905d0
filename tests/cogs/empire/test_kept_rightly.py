"""What typed and saved fleets leave in an empire is what the player was told."""

import pytest
from msgspec.structs import replace

from bot.space_empires.rules.enums import Gain, Tech
from bot.space_empires.rules.model.empires import Prize
from cogs.ui.controls import Control, Verb
from tests.cogs.empire.empires import change, close, lose, muster, part, rig, stored, undo
from tests.cogs.plays import finish, fleet_battle


async def fleets(club):
    return {fleet.name: fleet.notation for fleet in (await stored(club, club.ada)).fleets}


async def update(club):
    button = {"custom_id": Control(Verb.KEEP, (await club.table()).id, name="fleet")}
    return await club.press(club.ada, club.posts()[-1], button)


def gain_tactics(battle):
    battle.sides[0].gains = (Gain(Tech.TACTICS, 1),)


async def test_a_battle_still_counts_after_an_empires_first_change_is_undone(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    first = await club.slash(club.ada, "fleet tech", tech="attack", level=1)
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="fleet", text="3 CA")
        await club.slash(player, "act", action="ready")
    assert "Undone" in await club.tap(club.ada, first, "Undo")
    await rig(club, gain_tactics)
    await part(club)
    await close(club)
    assert (await stored(club, club.ada)).tech == {Tech.TACTICS: 1}


@pytest.mark.parametrize(("first", "then", "left"), [(1, 1, "1 CA"), (3, -3, "3 CA")])
async def test_a_saved_fleet_takes_the_last_result_after_an_ending_is_undone(club, first, then, left):
    await club.slash(club.ada, "fleet save", name="Home", fleet="3 CA")
    await muster(club, "Home", "3 DD")
    await rig(club, lose("A1", first))
    await rig(club, gain_tactics)
    await part(club)
    await update(club)
    assert await fleets(club) != {"Home": "3 CA"}
    await undo(club)
    assert await fleets(club) == {"Home": "3 CA"} and not (await stored(club, club.ada)).tech
    await rig(club, lose("A1", then))
    await part(club)
    await update(club)
    await close(club)
    assert await fleets(club) == {"Home": left} and (await stored(club, club.ada)).tech == {Tech.TACTICS: 1}


async def test_a_kept_card_that_is_not_played_is_in_hand(club):
    await fleet_battle(club, "Self Destruct, Warrior Race, 3 CA", "3 DD")
    kept = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), "Keep these cards")
    saved = await club.fill(club.ada, await club.tap(club.ada, kept, "Save this fleet"), name="Home")
    assert "Self Destruct (armed" in kept and "Self Destruct (armed" in saved
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready, on standing orders")
    await finish(club)
    await close(club)
    assert (await stored(club, club.ada)).cards == ("Self Destruct", "Warrior Race")


async def test_a_saved_fleet_never_holds_the_empires_cards(club):
    await club.slash(club.ada, "fleet save", name="Earlier", fleet="Self Destruct, Giant Race, 2 DD")
    for card in ("Warrior Race", "Self Destruct"):
        await club.slash(club.ada, "fleet card", card=card)
    await club.slash(club.ada, "fleet save", name="Typed", fleet="Warrior Race, 1 BB")
    await fleet_battle(club, "3 CA", "3 DD")
    form = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), "Save this fleet")
    assert form.modal["components"][1]["component"]["value"] == "3 CA"
    assert "Warrior Race" in await club.fill(club.ada, form, name="Home")
    assert await fleets(club) == {"Earlier": "Giant Race, 2 DD", "Typed": "1 BB", "Home": "3 CA"}


async def test_a_prizes_tech_is_not_its_captors_until_it_is_scrapped(club):
    prize = Prize("CA a2 move3", {Tech.ATTACK: 2, Tech.MOVE: 3})
    await change(club, club.ada, lambda empire, _: replace(empire, prizes=(prize,)))
    await muster(club, "1 CA a2 move3 prize, 1 SC", "1 SC")
    await part(club)
    assert "1 CA a2 move3 prize" in (await club.table()).view().attacker.survivors
    await close(club)
    assert "**Attack 1**, **Move 2**" in await club.slash(club.ada, "fleet scrap", prize="CA a2 move3")


@pytest.mark.parametrize(
    ("fielded", "fleet"), [({Tech.TACTICS: 1}, ""), ({}, ", 1 SC t1"), ({Tech.TACTICS: 1}, ", 1 SC t2 prize")]
)
async def test_captured_tech_is_one_above_what_the_empire_has_fielded(club, fielded, fleet):
    await change(club, club.ada, lambda empire, _: replace(empire, fielded=fielded))
    await club.slash(club.bo, "fleet tech", tech="tactics", level=2)
    await fleet_battle(club, f"1 Tran gc3, 6 Grav{fleet}", "none", colony=3)
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready, on standing orders")
    await finish(club)
    await close(club)
    assert (await stored(club, club.ada)).tech == {Tech.TACTICS: 2}
