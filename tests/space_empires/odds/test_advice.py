"""Advice: what it finds, that its commands do what was weighed, and that no secret sways it."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.rules.core.dice import FastDice
from bot.space_empires.narration.odds import advice
from bot.space_empires.odds.advice import basis, better_order, covers
from bot.space_empires.odds.choices import choices, ordered
from bot.space_empires.rules.enums import OWNER_SEATS, Pace
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.prompts.order_forms import enemy_types
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.rules.table import CONTENT, A, D, Table

GLASS_CANNONS = "2 BC a3, 6 SC"
"""By default the Scouts are shot first, as the easiest kills."""


def tried(table, seat=A):
    return [choice.words for choice in choices(RULES.assume(table.view(seat)), OWNER_SEATS.index(seat))]


def test_it_finds_the_target_that_matters():
    found = better_order(Table("2 BB d2", GLASS_CANNONS).view(A), 1500)
    assert "shoot first at Battlecruiser" in found.choice.words and found.wins > 0.02
    assert advice(found).text.endswith("points to your chance to win.")
    assert "wins no more often" in advice(replace(found, wins=0.001)).text


@pytest.mark.parametrize(
    "fleets", [("3 CA", "5 DD"), ("3 BB, 2 DD", "3 CA, 2 SC"), ("2 CA, 2 DD", "2 CA, 2 DD")]
)
def test_it_says_nothing_when_the_default_orders_are_about_as_good_as_any(fleets):
    assert better_order(Table(*fleets).view(A), 1000) is None


def test_a_screen_is_claimed_only_for_groups_that_live_and_while_there_is_room():
    table = Table("1 SC, 2 CA", "3 BC", Pace.UNTIL_CHANGE)
    table.do(A, "orders", screen=("A1",))
    assert "To screen when there is room: A1." in table.waits()[0].text
    table.go(1)
    assert table.zones("A1") == {"lost": 1}
    assert not any("A1." in prompt.text.rpartition("able to fire")[2] for prompt in table.waits())


@pytest.mark.parametrize(
    ("fleets", "seat"), [(("4 BB", "2 Base d3, 1 DN d3"), A), (("4 Type 0", "Base a3 d3"), A)]
)
def test_a_hopeless_fleet_is_told_to_leave_even_if_it_has_no_price(fleets, seat):
    words = better_order(Table(*fleets).view(seat), 600).choice.words
    assert "retreat" in words and "never" not in words


def test_it_tries_screens_retreats_and_the_rounds_in_which_to_play_a_card():
    options = tried(Table("5 CA, 2 SC, Celestial Knights", "2 BB, DD"))
    assert {"screen A2 (Scout)", "retreat only A2 (Scout)", "retreat when outgunned two to one"} <= {*options}
    assert {"hold Celestial Knights back", "play Celestial Knights from round 3"} <= {*options}


def test_a_fleet_with_no_choice_gets_no_advice():
    assert better_order(Table("3 CA", "Base").view(D), 50) is None


def test_there_is_no_advice_before_the_fleets_are_revealed_or_for_an_onlooker():
    assert not covers(Table("CA", "CA", ready=False).state, A)
    assert not covers(Table("CA", "CA").state, "gm")
    assert covers(Table("CA", "CA").state, A)


def test_nothing_is_advised_on_the_few_fights_that_a_spent_budget_leaves():
    assert better_order(Table("2 BB d2", GLASS_CANNONS).view(A), 10**9, seconds=0) is None


SECRETS = {
    "orders": lambda: _with_orders(Table("2 BB d2", GLASS_CANNONS)),
    "a card in hand": lambda: Table("2 BB d2", f"{GLASS_CANNONS}, Overconfidence"),
    "unannounced tech": lambda: Table("2 BB d2", "2 BC a3 academy1, 6 SC academy1"),
    "having confirmed": lambda: _confirmed(Table("2 BB d2", GLASS_CANNONS)),
}


def _with_orders(table):
    table.do(D, "orders", retreat=Retreat.NOW.value, priorities=("Battleship",))
    return table


def _confirmed(table):
    table.do(D, "go")
    return table


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_of_the_enemy_changes_the_advice_or_makes_it_stale(secret):
    plain, other = Table("2 BB d2", GLASS_CANNONS), SECRETS[secret]()
    assert plain.state != other.state
    assert better_order(plain.view(A), 800).wins == better_order(other.view(A), 800).wins
    assert basis(plain.view(A)) == basis(other.view(A))


BATTLES = [
    ("3 CA, 2 SC, 2 R cloak1, Overconfidence", "2 BB, DD, 2 Mines", {}),
    ("2 BB, CV, 3 Fighters, Tran, 4 Marines", "2 SC, BD, Base, 2 Infantry", {"colony": 3}),
]


@pytest.mark.parametrize("pace", list(Pace))
@pytest.mark.parametrize(("attacker", "defender", "options"), BATTLES)
def test_every_choice_is_accepted_at_every_wait_and_gives_the_orders_that_were_weighed(
    attacker, defender, options, pace
):
    battle, dice, random = Table(attacker, defender, pace, **options).state, FastDice(1), Random(1)
    while not RULES.outcome(battle):
        prompt = next(prompt for prompt in RULES.prompts(battle) if prompt.wait)
        view, owner = RULES.view(battle, prompt.seat), OWNER_SEATS.index(prompt.seat)
        for choice in choices(known := RULES.assume(view), owner):
            real = battle.copy()
            RULES.apply(real, prompt.seat, choice.command, dice, None)
            weighed = ordered(known, owner, choice)
            if "priorities" in choice.command.values:  # A ranking that is already in force is not stored.
                assert enemy_types(real, owner) == enemy_types(weighed, owner)
            else:
                assert real.owner(owner).orders == weighed.owner(owner).orders
        if random.random() < 0.3 and (others := choices(known, owner)):
            RULES.apply(battle, prompt.seat, random.choice(others).command, dice, None)
        else:
            RULES.apply(battle, prompt.seat, RULES.cautious(view, prompt), dice, None)


def test_every_timing_of_every_card_is_an_order_that_its_form_accepts():
    timings = []
    for card in CONTENT.cards:
        if card.kind in ("resource", "advantage", "technology") and card.plays:
            battle = RULES.assume(Table(f"3 CA, Tran, Inf, card {card.numbers[0]}", "2 BB", colony=3).view(A))
            for choice in choices(battle, 0):
                if "round" in choice.command.values:
                    orders = ordered(battle, 0, choice).owner(0).orders.cards
                    timings.append(choice.command.values["round"])
                    assert orders != battle.owner(0).orders.cards
    assert len(set(timings)) >= 4


def test_a_fair_chance_is_not_given_up_to_save_cp():
    assert "shoot first" in better_order(Table("2 DN d2", "3 BC a2, 6 SC").view(A), 1500).choice.words
