"""Everything that a player can be asked: joining, turns, votes, called rolls and standing orders."""

from bot.burn_bryte.rules.actions import allies, turns
from bot.burn_bryte.rules.actions.labels import counted, promise, tally, target_name
from bot.burn_bryte.rules.actions.tasks.table import TASKS
from bot.burn_bryte.rules.enums import MOST_CHARACTERS, Task
from bot.burn_bryte.rules.flow.standing_orders import BEST, END
from bot.burn_bryte.rules.model.actors import Actor, Consent, Crewmate, Rerolls, Token, TurnAction, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle, Vote
from bot.burn_bryte.rules.prompts.action_forms import action_offer
from bot.burn_bryte.rules.prompts.offer import ChoiceField, Decision, Offer, switch, word_menu
from bot.burn_bryte.rules.prompts.turn import reroll_decision, turn_decision
from bot.burn_bryte.rules.setup import belongings, crew
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Action, Choice, Tone

BALLOT = "vote"
"""How the key of every vote's prompt begins."""

_REROLLS = {
    Rerolls.ASK: "Ask me",
    Rerolls.NEVER: "Never reroll",
    Rerolls.ONCE: "Spend at most 1 Advantage",
    Rerolls.ALWAYS: "Spend as many as it takes",
}
_CONSENT = {Consent.ASK: "Ask me", Consent.ALWAYS: "Always yes", Consent.NEVER: "Always no"}
_QUEUED = {str(task): rule.queue_label for task, rule in TASKS.items() if rule.queue_label}


def newcomer_decisions(battle: ShipBattle) -> list[Decision]:
    if len(battle.crew) >= MOST_CHARACTERS:
        return []
    library = battle.library
    free = crew.free_ready_mades(battle)
    menu = ChoiceField(
        "character", "Character", ((Choice(e.name, e.name, e.description or e.role), e) for e in free)
    )
    join = Offer(
        Action("join", "Join", (menu.field,), "Play a ready-made character.", tone=Tone.MAIN, quick=True),
        lambda play, command: crew.join(play, belongings.from_ready_made(library, menu.picked(command))),
    )
    create = Offer(
        belongings.creation_form(library),
        lambda play, command: crew.join(play, belongings.from_picks(library, command)),
    )
    return [Decision("join", "Join the crew", [join, create] if menu else [create])]


def _presets(mate: Crewmate) -> Offer:
    orders = mate.orders
    rerolls = word_menu("rerolls", "After a failed roll", _REROLLS, orders.rerolls)
    consent = word_menu("consent", "When an ally asks for Advantages", _CONSENT, orders.consent)
    spare = switch("spare", "A ship that you beat", "Leave it dark", "Destroy it", orders.spare)
    nova = switch("nova", "Suggested skills", "Chase Nova Points", "My best", orders.nova)
    spend = switch("spend", "My Nova Points", "The bot may spend them", "Only I do", orders.spend_nova)
    kept = [spend.field] if mate.key is not None else []

    def run(play: Play, command: Command) -> None:
        orders.rerolls, orders.consent = rerolls.picked(command), consent.picked(command)
        orders.spare, orders.nova = spare.picked(command), nova.picked(command)
        orders.spend_nova = bool(kept) and spend.picked(command)

    return Offer(
        Action(
            "presets",
            "Standing orders",
            (rerolls.field, consent.field, spare.field, nova.field, *kept),
            topic="orders",
        ),
        run,
    )


def _queue(battle: ShipBattle, mate: Crewmate) -> Offer:
    rooms = () if battle.on_foot else enumerate(battle.ship.rooms)
    guns = {f"fire.{index}": f"Fire {room.plan.name}" for index, room in rooms if room.turret}
    words = {BEST: "Whatever is best", **guns, **_QUEUED, "nothing": "Nothing"}
    usual = {"first": BEST, "second": BEST, "third": "nothing", "fourth": "nothing"}
    menus = [word_menu(name, f"{name.title()} action", words, default) for name, default in usual.items()]
    then = switch("end", "Afterwards", "End my turn", "Wait for me", True)

    def run(play: Play, command: Command) -> None:
        queue = [menu.picked(command) for menu in menus if menu.picked(command) != "nothing"]
        mate.orders.queue = [*queue, END] if then.picked(command) else queue

    detail = "Played as soon as you can act, each at its best target. A failure stops the rest."
    fields = (*(menu.field for menu in menus), then.field)
    return Offer(Action("queue", "Queue my next turn", fields, detail, topic="orders"), run)


def _orders(battle: ShipBattle, mate: Crewmate) -> Decision:
    offers = [_presets(mate), _queue(battle, mate)]
    if mate.orders.queue:
        clear = Action("unqueue", "Clear my queue", topic="orders")
        offers.append(Offer(clear, lambda play, _: mate.orders.queue.clear()))
    queued = sum(order != END for order in mate.orders.queue)
    remarks = [f"You have {counted(queued, 'action')} queued."] if mate.orders.queue else []
    if battle.vote and mate.mark not in battle.vote.waiting:
        remarks.append(
            f"You agreed to {target_name(battle, battle.vote.ally)}'s request. {tally(battle, battle.vote)}"
        )
    if free := next((ally for ally in battle.allies if not (ally.by_hand or ally.captive)), None):
        remarks.append(
            f"{name_of(free)} acts by itself. Whoever has its seat, which the GM gives (/gm seat give),"
            " can pick it under Act for another seat, then Play it by hand."
        )
    text = "\n".join(remarks)
    return Decision(f"orders.{mate.mark}", "For when you are away", offers, text)


def _ally_control(ally: Token) -> Decision:
    def toggle(play: Play, command: Command) -> None:
        ally.by_hand = not ally.by_hand

    if ally.by_hand:
        action, text = Action("by-itself", "Let it act by itself"), "Phase 2 waits for its turn."
    else:
        action, text = Action("by-hand", "Play it by hand"), "It acts by itself as phase 2 opens."
    return Decision(f"orders.{ally.mark}", f"Who plays {name_of(ally)}", [Offer(action, toggle)], text)


def _ballot(battle: ShipBattle, mate: Crewmate, vote: Vote) -> Decision:
    price = counted(vote.cost, "Advantage")
    yes = Action("yes", f"Yes: spend {price}", tone=Tone.MAIN, quick=True)
    offers = [
        Offer(yes, lambda play, _: allies.answer(play, mate, agrees=True)),
        Offer(Action("no", "No", quick=True), lambda play, _: allies.answer(play, mate, agrees=False)),
    ]
    ally = target_name(battle, vote.ally)
    asker = battle.find(vote.ally)
    effect = promise(battle, asker, vote.action) if isinstance(asker, Token) else ""
    share = f"{vote.cost} of {battle.advantages} Advantages" if battle.advantages > vote.cost else price
    asked = f"{ally} asks for {share} ({vote.purpose}). {effect}".strip()
    return Decision(
        f"{BALLOT}.{vote.number}",
        "An ally asks",
        offers,
        f"{asked} Every player must agree, before the last turn ends.",
        f"a vote on {ally}'s request for {price}",
        f"{asked}\n{tally(battle, vote)}",
        asker.seat if asker else "",
    )


def is_on_turn(battle: ShipBattle, actor: Actor) -> bool:
    """Whether the actor's seat is asked for their next action."""
    asked = not (actor.failed or actor.call) if type(actor) is Crewmate else actor.by_hand
    return asked and not actor.turn.proposed and any(actor is free for free in turns.free_to_act(battle))


def decisions_of(battle: ShipBattle, actor: Actor) -> list[Decision]:
    """Everything that the actor's seat is asked, the most pressing first."""
    found = []
    if battle.vote and actor.mark in battle.vote.waiting and isinstance(actor, Crewmate):
        found.append(_ballot(battle, actor, battle.vote))
    if isinstance(actor, Crewmate) and actor.failed:
        found.append(reroll_decision(battle, actor))
    elif isinstance(actor, Crewmate) and actor.call:
        offer = action_offer(battle, actor, [TurnAction(Task.CALLED)], quick=True)
        key = f"call.{actor.mark}.{battle.round}"
        found.append(
            Decision(key, "The GM calls for a roll", [offer], actor.call.reason, "a roll for the GM")
        )
    elif is_on_turn(battle, actor):
        found.append(turn_decision(battle, actor))
    return [*found, _orders(battle, actor) if isinstance(actor, Crewmate) else _ally_control(actor)]
