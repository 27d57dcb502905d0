"""What each side is being asked, and where its answer goes."""

from collections.abc import Callable

from bot.rules.core.commands import Command, complete, offered
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import SeatId
from bot.space_empires.rules.combat.fire.held_hit import HitHeldError, hold_hit
from bot.space_empires.rules.enums import OWNER_SEATS
from bot.space_empires.rules.flow.approach import undeclared_raiders
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.state import Battle, Stage
from bot.space_empires.rules.prompts import card_orders, planning, side_choices, volley_choices
from bot.space_empires.rules.prompts.fleets import muster, muster_forms, skirmish

_ANSWERS: dict[str, Callable[[Battle, int, Command, Dice, Sink], None]] = {
    "fleet": skirmish.enter_fleet,
    skirmish.HEX: skirmish.change_hex,
    "saved": muster.enter_fleet,
    muster.GROUPS: muster.refuse_groups,
    "amend": muster.amend,
    "cards": muster.add_cards,
    "card": card_orders.answer,
    "ready": skirmish.confirm,
    "go": planning.give_orders,
    "orders": planning.change_orders,
    "stance": side_choices.choose_stance,
    "pick": side_choices.pick,
    "claim": side_choices.claim,
    "fire": volley_choices.fire,
    "launch": volley_choices.launch,
    "hold": volley_choices.hold,
    "retreat": volley_choices.withdraw,
    "defer": volley_choices.defer,
    "follow": volley_choices.follow,
    "bombard": volley_choices.fire_on_colony,
}
"""By the part of an action's name before any dot."""


def _waited(battle: Battle) -> list[Prompt]:
    if battle.pending:
        return [side_choices.pending_prompt(battle, battle.pending[0])]
    if battle.stage is Stage.MUSTER:
        ask = skirmish.prompt if battle.options.skirmish else muster_forms.prompt
        return [ask(battle, number) for number in battle.owners if not battle.owner(number).ready]
    if battle.stage is Stage.CLOAK and (raiders := undeclared_raiders(battle)):
        return [side_choices.cloak_prompt(battle, raiders)]
    if battle.stage is Stage.FIRE:
        return [volley_choices.turn_prompt(battle)]
    if battle.stage is Stage.BOMBARD:
        return [volley_choices.bombard_prompt(battle)]
    return [planning.waited_prompt(battle, owner) for owner in battle.waiting]


def prompts(battle: Battle) -> list[Prompt]:
    if battle.stage is Stage.OVER:
        return []
    return [*_waited(battle), *(planning.standing_prompt(battle, owner) for owner in battle.owners)]


def apply(battle: Battle, seat: SeatId, command: Command, dice: Dice, sink: Sink) -> None:
    family = command.action.partition(".")[0]
    asked = prompts(battle) if family in ("orders", "card") else _waited(battle)
    command = complete(offered(asked, seat), command)
    try:
        _ANSWERS[family](battle, OWNER_SEATS.index(seat), command, dice, sink)
    except HitHeldError as held:
        hold_hit(battle, held, sink)
    advance(battle, dice, sink)
