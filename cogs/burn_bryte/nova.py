"""/crew nova: spending Nova Points between battles."""

from typing import Annotated

from discord.app_commands import Range

from bot.battles.carry_over import settlement
from bot.burn_bryte.narration.abilities import price
from bot.burn_bryte.narration.between import spending
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.setup.belongings import Character
from bot.burn_bryte.rules.sheets import rolls
from bot.burn_bryte.rules.sheets.abilities import is_nova
from bot.campaigns import inventory
from bot.games import BURN_BRYTE
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from cogs.burn_bryte import access
from cogs.burn_bryte.crew import WhichCharacter
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param, source
from cogs.ui.layout import GOLD, Screen

FEATURE = Feature()


def _nova_abilities(character: Character) -> list[Ability]:
    return [one for one in character.abilities if is_nova(one)]


@source(who=access.owner_or_gm)
async def _abilities(call: Call, _: str) -> list[Choice]:
    sheet = await access.look(call, call.interaction.namespace.character)
    return [Choice(one.name, f"{one.name} · {price(one)}") for one in _nova_abilities(sheet.character)]


@FEATURE.command("crew nova", "Spend Nova Points between battles", who=access.owner_or_gm, answers_first=True)
async def nova(
    call: Call,
    ability: Annotated[Typed | None, Param("The Nova ability to use", _abilities)] = None,
    points: Annotated[Range[int, 1, 12] | None, Param("How many to spend, if the cost can vary")] = None,
    reason: Annotated[
        Range[str, 1, 300] | None, Param("What you do, or with no ability what the GM has agreed to")
    ] = None,
    character: WhichCharacter = None,
) -> None:
    if not (ability or points or reason):
        raise IllegalChoice("Say what the points are for.", "Pick an ability, or give a reason.")
    async with call.db() as db:
        kept = await settlement.reclaim(db, BURN_BRYTE, await access.chosen(db, call, character))
        inventory.require_free(kept)
        sheet = await access.load(db, call, kept)
        known = _nova_abilities(sheet.character)
        used = find(ability, known, lambda one: [one.name], "Nova ability") if ability else None
        kept_ship, ship = await access.party_ship(db, sheet.campaign)
        spent = rolls.spend(sheet.character, used, points, ship)
        await access.save(db, sheet, spent.character)
        if kept_ship and spent.ship:
            await inventory.replace(db, BURN_BRYTE.keeping, kept_ship, spent.ship)
    await announce(call, Screen([spending(spent, used, reason or "")], GOLD))
