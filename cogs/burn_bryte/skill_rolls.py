"""A kept character's roll between battles, and the price that the GM sets if it fails."""

import secrets
from enum import StrEnum

from aiosqlite import Connection
from msgspec import Struct
from msgspec.structs import replace

from bot.battles.carry_over import settlement
from bot.burn_bryte.narration import between
from bot.burn_bryte.rules.enums import Skill
from bot.burn_bryte.rules.setup.belongings import Character
from bot.burn_bryte.rules.sheets import rolls
from bot.burn_bryte.rules.sheets.details import with_condition
from bot.campaigns import inventory
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.refusals import NotNow
from bot.rules.core.dice import SealedDice
from bot.store.belongings import Kept
from bot.store.pending import offers
from cogs.burn_bryte import access
from cogs.interactions import allow, modals, used_buttons
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, RED, Button, Screen

FEATURE = Feature()

WEEK = 7 * modals.DAY
"""How long a called roll, or a failure, waits for its answer."""


class Prices(StrEnum):
    """In these controls `index` is the character, and `ref` the offer that is kept for their player."""

    OPEN = "price"
    SET = "priced"


class Failure(Struct, tag=True):
    character: int
    skill: Skill
    caller: int = 0
    """Whoever called for the roll, who can price it as a GM can."""
    done: bool = False


def fresh_dice() -> SealedDice:
    return SealedDice(secrets.token_bytes(), 0)


async def roll(
    db: Connection,
    call: Call,
    kept: Kept,
    skill: Skill,
    complexity: int,
    reason: str,
    *,
    sides: int | None = None,
    caller: int = 0,
) -> Screen:
    """Roll and store the Nova tick, unless a battle has the character. Returns the public post."""
    sheet = await access.load(db, call, await settlement.reclaim(db, BURN_BRYTE, kept))
    _, ship = await access.party_ship(db, sheet.campaign)
    livability = rolls.most_nova(sheet.library, ship)
    rolled = rolls.roll(sheet.character, skill, complexity, fresh_dice(), livability, sides)
    if not sheet.in_battle:
        await access.save(db, sheet, rolled.character)
    if caller:
        told = between.roll_for_journal(rolled, reason)
        await recording.roll(call, db, sheet.campaign, told, kept.owner, caller)
    text = between.sheet_roll(rolled, reason, ticked=not sheet.in_battle)
    if rolled.dice.passed:
        return Screen([text], BLUE)
    number = await offers.add(db, kept.owner, Failure(kept.id, skill, caller), call.referee.clock(), WEEK)
    return Screen([text, [Button("GM: set the price", Control(Prices.OPEN, ref=number, index=kept.id))]], RED)


async def _failure(db: Connection, call: Call, control: Control) -> tuple[Kept, Failure]:
    kept = await access.character_by_id(db, control.index)
    failure = await offers.get(db, kept.owner, control.ref, Failure, call.referee.clock())
    if failure is None or failure.character != kept.id:
        raise NotNow("That failure is too old to price.", "Use /gm narrate.")
    if failure.done:
        raise NotNow("That failure has had its price.", "Use /gm narrate to add to it.")
    if failure.caller != call.user:
        campaign = await access.campaign_by_key(db, call, kept.campaign)
        await gms.require_gm(db, campaign, call.actor, "set the price of a failure")
    return kept, failure


@FEATURE.handles(Prices.OPEN, who=allow.anyone, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    async with call.db() as db:
        kept, failure = await _failure(db, call, control)
    title = f"{kept.name}'s failure"
    await modals.open_modal(call, rolls.price_form(failure.skill), control.but(verb=Prices.SET), title)


@FEATURE.handles(Prices.SET, who=allow.anyone)
async def _set(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=Prices.OPEN)):
        async with call.db() as db:
            kept, failure = await _failure(db, call, control)
            command = modals.answer(call, rolls.price_form(failure.skill))
            if gained := rolls.price_of(failure.skill, command):
                kept = await settlement.reclaim(db, BURN_BRYTE, kept)
                await inventory.alter(
                    db, BURN_BRYTE.keeping, kept, Character, lambda old: with_condition(old, gained)
                )
            await offers.update(db, control.ref, replace(failure, done=True))
            if failure.caller:
                told = between.price_for_journal(kept.name, command.text("words"), gained)
                campaign = await access.campaign_by_key(db, call, kept.campaign)
                await recording.roll(call, db, campaign, told, kept.owner, call.user)
        await announce(call, Screen([between.price_paid(kept.name, command.text("words"), gained)], RED))
        await used_buttons.grey_out(call, Control(Prices.OPEN, ref=control.ref, index=control.index))
