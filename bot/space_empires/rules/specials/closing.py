"""Specials that act as a round or the battle ends, and the survival of Crew."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.fire.shooting import strike
from bot.space_empires.rules.combat.fire.targeting import can_target
from bot.space_empires.rules.combat.groups import enlist, form_up
from bot.space_empires.rules.effects.dealing import change, spend_use
from bot.space_empires.rules.effects.profiles import profile, special_rules
from bot.space_empires.rules.effects.reach import in_play, is_wanted, order_of, reached, reaches
from bot.space_empires.rules.effects.showing import show, tell
from bot.space_empires.rules.enums import DIE, Experience, Force, Term, Trait
from bot.space_empires.rules.model.cards import Rule, SpecialRule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.specials.definition import Chosen, Definition, Occasion
from bot.space_empires.rules.units.designs import ARMED
from bot.space_empires.rules.units.effects import Moment, Roll, Special, SpecialEffect

_FULL_REPAIR = 1
_CREW_DIES, _CREW_RISK = 9, 3


def last_shots(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Roll for each unit shot down this round, which needs its hull size plus the effect's amount."""
    for wreck in map(battle.marked, battle.fallen[: battle.fallen_earlier]):  # One does not earn another.
        own = profile(battle, wreck)
        if wreck.design.guided or all(
            rule.place != source.place for rule in own.specials(source.effect.name)
        ):
            continue
        for place in battle.targets_of(wreck.owner):
            target = battle.groups[place]
            immune = special_rules(battle, target, Special.IMMUNE, Roll.SPACE, wreck)
            if target.count and not (target.design.guided or immune) and can_target(battle, wreck, target):
                show(battle, source.place, sink)
                strike(battle, wreck, Term(source.name, own.size + source.effect.amount), target, dice, sink)
                break


def repair(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for group in reached(battle, source):
        if group.damage and spend_use(battle, source):
            face = dice.roll(DIE)
            total = face + source.effect.amount
            mended = group.damage if total <= _FULL_REPAIR else int(total <= source.effect.needs)
            group.damage -= mended
            tell(battle, source, f"repairs {mended or 'no'} damage on", sink, [who(group, 1)], [face])


def _bring_back(battle: Battle, source: SpecialRule, group: Group, sink: Sink) -> None:
    group.lost -= 1
    group.count += 1
    if group.status.removed > group.lost:
        group.set_status(removed=group.lost)
    tell(battle, source, "brings back", sink, [who(group, 1)], joins=True)


def _end_heroism(battle: Battle, wreck: Group) -> None:
    """Spend what a card left for good on a ship that is now rebuilt from its wreck (#70)."""
    lasting = {card.leaves for card in battle.deck if card.leaves}
    for place, held in enumerate(battle.cards.held):
        marks = held.targets if held.card.leaves else held.hosts if held.card.word in lasting else ()
        if wreck.mark in marks and not any(
            group.count or group.retreated for group in map(battle.marked, marks)
        ):
            change(battle, place, spent=True)


def recover(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Roll to return, Skilled, a unit shot down this round."""
    lost = (battle.marked(mark) for mark in battle.fallen)
    wreck = next(
        (g for g in lost if g.lost > g.captured and reaches(battle, source.held, source.effect, g)), None
    )
    if wreck is None:
        return
    face = dice.roll(DIE)
    if face > source.effect.needs:
        tell(battle, source, "brings nothing back", sink, faces=[face])
        return
    _end_heroism(battle, wreck)
    back, rank = wreck, int(Experience.SKILLED) if battle.options.experience else 0
    if wreck.experience != rank:
        back = enlist(battle, wreck.owner, wreck.own_design, 0)
        back.experience, back.mustered = rank, wreck.mustered
        back.counter, back.roster_id = wreck.counter, wreck.roster_id
    wreck.lost -= 1
    back.count += 1
    form_up(battle)
    tell(battle, source, "brings back", sink, [who(back, 1)], [face], joins=True)


def salvage_wreck(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Give the winner a lost ship, as named or the dearest, or CP if only its enemy lost any."""
    side = source.held.owner % 2
    if battle.space_winner != side or not is_wanted(battle, source.held):
        return
    ships = [g for g in battle.groups if g.design.seasoned and not g.design.guided]
    wrecks = [group for group in ships if group.lost_in_space > group.captured]
    if own := [group for group in wrecks if reaches(battle, source.held, source.effect, group)]:
        named = order_of(battle, source.held).targets
        wreck = max(own, key=lambda group: (group.mark in named, group.design.unit.cost))
        _end_heroism(battle, wreck)
        _bring_back(battle, source, wreck, sink)
    elif all(group.owner != source.held.owner for group in wrecks) and any(
        group.lost_in_space and group.side != side for group in ships
    ):
        tell(battle, source, f"earns {source.effect.amount} CP", sink)


def revive(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for group in map(battle.marked, source.held.targets[:1]):
        if battle.space_winner == group.side and group.lost > group.captured:
            _bring_back(battle, source, group, sink)
            form_up(battle)


def _beaten(battle: Battle, source: SpecialRule) -> list[Group]:
    """Return the Groups of an enemy player who has lost enough printed hull to dice, if one has."""
    for enemy in battle.owners_of(1 - source.held.owner % 2):
        groups = battle.groups_of(enemy)
        units = [(g, g.own_design.printed_unit) for g in groups]
        paid = ((g, unit) for g, unit in units if unit.kind in ARMED and Trait.MILITIA not in unit.traits)
        hull = sum(min(g.lost - g.status.removed, g.lost_in_space) * unit.hull for g, unit in paid)
        is_player = any(
            g.status.prize or not g.design.unit.non_player for g in groups if g.design.unit.kind in ARMED
        )
        if hull >= source.effect.amount and is_player:
            return groups
    return []


def can_coup(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    return [] if _beaten(battle, source) else None


def coup(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    if any(group.design.unit.force is Force.REPLICATORS for group in _beaten(battle, source)):
        tell(battle, source, "raises its own Homeworld's next income by half, rounded down", sink)
    else:
        tell(battle, source, "halves the enemy Homeworld's next income", sink)


def roll_for_crew(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Roll for the life of each Crew whose Group had a ship destroyed, or is gone (12.2.4)."""
    safety = {one.held.owner: one.amount for one in in_play(battle, Special.CREW_SAFETY)}
    for place in battle.cards.crew:
        held = battle.cards.held[place]
        groups = battle.hosts_of(held)
        gone = not any(group.count or group.retreated for group in groups)
        if held.spent or not any(group.lost > (0 if gone else group.captured) for group in groups):
            continue
        alone = not any(group.design.seasoned for group in battle.present(held.owner % 2))
        deadly = _CREW_DIES - _CREW_RISK * (gone + alone) + safety.get(held.owner, 0)
        face = dice.roll(DIE)
        fate = "is killed" if face >= deadly else "survives, and needs a new Group" if gone else "survives"
        text = f"{fate} (dies on {deadly} or more)" if deadly <= DIE else fate
        tell(battle, Rule(place, held, SpecialEffect(), 0), text, sink, faces=[face])
        if face >= deadly:
            change(battle, place, spent=True)


SPECIALS = (
    Definition(
        "last-shot",
        "At a round's end each of its ships that fell fires once, needing its hull plus `amount`",
        last_shots,
        Moment.ROUND_END,
        precedence=-1,
    ),
    Definition(
        "repair",
        "At a round's end a die plus `amount` repairs 1 damage on `needs` or less, and all on 1 or less",
        repair,
        Moment.ROUND_END,
    ),
    Definition(
        "recover",
        "At a round's end one unit that fell returns Skilled, on `needs` or less",
        recover,
        Moment.ROUND_END,
    ),
    Definition(
        "salvage",
        "A winner gets its dearest lost ship back, or `amount` CP if only its enemy lost any",
        salvage_wreck,
        Moment.END,
        precedence=1,
        optional=True,
        asks_round=False,
        asks_targets="own",
    ),
    Definition(
        "revive",
        "The winner in space gets back a ship of the Group that the card was played on",
        revive,
        Moment.SPACE_DECIDED,
    ),
    Definition(
        "coup",
        "The enemy Homeworld's next income is halved, if its owner lost `amount` hulls to dice. "
        "Against Replicators its own rises by half",
        coup,
        Moment.END,
        can_coup,
    ),
)
