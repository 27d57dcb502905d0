"""Changing what is kept between battles, outside any battle."""

from collections.abc import Callable
from typing import Any, TypeVar

from aiosqlite import Connection
from msgspec import json

from bot.game_api.keeping import Keeping
from bot.refusals import Lent, NotNow
from bot.rules.core.names import find, fold
from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.store import belongings
from bot.store.belongings import Kept
from bot.store.readback import checked

MOST_OWNED = 25

T = TypeVar("T")


def require_free(kept: Kept, battle: int | None = None) -> None:
    if kept.lent_to is not None and kept.lent_to != battle:
        raise Lent(kept.name, kept.lent_to)


async def own_or_blank(db: Connection, keeping: Keeping, user: int, campaign: int) -> Kept:
    for kept in await belongings.owned(db, user, keeping.personal, campaign):
        return kept
    name = f"The {keeping.personal}"
    return await belongings.add(db, keeping.personal, user, name, keeping.blank, campaign)


async def require_room(db: Connection, kind: str, owner: int, name: str, campaign: int) -> None:
    """Refuse unless the owner can keep one more of that kind, under that name."""
    owned = await belongings.owned(db, owner, kind, campaign)
    if owner == belongings.GUILD and owned:
        raise NotNow(f"The party already has {owned[0].name}.", "Let that one go first.")
    if len(owned) >= MOST_OWNED:
        raise PastLimit(f"You already keep {MOST_OWNED} of those.", "Delete one first.")
    _require_new_name(kind, name, owned)


def _require_new_name(kind: str, name: str, others: list[Kept]) -> None:
    if not fold(name):
        raise IllegalChoice(f"A {kind} needs a name.", "Use some letters or digits.")
    if any(fold(kept.name) == fold(name) for kept in others):
        raise NotNow(
            f"You already keep a {kind} called {name}.", "Use another name, or delete that one first."
        )


async def keep(db: Connection, kind: str, owner: int, name: str, thing: Any, campaign: int) -> Kept:
    await require_room(db, kind, owner, name, campaign)
    return await belongings.add(db, kind, owner, name, checked(thing, name), campaign)


async def named(
    db: Connection, kind: str, owner: int, name: str | None, none_yet: str, campaign: int, exact: bool = False
) -> Kept:
    """One of an owner's belongings. With no name given it must be their only one."""
    owned = await belongings.owned(db, owner, kind, campaign)
    if not owned:
        raise NotNow(f"No {kind} is kept yet.", none_yet)
    if name is None and len(owned) > 1:
        raise NotNow(
            f"You keep more than one {kind}.", f"Name one: {', '.join(kept.name for kept in owned)}."
        )
    return owned[0] if name is None else find(name, owned, lambda kept: [kept.name], kind, exact=exact)


async def alter(db: Connection, kept: Kept, kind: type[T], change: Callable[[T], T]) -> T:
    require_free(kept)
    thing = change(json.decode(kept.data, type=kind))
    await belongings.update(db, kept.id, checked(thing, kept.name))
    return thing


async def require_change(db: Connection, keeping: Keeping, kept: Kept, name: str, data: bytes) -> None:
    """Refuse a name that is taken, or a change to anything that a battle is using."""
    old, new = (
        json.decode(keeping.lent_part(one), type=keeping.types[kept.kind]) for one in (kept.data, data)
    )
    if old != new:
        require_free(kept)
    if name != kept.name:
        owned = await belongings.owned(db, kept.owner, kept.kind, kept.campaign)
        _require_new_name(kept.kind, name, [one for one in owned if one.id != kept.id])


async def replace(db: Connection, keeping: Keeping, kept: Kept, thing: Any) -> None:
    """Store `thing` in place of a belonging, under its own `name`."""
    data = checked(thing, kept.name)
    await require_change(db, keeping, kept, thing.name, data)
    await belongings.update(db, kept.id, data)
    await belongings.rename(db, kept.id, thing.name)


async def discard(db: Connection, kept: Kept) -> None:
    require_free(kept)
    await belongings.remove(db, kept.id)
