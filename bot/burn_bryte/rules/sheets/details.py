"""The forms for who a character is, their Health and Nova, and their conditions."""

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import DIE_SIZES, Station, Tier
from bot.burn_bryte.rules.model.actors import Condition
from bot.burn_bryte.rules.setup.belongings import LONGEST_LINE, LONGEST_NOTES, MOST_CONDITIONS, Character
from bot.burn_bryte.rules.sheets.form import (
    SheetEdit,
    SheetForm,
    affected_skills,
    affected_skills_field,
    one_of,
)
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Action, Choice, Field, Number, SomeOf, Text
from bot.rules.core.refusals import IllegalChoice, PastLimit

SIGNS = {"negative": "Negative: 1 die more", "positive": "Positive: 1 die fewer"}
_DEAD = "dead"
_POSTS: dict[str, str] = {post: post.capitalize() for post in Station} | {Station.JACK: "MI jack"}


def about_form(character: Character, in_battle: bool) -> SheetForm:
    """The form for who a character is. In a battle it leaves out their name and role."""
    fields = (
        Text("name", "Name", LONGEST_NAME, default=character.name),
        Text("role", "Role", LONGEST_NAME, False, character.role, "pilot"),
        Text("species", "Species", LONGEST_NAME, False, character.species),
        Text("culture", "Culture", LONGEST_LINE, False, character.culture, "Open, inclusive, poor, urban"),
        Text("notes", "Notes, which the GM can read too", LONGEST_NOTES, False, character.notes),
    )
    return SheetForm(
        Action("about", "About", fields[2:] if in_battle else fields),
        lambda command: SheetEdit(replace(character, **command.values)),
        True,
    )


def vitals_form(character: Character) -> SheetForm:
    def apply(command: Command) -> SheetEdit:
        ticks = tuple(sides for sides in DIE_SIZES if str(sides) in command.several("ticks"))
        health, nova, post = command.number("health"), command.number("nova"), Station(command.text("post"))
        return SheetEdit(replace(character, health=health, nova=nova, nova_ticks=ticks, post=post))

    boxes = tuple(Choice(str(sides), f"d{sides}") for sides in DIE_SIZES)
    fields = (
        Number("health", "Health", 1, max(12, character.health), character.health, adjusts=True),
        Number("nova", "Nova Points", 0, max(12, character.nova), character.nova, adjusts=True),
        SomeOf("ticks", "Nova boxes ticked", boxes, 0, len(boxes), tuple(map(str, character.nova_ticks))),
        one_of("post", "Where they start a battle", _POSTS, character.post),
    )
    return SheetForm(Action("vitals", "Health and Nova", fields), apply)


def with_condition(character: Character, gained: Condition) -> Character:
    if gained in character.conditions:
        return character
    if len(character.conditions) >= MOST_CONDITIONS:
        raise PastLimit(f"A character holds at most {MOST_CONDITIONS} conditions.", "Clear one first.")
    return replace(character, conditions=(*character.conditions, gained))


def _key(held: Condition) -> str:
    return f"{held.name} {held.positive:d} {held.skill or held.category}"


def conditions_form(character: Character) -> SheetForm:
    held = {_DEAD: "Dead"} if character.dead else {}
    for one in character.conditions[:MOST_CONDITIONS]:
        held[_key(one)] = f"{one.name} ({one.skill or one.category or 'every skill'})"

    def apply(command: Command) -> SheetEdit:
        cleared = command.several("clear") if held else ()
        left = tuple(one for one in character.conditions if _key(one) not in cleared)
        changed = replace(character, conditions=left, dead=character.dead and _DEAD not in cleared)
        if name := command.text("name"):
            skill, category = affected_skills(command)
            tier = Tier.MINOR if skill else Tier.MODERATE if category else Tier.SIGNIFICANT
            positive = command.text("sign") == "positive"
            changed = with_condition(changed, Condition(name, tier, positive, skill, category))
        elif not cleared:
            raise IllegalChoice("The new condition has no name.", "Name it, or pick one to clear.")
        return SheetEdit(changed)

    choices = tuple(Choice(value, label) for value, label in held.items())
    clear: list[Field] = [SomeOf("clear", "Clear", choices, 0, len(choices))] if held else []
    fields = (
        *clear,
        Text("name", "A new condition", LONGEST_NAME, not held, example="Sprained wrist"),
        one_of("sign", "It is", SIGNS, "negative"),
        affected_skills_field(),
    )
    return SheetForm(Action("conditions", "Conditions", fields), apply)
