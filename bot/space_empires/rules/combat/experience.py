"""Step 8: a Group that has finished firing rolls for each ship that it destroyed or captured."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.profiles import stat_rules
from bot.space_empires.rules.effects.showing import show_rules
from bot.space_empires.rules.enums import DIE, Experience
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import ExperienceRolled
from bot.space_empires.rules.model.profile import changed
from bot.space_empires.rules.model.state import LEGENDARY, Battle, Group
from bot.space_empires.rules.units.effects import Stat


def learner(battle: Battle, firer: Group) -> Group | None:
    """Return the Group that a firer's kills could promote, if any."""
    group = battle.groups[firer.partner] if firer.design.guided else firer
    able = battle.options.experience and group.design.seasoned and group.count
    able = able and group.design.unit.experience is None
    return group if able and not group.promoted and group.experience != LEGENDARY else None


def roll_for_experience(battle: Battle, group: Group, dice: Dice, sink: Sink) -> None:
    victims, battle.victims = battle.victims, ()
    if (found := learner(battle, group)) is None:
        return
    group, own_hull = found, found.design.unit.hull or 1
    shifts, extra = (
        stat_rules(battle, group, Stat.EXPERIENCE),
        stat_rules(battle, group, Stat.EXPERIENCE_DICE),
    )
    bonus, rolls = changed(int(battle.owner(group.owner).academy >= 2), shifts), max(1, changed(1, extra))
    show_rules(battle, rules := shifts + extra, sink)
    faces, needs = [], []
    for hull in victims:
        for _ in range(rolls):
            faces.append(dice.roll(DIE))
            needs.append(2 * (hull or 1) + (hull > own_hull) + bonus)
            if faces[-1] <= needs[-1]:
                group.promoted = True
    if group.promoted:
        group.experience += 1
        group.unpromoted = group.retreated
    if sink is not None:
        promoted = Experience(group.experience) if group.promoted else None
        sink.append(
            ExperienceRolled(
                **when(battle),
                group=who(group),
                faces=tuple(faces),
                needs=tuple(needs),
                promoted=promoted,
                notes=tuple(rule.name for rule in rules),
            )
        )
