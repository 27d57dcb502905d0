"""/help."""

import re
from typing import Annotated

from msgspec.structs import replace

from bot.content.library import scenarios
from bot.game_api.game import HelpEntry
from bot.games import GAMES
from bot.library import guild_library
from bot.narration.markdown import escape
from bot.narration.topics import Topic, topics
from bot.rules.core.names import begins_a_word, fold, is_named, nearest
from bot.rules.core.prompts import Choice
from bot.rules.core.seats import GM
from cogs.commands.battle.starting import start_button
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param, source
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen

FEATURE = Feature()

FIRST = "start"
DEFINED = "defined"
"""The key of a page of definitions."""
MOST_DEFINED = 3


def _listed() -> list[Choice]:
    return [Choice(topic.key, topic.title, ", ".join(topic.words)) for topic in topics()]


def _find(typed: str) -> Topic:
    """The topic that shares most words with what was typed, its key and title counting most.

    A tie goes to one that lists the very words.
    """
    wanted = set(re.findall(r"\w+", fold(typed)))

    def score(topic: Topic) -> tuple[bool, int, bool]:
        weighed = ((3, topic.key), (2, topic.title), (1, " ".join(topic.words)))
        shared = (weight * len(wanted & set(re.findall(r"\w+", fold(text)))) for weight, text in weighed)
        named = fold(typed) in (fold(topic.key), fold(topic.title))
        return named, sum(shared), is_named(typed, topic.words)

    best = max(topics(), key=score)
    return best if any(score(best)) else _find(FIRST)


async def _definitions(call: Call) -> list[HelpEntry]:
    async with call.db() as db:
        return [
            one
            for game in GAMES.values()
            if game.glossary
            for one in game.glossary(await guild_library.whole(db, game))
        ]


async def _look_up(call: Call, typed: str) -> Topic:
    """The topic or definition meant, or both if a word that the topic lists is a definition's whole name."""
    topic = _find(typed)
    if is_named(typed, (topic.key, topic.title)):
        return topic
    known = await _definitions(call)
    found = [one for one in known if is_named(typed, one.names)]
    if is_named(typed, topic.words):
        return replace(topic, text=_followed_by(topic.text.strip(), found[:MOST_DEFINED]))
    if not found and topic.key == FIRST:
        near = nearest(typed, (one.names[0] for one in known))
        found = [one for one in known if begins_a_word(typed, one.names[0]) or one.names[0] in near]
    if not found and topic.key == FIRST:
        words = (word for one in topics() for word in (one.key, *one.words))
        if near := nearest(typed, words, likeness=0.8):
            return _find(near[0])
        return replace(topic, text=f"-# I have no page on that. The menu below lists them.\n{topic.text}")
    if not found:
        return topic
    first, *others = found[:MOST_DEFINED]
    return Topic(key=DEFINED, title=escape(first.names[0]), text=_followed_by(first.text, others))


def _followed_by(text: str, definitions: list[HelpEntry]) -> str:
    return "\n".join([text, *(f"### {escape(one.names[0])}\n{one.text}" for one in definitions)])


@source(who=allow.anyone)
async def _titles(call: Call, typed: str) -> list[Choice]:
    known = await _definitions(call) if typed.strip() else []
    return [*_listed(), *(Choice(one.names[0], one.names[0], ", ".join(one.names[1:])) for one in known)]


@FEATURE.command("help", "Learn to play, or look up a rule", who=allow.anyone)
async def help_(call: Call, topic: Annotated[Typed, Param("What to explain", _titles)] = FIRST) -> None:
    await _show(call, await _look_up(call, topic), 0)


@FEATURE.handles(Verb.HELP, who=allow.anyone)
async def _browse(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await _show(call, _find(control.name), control.page + 1)
    else:
        await _show(call, _find(call.inputs.choice or control.name), control.page)


async def _show(call: Call, topic: Topic, page: int) -> None:
    blocks: list[Block] = [f"### {topic.title}\n{topic.text.strip()}"]
    games = [game for game in GAMES.values() if topic.key in (FIRST, game.id)]
    guided = [(game, one) for game in games for one in scenarios(game.bundled) if one.guided]
    if topic.key == GM:
        lessons = ((game, lesson) for game in GAMES.values() for lesson in game.lessons)
        guided = [(game, game.scenario_of(lesson)) for game, lesson in lessons if lesson.pupil == GM]
    blocks.append([start_button(*one) for one in guided])
    blocks.append([Button(label, Control(Verb.HELP, name=key)) for key, label in topic.leads_to.items()])
    blocks.append(Menu("More topics", Control(Verb.HELP, name=topic.key, page=page), _listed()))
    await call.show(Screen(blocks, BLUE))
