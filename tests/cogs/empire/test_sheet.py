"""The production sheet, in Discord."""

import hashlib
from io import BytesIO

from msgspec.structs import replace
from openpyxl import load_workbook

from bot.rules.core.dice import SealedDice, commitment
from bot.space_empires.economy.model.orders import Grants, Wreck
from bot.space_empires.economy.model.pieces import EmpireGroup
from cogs.space_empires.own_empire import of_books
from tests.cogs.club import HOUR
from tests.cogs.empire import games
from tests.cogs.empire.empires import change, give_roster, groups, named, sizes
from tests.cogs.empire.games import board, books, game, hand_in, order, panel, sheet, start


def typed(form):
    return form.modal["components"][0]["component"].get("value")


async def test_menus_and_a_typed_line_fill_a_sheet_that_only_closing_carries_out(club):
    ada = club.ada
    await start(club, ada, club.bo, phase=1)
    screen = await club.pick(ada, await sheet(club, ada), "Ship Size 2")
    screen = await club.pick(ada, screen, "Destroyer")
    assert "Left: 8 CP" in screen and "8 CP left" in screen.menus[0]["placeholder"]
    form = await club.tap(ada, screen, "Bid")
    assert "8 CP left" in form.modal["title"]
    screen = await club.tap(ada, await club.fill(ada, form, bid="2"), "Hand it in")
    assert "Undo" not in screen.labels and "Handed in: ada" in board(club)
    assert "Left: 0 CP" in await order(club, ada, "SC")
    assert "Left: 6 CP" in await club.pick(ada, await sheet(club, ada), "1 Scout", menu=-1)
    assert "DD#1" not in await sizes(club, ada) and not club.said("bid 2")
    assert "Carried over: 19 CP" in await hand_in(club, club.bo, "CO")
    [post] = club.said("ada bid 2")
    pages = [(await books(club, one)).pages[0] for one in (ada, club.bo)]
    assert pages[0].salt != pages[1].salt and all(page.seal[:16] in post for page in pages)
    assert (await sizes(club, ada))["DD#1"] == 1 and "1 DD" in await club.tap(ada, post, "What I got")
    assert "nothing was changed" in await club.press(ada, board(club), screen.button("Take it back"))
    assert "won the bid" in await club.pick(club.bo, board(club), "bo")
    await club.pick(ada, board(club), "bo")
    assert "bo › ada" in board(club)


async def test_a_refusal_gives_the_rule_keeps_the_line_and_can_be_waived_twice(club):
    ada, line = club.ada, "5 SC, DD"
    await start(club, ada, club.bo, phase=1)
    form = await club.tap(ada, await sheet(club, ada), "Adjust")
    assert "Left: 47 CP" in await club.fill(ada, form, amount="+20", reason="A gift")
    refusal = await order(club, ada, line)
    assert "(rule" in refusal and "Left: 47 CP" in refusal
    assert typed(await club.tap(ada, refusal, "Back to the form")) == line
    for reason in ("Builder planet, as agreed", "A house rule"):
        assert len((await books(club, ada)).sheet.orders) == 1
        refusal = await club.fill(ada, await club.tap(ada, refusal, "Do it anyway"), reason=reason)
    assert "Left: 8 CP" in refusal and "Builder planet, as agreed" in refusal and "A house rule" in refusal
    assert "Do it anyway" not in (await order(club, ada, "Attack 1")).labels


async def test_income_is_kept_up_by_ticks_and_taps(club):
    ada = club.ada
    await start(club, ada, club.bo, phase=1)
    screen = await club.tap(ada, await club.tap(ada, await sheet(club, ada), "Income"), "Add or change")
    await club.fill(ada, await club.tap(ada, screen, "Add colonies"), colonies="Vega 5\nRigel 3\nNew 0")
    screen = await club.pick(ada, await club.tap(ada, await sheet(club, ada), "Income"), "Vega", menu=0)
    screen = await club.tap(ada, await club.pick(ada, screen, "Rigel", menu=1), "+ Mineral 10")
    assert "Left: 43 CP" in await club.tap(ada, screen, "My sheet")
    await hand_in(club, ada)
    await hand_in(club, club.bo)
    colonies = (await books(club, ada)).estate.colonies
    assert [(one.cp, one.minerals) for one in colonies] == [(30, ()), (5, ()), (5, ()), (1, ())]


async def test_sealed_dice_stand_through_undo_reopening_import_and_restoring(club):
    ada = club.ada
    await club.slash(ada, "fleet tech", tech="attack", level=1)
    await start(club, ada, club.bo, rules=["unpredictable"], deadline=1, phase=1)
    file = await (await club.slash(ada, "campaign export", campaign="Space Empires 4X")).file()
    delivered = await club.tap(ada, await club.tap(ada, await sheet(club, ada), "Income"), "Space Wreck")
    screen = await club.tap(ada, await order(club, ada, "2 grants for Move"), "Roll for 1 Wreck")
    screen = await club.tap(ada, screen, "Roll 2 grants")
    secret = (await game(club)).secret
    grants = SealedDice(secret, 112)
    rolled = (
        Grants("move", 2, (grants.roll(10), grants.roll(10))),
        Wreck("Homeworld", SealedDice(secret, 111).roll(10)),
    )
    assert club.said(commitment(secret)) and secret.hex().encode() not in file
    await club.tap(ada, delivered, "Undo")
    asked = await club.slash(ada, "campaign import", file=("c.json", file), into="Space Empires 4X")
    assert "is in a game" in await club.tap(ada, asked, "Replace it")
    assert "rolled" in await order(club, ada, "1 grant for Move")
    await hand_in(club, ada, "SC")
    await hand_in(club, club.bo)
    await games.vote(club, "Reopen Phase 1", club.bo, ada)
    assert (await books(club, ada)).sheet.orders[:2] == rolled and "Economic Phase 1**" in board(club)
    await club.wait(HOUR)
    page = (await books(club, ada)).pages[0]
    assert page.orders[:2] == rolled and len(page.orders) == 3 and not page.missed
    await games.vote(club, "End the game", club.bo, ada)
    assert club.said(secret.hex())


async def test_a_phase_whose_ships_have_been_used_is_not_reopened(club):
    await start(club, club.ada, club.bo, phase=1)
    await hand_in(club, club.ada, "Size 2, DD")
    await hand_in(club, club.bo)
    await club.tap(club.ada, await named(club, club.ada, "DD#1"), "Scuttle")
    assert "DD#1" not in await sizes(club, club.ada)
    await games.vote(club, "Reopen Phase 1", club.bo, club.ada)
    [post] = club.said("cannot be reopened")
    assert "ada" not in post and "Agree" not in board(club).labels and (await books(club, club.bo)).pages


async def test_corrections_need_a_reason_which_the_workbook_keeps_as_text(club):
    ada = club.ada
    await start(club, ada, club.bo, rules=["facilities"], phase=1)
    screen = await club.tap(ada, await club.tap(ada, await sheet(club, ada), "Income"), "Add or change")
    await club.fill(ada, await club.tap(ada, screen, "Add colonies"), colonies="Vega 5")
    screen = await club.pick(ada, await sheet(club, ada), "Research Center at Vega")
    assert "Research Center at Vega: −5 CP" in screen and " RP" in screen
    assert "reason" in await club.slash(ada, "fleet tech", tech="attack", level=1)
    await club.slash(ada, "fleet tech", tech="attack", level=1, reason="=1+1")
    form = await club.tap(ada, await panel(club, ada, "Books"), "Correct")
    refusal = await club.fill(ada, form, CP="7")
    form = await club.tap(ada, refusal, "Back to the form")
    assert "Saved now: 7 CP" in await club.fill(ada, form, reason="Miscounted")
    await hand_in(club, ada, "SC#4")
    await hand_in(club, club.bo)
    assert (await groups(club, ada))["SC#4"].tech == {"attack": 1}
    reply = await club.tap(ada, await panel(club, ada, "Books"), "Export")
    [rows] = [list(one.values) for one in load_workbook(BytesIO(await reply.file()))]
    assert reply.alts and {"Attack from 0 to 1: =1+1", "Savings adjusted: Miscounted"} <= {
        row[2] for row in rows
    }
    assert hashlib.sha256(rows[-1][3].encode()).hexdigest()[:16] in club.said("has closed")[0]


async def test_a_line_sent_after_the_deadline_is_given_back(club):
    await give_roster(club, club.ada, "Vega: SC#1")
    await start(club, club.ada, club.bo, deadline=1, phase=1)
    screen = await sheet(club, club.ada)
    assert "no colonies" in screen
    form = await club.tap(club.ada, screen, "Type orders")
    await club.wait(HOUR)
    reply = await club.fill(club.ada, form, orders="bid 2, 3 SC")
    assert "nothing was changed" in reply and "bid 2, 3 SC" in reply


async def test_a_unit_that_the_library_lacks_does_not_stop_a_phase(club):
    def with_stranger(held, _):
        stranger = EmpireGroup(id=99, unit="Lost Ark", code="ARK", number=1, cards=("Lost Crew",))
        estate = replace(
            held.estate, groups=(*held.estate.groups, stranger), cards=("Lost Card",), last_id=99
        )
        return replace(held, estate=estate)

    await start(club, club.ada, phase=1, turn=3)
    await change(club, club.ada, of_books(with_stranger))
    await games.end_moves(club, club.ada)
    assert "has closed" in await hand_in(club, club.ada, "SC")
    assert {"ARK#1", "SC#4"} <= set(await sizes(club, club.ada))
    assert await (await club.tap(club.ada, await panel(club, club.ada, "Books"), "Export")).file()


async def test_the_sheet_says_what_it_passed_over_and_where_nothing_can_be_built(club):
    await give_roster(club, club.ada, "Homeworld: 4 SY\nD5: SC#1")
    await games.start(club, club.ada, club.bo, phase=1)
    screen = await games.order(club, club.ada, "Income 33, +9 CP a gift")
    assert "Passed over: Income 33." in screen and "Left: 9 CP" in screen
    assert "Nothing more can be bought at D5" in await club.pick(club.ada, screen, "Build at D5")


async def test_the_rarer_orders_come_from_menus_too(club):
    async def more(*labels):
        screen = await club.tap(ada, await sheet(club, ada), "More orders")
        return await club.pick(ada, screen, *labels) if labels else screen

    ada = club.ada
    await start(club, ada, club.bo, rules=["facilities"], phase=1)
    await club.slash(ada, "fleet card", card="Holodeck")
    screen = await order(club, ada, "+40 CP a gift, +20 RP a gift, Attack 1, Tran")
    assert "If you drew Holodeck" in screen and "drew" not in await club.pick(ada, screen, "Keep Holodeck")
    for label in ("Scout for SC#2", "Transport with Attack 0", "SC#3 ×1", "Research Center at"):
        screen = await more(label)
    assert "Attack 1** is passed over" not in screen and "Left: 35 CP" in screen
    form = await club.tap(ada, await more(), "Design")
    await club.fill(ada, form, attack="3", defense="0", hull="1", abilities="salvo", **{"class": ["=C"]})
    await hand_in(club, ada)
    await hand_in(club, club.bo)
    left, estate = await groups(club, ada), (await books(club, ada)).estate
    assert (left["SC#2"].size, left["SC#2"].tech, left["Tran#1"].tech, "SC#3" in left) == (2, {}, {}, False)
    assert (estate.colonies[0].facilities, estate.design.figures) == ((), "C3-0x1")


async def test_orders_typed_as_the_phase_closes_are_handed_back(club):
    await start(club, club.ada, club.bo, phase=1)
    screen = await hand_in(club, club.ada)
    form, other = [await club.tap(club.ada, screen, "Type orders") for _ in range(2)]
    await hand_in(club, club.bo)
    assert "You typed:\n2 SC at \\*Vega\\*" in await club.fill(club.ada, form, orders="2 SC at *Vega*")
    assert (await (await club.fill(club.ada, other, orders="SC, " * 200)).file()).endswith(b"SC, " * 200)
