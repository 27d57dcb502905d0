"""Hostile ids and names, the largest battles, and being forgotten."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.disk import files
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import NEXT_PAGE
from tests.cogs.plays import finish, fleet_battle, member_for, snapshot, tap_on


async def test_crafted_ids_reach_no_other_seat_battle_or_guild(club, opening):
    other, elsewhere = club.another(), club.guild.create_text_channel("elsewhere")
    await opening(club, elsewhere)
    await opening(other)
    real = Control.parse((await opening(club))["custom_id"])
    [seat] = (await club.table()).playing(club.ada.id)
    before = await snapshot(club), await snapshot(other), (await club.table(elsewhere)).saved.step
    stranger, board = club.cy, club.board()
    harmless = (Verb.JOIN, Verb.JOIN_AS, Verb.ODDS, Verb.FORGET)
    for verb in (verb for verb in Verb if verb not in harmless):
        for control in (real.but(verb=verb, seat=seat, index=1), real.but(verb=verb, battle=1, draft=1)):
            await club.send(stranger, board, control, values=[f"={seat}"])
    for junk in ("", "go", "go|x", "go|-1", "go|" + "9" * 30, "go|1|1|a|b|0|0|0|0", "nope|1", "go|1' OR 1=1"):
        assert club.reply(await club.send(club.ada, board, junk)).text
    assert before == (await snapshot(club), await snapshot(other), (await club.table(elsewhere)).saved.step)


def unlike_groups(count):
    kinds = ("SC", "DD", "CA")
    return ", ".join(f"1 {kinds[n % 3]} move{n // 3 % 7 + 1} t{n // 21 % 4} a{n // 84}" for n in range(count))


NAMES = [
    "@everyone <@&1> @here",
    "```\n# [a](https://a.example)",
    "{x} %s '); DROP TABLE seats;--",
    "🚀星の船 שלום\u202e",
]


@pytest.mark.drawn
async def test_names_stay_text(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    for name, player in zip(NAMES, (club.ada, club.bo, club.cy, club.admin), strict=True):
        await club.slash(player, "crew add", character="Rook", name=name)
        await club.tap(player, club.board(), "Join")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    await club.slash(club.gm, "act", action="edit:narrate", text=f"{NAMES[0]} <@{club.ada.id}> {NAMES[1]}")
    for _ in range(4):
        await tap_on(club)
    assert "{x} %s '); DROP TABLE seats;--" in club.board()
    for post in club.posts():
        assert not (post.stored.mention_everyone or post.stored.ping_role_ids)
        assert not post.pings or post.text.startswith("🔔")
        assert not any(live in post for live in ("@everyone", "```", "https://", "\u202e"))


@pytest.mark.drawn
async def test_three_hundred_a_side_fit_every_limit(club):
    fleet = unlike_groups(120) + ", 180 BB"
    await fleet_battle(club, fleet, fleet)
    assert "300" in await club.slash(club.ada, "act", action="fleet", text="301 SC")
    assert "300" in await club.slash(club.ada, "act", action="fleet", text="99999999999 SC")
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="ready.standing")
    await finish(club)
    assert club.said("🏁")
    working = await club.tap(club.cy, club.said("### Round 1")[0], "Working")
    assert "Page 2" in await club.tap(club.cy, working, "Later")
    assert len(await (await club.slash(club.cy, "battle log")).file()) > 20_000


@pytest.mark.parametrize("groups", [1, 25, 26, 120])
async def test_every_one_of_many_choices_can_be_reached(club, groups):
    fleet = unlike_groups(groups)
    await club.slash(club.ada, "battle start", autopilot="defender")
    await club.slash(club.ada, "act", action="fleet", text=fleet)
    await club.slash(club.ada, "act", action="fleet", text="1 SC", seat="defender")
    await club.slash(club.ada, "act", action="ready")
    form = await club.tap(club.ada, await club.slash(club.ada, "gm edit token"), "Remove a Group")
    reached = set()
    for _ in range(groups // 24 + 1):
        values = {option["value"] for option in form.menus[0]["options"]}
        reached |= values - {NEXT_PAGE}
        if NEXT_PAGE in values:
            form = await club.pick(club.ada, form, "More choices")
    assert len(reached) == groups + 1


async def test_a_forgotten_player_is_gone_from_the_file_and_the_battle_goes_on(club, opening):
    await club.slash(club.ada, "crew add", character="Kael")
    await club.slash(club.ada, "setup pings", on=False)
    button = await opening(club)
    await club.press(club.ada, club.board(), button)
    mine = await (await club.slash(club.ada, "privacy export")).file()
    assert str(club.ada.id).encode() in mine and b"Kael" in mine and str(club.bo.id).encode() not in mine
    [seat] = (await club.table()).playing(club.ada.id)
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    path = files.path(club.data_dir, club.guild.id)
    stored = b"".join(part.read_bytes() for part in path.parent.glob(f"{path.name}*"))
    assert club.ada.id.to_bytes(8) not in stored and str(club.ada.id).encode() not in stored
    assert club.bo.id.to_bytes(8) in stored
    with closing(sqlite3.connect(path)) as db:
        assert "'ada'" not in "".join(db.iterdump())
    await club.slash(club.cy, "battle join", seat=seat)
    assert member_for(club, await club.table(), seat) is club.cy
    await tap_on(club)
