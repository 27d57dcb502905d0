"""The command groups that several modules add to."""

from discord.app_commands import Group

battle = Group(name="battle", description="Start, join and follow the battle in this channel")
gm = Group(name="gm", description="Run and moderate the battle in this channel")
odds = Group(name="odds", description="Work out the chances")
