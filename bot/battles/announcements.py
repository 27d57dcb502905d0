"""Which posts a step owes the channel."""

from collections.abc import Sequence

from msgspec import Raw, Struct, field, json

from bot.battles.carry_over import save_offers, settlement
from bot.battles.model.history import History
from bot.battles.model.step import Step
from bot.game_api.game import event_lines
from bot.narration.account import remark, rounds
from bot.narration.english import count, lines
from bot.narration.markdown import escape
from bot.rules.core.events import Event, RoundClosed
from bot.rules.core.seats import SeatId
from bot.store.pending.posts import OwedPost, PostKind
from bot.store.record import steps

MOST_SUMMARIES = 8
"""From one step. A long fight on standing orders shows its first and last rounds."""


class Ping(Struct):
    waits: list[tuple[SeatId, str]]
    reminder: bool = False


class ClosingPost(Struct):
    headline: str
    view: Raw
    carried: str = ""
    """Markdown: what the settlement keeps."""
    save_offers: dict[str, str] = field(default_factory=dict, name="keepsakes")
    """The label of each thing that can still be kept, by name."""
    brief: bool = False
    """Whether it stands for the whole battle, which closed with it."""
    absent: list[SeatId] = []
    """The sides of a brief battle whose players were not there to see it end."""


def say(step: Step, markdown: str) -> None:
    """Add a note, as part of the one before it if nothing came between.

    It is held on the board, and goes out as part of the next post.
    """
    battle = step.battle
    battle.posting.turn = ""
    if step.posts and step.posts[-1].kind is PostKind.NOTE and len(step.posts[-1].payload) < 2000:
        step.posts[-1].payload += f"\n{markdown}"
    else:
        battle.posting.hold_key += 1
        step.posts.append(
            OwedPost(PostKind.NOTE, markdown, str(battle.posting.hold_key), battle.posting.epoch)
        )


async def announce(step: Step) -> None:
    public = [(event, seat) for event, seat in zip(step.events, step.actors, strict=True) if not event.only]
    if step.battle.brief and step.touched and step.table.rules.outcome(step.table.state):
        public = [(event, seat) for event, seat in public if remark(event)]
    elif not all(remark(event) for event, _ in public):
        step.battle.brief = False
    closes = sum(isinstance(event, RoundClosed) for event, _ in public)
    round_so_far = await _round_so_far(step) if closes else []
    closed = 0
    for event, seat in public:
        round_so_far.append(event)
        if isinstance(event, RoundClosed):
            step.battle.posting.epoch += 1
            _summarise(step, round_so_far, closed, closes)
            closed += 1
            round_so_far = []
        elif remark(event):
            say(step, remark(step.with_names(event)))
        # A round that began and ended within this step is told by its summary alone.
        elif closed in (0, closes) and (turn := step.table.game.narrator.turn_of(event)):
            if turn != step.battle.posting.turn:
                step.battle.posting.turn = turn
                step.battle.posting.hold_key += 1
            line, key = event_lines([event]).decode(), str(step.battle.posting.hold_key)
            step.posts.append(
                OwedPost(PostKind.TURN, line, key, step.battle.posting.epoch, seat, step.number, closed)
            )
    if step.touched:
        await _conclude(step)
        if step.battle.guided and not step.battle.teaching.lesson:
            _teach(step, [event for event, _ in public])


def ping(step: Step, waits: Sequence[tuple[SeatId, str]], reminder: bool = False) -> None:
    """Call whoever is newly waited on, unless that is only the person who has just acted."""
    table = step.table
    away = [wait for wait in waits if any(holder.user != step.user for holder in table.answerable(wait[0]))]
    if away:
        payload = json.encode(Ping(away, reminder)).decode()
        step.posts.append(OwedPost(PostKind.PING, payload, epoch=step.battle.posting.epoch, step=step.number))


def new_questions(step: Step, last_id: int) -> list[tuple[SeatId, str]]:
    """The waits on questions asked since prompt `last_id`. Two votes in one round share their phrase."""
    table = step.table
    return [
        (prompt.seat, prompt.wait)
        for prompt in (() if step.battle.paused else table.waited)
        if prompt.question and table.prompt_id(prompt) > last_id
        if (prompt.seat, prompt.key) not in step.answered and prompt.seat not in step.battle.autopilot
    ]


async def _round_so_far(step: Step) -> list[Event]:
    first = await steps.round_began(step.db, step.table.id)
    return rounds(History(step.table, await steps.since(step.db, step.table.id, first)).events())[-1]


def _summarise(step: Step, events: list[Event], index: int, total: int) -> None:
    shown = MOST_SUMMARIES // 2
    if index < shown or index >= total - shown:
        payload = event_lines(events).decode()
        step.posts.append(
            OwedPost(PostKind.SUMMARY, payload, None, step.battle.posting.epoch, "", step.number, index)
        )
    elif index == shown:
        skipped = count(total - MOST_SUMMARIES, "more round")
        say(step, f"The fight wears on for {skipped}: see `/battle log`.")


async def _conclude(step: Step) -> None:
    table = step.table
    outcome = table.rules.outcome(table.state)
    if outcome and not step.battle.over:
        ending = ClosingPost(outcome.headline, Raw(json.encode(table.view())))
        if step.battle.brief:
            _make_brief(step, ending)
        step.battle.over = True
        offered = await save_offers.offered(step.db, table)
        ending.save_offers = {one.name: one.label for one in offered}
        hints = dict.fromkeys(f"-# **{one.label}** {one.hint}." for one in offered if one.hint)
        ending.carried = lines(await settlement.promise(step.db, table, bool(offered)), *hints)
        step.posts.append(OwedPost(PostKind.CLOSING, json.encode(ending).decode(), step=step.number))
    step.battle.over = outcome is not None


def unfought(step: Step, text: str) -> None:
    """Owe the one post that ends a battle which never began."""
    ending = ClosingPost("No battle", Raw(b"null"), escape(text))
    _make_brief(step, ending)
    step.posts.append(OwedPost(PostKind.CLOSING, json.encode(ending).decode(), step=step.number))


def _make_brief(step: Step, ending: ClosingPost) -> None:
    """Such an ending may come days after the opening, so it says where it was."""
    ending.brief = True
    ending.headline += step.battle.naming.setting if step.battle.naming else ""
    ending.absent = [side for side in step.table.sides if side not in step.table.people.held_by(step.user)]


def _teach(step: Step, events: list[Event]) -> None:
    """Choose the tips that the board shows beside its buttons."""
    tips = step.table.game.narrator.tips(events, step.table.view())
    fresh = [tip for tip in tips if tip.key not in step.battle.teaching.tips_given][:2]
    step.battle.teaching.tips_given += [tip.key for tip in fresh]
    step.battle.teaching.tip = "\n".join(f"💡 {tip.text}" for tip in fresh)


def opening(step: Step, summary: str) -> None:
    commitment = step.battle.seals[-1].commitment
    sealed = f"-# {step.table.game.title}, unofficial. Dice sealed with SHA-256 `{commitment}`"
    if step.battle.brief:
        step.posts.append(OwedPost(PostKind.OPENING, lines(escape(summary), sealed)))
        return
    say(step, lines(f"## {escape(step.table.title)}", escape(summary), sealed))
    # The commitment has to be in the channel for good before the first roll.
    step.posts[-1].hold_key = None
