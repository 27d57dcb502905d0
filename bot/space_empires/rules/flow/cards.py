"""What cards do as Groups arrive, the Fleet Size Bonus is settled, or a GM edits the battle."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import form_up
from bot.space_empires.rules.combat.screening import bonus_among, tacticians
from bot.space_empires.rules.effects.dealing import deal, terrain_cards
from bot.space_empires.rules.effects.reach import in_play, is_wanted
from bot.space_empires.rules.effects.showing import show_due, tell
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.specials.playing import occur
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.effects import Moment, Special
from bot.space_empires.rules.units.forces import force_of


def keeps_the_peace(battle: Battle, sink: Sink) -> bool:
    """Return whether aliens face only empires that they do not fight (#48), and say so if they do."""
    friends = {
        one.held.owner: one for one in in_play(battle, Special.BEFRIEND) if is_wanted(battle, one.held)
    }
    for side in {owner % 2 for owner in friends}:
        fleets = (battle.owner(number).fleet for number in battle.owners_of(1 - side))
        aliens = all(fleet and force_of(fleet) is Force.ALIENS for fleet in fleets)
        if aliens and friends.keys() >= set(battle.owners_of(side)):
            for number in battle.owners_of(side):
                tell(battle, friends[number], "keeps the aliens from fighting", sink)
            return True
    return False


def arrive(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Let cards act on the Groups that have just come, and show those that the fight reveals."""
    occur(battle, Moment.ARRIVAL, dice, sink)
    form_up(battle)
    show_due(battle, sink)


def settle_bonus(battle: Battle, numbers: tuple[int, int], sink: Sink) -> None:
    """Give the Fleet Size Bonus as the cards have it, and show those that made a difference."""
    found = tacticians(battle)
    skilled = {source.held.owner % 2 for source in found}
    holder, opposed = bonus_among(numbers, skilled), len(skilled) > 1
    for side in SIDES:
        battle.sides[side].bonus = holder == side
    if battle.attended and (holder != bonus_among(numbers, set()) or (opposed and numbers[0] != numbers[1])):
        for source in {(one.held.owner, one.name): one for one in found}.values():
            gain = (
                "earns the Fleet Size Bonus" if holder is not None else "denies the enemy's Fleet Size Bonus"
            )
            if not (opposed and source.held.shown):
                tell(battle, source, "is cancelled by the enemy's" if opposed else gain, sink)


def follow_edit(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Bring the cards into line with whatever a GM has changed, the terrain above all."""
    wanted = {card.name: card for card in terrain_cards(battle)}
    kept = tuple(h for h in battle.cards.held if h.card.kind is not CardKind.TERRAIN or h.card.name in wanted)
    battle.set_cards(kept)
    for name in sorted(wanted.keys() - {held.card.name for held in kept}):
        for owner in battle.owners:
            deal(battle, owner, wanted[name])
    arrive(battle, dice, sink)
