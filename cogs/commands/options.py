"""Options that several commands take."""

import discord
from discord import app_commands

from bot.battles.moderation.lifecycle import Person
from bot.games import GAMES
from bot.rules.core.refusals import IllegalChoice

GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.id) for game in GAMES.values()]


def person(member: discord.User | discord.Member) -> Person:
    if member.bot:
        raise IllegalChoice("A bot cannot hold a seat.", "Name a person, or use the autopilot.")
    return member.id, member.display_name
