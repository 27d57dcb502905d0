"""Whether a change leaves a library that makes sense, and whose battles can start."""

import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import json

from bot.content.library import entries, merge, scenarios, twins
from bot.content.reader import salvage
from bot.game_api.game import Game
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.faults import Fault, Faulty, refuse
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, Refusal
from bot.store import readback

MOST_OF_A_KIND = 500
"""Of a guild's own entries."""


def require_sound(game: Game, own: Content, added: Content, misread: Sequence[Fault]) -> None:
    """Refuse `added`, with all its faults and those met in reading it, unless it can join `own`."""
    found = list(misread)
    after = merge(own, added)
    if crowded := list(_crowded(own, after)):
        # Checking entries against each other takes time in the square of their number.
        refuse([*crowded, *found])
    salvage(json.decode(json.encode(added)), type(added), found)
    keys = {(kind, fold(entry.name)) for kind, entry in entries(added)}
    linked = [fault for fault in new_faults(game, own, after, keys) if not _follows(fault, found)]
    refuse([*found, *twins(added), *_nameless(added), *linked])
    refuse(_unstartable(game, own, added))


def new_faults(game: Game, before: Content, after: Content, changed: set[tuple[str, str]]) -> list[Fault]:
    """The faults that a change brings in. Older ones are left out, so that they can be mended in turn."""
    faults = _faults(game, after)
    old = {fault.cause for fault in _faults(game, before)} if faults else set()
    return [fault for fault in faults if fault.cause not in old or (fault.kind, fold(fault.entry)) in changed]


def cautions(game: Game, own: Content, added: Content) -> list[Fault]:
    keys = {(kind, entry.name) for kind, entry in entries(added)}
    found = game.cautions(merge(game.bundled, own, added)) if game.cautions else ()
    return [caution for caution in found if (caution.kind, caution.entry) in keys]


def _faults(game: Game, own: Content) -> Sequence[Fault]:
    try:
        game.rules.check(merge(game.bundled, own))
    except Faulty as faulty:
        keys = {(kind, entry.name) for kind, entry in entries(own)}
        return [fault for fault in faulty.faults if not fault.own_only or (fault.kind, fault.entry) in keys]
    except BadContent as refusal:
        return [Fault(refusal.cause, refusal.instead)]
    return []


def _follows(fault: Fault, misread: Sequence[Fault]) -> bool:
    """Whether a fault may be due only to what had to be left out in reading."""
    if fault.missing:
        return any(fold(fault.missing) == fold(earlier.entry) for earlier in misread if earlier.entry)
    return any(
        earlier.entry and (earlier.kind, earlier.entry) == (fault.kind, fault.entry) for earlier in misread
    )


def _nameless(added: Content) -> Iterator[Fault]:
    for kind, entry in entries(added):
        if entry.name.strip() and all(unicodedata.category(c) in ("Cc", "Cf", "Zs") for c in entry.name):
            yield Fault(f"In {kind}, name: one has nothing that can be seen.", "Give it a name.", kind)


def _crowded(before: Content, after: Content) -> Iterator[Fault]:
    for kind in after.__struct_fields__:
        if (size := len(getattr(after, kind))) > max(MOST_OF_A_KIND, len(getattr(before, kind))):
            yield Fault(
                f"The library would have {size} {kind} of its own, and holds {MOST_OF_A_KIND}.",
                "Leave some out, or make room with /library remove.",
                kind,
            )


def _unstartable(game: Game, own: Content, added: Content) -> Iterator[Fault]:
    """The new and the bundled scenarios whose battles would not start, or could not be read back."""
    before, after = merge(game.bundled, own), merge(game.bundled, own, added)
    new = {fold(scenario.name) for scenario in scenarios(added)}
    bundled = {fold(scenario.name) for scenario in scenarios(game.bundled)}
    for scenario in scenarios(after):
        name = fold(scenario.name)
        refusal = _start_refusal(game, after, scenario) if name in new or name in bundled else None
        if refusal and (name in new or not _start_refusal(game, before, scenario)):
            cause = f"The scenario “{scenario.name}” could not start. {refusal.cause}"
            yield Fault(cause, refusal.instead, "scenarios", scenario.name)


def _start_refusal(game: Game, library: Content, scenario: BaseScenario) -> Refusal | None:
    try:
        readback.checked(game.rules.start(library, scenario, None), "its battle")
    except Refusal as refusal:
        return refusal
    return None
