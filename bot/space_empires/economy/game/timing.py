"""The game's deadline, and the board and pings that a change owes."""

from msgspec.structs import replace

from bot.space_empires.economy.clock import Clock
from bot.space_empires.economy.game.state import CampaignGame

HOUR = 3600
MOST_HOURS = 336
REMIND_AFTER = 0.75
"""The share of the time allowed that passes before the reminder."""
MOST_MISSED = 3
"""Deadlines in a row, after which the game waits for a player and does not play itself out."""


def voters(clock: Clock) -> tuple[int, ...]:
    """Return those who are still to answer a vote."""
    return tuple(id for id in clock.remaining if clock.vote and id not in clock.vote.agreed)


def concluded(old: CampaignGame, new: CampaignGame, hours: int, now: float) -> CampaignGame:
    """Return a changed game with its deadline set, and owing whatever the channel should now see."""
    moved = new.clock.moves != old.clock.moves
    stopped = new.paused or new.clock.is_won or new.missed >= MOST_MISSED
    if stopped or not (hours and new.running and new.posting.channel):
        new = replace(new, due_at=None, remind_at=None)
    elif moved or new.due_at is None:
        new = replace(new, due_at=now + hours * HOUR, remind_at=now + hours * HOUR * REMIND_AFTER)
    posting = new.posting
    asks = moved or bool(new.clock.vote and not old.clock.vote)
    told = posting.numbered != old.posting.numbered
    if not (told or (new.clock, new.due_at, new.missed) != (old.clock, old.due_at, old.missed)):
        return new
    posting = replace(posting, version=posting.version + 1)
    if asks:
        posting = replace(posting, alert=posting.version, reminder=False)
    return replace(new, posting=replace(posting, lower=posting.version) if asks or told else posting)


def reminded(game: CampaignGame) -> CampaignGame:
    version = game.posting.version + 1
    posting = replace(game.posting, version=version, lower=version, alert=version, reminder=True)
    return replace(game, remind_at=None, posting=posting)
