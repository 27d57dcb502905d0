"""The players' names in a battle's title, views and result. They are put in for reading, and never stored."""

import re
from typing import Any

from bot.game_api.game import Game
from bot.store.battle_info import BattleInfo
from bot.store.people import People


class PlayerNames:
    def __init__(self, game: Game, battle: BattleInfo, people: People) -> None:
        self._game, self._battle, self._people = game, battle, people
        self._setting = battle.naming.setting if battle.naming else ""
        seats = battle.naming.seats if battle.naming else ()
        players = [player for seat in seats if (player := people.last_player(seat))]
        self.players = players if len(players) == len(seats) else []
        """Those in its title: both, or neither if one is unknown or forgotten."""

    @property
    def title(self) -> str:
        names = [player.name for player in self.players]
        return " vs ".join(names) + self._setting if names else self._battle.title

    @property
    def by_side(self) -> dict[str, str]:
        """The name to show for each side in its title, such as "Attacker", that has had one player alone."""
        if len({player.name for player in self.players}) < len(self.players):
            return {}
        return {
            player.seat.title(): player.name
            for player in self.players
            if all(
                other.user == player.user for other in self._people.ever_seated if other.seat == player.seat
            )
        }

    def in_view(self, view: Any) -> Any:
        return self._game.renamed(view, names) if (names := self.by_side) else view

    def in_result(self, headline: str) -> str:
        """Return "Ada won" for "Attacker won"."""
        result, names = headline.removesuffix(self._setting), self.by_side
        named = re.sub(r"(?:^|(?<= as ))\w+(?= [a-z])", lambda side: names.get(side[0], side[0]), result)
        return named + headline[len(result) :]
