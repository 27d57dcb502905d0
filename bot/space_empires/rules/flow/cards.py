"""What cards do as Groups arrive, the Fleet Size Bonus is settled, or a GM edits the battle."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import form_up
from bot.space_empires.rules.combat.screening import bonus_among, tacticians
from bot.space_empires.rules.effects.dealing import deal, deal_hand, terrain_cards
from bot.space_empires.rules.effects.reach import in_play
from bot.space_empires.rules.effects.showing import show_due, tell
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.specials.playing import occur
from bot.space_empires.rules.units.cards import has_special
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import Moment, Special
from bot.space_empires.rules.units.forces import force_of


def keeps_the_peace(battle: Battle, sink: Sink) -> bool:
    """Return whether aliens face only empires that they do not fight (#48), and show the cards if so."""
    attackers, defenders = ([battle.owner(n).fleet for n in battle.owners_of(side)] for side in SIDES)
    if not any(
        all(fleet and any(map(_befriends_all, fleet.cards)) for fleet in friends)
        and all(fleet and force_of(fleet) is Force.ALIENS for fleet in aliens)
        for friends, aliens in ((attackers, defenders), (defenders, attackers))
    ):
        return False
    for owner in battle.owners:
        deal_hand(battle, owner)
    for source in in_play(battle, Special.BEFRIEND):
        tell(battle, source, "keeps the aliens from fighting", sink)
    return True


def _befriends_all(card: Card) -> bool:
    """Return whether it works on any aliens, as a Resource card is for one planet's."""
    return card.kind is not CardKind.RESOURCE and has_special([card], Special.BEFRIEND)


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
