"""The rules of a kept character's sheet."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.burn_bryte.keeping import KEEPING
from bot.burn_bryte.narration.abilities import ability_page
from bot.burn_bryte.narration.sheets import character_sheet, story_page
from bot.burn_bryte.rules.enums import DIE_SIZES, AbilityEffect, Skill
from bot.burn_bryte.rules.model.content import Ability, Library, ReadyMade
from bot.burn_bryte.rules.setup import belongings
from bot.burn_bryte.rules.setup.belongings import StoryEvent, StoryPath, Wear, from_plan, from_ready_made
from bot.burn_bryte.rules.sheets import abilities, argent, details, rolls, skills, story, updates
from bot.burn_bryte.rules.sheets.events import read_events, written
from bot.burn_bryte.rules.sheets.updates import updated_character
from bot.burn_bryte.rules.validation.library import ability_faults
from bot.content.library import merge
from bot.games import BURN_BRYTE
from bot.rules.core.commands import Command, complete
from bot.rules.core.dice import SealedDice
from bot.rules.core.prompts import Number, OneOf, SomeOf
from bot.rules.core.refusals import IllegalChoice, Refusal
from bot.store.readback import checked
from tests.burn_bryte.rules.table import Table

LIBRARY = BURN_BRYTE.bundled
KAEL = from_ready_made(LIBRARY, LIBRARY.characters[0])
SHIP = from_plan(LIBRARY.modules, LIBRARY.ships[0], "Heron")


def send(form, **values):
    return form.apply(complete([form.action], Command(form.action.name, values))).character


@pytest.mark.parametrize(
    ("typed", "total"),
    [("", 100), ("2,500", 2500), ("+2 500", 2600), ("− 40", 60), ("1.000 argent", 1000), ("１２", 12)],
)
def test_argent_is_read_as_people_type_it(typed, total):
    assert argent.adjusted(100, typed) == total


@pytest.mark.parametrize("typed", ["2.5", "lots", "-101", "9" * 12, "1,23"])
def test_any_other_amount_is_refused(typed):
    with pytest.raises(Refusal):
        argent.adjusted(100, typed)


def test_an_event_keeps_its_gain_when_moved_or_reworded():
    path = StoryPath("Salvage", (StoryEvent("Fnd it", done=True, gained="Melee d6"), StoryEvent("Sell it")))
    form = story.path_form(replace(KAEL, path=path), path)
    assert send(form).path == path
    assert send(form, events="Find it\nSell it").path.events[0].gained == "Melee d6"
    assert [one.done for one in send(form, events="Go\nSell it\nFnd it").path.events] == [False, False, True]
    assert not send(form, events="Sell it").path.events[0].done


def test_a_roll_never_has_under_two_dice_and_points_stop_at_livability():
    lucky = replace(
        KAEL, abilities=(Ability(name="Luck", effect=AbilityEffect.MODIFIER),), nova_ticks=DIE_SIZES, nova=3
    )
    rolled = rolls.roll(lucky, Skill.MELEE, 2, SealedDice(bytes(32), 0), 3)
    assert len(rolled.dice.faces) == 2 and rolled.character == lucky
    assert rolls.roll(lucky, Skill.MELEE, 2, SealedDice(bytes(32), 0), 4).character.nova == 4
    assert rolls.roll(KAEL, Skill.DECORUM, 2, SealedDice(bytes(32), 0), 3, 12).character.nova_ticks == (4,)


def test_each_extra_point_mends_more_of_the_mi():
    mend = Ability(name="Mend", effect=AbilityEffect.REPAIR, amount=2, most_cost=3)
    spent = rolls.spend(replace(KAEL, nova=3), mend, 2, replace(SHIP, mi_damage=5))
    assert (spent.character.nova, spent.ship.mi_damage) == (1, 1)


def test_a_refitted_ship_keeps_its_wear_through_renamed_and_reordered_rooms():
    at = next(n for n, module in enumerate(SHIP.modules) if module and module.ammunition)
    wear = tuple(Wear(True, 1) if n == at else Wear() for n in range(len(SHIP.wear)))
    rooms = [replace(room, name="Tubes") if n == at else room for n, room in enumerate(SHIP.plan.rooms)]
    library = replace(LIBRARY, ships=(replace(SHIP.plan, rooms=tuple(rooms[::-1]), mi_health=2),))
    new = updates.updated_ship(replace(SHIP, wear=wear, mi_damage=5), library)
    assert (new.name, new.wear, new.mi_health) == ("Heron", wear[::-1], 1)


def test_the_library_replaces_no_ability_that_was_changed_by_hand_and_returns_nothing_given_up():
    own = replace(send(abilities.limits_form(KAEL, KAEL.abilities[0]), uses=2), items=())
    assert updates.updated_character(own, LIBRARY) == own


def answer(field, random):
    if isinstance(field, Number):
        return random.randint(field.least, field.most)
    if isinstance(field, OneOf):
        return random.choice(field.choices).value
    if isinstance(field, SomeOf):
        return tuple(one.value for one in random.sample(field.choices, random.randint(0, min(3, field.most))))
    return random.choice(["", "", "1", "1-3", "a: b\nc", f"x{random.randrange(99)}", "🚀" * field.longest])


def test_any_run_of_forms_leaves_a_sound_sheet():
    random, character, accepted = Random(1), KAEL, 0
    for _ in range(600):
        one = random.choice(character.abilities)
        makers = [
            lambda each: details.about_form(each, in_battle=False),
            details.vitals_form,
            details.conditions_form,
            skills.skills_form,
        ]
        forms = [make(character) for make in (*makers, argent.argent_form, story.new_path_form)]
        forms += [make(character, one) for make in (abilities.effect_form, abilities.limits_form)]
        forms += [abilities.ability_form(character, old) for old in (None, one)]
        forms += [story.advance_form(character, LIBRARY)]
        forms += [story.path_form(character, character.path)] if character.path else []
        form = random.choice(forms)
        assert 0 < len(form.action.fields) <= 5
        assert all(len(getattr(field, "choices", ())) <= 25 for field in form.action.fields)
        try:
            character = send(form, **{field.name: answer(field, random) for field in form.action.fields})
        except Refusal:
            continue
        accepted += 1
        checked(character, "the sheet")
        assert not skills.missing_sizes(character) and not any(ability_faults(one))
        assert character_sheet(character) and story_page(character) and ability_page(one)
    assert accepted > 200


def _with_reward(reward):
    plain = replace(KAEL, skills={Skill.MELEE: 12})
    return replace(plain, path=StoryPath("Debt", (StoryEvent("Meet Marn", reward),)))


@pytest.mark.parametrize(
    ("reward", "die", "purse"),
    [
        ("raise Streetwise", 6, 0),
        ("Increase your streetwise skill by one die size.", 6, 0),
        ("Increase the die size of your Streetwise skill by 1.", 6, 0),
        ("+1 Streetwise and 2,000 Argent", 6, 2000),
        ("gain 500 argent", 4, 500),
        ("You gain 2,000 argent.", 4, 2000),
        ("a friend, and 500 Argent", 4, 500),
        ("a favour from Marn", 4, 0),
    ],
)
def test_an_event_gives_its_written_reward(reward, die, purse):
    form = story.advance_form(_with_reward(reward), LIBRARY)
    edit = form.apply(complete([form.action], Command("advance")))
    assert (edit.character.die(Skill.STREETWISE), edit.character.argent) == (die, purse)
    (event,) = edit.character.path.events
    assert event.done and event.gained and ("for your GM" in edit.told) == reward.startswith("a f")


@pytest.mark.parametrize(
    ("reward", "said"),
    [
        ("raise Knowledge or Perception", "raises Knowledge or Perception"),
        ("Increase the die size of your Stealth, Power, or Suavity skill by 1.", "Stealth, Power or Suavity"),
        ("Increase the die size of one of your Social Skills by 1.", "Deception, Decorum"),
        ("raise any skill", "raises a skill"),
        ("Select one special ability from your Species.", "Which ability"),
        ("raise Stealth or gain 500 Argent", "cannot tell"),
        ("lose 500 Argent", "cannot tell"),
        ("-500 Argent", "cannot tell"),
        ("raise Streetwise twice", "cannot tell"),
        ("raise Knowlege", "cannot tell"),
        ("Overcharg", "cannot tell"),
        ("500 argnet", "cannot tell"),
        ("If you spare them, raise Empathy. If not, gain 2,000 Argent.", "cannot tell"),
        ("a Mental or Social skill", "Computers, .*Suavity"),
        ("raise Melee", "already d12"),
    ],
)
def test_an_event_is_not_done_without_its_reward(reward, said):
    with pytest.raises(IllegalChoice, match=said):
        send(story.advance_form(_with_reward(reward), LIBRARY))


def test_the_form_asks_which_skill_and_the_rest_of_the_reward_comes_with_it():
    form = story.advance_form(_with_reward("raise Knowledge or Perception, and 300 Argent"), LIBRARY)
    assert form.action.fields[1].label == "Raise which: Knowledge or Perception?"
    after = send(form, skill="perception")
    assert (after.die(Skill.PERCEPTION), after.die(Skill.KNOWLEDGE), after.argent) == (6, 4, 300)


def test_a_misspelt_ability_is_asked_about_unless_its_kind_is_given():
    plain = replace(KAEL, abilities=())
    with pytest.raises(IllegalChoice, match="Did you mean Overcharge") as refusal:
        story.advance(plain, LIBRARY, ability="Overcharg")
    assert refusal.value.guesses == (("Overcharge", "Overcharge"),)
    assert story.advance(plain, LIBRARY, ability="Overcharg", kind="nova").ability == "Overcharg"
    assert story.advance(plain, LIBRARY, ability="Tail whip").ability == "Tail whip"


@pytest.mark.parametrize(
    ("typed", "events"),
    [
        ("Arrive by 10:30: raise Medicine", [("Arrive by 10:30", "raise Medicine")]),
        ("Arrive by 10:30", [("Arrive by 10:30", "")]),
        ("Reach Deck 3:50 Argent", [("Reach Deck 3", "50 Argent")]),
        ("Meet Dr. Imre - the doctor: 300 Argent", [("Meet Dr. Imre - the doctor", "300 Argent")]),
        ("Meet Dr. Imre - the doctor", [("Meet Dr. Imre - the doctor", "")]),
        ("Act 1: the heist - 300 Argent", [("Act 1: the heist", "300 Argent")]),
        ("Claim the reward: 500 Argent", [("Claim the reward", "500 Argent")]),
        (
            "Find it (raise Stealth)\nSell it, 20 Argent",
            [("Find it", "raise Stealth"), ("Sell it", "20 Argent")],
        ),
        ("Find it\n  a map\nSell it\nReward:\na friend", [("Find it", "a map"), ("Sell it", "a friend")]),
        ("| Event | Reward |\n|---|---|\n| 1 | Win 3:1 | a map |", [("Win 3:1", "a map")]),
        (
            "Exile\nA path about this: loss.\n1st Event\nGo\nCompletion: Choose:\nRun.\nHide.\n"
            "Reward: If you ran, raise Power\nIf you hid, raise Stealth\nAttributes",
            [("Go", "If you ran, raise Power; If you hid, raise Stealth")],
        ),
        ("1. Find it -> a new friend", [("Find it", "a new friend")]),
        ("Find it. Reward: a new friend", [("Find it", "a new friend")]),
        (
            "Find it\nraise Stealth\n500 Argent\nSell it",
            [("Find it", "raise Stealth; 500 Argent"), ("Sell it", "")],
        ),
        (
            "Find it\n- Reward: a map\nSell it\nReward - 20 Argent",
            [("Find it", "a map"), ("Sell it", "20 Argent")],
        ),
        (
            "1st Event: Set Out\nCompletion: You leave home: at last.\nReward: Increase a skill by 1.\n\n"
            "2nd, 3rd, or 4th Event: Lost\nCompletion: You stray.Reward: Select one ability.\n"
            "**5th Event: Home**\nCompletion: You return.\n**Reward:** You gain 2,000 argent.",
            [
                ("Set Out", "Increase a skill by 1."),
                ("Lost", "Select one ability."),
                ("Home", "You gain 2,000 argent."),
            ],
        ),
    ],
)
def test_events_are_read_as_they_are_typed_or_pasted_and_as_the_form_writes_them_back(typed, events):
    read = read_events(typed)
    assert [(event.text, event.reward) for event in read] == events
    assert read_events("\n".join(map(written, read)), read) == read


def test_a_homebrew_character_brings_a_species_and_a_culture():
    entry = msgspec.convert({"name": "Oru", "species": "Glean", "culture": "Open, poor"}, ReadyMade)
    made = belongings.from_ready_made(LIBRARY, entry)
    assert (made.species, made.culture) == ("Glean", "Open, poor")
    assert updated_character(replace(KAEL, culture="Mine"), LIBRARY, entry).species == "Glean"
    assert updated_character(replace(KAEL, culture="Mine"), LIBRARY, entry).culture == "Mine"
    table = Table(crew=("Oru",), library=merge(LIBRARY, Library(characters=(entry,))))
    offer = next(iter(KEEPING.save_offers(table.battle, ())))
    assert offer.make(None).species == "Glean"


def test_a_reward_that_is_picked_takes_the_place_of_the_written_one():
    after = send(story.advance_form(_with_reward("raise Streetwise"), LIBRARY), skill="stealth")
    assert (after.die(Skill.STREETWISE), after.die(Skill.STEALTH)) == (4, 6)
