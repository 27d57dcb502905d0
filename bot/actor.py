"""The person behind a request."""

from msgspec import Struct

from bot.refusals import NotAllowed, NotNow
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

    def trusted(self, settings: GuildSettings) -> bool:
        """Whether they may take over any battle."""
        return self.manager or self.has_gm_role(settings)

    def require_host(self, settings: GuildSettings, to_do: str) -> None:
        """Refuse anyone who lacks the GM role, if the server has set one."""
        if settings.gm_role is not None and not self.trusted(settings):
            raise NotAllowed(
                f"Only members with this server's GM role can {to_do}.",
                "Ask one of them, or try a guided battle from /help.",
            )
