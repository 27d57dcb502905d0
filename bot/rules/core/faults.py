"""All that is wrong with a file or a library, so that it can be told at once."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from bot.rules.core.refusals import BadContent

MOST_FAULTS = 100
"""The search stops here, so that a file of nonsense is refused quickly."""

LONGEST_TELLING = 2400
"""Characters of faults in one refusal, which has to fit a message."""


class Fault(NamedTuple):
    cause: str
    instead: str
    kind: str = ""
    entry: str = ""
    """The name of the entry that has the fault."""
    missing: str = ""
    """The name that it uses, if the fault is that nothing has that name."""
    in_a_form: str = ""
    """The cause and what to do, for someone who has filled in a form, if they speak of a file's keys."""
    own_only: bool = False
    """It counts only in a guild's own entry, so that a bundled one never bars homebrew."""

    def __str__(self) -> str:
        return f"{self.cause} {self.instead}"


class Faulty(BadContent):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults
        self.untold = 0
        """How many faults did not fit in `cause`."""
        if len(faults) == 1:
            super().__init__(faults[0].cause, faults[0].instead)
            return
        lines = [f"• {fault}" for fault in faults]
        while sum(map(len, lines)) > LONGEST_TELLING:
            lines.pop()
        self.untold = len(faults) - len(lines)
        count = f"at least {MOST_FAULTS}" if len(faults) >= MOST_FAULTS else len(faults)
        more = [f"…and {self.untold} more."] if self.untold else []
        super().__init__(
            "\n".join([f"There are {count} things to correct:", *lines, *more]), "Then try again."
        )

    def __str__(self) -> str:
        return f"{self.cause}\n{self.instead}" if len(self.faults) > 1 else super().__str__()


def refuse(faults: Iterable[Fault]) -> None:
    if found := list(dict.fromkeys(islice(faults, MOST_FAULTS))):
        raise Faulty(found)
