"""A card as `/help` and the reference page tell it."""

from bot.narration.english import joined, lines, listing
from bot.narration.markdown import escape
from bot.space_empires.rules.units.cards import KINDS, ON_A_GROUP, caveat, names
from bot.space_empires.rules.units.content import Card, CardKind


def known_as(card: Card) -> tuple[str, ...]:
    numbered = (f"{word}{number}" for number in card.numbers for word in ("card ", "#", ""))
    return (*names(card), *numbered)


def usage(card: Card) -> str:
    """Return how a player brings the card to a battle, in Markdown."""
    word = escape(card.word or card.name)
    if card.kind is CardKind.SCENARIO:
        return "Give it in the cards option of `/battle start` or `/odds fleets`."
    if card.kind is CardKind.TERRAIN:
        return "Give it in the terrain option."
    if card.kind is CardKind.KIT:
        return ""
    if card.kind is CardKind.ATTRIBUTE:
        return f"Write it as the defender's fleet, alone or with your own counters: **{word}, 2 NPA B6-2x1**"
    if card.kind in (*ON_A_GROUP, CardKind.STATE):
        return f"Write it on a Group: **2 CA {'' if card.word else 'with '}{word}**"
    return f"Write it in your fleet, as in **{word}, 3 CA**, or keep it with `/fleet card`."


def definition(card: Card) -> str:
    numbers = card.numbers and f"card {listing(map(str, card.numbers))}"
    return lines(
        f"-# Space Empires: {joined(KINDS[card.kind], numbers)}",
        escape(card.text),
        caveat(card) and f"It {caveat(card)}.",
        not card.outside and usage(card),
    )
