"""What is written only of non-player units and Replicators, and what they bring unwritten."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from bot.space_empires.rules.enums import Force, Silhouette, Tech, Trait, UnitKind
from bot.space_empires.rules.notation.lexer import Names, key
from bot.space_empires.rules.notation.phrase import Phrase, Reader
from bot.space_empires.rules.notation.readers.cards import writable
from bot.space_empires.rules.units.content import MOST_RESEARCH, Card, CardKind, Unit
from bot.space_empires.rules.units.designs import Design, cap
from bot.space_empires.rules.units.effects import MOST_EFFECTS
from bot.space_empires.rules.units.forces import REPLICATOR_TYPES, TITLES, with_research
from bot.space_empires.rules.units.tech import TRACKS

RESEARCH, DAMAGE = "RP", "damage"
_AMOUNTS = dict.fromkeys(("rp", "rps", "researchpoints"), RESEARCH)
_AMOUNTS |= dict.fromkeys(("damage", "damaged", "dmg", "hits"), DAMAGE)
_RATING_WORDS = ("level", "lvl", "strength", "str", "rating", "rated", "power", "size")
_BEFORE_A_RATING = ("-", "#", "type", *_RATING_WORDS)
_NO_WEAKNESS = frozenset(("weaknessnone", "withoutweakness", "withoutaweakness"))
_GARRISON = "heavyinfantry"


def read_force_words(reader: Reader, phrase: Phrase) -> bool:
    """Read "rp7" or "2 damage", or after aliens an attribute without the word "planet"."""
    if phrase.unit is None and _read_leading_rating(reader, phrase):
        return True
    if phrase.unit and not phrase.unit.force and not _is_replicator_flagship(reader, phrase):
        return False
    if phrase.unit and (_read_rating(reader, phrase, phrase.unit) or reader.skip_any(_NO_WEAKNESS)):
        return True
    if phrase.unit and reader.is_number(1) and reader.match(_AMOUNTS, ahead=2):
        reader.skip("at")
    if phrase.unit and phrase.unit.force is Force.ALIENS and (found := reader.match(reader.names.attributes)):
        rival = reader.match(reader.names.cards)
        if not (rival and rival[1] > found[1]):
            phrase.cards, reader.at = (*phrase.cards, found[0]), reader.at + found[1]
            return True
    leads = int(reader.is_number())
    named = reader.match(_AMOUNTS, ahead=leads)
    if not named or reader.match(reader.names.cards, ahead=leads) or reader.names_unit(leads):
        return False
    amount = reader.number()
    reader.at += named[1]
    if not leads:
        reader.skip("-")
        amount = reader.number()
    if amount is None or phrase.amounts.setdefault(named[0], amount) != amount:
        raise phrase.refusal(f"its {named[0]} needs one number", "Write it like this: rp7, or damage 2.")
    return True


def _is_replicator_flagship(reader: Reader, phrase: Phrase) -> bool:
    """Make a Flagship the Replicators' if Research Points come next, as no other has them."""
    if not (phrase.unit and phrase.unit.silhouette is Silhouette.FLAGSHIP):
        return False
    named = reader.match(_AMOUNTS, ahead=int(reader.is_number()))
    theirs = next((unit for unit in reader.names.values() if Trait.GROWS in unit.traits), None)
    if not (named and named[0] == RESEARCH and theirs):
        return False
    phrase.unit = theirs
    return True


def rating_stem(unit: Unit, names: Names) -> str | None:
    """Return the name that a rating follows, such as the DM of DM3, if this force has ratings."""
    stems = map(key, (unit.code, *unit.aliases)) if unit.force else ()
    return next((stem for stem in stems if stem.isalpha() and f"{stem}1" in names), None)


def _read_rating(reader: Reader, phrase: Phrase, unit: Unit) -> bool:
    """Read the number in DM-3, "Amoeba #3" or "Doomsday Machine strength 3"."""
    marked = int(reader.peek() in _BEFORE_A_RATING)
    if reader.peek() in _RATING_WORDS and reader.peek(1) in ("-", "#", "of"):
        marked = 2
    if not reader.is_number(marked) or not (marked or reader.glued()) or reader.peek(-1) == "x":
        return False
    stem = rating_stem(unit, reader.names)
    if stem is None or phrase.figures:
        return False
    reader.at += marked
    _rate(phrase, stem, reader.number() or 0, reader.names)
    return True


def _read_leading_rating(reader: Reader, phrase: Phrase) -> bool:
    """Read "strength 3 Doomsday Machine" or "3 strength DM"."""
    if reader.peek() in _RATING_WORDS:
        number = 2 if reader.peek(1) == "-" else 1
        length = number + 1
    elif reader.peek(1) in _RATING_WORDS:
        number, length = 0, 2
    else:
        return False
    found = reader.match(reader.names, ahead=length)
    if not (reader.is_number(number) and found and (stem := rating_stem(found[0], reader.names))):
        return False
    _rate(phrase, stem, reader.peek_number(number), reader.names)
    reader.at += length + found[1]
    return True


def _rate(phrase: Phrase, stem: str, rating: int, names: Names) -> None:
    if (rated := names.get(f"{stem}{rating}")) is None:
        last = next(number for number in count(1) if f"{stem}{number + 1}" not in names)
        raise phrase.refusal("there is none with that rating", f"Give one from 1 to {last}.")
    phrase.unit, phrase.count_joined = rated, ""


def as_written(phrase: Phrase, unit: Unit, names: Names) -> Unit:
    """Return the unit with its kit's effects, and its Research Points if it grows."""
    if kit := names.kits.get(key(unit.kit)):
        unit = replace(unit, effects=(*kit.effects, *unit.effects))
        if len(unit.effects) > MOST_EFFECTS:
            raise phrase.refusal(f"the unit and its kit have over {MOST_EFFECTS} effects", "Give it fewer.")
    points = phrase.amounts.get(RESEARCH)
    if points is not None and (unit.force is not Force.REPLICATORS or points > MOST_RESEARCH):
        raise phrase.refusal(f"only Replicators have RP, and {MOST_RESEARCH} at most", "Correct that.")
    if Trait.GROWS in unit.traits:
        return with_research(unit, points or 0)
    return replace(unit, written_research=points) if points else unit


def check_tech(phrase: Phrase, unit: Unit) -> None:
    for tech, level in phrase.tech.items():
        if unit.force and tech is not Tech.MOVE and level > cap(unit, tech):
            cause = f"{TITLES[unit.force]} have only their own tech, which is not {tech.label} {level}"
            if unit.force is Force.REPLICATORS and TRACKS[tech].equipment:  # "3 Type V, 2 PD"
                raise phrase.refusal(cause, REPLICATOR_TYPES)
            raise phrase.refusal(cause, "Leave it out, or correct a figure with a modifier such as attack+1.")


def earlier_damage(phrase: Phrase, design: Design) -> int:
    damage = phrase.amounts.get(DAMAGE, 0)
    if damage and Trait.KEEPS_DAMAGE not in design.unit.traits:
        raise phrase.refusal(f"a {design.unit.name} heals between battles", "Leave out the damage.")
    if damage >= design.hull:
        raise phrase.refusal(f"{design.hull} damage destroys it", "Give less.")
    return damage


def force_notes(phrase: Phrase, unit: Unit) -> Iterator[str]:
    if unit.counters:
        example = f"2 {unit.code or unit.name} {unit.counters[0]}"
        yield (
            f"{unit.name}: drawn as the battle opens, from an approximate mix, as the published one is not "
            f"known. To use your own counters, give their figures: {example}."
        )
    if Trait.GROWS in unit.traits and RESEARCH not in phrase.amounts:
        yield f"{unit.name}: it has no Research Points unless you write them, as in rp7."
    if Trait.GROWS not in unit.traits and RESEARCH in phrase.amounts:
        yield f"{unit.name}: Research Points change only the Flagship, and what a card gives for them."
    if unit.experience is not None and phrase.experience not in (None, unit.experience):
        yield f"{unit.name}: it is always {unit.experience.label}, and Green as a prize."


def is_no_empire(found: Sequence[Phrase]) -> bool:
    """Return whether these Groups are a force's own, so that the cards of whoever typed them stay out."""
    ships = [(p.unit.force, p.flags) for p in found if p.unit and p.unit.kind is not UnitKind.GROUND]
    return bool(ships) and all(force and "prize" not in flags for force, flags in ships)


def complete(found: list[Phrase], cards: Sequence[Card], table: Sequence[Card], names: Names) -> list[Phrase]:
    """Return the Groups with what a planet's attribute puts there, and a Pirate in company as hired."""
    forces = [phrase.unit.force for phrase in found if phrase.unit]
    if Force.PIRATE in forces and len(set(forces)) > 1:
        hired = [c for c in names.cards.values() if c.force is Force.PIRATE and c.kind is CardKind.STATE][:1]
        for phrase in found:
            if phrase.unit and phrase.unit.force is Force.PIRATE:
                phrase.cards += tuple(writable(card, names) for card in hired)
    attribute = next((card for card in cards if card.planet), None)
    forces += [card.force for card in cards if card.force and card.kind is CardKind.OTHER]
    if attribute is None or any(force is not Force.ALIENS for force in forces):
        return found
    planets = [card.planet for card in (attribute, *table) if card.planet]
    alien = next((unit for unit in names.values() if unit.force is Force.ALIENS and unit.counters), None)
    wanted = (
        (alien, 0 if found else sum(planet.ships for planet in planets)),
        (names.get(_GARRISON), sum(planet.infantry for planet in planets)),
    )
    return found + [Phrase(attribute.name, count, unit) for unit, count in wanted if unit and count > 0]
