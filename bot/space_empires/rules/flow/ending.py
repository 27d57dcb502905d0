"""Closing a round, and the battle."""

from bot.rules.core.events import Event, Sink
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.enums import SEATS, Ending, Fate, Phase, Result, Trait, UnitKind
from bot.space_empires.rules.flow.board_changes import board_changes
from bot.space_empires.rules.model.event_parts import shown_round, when
from bot.space_empires.rules.model.events import BattleEnded, BoardChanged, RoundEnded
from bot.space_empires.rules.model.groups import GroupSnapshot
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Stage
from bot.space_empires.rules.specials.invading import return_to_orbit
from bot.space_empires.rules.view.build import view

_COLONY_RESULTS = {
    Fate.CAPTURED: "captured the colony",
    Fate.DEFENDED: "held the colony",
    Fate.DESTROYED: "destroyed the colony",
    Fate.SHATTERED: "shattered the planet",
}


def take_snapshot(battle: Battle) -> None:
    """Record each Group as it stands, so that later changes show as the latest round's."""
    battle.strikes = ()
    for group in battle.groups:
        group.before = GroupSnapshot(group.count, group.damage, group.lost, group.retreated)


def close_round(battle: Battle, sink: list[Event]) -> None:
    sink.append(RoundEnded(view=view(battle, PUBLIC), phase=battle.phase, round=shown_round(battle)))


def fought_out(battle: Battle) -> tuple[Ending, int | None]:
    """How a battle that ran its course ended, and who won."""
    if battle.fate is not Fate.STANDING:
        return Ending.FOUGHT, DEFENDING if battle.fate is Fate.DEFENDED else ATTACKING
    winner = battle.space_winner
    if winner is None or battle.phase is Phase.GROUND:
        return Ending.STALEMATE, None
    if winner == ATTACKING and battle.colony and _was_undefended(battle):
        return Ending.FOUGHT, DEFENDING
    fled = any(group.retreated for group in battle.groups if group.side != winner)
    return Ending.RETREAT if fled else Ending.FOUGHT, winner


def _was_undefended(battle: Battle) -> bool:
    """Return whether the colony was all that there was to beat."""
    ships = (g for g in battle.groups if g.side == DEFENDING and g.design.unit.kind is not UnitKind.GROUND)
    fled = any(battle.owner(number).fled for number in battle.owners_of(DEFENDING))
    return not (fled or any(group.lost or group.retreated for group in ships))


def _headline(battle: Battle, ending: Ending, winner: int | None) -> str:
    if winner is None:
        return "The two sides agreed to part" if ending is Ending.PARLEY else "Neither side won"
    victor, loser = battle.side_name(winner), battle.side_name(1 - winner)
    colony_stands = battle.colony and battle.fate is Fate.STANDING
    if ending is Ending.FOUGHT and colony_stands and battle.space_winner == ATTACKING:
        return "The colony holds" if winner == DEFENDING else f"{victor} won in space, but the colony holds"
    loser = loser.lower() if loser == f"The {SEATS[1 - winner]}s" else loser
    if ending is Ending.RETREAT and not battle.sides[1 - winner].withdrew:
        fled = sum(g.retreated for g in battle.groups if g.side != winner and g.design.seasoned)
        return f"{victor} won, though {fled} enemy {'ship' if fled == 1 else 'ships'} got away"
    return {
        Ending.RETREAT: f"{victor} won as {loser} retreated",
        Ending.SURRENDER: f"{victor} won as {loser} surrendered",
        Ending.DECOYS: f"{victor} found only Decoys",
    }.get(ending, f"{victor} {_COLONY_RESULTS.get(battle.fate, 'won')}")


def finish(battle: Battle, ending: Ending, winner: int | None, sink: Sink) -> Stage:
    """End the battle: record its result, wipe damage, and close every question."""
    return_to_orbit(battle)
    phase, number, moment = battle.phase, shown_round(battle), when(battle)
    told = battle.attended and ending is not Ending.DECOYS
    lines = tuple(dict.fromkeys(board_changes(battle))) if told else ()
    battle.result = Result(
        headline=_headline(battle, ending, winner),
        ending=ending,
        winner=None if winner is None else SEATS[winner],
        space_winner=None if battle.space_winner is None else SEATS[battle.space_winner],
    )
    battle.stage, battle.round = Stage.OVER, number
    battle.set_phase(Phase.OVER)
    battle.pending = battle.waiting = ()
    for group in battle.groups:
        if Trait.KEEPS_DAMAGE not in group.design.unit.traits:
            group.damage = 0
        group.screened = group.supported = group.ready = group.leaving = 0
        if group.design.guided:
            group.count = 0
    if battle.attended:
        sink.append(BattleEnded(**moment, result=battle.result))
        if lines:
            sink.append(BoardChanged(**moment, lines=lines))
        sink.append(RoundEnded(view=view(battle, PUBLIC), phase=phase, round=number))
    return Stage.OVER
