"""`/help` leads each kind of person to their own few commands."""

import re

import pytest

from bot.narration.topics import topics

BY_KEY = {topic.key: topic for topic in topics()}
READERS = {
    "Burn Bryte player": (["/crew create", "/safety", "Deleted things"], ["/gm", "/empire", "/setup"]),
    "Space Empires player": (["/empire", "/attack", "Deleted things"], ["/gm", "/crew", "/setup"]),
    "GM": (["Quick fight", "/gm undo", "safety card"], ["/crew", "/empire", "/setup"]),
    "Server admin": (["/setup server", "Deleted things"], ["/crew", "/empire", "/attack"]),
}


@pytest.mark.parametrize("reader", READERS)
async def test_one_tap_shows_a_reader_their_commands_and_no_others(club, reader):
    theirs, others = READERS[reader]
    page = await club.tap(club.ada, await club.slash(club.ada, "help"), reader)
    assert [one for one in theirs + others if one in page.text] == theirs


def test_a_reader_is_shown_only_a_handful_of_commands():
    assert list(BY_KEY["start"].leads_to.values()) == list(READERS)
    for key in BY_KEY["start"].leads_to:
        assert 3 <= len(set(re.findall(r"`(/[^`]+)`", BY_KEY[key].text))) <= 8, key


async def test_every_button_opens_the_topic_that_it_names(club):
    for topic in topics():
        for key, label in topic.leads_to.items():
            page = await club.tap(club.ada, await club.slash(club.ada, "help", topic=topic.key), label)
            assert page.text.startswith(f"### {BY_KEY[key].title}\n")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("empire", "space-empires-player"),
        ("/attack", "skirmish"),
        ("quick fight", "quick-fight"),
        ("safety", "safety"),
        ("narrate", "gm"),
        ("npc voice", "gm"),
        ("call", "gm"),
        ("deleted things", "campaigns"),
        ("burn bryte", "burn-bryte"),
        ("space empires", "space-empires"),
    ],
)
async def test_a_features_name_finds_its_page(club, typed, key):
    assert BY_KEY[key].title in (await club.slash(club.ada, "help", topic=typed)).text
