"""Changing what is kept between battles. Forms, commands, files, Undo and restoring all come this way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from aiosqlite import Connection
from msgspec import json

from bot.game_api.keeping import Keeping
from bot.refusals import CampaignDeleted, Lent, NotNow
from bot.rules.core.names import find, fold
from bot.rules.core.refusals import IllegalChoice, PastLimit, Refusal
from bot.store import belongings, campaigns, clocks
from bot.store.belongings import GUILD, Kept
from bot.store.readback import checked

MOST_OWNED = 25
MOST_IN_A_CAMPAIGN = 2000

T = TypeVar("T")


class Newcomer(NamedTuple):
    """A belonging that is not stored yet, with the data that `sound` gave for it."""

    kind: str
    owner: int
    name: str
    data: bytes


def sound(keeping: Keeping, kind: str, name: str, thing: Any) -> bytes:
    """A belonging as it is stored, or a refusal unless it reads back and hangs together."""
    data = checked(thing, name, keeping.types[kind])
    if keeping.check:
        keeping.check(json.decode(data, type=keeping.types[kind]))
    return data


def require_free(kept: Kept, battle: int | None = None) -> None:
    if kept.lent_to is not None and kept.lent_to != battle:
        raise Lent(kept.name, kept.lent_to, kept.id)


async def require_live(db: Connection, campaign: int) -> None:
    if not await campaigns.is_live(db, campaign):
        raise CampaignDeleted


async def own_or_blank(db: Connection, keeping: Keeping, user: int, campaign: int) -> Kept:
    for kept in await belongings.owned(db, user, keeping.personal, campaign):
        return kept
    blank = json.decode(keeping.blank)
    return await keep(db, keeping, keeping.personal, user, keeping.blank_name, blank, campaign)


async def require_room(db: Connection, keeping: Keeping, new: Sequence[Newcomer], campaign: int) -> None:
    """Refuse unless the campaign can take all of these, under their names."""
    await require_live(db, campaign)
    there = await belongings.names_in(db, campaign, keeping.types)
    if len(there) + len(new) > MOST_IN_A_CAMPAIGN:
        raise PastLimit(f"A campaign holds {MOST_IN_A_CAMPAIGN:,} saved things.", "Start another campaign.")
    require_distinct(keeping, there, new)


def require_distinct(
    keeping: Keeping, there: Sequence[tuple[str, int, str]], new: Sequence[Newcomer]
) -> None:
    """Refuse unless each owner can have these beside what is there, given by kind, owner and name."""
    names: dict[tuple[str, int], list[str]] = {}
    for kind, owner, name in there:
        names.setdefault((kind, owner), []).append(name)
    for kind, owner, name, _ in new:
        owned = names.setdefault((kind, owner), [])
        if owner == GUILD and owned:
            raise NotNow(f"The party already has {owned[0]}.", "Let that one go first.")
        if keeping.blank and owned:
            raise NotNow(f"A member has only one {kind} in a campaign.", "Use another campaign.")
        if len(owned) >= MOST_OWNED:
            raise PastLimit(f"You already keep {MOST_OWNED} of those.", "Delete one first.")
        _require_new_name(kind, name, owned)
        owned.append(name)


def _require_new_name(kind: str, name: str, others: list[str]) -> None:
    if not fold(name):
        raise IllegalChoice(f"A {kind} needs a name.", "Use some letters or digits.")
    if fold(name) in map(fold, others):
        raise NotNow(
            f"You already keep a {kind} called {name}.", "Use another name, or delete that one first."
        )


async def keep(
    db: Connection, keeping: Keeping, kind: str, owner: int, name: str, thing: Any, campaign: int
) -> Kept:
    new = Newcomer(kind, owner, name, sound(keeping, kind, name, thing))
    await require_room(db, keeping, [new], campaign)
    return await belongings.add(db, *new, campaign)


async def keep_all(db: Connection, keeping: Keeping, new: Sequence[Newcomer], campaign: int) -> None:
    await require_room(db, keeping, new, campaign)
    await belongings.add_all(db, new, campaign)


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


async def alter(db: Connection, keeping: Keeping, kept: Kept, kind: type[T], change: Callable[[T], T]) -> T:
    require_free(kept)
    thing = change(json.decode(kept.data, type=kind))
    await replace(db, keeping, kept, thing, kept.name)
    return thing


async def replace(db: Connection, keeping: Keeping, kept: Kept, thing: Any, name: str | None = None) -> None:
    """Store `thing` in place of a belonging, by default under its own `name`.

    This refuses a name that is taken, and a change to anything that a battle is using.
    """
    await require_live(db, kept.campaign)
    kind, name = keeping.types[kept.kind], thing.name if name is None else name
    try:
        data = sound(keeping, kept.kind, name, thing)
    except Refusal:
        if _is_sound(keeping, kept):
            raise
        # One that an earlier release let in past a limit must not be frozen by it.
        data = checked(thing, name, kind)
    old, new = (json.decode(keeping.lent_part(one), type=kind) for one in (kept.data, data))
    if old != new:
        require_free(kept)
    if name != kept.name:
        owned = await belongings.owned(db, kept.owner, kept.kind, kept.campaign)
        _require_new_name(kept.kind, name, [one.name for one in owned if one.id != kept.id])
        await belongings.rename(db, kept.id, name)
    await belongings.update(db, kept.id, data)


def _is_sound(keeping: Keeping, kept: Kept) -> bool:
    try:
        sound(keeping, kept.kind, kept.name, json.decode(kept.data))
    except Refusal:
        return False
    return True


async def require_in_step(db: Connection, keeping: Keeping, kept: Kept, earlier: Any = None) -> None:
    """Refuse to swap a belonging that is in a game, but for an `earlier` self from the same point in it."""
    clock = keeping.clock
    if not (
        clock and (data := await clocks.load(db, clock.game, kept.campaign)) and clock.holds(data, kept.owner)
    ):
        return
    if earlier is None or clock.progress(json.encode(earlier)) != clock.progress(kept.data):
        raise NotNow(
            f"Your {kept.kind} is in a game, so no other copy can take its place.",
            "Correct it with an adjustment, or wait until the game is over.",
        )


async def supersede(db: Connection, keeping: Keeping, kept: Kept, new: Newcomer, now: float) -> None:
    """Put another in a belonging's place, and what was there among its owner's deleted things."""
    await require_in_step(db, keeping, kept)
    await replace(db, keeping, kept, json.decode(new.data), new.name)
    if kept.data != keeping.blank:
        await belongings.add(db, kept.kind, kept.owner, kept.name, kept.data, kept.campaign, deleted_at=now)


async def discard(db: Connection, kept: Kept, now: float) -> None:
    """Mark a belonging as deleted."""
    await require_live(db, kept.campaign)
    require_free(kept)
    await belongings.mark(db, kept.id, now)


async def bring_back(db: Connection, keeping: Keeping, gone: Kept) -> None:
    await require_room(db, keeping, [Newcomer(gone.kind, gone.owner, gone.name, gone.data)], gone.campaign)
    await belongings.mark(db, gone.id, None)


async def keep_lost_parts(db: Connection, keeping: Keeping, old: Kept, data: bytes, now: float) -> bool:
    """Put each part that `data` drops or overwrites among its owner's deleted things, and say if any went."""
    if not (parts := keeping.parts):
        return False
    left = set(parts.listed(data).values())
    lost = {name: part for name, part in parts.listed(old.data).items() if part not in left}
    for name, part in lost.items():
        await belongings.add(db, parts.kind, old.owner, name, part, old.campaign, deleted_at=now)
    return bool(lost)
