"""A character's sheet, made and changed by forms."""

import json

from bot.burn_bryte.rules.enums import Skill
from bot.games import BURN_BRYTE
from tests.cogs.plays import ship_battle
from tests.cogs.sheets import form, prefilled, saga, send, stored
from tests.cogs.test_carrying_over import end_it

PATH = "1. Find the chart: raise Knowledge\r\n\r\n2) Reach the wreck → 2,000 Argent\n- Come home"


async def library(club, text):
    file = ("a.toml", f'game = "burn-bryte"\n{text}'.encode())
    assert "Saved" in await club.slash(club.gm, "library import", file=file)


async def test_a_whole_sheet_is_typed_in_and_goes_through_export_and_privacy(club):
    sheet = await saga(club)
    sheet = await form(club, club.ada, sheet, "About", name="Ash", species="Moth", notes="Owes @everyone")
    sheet = await form(club, club.ada, sheet, "Argent", argent="2,500", give="500")
    story = await club.tap(club.ada, sheet, "Story")
    story = await form(club, club.ada, story, "New path", name="Salvage", events=PATH)
    sheet = await form(club, club.ada, story, "Advance", skill=["knowledge"], argent="100")
    assert "Story path: Salvage**, 1 of" in sheet
    story = await club.tap(club.ada, sheet, "Story")
    assert "✓ Find the chart: Knowledge d6, 100 Argent" in story and "Reach the wreck: 2,000 Argent" in story
    ash = await stored(club, club.ada)
    assert (ash.species, ash.argent, ash.die(Skill.KNOWLEDGE)) == ("Moth", 2100, 6)
    assert "has 500 Argent" in await club.slash(club.bo, "crew party")
    assert b"Salvage" in await (await club.slash(club.ada, "privacy export")).file()

    file = await (await club.slash(club.gm, "campaign export")).file()
    other = club.another()
    imported = await other.slash(other.gm, "campaign import", file=("campaign.json", file))
    await other.tap(other.gm, imported, "Use it in this channel")
    assert await stored(other, club.ada) == ash and "has 500 Argent" in await other.slash(
        other.gm, "crew party"
    )
    bad = json.loads(file)
    bad["belongings"][0]["data"]["argent"] = -1
    assert "cannot be read" in await other.slash(
        other.gm, "campaign import", file=("c.json", json.dumps(bad).encode())
    )

    # The GM's refused form and Undo both hold Ada's words.
    seen = await club.slash(club.gm, "crew show", character="Ash")
    await form(club, club.gm, seen, "About", name="-")
    await form(club, club.gm, await club.slash(club.gm, "crew show", character="Ash"), "About", notes="")
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    async with club.bot.referee.store.open(club.guild.id) as db:
        for table in ("offers", "belongings"):
            assert not [
                row for row in await db.execute_fetchall(f"SELECT data FROM {table}") if b"Owes" in row[0]
            ]


async def test_a_refused_form_comes_back_as_it_was_typed_and_a_change_can_be_undone(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    refused = await club.fill(club.ada, await club.slash(club.ada, "crew create"), name="wren")
    assert prefilled(await club.tap(club.ada, refused, "Back to the form"))["name"] == "wren"
    await club.slash(club.ada, "crew add", character="Rook")
    before = await stored(club, club.ada)
    sheet = await club.pick(club.ada, await club.slash(club.ada, "crew show"), "Wren")
    refused = await form(club, club.ada, sheet, "About", name="ROOK", notes="A long story")
    assert "already keep" in refused and await stored(club, club.ada) == before
    await club.restart()
    modal = await club.tap(club.ada, refused, "Back to the form")
    assert prefilled(modal)["notes"] == "A long story"
    await club.tap(club.ada, await club.fill(club.ada, modal, name="Ash"), "Undo")
    assert await stored(club, club.ada) == before


async def test_a_battle_neither_holds_nor_locks_nor_loses_the_story(club):
    await form(club, club.ada, await saga(club), "About", notes="A secret")
    early = await club.tap(club.ada, await club.slash(club.ada, "crew show"), "Skills")
    await ship_battle(club, club.ada)
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    assert b"A secret" not in (await club.table()).saved.snapshot.whole
    assert "still open" in await club.fill(club.ada, early)
    assert "still open" in await club.slash(club.ada, "crew advance", skill="stealth")
    sheet = await form(club, club.ada, await club.slash(club.ada, "crew show"), "About", species="Moth")
    assert "Skills" not in sheet.labels
    assert "Undone" in await club.tap(
        club.ada, await form(club, club.ada, sheet, "Argent", argent="9"), "Undo"
    )
    await end_it(club)
    await club.slash(club.gm, "battle end")
    wren = await stored(club, club.ada)
    assert (wren.notes, wren.species, wren.argent, wren.nova) == ("A secret", "Moth", 0, 2)


async def test_only_the_gm_opens_other_sheets_and_says_who_clears_conditions(club):
    own = await saga(club)
    party = await club.slash(club.gm, "crew party")
    sheet = await form(club, club.gm, await club.pick(club.gm, party, "Wren"), "Conditions", name="Limp")
    assert "Limp (1 die more on every skill)" in sheet
    # A player is not offered these controls, but someone who was once a GM can still have them.
    theirs, party = await club.slash(club.bo, "crew party"), await club.slash(club.gm, "crew party")
    [menu] = party.menus
    picked = await club.send(club.bo, theirs, menu["custom_id"], [menu["options"][0]["value"]])
    assert "Only a GM" in club.reply(picked)
    assert "Only a GM" in await club.press(club.bo, theirs, party.button("Argent"))
    refused = await club.slash(club.bo, "crew skill", skill="melee", die=8, character="Wren")
    assert "another player's" in refused

    await club.tap(club.gm, await club.slash(club.gm, "crew party"), "Leave conditions to the GM")
    assert "Only a GM" in await club.slash(club.ada, "crew recover")
    assert "Only a GM" in await club.tap(club.ada, own, "Conditions")
    assert (await stored(club, club.ada)).conditions
    await club.slash(club.bo, "crew add", character="Rook", name="Wren")
    asked = await club.slash(club.gm, "crew recover", character="Wren")
    await club.tap(club.gm, asked, "Wren (1)")
    assert not (await stored(club, club.ada)).conditions
    party = await form(club, club.gm, await club.slash(club.gm, "crew party"), "Argent", sealed="+1 000")
    assert "1,000 sealed" in party
    assert "there is 0" in await form(club, club.gm, party, "Argent", argent="-5")


async def test_advancing_is_one_command_that_keeps_a_skill_of_each_size(club):
    await saga(club)
    [first, last] = [skill for skill, sides in (await stored(club, club.ada)).skills.items() if sides == 10]
    assert "d12" in await club.slash(club.ada, "crew advance", skill=first, ability="overcharge", argent=50)
    before = await stored(club, club.ada)
    assert (before.die(first), before.abilities[-1].name, before.argent) == (12, "Overcharge", 50)
    assert "last d10" in await club.slash(club.ada, "crew advance", skill=last, argent=50)
    assert "advances nothing" in await send(club, club.ada, await club.slash(club.ada, "crew advance"))
    assert await stored(club, club.ada) == before
    assert "No d10 skill" in await club.slash(club.ada, "crew skill", skill=last, die=12)


async def test_abilities_typed_into_forms_work_in_a_battle(club):
    page = await club.tap(club.ada, await saga(club), "Abilities")
    page = await form(club, club.ada, page, "New ability", name="Knack", effect=["modifier"])
    page = await form(club, club.ada, page, "Amount", complexity="1")
    page = await club.tap(club.ada, page, "Back")
    page = await form(club, club.ada, page, "New ability", name="Ward", effect=["shield"], cost="0")
    page = await form(club, club.ada, page, "Target", amount="2", target=["self"])
    page = await form(club, club.ada, page, "Uses", uses="1", per=["battle"])
    assert "Special ability: once a battle" in page and "2 shields for themselves" in page
    page = await club.tap(club.ada, page, "Back")
    await form(club, club.ada, page, "New ability", name="Omen", description="Asks the stars", cost="1–3")
    await form(club, club.ada, await club.slash(club.ada, "crew show"), "Health and Nova", nova="3")

    await ship_battle(club, club.ada, club.bo)
    for name in ("Ward", "Omen"):
        opened = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), name)
        if opened and "Confirm" in opened.labels:
            await club.tap(club.ada, opened, "Confirm")
    wren = (await club.table()).state.crew[0]
    assert (wren.shields, wren.nova) == (2, 2) and club.said("uses Ward") and club.said("Asks the stars")
    await club.tap(club.gm, club.board(), "Done with Omen")
    await club.tap(club.ada, club.board(), "Wren")
    assert b"+1 Knack" in await (await club.slash(club.ada, "battle log")).file()


async def test_a_character_and_a_ship_take_up_the_library_and_lose_nothing(club):
    await saga(club)
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Heron")
    await club.slash(club.ada, "crew advance", skill="stealth", argent=70)
    assert "nothing new" in await club.slash(club.ada, "crew update")
    assert "nothing new" in await club.slash(club.gm, "ship update")
    before = await stored(club, club.ada)
    module = next(one for one in BURN_BRYTE.bundled.ships[0].rooms if one.module).module
    await library(
        club,
        f'''[[equipment]]\nname = "Sidearm"\ndamage = 3\n[[modules]]\nname = "{module}"\ndamage = 7
[[characters]]\nname = "Kael"\nskills = {{ medicine = 12 }}\nabilities = ["Overcharge"]''',
    )
    sheet = await club.tap(club.ada, await club.slash(club.ada, "crew show"), "Take up")
    assert "Medicine d12, their post, Sidearm, Overcharge" in sheet and "Take up" not in "".join(sheet.labels)
    after = await stored(club, club.ada)
    assert after.skills == before.skills | {Skill.MEDICINE: 12} and after.argent == 70
    assert after.abilities[:-1] == before.abilities and after.items[0].kind.damage == 3
    assert "ship update" in await club.slash(club.ada, "ship show")
    assert "Only a GM" in await club.slash(club.ada, "ship update")
    ship = await club.slash(club.gm, "ship update")
    assert "Heron" in ship and "7 damage" in ship
