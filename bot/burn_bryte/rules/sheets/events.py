"""Reading the events of a story path, as they are typed or pasted."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.burn_bryte.rules.setup.belongings import LONGEST_LINE, MOST_EVENTS, StoryEvent
from bot.burn_bryte.rules.sheets import rewards
from bot.rules.core.refusals import IllegalChoice, PastLimit

_LIST_MARK = re.compile(r"^(?:\(?\d{1,2}[.):]|[-*•–#]+)\s+")
_ORDINAL = r"(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|final|last)"
_HEADING = re.compile(rf"^(?:(?:{_ORDINAL}(?:,? or |, | ))+event|event \d+)\s*[:.–—-]\s*", re.IGNORECASE)
_COMPLETION = re.compile(r"^completion\s*[:：]\s*", re.IGNORECASE)
_REWARD = re.compile(r"(?:\W*\s|\b)rewards?\s*[:：=–—-]\s*|^(?:[-=]>|→)\s*", re.IGNORECASE)
_SEPARATORS = (
    re.compile(r"[|→\t]|[-=]>"),
    # Not the colon of a time.
    re.compile(r"(?<!\d)[:：]|[:：](?!\d\d(?![\d,.]\d|\d|\s*argent))", re.IGNORECASE),
    re.compile(r" [-–—] |—"),
)
"""What can stand before a reward, the surest first."""


def written(event: StoryEvent) -> str:
    return ": ".join(filter(None, (event.text, event.reward)))


def _split(line: str) -> tuple[str, str]:
    """The event and its reward. A dash parts them only if what follows is plainly a reward."""
    cuts = [
        [(line[: found.start()].strip(), line[found.end() :].strip()) for found in each.finditer(line)]
        for each in _SEPARATORS
    ]
    plain = (cut for each in cuts[1:] for cut in each if rewards.looks_like_one(cut[1]))
    return next(iter([*cuts[0], *plain, *reversed(cuts[1])]), (line, ""))


def _parts(typed: str, kept: dict[str, StoryEvent]) -> Iterator[tuple[str, str]]:
    """Each line's event and reward. Either can be empty."""
    awaited = False  # The last event had no reward on its own line.
    for whole in filter(None, map(str.strip, typed.splitlines())):
        line = _LIST_MARK.sub("", whole.replace("**", ""))
        text, *labelled = _REWARD.split(_HEADING.sub("", line), maxsplit=1)
        event, reward = (text, labelled[0]) if labelled else _split(text)
        if whole in kept:
            event, reward = kept[whole].text, kept[whole].reward
        elif _COMPLETION.match(line):
            # A sheet keeps an event's title, and not the book's paragraph on it.
            event, reward = "" if awaited else _COMPLETION.sub("", text), "".join(labelled)
        elif _HEADING.match(line):
            if not (labelled or rewards.looks_like_one(reward)):
                event, reward = text, ""
        elif awaited and not reward and rewards.looks_like_one(event):
            event, reward = "", event
        yield event, reward
        awaited = not reward if event else awaited


def read_events(typed: str, before: Iterable[StoryEvent] = ()) -> list[StoryEvent]:
    """One event a line, with any reward after a colon or on the next line. Numbers and bullets are dropped.

    The line of an event that was there `before` is read as it was.
    """
    events: list[StoryEvent] = []
    for text, reward in _parts(typed, {written(event): event for event in before}):
        if text:
            events.append(StoryEvent(text, reward))
        elif reward and not events:
            raise IllegalChoice(f"“{reward[:30]}” is a reward with no event.", "Put the event before it.")
        elif reward:
            events[-1] = replace(events[-1], reward="; ".join(filter(None, (events[-1].reward, reward))))
    for event in events:
        if max(len(event.text), len(event.reward)) > LONGEST_LINE:
            fix = f"Keep an event, and its reward, to {LONGEST_LINE} characters each."
            raise PastLimit(f"The event that begins “{event.text[:30]}” is too long.", fix)
    if len(events) > MOST_EVENTS:
        raise PastLimit(f"A path holds at most {MOST_EVENTS} events.", "Give each just one line.")
    return events
