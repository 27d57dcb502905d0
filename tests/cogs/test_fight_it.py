"""Fight it, under /odds fleets, and /roll dice."""

import re

import pytest

from tests.cogs.empire.empires import give_roster, stored
from tests.cogs.plays import fleet_battle


async def test_one_tap_settles_two_typed_fleets_beside_a_battle_that_is_under_way(club):
    await give_roster(club, club.cy, "Sol: CA#1 x3")
    await fleet_battle(club, "3 CA", "3 DD")
    live, before, empire = (await club.table()).id, len(club.posts()), await stored(club, club.cy)
    odds = await club.slash(club.cy, "odds fleets", attacker="3 CA#1, 1 T, 6 Inf", defender="1 SC", colony=3)
    await club.together(*[lambda: club.send(club.cy, odds, odds.button("Fight it")["custom_id"])] * 2)
    opening, result = club.posts()[before:]
    assert "cy rolls 3 CA" in opening and "SHA-256" in opening and "dice secret" in result
    assert "Looking back" not in result and "Colony" in result
    assert (await club.table()).id == live and await stored(club, club.cy) == empire
    assert b"Dice commitment" in await (await club.tap(club.bo, result, "Every roll")).file()


async def test_it_asks_before_showing_a_saved_fleet(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="2 DD")
    odds = await club.slash(club.ada, "odds fleets", attacker="1 SC", defender="Home")
    question = await club.tap(club.ada, odds, "Fight it")
    assert not club.posts()
    await club.tap(club.ada, question, "Show them")
    assert len(club.posts()) == 2 and (await club.table()).saved.closed


@pytest.mark.parametrize(
    ("typed", "number", "sides", "added"),
    [
        ("3d10", 3, 10, 0),
        (" D6", 1, 6, 0),
        ("100 d 1000 - 2", 100, 1000, -2),
        ("d10 x3", 3, 10, 0),
        ("4 × D6", 4, 6, 0),
    ],
)
async def test_plain_dice_show_each_face_in_public(club, typed, number, sides, added):
    await club.slash(club.cy, "roll", dice=typed, reason="*Black Hole*")
    [post] = club.posts()
    faces = [int(face) for face in re.search(r": \*\*(.*)\*\*", post.text)[1].split(", ")]
    assert len(faces) == number and all(1 <= face <= sides for face in faces) and "\\*Black" in post
    assert number == 1 or f"Total: {sum(faces) + added}" in post


async def test_dice_that_cannot_be_rolled_are_refused_by_name(club):
    for typed in ("0d6", "101d6", "3d1", "d1001", "3", "2d6+1d4", "2d6 x3", "d6 x101", "9" * 60 + "d6"):
        assert typed in await club.slash(club.cy, "roll", dice=typed)
    assert "no skill roll" in await club.slash(club.cy, "roll", dice="3d10", die=6)
    assert not club.posts()


async def test_a_saved_fleet_is_still_asked_about_after_it_is_amended(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="2 DD")
    odds = await club.slash(club.ada, "odds fleets", attacker="Home", defender="1 SC")
    question = await club.tap(club.ada, await club.tap(club.ada, odds, "Make them Skilled"), "Fight it")
    assert "whole channel" in question and not club.posts()


async def test_typed_fleets_are_fought_the_same_whatever_their_typist_keeps(club, monkeypatch):
    monkeypatch.setattr(club.bot.referee, "new_secret", lambda: bytes(32))
    seen = []
    for card in ("Warrior Race", "Self Destruct"):
        other = club.another()
        await other.slash(other.ada, "fleet card", card=card)
        await other.tap(
            other.ada,
            await other.slash(other.ada, "odds fleets", attacker="2 DD", defender="2 DD"),
            "Fight it",
        )
        log = await (await other.tap(other.bo, other.posts()[1], "Every roll")).file()
        seen.append([log, *(post.text for post in other.posts())])
    assert seen[0] == seen[1]
