"""The forms for an enemy or an ally."""

from functools import partial

from bot.burn_bryte.preparing import forms
from bot.burn_bryte.preparing.forms import Answers, Form, Section, entries, fixed, number, one, text, words
from bot.burn_bryte.rules.enums import Body, Hull, Rating, Reach, Side
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Library, Scenario, StatBlock
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.places import Zone
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.forces import spawn
from bot.narration.english import count, joined
from bot.rules.core.dice import FastDice
from bot.rules.core.prompts import Choice

_BODIES = {
    Body.SHIP: "Flies in the zones, and can dock",
    Body.SPACE_CREATURE: "Lives in space, and can come aboard",
    Body.CREATURE: "On foot, in rooms",
    Body.INTRUDER: "Lives in MI space",
}


def sample(library: Library, block: StatBlock, side: Side) -> Token:
    """A token of this entry, with the figures that the library's house rules give it."""
    battle = RULES.start(library, Scenario(name="Sample"), None)
    return spawn(Play(battle, FastDice(0), None), block, side, Zone(0, 0), Entrance.PLACED)


def figures(token: Token) -> str:
    attack = (
        f"{count(token.attacks, 'attack')} of {token.damage} damage" if token.attacks and token.damage else ""
    )
    both = "near or far" if token.body is Body.CREATURE else "any"
    return joined(
        f"Health {token.health}",
        token.shields and f"shields {token.shields}",
        token.body in (Body.SHIP, Body.SPACE_CREATURE) and f"speed {token.speed}",
        f"{attack} at {both if token.reach is Reach.BOTH else token.reach} range" if attack else "unarmed",
    )


def basics(block: StatBlock) -> Form:
    fields = [
        forms.name(block),
        one(block, "rating", "Power rating", fixed(Rating)),
        one(
            block,
            "body",
            "What it is",
            [Choice(body.value, words(body), how) for body, how in _BODIES.items()],
        ),
        one(block, "hull", "Silhouette", fixed(Hull), "The usual for its rating"),
        text(block, "description", "Description", 300),
    ]
    return Form("Basics", fields, partial(forms.updated, block))


def _armed(block: StatBlock, answers: Answers) -> StatBlock:
    """The stat block with the form's one list of abilities split into `ability` and `abilities`."""
    given = answers["abilities"]
    names = [name for name in (given.splitlines() if isinstance(given, str) else given) if name.strip()]
    return forms.updated(block, {**answers, "ability": "".join(names[:1]), "abilities": names[1:]})


def sections(library: Library, block: StatBlock, side: Side) -> list[Section]:
    token, usual = (
        sample(library, each, side)
        for each in (block, StatBlock(name="Usual", rating=block.rating, body=block.body))
    )
    abilities = [name for name in (block.ability, *block.abilities) if name]
    keys = ("health", "shields", "speed", "attacks", "damage")
    numbers = [
        number(block, key, key.capitalize(), f"Blank for its rating's {getattr(usual, key)}") for key in keys
    ]
    powers = [
        one(block, "reach", "Reach", fixed(Reach), "The usual for its rating"),
        text(block, "damage_type", "Its damage type", hint="laser"),
        text(block, "immune", "Immune to", 300, "laser, toxin"),
        forms.some("abilities", "Abilities", entries(library.abilities), abilities, 9),
    ]
    aboard = [
        forms.switch(block, "hijacks", "Holds the cockpit against the crew", "No", "Yes"),
        forms.switch(block, "passes_seals", "Passes through sealed doors", "No", "Yes"),
    ]
    on_foot = entries(each for each in library.enemies if each.body is Body.CREATURE)
    boarding = [
        one(block, "troops", "Troops that it unloads on docking", on_foot, "None"),
        number(block, "troop_count", "How many troops", "2"),
        one(
            block,
            "plan",
            "Its rooms, for a boarding party",
            entries(library.ships),
            "Airlock, hold and cockpit",
        ),
        one(block, "defenders", "Who defends it", on_foot, "Its troops, or plain crew"),
        number(block, "defender_count", "How many defenders", "Blank for its rating's"),
    ]
    offered = [
        basics(block),
        Form("Figures", numbers, partial(forms.updated, block)),
        Form("Powers", powers, partial(_armed, block)),
    ]
    if side is Side.ENEMY and (block.body in (Body.SHIP, Body.SPACE_CREATURE) or block.troops):
        offered.append(Form("Boarding", boarding, partial(forms.updated, block)))
    if side is Side.ENEMY and block.body in (Body.CREATURE, Body.SPACE_CREATURE):
        offered.append(Form("On foot", aboard, partial(forms.updated, block)))
    told = (
        f"{words(block.rating)} {words(block.body).lower()}. {figures(token)}.",
        block.damage_type and f"Damage type: {block.damage_type}",
        block.immune and f"Immune to: {block.immune}",
        abilities and f"Abilities: {', '.join(abilities)}",
        block.passes_seals and "Passes through sealed doors",
        block.hijacks and "Holds the cockpit even with characters in it",
        block.troops and f"Troops: {block.troop_count} × {block.troops}",
        block.plan and f"Rooms: those of {block.plan}",
        block.defenders and f"Defenders: {block.defenders}",
        block.defender_count is not None and f"Number of defenders: {block.defender_count}",
        block.description,
    )
    return [Section("Entry", [line for line in told if isinstance(line, str) and line], offered)]
