"""Reading and setting up members' empires."""

from msgspec import json

from bot.campaigns import directory
from bot.games import SPACE_EMPIRES
from bot.space_empires.keeping import changes
from bot.space_empires.keeping.kept import KeptEmpire
from bot.store import belongings
from bot.store.campaigns import MAIN
from cogs.space_empires import own_empire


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
