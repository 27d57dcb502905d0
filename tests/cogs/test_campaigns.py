from tests.cogs.plays import ship_battle

GRUB = b'\xef\xbb\xbfGame = "Burn Bryte"\r\n[[Enemies]]\r\nname = "Grub"\r\nrating = "Epic"\r\n'
AMBUSH = GRUB + b'[[scenarios]]\nname = "Grubs"\n[[scenarios.forces]]\nname = "grub"\nplace = "aft far"\n'


async def test_a_character_and_the_ship_carry_over_once_the_battle_is_closed(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Old Faithful")
    whole = (await club.slash(club.bo, "ship show")).text
    await ship_battle(club, club.ada)
    assert "Wren" in club.board() and "Old Faithful" in club.board()
    await club.slash(club.gm, "act", action="edit:ship", choice="3")
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    fresh = (await club.slash(club.ada, "crew show")).text
    for member, name in ((club.gm, "ship repair"), (club.ada, "crew recover")):
        assert "still open" in await club.slash(member, name)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert (await club.slash(club.ada, "crew show")).text != fresh

    await ship_battle(club, club.ada)
    table = await club.table()
    assert (table.state.ship.mi_health, table.state.crew[0].nova) == (3, 2)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert (await club.slash(club.gm, "ship repair")).text == whole


async def test_what_is_lent_to_one_battle_stays_out_of_another(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "ship new", model="Magpie", name="Old Faithful")
    await ship_battle(club, club.ada)
    other = club.guild.create_text_channel("other")
    await ship_battle(club, club.ada, channel=other)
    assert "Wren" not in club.board(other) and "Old Faithful" not in club.board(other)
    assert club.said("plays without a saved ship", other)


async def test_characters_belong_to_their_maker(club):
    sheet = await club.fill(club.ada, await club.slash(club.ada, "crew create"), name="Odile")
    assert "Odile" in sheet
    assert "already keep" in await club.slash(club.ada, "crew add", character="Kael", name="odile")
    assert "d8: Stealth" not in sheet
    assert "Stealth" in await club.slash(club.ada, "crew skill", skill="stealth", die=8)
    asked = await club.slash(club.ada, "crew equip", equipment="vac")
    assert "Added Vac suit" in await club.tap(club.ada, asked, "Vac suit")
    assert "Vac suit" not in await club.slash(club.ada, "crew unequip", equipment="vac suit")
    assert "another player's" in await club.slash(club.bo, "crew delete", character="Odile")
    await club.slash(club.ada, "crew delete", character="Odile")
    assert "no characters" in await club.slash(club.ada, "crew show")


async def test_homebrew_from_a_file_is_playable_here_and_nowhere_else(club):
    assert "Grubs (scenarios)" in await club.slash(club.gm, "library import", file=("mine.toml", AMBUSH))
    elsewhere = club.another()
    assert "no scenario" in await elsewhere.slash(elsewhere.gm, "battle start", scenario="Grubs")
    await ship_battle(club, scenario="grubs")
    assert "Grub 1" in club.board()
    assert "grub" in (await club.slash(club.gm, "library remove", entry="Grub")).text.lower()
    assert "Grub (burn-bryte enemies)" in await club.slash(club.gm, "library list")
    await club.slash(club.gm, "library remove", entry="Grubs")
    await club.slash(club.gm, "library remove", entry="Grub")
    assert "no entries" in await club.slash(club.gm, "library list")
    assert "Grub 1" in await club.slash(club.ada, "battle status")


async def test_a_file_with_one_fault_imports_nothing(club):
    reply = await club.slash(club.gm, "library import", file=("a.toml", AMBUSH.replace(b'"grub"', b'"grob"')))
    assert "grob" in reply and "Grubs" in reply
    assert "over 3,000 kB" in await club.slash(
        club.gm, "library import", file=("a.toml", GRUB.ljust(3_000_001))
    )
    assert "no entries" in await club.slash(club.gm, "library list")


async def test_a_unit_made_in_a_form_can_be_typed_into_a_fleet(club):
    modal = await club.slash(club.gm, "library new", kind="space-empires units")
    refused = await club.fill(club.gm, modal, name="Monitor", details="attack: lots\nhull: 3")
    assert "attack" in refused and "Correct it" in refused.labels[0]
    modal = await club.slash(club.gm, "library new", kind="space-empires units")
    await club.fill(
        club.gm, modal, name="Monitor", weapon_class=["=B"], details="Attack = 9\nhull: 3\ncode: MN"
    )
    await club.slash(club.ada, "battle start", game="space-empires")
    assert "Monitor (B9-0, hull 3)" in await club.slash(club.ada, "act", action="fleet", text="2 monitors")


async def test_a_bundled_entry_is_a_starting_point(club):
    exported = await (await club.slash(club.ada, "library export", entry="Magpie")).file()
    await club.slash(club.gm, "library import", file=("ship.toml", exported.replace(b"Magpie", b"Jackdaw")))
    assert "Jackdaw" in await club.slash(club.gm, "ship new", model="Jackdaw")
    assert b"Jackdaw" in await (await club.slash(club.gm, "library export")).file()


async def test_a_running_set_up_can_be_saved_as_a_scenario(club):
    await ship_battle(club)
    await club.slash(club.gm, "act", action="spawn", choice="Void wyrm")
    await club.slash(club.gm, "library save", name="Wyrm road")
    other = club.guild.create_text_channel("other")
    await ship_battle(club, channel=other, scenario="Wyrm road")
    assert "Void wyrm" in club.board(other)


async def test_deleting_a_battles_channel_gives_back_what_it_borrowed(club):
    await club.slash(club.gm, "ship new", model="Magpie")
    doomed = club.guild.create_text_channel("doomed")
    await ship_battle(club, channel=doomed)
    club.env.backend.delete_channel(doomed.id)
    await club.env.settle()
    assert "is retired" in await club.slash(club.gm, "ship retire")
