"""The autopilot in every seat, without the forms in between: the same battle, several times faster."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions import allies, turns
from bot.burn_bryte.rules.actions.complexity import usual_attempt
from bot.burn_bryte.rules.ai import crew
from bot.burn_bryte.rules.enums import Phase, Task
from bot.burn_bryte.rules.flow import rounds
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, TurnAction
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Death, Improvising, Price, ShipBattle, Unusual

Chooser = Callable[[ShipBattle, Actor], TurnAction | None]
"""Picks one of an actor's options, or none to end the turn."""


def _stop_asking(play: Play) -> None:
    """Give the GM's every question its quick answer, now and from now on."""
    battle, settings = play.battle, play.battle.settings
    settings.ask_declare = settings.ask_resolve = settings.hold = False
    settings.improvising = Improvising.NEVER
    settings.unusual = Unusual.ACCEPT if settings.unusual is Unusual.ASK else settings.unusual
    settings.failures = Price.COLLAPSE if settings.failures is Price.ASK else settings.failures
    settings.deaths = Death.SPARE if settings.deaths is Death.ASK else settings.deaths
    while battle.rulings:
        rounds.default_ruling(play)
    for mate in battle.crew:
        if mate.turn.proposed:
            turns.rule_on_skill(play, mate, accepted=True)


def _answer_for(play: Play, mate: Crewmate) -> bool:
    battle = play.battle
    if battle.vote and mate.mark in battle.vote.waiting:
        allies.answer(play, mate, agrees=True)
    elif mate.failed:
        (turns.reroll if crew.worth_a_reroll(battle, mate) else turns.accept_failure)(play, mate)
    elif mate.call:
        turns.perform(play, mate, usual_attempt(battle, mate, TurnAction(Task.CALLED)))
    else:
        return False
    return True


def play_to_the_end(play: Play, choose: Chooser = crew.choose) -> None:
    """Play the battle out on the autopilot. It must have a crew."""
    battle = play.battle
    _stop_asking(play)
    if battle.phase is Phase.LOBBY:
        rounds.begin(play)
    rounds.run_on(play)
    while battle.ending is None:
        for mate in battle.crew:
            if (mate.failed or mate.call or battle.vote) and _answer_for(play, mate):
                break
        else:
            if battle.rulings:
                rounds.default_ruling(play)
                rounds.run_on(play)
                continue
            actor = turns.free_to_act(battle)[0]
            if action := choose(battle, actor):
                allies.act(play, actor, usual_attempt(battle, actor, action))
            else:
                turns.end_turn(play, actor)
        rounds.run_on(play)
