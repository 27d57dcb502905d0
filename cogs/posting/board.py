"""The board: the one live message of a battle.

A phone shows only its end, so it reads upwards from there: the buttons that never move, the question with its
own buttons, the objectives, what has just happened, the map and the roster.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from discord import ButtonStyle

from bot.battles.carry_over import settlement
from bot.battles.model.table import Table
from bot.battles.moderation import consent, seating
from bot.battles.playing import lessons
from bot.battles.playing.lessons import LessonPage
from bot.narration.english import grouped, lines
from bot.narration.markdown import escape, escape_lines, pages, shorten
from bot.narration.narrator import LOOK_UP, OBJECTIVE, REFERENCE
from bot.render.picture import Picture
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEWCOMER, SeatId
from bot.store.battle_info import UndoTo
from cogs.ui import forms, panel
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, GOLD, MOST_TEXT, Block, Button, Divider, Screen

ROSTER = 2800
MOST_QUICK = 6
"""Quick buttons on the board, where a phone gives each its own line. Act has the rest."""
MOST_QUESTIONS = 2
AGREEMENT = "agreement"
"""What a request waits for."""
_OBJECTIVE = re.compile(rf"^{OBJECTIVE}.*\n(?:-# .*\n)?", re.MULTILINE)


def board(table: Table, view: object, headline: str, picture: Picture | str, latest: str) -> Screen:
    """In place of the map, `picture` may be a line that says why there is none.

    `latest` is what has happened since the last post.
    """
    battle = table.battle
    heading = f"### {escape(table.title)} · {escape(headline)}"
    if counts_for := settlement.counts_for(table):
        heading += f"\n-# {counts_for}"
    if battle.proposal and battle.proposal.waiting:
        # It stands beside its buttons.
        latest = latest.replace(escape_lines(battle.proposal.text), "").strip()
    questions = _questions(table)
    # Whoever is asked a question is named beside it.
    beside = [prompt for asked in questions for prompt in asked]
    # At the end, the closing post just above has the last word.
    objectives, rest = _apart("" if battle.over else table.game.narrator.roster(view))
    below: list[Block] = [picture, *_set_apart(latest), objectives, *_choices(table, beside)]
    for asked in questions:
        below += [_question(table, asked), panel.quick_buttons(table, asked)[:5]]
    below += [_request(table), _consent(table), _always(table)]
    # The spare 300 are for blank lines after lists, and for commands made clickable.
    room = min(ROSTER, MOST_TEXT - 300 - Screen([heading, *below]).width)
    roster = rest and _roster(rest, room, isinstance(picture, Picture))
    return Screen([heading, roster, *below], GOLD if battle.over else BLUE)


def queued(table: Table) -> Screen:
    text = f"⏳ **{escape(table.title)}** waits its turn, and begins when this channel is free."
    return Screen([text, [Button("Call it off", Control(Verb.WITHDRAW, table.id))]])


def damaged(table: Table, latest: str) -> Screen:
    return Screen(
        [
            f"### {escape(table.title)}\n⚠️ I cannot show this battle. Play on with `/act`,"
            " go back with `/gm undo`, or keep its record with `/battle export`.",
            *_set_apart(latest),
            [Button("Act", Control(Verb.ACT, table.id), ButtonStyle.primary)],
        ]
    )


def standing(table: Table) -> str:
    """Who is waited on, for what, and until when."""
    questions = _questions(table)
    state = _state(table, [prompt for asked in questions for prompt in asked])
    return lines(state, *(_question(table, asked) for asked in questions), _request(table))


def waits(table: Table, pairs: Iterable[tuple[SeatId, str]]) -> list[str]:
    phrases: dict[str, dict[str, None]] = {}
    for seat, phrase in pairs:
        phrases.setdefault(phrase, {})[seat_and_people(table, seat)] = None
    return [f"Waiting for **{escape(phrase)}**: {', '.join(who)}" for phrase, who in phrases.items()]


def seat_and_people(table: Table, seat: SeatId) -> str:
    name = escape(table.name(seat))
    if seat in table.sides and table.vacant(seat):
        return f"{name} (open to anyone)"
    # Not mentions: a phone may show one that does not notify as "@invalid-user".
    people = ", ".join(escape(holder.name) for holder in table.answerable(seat)[:4])
    return f"{name} ({people})" if people else name


def moment(when: float) -> str:
    """Discord shows this in each reader's own time."""
    return f"<t:{int(when)}:f> (<t:{int(when)}:R>)"


def _apart(roster: str) -> tuple[str, str]:
    """A roster's objectives, and the rest of it. Only the first objective keeps its small print."""
    objectives = [found.splitlines() for found in _OBJECTIVE.findall(roster)]
    shown = [
        line for number, objective in enumerate(objectives) for line in objective[: 1 if number else None]
    ]
    return "\n".join(shown), _OBJECTIVE.sub("", roster)


def _roster(whole: str, room: int, mapped: bool) -> str:
    """The roster's first page. Status has what can be looked up, and beside a map the reference line."""
    kept = [line for line in whole.splitlines() if not line.startswith(LOOK_UP)]
    text = "\n".join(line for line in kept if not (mapped and line.startswith(REFERENCE)))
    roster = pages(text, max(room, 200))
    return f"{roster[0]}\n-# The roster goes on under Status." if len(roster) > 1 else roster[0]


def _set_apart(latest: str) -> list[Block]:
    return [Divider.LINE, latest, Divider.LINE] if latest else []


def _choices(table: Table, but_for: Sequence[Prompt]) -> list[Block]:
    """What play waits for, and the buttons for it. A lesson's step takes the place of both."""
    battle, page = table.battle, lessons.page(table)
    if page is None or battle.paused:
        return [battle.teaching.tip, _state(table, but_for), _moves(table, but_for)]
    state = _state(table, but_for) if page.label and (battle.over or battle.timing.due_at) else ""
    moves = _moves(table, but_for) if battle.over else []
    return [state, page.text, _lesson_buttons(table, page) + moves]


def _state(table: Table, but_for: Sequence[Prompt]) -> str:
    battle = table.battle
    if outcome := table.rules.outcome(table.state):
        asks = all(consent.has_rival(table, holder.user) for holder in table.people.holders(GM))
        undo = "ask to undo" if asks and table.people.holders(GM) else "undo"
        headline = escape(table.names.in_result(outcome.headline))
        return f"🏁 **{headline}**\nThe GM can {undo}, or close the battle to finish."
    if battle.paused:
        return "⏸️ **Paused.** The GM can go on with `/gm resume`."
    if battle.thinking:
        return "🤖 **The autopilot is playing.** The GM can stop it with `/gm pause`."
    pairs = [(prompt.seat, prompt.wait) for prompt in table.waited if prompt not in but_for]
    due = battle.timing.due_at
    return lines(*(f"⏳ {line}" for line in waits(table, pairs)), due and f"-# Defaults apply {moment(due)}.")


def _questions(table: Table) -> list[list[Prompt]]:
    """For each open question, the prompts of those who have yet to answer it."""
    waited = () if table.battle.paused or table.battle.thinking else table.waited
    asked = grouped((prompt for prompt in waited if prompt.question), lambda prompt: prompt.key)
    return list(asked.values())[:MOST_QUESTIONS]


def _question(table: Table, asked: Sequence[Prompt]) -> str:
    who = dict.fromkeys(seat_and_people(table, prompt.seat) for prompt in asked)
    return f"❓ {escape_lines(shorten(asked[0].question, 400))}\n⏳ **To answer**: {', '.join(who)}"


def _request(table: Table) -> str:
    proposal = table.battle.proposal
    if not (proposal and proposal.waiting):
        return ""
    [who] = waits(table, ((side, AGREEMENT) for side in proposal.waiting))
    return f"🤝 {escape(proposal.text)}\n⏳ {who}"


def _consent(table: Table) -> list[Button]:
    proposal = table.battle.proposal
    if not (proposal and proposal.waiting):
        return [
            Button("Take back the undo", Control(Verb.REDO, table.id, undone.step))
            for undone in table.battle.undos[-1:]
        ]
    buttons = [
        Button("Agree", Control(Verb.AGREE, table.id, proposal.id), ButtonStyle.success),
        Button("Decline", Control(Verb.DECLINE, table.id, proposal.id), ButtonStyle.danger),
    ]
    if isinstance(proposal.request, UndoTo):
        buttons.append(Button("What is undone?", Control(Verb.REQUEST, table.id, proposal.id)))
    return buttons


def _moves(table: Table, but_for: Sequence[Prompt]) -> list[Button]:
    battle = table.battle
    if battle.over:
        return [
            Button("Close the battle", Control(Verb.END, table.id), ButtonStyle.success),
            Button("Undo", Control(Verb.UNDO_PREVIEW, table.id)),
        ]
    if battle.paused or battle.thinking:
        return []
    # Whoever has a question to answer gets their moves back once they have.
    asked = {prompt.seat for prompt in but_for}
    open_to_people = [
        prompt
        for prompt in table.prompts
        if prompt.seat != NEWCOMER and (prompt.wait or prompt.seat not in battle.autopilot)
        if prompt.seat not in asked
    ]
    room = MOST_QUICK // 3 if but_for else MOST_QUICK
    offered = [panel.quick_buttons(table, [prompt]) for prompt in open_to_people]
    # Everyone's first move is shown before anyone's second.
    each = max(1, room // max(1, len({row[0].control.ref for row in offered if row})))
    return list(dict.fromkeys([*_ways_in(table), *(button for row in offered for button in row[:each])]))[
        :room
    ]


def _ways_in(table: Table) -> list[Button]:
    buttons = [
        Button(f"Play {table.name(side)}", Control(Verb.CLAIM, table.id, seat=side), ButtonStyle.success)
        for side in seating.open_sides(table)
    ]
    if buttons:
        buttons.append(Button("Let the autopilot play", Control(Verb.AUTOPILOT, table.id)))
    return buttons


def _always(table: Table) -> list[Button]:
    """The last row. Those that come and go are at its end, so that the others keep their places."""
    playing = not table.battle.over
    buttons = [
        Button("Act", Control(Verb.ACT, table.id), ButtonStyle.primary, playing),
        Button("Odds", Control(Verb.ODDS, table.id), enabled=playing),
        Button("Status", Control(Verb.STATUS, table.id)),
        Button("Catch me up", Control(Verb.CATCH_UP, table.id)),
    ]
    if playing and not table.battle.guided and seating.way_in(table):
        buttons.append(Button("Join", Control(Verb.JOIN, table.id), ButtonStyle.success))
        # Only until play first waits on a player.
        if table.battle.posting.epoch == 1 and set(table.battle.timing.off_since) <= {GM}:
            buttons.append(Button("Join as…", Control(Verb.JOIN_AS, table.id)))
    return buttons


class Learn(StrEnum):
    NEXT = "learn"
    AFRESH = "relearn"


def _lesson_buttons(table: Table, page: LessonPage) -> list[Button]:
    """The page's one button, if it has one. It is good for this step of the battle alone."""
    control = Control(Learn.AFRESH if page.strayed else Learn.NEXT, table.id, table.saved.step)
    return [Button(forms.label(page.label, page.chance), control, ButtonStyle.success)] if page.label else []
