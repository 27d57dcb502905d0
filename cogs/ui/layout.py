"""Components V2 messages, kept within Discord's limits."""

import asyncio
import re
import zlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, ui

from bot.narration.markdown import shorten, width
from bot.render.picture import Picture
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import PastLimit
from cogs.ui.controls import Control
from cogs.ui.links import linked

MOST_TEXT = 4000
LARGEST_SENT = 10 * 2**20
PAGE = 24
"""Choices in a menu that needs its 25th to turn the page."""
NEXT_PAGE = "next"

# Without a blank line, Markdown can take the line after a list as part of its last item.
_AFTER_LIST = re.compile(r"^- .*\n(?!- |\s|#|\Z)", re.MULTILINE)
_MENTION = re.compile(r"(?<!\\)<@(\d+)>")

BLUE, GOLD, RED, GREY = 0x56B4E9, 0xF0D45C, 0xE5534B, 0x5C6784


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def zipped(self) -> "Upload":
        """This blocks."""
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(self.name, self.data)
        if file.tell() > LARGEST_SENT:
            raise PastLimit("That file is too large for Discord.", "Ask for less, or ask the bot's host.")
        return Upload(f"{self.name.rpartition('.')[0]}.zip", file.getvalue())


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


@dataclass(frozen=True)
class Menu:
    """A select menu that shows the page named in its control."""

    hint: str
    control: Control
    choices: Sequence[Choice]
    chosen: Container[str] = ()
    several: bool = False

    def __bool__(self) -> bool:
        """A menu with no choices is left out of its screen, as empty text is."""
        return bool(self.choices)


@dataclass(frozen=True)
class MemberMenu:
    """A select menu of the server's members."""

    hint: str
    control: Control
    most: int = 1


class Divider(Enum):
    LINE = "line"


Block = str | Picture | Upload | Menu | MemberMenu | Divider | list[Button]


@dataclass
class Screen:
    """A message as plain data. Empty blocks are left out."""

    blocks: list[Block]
    colour: int | None = GREY
    """None for bare text, without a card around it."""
    pings: list[int] = field(default_factory=list)

    def without_files(self) -> "Screen":
        blocks: list[Block] = [block for block in self.blocks if not isinstance(block, Picture | Upload)]
        return Screen(blocks, self.colour, self.pings)

    async def sendable(self) -> "Screen":
        """The screen with a zip in place of any file that is past Discord's limit."""
        blocks = [
            await asyncio.to_thread(block.zipped)
            if isinstance(block, Upload) and len(block.data) > LARGEST_SENT
            else block
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Picture | Upload) for block in self.blocks)

    @property
    def mentioned(self) -> set[int]:
        texts = [block for block in self.blocks if isinstance(block, str)]
        return {int(user) for text in texts for user in _MENTION.findall(text)}

    def naming(self, names: Mapping[int, str]) -> "Screen":
        """The screen with the Markdown in `names` in place of each mention."""
        blocks = [
            _MENTION.sub(lambda found: names[int(found[1])], block) if isinstance(block, str) else block
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)

    @property
    def width(self) -> int:
        return _width(self.blocks)

    def build(
        self, commands: Mapping[str, int], marker: int | None = None
    ) -> tuple[ui.LayoutView, list[discord.File]]:
        """`marker` becomes the first component's id, by which the message can be found again.

        Any of `commands`, which are ids by name, becomes clickable if the message has room for that.
        """
        files: list[discord.File] = []
        blocks = _fitted(self.blocks)
        clickable = [linked(block, commands) if isinstance(block, str) else block for block in blocks]
        if _width(clickable) <= MOST_TEXT:
            blocks = clickable
        items = [item for block in blocks if block for item in _items(block, files)]
        if self.colour is not None:
            items = [ui.Container(*items, accent_colour=self.colour)]
        items[0].id = marker
        view = ui.LayoutView(timeout=None)
        for item in items:
            view.add_item(item)
        # discord.py does not remember a stopped view, which leaves every press to the router.
        view.stop()
        return view, files


def last_page(choices: Sequence[Choice]) -> int:
    return 0 if len(choices) <= PAGE + 1 else (len(choices) - 1) // PAGE


def on_page(choices: Sequence[Choice], page: int) -> Sequence[Choice]:
    page %= last_page(choices) + 1
    return choices[page * PAGE : (page + 1) * PAGE] if last_page(choices) else choices


def page_of(choices: Sequence[Choice], value: object) -> int:
    index = next((index for index, choice in enumerate(choices) if choice.value == value), 0)
    return min(index // PAGE, last_page(choices))


def option_value(choice: Choice) -> str:
    """The value that a menu sends for a choice. One too long for Discord is cut, and ends in a checksum."""
    value = f"={choice.value}"
    return value if width(value) <= 100 else f"{shorten(value, 92)}{zlib.crc32(value.encode()):08x}"


def picked(choices: Sequence[Choice], values: Container[str]) -> list[str]:
    """The choices behind a menu's submitted values. Anything else is dropped."""
    return [choice.value for choice in choices if option_value(choice) in values]


def options(choices: Sequence[Choice], chosen: Container[str]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shorten(choice.label, 100),
            value=option_value(choice),
            description=shorten(choice.detail, 100) or None,
            default=choice.value in chosen,
        )
        for choice in choices
    ]


def _width(blocks: Sequence[Block]) -> int:
    return sum(width(block) for block in blocks if isinstance(block, str))


def _fitted(blocks: list[Block]) -> list[Block]:
    """The blocks, with the longest texts shortened to fit Discord's limit for a whole message."""
    blocks = [_AFTER_LIST.sub("\\g<0>\n", block) if isinstance(block, str) else block for block in blocks]
    room, allowed = MOST_TEXT, MOST_TEXT
    sizes = sorted(width(block) for block in blocks if isinstance(block, str))
    for done, size in enumerate(sizes):
        if size > room // (len(sizes) - done):
            allowed = room // (len(sizes) - done)
            break
        room -= size
    return [shorten(block, allowed) if isinstance(block, str) else block for block in blocks]


def _items(block: Block, files: list[discord.File]) -> list[ui.Item[Any]]:
    match block:
        case str():
            return [ui.TextDisplay(block)]
        case Picture():
            files.append(discord.File(BytesIO(block.data), f"picture-{len(files) + 1}.{block.suffix}"))
            item = discord.MediaGalleryItem(files[-1].uri, description=shorten(block.alt, 1024))
            return [ui.MediaGallery(item)]
        case Upload():
            files.append(discord.File(BytesIO(block.data), block.name))
            return [ui.File(files[-1].uri)]
        case Divider():
            return [ui.Separator()]
        case Menu():
            return [ui.ActionRow(_select(block))]
        case MemberMenu():
            members: ui.UserSelect[Any] = ui.UserSelect(
                custom_id=str(block.control), placeholder=block.hint, max_values=block.most
            )
            return [ui.ActionRow(members)]
    buttons: list[ui.Button[Any]] = [
        ui.Button(
            label=shorten(one.label, 80),
            custom_id=str(one.control),
            style=one.style,
            disabled=not one.enabled,
        )
        for one in block
    ]
    return [ui.ActionRow(*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]


def _select(menu: Menu) -> ui.Select[Any]:
    shown = options(on_page(menu.choices, menu.control.page), menu.chosen)
    if last := last_page(menu.choices):
        label = f"More choices (page {menu.control.page % (last + 1) + 1} of {last + 1})"
        shown.append(discord.SelectOption(label=label, value=NEXT_PAGE))
    return ui.Select(
        custom_id=str(menu.control),
        placeholder=shorten(menu.hint, 150),
        options=shown,
        min_values=0 if menu.several else 1,
        max_values=len(shown) if menu.several else 1,
        required=not menu.several,
    )
