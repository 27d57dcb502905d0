"""Refusals that come from the shared code, and not from a game's rules."""

from bot.rules.core.refusals import Refusal


class NoBattle(Refusal):
    def __init__(self) -> None:
        super().__init__("No battle is running here.", "Start one with /battle start.")


class BattleDeleted(NoBattle):
    def __init__(self) -> None:
        Refusal.__init__(
            self, "That battle has been deleted.", "If it was exported first, its file has it all."
        )


class Stale(Refusal):
    def __init__(
        self,
        cause: str = "That choice has passed: it was made already, or play moved on.",
        instead: str = "Use the latest board, or /act.",
    ) -> None:
        super().__init__(cause, instead)


class NotAllowed(Refusal):
    """This person may not do that."""


class NotNow(Refusal):
    """It could be done, but not as things stand."""


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This battle's saved state cannot be read.",
            "The GM can go back with /gm undo, or keep its record with /battle export and then /battle end.",
        )


class CampaignDeleted(NotNow):
    def __init__(self) -> None:
        super().__init__(
            "That belongs to a campaign that has been deleted, so nothing was changed.",
            "For 30 days its GM can restore it: /campaign list, then Deleted things.",
        )


class Lent(NotNow):
    def __init__(self, name: str, battle: int, key: int = 0) -> None:
        super().__init__(
            f"{name} is in a battle that is still open.",
            "It is free once that battle is over. /campaign show says where it is.",
        )
        self.name, self.battle, self.key = name, battle, key


class Occupied(NotNow):
    def __init__(self, battle: int) -> None:
        super().__init__(
            "A battle is already running here.",
            "Use another channel or a thread, or have its GM call it off.",
        )
        self.battle = battle
