"""A character's Special and Nova abilities, as forms write them."""

import re
from typing import Any

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.targeting import TARGETS, target_of
from bot.burn_bryte.rules.combat.uses import character_limit
from bot.burn_bryte.rules.enums import AbilityEffect, Period, Reach, Target
from bot.burn_bryte.rules.model.content import Ability, Library
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.setup.belongings import MOST_ABILITIES, Character
from bot.burn_bryte.rules.sheets.details import SIGNS
from bot.burn_bryte.rules.sheets.form import (
    SheetEdit,
    SheetForm,
    affected_skills,
    affected_skills_field,
    one_of,
)
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import fold
from bot.rules.core.prompts import Action, Field, Number, Text
from bot.rules.core.refusals import IllegalChoice, PastLimit

_EFFECTS: dict[str, str] = {
    AbilityEffect.OTHER: "The GM decides",
    AbilityEffect.ATTACK: "Deals damage",
    AbilityEffect.HEAL: "Heals",
    AbilityEffect.REPAIR: "Restores the MI",
    AbilityEffect.SHIELD: "Gives shields",
    AbilityEffect.MOVE: "Moves someone",
    AbilityEffect.CONDITION: "Gives a condition",
    AbilityEffect.MODIFIER: "Always changes complexity",
    AbilityEffect.RALLY: "Gives Advantages",
    AbilityEffect.FOIL: "Cancels enemy actions",
}
TARGET_NAMES = {
    Target.SELF: "themselves",
    Target.FRIEND: "a friend",
    Target.CREW: "the whole crew",
    Target.ENEMY: "an enemy",
    Target.ENEMIES: "all enemies",
    Target.SHIP: "the ship",
}
REACHING = (Target.FRIEND, Target.ENEMY, Target.ENEMIES)
UNAIMED = (AbilityEffect.MODIFIER, AbilityEffect.RALLY, AbilityEffect.FOIL)
AMOUNTS = {
    AbilityEffect.ATTACK: "Damage",
    AbilityEffect.HEAL: "Health restored",
    AbilityEffect.REPAIR: "Health restored",
    AbilityEffect.SHIELD: "Shields",
    AbilityEffect.MOVE: "Rooms or zones",
    AbilityEffect.RALLY: "Advantages",
    AbilityEffect.FOIL: "Actions cancelled",
}
_REACHES: dict[str, str] = {Reach.BOTH: "Near and far", Reach.NEAR: "Near only", Reach.FAR: "Far only"}
_COST = re.compile(r"(\d{1,2})(?:\s*(?:[-–—]|to|or)\s*(\d{1,2}))?(?: nova)?(?: points?)?")


def is_nova(ability: Ability) -> bool:
    """Whether it is paid for in Nova Points. Any other is a Special ability."""
    return ability.effect is not AbilityEffect.MODIFIER and bool(ability.cost or ability.most_cost)


def learnable(character: Character, library: Library) -> list[Ability]:
    """The library's abilities that they lack, less those that only enemies and allies have."""
    blocks = (*library.enemies, *library.allies)
    barred = {fold(name) for block in blocks for name in (block.ability, *block.abilities)}
    barred -= {fold(name) for entry in library.characters for name in entry.abilities}
    barred |= {fold(one.name) for one in character.abilities}
    return [one for one in library.abilities if fold(one.name) not in barred]


def with_ability(character: Character, new: Ability, own: bool, old: Ability | None = None) -> Character:
    """The character with `new`, in place of `old` if that is given."""
    others = without_ability(character, old) if old else character
    if not fold(new.name):
        raise IllegalChoice("An ability needs a name.", "Use some letters or digits.")
    if named(others.abilities, new.name):
        raise IllegalChoice(f"{character.name} already has {new.name}.", "Use another name.")
    if len(others.abilities) >= MOST_ABILITIES:
        raise PastLimit(f"A character has at most {MOST_ABILITIES} abilities.", "Remove one first.")
    at = character.abilities.index(old) if old else len(character.abilities)
    abilities = (*others.abilities[:at], new, *others.abilities[at:])
    return replace(
        others, abilities=abilities, own_abilities=others.own_abilities + ((new.name,) if own else ())
    )


def without_ability(character: Character, gone: Ability) -> Character:
    return replace(
        character,
        abilities=tuple(one for one in character.abilities if one != gone),
        own_abilities=tuple(name for name in character.own_abilities if name != gone.name),
    )


def _changed(character: Character, old: Ability, **changes: Any) -> SheetEdit:
    new = replace(old, **changes)
    return SheetEdit(character if new == old else with_ability(character, new, True, old), ability=new.name)


def _costs(typed: str) -> tuple[int, int]:
    """The `cost` and `most_cost` in text such as "2" or "1-3"."""
    if found := _COST.fullmatch(" ".join(typed.lower().split()) or "0"):
        least, most = int(found[1]), int(found[2] or found[1])
        if least <= most <= 12:
            return least, most if most > least else 0
    raise IllegalChoice(f"“{typed}” is not a cost.", "Give 0 to 12, or a range such as 1-3.")


def ability_form(character: Character, old: Ability | None) -> SheetForm:
    """Makes an ability, or changes the name, words, kind of effect and cost of `old`."""

    def apply(command: Command) -> SheetEdit:
        effect, (cost, most) = AbilityEffect(command.text("effect")), _costs(command.text("cost"))
        if effect is AbilityEffect.MODIFIER and (cost or most):
            raise IllegalChoice(
                "A standing change to complexity is never paid for.",
                "Make its cost 0, or have it give a condition instead.",
            )
        name, words = command.text("name"), command.text("description")
        parts: dict[str, Any] = {"name": name, "description": words, "effect": effect}
        parts |= {"cost": cost, "most_cost": most}
        if old:
            return _changed(character, old, target=old.target if effect is old.effect else None, **parts)
        return SheetEdit(with_ability(character, Ability(**parts), own=True), ability=name)

    price = f"{old.cost}" + (f"-{old.most_cost}" if old.most_cost else "") if old and is_nova(old) else ""
    effect = old.effect if old and old.effect in _EFFECTS else AbilityEffect.OTHER
    fields = (
        Text("name", "Name", LONGEST_NAME, default=old.name if old else ""),
        Text("description", "What it does, in words", 300, False, old.description if old else ""),
        one_of("effect", "Its effect in a battle", _EFFECTS, effect),
        Text("cost", "Nova Points (none for a Special ability)", 20, False, price, "2, or a range: 1-3"),
    )
    return SheetForm(Action("ability", "Ability" if old else "New ability", fields), apply)


def effect_form(character: Character, old: Ability) -> SheetForm:
    """Asks only what matters to the ability's kind of effect."""
    fields: list[Field] = []
    targets = dict.fromkeys((*TARGETS.get(old.effect, Target), target_of(old)))
    if old.effect not in UNAIMED:
        labels: dict[str, str] = {one: TARGET_NAMES[one].capitalize() for one in targets}
        fields.append(one_of("target", "Used on", labels, target_of(old)))
        fields.append(one_of("reach", "Its reach, to a friend or enemy", _REACHES, old.reach))
    if old.effect in AMOUNTS:
        fields.insert(0, Number("amount", AMOUNTS[old.effect], 1, 12, old.amount))
    if old.effect is AbilityEffect.MODIFIER:
        fields.append(Number("complexity", "Dice added (-1 is easier)", -3, 3, old.complexity))
    if old.effect is AbilityEffect.CONDITION:
        fields.append(one_of("sign", "It is", SIGNS, "negative" if old.complexity > 0 else "positive"))
    if old.effect in (AbilityEffect.MODIFIER, AbilityEffect.CONDITION):
        fields.append(affected_skills_field(old.skill or old.category))

    def apply(command: Command) -> SheetEdit:
        given = command.values
        changes: dict[str, Any] = {name: given[name] for name in ("amount", "complexity") if name in given}
        if "target" in given:
            changes |= {"target": Target(command.text("target")), "reach": Reach(command.text("reach"))}
        if "sign" in given:
            changes["complexity"] = 1 if given["sign"] == "negative" else -1
        if "scope" in given:
            changes["skill"], changes["category"] = affected_skills(command)
        return _changed(character, old, **changes)

    return SheetForm(Action("effect", "Effect", tuple(fields)), apply)


def limits_form(character: Character, old: Ability) -> SheetForm:
    def apply(command: Command) -> SheetEdit:
        uses, advantages = command.number("uses"), command.number("advantages")
        return _changed(character, old, uses=uses, per=Period(command.text("per")), advantages=advantages)

    unstated = "once a turn, a house rule" if character_limit(replace(old, uses=0)) else "no limit"
    fields = (
        Number("uses", f"Uses (0: {unstated})", 0, 12, old.uses),
        one_of("per", "If not 0, in each", {period: period.title() for period in Period}, old.per),
        Number("advantages", "Advantages that it also costs", 0, 12, old.advantages),
    )
    return SheetForm(Action("limits", "Uses", fields), apply)
