"""An entry that is being worked on. A draft never changes: each edit makes a new one, which can be undone."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.burn_bryte.preparing import blocks, plans, scenarios
from bot.burn_bryte.preparing.forms import Editable, Form, Section
from bot.burn_bryte.preparing.wording import plainly
from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.content import Library, Scenario, ShipPlan, Site, StatBlock
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.crew import USUAL_CREW
from bot.burn_bryte.rules.validation.library import cautions
from bot.content.library import gather, merge
from bot.rules.core.faults import Fault, Faulty
from bot.rules.core.names import fold

NOUNS = {"scenarios": "scenario", "enemies": "enemy", "allies": "ally", "ships": "ship", "sites": "site"}
"""By kind."""
SIDES = {"enemies": Side.ENEMY, "allies": Side.ALLY}


class Draft(Struct, frozen=True, tag="entry-draft", omit_defaults=True):
    kind: str
    content: Library
    """Holds the one entry."""
    before: int = 0
    """The number under which the draft before this one is kept."""
    crew: int = USUAL_CREW
    """The size of crew that a scenario is shown and measured for."""
    difficulty: str = ""
    """For that crew, once it has been found."""
    party: bool = False
    """The crew is the campaign's own, in its own ship."""
    origin: str = ""
    """The name under which the entry was opened from the library, or last saved."""
    base: Library | None = None
    """Holds the entry as it was then. Saving writes only what differs from this."""
    replaced: Library | None = None
    """Holds whatever the last save replaced, by which an Undo of that can be noticed."""

    @classmethod
    def of(cls, kind: str, entry: Editable) -> "Draft":
        return cls(kind, gather(Library, [(kind, entry)]))

    @property
    def entry(self) -> Editable:
        found: Editable = getattr(self.content, self.kind)[0]
        return found

    def then(self, entry: Editable, before: int) -> "Draft":
        """The next draft. It keeps the difficulty if only words have changed."""
        same = _fight(entry) == _fight(self.entry)
        content = Draft.of(self.kind, entry).content
        return replace(self, content=content, before=before, difficulty=self.difficulty if same else "")

    def original(self, library: Library) -> Editable | None:
        """The library's entry that this one is a copy of, now that it has another name."""
        renamed = self.origin and fold(self.origin) != fold(self.entry.name)
        return named(getattr(library, self.kind), self.origin) if renamed else None

    def stored(self, library: Library) -> Editable | None:
        return named(getattr(library, self.kind), self.entry.name)

    def opened(self, library: Library) -> Library:
        """What the draft's own changes are measured from. Format 2's drafts have an origin, but no base."""
        stored = self.stored(library)
        now = Draft.of(self.kind, stored).content if stored else Library()
        if now == self.replaced or (self.base is None and fold(self.origin) == fold(self.entry.name)):
            return now
        return self.base or Library()

    def unsaved(self, library: Library) -> bool:
        """Whether it has changes of its own that the library lacks."""
        return self.stored(library) != self.entry and self.opened(library) != self.content

    def saved(self, before: Library, after: Library) -> "Draft":
        """The draft once it has gone into the library, with any changes that others had made meanwhile."""
        old, draft = self.stored(before), self.then(self.stored(after) or self.entry, self.before)
        replaced = Draft.of(self.kind, old).content if old else Library()
        return replace(draft, origin=draft.entry.name, base=draft.content, replaced=replaced)

    def sections(self, library: Library) -> list[Section]:
        match self.entry:
            case Scenario() as scenario:
                return scenarios.sections(library, scenario)
            case StatBlock() as block:
                return blocks.sections(library, block, SIDES[self.kind])
            case plan:
                return plans.sections(library, plan)

    def faults(self, library: Library) -> list[Fault]:
        """What is wrong with the entry itself, so that it cannot be saved."""
        try:
            RULES.check(merge(replace(library, scenarios=()), self.content))
        except Faulty as faulty:
            return self._own(faulty.faults)
        return []

    def cautions(self, library: Library) -> list[Fault]:
        """What can be saved, but may not do what its writer thinks."""
        return self._own(cautions(merge(replace(library, scenarios=()), self.content)))

    def _own(self, faults: Iterable[Fault]) -> list[Fault]:
        own = f"In {self.kind} “{self.entry.name}”, "
        found = (f._replace(cause=f.cause.removeprefix(own)) for f in faults if f.cause.startswith(own))
        return [plainly(fault, self.entry) for fault in found]


def _fight(entry: Editable) -> Editable:
    return replace(entry, name="", title="", summary="") if isinstance(entry, Scenario) else entry


def first_form(kind: str) -> Form:
    """The form that names a new entry."""
    match kind:
        case "scenarios":
            return scenarios.story(Scenario(name=""))._replace(label="New scenario")
        case "ships":
            form = plans.basics(ShipPlan(name="", rooms=plans.NEW_SHIP))
        case "sites":
            form = plans.basics(Site(name="", rooms=plans.NEW_SITE))
        case _:
            form = blocks.basics(StatBlock(name=""))
    return form._replace(label=f"New {NOUNS[kind]}")
