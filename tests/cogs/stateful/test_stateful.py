"""Several members make random moves. Nothing is orphaned or doubled, and nothing called saved is missing.

`STATEFUL_SEEDS=20 pytest tests/cogs/stateful` runs it for longer.
"""

import os

import pytest

from tests.cogs.stateful import checks
from tests.cogs.stateful.model import World
from tests.cogs.stateful.moves import MOVES

LENGTH = 240


def moves(world):
    """Random moves and then, among more of them, any that has yet to go through."""
    for number in range(2 * LENGTH):
        idle = [move for move in MOVES if not world.done[move]]
        if number >= LENGTH and not idle:
            return
        forced = number >= LENGTH and number % 2
        yield world.pick(idle) if forced else world.random.choices(list(MOVES), list(MOVES.values()))[0]
    raise AssertionError(f"never went through: {[move.__name__ for move in idle]}")


@pytest.mark.parametrize("seed", range(int(os.environ.get("STATEFUL_SEEDS", "1"))))
async def test_what_is_stored_is_what_the_bot_said(club, errors, seed):
    world, meant = World(club, seed), {}
    try:
        for move in moves(world):
            world.member, world.channel = world.pick(world.members), world.pick(world.channels)
            world.redirected = set()
            club.clock.now += 1
            world.expire()
            world.done[move] += bool(await move(world))
            assert not errors.lines, errors.take()
            async with club.bot.referee.store.open(club.guild.id) as db:
                await checks.check(world, db)
                before, meant = meant, await checks.meanings(world, db)
            moved = [key for key in before if before[key] != meant[key] and key[0] not in world.redirected]
            assert not moved, f"{move.__name__} changed a channel's campaign"
    except AssertionError as error:
        error.add_note("\n".join(world.log[-12:]))
        raise
