"""A kept character or ship taking up the library's entries as they now are."""

from msgspec.structs import replace

from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.model.content import Library, Module, ReadyMade
from bot.burn_bryte.rules.model.lookup import each_named, named
from bot.burn_bryte.rules.setup import belongings
from bot.burn_bryte.rules.setup.belongings import MOST_ABILITIES, MOST_ITEMS, Character, Ship, Wear
from bot.burn_bryte.rules.sheets.skills import is_last_of_its_size
from bot.rules.core.names import fold, is_named


def _updated_item(item: Item, library: Library) -> Item:
    kind = named(library.equipment, item.kind.name)
    if kind is None or item.own or kind == item.kind:
        return item
    used = min(item.used, item.count * (kind.uses - 1)) if kind.uses and item.kind.uses else 0
    return Item(kind=kind, used=used, count=item.count)


def _with_gains(character: Character, library: Library, entry: ReadyMade) -> Character:
    """The character with all that their entry has gained since they took it. Nothing is lowered."""
    before = character.origin or ReadyMade(name=entry.name, health=1)
    for skill, sides in sorted(entry.skills.items(), key=lambda pair: pair[1]):
        larger = sides > max(before.skills.get(skill, 4), character.die(skill))
        if larger and not is_last_of_its_size(character, skill):
            character = belongings.set_skill(character, skill, sides)
    had = [*before.equipment, *(item.kind.name for item in (*character.items, *character.things))]
    gear = [
        Item(kind=one)
        for one in each_named(library.equipment, entry.equipment)
        if not is_named(one.name, had)
    ]
    knew = [*before.abilities, *(one.name for one in character.abilities)]
    learnt = [one for one in each_named(library.abilities, entry.abilities) if not is_named(one.name, knew)]
    return replace(
        character,
        role=entry.role if entry.role and character.role == before.role else character.role,
        species=entry.species if entry.species and character.species == before.species else character.species,
        culture=entry.culture if entry.culture and character.culture == before.culture else character.culture,
        post=entry.post if character.post == before.post else character.post,
        health=max(character.health, entry.health) if entry.health > before.health else character.health,
        items=(*character.items, *gear)[:MOST_ITEMS],
        abilities=(*character.abilities, *learnt)[:MOST_ABILITIES],
        origin=entry,
    )


def updated_character(character: Character, library: Library, entry: ReadyMade | None = None) -> Character:
    """With the library's equipment and abilities, and the gains of `entry` or else of their origin."""
    character = replace(
        character,
        items=tuple(_updated_item(item, library) for item in character.items),
        abilities=tuple(
            one if one.name in character.own_abilities else named(library.abilities, one.name) or one
            for one in character.abilities
        ),
    )
    entry = entry or (named(library.characters, character.origin.name) if character.origin else None)
    return _with_gains(character, library, entry) if entry else character


def _fitted(wear: Wear, module: Module | None) -> Wear:
    """The wear, within what this module can have."""
    if module is None:
        return Wear(wear.damaged)
    return Wear(
        wear.damaged, min(wear.shots_fired, module.ammunition), min(wear.craft_damage, module.craft_health)
    )


def updated_ship(ship: Ship, library: Library) -> Ship:
    """With the library's present plan and modules, and its own name and wear. A living MI stays alive."""
    plan = named(library.ships, ship.plan.name) or ship.plan
    modules = [*library.modules, *filter(None, ship.modules)]
    new = belongings.from_plan(modules, replace(plan, description=ship.plan.description), ship.name)
    if (new.plan, new.modules) == (ship.plan, ship.modules):
        return ship
    worn = {fold(room.name): wear for room, wear in zip(ship.plan.rooms, ship.wear, strict=True)}
    gone = [room for room in ship.plan.rooms if not is_named(room.name, (one.name for one in plan.rooms))]
    for room in plan.rooms:
        renamed = next(
            (one for one in gone if (one.station, one.module) == (room.station, room.module)), None
        )
        if renamed and fold(room.name) not in worn:
            gone.remove(renamed)
            worn[fold(room.name)] = worn[fold(renamed.name)]
    wear = tuple(
        _fitted(worn.get(fold(room.name), Wear()), module)
        for room, module in zip(plan.rooms, new.modules, strict=True)
    )
    damage = min(ship.mi_damage, new.most_mi_health - 1) if ship.mi_health else new.most_mi_health
    return replace(new, wear=wear, mi_damage=damage)
