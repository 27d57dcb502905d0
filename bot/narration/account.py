"""Any game's events, told as a whole: results, a digest, or the full log."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from bot.narration.markdown import escape_lines
from bot.narration.narrator import Narrator
from bot.rules.core.events import Event, Noted, RoundClosed, SeatOpened


def remark_text(event: Event) -> str:
    """One of the core's own events, in plain text. Empty for a game's."""
    if isinstance(event, SeatOpened):
        return f"{event.name} joined."
    return event.text if isinstance(event, Noted) else ""


def remark(event: Event) -> str:
    return escape_lines(remark_text(event))


def rounds(events: Iterable[Event]) -> list[list[Event]]:
    """Each closed round's events, then those of the round under way, which may be none."""
    split: list[list[Event]] = [[]]
    for event in events:
        split[-1].append(event)
        if isinstance(event, RoundClosed):
            split.append([])
    return split


def summary(narrator: Narrator[Any], events: Sequence[Event]) -> str:
    closing = events[-1]
    assert isinstance(closing, RoundClosed)
    return narrator.summary(events, closing.view)


def results(narrator: Narrator[Any], events: Iterable[Event]) -> str:
    """Remarks and turns, in the order that they came."""
    told: list[str] = []
    for turn, run in groupby(events, lambda event: None if remark_text(event) else narrator.turn_of(event)):
        if turn is None:
            told += map(remark, run)
        elif turn:
            told.append(narrator.tell(list(run)))
    return "\n".join(filter(None, told))


def digest(narrator: Narrator[Any], events: Iterable[Event], unseen: int) -> str:
    """The last `unseen` events: the summary of each round that closed among them, then the rest."""
    split = rounds(events)
    told: list[str] = []
    for one in reversed(split):
        if unseen <= 0:
            break
        if one is split[-1]:
            told.append(results(narrator, one[-unseen:]))
        else:
            told += [summary(narrator, one), *map(remark, reversed(one[-unseen:]))]
        unseen -= len(one)
    return "\n".join(filter(None, reversed(told)))


def working(narrator: Narrator[Any], events: Iterable[Event]) -> list[str]:
    return [line for event in events if (line := remark(event) or narrator.working(event))]


def log(
    narrator: Narrator[Any],
    title: str,
    steps: Iterable[tuple[bool, Sequence[Event]]],
    numbers: Sequence[int] = (),
    seals: Iterable[tuple[int, str]] = (),
) -> str:
    """Every step with its working, and a summary after each round. Steps come as (undone, events).

    Their `numbers`, and `seals` as (first step, commitment), let a reader check each roll.
    """
    lines = [f"# {escape_lines(title)}", ""]
    for first, commitment in seals:
        lines += [f"Dice commitment from step {first}: `{commitment}`", ""]
    so_far: list[Event] = []
    for index, (undone, events) in enumerate(steps):
        for event in events:
            step = f" (step {numbers[index]})" if numbers and event.dice() else ""
            mark = "(undone) " if undone else ""
            lines += [f"- {mark}{line}{step}" for line in working(narrator, [event])]
            if undone:
                continue
            so_far.append(event)
            if isinstance(event, RoundClosed):
                lines += ["", summary(narrator, so_far), ""]
                so_far = []
    return "\n".join(lines) + "\n"
