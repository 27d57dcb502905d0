"""The GM's edits that name a token, or make one up, in mid-battle."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.labels import counted
from bot.burn_bryte.rules.enums import Body, Rating, Side
from bot.burn_bryte.rules.model.actors import name_of
from bot.burn_bryte.rules.model.content import Deployment, StatBlock
from bot.burn_bryte.rules.model.lookup import blocks_of, named, places
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import binding, wording
from bot.burn_bryte.rules.prompts.edits.actors import MOST_HEALTH, edit
from bot.burn_bryte.rules.prompts.offer import Offer, actor_menu, place_menu, word_menu
from bot.burn_bryte.rules.setup import forces
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Number, Text

_BODIES = {
    Body.SHIP: "A ship",
    Body.CREATURE: "Someone on foot",
    Body.SPACE_CREATURE: "A creature that lives in space",
    Body.INTRUDER: "An intruder in MI space",
}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _renaming(battle: ShipBattle) -> Iterator[Offer]:
    who = actor_menu(battle, battle.tokens)

    def rename(play: Play, command: Command) -> str:
        token = who.picked(command)
        before, token.name = name_of(token), _one_line(command.text("name"))
        forces.set_unique(battle, token, unique=True)
        for deck in battle.decks:
            deck.name = name_of(token) if deck.mark == token.mark else deck.name
        for objective in battle.objectives:
            if objective.marks == [token.mark] and not any(
                binding.awaits(objective.spec, f) for f in battle.reserves
            ):
                objective.spec = wording.renamed(objective.spec, token.name)
        for objective in battle.objectives:
            if objective.place:
                objective.spec = replace(objective.spec, place=battle.place_name(objective.place))
        return f"gave {before} a name: {token.name}."

    if who:
        name = Text("name", "Its name", LONGEST_NAME, example="Captain Vane")
        yield edit("rename", "Name a token", "rename", (who.field, name), rename)


def _enter_in_library(battle: ShipBattle, side: Side, block: StatBlock) -> StatBlock:
    """Add the entry to the battle's library, so that it can be spawned again. It replaces none."""
    known, short = blocks_of(battle.library, side), block.name[: LONGEST_NAME - 6]
    names = (f"{short} ({number})" if number > 1 else block.name for number in count(1))
    block = replace(block, name=next(name for name in names if not named(known, name)))
    battle.library = replace(
        battle.library, **{"enemies" if side is Side.ENEMY else "allies": (*known, block)}
    )
    return block


def _inventing(battle: ShipBattle) -> Iterator[Offer]:
    side = word_menu("side", "Side", {Side.ENEMY: "Enemy", Side.ALLY: "Ally"})
    on_foot = {Body.CREATURE: _BODIES[Body.CREATURE]}
    body = word_menu("body", "What it is", on_foot if battle.on_foot else _BODIES)
    rating = word_menu("rating", "Rating", {each: each.title() for each in Rating}, Rating.STANDARD)
    place = place_menu(battle, "place", "Where", places(battle), "The usual place for its kind")

    def invent(play: Play, command: Command) -> str:
        name, where, number = _one_line(command.text("name")), place.picked(command), command.number("count")
        health = command.number("health") or None
        block = StatBlock(name=name, rating=rating.picked(command), body=body.picked(command), health=health)
        force = Deployment(
            name=_enter_in_library(battle, side.picked(command), block).name,
            called=name,
            side=side.picked(command),
            count=number,
            place=battle.place_name(where) if where else "",
        )
        forces.deploy(play, force)
        return f"made up {counted(number, 'token')}: {name}."

    if room := forces.room_for(battle):
        fields = (
            Text("name", "Its name", LONGEST_NAME, example="Customs drone"),
            side.field,
            body.field,
            rating.field,
            place.field,
            Number("count", "How many", 1, room, 1),
            Number("health", "Health (0: by its rating)", 0, MOST_HEALTH, 0),
        )
        yield edit("invent", "Make up a token", "invent", fields, invent)


def naming_edits(battle: ShipBattle) -> list[Offer]:
    return [*_renaming(battle), *_inventing(battle)]
