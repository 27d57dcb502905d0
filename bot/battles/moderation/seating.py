"""Who sits where: joining, leaving, and the GM's say over it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.actor import Actor
from bot.battles.carry_over import lending
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import consent, custody
from bot.battles.moderation.lifecycle import Person
from bot.campaigns import inventory
from bot.gate import rights, server
from bot.library import guild_library
from bot.narration.english import only
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.commands import Command
from bot.rules.core.events import SeatOpened
from bot.rules.core.names import find
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEW_SEAT, NEWCOMER, Seat, SeatId
from bot.store.battle_info import TakeSide
from bot.store.belongings import Kept
from bot.store.people import NOBODY, FactKind


def find_seat(table: Table, typed: str) -> SeatId:
    """The seat with that name, or the one whose holder has it."""

    def names(seat: Seat) -> list[str]:
        return [
            seat.name,
            table.name(seat.id),
            *(at + one.name for one in table.people.holders(seat.id) for at in ("", "@")),
        ]

    if mentioned := re.fullmatch(r"\s*<@!?(\d+)>\s*", typed):
        held = [seat for seat in table.people.held_by(int(mentioned[1])) if seat in table.seats]
        typed = held[-1] if held else typed
    return find(typed, table.seats.values(), names, "seat", value=lambda seat: seat.id).id


def open_sides(table: Table) -> list[SeatId]:
    return [side for side in table.sides if table.vacant(side)]


def way_in(table: Table) -> Prompt | None:
    return next((prompt for prompt in table.prompts if prompt.seat == NEWCOMER), None)


def how_to_get_a_seat(table: Table) -> str:
    """Return what someone can do when every seat is taken."""
    for edit in table.rules.edits(table.view()):
        if edit.topic == NEW_SEAT:
            return f"Ask the GM to make one: Act, then Overrule, then {edit.label}."
    return "Ask the GM for one, with /gm seat give."


def require_seatless(table: Table, user: int) -> None:
    if seats := table.playing(user):
        raise NotNow(
            f"You already play {table.name(seats[0])}.",
            "Tap Act, or ask the GM for another seat (/gm seat give).",
        )


async def enter(step: Step, actor: Actor, prompt: Prompt, command: Command) -> None:
    """Join through the game's own form. In a campaign, a character made there is kept."""
    game = step.table.game
    require_seatless(step.table, actor.user)
    if step.battle.counts and game.keeping.create and command.action == game.keeping.create_action:
        made = game.keeping.create(await guild_library.whole(step.db, game), command)
        kind, campaign = game.keeping.personal, step.table.saved.campaign
        kept = await inventory.keep(step.db, game.keeping, kind, actor.user, made.name, made, campaign)
        await enter_with(step, actor, kept)
    else:
        await step.apply(prompt, command)
        _take_opened(step, actor)


async def enter_with(step: Step, actor: Actor, kept: Kept) -> None:
    require_seatless(step.table, actor.user)
    await lending.bring(step, NEWCOMER, kept)
    _take_opened(step, actor)


def _take_opened(step: Step, actor: Actor) -> None:
    for event in only(SeatOpened, step.events):
        # An undo can free a seat's id for someone else.
        step.unseat(event.seat)
        step.set_autopilot(event.seat, False)
        step.seat_user(event.seat, actor.user, actor.name)
        step.seat, step.label = NEWCOMER, f"{event.name} joins"


def claim(step: Step, actor: Actor, seat: SeatId) -> None:
    table = step.table
    if seat == GM or not table.vacant(seat):
        raise NotNow(f"{table.name(seat)} is taken.", "Ask the GM to hand it over with /gm seat give.")
    require_seatless(table, actor.user)
    if not _asked_first(step, seat, actor.name):
        _hand(step, seat, (actor.user, actor.name))
        step.note(f"{table.name(seat)} now has a player.", f"{actor.name} now plays {table.name(seat)}.")


def _asked_first(step: Step, seat: SeatId, name: str) -> bool:
    """Whether the other side has been asked, since this person has seen its secrets as a GM.

    Once someone who knew a side is forgotten, anybody could be them, so a GM has to hand out the others.
    """
    table = step.table
    people, others = table.people, set(table.sides) - {seat}
    if seat not in table.sides or seat in people.ever_held_by(step.user):
        return False
    forgotten = others & (people.ever_held_by(NOBODY) | people.seen_by(NOBODY))
    if forgotten and any(one.seat == seat for one in people.ever_seated) and not step.manager:
        raise NotAllowed(
            "Someone who knew the other side has been forgotten, so I cannot tell who may see this one.",
            "Ask the GM, or someone with Manage Server, to give it to you with /gm seat give.",
        )
    if not _saw_a_rival(table, step.user, seat):
        return False
    people.facts = [fact for fact in people.facts if (fact.kind, fact.seat) != (FactKind.ASKS, seat)]
    step.add_fact(FactKind.ASKS, seat, name)
    consent.propose(step, TakeSide(seat), f"play {table.name(seat)}, having seen another side's secrets.")
    return True


def _saw_a_rival(table: Table, user: int, seat: SeatId) -> bool:
    seen_rivals = table.people.seen_by(user).intersection(consent.rivals(table, user)) - {seat}
    return seat in table.sides and seat not in table.people.ever_held_by(user) and bool(seen_rivals)


def leave(step: Step) -> None:
    table = step.table
    if not (table.playing(step.user) or table.people.is_gm(step.user)):
        raise NotNow("You have no seat in this battle.", "Tap Join to get one.")
    if not table.playing(step.user) and len(table.people.holders(GM)) == 1:
        raise NotNow("You are the only GM.", "Hand over with /gm seat give, or stop with /battle end.")
    vacate(step, step.user, table.playing(step.user) or [GM])


def pass_on(step: Step, person: Person) -> None:
    """Give the user's own seats to someone who has none, with the fleet, cards and orders in them."""
    table = step.table
    if not (seats := table.playing(step.user)):
        raise NotNow("You have no seat of your own.", "A GM hands over the battle with /gm seat give.")
    if table.playing(person[0]):
        raise NotNow(f"{person[1]} already has a seat.", "Name someone who has none, or just leave.")
    for seat in seats:
        _require_unseen(table, person, seat)
        custody.hand_over(step, seat, person[0])
        _hand(step, seat, person)
        name = table.name(seat)
        step.note(f"{name} was handed to a new player.", f"{person[1]} was handed {name} by its player.")


def _require_unseen(table: Table, person: Person, seat: SeatId) -> None:
    if _saw_a_rival(table, person[0], seat):
        raise NotAllowed(
            f"{person[1]} has seen another side's secrets.", "They can ask for the seat with /battle join."
        )


def vacate(step: Step, user: int, seats: list[SeatId]) -> None:
    for seat in seats:
        step.unseat(seat, user)
        if seat != GM:
            step.set_autopilot(seat, False)
            step.note(f"{step.table.name(seat)} has no player now. Anyone can take over with /battle join.")
        elif step.table.people.holders(GM):
            step.note("One of the GMs stepped down.")
        else:
            step.note("The battle has no GM now. Someone with Manage Server can use /gm seat takeover.")


class Reseated(Struct, tag=True):
    """How some seats stood before a GM changed them, for an Undo."""

    battle: int
    holders: dict[SeatId, list[int]]
    autopilot: list[SeatId]
    after: dict[SeatId, list[int]] = {}
    owners: dict[SeatId, list[int]] = {}
    """Whose secrets those of the seats that are sides held."""
    taken_over: dict[SeatId, int] = {}


def _holding(table: Table, seats: Iterable[SeatId]) -> dict[SeatId, list[int]]:
    return {seat: [holder.user for holder in table.people.holders(seat)] for seat in seats}


def remove(step: Step, user: int) -> Reseated:
    table = step.table
    rights.require_gm(table, step.user, "remove a player")
    if user == step.user or not table.people.held_by(user):
        raise NotNow("That is not another member of this battle.", "To go yourself, use /battle leave.")
    for seat in table.playing(user):
        _require_fair(step, seat)
    seats = table.playing(user) + ([GM] if table.people.is_gm(user) else [])
    before, autopilot = _holding(table, seats), list(step.battle.autopilot)
    vacate(step, user, seats)
    return Reseated(table.id, before, autopilot, _holding(table, seats))


def give(step: Step, seat: SeatId, person: Person) -> Reseated | None:
    """Hand a seat over, unless the other side has first to agree. The GM's seat is the whole battle."""
    table = step.table
    rights.require_gm(table, step.user, "give a seat away")
    _require_fair(step, None if seat == GM else seat)
    if person[0] == step.user and _asked_first(step, seat, person[1]):
        return None
    _require_unseen(table, person, seat)
    before, autopilot = _holding(table, [seat]), list(step.battle.autopilot)
    owners, taken_over = {seat: sorted(table.people.owners(seat))}, dict(step.battle.taken_over)
    custody.hand_over(step, seat, person[0])
    _hand(step, seat, person)
    step.given.append(seat)
    step.battle.just_given = [*{*step.battle.just_given, seat}]
    step.battle.timing.pinged = [wait for wait in step.battle.timing.pinged if wait[0] != seat]
    if seat == GM:
        step.note("The battle has a new GM.", f"{person[1]} is now this battle's only GM.")
    else:
        step.note(f"{table.name(seat)} has a new player.", f"{person[1]} now plays {table.name(seat)}.")
    return Reseated(table.id, before, autopilot, _holding(table, [seat]), owners, taken_over)


async def take_back(step: Step, reseated: Reseated) -> None:
    """Put seats as they were, unless they have changed hands again or been used."""
    table = step.table
    if _holding(table, reseated.holders) != reseated.after:
        raise NotNow("Those seats have changed hands again.", "/battle status shows who has what.")
    for seat, users in reseated.holders.items():
        if set(reseated.after[seat]) - set(users) and seat not in step.battle.just_given:
            raise NotNow("They have already acted in that seat.", "Ask a GM to use /gm seat give.")
        step.unseat(seat)
        back = [one for one in table.people.ever_seated if one.seat == seat and one.user in users]
        for holder in back:
            step.seat_user(seat, holder.user, holder.name)
        step.set_autopilot(seat, seat in reseated.autopilot)
        if owners := reseated.owners.get(seat):
            await custody.give_back(step, seat, owners, reseated.taken_over.get(seat, 0))
        what = "The GM's seat" if seat == GM else table.name(seat)
        names = " and ".join(holder.name for holder in back)
        step.note(f"{what} is back as it was.", names and f"{what} is back with {names}.")


def hand_to_autopilot(step: Step, seat: SeatId, on: bool) -> None:
    """Turn the autopilot on or off for a seat. Its holder keeps it meanwhile."""
    table = step.table
    if seat not in table.people.held_by(step.user):
        rights.require_gm(table, step.user, "do that for someone else's seat")
        _require_fair(step, seat)
    if on == (seat in step.battle.autopilot):
        raise NotNow(
            f"The autopilot {'already plays' if on else 'does not play'} {table.name(seat)}.",
            "See /battle status.",
        )
    step.set_autopilot(seat, on)
    step.note(f"The autopilot {'now plays' if on else 'no longer plays'} {table.name(seat)}.")


def add_gm(step: Step, person: Person) -> None:
    rights.require_gm(step.table, step.user, "add a co-GM")
    _require_fair(step)
    _require_no_gm(step, *person)
    step.seat_user(GM, *person)
    step.note("The battle has another GM.", f"{person[1]} is now a GM of this battle too.")


async def take_over(step: Step, actor: Actor) -> None:
    await server.require_rescuer(step.db, actor)
    _require_no_gm(step, actor.user, actor.name)
    step.seat_user(GM, actor.user, actor.name)
    text = "with authority over this server's battles, stepped in as a GM."
    step.note(f"Someone, {text}", f"{actor.name}, {text}")


def _require_no_gm(step: Step, user: int, name: str) -> None:
    if step.table.people.is_gm(user):
        raise NotNow(f"{name} is already a GM of this battle.", "See /battle status.")


def _require_fair(step: Step, seat: SeatId | None = None) -> None:
    """Refuse a GM who plays a side a change to the rival's seat, or with no `seat` to the GMs."""
    table = step.table
    if (
        not step.manager
        and consent.has_rival(table, step.user)
        and seat in (None, *consent.rivals(table, step.user))
    ):
        raise NotAllowed(
            "You play one side, so that is not yours to decide.",
            "Use /gm skip or a deadline, or ask someone with Manage Server to use /gm seat takeover.",
        )


def _hand(step: Step, seat: SeatId, person: Person) -> None:
    if rights.would_peek(step.table, person[0], seat):
        raise NotAllowed(
            "Someone who has played one side cannot take the other: they would see its secrets.",
            "Let someone else or the autopilot have it.",
        )
    if step.battle.over and rights.keeps_from(step.table, person[0], seat):
        raise NotNow(
            "This battle is over, so that side stays its player's.", "Start another with /battle start."
        )
    step.unseat(seat)
    step.seat_user(seat, *person)
    # A new GM inherits the table as it is, with the enemies on autopilot if they were.
    step.set_autopilot(seat, seat == GM and GM in step.battle.autopilot)
