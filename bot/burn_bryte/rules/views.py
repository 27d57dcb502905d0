"""What each seat may know."""

import msgspec
from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Phase
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.state import ShipBattle, View
from bot.burn_bryte.rules.objectives.binding import fitting
from bot.burn_bryte.rules.setup.forces import usual_health
from bot.rules.core.seats import GM, SeatId

_NO_LIBRARY = Library()
_DECODER = msgspec.msgpack.Decoder(ShipBattle)


def clone(battle: ShipBattle) -> ShipBattle:
    # The library never changes, so copies share it.
    copy = _DECODER.decode(msgspec.msgpack.encode(replace(battle, library=_NO_LIBRARY)))
    copy.library = battle.library
    return copy


def seeming_health(battle: ShipBattle, token: Token) -> int:
    """Health and shields together, as far as the crew can tell."""
    return (
        usual_health(battle.house, token.rating, token.body)
        if token.health_hidden
        else token.health + token.shields
    )


def view_of(battle: ShipBattle, seat: SeatId) -> View:
    view = clone(battle)
    if view.phase is Phase.LOBBY and seat != GM:
        view.objectives = fitting(view)
    if seat == GM:
        return view
    view.library, view.reserves, view.hidden = _NO_LIBRARY, [], []
    view.objectives = [objective for objective in view.objectives if not objective.secret]
    if view.phase is Phase.LOBBY:
        view.surprised = None
    for token in (*view.tokens, *view.fallen):
        token.plan = None
        if view.phase is Phase.DECLARE:
            token.intents = []
        if token.health_hidden:
            token.most_health, token.shields = seeming_health(view, token), 0
            token.health = token.health and token.most_health
            token.had_health = token.had_health and token.most_health
    return view
