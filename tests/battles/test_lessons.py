"""Every lesson reaches every step, whatever the dice do and wherever the pupil wanders."""

import os
from itertools import count
from random import Random

import pytest

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.moderation import lifecycle
from bot.battles.playing import lessons
from bot.battles.referee import Referee
from bot.games import GAMES
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import Refusal
from bot.space_empires.rules.enums import Zone
from bot.space_empires.rules.model.events import RoundEnded, RoundOpened
from bot.store.pool import Store
from tests.cogs.budgets import text_height
from tests.random_play import random_command

COURSES = {lesson.scenario: (game, lesson) for game in GAMES.values() for lesson in game.lessons}
SEEDS = int(os.environ.get("LESSON_SEEDS", 20))
every_lesson = pytest.mark.parametrize(("game", "lesson"), COURSES.values(), ids=COURSES)
IN_SPACE = (Zone.LINE, Zone.SCREENED)
PUPIL = Actor(guild=1, channel=1, user=1)


class Loaded:
    """Shows one end of the die for a long run, so that every roll goes the same way, and then plays fair."""

    def __init__(self, face):
        self.face, self.rolls, self.fair = face, count(), FastDice(0)

    def roll(self, sides):
        rolled = next(self.rolls)
        return self.face(rolled, sides) if rolled < 200 else self.fair.roll(sides)


LOADED = {
    "lowest": lambda rolled, sides: 1,
    "highest": lambda rolled, sides: sides,
    "never matching": lambda rolled, sides: rolled % sides + 1,
}


@pytest.fixture
async def begin(tmp_path, monkeypatch):
    """Starts a lesson with the given dice, in one step that is never stored."""
    store = Store(tmp_path)
    referee = Referee(store, GAMES)

    class Enough(Exception):
        pass

    async def lesson(game, lesson, dice, play):
        monkeypatch.setattr(Step, "dice", dice)
        with pytest.raises(Enough):
            async with referee.begin(PUPIL, game, "A lesson") as step:
                await lifecycle.start(step, PUPIL, game.bundled, game.scenario_of(lesson), {})
                await step.play(lessons.policy(step.table), step.battle.autopilot)
                await play(step)
                raise Enough

    yield lesson
    await store.close()


async def follow_to_the_end(step):
    """Tap the lesson's button until it is complete, and return each page on the way."""
    pages = [lessons.page(step.table)]
    while pages[-1].label:
        assert not pages[-1].strayed, [page.label for page in pages]
        assert len(pages) < 60
        assert await lessons.advance(step, PUPIL)
        pages.append(lessons.page(step.table))
    return pages


def headings(pages):
    return list(dict.fromkeys(page.text.partition("\n")[0] for page in pages))


def whole(lesson):
    total = len(lesson.exercises)
    steps = [f"💡 **Step {at} of {total}: {one.name}**" for at, one in enumerate(lesson.exercises, 1)]
    return [*steps, f"🎓 **Lesson complete: {total} steps of {total}**"]


@every_lesson
async def test_every_step_is_reached_in_order_in_a_few_taps_and_fits_a_phone(begin, game, lesson):
    taps = []

    async def play(step):
        pages = await follow_to_the_end(step)
        assert headings(pages) == whole(lesson)
        assert "**Next:**" in pages[-1].text and step.table.rules.outcome(step.table.state)
        assert max(text_height(page.text) for page in pages) <= 330
        taps.append(len(pages) - 1)

    for seed in range(SEEDS):
        await begin(game, lesson, FastDice(seed), play)
    assert sum(taps) / SEEDS <= 18


@pytest.mark.parametrize(("dice", "failed"), [("lowest", True), ("never matching", False)])
async def test_after_a_failed_shot_the_ship_lesson_tells_why_the_turn_ended_and_wastes_no_other(
    begin, dice, failed
):
    async def play(step):
        (page,) = (page for page in await follow_to_the_end(step) if "Ending your turn" in page.text)
        assert ("That roll failed" in page.text, page.label) == (failed, "Got it" if failed else "End turn")

    await begin(*COURSES["first-watch"], Loaded(LOADED[dice]), play)


async def test_the_fleet_lesson_screens_its_transport_whenever_there_is_room(begin):
    spare = []

    async def play(step):
        await follow_to_the_end(step)
        ends = [event.view for event in step.events if isinstance(event, RoundEnded)]
        opened = {event.round: event for event in step.events if isinstance(event, RoundOpened)}
        for view in ends:
            own, enemy = ([t for t in side.tokens if t.zone in IN_SPACE] for side in view.sides)
            room = sum(token.count for token in own) > sum(token.count for token in enemy)
            if room and view.round + 1 in opened and any(token.name == "Transport" for token in own):
                spare.append(opened[view.round + 1])

    for seed in range(SEEDS):
        await begin(*COURSES["first-contact"], FastDice(seed), play)
    assert {2, 3} <= {event.round for event in spare} and all(event.screened for event in spare)


@every_lesson
@pytest.mark.parametrize("face", LOADED.values(), ids=LOADED)
async def test_no_run_of_luck_cuts_a_lesson_short(begin, game, lesson, face):
    async def play(step):
        assert headings(await follow_to_the_end(step)) == whole(lesson)

    await begin(game, lesson, Loaded(face), play)


@every_lesson
async def test_a_pupil_who_wanders_off_is_led_on_or_offered_a_fresh_start(begin, game, lesson):
    async def play(step):
        table = step.table
        for _ in range(80):
            if not (page := lessons.page(table)).label or page.strayed:
                return
            own = [prompt for prompt in table.prompts if prompt.seat == lesson.pupil and prompt.actions]
            if own and random.random() < 0.3:
                prompt = random.choice(own)
                try:
                    await step.apply(prompt, random_command(prompt.actions, random))
                except Refusal:
                    continue
                await step.play(lessons.policy(table), step.battle.autopilot)
            else:
                assert await lessons.advance(step, PUPIL)
        pytest.fail(f"The lesson is stuck at {page}")

    for seed in range(SEEDS // 4):
        random = Random(seed)
        await begin(game, lesson, FastDice(seed), play)
