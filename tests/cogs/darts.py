"""A whole third game, as small as one can be: two sides throw a die in turn, and race to a score."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game_api.game import Forecast, Game
from bot.game_api.keeping import Keeping
from bot.game_api.setup import Option, Setup
from bot.rules.core import entries
from bot.rules.core.commands import Command
from bot.rules.core.dice import Die
from bot.rules.core.events import Event, RoundClosed
from bot.rules.core.prompts import Action, Preview, Prompt
from bot.rules.core.ruleset import Outcome
from bot.rules.core.seats import Role, Seat
from tests.cogs.conftest import BLANK

SEATS = ("red", "blue")


class Match(entries.BaseScenario, frozen=True):
    goal: int = 20


class Library(entries.Content, frozen=True):
    scenarios: tuple[Match, ...] = ()


class State(Struct):
    goal: int
    scores: tuple[int, int] = (0, 0)
    throws: int = 0


class Thrown(Event, frozen=True):
    seat: str
    face: int

    def dice(self):
        return (Die(6, self.face),)


class RoundEnded(RoundClosed[State], frozen=True):
    pass


class Rules:
    state_type = view_type = State
    content_type = Library
    event_types = (Thrown, RoundEnded)

    def check(self, anything):
        pass

    check_state = check

    def start(self, content, scenario, sink):
        return State(scenario.goal)

    def seats(self, state):
        return [Seat(seat, seat.title(), Role.SIDE) for seat in SEATS]

    def prompts(self, state):
        throw = Action("throw", "Throw", quick=True)
        asked = Prompt(f"throw {state.throws}", SEATS[state.throws % 2], "Yours", (throw,), wait="a throw")
        return [] if self.outcome(state) else [asked]

    def apply(self, state, seat, command, dice, sink):
        face = dice.roll(6)
        state.scores = tuple(
            score + face * (one == seat) for one, score in zip(SEATS, state.scores, strict=True)
        )
        state.throws += 1
        sink.append(Thrown(seat, face))
        if state.throws % 2 == 0 or self.outcome(state):
            sink.append(RoundEnded(replace(state)))

    def outcome(self, state):
        won = [seat for seat, score in zip(SEATS, state.scores, strict=True) if score >= state.goal]
        return Outcome(f"{won[0].title()} wins", tuple(won)) if won else None

    def view(self, state, seat=None):
        return replace(state)

    assume = view

    def preview(self, view, seat, command):
        return Preview()

    def autopilot(self, view, prompt):
        return Command("throw")

    cautious = autopilot

    def edits(self, view):
        return []

    def settle(self, state):
        return {}


class Narrator:
    def headline(self, view):
        return f"Round {view.throws // 2 + 1}"

    def roster(self, view):
        return f"Red {view.scores[0]}, Blue {view.scores[1]}, first to {view.goal}"

    def turn_of(self, event):
        return getattr(event, "seat", "")

    def tell(self, events):
        return "\n".join(map(self.working, events))

    def working(self, event):
        return f"{event.seat.title()} throws {event.face}" if isinstance(event, Thrown) else ""

    def summary(self, events, view):
        return f"### After {view.throws} throws\n{self.roster(view)}"

    closing = summary

    def tips(self, events, view):
        return []


class Darts(Game):
    bundled = Library(scenarios=(Match(name="pub", title="Pub night"),))


DARTS = Darts(
    id="darts",
    title="Darts",
    pitch="First to the goal.",
    rules=Rules(),
    narrator=Narrator(),
    draw=lambda view: BLANK,
    keeping=Keeping("darts"),
    forecast=Forecast(lambda view: [], lambda results, seat: "Even."),
    setup=Setup(
        autopilots={"Blue": "blue"},
        seats={"red": "who throws first", "blue": "who throws second"},
        options=(Option("goal", "the score to reach", int, 1, 50),),
        configure=lambda content, scenario, given: replace(scenario, goal=given.get("goal", scenario.goal)),
    ),
)
