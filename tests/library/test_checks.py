import pytest

from bot.burn_bryte.rules.model.immunity import covers
from bot.content.reader import examine
from bot.games import CONTENT_TYPES, GAMES
from bot.library import checks
from bot.rules.core.faults import MOST_FAULTS, Faulty


def faults(text):
    with pytest.raises(Faulty) as refused:
        game, content, misread, *_ = examine(text.encode(), CONTENT_TYPES)
        checks.require_sound(GAMES[game], type(content)(), content, misread)
    return [fault.cause for fault in refused.value.faults]


def test_slips_bad_values_and_broken_links_are_told_together_and_nothing_twice():
    assert faults(
        """game = "burn-bryte"
        [[enemies]]
        name = “Grub”
        health = 0
        troops = "Nobody"
        [[ships]]
        name = "Tub"
        [[scenarios]]
        name = "Raid"
        ship = "Tub"
        escape = "maybe"
        forces = [{ name = "Grub" }, { name = "Grob" }]"""
    ) == [
        "At line 3, the quotes are curly.",
        "In enemies “Grub”, health: 0 is too low.",
        "In ships “Tub”: rooms is missing.",
        "In scenarios “Raid”, escape: “maybe” is not a yes or a no.",
        "In enemies “Grub”, troops: there is no enemy called “Nobody”.",
        "In scenarios “Raid”, forces: there is no enemy called “Grob”.",
    ]


def test_a_fleet_file_names_each_unit_and_each_fleet_at_fault():
    found = faults(
        """game = "space-empires"
        units = [{ name = "Ark", hull = 0, launches = "Rock" }, { name = "Imp", code = "CA" },
            { name = "Ox", cost = -1 }]
        scenarios = [{ name = "a", attacker = "2 Zzyzx", defender = "1 Qwop" },
            { name = "b", attacker = "2 Ark" }]"""
    )
    assert [cause.partition(":")[0] for cause in found] == [
        "In units “Ox”, cost",
        "In units “Ark”, launches",
        "In units “Ark”, hull",
        "In units “Imp”, code",
        "In scenarios “a”, attacker",
        "In scenarios “a”, defender",
    ]


def test_the_search_for_faults_stops():
    assert len(faults('game = "burn-bryte"\n' + "[[enemies]]\nx = 1\n" * 5000)) == MOST_FAULTS


@pytest.mark.parametrize(
    "listed", ["laser", "Lasers", "laser and toxin", "toxin; lasers", "toxin/laser", "fire, or laser damage"]
)
def test_an_immunity_is_understood_however_it_is_listed(listed):
    assert covers(listed, "laser")
    assert not covers(listed, "blast")


def test_an_immunity_that_no_weapon_meets_is_warned_of():
    text = 'game = "burn-bryte"\nenemies = [{ name = "Grub", immune = "lasers and lazer" }]'
    game, content, *_ = examine(text.encode(), CONTENT_TYPES)
    [caution] = checks.cautions(GAMES[game], type(content)(), content)
    assert caution.cause == "In enemies “Grub”, immune: no weapon in the library deals “lazer” damage."


def test_too_many_entries_are_refused_before_they_are_compared():
    units = "".join(f'[[units]]\nname = "u{number}"\ncode = "CA"\n' for number in range(501))
    assert faults(f'game = "space-empires"\n{units}') == [
        "The library would have 501 units of its own, and holds 500."
    ]
