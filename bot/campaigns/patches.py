"""The difference between two JSON values, which can be applied though other parts have changed since."""

from typing import Any

from msgspec import Struct

from bot.rules.core.names import fold


class Patch(Struct, omit_defaults=True):
    """Turns `old` into `new` at one place. None stands for nothing there."""

    path: list[str]
    """Keys of objects, and names within lists of named things."""
    old: Any = None
    new: Any = None
    position: int = 0
    """Where a named thing goes in its list."""


class Conflict(Exception):
    """The place that a patch changes no longer holds what it expects."""

    def __init__(self, newcomer: str = "") -> None:
        self.newcomer = newcomer
        """The name of the thing that is there, if nothing was expected."""


def _named(value: Any) -> dict[str, Any] | None:
    """A list by its members' names, if each has its own."""
    if isinstance(value, list) and all(isinstance(one, dict) and "name" in one for one in value):
        named = {f"#{fold(one['name'])}": one for one in value}
        return named if len(named) == len(value) else None
    return None


def between(old: Any, new: Any, path: tuple[str, ...] = (), position: int = 0) -> list[Patch]:
    """The patches that turn `old` into `new`. A named thing in a list changes as a whole."""
    if old == new:
        return []
    olds, news = _named(old or []), _named(new or [])
    if isinstance(old, dict) and isinstance(new, dict) and not (path and path[-1].startswith("#")):
        olds, news = old, new
    if olds is None or news is None or not (olds or news):
        return [Patch(list(path), old, new, position)]
    places = {key: index for index, key in enumerate(news)}
    return [
        patch
        for key in {**news, **olds}
        for patch in between(olds.get(key), news.get(key), (*path, key), places.get(key, 0))
    ]


def applied(value: Any, patch: Patch, depth: int = 0) -> Any:
    """A copy of `value` with the patch made."""
    if depth == len(patch.path):
        if value != patch.old:
            raise Conflict(value.get("name", "") if patch.old is None and isinstance(value, dict) else "")
        return patch.new
    key = patch.path[depth]
    listed = key.startswith("#")
    members = _named(value or []) if listed else value
    if not isinstance(members, dict):
        raise Conflict
    pairs = [pair for pair in members.items() if pair[0] != key]
    if (changed := applied(members.get(key), patch, depth + 1)) is not None:
        pairs.insert(list(members).index(key) if key in members else patch.position, (key, changed))
    return [member for _, member in pairs] if listed else dict(pairs)
