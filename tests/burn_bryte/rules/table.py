"""A Burn Bryte battle on a test's table, played through the ruleset with scripted dice."""

from bot.burn_bryte.rules.enums import AbilityEffect, Body, Rating, Reach, Side, Skill
from bot.burn_bryte.rules.model.content import Ability, Deployment, Library, ReadyMade, Scenario, StatBlock
from bot.burn_bryte.rules.model.lookup import place_named
from bot.burn_bryte.rules.ruleset import GAME, RULES
from bot.burn_bryte.rules.setup import crew
from bot.burn_bryte.rules.sheets import things
from bot.content.library import bundled, merge
from bot.rules.core.commands import Command, offered
from bot.rules.core.seats import GM
from tests.scripted import Scripted

BUNDLED = bundled(GAME, Library)

PASS = (1, 2)
FAIL = (1, 1)


def _character(name):
    return ReadyMade(name=name, skills=dict.fromkeys(Skill, 8))


# The tests' own entries, so that tuning the bundled ones breaks no rule's test.
LIBRARY = merge(
    BUNDLED,
    Library(
        characters=tuple(map(_character, ("Ann", "Bob", "Cyd"))),
        abilities=(
            Ability(name="Hack", effect=AbilityEffect.INVADE, amount=2, summons="Bug"),
            Ability(name="Big gun", effect=AbilityEffect.ATTACK, amount=2, cost=2),
        ),
        enemies=(
            StatBlock(name="Gun", health=3, speed=0, reach=Reach.BOTH),
            StatBlock(name="Heavy", health=9, speed=0, damage=2, reach=Reach.BOTH, ability="Big gun"),
            StatBlock(name="Dart", health=1, speed=1, reach=Reach.NEAR),
            StatBlock(name="Barge", health=1, speed=0, troops="Thug", troop_count=2),
            StatBlock(name="Hacker", health=3, speed=0, attacks=0, reach=Reach.BOTH, ability="Hack"),
            StatBlock(name="Rock", health=9, speed=0, attacks=0, reach=Reach.BOTH),
            StatBlock(name="Beast", body=Body.SPACE_CREATURE, health=2, speed=0),
            StatBlock(name="Thug", body=Body.CREATURE, health=3),
            StatBlock(name="Bug", body=Body.INTRUDER, health=3),
        ),
        allies=tuple(
            StatBlock(name=rating.title(), rating=rating, health=3, shields=0, speed=1, ability="Big gun")
            for rating in Rating
        ),
    ),
)


def enemy(name, place="", **more):
    return Deployment(name=name, place=place, **more)


def ally(name="Standard", place="port near"):
    return Deployment(name=name, side=Side.ALLY, place=place)


class Table:
    """Opens on phase 2 of round 1, with no Collapse Points and no shields unless it is told otherwise.

    Its allies are played by hand.
    """

    def __init__(
        self, *forces, crew=("Ann",), collapse=0, shields=0, begin="phase 2", library=LIBRARY, **more
    ):
        self.events = []
        scenario = Scenario(name="test", forces=forces, crew=crew, **more)
        self.battle = RULES.start(library, scenario, self.events)
        self.battle.collapse, self.battle.ship.shields = collapse, shields
        for each in self.battle.allies:
            each.by_hand = True
        if begin:
            self.begin(declare=begin != "phase 1")

    def begin(self, declare=True):
        """Leave the lobby, and accept the enemies' first declarations."""
        events = self.gm("begin")
        return events + self.gm("declare") if declare and "declare" in self.actions(GM) else events

    def __getitem__(self, name):
        """A character by name, or a token by mark."""
        return self.battle.find(name) or next(mate for mate in self.battle.crew if mate.name == name)

    def seat(self, name):
        return GM if name == GM else self[name].seat

    def room(self, name):
        return next(room for room in self.battle.ship.rooms if room.plan.name == name)

    def put(self, name, place):
        self[name].place = place_named(self.battle, place)

    def where(self, name):
        return self.battle.place_name(self[name].place)

    def equip(self, name, kind):
        given = things.restock(crew.record(self[name]), kind)
        self[name].items = list(given.items)

    def actions(self, name):
        return {action.name: action for action in offered(RULES.prompts(self.battle), self.seat(name))}

    def choices(self, name, action, field="deed"):
        found = self.actions(name).get(action)
        fields = found.fields if found else ()
        return [choice.label for each in fields if each.name == field for choice in each.choices]

    def quick(self):
        return [action for prompt in RULES.prompts(self.battle) for action in prompt.actions if action.quick]

    def waits(self):
        return {prompt.seat: prompt.wait for prompt in RULES.prompts(self.battle) if prompt.wait}

    def _give(self, run, seat, action, name, dice, values):
        """A value may be a choice's label, or part of one. Every scripted die must be rolled."""
        for field in action.fields if action else ():
            choices, typed = getattr(field, "choices", ()), values.get(field.name)
            if isinstance(typed, str) and all(choice.value != typed for choice in choices):
                values[field.name] = next((each.value for each in choices if typed in each.label), typed)
        script, before = Scripted(*dice), len(self.events)
        run(self.battle, seat, Command(name, values), script, self.events)
        assert not script.left, f"{script.left} were never rolled"
        return self.events[before:]

    def do(self, actor, action, /, *dice, **values):
        return self._give(
            RULES.apply, self.seat(actor), self.actions(actor).get(action), action, dice, values
        )

    def gm(self, action, /, *dice, **values):
        return self.do(GM, action, *dice, **values)

    def edit(self, name, /, *dice, **values):
        action = next((each for each in RULES.edits(RULES.view(self.battle, GM)) if each.name == name), None)
        return self._give(RULES.edit, GM, action, name, dice, values)

    def resolve(self, *dice):
        """End phase 2 if it is still open, and play phase 3."""
        if "advance" in self.actions(GM):
            self.gm("advance")
        return self.gm("resolve", *dice)

    def next_round(self, *dice):
        events = self.resolve(*dice)
        self.gm("declare")
        return events

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.seen(kind)[-1]


PORT_LASER, STARBOARD_LASER, MISSILES = "fire.2", "fire.3", "fire.5"
