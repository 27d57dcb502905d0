"""An empire's tech, cards and prizes are each kept once, whichever way they are changed."""

from msgspec import json
from msgspec.structs import replace

from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model.empires import Prize
from cogs.space_empires.own_empire import of_books
from tests.cogs.empire.empires import change, give_roster, groups, stored


async def holdings(club):
    return await club.tap(club.ada, await club.slash(club.ada, "empire"), "Tech, cards")


def test_an_empire_of_an_earlier_release_has_its_tech_and_cards_in_its_books():
    old = b'{"tech":{"attack":2},"fleets":[{"name":"Home","notation":"3 CA"}],"cards":["Warrior Race"]}'
    empire = json.decode(old, type=KeptEmpire)
    assert (empire.books.estate.tech, empire.books.estate.cards) == ({"attack": 2}, ("Warrior Race",))
    assert json.encode(empire.with_books(empire.books)) == old


async def test_the_panel_and_the_commands_change_the_same_tech_and_cards(club):
    form = await club.tap(club.ada, await holdings(club), "Set tech")
    refused = await club.fill(club.ada, form, tech="Attack 2, Shipyard 2, Warp 9")
    form = await club.tap(club.ada, refused, "Back to the form")
    assert form.modal["components"][0]["component"]["value"].endswith("Warp 9")
    screen = await club.fill(club.ada, form, tech="Attack 2, Shipyard 2")
    await club.fill(club.ada, await club.tap(club.ada, screen, "Add cards"), cards="warrior race, 68")
    assert "(was 2)" in await club.slash(club.ada, "fleet tech", tech="attack", level=1)
    await club.pick(club.ada, await holdings(club), "Discard Self Destruct")
    empire = await stored(club, club.ada)
    assert (empire.books.estate.tech, empire.cards) == ({"attack": 1, "shipyard": 2}, ("Warrior Race",))
    assert json.encode(empire).count(b"Warrior Race") == json.encode(empire).count(b'"attack"') == 1
    assert "Warrior Race" not in await club.slash(club.bo, "empire")


async def test_during_a_game_setting_tech_is_an_adjustment_with_a_reason(club):
    await change(club, club.ada, of_books(lambda books, _: replace(books, playing=True)))
    assert "needs a reason" in await club.slash(club.ada, "fleet tech", tech="attack", level=1)
    await club.slash(club.ada, "fleet tech", tech="attack", level=1, reason="Forgot it in phase 2")
    assert "Forgot it in phase 2" in (await stored(club, club.ada)).books.entries[-1].text


async def test_prizes_join_a_roster_once_and_can_be_scrapped_from_it(club):
    prizes = (Prize("CA a2", {Tech.ATTACK: 2}), Prize("DD d1", {Tech.DEFENSE: 1}))
    await change(club, club.ada, lambda empire, _: replace(empire, prizes=prizes))
    await give_roster(club, club.ada, "SC#1, DD#2 d1 prize")
    assert not (await stored(club, club.ada)).prizes
    assert [name for name, one in (await groups(club, club.ada)).items() if one.prize] == ["DD#2", "CA#1"]
    assert "**Attack 1**" in await club.slash(club.ada, "fleet scrap", prize="CA a2")
    await club.slash(club.ada, "fleet lose", prize="DD d1")
    assert list(await groups(club, club.ada)) == ["SC#1"]


async def test_a_scrapped_prize_teaches_its_beam_and_nothing_that_a_card_forbids(club):
    await give_roster(club, club.ada, "Homeworld: SY, BB tractor prize, R a1 prize")
    await club.slash(club.ada, "fleet card", card="House of Speed")
    assert "**Tractor Beam 1**" in await club.slash(club.ada, "fleet scrap", prize="BB tractor")
    gained = await club.slash(club.ada, "fleet scrap", prize="R a1")
    assert "**Attack 1**" in gained and "Cloak" not in gained
