"""The GM's edits that add an area to the site, or change its terrain or fire, in mid-battle."""

from collections.abc import Iterator

from bot.burn_bryte.rules.enums import MOST_ROOMS, Terrain
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.model.terrain import CHOICES, split_terrain, with_terrain
from bot.burn_bryte.rules.prompts.edits.actors import edit
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Offer, switch
from bot.burn_bryte.rules.setup import areas
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Choice, SomeOf, Text

_TERRAIN = SomeOf("terrain", "Terrain (house rules)", CHOICES, 0, len(CHOICES), ())
_FIRE = switch("fire", "It now", "Is on fire", "Is not on fire", True)


def _terrain(command: Command) -> tuple[Terrain, ...]:
    return tuple(each for each in Terrain if each in command.several("terrain"))


def area_edits(battle: ShipBattle) -> Iterator[Offer]:
    if not (site := battle.site):
        return
    listed = [(Choice(str(index), room.plan.name), index) for index, room in enumerate(site.rooms)]
    edges = areas.with_a_free_side(site) if len(site.rooms) < MOST_ROOMS else []
    beside = ChoiceField("beside", "Next to", (listed[index] for index in edges), len(listed) - 1)
    which = ChoiceField("area", "Where", listed)

    def add(play: Play, command: Command) -> str:
        name, typed = split_terrain(" ".join(command.text("name").split()))
        terrain = tuple(each for each in Terrain if each in typed or each in _terrain(command))
        areas.add(battle, name, terrain, beside.picked(command))
        rooms = battle.decks[0].rooms
        near = " and ".join(rooms[index].plan.name for index in rooms[-1].doors)
        return f"added {with_terrain(rooms[-1].plan)}, next to {near}."

    def change(play: Play, command: Command) -> str:
        areas.set_terrain(battle, which.picked(command), _terrain(command))
        plan = battle.decks[0].rooms[which.picked(command)].plan
        return f"changed the terrain: {with_terrain(plan)}{'' if plan.terrain else ' is plain ground'}."

    def kindle(play: Play, command: Command) -> str:
        room = site.rooms[which.picked(command)]
        room.fire = _FIRE.picked(command)
        return f"ruled that {room.plan.name} is {'on' if room.fire else 'not on'} fire."

    if site.look:
        yield edit("kindle", "Fire in an area", "ship", (which.field, _FIRE.field), kindle)
    if beside:
        name = Text("name", "Its name", LONGEST_NAME, example="Back alley")
        label = "Add an area" if site.look else "Add a room"
        yield edit("area", label, "ship", (name, beside.field, _TERRAIN), add)
    yield edit("terrain", "Change terrain", "ship", (which.field, _TERRAIN), change)
