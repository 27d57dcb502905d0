"""How hard an encounter is, from many simulated battles."""

from bot.burn_bryte.odds.simulation import Estimate
from bot.burn_bryte.rules.enums import Ending
from bot.narration.english import count, lines, section
from bot.narration.markdown import escape, percent

_GRADES = ((0.97, "a walkover"), (0.8, "easy"), (0.6, "a fair fight"), (0.35, "hard"), (0.1, "brutal"))
"""By the least chance of winning that earns each."""
_ENDINGS = {
    Ending.VICTORY: "Every enemy beaten",
    Ending.ESCAPE: "The ship escapes",
    Ending.ENEMY_SURRENDER: "The enemy surrenders",
    Ending.DARK: "The MI dies",
    Ending.SEIZED: "The ship is seized",
    Ending.CREW_DOWN: "The whole crew goes down",
    Ending.CREW_SURRENDER: "The crew surrenders",
    Ending.PARLEY: "A parley",
    Ending.STALEMATE: "Stalemate",
    Ending.ACHIEVED: "The objectives are met",
    Ending.THWARTED: "An objective fails",
}


def grade(estimate: Estimate) -> str:
    return next((word for least, word in _GRADES if estimate.win_chance >= least), "all but hopeless")


def difficulty(estimate: Estimate) -> str:
    endings = (f"{_ENDINGS[ending]}: {percent(share)}" for ending, share in estimate.endings.items())
    down = estimate.crew_down
    fallen = f"{down:.1f} of the crew end up down" if down >= 0.05 else "hardly anyone goes down"
    worn = "" if estimate.on_foot else f"the MI loses {estimate.mi_loss:.1f} Health, and "
    wins = "wins" if estimate.objectives or estimate.on_foot else "wins or escapes"
    return lines(
        f"### Difficulty: {grade(estimate)}",
        f"The crew {wins} in **{percent(estimate.win_chance)}** of battles.",
        f"It usually ends around round {estimate.rounds:.0f}. On average {worn}{fallen}.",
        section(
            "Objectives met", (f"{escape(title)}: {percent(share)}" for title, share in estimate.objectives)
        ),
        section("How it ends", endings),
        f"-# From {count(estimate.plays, 'battle')} with the autopilot in every seat, give or take "
        f"{count(round(100 * estimate.margin), 'point')} (95% sure). Your players may do better, or worse.",
    )
