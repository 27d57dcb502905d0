"""What the GM is asked about an ability that the bot cannot apply."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.abilities import change_advantages
from bot.burn_bryte.rules.actions.labels import counted, lowered, target_name
from bot.burn_bryte.rules.combat.uses import forget_use
from bot.burn_bryte.rules.enums import Target
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, TurnAction, name_of
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.prompts.edits.table import edits
from bot.burn_bryte.rules.prompts.offer import Decision, Offer
from bot.rules.core.commands import Command
from bot.rules.core.events import Noted
from bot.rules.core.prompts import Action, Field, OneOf, Tone

_ON_AN_ENEMY = ("health", "position", "note", "cancel", "shields")
_ON_A_FRIEND = ("health", "condition", "cure", "position", "shields", "reopen")
_LIKELY_EDITS = {
    None: ("health", "points", "cancel", "position", "condition", "ship", "hazard", "add"),
    Target.SHIP: ("ship", "hazard", "points", "ammunition"),
    Target.ENEMY: _ON_AN_ENEMY,
    Target.ENEMIES: _ON_AN_ENEMY,
}


def _aimed(field: Field, mark: str) -> Field:
    """The field, starting on this character or token if it asks who."""
    if isinstance(field, OneOf) and field.name == "who" and any(one.value == mark for one in field.choices):
        return replace(field, default=mark)
    return field


def _likely_edits(battle: ShipBattle, target: Target | None, mark: str) -> list[Offer]:
    every = {offer.action.name: offer for offer in edits(battle)}
    likely = [every[name] for name in _LIKELY_EDITS.get(target, _ON_A_FRIEND) if name in every]
    return [
        offer._replace(
            action=replace(
                offer.action,
                name=f"apply-{offer.action.name}",
                label=f"Apply: {lowered(offer.action.label)}",
                fields=tuple(_aimed(field, mark) for field in offer.action.fields),
                topic="",
            )
        )
        for offer in likely
    ]


def ability_ruling(battle: ShipBattle, user: Actor, action: TurnAction, paid: int) -> Decision:
    """The GM's question about an ability that was used. It stays open through any number of edits."""
    ability = user.abilities[action.ability]
    subject = f"{name_of(user)}'s {ability.name}"

    def done(play: Play, _: Command) -> None:
        battle.rulings.pop(0)
        play.emit(Noted(f"The GM has ruled on {subject}."))

    def refuse(play: Play, _: Command) -> None:
        battle.rulings.pop(0)
        play.emit(Noted(f"The GM refused {subject}, and gave back its cost."))
        forget_use(user, ability)
        if isinstance(user, Crewmate):
            user.nova += paid
        change_advantages(play, ability.advantages if isinstance(user, Crewmate) else paid)

    offers = [
        Offer(Action("applied", f"Done with {ability.name}", tone=Tone.MAIN, quick=True), done),
        *_likely_edits(battle, ability.target, action.target or user.mark),
    ]
    offers.insert(3, Offer(Action("refund", "Refuse it", detail="Gives back what it cost."), refuse))
    aimed = action.target and f" on {target_name(battle, action.target)}"
    price = counted(paid, "Nova Point" if isinstance(user, Crewmate) else "Advantage")
    used = f"Used{aimed}, at a cost of {price}. {ability.description}".strip()
    text = f"{used}\nMake any edits, then tap Done."
    key = f"ability.{user.mark}.{battle.round}.{action.ability}"
    return Decision(key, subject, offers, text, f"a ruling on {subject}")
