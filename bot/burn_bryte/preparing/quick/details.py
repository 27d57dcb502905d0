"""What a typed group is given: its weapons, its figures, and the round in which it arrives."""

import re

from bot.burn_bryte.preparing.quick.phrases import Unclear, quoted
from bot.rules.core.names import fold
from bot.rules.core.number_words import NUMBERS

FIELD = "enemies"
ROUND = "round"
Details = dict[str, int]
"""By `ROUND`, or the field of a `StatBlock`."""

SHOOTING = (
    r"(?:\w*(?:gun|rifle|pistol|blaster|bow|laser|thrower|launcher|cannon)|carbine|revolver|sling|grenade)s?"
)
WEAPON = (
    rf"(?:{SHOOTING}|knives|(?:\w*(?:sword|blade|axe|hammer)|knife|dagger|club|cudgel|baton|bat|pipe|chain|spear"
    r"|machete|crowbar|cutlass|whip|fist|claw|weapon)(?:e?s)?)"
)
ARMED = r"(?:armed with|with|without|carrying|wielding|no)\s+.+"
LATER = re.compile(r"\b(?:later|soon|after \w+ rounds?)\b|^reinforcements(?=:)", re.I)
"""An arrival that names no round."""

_KEYS = {
    "health": (r"hp|health|hit points?", 1, 99),
    "shields": (r"shields?", 0, 12),
    "damage": (r"damage|dmg", 0, 12),
    "attacks": (r"attacks?", 0, 4),
    ROUND: (r"round|turn", 1, 100),
}
"""The words for each, and its least and most."""
_NUMBER = rf"(\d+|{'|'.join(NUMBERS)})"
_ARRIVING = (
    r"(?:(?:who|that) )?(?:(?:arriv|com|join|enter|appear)(?:es?|s|ing)?(?: in)? |(?:turn|show)\w* up )?"
)


def _pattern(key: str, words: str) -> re.Pattern[str]:
    if key == ROUND:
        return re.compile(
            rf"\b{_ARRIVING}(?:(?:in|on|at|from) )?(?:the start of )?(?:{words}) ?{_NUMBER}\b", re.I
        )
    either = rf"{_NUMBER} ?(?:{words})(?![:=] ?\d)|(?:{words})[:=]? ?(\d+)"
    return re.compile(
        rf"\b(?:(?:with|and|has|have) )?(?:{either})\b(?: each)?(?= *(?:$|[,;)]|\d|{_AFTER}))", re.I
    )


_AFTER = r"(?:and|in|on|at|by|near|behind|with|who|arriving|hp|health|shields?|damage|attacks?)\b"
"""What can follow a figure, which "2 attack dogs" is not."""
_PATTERNS = {key: _pattern(key, words) for key, (words, _, _) in _KEYS.items()}


def split(typed: str) -> tuple[str, Details]:
    """The words without their details, and those."""
    words, details = typed, {}
    while found := min(
        ((match, key) for key, pattern in _PATTERNS.items() if (match := pattern.search(words))),
        key=lambda each: each[0].start(),
        default=None,
    ):
        match, key = found
        given, (_, least, most) = next(filter(None, match.groups())), _KEYS[key]
        details[key] = int(given[:9]) if given.isdecimal() else NUMBERS[fold(given)]
        if not least <= details[key] <= most:
            raise Unclear(FIELD, f"{quoted(match[0])} is out of range.", f"Give from {least} to {most}.")
        words = f"{words[: match.start()]} {words[match.end() :]}"
    return " ".join(words.replace("( )", "").split()).strip(" -–—:") if details else typed, details
