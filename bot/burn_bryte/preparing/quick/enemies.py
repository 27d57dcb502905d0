"""Turning a typed group into a force: an entry from the library, or one made up from its rating."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.burn_bryte.preparing.quick.details import ARMED, FIELD, ROUND, SHOOTING, WEAPON
from bot.burn_bryte.preparing.quick.groups import EnemyGroup
from bot.burn_bryte.preparing.quick.phrases import Phrase, Unclear, capitalised, quoted, rewritten, singular
from bot.burn_bryte.rules.enums import Body, Hull, Rating, Reach, Side
from bot.burn_bryte.rules.model.content import Deployment, Library, StatBlock
from bot.burn_bryte.rules.model.lookup import blocks_of, named
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, Place, Zone
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import begins_a_word, fold, nearest

_RATING = re.compile(rf"\(?\b({'|'.join(Rating)})s?\b\)?", re.I)
_QUALITY = r"(?i:^(?:{0})\b:?|\((?:{0})\))|\b(?:{0})\b"
"""In mid-phrase, a capital makes it part of a name."""
_ALLY = re.compile(_QUALITY.format("allied|friendly|ally|allies"))
_HIDDEN = re.compile(_QUALITY.format("hidden|concealed|invisible"))
_RUN_ON = re.compile(rf"(?:^|\s)(?:\d+|an?|{'|'.join(list(Rating)[1:])})(?:\s|$)", re.I)
_CALLED = re.compile(r"\s(?:called|named)\s+(.+)", re.I)
_CARRYING = re.compile(rf"\s{ARMED}|\(?\b(?:ranged|melee|unarmed)\b\)?", re.I)
_DISARMED = re.compile(r"\b(?:without|no|melee|unarmed)\b", re.I)
_UNREAD = re.compile(
    r"\s*[(\[].*|(?<=[^s\W]s)\s\w+ing\b.*"
    r"|\s(?:in|on|at(?! arms)|by|to|from|for|near|outside"
    r"|between|across|or|but|not|who|that|which|each|after|when)\b.*",
    re.I,
)
"""The end of a made-up name, if it says something that would otherwise be ignored."""
_SHOOTS = (
    "sniper gunner gunman gunslinger archer rifleman marksman shooter sharpshooter turret soldier trooper"
    " ranged"
)
_MOST_TROOPS = 12
_STAYS = "sniper turret"
_FLIES = "ship starship gunship warship frigate cruiser corvette destroyer dreadnought freighter shuttle"
_SWIMS = "whale beast creature monster leech squid kraken worm wyrm jelly"
_HACKS = "virus malware"
_WALKS = "boarder thug guard soldier trooper marine stowaway sniper robot lookout bailiff"
_HULLS = {
    Hull.ROBOT: "robot bot droid drone android mech turret sentry",
    Hull.CRAWLER: "beast wolf dog hound rat spider bug crawler lizard animal insect creature",
    Hull.BRUTE: "brute ogre giant bruiser monster",
    Hull.CAPTAIN: "captain boss leader officer chief",
}
_STANDS_IN = {
    Zone: (Body.SHIP, Body.SPACE_CREATURE),
    Aboard: (Body.CREATURE, Body.SPACE_CREATURE),
    MiSpace: (Body.INTRUDER,),
}
_NOUNS = {Body.SHIP: "ship", Body.CREATURE: "on foot", Body.INTRUDER: "intruder"}
_KINDS = {
    Body.SHIP: "a ship",
    Body.CREATURE: "on foot",
    Body.SPACE_CREATURE: "a space creature",
    Body.INTRUDER: "an intruder in the MI",
}


class Recruit(NamedTuple):
    force: Deployment
    """Without its place."""
    block: StatBlock
    made_up: bool


def _fits(block: StatBlock, place: Place | None, usual: Body) -> bool:
    """Whether it can be meant there. In a fight on foot, "a lookout" is not the ship of that name."""
    if place is None:
        return not (usual is Body.CREATURE and block.body is Body.SHIP and _has(block.name, _WALKS))
    return block.body in _STANDS_IN[type(place)]


def _without(pattern: re.Pattern[str], words: str) -> tuple[str, re.Match[str] | None]:
    return " ".join(pattern.sub(" ", words, 1).split()), pattern.search(words)


def _entry(blocks: tuple[StatBlock, ...], words: str) -> StatBlock | None:
    forms = (words, words.removesuffix("s"), words.removesuffix("es"), singular(words), f"The {words}")
    return next(filter(None, (named(blocks, form) for form in forms)), None)


def _has(words: str, listed: str) -> bool:
    return any(singular(word) in listed.split() for word in re.findall(r"\w+", fold(words)))


def _shoots(said: str) -> bool:
    armed = _has(said, _SHOOTS) or re.search(rf"\b{SHOOTING}\b", said, re.I)
    return bool(armed) and not _DISARMED.search(said)


def _made_up(noun: str, rating: Rating, said: str, place: Place | None, usual: Body) -> StatBlock:
    """An entry with its rating's figures. What was `said` of it picks its body, reach and silhouette."""
    head = re.split(r" (?:of|at) ", noun)[0].rpartition(" ")[2]
    kinds = {Body.SHIP: _FLIES, Body.CREATURE: _WALKS, Body.INTRUDER: _HACKS}
    kinds |= {Body.SPACE_CREATURE: _SWIMS} if usual is Body.SHIP else {}
    body = next((kind for kind, listed in kinds.items() if _has(head, listed)), usual)
    body = _STANDS_IN[type(place)][0] if place and body not in _STANDS_IN[type(place)] else body
    name = noun if fold(noun) == rating else f"{rating.title()} {noun}"
    if body is not Body.CREATURE:
        hull = next((each for each in Hull if _has(noun, each) and body is Body.SHIP), None)
        return StatBlock(name=name, rating=rating, body=body, hull=hull)
    return StatBlock(
        name=name,
        rating=rating,
        body=body,
        hull=next((hull for hull, listed in _HULLS.items() if _has(noun, listed)), None),
        reach=Reach.BOTH if _shoots(said) else None,
        speed=0 if _has(noun, _STAYS) else None,
    )


def _unknown(text: str, group: EnemyGroup, noun: str, blocks: tuple[StatBlock, ...]) -> Unclear:
    def saying(new: str) -> str:
        return rewritten(text, group.phrase, group.phrase.text.replace(noun, new, 1))

    names = [block.name for block in blocks]
    close = [name for name in names if begins_a_word(singular(noun), name)] or nearest(noun, names, 3, 0.72)
    guesses = [(name, saying(name)) for name in close[:3]]
    first, _, rest = noun.partition(" ")
    if rest and (meant := nearest(first, Rating, 1, 0.72)):
        guesses.append((capitalised(f"{meant[0]} {rest}"), saying(f"{meant[0]} {rest}")))
    else:
        guesses += [(rating.title(), saying(f"{rating} {noun}")) for rating in Rating]
    instead = f"It is not in your library, so {'pick an entry or a rating' if close else 'give it a rating'}."
    return Unclear(FIELD, f"How tough is {quoted(noun)}?", instead, guesses)


def _require_understood(text: str, phrase: Phrase, words: str, made_up: str) -> None:
    """Ask about any words that would be dropped, or become part of the `made_up` name."""
    carried = re.search(rf"\s{ARMED}", words, re.I)
    strange = None if _DISARMED.search(words) or re.search(rf"\b{WEAPON}\b", words, re.I) else carried
    if unread := _UNREAD.search(made_up) or strange:
        ways = {"Leave it out": "", "It shoots": " (ranged)"} if unread is strange else {"Leave it out": ""}
        guesses = (
            (way, rewritten(text, phrase, phrase.text.replace(unread[0], new, 1)))
            for way, new in ways.items()
        )
        cause = f"What does {quoted(unread[0].strip())} mean, in {quoted(phrase.text)}?"
        instead = "A group can have a place, a weapon, figures such as 5 health, and a round to arrive in."
        raise Unclear(FIELD, cause, instead, (guess for guess in guesses if guess[1] != text))


def _misplaced(text: str, group: EnemyGroup, noun: str, block: StatBlock) -> Unclear:
    """The question for a library entry that cannot be where its group is: a namesake may be meant."""
    phrase = group.phrase
    guesses = [
        (rating.title(), rewritten(text, phrase, phrase.text.replace(noun, f"{rating} {noun}", 1)))
        for rating in Rating
    ]
    if not group.place:
        guesses.append(("The ship", rewritten(text, phrase, f"{phrase.text} in space")))
    cause = f"The library's {block.name} is {_KINDS[block.body]}, and cannot be there: {quoted(phrase.text)}."
    return Unclear(FIELD, cause, "For someone else of that name, say how tough they are.", guesses)


def _under_a_free_name(block: StatBlock, blocks: tuple[StatBlock, ...]) -> StatBlock:
    """The block, renamed if a different one has its name."""
    short, kind = block.name[: LONGEST_NAME - 12], _NOUNS.get(block.body, "creature")
    names = (
        block.name[:LONGEST_NAME],
        f"{short} ({kind})",
        *(f"{short} ({n})" for n in range(2, len(blocks) + 3)),
    )
    renamed = (replace(block, name=name) for name in names)
    return next(each for each in renamed if named(blocks, each.name) in (None, each))


def _as_described(block: StatBlock, group: EnemyGroup, said: str) -> StatBlock:
    """The block with the group's figures, and the reach of any weapon that it was `said` to have."""
    figures: dict[str, Any] = {key: value for key, value in group.details.items() if key != ROUND}
    if block.body is Body.CREATURE and (carried := _CARRYING.search(said)) and _shoots(carried[0]):
        figures["reach"] = Reach.BOTH
    return replace(block, **figures)


def recruit(library: Library, text: str, group: EnemyGroup, usual: Body) -> Recruit:
    """The group as a force. `usual` is the body of one that is made up, if nothing else tells."""
    words, ally, hidden, called = group.what, None, None, None
    if not _entry(library.enemies, words):
        words, hidden = _without(_HIDDEN, re.sub(r"^the\s+", "", words, flags=re.I))
        words, ally = _without(_ALLY, words)
        words, called = _without(_CALLED, words)
    side = (
        Side.ALLY
        if ally or (_entry(library.allies, words) and not _entry(library.enemies, words))
        else Side.ENEMY
    )
    blocks = blocks_of(library, side)
    noun, rated = _without(_RATING, _without(_CARRYING, words)[0])
    noun, block, shown = noun.strip(" -–:"), _entry(blocks, words), ""
    rating = Rating(rated[1].casefold()) if rated else None
    if not (block or _entry(blocks, noun)) and _RUN_ON.search(noun):
        instead = (
            "Put its number first, and a comma between groups, as in: 4 weak thugs, a formidable sniper."
        )
        raise Unclear(FIELD, f"Is {quoted(group.phrase.text)} one group?", instead)
    if not block:
        _require_understood(text, group.phrase, words, "" if _entry(blocks, noun) else noun)
    one = noun if group.number == 1 else singular(noun)
    if rating and block and _fits(block, group.place, usual):
        # One that was made up before, and named for its rating.
        shown = capitalised(one) if fold(block.name) == fold(f"{rating} {one}") else ""
    elif rating and (block := _entry(blocks, noun)) and _fits(block, group.place, usual):
        if block.rating is not rating:
            shown = block.name
            block = replace(block, name=f"{rating.title()} {shown}", rating=rating, health=None, shields=None)
    elif rating:
        if type(group.place) is Zone and usual is Body.CREATURE and _has(noun.rpartition(" ")[2], _WALKS):
            raise Unclear(FIELD, f"Is {quoted(group.phrase.text)} in space?", "Name an area, or a ship.")
        shown = capitalised(one or ("minion" if rating is Rating.MINION else "foe"))[:LONGEST_NAME]
        block = _made_up(one or shown.casefold(), rating, words, group.place, usual)
    if not (block := block or _entry(blocks, noun)):
        if not re.search(r"[^\W\d]", noun):
            raise Unclear(FIELD, f"Who is {quoted(group.phrase.text)}?", "Name them, as in: 4 weak thugs.")
        raise _unknown(text, group, noun, blocks)
    if not _fits(block, group.place, usual):
        raise _misplaced(text, group, noun, block)
    said = noun or words
    if group.number is None and singular(said) != said and fold(said) != fold(block.name):
        guesses = ((str(n), rewritten(text, group.phrase, f"{n} {group.phrase.text}")) for n in range(2, 7))
        raise Unclear(FIELD, f"How many is {quoted(group.phrase.text)}?", "Give a number.", guesses)
    if (altered := _as_described(block, group, "" if _entry(blocks, words) else words)) != block:
        block, shown = altered, shown or block.name
    block = _under_a_free_name(replace(block, name=capitalised(block.name)), blocks) if shown else block
    name = called[1][:LONGEST_NAME] if called else shown
    force = Deployment(name=block.name, side=side, count=group.number or 1, hidden=bool(hidden), called=name)
    force = replace(force, round=arrival) if (arrival := group.details.get(ROUND, 1)) > 1 else force
    return Recruit(force, block, made_up=block not in blocks)


def carrying(library: Library, ship: Recruit, troops: Recruit) -> Recruit:
    """The ship, with these inside it as the troops that it lands."""
    if troops.force.count > _MOST_TROOPS:
        raise Unclear(FIELD, f"A ship carries at most {_MOST_TROOPS} troops.", "Leave some out.")
    loaded = replace(ship.block, troops=troops.block.name, troop_count=troops.force.count)
    block = _under_a_free_name(loaded, library.enemies)
    force = replace(ship.force, name=block.name, called=ship.force.called or ship.block.name)
    return Recruit(force, block, made_up=block not in library.enemies)
