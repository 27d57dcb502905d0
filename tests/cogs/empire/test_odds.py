"""Odds for a saved fleet are those of the battle that it would fight."""

from tests.cogs.empire.empires import give_roster


async def test_a_saved_fleet_brings_the_askers_cards_to_the_odds_and_a_typed_one_does_not(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="3 CA")
    for card in ("Warrior Race", "Self Destruct"):
        await club.slash(club.ada, "fleet card", card=card)
    saved = await club.slash(club.ada, "odds fleets", attacker="Home", defender="3 CA")
    attacker, defender = (
        line for line in saved.text.splitlines() if line.startswith(("**Attacker**:", "**Defender**:"))
    )
    assert "Warrior Race" in attacker and "Self Destruct" in attacker and "Race" not in defender
    typed = await club.slash(
        club.ada, "odds fleets", attacker="Warrior Race, Self Destruct held, 3 CA", defender="3 CA"
    )
    assert attacker in typed and defender in typed


async def test_counters_and_places_mean_the_askers_own_groups(club):
    await give_roster(club, club.ada, "Vega: CA#1 x3 a1 elite, Base#1\nRigel: DD#2 x2")

    async def odds(attacker, defender="2 SC", member=club.ada):
        return await club.slash(member, "odds fleets", attacker=attacker, defender=defender)

    for named in ("CA#1", "vega"):
        reply = await odds(named)
        assert "**Attacker**: 3 CA a1 elite (" in reply and "your roster's" in reply
    assert "This would show the whole channel" in await club.tap(club.ada, reply, "Fight it")
    assert "1 Base" in await odds("2 SC", "Vega")
    assert "You have no DD" in await odds("CA#1 DD#5")
    for plain in (await odds("CA#4"), await odds("1 CA#1"), await odds("CA#1", member=club.bo)):
        assert "**Attacker**: 1 CA" in plain and "roster" not in plain
