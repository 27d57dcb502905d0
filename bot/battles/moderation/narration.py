"""A GM's narration in a battle, which its campaign's journal tells too."""

from contextlib import suppress

from bot.battles.model.step import Step
from bot.campaigns import journalling
from bot.refusals import CampaignDeleted
from bot.rules.core.refusals import PastLimit
from bot.store.journal import Entry, Kind, Row
from bot.store.people import NOBODY

NARRATE = "narrate"
"""The topic of each game's edit for it, whose one field is `text`."""
LONGEST_IN_BATTLE = 1000


async def record(step: Step, text: str) -> None:
    """Add it to the journal for as long as this step stands. The battle goes on if there is no room."""
    saved = step.table.saved
    if not step.battle.in_journal:
        return
    row = Row(
        game=step.battle.game,
        campaign=saved.campaign,
        at=step.now,
        channel=saved.channel,
        author=step.user if step.own_move else NOBODY,
        battle=saved.id,
        step=step.number,
        entry=Entry(Kind.NARRATION, text),
    )
    with suppress(PastLimit, CampaignDeleted):
        await journalling.write(step.db, row)
