"""An ability on a sheet: what it costs, and what the bot does with it."""

from bot.burn_bryte.rules.actions.targeting import is_automatic, target_of
from bot.burn_bryte.rules.combat.uses import character_limit
from bot.burn_bryte.rules.enums import AbilityEffect, Reach, Target
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.sheets.abilities import REACHING, TARGET_NAMES, is_nova
from bot.narration.english import HOUSE_RULE, count, joined, label, lines, sentence, signed
from bot.narration.markdown import escape


def price(ability: Ability) -> str:
    """As in "1 to 3 points, once a battle"."""
    if ability.effect is AbilityEffect.MODIFIER:
        return "always on"
    points = count(ability.cost, "point") if ability.cost else ""
    if ability.most_cost > ability.cost:
        points = f"{ability.cost} to {count(ability.most_cost, 'point')}"
    limit = character_limit(ability)
    return joined(
        points,
        ability.advantages and count(ability.advantages, "Advantage"),
        limit and f"{'once' if limit[0] == 1 else f'{limit[0]} times'} a {limit[1]}",
    )


def effect(ability: Ability) -> str:
    """What the bot does when it is used in a battle. Nothing, if the GM applies it."""
    target, amount = target_of(ability), ability.amount
    whom = TARGET_NAMES[target] + (
        f" ({ability.reach} only)" if (target in REACHING and ability.reach is not Reach.BOTH) else ""
    )
    affected = ability.skill or ability.category
    skills = f"{affected.title()}{'' if ability.skill else ' skills'}" if affected else "every skill"
    if ability.effect is AbilityEffect.MODIFIER:
        return f"{signed(ability.complexity)} complexity on {skills}"
    dice = f"1 die {'more' if ability.complexity > 0 else 'fewer'} on {skills} for {whom}"
    healing = f"restores {amount} Health to {'the MI' if target is Target.SHIP else whom}"
    phrases = {
        AbilityEffect.ATTACK: f"{amount} damage to {whom}",
        AbilityEffect.HEAL: healing,
        AbilityEffect.REPAIR: healing,
        AbilityEffect.SHIELD: f"{count(amount, 'shield')} for {whom}",
        AbilityEffect.MOVE: f"moves {whom} up to {count(amount, 'room or zone', 'rooms or zones')}",
        AbilityEffect.CONDITION: f"marks {whom} for the GM"
        if target in (Target.ENEMY, Target.ENEMIES)
        else dice,
        AbilityEffect.RALLY: f"the crew gains {count(amount, 'Advantage')}",
        AbilityEffect.FOIL: f"cancels {count(amount, 'declared enemy action')}",
    }
    return phrases[ability.effect] if is_automatic(ability) else ""


def ability_line(ability: Ability) -> str:
    words, does = escape(ability.description), effect(ability)
    told = f"{words} ({does})" if words and does else words or does
    return joined(f"{label(ability.name)} ({price(ability)})", told, by=": ")


def ability_page(ability: Ability) -> str:
    does = effect(ability)
    grows = does and ability.most_cost > ability.cost and ability.effect is not AbilityEffect.CONDITION
    unlimited = not (ability.cost or ability.uses or ability.effect is AbilityEffect.MODIFIER)
    return lines(
        f"### {escape(ability.name)}",
        f"{'Nova' if is_nova(ability) else 'Special'} ability: {price(ability)}"
        + (f" {HOUSE_RULE}" if unlimited else ""),
        escape(ability.description),
        f"**In a battle:** {sentence(does or 'the GM is asked to apply it')}",
        grows and f"Each point above {ability.cost} adds {ability.amount} more.",
    )
