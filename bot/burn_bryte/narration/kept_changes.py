"""How a battle has changed a kept character or ship."""

from collections.abc import Iterator

from bot.burn_bryte.narration.names import ammunition, condition
from bot.burn_bryte.rules.setup.belongings import Character, Ship
from bot.narration.english import count, joined, label, listing, out_of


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
