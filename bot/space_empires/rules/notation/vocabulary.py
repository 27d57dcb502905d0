"""Words that players use and no library lists. Each is a `lexer.key`, and yields to a unit's own name."""

from bot.space_empires.rules.enums import Tech


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NICKNAMES = {
    "colonyship": _set("col colonizer coloniser"),
    "destroyer": _set("dest"),
    "dreadnought": _set("dread"),
    "fighter": _set("ftr"),
    "mspipeline": _set("pipe merchantpipeline merchantshippipeline"),
    "shipyard": _set("yard"),
    "transport": _set("trans troopship"),
}

_SHORTHAND = {
    Tech.ATTACK: _set("attk atck"),
    Tech.DEFENSE: _set("dfn dfs"),
    Tech.TACTICS: _set("tact tacs tactical"),
    Tech.MOVE: _set("m mv mov mvt speed"),
    Tech.SIZE: _set("ss"),
    Tech.POINT_DEFENSE: _set("pointdef ptdef pdef"),
    Tech.CLOAK: _set("clk"),
    Tech.ACADEMY: _set("milacademy acad"),
}
SHORTHAND = {word: tech for tech, written in _SHORTHAND.items() for word in written}

_NONCOMBAT = {
    "Exploration": _set("exploration explore explor explo expl"),
    "Fast": _set("fast fastmove"),
    "Reaction Move": _set("reactmove reactionmove reactionmovement"),
    "Advanced Construction": _set("advancedconstruction advconstruction advcon ac"),
    "Supply Range": _set("supplyrange"),
}
NONCOMBAT_TECH = {word: name for name, written in _NONCOMBAT.items() for word in written}
"""Tech that does nothing in a battle."""

JOINERS = _set("w also then alongside escorting escortedby supportedby backedby aswellas along holding")
EVERYONE = _set("all everything everyone each both every")
PAIRS = _set("pair couple")
FILLER = _set(
    "i we my our the has have had having got is are was were ship ships class equipped single lone more"
    " bring attackwith defendwith attackingwith defendingwith consistsof fleetof groupof stackof squadronof"
    " fleetis fleethas fleetconsistsof notech notechs noupgrades unupgraded technology techs levels"
    " experience rank qty count noweakness noweaknesses"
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
