"""Saving only what one person changed in an entry, so that others' changes since then stand."""

from difflib import SequenceMatcher
from typing import Any, TypeVar

from msgspec import structs

from bot.content.library import entries, gather
from bot.rules.core.entries import Content, Entry
from bot.rules.core.names import fold

ContentT = TypeVar("ContentT", bound=Content)


def onto(library: Content, opened: Content, edited: ContentT) -> ContentT:
    """Return `edited`, with whatever has changed in `library` since each of its entries was `opened`."""
    now, then = ({(kind, fold(one.name)): one for kind, one in entries(each)} for each in (library, opened))

    def merged(kind: str, entry: Entry) -> Entry:
        key = kind, fold(entry.name)
        if key not in now or key not in then:
            return entry
        versions = (structs.astuple(one) for one in (then[key], entry, now[key]))
        return type(entry)(**dict(zip(entry.__struct_fields__, map(_value, *versions), strict=True)))

    return gather(type(edited), ((kind, merged(kind, entry)) for kind, entry in entries(edited)))


def _value(old: Any, mine: Any, theirs: Any) -> Any:
    if mine == old:
        return theirs
    if theirs in (old, mine) or not all(isinstance(one, tuple) for one in (old, mine, theirs)):
        return mine
    return _list(old, mine, theirs)


def _list(old: tuple[Any, ...], mine: tuple[Any, ...], theirs: tuple[Any, ...]) -> tuple[Any, ...]:
    """Both people's additions, changes and removals. Where both changed one item, mine stands."""
    (my_items, my_new), (their_items, their_new) = _edits(old, mine), _edits(old, theirs)
    kept = [
        item for index, was in enumerate(old) for item in my_items.get(index, their_items.get(index, [was]))
    ]
    return (*kept, *their_new, *(item for item in my_new if item not in their_new))


def _edits(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[dict[int, list[Any]], list[Any]]:
    """What became of each item that was changed or removed, by its place, and the items that were added."""
    changed: dict[int, list[Any]] = {}
    added = []
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for how, start, end, first, last in matcher.get_opcodes():
        if how != "equal":
            items = list(new[first:last])
            changed |= {index: items[index - start : index - start + 1] for index in range(start, end)}
            added += items[end - start :]
    return changed, added
