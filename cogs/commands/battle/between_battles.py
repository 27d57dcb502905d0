"""What the GM's commands do in a channel with no battle to act on."""

from enum import StrEnum

from discord import ButtonStyle

from bot.campaigns import directory
from bot.gate import gms
from bot.narration.markdown import escape, escape_lines
from bot.refusals import NoBattle
from bot.rules.core.prompts import Action, Text
from cogs.interactions import modals
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Topic
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen

FEATURE = Feature()

NARRATE = "narrate"
_FORM = Action(NARRATE, "Narrate", (Text("text", "What happens", 1500),))


class Narrating(StrEnum):
    OPEN = "tell"
    POST = "told"


async def _require_narrator(call: Call) -> None:
    """A GM of a campaign in use here, or while those name none, whoever may run battles."""
    async with call.db() as db:
        here = [await directory.here(db, game, call.actor) for game in call.referee.games.values()]
        run = [one for one in here if one.gms] or here
        own = next((one for one in run if call.user in one.gms), run[0])
        await gms.require_keeper(db, call.uses(own), call.actor, "narrate")


@FEATURE.topic(NARRATE, who=_require_narrator)
async def _offer_narration(call: Call) -> None:
    button = Button("✏️ What happens", Control(Narrating.OPEN), ButtonStyle.primary)
    await call.say("No battle is running here, so this goes straight to the channel.", [button])


@FEATURE.handles(Narrating.OPEN, who=_require_narrator, opens_form=True)
async def _open(call: Call, control: Control) -> None:
    await modals.open_modal(call, _FORM, control.but(verb=Narrating.POST))


@FEATURE.handles(Narrating.POST, who=_require_narrator)
async def _post(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=Narrating.OPEN)):
        words = escape_lines(modals.answer(call, _FORM).text("text"))
        await call.announce(Screen([f"-# {escape(call.actor.name)} narrates\n{words}"], GOLD))


async def topic_here(call: Call, topic: str) -> Topic | None:
    """Return the topic as it serves between battles, unless it belongs to the channel's battle."""
    if topic not in call.registry.topics:
        return None
    try:
        # A finished battle takes narration into its record until it is closed.
        if not (await call.look()).battle.over or topic == NARRATE:
            return None
    except NoBattle:
        pass
    return call.registry.topics[topic]
