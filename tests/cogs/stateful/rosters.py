"""Moves on an empire's roster, and how to read its Groups from the file."""

from bot.battles.carry_over import settlement
from bot.campaigns import directory
from bot.games import SPACE_EMPIRES
from bot.space_empires.keeping.pieces import read
from bot.store import battles, campaigns
from tests.cogs.stateful.model import Thing

COUNTERS = ("CA#1", "CA#2", "DD#1")


def in_data(data, owner, camp):
    """The Groups in an empire's JSON."""
    groups = data.get("books", {}).get("estate", {}).get("groups", ())
    return [Thing("group", owner, camp, f"{group['code']}#{group['number']}") for group in groups]


async def stored(world, db):
    """Each Group, which no battle may hold unless it is open."""
    live = await battles.live(db)
    for camp in world.camps:
        campaign = campaigns.Campaign(id=camp.key, game=camp.game, name=camp.name)
        for kept in (
            await directory.contents(db, SPACE_EMPIRES, campaign) if camp.game == SPACE_EMPIRES.id else ()
        ):
            for group in read(await settlement.reclaimed(db, SPACE_EMPIRES, kept)).books.estate.groups:
                assert group.battle in (0, *live), f"{group.name} is held by a battle that is closed"
                yield Thing("group", kept.owner, camp, group.name)


async def _submit(world, form, **values):
    """In a game, a correction needs a reason."""
    reason = {"reason": "As on the board"} if "'custom_id': 'reason'" in str(form.modal) else {}
    return await world.club.fill(world.member, form, **values, **reason)


async def _fill(world, label, **values):
    roster = await world.tap(await world.slash("empire"), "Roster")
    if not any(label in one for one in roster.labels):
        return roster
    reply = await _submit(world, await world.club.tap(world.member, roster, label), **values)
    world.log.append(f"{world.member.name} fills {label} with {values}: {str(reply)[:200]}")
    return reply


async def paste_group(world):
    name = world.pick(COUNTERS)
    reply = await _fill(world, "Paste", roster=f"{world.random.randint(1, 6)} {name}")
    if "Read **1 Group**" not in reply:
        return False
    thing = Thing("group", world.member.id, world.camp_of(reply, SPACE_EMPIRES.id), name)
    if "That replaced" in reply:
        world.on_undo(reply, lambda: None)
    else:
        world.save(thing)
        world.on_undo(reply, lambda: world.drop(thing))
    return True


async def scuttle_group(world):
    if not (thing := world.pick(world.things("group"))):
        return False
    world.member = next(one for one in world.members if one.id == thing.owner)
    screen = await _fill(world, "Name Groups", groups=thing.name)
    if "Scuttle" not in screen.labels:
        return False
    reply = await world.tap(screen, "Scuttle")
    reply = await _submit(world, reply) if hasattr(reply, "modal") else reply
    assert "Scuttled" in reply
    world.drop(thing := thing._replace(camp=world.camp_of(reply, SPACE_EMPIRES.id)))
    world.on_undo(reply, lambda: world.save(thing))
    return True
