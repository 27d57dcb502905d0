"""Intelligence is a copy of what a battle showed."""

from msgspec import json

from tests.cogs.empire.empires import close, give_roster, muster, part, stored


async def report(club, member):
    return await club.tap(member, await club.slash(member, "empire"), "Intelligence")


async def meet(club, attacker, defender):
    await muster(club, attacker, defender)
    if not (await club.table()).battle.over:
        await part(club)
    await close(club)


async def test_it_holds_what_was_shown_and_never_follows_the_roster(club):
    await give_roster(club, club.ada, "Vega: CA#1 x3 a1 terraform1, BB#1 a2")
    await give_roster(club, club.bo, "Deneb: DD#1 x2, Base#1")
    for card in ("Warrior Race", "Self Destruct"):
        await club.slash(club.ada, "fleet card", card=card)
    await meet(club, "CA#1", "Deneb")
    before = await report(club, club.bo)
    assert "CA\\#1 ×3 a1" in before and "Deneb" in before and "<t:1800000000:R>" in before
    kept = json.encode((await stored(club, club.bo)).intelligence).lower()
    assert not [
        secret for secret in (b"vega", b"bb", b"terraform", b"destruct", b'"attack":2') if secret in kept
    ]
    await give_roster(club, club.ada, "CA#1 x6 a2")
    assert (await report(club, club.bo)).text == before.text
    assert "Intelligence" not in (await club.slash(club.cy, "empire")).labels


async def test_a_fleet_that_was_never_revealed_leaves_no_report(club):
    await give_roster(club, club.ada, "CA#1 x3, Decoy#1")
    await meet(club, "CA#1 Decoy#1", "1 Miner")
    assert not (await stored(club, club.bo)).intelligence.rivals
    assert [one.name for one in (await stored(club, club.ada)).books.estate.groups] == ["CA#1"]


async def test_it_gives_the_odds_of_any_groups_against_a_sighting(club):
    await give_roster(club, club.ada, "Vega: CA#1 x3 a1, SY#1\nRigel: BB#1")
    await meet(club, "CA#1", "2 DD d1")
    chooser = await club.pick(club.ada, await report(club, club.ada), "2 DD")
    odds = await club.pick(club.ada, await club.tap(club.ada, chooser, "They attack me"), "Vega", menu=0)
    assert "**Attacker**: 2 DD d1" in odds and "**Defender**: 3 CA a1, 1 SY a1" in odds and "%" in odds
    form = await club.tap(
        club.bo, await club.pick(club.bo, await report(club, club.bo), "3 CA"), "Type a fleet"
    )
    assert "**Defender**: 3 CA a1" in await club.fill(club.bo, form, ours="4 BB")


async def test_a_forgotten_rival_loses_their_name_in_it(club):
    await meet(club, "3 CA", "2 DD")
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    kept = json.encode(await stored(club, club.bo))
    assert str(club.ada.id).encode() not in kept and b"ada" not in kept
    assert "Former player 1" in (screen := await report(club, club.bo)) and "CA ×3" in screen
