"""Whether an objective can still be met, and how much time there really is for it."""

from bot.burn_bryte.rules.enums import Phase
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.record import always, never
from bot.burn_bryte.rules.objectives.table import rule_for


def rounds_needed(battle: ShipBattle, objective: Objective, begun: bool) -> int:
    """The fewest rounds in which its usual way meets it. With `begun`, this round is the first of them."""
    rule = rule_for(objective)
    if "rounds" in rule.keys and objective.needed:
        missed = battle.phase is Phase.RESOLVE and rule.counts_crew_phase is not never
        spent = begun and (missed or objective.counted == battle.round)
        return max(1, objective.needed - objective.progress + spent)
    return max(1, rule.rounds_needed(battle, objective, begun)) if rule.rounds_needed else 1


def _is_cut_off(battle: ShipBattle, objective: Objective) -> bool:
    """Whether its place is in a ship that has left the battle, with no way into it."""
    if type(objective.place) is not Aboard or not objective.place.deck:
        return False
    deck = battle.decks[objective.place.deck - 1]
    gone = all(token.mark != deck.mark for token in (*battle.tokens, *battle.hidden))
    return bool(deck.mark) and gone and deck.joined is None


def obstacle(battle: ShipBattle, objective: Objective) -> str:
    """Why no amount of time would meet it, as a clause. Empty if it could be met."""
    if _is_cut_off(battle, objective):
        return f"there is no longer a way to {objective.spec.place}"
    return rule_for(objective).obstacle(battle, objective)


def lack_of_time(battle: ShipBattle, objective: Objective, rounds: int, begun: bool = False) -> str:
    """Why nothing can meet it in that many rounds, as a clause. Empty if something can."""
    rule = rule_for(objective)
    if not objective.spec.limit or rule.counts_round is always or rule.short_cut(battle, objective):
        return ""
    needed = rounds_needed(battle, objective, begun)
    if needed <= rounds:
        return ""
    left = "there is only 1" if rounds == 1 else f"there are only {rounds}"
    return f"it takes at least {needed} rounds, and {left}"


def why_impossible(battle: ShipBattle, objective: Objective) -> str:
    """Why it cannot be met from now on, as a clause. Empty if it can."""
    rounds = objective.spec.limit - max(0, battle.round - 1)
    return obstacle(battle, objective) or lack_of_time(battle, objective, rounds, battle.round > 0)


def real_deadline(battle: ShipBattle, objective: Objective) -> str:
    """The last round in which its next step will do, in a sentence. Empty if that is its limit."""
    rule, limit, now = rule_for(objective), objective.spec.limit, max(1, battle.round)
    needed = rounds_needed(battle, objective, battle.round > 0) if limit else 1
    if needed == 1 or rule.counts_round is always:
        return ""
    last = limit - needed + 1
    if last < now:
        short_cut = rule.short_cut(battle, objective)
        return f"Too few rounds are left{short_cut and f', unless you {short_cut}'}."
    if start := rule.first_step(battle, objective):
        return f"At the latest, {start} in {'this round' if last == now else f'round {last}'}."
    spare = last - now
    return f"{spare or 'No'} {'rounds' if spare > 1 else 'round'} to spare."
