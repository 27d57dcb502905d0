"""Two fleet battles that differ in what the rulebook keeps secret look the same through Discord."""

import re

import pytest

from tests.cogs.plays import finish, fleet_battle

ALWAYS = ("battle status", "battle map", "battle catchup")


async def sight(club, member, commands):
    """Every post, picture description, private reply and file that this member can get."""
    seen = [(post.text, post.labels, post.alts) for post in club.posts()]
    for name in commands:
        reply = await club.slash(member, name)
        seen.append((reply.text, reply.labels, reply.alts, [menu["options"] for menu in reply.menus]))
    for name in ("battle log", "battle export"):
        seen.append(await (await club.slash(member, name)).file())
    return re.sub(r"[0-9a-f]{32,}|\d{15,}", "", str(seen))


async def reveal(club, attacker, defender, **options):
    await fleet_battle(club, attacker, defender, **options)
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="ready.standing")


@pytest.mark.parametrize("viewer", ["bo", "cy"])
async def test_a_fleet_that_meets_nothing_armed_is_never_shown_even_after_the_battle(club, viewer):
    sights = []
    for place, fleet in ((club, "2 DN a3 d3 t2"), (club.another(), "1 SC")):
        await reveal(place, fleet, "1 Decoy, 1 Miner")
        assert (await place.table()).battle.over
        sights.append(await sight(place, getattr(place, viewer), ALWAYS))
    assert "Miner" in sights[0]
    assert sights[0] == sights[1]


@pytest.mark.parametrize(
    ("secret", "defender", "options"),
    [("academy1 gc2 terraform1", "2 DD", {}), ("academy1 security1", "1 Miner", {"colony": 3})],
)
async def test_tech_that_the_battle_does_not_reveal_is_in_no_post_log_or_file(
    club, secret, defender, options
):
    sights, rival = [], club.another()
    for place, tech in ((club, secret), (rival, "")):
        await reveal(place, f"2 CA a1 {tech}", defender, **options)
        sights.append(await sight(place, place.bo, (*ALWAYS, "act", "orders")))
    assert "Cruisers" in sights[0]
    assert sights[0] == sights[1]
    await finish(club)
    assert not re.search("|".join(secret.split()), await sight(club, club.bo, ALWAYS), re.IGNORECASE)
