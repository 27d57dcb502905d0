"""Names and numbers as phones and people write them."""

import pytest

from bot.narration.markdown import escape
from bot.rules.core import plain_dice
from bot.rules.core.commands import typed_number
from bot.rules.core.names import find, fold
from bot.rules.core.number_words import ungrouped
from bot.rules.core.prompts import Number


@pytest.mark.parametrize("name", ["שלום", "Bo@home", "a.example/x"])
def test_a_name_that_is_copied_from_a_message_finds_its_thing(name):
    assert escape(name) != name
    assert find(escape(name), [name, "other"], lambda one: [one], "thing", exact=True) == name


def test_what_cannot_be_seen_is_no_name():
    assert fold("\u200b\u202e\x01") == ""


@pytest.mark.parametrize(("typed", "meant"), [("1,000", 1000), ("\uff13", 3), ("1,5", "1,5"), ("1.5", "1.5")])
def test_a_number_can_have_commas_between_its_thousands(typed, meant):
    assert typed_number(Number("cp", "CP", 0, 9999), typed) == meant


def test_a_comma_in_a_list_stays():
    assert ungrouped("+1,000 CP, bid 2,3 SC, CA#1,120") == "+1000 CP, bid 2,3 SC, CA#1,120"


@pytest.mark.parametrize(("typed", "meant"), [("\uff13\uff44\uff16", "3d6"), ("d6\u200e", "1d6")])
def test_dice_from_any_keyboard(typed, meant):
    assert str(plain_dice.read(typed)) == meant
