"""The GM's lesson.

Its scenario makes each exercise certain. It lasts one round, in which each of the crew takes one shot, and
neither the Corsair nor the ship can be destroyed by so little.
"""

from bot.burn_bryte.rules.enums import Ending, Phase, Task
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.prompts.autopilot import cautious
from bot.game_api.lesson import Cue, Exercise, Lesson, Offered, ended, gave
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, OneOf, Prompt
from bot.rules.core.seats import GM

_ONWARD = ("take-collapse", "spare", "allow", "advance", "declare", "resolve", "begin")
"""The answers that move a round on, rulings first."""


def _play_on(offered: Offered) -> Cue | None:
    name = next((name for name in _ONWARD if name in offered), None)
    return (
        Cue("This step belongs to another phase, so play on.", offered[name].label, Command(name))
        if name
        else None
    )


def _first_choice(action: Action) -> Choice:
    field = action.fields[0]
    assert isinstance(field, OneOf)
    return field.choices[0]


def _lobby(view: View, offered: Offered) -> Cue | None:
    text = (
        "You are the GM, and run the enemies. I will play your crew; real players tap **Join**. A round has"
        " three phases: **enemies declare, the crew acts, enemies strike**."
    )
    return Cue(text, "Begin", Command("begin")) if "begin" in offered else None


def _spawning(view: View, offered: Offered) -> Cue | None:
    text = (
        "You can bring in enemies or allies at any time, from the library. Add a drone. Later, use"
        " **Act**, then **Spawn**, or `/gm enemy spawn`."
    )
    return (
        Cue(text, "Spawn a Tick", Command("spawn", {"entry": "enemy:Tick"})) if "spawn" in offered else None
    )


def _declaring(view: View, offered: Offered) -> Cue | None:
    action = next((action for name, action in offered.items() if name.startswith("declare.")), None)
    if not action:
        return _play_on(offered)
    choice = _first_choice(action)
    text = (
        "In phase 1, each enemy has **one action**. I draft them all in secret, and under **Act** you can"
        " change any: attack, dock, retreat. Choose this one yourself."
    )
    return Cue(text, choice.label, Command(action.name, {action.fields[0].name: choice.value}))


def _collapse(view: View, offered: Offered) -> Cue | None:
    if "spend" not in offered:
        return None
    choice = _first_choice(offered["spend"])
    text = (
        f"**Collapse Points** buy special abilities and extra attacks. You have {view.collapse}, and can"
        " take another whenever one of the crew fails a roll."
    )
    return Cue(
        text, f"Buy: {choice.label}", Command("spend", {offered["spend"].fields[0].name: choice.value})
    )


def _crews_turn(view: View, offered: Offered) -> Cue | None:
    text = (
        "What you bought is secret, and unpaid, until you show the crew what is coming. In phase 2 they try"
        " to stop it, with rolls that fail on matching dice. **Enemies never roll to hit**, and I"
        " referee the crew's turns for you."
    )
    return (
        Cue(text, offered["declare"].label, Command("declare")) if "declare" in offered else _play_on(offered)
    )


def _striking(view: View, offered: Offered) -> Cue | None:
    text = (
        "In phase 3, enemies move, and do **whatever the crew did not stop**. I plan their moves. Under"
        " **Act** you can change them, or choose what a hit wrecks."
    )
    return (
        Cue(text, offered["resolve"].label, Command("resolve")) if "resolve" in offered else _play_on(offered)
    )


def _calling(view: View, offered: Offered) -> Cue | None:
    if "call" not in offered:
        return _play_on(offered) if view.phase is Phase.LOBBY else None
    text = (
        "When the story needs a roll, call for one. Its **complexity** is the number of dice: 2 is easy, and"
        " each one more makes a match likelier. What the result means is yours to say."
    )
    call = Command("call", {"complexity": 3, "reason": "Spot who is giving the orders"})
    return Cue(text, "Call for a roll at complexity 3", call)


def _overruling(view: View, offered: Offered) -> Cue:
    text = (
        "You have the last word. **Act**, then **Overrule**, changes Health, rooms, tokens and points, and"
        " `/gm undo` takes back any slip. Say that a stray spark finds the cargo."
    )
    hold = next(index for index, room in enumerate(view.ship.rooms) if room.plan.name == "Hold")
    return Cue(text, "Set the Hold on fire", Command("hazard", {"room": str(hold), "change": "is-on-fire"}))


def _ending(view: View, offered: Offered) -> Cue:
    text = (
        "A battle ends by itself when a side is beaten. You can also end it when the story is ready, by"
        " surrender, parley or escape, with `/gm edit end`."
    )
    return Cue(text, "The enemy surrenders", Command("end", {"ending": Ending.ENEMY_SURRENDER.value}))


def _one_shot_each(view: View, prompt: Prompt) -> Command | None:
    if not prompt.wait:
        return None
    actor = view.seated(prompt.seat)
    gun = next((action for action in prompt.actions if action.name.startswith(f"{Task.FIRE}.")), None)
    return Command(gun.name) if gun and actor and not actor.turn.actions else cautious(view, prompt)


GAME_MASTER = Lesson(
    scenario="behind-the-screen",
    invitation="Learn to GM Burn Bryte",
    pupil=GM,
    exercises=(
        Exercise("The round", _lobby, gave("begin")),
        Exercise("Bringing in enemies", _spawning, gave("spawn")),
        Exercise("Declaring", _declaring, gave("declare.")),
        Exercise("Collapse Points", _collapse, gave("spend")),
        Exercise("The crew's turns", _crews_turn, lambda played: Command("declare") in played.commands),
        Exercise("The enemies strike", _striking, gave("resolve")),
        Exercise("Calling for a roll", _calling, gave("call")),
        Exercise("Overruling", _overruling, gave("hazard")),
        Exercise("Ending a battle", _ending, ended),
    ),
    partner=_one_shot_each,
    recap="- Enemies declare, the crew acts, enemies strike.\n"
    "- Failed rolls earn the Collapse Points that you spend.\n"
    "- Spawn, call for a roll, overrule or undo at any time.\n"
    "**Next:** use `/battle start`, pick The Toll Road, and have your players tap **Join**.",
)
