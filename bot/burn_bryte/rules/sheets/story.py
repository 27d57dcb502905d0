"""Story paths, and the advancement that their events bring."""

import re

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Skill
from bot.burn_bryte.rules.model.content import Ability, Library
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.setup.belongings import (
    LONGEST_LINE,
    MOST_EVENTS,
    MOST_PAST_PATHS,
    Character,
    StoryEvent,
    StoryPath,
)
from bot.burn_bryte.rules.sheets import argent, rewards, skills
from bot.burn_bryte.rules.sheets.abilities import with_ability
from bot.burn_bryte.rules.sheets.form import NONE, SheetEdit, SheetForm, one_of
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Action, Choice, Field, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice, PastLimit

_LIST_MARK = re.compile(r"^(?:\(?\d{1,2}[.):]|[-*•–])\s+")
_BEFORE_REWARD = re.compile(r"[:：|→\t]|[-=]>| [-–—] ")
_EXAMPLE = "Find the old chart: raise Knowledge\nReach the wreck: 2,000 Argent"


def read_events(typed: str) -> list[StoryEvent]:
    """One event a line, with any reward after a colon. Numbers and bullets are dropped."""
    events = []
    for line in filter(None, map(str.strip, typed.splitlines())):
        text, *rest = (part.strip() for part in _BEFORE_REWARD.split(_LIST_MARK.sub("", line), 1))
        if not text:
            raise IllegalChoice(
                f"“{line[:30]}” has a reward but no event.", "Put the event before the colon."
            )
        if max(map(len, (text, *rest))) > LONGEST_LINE:
            fix = f"Keep an event, and its reward, to {LONGEST_LINE} characters each."
            raise PastLimit(f"The line that begins “{text[:30]}” is too long.", fix)
        events.append(StoryEvent(text, "".join(rest)))
    if len(events) > MOST_EVENTS:
        raise PastLimit(f"A path holds at most {MOST_EVENTS} events.", "Give each just one line.")
    return events


def _path_fields(path: StoryPath | None) -> tuple[Field, ...]:
    written = (
        "\n".join(": ".join(filter(None, (one.text, one.reward))) for one in path.events) if path else ""
    )
    return (
        Text("name", "The path's name", LONGEST_NAME, default=path.name if path else ""),
        Text("events", "One event a line, then a colon and its reward", 2000, False, written, _EXAMPLE),
    )


def new_path_form(character: Character) -> SheetForm:
    """The form that starts a story path, and moves the present one among the past ones."""

    def apply(command: Command) -> SheetEdit:
        path = StoryPath(command.text("name"), tuple(read_events(command.text("events"))))
        past = (*character.past_paths, character.path) if character.path else character.past_paths
        told = f"{character.path.name} is now a past path." if character.path else ""
        return SheetEdit(replace(character, path=path, past_paths=past[-MOST_PAST_PATHS:]), told)

    return SheetForm(Action("new-path", "New story path", _path_fields(None)), apply, True)


def path_form(character: Character, path: StoryPath) -> SheetForm:
    """The form that edits the story path. A moved or reworded event keeps what was gained for it."""

    def apply(command: Command) -> SheetEdit:
        done = command.several("done") if path.events else ()
        events = read_events(command.text("events"))
        free = dict(enumerate(path.events))
        sources = {}
        for at, event in enumerate(events):
            if (same := next((n for n, old in free.items() if old.text == event.text), None)) is not None:
                sources[at] = same
                del free[same]
        if len(events) >= len(path.events):
            sources = {at: at for at in free} | sources
        for at, source in sources.items():
            if str(source + 1) in done:
                events[at] = replace(events[at], done=True, gained=path.events[source].gained)
        return SheetEdit(replace(character, path=StoryPath(command.text("name"), tuple(events))))

    every = tuple(Choice(str(n), one.text) for n, one in enumerate(path.events, 1))
    ticked = tuple(str(n) for n, one in enumerate(path.events, 1) if one.done)
    ticks = [SomeOf("done", "Done", every, 0, len(every), ticked)] if every else []
    return SheetForm(Action("path", "Story path", (*_path_fields(path), *ticks)), apply, True)


def open_events(character: Character) -> list[Choice]:
    """The events that are still to come, by their number in the path."""
    events = character.path.events if character.path else ()
    return [Choice(str(n), one.text, one.reward) for n, one in enumerate(events, 1) if not one.done]


def advance(
    character: Character,
    library: Library,
    *,
    event: int = 0,
    skill: Skill | None = None,
    ability: str = "",
    nova: bool = False,
    earned: int = 0,
) -> SheetEdit:
    """Give the rewards, and mark one of the `open_events` done. An ability not in the library is made.

    With no reward given, the event's own is, if it can be read.
    """
    gains, made = [], ""
    written = character.path.events[event - 1].reward if event and character.path else ""
    if written and not (skill or ability or earned):
        skill, ability, earned = rewards.read(written, character, library)
    if skill:
        character = skills.raised(character, skill)
        gains.append(f"{skill.title()} d{character.die(skill)}")
    if ability:
        entry = named(library.abilities, ability)
        character = with_ability(character, entry or Ability(name=ability, cost=int(nova)), own=not entry)
        gains.append(character.abilities[-1].name)
        made = "" if entry else ability
    if earned:
        character = replace(character, argent=argent.added(character.argent, earned))
        gains.append(f"{earned:,} Argent")
    told = [f"{character.name} gains {', '.join(gains)}."] if gains else []
    if event and (path := character.path):
        events = list(path.events)
        events[event - 1] = replace(events[event - 1], done=True, gained=", ".join(gains))
        character = replace(character, path=replace(path, events=tuple(events)))
        told.append(f"Event {event} is done." if open_events(character) else f"{path.name} is complete.")
    if written and not gains:
        told.append(f"No reward was taken. To take “{written}”, use Advance again, with no event.")
    if not told:
        raise IllegalChoice("That advances nothing.", "Pick an event, a skill, an ability or Argent.")
    if made:
        told.append(f"{made} is not in the library, so tap What it does.")
    return SheetEdit(character, " ".join(told), ability=made)


def advance_form(character: Character, library: Library) -> SheetForm:
    events = open_events(character)
    raises = {
        str(skill): f"{skill.title()}: d{character.die(skill)} to d{character.die(skill) + 2}"
        for skill in Skill
        if skills.can_raise(character, skill)
    }

    def apply(command: Command) -> SheetEdit:
        event, skill = command.text("event") if events else NONE, command.text("skill")
        return advance(
            character,
            library,
            event=0 if event == NONE else int(event),
            skill=None if skill == NONE else Skill(skill),
            ability=command.text("ability"),
            nova=command.text("kind") == "nova",
            earned=argent.gain(command.text("argent")),
        )

    reached = (*events, Choice(NONE, "No event"))
    which: list[Field] = [OneOf("event", "The event reached", reached, reached[0].value)] if events else []
    unpicked = "None, or as the event's reward says" if any(one.detail for one in events) else "No skill"
    fields = (
        *which,
        one_of("skill", "Raise a skill by one die size", {NONE: unpicked, **raises}, NONE),
        Text("argent", "Gain Argent", 20, False, example="2,500"),
        Text("ability", "Gain an ability", LONGEST_NAME, False, example="Its name"),
        one_of(
            "kind", "If it is not in the library, it is", {"special": "Special", "nova": "Nova"}, "special"
        ),
    )
    return SheetForm(Action("advance", "Advance", fields), apply)
