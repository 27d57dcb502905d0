"""What the bot has told people. It is built from replies alone, for `checks` to hold the file against."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.games import GAMES
from bot.store.purging import KEPT_FOR


@dataclass(eq=False)
class Camp:
    game: str
    name: str
    key: int = 0
    maker: object = None
    deleted_at: float | None = None


class Thing(NamedTuple):
    kind: str
    owner: int
    """0 for the group's."""
    camp: Camp | None
    """None for what is the server's."""
    name: str


class OldButton(NamedTuple):
    member: object
    message: object
    label: str
    then: object
    """Takes the answer, notes what it claims, and returns whether the press worked."""
    camp: Camp | None
    """The campaign that it would change, if known."""


class World:
    def __init__(self, club, seed):
        self.club, self.random = club, Random(seed)
        self.members = [club.gm, club.ada, club.bo, club.admin]
        self.channels = [club.channel, club.guild.create_text_channel("friday")]
        self.camps = [Camp(game.id, game.title) for game in GAMES.values()]
        self.saved = Counter()
        """Each `Thing` that was called saved and not since called gone, even in a deleted campaign."""
        self.deleted = []
        """Each `Thing` that its owner can restore, and when it was deleted."""
        self.buttons = []
        """Buttons that can be pressed at any later time."""
        self.files = []
        """Each exported campaign file, with the things in it."""
        self.redirected = set()
        """The channels whose campaign the last move was allowed to change."""
        self.done = Counter()
        self.log = []
        self.member = self.channel = None

    @property
    def now(self):
        return self.club.clock.now

    def pick(self, items):
        items = list(items)
        return self.random.choice(items) if items else None

    async def slash(self, command, member=None, **options):
        member = member or self.member
        reply = await self.club.slash(member, command, self.channel, **options)
        shown = {name: value if name != "file" else "…" for name, value in options.items()}
        self.log.append(f"{member.name} #{self.channel.name} /{command} {shown}: {str(reply)[:200]}")
        return reply

    async def tap(self, message, label, member=None):
        reply = await self.club.tap(member or self.member, message, label)
        self.log.append(f"{(member or self.member).name} taps {label}: {str(reply)[:200]}")
        return reply

    def live_camps(self):
        return [camp for camp in self.camps if camp.deleted_at is None]

    def camp_named(self, name):
        [camp] = [camp for camp in self.live_camps() if camp.name == name]
        return camp

    def camp_of(self, reply, game):
        """The campaign that a reply names, or else the game's main one."""
        named = re.search(r"-# Campaign: (.*)", reply.text)
        return self.camp_named(named[1]) if named else next(one for one in self.camps if one.game == game)

    def things(self, kind, owner=None):
        return [one for one in self.saved.elements() if one.kind == kind and owner in (None, one.owner)]

    def save(self, thing):
        self.saved[thing] += 1

    def drop(self, thing):
        assert self.saved[thing] > 0, f"{thing} went, but was never saved"
        self.saved -= Counter([thing])

    def delete(self, thing, reply):
        """Note a deletion, and that the reply's Undo takes it back."""
        self.drop(thing)
        self.deleted.append(entry := (thing, self.now))

        def undone():
            self.save(thing)
            self.deleted = [one for one in self.deleted if one != entry]

        self.on_undo(reply, undone)

    def on_undo(self, reply, effect, redirects=False):
        def pressed(answer):
            if "Undone" in answer:
                effect()
                self.redirected = set(self.channels) if redirects else set()
                return True
            return False

        if "Undo" in reply.labels:
            camp = self.camp_of(reply, "") if "-# Campaign: " in reply else None
            self.buttons.append(OldButton(self.member, reply, "Undo", pressed, camp))

    def erase(self, goes):
        self.saved = Counter({thing: number for thing, number in self.saved.items() if not goes(thing)})
        self.deleted = [(thing, when) for thing, when in self.deleted if not goes(thing)]

    def expire(self):
        self.deleted = [(thing, when) for thing, when in self.deleted if when + KEPT_FOR > self.now]
        purged = [camp for camp in self.camps if camp.deleted_at and camp.deleted_at + KEPT_FOR <= self.now]
        self.camps = [camp for camp in self.camps if camp not in purged]
        self.erase(lambda thing: thing.camp in purged)
