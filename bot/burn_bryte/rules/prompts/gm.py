"""Everything that the GM can be asked. Each wait has one quick answer."""

from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY
from bot.burn_bryte.rules.enums import MOST_CHARACTERS, Phase, Skill
from bot.burn_bryte.rules.flow import rounds
from bot.burn_bryte.rules.model.actors import CalledRoll
from bot.burn_bryte.rules.model.events.turns import RollCalled
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Death, GmSettings, Improvising, Price, ShipBattle, Unusual
from bot.burn_bryte.rules.prompts import enemies
from bot.burn_bryte.rules.prompts.briefing import briefing, draft_line, plan_line
from bot.burn_bryte.rules.prompts.offer import LONGEST_REMARK, Decision, Offer, actor_menu, switch, word_menu
from bot.burn_bryte.rules.prompts.rulings import rulings
from bot.burn_bryte.rules.setup import crew
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Number, Text, Tone

_IMPROVISING = {
    Improvising.AIMED: "Ask me if it has a target or aim",
    Improvising.ALWAYS: "Always ask me",
    Improvising.NEVER: "Use the usual one",
}
_UNUSUAL = {
    Unusual.ONCE: "Free once, then harder",
    Unusual.ACCEPT: "Accept it",
    Unusual.HARDER: "Make it harder",
    Unusual.ASK: "Ask me",
}
_FAILURES = {
    Price.COLLAPSE: "Take a Collapse Point",
    Price.CONSEQUENCE: "Roll a consequence",
    Price.ASK: "Ask me",
}
_SKILLS: dict[Skill | None, str] = {None: "Their choice", **{skill: skill.title() for skill in Skill}}
_DEATHS = {Death.SPARE: "They stay down, alive", Death.DIE: "They die", Death.ASK: "Ask me"}


def _settings(now: GmSettings) -> Offer:
    unusual = word_menu("unusual", "An unusual skill", _UNUSUAL, now.unusual)
    failures = word_menu("failures", "A failed roll", _FAILURES, now.failures)
    deaths = word_menu("deaths", "A character who would die", _DEATHS, now.deaths)
    declare = switch("ask_declare", "Enemies declaring", "Ask me", "Use the suggestions", now.ask_declare)
    resolve = switch("ask_resolve", "Enemies striking", "Ask me", "Use the suggestions", now.ask_resolve)
    hold = switch("hold", "The crew's phase", "Hold it open for me", "Ends with the last turn", now.hold)
    interleave = switch("interleave", "Turns", "Interleaved", "One at a time", now.interleave)

    def run(play: Play, command: Command) -> None:
        play.battle.settings = GmSettings(
            unusual=unusual.picked(command),
            failures=failures.picked(command),
            deaths=deaths.picked(command),
            ask_declare=declare.picked(command),
            ask_resolve=resolve.picked(command),
            hold=hold.picked(command),
            interleave=interleave.picked(command),
            improvising=now.improvising,
        )
        if play.battle.settings.interleave:
            play.battle.acting = ""

    fields = (unusual.field, failures.field, deaths.field, declare.field, resolve.field, hold.field)
    action = Action("settings", "Standing choices", (*fields, interleave.field), topic="settings")
    return Offer(action, run)


def _asking_about_improvising(now: GmSettings) -> Offer:
    when = word_menu("when", "The complexity of something improvised", _IMPROVISING, now.improvising)

    def run(play: Play, command: Command) -> None:
        play.battle.settings.improvising = when.picked(command)

    return Offer(Action("improvising", "When to rule on improvising", (when.field,)), run)


def _calling(battle: ShipBattle) -> list[Offer]:
    mates = actor_menu(battle, (mate for mate in battle.standing if not mate.call))
    skills = word_menu("skill", "Skill", _SKILLS)
    complexity = Number("complexity", "Complexity", LEAST_COMPLEXITY, 12, 3)
    reason = Text("reason", "What for", LONGEST_REMARK, required=False, example="Keep your footing")

    def run(play: Play, command: Command) -> None:
        mate = mates.picked(command)
        call = mate.call = CalledRoll(
            command.number("complexity"), skills.picked(command), command.text("reason")
        )
        play.emit(RollCalled(who(mate), call.complexity, call.skill, call.reason))

    action = Action("call", "Call for a roll", (mates.field, complexity, skills.field, reason), topic="call")
    return [Offer(action, run)] if mates and battle.phase is not Phase.LOBBY else []


def _filling(battle: ShipBattle) -> list[Offer]:
    most = min(len(crew.free_ready_mades(battle)), MOST_CHARACTERS - len(battle.crew))
    count = Number("count", "How many", 1, most, min(most, max(1, crew.USUAL_CREW - len(battle.crew))))
    detail = "Ready-made characters, played by the autopilot."
    action = Action(
        "fill", "Fill the crew", (count,), detail, quick=battle.phase is Phase.LOBBY and not battle.crew
    )
    return [Offer(action, lambda play, command: crew.fill(play, command.number("count")))] if most else []


def _accept(name: str, label: str) -> Action:
    return Action(name, label, tone=Tone.MAIN, quick=True, topic="advance")


def _lobby(battle: ShipBattle) -> Decision:
    offers = _filling(battle)
    if battle.crew:
        offers.insert(0, Offer(_accept("begin", "Begin"), lambda play, _: rounds.begin(play)))
    text = "Begin once the crew has joined."
    return Decision(
        "lobby", "Before the battle", [*offers, _settings(battle.settings)], text, "the battle to begin"
    )


ONWARD = {
    Phase.DECLARE: Offer(_accept("declare", "Declare enemy actions"), lambda play, _: rounds.declare(play)),
    Phase.RESOLVE: Offer(_accept("resolve", "Resolve enemy actions"), lambda play, _: rounds.resolve(play)),
}
"""What accepts the suggestions in each of the enemies' phases."""


def _declare(battle: ShipBattle) -> Decision:
    offers = [ONWARD[Phase.DECLARE], *(enemies.declaring(battle, enemy) for enemy in battle.enemies)]
    wait = f"declarations for round {battle.round}"
    return Decision(
        f"declare.{battle.round}", "The enemies declare", offers, briefing(battle, draft_line), wait
    )


def _crew(battle: ShipBattle) -> Decision:
    held = rounds.crew_has_finished(battle)
    detail = "" if held else "Turns not yet taken are lost."
    tone = Tone.MAIN if held else Tone.GRAVE
    action = Action("advance", "End the crew's turns", detail=detail, tone=tone, quick=held, topic="advance")
    offer = Offer(action, lambda play, _: rounds.close_crew_phase(play))
    return Decision(
        f"advance.{battle.round}",
        "The crew's turns",
        [offer],
        wait=f"the end of phase 2 in round {battle.round}" if held else "",
    )


def _resolve(battle: ShipBattle) -> Decision:
    offers = [ONWARD[Phase.RESOLVE], *(enemies.planning(battle, enemy) for enemy in battle.enemies)]
    wait = f"the enemies' moves in round {battle.round}"
    return Decision(
        f"resolve.{battle.round}", "The enemies strike", offers, briefing(battle, plan_line), wait
    )


_PHASES = {Phase.LOBBY: _lobby, Phase.DECLARE: _declare, Phase.CREW: _crew, Phase.RESOLVE: _resolve}


def gm_decisions(battle: ShipBattle) -> list[Decision]:
    offers = [*enemies.spending(battle), *enemies.spawning(battle), *_calling(battle)]
    if battle.phase is not Phase.LOBBY:
        offers += [*_filling(battle), _settings(battle.settings), _asking_about_improvising(battle.settings)]
    standing = [Decision("gm", "At any time", offers)] if offers else []
    return [*rulings(battle), _PHASES[battle.phase](battle), *standing]
