"""The grammar of bids, research and purchases, within one piece of a typed sheet.

Some words name both a tech and a unit. A number after one is a level ("Fighter 1", "SY 2"), and a number
before one is a count ("2 Fighters").
"""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.pieces import Facility
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.lexer import Cursor
from bot.space_empires.rules.notation.vocabulary import UNIT_TECH
from bot.space_empires.rules.units.content import CardKind, Unit
from bot.space_empires.rules.units.designs import own_tech
from bot.space_empires.rules.units.production import Perk

_FILLER = (
    "and",
    "&",
    "+",
    "plus",
    "then",
    "also",
    "i",
    "will",
    "new",
    "more",
    "the",
    "with",
    "using",
    "play",
)
_BUYING = ("buy", "buys", "build", "builds", "purchase", "get", "take")
_RESEARCHING = ("research", "researches", "tech", "techs", "technology", "upgrade")
_REFITTING = "To refit a Group, pick it under Roster in /empire."
_NOT_BUYING = {
    "upgrade": _REFITTING,
    "refit": _REFITTING,
    "move": "To move a Group, pick it under Roster in /empire. For the tech, write Move 2.",
    "save": "Leave out what you do not buy.",
    "pass": "Leave out what you do not buy.",
}
_LEVEL = ("tech", "technology", "level", "lvl", "lv", "to")
_ARROWS = frozenset(">→➤")
_GRANTS = ("grant", "grants")
_FACILITIES = {
    f"{name}{ending}": facility
    for facility in Facility
    for name in (f"{facility[0]}c", f"{facility}center", f"{facility}centre", f"{facility}scenter")
    for ending in ("", "s")
} | {"industrial": Facility.INDUSTRIAL}
_SHIP_TECH = (Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS, Tech.MOVE)


class Purchases(Cursor):
    def __init__(self, text: str, label: str, estate: Estate, catalogue: Catalogue) -> None:
        super().__init__(text)
        self.source, self.estate, self.catalogue = text.strip()[:60], estate, catalogue
        self.researching = label in _RESEARCHING
        """Whether a word that is both a tech and a unit is the tech, when no number tells."""
        self.buying = bool(label) and not self.researching
        self.techs = catalogue.tech_words

    def refusal(self, cause: str, instead: str) -> BadContent:
        return BadContent(f"In “{self.source}”, {cause}.", instead)

    def read(self) -> Iterator[o.Order]:
        while self.peek():
            self._require_not_on_a_group()
            if self.match(_FACILITIES):
                yield from self._counted(1)
            elif self.peek() == "+" and self.peek(1) == "1" and self._is_tech_alone(2):
                self.at += 2
                yield from self._research()
            elif self.skip(*_RESEARCHING):
                self.skip("to")
                self.researching, self.buying = True, False
            elif self.skip(*_BUYING):
                self.researching = False
            elif self.skip("bid", "bids", "bidding") or (self.peek(1) == "bid" and self.peek() == "no"):
                yield self._bid()
            elif self.skip("nothing", "none", "pass", "save", *_FILLER) or self._skip_card():
                continue
            else:
                yield from self._item()

    def _require_not_on_a_group(self) -> None:
        """Refuse "upgrade DD#1", which would otherwise buy a Destroyer."""
        if (verb := self.peek()) not in _NOT_BUYING:
            return
        ahead = 1
        while self.peek(ahead) in (":", "my", "the", "all", "x") or (
            verb != "move" and self.is_number(ahead)
        ):
            ahead += 1
        unit, tech = self.match(self.catalogue.names, ahead=ahead), self.match(self.techs, ahead=ahead)
        if not unit:
            return
        counted = any(map(self.is_number, range(1, ahead))) or self.peek(ahead + unit[1]) == "#"
        if counted or verb == "refit" or not (tech and tech[1] >= unit[1]):
            raise self.refusal(f"“{verb}” is not something that a sheet does to a unit", _NOT_BUYING[verb])

    def _bid(self) -> o.Bid:
        if self.skip("no", "nothing", "none", "zero"):
            self.skip("bid")
            return o.Bid()
        self.skip("of")
        if self.peek() == "-" and not self.glued():
            raise self.refusal("the bid is below 0", "Write it as in bid 2.")
        self.skip("-")
        if (amount := self.number()) is None:
            raise self.refusal("the bid has no amount", "Write it as in bid 2.")
        if not self.skip("cp", "cps", "lp", "lps"):
            self._require_one_owner("the bid")
        return o.Bid(amount)

    def _require_one_owner(self, other: str) -> None:
        """Refuse the number just read if it could as well count the units after it: "bid 2 Scouts"."""
        unit = self.match(self.catalogue.names)
        uncounted = unit and not (self.is_number(unit[1]) or self.peek(unit[1]) in ("x", "#"))
        if uncounted and self._counts(0) and self.gap() == self.gap(-1) == " " and self.peek_number(-1) > 1:
            raise self.refusal(f"{self.peek(-1)} could be {other} or a count", "Put a comma between orders.")

    def _skip_card(self) -> bool:
        """Pass over the card that allows two levels, which the second level plays by itself."""
        found = self.match(self.catalogue.names.cards)
        if self.peek(-1) == "research" and not found:
            found = self.match(self.catalogue.names.cards, ahead=-1)
            found = found and (found[0], found[1] - 1)
        if not (found and any(effect.type is Perk.TWO_LEVELS for effect in found[0].economy)):
            return False
        if found[0].name not in self.estate.cards:
            raise self.refusal(f"your empire does not hold {found[0].name}", "Add the card first.")
        self.at += found[1]
        return True

    def _item(self) -> Iterator[o.Order]:
        free = self.skip("free")
        article = (
            self.peek() in ("a", "an", "another") and not self.peek(1).isdecimal() and self.peek(1) != "-"
        )
        count = 1 if article and self.skip(self.peek()) else self.number()
        if count is not None:
            if self.skip("cp", "cps", "lp") and self.peek() != "bid":
                raise self.refusal(f"{count} {self.peek(-1).upper()} buys nothing", "Leave prices out.")
            if self.skip("bid"):
                yield o.Bid(count)
                return
            if self.peek().startswith("x") and self.peek() != "x" and not self.match(self.catalogue.names):
                self.split(1)
            self.skip("x")
        free |= self.skip("free")
        if not self.match(_FACILITIES):
            self.skip("new", "more", "extra", "research")
        if self.skip(*_GRANTS):
            self.skip("for", "on", "to", "in", "into")
            yield self._grants(count or 1)
        elif count is None and not free and self._is_tech():
            yield from self._research()
        else:
            for order in self._counted(count):
                yield replace(order, free=True) if free and isinstance(order, o.Buy) else order

    def _is_tech_alone(self, ahead: int) -> bool:
        return bool(self.match(self.techs, ahead=ahead)) and not self.match(self.catalogue.names, ahead=ahead)

    def _is_tech(self) -> bool:
        tech, unit = self.match(self.techs), self.match(self.catalogue.names)
        if not tech or (unit and unit[1] > tech[1]):
            return False
        if not unit or tech[1] > unit[1]:
            return True
        after = self.peek(tech[1])
        if after in ("x", "#"):
            return False
        counts_next = self.is_number(tech[1]) and not self.glued(tech[1]) and self._counts(tech[1] + 1)
        signed = after in ("-", "+") and self.glued(tech[1] + 1)
        levelled = after in _LEVEL or signed or (after.isdecimal() and not counts_next)
        if self.buying and unit[0].fielded and after not in _LEVEL and not self.glued(tech[1]):
            return False
        if levelled and self.peek(tech[1] + 1) == "x":  # "F2 x3"
            return False
        return levelled or self.researching or not unit[0].fielded

    def _counts(self, ahead: int) -> bool:
        """Whether the number before this word is its count: "2 DD", but not "2 SY 2"."""
        unit, tech = self.match(self.catalogue.names, ahead=ahead), self.match(self.techs, ahead=ahead)
        if unit is None or not unit[0].fielded:
            return self.peek(ahead) in ("x", "free", *_GRANTS) or bool(self.match(_FACILITIES, ahead=ahead))
        return not (tech and tech[1] >= unit[1] and self.glued(ahead + tech[1]))

    def _grants(self, count: int) -> o.Grants:
        if (tech := self.take(self.techs)) is None:
            raise self.refusal("the grants have no tech", "Write it as in 2 grants for Attack.")
        if self.peek().isdecimal() and (self.glued() or not self._counts(1)):
            self.number()
        return o.Grants(tech, count)

    def _research(self) -> Iterator[o.Order]:
        tech = self.take(self.techs) or ""
        while self.skip(*_LEVEL):
            pass
        if self.peek() == "+" and self.glued(1) and self.peek(1) == "1":
            self.at += 2
            yield o.Research(tech)
            return
        self.skip("-")
        levels = []
        if self.peek().isdecimal() and self.peek(1) not in _GRANTS and not self._is_count_after(tech):
            levels.append(self._new_level())
            self._require_one_owner("a level")
            while (
                self.peek() in ("and", "&", "+", "-")
                and self.peek(1) == str(levels[-1] + 1)
                and not self._counts(2)
            ):
                levels.append(levels[-1] + 1)
                self.at += 2
        if self.peek(1) in _GRANTS or (self.peek() == "x" and self.catalogue.options.unpredictable):
            self.skip("x")
            yield o.Grants(tech, self.number() or 0)
            self.skip(*_GRANTS)
            return
        if levels and not 0 < levels[-1] <= self.catalogue.techs[tech].top:
            name = self.catalogue.techs[tech].label
            raise self.refusal(
                f"there is no {name} {levels[-1]} to research", "To buy units, put the count first."
            )
        yield from (o.Research(tech, level) for level in levels or [0])

    def _new_level(self) -> int:
        """Read "2", or the 2 of "1 to 2" and "1 -> 2"."""
        level = self.number() or 0
        ahead = int(self.peek() == "to")
        leads_on = ahead or _ARROWS.intersection(self.gap())
        if leads_on and self.peek(ahead) == str(level + 1) and not self._counts(ahead + 1):
            self.at += ahead + 1
            return level + 1
        return level

    def _is_count_after(self, tech: str) -> bool:
        """In "Terraforming 3 CO", the 3 is too high for a level."""
        counts = not self.glued() and self._counts(1)
        return counts and self.peek_number() > self.catalogue.techs[tech].top

    def _counted(self, count: int | None) -> Iterator[o.Order]:
        if count == 0:
            raise self.refusal("the count is 0", "Leave it out.")
        if facility := self.take(_FACILITIES):
            yield from (o.BuildFacility(facility) for _ in range(min(count or 1, 4)))
            return
        self.skip("alt", "alternate")
        unit, card = self.match(self.catalogue.names), self.match(self.catalogue.names.cards)
        if card and card[0].kind is CardKind.TECHNOLOGY and not unit:
            self.at += card[1]
            yield o.KeepCard(card[0].name)
        elif card and card[0].kind is CardKind.ABILITY and self.peek(card[1]) == "for":
            self.at += card[1] + 1
            yield o.Equip(self._unit(1).name, card[0].name)
        else:
            yield self._buy(self._unit(count), count)

    def _unit_here(self, count: int | None) -> tuple[Unit, int] | None:
        """With no count yet, "Scout x3" is three Scouts, and not a Scout X."""
        found = self.match(self.catalogue.names)
        if found and count is None and self.peek(found[1] - 1) == "x" and self.is_number(found[1]):
            return self.match(self.catalogue.names, most=found[1] - 1)
        return found

    def _unit(self, count: int | None) -> Unit:
        names, word = self.catalogue.names, self.peek()
        if count is None and word.endswith("x") and word[:-1] in names and word not in names:
            self.split(-1)  # CAx3
        if (found := self._unit_here(count)) is None:
            labels = [tech.label for tech in self.catalogue.techs.values()]
            if self.match(self.techs):
                raise self.refusal("a tech has a count", "Put its level after it, as in Attack 1.")
            near = nearest(word, [*labels, *(unit.name for unit in self.catalogue.units_of(self.estate))])
            instead = f"Did you mean {near[0]}?" if near else "Write it as in: bid 2, Attack 1, 2 DD at Vega."
            raise self.refusal(
                f"“{word[:30]}” is not a tech or a unit" if word else "no unit is named", instead
            )
        self.at += found[1]
        unit = found[0]
        twin = self.catalogue.coded(unit.code, True) if self.estate.alternate and unit.code else None
        return twin if twin and twin.alternate else unit

    def _buy(self, unit: Unit, count: int | None) -> o.Buy:
        order, typed = o.Buy(unit.name, count or 1), self.peek(-1)
        self._skip_other_name(unit, count)
        if (own := own_tech(unit)) and self.glued() and self.peek().isdecimal():
            order = replace(order, tech={own.value: self.number() or 0})
        fittings = {word: tech for word, tech in self.techs.items() if tech in (*_SHIP_TECH, *unit.mounts)}
        while True:
            joins = self._skip_to_counter()
            if (self.skip("#") or joins) and self.peek().isdecimal():
                order = replace(order, number=self.number() or 0)
            elif count is None and (self.skip("x") or self.is_number()) and not self._starts_next():
                times, count = self.peek(-1) == "x", self.number() or 0
                if count == unit.cost > 4 and not times:
                    cause = f"{count} could be a count or the price"
                    raise self.refusal(cause, f"Put the count first, as in 1 {unit.code or unit.name}.")
                if not count:
                    raise self.refusal("the count is 0 or missing", "Write it as in 2 DD.")
                order = replace(order, count=count)
            elif (fitting := self._fitting(fittings)) is not None:
                order = replace(order, tech=order.tech | fitting)
            elif self.skip("free"):
                order = replace(order, free=True)
            elif count is None and self._is_plural(typed, unit) and not order.number:
                raise self.refusal(f"“{typed}” has no count", f"Write it as in 2 {unit.code or unit.name}.")
            else:
                return order

    def _is_plural(self, typed: str, unit: Unit) -> bool:
        """Whether it is more than one, and no tech's name too."""
        own = typed in self.techs or typed in UNIT_TECH or typed == unit.code.lower()
        return typed.endswith("s") and not (own or unit.name.endswith("s"))

    def _skip_other_name(self, unit: Unit, count: int | None) -> None:
        """Pass over a second name for it, as in "2 DD (Destroyers)". "DD DD" is two purchases."""
        again = self._unit_here(count)
        if again and again[0].code == unit.code != "" and self.peek(again[1]) != "#":
            length = again[1]
            if any(self.peek(at) != self.peek(at - length) for at in range(length)):
                self.at += length

    def _skip_to_counter(self) -> bool:
        """Pass over "into DD" or "-> DD", before the number of the Group that new units join."""
        worded = self.peek() in ("into", "to", "as", "join", "joins", "joining")
        named = self.match(self.catalogue.names, ahead=int(worded))
        if not named or not (worded or (_ARROWS.intersection(self.gap()) and self.peek(named[1]) == "#")):
            return False
        self.at += worded + named[1]
        return True

    def _starts_next(self) -> bool:
        return self.peek(-1) != "x" and self._counts(1)

    def _fitting(self, fittings: dict[str, str]) -> dict[str, int] | None:
        """Read a lower tech for the unit: "CA a1", or "CA with Attack 1".

        Without "with", a level above the empire's is research, as in "2 DD Attack 1".
        """
        ahead = int(self.peek() in ("with", "w"))
        found = self.match(fittings, ahead=ahead)
        if not found or not self.peek(ahead + found[1]).isdecimal():
            if ahead and self._is_tech_alone(1):
                instead = "New ships get your latest tech. To research it, put a comma in place of “with”."
                raise self.refusal("“with” gives no level that the unit can have", instead)
            return None
        level = int(self.peek(ahead + found[1])[:2])
        short = len(self.peek(ahead)) == 1
        if not (ahead or short) and level > self.catalogue.level(self.estate, found[0]):
            return None
        self.at += ahead + found[1] + 1
        return {found[0]: level}
