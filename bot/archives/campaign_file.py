"""A campaign as one JSON file: its belongings and its journal."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

from aiosqlite import Connection
from msgspec import Meta, Raw, Struct, json

from bot.actor import Actor
from bot.archives import journal, shelving
from bot.archives.shelving import Shelved
from bot.battles import transfer
from bot.battles.moderation import lifecycle
from bot.battles.record import FORMAT, LARGEST_FILE, MOST_VALUES
from bot.battles.referee import Referee
from bot.campaigns import directory, inventory, journalling, management, timekeeping
from bot.campaigns.inventory import MOST_IN_A_CAMPAIGN, Newcomer
from bot.content import json_slips
from bot.content.decoding import decode
from bot.game_api.game import Game
from bot.gate import gms
from bot.refusals import BattleDeleted
from bot.rules.core.entries import LONGEST_NAME, Name
from bot.rules.core.refusals import BadContent, PastLimit, Refusal
from bot.store.battle_info import Naming
from bot.store.belongings import GUILD
from bot.store.campaigns import Campaign
from bot.store.journal import MOST_ENTRIES, JournalEntry, Row
from bot.store.people import NOBODY, Holder

MOST_BATTLES = 500

_AGAIN = "Correct that, or use a file just as /campaign export wrote it."


_Id = Annotated[str, Meta(pattern=r"\A[0-9]{1,19}\Z")]


class FileBelonging(Struct):
    kind: str
    owner: _Id
    """A Discord id, or 0 for the whole group."""
    name: Name
    data: Raw


class FilePlayer(Struct):
    user: Annotated[str, Meta(pattern=r"\A[1-9][0-9]{0,18}\Z")]
    name: Name


class FileBattle(Struct):
    title: Annotated[str, Meta(max_length=64)]
    result: Annotated[str, Meta(max_length=500)]
    began: Annotated[float, Meta(ge=0, le=2**33)] = 0
    record: Raw = Raw(b"null")
    """A battle file, unless it was left out to keep this one within its limit."""
    naming: Naming | None = None
    players: Annotated[list[FilePlayer], Meta(max_length=2)] = []
    """Whom it is named for, in the order of the `naming`."""


class FileEntry(Struct, omit_defaults=True):
    at: Annotated[float, Meta(ge=0, le=2**33)]
    entry: JournalEntry
    after: Annotated[int, Meta(ge=0)] = 0
    """How many of the file's battles had begun."""
    author: _Id = "0"
    subject: _Id = "0"


class CampaignFile(Struct, kw_only=True):
    format: int
    campaign: Name
    game: str
    settings: Annotated[dict[str, Any], Meta(max_length=50)] = {}
    clock: Raw = Raw(b"null")
    belongings: Annotated[list[FileBelonging], Meta(max_length=MOST_IN_A_CAMPAIGN)] = []
    battles: Annotated[list[FileBattle], Meta(max_length=MOST_BATTLES)] = []
    """Latest first."""
    journal: Annotated[list[FileEntry], Meta(max_length=MOST_ENTRIES)] = []
    """Oldest first."""


class Exported(Struct):
    data: bytes = b""
    belongings: int = 0
    withheld: int = 0
    """Belongings that the exporter may not see, or that did not fit."""
    battles: int = 0
    without_logs: int = 0
    too_old: int = 0
    """Battles past the most that a file holds."""
    entries: int = 0
    entries_left_out: int = 0
    """The oldest of the journal's, which did not fit."""


class Contents(NamedTuple):
    """A campaign file that has been checked, ready to store."""

    name: str
    game: str
    settings: dict[str, Any]
    belongings: list[Newcomer]
    battles: list[Shelved]
    """Oldest first."""
    clock: bytes | None = None
    journal: Sequence[FileEntry] = ()


class _Room:
    """What is left of the limits that `read` holds a file to."""

    def __init__(self) -> None:
        self._bytes, self._values = LARGEST_FILE, MOST_VALUES

    def take(self, data: bytes) -> bool:
        if fits := len(data) < self._bytes and data.count(b",") < self._values:
            self._bytes, self._values = self._bytes - len(data) - 1, self._values - data.count(b",") - 1
        return fits


async def export(referee: Referee, campaign: Campaign, actor: Actor) -> Exported:
    """All of the campaign that this person may see. Open battles are left to `/battle export`.

    The guild's lock is held only to load one thing at a time.
    """
    game, room, made = referee.games[campaign.game], _Room(), Exported()
    file = CampaignFile(format=FORMAT, campaign=campaign.name, game=game.id, settings=campaign.settings)
    room.take(json.encode(file))
    async with referee.store.open(actor.guild) as db:
        kept = await directory.contents(db, game, campaign)
        shown = await gms.readable(db, campaign, actor, kept, game.keeping.secret)
        numbers = await journal.numbers(db, campaign)
        clock = await timekeeping.exported(db, game, campaign, actor.user)
    if clock and room.take(clock):
        file.clock = Raw(clock)
    entries = await _entries(referee, actor, numbers[:MOST_BATTLES])
    file.battles = [entry for entry in entries.values() if room.take(json.encode(entry))]
    listed = {one.id: FileBelonging(one.kind, str(one.owner), one.name, Raw(one.data)) for one in shown}
    own_first = sorted(shown, key=lambda one: one.owner not in (GUILD, actor.user))[:MOST_IN_A_CAMPAIGN]
    file.belongings = [
        listed[key] for key in sorted(one.id for one in own_first if room.take(json.encode(listed[one.id])))
    ]
    told = await _journal(referee, campaign, actor, list(entries))
    file.journal = list(takewhile(lambda one: room.take(json.encode(one)), told[::-1][:MOST_ENTRIES]))[::-1]
    made.entries, made.entries_left_out = len(file.journal), len(told) - len(file.journal)
    for number, entry in entries.items():
        record = b"" if made.without_logs else await _record(referee, actor, number)
        if record and room.take(record):
            entry.record = Raw(record)
        elif record or made.without_logs:
            made.without_logs += 1
    made.data, made.battles, made.too_old = json.encode(file), len(entries), len(numbers[MOST_BATTLES:])
    made.belongings, made.withheld = len(file.belongings), len(kept) - len(file.belongings)
    return made


async def _entries(referee: Referee, actor: Actor, numbers: list[int]) -> dict[int, FileBattle]:
    found = {}
    for number in numbers:
        async with referee.store.open(actor.guild) as db:
            try:
                table = await referee.table(db, number)
            except BattleDeleted:
                continue
            if table.saved.closed and await journal.may_read(db, table, actor):
                result = table.battle.result or lifecycle.result(table)
                entry = found[number] = FileBattle(table.battle.title[:64], result[:500], table.battle.began)
                entry.players = [
                    FilePlayer(str(one.user), one.name[:LONGEST_NAME]) for one in table.names.players
                ]
                entry.naming = table.battle.naming if entry.players else None
    return found


async def _journal(referee: Referee, campaign: Campaign, actor: Actor, fought: list[int]) -> list[FileEntry]:
    async with referee.store.open(actor.guild) as db:
        rows, _ = await journal.readable_entries(referee, db, campaign, actor, fought)
    return [
        FileEntry(
            row.at,
            row.entry,
            sum(one <= row.after_battle for one in fought),
            str(row.author),
            str(row.subject),
        )
        for row in rows
    ]


async def keep_journal(db: Connection, campaign: Campaign, told: Sequence[FileEntry]) -> None:
    """Store a file's entries in a new campaign that has its battles. They belong to no channel."""
    fought = [0, *reversed(await journal.numbers(db, campaign))]
    rows = [
        Row(
            game=campaign.game,
            campaign=campaign.key,
            at=one.at,
            after_battle=fought[min(one.after, len(fought) - 1)],
            author=int(one.author),
            subject=int(one.subject),
            entry=one.entry,
        )
        for one in told
    ]
    await journalling.write_all(db, rows)


async def _record(referee: Referee, actor: Actor, number: int) -> bytes:
    """Empty for a battle that has none, or that has been deleted or taken up again meanwhile."""
    async with referee.store.open(actor.guild) as db:
        try:
            table = await referee.table(db, number)
        except BattleDeleted:
            return b""
        if not (table.saved.step and table.saved.closed):
            return b""
        export = await transfer.Export.load(db, table, NOBODY, whole=False)
    return await export.written()


def read(data: bytes, games: Mapping[str, Game], with_journal: bool = True) -> Contents:
    """What a file holds, once all of it has passed the checks that a form would make. This blocks."""
    if len(data) > LARGEST_FILE or data.count(b",") > MOST_VALUES:
        raise PastLimit("The file holds more than a campaign can.", _AGAIN)
    text = decode(data)
    keys = json_slips.read(text, dict[str, Raw], "The file", _AGAIN)
    if "campaign" not in keys and "belongings" not in keys:
        raise BadContent(
            "That is not a campaign file.", "Use one from /campaign export. A battle takes /battle import."
        )
    if json_slips.read(bytes(keys.get("format", Raw(b"0"))), int, "The file's format", _AGAIN) > FORMAT:
        raise BadContent("The file is from a newer release.", "Upgrade Starmarshal.")
    file = json_slips.read(text, CampaignFile, "The file", _AGAIN)
    if file.game not in games:
        raise BadContent(f"The file is for an unknown game, {file.game[:64]}.", _AGAIN)
    game = games[file.game]
    management.require_settings(game, file.settings)
    found = [_belonging(game, one, file.format) for one in file.belongings]
    fought = [_battle(game, one) for one in reversed(file.battles)] if with_journal else []
    if any(int(user) >= 2**63 for one in file.journal for user in (one.author, one.subject)):
        raise BadContent("An entry of the file's journal has an id that is not Discord's.", _AGAIN)
    clock = None
    if game.keeping.clock and bytes(file.clock) != b"null":
        clock = game.keeping.clock.imported(bytes(file.clock))
    return Contents(file.campaign, game.id, file.settings, found, fought, clock, file.journal)


def _belonging(game: Game, one: FileBelonging, version: int) -> Newcomer:
    keeping, owner, what = game.keeping, int(one.owner), f"“{one.name}” in the file"
    if one.kind not in keeping.types:
        raise BadContent(f"{what} cannot be read: {game.title} has no such kind.", _AGAIN)
    if (one.kind == keeping.shared) != (owner == GUILD) or owner >= 2**63:
        raise BadContent(f"{what} cannot be read: a {one.kind} cannot have that owner.", _AGAIN)
    kind = keeping.types[one.kind]
    json_slips.read(bytes(one.data), kind, what, _AGAIN)  # An upgrade expects the right shape.
    thing = json_slips.read(game.upgraded(bytes(one.data), version), kind, what, _AGAIN)
    name = one.name if keeping.blank else thing.name
    return Newcomer(one.kind, owner, name, inventory.sound(keeping, one.kind, one.name, thing))


def _battle(game: Game, one: FileBattle) -> Shelved:
    data = bytes(one.record)
    try:
        record = None if data == b"null" else shelving.checked_record(data, {game.id: game})
    except Refusal as refusal:
        raise BadContent(f"The record of “{one.title}” in the file: {refusal.cause}", _AGAIN) from None
    shelved = shelving.prepare(game, one.title, one.result, one.began, record)
    seats = one.naming.seats if one.naming else ()
    if len(set(seats)) != len(one.players) or any(int(player.user) >= 2**63 for player in one.players):
        raise BadContent(f"The players of “{one.title}” in the file cannot be read.", _AGAIN)
    shelved.battle.naming = one.naming
    players = zip(seats, one.players, strict=False)
    return shelved._replace(players=[Holder(seat, int(who.user), who.name, False) for seat, who in players])
