"""The button beside each step of a lesson."""

from bot.battles.moderation import lifecycle
from bot.battles.playing import lessons
from bot.refusals import Stale
from cogs.interactions import allow, replies
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.replies import cannot_post
from cogs.posting.board import Learn
from cogs.ui.controls import Control

FEATURE = Feature()


@FEATURE.handles(Learn.NEXT, who=allow.anyone)
async def _follow(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        if control.ref != step.table.saved.step or not await lessons.follow(step, call.actor):
            raise Stale
    if cannot_post(call):
        await replies.report(call, step)


@FEATURE.handles(Learn.AFRESH, who=allow.anyone)
async def _start_afresh(call: Call, control: Control) -> None:
    async with call.change(control.battle) as old:
        game, lesson = old.table.game, lessons.lesson_of(old.table)
        if control.ref != old.table.saved.step or not lesson:
            raise Stale
        await lifecycle.end(old, call.actor)
    async with call.referee.begin(call.actor, game, old.battle.title) as step:
        await lifecycle.start(step, call.actor, game.bundled, game.scenario_of(lesson), {})
        await lessons.catch_up(step, call.actor, len(old.battle.teaching.exercises))
