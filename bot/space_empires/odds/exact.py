"""Exact odds: the real rules walked as a Markov chain, whose states are the battle between two dice.

Rounds that are alike share their states, so the chain has loops and stays small. Chance is then passed along
it one real round at a time, which keeps the cap on rounds exact too.
"""

from collections import defaultdict, deque
from collections.abc import Hashable
from math import fsum
from operator import attrgetter

from msgspec.structs import astuple, replace

from bot.space_empires.odds.branching import branches
from bot.space_empires.odds.outcomes import FightResult, ending_of
from bot.space_empires.odds.pausing import Paused, pause
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.flow.alike_rounds import first_alike_round
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, Owner

_NOT_PLAIN = ("units", "deck", "table", "militia", "options", "sides", "allies", "groups", "waves", "pending")
"""The first five never change once the battle has begun. The key has the others in another form."""
_plain_fields = attrgetter(*(name for name in Battle.__struct_fields__ if name not in _NOT_PLAIN))

_NEGLIGIBLE = 1e-15
_MOST_DOUBT = 1e-7
_GROUND = 1000
"""Added to the number of a round on the ground, so that it comes after every round in space."""
_WORK_A_TRY = 12
"""What a try costs in time and memory before its Groups, each of which costs 1."""
_WORK_A_DIE = 6
_LONGEST_RUN = 24
"""Of dice with no pause between them. Each doubles the tries."""
_WORK_A_STATE = 50
"""Two tries with a dozen Groups."""

Step = tuple[int, float, int]
"""The next state, its chance, and the rounds that pass, or `_GROUND` and the round if the troops land."""


class _TooLargeError(Exception):
    pass


def solve(battle: Battle, most_states: float) -> dict[FightResult, float] | None:
    """Return the chance of each ending of a simulated battle, or None past about `most_states`."""
    try:
        return _Chain(battle.options.round_cap, most_states * _WORK_A_STATE).endings(pause(battle.copy()))
    except _TooLargeError:
        return None


def _clock(battle: Battle) -> int:
    return battle.round + (_GROUND if battle.phase is Phase.GROUND else 0)


class _Chain:
    def __init__(self, round_cap: int, most_work: float) -> None:
        self._cap, self._work_left = round_cap, most_work
        self._numbers: dict[Hashable, int] = {}
        self._groups: dict[Hashable, int] = {}
        self._owners: list[Owner] = []
        self._steps: list[list[Step]] = []
        self._endings: dict[int, FightResult] = {}
        self._openers: dict[int, Paused] = {}
        """The states in which a round's first die is rolled."""
        self._unexplored: deque[tuple[int, Paused, list[int]]] = deque()

    def endings(self, start: Paused) -> dict[FightResult, float]:
        clock = _clock(start.battle)
        self._rewind(start.battle)
        arrivals: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
        arrivals[clock][self._number(start, [], [])] = 1.0
        found: defaultdict[FightResult, float] = defaultdict(float)
        order: list[int] = []
        while arrivals:
            clock = min(arrivals)
            arrived = arrivals.pop(clock)
            if self._openers:
                arrived = self._in_round(arrived, clock % _GROUND)
            if self._unexplored or not order:
                self._explore()
                order = self._in_order()
            chances = [0.0] * len(order)
            for state, chance in arrived.items():
                chances[state] = chance
            self._pass_on(chances, order, clock, arrivals)
            for state, ending in self._endings.items():
                if chances[state]:
                    found[ending] += chances[state]
        whole = fsum(found.values())
        if whole < 1 - _MOST_DOUBT:
            raise _TooLargeError
        return {ending: chance / whole for ending, chance in found.items()}

    def _pass_on(
        self,
        chances: list[float],
        order: list[int],
        clock: int,
        later: defaultdict[int, defaultdict[int, float]],
    ) -> None:
        """Pass each state's chance on to the end of one round."""
        steps = self._steps
        for state in order:
            if (chance := chances[state]) > _NEGLIGIBLE:
                for after, share, rounds in steps[state]:
                    if rounds:
                        later[rounds if rounds >= _GROUND else clock + rounds][after] += chance * share
                    else:
                        chances[after] += chance * share

    def _in_round(self, arrived: dict[int, float], now: int) -> defaultdict[int, float]:
        """Return the states as they are in this round: the last one is like no other.

        A state that cannot be told that it is in the last round is dropped, and counts as doubt.
        """
        found: defaultdict[int, float] = defaultdict(float)
        for state, chance in arrived.items():
            battle = (fight := self._openers[state]).battle
            if battle.round == now or max(battle.round, now) < self._cap:
                found[state] += chance
            elif now == self._cap and battle.round >= first_alike_round(battle):
                last = battle.copy()
                last.round = now
                found[self._number(fight._replace(battle=last), [], [])] += chance
        return found

    def _explore(self) -> None:
        while self._unexplored:
            state, fight, numbers = self._unexplored.popleft()
            before, steps = _clock(fight.battle), self._steps[state]
            for after, chance in branches(fight):
                self._work_left -= _WORK_A_TRY + len(numbers) + _WORK_A_DIE * len(after.faces)
                if self._work_left < 0 or len(after.faces) > _LONGEST_RUN:
                    raise _TooLargeError
                if after.faces:
                    continue
                now = _clock(after.battle)
                rounds = 0 if not after.sides else now if now >= _GROUND > before else max(0, now - before)
                if rounds:
                    self._rewind(after.battle)
                number = self._number(after, fight.battle.groups, numbers)
                steps.append((number, chance, rounds))
                if rounds and number not in self._openers:
                    self._openers[number] = after

    def _rewind(self, battle: Battle) -> None:
        """Number its round as the first that is like it, so that it meets the states of that one."""
        if battle.round < self._cap:
            battle.round = min(battle.round, first_alike_round(battle))

    def _number(self, fight: Paused, earlier: list[Group], earlier_numbers: list[int]) -> int:
        """Return a state's number, adding it if it is new. Most of its Groups are as they were `earlier`."""
        battle = fight.battle
        if not fight.sides:
            key = ending_of(battle)
            if (state := self._numbers.setdefault(key, len(self._steps))) == len(self._steps):
                self._steps.append([])
                self._endings[state] = key
            return state
        if len(earlier) == len(battle.groups):
            pairs = zip(battle.groups, earlier, earlier_numbers, strict=True)
            groups = [
                number if now == then else self._group_number(battle, now) for now, then, number in pairs
            ]
        else:
            groups = [self._group_number(battle, group) for group in battle.groups]
        owners = map(
            self._owner_number, (*battle.sides, *battle.allies.values()) if battle.allies else battle.sides
        )
        whole = (*_plain_fields(battle), len(battle.waves), len(battle.pending), *owners, *groups)
        if (state := self._numbers.setdefault(whole, len(self._steps))) == len(self._steps):
            self._steps.append([])
            self._unexplored.append((state, fight, groups))
        return state

    def _group_number(self, battle: Battle, group: Group) -> int:
        if group.promoted and not (group.count or battle.cards.can_act or group.design.missile):
            group = replace(group, promoted=False, experience=group.experience - 1)  # It died with its ships.
        return self._groups.setdefault(astuple(group), len(self._groups))

    def _owner_number(self, owner: Owner) -> int:
        try:
            return self._owners.index(owner)
        except ValueError:
            self._owners.append(owner)
            return len(self._owners) - 1

    def _in_order(self) -> list[int]:
        """Return the states, each before all that can follow it in the same round."""
        waits_for = [0] * len(self._steps)
        for steps in self._steps:
            for after, _, rounds in steps:
                if not rounds:
                    waits_for[after] += 1
        order = [state for state, count in enumerate(waits_for) if not count]
        for state in order:
            for after, _, rounds in self._steps[state]:
                if not rounds:
                    waits_for[after] -= 1
                    if not waits_for[after]:
                        order.append(after)
        if len(order) < len(waits_for):
            raise _TooLargeError  # Dice that can be rolled for ever within a round.
        return order
