"""Fits what people wrote to the structs that should hold it, and words whatever does not fit."""

from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from bot.rules.core.faults import MOST_FAULTS, Fault, Faulty
from bot.rules.core.names import fold, nearest

UNFIT: Any = object()
"""In place of a value whose fault has been noted."""


class Place(NamedTuple):
    """Where a value is, as in: enemies “Grub”, rating."""

    path: str = ""
    kind: str = ""
    entry: str = ""

    def key(self, key: str) -> "Place":
        return Place(f"{self.path}, {key}" if self.path else key, self.kind or key, self.entry)

    def item(self, index: int, value: Any) -> "Place":
        if not isinstance(value, dict):
            return self
        name = next(
            (v.strip()[:64] for k, v in value.items() if fold(k) == "name" and isinstance(v, str)), ""
        )
        path = f"{self.path} “{name}”" if name else f"{self.path} #{index + 1}"
        return Place(path, self.kind, name if self.path == self.kind else self.entry)


def _by_tag(kind: inspect.Type) -> dict[str, inspect.StructType]:
    """Return the members of a union of tagged structs, and nothing for any other type."""
    members = kind.types if isinstance(kind, inspect.UnionType) else ()
    return {str(one.tag): one for one in members if isinstance(one, inspect.StructType) and one.tag_field}


class Fitter:
    """Forgives letter case, stray spaces and plain meanings, and leaves out what it cannot fit."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults

    def fit(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        if isinstance(value, int) and value.bit_length() > 64:
            return self._fault(place, "the number is far too large", "Use a smaller one.")
        match kind:
            case inspect.Metadata():
                return self.fit(value, kind.type, place)
            case inspect.UnionType():
                return self._either(value, kind, place)
            case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
                return self._fault(place, f"{_shown(value)} has no keys", "Write it like { key = value }.")
            case inspect.StructType():
                return self._struct(value, kind, place)
            case inspect.DictType():
                pairs = [(self.fit(key, kind.key_type, place), item) for key, item in value.items()]
                return self._table([(key, item, kind.value_type) for key, item in pairs], place)
            case inspect.CollectionType():
                return self._list(value, kind, place)
        return self._plain(value, kind, place)

    def _plain(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        if isinstance(value, list | dict) and not isinstance(kind, inspect.StrType):
            return self._fault(place, f"it is {_shown(value)}", "Give one value, without brackets.")
        match kind:
            case inspect.EnumType():
                return self._one_of(value, [member.value for member in kind.cls], place)
            case inspect.LiteralType():
                return self._one_of(value, list(kind.values), place)
            case inspect.BoolType():
                if fold(str(value)) in ("yes", "true", "1", "no", "false", "0"):
                    return fold(str(value)) in ("yes", "true", "1")
                return self._fault(place, f"{_shown(value)} is not a yes or a no", "Write true or false.")
            case inspect.IntType():
                return self._number(value, kind, place)
            case inspect.StrType():
                return self._text(value, kind, place)
        return value

    def _either(self, value: Any, kind: inspect.UnionType, place: Place) -> Any:
        if kind.includes_none and (value is None or (isinstance(value, str) and fold(value) == "null")):
            return None
        if tagged := _by_tag(kind):
            return self._tagged(value, tagged, place)
        *others, last = (member for member in kind.types if not isinstance(member, inspect.NoneType))
        for member in others:
            trial = Fitter([])
            fitted = trial.fit(value, member, place)
            if not trial.faults:
                return fitted
        return self.fit(value, last, place)

    def _tagged(self, value: Any, kinds: dict[str, inspect.StructType], place: Place) -> Any:
        """Fit a table to the one struct that its tag names."""
        first = next(iter(kinds.values()))
        if not isinstance(value, dict):
            return self.fit(value, first, place)
        key = str(first.tag_field)
        given = [item for name, item in value.items() if fold(name) == fold(key)]
        if not given:
            return self._fault(place, f"{key} is missing", f"Add {key} = …")
        tag = self.fit(given[0], inspect.LiteralType(tuple(kinds)), place.key(key))
        return UNFIT if tag is UNFIT else self._struct(value, kinds[tag], place)

    def _struct(self, table: dict[str, Any], kind: inspect.StructType, place: Place) -> Any:
        kinds = {field.encode_name: field.type for field in kind.fields}
        if kind.tag_field:
            kinds[kind.tag_field] = inspect.LiteralType((str(kind.tag),))
        pairs = [(self._key(key, kinds, place), value) for key, value in table.items()]
        fitted = self._table([(key, value, kinds[key]) for key, value in pairs if key is not UNFIT], place)
        lacking = [f.encode_name for f in kind.fields if f.required and f.encode_name not in fitted]
        for key in lacking:
            if all(key != given for given, _ in pairs):
                self._fault(place, f"{key} is missing", f"Add {key} = …")
        return UNFIT if lacking else fitted

    def _key(self, key: str, kinds: dict[str, inspect.Type], place: Place) -> Any:
        if key not in kinds and fold(key) not in map(fold, kinds):
            for outer, kind in kinds.items():
                inner = kind.key_type if isinstance(kind, inspect.DictType) else None
                if isinstance(inner, inspect.EnumType) and fold(key) in (
                    fold(str(m.value)) for m in inner.cls
                ):
                    return self._fault(
                        place, f"{key} goes inside {outer}", f"Write {outer} = {{ {key} = … }}."
                    )
        return self._one_of(key, list(kinds), place)

    def _table(self, rows: list[tuple[str, Any, inspect.Type]], place: Place) -> dict[str, Any]:
        fitted: dict[str, Any] = {}
        for key, given, kind in rows:
            if key is UNFIT or (value := self.fit(given, kind, place.key(key))) is UNFIT:
                continue
            if key not in fitted:
                fitted[key] = value
            elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
                fitted[key] += value  # [[Ships]] after [[ships]]
            else:
                self._fault(place, f"{key} is given twice", "Remove one of them.")
        return fitted

    def _list(self, value: Any, kind: inspect.CollectionType, place: Place) -> Any:
        tables = isinstance(kind.item_type, inspect.StructType) or bool(_by_tag(kind.item_type))
        top = place.path == place.kind
        if isinstance(value, str) and not tables:
            value = [part for part in value.split(",") if part.strip()]
        elif isinstance(value, dict) and tables:
            key = place.path.rpartition(", ")[2]
            header = key if top else f"{place.kind}.{key}"
            self._fault(place, f"[{header}] has single brackets", f"Start each entry with [[{header}]].")
            by_name = all(isinstance(one, dict) for one in value.values())
            value = [{"name": name} | one for name, one in value.items()] if by_name else [value]
        if not isinstance(value, list):
            example = '[{ name = "…" }]' if tables else '["one", "another"]'
            return self._fault(place, f"{_shown(value)} is not a list", f"Write it like {example}.")
        items = [self.fit(item, kind.item_type, place.item(index, item)) for index, item in enumerate(value)]
        if len(items) < (kind.min_length or 0):
            return self._fault(place, f"it lists only {len(items)}", f"List at least {kind.min_length}.")
        if kind.max_length is not None and len(items) > kind.max_length:
            return self._fault(place, f"it lists {len(items)}", f"List at most {kind.max_length}.")
        sound = [item for item in items if item is not UNFIT]
        return sound if top or len(sound) == len(items) else UNFIT

    def _number(self, value: Any, kind: inspect.IntType, place: Place) -> Any:
        number, cause = _whole(value), "is not a whole number"
        if number is not None:
            low, high = kind.ge is not None and number < kind.ge, kind.le is not None and number > kind.le
            if not (low or high):
                return number
            cause = "is too low" if low else "is too high"
        span = "" if kind.ge is None or kind.le is None else f" from {kind.ge} to {kind.le}"
        return self._fault(place, f"{_shown(value)} {cause}", f"Use a whole number{span}.")

    def _text(self, value: Any, kind: inspect.StrType, place: Place) -> Any:
        if isinstance(value, list) and not kind.min_length and all(isinstance(item, str) for item in value):
            value = ", ".join(map(str.strip, value))
        if not isinstance(value, str):
            return self._fault(place, f"{_shown(value)} is not text", "Write words between quotes.")
        text = value.strip()
        if kind.min_length and not text:
            return self._fault(place, "it is blank", "Write something there.")
        if kind.max_length is not None and len(text) > kind.max_length:
            return self._fault(place, f"it has {len(text)} characters", f"Cut it to {kind.max_length}.")
        return text

    def _one_of(self, value: Any, known: list[Any], place: Place) -> Any:
        if type(value) in (str, int) and value in known:
            return value
        word = fold(str(value))
        # A size of die is written d8 as often as 8.
        number = _whole(word.removeprefix("1d").removeprefix("d"))
        for choice in known:
            if choice == number or fold(str(choice)) == word:
                return choice
        words = [str(choice) for choice in known]
        longer = [choice for choice in words if word in fold(choice).split()]
        hints = longer or (nearest(word, words) if number is None else []) or words
        return self._fault(place, f"{_shown(value)} is not known here", f"Try {', '.join(hints)}.")

    def _fault(self, place: Place, cause: str, instead: str) -> Any:
        where = f"In {place.path}" if place.path else "At the top"
        self.faults.append(Fault(f"{where}: {cause}.", instead, place.kind, place.entry))
        if len(self.faults) >= MOST_FAULTS:
            raise Faulty(self.faults)
        return UNFIT


def _whole(value: Any) -> int | None:
    with suppress(msgspec.ValidationError):
        plain = fold(value).removeprefix("+") if isinstance(value, str) and "-" not in value else value
        return msgspec.convert(plain, int, strict=False)
    return None


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f"“{value[:64]}”" if isinstance(value, str) else str(value).lower()[:64]
