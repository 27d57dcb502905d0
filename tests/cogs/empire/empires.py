"""Reading and setting up members' empires."""

from msgspec import json

from bot.campaigns import directory
from bot.games import SPACE_EMPIRES
from bot.space_empires.keeping import changes
from bot.space_empires.keeping.kept import KeptEmpire
from bot.store import belongings
from bot.store.campaigns import MAIN
from cogs.space_empires import own_empire
from cogs.ui.controls import Verb
from tests.cogs.plays import fleet_battle


async def stored(club, member, campaign=MAIN):
    """The empire as it is on disk, without the results that wait for a battle to close."""
    async with club.bot.referee.store.open(club.guild.id) as db:
        rows = await belongings.owned(db, member.id, "empire", campaign)
    return json.decode(rows[0].data, type=KeptEmpire) if rows else KeptEmpire()


async def change(club, member, how):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return await own_empire.write(db, await directory.by_key(db, SPACE_EMPIRES, MAIN), member.id, how)


async def give_roster(club, member, text):
    await change(club, member, lambda empire, catalogue: changes.paste(empire, text, catalogue)[0])


async def groups(club, member):
    return {group.name: group for group in (await stored(club, member)).books.estate.groups}


async def sizes(club, member):
    return {name: group.size for name, group in (await groups(club, member)).items()}


async def muster(club, attacker, defender, channel=None, **options):
    """Ada attacks Bo under a neutral GM, and both are ready."""
    await fleet_battle(club, attacker, defender, channel, **options)
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(channel), "Ready: once a round")


async def rig(club, how, channel=None):
    """Change the battle's state directly, in a step of its own."""
    table = await club.table(channel)
    async with club.bot.referee.intervene(club.guild.id, table.id) as step:
        how(step.table.state)
        step.changed("")
    await club.env.settle()


def lose(name, count, side=0):
    def how(battle):
        group = next(one for one in battle.groups if (one.side, one.name) == (side, name))
        group.count, group.lost = group.count - count, group.lost + count

    return how


async def part(club, channel=None):
    await club.slash(club.gm, "act", channel, action="edit:end", choice="parley")
    assert (await club.table(channel)).battle.over


async def close(club, channel=None):
    reply = await club.slash(club.gm, "battle end", channel)
    if not (await club.table(channel)).saved.closed:
        await club.press(club.gm, reply, reply.has(Verb.END)[0])
    assert (await club.table(channel)).saved.closed


async def undo(club, steps=1):
    for _ in range(steps):
        before = (await club.table()).saved.step
        reply = await club.slash(club.gm, "gm undo")
        await club.press(club.gm, reply, reply.has(Verb.UNDO)[0])
        assert (await club.table()).saved.step > before


async def roster_screen(club, member):
    return await club.tap(member, await club.slash(member, "empire"), "Roster")


async def named(club, member, text):
    """The screen for the Groups that a member names."""
    form = await club.tap(member, await roster_screen(club, member), "Name Groups")
    return await club.fill(member, form, groups=text)
