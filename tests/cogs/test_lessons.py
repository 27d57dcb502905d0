"""The lessons, as a pupil has them in a channel."""

import re

import pytest

from cogs.posting.board import Learn
from tests.battles.test_lessons import every_lesson
from tests.cogs import budgets
from tests.cogs.plays import finish, snapshot, tap_on


def place(club):
    return int(re.search(r"Step (\d+) of", club.board().text)[1])


async def go_on(club, until):
    while "🎓" not in club.board() and place(club) < until:
        await club.press(club.ada, club.board(), *club.board().has(Learn.NEXT))


async def start(club, scenario, at=1):
    await club.slash(club.ada, "battle start", scenario=scenario)
    await go_on(club, at)


@every_lesson
async def test_a_lesson_from_help_is_played_by_one_button_to_its_recap_across_a_restart(club, game, lesson):
    await club.tap(club.ada, await club.slash(club.ada, "help"), lesson.invitation)
    total = len(lesson.exercises)
    for number, exercise in enumerate(lesson.exercises, 1):
        assert f"Step {number} of {total}: {exercise.name}" in club.board()
        assert budgets.ask_height(club.board(), []) <= budgets.SCREEN
        if number == 4:
            await club.restart()
        await go_on(club, number + 1)
    assert "Lesson complete" in club.board() and "**Next:**" in club.board()
    assert (await club.table()).battle.over and not any(post.pings for post in club.posts())
    assert "has begun" in await club.slash(club.ada, "battle start", scenario="The Toll Road")


async def test_a_second_tap_and_an_onlookers_tap_do_nothing(club):
    await start(club, "first-watch")
    board, before = club.board(), await snapshot(club)
    assert "choice" in await club.tap(club.bo, board, "Got it")
    assert await snapshot(club) == before
    await club.tap(club.ada, board, "Got it")
    assert await club.tap(club.ada, board, "Got it")
    assert place(club) == 2


async def test_a_step_counts_when_it_is_done_by_a_command_and_reading_is_passed_by_playing(club):
    await start(club, "first-watch")
    table = await club.table()
    evade = next(one for prompt in table.waited for one in prompt.actions if one.name.startswith("evade"))
    form = await club.slash(club.ada, "act", action=evade.name)
    if place(club) == 1:
        await club.press(club.ada, form, form.buttons[0])
    assert place(club) == 3


async def test_undo_takes_the_lesson_back_a_step(club):
    await start(club, "first-contact", at=4)
    preview = await club.slash(club.ada, "gm undo")
    await club.press(club.ada, preview, preview.buttons[0])
    assert place(club) == 3
    await go_on(club, 99)
    assert "Lesson complete" in club.board()


@pytest.mark.parametrize("scenario", ["first-watch", "behind-the-screen"])
async def test_a_lesson_that_ends_early_starts_afresh_at_the_same_step(club, scenario):
    await start(club, scenario, at=4)
    form = await club.slash(club.ada, "gm edit end")
    form = await club.pick(club.ada, form, form.menus[0]["options"][0]["label"])
    await club.press(club.ada, form, form.buttons[0])
    await club.tap(club.ada, club.board(), "Start afresh at step 4")
    assert place(club) == 4 and not (await club.table()).battle.over
    await go_on(club, 99)
    assert "Lesson complete" in club.board()


async def test_a_lesson_changed_by_an_option_gives_tips_and_promises_no_steps(club):
    await club.slash(club.ada, "battle start", scenario="first-contact", terrain="nebula")
    tips = []

    async def read_and_tap(club):
        assert "Step" not in club.board()
        tips.extend(line for line in club.board().text.splitlines() if line.startswith("💡"))
        await tap_on(club)

    await finish(club, read_and_tap)
    assert len(tips) == len(set(tips)) >= 3


async def test_the_gms_help_offers_the_gms_lesson(club):
    labels = (await club.slash(club.ada, "help", topic="gm")).labels
    assert [label for label in labels if label.startswith("Learn")] == ["Learn to GM Burn Bryte"]
