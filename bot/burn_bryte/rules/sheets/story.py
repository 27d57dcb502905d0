"""Story paths, and the advancement that their events bring."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Skill
from bot.burn_bryte.rules.model.content import Ability, Library
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.setup.belongings import (
    MOST_PAST_PATHS,
    Character,
    StoryPath,
)
from bot.burn_bryte.rules.sheets import argent, rewards, skills
from bot.burn_bryte.rules.sheets.abilities import learnable, with_ability
from bot.burn_bryte.rules.sheets.events import read_events, written
from bot.burn_bryte.rules.sheets.form import NONE, SheetEdit, SheetForm, one_of
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import begins_a_word, nearest
from bot.rules.core.prompts import Action, Choice, Field, OneOf, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice

_EXAMPLE = "Find the old chart: raise Knowledge\nReach the wreck: 2,000 Argent"


def _path_fields(path: StoryPath | None) -> tuple[Field, ...]:
    lines = "\n".join(map(written, path.events)) if path else ""
    return (
        Text("name", "The path's name", LONGEST_NAME, default=path.name if path else ""),
        Text("events", "One event a line, then a colon and its reward", 4000, False, lines, _EXAMPLE),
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
        events = read_events(command.text("events"), path.events)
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


def _either(names: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _require_no_typo(typed: str, character: Character, library: Library) -> None:
    """Refuse a new ability whose name is very like one that the character could learn."""
    known = [one.name for one in learnable(character, library)]
    near = (
        nearest(typed, known, 3, likeness=0.8) or [name for name in known if begins_a_word(typed, name)][:3]
    )
    if near:
        refusal = IllegalChoice(
            f"There is no ability called “{typed}”.",
            f"Did you mean {_either(near)}? To make a new one of that name, say which kind it is.",
        )
        refusal.typed, refusal.guesses = typed, tuple((name, name) for name in near)
        raise refusal


def _require_choices(
    words: str, reward: rewards.Reward, skill: Skill | None, ability: str, earned: int
) -> None:
    """Refuse to finish an event while its reward leaves something to be picked."""
    if len(reward.skills) > 1 and not skill:
        which = (
            "a skill" if len(reward.skills) == len(Skill) else _either([it.title() for it in reward.skills])
        )
        raise IllegalChoice(f"That event raises {which}.", "Which? Pick the skill, with the event.")
    if reward.picks_ability and not (ability or reward.ability):
        raise IllegalChoice(f"That event's reward is “{words}”.", "Which ability? Name it, with the event.")
    if reward.unclear and not (skill or ability or earned):
        raise IllegalChoice(
            f"I cannot tell what “{reward.unclear[0]}” changes on the sheet.",
            "Pick a skill, ability or Argent with the event, or else tick it under Story path.",
        )


def advance(
    character: Character,
    library: Library,
    *,
    event: int = 0,
    skill: Skill | None = None,
    ability: str = "",
    kind: str = "",
    earned: int = 0,
) -> SheetEdit:
    """Give the rewards, and mark one of the `open_events` done, with all of its own reward or not at all.

    A skill, ability or sum that is given takes the place of the event's. An ability that the library lacks
    is made, of the `kind` "special" or "nova". With no kind, one that looks like a typo is refused.
    """
    gains, made = [], ""
    words = character.path.events[event - 1].reward if event and character.path else ""
    reward = rewards.read(words, library)
    _require_choices(words, reward, skill, ability, earned)
    skill = skill or next(iter(reward.skills), None)
    ability, earned = ability or reward.ability, earned or reward.earned
    if skill:
        character = skills.raised(character, skill)
        gains.append(f"{skill.title()} d{character.die(skill)}")
    if ability:
        entry = named(library.abilities, ability)
        if not (entry or kind):
            _require_no_typo(ability, character, library)
        new = entry or Ability(name=ability, cost=int(kind == "nova"))
        character = with_ability(character, new, own=not entry)
        gains.append(character.abilities[-1].name)
        made = "" if entry else ability
    if earned:
        character = replace(character, argent=argent.added(character.argent, earned))
        gains.append(f"{earned:,} Argent")
    gained = f"{character.name} gains {', '.join(gains)}." if gains else ""
    told = [gained] if gains else []
    if event and (path := character.path):
        events = list(path.events)
        events[event - 1] = replace(events[event - 1], done=True, gained=", ".join((*gains, *reward.other)))
        character = replace(character, path=replace(path, events=tuple(events)))
        told.append(f"Event {event} is done." if open_events(character) else f"{path.name} is complete.")
    if reward.other:
        told.append(f"Noted with the event, for your GM: {'; '.join(reward.other)}.")
    if not told:
        raise IllegalChoice("That advances nothing.", "Pick an event, a skill, an ability or Argent.")
    if made:
        told.append(f"{made} is not in the library, so tap What it does.")
    return SheetEdit(character, " ".join(told), ability=made, reward=gained)


def advance_form(character: Character, library: Library) -> SheetForm:
    events = open_events(character)
    offered = rewards.read(events[0].detail, library).skills if events else ()
    raises = {
        str(skill): f"{skill.title()}: d{character.die(skill)} to d{character.die(skill) + 2}"
        for skill in sorted(Skill, key=lambda each: each not in offered)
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
            kind="" if command.text("kind") == NONE else command.text("kind"),
            earned=argent.gain(command.text("argent")),
        )

    reached = (*events, Choice(NONE, "No event"))
    which: list[Field] = [OneOf("event", "The event reached", reached, reached[0].value)] if events else []
    unpicked = "None, or as the event's reward says" if any(one.detail for one in events) else "No skill"
    choice = f"Raise which: {_either([skill.title() for skill in offered])}?" if len(offered) > 1 else ""
    asked = choice if 0 < len(choice) <= 45 else "Raise a skill by one die size"
    kinds = {NONE: "Special, unless it looks like a typo", "special": "Special", "nova": "Nova"}
    fields = (
        *which,
        one_of("skill", asked, {NONE: unpicked, **raises}, NONE),
        Text("argent", "Gain Argent", 20, False, example="2,500"),
        Text("ability", "Gain an ability", LONGEST_NAME, False, example="Its name"),
        one_of("kind", "If it is not in the library, it is", kinds, NONE),
    )
    return SheetForm(Action("advance", "Advance", fields), apply)
