from contextlib import asynccontextmanager

import simcord

from bot.cli.sandbox import HELP, Sandbox, SandboxClock
from bot.client import create_bot
from bot.content.library import scenarios
from bot.games import SPACE_EMPIRES
from bot.store import battles
from tests.cogs.club import shut_down


@asynccontextmanager
async def opened(tmp_path):
    clock = SandboxClock()
    bot = create_bot(tmp_path, clock=clock)
    async with simcord.run(bot, settle_timeout=60) as env:
        sandbox = Sandbox(env, clock, None, open_browser=False)
        await sandbox.open()
        try:
            yield sandbox, env
        finally:
            await shut_down(bot)


async def test_the_terminal_changes_channel_and_moves_the_clock_to_a_deadline(tmp_path):
    async with opened(tmp_path) as (sandbox, env):
        await play(sandbox, env)


async def play(sandbox, env):

    async def battle():
        async with env.bot.referee.store.open(sandbox.guild.id) as db:
            return await battles.latest(db, sandbox.channel.id)

    first, old_page = await battle(), sandbox.page.url
    roles = env.bot.get_guild(sandbox.guild.id).roles
    managers = {role.id for role in roles if role.permissions.manage_guild}
    members = env.backend.guilds[sandbox.guild.id].members
    everyone = (sandbox.gm, *sandbox.players)
    assert [one for one in everyone if managers & {sandbox.guild.id, *members[one.id].role_ids}] == [
        sandbox.gm
    ]

    assert "Say how long" in await sandbox.command("wait soon")
    assert await sandbox.command("dance") == HELP
    assert (await sandbox.command("thread Side")).endswith(sandbox.page.url) and sandbox.page.url != old_page
    assert env.backend.get_channel(sandbox.channel.id).parent_id == first.channel
    await sandbox.gm.slash(sandbox.channel, "battle start", scenario="toll-road", deadline=2)
    await sandbox.players[0].slash(sandbox.channel, "battle join")
    await sandbox.gm.slash(sandbox.channel, "act", action="begin")
    before = await battle()
    await sandbox.command("wait 10m")
    assert (await battle()).snapshot == before.snapshot
    await sandbox.command("wait 2 hours")
    assert (await battle()).snapshot != before.snapshot

    await sandbox.command("channel #battle")
    assert (await battle()).id == first.id
    assert await sandbox.command("channels") == "#battle (here)\n#side"


async def test_a_battle_between_bots_is_shown_a_round_at_a_time(tmp_path):
    async with opened(tmp_path) as (sandbox, _):
        await sandbox.command("channel show")
        both = next(seats for label, seats in SPACE_EMPIRES.setup.autopilots.items() if " " in seats)
        scenario = next(one for one in scenarios(SPACE_EMPIRES.bundled) if not one.guided)
        await sandbox.gm.slash(sandbox.channel, "battle start", scenario=scenario.name, autopilot=both)
        posts = []
        for _ in range(3):
            posts.append(sum("### Round" in str(one.components) for one in stored(sandbox)))
            await sandbox.next_round()
        assert posts == [0, 1, 2]


def stored(sandbox):
    return sandbox._env.backend.messages[sandbox.channel.id].values()
