"""Whatever special a server puts on whatever card, the card is refused or its battles can be finished."""

import os
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.content.reader import read
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.rules.core.refusals import BadContent, Refusal
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.odds.pausing import simulated
from bot.space_empires.rules.enums import Terrain, UnitKind
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.state import Stage
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.specials import closing, fighting, invading, losses, monsters, opening, passive
from bot.space_empires.rules.specials.registry import DEFINITIONS
from bot.space_empires.rules.units.cards import ON_A_GROUP
from bot.space_empires.rules.units.content import Card, CardKind, Content, DefendedColony, Scenario, Unit
from bot.space_empires.rules.units.effects import (
    AddToStat,
    Moment,
    Refit,
    Roll,
    SetStat,
    Special,
    SpecialEffect,
)
from bot.space_empires.rules.validation.cards import card_flaws
from tests.space_empires.rules.table import CONTENT, Table

PASSES = int(os.environ.get("SPECIAL_PASSES", "1"))
ON_A_UNIT = "unit"
SHAPES = [kind for kind in UnitKind if kind not in (UnitKind.MISSILE, UnitKind.DECOY)]
FLEETS = (
    ("2 CA, Tran, 4 Inf", "2 BB, 2 Inf, 2 Mines"),
    ("CV, 2 F, R, SW, Tran, 3 Mar", "Base, 2 SC pd1, Mine, Inf"),
    ("2 BD, MB, TN", "2 DD, MB, R, CO"),
)
SMALL = replace(CONTENT, cards=tuple(card for card in CONTENT.cards if card.kind is CardKind.TERRAIN))


def written(special, kind, random):
    """The card as a server might write it: with what the special needs, and any other keys."""
    effect = {"type": "special", "name": special.name}
    for key, values in {
        "amount": (-2, 1, 3),
        "needs": (5, 10),
        "uses": (1,),
        "on": ("fleet", "others", "enemy", "chosen"),
        "roll": (list(Roll), ["ground"]),
        "against": ({"hull": [1, 1]},),
        "rounds": ([2, 3],),
    }.items():
        if random.random() < (0.7 if key in ("amount", "needs") else 0.25):
            effect[key] = random.choice(values)
    card = {"name": "Widget", "kind": "ability" if kind == ON_A_UNIT else kind, "effects": [effect]}
    if special.unit_kinds:
        card["unit"] = {"name": "Gizmo", "kind": random.choice(special.unit_kinds), "attack": 4}
    if kind != ON_A_UNIT and (special.played_at or kind == "resource" or random.random() < 0.3):
        card["plays"] = [{"moment": special.played_at or random.choice(list(Moment))}]
        if not special.picks_own_groups and random.random() < 0.6:
            among = random.choice(("own", "host", "fleet", "enemy", "own-lost", "lost"))
            card["plays"][0]["choose"] = {"among": among, "one_ship": random.random() < 0.3}
    return msgspec.convert(card, Card)


def battle_with(card, kind, random):
    """A battle with the card where a fleet or scenario would give it, or None if it is refused."""
    if any(card_flaws(Card(name="Widget", effects=card.effects) if kind == ON_A_UNIT else card)):
        return None
    fleets, side = list(random.choice(FLEETS)), random.randrange(2)
    content, options = replace(SMALL, cards=(*SMALL.cards, card)), {}
    if kind == ON_A_UNIT:
        unit = Unit(name="Widget", attack=4, kind=random.choice(SHAPES), effects=card.effects)
        content, fleets[side] = replace(SMALL, units=(*SMALL.units, unit)), f"Widget, {fleets[side]}"
    elif kind is CardKind.SCENARIO:
        options["cards"] = ("Widget",)
    elif kind is CardKind.TERRAIN:
        content, options["terrain"] = replace(SMALL, cards=(replace(card, name="Pulsar"),)), (Terrain.PULSAR,)
    elif kind in (*ON_A_GROUP, CardKind.STATE):
        groups = fleets[side].split(", ")
        groups[random.randrange(len(groups))] += " with Widget"
        fleets[side] = ", ".join(groups)
    else:
        fleets[side] = f"Widget, {fleets[side]}"
    scenario = Scenario(
        name="test",
        attacker=fleets[0],
        defender=fleets[1],
        colony=DefendedColony(cp=3),
        round_cap=8,
        **options,
    )
    try:
        return RULES.start(content, scenario, [])
    except Refusal:
        return None


@pytest.mark.parametrize("special", DEFINITIONS.values(), ids=DEFINITIONS)
def test_a_special_on_any_kind_of_card_is_refused_or_played_to_the_end(special):
    random, played = Random(special.name), []
    for kind in (*CardKind, ON_A_UNIT) * PASSES:
        if battle := battle_with(written(special, kind, random), kind, random):
            played.append(battle)
            fight = simulated(battle)
            for owner in fight.sides:
                owner.ready = True
            advance(fight, FastDice(len(played)), [])
            assert fight.stage is Stage.OVER
    assert len(played) >= 4
    for battle in random.sample(played, PASSES):
        play_out(RULES, battle, RULES.autopilot, FastDice(1), events := [])
        assert RULES.outcome(battle)
        assert NARRATOR.closing(events, RULES.view(battle, "attacker"))
        RULES.check_state(battle)


def test_every_special_has_one_whole_definition():
    modules = (opening, fighting, losses, closing, invading, monsters, passive)
    assert len([special for module in modules for special in module.SPECIALS]) == len(DEFINITIONS)
    assert set(Special) <= set(DEFINITIONS)
    for special in DEFINITIONS.values():
        assert special.does
        assert bool(special.moment) == bool(special.run), special.name
        assert special.run or isinstance(special.name, Special), f"nothing can ask for {special.name}"
        assert special.run or not special.choose, special.name


def homebrew(effect):
    text = f'game = "space-empires"\n[[cards]]\nname = "Widget"\nkind = "technology"\neffects = [{effect}]'
    cards = read(text.encode(), {"space-empires": Content})[1].cards
    return replace(CONTENT, scenarios=(), cards=(*CONTENT.cards, *cards))


def test_a_technology_that_absorbs_mines_does_not_jam_on_troops():
    content = homebrew('{ type = "special", name = "absorb-mines" }')
    table = Table("2 CA", "Widget, 2 BB, 2 Inf", colony=5, content=content)
    play_out(RULES, table.state, RULES.autopilot, FastDice(1), [])
    assert table.result


def test_a_misspelt_special_is_refused_with_the_nearest():
    with pytest.raises(BadContent, match="no special “rerol”") as refusal:
        RULES.check(homebrew('{ type = "special", name = "rerol" }'))
    assert '"reroll"' in refusal.value.instead


def test_each_type_of_effect_still_opens_with_the_keys_that_only_another_type_uses():
    keys = {
        "amount": 1,
        "to": 1,
        "times": "attack",
        "least": 1,
        "most": 2,
        "trait": "unique",
        "mounts": "cloak",
    }
    keys |= {"fitted": "cloak", "needs": 3, "uses": 1, "each_round": True, "stat": "attack"}
    effects = [{"type": kind, **keys} for kind in ("refit", "set", "add")]
    effects.append({"type": "special", "name": "salvo", **keys})
    card = msgspec.convert({"name": "Old", "effects": effects}, Card)
    assert list(map(type, card.effects)) == [Refit, SetStat, AddToStat, SpecialEffect]
    assert not list(card_flaws(card))
    assert msgspec.json.decode(msgspec.json.encode(card))["effects"] == effects


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ('{ type = "addd", stat = "attack" }', "“addd” is not known here. Try add"),
        ('{ stat = "attack" }', "type is missing"),
        ('{ type = "add", amount = 1 }', "stat is missing"),
        ('{ Type = "Add", stat = "attack", amont = 1 }', "“amont” is not known here. Try amount"),
        ('{ type = "set", stat = "atack" }', "“atack” is not known here. Try attack"),
    ],
)
def test_a_slip_in_an_effect_is_explained_by_its_own_type(effect, cause):
    with pytest.raises(BadContent, match=cause) as refusal:
        homebrew(effect)
    assert "things to correct" not in str(refusal.value)


def test_a_special_that_does_not_exist_is_refused_on_a_cards_unit_and_in_a_battle_file():
    unit = Unit(name="Gizmo", effects=(SpecialEffect(name="nonsense"),))
    assert "no special “nonsense”" in next(card_flaws(Card(name="Widget", unit=unit)))[0]
    battle = Table("CA", "SC").state
    battle.units += (unit,)
    with pytest.raises(BadContent, match="special that does not exist"):
        RULES.check_state(battle)
