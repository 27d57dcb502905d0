"""Striking out what an undo takes back, among the lines that are still held on the board."""

import logging
import re
from collections import Counter

from bot.battles import announcements
from bot.battles.model.step import Step
from bot.narration.account import remark
from bot.rules.core.events import seen_by
from bot.store.pending import posts
from bot.store.pending.posts import OwedPost, PostKind
from bot.store.record.steps import StoredStep

log = logging.getLogger(__name__)

LONGEST = 1200
"""Characters. A longer turn would not fit a note, and goes out as it is."""
_WORDS = re.compile(r"^(- |-# |#+ )?(\S.*)$", re.MULTILINE)


async def strike_out(step: Step, undone: list[StoredStep]) -> None:
    """Move these steps' events out of the held posts, into a note that shows them struck through."""
    game, struck = step.table.game, []
    left = Counter(line for row in undone for line in row.events.decode(errors="replace").split("\n"))
    standing = await posts.standing(step.db, step.table.id)
    await _strike_notes(step, undone, standing)
    for post in reversed(standing):
        if post.kind is not PostKind.TURN or post.hold_key is None:
            continue
        # A turn's post grows with each step, so only its end may be undone.
        kept, gone = post.payload.split("\n"), list[str]()
        while kept and left[kept[-1]]:
            left[kept[-1]] -= 1
            gone.insert(0, kept.pop())
        if not gone:
            break
        try:
            told = game.narrator.tell(game.stored_events("\n".join(gone)))
        except Exception:
            # Undo is the way out of a damaged battle, so it must go on.
            log.exception("Battle %d: an undone turn could not be told", step.table.id)
            break
        if len(told) > LONGEST:
            break
        if told:
            struck.append(_WORDS.sub(r"\1~~\2~~", told))
        await (posts.rewrite(step.db, post, "\n".join(kept)) if kept else posts.remove(step.db, [post]))
        if kept:
            break
    for text in reversed(struck):
        announcements.say(step, text)


async def _strike_notes(step: Step, undone: list[StoredStep], standing: list[OwedPost]) -> None:
    """Strike out, where they stand, the notes that these steps made, such as a GM's edits."""
    events = [event for row in undone for event in seen_by(step.table.game.stored_events(row.events))]
    left = Counter(line for event in events for line in remark(event).splitlines())
    for post in reversed(standing):
        if post.kind is PostKind.NOTE and post.hold_key is not None:
            lines = post.payload.split("\n")
            for index in reversed(range(len(lines))):
                if left[lines[index]]:
                    left[lines[index]] -= 1
                    lines[index] = _WORDS.sub(r"\1~~\2~~", lines[index])
            if (struck := "\n".join(lines)) != post.payload:
                await posts.rewrite(step.db, post, struck)
