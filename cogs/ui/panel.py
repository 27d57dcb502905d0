"""The private panel behind Act: all that one seat can do now."""

from collections.abc import Sequence

from bot.battles.model.table import Table
from bot.gate import rights
from bot.narration.english import lines
from bot.narration.markdown import escape, escape_lines
from bot.rules.core.prompts import Action, Choice, Prompt
from bot.rules.core.seats import SeatId
from cogs.ui import forms
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen

MAIN_BUTTONS = 5
"""A prompt lists the moves that matter first. These are buttons, and the rest are in a menu."""
SIDE_BUTTONS = 2
MOST_PROMPTS = 3


def next_seat(table: Table, user: int) -> SeatId | None:
    """The seat that a person most likely came to play."""
    own, usable = rights.own_seats(table, user), rights.usable_seats(table, user)
    waited = [prompt.seat for prompt in table.waited]
    abandoned = [seat for seat in usable if seat in waited and not table.people.holders(seat)]
    others = [side for side in table.sides if side not in own and table.people.holders(side)]
    rest = [seat for seat in usable if seat not in others]
    return next(iter([seat for seat in own if seat in waited] + abandoned + rest), None)


def control_for(table: Table, prompt: Prompt) -> Control:
    return Control(Verb.MENU, table.id, table.prompt_id(prompt), prompt.seat)


def quick_buttons(table: Table, prompts: Sequence[Prompt]) -> list[Button]:
    """One public button for each quick action, however many seats share it."""
    buttons = {}
    for prompt in prompts:
        control = control_for(table, prompt).but(seat="")
        for action in prompt.actions:
            if action.quick:
                buttons[control.ref, action.name] = forms.action_button(action, control, at_once=True)
        for link in prompt.links:
            if link.quick:
                button = Button(link.label, Control(link.verb, table.id), forms.STYLES[link.quick])
                buttons[0, link.verb] = button
    return list(buttons.values())


def offer(table: Table, prompt: Prompt, most_buttons: int, page: int, topic: str = "") -> list[Block]:
    control = control_for(table, prompt)
    actions = on_topic(prompt.actions, topic)
    if prompt.leading is not None and not topic:
        most_buttons = min(most_buttons, prompt.leading)
    # A menu of one would take more room than its button.
    as_buttons = actions[: most_buttons + (len(actions) == most_buttons + 1)]
    # An action without a form has nowhere else to explain itself.
    bare = [one for one in as_buttons if one.detail and not (one.fields or one.quick)]
    hints = [f"-# {escape(one.label)}: {escape(one.detail)}" for one in bare]
    blocks: list[Block] = [
        lines(f"**{escape(prompt.title)}**", escape_lines(prompt.text or prompt.question), *hints),
        [forms.action_button(action, control, at_once=False) for action in as_buttons]
        + [Button(link.label, control.but(verb=link.verb)) for link in prompt.links if not link.quick],
    ]
    if rest := actions[len(as_buttons) :]:
        listed = [Choice(one.name, forms.label(one.label, one.chance), one.detail) for one in rest]
        blocks.append(
            Menu("More actions" if as_buttons else "Choose", control.but(name=topic, page=page), listed)
        )
    return blocks


def on_topic(actions: Sequence[Action], topic: str) -> list[Action]:
    return [action for action in actions if not topic or action.topic in topic.split()]


def panel(table: Table, user: int, seat: SeatId, news: str = "", turned: Control | None = None) -> Screen:
    """All that a seat can do now. `turned` is the menu whose page was just turned, if any."""
    prompts = sorted((p for p in table.prompts if p.seat == seat and p.actions), key=lambda p: not p.wait)
    blocks: list[Block] = [news]
    if table.battle.paused:
        blocks.append("⏸️ The battle is paused. The GM can go on with `/gm resume`.")
        prompts = []
    elif not any(prompt.wait for prompt in prompts):
        others = ", ".join(dict.fromkeys(escape(table.name(prompt.seat)) for prompt in table.waited))
        blocks.append(others and f"Play is waiting on: {others}.")
    for index, prompt in enumerate(prompts):
        room = 0 if len(prompts) > MOST_PROMPTS else SIDE_BUTTONS if index else MAIN_BUTTONS
        blocks += offer(
            table, prompt, room, turned.page if turned and turned.ref == table.prompt_id(prompt) else 0
        )
    if len(usable := rights.usable_seats(table, user)) > 1:
        waited = {prompt.seat for prompt in table.waited}
        seats = [
            Choice(one, table.name(one), "Play is waiting on this seat" if one in waited else "")
            for one in usable
        ]
        page = turned.page if turned and turned.verb == Verb.SEAT else 0
        blocks.append(Menu("Act for another seat", Control(Verb.SEAT, table.id, seat=seat, page=page), seats))
    if table.people.is_gm(user):
        blocks.append(gm_buttons(table))
    return Screen(blocks, BLUE)


def gm_buttons(table: Table) -> list[Button]:
    return [
        Button("Overrule", Control(Verb.OVERRULE, table.id)),
        Button("Undo", Control(Verb.UNDO_PREVIEW, table.id)),
    ]


def prompts_panel(table: Table, prompts: Sequence[Prompt], topic: str = "", page: int = 0) -> Screen:
    """Just these prompts, or their actions on a topic."""
    room = 2 * MAIN_BUTTONS // len(prompts)
    return Screen([block for prompt in prompts for block in offer(table, prompt, room, page, topic)], BLUE)
