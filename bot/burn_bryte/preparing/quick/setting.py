"""Reading where a quick fight is: typed areas, a site from the library, or the party's ship."""

import re
from collections import Counter
from typing import NamedTuple

from bot.burn_bryte.preparing.quick.phrases import Phrase, Unclear, capitalised, phrases, quoted, rewritten
from bot.burn_bryte.rules.enums import MOST_ROOMS, Look, Terrain
from bot.burn_bryte.rules.model.content import Library, RoomPlan, Site
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.terrain import PHRASES, WORDS
from bot.burn_bryte.rules.setup.areas import laid_out
from bot.rules.core.entries import LONGEST_NAME, part_of
from bot.rules.core.names import fold, nearest

FIELD = "where"
_FIRE, _START, _PLAIN = "fire", "start", "plain"
_CREW = r"(?:the )?(?:crew|party|players|pcs|we)"
_TRAITS: dict[str, str] = {
    **{kind.value: words for kind, words in PHRASES.items()},
    _PLAIN: r"no cover|not dangerous|safe|open(?: ground)?|plain|normal|clear",
    _FIRE: r"on fire|burning|ablaze|fire",
    _START: rf"(?:{_CREW} )?start(?:s|ing)?(?: here)?|{_CREW}",
}
_TRAIT = "|".join(_TRAITS.values())
_LINK = r"(?:(?:which|that) )?(?:with|gives?|giving|has|have|is|are|offers?|provides?)"
_TRAILING = re.compile(
    rf"(?:\s*[:=–—]\s*|\s+-\s+|\s+{_LINK}\s+)(?:{_TRAIT})$"
    r"|\s(?:cover|on fire|hard to cross|difficult|dangerous)$",
    re.I,
)
_LEADING = re.compile(
    r"(?:dangerous|hazardous|deadly|difficult|covered|burning|hard[ -]to[ -]cross)\s+", re.I
)
_ARTICLE = re.compile(r"(?:(?:in|on|at|inside)\s+)?(?:the|an?|some)\s+", re.I)
_THE = re.compile(r"^(?:(?:in|on|at|inside)\s+)?(?:the\s+)?", re.I)
_LOOKS = {
    Look.MARKET: "market marketplace bazaar souk fair stall",
    Look.CAVE: "cave cavern mine tunnel grotto underground sewer chasm lair",
    Look.DESERT: "desert dune wasteland badland canyon beach sand oasis",
    Look.WILDS: "wild wilderness forest wood jungle swamp marsh bog field meadow clearing thicket grove"
    " river ridge hill tree treeline camp garden park",
    Look.HALL: "hall bar cantina tavern temple palace ballroom throne casino club lobby indoor warehouse"
    " hangar dais altar balcony stage room corridor office lab kitchen cockpit station vault",
    Look.STREET: "street city town road alley avenue urban dock rooftop",
}
_LOOK_ALONE = re.compile(r"(?:look(?:s like)?:?|(?:all )?(?:in|on|at) (?:an?|the)|it'?s an?)\s+(.+)", re.I)
_LOOK_ASIDE = re.compile(r"\s*\((?:look:? |in )?([^()]+)\)$", re.I)
_LOOK_AFTER = re.compile(r"\s+(?:in|on|at) (?:an?|the) ([^()]+)$", re.I)
_NONE = re.compile(r"(?:none|no|no areas?|nowhere|nothing|n/a|anywhere|here)?\.?")
_SHIP = r"(?:(?:the|our|their|my) )?(?:party'?s? )?ship"
_SPACE = re.compile(
    rf"(?:(?:in )?(?:open |deep )?space(?: around {_SHIP})?|(?:around|outside) {_SHIP}|zones|{_SHIP})\.?"
)
_IN_SPACE = re.compile(r"(?:in )?(?:an? |the )?(?:(?:low |high )?orbit|asteroid (?:field|belt)|nebula)\.?")
_ABOARD = re.compile(rf"(?:(?:aboard|on ?board)(?: {_SHIP})?|(?:on|in|inside) {_SHIP})\.?")


class Setting(NamedTuple):
    site: Site | None = None
    """None for the party's ship and the space around it."""
    aboard: bool = False
    """With no site, enemies that are made up are on foot."""
    start: tuple[str, ...] = ()
    burning: tuple[str, ...] = ()
    moored: bool = False
    """Space was listed among the areas, so the ship takes part."""
    unsaid: bool = False
    """Nothing was typed, so the enemies may yet show that the fight is in space."""


class _Area(NamedTuple):
    name: str
    traits: set[str]


def _look_of(text: str) -> Look | None:
    words = [word.removesuffix("s") for word in re.findall(r"\w+", fold(text))]
    votes = Counter(look for look, known in _LOOKS.items() for word in words if word in known.split())
    return next((look for look, _ in votes.most_common(1)), None)


def _trait(text: str) -> str | None:
    bare = re.sub(rf"^(?:it )?{_LINK}\s+", "", text.strip(" :=–—-"), flags=re.I)
    return next((trait for trait, words in _TRAITS.items() if re.fullmatch(words, bare, re.I)), None)


def _bracketed(text: str, phrase: Phrase, inside: str) -> set[str]:
    found = set()
    for part in phrases(inside):
        if not (trait := _trait(part.text)):
            known = nearest(part.text, WORDS.values()) or WORDS.values()
            swapped = (phrase.text.replace(inside, rewritten(inside, part, word), 1) for word in known)
            guesses = zip(
                map(capitalised, known), (rewritten(text, phrase, it) for it in swapped), strict=True
            )
            instead = "An area can give cover, or be hard to cross, dangerous or on fire."
            raise Unclear(
                FIELD, f"What does {quoted(part.text)} mean, in {quoted(phrase.text)}?", instead, guesses
            )
        found.add(trait)
    return found


def _area(text: str, phrase: Phrase, name: str) -> _Area:
    traits = set()
    for found in re.finditer(r"[(\[]([^()\[\]]*)[)\]]", name):
        traits |= _bracketed(text, phrase, found[1])
        name = " ".join(name.replace(found[0], " ").split())
    name = name[article.end() :] if (article := _ARTICLE.match(name)) else name
    while found_word := _TRAILING.search(name) or _LEADING.match(name):
        traits.add(_trait(found_word[0]) or "")
        name = name[: found_word.start()] + name[found_word.end() :]
    if len(name) > LONGEST_NAME or re.search(r"[()\[\]:]", name) or not re.search(r"\w", name):
        instead = "Give each a short name, with any terrain in brackets, as in: Stalls (cover), Plaza."
        raise Unclear(FIELD, f"I cannot make an area of {quoted(phrase.text)}.", instead)
    return _Area(capitalised(name), traits)


def _as_a_list(text: str) -> str:
    """The text with commas for its dashes, if only those part its areas, or with names for "3 areas"."""
    if counted := re.fullmatch(r"([1-9][0-9]?) (area|zone|room)s\.?", text, re.I):
        return ", ".join(f"{counted[2]} {number + 1}" for number in range(int(counted[1])))
    parted, dashes = re.subn(rf" [-–—] (?!{_TRAIT})", " , ", text, flags=re.I)
    return parted if dashes > 1 and not re.search(r"[,;\n]", text) else text


def _areas(text: str) -> tuple[str, Look | None, list[_Area]]:
    """The site's title and look, as far as they were given, and its areas."""
    title, look, areas = "", None, list[_Area]()
    for phrase in phrases(_as_a_list(text)):
        name = phrase.text
        if _SPACE.fullmatch(fold(name)):
            continue
        if (aside := _LOOK_ASIDE.search(name)) and _look_of(aside[1]) and not list(phrases(aside[1]))[1:]:
            title, look, name = title or aside[1], _look_of(aside[1]), name[: aside.start()]
        having, _, first = name.partition(" with ")
        if not areas and first and _look_of(having) and not _trait(first):
            name = f"{having}: {first}"
        head, colon, rest = (part.strip() for part in name.partition(":"))
        if (alone := _LOOK_ALONE.fullmatch(name)) and not re.search(r"[(:]", alone[1]) and _look_of(alone[1]):
            title, look = title or alone[1], _look_of(alone[1])
            continue
        if colon and not areas and "(" not in head and not _trait(rest):
            title, look, name = "" if fold(head) in ("areas", "zones") else head, _look_of(head), rest
        if (after := _LOOK_AFTER.search(name)) and _look_of(after[1]) and areas:
            title, look, name = title or after[1], _look_of(after[1]), name[: after.start()]
        if areas and (trait := _trait(name)):
            areas[-1].traits.add(trait)
        elif name:
            area = _area(text, phrase, name)
            if any(fold(area.name) == fold(other.name) for other in areas):
                raise Unclear(FIELD, f"Two areas are called {quoted(area.name)}.", "Rename one of them.")
            areas.append(area)
        if len(areas) > MOST_ROOMS:
            raise Unclear(FIELD, f"A fight has at most {MOST_ROOMS} areas.", "Leave some out.")
    return title[article.end() :] if (article := _ARTICLE.match(title)) else title, look, areas


def _saved_site(library: Library, text: str) -> Site | None:
    """The library's site that the whole text names. One that it may be a slip for is asked about."""
    bare = _THE.sub("", text.rstrip(".!"))
    sites = {fold(_THE.sub("", site.name)): site for site in library.sites}
    if site := named(library.sites, text) or sites.get(fold(bare)):
        return site
    if not re.search(r"[,;:(\n]", text) and (close := nearest(bare, sites, likeness=0.85)):
        name = sites[close[0]].name
        guesses = (name, name), ("A new place", f"{bare}: {bare}")
        raise Unclear(FIELD, f"Is {quoted(text)} the site {name}?", "Pick it, or a new place.", guesses)
    return None


def read(library: Library, text: str) -> Setting:
    """The setting that the tidied text describes."""
    if _SPACE.fullmatch(fold(text)) or _ABOARD.fullmatch(fold(text)):
        return Setting(aboard=bool(_ABOARD.fullmatch(fold(text))))
    if site := _saved_site(library, text):
        return Setting(site)
    if _IN_SPACE.fullmatch(fold(text)):
        return Setting()
    unsaid = bool(_NONE.fullmatch(fold(text)))
    title, look, areas = ("", None, []) if unsaid else _areas(text)
    look = look or _look_of(" ".join(area.name for area in areas)) or Look.STREET
    title = capitalised(title or look.value)[:LONGEST_NAME]
    areas = areas or [_Area(title, set())]
    plans = [
        RoomPlan(name=name, x=0, y=0, terrain=tuple(kind for kind in Terrain if kind in traits))
        for name, traits in areas
    ]
    start, burning = (tuple(name for name, traits in areas if trait in traits) for trait in (_START, _FIRE))
    site = Site(name=part_of(title), rooms=laid_out(plans), look=look)
    moored = any(_SPACE.fullmatch(fold(phrase.text)) for phrase in phrases(text))
    return Setting(site, start=start, burning=burning, moored=moored, unsaid=unsaid)
