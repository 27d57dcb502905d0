"""The processor time of each screen of /empire at the limits, through the bot on the simulated Discord.

The times include the simulation's own work. A new screen adds an entry to `SCREENS`.
"""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pytest
import simcord
from msgspec.structs import replace

from bot.campaigns import directory
from bot.client import create_bot
from bot.games import SPACE_EMPIRES
from bot.space_empires.economy import intelligence
from bot.space_empires.economy.intelligence import MOST_SIGHTINGS, Intelligence, Sighting
from bot.space_empires.economy.model.limits import MOST_PHASES, MOST_PLAYERS
from bot.store import campaigns
from cogs.space_empires.own_empire import of_books
from tests.benchmarks.economy import at_the_limits
from tests.cogs.club import Clock, Club, shut_down
from tests.cogs.conftest import BLANK, go_offline, simulate
from tests.cogs.empire import games
from tests.cogs.empire.empires import change, named, roster_screen

TARGET, RUNS = 100, 5
WARSHIPS = "CA, DD, BB, SC, MS"


def full(empire, _):
    books, known = at_the_limits(), Intelligence()
    for rival in range(1, MOST_PLAYERS):
        for battle in range(MOST_SIGHTINGS):
            seen = Sighting(battle=battle, at=1, place="P1", groups=books.estate.groups[:16])
            known = intelligence.record(known, rival, f"Rival {rival}", seen)
    return replace(empire.with_books(books), intelligence=known)


async def home(club):
    return await club.slash(club.ada, "empire")


async def roster(club):
    return await roster_screen(club, club.ada)


async def one_group(club):
    return await named(club, club.ada, "CA#1")


async def rival(club):
    return await club.tap(club.ada, await home(club), "Intelligence")


async def muster(club):
    if not club.boards():
        await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    return await club.tap(club.ada, club.board(), "Act")


async def picker(club):
    return await club.tap(club.ada, await muster(club), "Pick my Groups")


async def sheet(club):
    return await club.tap(club.ada, await home(club), "My sheet")


async def cleared(club):
    """The sheet as it was at first, so that each run can make the same change."""
    await change(club, club.ada, of_books(lambda books, _: replace(books, sheet=at_the_limits().sheet)))
    return await sheet(club)


async def with_facilities(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        campaign = await directory.by_key(db, SPACE_EMPIRES, campaigns.MAIN)
        campaign.settings |= {"facilities": True, "logistics": True}
        await campaigns.save(db, campaign)
    return await home(club)


async def order_form(club):
    return await club.tap(club.ada, await cleared(club), "Type orders")


async def income(club):
    return await club.tap(club.ada, await sheet(club), "Income")


def tap(label):
    return lambda club, screen: club.tap(club.ada, screen, label)


def first_of(menu):
    def pick(club, screen):
        found = screen.menus[menu]
        return club.ada.select(screen.handle, [found["options"][0]["value"]], custom_id=found["custom_id"])

    return pick


SCREENS = {
    "/empire": (home, lambda club, _: home(club)),
    "roster": (home, tap("Roster")),
    "one place": (roster, first_of(1)),
    "one Group": (roster, first_of(0)),
    "a move": (one_group, first_of(0)),
    "colonies": (home, tap("Colonies")),
    "tech, cards and fleets": (home, tap("Tech, cards")),
    "Intelligence": (home, tap("Intelligence")),
    "Groups for the odds": (rival, first_of(0)),
    "Groups for a battle": (muster, tap("Pick my Groups")),
    "entering them": (picker, first_of(0)),
    "entering 120 Groups": (
        muster,
        lambda club, _: club.slash(club.ada, "act", action="groups", text=WARSHIPS),
    ),
    "game": (home, tap("Game")),
    "sheet": (home, tap("My sheet")),
    "research from its menu": (cleared, first_of(0)),
    "a ship from its menu": (cleared, first_of(2)),
    "a typed line": (order_form, lambda club, form: club.fill(club.ada, form, orders="Mine, bid 4")),
    "a refused line": (order_form, lambda club, form: club.fill(club.ada, form, orders="9 Titans")),
    "more orders": (cleared, tap("More orders")),
    "handing in": (cleared, tap("Hand it in")),
    "income": (sheet, tap("Income")),
    "a Mineral": (income, tap("Mineral 5")),
    "books": (home, tap("Books")),
    "sheet, with Facilities": (with_facilities, tap("My sheet")),
}
"""By name: how to reach the screen before, and the one interaction that is timed."""


async def timed(name, act):
    """Print the processor time of a step, and the longest that it kept the event loop from other work."""
    run, stalls = asyncio.Handle._run, []

    def run_timed(handle):
        began = time.thread_time()
        run(handle)
        stalls.append(1000 * (time.thread_time() - began))

    start = time.process_time()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asyncio.Handle, "_run", run_timed)
        await act
    whole, verdict = 1000 * (time.process_time() - start), "ok" if max(stalls) < TARGET else "MISSED"
    print(f"{name}: {whole:.0f} ms, and at most {max(stalls):.0f} at a time on the event loop  {verdict}")


async def measure_a_full_table(club):
    """The steps that reach every empire. They cannot be repeated, so each is timed once."""
    first, *others = players = [club.member(f"player{seat}") for seat in range(MOST_PLAYERS)]
    await games.start(club, *players, phase=MOST_PHASES)
    for member in players:
        await change(club, member, full)
    for member in others:
        await games.hand_in(club, member)
    screen = await games.sheet(club, first)
    await timed("closing a phase for eight", club.tap(first, screen, "Hand it in"))
    assert club.said(f"Phase {MOST_PHASES} has closed")
    await games.vote(club, "End the game", first, *others[:-1])
    await timed("ending, with the workbook and chart", club.tap(others[-1], games.board(club), "Agree"))
    [end] = club.said("The game has ended")
    await timed("opening the books again", club.tap(first, end, "Open the books"))


async def measure(folder, patch):
    go_offline(patch)
    strict, clock = simulate(patch), Clock()
    patch.setitem(vars(SPACE_EMPIRES), "draw", lambda view: BLANK)
    env = simcord.Env(create_bot(folder, clock=clock), settle_timeout=60)
    await env.start()
    club = Club(env, clock, folder, strict)
    await games.start(club, club.ada, club.bo, phase=MOST_PHASES)
    await change(club, club.ada, full)
    for name, (reach, act) in SCREENS.items():
        times = []
        for _ in range(RUNS):
            screen, start = await reach(club), time.process_time()
            await act(club, screen)
            times.append(1000 * (time.process_time() - start))
        print(f"{name}: {median(times):.0f} ms  {'ok' if median(times) < TARGET else 'MISSED'}")
    await measure_a_full_table(club.another())
    await env.shutdown()
    await shut_down(env.bot)


def main():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        asyncio.run(measure(Path(folder), patch))


if __name__ == "__main__":
    main()
