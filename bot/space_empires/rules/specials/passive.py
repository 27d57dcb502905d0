"""Specials with no function of their own: the rule that each one changes asks for it."""

from bot.space_empires.rules.specials.definition import Definition
from bot.space_empires.rules.units.effects import Special

SPECIALS = (
    Definition(
        Special.ABSORB,
        "It stops `amount` damage or a whole hit, perhaps only on a die of `needs` or less",
        optional=True,
        asks_worth=True,
    ),
    Definition(
        Special.ABSORB_AND_DISCARD,
        "As `absorb`, but it waits for a fatal hit, and spends the card",
        optional=True,
    ),
    Definition(Special.REROLL, "Its miss, or a hit on it, is rolled again", optional=True),
    Definition(Special.REROLL_OWN, "Its miss is rolled again", optional=True),
    Definition(
        Special.REROLL_VOLLEY, "A whole volley by either side is rolled again", optional=True, asks_worth=True
    ),
    Definition(Special.SALVO, "A hit earns a shot at the same type"),
    Definition(Special.EXTRA_SHOT, "A roll of `needs` or less earns a shot at anything"),
    Definition(Special.CRITICAL, "A hit on it is fatal on the top `needs` faces of a further die"),
    Definition(
        Special.NUMBERS,
        "Its side has the Fleet Size Bonus with one ship more, and the enemy needs three to one",
    ),
    Definition(Special.STEADY, "Terrain leaves its class alone", changes_order=True),
    Definition(Special.SHELTERED, "It is fired at last"),
    Definition(Special.UNJAMMED, "Its Missiles are not jammed"),
    Definition(Special.LURE_MINES, "Mines must strike it first", optional=True),
    Definition(Special.TRIP_MINES, "Mines may strike it, despite its hull"),
    Definition(Special.PARTING_SHOT, "It retreats after firing"),
    Definition(Special.NO_RETREAT, "It never retreats"),
    Definition(Special.NO_CLOAK, "Its cloak fails"),
    Definition(Special.NO_BOARDING, "It cannot be boarded"),
    Definition(Special.SIT_OUT, "It cannot fight", changes_line=True),
    Definition(Special.MOBILE, "Its owner's fixed units may attack"),
    Definition(Special.DUG_IN, "Its garrison's defense of the colony is multiplied by `amount`"),
    Definition(Special.CREW_SAFETY, "Its owner's Crew die on a roll `amount` higher"),
    Definition(Special.IMMUNE, "It cannot be hit"),
    Definition(Special.STORM_PROOF, "An Ion Storm does not double the damage that it takes"),
    Definition(Special.SWARM, "It fights a Titan as Fighters do"),
    Definition(Special.AMBUSHED, "It fires at class E"),
    Definition(Special.BEFRIEND, "Aliens may join its fleet"),
    Definition(Special.AIM_AT_THREATS, "It picks its targets as aliens do"),
    Definition(Special.AIM_AT_SMALLEST, "It picks its targets as Replicators do"),
    Definition(Special.AIM_AS_BOT, "It picks its targets and screens as the AP Bot does"),
    Definition(Special.SWALLOW, "It rolls for its targets as an Amoeba does"),
    Definition(Special.RETREAT_OUTWEIGHED, "By its book it retreats from `amount` times its hulls"),
    Definition(Special.RETREAT_DAMAGED, "By its book it retreats at `amount` damage"),
    Definition(Special.CHECK_MORALE, "By its book it retreats when its Morale fails"),
    Definition(Special.STAND_FAST, "By its book it never retreats"),
    Definition(Special.HIDE_UNLESS_DEARER, "Its Raiders decline battle unless they cost more than the enemy"),
    Definition(
        Special.HIDE_FROM_DEARER,
        "Its Raiders decline battle with an enemy that costs more, counted double with a Flagship",
    ),
)
