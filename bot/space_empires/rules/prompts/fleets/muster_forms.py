"""What a side is asked while the fleets gather: to enter one, and then to check it."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from msgspec.structs import replace

from bot.rules.core.prompts import Action, Choice, Link, OneOf, Prompt, Text, Tone
from bot.space_empires.rules.effects.dealing import is_open_book
from bot.space_empires.rules.enums import (
    LONGEST_FLEET,
    OWNER_SEATS,
    Pace,
)
from bot.space_empires.rules.flow.opening_figures import opening_figures
from bot.space_empires.rules.model.empires import SavedFleet
from bot.space_empires.rules.model.state import DEFENDING, Battle, Owner
from bot.space_empires.rules.notation.phrase import EXAMPLE
from bot.space_empires.rules.notation.read_back import group_lines, read_back
from bot.space_empires.rules.prompts.fleets import kept_cards, usual_orders
from bot.space_empires.rules.prompts.fleets.muster import (
    GROUPS,
    PICK_GROUPS,
    SAVE,
    open_amendments,
    open_enemy,
    saved_fleets,
)
from bot.space_empires.rules.prompts.order_forms import menus
from bot.space_empires.rules.units.cards import KINDS
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.fleets import NO_FLEET, Fleet, write, write_fleet
from bot.space_empires.rules.units.forces import force_of

_LEADING = ("ready", "ready.usual", "ready.kept", "ready.change", "amend.modifiers", "amend.tech", "fleet")
"""The actions of a read-back that are buttons."""
_MENUS = {
    "advantage": (CardKind.ADVANTAGE,),
    "technology": (CardKind.TECHNOLOGY, CardKind.OTHER),
    "resource": (CardKind.RESOURCE,),
}


def _has_roster(battle: Battle, number: int) -> bool:
    owner = battle.owner(number)
    return bool(owner.empire and owner.empire.roster and (owner.typed or not owner.fleet))


def _source(battle: Battle, number: int) -> Iterator[str]:
    """Yield a line on where the owner's fleet is from, if that decides what the battle changes."""
    owner = battle.owner(number)
    if owner.origin:
        yield f"Your saved fleet {owner.origin.name}"
    if (sent := owner.detachment) and _has_roster(battle, number):  # An imported battle has no roster.
        at = f", at {sent.place}" if sent.place else ""
        yield f"Your roster's Groups{at}. What happens to them is written back."
    elif _has_roster(battle, number):
        yield "These are not your roster's Groups, so it will not take their losses."


def _ways_to_enter(battle: Battle, owner: int, saved: list[SavedFleet]) -> list[Action]:
    fleet, enemy, hint = battle.owner(owner).fleet, open_enemy(battle, owner), battle.options.enemy_hint
    foe = [Text("enemy", "Against", LONGEST_FLEET, default=write_fleet(enemy), hint=hint)] if enemy else []
    roster = _has_roster(battle, owner)
    typed = write_fleet(fleet) if fleet and not battle.owner(owner).detachment else ""
    names = ", ".join(one.name for one in saved)
    others = f"Or the name of a saved fleet: {names}" if saved else ""
    text = Text(
        "fleet",
        "Fleet",
        LONGEST_FLEET,
        default=typed if len(typed) <= LONGEST_FLEET else "",
        example=EXAMPLE,
        from_file=not foe,  # On a phone, a file's field would push the enemy's off the screen.
        hint="Or a place or counters from your roster, as in CA#1 DD#2" if roster else others,
    )
    if fleet:
        ways = [Action("fleet", "Retype the fleet", (*foe, text), topic="fleet")]
    else:
        ways = [Action("fleet", "Enter fleet", (*foe, text), tone=Tone.MAIN, quick=True, topic="fleet")]
    if roster:
        named = Text(GROUPS, "Groups", LONGEST_FLEET, example="CA#1 DD#2", hint="Counters, or a place")
        where = Text("place", "Where is the battle?", 40, required=False, hint="Only you will see this")
        ways.append(Action(GROUPS, "Type counters", (named, where, *foe)))
    if saved:
        choices = tuple(Choice(fleet.name, fleet.name, fleet.notation[:100]) for fleet in saved)
        menu = OneOf("saved", "Saved fleet", choices)
        ways.append(Action("saved", "Use a saved fleet", (*foe, menu), topic="fleet"))
    return ways


def prompt(battle: Battle, number: int) -> Prompt:
    owner, seat = battle.owner(number), OWNER_SEATS[number]
    saved, unusable = saved_fleets(battle, number) if owner.typed or not owner.fleet else ([], [])
    pick = (Link("Pick my Groups", PICK_GROUPS),) if _has_roster(battle, number) else ()
    if owner.fleet is None:
        everyone = "all" if battle.allies else "both"
        hint = f"List your Groups, as in: {EXAMPLE}. The enemy sees nothing until you are {everyone} ready."
        if pick:
            hint = f"Pick Groups from your roster. The enemy sees nothing until you are {everyone} ready."
        if number == DEFENDING and battle.colony:
            hint += f" Include any garrison, or write {NO_FLEET}."
        text = "\n".join((hint, *unusable))
        ways = tuple(_ways_to_enter(battle, number, saved))
        return Prompt("fleet", seat, "Your fleet", ways, text, "a fleet", links=pick)
    every = [
        *_ways_to_be_ready(battle, owner),
        *(
            Action(f"amend.{one.name}", one.label, detail=_outline(owner.fleet, one.fleet))
            for one in open_amendments(battle, number)
        ),
        *(_ways_to_enter(battle, number, saved) if owner.typed else ()),
        *(_card_menus(battle, owner.fleet) if owner.typed and not owner.detachment else ()),
    ]
    # A fleet that cannot be retyped has so few actions that each is a button.
    enemy = open_enemy(battle, number)
    leading = (*_LEADING, "ready.standing") if enemy else _LEADING
    first = [action for action in every if action.name in leading or not owner.typed]
    actions = (*first, *(action for action in every if action not in first))
    fleet = replace(owner.fleet, orders=owner.orders.cards)
    figures = opening_figures(battle, {number: fleet} | ({1 - number: enemy} if enemy else {}))
    text = "\n".join(
        (
            *_source(battle, number),
            *kept_cards.differences(battle, number),
            read_back(fleet, figures[number], battle.options.experience and owner.typed),
            *(_against(enemy, figures[1 - number]) if enemy else []),
            *usual_orders.told(battle, number),
            *unusable,
        )
    )
    unsaved = owner.typed and owner.fleet.squadrons and not (owner.origin or owner.detachment)
    links = (
        *pick,
        *([Link("Save this fleet", SAVE)] if unsaved else []),
        *([Link("Keep these cards", kept_cards.KEEP_CARDS)] if kept_cards.unkept(battle, number) else []),
    )
    return Prompt(
        "ready", seat, "Check your fleet", actions, text, "a fleet", links=links, leading=len(first)
    )


def _against(enemy: Fleet, figures: Sequence[str]) -> list[str]:
    cards = [card.name for card in enemy.cards]
    return [f"Against: {'; '.join((*group_lines(enemy, figures), *cards))}", *enemy.notes]


def _outline(old: Fleet, new: Fleet) -> str:
    """The Groups that an amendment changes, as they would be."""
    changed = write([one for one in new.squadrons if one not in old.squadrons])
    return f"makes {shorten(changed, 90, placeholder='…')}"


def _ways_to_be_ready(battle: Battle, owner: Owner) -> Iterator[Action]:
    """Return Ready with its form and, once both sides have a fleet, a button for each pace."""
    assert owner.fleet
    cloak = ["cloak"] if any(squadron.design.cloak for squadron in owner.fleet.squadrons) else []
    form = tuple(menus(owner.orders, "pace", "can_retreat", *cloak))
    public = all(battle.owner(number).fleet for number in battle.owners)
    detail = "One look at the enemy, then to the end"
    standing = Action("ready.standing", "Ready, on standing orders", detail=detail, quick=public)
    if alone := bool(battle.options.enemy_hint):
        yield replace(standing, tone=Tone.MAIN)
        yield Action("ready", "Ready, at another pace", form, "Confirm this fleet and pick a pace")
    else:
        yield Action("ready", "Ready", form, "Confirm this fleet and pick a pace", tone=Tone.MAIN)
    if owner.empire and owner.empire.roster and owner.orders.pace is not battle.options.pace:
        yield Action("ready.kept", f"Ready: {owner.orders.pace.label.lower()}, as last time")
    if (pace := battle.options.pace) is not Pace.STANDING:
        yield Action("ready.usual", f"Ready: {pace.label.lower()}", quick=public)
    if pace is not Pace.UNTIL_CHANGE:
        detail = "Best for play over days"
        yield Action("ready.change", f"Ready: {Pace.UNTIL_CHANGE.label.lower()}", detail=detail, quick=public)
    if not alone:
        yield standing


def _card_menus(battle: Battle, fleet: Fleet) -> list[Action]:
    """Return the form that adds to a fleet one card of each kind that the bot plays."""
    menus = []
    crewed = any(card.kind is CardKind.CREW for squadron in fleet.squadrons for card in squadron.cards)
    for name, kinds in _MENUS.items():
        cards = sorted((c for c in battle.deck if c.kind in kinds and c.covered), key=lambda card: card.name)
        cards = [card for card in cards if not (crewed and card.not_with_crew)]
        cards = [card for card in cards if not is_open_book(card) and card.force in (None, force_of(fleet))]
        held = ", ".join(card.name for card in fleet.cards if card.kind in kinds)
        choices = (
            Choice(NO_FLEET, "No change", f"You have {held}"[:100]) if held else Choice(NO_FLEET, "None"),
            *(Choice(card.name, card.name, card.text[:100]) for card in cards),
        )
        menus += [OneOf(name, KINDS[kinds[0]], choices, NO_FLEET)] if cards else []
    return [Action("cards", "Add cards", tuple(menus), topic="cards")] if menus else []
