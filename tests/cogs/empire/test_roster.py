"""Entering a roster, and editing its Groups."""

import json

import pytest
from msgspec.structs import replace

from bot.space_empires.economy.model.ledger import Purse
from bot.space_empires.economy.roster.corrections import adjust_savings
from cogs.space_empires.own_empire import of_books
from tests.cogs.empire.empires import change, give_roster, groups, muster, named, roster_screen, sizes, stored
from tests.content.test_uploads import workbook

ROWS = [["Type", "Group", "Count", "Attack", "Place"], ["CA", 1, 3, 1, "Véga"], ["DD", 2, 2, None, "Rigel"]]
CSV = "\r\n".join(";".join(str(cell or "") for cell in row) for row in ROWS)


async def paste_form(club):
    return await club.tap(club.ada, await roster_screen(club, club.ada), "Paste")


async def edit(club, text, label, **values):
    reply = await club.tap(club.ada, await named(club, club.ada, text), label)
    return await club.fill(club.ada, reply, **values) if hasattr(reply, "modal") else reply


@pytest.mark.parametrize(
    "file",
    [("r.csv", CSV.encode("cp1252")), ("r.xlsx", workbook(Notes=[["x"]], Ships=ROWS))],
    ids=["csv", "xlsx"],
)
async def test_a_roster_is_uploaded_and_comes_back_from_its_download(club, file):
    reply = await club.fill(club.ada, await paste_form(club), **{"roster.file": [file]})
    if "Ships" in reply.labels:
        reply = await club.tap(club.ada, reply, "Ships")
    own = await groups(club, club.ada)
    assert [(one.size, one.tech, one.place) for one in own.values()] == [
        (3, {"attack": 1}, "Véga"),
        (2, {}, "Rigel"),
    ]
    text = (await (await club.tap(club.ada, reply, "Download")).file()).decode()
    await give_roster(club, club.bo, text)
    assert await groups(club, club.bo) == own


async def test_a_refused_roster_changes_nothing_and_keeps_what_was_typed(club):
    refused = await club.fill(club.ada, await paste_form(club), roster="CA#1 x3\n2 Crusiers")
    assert "Line 2" in refused and not await groups(club, club.ada)
    form = await club.tap(club.ada, refused, "Back to the form")
    assert form.modal["components"][0]["component"]["value"] == "CA#1 x3\n2 Crusiers"
    await club.fill(club.ada, form, roster="CA#1 x3 at **@everyone**")
    reply = await club.fill(club.ada, await paste_form(club), roster="DD#1", mode=["=whole"])
    assert await sizes(club, club.ada) == {"DD#1": 1}
    await club.tap(club.ada, reply, "Undo")
    assert await sizes(club, club.ada) == {"CA#1": 3}


async def test_groups_are_split_merged_moved_edited_and_scuttled(club):
    await give_roster(club, club.ada, "Vega: CA#1 x3 veteran, CA#2, CO#1\nRigel: CA#3")
    await edit(club, "CA#1", "Split", count="1", number="5")
    assert "lower experience: Green" in await edit(club, "CA#2 CA#5", "Merge")
    stopped = await edit(club, "CA#2 CA#3", "Merge")
    assert "different places (rule 2.3)" in stopped
    await club.tap(club.ada, stopped, "Do it anyway")
    await edit(club, "CA#1", "Move", place="Hex 12|b")
    assert "another of your Groups" in await edit(club, "CA#1", "Edit", groups="2 CA#2")
    await edit(club, "CA#1", "Edit", groups="2 CA#4 a1 at Deneb")
    await edit(club, "CO#1", "Colonize", place="Altair")
    reply = await edit(club, "CA#2", "Scuttle", count="2")
    assert await sizes(club, club.ada) == {"CA#2": 1, "CA#4": 2}
    await club.tap(club.ada, reply, "Undo")
    assert await sizes(club, club.ada) == {"CA#2": 3, "CA#4": 2}
    assert [one.name for one in (await stored(club, club.ada)).books.estate.colonies] == ["Altair"]


async def test_a_form_for_groups_that_have_since_changed_writes_nothing(club):
    await give_roster(club, club.ada, "CA#1 x3")
    form = await club.tap(club.ada, await named(club, club.ada, "CA#1"), "Edit")
    await give_roster(club, club.ada, "CA#1 x2")
    assert "changed while" in await club.fill(club.ada, form, groups="3 CA#1 a1")
    assert await sizes(club, club.ada) == {"CA#1": 2}


async def test_a_refit_is_paid_from_the_books_only_in_a_game(club):
    await give_roster(club, club.ada, "Homeworld: SY#1, CA#1 x2\nVega: CA#2")
    await club.slash(club.ada, "fleet tech", tech="attack", level=1)
    assert "for 2 CP: take that off" in await edit(club, "CA#1", "Refit", count="1")
    await change(
        club, club.ada, of_books(lambda books, _: replace(adjust_savings(books, Purse(5)), playing=True))
    )
    form = await club.tap(club.ada, await edit(club, "CA#2", "Refit"), "Do it anyway")
    assert "for 2 CP." in await club.fill(club.ada, form, reason="It was at the yard")
    books = (await stored(club, club.ada)).books
    assert books.estate.savings.cp == 3 and "It was at the yard" in books.entries[-1].text
    assert [name for name, one in (await groups(club, club.ada)).items() if one.tech] == [
        "SY#1",
        "CA#2",
        "CA#3",
    ]


async def test_colonies_are_added_renamed_and_removed(club):
    await give_roster(club, club.ada, "Vega: SC#1")
    screen = await club.tap(club.ada, await club.slash(club.ada, "empire"), "Colonies")
    screen = await club.fill(club.ada, await club.tap(club.ada, screen, "Add"), colonies="Vega 5, Rigel 1")
    screen = await club.fill(club.ada, await club.pick(club.ada, screen, "Vega"), colonies="Deneb: 3")
    await club.fill(club.ada, await club.pick(club.ada, screen, "Rigel"), colonies="")
    estate = (await stored(club, club.ada)).books.estate
    assert [(one.name, one.cp) for one in estate.colonies] == [("Deneb", 3)] and estate.places == ["Deneb"]


async def test_every_one_of_200_groups_can_be_reached_and_a_201st_is_refused(club):
    await give_roster(club, club.ada, "\n".join(f"SC#{n + 1} at P{n // 4}" for n in range(200)))
    screen, listed = await roster_screen(club, club.ada), []
    for _ in range(9):
        listed += screen.menus[0]["options"]
        screen = await club.tap(club.ada, screen, "Later")
    assert len({one["value"] for one in listed + screen.menus[0]["options"]}) == 200
    for label in ("More choices", "More choices", "P49"):
        screen = await club.pick(club.ada, screen, label, menu=1)
    assert "SC\\#200" in await club.tap(club.ada, screen, "Pick all here")
    await edit(club, "SC", "Move", place="Vega")
    assert (await stored(club, club.ada)).books.estate.places == ["Vega"]
    assert "up to 200 Groups" in await club.fill(club.ada, await paste_form(club), roster="DD#1")


async def test_a_roster_is_exported_whole_and_imported_with_no_group_held(club):
    await give_roster(club, club.ada, "Vega: CA#1 x3, DD#2")
    await muster(club, "CA#1", "3 DD")
    assert b"Vega" in await (await club.slash(club.ada, "privacy export")).file()
    for other in (club.bo, club.admin):
        for command in ("campaign export", "battle export", "privacy export"):
            assert b"Vega" not in await (await club.slash(other, command)).file()
    data = await (await club.slash(club.ada, "campaign export")).file()
    elsewhere = club.another()
    file = json.loads(data)
    file["belongings"][0]["owner"] = str(elsewhere.ada.id)
    await elsewhere.slash(
        elsewhere.ada, "campaign import", file=("c.json", json.dumps(file).encode()), into="Space Empires 4X"
    )
    await muster(elsewhere, "Vega", "3 DD")
    assert [one.name for one in (await elsewhere.table()).state.groups] == ["CA#1", "DD#2", "D1"]


async def test_a_new_colony_entered_by_hand_asks_which_ship_became_it(club):
    await give_roster(club, club.ada, "Vega: CO#1, CO#2, SC#1\nRigel: CO#3")
    screen = await club.tap(club.ada, await club.slash(club.ada, "empire"), "Colonies")
    form = await club.tap(club.ada, screen, "Add colonies")
    asked = await club.fill(club.ada, form, colonies="vega: 0\nRigel: 5")
    assert [label for label in asked.labels if "founded" in label] == [
        "CO#1 founded Vega",
        "CO#2 founded Vega",
    ]
    done = await club.tap(club.ada, asked, "CO#2 founded")
    assert set(await sizes(club, club.ada)) == {"CO#1", "CO#3", "SC#1"}
    await club.tap(club.ada, done, "Undo")
    assert "CO#2" in await sizes(club, club.ada)
