"""Tech that is written apart from its Groups: "3 CA, Attack 2", "all attack 1", or a line of its own."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby, pairwise, takewhile

from bot.rules.core.refusals import PastLimit
from bot.space_empires.rules.enums import MOST_UNITS, UnitKind
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.vocabulary import NO_TECH
from bot.space_empires.rules.notation.whole_fleet.leftovers import check_leftovers
from bot.space_empires.rules.notation.whole_fleet.scope_questions import Placed, check_groups
from bot.space_empires.rules.notation.whole_fleet.tech_or_unit import check_not_printed, settle
from bot.space_empires.rules.units.designs import cap
from bot.space_empires.rules.units.tech import TRACKS


def groups(read: Iterable[Phrase], notes: list[str]) -> list[Phrase]:
    """Return the phrases that name a unit, with the tech of those that do not. Choices go in `notes`."""
    phrases = settle(_within_limit(read))
    _mark_shared(phrases)
    found: list[Phrase] = []
    shared: list[Placed] = []
    loose: list[Placed] = []
    for phrase in (phrase for phrase in phrases if not phrase.only):
        if found and _has_figures_of(phrase, found[-1]):
            found[-1].figures = phrase.figures
            _join(found[-1], phrase)
            continue
        if phrase.figures and not phrase.unit:  # "2 NPA B6-2x1, 2 C5-2x1"
            if not (found and found[-1].figures):
                raise phrase.refusal("no type of unit is named", "Put it before the figures: 2 NPA B6-2x1.")
            phrase.unit = found[-1].unit
        if phrase.unit:
            found += (phrase.copy() for _ in range(phrase.copies))
        elif phrase.count is not None:  # "CA #2, 4 ships"
            if not found or found[-1].count is not None:
                raise phrase.no_type()
            found[-1].count = phrase.count
            _join(found[-1], phrase)
        elif phrase.everyone or (shared and shared[-1][0] == len(found)):
            shared.append((len(found), phrase))
        elif found and not phrase.is_empty():
            loose.append((len(found), phrase))
        elif phrase.cards:
            card = phrase.cards[0]
            written = card.word or f"with {card.name}"
            raise phrase.refusal(f"{card.name} goes on a Group", f"Write it after one: 2 BB {written}.")
        elif not (phrase.is_empty() and any(other.unit for other in phrases)):  # "3 CA, no tech"
            raise phrase.no_type()
    notes += check_groups(found, loose)
    for place, phrase in loose:
        _join(found[place - 1], phrase)
    check_not_printed(found)
    _share_by_type(found, phrases, notes)
    _share_all(found, shared, notes)
    _multiply_cargo(found)
    found = _within_limit(found)
    check_leftovers(found)
    return found


def _multiply_cargo(found: Sequence[Phrase]) -> None:
    """Give "2 CV with 3 F each" its six Fighters. Those of "2 CV, 6 F, Attack 1 each" stay six."""
    for at, carrier in enumerate(found):
        cargo = list(takewhile(partial(_room_for, carrier), found[at + 1 :]))
        if not cargo or "before" not in (carrier.each, cargo[0].each):
            cargo = cargo[: max((n for n, group in enumerate(cargo, 1) if group.each), default=0)]
        for group in cargo:
            count = 1 if group.count is None else group.count
            if group.is_empty() or count <= _room_for(carrier, group):
                group.count, group.each, carrier.each = count * (carrier.count or 1), "used", "used"


def _room_for(carrier: Phrase, cargo: Phrase) -> int:
    assert carrier.unit and cargo.unit
    room = {UnitKind.FIGHTER: carrier.unit.fighters, UnitKind.GROUND: carrier.unit.troops}
    return room.get(cargo.unit.kind, 0)


def _has_figures_of(phrase: Phrase, group: Phrase) -> bool:
    """Return whether a phrase is only the figures of the Group before it: "Doomsday Machine, D7-1x6"."""
    lacks_figures = group.unit is not None and not (group.figures or group.unit.counters)
    return lacks_figures and phrase.figures is not None and phrase.unit is None and phrase.count is None


def _within_limit(read: Iterable[Phrase]) -> list[Phrase]:
    """Return a copy of each phrase, or stop reading once there are too many units."""
    phrases, size = [], 0
    for phrase in read:
        phrases.append(phrase.copy())
        if phrase.unit or phrase.figures:
            size += max(phrase.copies * (1 if phrase.count is None else phrase.count), phrase.copies - 1)
        if size > MOST_UNITS:
            raise PastLimit(f"The fleet has more than {MOST_UNITS} units.", "Bring fewer.")
    return phrases


def _mark_shared(phrases: Sequence[Phrase]) -> None:
    """Mark as meant for several Groups the tech that comes first, ends in a colon or has a line to itself."""
    if phrases and phrases[0].is_only_tech() and (phrases[0].tech or phrases[0].heads):
        phrases[0].everyone = True
    for _, on_line in groupby(phrases, lambda phrase: phrase.line):
        line = list(on_line)
        for later, earlier in zip(line[:0:-1], line[-2::-1], strict=True):  # "Attack 2, Defense 1: 3 CA"
            if later.heads and earlier.is_only_tech() and not (earlier.everyone or earlier.cards):
                earlier.heads = earlier.everyone = True
            if later.tech_first and not later.unit and earlier.is_only_tech():  # "a2, d1 on the CAs"
                earlier.only, earlier.everyone, earlier.tech_first = later.only, later.everyone, True
        for earlier, later in pairwise(line):  # "all CAs a2, d1"
            if later.is_only_tech() and not (later.everyone or later.only or earlier.tech_first):
                later.only = earlier.only
        if line[0].indented or any(phrase.unit or phrase.figures or phrase.count for phrase in line):
            continue
        of_one_group = any(phrase.cards or phrase.flags or phrase.experience is not None for phrase in line)
        if line[0].everyone or (any(phrase.tech for phrase in line) and not of_one_group):
            line[0].everyone = line[0].own_line = True


def _share_by_type(found: Sequence[Phrase], phrases: Sequence[Phrase], notes: list[str]) -> None:
    for phrase in (phrase for phrase in phrases if phrase.only):
        if not (scope := [group for group in found if group.unit is phrase.only]):
            raise phrase.refusal("there is no count", "Write each Group once, with its count and its tech.")
        _share(scope, phrase, notes)


def _share_all(found: Sequence[Phrase], shared: Sequence[Placed], notes: list[str]) -> None:
    if shared and not found:
        raise shared[0][1].no_type()
    for _, together in groupby(shared, lambda placed: placed[0]):
        levels = Phrase("")
        for _, phrase in together:
            levels.source = phrase.source
            for tech, level in phrase.tech.items():
                levels.set_level(tech, level)
    firsts = dict(reversed(shared))
    scopes = [(_scope(found, place, firsts), phrase) for place, phrase in shared]
    for scope, phrase in sorted(scopes, key=lambda pair: len(pair[0]) == len(found)):
        _share(scope, phrase, notes)


def _scope(found: Sequence[Phrase], place: int, firsts: dict[int, Phrase]) -> Sequence[Phrase]:
    """Return the Groups that the tech at one place covers. `firsts` has the first phrase at each place."""
    first = firsts[place]
    up_to_next = found[place : min((later for later in firsts if later > place), default=None)]
    since_last = found[max((earlier for earlier in firsts if earlier < place), default=0) : place]
    if first.heads:
        on_its_line = [group for group in up_to_next if group.line == first.line]
        return (on_its_line if not first.tech else []) or up_to_next or found
    if len(firsts) == 1 and first.own_line:
        return found
    if 0 in firsts and len(firsts) > 2 and len(found) in firsts and firsts[len(found)].own_line:
        return since_last or found  # The fleet's tech at the top, and then each Group's below it.
    return up_to_next or found if 0 in firsts else since_last


def _join(group: Phrase, extra: Phrase) -> None:
    group.source = f"{group.source}, {extra.source}"[:60]
    for tech, level in extra.tech.items():
        group.set_level(tech, level)
    if extra.experience is not None:
        group.set_experience(extra.experience)
    if extra.modifiers.keys() & group.modifiers.keys():
        raise group.refusal("a modifier is given twice", "Give it once.")
    group.modifiers |= extra.modifiers
    group.explicit_changes |= extra.explicit_changes
    group.flags |= extra.flags
    group.amounts = group.amounts | extra.amounts
    group.noncombat_tech = extra.noncombat_tech | group.noncombat_tech
    group.cards += extra.cards


def _share(scope: Sequence[Phrase], shared: Phrase, notes: list[str]) -> None:
    """Give each Group what it can carry. What a Group says for itself stands."""
    for group in scope:
        unit = group.unit
        assert unit
        for tech, level in () if group.says(NO_TECH) else shared.tech.items():
            if cap(unit, tech) and not unit.force and (tech in unit.mounts or not TRACKS[tech].equipment):
                group.tech.setdefault(tech, level)
        if group.experience is None and unit.kind in (UnitKind.SHIP, UnitKind.FIGHTER):
            group.experience = shared.experience
        group.modifiers = shared.modifiers | group.modifiers
        group.explicit_changes |= shared.explicit_changes
        group.flags |= shared.flags
        group.cards += shared.cards
    notes += [f"{name} does nothing in a battle, and is passed over." for name in shared.noncombat_tech]
