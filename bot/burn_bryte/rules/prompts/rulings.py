"""What waits for the GM's word: unusual skills, improvising, abilities, failures and deaths."""

from bot.burn_bryte.rules.actions import failures, turns
from bot.burn_bryte.rules.actions.labels import brief, lowered
from bot.burn_bryte.rules.combat.damage import decide_death
from bot.burn_bryte.rules.enums import Consequence, Task
from bot.burn_bryte.rules.flow import rounds
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Ruling, ShipBattle
from bot.burn_bryte.rules.prompts.ability_rulings import ability_ruling
from bot.burn_bryte.rules.prompts.improvising import complexity_ruling, upshot_ruling
from bot.burn_bryte.rules.prompts.offer import LONGEST_REMARK, ChoiceField, Decision, Offer, Run
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Text, Tone

_CONSEQUENCES = {
    Consequence.HURT: "1 damage",
    Consequence.CONDITION: "A minor condition on that skill",
    Consequence.STATION: "The station is damaged",
    Consequence.FIRE: "A fire where they stand",
    Consequence.ADVANTAGE: "The crew loses an Advantage",
    Consequence.ENEMY_MOVES: "An enemy closes in",
    Consequence.TOLD: "In my own words",
}


def _skill(battle: ShipBattle, mate: Crewmate, attempt: Attempt) -> Decision:
    if attempt.action.task is Task.IMPROVISE:
        return complexity_ruling(battle, mate, attempt)
    harder = battle.house.far_fetched
    allow = Action("allow", f"Allow {mate.name}'s skill", tone=Tone.MAIN, quick=True)
    offers = [
        Offer(allow, lambda play, _: turns.rule_on_skill(play, mate, True)),
        Offer(
            Action("harder", f"Allow it at +{harder}"),
            lambda play, _: turns.rule_on_skill(play, mate, True, harder),
        ),
        Offer(
            Action("refuse", "Ask for another skill"), lambda play, _: turns.rule_on_skill(play, mate, False)
        ),
    ]
    action = lowered(brief(battle, mate, attempt.action))
    text = f"{mate.name} wants to {action} with {str(attempt.skill).title()}: {attempt.words}"
    key = f"skill.{mate.mark}.{battle.round}.{mate.turn.actions}"
    return Decision(key, "An unusual skill", offers, text, f"a ruling on {mate.name}'s skill")


def _settling(actor: Actor, run: Run) -> Run:
    def settle(play: Play, command: Command) -> None:
        play.battle.rulings.pop(0)
        with play.turn_of(actor):
            run(play, command)

    return settle


def _failure(battle: ShipBattle, actor: Actor, ruling: Ruling) -> list[Offer]:
    skill = ruling.skill
    items = (
        (Choice(each, _CONSEQUENCES[each], asks="words" if each is Consequence.TOLD else ""), each)
        for each in failures.possible(battle, actor, skill)
    )
    menu = ChoiceField("consequence", "Consequence", items)
    words = Text("words", "What happens", LONGEST_REMARK, required=False, example="The console sparks")

    def impose(play: Play, command: Command) -> None:
        failures.suffer(play, actor, skill, menu.picked(command), words=command.text("words"))

    take = Action("take-collapse", "Take a Collapse Point", tone=Tone.MAIN, quick=True)
    roll = Action("roll-consequence", "Roll a consequence", detail="On a d6 table. House rule.")
    return [
        Offer(take, lambda play, _: rounds.default_ruling(play)),
        Offer(roll, _settling(actor, lambda play, _: failures.roll_consequence(play, actor, skill))),
        Offer(Action("consequence", "Choose a consequence", (menu.field, words)), _settling(actor, impose)),
    ]


def _death(mate: Crewmate) -> list[Offer]:
    spare = Action("spare", f"Spare {mate.name}", tone=Tone.MAIN, quick=True)
    die = Action("die", f"{mate.name} dies", tone=Tone.GRAVE)
    return [
        Offer(spare, lambda play, _: rounds.default_ruling(play)),
        Offer(die, _settling(mate, lambda play, _: decide_death(play, mate, dies=True))),
    ]


def rulings(battle: ShipBattle) -> list[Decision]:
    """The oldest waiting ruling of each kind."""
    found = [_skill(battle, mate, mate.turn.proposed) for mate in battle.crew if mate.turn.proposed][:1]
    for ruling in battle.rulings[:1]:
        actor = battle.find(ruling.mark)
        assert actor
        if ruling.action and ruling.action.task is Task.IMPROVISE:
            return [*found, upshot_ruling(battle, actor, ruling.action)]
        if ruling.action:
            return [*found, ability_ruling(battle, actor, ruling.action, ruling.paid)]
        if ruling.death and isinstance(actor, Crewmate):
            what, offers = "death", _death(actor)
        else:
            what, offers = "failure", _failure(battle, actor, ruling)
        subject = f"{name_of(actor)}'s {what}"
        found.append(
            Decision(f"{what}.{actor.mark}.{battle.round}", subject, offers, wait=f"a ruling on {subject}")
        )
    return found
