"""A campaign as one JSON file: its belongings and its journal."""

from collections.abc import Mapping
from typing import Annotated

from aiosqlite import Connection
from msgspec import Meta, Raw, Struct, json

from bot import long_jobs
from bot.actor import Actor
from bot.archives import journal
from bot.battles import transfer
from bot.battles.moderation import lifecycle
from bot.battles.record import FORMAT, LARGEST_FILE, MOST_VALUES, Record
from bot.battles.referee import Referee
from bot.campaigns import directory
from bot.campaigns.inventory import require_room
from bot.content.decoding import decode
from bot.game_api.game import Game
from bot.gate import gms
from bot.rules.core.entries import Name
from bot.rules.core.refusals import BadContent, PastLimit
from bot.store import battles, belongings, steps
from bot.store.battle_info import BattleInfo, Seal
from bot.store.battles import Board
from bot.store.belongings import GUILD
from bot.store.campaigns import Campaign, Setting
from bot.store.people import NOBODY
from bot.store.readback import checked

MOST_BATTLES = 500
MOST_BELONGINGS = 2000

_AGAIN = "Use a file just as /campaign export wrote it."


class FileBelonging(Struct):
    kind: str
    owner: Annotated[str, Meta(pattern=r"\A[0-9]{1,19}\Z")]
    """A Discord id, or 0 for the whole group."""
    name: Name
    data: Raw


class FileBattle(Struct):
    title: Annotated[str, Meta(max_length=64)]
    result: Annotated[str, Meta(max_length=500)]
    began: Annotated[float, Meta(ge=0, le=2**33)] = 0
    record: Raw = Raw(b"null")
    """A battle file, unless it was left out to keep this one within its limit."""


class CampaignFile(Struct, kw_only=True):
    format: int
    campaign: Name
    game: str
    settings: Annotated[dict[str, Setting], Meta(max_length=50)] = {}
    belongings: Annotated[list[FileBelonging], Meta(max_length=MOST_BELONGINGS)] = []
    battles: Annotated[list[FileBattle], Meta(max_length=MOST_BATTLES)] = []
    """Latest first."""


class Exported(Struct):
    data: bytes
    belongings: int
    withheld: int
    """Other members' belongings that the exporter may not see."""
    battles: int
    without_logs: int


async def export(referee: Referee, db: Connection, campaign: Campaign, actor: Actor) -> Exported:
    """All of the campaign that this person may see. Open battles are left to `/battle export`."""
    game = referee.games[campaign.game]
    kept = await directory.contents(db, game, campaign)
    shown = await gms.readable(db, campaign, actor, kept, game.keeping.secret)
    file = CampaignFile(format=FORMAT, campaign=campaign.name, game=game.id, settings=campaign.settings)
    file.belongings = [FileBelonging(one.kind, str(one.owner), one.name, Raw(one.data)) for one in shown]
    room, without_logs = LARGEST_FILE - len(json.encode(file)) - 700 * MOST_BATTLES, 0
    for number in (await journal.numbers(db, campaign))[:MOST_BATTLES]:
        table = await referee.table(db, number)
        if table.saved.closed and await journal.may_read(db, table, actor):
            entry = FileBattle(
                table.battle.title, table.battle.result or lifecycle.result(table), table.battle.began
            )
            if room > 0 and table.saved.step:
                record = await transfer.export(db, table, NOBODY, whole=False)
                room -= len(record)
                entry.record = Raw(record) if room > 0 else entry.record
            without_logs += room <= 0
            file.battles.append(entry)
    return Exported(json.encode(file), len(shown), len(kept) - len(shown), len(file.battles), without_logs)


def read(data: bytes, games: Mapping[str, Game]) -> CampaignFile:
    """The file, once each belonging in it has been checked."""
    if len(data) > LARGEST_FILE or data.count(b",") > MOST_VALUES:
        raise PastLimit("The file holds more than a campaign can.", _AGAIN)
    text = decode(data)
    try:
        version = json.decode(text, type=dict[str, Raw]).get("format", Raw(b"0"))
        if json.decode(version, type=int) > FORMAT:
            raise BadContent("The file is from a newer release.", "Upgrade Starmarshal.")
        file = json.decode(text, type=CampaignFile)
    except (ValueError, RecursionError):
        raise BadContent("That is not a campaign file.", f"{_AGAIN} A battle takes /battle import.") from None
    if file.game not in games:
        raise BadContent(f"The file is for an unknown game, {file.game[:64]}.", _AGAIN)
    game = games[file.game]
    keeping = game.keeping
    for one in file.belongings:
        try:
            thing = json.decode(game.upgraded(bytes(one.data), file.format), type=keeping.types[one.kind])
            if (one.kind == keeping.shared) != (int(one.owner) == GUILD) or int(one.owner) >= 2**63:
                raise ValueError
        except (ValueError, KeyError, RecursionError):
            raise BadContent(f"“{one.name}” in the file cannot be read.", _AGAIN) from None
        if keeping.check:
            keeping.check(thing)
        one.data = Raw(checked(thing, one.name))
    return file


async def add_belongings(db: Connection, game: Game, campaign: Campaign, found: list[FileBelonging]) -> None:
    for one in found:
        await require_room(db, one.kind, int(one.owner), one.name, campaign.key)
        if game.keeping.blank and await belongings.owned(db, int(one.owner), one.kind, campaign.key):
            raise BadContent(f"A member has two of a kind in the file: “{one.name}”.", _AGAIN)
        await belongings.add(db, one.kind, int(one.owner), one.name, bytes(one.data), campaign.key)


async def add_journal(db: Connection, game: Game, campaign: Campaign, found: list[FileBattle]) -> None:
    """Store each as a closed battle that belongs to no channel."""
    for entry in reversed(found):
        battle = BattleInfo(
            game=game.id, title=entry.title, tag="", seals=[Seal(1, "0" * 64, "")], counts=True
        )
        battle.imported, battle.result, battle.began = True, entry.result, entry.began
        saved = await battles.create(db, 0, battle)
        saved.closed, saved.campaign = True, campaign.key
        if bytes(entry.record) != b"null":
            record = await long_jobs.run(len(entry.record), _checked, bytes(entry.record), game)
            battle.seals = [
                Seal(one.first_step, one.commitment, one.secret or "") for one in record.file.seals
            ]
            saved.step = record.file.steps[-1].step
            await steps.add(db, saved.id, record.rows)
            if record.view is not None:
                state = game.rules.assume(record.view)
                battle.over = game.rules.outcome(state) is not None
                await steps.keep_snapshot(
                    db, saved.id, saved.step, checked(state, entry.title), 0, game.library_keys
                )
        await battles.save(db, saved)
        await battles.save_board(db, saved.id, Board(step=saved.step))


def _checked(data: bytes, game: Game) -> Record:
    record = Record(data, {game.id: game})
    record.check()
    return record.condense()
