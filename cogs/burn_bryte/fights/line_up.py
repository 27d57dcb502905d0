"""Who is played when a scenario's difficulty is measured."""

import asyncio

from aiosqlite import Connection
from msgspec import json

from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.preparing import previews
from bot.burn_bryte.rules.enums import MOST_CHARACTERS
from bot.burn_bryte.rules.model.content import Library, Scenario
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.setup.belongings import SHIP, Character, Ship
from bot.burn_bryte.rules.setup.crew import USUAL_CREW
from bot.games import BURN_BRYTE
from bot.narration.english import listing
from bot.narration.markdown import escape
from bot.odds.pool import Busy
from bot.refusals import NotNow
from bot.store import belongings
from bot.store.belongings import GUILD
from cogs.burn_bryte.access import everyone
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import campaign_in_use

LONGEST_WAIT = 5
"""Seconds to wait for a difficulty."""


async def _party(db: Connection, call: Call) -> tuple[list[Character], Ship | None]:
    """Each player's newest living character, and the party's ship, as they are kept."""
    campaign = await campaign_in_use(call, db, BURN_BRYTE)
    kept = [(each.owner, json.decode(each.data, type=Character)) for each in await everyone(db, campaign)]
    crew = list({owner: character for owner, character in kept if not character.dead}.values())
    ships = await belongings.owned(db, GUILD, SHIP, campaign.key)
    if not crew and not ships:
        raise NotNow(
            "This campaign has no living character and no ship yet.",
            "Use a ready-made crew, or make your own with /crew create and /ship new.",
        )
    return crew, json.decode(ships[0].data, type=Ship) if ships else None


def _who_played(view: View, ship: Ship | None) -> str:
    """Who was played, and in what."""
    crew = listing((escape(mate.name) for mate in view.crew), MOST_CHARACTERS)
    if view.on_foot:
        return f"-# Played with {crew}, on foot."
    why = "its MI is dead" if ship and not ship.mi_health else "the scenario names its own ship"
    left = f" {escape(ship.name)} stays behind: {why}." if ship and view.ship.key is None else ""
    return f"-# Played with {crew}, aboard {escape(view.ship.name)}.{left}"


async def difficulty(call: Call, view: View) -> str:
    """A quick verdict on how hard the battle is. Empty if the workers are too busy to give one."""
    try:
        async with asyncio.timeout(LONGEST_WAIT):
            [found] = await call.bot.workers.run(call.user, previews.trial(view), share=0.25)
    except (Busy, TimeoutError):
        return ""
    return previews.verdict(found)


async def line_up(
    call: Call, library: Library, scenario: Scenario, crew: int | None, party: bool
) -> tuple[View, str]:
    """The scenario's lobby with that crew, and for the campaign's own a line that says who is in it."""
    characters: list[Character] = []
    ship = None
    if party:
        async with call.db() as db:
            characters, ship = await _party(db, call)
    whole = min(len(characters) + len(scenario.crew), MOST_CHARACTERS) if characters else USUAL_CREW
    size = crew or whole
    own = characters[: max(0, size - len(scenario.crew))]
    view = await asyncio.to_thread(opening_view, library, scenario, own, ship, size)
    return view, _who_played(view, ship) if party else ""
