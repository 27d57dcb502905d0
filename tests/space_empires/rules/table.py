"""A battle on the table, played through the ruleset's public functions."""

from bot.content.library import bundled
from bot.rules.core.commands import Command
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, SEATS, Pace, Terrain, Zone
from bot.space_empires.rules.model.events import Fired
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Content, DefendedColony, Scenario

CONTENT = bundled("space-empires", Content)
A, D = ATTACKER, DEFENDER
EVERY, ROUND, STANDING = Pace.EVERY_CHOICE, Pace.EACH_ROUND, Pace.STANDING


class Loaded:
    """Shows the given faces, and then 10s, which miss."""

    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, sides):
        return self.left.pop(0) if self.left else 10


class Table:
    """Starts with both fleets revealed, before the first round. Experience is off unless asked for."""

    def __init__(self, attacker, defender, pace=ROUND, *, ready=True, content=CONTENT, **options):
        options.setdefault("experience", False)
        options["terrain"] = tuple(map(Terrain, options.get("terrain", ())))
        if isinstance(options.get("colony"), int):
            options["colony"] = DefendedColony(cp=options["colony"])
        self.events = []
        scenario = Scenario(name="test", attacker=attacker, defender=defender, pace=pace, **options)
        self.state = RULES.start(content, scenario, self.events)
        if ready:
            self.ready()

    def ready(self):
        return [event for seat in SEATS for event in self.do(seat, "ready")]

    def _run(self, function, seat, action, faces, values):
        dice, new = Loaded(faces), []
        function(self.state, seat, Command(action, values), dice, new)
        assert not dice.left, f"{dice.left} were never rolled"
        self.events += new
        return new

    def do(self, seat, action, *faces, **values):
        return self._run(RULES.apply, seat, action, faces, values)

    def edit(self, action, *faces, seat=PUBLIC, **values):
        return self._run(RULES.edit, seat, action, faces, values)

    def go(self, *faces):
        """Everyone who is waited on confirms, and the dice fall as given."""
        *others, last = [prompt.seat for prompt in self.waits()]
        return [event for seat in others for event in self.do(seat, "go")] + self.do(last, "go", *faces)

    def waits(self):
        return [prompt for prompt in RULES.prompts(self.state) if prompt.wait]

    def actions(self):
        (prompt,) = self.waits()
        return {action.name: action for action in prompt.actions}

    def choices(self, seat, action, field):
        offered = [
            a for p in RULES.prompts(self.state) if p.seat == seat for a in p.actions if a.name == action
        ]
        return [choice.value for f in offered[0].fields if f.name == field for choice in f.choices]

    def view(self, seat=PUBLIC):
        return RULES.view(self.state, seat)

    def tokens(self, mark, seat=PUBLIC):
        return [token for side in self.view(seat).sides for token in side.tokens if token.mark == mark]

    def zones(self, mark):
        return {token.zone.value: token.count for token in self.tokens(mark)}

    def token(self, mark):
        return next(token for token in self.tokens(mark) if token.zone not in (Zone.LOST, Zone.RETREATED))

    def seen(self, kind):
        return only(self.events, kind)

    @property
    def result(self):
        return self.view().result


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]


def volleys(events, mark=None, round=None):
    return [e for e in only(events, Fired) if mark in (None, e.firer.mark) and round in (None, e.round)]


def first_volley(attacker, defender, mark="A1", **options):
    return volleys(Table(attacker, defender, **options).go(), mark)[0]


def needs(attacker, defender, mark="A1", **options):
    """The to-hit number of a Group's first shot."""
    return first_volley(attacker, defender, mark, **options).to_hit


def order_of_fire(attacker, defender, **options):
    return [event.firer.mark for event in volleys(Table(attacker, defender, **options).go(), round=1)]
