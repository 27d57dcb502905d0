"""Moving a battle out of a channel and into another."""

from contextlib import suppress
from typing import NamedTuple, Self

from aiosqlite import Connection
from msgspec import Raw, json

from bot import long_jobs
from bot.actor import Actor
from bot.battles import announcements
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import consent, custody, deadlines
from bot.battles.record import FORMAT, LARGEST_FILE, MOST_VALUES, BattleFile, FileSeal, FileStep, Record
from bot.game_api.game import Game
from bot.gate import rights, server
from bot.refusals import NotNow, Unreadable
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.events import seen_by
from bot.rules.core.seats import GM, SeatId
from bot.store.battle_info import ExportWhole, Seal
from bot.store.record import steps
from bot.store.record.steps import StoredStep


def may_take_whole(table: Table, user: int) -> bool:
    """Whether a person may have the state itself, which holds every seat's secrets."""
    try:
        others = consent.rivals(table, user)
    except Unreadable:
        return False
    proposal = table.battle.proposal
    if proposal and isinstance(proposal.request, ExportWhole) and not proposal.waiting:
        return proposal.seat == rights.editor(table, user) and bool(table.people.held_by(user))
    return (
        table.people.is_gm(user) and not others and set(table.sides) <= set(rights.usable_seats(table, user))
    )


def ask_for_whole(step: Step) -> None:
    table = step.table
    if not (table.people.held_by(step.user) and consent.rivals(table, step.user)):
        raise NotNow(
            "A file that can be resumed holds secrets that are not yours.",
            "Ask the GM to export it, or leave out resumable for the record alone.",
        )
    consent.propose(step, ExportWhole(), "export the whole battle. The file would hold both sides' secrets.")


async def reseal(step: Step) -> None:
    """Retire a secret that has rolled dice, so that an export can show it and foretell nothing."""
    first = step.battle.seals[-1].first_step
    if any(row.rolled for row in await steps.since(step.db, step.table.id, first)):
        step.reseal("The battle was exported.")


class Export(NamedTuple):
    """A battle's file in two stages, of which only the first needs the guild's lock."""

    file: BattleFile
    game: Game
    rows: list[StoredStep]
    known: dict[SeatId, int]

    @classmethod
    async def load(cls, db: Connection, table: Table, user: int, whole: bool) -> Self:
        battle = table.battle
        file = BattleFile(
            format=FORMAT, game=battle.game, title=battle.title[:LONGEST_NAME], seals=[], steps=[]
        )
        # Two secrets can be drawn for one step, and only the later rolls any die.
        for seal in {seal.first_step: seal for seal in battle.seals}.values():
            shown = (
                seal.secret if seal.secret and (table.saved.closed or seal is not battle.seals[-1]) else None
            )
            file.seals.append(FileSeal(seal.first_step, seal.commitment, shown))
        known = rights.known_to(table, user)
        with suppress(Unreadable):
            file.view = Raw(json.encode(table.game.prep.published(table.view())))
        if whole:
            file.state, file.autopilot = Raw(custody.for_export(table)), battle.autopilot
            given = [seat for seat in table.seats if not rights.left_behind(table, seat)]
            known = {seat: battle.taken_over.get(seat, 0) for seat in given}
            file.paused, file.deadline, file.advice = battle.paused, battle.timing.deadline, battle.advice
        return cls(file, table.game, await steps.since(db, table.id), known)

    async def written(self) -> bytes:
        return await long_jobs.run(sum(len(row.events) for row in self.rows), _with_steps, *self)


def _with_steps(file: BattleFile, game: Game, rows: list[StoredStep], known: dict[SeatId, int]) -> bytes:
    for row in rows:
        seen = seen_by(game.stored_events(row.events), *rights.known_at(known, row.step))
        events = [Raw(json.encode(event)) for event in seen]
        file.steps.append(FileStep(row.step, events, row.seat, row.undone))
    data = json.encode(file)
    excess, values = len(data) - LARGEST_FILE + 16, data.count(b",")
    while (excess > 0 or values > MOST_VALUES) and file.trimmed < len(file.steps):
        values -= sum(bytes(event).count(b",") for event in file.steps[file.trimmed].events)
        excess -= sum(map(len, file.steps[file.trimmed].events))
        file.steps[file.trimmed].events = []
        file.trimmed += 1
    return json.encode(file) if file.trimmed else data


async def resume(step: Step, actor: Actor, record: Record) -> None:
    """Carry on from a file under a new secret, with its importer as GM. It never settles."""
    table, battle, file = step.table, step.battle, record.file
    await server.require_host(step.db, actor, "import a battle")
    state = record.state
    if state is None and record.view is not None:
        state = table.rules.assume(record.view)
    if state is None or (record.state is None and not table.rules.outcome(state)):
        raise NotNow(
            "That file is the record of an unfinished battle, without its secrets.",
            "Have its GM use /battle export with resumable set to True.",
        )
    await steps.add(step.db, table.id, record.rows)
    step.number = max(file.steps[-1].step, file.seals[-1].first_step) + 1
    battle.seals = [Seal(seal.first_step, seal.commitment, seal.secret or "") for seal in file.seals]
    battle.seals.append(Seal.of(step.number, step.new_secret()))
    step.replace_state(state)
    step.seat_user(GM, actor.user, actor.name)
    battle.autopilot = [seat for seat in table.seats if seat in file.autopilot]
    battle.imported, battle.paused = True, file.paused
    # Format 2 allowed any deadline, however short.
    battle.timing.deadline = file.deadline and max(file.deadline, deadlines.FEWEST_HOURS * 3600)
    battle.advice = file.advice
    announcements.opening(step, "Imported from a file. Each player picks their seat with /battle join.")
