"""What each person may see and do in a battle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from bot.refusals import NotAllowed, Stale, Unreadable
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC, Role, SeatId
from bot.store.battle_info import OVERRULE
from bot.store.people import NOBODY

if TYPE_CHECKING:
    from bot.battles.model.table import Table


def require_gm(table: Table, user: int, to_do: str) -> None:
    if not table.people.is_gm(user):
        raise NotAllowed(
            f"Only this battle's GM can {to_do}.",
            "Ask them. If they are gone, someone with Manage Server can use /gm seat takeover.",
        )


def would_peek(table: Table, user: int, seat: SeatId) -> bool:
    """Whether this seat would show someone who has played another side the secrets of a rival."""
    sides = table.sides
    known = [(holder.user, holder.seat) for holder in table.people.ever_seated if holder.seat in sides]
    return (
        seat in sides
        and seat not in table.people.held_by(user)
        and any(who == user and side != seat for who, side in known)
        and any(who != user and side == seat for who, side in known)
    )


def would_learn(table: Table, user: int, seat: SeatId) -> bool:
    """Whether this seat is a side whose secrets this person is not yet on record as knowing."""
    return seat in table.sides and seat not in table.people.ever_held_by(user) | table.people.seen_by(user)


def keeps_from(table: Table, user: int, seat: SeatId) -> bool:
    """Whether a side holds the secrets of someone else, which not even a GM may see."""
    owners = table.people.owners(seat)
    return bool(owners) and user not in owners


def left_behind(table: Table, seat: SeatId) -> bool:
    """Whether a side holds the secrets of someone who no longer plays it."""
    owners = table.people.owners(seat)
    return bool(owners) and owners.isdisjoint(holder.user for holder in table.people.holders(seat))


def own_seats(table: Table, user: int) -> list[SeatId]:
    """The seats that a person is expected to play. A GM also plays the crew that nobody holds."""
    own = table.playing(user)
    if table.people.is_gm(user):
        if GM in table.seats and GM not in table.battle.autopilot:
            own.append(GM)
        own += [seat.id for seat in table.seats.values() if seat.role is Role.CREW and table.vacant(seat.id)]
    return own


def known_to(table: Table, user: int) -> dict[SeatId, int]:
    """The seats whose secret moves and events a person is shown, each with the first such step."""
    try:
        return {seat: table.battle.taken_over.get(seat, 0) for seat in own_seats(table, user)}
    except Unreadable:
        return {}


def known_at(known: Mapping[SeatId, int], step: int) -> list[SeatId]:
    return [seat for seat, since in known.items() if since <= step]


def usable_seats(table: Table, user: int) -> list[SeatId]:
    """Every seat that a person may act for, their own first."""
    own = own_seats(table, user)
    if table.people.is_gm(user):
        # Once a side's player has been forgotten, any GM could be that player.
        shut = table.sides if table.people.ever_held_by(NOBODY).intersection(table.sides) else []
        shut += [side for side in table.sides if keeps_from(table, user, side)]
        own += [seat for seat in table.seats if seat not in own + shut and not would_peek(table, user, seat)]
    return own


def require_seat(table: Table, user: int, seat: SeatId) -> None:
    if seat != NEWCOMER and seat not in usable_seats(table, user):
        if not table.people.held_by(user) and table.people.ever_held_by(user):
            raise NotAllowed("You no longer have a seat in this battle.", "Use /battle join, or ask the GM.")
        instead = "Tap Act for your own choices." if table.people.held_by(user) else "Tap Join to get a seat."
        if table.people.is_gm(user) and keeps_from(table, user, seat):
            instead = "It holds its player's secrets. To move on, use /gm skip or /gm seat give."
        raise NotAllowed(f"That choice is {table.name(seat).replace('The GM', 'the GM')}'s to make.", instead)


def viewpoint(table: Table, user: int) -> SeatId:
    """The seat whose view a person gets. A GM whose seat is on autopilot is kept from spoilers."""
    own = own_seats(table, user)
    return GM if GM in own else own[0] if own else PUBLIC


def overrule(table: Table, user: int) -> Prompt:
    require_gm(table, user, "overrule the rules")
    return table.edits(editor(table, user))


def editor(table: Table, user: int) -> SeatId:
    return GM if GM in table.seats else viewpoint(table, user)


def linked_prompt(table: Table, user: int, verb: str) -> Prompt:
    """The open prompt that has a link with this verb, if it is this person's own to answer."""
    linked = next((one for one in table.prompts if any(link.verb == verb for link in one.links)), None)
    if linked is None:
        raise Stale
    if linked.seat not in table.playing(user):
        raise NotAllowed(f"That is for {table.name(linked.seat)}'s player to answer.", "Wait for them.")
    return linked


def prompt(table: Table, user: int, prompt_id: int, seat: SeatId = "") -> Prompt:
    """The open prompt that a control belongs to, if this person may answer it.

    A public button names no seat: it answers for the presser's own.
    """
    if prompt_id == table.battle.ids.by_key.get(OVERRULE):
        return overrule(table, user)
    fitting = [
        prompt
        for prompt in table.prompts
        if table.prompt_id(prompt) == prompt_id and seat in ("", prompt.seat)
    ]
    if not fitting:
        raise Stale
    # What the autopilot leaves open, such as typing a fleet, falls to the GM.
    stood_in = [one for one in usable_seats(table, user) if one in table.battle.autopilot]
    for own in (own_seats(table, user), stood_in):
        for prompt in fitting:
            if prompt.seat in own:
                return prompt
    # Keeps a GM's second tap on a shared button from answering for someone else.
    if not seat and prompt_id in table.battle.ids.shared and table.people.held_by(user):
        raise Stale("You have nothing to answer there, or have answered already.")
    require_seat(table, user, fitting[0].seat)
    return fitting[0]
