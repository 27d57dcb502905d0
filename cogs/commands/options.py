"""Options that several commands take."""

import discord

from bot.battles.moderation.lifecycle import Person
from bot.games import GAMES
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import source

GAME_CHOICES = {game.title: game.id for game in GAMES.values()}


def person(member: discord.User | discord.Member) -> Person:
    if member.bot:
        raise IllegalChoice("A bot cannot hold a seat.", "Name a person, or use the autopilot.")
    return member.id, member.display_name


@source(who=allow.anyone)
async def seats(call: Call, _: str) -> list[Choice]:
    return [Choice(seat.id, seat.name) for seat in (await call.look()).seats.values()]
