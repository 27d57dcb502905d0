"""Random members press random controls. Every press must be answered, and nothing logged as an error."""

from random import Random

import pytest

from bot.content.library import scenarios
from bot.games import GAMES
from cogs.ui.controls import Control, Verb
from tests.cogs.club import Seen
from tests.cogs.plays import tap_on

SCENARIOS = [scenario.name for game in GAMES.values() for scenario in scenarios(game.bundled)]
SLOW = (Verb.ODDS,)
WORDS = ["3 CA, 1 BD", "7", "-1", "@everyone `x`", "", "🚀" * 30]


async def press_anything(club, member, screen, random):
    controls = [
        control
        for control in screen.buttons + screen.menus
        if not control.get("disabled") and Control.parse(control["custom_id"]).verb not in SLOW
    ]
    if not controls:
        return None
    control, values = random.choice(controls), None
    if "options" in control:
        count = random.randint(control["min_values"], min(3, control["max_values"]))
        values = [option["value"] for option in random.sample(control["options"], count)]
    reply = club.reply(await club.send(member, screen, control["custom_id"], values))
    if reply and not isinstance(reply, Seen):
        if screen.id not in club.env.backend.messages[club.channel.id]:
            return None  # simcord cannot submit a form whose message has gone.
        inputs = [label["component"] for label in reply.modal["components"]]
        inputs = [part for part in inputs if "max_length" in part]
        typed = {part["custom_id"]: (random.choice(WORDS) or "x")[: part["max_length"]] for part in inputs}
        reply = await club.fill(member, reply, **typed)
    return reply


async def rampage(club, scenario, seed, visits):
    random = Random(seed)
    await club.slash(club.gm, "battle start", scenario=scenario)
    if not (await club.table()).battle.guided:
        for player in (club.ada, club.bo):
            await club.slash(player, "battle join")
    kept = []
    for _ in range(visits):
        table = await club.table()
        if table.saved.closed:
            break
        if random.random() < 0.3 and table.waited:
            await tap_on(club)
            continue
        member = random.choice([club.gm, club.gm, club.gm, club.ada, club.ada, club.bo, club.cy])
        start = random.random()
        if start < 0.4:
            screen = await club.tap(member, club.board(), "Act" if not table.battle.over else "Undo")
        elif start < 0.6 and kept:
            member, screen = random.choice(kept)
        else:
            screen = random.choice([club.board(), random.choice(club.posts())])
        for _ in range(6):
            kept.append((member, screen))
            if not (screen := await press_anything(club, member, screen, random)):
                break
    async with club.bot.referee.store.open(club.guild.id) as db:
        [(steps,)] = await db.execute_fetchall("SELECT sum(step) FROM battles")
    return steps


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_random_presses_are_all_answered(club, scenario):
    assert await rampage(club, scenario, seed=1, visits=35) > 5
