"""/ship: the party's ship, kept between battles."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from aiosqlite import Connection
from msgspec import json

from bot.battles.carry_over import settlement
from bot.burn_bryte.narration.sheets import purse, ship_sheet, ship_update
from bot.burn_bryte.rules.setup.belongings import SHIP, Ship, from_plan, repair
from bot.burn_bryte.rules.sheets.argent import party_of
from bot.burn_bryte.rules.sheets.updates import updated_ship
from bot.campaigns import appointments, directory, inventory
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from bot.store import belongings
from bot.store.belongings import GUILD, Kept
from bot.store.campaigns import Campaign
from cogs.burn_bryte import access
from cogs.burn_bryte.access import read_library, whole_library
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Transaction, campaign_in_use, changing_belongings
from cogs.interactions.completion import Name, Typed, named
from cogs.interactions.features import Feature, Param, source
from cogs.ui.layout import Screen

FEATURE = Feature(groups={"ship": "The party's Burn Bryte ship, kept between battles"})


async def _ship(db: Connection, campaign: Campaign) -> Kept:
    return await inventory.named(db, SHIP, GUILD, None, "Choose one with /ship new.", campaign.key)


@asynccontextmanager
async def _changing(call: Call, to_do: str) -> AsyncIterator[Transaction]:
    async with changing_belongings(call, BURN_BRYTE, GUILD) as change:
        await gms.require_keeper(change.db, change.campaign, call.actor, to_do)
        yield change


@source(who=allow.anyone)
async def _plans(call: Call, _: str) -> list[Choice]:
    return named(plan.name for plan in (await read_library(call)).ships)


@FEATURE.command(
    "ship new",
    "Give the party a ship, whose damage and ammunition then carry over",
    who=allow.keeper(access.in_use, "choose the party's ship"),
)
async def new(
    call: Call,
    model: Annotated[Typed, Param("A ship from the library", _plans)],
    name: Annotated[Name | None, Param("What the party calls it")] = None,
) -> None:
    async with _changing(call, "choose the party's ship") as change:
        db, campaign = change.db, change.campaign.key
        for kept in await belongings.owned(db, GUILD, SHIP, campaign):
            raise NotNow(f"The party already has {kept.name}.", "Let it go first, with /ship retire.")
        content = await whole_library(db)
        plan = find(model, content.ships, lambda one: [one.name], "ship")
        ship = from_plan(content.modules, plan, (name or "").strip())
        made = await inventory.keep(db, BURN_BRYTE.keeping, SHIP, GUILD, ship.name, ship, campaign)
        await appointments.record_maker(db, change.campaign, made, call.user)
    await call.say(ship_sheet(ship), "-# Battles that start from now on use this ship.")


@FEATURE.command("ship show", "See the party's ship", who=allow.anyone)
async def show(call: Call) -> None:
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, BURN_BRYTE)
        data, table = await settlement.live(db, BURN_BRYTE, await _ship(db, campaign))
        ship, party = json.decode(data, type=Ship), party_of(campaign.settings)
        behind = updated_ship(ship, await whole_library(db)) != ship
    footer = lines(
        (party.argent or party.sealed_argent) and purse(party),
        table and f"-# As it stands in <#{table.saved.channel}>.",
        behind and "-# Its library entry has changed. `/ship update` takes that up.",
    )
    await call.say(ship_sheet(ship), footer)


@FEATURE.command(
    "ship update",
    "Take up changes to the library, keeping the ship's name and wear",
    who=allow.keeper(access.in_use, "refit the party's ship"),
)
async def update(call: Call) -> None:
    async with _changing(call, "refit the party's ship") as change:
        content, kept = await whole_library(change.db), await _ship(change.db, change.campaign)
        ship = await inventory.alter(
            change.db, BURN_BRYTE.keeping, kept, Ship, lambda old: updated_ship(old, content)
        )
    await call.say(ship_update(json.decode(kept.data, type=Ship), ship), ship_sheet(ship), change.buttons)


@FEATURE.command(
    "ship repair",
    "Put in at a spaceport: restore the MI, the modules and the ammunition",
    who=allow.keeper(access.in_use, "repair the party's ship"),
)
async def repair_ship(call: Call) -> None:
    async with _changing(call, "repair the party's ship") as change:
        ship = await inventory.alter(
            change.db, BURN_BRYTE.keeping, await _ship(change.db, change.campaign), Ship, repair
        )
    await call.say(ship_sheet(ship), change.buttons)


async def _maker_or_gm(call: Call) -> None:
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, BURN_BRYTE)
        await gms.require_maker(db, campaign, call.actor, await _ship(db, campaign), "retire it")


@FEATURE.command("ship retire", "Let the party's ship go", who=_maker_or_gm)
async def retire(call: Call) -> None:
    async with changing_belongings(call, BURN_BRYTE, GUILD) as change:
        kept = await _ship(change.db, change.campaign)
        await gms.require_maker(change.db, change.campaign, call.actor, kept, "retire it")
        crew = await directory.contents(change.db, BURN_BRYTE, change.campaign)
        await inventory.discard(change.db, kept, call.referee.clock())
    text = f"{escape(kept.name)} is retired. Battles use their scenario's ship until `/ship new`."
    await call.say(text, change.buttons)
    if gms.members(change.campaign, crew) - {call.user}:
        await announce(
            call, Screen([f"{escape(call.actor.name)} retired the party's ship, {escape(kept.name)}."])
        )
