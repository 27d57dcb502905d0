"""Space Empires views made to order."""

from itertools import cycle, islice

from bot.content.library import bundled
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, Experience, Phase, Terrain, UnitKind, Zone
from bot.space_empires.rules.model.views import ColonyView, GroupToken, SideView, View
from bot.space_empires.rules.units.content import Content

UNITS = {unit.code: unit for unit in bundled("space-empires", Content).units if not unit.alternate}
WARSHIPS = [
    code for code, unit in UNITS.items() if unit.kind in {UnitKind.SHIP, UnitKind.FIGHTER} and not unit.force
]


def group(mark, code, count=1, zone=Zone.LINE, **changes):
    unit = UNITS[code]
    printed = {
        "name": unit.name,
        "silhouette": unit.silhouette,
        "kind": unit.kind,
        "weapon_class": unit.weapon_class.value,
        "attack": unit.attack,
        "defense": unit.defense,
        "hull": unit.hull,
    }
    return GroupToken(mark=mark, code=code, count=count, zone=zone, **printed | changes)


def side(seat, tokens, name):
    firing = sum(token.count for token in tokens if token.zone is Zone.LINE)
    lost = sum(token.count for token in tokens if token.zone is Zone.LOST)
    return SideView(seat=seat, name=name, tokens=tuple(tokens), firing=firing, lost=lost, lost_cp=lost * 11)


def battle(attackers, defenders, names=("Vega Pact", "Lyra Union"), **changes):
    usual = {"seat": "public", "title": "The Gates of Lyra", "phase": Phase.SPACE, "round": 2}
    sides = {"attacker": side(ATTACKER, attackers, names[0]), "defender": side(DEFENDER, defenders, names[1])}
    return View(**usual | sides | changes)


def colony(cp=3, **changes):
    return ColonyView(**{"cp": cp, "starting_cp": 5, "defense": 1, "original_owner": DEFENDER} | changes)


def duel(**changes):
    return battle([group("A1", "CA", damage=1, hit=True)], [group("D1", "BC")], **changes)


def fleet_action(**changes):
    attackers = [
        group("A1", "DN", 1, damage=2, hit=True, experience=Experience.VETERAN),
        group("A2", "BC", 2),
        group("A3", "CA", 3, experience=Experience.SKILLED, promoted=True),
        group("A4", "R", 2, cloaked=True),
        group("A5", "F", 5, hit=True),
        group("A5", "F", 1, Zone.LOST, new=1),
        group("A6", "CV", 2, Zone.SCREENED),
        group("A7", "Tran", 1, Zone.SCREENED),
        group("A8", "Mar", 4, Zone.ORBIT),
    ]
    defenders = [
        group("D1", "SB"),
        group("D2", "BB", 2, experience=Experience.LEGENDARY, hull=4, damage=1),
        group("D3", "DD", 4, hit=True),
        group("D3", "DD", 2, Zone.LOST, new=2),
        group("D4", "SC", 6),
        group("D5", "BD", 1),
        group("D6", "CA", 1, prize=True, idle=True, new=1),
        group("D7", "SW", 1, Zone.RETREATED),
        group("D8", "Inf", 3, Zone.SURFACE),
    ]
    return battle(attackers, defenders, **{"colony": colony(5), "terrain": (Terrain.NEBULA,)} | changes)


def armada(size=6, **changes):
    """300 units a side, in Groups of `size`."""

    def fleet(letter):
        zones = cycle([Zone.LINE] * 8 + [Zone.LOST, Zone.SCREENED, Zone.LINE, Zone.LOST, Zone.RETREATED])
        codes = islice(cycle(WARSHIPS), 300 // size)
        return [
            group(
                f"{letter}{index}",
                code,
                size,
                zone,
                experience=Experience(index % 5),
                damage=int(UNITS[code].hull > 1 and index % 3 == 0),
                hit=index % 7 == 0,
            )
            for index, (code, zone) in enumerate(zip(codes, zones, strict=False), 1)
        ]

    return battle(fleet("A"), fleet("D"), **changes)


def invasion(**changes):
    attackers = [
        group("A1", "BB", 2, Zone.ORBIT),
        group("A2", "Tran", 2, Zone.ORBIT),
        group("A3", "Mar", 5, Zone.SURFACE, supported=2, hit=True),
        group("A3", "Mar", 1, Zone.LOST, new=1),
        group("A4", "Grav", 2, Zone.SURFACE),
        group("A5", "Cyb", 1, Zone.SURFACE, damage=1),
    ]
    defenders = [
        group("D1", "Base", 1, Zone.LOST),
        group("D2", "HI", 2, Zone.SURFACE),
        group("D3", "Inf", 3, Zone.SURFACE),
        group("D4", "Mil", 3, Zone.SURFACE),
    ]
    return battle(attackers, defenders, **{"colony": colony(), "phase": Phase.GROUND} | changes)
