"""Turns an uploaded file into text, as Excel and Notepad save it."""

import logging

from bot.rules.core.refusals import BadContent

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of what is refused below.

_WITHOUT_A_MARK = ["utf-8", "windows-1252"]
_KNOWN = (*_WITHOUT_A_MARK, "utf-16le", "utf-16be")


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, in UTF-16 with its byte-order mark, or in Windows-1252."""
    if not data:
        return ""
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=_WITHOUT_A_MARK)
    text = read.unicode_markup or ""
    if text and (
        read.original_encoding not in _KNOWN or read.contains_replacement_characters or "\0" in text
    ):
        raise BadContent("That file is not text.", "Save it as plain text, in UTF-8.")
    return text
