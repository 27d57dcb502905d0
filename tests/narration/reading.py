"""Random battles with hostile names, and everything that a narrator says of them."""

import re
from random import Random

from bot.narration import account
from bot.narration.markdown import width
from bot.rules.core.dice import FastDice
from bot.rules.core.events import RoundClosed, seen_by
from bot.rules.core.prompts import Text
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC
from tests.random_play import random_command

HOSTILE = "@here`x`<@1>[a](b)_y_||{z}\n#日本🚀"
"""Short enough to be shown whole, with every kind of markup and a line break."""

_LIVE = re.compile(r"@(?!\u200b)|(?<!\\)[`\[\]_|~<>]")
_OURS = re.compile(r"[<>](?=\d+%)")


def assert_inert(text):
    """The narrators' own markup is bold, bullets, headings and small print. Any other came from a name."""
    for line in text.splitlines():
        assert not _LIVE.search(_OURS.sub("", line)), line
        assert not re.match(r"#(?!## )", line), line
        assert line.replace("\\*", "").count("**") % 2 == 0, line
        assert not re.search(r"\b(None|False|True)\b", line), line


def hostile(actions, random, free_text):
    command = random_command(actions, random)
    action = next(action for action in actions if action.name == command.action)
    for field in action.fields:
        if isinstance(field, Text) and free_text(field):
            command.values[field.name] = HOSTILE[: field.longest]
    return command


def play(rules, state, events, seed, *, steps, free_text=lambda field: True):
    """Yield the new events after each step: a random move, the autopilot's, or now and then an edit."""
    random, dice = Random(seed), FastDice(seed)
    for _ in range(steps):
        if rules.outcome(state):
            return
        before = len(events)
        prompts = [one for one in rules.prompts(state) if one.seat != NEWCOMER and one.actions]
        prompt = random.choice([one for one in prompts if one.wait or random.random() < 0.3])
        try:
            if random.random() < 0.08 and (edits := rules.edits(rules.view(state, GM))):
                rules.edit(state, GM, hostile(edits, random, free_text), dice, events)
            else:
                sensible = random.random() < 0.6 and rules.autopilot(rules.view(state, prompt.seat), prompt)
                command = sensible or hostile(prompt.actions, random, free_text)
                rules.apply(state, prompt.seat, command, dice, events)
        except Refusal:
            continue
        yield seen_by(events[before:])


def narrate(narrator, rules, state, events, steps):
    """Every text that the channel could be shown of a battle."""
    for fresh in steps:
        view = rules.view(state, PUBLIC)
        assert width(narrator.headline(view)) < 40
        yield narrator.roster(view)
        yield narrator.tell(fresh)
        yield from (tip.text for tip in narrator.tips(fresh, view))
    public = seen_by(events)
    yield from map(narrator.working, public)
    for during in account.rounds(public):
        yield account.results(narrator, during)
        if during and isinstance(during[-1], RoundClosed):
            yield account.summary(narrator, during)
    yield narrator.closing(public, rules.view(state, PUBLIC))
