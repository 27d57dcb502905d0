"""Space Empires 4X as a core `Ruleset`."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Event, Sink
from bot.rules.core.prompts import Action, Preview
from bot.rules.core.refusals import NotOffered
from bot.rules.core.ruleset import Belonging, Outcome, Ruleset
from bot.rules.core.seats import Role, Seat, SeatId
from bot.space_empires.rules.autopilot import autopilot, cautious
from bot.space_empires.rules.effects.dealing import carried
from bot.space_empires.rules.enums import OWNER_SEATS, SEATS
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.model.empires import Empire, Prize
from bot.space_empires.rules.model.events import EVENT_TYPES
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.model.views import View
from bot.space_empires.rules.prompts import dispatch, gm_edits, gm_forms, previews
from bot.space_empires.rules.prompts.fleets import last_machine, muster, usual_orders
from bot.space_empires.rules.units.content import Content, Scenario
from bot.space_empires.rules.units.tech import best
from bot.space_empires.rules.validation import library
from bot.space_empires.rules.validation.battle import check_state
from bot.space_empires.rules.view import build
from bot.space_empires.rules.view.cards import spent_cards


def _known(view: View) -> Battle:
    if view.known is None:
        raise NotOffered("That view holds no battle.", "Use the battle itself.")
    return view.known


def prizes_won(battle: Battle, owner: int) -> list[Prize]:
    return [
        empires.as_prize(group.design, [held.card for held in carried(battle, group)])
        for group in battle.groups
        if group.owner == owner and group.prize
        for _ in range(group.count + group.retreated)
    ]


class SpaceEmpires:
    state_type = Battle
    view_type = View
    content_type = Content
    event_types: tuple[type[Event], ...] = EVENT_TYPES

    check = staticmethod(library.check)
    check_state = staticmethod(check_state)
    prompts = staticmethod(dispatch.prompts)
    view = staticmethod(build.view)
    autopilot = staticmethod(autopilot)
    cautious = staticmethod(cautious)

    def start(self, content: Content, scenario: Scenario, sink: Sink | None) -> Battle:
        return muster.start(content, scenario)

    def apply(self, state: Battle, seat: SeatId, command: Command, dice: Dice, sink: Sink | None) -> None:
        dispatch.apply(state, seat, command, dice, [] if sink is None else sink)

    def edit(self, state: Battle, seat: SeatId, command: Command, dice: Dice, sink: Sink | None) -> None:
        gm_edits.edit(state, seat, command, dice, [] if sink is None else sink)

    def seats(self, state: Battle) -> Sequence[Seat]:
        return [Seat(OWNER_SEATS[number], state.owner(number).name, Role.SIDE) for number in state.owners]

    def outcome(self, state: Battle) -> Outcome | None:
        if (result := state.result) is None:
            return None
        winners = state.owners_of(SEATS.index(result.winner)) if result.winner in SEATS else ()
        return Outcome(result.headline, tuple(OWNER_SEATS[number] for number in winners))

    def preview(self, view: View, seat: SeatId, command: Command) -> Preview:
        return previews.preview(_known(view), seat, command)

    def edits(self, view: View) -> Sequence[Action]:
        return gm_forms.edits(_known(view))

    def bring(self, state: Battle, seat: SeatId, belonging: Belonging, dice: Dice, sink: Sink | None) -> None:
        if (number := state.owner_at(seat)) is None or belonging.kind != empires.KIND:
            raise NotOffered("Only an empire can be brought to a fleet battle.", "Take a side first.")
        side = state.owner(number)
        if side.empire is not None:
            raise NotOffered(f"{side.name} already fights for an empire.", "Its gains stay with that one.")
        side.empire, side.empire_key = msgspec.json.decode(belonging.data, type=Empire), belonging.key
        usual_orders.adopt(state, number)
        last_machine.bring_back(state, number)

    def settle(self, state: Battle) -> dict[int, bytes]:
        settled: dict[int, Empire] = {}
        for index in state.owners:
            side = state.owner(index)
            if side.empire is not None:
                # Someone who plays both sides has lent the same empire twice.
                empire = empires.learn(settled.get(side.empire_key, side.empire), side.gains)
                empire = empires.without_cards(empire, spent_cards(state, index))
                empire = replace(empire, machine=last_machine.machine_after(state, index) or empire.machine)
                kept = (*empire.prizes, *prizes_won(state, index))[-empires.MOST_PRIZES :]
                own = (
                    group.own_design.tech
                    for group in state.groups
                    if group.owner == index and not group.was_captured
                )
                settled[side.empire_key] = replace(empire, prizes=kept, fielded=best((empire.fielded, *own)))
        return {key: msgspec.json.encode(empire) for key, empire in settled.items()}

    def assume(self, view: View) -> Battle:
        return _known(view).copy()

    def capture(self, view: View, name: str) -> Content:
        return library.capture(_known(view), name)


RULES: Ruleset[Battle, View, Content, Scenario] = SpaceEmpires()
