"""Taking a pupil through a lesson: where they are in it, what they are told, and what their tap does."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.playing import play
from bot.game_api.lesson import Cue, Lesson, Played
from bot.gate import rights
from bot.rules.core.commands import Command
from bot.rules.core.playout import Policy
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM
from bot.store.record import steps

_STRAYED = (
    "This battle has gone its own way, so this step cannot be done in it now. I can start the lesson afresh"
    " and bring it to this step."
)


@dataclass(frozen=True)
class LessonPage:
    """What a lesson shows on the board."""

    text: str
    """Markdown."""
    label: str = ""
    """Of its one button. Empty once the lesson is complete."""
    chance: float | None = None
    strayed: bool = False
    """The button starts the lesson afresh."""


def lesson_of(table: Table) -> Lesson | None:
    return next((one for one in table.game.lessons if one.scenario == table.battle.teaching.lesson), None)


def page(table: Table) -> LessonPage | None:
    """The exercise at hand, or the recap. None in a battle that is no lesson."""
    if not (lesson := lesson_of(table)):
        return None
    done, total = len(table.battle.teaching.exercises), len(lesson.exercises)
    if done >= total:
        return LessonPage(f"🎓 **Lesson complete: {total} steps of {total}**\n{lesson.recap}")
    heading = f"💡 **Step {done + 1} of {total}: {lesson.exercises[done].name}**"
    if not (cue := _cue(table, lesson)):
        return LessonPage(f"{heading}\n{_STRAYED}", f"Start afresh at step {done + 1}", strayed=True)
    action = cue.command and cue.command.action
    chances = (
        one.chance for prompt in _prompts(table, lesson) for one in prompt.actions if one.name == action
    )
    return LessonPage(f"{heading}\n{cue.text}", cue.label, next(chances, None))


def policy(table: Table) -> Policy:
    """What plays the seats that are on autopilot."""
    lesson = lesson_of(table)

    def answer(view: Any, prompt: Prompt) -> Command | None:
        partner = lesson.partner if lesson and prompt.seat != lesson.pupil else table.rules.autopilot
        return partner(view, prompt)

    return answer


async def follow(step: Step, actor: Actor) -> bool:
    """Do what the cue says, and return whether there was one."""
    table, lesson = step.table, lesson_of(step.table)
    cue = lesson and _cue(table, lesson)
    if not (lesson and cue):
        return False
    rights.require_seat(table, actor.user, lesson.pupil)
    table.require_running()
    if command := cue.command:
        prompts = _prompts(table, lesson)
        prompt = next(one for one in prompts if any(action.name == command.action for action in one.actions))
        await play.answer(step, actor, prompt, command)
    else:
        step.battle.teaching.exercises.append(step.number)
        step.touched = True
    return True


async def advance(step: Step, actor: Actor) -> bool:
    """Like `follow`, with the others' replies and the count, for a step that holds many moves."""
    commands, events, done = len(step.commands), len(step.events), len(step.battle.teaching.exercises)
    if not await follow(step, actor):
        return False
    await step.play(policy(step.table), step.battle.autopilot)
    if len(step.battle.teaching.exercises) == done:
        _count(step, commands, events)
    return True


async def catch_up(step: Step, actor: Actor, count: int) -> None:
    """Play the first `count` exercises of a lesson that has just started, as its pupil would."""
    await step.play(policy(step.table), step.battle.autopilot)
    while len(step.battle.teaching.exercises) < count and await advance(step, actor):
        pass
    if done := len(step.battle.teaching.exercises):
        step.note(f"I have played the lesson as far as step {done + 1} for you.")


async def keep_place(step: Step) -> None:
    """Count the exercise that this step did, or forget those that it undid."""
    teaching = step.battle.teaching
    if step.replaced and teaching.exercises:
        undone = {row.step for row in await steps.since(step.db, step.table.id) if row.undone}
        teaching.exercises = list(takewhile(lambda number: number not in undone, teaching.exercises))
    elif step.number not in teaching.exercises:
        _count(step)


def _count(step: Step, first_command: int = 0, first_event: int = 0) -> None:
    table, lesson = step.table, lesson_of(step.table)
    if not lesson:
        return
    commands = [command for seat, command in step.commands[first_command:] if seat == lesson.pupil]
    played = Played(commands, step.events[first_event:], table.rules.outcome(table.state) is not None)
    for exercise in lesson.exercises[len(step.battle.teaching.exercises) :]:
        if not (exercise.done(played) if exercise.done else commands):
            break
        step.battle.teaching.exercises.append(step.number)
        if exercise.done:
            break


def _prompts(table: Table, lesson: Lesson) -> list[Prompt]:
    edits = [table.edits(GM)] if lesson.pupil == GM else []
    return [prompt for prompt in table.prompts if prompt.seat == lesson.pupil] + edits


def _cue(table: Table, lesson: Lesson) -> Cue | None:
    done = len(table.battle.teaching.exercises)
    if done >= len(lesson.exercises) or lesson.pupil not in table.seats or table.rules.outcome(table.state):
        return None
    offered = {action.name: action for prompt in _prompts(table, lesson) for action in prompt.actions}
    return lesson.exercises[done].cue(table.view(lesson.pupil), offered)
