"""A kept character or ship as it stands between battles, and how a battle has changed it."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.narration.abilities import ability_line
from bot.burn_bryte.narration.names import ammunition, condition
from bot.burn_bryte.rules.enums import DIE_SIZES, Reach, Skill, Station
from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.model.content import Module, RoomPlan
from bot.burn_bryte.rules.setup.belongings import Character, Ship, StoryPath, Wear
from bot.burn_bryte.rules.sheets.abilities import is_nova
from bot.burn_bryte.rules.sheets.argent import Party
from bot.burn_bryte.rules.sheets.skills import missing_sizes, skills_at
from bot.narration.english import count, joined, label, lines, listing, out_of, section
from bot.narration.markdown import escape, escape_lines, shorten


def character_sheet(character: Character, brief: bool = False) -> str:
    """The character's sheet. If `brief`, abilities are only named and the story path is one line."""
    trained = [
        f"d{sides}: {listing(skill.title() for skill in skills)}"
        for sides in reversed(DIE_SIZES[1:])
        if (skills := skills_at(character, sides))
    ]
    return lines(
        f"### {joined(escape(character.name), escape(character.role))}",
        joined(escape(character.species), escape(character.culture), by=" · "),
        joined(
            "**Dead**" if character.dead else f"Health {character.health}",
            character.argent and f"{character.argent:,} Argent",
        ),
        nova_line(character),
        section("Skills", [*trained, "d4: everything else" if skills_at(character, 4) else ""]),
        section("Equipment", map(item_line, character.items)),
        things_line(character.things),
        _ability_names(character) if brief else ability_lists(character),
        section("Conditions", map(condition, character.conditions)),
        character.path and (_progress if brief else _path)(character.path),
        character.notes and f"**Notes**\n{escape_lines(character.notes)}",
    )


def at_a_glance(character: Character) -> str:
    nova = count(character.nova, "Nova Point")
    return f"{label(character.name)}: Health {character.health}, {nova}, {character.argent:,} Argent"


def gap_warning(character: Character) -> str:
    """A line about any die size at which they have no skill."""
    missing = listing((f"d{sides}" for sides in missing_sizes(character)), joiner="or")
    return missing and f"⚠️ No {missing} skill. The rules keep one of each size, and Nova needs all five."


def nova_line(character: Character) -> str:
    unticked = [f"d{sides}" for sides in DIE_SIZES if sides not in character.nova_ticks]
    wanted = f"for the next, use skills of {listing(unticked)}" if unticked else "every box is ticked"
    return f"{count(character.nova, 'Nova Point')}; {wanted}"


def ability_lists(character: Character) -> str:
    return lines(
        section("Special Abilities", (ability_line(one) for one in character.abilities if not is_nova(one))),
        section("Nova Abilities", (ability_line(one) for one in character.abilities if is_nova(one))),
    )


def _ability_names(character: Character) -> str:
    names = joined(*(escape(one.name) + (" (Nova)" if is_nova(one) else "") for one in character.abilities))
    return names and f"**Abilities**: {names}"


def _progress(path: StoryPath) -> str:
    done = sum(one.done for one in path.events)
    return f"**Story path: {escape(path.name)}**, {done} of {len(path.events)} done"


def _path(path: StoryPath) -> str:
    events = (
        joined(f"{'✓ ' if one.done else ''}{escape(one.text)}", escape(one.gained or one.reward), by=": ")
        for one in path.events
    )
    title = f"Story path: {escape(path.name)}"
    return section(title, events) or f"**{title}**"


def story_page(character: Character) -> str:
    past = (
        joined(
            f"{escape(path.name)} ({sum(one.done for one in path.events)} of {len(path.events)} done)",
            escape(joined(*(one.gained for one in path.events))),
            by=": ",
        )
        for path in reversed(character.past_paths)
    )
    present = _path(character.path) if character.path else "No story path yet. Type one in from your book."
    return lines(f"### {escape(character.name)}'s story", present, section("Past paths", past))


def purse(party: Party) -> str:
    sealed = party.sealed_argent and f"{party.sealed_argent:,} sealed"
    return joined(f"The party has {party.argent:,} Argent", sealed, by=", and ") + "."


def character_update(old: Character, new: Character) -> str:
    """What taking up the library changes, in plain text."""
    return joined(
        *(f"{skill.title()} d{new.die(skill)}" for skill in Skill if new.die(skill) != old.die(skill)),
        new.health != old.health and f"Health {new.health}",
        new.role != old.role and "their role",
        new.species != old.species and "their species",
        new.culture != old.culture and "their culture",
        new.post != old.post and "their post",
        *(item.kind.name for item in new.items if item not in old.items),
        *(one.name for one in new.abilities if one not in old.abilities),
    )


def ship_sheet(ship: Ship) -> str:
    worn = ship.mi_damage or any(wear != Wear() for wear in ship.wear)
    return lines(
        f"### {escape(ship.name)}",
        f"MI Health {out_of(ship.mi_health, ship.most_mi_health)}{'' if ship.mi_health else ': **dark**'}",
        f"Shields {ship.shields}, Livability {ship.livability}",
        section("Rooms", map(_room, ship.plan.rooms, ship.modules, ship.wear)),
        worn and "A repair in port restores the MI, modules and ammunition.",
        "-# Rooms, shields and turret arcs follow house rules.",
    )


def ship_update(old: Ship, new: Ship) -> str:
    """What taking up the library has changed."""
    if old == new:
        return "The library has nothing new for it."
    before, after = ([room.name for room in ship.plan.rooms] for ship in (old, new))
    return lines(
        "It now follows the library.",
        (added := listing(label(name) for name in after if name not in before)) and f"New rooms: {added}.",
        (gone := listing(label(name) for name in before if name not in after)) and f"Rooms gone: {gone}.",
    )


def counted(item: Item) -> str:
    """A thing's name with any count, in plain text."""
    return item.kind.name + _times(item)


def _times(item: Item) -> str:
    return f" ×{item.count:,}" if item.count > 1 else ""


def things_line(things: Sequence[Item]) -> str:
    names = listing((label(one.kind.name) + _times(one) for one in things), 12)
    return names and f"**Things**: {names}"


def item_line(item: Item, longest_note: int = 300) -> str:
    note = escape(shorten(item.kind.description, longest_note))
    return joined(label(item.kind.name) + _times(item), _figures(item) or note, by=": ")


def item_page(item: Item) -> str:
    kind = item.kind
    return lines(
        f"### {escape(counted(item))}",
        escape_lines(kind.description),
        joined(_figures(item), kind.damage_type and f"damage type: {escape(kind.damage_type)}")
        or "It has no figures, so it does nothing in a battle by itself.",
        item.own and _figures(item) and "-# Its figures are house rules.",
    )


def _figures(item: Item) -> str:
    kind = item.kind
    return joined(
        kind.damage and f"{kind.damage} damage {'at range' if kind.ranged else 'in melee'}",
        kind.charge and f"1 more on {kind.charge} dice or more",
        kind.burst and "hits a whole room or area",
        kind.draining and "can deal 1 more, at 1 Health to its user",
        kind.heals and f"heals {kind.heals}",
        kind.shields and count(kind.shields, "shield"),
        kind.vacuum and "protects from vacuum",
        kind.uses and f"{max(0, item.uses_left)} of {count(kind.uses * item.count, 'use')} left",
    )


def _room(plan: RoomPlan, module: Module | None, wear: Wear) -> str:
    state = joined(
        plan.station is Station.AIRLOCK and f"opens {plan.facing}",
        module and _module(module, plan, wear),
        wear.damaged and "**damaged**",
    )
    return joined(label(plan.name), state, by=": ")


def _module(module: Module, plan: RoomPlan, wear: Wear) -> str:
    craft = module.craft_health
    turret = (module.damage or module.confuses) and not craft
    return joined(
        label(module.name),
        module.damage and f"{module.damage} damage",
        module.confuses and "confuses ships",
        module.mi_health and f"+{module.mi_health} MI Health",
        module.livability and f"+{module.livability} Livability",
        module.shields and f"+{count(module.shields, 'shield')}",
        turret and f"{module.arc} arc facing {plan.facing}",
        turret and module.reach is not Reach.BOTH and f"{module.reach} only",
        module.ammunition
        and f"{module.ammunition - wear.shots_fired} of {count(module.ammunition, 'shot')} left",
        craft and f"Health {out_of(craft - wear.craft_damage, craft)}",
    )


def character_changes(old: Character, new: Character) -> str:
    ticked = [f"d{sides}" for sides in sorted(new.nova_ticks)]
    left = {item.kind.name: item for item in new.items}
    changes = joined(
        new.dead and "dead",
        new.nova != old.nova and count(new.nova, "Nova Point"),
        set(new.nova_ticks) != set(old.nova_ticks) and ticked and f"{listing(ticked)} ticked for Nova",
        new.health != old.health and f"Health {new.health}",
        *(condition(held) for held in new.conditions if held not in old.conditions),
        *(f"no longer {label(held.name)}" for held in old.conditions if held not in new.conditions),
        *(f"{label(item.kind.name)} is gone" for item in old.items if item.kind.name not in left),
        *(
            f"{label(name)}: {count(item.uses_left, 'use')} left" if item.kind.uses else label(name)
            for name, item in left.items()
            if item not in old.items
        ),
        by="; ",
    )
    return changes and f"**{label(new.name)}**: {changes}"


def ship_changes(old: Ship, new: Ship) -> str:
    health = new.mi_health != old.mi_health and f"MI Health {out_of(new.mi_health, new.most_mi_health)}"
    changes = joined(health, *_rooms(old, new), by="; ")
    return changes and f"**{label(new.name)}**: {changes}"


def _rooms(old: Ship, new: Ship) -> Iterator[str]:
    for plan, module, before, after in zip(new.plan.rooms, new.modules, old.wear, new.wear, strict=False):
        name = label(plan.name)
        if after.damaged != before.damaged:
            yield f"{name} {'damaged' if after.damaged else 'repaired'}"
        if module and module.ammunition and after.shots_fired != before.shots_fired:
            yield f"{name}: {ammunition(module.ammunition - after.shots_fired)}"
        if module and after.craft_damage != before.craft_damage:
            health = out_of(module.craft_health - after.craft_damage, module.craft_health)
            yield f"{label(module.name)}: Health {health}"
