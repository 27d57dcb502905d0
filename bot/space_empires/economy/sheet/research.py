"""Gaining tech on a sheet: by research, grants, Space Wrecks and scrapped prizes."""

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.economy.catalogue import Catalogue, is_for
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.ledger import Account, Purse, total
from bot.space_empires.economy.model.limits import Limit, against
from bot.space_empires.economy.model.orders import (
    Adjust,
    Equip,
    Grants,
    KeepCard,
    Redesign,
    Research,
    Scrap,
    Wreck,
)
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.places import shipyards
from bot.space_empires.economy.sheet.worksheet import Worksheet
from bot.space_empires.rules.enums import Trait
from bot.space_empires.rules.notation import lexer
from bot.space_empires.rules.units.cards import MOST_CARDS
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.designs import mounted
from bot.space_empires.rules.units.production import Perk, Technology
from bot.space_empires.rules.units.refits import USUAL_ABILITIES, design_faults
from bot.space_empires.rules.units.tech import salvage

_GEARING, _MORE_GRANTS = 10, 2
_OPTIONS = {
    "experience": ("37.2", "ship experience"),
    "logistics": ("36.5", "Logistic Centers"),
    "nebula_mining": ("34", "Nebula mining"),
    "reaction_movement": ("35", "Reaction Movement"),
}


def cost(tech: Technology, level: int, estate: Estate, catalogue: Catalogue) -> int:
    """Return the price of one level. A discount is rounded up."""
    return _discounted(tech.costs[level - tech.start - 1], estate, catalogue)


def _discounted(price: int, estate: Estate, catalogue: Catalogue) -> int:
    percent = min(100, catalogue.amount(estate.cards, Perk.RESEARCH_DISCOUNT))
    return price * (100 - percent) // 100


def _technology(sheet: Worksheet, key: str) -> Technology:
    if key not in sheet.catalogue.techs:
        raise IllegalChoice(f"There is no tech called “{key}”.", "Pick one from the list.")
    return sheet.catalogue.techs[key]


def _raise(sheet: Worksheet, key: str, level: int) -> None:
    progress = {other: points for other, points in sheet.estate.progress.items() if other != key}
    sheet.estate = replace(sheet.estate, tech=sheet.estate.tech | {str(key): level}, progress=progress)


def _next_level(sheet: Worksheet, tech: Technology, wanted: int = 0) -> int:
    """Return the level that can be researched, or refuse."""
    catalogue, estate, level = sheet.catalogue, sheet.estate, sheet.level(tech.key) + 1
    if wanted > tech.top or (level > tech.top and not wanted):
        raise IllegalChoice(f"{tech.label} goes no higher than {tech.top}.", "Research something else.")
    if 0 < wanted < level:
        instead = f"The next is {tech.label} {level}." if level <= tech.top else "Research something else."
        raise IllegalChoice(f"You already have {catalogue.label(tech.key, wanted)}.", instead)
    name = catalogue.label(tech.key, level)
    if wanted > level:
        cause = f"Levels go in order, and {name} comes before {tech.label} {wanted}"
        raise against(Limit.LEVELS, "9.1", cause, f"Research {name}.")
    if card := catalogue.barring(estate, tech.key):
        sheet.require(
            False, Limit.BARRED, "", f"{card.name} forbids {tech.label}", "Research something else."
        )
    for gate in (gate for gate in tech.gates if gate.level <= level):
        if gate.option:
            rule, words = _OPTIONS[gate.option]
            used = getattr(catalogue.options, gate.option)
            sheet.require(
                used, Limit.TECH_NEEDS, rule, f"{name} is only played with {words}", "Leave it out."
            )
        cause = f"{name} is only for {gate.empires} empires"
        sheet.require(is_for(gate.empires, estate), Limit.TECH_NEEDS, "24.1", cause, "Leave it out.")
        lacking = catalogue.lacking(estate, gate.needs)
        sheet.require(not lacking, Limit.TECH_NEEDS, "38.1", f"{name} needs {lacking}", "Research that too.")
        cause = f"{name} needs a ship of Ship Size {gate.built} or more, built in an earlier phase"
        ready = sheet.opened.largest >= gate.built or level > tech.start + 1
        sheet.require(ready, Limit.TECH_NEEDS, "38.1", cause, "Build one, and wait a phase.")
    return level


def spending_left(sheet: Worksheet) -> int:
    """Return how much more research gearing allows (32)."""
    return sheet.opened.researched + _GEARING + total(sheet.lines, Account.RESEARCH).total


def _pay(sheet: Worksheet, text: str, points: int) -> None:
    if sheet.catalogue.options.gearing:
        most = sheet.opened.researched + _GEARING
        spent = most - spending_left(sheet) + points
        cause = f"Research would come to {spent}, and gearing allows {most} this phase"
        sheet.require(spent <= most, Limit.GEARING, "32", cause, "Research less.")
    sheet.pay(Account.RESEARCH, text, sheet.research_price(points))


def research(sheet: Worksheet, order: Research) -> None:
    catalogue, tech = sheet.catalogue, _technology(sheet, order.tech)
    cause = "With unpredictable research, tech is won with grants"
    sheet.require(
        not catalogue.options.unpredictable, Limit.GRANTS, "33.1", cause, f"Fund {tech.label} with grants."
    )
    level = _next_level(sheet, tech, order.level)
    text, price = catalogue.label(tech.key, level), cost(tech, level, sheet.estate, catalogue)
    bought = sheet.used["levels", tech.key]
    cards = catalogue.perks(sheet.estate.cards, Perk.TWO_LEVELS)
    if bought == 1 and cards:
        card, effect = cards[0]
        hand = list(sheet.estate.cards)
        hand.remove(next(name for name in hand if catalogue.card(name) is card))
        sheet.estate = replace(sheet.estate, cards=tuple(hand))
        text, price = f"{text}, with {card.name}", max(0, price + effect.amount)
    else:
        cause = f"{text} would be another level of {tech.label}, and a phase allows one"
        sheet.require(not bought, Limit.TECH_ORDER, "9.1", cause, "Research it next phase.")
    _pay(sheet, text, price)
    sheet.used["levels", tech.key] += 1
    _raise(sheet, tech.key, level)


def grants_left(sheet: Worksheet) -> int:
    return max(0, sheet.opened.grants + _MORE_GRANTS - sheet.used["grants", ""])


def fund(sheet: Worksheet, order: Grants) -> None:
    """Buy grants. Once rolled they stand, whatever has since become of the money or the tech."""
    catalogue, tech = sheet.catalogue, _technology(sheet, order.tech)
    price = order.count * catalogue.fees.get("grant", 0)
    level = sheet.level(tech.key) + 1
    name = catalogue.label(tech.key, min(level, tech.top))
    text = f"{order.count} {'grant' if order.count == 1 else 'grants'} for {name}"
    if order.rolls:
        held = sheet.estate.savings.rp if catalogue.options.facilities else sheet.estate.savings.cp
        points = sheet.estate.progress.get(tech.key, 0) + sum(order.rolls)
        text += f", rolled {' '.join(map(str, order.rolls))}"
        if level > tech.top or sheet.used["levels", tech.key]:
            text += ": wasted"
        elif points >= (needed := cost(tech, level, sheet.estate, catalogue)):
            text += ": gained"
            sheet.used["levels", tech.key] += 1
            _raise(sheet, tech.key, level)
        else:
            text += f": {points} of {needed}"
            sheet.estate = replace(sheet.estate, progress=sheet.estate.progress | {tech.key: points})
        sheet.enter(Account.RESEARCH, text, -sheet.research_price(min(price, held)))
        sheet.used["rolled", ""] += 1
    else:
        if not catalogue.options.unpredictable:
            raise IllegalChoice(
                "Grants are for unpredictable research (rule 33).", f"Buy {tech.label} outright."
            )
        if sheet.used["rolled", ""]:
            cause = "This phase's grants have been rolled, and all are assigned before any roll"
            raise against(Limit.ROLLED, "33.1", cause, "Fund more next phase.")
        _next_level(sheet, tech)
        most = sheet.opened.grants + _MORE_GRANTS
        cause = f"That makes {sheet.used['grants', ''] + order.count} grants, and this phase allows {most}"
        sheet.require(order.count <= grants_left(sheet), Limit.GRANTS, "33.3", cause, "Buy fewer.")
        _pay(sheet, text, price)
    sheet.used["grants", ""] += order.count


def adjust_progress(sheet: Worksheet, order: Adjust) -> None:
    """Change what has been rolled towards a tech's next level. It still takes a grant to gain it."""
    if (tech := sheet.catalogue.tech_words.get(lexer.key(order.place))) is None:
        raise IllegalChoice(
            "Progress is towards one tech.", "Name it, as in +7 progress on Attack: a reason."
        )
    progress = sheet.estate.progress
    points = max(0, progress.get(tech, 0) + order.amount)
    sheet.estate = replace(sheet.estate, progress=progress | {tech: points})
    sheet.enter(Account.ADJUSTMENT, f"Progress on {sheet.catalogue.label(tech)} is {points}: {order.reason}")


def _can_gain(sheet: Worksheet, key: str) -> bool:
    tech = sheet.catalogue.techs.get(key)
    return bool(tech and sheet.level(key) < tech.top and not sheet.catalogue.barring(sheet.estate, key))


def salvage_wreck(sheet: Worksheet, order: Wreck) -> None:
    tech = next((tech for tech in sheet.catalogue.techs.values() if order.roll in tech.wreck), None)
    result = "wasted"
    if tech and _can_gain(sheet, tech.key):
        _raise(sheet, tech.key, sheet.level(tech.key) + 1)
        result = sheet.catalogue.label(tech.key, sheet.level(tech.key))
    sheet.enter(Account.NOTE, f"Space Wreck at {order.place}, rolled {order.roll}: {result}")
    sheet.used["wrecks", place_key(order.place)] += 1


def lessons(group: EmpireGroup, sheet: Worksheet) -> list[str]:
    """Return each tech in which a prize is ahead of the empire, and could teach it."""
    catalogue = sheet.catalogue
    taught = salvage(mounted(outfits.design(group, sheet.estate, catalogue)), group.code)
    levels = {str(tech): level for tech, level in taught.items()}
    levels |= {key: level for key, level in group.tech.items() if key not in outfits.BATTLE_TECH}
    levels |= {
        key: 1 for key, tech in catalogue.techs.items() if tech.ability in group.cards and not group.figures
    }
    guarded = {tech for card in catalogue.cards(group.cards) for tech in card.guards}
    return [
        key
        for key, n in levels.items()
        if n > sheet.level(key) and key not in guarded and _can_gain(sheet, key)
    ]


def scrap(sheet: Worksheet, order: Scrap) -> None:
    catalogue, group = sheet.catalogue, sheet.estate.group(order.group)
    counters.check_free(group)
    if not group.prize or catalogue.unit(group.unit).force:
        cause = f"{group.name} is not a ship captured from a player (rules 19.5.1 and 19.6)."
        raise IllegalChoice(cause, "To be rid of it, scuttle it.")
    cause = "With three or more players and no fixed teams, a prize teaches nothing"
    sheet.require(catalogue.spoils, Limit.SPOILS, "19.5.1", cause, "Keep it, or scuttle it.")
    gains = lessons(group, sheet)
    if order.keep:
        if not catalogue.perks(sheet.estate.cards, Perk.ANALYSIS) or group.studied >= group.size:
            raise IllegalChoice(
                f"{group.name} can only teach by being scrapped (rule 19.5.1).", "Scrap it instead."
            )
        sheet.estate = counters.updated(sheet.estate, replace(group, studied=group.studied + 1))
    else:
        docked = place_key(group.place) in shipyards(sheet.estate, catalogue)
        sheet.require(
            docked, Limit.SHIPYARD, "19.5.1", f"{group.name} is not at a Shipyard", "Move it to one first."
        )
        sheet.estate = counters.reduced(sheet.estate, group, 1)
    for key in gains:
        _raise(sheet, key, sheet.level(key) + 1)
    learnt = ", ".join(catalogue.label(key, sheet.level(key)) for key in gains) or "nothing new"
    sheet.enter(Account.NOTE, f"{'Studied' if order.keep else 'Scrapped'} 1 of {group.name}: {learnt}")


def keep_card(sheet: Worksheet, order: KeepCard) -> None:
    catalogue, card, held = sheet.catalogue, sheet.catalogue.card(order.card), sheet.estate.cards
    if card.kind is not CardKind.TECHNOLOGY:
        raise IllegalChoice(f"{card.name} is not an Alien Technology (rule 11.1).", "Leave it out.")
    if sheet.used["cards", card.name] or (card.name not in held and len(held) >= MOST_CARDS):
        raise IllegalChoice(f"{card.name} is paid for already, or there is no room for it.", "Leave it out.")
    price = 0 if catalogue.options.aliens else catalogue.fees.get("alien-technology", 0)
    sheet.pay(Account.PURCHASE, card.name, Purse(price))
    sheet.used["cards", card.name] += 1


def equip(sheet: Worksheet, order: Equip) -> None:
    catalogue, estate = sheet.catalogue, sheet.estate
    unit, card = catalogue.unit(order.unit), catalogue.card(order.card)
    needs = catalogue.build(unit.name).ability_needs
    if not (estate.alternate and needs and card.kind is CardKind.ABILITY):
        raise IllegalChoice(f"You draw no such ability for the {unit.name} (rule 24.2).", "Leave it out.")
    if unit.code in estate.abilities:
        raise IllegalChoice(
            f"The {unit.name} has {estate.abilities[unit.code]} already (rule 24.2).", "Leave it out."
        )
    lacking = catalogue.lacking(estate, needs)
    sheet.require(
        not lacking, Limit.TECH_NEEDS, "24.2", f"Its ability is drawn at {lacking}", "Research that too."
    )
    _pay(
        sheet,
        f"{card.name} for {unit.code}",
        _discounted(catalogue.fees.get("ability", 0), estate, catalogue),
    )
    sheet.estate = replace(sheet.estate, abilities=estate.abilities | {unit.code: card.name})


def _check_design(sheet: Worksheet, design: EmpireGroup) -> None:
    catalogue = sheet.catalogue
    abilities = [card for card in catalogue.cards(design.cards) if card.kind is CardKind.ABILITY]
    most = USUAL_ABILITIES + bool(catalogue.perks(sheet.estate.cards, Perk.FREE_REDESIGN))
    unit, tech = outfits.printed(design, catalogue), outfits.battle_tech(design.tech)
    for fault in design_faults(unit, tech, abilities, most) if Trait.UNIQUE in unit.traits else ():
        sheet.require(False, Limit.UNIT_NEEDS, "41.1", f"That is no legal design: {fault}", "Change it.")


def redesign(sheet: Worksheet, order: Redesign) -> None:
    catalogue, estate = sheet.catalogue, sheet.estate
    built = [group.name for group in estate.groups if group.unit == order.design.unit and not group.prize]
    cause = f"A design is changed only with none in play, and you have {', '.join(built[:6])}"
    sheet.require(not (built and estate.design), Limit.UNIT_NEEDS, "41.1.2", cause, "Scuttle them first.")
    _check_design(sheet, order.design)
    free = estate.design is None or catalogue.perks(estate.cards, Perk.FREE_REDESIGN)
    sheet.pay(
        Account.PURCHASE,
        f"Design of {order.design.figures}",
        Purse(0 if free else catalogue.fees.get("redesign", 0)),
    )
    sheet.estate = replace(sheet.estate, design=order.design)
