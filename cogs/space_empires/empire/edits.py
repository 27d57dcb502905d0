"""What can be done with a roster's Groups. Each edit is a record: when it is offered, its form, its rule."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.commands import Value
from bot.rules.core.prompts import Choice, Field, Number, OneOf, Text
from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import Purse
from bot.space_empires.economy.model.limits import LONGEST_PLACE, LONGEST_REASON, MOST_POINTS
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.economy.roster import changes, colonies, pasting
from bot.space_empires.economy.roster.roster_lines import write_roster
from bot.space_empires.rules.enums import Silhouette
from bot.space_empires.rules.units.production import BuildSite
from cogs.space_empires.empire.screens import reason_field
from cogs.space_empires.own_empire import Own

LONGEST_EDIT = 4000
"""What a form's text box holds."""


class Request(NamedTuple):
    books: Books
    groups: Sequence[EmpireGroup]
    given: Mapping[str, Value]
    catalogue: Catalogue
    waive: str

    @property
    def ids(self) -> list[int]:
        return [group.id for group in self.groups]

    @property
    def units(self) -> int:
        """How many of the Group are meant, where 0 is all."""
        return int(self.text("count") or 0)

    def text(self, name: str) -> str:
        return str(self.given.get(name, ""))


class Edit(NamedTuple):
    label: str
    done: str
    """What to say afterwards, before the Groups' names."""
    apply: Callable[[Request], Books]
    offered: Callable[[Sequence[EmpireGroup], Own], bool] = lambda groups, own: True
    fields: Callable[[Sequence[EmpireGroup], Own], Sequence[Field]] = lambda groups, own: ()


def _how_many(groups: Sequence[EmpireGroup], _: Own) -> list[Field]:
    size = groups[0].size
    return [Number("count", f"How many of the {size}?", 1, size, size)] if len(groups) == 1 < size else []


def _split_fields(groups: Sequence[EmpireGroup], _: Own) -> list[Field]:
    return [
        Number("count", f"How many of the {groups[0].size} leave?", 1, max(1, groups[0].size - 1), 1),
        Text(
            "number",
            "Their counter's number",
            4,
            required=False,
            hint="The lowest that is free, unless you say",
        ),
    ]


def _split(asked: Request) -> Books:
    if (number := asked.text("number").removeprefix("#")) and not number.isdecimal():
        raise IllegalChoice(f"“{number}” is not a counter's number.", "Give digits, or leave it empty.")
    return changes.split(
        asked.books, asked.ids[0], asked.units, asked.catalogue, int(number or 0), asked.waive
    )


def _advanced_types(groups: Sequence[EmpireGroup], own: Own) -> list[str]:
    """Return the Advanced types that a refit could make of this one Group."""
    return [
        build.unit
        for build in own.catalogue.content.builds
        if build.site is BuildSite.REFIT
        and [build.upgrades] == [group.code for group in groups]
        and not own.catalogue.lacking(own.books.estate, build.needs)
    ]


def _can_refit(groups: Sequence[EmpireGroup], own: Own) -> bool:
    estate = own.books.estate
    return any(changes.can_refit(one, estate, own.catalogue) for one in groups) or bool(
        _advanced_types(groups, own)
    )


def _refit_fields(groups: Sequence[EmpireGroup], own: Own) -> list[Field]:
    fields = _how_many(groups, own)
    if types := _advanced_types(groups, own):
        choices = (Choice("", "The same type"), *(Choice(name, name) for name in types))
        fields += [
            OneOf("into", "Refit it as", choices, ""),
            Text("ability", "Its ability", 64, required=False),
        ]
    if own.books.sheet:
        hint = "A refit takes a turn, so say when it was made"
        fields.append(Text("reason", "Reason", LONGEST_REASON, required=False, hint=hint))
    return fields


def refit_cost(old: Books, new: Books, catalogue: Catalogue) -> int:
    """Return the CP for the ships that a refit has changed."""
    was = {group.id: replace(group, size=1) for group in old.estate.groups}
    changed = (one for one in new.estate.groups if was.get(one.id) != replace(one, size=1))
    return sum(one.size * changes.refit_price(one, old.estate, catalogue) for one in changed)


def _refit(asked: Request) -> Books:
    """Outside a game the bot keeps no CP, so the player pays on their own sheet."""
    old, rules = asked.books, asked.catalogue
    books = old if old.playing else replace(old, estate=replace(old.estate, savings=Purse(MOST_POINTS)))
    due = [group.id for group in asked.groups if changes.can_refit(group, old.estate, rules)]
    into, ability, waive = asked.text("into"), asked.text("ability"), asked.waive or asked.text("reason")
    for id in due or asked.ids[:1]:
        books = changes.refit(books, id, rules, asked.units, into, ability, waive)
    if old.playing:
        return books
    return replace(books, estate=replace(books.estate, savings=old.estate.savings), entries=old.entries)


def _is_colony_ship(groups: Sequence[EmpireGroup], own: Own) -> bool:
    return len(groups) == 1 and own.catalogue.unit(groups[0].unit).silhouette is Silhouette.COLONY_SHIP


def _colony_fields(groups: Sequence[EmpireGroup], own: Own) -> list[Field]:
    here = "" if own.books.estate.colony(groups[0].place) else groups[0].place
    barren = OneOf("barren", "Is the planet Barren?", (Choice("no", "No"), Choice("yes", "Yes")), "no")
    return [Text("place", "The planet", LONGEST_PLACE, default=here), barren]


def _colonize(asked: Request) -> Books:
    barren = asked.text("barren") == "yes"
    return colonies.colonize(
        asked.books, asked.ids[0], asked.text("place"), asked.catalogue, barren, asked.waive
    )


def _retype_fields(groups: Sequence[EmpireGroup], own: Own) -> list[Field]:
    hint = "Size, tech, experience, Crew and abilities, as in: 3 CA#1 a1 veteran with Hero"
    text = write_roster(tuple(groups), own.catalogue)
    return [Text("groups", "Groups", LONGEST_EDIT, default=text, hint=hint), *reason_field(own)]


def _retype(asked: Request) -> Books:
    """What is typed takes the place of these Groups, and of no other."""
    changes.free_groups(asked.books, asked.ids)
    books, read, _ = pasting.paste(
        asked.books, asked.text("groups"), asked.catalogue, reason=asked.text("reason")
    )
    others = {group.id for group in asked.books.estate.groups} - set(asked.ids)
    for group in read:
        if group.id in others:
            raise IllegalChoice(f"{group.name} is another of your Groups.", "Give a number that is free.")
    gone = set(asked.ids) - {group.id for group in read}
    return changes.scuttle(books, sorted(gone), asked.catalogue) if gone else books


EDITS = {
    "move": Edit(
        "Move",
        "Moved",
        lambda asked: changes.move(asked.books, asked.ids, asked.text("place")),
        fields=lambda *_: [
            Text("place", "To", LONGEST_PLACE, example="Vega", hint="A planet or a hex, in your own words")
        ],
    ),
    "split": Edit(
        "Split", "Split", _split, lambda groups, _: len(groups) == 1 < groups[0].size, _split_fields
    ),
    "merge": Edit(
        "Merge",
        "Merged",
        lambda asked: changes.merge(asked.books, asked.ids, asked.catalogue, asked.units, asked.waive),
        lambda groups, _: len(groups) > 1 and len({group.unit for group in groups}) == 1,
    ),
    "refit": Edit("Refit", "Refitted", _refit, _can_refit, _refit_fields),
    "colonize": Edit("Colonize", "Founded a colony with", _colonize, _is_colony_ship, _colony_fields),
    "retype": Edit(
        "Edit",
        "Changed",
        _retype,
        lambda groups, own: len(write_roster(tuple(groups), own.catalogue)) <= LONGEST_EDIT,
        _retype_fields,
    ),
    "scuttle": Edit(
        "Scuttle",
        "Scuttled",
        lambda asked: changes.scuttle(asked.books, asked.ids, asked.catalogue, asked.units),
        fields=_how_many,
    ),
}
