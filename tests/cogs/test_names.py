"""Typed names act only when they are unmistakable, and a doubt gets a button."""

import pytest

from tests.cogs.plays import fleet_battle, ship_battle, snapshot
from tests.cogs.reference import REGISTRY

SKIFFS = (
    b'game = "burn-bryte"\n[[scenarios]]\nname = "Swarm"\n[[scenarios.forces]]\nname = "%s"\ncount = 10\n'
)


async def test_part_of_a_name_never_deletes_but_its_button_does_and_can_be_undone(club):
    sheet = await club.slash(club.ada, "crew add", character="Kael", name="Daniel")
    asked = await club.slash(club.ada, "crew delete", character="Dan")
    assert "Did you mean Daniel?" in asked and "Daniel" in await club.slash(club.ada, "crew show")
    deleted = await club.tap(club.ada, asked, "Daniel")
    assert "Deleted Daniel" in deleted and "no characters" in await club.slash(club.ada, "crew show")
    assert "Undone" in await club.tap(club.ada, deleted, "Undo")
    assert (await club.slash(club.ada, "crew show")).text in sheet.text


async def test_an_undo_lasts_fifteen_minutes_and_not_past_being_forgotten(club):
    for ending in ("time", "privacy"):
        await club.slash(club.ada, "crew add", character="Kael", name="Daniel")
        deleted = await club.slash(club.ada, "crew delete", character="daniel")
        if ending == "time":
            await club.wait(15 * 60)
        else:
            await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
        assert "expired" in await club.tap(club.ada, deleted, "Undo")
        assert "no characters" in await club.slash(club.ada, "crew show")


async def test_an_undo_takes_back_its_own_change_alone_and_not_one_made_over_it(club):
    for name in ("One", "Two"):
        await club.slash(club.ada, "fleet save", name=name, fleet="3 CA")
    first = await club.slash(club.ada, "fleet delete", name="One")
    second = await club.slash(club.ada, "fleet delete", name="Two")
    await club.slash(club.ada, "fleet save", name="Two", fleet="1 BB")
    await club.tap(club.ada, first, "Undo")
    assert "a new Two" in await club.tap(club.ada, second, "Undo")
    shown = await club.slash(club.ada, "fleet show")
    assert "**One**: 3 CA" in shown and "**Two**: 1 BB" in shown


async def test_a_guess_keeps_the_commands_other_options(club):
    asked = await club.slash(club.gm, "battle start", defender=club.bo, terrain="nebula, asteriods")
    assert not club.posts()
    await club.tap(club.gm, asked, "steroids")
    table = await club.table()
    assert table.playing(club.bo.id) == ["defender"] and set(table.state.terrain) == {"nebula", "asteroids"}


async def test_a_number_in_a_name_is_matched_whole(club):
    await ship_battle(club, club.ada)
    kind = (await club.table()).state.enemies[0].name
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.gm, "library import", file=("a.toml", SKIFFS % kind.encode()))
    await ship_battle(club, club.ada, scenario="Swarm")
    await club.slash(club.gm, "act", action="edit:remove", choice=f"{kind} 1")
    before = await snapshot(club)
    assert len((await club.table()).state.enemies) == 9
    assert "Did you mean" in await club.slash(club.gm, "act", action="edit:remove", choice=f"{kind} 1")
    assert await snapshot(club) == before


async def test_an_action_named_in_part_opens_its_form(club):
    await ship_battle(club)
    before = await snapshot(club)
    assert "Confirm" in (await club.slash(club.ada, "act", action="next")).labels
    assert await snapshot(club) == before


async def test_a_signed_number_adjusts(club):
    await ship_battle(club)
    healths = []
    for typed in ("2", "+1", "−2", "-9"):
        await club.slash(club.gm, "act", action="edit:health", choice="Kael", choice2=typed)
        healths.append((await club.table()).state.crew[0].health)
    assert healths == [2, 3, 1, 0]


async def test_refusals_give_the_real_reason(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.tap(club.ada, club.board(), "Join")
    assert "not your turn" in await club.slash(club.ada, "act", action="fire")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    panel = await club.slash(club.ada, "act")
    await club.slash(club.gm, "gm pause")
    assert "paused" in await club.press(club.ada, panel, panel.buttons[1])
    await club.slash(club.gm, "gm resume")
    assert "skipped Kael" in await club.slash(club.gm, "gm skip", seat="ada")
    await club.slash(club.gm, "gm seat remove", member=club.ada)
    assert "no longer have a seat" in await club.slash(club.ada, "act", action="fire")


async def test_with_two_seats_act_says_which_it_used(club):
    await ship_battle(club)
    await club.slash(club.gm, "gm seat give", member=club.ada, seat="Rook")
    assert "As Kael" in await club.slash(club.ada, "act", action="End turn")


@pytest.mark.parametrize("game", ["ship", "fleet"])
async def test_every_autocomplete_takes_its_own_labels(club, game, monkeypatch):
    await club.slash(club.gm, "crew add", character="Kael", name="Wren")
    await club.slash(club.gm, "fleet save", name="Home Guard", fleet="3 CA")
    await (ship_battle(club) if game == "ship" else fleet_battle(club, "3 CA", "3 DD"))
    received, tried = [], 0

    async def receive(interaction, **options):
        received.append(options)
        await interaction.edit_original_response(content="Received")

    acknowledged = {path for path, command in REGISTRY.commands.items() if not command.answers_first}
    for leaf in (leaf for leaf in club.bot.tree.walk_commands() if leaf.qualified_name in acknowledged):
        needed = {one.name: one for one in leaf.parameters if one.required}
        plain = {
            "string": "x",
            "integer": 2,
            "number": 2.0,
            "boolean": True,
            "user": club.bo,
            "attachment": ("a", b"a"),
        }
        given = {
            name: one.choices[0].value if one.choices else plain[one.type.name]
            for name, one in needed.items()
        }
        for option in (one.name for one in leaf.parameters if one.autocomplete):
            context = (
                {"action": "edit:damage" if game == "fleet" else "edit:health"} if "choice" in option else {}
            )
            for offered in (await club.suggest(club.gm, leaf.qualified_name, option, **context))[-1:]:
                with monkeypatch.context() as patch:
                    patch.setattr(leaf, "_callback", receive)
                    await club.gm.slash(
                        club.channel, leaf.qualified_name, **given | context | {option: offered["name"]}
                    )
                assert received.pop()[option] == offered["value"], (leaf.qualified_name, option)
                tried += 1
    assert tried > 20


async def test_an_edit_named_without_its_prefix_opens_its_form(club):
    await fleet_battle(club, "3 CA", "3 DD")
    before = await snapshot(club)
    assert "Confirm" in (await club.slash(club.gm, "act", action="Set the terrain")).labels
    assert await snapshot(club) == before


@pytest.mark.parametrize(("name", "typed"), [("toll-road", "toll-road"), ("my-road", "The Toll Road")])
async def test_a_scenario_name_that_both_games_have_is_asked_about_by_game(club, name, typed):
    text = f"""game = "space-empires"
        [[scenarios]]
        name = "{name}"
        title = "The Toll Road"
        attacker = "2 CA"
        defender = "2 DD"
    """
    await club.slash(club.gm, "library import", file=("road.toml", text.encode()))
    offered = await club.suggest(club.gm, "battle start", "scenario", "Toll Road")
    assert len({one["value"] for one in offered}) == 2
    asked = await club.slash(club.gm, "battle start", scenario=typed)
    assert asked.labels == ["The Toll Road (Burn Bryte)", "The Toll Road (Space Empires 4X)"]
    await club.tap(club.gm, asked, "Space Empires")
    assert (await club.table()).game.id == "space-empires"
