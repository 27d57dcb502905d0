"""Openings and simple ways of playing, shared by the tests."""

import re

from bot.rules.core.commands import complete, default
from bot.rules.core.prompts import Text
from bot.rules.core.seats import GM
from cogs.ui.controls import Verb


async def ship_battle(club, *players, channel=None, **options):
    """The first Burn Bryte scenario, with the crew about to take its first turns."""
    await club.slash(club.gm, "battle start", channel, **{"scenario": "toll-road"} | options)
    for player in players or (club.ada, club.bo):
        await club.tap(player, club.board(channel), "Join")
    await club.tap(club.gm, club.board(channel), "Begin")
    await club.tap(club.gm, club.board(channel), "Declare enemy actions")


async def fleet_battle(club, attacker, defender, channel=None, **options):
    """Ada attacks Bo, with a neutral GM. Both fleets are typed but not yet confirmed."""
    await club.slash(club.gm, "battle start", channel, attacker=club.ada, defender=club.bo, **options)
    for player, fleet in ((club.ada, attacker), (club.bo, defender)):
        await club.slash(player, "act", channel, action="fleet", text=fleet)


async def snapshot(club):
    table = await club.table()
    return table.saved.step, table.saved.snapshot.whole


def member_for(club, table, seat):
    user = table.answerable(seat)[0].user
    return next(member for member in (club.gm, club.ada, club.bo, club.cy, club.admin) if member.id == user)


async def tap_on(club, channel=None):
    """Whoever is waited on presses their first button on the board, or else in their panel."""
    table = await club.table(channel)
    prompt = table.waited[0]
    member = member_for(club, table, prompt.seat)
    mine = f"|{table.id}|{table.prompt_id(prompt)}|"
    screen = club.board(channel)
    if not any(mine in button["custom_id"] for button in screen.has(Verb.SUBMIT)):
        screen = await club.tap(member, screen, "Act")
        screen = await club.press(member, screen, screen.buttons[0])
        if not screen or not any(mine in button["custom_id"] for button in screen.has(Verb.SUBMIT)):
            return screen
    return await club.press(
        member, screen, next(b for b in screen.has(Verb.SUBMIT) if mine in b["custom_id"])
    )


async def type_on(club):
    """Whoever is waited on types what the autopilot would do."""
    table = await club.table()
    prompt = table.waited[0]
    command = complete(prompt.actions, table.rules.autopilot(table.view(prompt.seat), prompt))
    action = next(action for action in prompt.actions if action.name == command.action)
    member = member_for(club, table, prompt.seat)
    offered = await club.suggest(member, "act", "action", action.label, seat=prompt.seat)
    assert action.name in [choice["value"] for choice in offered]
    options = {}
    text = next((field for field in action.fields if isinstance(field, Text)), None)
    if text and command.values[text.name]:
        options["text"] = command.values[text.name]
    for number, field in enumerate((field for field in action.fields if field is not text), 1):
        if (value := command.values[field.name]) != default(field):
            typed = ",".join(value) or "-" if isinstance(value, tuple) else str(value)
            options["choice" + str(number) * (number > 1)] = typed
    return await club.slash(member, "act", action=action.name, seat=prompt.seat, **options)


async def finish(club, move=tap_on, restart_at=None):
    for count in range(400):
        table = await club.table()
        if table.battle.over:
            return count
        if count == restart_at:
            await club.restart()
        reply = await move(club)
        assert (await club.table()).saved.step > table.saved.step, reply
    raise AssertionError("the battle never ended")


def results(club, channel=None):
    """The posts that tell of dice."""
    return [post for post in club.posts(channel) if re.search(r"(?m)\b2d\d+\b|^### Round", post.news)]


async def owed(club, channel=None):
    table = await club.table(channel)
    return table.saved.board.step < table.saved.step


async def owe_a_round(club, channel=None):
    """End the round with nothing posted, so that the next delivery has a summary to send."""
    listeners, epoch = club.bot.referee.listeners, (await club.table(channel)).battle.posting.epoch
    muted, listeners[:] = list(listeners), []
    while (table := await club.table(channel)).battle.posting.epoch == epoch or table.waited[0].seat == GM:
        await club.slash(club.gm, "gm skip", channel)
    listeners[:] = muted
