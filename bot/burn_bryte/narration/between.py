"""Rolls and Nova Points outside a battle, as the channel hears of them."""

from bot.burn_bryte.narration.names import condition, quoted
from bot.burn_bryte.narration.sheets import nova_line
from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY, SkillRoll
from bot.burn_bryte.rules.enums import Skill
from bot.burn_bryte.rules.model.actors import Condition
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.sheets.rolls import SheetRoll, Spent
from bot.narration.english import count, joined, label, lines, out_of, signed
from bot.narration.markdown import escape, percent


def _dice(rolled: SkillRoll) -> str:
    faces = (f"__**{face}**__" if rolled.faces.count(face) > 1 else str(face) for face in rolled.faces)
    return f"{len(rolled.faces)}d{rolled.sides}: {' '.join(faces)}"


def _verdict(rolled: SkillRoll, reason: str) -> str:
    return joined("**Success**" if rolled.passed else "**Failure**", escape(reason), by=": ")


def _chance(rolled: SkillRoll) -> str:
    return f"-# {percent(rolled.chance)} to show no face twice"


def plain_roll(rolled: SkillRoll, reason: str) -> str:
    return lines(_verdict(rolled, reason), _dice(rolled), _chance(rolled))


def sheet_roll(roll: SheetRoll, reason: str, ticked: bool) -> str:
    terms = [f"{signed(one.amount)} {label(one.reason)}" for one in roll.modifiers]
    floored = roll.complexity + sum(one.amount for one in roll.modifiers) < LEAST_COMPLEXITY
    working = joined(
        f"Complexity {roll.complexity}", *terms, floored and f"(never below {LEAST_COMPLEXITY})", by=" "
    )
    name = label(roll.character.name)
    return lines(
        _verdict(roll.dice, reason),
        f"{name}, {roll.skill.title()}, {_dice(roll.dice)}",
        ticked and roll.earned and f"**{name} earns a Nova Point.**",
        joined(_chance(roll.dice), terms and working, by=". "),
        f"-# {nova_line(roll.character) if ticked else f'{name} is in a battle, so this ticks no Nova box'}",
    )


def calling(complexity: int, skill: Skill | None, reason: str) -> str:
    what = f"{skill.title() if skill else 'A skill of your choice'}, complexity {complexity}"
    return lines(joined("**The GM calls for a roll**", escape(reason), by=": "), what)


def price_paid(name: str, words: str, gained: Condition | None) -> str:
    told = joined(escape(words), gained and f"{label(name)} is {condition(gained)}.", by="\n")
    return f"**The price:** {told}" if told else "The GM lets it go."


def spending(spent: Spent, ability: Ability | None, reason: str) -> str:
    name, points, ship = label(spent.character.name), count(spent.points, "Nova Point"), spent.ship
    return lines(
        f"**{name}** spends {points}{f' on **{label(ability.name)}**' if ability else ''}.",
        quoted(reason or (ability.description if ability else "")),
        ship and f"{label(ship.name)}: MI Health {out_of(ship.mi_health, ship.most_mi_health)}.",
        spent.gained and f"{name} has {condition(spent.gained)}, until their next battle ends (house rule).",
        f"-# {spent.character.nova} left."
        + ("" if ship or spent.gained else " The GM says what comes of it."),
    )


def roll_for_journal(roll: SheetRoll, reason: str) -> str:
    """In plain text, as is `price_for_journal`."""
    dice = roll.dice
    faces = f"{len(dice.faces)}d{dice.sides}: {' '.join(map(str, dice.faces))}"
    made = (
        f"{roll.character.name} {'succeeds' if dice.passed else 'fails'} with {roll.skill.title()} ({faces})"
    )
    return joined(made, reason, by=": ")


def price_for_journal(name: str, words: str, gained: Condition | None) -> str:
    told = joined(words, gained and f"{name} is {gained.name}.", by="\n")
    return f"The price of {name}'s failure: {told}" if told else f"The GM lets {name}'s failure go."
