"""Space Empires cards, through Discord."""

from msgspec import json

from bot.battles.record import Record
from bot.games import GAMES, SPACE_EMPIRES
from tests.cogs.plays import finish, fleet_battle, tap_on
from tests.library.earlier import leave_library

OWN_CARD = b"""
game = "space-empires"

[[cards]]
name = "First Strike"
text = "+1 attack in round 1."
effects = [{ type = "add", stat = "attack", amount = 1, rounds = [1, 1] }]
"""


async def test_help_looks_up_a_card_by_name_number_or_word(club):
    for typed in ("Warrior Race", "warior race", "32", "card 32"):
        assert "+1 attack as the attacker" in await club.slash(club.ada, "help", topic=typed)
    assert "holds one enemy ship" in await club.slash(club.ada, "help", topic="tractor")
    assert "no effect in battle" in await club.slash(club.ada, "help", topic="holodeck")
    assert "not covered" in await club.slash(club.ada, "help", topic="Arena")
    both = await club.slash(club.ada, "help", topic="Virus")
    assert "MI space" in both and "Space Empires: Resource card" in both
    defined = {one.names[0] for one in SPACE_EMPIRES.glossary(SPACE_EMPIRES.bundled)}
    assert defined >= {card.name for card in SPACE_EMPIRES.bundled.cards}


async def test_a_format_1_librarys_own_names_win_and_it_stays_editable(club):
    units = [{"name": "Unique", "attack": 9}, {"name": "Immortals"}, {"name": "Gunboat", "code": "salvo"}]
    await leave_library(club, SPACE_EMPIRES.id, json.encode({"units": units}))
    assert "Added: First Strike" in await club.slash(club.gm, "library import", file=("a.toml", OWN_CARD))
    assert "in round 1" in await club.slash(club.ada, "help", topic="First Strike")
    await fleet_battle(club, "First Strike, 2 Unique, 1 Unique Ship B5-1x2", "card 44, 3 Immortals, 2 salvo")
    fleets = [side.fleet for side in (await club.table()).state.sides]
    assert [[one.design.unit.name for one in fleet.squadrons] for fleet in fleets] == [
        ["Unique", "Unique Ship"],
        ["Immortals", "Gunboat"],
    ]
    await finish(club)
    assert b"attack 9 +1 First Strike" in await (await club.slash(club.ada, "battle log")).file()
    assert "Removed" in await club.slash(club.gm, "library remove", entry="Unique")


async def test_an_empire_keeps_its_cards_until_it_plays_or_discards_them(club):
    for card in ("32", "Overconfidence", "Splash Damage"):
        await club.slash(club.ada, "fleet card", card=card)
    assert "Expert Empires" in await club.slash(club.ada, "fleet card", card="Giant Race")
    await club.slash(club.ada, "fleet discard", card="Giant Race")
    await fleet_battle(club, "3 BB, Overconfidence", "2 DD")
    assert not club.said("Warrior Race")
    await finish(club)
    await club.slash(club.gm, "battle end")
    assert club.said("Warrior Race") and club.said("plays **Overconfidence**")
    assert not any("Splash Damage" in post for post in club.posts())
    assert "**Cards**: Warrior Race, Splash Damage" in await club.slash(club.ada, "fleet show")


async def test_a_campaign_remembers_its_scenario_cards(club):
    async def table_cards(**options):
        await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo, **options)
        cards = [card.name for card in (await club.table()).state.table]
        await club.tap(club.gm, await club.slash(club.gm, "battle end"), "")
        return cards

    assert await table_cards(cards="Bloody Combat, 134") == ["Bloody Combat", "Ion Cannons"]
    assert await table_cards() == ["Bloody Combat", "Ion Cannons"]
    assert "Bloody Combat" in await club.slash(club.ada, "odds fleets", attacker="TN", defender="SC")
    assert (await table_cards(cards="none"), await table_cards()) == ([], [])


async def test_the_scenario_with_cards_can_be_undone_and_replayed(club):
    await club.slash(club.gm, "battle start", scenario="last-charge", attacker=club.ada, defender=club.bo)
    while not club.said("plays **Celestial Knights**"):
        before = (await club.table()).state
        await tap_on(club)
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert (await club.table()).state == before
    await finish(club, restart_at=1)
    exported = await club.slash(club.gm, "battle export")
    assert Record(await exported.file(), GAMES).verify() > 0


async def test_a_typed_card_says_what_it_replaces_and_is_kept_with_one_tap(club):
    await club.slash(club.ada, "fleet card", card="Warrior Race")
    await fleet_battle(club, "Giant Race, Anti-Matter Warhead, Overconfidence, 2 BB", "2 DD")
    check = await club.tap(club.ada, club.board(), "Act")
    assert "Giant Race takes the place of your empire's Warrior Race" in check
    assert "Keep these cards: Giant Race, Anti-Matter Warhead, Overconfidence." in check
    assert "Keep these cards" not in await club.tap(club.bo, club.board(), "Act")
    kept = await club.tap(club.ada, check, "Keep these cards")
    assert "no longer Warrior Race" in kept and "Keep these cards" not in kept
    assert "**Cards**: Giant Race, Anti-Matter Warhead" in await club.slash(club.ada, "fleet show")
    await club.tap(club.ada, kept, "Undo")
    assert "**Cards**: Warrior Race" in await club.slash(club.ada, "fleet show")


async def test_an_empire_with_two_advantages_is_told_how_to_fight(club):
    for card in ("Warrior Race", "Giant Race"):
        await club.slash(club.ada, "fleet card", card=card)
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    assert "fleet discard" in await club.slash(club.ada, "act", action="fleet", text="2 CA")
    await club.slash(club.ada, "act", action="fleet", text="Giant Race, 2 CA")
    assert [card.name for card in (await club.table()).state.sides[0].fleet.cards] == ["Giant Race"]


async def test_card_texts_are_left_to_status_even_with_no_map(club):
    club.grant(attach_files=False)
    await fleet_battle(club, "Warrior Race, 2 BB", "2 DN")
    for player in (club.ada, club.bo):
        await club.slash(player, "act", action="ready")
    assert "Warrior Race" in club.board() and "📖" not in club.board()
    assert "📖 Warrior Race. " in await club.slash(club.bo, "battle status")


async def test_a_battle_that_only_notes_fielded_tech_says_so(club):
    await fleet_battle(club, "3 BB a2", "SC")
    await finish(club)
    await club.slash(club.gm, "battle end")
    assert "Also fielded in battle**: Attack 2" in await club.slash(club.ada, "fleet show")
    assert club.said("nothing that is saved (except any new tech") and club.said("from it (except any new")
