"""Turns that nobody has to be asked about: a player's queued actions, and allies left to themselves."""

from bot.burn_bryte.rules.actions import allies, risks, turns
from bot.burn_bryte.rules.actions.complexity import usual_attempt
from bot.burn_bryte.rules.actions.options import options
from bot.burn_bryte.rules.actions.tasks.table import rule_of
from bot.burn_bryte.rules.ai.crew import choose, ranked
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Consent, Crewmate, Token, TurnAction
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import Play

BEST = "best"
END = "end"


def kind_of(actor: Actor, action: TurnAction) -> str:
    """The name of the form that holds the action. Actions of one kind differ only in their target."""
    if rule_of(actor, action).button_each:
        return f"{action.task}.{action.which}"
    return "defend.mi" if action.task is Task.DEFEND and action.place == MI_SPACE else action.task


def follow_orders(play: Play) -> bool:
    """Take one step that needs no answer, if anybody can."""
    for actor in turns.free_to_act(play.battle):
        if type(actor) is Token:
            if not actor.by_hand and _act_by_itself(play, actor):
                return True
        elif actor.orders.queue and not actor.failed and not actor.turn.proposed:
            _follow(play, actor, actor.orders.queue.pop(0))
            return True
    return False


def _follow(play: Play, mate: Crewmate, order: str) -> None:
    battle, mate.turn.queued = play.battle, True
    if order == END:
        turns.end_turn(play, mate)
        return
    fitting = [each for each in options(battle, mate) if f"{kind_of(mate, each)}.".startswith(f"{order}.")]
    fitting = [each for each in fitting if not risks.could_fail(battle, mate, each)]
    action = (
        choose(battle, mate) if order == BEST else next((d for _, d in ranked(battle, mate, fitting)), None)
    )
    if action:
        turns.take(play, mate, usual_attempt(battle, mate, action))
        turns.apply_presets(play, mate, can_ask=False)


def _act_by_itself(play: Play, ally: Token) -> bool:
    """Play an ally's next action, unless it is waiting on a vote. A vote lapses with the crew's last turn."""
    battle = play.battle
    listening = any(not mate.turn.done for mate in battle.standing)
    if battle.asking(ally):
        if not listening:
            allies.lose_vote(play)
        return not listening
    ally.turn.refused |= not listening and any(
        mate.orders.consent is not Consent.ALWAYS for mate in battle.crew
    )
    if action := choose(battle, ally):
        allies.act(play, ally, Attempt(action))
    elif not (ally.turn.moved or ally.turn.actions):
        # A turn in which nothing happened is not worth telling.
        ally.turn.done = True
    else:
        turns.end_turn(play, ally)
    return True
