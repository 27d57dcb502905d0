"""Step 8: a Group that has finished firing rolls for each ship that it destroyed or captured."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.effects.showing import show_rules
from bot.space_empires.rules.enums import DIE, Experience
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import ExperienceRolled
from bot.space_empires.rules.model.groups import LEGENDARY, Group
from bot.space_empires.rules.model.profile import changed
from bot.space_empires.rules.model.state import Battle


def learner(battle: Battle, firer: Group) -> Group | None:
    """Return the Group that a firer's kills could promote, if any."""
    group = battle.groups[firer.partner] if firer.design.guided else firer
    able = battle.options.experience and group.design.seasoned and group.count
    able = able and group.design.unit.experience is None
    return group if able and not group.promoted and group.experience != LEGENDARY else None


def roll_for_experience(battle: Battle, firer: Group, dice: Dice, sink: Sink) -> None:
    victims, battle.victims = battle.victims, ()
    if (group := learner(battle, firer)) is None:
        return
    own = profile(battle, group)
    owner = battle.owner(group.owner) if group.ally else battle.sides[group.side]
    bonus, rolls = int(owner.academy >= 2), 1
    if rules := own.experience_bonus + own.experience_dice:
        bonus, rolls = changed(bonus, own.experience_bonus), max(1, changed(rolls, own.experience_dice))
        show_rules(battle, rules, sink)
    faces, needs = [], []
    for hull in victims:
        need = 2 * (hull or 1) + (hull > (own.printed_size or 1)) + bonus
        for _ in range(rolls):
            faces.append(face := dice.roll(DIE))
            needs.append(need)
            if face <= need:
                group.promoted = True
    if group.promoted:
        group.experience += 1
        group.unpromoted = group.retreated
    if battle.attended:
        sink.append(
            ExperienceRolled(
                **when(battle),
                group=who(group),
                faces=tuple(faces),
                needs=tuple(needs),
                promoted=Experience(group.experience) if group.promoted else None,
                notes=tuple(rule.name for rule in rules),
            )
        )
