"""Whatever a character or the party carries, by name and count. All of it is house rules.

A thing is an `Item`. A character keeps one with figures in `items`, which a battle borrows, and any other in
`things`, which no battle sees. So only a thing without figures can change hands during a battle.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.burn_bryte.rules.model.actors import MOST_OF_ONE, Item
from bot.burn_bryte.rules.model.content import Equipment, Library
from bot.burn_bryte.rules.setup.belongings import MOST_ITEMS, MOST_THINGS, Character
from bot.burn_bryte.rules.sheets.argent import Party
from bot.rules.core.names import begins_a_word, fold, nearest
from bot.rules.core.number_words import ungrouped
from bot.rules.core.refusals import IllegalChoice, PastLimit

Carrier = TypeVar("Carrier", Character, Party)

_MOST_GUESSES = 4


def name_of(carrier: Character | Party) -> str:
    return carrier.name if isinstance(carrier, Character) else "The party"


def carried(carrier: Character | Party) -> tuple[Item, ...]:
    return (*carrier.items, *carrier.things) if isinstance(carrier, Character) else carrier.things


def held(carrier: Character | Party, name: str) -> Item | None:
    return next((one for one in carried(carrier) if fold(one.kind.name) == fold(name)), None)


def has_figures(kind: Equipment) -> bool:
    return bool(kind.damage or kind.heals or kind.shields or kind.vacuum)


def plain(name: str, count: int = 1, note: str = "") -> Item:
    if not fold(name):
        raise IllegalChoice("A thing needs a name.", "Use some letters or digits.")
    return Item(kind=Equipment(name=" ".join(name.split()), description=note), count=count, own=True)


def counted(typed: str) -> tuple[str, int | None]:
    """The name and number in "3 flares" or "Rope x2". With no number, it is all a name."""
    text = ungrouped(typed.strip())
    found = re.fullmatch(r"(.+) \(?[x×] ?(\d{1,4})\)?|(\d{1,4}) ?[x×]? (\w.*)", text, re.I)
    number = found and int(found[2] or found[3])
    return (found[1] or found[4], number) if found and number else (typed, None)


def close_to(name: str, library: Library, carrier: Character | Party) -> list[str]:
    """What a new thing's name may mean: one that is carried, but for a plural, or the library's equipment."""
    forms = {fold(name), f"{fold(name)}s", fold(name).removesuffix("s"), fold(name).removesuffix("es")}
    close = [one.kind.name for one in carried(carrier) if fold(one.kind.name) in forms]
    names = [one.name for one in library.equipment]
    close += [one for one in names if begins_a_word(name, one)] + nearest(name, names, _MOST_GUESSES, 0.75)
    # It can be a typo for one word of a longer name.
    close += [one for one in names if len(name) > 3 and nearest(name, fold(one).split(), likeness=0.8)]
    return list(dict.fromkeys(close))[:_MOST_GUESSES]


def _swapped(items: Sequence[Item], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    at = next((at for at, one in enumerate(items) if one is old), len(items))
    return (*items[:at], *([new] if new else []), *items[at + 1 :])


def swap(carrier: Carrier, old: Item | None, new: Item | None) -> Carrier:
    """Put `new` in the place of `old`, which is one that they carry. Either can be nothing."""
    name = name_of(carrier)
    if new and new.count > MOST_OF_ONE:
        raise PastLimit(f"Nobody carries more than {MOST_OF_ONE:,} of one thing.", "Give fewer.")
    renamed = new and not (old and fold(old.kind.name) == fold(new.kind.name))
    if new and renamed and held(carrier, new.kind.name):
        raise IllegalChoice(f"{name} already has something called {new.kind.name}.", "Use another name.")
    fights = False
    if isinstance(carrier, Character):
        # Equipment from the library stays equipment, even if it does nothing.
        stays = bool(new and not new.own and any(one is old for one in carrier.items))
        fights = stays or bool(new and has_figures(new.kind))
        items = _swapped(carrier.items, old, new if fights else None)
        if len(items) > max(MOST_ITEMS, len(carrier.items)):
            raise PastLimit(
                f"A character carries at most {MOST_ITEMS} things with figures.", "Take one away first."
            )
        carrier = replace(carrier, items=items)
    things = _swapped(carrier.things, old, None if fights else new)
    if len(things) > MOST_THINGS:
        raise PastLimit(f"{name} can carry {MOST_THINGS} different things.", "Take one away first.")
    return replace(carrier, things=things)


def add(carrier: Carrier, new: Item) -> Carrier:
    """Add to what they have of it. Two things with one name must have the same figures."""
    if not (old := held(carrier, new.kind.name)):
        return swap(carrier, None, new)
    note = old.kind.description or new.kind.description
    kind = replace(old.kind, description=note)
    if replace(new.kind, name=kind.name, description=note) != kind:
        raise IllegalChoice(
            f"{name_of(carrier)} has a different thing called {old.kind.name}.", "Rename one of them first."
        )
    used = old.used + new.used if kind.uses else 0
    return swap(carrier, old, replace(old, kind=kind, count=old.count + new.count, used=used))


def restock(carrier: Carrier, kind: Equipment) -> Carrier:
    """Give them one, or renew all that they have of it."""
    old = held(carrier, kind.name)
    return swap(carrier, old, replace(old, used=0) if old and old.own else Item(kind=kind, count=_count(old)))


def _count(item: Item | None) -> int:
    return item.count if item else 1


def take(carrier: Carrier, item: Item, count: int) -> tuple[Carrier, Item]:
    """What is left, and that many of the thing, the least used first."""
    if count > item.count:
        raise IllegalChoice(f"{name_of(carrier)} has only {item.count:,} of {item.kind.name}.", "Take fewer.")
    left = item.count - count
    used = min(item.used, left * (item.kind.uses - 1)) if item.kind.uses else 0
    rest = replace(item, count=left, used=used) if left else None
    return swap(carrier, item, rest), replace(item, count=count, used=item.used - used)


def restyled(item: Item, kind: Equipment, count: int) -> Item:
    """The thing with other figures, or another name or count. No library entry then replaces it."""
    if not has_figures(kind) and has_figures(item.kind):
        kind = Equipment(name=kind.name, description=kind.description)
    used = min(item.used, count * (kind.uses - 1)) if kind.uses and item.kind.uses else 0
    return Item(kind=kind, used=used, count=count, own=item.own or kind != item.kind)
