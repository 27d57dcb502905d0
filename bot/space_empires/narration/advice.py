"""A better order, in one line."""

from bot.narration.english import count
from bot.narration.markdown import escape, shorten
from bot.rules.core.advice import Advice, Suggestion
from bot.space_empires.odds.advice import Better

_LONGEST_ORDER = 200


def advice(better: Better) -> Advice:
    words, points = shorten(better.choice.words, _LONGEST_ORDER), round(100 * better.wins)
    if points > 0:
        gain = f"It adds about {count(points, 'point')} to your chance to win."
    else:
        gain = "It wins no more often, but costs you less for what it costs them."
    suggestion = Suggestion("Give that order", (better.choice.command,), f"Your orders: {words}.")
    return Advice(f"**A better order:** {escape(words)}. {gain}", suggestion)
