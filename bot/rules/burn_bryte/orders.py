"""Queued actions: a turn played for someone who is away, which stops at a failure."""

from bot.rules.burn_bryte import turns
from bot.rules.burn_bryte.complexity import usual_attempt
from bot.rules.burn_bryte.deeds import options
from bot.rules.burn_bryte.judgement import choose, ranked
from bot.rules.burn_bryte.pieces import Actor, Crewmate, Deed
from bot.rules.burn_bryte.places import MI_SPACE
from bot.rules.burn_bryte.play import Play
from bot.rules.burn_bryte.terms import Task

BEST = "best"
END = "end"


def kind_of(actor: Actor, deed: Deed) -> str:
    """Deeds of one kind differ only in their target. They share a button, and an order can name them."""
    if deed.task is Task.ABILITY or (deed.task in (Task.FIRE, Task.FIGHT) and isinstance(actor, Crewmate)):
        return f"{deed.task}.{deed.which}"
    return "defend.mi" if deed.task is Task.DEFEND and deed.place == MI_SPACE else deed.task


def follow_orders(play: Play) -> bool:
    """Take one queued step, if anybody can."""
    for mate in turns.free_to_act(play.battle):
        if isinstance(mate, Crewmate) and mate.orders.queue and not mate.failed and not mate.turn.proposed:
            _follow(play, mate, mate.orders.queue.pop(0))
            return True
    return False


def _follow(play: Play, mate: Crewmate, order: str) -> None:
    battle = play.battle
    if order == END:
        turns.end_turn(play, mate)
        return
    fitting = [deed for deed in options(battle, mate) if f"{kind_of(mate, deed)}.".startswith(f"{order}.")]
    deed = (
        choose(battle, mate) if order == BEST else next((d for _, d in ranked(battle, mate, fitting)), None)
    )
    if deed:
        turns.take(play, mate, usual_attempt(battle, mate, deed))
        turns.apply_presets(play, mate, can_ask=False)
    if mate.turn.done:
        mate.orders.queue.clear()
