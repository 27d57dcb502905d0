"""One person's work on one draft: finding it, keeping each change, and showing it."""

import asyncio
from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from bot.burn_bryte.preparing import previews, renaming
from bot.burn_bryte.preparing.drafts import Draft
from bot.burn_bryte.preparing.forms import Editable, Form, ListItem, Section
from bot.burn_bryte.rules.model.content import Library, Scenario
from bot.burn_bryte.rules.model.state import View
from bot.games import BURN_BRYTE
from bot.narration.english import lines
from bot.refusals import NotNow, Stale
from bot.store import guild
from bot.store.pending import entry_drafts
from cogs.burn_bryte.access import read_library
from cogs.burn_bryte.builder import screen
from cogs.burn_bryte.builder.screen import BuilderVerb
from cogs.burn_bryte.fights.line_up import difficulty, line_up
from cogs.commands.library.entries import copy_notice, store_entries
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.call import Call
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Screen


def _leading_back(button: Button, screen: Control) -> Button:
    """The button, made to offer a way back to the screen that its reply replaces."""
    return Button(button.label, button.control.but(name=screen.verb, index=screen.ref))


async def open_library(call: Call) -> Library:
    await allow.host("change the library")(call)
    return await read_library(call, call.actor)


async def store(call: Call, draft: Draft, known: Library) -> tuple[str, list[Button]]:
    """Write the draft's changes. Its screen shows any cautions, so the report leaves them out."""
    content, opened = draft.content, draft.opened(known)
    if followed := await asyncio.to_thread(list, renaming.followers(known, content)):
        before, after = zip(*followed, strict=True)
        content, opened = replace(content, scenarios=after), replace(opened, scenarios=before)
    return await store_entries(call, BURN_BRYTE, content, cautions=False, opened=opened)


class BuilderSession:
    def __init__(self, call: Call, known: Library, draft: Draft, at: Control) -> None:
        self.call, self.library, self.draft, self.at = call, known, draft, at

    @classmethod
    async def resume(cls, call: Call, control: Control) -> "BuilderSession":
        known = await open_library(call)
        async with call.db() as db:
            data = await entry_drafts.get(db, call.user, control.ref)
        if data is None:
            raise NotNow("That draft has moved on.", "Find your drafts with /library build.")
        return cls(call, known, json.decode(data, type=Draft), control)

    @classmethod
    async def begin(
        cls, call: Call, known: Library, kind: str, entry: Editable, section: str = "", opened: bool = False
    ) -> "BuilderSession":
        """`opened` says that the entry is from the library."""
        draft = Draft.of(kind, entry)
        if opened:
            draft = replace(draft, origin=entry.name, base=draft.content)
        session = cls(call, known, draft, Control(BuilderVerb.SHOW, seat=section))
        await session.keep(draft)
        return session

    async def keep(self, draft: Draft, *dropped: int) -> None:
        """Store the draft in place of the present one, which is set aside, and erase the others named."""
        user, now = self.call.user, self.call.referee.clock()
        async with self.call.db() as db:
            number = await entry_drafts.add(db, user, draft, now)
            await entry_drafts.set_aside(db, user, self.at.ref, now)
            for old in dropped:
                await entry_drafts.remove(db, user, old)
        self.draft, self.at = draft, self.at.but(ref=number)

    async def change(self, entry: Editable) -> None:
        """Make this the draft's entry. The one before stays for Undo, and the one before that goes."""
        if entry != self.draft.entry:
            await self.keep(self.draft.then(entry, self.at.ref), self.draft.before)

    async def _amend(self, draft: Draft) -> None:
        self.draft = draft
        async with self.call.db() as db:
            await entry_drafts.update(db, self.at.ref, draft)

    async def saved(self, told: str, undo: Sequence[Button], label: str) -> list[Block]:
        """Note that the draft's entry is now in the library. Gives the report of that, and its buttons."""
        draft, before, self.library = self.draft, self.library, await open_library(self.call)
        notice, removal = await copy_notice(self.call, BURN_BRYTE, draft.kind, draft.origin, draft.entry.name)
        saved = draft.saved(before, self.library)
        # A form that is still open goes on from the draft that it was opened on.
        await (self._amend if saved.entry == draft.entry else self.keep)(saved)
        back = Control(BuilderVerb.SHOW, ref=self.at.ref)
        buttons = [Button(label, each.control) for each in undo] + removal
        return [lines(told, notice), [_leading_back(button, back) for button in buttons]]

    async def catch_up(self) -> None:
        """Take up others' changes to the entry, unless the draft has any of its own."""
        draft, stored = self.draft, self.draft.stored(self.library)
        if stored and stored != draft.entry and not draft.unsaved(self.library):
            later = draft.then(stored, 0)
            await self.keep(replace(later, base=later.content, replaced=None))

    async def line_up(self) -> tuple[View, str]:
        draft = self.draft
        if not isinstance(draft.entry, Scenario):
            raise Stale
        return await line_up(
            self.call, self.library, draft.entry, None if draft.party else draft.crew, draft.party
        )

    def section(self, sections: Sequence[Section] = ()) -> Section:
        sections = sections or self.draft.sections(self.library)
        return next((section for section in sections if section.label == self.at.seat), sections[0])

    def item(self, section: Section) -> ListItem:
        if not 0 < self.at.index <= len(section.items):
            raise Stale
        return section.items[self.at.index - 1]

    def form(self) -> Form:
        section, at = self.section(), self.at
        if at.name and section.adding:
            picked = next((each for each in section.additions if screen.digest(each) == at.name), None)
            if picked is None:
                raise NotNow("That has left the library.", "Pick another.")
            return section.adding(picked.value)
        offered = self.item(section).forms() if at.index else section.forms
        if at.draft >= len(offered):
            raise Stale
        return offered[at.draft]

    async def _measure(self) -> str:
        """Find a scenario's difficulty, unless it is known. Gives the reason if it cannot be found."""
        draft, scenario = self.draft, self.draft.entry
        if draft.difficulty or not isinstance(scenario, Scenario):
            return ""
        if not (scenario.forces or scenario.objectives):
            return "add a force to see the difficulty."
        try:
            verdict = await difficulty(self.call, (await self.line_up())[0])
        except NotNow as refusal:
            return refusal.cause
        if not verdict:
            return "the odds are busy. Tap any section in a moment to see the difficulty."
        await self._amend(replace(draft, difficulty=verdict))
        return ""

    async def show(self, *news: Block, turned: Control | None = None, sizes: bool = False) -> None:
        call, known = self.call, self.library
        sections = await asyncio.to_thread(self.draft.sections, known)
        faults = await asyncio.to_thread(self.draft.faults, known)
        trouble = "" if faults else await self._measure()
        draft, section = self.draft, self.section(sections)
        here = Control(BuilderVerb.SHOW, ref=self.at.ref, seat=section.label, index=self.at.index)
        async with call.db() as db:
            text_only = (await guild.settings(db)).text_only
            undoes = await entry_drafts.get(db, call.user, draft.before) is not None
        paint = (
            None
            if text_only
            else await asyncio.to_thread(previews.artist, known, draft, section.label == "Waves")
        )
        picture = await pictures.drawn(call, paint, paint.pictures) if paint else ""
        if sizes:
            body: list[Block] = [screen.crew_menu(draft, here)]
        elif here.index:
            body = screen.item_blocks(self.item(section), here)
        else:
            # A plan's picture already lists its rooms.
            body = screen.section_blocks(section, here, turned or here, listed=len(sections) > 1 or not paint)
        warnings = screen.warnings(faults or await asyncio.to_thread(draft.cautions, known))
        verdict = lines(not faults and screen.difficulty(draft, trouble), warnings)
        top = [screen.heading(draft, known), picture, verdict]
        await call.show(
            Screen(
                [*top, *body, *screen.footer(draft, known, sections, here, not faults, undoes), *news], BLUE
            )
        )
