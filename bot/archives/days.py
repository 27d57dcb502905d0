"""Reading a past day as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from bot.rules.core.number_words import NUMBERS

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NAMED = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
_SPANS = {"day": 1, "week": 7, "fortnight": 14, "month": 31, "year": 366}
_COUNTS = NUMBERS | {"a": 1, "last": 1}
_AGO = re.compile(rf"(?:last )?(\w{{1,9}}) ({'|'.join(_SPANS)})s?(?: ago)?")
_FORMATS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def _days_back(text: str, today: date) -> int | None:
    if found := _AGO.fullmatch(text):
        number = int(found[1][:3]) if re.fullmatch("[0-9]{1,3}", found[1]) else _COUNTS.get(found[1])
        return number and number * _SPANS[found[2]]
    name = text.removeprefix("last ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) > 2 and weekday.startswith(name):
            return (today.weekday() - number) % 7 or (0 if name == text else 7)
    return _NAMED.get(text)


def day_meant(text: str, today: date) -> date | None:
    """The day that lower-case text names, the latest if it gives no year. 3/4 could be two, so is none."""
    if (back := _days_back(text, today)) is not None:
        return today - timedelta(back)
    bare = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[-/.,]", " ", text).split())
    for year in ("", today.year, today.year - 1):
        for form in _FORMATS:
            with suppress(ValueError):
                day = datetime.strptime(f"{bare} {year}".strip(), form).date()
                if not year or day <= today:
                    return day
    return None
