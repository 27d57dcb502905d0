"""The pause that a red safety card makes."""

from bot.battles.model.step import Step


def pause(step: Step) -> bool:
    """Stop play, the clock and the autopilot, in a step of nobody's. False if play had stopped already."""
    battle = step.battle
    if battle.paused or battle.over or step.table.saved.closed:
        return False
    battle.paused = step.touched = True
    battle.timing.pinged = []
    step.note("Someone played a red card, so the battle is paused until /gm resume.")
    return True
