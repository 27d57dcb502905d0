"""One hand of cards, in two battles at once."""

import pytest
from msgspec.structs import replace

from bot.space_empires.rules.units.cards import CardOrder
from bot.space_empires.rules.view.cards import own_cards, spent_cards
from tests.cogs.empire.attacks import attack, defend, threads
from tests.cogs.empire.empires import give_roster, muster, rig, stored, undo

CARD = "Red Squadron"


def arm(battle):
    battle.owner(0).orders = replace(battle.owner(0).orders, cards=(CardOrder(CARD),))


@pytest.mark.parametrize("copies", [1, 3])
async def test_each_copy_of_a_card_is_played_in_only_one_of_two_attacks(club, copies):
    await give_roster(club, club.ada, "Sol: CV#1, F#1 x3, CV#2, F#2 x3")
    await give_roster(club, club.bo, "Vega: SC#1\nRigel: SC#2")
    for _ in range(copies):
        await club.slash(club.ada, "fleet card", card=CARD)
    await attack(club, "CV#1 F#1")
    await attack(club, "CV#2 F#2", "Rigel")
    played = []
    for place, channel in (("Vega", None), ("Rigel", *threads(club))):
        await rig(club, arm, channel)
        await club.tap(club.bo, await defend(club, place, channel), "Fight")
        played += spent_cards((await club.table(channel)).state, 0)
    assert played and len(played) + len((await stored(club, club.ada)).cards) == copies


async def test_a_card_played_in_a_battle_that_goes_on_leaves_the_other_until_that_is_undone(club):
    await give_roster(club, club.ada, "Sol: BB#1, BB#2")
    await give_roster(club, club.bo, "Vega: BB#1")
    await club.slash(club.ada, "fleet card", card="Self Destruct")
    await muster(club, "Concealed Minefield, 1 BB", "1 BB")
    await attack(club, "BB#2", pace="once-a-round")
    [thread] = threads(club)
    await club.tap(club.bo, await defend(club, "Vega", thread), "Fight")

    async def hand():
        return [card.name for card in own_cards((await club.table()).state, 0)]

    await rig(club, lambda battle: None)
    assert sorted(await hand()) == ["Concealed Minefield", "Self Destruct"]
    await rig(
        club, lambda battle: battle.set_cards(replace(one, spent=True) for one in battle.cards.held), thread
    )
    await club.tap(club.ada, club.board(), "Act")
    assert await hand() == ["Concealed Minefield"]
    await undo(club)
    assert await hand() == ["Concealed Minefield"]
    await rig(
        club, lambda battle: battle.set_cards(replace(one, spent=False) for one in battle.cards.held), thread
    )
    await club.tap(club.ada, club.board(), "Act")
    assert sorted(await hand()) == ["Concealed Minefield", "Self Destruct"]
