"""Words that players use and no library lists. Each is a `lexer.key`, and yields to a unit's own name."""

from bot.space_empires.rules.enums import Experience, Tech


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NICKNAMES = {
    "colonyship": _set("col colship colonizer coloniser"),
    "cruiser": _set("heavycruiser"),
    "destroyer": _set("dest"),
    "dreadnought": _set("dread"),
    "fighter": _set("ftr"),
    "mspipeline": _set("pipe merchantpipeline merchantshippipeline"),
    "shipyard": _set("yard"),
    "transport": _set("trans troopship"),
}

_SHORTHAND = {
    Tech.ATTACK: _set("attk atck offense offence weapons"),
    Tech.DEFENSE: _set("dfn dfs shields"),
    Tech.TACTICS: _set("tact tacs tactical"),
    Tech.MOVE: _set("m mv mov mvt speed"),
    Tech.SIZE: _set("ss"),
    Tech.POINT_DEFENSE: _set("pointdef ptdef pdef"),
    Tech.CLOAK: _set("clk"),
    Tech.ACADEMY: _set("milacademy acad"),
}
SHORTHAND = {word: tech for tech, written in _SHORTHAND.items() for word in written}

UNIT_TECH = {
    **dict.fromkeys(_set("fighters ftr"), Tech.FIGHTER),
    **dict.fromkeys(_set("minesweeper minesweepers minesweeping sweeper sweepers"), Tech.SWEEP),
    "missileboats": Tech.MISSILE_BOAT,
}
"""Units' names that a list of tech uses for their tech."""
SHIPYARD_TECH = _set("shipyard shipyards sy")

_RANKS = {
    Experience.GREEN: _set("grn gr"),
    Experience.SKILLED: _set("skl skld sk skill"),
    Experience.VETERAN: _set("vets veterans"),
    Experience.ELITE: _set("el elt eli elites"),
    Experience.LEGENDARY: _set("leg lgd lgnd legend"),
}
RANK_SHORTHAND = {word: rank for rank, written in _RANKS.items() for word in written}
RANK_INITIALS = {rank.name[0].lower(): rank for rank in Experience}
"""Only alone in brackets: 3 CA (V)."""

_NONCOMBAT = {
    "Exploration": _set("exploration explore explor explo expl"),
    "Fast": _set("fast fastmove"),
    "Reaction Move": _set("reactmove reactionmove reactionmovement"),
    "Advanced Construction": _set("advancedconstruction advconstruction advcon ac"),
    "Supply Range": _set("supplyrange"),
}
NONCOMBAT_TECH = {word: name for name, written in _NONCOMBAT.items() for word in written}
"""Tech that does nothing in a battle. A ship keeps its Exploration and Fast, which a captor can learn."""

JOINERS = _set(
    "w also then alongside escorting escortedby supportedby backedby aswellas along holding"
    " loadedwith ledby commandedby"
)
WHOLE_FLEET = _set("all everything everyone everybody acrosstheboard fleetwide")
EVERYONE = WHOLE_FLEET | _set("each both every")
COUNT_WORDS = {"pair": 2, "couple": 2, "brace": 2, "trio": 3, "quartet": 4}
COLLECTIVES = _set("pack swarm wing flight flotilla force taskforce wave horde line screen total")
"""What can come before "of" and a count: a pack of ten."""
GROUPINGS = _set("groups stacks squadrons counters")
"""What can stand between two counts: 2 groups of 3 DD."""
ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
NO_TECH = _set("notech notechs noupgrades unupgraded vanilla stock basic plain")
FILLER = NO_TECH | _set(
    "i im ive weve we my our the has have had having got is are was were"
    " ship ships class equipped single lone more"
    " bring attackwith defendwith attackingwith defendingwith consistsof fleetof groupof stackof squadronof"
    " fleetis fleethas fleetconsistsof technology techs levels"
    " experience rank qty count noweakness noweaknesses unit units groupsize"
    " another just only remaining surviving upgraded new old his her their in please reveal revealed"
)
HEADINGS = _set(
    "fleet fleets group groups force forces stack navy armada wing reserve reserves garrison escort escorts"
    " units ships warships troops roster attacker attackers defender defenders player turn econ hex battle"
)
CARD_LABELS = _set(
    "card cards cardno cardnumber advantage empireadvantage ea alientech alientechnology alientechcard crew"
    " crewcard resource resourcecard scenariocard ability"
)
"""What may come before a card's name or number."""
TOTALS = _set("total totals subtotal grandtotal sum")
BLANKS = _set("none nil na no")
"""What stands for a count of nothing, besides a dash."""
