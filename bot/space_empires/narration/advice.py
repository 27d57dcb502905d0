"""A fleet's choices side by side."""

from bot.narration.english import count, lines
from bot.narration.markdown import escape, percent, shorten
from bot.rules.core.advice import Advice, Suggestion
from bot.space_empires.odds.advice import Comparison
from bot.space_empires.odds.trials import Estimate, Outlook

_LONGEST_PLAN = 600
_A_POINT = 0.01


def advice(comparison: Comparison) -> Advice:
    numbered = list(enumerate(comparison.outlooks, 1))
    suggestions = tuple(
        Suggestion(f"Take {number}", commands, f"Your orders: {_orders(outlook)}.")
        for number, outlook in numbered
        if (commands := comparison.commands(outlook.plan))
    )
    fights = count(comparison.outlooks[0].fights, "fight")
    tap = "A tap gives the orders and plays on." if comparison.then else "A tap changes your standing orders."
    text = lines(
        f"### {_verdict(comparison)}",
        *(_entry(number, outlook) for number, outlook in numbered),
        f"-# Ranked mostly by wins, over {fights} each, from what you can see and against default "
        "orders. ± is 95% sure. " + (tap if suggestions else ""),
    )
    return Advice(text, suggestions)


def _verdict(comparison: Comparison) -> str:
    if not comparison.tried:
        return "You have no other orders to give"
    if comparison.clear:
        best, present = comparison.outlooks[0], next(one for one in comparison.outlooks if not one.plan)
        return "Change your orders" + (
            ", for a better exchange" if best.wins.mean - present.wins.mean < _A_POINT else ""
        )
    return "Too close to call" if comparison.outlooks[0].plan else "Keep your orders"


def _orders(outlook: Outlook) -> str:
    return shorten("; ".join(choice.words for choice in outlook.plan), _LONGEST_PLAN) or "as they stand"


def _loss(estimate: Estimate, in_hulls: bool) -> str:
    if in_hulls:
        return f"{estimate.mean:.1f} ±{estimate.margin:.1f} hulls"
    return f"{estimate.mean:.0f} ±{estimate.margin:.0f} CP"


def _entry(number: int, outlook: Outlook) -> str:
    words = _orders(outlook) if outlook.plan else "your orders as they stand"
    wins = f"{percent(outlook.wins.mean)} ±{max(1, round(100 * outlook.wins.margin))}"
    own, enemy = map(_loss, (outlook.own_cp, outlook.enemy_cp), outlook.in_hulls)
    return lines(
        f"**{number} · Win {wins}** · {escape(words[0].upper() + words[1:])}",
        f"-# From here you lose {own}, and they lose {enemy}",
    )
