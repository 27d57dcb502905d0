"""/safety: cards that nobody can trace.

Nothing here may store, log or post anything that depends on who played the card. So it is never an answer to
the command, which Discord shows under its user's name, and the pause is a step of the bot's own.
"""

from contextlib import suppress
from typing import Annotated

import discord

from bot.battles.moderation import deadlines
from bot.narration.english import joined, lines
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM
from bot.store import members
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Param
from cogs.posting.channel import mentioning

FEATURE = Feature()

RED = "red"
_CARDS = {
    "green": "🟢 **Green card.** Someone is enjoying where this is going. More of it is welcome.",
    "yellow": "🟡 **Yellow card.** Someone is uneasy. Go gently, and leave out the detail.",
    RED: "🔴 **Red card.** Someone needs this to stop. Drop it, or take a break, before you play on.",
}
_CHOICES = {"Green: more of this": "green", "Yellow: go gently": "yellow", "Red: stop now": RED}
_SMALL_PRINT = "-# Nobody asks who played it, or why. A house rule: anyone can use `/safety`."


@FEATURE.command("safety", "Play a safety card. Nobody learns who played it", who=allow.anyone)
async def safety(call: Call, card: Annotated[str, Param("The card to play", choices=_CHOICES)]) -> None:
    paused, gms, others, trouble = 0, [], [], ""
    if card == RED:
        try:
            # Only one is paused, since several could have just one player in common.
            if theirs := await _battles_here(call):
                (battle, channel), *others = theirs
                gms = await _pause(call, battle)
                paused = channel
        except Refusal as refusal:
            trouble = f"I could not pause a battle: {refusal.cause}"
    where = "The battle" if paused == call.actor.channel else f"The battle in <#{paused}>"
    pause = paused and f"{where} is paused until its GM uses `/gm resume`."
    mentions = " ".join(f"<@{user}>" for user in gms)
    posted = await _post(call, lines(_CARDS[card], joined(pause, mentions, by=" "), _SMALL_PRINT), gms)
    await call.say(
        lines(
            "Your card is in the channel. I keep no record of who played it."
            if posted
            else "⚠️ **I cannot post here, so your card was not shown.** Posting it as my reply would name"
            " you. Try another channel, or tell the GM or a moderator in private.",
            pause,
            trouble,
            *(f"Your battle in <#{one}> goes on. To pause it too, play red there." for _, one in others),
        )
    )


async def _battles_here(call: Call) -> list[tuple[int, int]]:
    """The id and channel of their battles in this channel, then its threads, then its parent."""
    async with call.db() as db:
        tables = [await call.referee.table(db, one) for one in await members.live_battles(db, call.user)]
    tables.sort(key=lambda table: (table.battle.paused, -table.id))
    running = [
        (table.id, table.saved.channel) for table in tables if not (table.battle.over or table.saved.aside)
    ]
    here = call.actor.channel
    return (
        [one for one in running if one[1] == here]
        + [one for one in running if one[1] != here and await _parent(call, one[1]) == here]
        + [one for one in running if one[1] == call.actor.parent]
    )


async def _parent(call: Call, channel: int) -> int:
    """0 unless it is a thread. One that is archived is not in the cache."""
    with suppress(discord.HTTPException, OSError):
        found = call.bot.get_channel(channel) or await call.bot.fetch_channel(channel)
        return found.parent_id if isinstance(found, discord.Thread) else 0
    return 0


async def _pause(call: Call, battle: int) -> list[int]:
    """Returns the GMs to call, who are none if it was paused already."""
    async with call.referee.intervene(call.guild, battle) as step:
        if not deadlines.red_card(step):
            return []
        return sorted({one.user for one in step.table.people.holders(GM)} - await members.quiet(step.db))


async def _post(call: Call, text: str, pings: list[int]) -> bool:
    await call.bot.courier.route.spend()
    try:
        channel = call.bot.get_partial_messageable(call.actor.channel, guild_id=call.guild)
        await channel.send(text, allowed_mentions=mentioning(pings))
    except (discord.HTTPException, OSError):
        return False
    return True
