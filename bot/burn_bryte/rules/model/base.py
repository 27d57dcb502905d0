"""What the parts of a battle share: marks, and the base of those that change."""

from msgspec import Struct

Mark = str
"""One to three ASCII characters, unique in a battle: "Ka" for a character, "7" an enemy, "A" an ally."""


SHIP: Mark = "SHIP"
"""As a target, the party's ship."""


MI: Mark = "MI"
"""As a target, the MI itself."""


class Part(Struct, kw_only=True, omit_defaults=True):
    """A part of a battle that changes."""
