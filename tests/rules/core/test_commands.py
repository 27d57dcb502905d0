from random import Random

import pytest

from bot.rules.core.commands import Command, complete
from bot.rules.core.names import find
from bot.rules.core.playout import random_command
from bot.rules.core.prompts import Action, Choice, Number, OneOf, Order, SomeOf, Text
from bot.rules.core.refusals import Ambiguous, IllegalChoice, NotOffered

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
    with pytest.raises(IllegalChoice, match="Try Starling"):
        find("Sterling", NAMES, lambda name: [name], "name")
