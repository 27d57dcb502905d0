"""The fleet lesson.

Its scenario makes each exercise certain. The pupil has six ships to five, so there is room to screen one.
Five shots cannot destroy seven points of hull, so there is a round 2. Nor can the enemy destroy the Cruisers
before their first turn, or the Battlecruisers before their second.
"""

from bot.game_api.lesson import Cue, Exercise, Lesson, Offered, Played, ended, gave
from bot.narration.english import only
from bot.rules.core.commands import Command
from bot.rules.core.prompts import OneOf, Prompt, SomeOf
from bot.space_empires.rules.autopilot import cautious
from bot.space_empires.rules.enums import ATTACKER, Pace, Phase, Silhouette, Zone
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.views import GroupToken, PossibleShot, SideView, View


def _line(side: SideView) -> dict[str, GroupToken]:
    return {token.mark: token for token in side.tokens if token.zone is Zone.LINE}


def _named(token: GroupToken) -> str:
    return f"{token.mark} {token.name}s" if token.count > 1 else f"{token.mark} {token.name}"


def _slow_down(view: View, offered: Offered) -> Cue | None:
    if view.attacker.pace in (None, Pace.EVERY_CHOICE) or "orders.pace" not in offered:
        return None
    text = "This step needs the slowest pace, at which you are asked about every choice."
    return Cue(text, "Ask me every choice", Command("orders.pace", {"pace": Pace.EVERY_CHOICE.value}))


def _screen(view: View, offered: Offered, text: str) -> Cue | None:
    """Screen the Transport, if a screen is being picked."""
    field = offered["pick"].fields[0] if "pick.enough" in offered else None
    marks = [choice.value for choice in field.choices] if isinstance(field, OneOf) else []
    for mark, token in _line(view.attacker).items():
        if mark in marks and token.silhouette is Silhouette.TRANSPORT:
            return Cue(text, f"Screen {_named(token)}", Command("pick", {"group": mark}))
    return None


def _play_on(view: View, offered: Offered) -> Cue | None:
    """A move towards the next turn of one of the pupil's Groups."""
    if cue := _slow_down(view, offered):
        return cue
    if "pick.enough" in offered:
        text = "First, the screen: it lasts one round, so you are asked again."
        return _screen(view, offered, f"{text} Keep the Transport safe.") or Cue(
            "Nothing else needs screening.", "Screen no more", Command("pick.follow")
        )
    action = next((name for name in ("go", "pick.follow", "follow") if name in offered), None)
    text = "First, another choice is open. Leave it to your orders."
    return Cue(text, offered[action].label, Command(action)) if action else None


def _muster(view: View, offered: Offered) -> Cue | None:
    text = (
        "You lead the attacker. Each side gets ready in private, and picks a **pace**: how often it is asked"
        " what to do. Take the slowest, to see every choice."
    )
    ready = Command("ready", {"pace": Pace.EVERY_CHOICE.value})
    return Cue(text, "Ready: every choice", ready) if "ready" in offered else None


def _counters(view: View, offered: Offered) -> Cue | None:
    if not (own := next(iter(_line(view.attacker).values()), None)) or view.phase is Phase.MUSTER:
        return None
    text = (
        f"Ships of one type form a **Group**, with one counter. That of your {_named(own)} reads"
        f" **{own.rating}**: class {own.weapon_class}, attack {own.attack},"
        f" defense {own.defense}. Its boxes are **hull**: the hits that destroy one ship."
    )
    if view.round or "go" not in offered:
        return Cue(text)
    return _slow_down(view, offered) or Cue(text, "Begin round 1", Command("go"))


def _screening(view: View, offered: Offered) -> Cue | None:
    text = (
        f"You have {view.attacker.firing} ships to their {view.defender.firing}. The larger fleet may"
        " **screen** its spare ships: for this round they neither fire nor can be hit. Your Transport"
        " hardly fights, so keep it safe."
    )
    return _screen(view, offered, text) or (None if view.round else _play_on(view, offered))


def _screened(played: Played) -> bool:
    """Only the pupil ever screens."""
    return any(event.screened for event in only(ev.RoundOpened, played.events))


def _aims(view: View, offered: Offered) -> list[PossibleShot]:
    return [aim for aim in view.turn.aims if f"fire.{aim.target.lower()}" in offered] if view.turn else []


def _fire(view: View, aim: PossibleShot, text: str) -> Cue:
    target = _line(view.defender)[aim.target]
    return Cue(text, f"Fire at {_named(target)}", Command(f"fire.{aim.target.lower()}"))


def _firing_order(view: View, offered: Offered) -> Cue | None:
    if not (view.turn and (aims := _aims(view, offered))):
        return _play_on(view, offered)
    hardest = min(aims, key=lambda aim: aim.to_hit)
    text = (
        "Groups fire by **class**, A first and F last, and a ship destroyed before its turn never fires."
        f" It is class {view.turn.weapon_class} now: your {view.turn.mark}. Each ship rolls a ten-sided die,"
        f" and **low rolls hit**: here, {hardest.to_hit} or less."
    )
    return _fire(view, hardest, text)


def _targets(view: View, offered: Offered) -> Cue | None:
    if not (view.turn and (aims := _aims(view, offered))):
        return _play_on(view, offered)
    enemy = _line(view.defender)
    needs = ", ".join(
        f"{aim.to_hit} against {aim.target}" for aim in sorted(aims, key=lambda aim: aim.target)
    )
    text = (
        f"A shot needs your **attack minus their defense**, or less. Your {view.turn.mark} needs {needs}."
        " An easy kill that has yet to fire is often the best target. **Act** lists the others."
    )
    return _fire(view, min(aims, key=lambda aim: (-aim.to_hit, enemy[aim.target].weapon_class)), text)


def _numbers(view: View, offered: Offered) -> Cue:
    return Cue(
        "A damaged ship fights at full strength until its hull is gone, so finish what you start. Numbers"
        " count too: twice as many fighting ships as the enemy earns the **Fleet Size Bonus**, +1 attack"
        " for the round. **Odds** shows who is likely to win."
    )


def _retreat(view: View, offered: Offered) -> Cue | None:
    if not (view.turn and "retreat" in offered):
        return _play_on(view, offered)
    text = (
        "From round 2, a ship can **retreat** on its turn instead of firing, so a slow class must survive"
        " until then. That is how you save a ship, or a losing fleet. Try it with one."
    )
    return Cue(text, f"Retreat one ship of {view.turn.mark}", Command("retreat", {"count": 1}))


def _order_screen(view: View, offered: Offered) -> Cue | None:
    """Have the standing orders screen the Transport, if they can and do not yet."""
    fields = offered["orders"].fields if "orders" in offered else ()
    field = next((one for one in fields if isinstance(one, SomeOf) and one.name == "screen"), None)
    marks = [choice.value for choice in field.choices if choice.value not in field.default] if field else []
    for token in view.attacker.tokens:
        if token.mark in marks and token.silhouette is Silhouette.TRANSPORT:
            text = (
                "**Standing orders** choose for you. Give one: screen the Transport whenever there is room."
            )
            return Cue(text, f"Always screen {_named(token)}", Command("orders", {"screen": (token.mark,)}))
    return None


def _standing_orders(view: View, offered: Offered) -> Cue | None:
    if cue := _order_screen(view, offered):
        return cue
    text = (
        "You need not make every choice. On **standing orders** your fleet picks its own targets and fights"
        " to the end. You can change the orders and the pace at any time, with `/orders`."
    )
    if "go" in offered:
        return Cue(text, "Fight on", Command("go.plan", {"pace": Pace.STANDING.value}))
    hasten = Command("orders.pace", {"pace": Pace.STANDING.value})
    return Cue(text, "Fight to the end", hasten) if "orders.pace" in offered else None


def _stand_and_fight(view: View, prompt: Prompt) -> Command | None:
    ready = any(action.name == "ready.standing" for action in prompt.actions)
    return Command("ready.standing") if ready else cautious(view, prompt)


FLEET = Lesson(
    scenario="first-contact",
    invitation="Learn Space Empires 4X solo",
    pupil=ATTACKER,
    exercises=(
        Exercise("Getting ready", _muster, gave("ready")),
        Exercise("Reading a counter", _counters, gave("go")),
        Exercise("Screening", _screening, _screened),
        Exercise("The firing order", _firing_order, gave("fire")),
        Exercise("Choosing a target", _targets, gave("fire")),
        Exercise("Damage and numbers", _numbers),
        Exercise("Retreat", _retreat, gave("retreat")),
        Exercise("Standing orders", _standing_orders, ended),
    ),
    partner=_stand_and_fight,
    recap="- The larger fleet may screen its spare ships.\n"
    "- Class A fires first. Roll attack minus defense, or less.\n"
    "- From round 2, a ship can retreat on its turn.\n"
    "**Next:** use `/battle start`. The Battle of Tannhill Gap adds Mines and Fighters, or you can bring"
    " your own fleet.",
)
