"""Odds for a saved fleet are those of the battle that it would fight."""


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
