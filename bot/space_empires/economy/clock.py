"""The game's clock: who plays, in what order, and whose move it is (3.0, 7.4). It holds no secret.

Three turns are followed by an Economic Phase, whose highest bidder then picks who goes first. Every function
returns a new `Clock`, and `game.advancing` compares stages to learn what is owed.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.rules.core.entries import Data, Name
from bot.rules.core.refusals import IllegalChoice, NotOffered, PastLimit
from bot.space_empires.economy.model.ledger import Tally
from bot.space_empires.economy.model.limits import MOST_PHASES, MOST_PLAYERS, one_line
from bot.space_empires.economy.model.pieces import Id

TURNS = 3
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_PLAYERS)]
Turn = Annotated[int, Meta(ge=1, le=TURNS)]


class GameStage(StrEnum):
    JOINING = "joining"
    MOVING = "moving"
    ECONOMY = "economy"
    CHOOSING = "choosing"
    """The winner of the bid is picking who goes first."""
    ENDED = "ended"


class Motion(StrEnum):
    REOPEN = "reopen"
    END = "end"


class Player(Data, frozen=True):
    id: Id
    name: Name
    resigned: bool = False
    bid: Tally = 0
    """In the last phase to close."""


class GameVote(Data, frozen=True):
    motion: Motion
    agreed: Ids = ()


_UNPROPOSED_END = GameVote(Motion.END)


class Interruption(Data, frozen=True):
    """Where play stood when a phase was reopened."""

    winner: Id = 0
    order: Ids = ()
    turn: Turn = 1
    mover: Id = 0


class Clock(Data, frozen=True, kw_only=True):
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_PLAYERS)] = ()
    """Clockwise round the table."""
    stage: GameStage = GameStage.JOINING
    phase: Annotated[int, Meta(ge=1, le=MOST_PHASES + 1)] = 1
    """The Economic Phase that is open, or that these turns lead to."""
    turn: Turn = 1
    order: Ids = ()
    """This round's, with any who have since resigned."""
    mover: Id = 0
    """Whose move it is, or who is choosing."""
    handed_in: Ids = ()
    winner: Id = 0
    """Of the last bid."""
    last_order: Ids = ()
    """The order before that bid. Empty if there is no phase to reopen."""
    interrupted: Interruption | None = None
    vote: GameVote | None = None
    moves: Tally = 0
    """Grows whenever play moves on, so that a button which carries it can be known as stale."""

    @property
    def remaining(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if not player.resigned)

    @property
    def waiting(self) -> tuple[int, ...]:
        """Those whom the game is waiting for."""
        if self.stage is GameStage.ECONOMY:
            return tuple(id for id in self.remaining if id not in self.handed_in)
        return (self.mover,) if self.stage in (GameStage.MOVING, GameStage.CHOOSING) else ()

    @property
    def is_won(self) -> bool:
        """Whether the last player left has still to say if the game ends."""
        return self.vote == _UNPROPOSED_END and len(self.remaining) == 1

    @property
    def game_turn(self) -> int:
        """The turn counted from the start of the game."""
        return (self.phase - 1) * TURNS + self.turn

    def name(self, id: int) -> str:
        return next((player.name for player in self.players if player.id == id), "someone")


_NOW = {
    GameStage.JOINING: "The game has not begun.",
    GameStage.MOVING: "The players are taking their turns.",
    GameStage.ECONOMY: "It is the Economic Phase.",
    GameStage.CHOOSING: "The highest bidder is picking who goes first.",
    GameStage.ENDED: "The game has ended.",
}


def _during(clock: Clock, *stages: GameStage) -> None:
    if clock.stage not in stages:
        raise NotOffered(_NOW[clock.stage], "Look at the game's board.")


def _playing(clock: Clock, id: int) -> None:
    if id not in clock.remaining:
        raise NotOffered("You are not playing in this game.", "Only its players can do that.")


def join(clock: Clock, id: int, name: str) -> Clock:
    """Seat a player last."""
    _during(clock, GameStage.JOINING)
    if id in clock.remaining:
        raise NotOffered("You are in the game already.", "Wait for it to begin.")
    if len(clock.players) >= MOST_PLAYERS:
        raise PastLimit(f"A game has up to {MOST_PLAYERS} players.", "Start another in a second campaign.")
    return replace(clock, players=(*clock.players, Player(id, one_line(name)[:64] or "Player")))


def arrange(clock: Clock, ids: Sequence[int]) -> Clock:
    """Seat the players in this order."""
    _during(clock, GameStage.JOINING)
    if sorted(ids) != sorted(clock.remaining):
        raise IllegalChoice("The order must name each player once.", "Pick them all, first to last.")
    return replace(clock, players=tuple(sorted(clock.players, key=lambda player: ids.index(player.id))))


def begin(clock: Clock, phase: int = 1, turn: int = 1, economy: bool = False) -> Clock:
    """Start with the first player seated. A game under way starts at its turn, or in its Economic Phase."""
    _during(clock, GameStage.JOINING)
    if not clock.players:
        raise NotOffered("Nobody has joined the game.", "Join it first.")
    if not (1 <= phase <= MOST_PHASES and 1 <= turn <= TURNS):
        raise PastLimit(
            f"A game has up to {MOST_PHASES} phases, of {TURNS} turns each.", "Give an earlier one."
        )
    clock = _onward(clock, GameStage.MOVING, clock.remaining[0])
    clock = replace(clock, phase=phase, turn=turn, order=clock.remaining)
    return _economy(clock) if economy else clock


def _onward(clock: Clock, stage: GameStage, mover: int = 0) -> Clock:
    return replace(clock, stage=stage, mover=mover, moves=clock.moves + 1)


def _economy(clock: Clock) -> Clock:
    """Once the next phase opens, the last can no longer be reopened."""
    vote = None if clock.vote and clock.vote.motion is Motion.REOPEN else clock.vote
    return replace(_onward(clock, GameStage.ECONOMY), turn=TURNS, handed_in=(), last_order=(), vote=vote)


def pass_move(clock: Clock, id: int) -> Clock:
    """End this player's move. At a deadline, pass `clock.mover`."""
    _during(clock, GameStage.MOVING)
    _playing(clock, id)
    if id != clock.mover:
        raise NotOffered(f"It is {clock.name(clock.mover)}'s move.", "Wait for yours.")
    passed = _next_move(clock)
    if passed.stage is GameStage.MOVING or clock.phase <= MOST_PHASES:
        return passed
    raise PastLimit(f"A game has up to {MOST_PHASES} Economic Phases.", "End the game to open the books.")


def _next_move(clock: Clock) -> Clock:
    order = [id for id in clock.order if id in clock.remaining or id == clock.mover]
    if later := order[order.index(clock.mover) + 1 :]:
        return _onward(clock, GameStage.MOVING, later[0])
    if clock.turn == TURNS:
        return _economy(clock)
    first = next(id for id in order if id in clock.remaining)
    return replace(_onward(clock, GameStage.MOVING, first), turn=clock.turn + 1)


def mark_sheet(clock: Clock, id: int, handed_in: bool = True) -> Clock:
    """Record that a sheet is in, or taken back. Close the phase once nobody is `waiting`."""
    _during(clock, GameStage.ECONOMY)
    _playing(clock, id)
    others = tuple(other for other in clock.handed_in if other != id)
    return replace(clock, handed_in=(*others, id) if handed_in else others)


def close_phase(clock: Clock, bids: Mapping[int, int]) -> Clock:
    """Show the bids. The highest wins, and a tie goes to whoever was earlier in the order (7.4)."""
    _during(clock, GameStage.ECONOMY)
    winner, was = _highest(clock, bids), clock.interrupted
    clock = replace(
        _onward(clock, GameStage.CHOOSING, winner),
        players=tuple(replace(player, bid=bids.get(player.id, 0)) for player in clock.players),
        phase=clock.phase + 1,
        turn=1,
        handed_in=(),
        winner=winner,
        last_order=clock.order,
        interrupted=None,
    )
    if was and was.winner == winner:
        clock = replace(clock, stage=GameStage.MOVING, order=was.order, turn=was.turn, mover=was.mover)
        return clock if was.mover in clock.remaining else _next_move(clock)
    return choose_first(clock, winner, winner) if len(clock.remaining) == 1 else clock


def _highest(clock: Clock, bids: Mapping[int, int]) -> int:
    return max((id for id in clock.order if id in clock.remaining), key=lambda id: bids.get(id, 0))


def choose_first(clock: Clock, id: int, first: int) -> Clock:
    """The bid's winner picks who starts, and play goes clockwise. At a deadline, pick the winner."""
    _during(clock, GameStage.CHOOSING)
    if id != clock.mover:
        raise NotOffered(
            f"{clock.name(clock.mover)} won the bid, and picks who goes first.", "Wait for that."
        )
    if first not in (seats := clock.remaining):
        raise IllegalChoice("That is not one of the game's players.", "Pick one who is still playing.")
    at = seats.index(first)
    return replace(_onward(clock, GameStage.MOVING, first), order=(*seats[at:], *seats[:at]))


def resign(clock: Clock, id: int) -> Clock:
    """Leave the game. Play moves on if it was waiting, and a vote is counted again among the rest.

    A player who is left alone is asked whether to end it, as that opens their books too.
    """
    _playing(clock, id)
    _during(clock, GameStage.JOINING, GameStage.MOVING, GameStage.ECONOMY, GameStage.CHOOSING)
    if clock.stage is GameStage.JOINING:
        return replace(clock, players=tuple(player for player in clock.players if player.id != id))
    players = tuple(replace(one, resigned=True) if one.id == id else one for one in clock.players)
    clock = replace(
        clock, players=players, handed_in=tuple(other for other in clock.handed_in if other != id)
    )
    if not clock.remaining:
        return _ended(clock)
    if clock.mover == id and clock.stage is GameStage.CHOOSING:
        winner = _highest(clock, {player.id: player.bid for player in players})
        clock = replace(_onward(clock, GameStage.CHOOSING, winner), winner=winner)
    elif clock.mover == id:
        passed = _next_move(clock)
        stuck = passed.stage is GameStage.ECONOMY and clock.phase > MOST_PHASES
        clock = _onward(clock, GameStage.MOVING, clock.remaining[-1]) if stuck else passed
    clock = _counted(clock)
    if len(clock.remaining) == 1 and clock.stage is not GameStage.ENDED:
        return replace(clock, vote=_UNPROPOSED_END, moves=clock.moves + 1)
    return clock


def propose(clock: Clock, id: int, motion: Motion) -> Clock:
    """Ask every remaining player to agree. Whoever asks has."""
    _playing(clock, id)
    _during(clock, GameStage.MOVING, GameStage.ECONOMY, GameStage.CHOOSING)
    if motion is Motion.REOPEN and not clock.last_order:
        raise NotOffered(
            "Only the last Economic Phase can be reopened, before the next opens.", "Use an adjustment."
        )
    if clock.vote and clock.vote.motion is not motion:
        raise NotOffered("The players are voting on something else.", "Agree to that, or decline it, first.")
    return agree(replace(clock, vote=clock.vote or GameVote(motion)), id, motion)


def agree(clock: Clock, id: int, motion: Motion) -> Clock:
    """Agree to the motion that is open. With the last player's, it is carried out."""
    agreed = _open_vote(clock, id, motion).agreed
    return _counted(replace(clock, vote=GameVote(motion, tuple(dict.fromkeys((*agreed, id))))))


def _open_vote(clock: Clock, id: int, motion: Motion) -> GameVote:
    _playing(clock, id)
    if clock.vote is None or clock.vote.motion is not motion:
        raise NotOffered("That vote is over.", "Look at the game's board.")
    return clock.vote


def decline(clock: Clock, id: int, motion: Motion) -> Clock:
    _open_vote(clock, id, motion)
    return replace(clock, vote=None)


def _counted(clock: Clock) -> Clock:
    if clock.vote is None or not set(clock.remaining) <= set(clock.vote.agreed):
        return clock
    if clock.vote.motion is Motion.END:
        return _ended(clock)
    was = (
        Interruption(clock.winner, clock.order, clock.turn, clock.mover)
        if clock.stage is GameStage.MOVING
        else None
    )
    return replace(_economy(clock), phase=clock.phase - 1, order=clock.last_order, interrupted=was)


def _ended(clock: Clock) -> Clock:
    return replace(_onward(clock, GameStage.ENDED), vote=None, last_order=(), interrupted=None)


def check(clock: Clock) -> None:
    """Refuse a clock from a file whose players and places do not agree."""
    ids = [player.id for player in clock.players]
    was = clock.interrupted
    orders = [clock.order, *([clock.last_order] if clock.last_order else []), *([was.order] if was else [])]
    sound = len(set(ids)) == len(ids) and (was is None or was.mover in was.order)
    if clock.stage not in (GameStage.JOINING, GameStage.ENDED):
        sound &= all(
            set(clock.remaining) <= set(order) <= set(ids) and len(set(order)) == len(order)
            for order in orders
        )
        sound &= bool(clock.remaining) and set(clock.waiting) <= set(clock.remaining)
        sound &= not clock.last_order or clock.phase > 1
        sound &= bool(clock.last_order) or not (clock.vote and clock.vote.motion is Motion.REOPEN)
    if not sound:
        raise IllegalChoice("The game's order does not agree with its players.", "Export the campaign again.")
