"""What the person who changed a battle is told in private."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import InteractionType

from bot.battles.model.step import Step
from bot.gate import rights
from bot.narration import account
from bot.narration.english import lines
from bot.narration.markdown import escape_lines
from bot.rules.core.events import seen_by
from bot.rules.core.seats import NEWCOMER, SeatId
from bot.store.pending.posts import PostKind
from cogs.interactions.call import Call
from cogs.posting import obstacles
from cogs.ui import panel


@asynccontextmanager
async def reported(call: Call, battle: int | None = None) -> AsyncIterator[Step]:
    """A step in the channel's battle, with the usual reply once it is stored."""
    async with call.change(battle) as step:
        yield step
    await report(call, step)


async def report(call: Call, step: Step, seat: SeatId = "", echo: str = "") -> None:
    """Say what came of a step, unless the channel is about to say it all. `echo` is how text was read."""
    table, narrator = step.table, step.table.game.narrator
    events = seen_by(map(step.with_names, step.events), seat, *rights.known_to(table, call.user))
    if seat == NEWCOMER:
        seat = table.playing(call.user)[-1]
    waited = [prompt for prompt in table.waited if prompt.seat == seat] if seat else []
    if warning := cannot_post(call) and await posting_failed(call, table.id):
        roster = narrator.roster(table.view()) if step.touched else ""
        news = lines(warning, account.digest(narrator, events, len(events)), roster)
    else:
        # Any rounds that the step set going have their summaries in the channel.
        news = account.results(narrator, account.rounds(events)[0])
    if echo and not waited:  # No question follows to read it back.
        news = f"{news}\n**Read as**\n{escape_lines(echo)}".strip()
    told = any(post.kind in (PostKind.TURN, PostKind.SUMMARY) for post in step.posts)
    told |= table.battle.brief and table.battle.over
    # What was typed is read back, and a choice with no public button is opened.
    typed = call.interaction.type is InteractionType.modal_submit and not told
    follow_up = any(typed or not any(action.quick for action in prompt.actions) for prompt in waited)
    private = warning or echo or follow_up or any(event.only for event in events)
    if waited and (private or not (told or call.public)):
        await call.show(panel.panel(table, call.user, seat, news))
    elif private or call.pressed is None or not (told or call.public):
        await call.say(news or "Done.")
    elif not call.public:
        # The panel has done its job, and would only be left behind as the channel moves on.
        await call.dismiss()


def cannot_post(call: Call) -> str:
    """A warning that says why the bot cannot post in this channel and how to mend that, if it cannot."""
    return obstacles.warning(call.interaction, call.bot.courier.trouble(call.actor.channel))


async def posting_failed(call: Call, battle: int) -> str:
    """Like `cannot_post`, once the bot has tried to post what this battle owes."""
    await call.bot.courier.attempted(call.guild, battle)
    return cannot_post(call)
