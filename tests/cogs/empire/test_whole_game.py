"""Three players go through four phases and six battles, and nobody types a fleet."""

from collections import Counter
from io import BytesIO

from openpyxl import load_workbook

from bot.space_empires.economy.model.books import balances
from bot.space_empires.economy.model.ledger import Account, total
from tests.cogs.empire import games
from tests.cogs.empire.empires import close, groups
from tests.cogs.empire.games import board, books, end_moves, game, hand_in
from tests.cogs.plays import finish

HULLS = {"SC": 1, "DD": 1}
SHEETS = (("Size 2, DD", 19), ("2 DD", 18), ("Defense 1", 20), ("DD, SC", 15))
"""What everyone orders in each phase, and what that costs."""


async def warships(club, member):
    return {name: one for name, one in (await groups(club, member)).items() if one.code in HULLS}


async def count(club, member):
    return Counter(one.code for one in (await warships(club, member)).values() for _ in range(one.size))


async def fight(club, *players):
    """Each ticks their newest Group. Return the ships that each lost, by the battle's own count."""
    await club.slash(club.gm, "battle start", attacker=players[0], defender=players[1])
    for member in players:
        newest = max((await warships(club, member)).values(), key=lambda one: one.id)
        picker = await club.tap(member, await club.tap(member, club.board(), "Act"), "Pick my Groups")
        await club.tap(member, await club.pick(member, picker, newest.name, menu=-1), "Bring 1 Group")
    for member in players:
        await club.tap(member, club.board(), "Ready, on standing orders")
    await finish(club)
    fought = (await club.table()).state.groups
    await close(club)
    return [
        Counter(one.design.unit.code for one in fought if one.side == side for _ in range(one.lost))
        for side in (0, 1)
    ]


async def test_the_books_balance_against_a_tally_kept_by_hand(club):
    players = ada, bo, cy = club.ada, club.bo, club.cy
    battles = ([(ada, bo)], [(bo, cy), (cy, ada)], [(ada, cy), (bo, ada)], [(cy, bo)])
    ships, saved, losses = {one: Counter(SC=3) for one in players}, dict.fromkeys(players, 0), 0
    await games.start(club, *players)
    for phase, ((line, cost), pairs) in enumerate(zip(SHEETS, battles, strict=True)):
        for pair in pairs:
            for member, lost in zip(pair, await fight(club, *pair), strict=True):
                ships[member] -= lost
                losses += lost.total()
        seats = {one.id: one for one in players}
        await end_moves(club, *(seats[id] for id in (await game(club)).clock.order), turns=3)
        winner = players[phase % 3]
        for member in players:
            await hand_in(club, member, f"bid {int(member is winner)}, {line}")
            upkeep = sum(HULLS[code] * number for code, number in ships[member].items())
            saved[member] = min(saved[member], 30) + 30 - upkeep - cost - (member is winner)
            ships[member] += Counter(
                {"Size 2, DD": "DD", "2 DD": "DD DD", "DD, SC": "DD SC"}.get(line, "").split()
            )
        await club.pick(winner, board(club), winner.name)
        for member in players:
            held = await books(club, member)
            assert balances(held) and (held.estate.savings.cp, await count(club, member)) == (
                saved[member],
                ships[member],
            )
            assert total(held.pages[-1].lines, Account.INCOME).cp == 30
    assert losses >= 6
    await games.vote(club, "End the game", *players)
    [post] = club.said("The game has ended")
    opened = load_workbook(BytesIO(await post.file()))
    assert post.alts and opened.sheetnames == ["ada", "bo", "cy"]
    for member in players:
        rows = list(opened[member.name].values)
        accounts = [row[3] or 0 for row in rows if row[1] in {one.title() for one in Account}]
        assert sum(accounts) == saved[member] == [row[6] for row in rows if row[1] == "Closing"][-1]
