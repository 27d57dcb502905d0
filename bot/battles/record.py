"""The battle file: a versioned record whose every die can be checked."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct, json

from bot.content.decoding import decode
from bot.game_api.game import Game, event_lines
from bot.rules.core.dice import SealedDice, commitment
from bot.rules.core.events import Event, RoundClosed
from bot.rules.core.refusals import BadContent, PastLimit, Refusal
from bot.rules.core.seats import SeatId
from bot.store.record.steps import StoredStep

FORMAT = 3
LARGEST_FILE = 8_000_000
LARGEST_NUMBER = 999_999
MOST_VALUES = 1_500_000

_AGAIN = "Use a file just as /battle export wrote it."

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]


class DiceMismatch(Refusal):
    """A die or a secret in the file is not what its commitment promised."""


class FileSeal(Struct):
    first_step: Count
    commitment: Hex
    secret: Hex | None = None
    """Left out while it could still foretell a die. No die has been rolled with it then."""


class FileStep(Struct, omit_defaults=True):
    step: Count
    events: list[Raw]
    seat: SeatId = ""
    undone: bool = False


class BattleFile(Struct, kw_only=True):
    format: int
    game: str
    title: Annotated[str, Meta(max_length=64)]
    seals: Annotated[list[FileSeal], Meta(min_length=1)]
    steps: Annotated[list[FileStep], Meta(min_length=1)]
    view: Raw = Raw(b"null")
    """The public view at the time of export."""
    state: Raw = Raw(b"null")
    """With every secret, for a file that can be resumed."""
    autopilot: list[SeatId] = []
    paused: bool = False
    deadline: Annotated[float, Meta(ge=0, le=336 * 3600)] = 0
    """Seconds allowed for each wait."""
    trimmed: int = 0
    """How many of the first steps have lost their events, to keep the file within its limit."""
    advice: bool = True


class _Version(Struct):
    format: int


class Record:
    """A battle file that has been read."""

    def __init__(self, data: bytes, games: Mapping[str, Game]) -> None:
        if len(data) > LARGEST_FILE:
            raise PastLimit("The file is over 8 MB.", _AGAIN)
        if data.count(b",") > MOST_VALUES:
            raise PastLimit("The file holds more than a battle can.", _AGAIN)
        text = decode(data)
        try:
            if (version := json.decode(text, type=_Version).format) > FORMAT:
                raise BadContent(
                    f"The file is in format {version}, from a newer release.", "Upgrade Starmarshal."
                )
            self.file = json.decode(text, type=BattleFile)
            if self.file.game not in games:
                raise BadContent(f"The file is for an unknown game, {self.file.game[:64]}.", _AGAIN)
            _bound(json.encode([self.file.steps, self.file.view, self.file.state]).decode())
            self.game = games[self.file.game]
            self.events = [
                self.game.read_events(b"\n".join(map(_flat, step.events))) for step in self.file.steps
            ]
            self.view = self.game.read_view(bytes(self.file.view)) if _given(self.file.view) else None
            if _given(self.file.state):
                self.file.state = Raw(self.game.upgraded(bytes(self.file.state), version))
            self.state = self.game.read_state(bytes(self.file.state)) if _given(self.file.state) else None
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise BadContent(f"That is not a battle file: {_why(error)}.", _AGAIN) from None
        for numbers in (
            [step.step for step in self.file.steps],
            [seal.first_step for seal in self.file.seals],
        ):
            if numbers != sorted(set(numbers)) or numbers[0] != 1:
                raise BadContent("The file's steps are out of order.", _AGAIN)

    @cached_property
    def rows(self) -> list[StoredStep]:
        """The steps, as they are stored."""
        return [
            StoredStep(
                step.step,
                step.seat,
                "",
                "",
                rolled=any(event.dice() for event in events),
                closes_round=any(isinstance(event, RoundClosed) for event in events),
                undone=step.undone,
                commands=b"[]",
                events=event_lines(events),
            )
            for step, events in zip(self.file.steps, self.events, strict=True)
        ]

    @property
    def called_off(self) -> bool:
        """Whether it is the public record of a battle that was closed unfinished, as its secret shows."""
        if self.state is not None or not self.file.seals[-1].secret:
            return False
        rules = self.game.rules
        return self.view is None or not rules.outcome(rules.assume(self.view))

    def condense(self) -> "Record":
        """Keep the events only in `rows`, which are quick to hand to another process."""
        self.file.steps = [FileStep(row.step, [], row.seat, row.undone) for row in self.rows]
        self.events = [[] for _ in self.rows]
        return self

    def standing(self) -> Iterator[Event]:
        for step, events in zip(self.file.steps, self.events, strict=True):
            if not step.undone:
                yield from events

    def gaps(self) -> list[range]:
        """The runs of steps that are missing between others, any of which may have rolled dice."""
        seals = {seal.first_step: seal for seal in self.file.seals}
        runs = (range(one.step + 1, other.step) for one, other in pairwise(self.file.steps))
        # An import skips the export's own step, and starts a seal right after the export's unused one.
        imports = {first for first in seals if first - 1 in seals and not seals[first - 1].secret}
        return [run for run in runs if run and not (run.stop in imports and len(run) <= 2)]

    def check(self) -> None:
        """Refuse anything that would be unsafe to draw or play on."""
        rules = self.game.rules
        views = [event.view for events in self.events for event in events if isinstance(event, RoundClosed)]
        try:
            for view in views if self.view is None else [*views, self.view]:
                rules.check_state(rules.assume(view))
            if self.state is not None:
                rules.check_state(self.state)
                rules.prompts(self.state)
        except (LookupError, ValueError, TypeError, AssertionError, StopIteration, AttributeError) as error:
            raise BadContent("The battle in the file does not hang together.", _AGAIN) from error

    def verify(self) -> int:
        """Check every die against the commitments, and say how many there are."""
        seals = list(self.file.seals)
        for seal in seals:
            if seal.secret and commitment(bytes.fromhex(seal.secret)) != seal.commitment:
                raise DiceMismatch(
                    f"The secret from step {seal.first_step} on is not the one committed to.", _AGAIN
                )
        checked = 0
        for step, events in zip(self.file.steps, self.events, strict=True):
            while len(seals) > 1 and seals[1].first_step <= step.step:
                seals.pop(0)
            dice = SealedDice(bytes.fromhex(seals[0].secret or ""), step.step)
            for sides, face in (die for event in events for die in event.dice()):
                if not seals[0].secret or sides < 1 or dice.roll(sides) != face:
                    raise DiceMismatch(
                        f"In step {step.step}, a d{sides} showing {face} is not the sealed die.", _AGAIN
                    )
                checked += 1
        return checked


def _why(error: Exception) -> str:
    if isinstance(error, msgspec.ValidationError):
        keys = re.findall(r"(?:\.|field `)(\w{1,40})(?=[\[\]\d.]*`)", str(error))
        return f"its {f'“{keys[0]}”' if keys else 'content'} is missing or has been changed"
    if isinstance(error, msgspec.DecodeError | RecursionError):
        return "it is empty or cut short" if "truncated" in str(error) else "it is not plain JSON"
    return str(error)[:200]


def _given(raw: Raw) -> bool:
    return bytes(raw) != b"null"


def _flat(raw: Raw) -> bytes:
    return json.format(raw, indent=-1)


def _bound(text: str) -> None:
    """Refuse any number past the limit. No real battle has one, and it could stall the bot."""
    if re.search(r"(?<![\d.])\d{7}", re.sub(r'"(?:[^"\\]++|\\.)*+"', "", text)):
        raise ValueError(f"it holds a number past {LARGEST_NUMBER:,}")
