"""Improvising: the player's form, and what the GM is asked before and after the roll."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import allies, complexity, turns
from bot.burn_bryte.rules.actions.labels import brief, lowered
from bot.burn_bryte.rules.actions.options import situation_of
from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY
from bot.burn_bryte.rules.actions.tasks import improvising
from bot.burn_bryte.rules.actions.tasks.missions import objective_of
from bot.burn_bryte.rules.actions.tasks.record import Situation
from bot.burn_bryte.rules.enums import Ploy, Skill, Task, Upshot
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, TurnAction, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.progress import can_count
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.burn_bryte.rules.prompts.action_forms import caveats, explain, skill_field
from bot.burn_bryte.rules.prompts.offer import LONGEST_REMARK, ChoiceField, Decision, Offer
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, Preview, Text, Tone
from bot.rules.core.refusals import IllegalChoice

MOST_COMPLEXITY = 12
_AIM = OneOf(
    "aim",
    "Aim",
    tuple(
        Choice(ploy, text, asks="words" if ploy is Ploy.ANYTHING else "")
        for ploy, text in improvising.PLOYS.items()
    ),
    Ploy.ANYTHING,
)
_WORDS = Text("words", "What you do", LONGEST_REMARK, required=False, example="I vent the cargo as a decoy")
_UPSHOTS = {
    Upshot.LOSES_ACTION: "It loses its action",
    Upshot.RETREATS: "It retreats",
    Upshot.SURRENDERS: "It surrenders",
    Upshot.CHANGES_SIDES: "It changes sides",
    Upshot.ADVANTAGE: "The crew gains an Advantage",
    Upshot.ADVANCES: "The objective advances",
}
_NOT_PHYSICAL = "In MI space, only Mental and Social skills work, and no equipment."
_EARNS = "Objective: makes this round count"
_FITTING = Choice("fitting", "My best for the aim")


def _targets(situation: Situation[Actor]) -> ChoiceField[str]:
    """What the actor can improvise against, or for."""
    battle = situation.battle
    choices = [
        *(
            Choice(it.mark, wording.title(it.spec), _EARNS if rule_for(it).earns_rounds else "Objective")
            for it in improvising.improvisable(battle)
        ),
        *(Choice(it.mark, name_of(it), battle.place_name(it.place)) for it in battle.enemies),
    ]
    in_reach = ((it, it.value) for it in choices if improvising.aimed_at(situation, it.value))
    return ChoiceField("target", "Target", [(Choice("none", "Nothing in particular"), ""), *in_reach])


def _fitting_skill(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> Skill | None:
    """The character's best for the aim, among those that can be used where it is done."""
    allowed = complexity.allowed_skills(mate, action)
    tries = [Attempt(action, it) for it in improvising.SKILLS.get(action.ploy, ()) if it in allowed]
    best = max(tries, key=lambda each: complexity.chance_of(battle, mate, each) or 0, default=None)
    return (best or complexity.usual_attempt(battle, mate, action)).skill


def _preview(battle: ShipBattle, actor: Actor, attempt: Attempt) -> Preview:
    """The roll, and what a success will do unless a GM chooses otherwise."""
    if not complexity.is_allowed(actor, attempt):
        return Preview(_NOT_PHYSICAL)
    preview, upshot = explain(battle, actor, attempt), improvising.usual_upshot(battle, attempt.action)
    if upshot:
        result = f"The usual result of a success: {lowered(_UPSHOTS[upshot])} (house rule)."
    else:
        hint = "" if improvising.is_aimed(attempt.action) else " Pick a target or an aim for one."
        result = f"A success has no usual result.{hint}"
    return replace(preview, text=f"{preview.text}\n{result}")


def improvise_offer(battle: ShipBattle, actor: Actor) -> Offer:
    situation = situation_of(battle, actor)
    target = _targets(situation)
    plain = TurnAction(Task.IMPROVISE)
    usual = complexity.usual_attempt(battle, actor, plain)
    fields: list[Field] = []
    if isinstance(actor, Crewmate) and usual.skill:
        skills = skill_field(actor, plain, usual.skill)
        fields.append(replace(skills, choices=(_FITTING, *skills.choices), default=_FITTING.value))

    def attempt_of(command: Command) -> Attempt:
        action = improvising.aimed_at(situation, target.picked(command), Ploy(command.text("aim")))
        assert action
        if not isinstance(actor, Crewmate):
            return Attempt(action, None, command.text("words"))
        picked = command.text("skill")
        skill = _fitting_skill(battle, actor, action) if picked == _FITTING.value else Skill(picked)
        return Attempt(action, skill, command.text("words"))

    def run(play: Play, command: Command) -> None:
        attempt = attempt_of(command)
        if not complexity.is_allowed(actor, attempt):
            raise IllegalChoice(_NOT_PHYSICAL, "Pick one of those.")
        if isinstance(actor, Crewmate) and command.text("skill") not in (_FITTING.value, usual.skill):
            complexity.remember(actor, attempt)
        allies.act(play, actor, attempt)

    detail, chance = caveats(battle, actor, plain), complexity.chance_of(battle, actor, usual)
    form = Action(Task.IMPROVISE, "Improvise", (*fields, target.field, _AIM, _WORDS), detail, chance)
    return Offer(form, run, lambda command: _preview(battle, actor, attempt_of(command)))


def complexity_ruling(battle: ShipBattle, mate: Crewmate, attempt: Attempt) -> Decision:
    """The GM's question before an improvised roll: its complexity, without the character's conditions."""
    bare = replace(mate, conditions=[], modifiers=())
    usual = min(MOST_COMPLEXITY, complexity.complexity(battle, bare, attempt))
    number = Number("complexity", "Complexity", LEAST_COMPLEXITY, MOST_COMPLEXITY, usual)

    def at_its_own(play: Play, command: Command) -> None:
        turns.rule_on_skill(play, mate, accepted=True, set_at=command.number("complexity"))

    allow = Action("allow", f"{mate.name} rolls at complexity {usual}", tone=Tone.MAIN, quick=True)
    offers = [
        Offer(allow, lambda play, _: turns.rule_on_skill(play, mate, accepted=True)),
        Offer(Action("complexity", "Set the complexity", (number,)), at_its_own),
        Offer(
            Action("refuse", "Ask for something else"), lambda play, _: turns.rule_on_skill(play, mate, False)
        ),
    ]
    action = lowered(brief(battle, mate, attempt.action))
    what = f"{mate.name} wants to {action}, with {str(attempt.skill).title()}"
    text = f"{what}: {attempt.words}" if attempt.words else f"{what}."
    key = f"skill.{mate.mark}.{battle.round}.{mate.turn.actions}"
    return Decision(key, "How hard is it?", offers, text, f"a ruling on {mate.name}'s idea")


def upshot_ruling(battle: ShipBattle, actor: Actor, action: TurnAction) -> Decision:
    """The GM's question after an improvised success: a button for each likely result, the usual first."""
    usual, own = improvising.usual_upshot(battle, action), objective_of(battle, action)

    def offer(name: str, label: str, upshot: Upshot | None, objective: Objective | None = None) -> Offer:
        def run(play: Play, _: Command) -> None:
            battle.rulings.pop(0)
            if upshot:
                with play.turn_of(actor):
                    improvising.apply(play, action, upshot, objective)

        first = upshot is usual and objective in (None, own)
        shown = first or (upshot not in (None, Upshot.ADVANTAGE) and not (objective and objective.secret))
        return Offer(Action(name, label, tone=Tone.MAIN if first else Tone.PLAIN, quick=shown), run)

    possible = improvising.upshots(battle, action)
    possible += [Upshot.ADVANTAGE] if battle.advantages < battle.ship.livability else []
    offers = [
        *(offer(upshot, _UPSHOTS[upshot], upshot) for upshot in possible),
        *(
            offer(f"advances.{g.number}", f"Advance: {wording.title(g.spec)}", Upshot.ADVANCES, g)
            for g in battle.objectives
            if can_count(battle, g)
        ),
        offer("no-result", "Nothing more", None),
    ]
    offers.sort(key=lambda each: each.action.tone is not Tone.MAIN)
    done = f"{name_of(actor)} succeeded: {lowered(brief(battle, actor, action))}."
    key = f"improvised.{actor.mark}.{battle.round}.{action.target}.{action.which}"
    text = f"{done} Anything else is an edit away. House rule."
    wait = f"a ruling on {name_of(actor)}'s success"
    return Decision(key, "What comes of it?", offers, text, wait, f"{done} What comes of it?")
