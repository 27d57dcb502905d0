"""Argent, and the rest of what the party keeps together."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.setup.belongings import MOST_ARGENT, MOST_THINGS, Character
from bot.burn_bryte.rules.sheets.form import SheetEdit, SheetForm
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Text
from bot.rules.core.refusals import IllegalChoice, PastLimit

_AMOUNT = re.compile(r"([+-]?)\s*([0-9]+|[0-9]{1,3}(?:[,. '’][0-9]{3})+)\s*(?:argent)?", re.IGNORECASE)


class Party(Struct, frozen=True):
    """A campaign's settings, under these names."""

    argent: Annotated[int, Meta(ge=0, le=MOST_ARGENT)] = 0
    sealed_argent: Annotated[int, Meta(ge=0, le=MOST_ARGENT)] = 0
    players_recover: bool = True
    """Whether players may change their own conditions."""
    things: Annotated[tuple[Item, ...], Meta(max_length=MOST_THINGS)] = ()

    def __post_init__(self) -> None:
        if any(one.used < 0 or one.spent for one in self.things):
            raise ValueError("a thing's uses are out of range")


def party_of(settings: Mapping[str, object]) -> Party:
    return convert(settings, Party)


def _read(typed: str) -> tuple[str, int]:
    """The sign, if any, and the size of an amount such as "+2,500"."""
    plain = re.sub("^[−–—]", "-", unicodedata.normalize("NFKC", typed).strip())
    if not (found := _AMOUNT.fullmatch(plain)):
        raise IllegalChoice(f"“{typed}” is not an amount of Argent.", "Give a whole number, such as 2,500.")
    return found[1], int(re.sub(r"\D", "", found[2]))


def gain(typed: str) -> int:
    """A typed amount that cannot be a loss. 0 if it is blank."""
    sign, size = _read(typed or "0")
    if sign == "-":
        raise IllegalChoice(f"“{typed}” is less than nothing.", "Give it without the minus sign.")
    return size


def added(held: int, change: int) -> int:
    """The new total, or a refusal if there is not enough or it is too much."""
    if held + change < 0:
        raise IllegalChoice(f"That takes {-change:,} Argent, and there is {held:,}.", "Take less.")
    if held + change > MOST_ARGENT:
        raise PastLimit(f"A purse holds at most {MOST_ARGENT:,} Argent.", "Give less.")
    return held + change


def adjusted(held: int, typed: str) -> int:
    """The new total: a signed amount adds or takes, a bare one is the total, and blank is no change."""
    sign, size = _read(typed or "+0")
    return added(held, -size if sign == "-" else size) if sign else added(0, size)


def _purse(name: str, label: str, held: int) -> Text:
    return Text(
        name, f"{label} (now {held:,})", 20, False, example="+500 adds, -500 spends, 500 is the total"
    )


def argent_form(character: Character) -> SheetForm:
    def apply(command: Command) -> SheetEdit:
        given = gain(command.text("give"))
        left = added(adjusted(character.argent, command.text("argent")), -given)
        told = f"{character.name} has {left:,} Argent" + (f", and gave the party {given:,}" if given else "")
        return SheetEdit(replace(character, argent=left), f"{told}.", given)

    give = Text("give", "Then give to the party", 20, False, example="200")
    return SheetForm(
        Action("argent", "Argent", (_purse("argent", "Argent", character.argent), give)), apply, True
    )


def party_form(party: Party) -> Action:
    fields = _purse("argent", "Unsealed", party.argent), _purse("sealed", "Sealed", party.sealed_argent)
    return Action("party", "The party's Argent", fields)


def party_after(party: Party, command: Command) -> Party:
    """From a complete answer to `party_form`."""
    sealed = adjusted(party.sealed_argent, command.text("sealed"))
    return replace(party, argent=adjusted(party.argent, command.text("argent")), sealed_argent=sealed)
