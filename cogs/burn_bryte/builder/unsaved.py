"""A person's unsaved drafts: listing them, and discarding one."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

from msgspec import DecodeError, json

from bot.burn_bryte.preparing.drafts import NOUNS, Draft
from bot.burn_bryte.rules.model.content import Library
from bot.rules.core.names import fold
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import PastLimit
from bot.store.pending import entry_drafts
from bot.store.pending.entry_drafts import DraftRow
from cogs.interactions.call import Call

MOST_UNSAVED = 100
MOST_SAVED = 25
"""Drafts that hold nothing new stay only so that their screens go on working."""


async def drafts(call: Call, library: Library) -> list[tuple[DraftRow, Draft]]:
    """Return those with changes that the library lacks, latest first, and let the oldest of the rest go."""
    unsaved, saved = [], []
    async with call.db() as db:
        for row in await entry_drafts.current(db, call.user):
            with suppress(DecodeError):
                draft = json.decode(row.data, type=Draft)
                if draft.unsaved(library):
                    unsaved.append((row, draft))
                else:
                    saved.append(row.id)
        for number in saved[MOST_SAVED:]:
            await entry_drafts.set_aside(db, call.user, number, call.referee.clock())
    return unsaved


async def require_room(call: Call, library: Library) -> None:
    if len(await drafts(call, library)) >= MOST_UNSAVED:
        raise PastLimit(
            f"You have {MOST_UNSAVED} unsaved drafts.", "Save or discard one: see /library build."
        )


async def choices(call: Call, library: Library) -> list[Choice]:
    """A row for each. Namesakes are numbered from the oldest."""
    found = await drafts(call, library)
    uses = Counter(fold(draft.entry.name) for _, draft in found)
    left, listed = uses.copy(), []
    for row, draft in found:
        name = fold(draft.entry.name)
        label = f"{draft.entry.name} (draft {left[name]})" if uses[name] > 1 else draft.entry.name
        left[name] -= 1
        changed = datetime.fromtimestamp(row.changed_at, UTC)
        detail = f"{NOUNS[draft.kind].capitalize()}, changed {changed.day} {changed:%b %H:%M} UTC"
        listed.append(Choice(str(row.id), label, detail))
    return listed
