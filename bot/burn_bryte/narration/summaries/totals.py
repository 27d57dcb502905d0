"""How a figure changed over a round, in terms that add up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.burn_bryte.narration.names import name
from bot.burn_bryte.rules.enums import Harm
from bot.burn_bryte.rules.model.actors import MI, SHIP, Mark
from bot.burn_bryte.rules.model.events.harm import Damaged, Restored, ShipHarmed, ShipHit
from bot.burn_bryte.rules.model.events.turns import AbilityUsed, Rolled
from bot.narration.english import label, signed
from bot.rules.core.events import Event

MOST_TERMS = 3

_HITS = "hits"


def _terms(events: Sequence[Event], mark: Mark) -> Iterator[tuple[str, int]]:
    """Each cause that moved this one's Health, or for `SHIP` its shields, and by how much."""
    used: AbilityUsed | None = None
    for event in events:
        match event:
            case AbilityUsed():
                used = event
            case Rolled():
                used = None
            case ShipHit() if mark == SHIP:
                yield _HITS, -event.absorbed
            case ShipHarmed(harm=Harm.MI) if mark == MI:
                yield _HITS, -1
            case Damaged(immune=False, craft=False) if event.who.mark == mark:
                attacker = "failed roll" if event.actor == event.who else name(event.actor)
                cause = "intruders" if mark == MI else label(event.source) or attacker
                yield cause, event.absorbed - event.amount
            case Restored() if event.who.mark == mark and event.shields == (mark == SHIP):
                usual = "recharge" if event.shields else "healing"
                yield label(used.ability) if used and used.actor == event.actor else usual, event.amount


def total_line(events: Sequence[Event], mark: Mark, before: int, now: int) -> str:
    """As in "5 → **4** (−2 hits, +1 healing)". Empty if nothing touched the figure."""
    causes: Counter[str] = Counter()
    for cause, amount in _terms(events, mark):
        causes[cause] += amount
    # What the rules did not do, the GM did. But a last blow takes only what was left.
    rest = now - before - causes.total()
    for cause in reversed(causes if not now else {}):
        excess = max(0, min(rest, -causes[cause]))
        causes[cause] += excess
        rest -= excess
    wrecked = any(
        isinstance(one, Damaged) and one.who.mark == mark and one.craft and not one.left for one in events
    )
    causes["craft lost" if wrecked else "GM"] += rest
    terms = [(cause, amount) for cause, amount in causes.items() if amount]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 1 :] = [("other causes", sum(amount for _, amount in terms[MOST_TERMS - 1 :]))]
    working = ", ".join(
        f"{signed(amount)} {'hit' if (cause, amount) == (_HITS, -1) else cause}" for cause, amount in terms
    )
    return f"{'still' if before == now else f'{before} →'} **{now}** ({working})" if terms else ""
