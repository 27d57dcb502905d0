"""A GM's narration in a battle, which its campaign's journal tells too."""

from msgspec import json
from msgspec.structs import replace

from bot.battles import announcements
from bot.battles.model.step import Step
from bot.campaigns import journalling
from bot.refusals import CampaignDeleted
from bot.rules.core.refusals import PastLimit
from bot.store import people
from bot.store.battle_info import Origin
from bot.store.journal import JournalEntry, Kind, Row
from bot.store.pending.posts import OwedPost, PostKind
from bot.store.people import NOBODY

NARRATE = "narrate"
"""The topic of each game's edit for it, whose one field is `text`."""
LONGEST_IN_BATTLE = 1000


async def record(step: Step, text: str, origin: Origin) -> None:
    """Post its picture and add it to the journal, both for as long as this step stands."""
    saved, entry = step.table.saved, origin.narration or JournalEntry(Kind.NARRATION, text)
    author = step.user if step.own_move else await people.mover(step.db, saved.id, origin.step)
    if author == NOBODY and origin.step:
        return  # Its author was forgotten while it waited for agreement.
    if entry.picture:
        payload = json.encode(replace(entry, text=text)).decode()
        step.posts.append(OwedPost(PostKind.PICTURE, payload, step=step.number))
    if not step.battle.in_journal:
        return
    row = Row(
        game=step.battle.game,
        campaign=saved.campaign,
        at=step.now,
        channel=saved.channel,
        author=author,
        battle=saved.id,
        step=step.number,
        entry=entry,
    )
    try:
        await journalling.write(step.db, row)
    except CampaignDeleted:
        pass
    except PastLimit:
        announcements.say(
            step, "⚠️ That is not in the journal, which is full. A GM can make room in `/campaign show`."
        )
