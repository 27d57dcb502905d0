"""The enemy's two phases: what it declares, and what comes of that."""

from collections.abc import Sequence

from bot.burn_bryte.narration.events.passages import passage
from bot.burn_bryte.narration.names import HARMLESS, Threat, action, blows, name, names, subject, threats
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.events.harm import Confused, Damaged, ShipHit
from bot.burn_bryte.rules.model.events.rounds import Declared, Docked, Missed, Moved
from bot.narration.english import count, grouped, joined, label, lines, listing, only

MOST_NAMED = 6

_SAID_FIRST = (Confused, Docked, ShipHit, Damaged)


def declarations(events: Sequence[ShipEvent]) -> str:
    declared = only(Declared, events)
    by_enemy = grouped(declared, lambda one: one.who)
    alike = grouped(by_enemy, lambda who: _intentions(by_enemy[who]))
    alike.pop(HARMLESS, None)
    spent = sum(one.cost for one in declared)
    return lines(
        passage([event for event in events if not isinstance(event, Declared)]),
        alike and "⚠️ **The enemy declares**",
        *(
            f"- {names(who, MOST_NAMED)} will{' each' if len(who) > 1 else ''} {what}."
            for what, who in alike.items()
        ),
        spent and f"The GM spends {count(spent, 'Collapse Point')} on {_purchases(declared)}.",
    )


def resolution(events: Sequence[ShipEvent]) -> str:
    misses = only(Missed, events)
    by_enemy = grouped((event for event in events if not isinstance(event, Missed)), lambda one: one.actor)
    busy = {who: own for who, own in by_enemy.items() if len(only(Moved, own)) < len(own)}
    moves = [own[-1] for who, own in by_enemy.items() if who not in busy]
    return lines(
        "**The enemy strikes**" if busy else "**The enemy's turn**",
        *(f"- {_enemy_turn(who, own)}" for who, own in busy.items()),
        moves and f"- {passage(moves)}",
        _foiled("Stopped by the crew", [miss for miss in misses if miss.stopped]),
        _foiled("Out of reach", [miss for miss in misses if not miss.stopped]),
    )


def _purchases(declared: Sequence[Declared]) -> str:
    def bought(one: Declared) -> str:
        if one.ability:
            return label(one.ability)
        return "new plans" if one.changed else f"extra {action(one.aim, None)}s"

    return listing(dict.fromkeys(bought(one) for one in declared if one.cost), 3)


def _intentions(declared: Sequence[Declared]) -> str:
    changes = [index for index, one in enumerate(declared) if one.changed]
    standing = declared[changes[-1] :] if changes else declared
    when = "now " if changes else "also " if all(one.cost for one in standing) else ""
    return when + threats(Threat(one.aim, one.target, one.damage, one.ability) for one in standing)


def _enemy_turn(enemy: Who | None, events: Sequence[ShipEvent]) -> str:
    """One enemy's phase 3: what it did in one sentence, then what came of it."""
    opening = events[0]
    approach = opening if isinstance(opening, Moved) and opening.who == enemy else None
    on_ship = only(ShipHit, events)
    on_others = grouped(only(Damaged, events), lambda hit: hit.who)
    actions = [
        approach and f"moves to {label(approach.place)}",
        only(Docked, events) and "**docks**",
        on_ship and f"hits the ship for {blows((hit.amount, hit.source) for hit in on_ship)}",
        *(
            f"hits {name(victim)} for {blows((hit.amount, hit.source) for hit in hits)}"
            for victim, hits in on_others.items()
        ),
    ]
    done = listing(each for each in actions if each)
    soaked = sum(hit.absorbed for hit in on_ship)
    rest = [one for one in events if one is not approach and not isinstance(one, _SAID_FIRST)]
    return joined(
        passage(only(Confused, events)),
        done and f"{subject(enemy)} {done}.",
        soaked and f"Shields soak {soaked} ({on_ship[-1].shields} left).",
        *map(_wounds, on_others.values()),
        passage(rest),
        by=" ",
    )


def _wounds(hits: Sequence[Damaged]) -> str:
    victim, left = hits[-1].who, hits[-1].left
    if all(hit.immune or hit.absorbed == hit.amount for hit in hits):
        return f"{subject(victim)} is {'immune' if hits[-1].immune else 'shielded from it'}."
    if soaked := sum(hit.absorbed for hit in hits):
        return f"{subject(victim)}'s shields soak {soaked}{f', leaving {left} Health' if left else ''}."
    return f"{subject(victim)} has {left} Health left." if left else ""


def _foiled(why: str, misses: Sequence[Missed]) -> str:
    alike = grouped(misses, lambda miss: action(miss.aim, None))
    told = (
        f"{count(len(same), what)} by {names((miss.actor for miss in same if miss.actor), MOST_NAMED)}"
        for what, same in alike.items()
    )
    return f"- {why}: {'; '.join(told)}." if misses else ""
