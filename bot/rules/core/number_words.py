"""Counts as people spell them out."""

_BELOW_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
NUMBERS = {word: number for number, word in enumerate(_BELOW_TWENTY.split(), 1)} | TENS
ONES = {word: number for word, number in NUMBERS.items() if number < 10}
