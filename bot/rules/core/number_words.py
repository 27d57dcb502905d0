"""Counts as people spell them out or punctuate them."""

import re

_BELOW_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
NUMBERS = {word: number for number, word in enumerate(_BELOW_TWENTY.split(), 1)} | TENS
ONES = {word: number for word, number in NUMBERS.items() if number < 10}


_GROUPED = re.compile(r"(?<![\w#,.])\d{1,3}(?:,\d{3})+(?!\d)")


def ungrouped(text: str) -> str:
    """`text` with each number such as 1,000 as 1000."""
    return _GROUPED.sub(lambda number: number[0].replace(",", ""), text)
