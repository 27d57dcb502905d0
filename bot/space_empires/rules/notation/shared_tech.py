"""Tech that is written apart from its Groups: "3 CA, Attack 2", and "3 CA, 2 DD, all attack 1"."""

from collections.abc import Iterable, Sequence
from copy import copy

from bot.rules.core.refusals import PastLimit
from bot.space_empires.rules.enums import MOST_UNITS, UnitKind
from bot.space_empires.rules.notation.lexer import key
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.vocabulary import FILLER
from bot.space_empires.rules.units.designs import cap


def groups(read: Iterable[Phrase], notes: list[str]) -> list[Phrase]:
    """The phrases that name a unit, each with the tech of those that do not. Choices go in `notes`."""
    found: list[Phrase] = []
    shared: list[tuple[int, Phrase]] = []
    loose: list[tuple[int, Phrase]] = []
    size = 0
    for phrase in map(_copy, read):
        if phrase.figures and not phrase.unit:  # "2 NPA B6-2x1, 2 C5-2x1"
            if not (found and found[-1].figures):
                raise phrase.refusal("no type of unit is named", "Put it before the figures: 2 NPA B6-2x1.")
            phrase.unit = found[-1].unit
        if phrase.unit:
            found.append(phrase)
            size += 1 if phrase.count is None else phrase.count
            if size > MOST_UNITS:
                raise PastLimit(f"The fleet has more than {MOST_UNITS} units.", "Bring fewer.")
        elif phrase.everyone or (shared and shared[-1][0] == len(found)):
            shared.append((len(found), phrase))
        elif found and (
            phrase.is_only_tech()
            or phrase.modifiers
            or phrase.noncombat_tech
            or phrase.cards
            or phrase.amounts
        ):
            loose.append((len(found), phrase))
        elif phrase.cards:
            card = phrase.cards[0]
            written = card.word or f"with {card.name}"
            raise phrase.refusal(f"{card.name} goes on a Group", f"Write it after one: 2 BB {written}.")
        elif not (found and key(phrase.source) in FILLER):  # "3 CA, no tech"
            raise phrase.no_type()
    for place, phrase in loose:
        if place == len(found) > 1 and loose[0][0] == place and phrase.is_only_tech():
            raise phrase.refusal(
                "no type of unit is named", "Write it on its Group with no comma, or put “all” before it."
            )
        _join(found[place - 1], phrase)
    _share_all(found, shared, notes)
    return found


def _share_all(found: Sequence[Phrase], shared: Sequence[tuple[int, Phrase]], notes: list[str]) -> None:
    """Apply each "all" phrase, which comes with the number of Groups written before it."""
    places = sorted({place for place, _ in shared})
    for place, phrase in shared:
        if not found:
            raise phrase.no_type()
        if places[0] == 0:  # Each heads the Groups up to the next.
            scope = found[place : next((later for later in places if later > place), None)] or found
        else:
            scope = found[max((earlier for earlier in places if earlier < place), default=0) : place]
        _share(scope, phrase, notes)


def _copy(phrase: Phrase) -> Phrase:
    made = copy(phrase)
    made.tech, made.modifiers = dict(phrase.tech), dict(phrase.modifiers)
    made.flags, made.noncombat_tech = set(phrase.flags), list(phrase.noncombat_tech)
    return made


def _join(group: Phrase, extra: Phrase) -> None:
    group.source = f"{group.source}, {extra.source}"[:60]
    for tech, level in extra.tech.items():
        group.set_level(tech, level)
    if extra.experience is not None:
        group.set_experience(extra.experience)
    if extra.modifiers.keys() & group.modifiers.keys():
        raise group.refusal("a modifier is given twice", "Give it once.")
    group.modifiers |= extra.modifiers
    group.flags |= extra.flags
    group.amounts = group.amounts | extra.amounts
    group.noncombat_tech += extra.noncombat_tech
    group.cards += extra.cards
    if extra.cards:
        group.note = f"{extra.cards[0].name} goes to the Group before it."
    if extra.is_only_tech() or extra.modifiers:
        group.note = group.note or extra.note or "Tech on its own goes to the Group before it."


def _share(scope: Sequence[Phrase], shared: Phrase, notes: list[str]) -> None:
    """Give each Group what it can carry. What a Group says for itself stands."""
    for group in scope:
        assert group.unit
        own = group.unit.force is not None
        group.tech = {t: n for t, n in shared.tech.items() if cap(group.unit, t) and not own} | group.tech
        if group.experience is None and group.unit.kind in (UnitKind.SHIP, UnitKind.FIGHTER):
            group.experience = shared.experience
        group.modifiers = shared.modifiers | group.modifiers
        group.flags |= shared.flags
        group.noncombat_tech += shared.noncombat_tech
        group.cards += shared.cards
    types = ", ".join(dict.fromkeys(group.unit.code or group.unit.name for group in scope if group.unit))
    notes.append(
        f"“{shared.source}” is taken to cover {types}, where they can have it. {shared.note}".strip()
    )
