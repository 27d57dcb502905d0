"""Reading a state whose library has been read before."""

import pytest
from msgspec import DecodeError, json, structs

from bot.content.library import scenarios
from bot.games import GAMES, SPACE_EMPIRES
from bot.store.readback import Unstorable
from bot.store.record.snapshots import Snapshot


def opening(game):
    return game.rules.start(game.bundled, scenarios(game.bundled)[0], None)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_state_reads_as_its_own_decoder_would_and_shares_only_its_library(game):
    data = json.encode(opening(game))
    first, second = game.read_state(data), game.read_state(data)
    assert first == json.decode(data, type=game.rules.state_type)
    assert first is not second
    assert all(getattr(first, key) is getattr(second, key) for key in game.library_keys)


def test_a_changed_library_is_read_anew_and_held_to_its_limits():
    state = opening(SPACE_EMPIRES)
    SPACE_EMPIRES.read_state(json.encode(state))
    state.units, state.deck = state.units[:1], ()
    assert SPACE_EMPIRES.read_state(json.encode(state)) == state
    state.units = (structs.replace(state.units[0], shots=99),)
    with pytest.raises(DecodeError, match="shots"):
        SPACE_EMPIRES.read_state(json.encode(state))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_step_reuses_the_stored_library_until_the_rules_replace_it(game):
    first = game.states.write(opening(game), Snapshot())
    state = game.states.read(first)
    state.round = 7
    second = game.states.write(state, first)
    assert second.library is first.library and json.decode(second.whole) == json.decode(json.encode(state))
    key = game.library_keys[-1]
    setattr(state, key, type(getattr(state, key))())
    assert game.states.read(game.states.write(state, second)) == state


def test_a_state_past_its_limits_is_not_written_beside_a_reused_library():
    first = SPACE_EMPIRES.states.write(opening(SPACE_EMPIRES), Snapshot())
    state = SPACE_EMPIRES.states.read(first)
    state.round = 999
    with pytest.raises(Unstorable, match="round"):
        SPACE_EMPIRES.states.write(state, first)
