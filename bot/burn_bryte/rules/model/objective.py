"""An objective in play."""

from msgspec import field

from bot.burn_bryte.rules.enums import Status
from bot.burn_bryte.rules.model.base import Mark, Part
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.places import Place


class Objective(Part, kw_only=True):
    """An objective in play: its spec, and how it stands."""

    number: int
    """Stays the same as others are added or revealed."""
    spec: ObjectiveSpec = field(name="objective")
    status: Status = Status.OPEN
    progress: int = 0
    needed: int = 0
    """The rounds or successes that `progress` must reach. 0 if it counts neither."""
    marks: list[Mark] = []
    """The tokens that it is about, once they have entered."""
    place: Place | None = None
    secret: bool = False
    """Only the GM's view holds it."""

    @property
    def mark(self) -> Mark:
        """What stands for it as an action's target."""
        return f"goal-{self.number}"
