"""Each published rule against every way of acting.

A way is found in the prompts, and tried with every choice in its form, so a new task joins by itself.
"""

from itertools import product

import pytest

from bot.burn_bryte.rules.actions.tasks.table import ALLY_TASKS, TASKS
from bot.burn_bryte.rules.enums import CATEGORY, RATING_DIE, AbilityEffect, Aim, Category, Skill, Target, Task
from bot.burn_bryte.rules.model.actors import Consent, Item
from bot.burn_bryte.rules.model.content import Ability, Equipment
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.rounds import Moved, Stopped
from bot.burn_bryte.rules.model.events.turns import Rolled, VoteOpened
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.views import clone
from bot.rules.core.commands import Command, offered
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import Table, ally, enemy

AIMED = (AbilityEffect.ATTACK, AbilityEffect.MOVE, AbilityEffect.CONDITION, AbilityEffect.OTHER)
ABILITIES = (
    *(Ability(name=f"Own {effect}", effect=effect, amount=3, cost=0) for effect in AbilityEffect),
    *(Ability(name=f"At {effect}", effect=effect, cost=0, target=Target.ENEMY) for effect in AIMED),
    Ability(name="At all", effect=AbilityEffect.ATTACK, cost=0, target=Target.ENEMIES),
)
RIFLE = Equipment(name="Rifle", damage=5, ranged=True, burst=True, heals=1, shields=2)
SKILLS_TRIED = (Skill.RANGED, Skill.COMPUTERS, "fitting")
INTRUDER, DOCKER = "1", "2"


class Lucky:
    """Dice on which no face repeats."""

    count = 0

    def roll(self, sides):
        self.count += 1
        return self.count % sides + 1


def scene(place="Hold", moved=False):
    """An intruder strikes at the MI, and a barge means to dock. Both are weak enough to give up."""
    forces = enemy("Bug", "MI space", health=1), enemy("Barge", "port near"), enemy("Rock"), ally()
    table = Table(*forces, crew=("Ann", "Bob"))
    table.put("Ann", place)
    table["Ann"].turn.moved, table.battle.advantages = moved, 2
    table["Ann"].abilities = table["A"].abilities = ABILITIES
    table["Ann"].items = [Item(kind=RIFLE)]
    table["Ann"].skills = table["Ann"].skills | {Skill.RANGED: 12}
    assert table[DOCKER].intents[0].aim is Aim.DOCK and table[INTRUDER].intents[0].target == "MI"
    return table


def commands(battle, seat):
    """Every button, every form with every choice, each first order of a queue, and the autopilot's move."""
    for action in offered(RULES.prompts(battle), seat):
        menus = {
            field.name: [
                it.value for it in field.choices if field.name != "skill" or it.value in SKILLS_TRIED
            ]
            for field in action.fields
            if field.name in ("deed", "skill", "target", "aim", "first")
        }
        words = {field.name: "with my rifle" for field in action.fields if field.name == "words"}
        for values in product(*menus.values()):
            yield Command(action.name, dict(zip(menus, values, strict=True)) | words)
    for prompt in RULES.prompts(battle):
        if prompt.seat == seat and prompt.wait:
            yield RULES.autopilot(RULES.view(battle, seat), prompt)


def outcomes(table, name):
    """Each way of acting, as the battle and events after a success and the GM's usual rulings."""
    seat = table.seat(name)
    for command in commands(table.battle, seat):
        battle, events, dice = clone(table.battle), [], Lucky()
        try:
            RULES.apply(battle, seat, command, dice, events)
        except IllegalChoice:
            assert not events and battle == table.battle
            continue
        while battle.rulings or any(mate.turn.proposed for mate in battle.crew):
            prompt = next(it for it in RULES.prompts(battle) if it.seat == GM and it.wait)
            RULES.apply(battle, GM, RULES.autopilot(battle, prompt), dice, events)
        yield command, battle, events


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def touches_the_intruder(table, battle):
    return battle.find(INTRUDER) != table[INTRUDER]


@pytest.mark.parametrize(
    ("name", "place", "moved"), [("Ann", "Port laser", True), ("Ann", "Cockpit", True), ("A", "Hold", False)]
)
def test_nothing_outside_mi_space_touches_an_intruder(name, place, moved):
    table = scene(place, moved)
    for command, battle, events in outcomes(table, name):
        went_in = any(move.place == "MI space" for move in only(Moved, events))
        assert not touches_the_intruder(table, battle) or (went_in and name == "Ann"), command


def test_with_the_jack_broken_no_way_leads_into_mi_space():
    table = scene("MI Jack")
    table.room("MI Jack").damaged = True
    for command, battle, events in outcomes(table, "Ann"):
        inside = battle.crew[0].place == MI_SPACE or touches_the_intruder(table, battle)
        assert not inside or any(roll.task is Task.REPAIR for roll in only(Rolled, events)), command


@pytest.mark.parametrize("place", ["MI Jack", "MI space"])
def test_an_attack_in_mi_space_is_a_mental_or_social_roll_with_no_equipment(place):
    table, tasks = scene(place), set()
    for command, battle, events in outcomes(table, "Ann"):
        hits = [hit for hit in only(Damaged, events) if hit.who.mark == INTRUDER]
        if hits or not battle.find(INTRUDER):
            roll = next(it for it in only(Rolled, events) if not it.target or it.target.mark == INTRUDER)
            tasks.add(roll.task)
            assert CATEGORY[roll.skill] is not Category.PHYSICAL, command
            assert all(hit.source != RIFLE.name and hit.amount < RIFLE.damage for hit in hits), command
            assert place == "MI space" or any(move.place == "MI space" for move in only(Moved, events))
    assert tasks >= {Task.PURGE, Task.IMPROVISE} and (Task.ABILITY in tasks) == (place == "MI space")


def test_again_does_not_carry_a_physical_skill_into_mi_space():
    table = scene("MI Jack")
    table.do("Ann", "improvise", 1, 2, skill="ranged", words="I take aim")
    assert any(name.startswith("again") for name in table.actions("Ann"))
    table.do("Ann", "move", deed="MI space")
    assert not any(name.startswith("again") for name in table.actions("Ann"))


@pytest.mark.parametrize(("name", "place"), [("Ann", "Port laser"), ("Ann", "Cockpit"), ("A", "Hold")])
def test_only_the_pilots_roll_stops_a_docking(name, place):
    table, tasks = scene(place, moved=True), set()
    for _, _, events in outcomes(table, name):
        tasks |= {stop.task for stop in only(Stopped, events) if stop.aim is Aim.DOCK}
    assert tasks == ({Task.EVADE, Task.IMPROVISE} if place == "Cockpit" else set())


@pytest.mark.parametrize(("earlier", "consent"), [(0, Consent.ASK), (1, Consent.ASK), (1, Consent.ALWAYS)])
def test_an_ally_has_one_action_at_complexity_2_and_pays_for_more_only_by_consent(earlier, consent):
    table, rolled = scene(), set()
    table["A"].turn.actions, table.battle.collapse = earlier, 3
    table["Ann"].orders.consent, table["Bob"].orders.consent = Consent.ALWAYS, consent
    for command, battle, events in outcomes(table, "A"):
        rolls, acted = only(Rolled, events), battle.find("A").turn.actions - earlier
        rolled |= {roll.task for roll in rolls}
        assert battle.collapse == 3 and len(only(Moved, events)) <= 1
        if command.action != "by-itself":
            assert all((it.sides, len(it.faces)) == (RATING_DIE["standard"], 2 + earlier) for it in rolls)
        if consent is Consent.ASK:
            assert acted <= 1 - earlier and battle.advantages >= 2, command
        else:
            assert len(only(VoteOpened, events)) >= acted, command
    assert rolled == (set() if earlier and consent is Consent.ASK else set(ALLY_TASKS) - {Task.MOVE})


def test_a_player_who_joins_during_a_vote_must_agree_too():
    table = scene()
    table.do("A", "fire", 1, 2, deed="Barge")
    table.do("A", "improvise", words="We jam them")
    table.gm("fill", count=1)
    assert table.battle.vote.waiting == [mate.mark for mate in table.battle.crew]


def test_the_trials_reach_every_task_that_can_be_aimed_at_those_enemies():
    tried = {
        command.action.partition(".")[0]
        for table in (scene("MI Jack"), scene("Cockpit"), scene("Port laser"))
        for command in commands(table.battle, table.seat("Ann"))
    }
    # These need a boarder, a hazard, a wound, an objective, a docked ship or the GM's call.
    elsewhere = {"fight", "extinguish", "patch", "repair", "heal", "objective", "shake", "shield", "called"}
    assert set(TASKS) - tried - {"dash", "recharge", "hurry"} <= elsewhere
