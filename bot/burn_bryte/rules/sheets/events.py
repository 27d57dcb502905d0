"""Reading the events of a story path, as they are typed or pasted."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.burn_bryte.rules.setup.belongings import LONGEST_LINE, MOST_EVENTS, StoryEvent
from bot.burn_bryte.rules.sheets import rewards
from bot.rules.core.refusals import IllegalChoice, PastLimit

_LIST_MARK = re.compile(r"^(?:\(?\d{1,2}(?:[.):]\s+|[.)](?=[^\W\d])|\s*[|\t]\s*)|(?:[-*•–#☐]+|\[ \])\s+)")
_TABLE_HEAD = re.compile(r"[\W_]+|[\W_]*(?:no\W+)?events?\s*[|\t]\s*rewards?", re.IGNORECASE)
_ORDINAL = r"(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|final|last)"
_NUMBERED = rf"(?:{_ORDINAL}(?:,? or |, | ))+event"
_HEADING = re.compile(rf"^(?:{_NUMBERED}|(?:event|step) \d+)\s*[:.–—-]\s*", re.IGNORECASE)
_COMPLETION = re.compile(r"^completion\s*[:：]\s*", re.IGNORECASE)
_REWARD = re.compile(
    r"(?:\W*\s|\b)(?<!\bthe )(?<!\ba )rewards?\s*[:：=–—-]\s*|^(?:[-=]>|→)\s*", re.IGNORECASE
)
_LABEL_ABOVE = re.compile(rf"(?im)^\W*({_NUMBERED}|completion|rewards?)[*:： \t]*\n\s*(?!{_NUMBERED})")
_LABEL_WITHIN = re.compile(rf"(?i)(?<=[.!?]) +(?={_NUMBERED}:)|(?<=[\w.]) +(?=completion:)")
_SEPARATORS = (
    re.compile(r"[|→\t]|[-=]>"),
    # Not the colon of a time or a link.
    re.compile(r"(?<!\d)[:：](?!//)|[:：](?!//|\d\d?(?![\d,.]\d|\d|\s*argent))", re.IGNORECASE),
    re.compile(r" [-–—] |—"),
    re.compile(r"[.,;=] | \((?=[^()]*\)$)"),
)
"""What can stand before a reward, the surest first."""


def written(event: StoryEvent) -> str:
    return ": ".join(filter(None, (event.text, event.reward)))


def _lines(typed: str) -> Iterator[str]:
    """Yield the lines that say something, each label with its words. A book's other prose is left out."""
    text = _LABEL_WITHIN.sub("\n", _LABEL_ABOVE.sub(r"\1: ", "\n".join(typed.splitlines())))
    lines = [
        line for line in text.split("\n") if line.strip() and not _TABLE_HEAD.fullmatch(line.strip("| "))
    ]
    bare = [_LIST_MARK.sub("", line.strip().replace("**", "")) for line in lines]
    from_book = any(map(_HEADING.match, bare)) and any(map(_COMPLETION.match, bare))
    in_reward = False
    for line, words in zip(lines, bare, strict=True):
        if _HEADING.match(words) or _COMPLETION.match(words) or _REWARD.search(words) or not from_book:
            in_reward = bool(_REWARD.search(words))
            yield line
        elif in_reward and rewards.speaks_of_the_sheet(words):  # Another outcome
            yield f"Reward: {words}"


def _split(line: str) -> tuple[str, str]:
    """The event and its reward. A dash or a comma parts them only if what follows is plainly a reward."""
    cuts = [
        [(line[: found.start()].strip(), line[found.end() :].strip()) for found in each.finditer(line)]
        for each in _SEPARATORS
    ]
    cuts[3] = [(event, reward.removesuffix(")")) for event, reward in cuts[3] if not cuts[1]]
    plain = (cut for each in cuts[1:] for cut in each if rewards.looks_like_one(cut[1]))
    return next(iter([*cuts[0], *plain, *reversed(cuts[1])]), (line, ""))


def _parts(typed: str, kept: dict[str, StoryEvent]) -> Iterator[tuple[str, str]]:
    """Each line's event and reward. Either can be empty."""
    awaited = False  # The last event had no reward on its own line.
    lines = list(_lines(typed))
    # Discord trims the first line, so only a later one at the margin shows that others are set in.
    outlined = any(not line[0].isspace() for line in lines[1:])
    for raw in lines:
        whole, set_in = raw.strip(), outlined and raw.startswith(("  ", "\t"))
        line = _LIST_MARK.sub("", whole.replace("**", "").removeprefix("|").removesuffix("|").strip())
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
        elif awaited and not reward and (set_in or rewards.looks_like_one(event)):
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
