"""Attacks, which queue here as no thread is allowed, their answers, and Fight it."""

import re

from bot.store import battles
from bot.store.belongings import GUILD
from cogs.ui.controls import Control, Verb
from tests.cogs.stateful.model import OldButton, Thing


async def attack(world):
    club, group = world.club, world.pick(world.things("group"))
    club.grant(create_public_threads=False)
    if group and world.random.random() < 0.7:
        world.member = next(one for one in world.members if one.id == group.owner)
    rival = world.pick(one for one in world.members if one is not world.member)
    named = group.name if group and group.owner == world.member.id else "2 DD"
    world.redirected = {channel := world.channel}
    reply = await world.slash("attack", rival=rival, groups=named, place="Vega")
    if not (buttons := reply.has(Verb.WITHDRAW)):
        return False
    async with club.bot.referee.store.open(club.guild.id) as db:
        saved = await battles.load(db, Control.parse(buttons[0]["custom_id"]).battle)
    assert saved.aside == ("waits its turn" in reply)
    camp = world.camp_of(reply, saved.battle.game)
    world.save(Thing("battle", GUILD, camp, "Attack" + re.search(r"( at Vega.*?)\*\*", reply.text)[1]))

    def called_off(answer):
        world.redirected = {channel}
        return "is called off" in answer

    world.buttons.append(OldButton(world.member, reply, "Call it off", called_off, camp))
    return True


async def answer(world):
    """Say that nothing is there, or else that a Colony Ship is, which costs the attacker nothing."""
    club = world.club
    asking = [one for one in world.channels for board in club.boards(one) if "Defend" in board.labels]
    if not asking:
        return False
    world.channel = channel = world.pick(asking)
    table, world.redirected = await club.table(channel), {channel}
    [defender] = [one for one in world.members if "defender" in table.playing(one.id)]
    if world.random.random() < 0.4 or not table.state.sides[0].ready:
        await world.tap(club.board(channel), "Nothing there", defender)
    else:
        await world.tap(
            await world.slash("act", defender, action="fleet", text="1 Colony Ship"), "Fight", defender
        )
    async with club.bot.referee.store.open(club.guild.id) as db:
        assert (await battles.load(db, table.id)).closed
    return True


async def fight_it(world):
    """It is in no journal and changes no empire, so nothing is noted."""
    before = len(world.club.posts(world.channel))
    await world.tap(await world.slash("odds fleets", attacker="1 SC", defender="1 SC"), "Fight it")
    _, result = world.club.posts(world.channel)[before:]
    assert "Nothing is kept" in result
    return True
