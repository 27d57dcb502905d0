"""Attacking and defending, with every tap counted."""

from types import SimpleNamespace

from tests.cogs.empire.empires import give_roster


class Counting:
    """A club that counts what people do: each command, tap, pick and form is one."""

    def __init__(self, club):
        self.club, self.taps = club, 0

    def __getattr__(self, name):
        self.taps += name in ("slash", "tap", "pick", "fill")
        return getattr(self.club, name)


async def rosters(club):
    await give_roster(club, club.ada, "Sol: BB#1 x3, SC#1, SC#2, SC#3")
    await give_roster(club, club.bo, "Vega: SC#1\nRigel: DD#1 x2")


async def attack(club, groups="BB#1", place="Vega", channel=None, **options):
    return await club.slash(club.ada, "attack", channel, rival=club.bo, groups=groups, place=place, **options)


async def defend(club, place="Vega", channel=None):
    """Bo's read-back, after he has picked all that he has at a place."""
    return await club.pick(club.bo, await club.tap(club.bo, club.board(channel), "Defend"), place)


async def typed_defence(club, fleet, channel=None, **values):
    return await club.fill(
        club.bo, await club.tap(club.bo, club.board(channel), "Defend"), fleet=fleet, **values
    )


def threads(club):
    found = club.env.backend.channels.values()
    return [SimpleNamespace(id=one.id, name=one.name) for one in found if one.parent_id == club.channel.id]
