"""Checking that a library's prices and counters name techs, units and cards that it has."""

from collections.abc import Iterable, Iterator

from bot.rules.core.faults import Fault
from bot.space_empires.rules.notation.lexer import key, unit_names
from bot.space_empires.rules.units.content import Content
from bot.space_empires.rules.units.production import Perk


def production_faults(content: Content) -> Iterator[Fault]:
    techs, units = {tech.id for tech in content.techs}, unit_names(content.units)

    def unknown(kind: str, name: str, keys: Iterable[str | None]) -> Iterator[Fault]:
        for wanted in keys:
            if techs and wanted not in techs:
                cause = f"In {kind} “{name}”, there is no tech with the key “{wanted or ''}”."
                yield Fault(cause, "Give a key such as ship-size.", kind, name)

    for tech in content.techs:
        yield from unknown("techs", tech.name, (need for gate in tech.gates for need in gate.needs))
    for build in content.builds:
        yield from unknown("builds", build.name, (*build.needs, *build.ability_needs, *build.current))
        # A server may have given a bundled unit another code.
        if build.unit and not {key(build.unit), key(build.name).removesuffix("production")} & units.keys():
            cause = f"In builds “{build.name}”, there is no unit “{build.unit}”."
            yield Fault(cause, "Give a unit's code or name.", "builds", build.name)
    for card in content.cards:
        named = (effect.tech for effect in card.economy if effect.type in (Perk.STARTS, Perk.CURRENT))
        yield from unknown("cards", card.name, named)
