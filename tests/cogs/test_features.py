"""Each feature hands over its commands and handlers, and one that is half done fails here."""

import importlib
import pkgutil
from enum import StrEnum

import pytest

import cogs
from bot.games import GAMES
from cogs.interactions import allow
from cogs.interactions.features import Feature, Param, Registry, SlashCommand
from cogs.interactions.router import discord_commands
from cogs.tree import FEATURES
from cogs.ui.controls import Verb
from tests.cogs.reference import LEAVES, REGISTRY

MODULES = [importlib.import_module(found.name) for found in pkgutil.walk_packages(cogs.__path__, "cogs.")]


async def nothing(call):
    pass


def test_every_feature_is_listed():
    unlisted = [
        module.__name__
        for module in MODULES
        for thing in vars(module).values()
        if isinstance(thing, Feature) and not any(thing is listed for listed in FEATURES)
    ]
    assert not unlisted, "Add its FEATURE to the FEATURES of cogs/tree.py, or of its game's cogs"


def test_every_verb_has_a_handler_of_its_own():
    """In the cogs, a StrEnum is always one of verbs."""
    enums = [
        thing
        for module in MODULES
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, StrEnum) and thing.__module__ == module.__name__
    ]
    assert Verb in enums
    assert {repr(verb) for enum in enums for verb in enum} == {repr(verb) for verb in REGISTRY.handlers}


def test_every_command_reaches_discord_and_every_group_is_used():
    assert {leaf.qualified_name for leaf in LEAVES} == set(REGISTRY.commands)
    assert set(REGISTRY.groups) <= {path.rpartition(" ")[0] for path in REGISTRY.commands}


def test_every_game_with_forms_has_an_editor_and_every_topic_a_command():
    assert set(REGISTRY.editors) == {game.id for game in GAMES.values() if game.form_kinds}
    assert {f"gm {topic}" for topic in REGISTRY.topics} <= set(REGISTRY.commands)


def test_a_feature_that_is_imported_but_not_listed_adds_nothing():
    registry = Registry([])
    assert not (registry.commands or registry.handlers or discord_commands(registry))


def test_a_name_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="“help” is handed over twice"):
        Registry([*FEATURES, Feature(commands=[SlashCommand("help", "Again", nothing, allow.anyone)])])
    rival = Feature()
    rival.handles(StrEnum("Rival", {"ACT": "act"}).ACT, who=allow.anyone)(nothing)
    with pytest.raises(ValueError, match="“act” is handed over twice"):
        Registry([*FEATURES, rival])


def test_a_command_in_a_group_that_nobody_introduces_is_named():
    with pytest.raises(ValueError, match="“batle”"):
        discord_commands(
            Registry([Feature(commands=[SlashCommand("batle tally", "Count", nothing, allow.anyone)])])
        )


def test_an_option_with_no_description_is_named():
    async def tally(call, side: str):
        pass

    with pytest.raises(TypeError, match="/tally: annotate `side`"):
        discord_commands(Registry([Feature(commands=[SlashCommand("tally", "Count", tally, allow.anyone)])]))


def test_nothing_can_be_declared_without_saying_who_may_use_it():
    with pytest.raises(TypeError, match="who"):
        Feature().command("tally", "Count")
    with pytest.raises(TypeError, match="who"):
        Feature().handles(Verb.ACT)
    with pytest.raises(TypeError, match="who"):
        Param("A side", nothing)
