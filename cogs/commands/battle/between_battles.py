"""Which of the GM's commands have a meaning in a channel with no battle to act on."""

from bot.battles.moderation.narration import NARRATE
from bot.refusals import NoBattle
from cogs.interactions.call import Call
from cogs.interactions.features import Topic


async def topic_here(call: Call, topic: str) -> Topic | None:
    """Return the topic as it serves between battles, unless it belongs to the channel's battle."""
    if topic not in call.registry.topics:
        return None
    try:
        # Narration has one form, in a battle or not.
        if topic != NARRATE and not (await call.look()).battle.over:
            return None
    except NoBattle:
        pass
    return call.registry.topics[topic]
