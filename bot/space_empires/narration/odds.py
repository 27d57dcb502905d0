"""The chances of a fleet battle, and any better order, in words."""

from bot.narration.english import count, joined, lines, section
from bot.narration.markdown import escape, percent, shorten
from bot.rules.core.advice import Advice, Suggestion
from bot.rules.core.seats import SeatId
from bot.space_empires.odds.advice import Better
from bot.space_empires.odds.outcomes import Outcomes, Prospects
from bot.space_empires.rules.enums import ATTACKER

_LONGEST_ORDER = 200
WORTH_TELLING = 0.0001
"""Almost any fight has some chance of reaching the cap on rounds."""


def odds(tally: Outcomes, retreating: Outcomes | None = None, *, seat: SeatId = ATTACKER) -> str:
    """The chances of a fight. `retreating` is the same fight with `seat` leaving as soon as it can."""
    spared = 1 - tally.colony_captured - tally.colony_destroyed
    colony = (
        f"Captured: {percent(tally.colony_captured)}",
        f"Destroyed: {percent(tally.colony_destroyed)}",
        f"Stays the defender's: {percent(round(spared, 9))}",
    )
    return lines(
        f"### {_verdict(tally)}",
        f"**Attacker** wins {percent(tally.attacker_wins)}, and loses {_losses(tally.attacker)} on average.",
        f"**Defender** wins {percent(tally.defender_wins)}, and loses {_losses(tally.defender)} on average.",
        tally.undecided >= WORTH_TELLING and f"Undecided: {percent(tally.undecided)}.",
        tally.has_colony and section("The colony", colony),
        retreating and _retreat_comparison(tally, retreating, seat),
        f"-# {_method(tally, retreating)} Wins are for the fight in space, and losses for the whole battle.",
    )


def _method(tally: Outcomes, retreating: Outcomes | None) -> str:
    def source(found: Outcomes) -> str:
        if found.exact:
            return "exact, over every way that the dice can fall"
        points = max(0.1, 100 * found.margin)
        return f"from {count(found.fights, 'simulated fight')}, give or take {points:.1f} points (95% sure)"

    text = f"{source(tally).capitalize()}."
    if retreating and retreating.exact != tally.exact:
        text += f" The retreat is {source(retreating)}."
    return text


def _verdict(tally: Outcomes) -> str:
    lead = tally.attacker_wins - tally.defender_wins
    if tally.undecided > 0.5:
        return "Most likely a stalemate"
    if abs(lead) <= max(0.1, 2 * tally.margin):
        return "Too close to call"
    leader = "The attacker" if lead > 0 else "The defender"
    if abs(lead) > 0.9:
        return f"{leader} is all but certain to win"
    return f"{leader} should win" if abs(lead) > 0.5 else f"{leader} has the edge"


def average_losses(prospects: Prospects, layout: str) -> str:
    """Return ships and CP in this layout. CP count troops and Mines too, so there may be no ships."""
    ships, cp = f"{prospects.ships_lost:.1f}", f"{prospects.cp_lost:.0f}"
    if ships != "0.0":
        return layout.format(f"{ships} ships", f"{cp} CP")
    if cp != "0":
        return f"{cp} CP, {'almost ' if prospects.ships_lost else ''}no ships"
    return "almost nothing" if prospects.ships_lost or prospects.cp_lost else "nothing"


def _losses(prospects: Prospects) -> str:
    return average_losses(prospects, "{} ({})")


def _retreat_comparison(staying: Outcomes, leaving: Outcomes, seat: SeatId) -> str:
    def option(name: str, tally: Outcomes) -> str:
        ours, theirs = tally.attacker, tally.defender
        if not seat.startswith(ATTACKER):
            ours, theirs = theirs, ours
        price = joined(f"you lose {_losses(ours)}", f"they lose {theirs.cp_lost:.0f} CP")
        return f"{name}: {percent(ours.wins)} to win; {price}"

    return section("Stay or go?", (option("Fight on", staying), option("Retreat now", leaving)))


def advice(better: Better) -> Advice:
    words, points = shorten(better.choice.words, _LONGEST_ORDER), round(100 * better.wins)
    if points > 0:
        gain = f"It adds about {count(points, 'point')} to your chance to win."
    else:
        gain = "It wins no more often, but costs you less for what it costs them."
    suggestion = Suggestion("Give that order", (better.choice.command,), f"Your orders: {words}.")
    return Advice(f"**A better order:** {escape(words)}. {gain}", suggestion)
