"""What must hold after every move. A new kind of saved thing adds a reader to `READERS`."""

from collections import Counter

from msgspec import json

from bot.actor import Actor
from bot.campaigns import deleted, directory
from bot.games import GAMES
from bot.rules.core.names import fold
from bot.store import battles, campaigns
from bot.store.belongings import GUILD
from bot.store.purging import KEPT_FOR
from tests.cogs.stateful import art, evenings, games, rosters
from tests.cogs.stateful.model import Thing


async def belongings(world, db):
    for camp in world.camps:
        stored = campaigns.Campaign(id=camp.key, game=camp.game, name=camp.name)
        for kept in await directory.contents(db, GAMES[camp.game], stored):
            data = json.decode(kept.data)
            if kept.kind != "empire":
                yield Thing(kept.kind, kept.owner, camp, data["name"])
            for fleet in data.get("fleets", ()):
                yield Thing("fleet", kept.owner, camp, fleet["name"])


async def journals(world, db):
    for camp in world.camps:
        for number in await battles.of_campaign(db, camp.game, camp.key):
            yield Thing("battle", GUILD, camp, (await battles.load(db, number)).battle.title)


async def library(world, db):
    for author, name in await db.execute_fetchall(
        "SELECT author, name FROM entries WHERE deleted_at IS NULL"
    ):
        yield Thing("entry", author, None, name)


READERS = [belongings, journals, library, rosters.stored, games.stored, evenings.stored]

NEVER = {
    "a row without its parent": "PRAGMA foreign_key_check",
    "a loan to a closed battle": "SELECT * FROM loans JOIN battles ON id = battle WHERE closed",
    "a lock without a loan": """SELECT id FROM belongings WHERE lent_to NOT NULL
        AND (lent_to, id) NOT IN (SELECT battle, belonging FROM loans)""",
    "a loan of something deleted, or from another campaign": """SELECT * FROM loans
        JOIN belongings ON belongings.id = belonging JOIN battles ON battles.id = battle
        WHERE deleted_at NOT NULL OR belongings.campaign != battles.campaign""",
    "a loan from a deleted campaign": """SELECT * FROM loans JOIN belongings ON id = belonging
        WHERE campaign IN (SELECT id FROM campaigns WHERE deleted_at NOT NULL)""",
    "a battle that waits for a free channel": """SELECT id FROM battles WHERE aside AND NOT closed
        AND channel NOT IN (SELECT channel FROM battles WHERE NOT aside AND NOT closed)""",
    "a second empire": """SELECT owner FROM belongings WHERE kind = 'empire' AND deleted_at IS NULL
        GROUP BY owner, campaign HAVING count(*) > 1""",
}


async def check(world, db):
    for fault, query in NEVER.items():
        assert not await db.execute_fetchall(query), fault
    live = await directory.every(db, GAMES.values())
    assert sorted((one.game, one.key, one.name) for one in live) == sorted(
        (camp.game, camp.key, camp.name) for camp in world.live_camps()
    )
    homes = [(one.game, one.home) for one in live if one.home]
    assert len({fold(one.name) for one in live}) == len(live) and len(set(homes)) == len(homes)
    found = Counter([thing for reader in READERS async for thing in reader(world, db)])
    assert not world.saved - found, f"called saved, but missing: {world.saved - found}"
    assert not found - world.saved, f"stored, but never called saved: {found - world.saved}"
    doubled = [thing for thing, number in found.items() if number > 1 and thing.kind != "battle"]
    assert not doubled, f"doubled: {doubled}"
    await _check_deleted(world, db)
    await art.require_none_missing(db)


async def _check_deleted(world, db):
    for member in world.members:
        actor = Actor(world.club.guild.id, 0, member.id, manager=member is world.club.admin)
        listed = Counter(one.name for one in (await deleted.listed(db, GAMES, actor, world.now)).values())
        owners = (member.id, GUILD) if actor.manager else (member.id,)
        owed = Counter(
            thing.name
            for thing, _ in world.deleted
            if thing.owner in owners and not (thing.camp and thing.camp.deleted_at)
        )
        owed.update(camp.name for camp in world.camps if camp.deleted_at and actor.manager)
        assert not owed - listed, f"{member.name} cannot restore {owed - listed}"
    for table in ("belongings", "campaigns", "entries", "journal"):
        query = f"SELECT * FROM {table} WHERE deleted_at < ?"
        assert not await db.execute_fetchall(query, (world.now - KEPT_FOR - 3600,)), f"{table}: not purged"


async def meanings(world, db):
    """The campaign that each member's commands mean in each channel."""
    return {
        (channel, member.name, game.id): (
            await directory.here(db, game, Actor(world.club.guild.id, channel.id, member.id))
        ).key
        for channel in world.channels
        for member in world.members
        for game in GAMES.values()
    }
