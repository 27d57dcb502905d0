"""Turning a battle as it stands into a scenario."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_CHARACTERS, MOST_TOKENS, Side, Status
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Deployment, Library, ObjectiveSpec, Scenario, Site
from bot.burn_bryte.rules.model.lookup import blocks_of, each_named, named, place_named
from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.state import ShipBattle, View
from bot.burn_bryte.rules.objectives import binding
from bot.burn_bryte.rules.setup import forces, party_ship
from bot.rules.core.entries import PART, part_of
from bot.rules.core.names import fold

MOST_NAMED = 6


def force_of(battle: ShipBattle, token: Token) -> Deployment:
    """The force that puts this token in play as it now is."""
    block = named(blocks_of(battle.library, token.side), token.block.name) or token.block
    health, shields = forces.starting_figures(battle.house, block)
    return Deployment(
        name=token.block.name,
        called="" if token.name == token.block.name else token.name,
        side=token.side,
        place=battle.place_name(token.place),
        hide_health=token.health_hidden,
        health=None if token.health == health else token.health,
        shields=None if token.shields == shields else token.shields,
        troops=token.troops if block.troops and token.troops < block.troop_count else None,
    )


def _forces(view: View) -> tuple[Deployment, ...]:
    """What the GM's roster lists, for a crew of any size. Reinforcements stay as many rounds away."""
    played = max(0, view.round - 1)
    later = (
        replace(
            each, round=each.round and max(1, each.round - played), least_crew=1, most_crew=MOST_CHARACTERS
        )
        for each in forces.secret_forces(view)
    )
    hidden = (replace(force_of(view, token), hidden=True) for token in view.hidden)
    # A ship's defenders come with its entry.
    shown = (token for token in view.tokens if not _is_in_a_ship(view, token.place))
    return (*(force_of(view, token) for token in shown), *hidden, *later)[: 2 * MOST_TOKENS]


def _is_in_a_ship(view: View, place: Place | None) -> bool:
    return isinstance(place, Aboard) and place.deck > 0 and bool(view.decks[place.deck - 1].mark)


def _objectives(view: View, placed: Sequence[Deployment]) -> Iterator[ObjectiveSpec]:
    """The open objectives, with their progress reset and their limits cut to the rounds that are left."""
    for objective in binding.fitting(view):
        spec, about = objective.spec, view.subjects(objective)
        limit = spec.limit and max(1, spec.limit - max(0, view.round - 1), objective.needed)
        target = about[0].name if about else spec.target
        kept = replace(spec, target=target, limit=limit, secret=objective.secret)
        met_with = not target or any(binding.awaits(kept, force) for force in placed)
        if objective.status is Status.OPEN and met_with and not _is_in_a_ship(view, objective.place):
            yield replace(kept, least_crew=1, most_crew=MOST_CHARACTERS)


def _with_site_named(view: View, name: str) -> View:
    """The view with its site under another name, and every name of a place changed to match."""
    renamed = replace(view, decks=[replace(view.decks[0], name=name), *view.decks[1:]])

    def moved(place: str) -> str:
        return renamed.place_name(found) if (found := place_named(view, place)) else place

    renamed.starts = tuple(map(moved, view.starts))
    renamed.reserves = [replace(force, place=moved(force.place)) for force in view.reserves]
    renamed.objectives = [
        replace(each, spec=replace(each.spec, place=moved(each.spec.place))) for each in view.objectives
    ]
    return renamed


def _site(view: View) -> Site | None:
    if not (deck := view.site):
        return None
    name = part_of(deck.name) if deck.improvised else deck.name
    return Site(name=name, rooms=tuple(room.plan for room in deck.rooms), look=deck.look, map=deck.map)


def _with_its_site(view: View, scenario: Scenario, site: Site | None) -> Scenario:
    if not (site and view.site):
        return scenario
    rooms = [(view.place_name(Aboard(index, 1)), room) for index, room in enumerate(view.site.rooms)]
    return replace(
        scenario,
        site=site.name,
        moored=not view.on_foot,
        sealed=tuple(name for name, room in rooms if room.sealed),
        burning=tuple(name for name, room in rooms if room.fire),
        breached=tuple(name for name, room in rooms if room.breach),
    )


def _summary(view: View, name: str) -> str:
    """The scenario's summary: the battle's own under the same title, or else a list of its enemies."""
    if fold(name) == fold(view.title):
        return view.summary
    kinds = Counter(enemy.name for enemy in view.enemies).most_common()
    listed = [f"{kind} ×{number}" if number > 1 else kind for kind, number in kinds[:MOST_NAMED]]
    more = " and more" if len(kinds) > MOST_NAMED else ""
    return f"The crew faces {', '.join(listed)}{more}." if kinds else ""


def _entries(view: View, placed: Sequence[Deployment]) -> Library:
    """The battle's copy of every enemy, ally and ability that these forces need."""
    library, tokens = view.library, (*view.tokens, *view.hidden)
    blocks = {(token.side, token.block.name): token.block for token in tokens}
    abilities = {ability.name: ability for token in tokens for ability in token.abilities}
    wanted, seen = [(force.side, force.name) for force in placed], set()
    for side, entry in wanted:
        for block in each_named(blocks_of(library, side), [entry]):
            if (side, block.name) not in seen:
                seen.add((side, block.name))
                blocks[side, block.name] = block
                used = each_named(library.abilities, (block.ability, *block.abilities))
                abilities |= {ability.name: ability for ability in used}
                wanted += [
                    (Side.ENEMY, each)
                    for each in (block.troops, block.defenders, *(one.summons for one in used))
                ]
    return Library(
        enemies=tuple(block for (side, _), block in blocks.items() if side is Side.ENEMY),
        allies=tuple(block for (side, _), block in blocks.items() if side is Side.ALLY),
        abilities=tuple(abilities.values()),
    )


def capture(view: View, name: str) -> Library:
    """The set-up as a scenario, with every entry that it names, for a library that may lack some."""
    if view.site and view.site.improvised:
        view = _with_site_named(view, part_of(name).removesuffix(PART))
    plan, placed = party_ship.as_kept(view.ship).plan, _forces(view)
    scenario = Scenario(
        name=name,
        summary=_summary(view, name),
        ship=plan.name,
        layout=view.layout.name,
        house_rules=view.house.name,
        forces=placed,
        surprised=view.surprised,
        escape=view.can_escape,
        objectives=tuple(_objectives(view, placed)),
        start=view.starts,
    )
    entries = _entries(view, placed)
    inside = each_named(view.library.ships, (block.plan for block in entries.enemies))
    site = _site(view)
    return replace(
        entries,
        scenarios=(_with_its_site(view, scenario, site),),
        sites=(site,) if site else (),
        modules=tuple({room.module: None for room in view.ship.rooms if room.module}),
        ships=tuple({fold(each.name): each for each in (*inside, plan)}.values()),
        layouts=(view.layout,),
        house_rules=(view.house,),
    )
