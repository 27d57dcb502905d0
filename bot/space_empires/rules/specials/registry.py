"""Every special, by name, and the moments at which the cards in play can act."""

from bot.space_empires.rules.model.cards import InPlay
from bot.space_empires.rules.model.figures import Schedule
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.specials import closing, fighting, invading, losses, monsters, opening, passive
from bot.space_empires.rules.specials.definition import Definition
from bot.space_empires.rules.units.content import Card
from bot.space_empires.rules.units.effects import Moment, Special

DEFINITIONS: dict[str, Definition] = {
    special.name: special
    for module in (opening, fighting, losses, closing, invading, monsters, passive)
    for special in module.SPECIALS
}
_IN_A_TURN = frozenset((Moment.TURN, Moment.AIM, Moment.EXPERIENCE, Moment.LOSS))


def specials_of(card: Card) -> list[Definition]:
    return [DEFINITIONS[effect.name] for effect in card.specials]


def schedule(battle: Battle) -> Schedule:
    figures = battle.figures
    if figures.schedule is None:
        figures.schedule = _work_out(battle.cards)
    return figures.schedule


def _work_out(cards: InPlay) -> Schedule:
    places: dict[Moment, tuple[int, ...]] = {}
    ranks = [sum(special.precedence for special in specials_of(held.card)) for held in cards.held]
    for place, held in sorted(enumerate(cards.held), key=lambda pair: ranks[pair[0]]):
        moments = {play.moment for play in held.card.plays if held.played is None or play.repeats}
        moments |= {special.runs_at for special in specials_of(held.card) if special.runs_at}
        for moment in () if held.spent else moments:
            places[moment] = (*places.get(moment, ()), place)
    hosted = any(not cards.held[place].absent for place in cards.hosted)
    counts_losses = Moment.LOSS in places or Moment.ROUND_END in places
    watches = hosted or Special.PARTING_SHOT in cards.concerns
    return Schedule(places, watches or not _IN_A_TURN.isdisjoint(places), counts_losses)
