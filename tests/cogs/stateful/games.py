"""Moves in a whole game of Space Empires. What is saved is an adjustment on a sheet, known by its reason."""

import re

from msgspec import json

from bot.games import SPACE_EMPIRES
from bot.space_empires.economy.clock import GameStage
from bot.space_empires.economy.game.advancing import is_in_step
from bot.space_empires.keeping import clocks
from bot.space_empires.keeping.pieces import read
from tests.cogs.stateful.model import Thing

STARTING_FORCES = ("SY#1", "SC#1", "SC#2", "SC#3", "CO#1", "CO#2", "CO#3", "Miner#1")


def in_data(data, owner, camp):
    """The adjustments in an empire's JSON."""
    books = data.get("books", {})
    orders = [
        one for sheet in (*books.get("pages", ()), books.get("sheet", {})) for one in sheet.get("orders", ())
    ]
    return [Thing("order", owner, camp, one["reason"]) for one in orders if "reason" in one]


async def stored(world, db):
    """Each adjustment. Every player's books must be at the same point as their game's clock."""
    camps, empires = {camp.key: camp for camp in world.camps if camp.game == SPACE_EMPIRES.id}, {}
    query = "SELECT campaign, owner, data FROM belongings WHERE kind = 'empire' AND deleted_at IS NULL"
    for key, owner, data in await db.execute_fetchall(query):
        empires[key, owner] = data
        for thing in in_data(json.decode(data), owner, camps[key]) if key in camps else ():
            yield thing
    for key, data in await db.execute_fetchall("SELECT campaign, data FROM clocks"):
        game = clocks.read(data)
        if key in camps and not camps[key].deleted_at and game.running and not game.paused:
            assert not game.posting.owed, "a game's posts were never made"
            for player in game.clock.remaining:
                books = read(empires[key, player]).books
                assert is_in_step(books, game.clock), "an empire has fallen out of step with its game"
                if game.clock.stage is GameStage.ECONOMY:
                    assert books.sheet.handed_in == (player in game.clock.handed_in)


async def _screen(world, member=None):
    return await world.tap(await world.slash("empire", member), "Game", member)


def _drop_orders(world, camp, owner, phase=""):
    for thing in world.things("order", owner):
        if thing.camp is camp and thing.name.startswith(phase):
            world.drop(thing)


async def begin_game(world):
    """Begin one in its first Economic Phase, or resume one from a file."""
    screen, world.redirected = await _screen(world), set(world.channels)
    camp = world.camp_of(screen, SPACE_EMPIRES.id)
    if any(label.startswith("Resume") for label in screen.labels):
        absent = re.search(r"their empires: \*\*(.*?)\*\*", screen.text)
        if resumed := "Post the board again" in (await world.tap(screen, "Resume")).labels:
            for member in world.members:
                if absent and member.name in re.split(", | and ", absent[1]):
                    _drop_orders(world, camp, member.id)
        return resumed
    if (
        "Set up a game here" not in screen.labels
        or "Join" not in (screen := await world.tap(screen, "Set up")).labels
    ):
        return False
    join = screen.button("Join")
    for member in world.random.sample(world.members, 2):
        panel = await world.slash("empire", member)  # Their own commands may mean another campaign.
        joined = await world.club.press(member, panel, join)
        _drop_orders(world, camp, member.id)
        if "You will get the starting forces" in joined:
            world.saved.update(Thing("group", member.id, camp, name) for name in STARTING_FORCES)
    begun = await world.club.fill(member, await world.club.tap(member, joined, "mid-game"), turn=["=4"])
    assert "Economic Phase 1" in begun
    return True


async def _player(world):
    """Return the game's screen of some member who is playing here."""
    for member in world.random.sample(world.members, len(world.members)):
        if "Resign" in (screen := await _screen(world, member)).labels:
            world.member = member
            return screen
    return None


async def play_on(world):
    if not (screen := await _player(world)):
        return False
    if "last player left" in screen:
        return await world.tap(screen, "Decline")
    if "My sheet" in screen.labels:
        camp, sheet = world.camp_of(screen, SPACE_EMPIRES.id), await world.tap(screen, "My sheet")
        reason = f"{re.search(r'Phase [0-9]+', sheet.text)[0]} at {int(world.now)}"
        form = await world.club.tap(world.member, sheet, "Adjust")
        sheet = await world.club.fill(world.member, form, amount="1", reason=reason)
        assert reason in sheet
        world.save(Thing("order", world.member.id, camp, reason))
        return await world.tap(sheet, "Hand it in" if "Hand it in" in sheet.labels else "Take it back")
    return await world.tap(screen, "End my move" if "End my move" in screen.labels else world.member.name)


async def resign(world):
    if not (screen := await _player(world)):
        return False
    camp, phase = (
        world.camp_of(screen, SPACE_EMPIRES.id),
        re.search(r"\*\*Economic (Phase \d+)\*\*", screen.text),
    )
    assert "You have left" in await world.tap(await world.tap(screen, "Resign"), "Resign")
    if phase:
        _drop_orders(world, camp, world.member.id, f"{phase[1]} ")
    return True
