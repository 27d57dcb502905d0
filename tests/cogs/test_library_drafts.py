"""Work on an entry or a sheet is not lost to time, to other buttons, or to someone else's form."""

import pytest

from bot.burn_bryte.rules.model.content import Deployment, Library, Scenario, StatBlock
from bot.content import reader
from bot.content.stored import StoredEntries
from bot.games import CONTENT_TYPES
from bot.library import merging
from bot.rules.core.prompts import Choice, SomeOf
from bot.store.pending import offers
from cogs.burn_bryte.builder import unsaved
from cogs.ui import changed_fields
from tests.cogs.test_builder import brief_trials, edit, new, own  # noqa: F401
from tests.cogs.test_library_authors import bryte, share


async def drafts(club):
    screen = await club.slash(club.gm, "library build")
    return [option["label"] for menu in screen.menus for option in menu["options"]]


async def test_a_draft_outlasts_time_and_other_work_and_only_its_owner_discards_it(club, monkeypatch):
    monkeypatch.setattr(offers, "MOST_KEPT", 2)
    monkeypatch.setattr(unsaved, "MOST_SAVED", 1)
    first = await new(club, "scenarios", name="Heist")
    await new(club, "scenarios", name="Heist")
    club.clock.now += 400 * 24 * 3600
    for number in range(3):
        await new(club, "enemies", name=f"Grub {number}")
    assert await drafts(club) == ["Heist (draft 2)", "Heist (draft 1)"]
    assert "moved on" in await club.tap(club.ada, first, "Discard")
    discarded = await club.tap(club.gm, first, "Discard")
    assert await drafts(club) == ["Heist"]
    await club.tap(club.gm, discarded, "Undo")
    assert len(await drafts(club)) == 2


async def test_a_draft_is_listed_again_once_its_save_is_undone(club):
    saved = await club.tap(club.gm, await new(club, "scenarios", name="Heist"), "Save")
    assert not await drafts(club)
    await club.tap(club.gm, saved, "Undo the save")
    assert await drafts(club) == ["Heist"]


async def test_two_people_change_one_enemy_and_both_changes_stand(club):
    await new(club, "enemies", name="Grub")
    await share(club, "Grub", club.ada)
    mine, theirs = [await club.slash(one, "library edit", entry="Grub") for one in (club.gm, club.ada)]
    form = await club.tap(club.ada, theirs, "Basics")
    await edit(club, mine, "Figures", health="9")
    assert "Health 9" in await club.fill(club.ada, form, description="Slimy")
    assert (await own(club)).enemies == (StatBlock(name="Grub", health=9, description="Slimy"),)


async def test_a_plain_entrys_form_writes_only_the_lines_that_were_changed(club):
    await club.slash(club.gm, "library import", file=bryte('[[equipment]]\nname = "Rope"'))
    for form, (old, changed) in zip(
        [
            await club.tap(club.gm, await club.slash(club.gm, "library edit", entry="Rope"), "Edit")
            for _ in "ab"
        ],
        [("uses: 0", "uses: 3"), ("heals: 0", "heals: 2")],
        strict=True,
    ):
        typed = form.modal["components"][-1]["component"]["value"]
        await club.fill(club.gm, form, details=typed.replace(old, changed))
    [rope] = (await own(club)).equipment
    assert (rope.uses, rope.heals) == (3, 2)


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [("abc", "abd", "abdc"), ("b", "abd", "bd"), ("xb", "ay", "xy"), ("xb", "yb", "xb")],
)
def test_two_peoples_changes_to_a_list_are_joined(mine, theirs, both):
    def library(names):
        return Library(scenarios=(Scenario(name="S", forces=tuple(Deployment(name=one) for one in names)),))

    assert merging.onto(library(theirs), library("ab"), library(mine)) == library(both)


async def test_a_sheets_form_writes_only_the_fields_that_were_changed(club):
    await club.slash(club.ada, "crew add", character="Kael")
    first, second = [
        await club.tap(club.ada, await club.slash(club.ada, "crew show"), "About") for _ in range(2)
    ]
    await club.fill(club.ada, first, species="Zivoy")
    sheet = await club.fill(club.ada, second, culture="Urban")
    assert "Zivoy" in sheet and "Urban" in sheet


def test_a_form_changes_only_the_ticks_that_were_changed_in_it():
    def boxes(ticked):
        return [SomeOf("d8", "d8", tuple(Choice(one, one) for one in "abcd"), 0, 4, tuple(ticked))]

    opened = changed_fields.marks(boxes("ab"))
    assert changed_fields.rebased(boxes("abc"), {"d8": ("b", "d")}, opened) == {"d8": ("b", "c", "d")}


def test_the_export_of_a_large_or_oddly_worded_library_reads_back():
    words = "Wait\N{NO-BREAK SPACE}for it" + "." * 280
    forces = tuple(Deployment(name="Skiff") for _ in range(20))
    library = Library(
        scenarios=tuple(Scenario(name=f"S{n}", summary=words, forces=forces) for n in range(120))
    )
    file = StoredEntries(library).file("burn-bryte")
    assert len(file) > 256_000
    assert reader.read(file, CONTENT_TYPES)[1] == library
