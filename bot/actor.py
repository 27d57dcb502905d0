"""The person behind a request."""

from msgspec import Struct

from bot.refusals import NotNow
from bot.store.guild import GuildSettings


class Actor(Struct, frozen=True):
    guild: int
    channel: int
    user: int
    name: str = ""
    manager: bool = False
    """Has Manage Server."""
    roles: frozenset[int] = frozenset()
    roles_known: bool = True
    parent: int = 0
    """The channel that a thread is in."""

    def has_gm_role(self, settings: GuildSettings) -> bool:
        if settings.gm_role is not None and not self.roles_known:
            raise NotNow("I have only just started, and cannot see roles yet.", "Try again in a moment.")
        return settings.gm_role in self.roles
