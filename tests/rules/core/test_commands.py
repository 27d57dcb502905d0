from random import Random

import pytest

from bot.rules.core.commands import Command, complete
from bot.rules.core.names import find
from bot.rules.core.prompts import Action, Choice, Number, OneOf, Order, SomeOf, Text
from bot.rules.core.refusals import Ambiguous, IllegalChoice, NotOffered
from tests.random_play import random_command

ABC = tuple(Choice(letter, letter.upper()) for letter in "abc")
ACTION = Action(
    "go",
    "Go",
    (
        OneOf("one", "One", (*ABC, Choice("odd", "Odd", asks="why")), "a"),
        SomeOf("some", "Some", ABC, 1, 2, ("b",)),
        Order("order", "Order", ABC),
        Number("count", "Count", 1, 3, 2),
        Text("why", "Why", 5, required=False),
    ),
)


def test_defaults_are_filled_in_and_an_order_is_completed():
    assert complete([ACTION], Command("go", {"order": ("c",), "stray": 1})).values == {
        "one": "a",
        "some": ("b",),
        "order": ("c", "a", "b"),
        "count": 2,
        "why": "",
    }


@pytest.mark.parametrize(
    "values",
    [
        {"one": "z"},
        {"one": ("a",)},
        {"one": "odd"},
        {"one": "odd", "why": "  "},
        {"some": ()},
        {"some": ("a", "a")},
        {"some": ("a", "b", "c")},
        {"order": ("z",)},
        {"count": 4},
        {"count": "2"},
        {"why": "sixsix"},
    ],
)
def test_an_illegal_value_is_refused(values):
    with pytest.raises(IllegalChoice):
        complete([ACTION], Command("go", values))


def test_an_action_that_is_not_offered_is_refused():
    with pytest.raises(NotOffered):
        complete([ACTION], Command("stop"))


def test_random_commands_are_legal():
    random = Random(1)
    for _ in range(200):
        command = random_command([ACTION], random)
        assert complete([ACTION], command) == command


NAMES = ["Star", "Starling", "O'Hara", "Ada", "Ada"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("star", "Star"), ("starl", "Starling"), (" o’hara ", "O'Hara")]
)
def test_an_exact_name_wins_and_part_of_only_one_is_enough(typed, meant):
    assert find(typed, NAMES, lambda name: [name], "name") == meant


@pytest.mark.parametrize("typed", ["Ada", "sta"])
def test_an_ambiguous_name_asks(typed):
    with pytest.raises(Ambiguous):
        find(typed, NAMES, lambda name: [name], "name")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(IllegalChoice, match="Did you mean Starling"):
        find("Sterling", NAMES, lambda name: [name], "name")


TOKENS = {"Skiff 10": "e2", "D10 Cruiser ×2": "d10", "Daniel": "c1"}


def token(typed, **options):
    return find(typed, TOKENS, lambda name: [name], "token", value=TOKENS.get, **options)


@pytest.mark.parametrize("typed", ["Skiff 1", "D1", "2", "e", "kiff", "1", " "])
def test_numbers_match_whole_and_neither_a_hidden_value_nor_a_word_matches_in_the_middle(typed):
    with pytest.raises(IllegalChoice):
        token(typed)


@pytest.mark.parametrize("typed", ["e2", "10", "ski", "skiff  10"])
def test_a_value_or_the_start_of_a_word_is_enough(typed):
    assert token(typed) == "Skiff 10"


def test_whatever_deletes_takes_a_whole_name_and_otherwise_guesses():
    assert token("daniel", exact=True) == "Daniel"
    with pytest.raises(IllegalChoice) as refused:
        token("Dan", exact=True)
    assert refused.value.guesses == (("Daniel", "c1"),)
