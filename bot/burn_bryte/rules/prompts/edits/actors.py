"""What the GM can overrule about characters and tokens. Every edit leaves a public note."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.abilities import MOST_SHIELDS
from bot.burn_bryte.rules.actions.labels import counted, declaration
from bot.burn_bryte.rules.combat import boarding, conditions
from bot.burn_bryte.rules.combat.damage import defeat
from bot.burn_bryte.rules.combat.threats import threats
from bot.burn_bryte.rules.enums import Phase, Skill, Tier
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Item, Token, Turn, name_of
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.lookup import places
from bot.burn_bryte.rules.model.places import Place, Zone
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import deadlines, progress
from bot.burn_bryte.rules.prompts.enemies import ForceForm
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Offer, actor_menu, place_items, switch, word_menu
from bot.burn_bryte.rules.setup import belongings, crew, forces
from bot.rules.core.commands import Command
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.events import Noted
from bot.rules.core.prompts import Action, Choice, Field, Number, Text, Tone
from bot.rules.core.refusals import IllegalChoice

MOST_HEALTH = 99
MOST_CONDITIONS = 12
SECRET = "changed something in secret."
"""The same for every secret, so that the note gives none away."""


def edit(
    name: str,
    label: str,
    topic: str,
    fields: tuple[Field, ...],
    change: Callable[[Play, Command], str],
    tone: Tone = Tone.PLAIN,
) -> Offer:
    """An edit as an offer. `change` makes it, and returns the public note of what the GM did."""

    def run(play: Play, command: Command) -> None:
        at = len(play.sink or ())
        note = Noted(f"The GM {change(play, command)}")
        if play.sink is not None:
            play.sink.insert(at, note)

    return Offer(Action(name, label, fields, tone=tone, topic=topic), run)


def _figure(actor: Actor, number: int) -> str:
    return "a hidden number" if isinstance(actor, Token) and actor.health_hidden else str(number)


def _require_objectives_possible(battle: ShipBattle, actor: Actor, place: Place) -> None:
    """Refuse to put an objective's target where that objective could never be met."""
    trial = replace(battle, tokens=[replace(it, place=place) if it is actor else it for it in battle.tokens])
    for objective in progress.unsettled(battle):
        if actor.mark in objective.marks and (reason := deadlines.obstacle(trial, objective)):
            raise IllegalChoice(
                f"An objective could then not be met: {reason}.", "Drop it first, with /gm edit objective."
            )


def _anyone(battle: ShipBattle) -> Iterator[Offer]:
    who = actor_menu(battle, battle.everyone)
    where = ChoiceField("place", "Where", place_items(battle, places(battle)))

    def health(play: Play, command: Command) -> str:
        actor, number = who.picked(command), command.number("health")
        actor.health, actor.most_health = number, max(number, actor.most_health)
        if isinstance(actor, Crewmate):
            actor.dead &= not number
        elif not number:
            defeat(play, actor, ActorFate.DESTROYED)
        return f"set {name_of(actor)}'s health to {_figure(actor, number)}."

    def shields(play: Play, command: Command) -> str:
        actor = who.picked(command)
        actor.shields = command.number("shields")
        return f"set {name_of(actor)}'s shields to {_figure(actor, actor.shields)}."

    def position(play: Play, command: Command) -> str:
        actor, place = who.picked(command), where.picked(command)
        _require_objectives_possible(battle, actor, place)
        if isinstance(actor, Token):
            actor.docked &= place == actor.place
        elif not isinstance(place, Zone):
            actor.craft = None
        actor.place = place
        return f"moved {name_of(actor)} to {battle.place_name(place)}."

    def remove(play: Play, command: Command) -> str:
        actor = who.picked(command)
        if isinstance(actor, Crewmate):
            crew.dismiss(battle, actor)
        else:
            battle.tokens.remove(actor)
            if battle.phase is not Phase.LOBBY:
                boarding.settle(play)
                progress.drop_orphans(play)
        return f"removed {name_of(actor)}."

    if who:
        healths = {actor.mark: actor.health for actor in battle.everyone}
        shielding = {actor.mark: actor.shields for actor in battle.everyone}
        new_health = Number("health", "Health", 0, MOST_HEALTH, adjusts=True, present=healths)
        new_shields = Number("shields", "Shields", 0, MOST_SHIELDS, adjusts=True, present=shielding)
        yield edit("health", "Set health", "token", (who.field, new_health), health)
        yield edit("position", "Move anyone", "token", (who.field, where.field), position)
        yield edit("shields", "Set shields", "token", (who.field, new_shields), shields)
        yield edit("remove", "Remove from the battle", "token", (who.field,), remove, Tone.GRAVE)


def _conditions(battle: ShipBattle) -> Iterator[Offer]:
    who = actor_menu(battle, (mate for mate in battle.crew if len(mate.conditions) < MOST_CONDITIONS))
    sign = switch("positive", "Kind", "Positive (−1)", "Negative (+1)", False)
    reaches = ("Minor: one skill", "Moderate: its category", "Significant: every skill")
    tier = word_menu("tier", "Tier", dict(zip(Tier, reaches, strict=True)))
    skill = word_menu("skill", "Skill", {each: each.title() for each in Skill})
    called = Text("name", "Name", LONGEST_NAME, required=False, example="Sprained wrist")
    held = ChoiceField(
        "condition",
        "Condition",
        (
            (Choice(f"{mate.mark}.{n}", f"{mate.name}: {each.name}", each.tier), (mate, each))
            for mate in battle.crew
            for n, each in enumerate(mate.conditions)
        ),
    )

    def add(play: Play, command: Command) -> str:
        mate = who.picked(command)
        new = conditions.condition(
            tier.picked(command), skill.picked(command), sign.picked(command), command.text("name")
        )
        mate.conditions.append(new)
        kind = "positive" if new.positive else "negative"
        return f"gave {mate.name} a {new.tier} {kind} condition: {new.name}."

    def lift(play: Play, command: Command) -> str:
        mate, old = held.picked(command)
        mate.conditions.remove(old)
        return f"removed {mate.name}'s condition: {old.name}."

    if who:
        yield edit(
            "condition",
            "Give a condition",
            "token",
            (who.field, sign.field, tier.field, skill.field, called),
            add,
        )
    if held:
        yield edit("cure", "Remove a condition", "token", (held.field,), lift)


def _characters(battle: ShipBattle) -> Iterator[Offer]:
    who = actor_menu(battle, battle.crew)
    gear = ChoiceField(
        "equipment", "Equipment", ((Choice(e.name, e.name), e) for e in battle.library.equipment)
    )
    carriers = actor_menu(battle, (mate for mate in battle.crew if len(mate.items) < belongings.MOST_ITEMS))
    players: list[Actor] = [*battle.crew, *battle.allies]
    finished = actor_menu(battle, (each for each in players if each.turn.done and battle.phase is Phase.CREW))

    def nova(play: Play, command: Command) -> str:
        mate = who.picked(command)
        mate.nova = command.number("points")
        return f"set {mate.name}'s Nova Points to {mate.nova}."

    def equip(play: Play, command: Command) -> str:
        mate, kind = carriers.picked(command), gear.picked(command)
        mate.items.append(Item(kind=kind))
        mate.shields = min(MOST_SHIELDS, mate.shields + kind.shields)
        return f"gave {mate.name} {kind.name}."

    def reopen(play: Play, command: Command) -> str:
        actor = finished.picked(command)
        actor.turn = Turn()
        return f"gave {name_of(actor)} a fresh turn."

    if who:
        held = {mate.mark: mate.nova for mate in battle.crew}
        points = Number("points", "Nova Points", 0, battle.ship.livability, adjusts=True, present=held)
        yield edit("nova", "Set Nova Points", "points", (who.field, points), nova)
    if carriers and gear:
        yield edit("equip", "Give equipment", "token", (carriers.field, gear.field), equip)
    if finished:
        yield edit("reopen", "Give a fresh turn", "token", (finished.field,), reopen)


def _tokens(battle: ShipBattle) -> Iterator[Offer]:
    form, who = ForceForm(battle, forces.room_for(battle)), actor_menu(battle, battle.tokens)
    dockers = actor_menu(battle, (each for each in battle.enemies if each.place in battle.docking_zones))
    declared = ChoiceField(
        "action",
        "Declared action",
        (
            (Choice(f"{enemy.mark}.{n}", f"{name_of(enemy)}: {declaration(battle, intent)}"), (enemy, intent))
            for enemy, n, intent in threats(battle)
        ),
    )

    def add(play: Play, command: Command) -> str:
        force = form.force(command)
        forces.deploy(play, force)
        return f"added {counted(force.count, 'token')}: {force.name}."

    def annotate(play: Play, command: Command) -> str:
        token = who.picked(command)
        token.note = command.text("note")
        return (
            f"marked {name_of(token)}: {token.note}." if token.note else f"cleared {name_of(token)}'s note."
        )

    def dock(play: Play, command: Command) -> str:
        token = dockers.picked(command)
        token.docked = not token.docked
        if token.docked:
            boarding.join(battle, token)
        return f"{'docked' if token.docked else 'undocked'} {name_of(token)}."

    def cancel(play: Play, command: Command) -> str:
        enemy, intent = declared.picked(command)
        intent.stopped = True
        return f"cancelled {name_of(enemy)}'s action: {declaration(battle, intent)}."

    if form.possible:
        yield edit("add", "Add tokens", "token", form.fields, add)
    if who:
        note = Text("note", "Condition, with no automatic effect", LONGEST_NAME, False, example="Blinded")
        yield edit("note", "Note a token's condition", "token", (who.field, note), annotate)
    if dockers:
        yield edit("dock", "Dock or undock", "token", (dockers.field,), dock)
    if declared and battle.phase is not Phase.DECLARE:
        yield edit("cancel", "Cancel a declared action", "token", (declared.field,), cancel)


def piece_edits(battle: ShipBattle) -> list[Offer]:
    return [*_anyone(battle), *_conditions(battle), *_characters(battle), *_tokens(battle)]
