"""`demo`, `replay` and `check`: battles and homebrew as files."""

import hashlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.actor import Actor
from bot.battles import record, transfer
from bot.battles.moderation import lifecycle, seating
from bot.battles.record import DiceMismatch, Record
from bot.battles.referee import Referee
from bot.content import picture_parts, reader
from bot.content.library import entries, scenarios
from bot.game_api.game import Game
from bot.games import CONTENT_TYPES, GAMES
from bot.library import checks
from bot.library.files import as_meant
from bot.narration import account
from bot.narration.english import listing
from bot.render import intake
from bot.render.art import NO_ART, Art, Gallery
from bot.rules.core.commands import Command, complete
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.events import RoundClosed
from bot.rules.core.faults import Faulty
from bot.rules.core.names import find
from bot.rules.core.refusals import Refusal
from bot.store.pool import Store

DEMO_CREW = 4


async def play_demos(out: Path, seed: int, name: str | None) -> None:
    chosen = [(game, scenario) for game in GAMES.values() for scenario in scenarios(game.bundled)]
    if name:
        chosen = [find(name, chosen, lambda one: (one[1].name, one[1].title), "scenario")]
    for game, scenario in chosen:
        data = await autoplay(game, scenario, seed)
        folder = out / scenario.name
        played = Record(data, GAMES)
        rounds = redraw(played, folder)
        (folder / "battle.json").write_bytes(data)
        outcome = game.rules.outcome(played.state)
        print(f"{folder}: {rounds} maps. {outcome.headline if outcome else 'Unfinished.'}")


async def autoplay(
    game: Game, scenario: BaseScenario, seed: int, library: Content | None = None, crew: int = DEMO_CREW
) -> bytes:
    """A whole battle through the same path as in Discord, as a battle file."""
    host = Actor(guild=1, channel=1, user=1)
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        referee = Referee(store, GAMES, new_secret=hashlib.sha256(f"{scenario.name} {seed}".encode()).digest)
        try:
            async with referee.begin(host, game, scenario.title or scenario.name) as step:
                await lifecycle.start(step, host, library or game.bundled, scenario, {})
                for _ in range(0 if scenario.guided else crew):
                    if prompt := seating.way_in(step.table):
                        await step.apply(prompt, complete(prompt.actions, Command(prompt.actions[0].name)))
                for seat in step.table.seats:
                    step.set_autopilot(seat, True)
            async with referee.change(host) as step:
                await lifecycle.close(step)
            async with store.open(host.guild) as db:
                return await (await transfer.Export.load(db, step.table, host.user, whole=True)).written()
        finally:
            await store.close()


def redraw(played: Record, folder: Path, art: Gallery = NO_ART) -> int:
    """Write the log and each round's map, and say how many maps there are."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("round-[0-9][0-9]*.png"):
        old.unlink()
    views = [event.view for event in played.standing() if isinstance(event, RoundClosed)]
    for number, view in enumerate(views, 1):
        (folder / f"round-{number:02}.png").write_bytes(played.game.draw_with(view, art).data)
    steps = zip((step.undone for step in played.file.steps), played.events, strict=True)
    numbers = [step.step for step in played.file.steps]
    seals = [(seal.first_step, seal.commitment) for seal in played.file.seals]
    log = account.log(played.game.narrator, played.file.title, steps, numbers, seals)
    (folder / "log.md").write_text(log, "utf-8")
    return len(views)


def check_dice(file: Path, out: Path | None) -> None:
    played = Record(_head(file, record.LARGEST_FILE), GAMES)
    try:
        count = played.verify()
    except DiceMismatch as mismatch:
        print(f"Mismatch: {mismatch.cause}", file=sys.stderr)
        sys.exit(1)
    played.check()
    gaps = [f"{gap[0]} to {gap[-1]}" if len(gap) > 1 else str(gap[0]) for gap in played.gaps()]
    if gaps:
        print(f"Gap: the file lacks step {listing(gaps, 10)}. Rolls may have been cut out.", file=sys.stderr)
    verdict = f"The {count} dice that are left match" if gaps else f"All {count} dice match"
    print(f"{verdict}, up to step {played.file.steps[-1].step}.")
    print("Compare these with the commitments that were posted in the channel:")
    for seal in played.file.seals:
        print(f"  from step {seal.first_step}: {seal.commitment}")
    if played.file.trimmed:
        print(f"The file was too large for its first {played.file.trimmed} steps, so they are not checked.")
    if out:
        found, _ = picture_parts.in_json(_head(file, record.LARGEST_FILE))
        art = {ref: Art.of(intake.take_in(data, intake.use_of(data))) for ref, data in found.items()}
        print(f"Wrote {redraw(played, out, art)} maps and log.md to {out}")
    if gaps:
        sys.exit(1)


def check_homebrew(file: Path) -> None:
    reading = reader.examine(_head(file, reader.LARGEST_FILE), CONTENT_TYPES)
    game, nothing = GAMES[reading.game], type(reading.content)()
    content = as_meant(reading, game, nothing)
    try:
        checks.require_sound(game, nothing, content, reading.faults)
    except Faulty as faulty:
        if faulty.untold:
            raise Refusal("\n".join(f"• {fault}" for fault in faulty.faults), "") from None
        raise
    print(f"The file is fine for {game.title}.")
    for kind, entry in entries(content):
        print(f"  {kind}: {entry.name}")
    for caution in checks.cautions(game, nothing, content):
        print(f"Warning: {caution}", file=sys.stderr)


def _head(file: Path, largest: int) -> bytes:
    """Enough to tell that a file is too large, without reading all of it."""
    with file.open("rb") as stream:
        return stream.read(largest + 1)
