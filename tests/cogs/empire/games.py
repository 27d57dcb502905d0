"""Playing a whole game as its players do."""

from bot.space_empires.keeping.clocks import read
from bot.store import clocks
from cogs.space_empires.empire.game.controls import GameVerb
from tests.cogs.empire.empires import stored


async def game(club, campaign=0):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return read(await clocks.load(db, "space-empires", campaign))


async def books(club, member, campaign=0):
    return (await stored(club, member, campaign)).books


def boards(club, channel=None):
    return [post for post in club.posts(channel) if post.has(GameVerb.SHOW)]


def board(club, channel=None):
    [found] = boards(club, channel)
    return found


def pings(club, channel=None):
    return [post for post in club.posts(channel) if post.text.startswith(("🚀", "⌛"))]


async def panel(club, member, label="Game", channel=None):
    return await club.tap(member, await club.slash(member, "empire", channel), label)


async def set_rules(club, member, *rules, deadline=0, channel=None):
    form = await club.tap(member, await panel(club, member, channel=channel), "deadline")
    chosen = {"rules": [f"={rule}" for rule in rules]} if rules else {}
    return await club.fill(member, form, deadline=str(deadline), **chosen)


async def start(club, *players, rules=(), deadline=0, phase=0, turn=4, channel=None, host=None):
    """With `phase`, the game begins in that Economic Phase, or in a `turn` before it."""
    first, host = players[0], host or players[0]
    await club.tap(host, await panel(club, host, channel=channel), "Set up a game")
    if rules or deadline:
        await set_rules(club, host, *rules, deadline=deadline, channel=channel)
    for member in players:
        await club.tap(member, board(club, channel), "Join")
    screen = await panel(club, first, channel=channel)
    if phase:
        form = await club.tap(first, screen, "mid-game")
        return await club.fill(first, form, phase=str(phase), turn=[f"={turn}"])
    return await club.tap(first, screen, "Begin the game")


async def end_moves(club, *players, turns=1):
    for _ in range(turns):
        for member in players:
            assert await club.tap(member, board(club), "End my move") is None


async def sheet(club, member, channel=None):
    return await club.tap(member, board(club, channel), "My sheet")


async def order(club, member, text, channel=None):
    form = await club.tap(member, await sheet(club, member, channel), "Type orders")
    return await club.fill(member, form, orders=text)


async def hand_in(club, member, text="", channel=None):
    screen = await (order(club, member, text, channel) if text else sheet(club, member, channel))
    return await club.tap(member, screen, "Hand it in")


async def vote(club, label, proposer, *others):
    await club.tap(proposer, await club.tap(proposer, await panel(club, proposer), label), "Ask")
    for member in others:
        await club.tap(member, board(club), "Agree")


async def resign(club, member):
    return await club.tap(member, await club.tap(member, await panel(club, member), "Resign"), "Resign")
