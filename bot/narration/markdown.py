"""Making plain text safe for Discord, and making it fit."""

import re
from functools import lru_cache

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]")
_LIST_MARK = re.compile(r"^(\s*\d*)([-+.])(?=\s|\\#|$)", re.MULTILINE)
# Discord makes a live invite of discord.gg/abc, though it has no scheme.
_LIVE = re.compile(r"@|:(?=//)|\.(?=[a-z]{2,}/)", re.IGNORECASE)
# Control codes, and the direction overrides that would turn the rest of a line around.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FORMATTING = re.compile(r"\\(.)|^-# |[*_~`\u200b\u2068\u2069]", re.MULTILINE)


def escape_lines(text: str) -> str:
    """Plain text as Markdown that shows just that text: no markup, mention or link."""
    text = _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub(" ", text))
    return _LIVE.sub("\\g<0>\u200b", _LIST_MARK.sub(r"\1\\\2", text))


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Like `escape_lines`, for a name or phrase that must stay within its line."""
    safe = escape_lines(" ".join(text.split()))
    return f"\u2068{safe}\u2069" if _RIGHT_TO_LEFT.search(safe) else safe


def plain(markdown: str) -> str:
    """The bot's own Markdown as the text that it shows."""
    return _FORMATTING.sub(lambda found: found[1] or "", markdown)


def width(text: str) -> int:
    """The length of a text in UTF-16 units, the strictest way that it can be counted."""
    return len(text.encode("utf-16-le")) // 2


def shorten(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"


def pages(text: str, most: int) -> list[str]:
    """`text` in one or more pieces that fit, broken between lines where it can be."""
    done: list[str] = []
    page = ""
    for line in text.splitlines():
        while width(line) > most:
            head = shorten(line, most)[:-1] or line[: most // 2]
            head = head.rpartition(" ")[0] or head
            done += [page, head] if page else [head]
            page, line = "", line[len(head) :].lstrip()
        if page and width(page) + 1 + width(line) > most:
            done.append(page)
            page = ""
        page = f"{page}\n{line}" if page else line
    return [*done, page] if page or not done else done


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
