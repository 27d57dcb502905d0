"""At the slowest pace: Raiders' stances, picking units, and picking tech."""

from typing import NamedTuple

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Action, Choice, OneOf, Prompt, Tone
from bot.space_empires.rules.combat import captured_tech
from bot.space_empires.rules.combat.mines import mines_left
from bot.space_empires.rules.combat.retreat import may_slip_away
from bot.space_empires.rules.enums import OWNER_SEATS, Stance, Tech
from bot.space_empires.rules.flow import unit_picks
from bot.space_empires.rules.flow.approach import take_stance, undeclared_raiders
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import ATTACKING, Battle, Claim, PickKind, UnitPick
from bot.space_empires.rules.prompts.order_forms import group_choice, label
from bot.space_empires.rules.prompts.volley_choices import count_of, how_many
from bot.space_empires.rules.view.secrets import as_known_to


class _Wording(NamedTuple):
    title: str
    verb: str
    text: str
    enough: str = ""


_PREY = _Wording(
    "The Amoeba's prey", "Offer", "These ships cost the same, so you choose the {} that it attacks."
)
_WORDING = {
    PickKind.PROTECTED: _Wording(
        "Damage to ignore",
        "Ignore 1 damage",
        "You can ignore {} damage each round. As ordered, it is kept to save a ship.",
        "Take the hit",
    ),
    PickKind.BLOWN_UP: _Wording(
        "Detonation", "Blow up", "{} ship blows up inside it. If that fails, the rest are lost."
    ),
    PickKind.CHEAPEST_PREY: _PREY,
    PickKind.DEAREST_PREY: _PREY,
    PickKind.MINES: _Wording(
        "Mines", "Detonate", "Mines left: {}. Each destroys a ship, or damages a Titan."
    ),
    PickKind.SCREEN: _Wording(
        "Screening", "Screen", "Room for {}. They neither fire nor are fired at.", "Screen no more"
    ),
    PickKind.SUPPORT: _Wording(
        "Armor support", "Support", "Support for {}: +1 attack and +1 defense this round."
    ),
    PickKind.TROOPS_LOST: _Wording(
        "Lost cargo", "Lose", "Your ships have no room for {} of the units aboard."
    ),
    PickKind.FIGHTERS_LOST: _Wording("Lost Fighters", "Lose", "There is no carrier for {} of your Fighters."),
    PickKind.LANDING: _Wording(
        "Landing", "Land", "Troops aboard: {}. A landing ends all bombardment.", "Land no more"
    ),
    PickKind.GARRISON: _Wording("Garrison", "Leave", "{} unit stays to hold the colony, and leaves play."),
}


def cloak_prompt(battle: Battle, group: Group) -> Prompt:
    actions = [
        Action("stance.fight", "Fight", detail="At class A, with +1 in round 1", tone=Tone.MAIN, quick=True),
        Action("stance.hide", "Stay hidden", detail="They can still join once tech is shown"),
    ]
    if group.side == ATTACKING and mines_left(battle):
        detail = "Uncloak for them, and then fight"
        actions.append(Action(f"stance.{Stance.DRAW_MINES}", "Draw the Mines", detail=detail))
    if may_slip_away(battle, group):
        actions.append(Action("stance.withdraw", "Slip away", detail="Before any Mine or shot"))
    title = f"{label(group)} is cloaked"
    return Prompt(
        f"cloak-{group.mark}", OWNER_SEATS[group.owner], title, tuple(actions), wait=f"{group.name}'s cloak"
    )


def choose_stance(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    raiders = undeclared_raiders(battle)
    assert raiders
    stance = Stance(command.action.partition(".")[2])
    take_stance(battle, raiders, stance, dice, sink)
    if stance is Stance.DRAW_MINES:
        battle.owner(owner).set_orders(cloak=stance)
    elif raiders.count and stance is not Stance.FIGHT:
        # They stay out unless the briefing calls them in.
        battle.owner(owner).set_orders(cloak=Stance.HIDE)


def pending_prompt(battle: Battle, due: UnitPick | Claim) -> Prompt:
    seat = OWNER_SEATS[due.owner]
    if isinstance(due, Claim):
        techs = tuple(Choice(tech.value, tech.label) for tech in captured_tech.claimable(battle, due))
        take = Action(
            "claim", "Take a level", (OneOf("tech", "Tech", techs, techs[0].value),), tone=Tone.MAIN
        )
        text = f"Levels to take from the {due.source or 'colony'}: {due.left}."
        return Prompt(
            "claim", seat, "Captured tech", (take,), text, f"tech in {battle.phase} round {battle.round}"
        )
    rule, words = unit_picks.RULES[due.kind], _WORDING[due.kind]
    options = rule.options(battle, due.owner)
    known = as_known_to(battle, seat)  # Mines pick among the enemy's Groups.
    choices = tuple(group_choice(known.marked(group.mark)) for group, _ in options)
    which = OneOf("group", "Group", choices, choices[0].value)
    form = (which, *how_many("How many, at most", min(due.left, max(most for _, most in options))))
    actions = [
        Action("pick.follow", f"{words.title}: as ordered", tone=Tone.MAIN, quick=True),
        Action("pick", f"{words.verb} on {options[0][0].name}")
        if due.kind is PickKind.PROTECTED
        else Action("pick", f"{words.verb}…", form),
        *([Action("pick.enough", words.enough)] if words.enough else []),
    ]
    moment = f" in {battle.phase} round {battle.round}" if battle.round else ""
    key = f"{due.kind}-{battle.phase}-{battle.round}" + (f"-{seat}" if due.owner > 1 else "")
    return Prompt(
        key, seat, words.title, tuple(actions), words.text.format(due.left), words.title.lower() + moment
    )


def pick(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    due = battle.pending[0]
    assert isinstance(due, UnitPick)
    if command.action == "pick.enough":
        unit_picks.decline(battle)
    elif command.action == "pick.follow":
        while _still_due(battle, due):
            unit_picks.pick_as_ordered(battle, sink)
    else:
        options = unit_picks.RULES[due.kind].options(battle, owner)
        group, most = next(
            option for option in options if command.values.get("group") in (None, option[0].mark)
        )
        unit_picks.pick_units(battle, group, min(most, count_of(command)), sink)


def _still_due(battle: Battle, due: UnitPick) -> bool:
    first = battle.pending[0] if battle.pending else None
    return isinstance(first, UnitPick) and (first.kind, first.owner) == (due.kind, due.owner)


def claim(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    unit_picks.pick_tech(battle, Tech(command.text("tech")), sink)
