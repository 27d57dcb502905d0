"""Specials of monsters, aliens and Replicators, and of the weapon against those."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.cargo import lose_cargo_without_room
from bot.space_empires.rules.combat.fire.attacks import storm_factor
from bot.space_empires.rules.combat.groups import groups_at, remove
from bot.space_empires.rules.combat.mines import mines_left, spend_mines
from bot.space_empires.rules.combat.picks import picked
from bot.space_empires.rules.combat.retreat import hull_points
from bot.space_empires.rules.effects.profiles import profile, special_rules
from bot.space_empires.rules.effects.reach import is_among, reached
from bot.space_empires.rules.effects.showing import show
from bot.space_empires.rules.enums import DIE, Fate, Force
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import record_book_rule, when, who
from bot.space_empires.rules.model.events import Cause, ColonyDecided, MineStruck
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.orders import Pick
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, PickKind
from bot.space_empires.rules.planet.bombardment import lose_garrison
from bot.space_empires.rules.planet.colonies import is_neutral
from bot.space_empires.rules.specials.definition import Definition
from bot.space_empires.rules.units.effects import Moment, Roll, Special


def absorb_mines(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Spend every Mine on the Group. Each does 1 damage on a die that its weakness allows, if it has one."""
    for group in reached(battle, source):
        own = profile(battle, group).specials(source.effect.name)
        needs = max((rule.effect.needs for rule in own), default=0)
        while own and group.side == ATTACKING and group.count and (mines := mines_left(battle)):
            faces: list[int] = []
            damage, each = 0, storm_factor(battle, group)
            while needs and len(faces) < mines and group.damage + damage < group.hit_points:
                faces.append(dice.roll(DIE))
                damage += each if faces[-1] <= needs else 0
            spend_mines(battle, DEFENDING, len(faces) or mines)
            if faces:
                record_book_rule(
                    battle, DEFENDING, f"each Mine harms {group.name} on {needs} or less", sink, faces
                )
            if battle.attended:
                sink.append(
                    MineStruck(**when(battle), target=who(group), mines=len(faces) or mines, damage=damage)
                )
            group.damage += damage
            if group.damage >= group.hit_points:
                remove(battle, group, 1, Cause.MINE, sink)


def _odds_of_blast(battle: Battle, monster: Group, ship: Group) -> int:
    rules = special_rules(battle, monster, Special.DETONATION, Roll.SPACE, ship)
    return max((rule.effect.needs for rule in rules), default=0)


def bombs(battle: Battle, monster: Group) -> list[Group]:
    """Return the ships that could be blown up inside it, the likeliest to kill it first."""

    def rank(ship: Group) -> tuple[int, int]:
        sign = -1 if battle.owner(ship.owner).orders.sacrifice is Pick.COSTLIEST else 1
        return -_odds_of_blast(battle, monster, ship), sign * ship.design.unit.cost

    able = (ship for ship in battle.ships(1 - monster.side) if _odds_of_blast(battle, monster, ship))
    return sorted(able, key=rank)


def detonation(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Blow up a ship inside the Group. If that fails, every other ship is lost (SSB 3.5)."""
    for monster in reached(battle, source):
        enemy = battle.ships(1 - monster.side)
        if not enemy:
            return
        ship = picked(battle, PickKind.BLOWN_UP, enemy) or (bombs(battle, monster) or enemy)[0]
        needs = _odds_of_blast(battle, monster, ship)
        faces = [dice.roll(DIE)] if 0 < needs < DIE else []
        killed = needs >= max(faces, default=DIE)
        text = f"guns cannot harm {monster.name}, and no ship here can be blown up inside it"
        if needs:
            odds = f"needing {needs} or less" if faces else "which cannot fail"
            text = f"guns cannot harm {monster.name}, so a ship of {ship.name} blows up inside it, {odds}"
        record_book_rule(battle, ship.side, text, sink, faces, notable=True)
        if needs:
            remove(battle, ship, 1, Cause.CARD, sink, "the blast")
        for group in [monster] if killed else [one for one in enemy if one.count]:
            remove(battle, group, group.count, Cause.CARD, sink, "the blast" if killed else source.name)
        for owner in battle.owners_of(ship.side):
            lose_cargo_without_room(battle, owner)


def overrun(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Roll for a lone small ship to be destroyed with no battle (SSB 7.11.1.2)."""
    side, effect = source.held.owner % 2, source.effect
    enemy, hulls = groups_at(battle, 1 - side, Position.SPACE), hull_points(battle, side)
    if hulls < effect.amount or sum(group.count for group in enemy) != 1:
        return
    if is_among(effect.against, ship := enemy[0], source.held):
        face = dice.roll(DIE)
        outcome = "it is" if face > effect.needs else "there is a battle"
        text = (
            f"{hulls:g} hulls meet {ship.name} alone, "
            f"which is overrun on {effect.needs + 1} or more: {outcome}"
        )
        record_book_rule(battle, side, text, sink, [face], notable=True)
        if face > effect.needs:
            remove(battle, ship, 1, Cause.CARD, sink, source.name)
            lose_cargo_without_room(battle, ship.owner)


def _holders(battle: Battle, source: SpecialRule) -> list[Group]:
    """Return the effect's Groups, if they have won space as the attacker."""
    won = source.held.owner % 2 == ATTACKING == battle.space_winner
    return [group for group in reached(battle, source) if won and group.position is Position.SPACE]


def _destroy_colony(battle: Battle, sink: Sink) -> None:
    if battle.colony and battle.fate is Fate.STANDING:
        battle.colony, battle.fate = replace(battle.colony, cp=0), Fate.DESTROYED
        if battle.attended:
            sink.append(ColonyDecided(**when(battle), fate=battle.fate, cp=0))
        lose_garrison(battle, sink)


def raze(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    if _holders(battle, source):
        _destroy_colony(battle, sink)


def devour(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Destroy the planet and any colony, and heal by the most that the Group's rules allow."""
    for group in _holders(battle, source)[:1]:
        if (battle.planet and not is_neutral(battle)) or (battle.colony and battle.fate is Fate.STANDING):
            most = max((rule.amount for rule in special_rules(battle, group, Special.DEVOUR)), default=0)
            healed = min(group.damage, most)
            group.damage -= healed
            text = f"{group.name} devours the planet" + (f", and heals {healed} damage" if healed else "")
            record_book_rule(battle, ATTACKING, text, sink, notable=True)
            battle.planet, battle.devoured = False, True
            battle.drop_figures()
            _destroy_colony(battle, sink)


def purge(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Finish a Replicator colony that is down to its Start side (40.2.5)."""
    colony, willing = battle.colony, battle.owner(source.held.owner).orders.assault.bombards
    at_its_start = colony and colony.force is Force.REPLICATORS and not colony.cp
    if at_its_start and willing and _holders(battle, source):
        show(battle, source.place, sink)
        _destroy_colony(battle, sink)


SPECIALS = (
    Definition(
        "absorb-mines",
        "Mines are spent on it, and do 1 damage on `needs` or less",
        absorb_mines,
        Moment.REVEAL,
    ),
    Definition(
        "overrun",
        "With `amount` hulls, its side destroys a lone ship that fits `against`, on a die over `needs`",
        overrun,
        Moment.REVEAL,
    ),
    Definition(
        Special.DETONATION,
        "A ship blown up inside it kills it on `needs` or less, or else every enemy is lost",
        detonation,
        Moment.ROUND,
    ),
    Definition(Special.RAZE, "On winning as the attacker it destroys the colony", raze, Moment.END),
    Definition(
        Special.DEVOUR,
        "On winning as the attacker it destroys the planet, and heals `amount`",
        devour,
        Moment.END,
    ),
    Definition(
        "purge", "On winning it destroys a Replicator colony that is at its Start side", purge, Moment.END
    ),
)
