"""How each Space Empires ship and base looks, in the notation of `bot.render.figures`."""

SCOUT = """
jet glass 0,30 4
line plate 0,-46 0,-20 1.6
flat dark 4,4 25,26 25,34 4,24
flat trim 20,20 25,14 27,36 21,33
flat body 0,-30 6,-14 8,18 5,31 0,31
disc plate 0,-14 11
disc dark 0,-14 7
disc glass 0,-14 3
"""
DESTROYER = """
jet glass 5,37 3
flat dark 6,10 19,24 19,38 6,31
flat trim 16,14 19,8 21,39 16,37
flat body 0,-49 6,-28 7,0 10,14 9,38 0,38
flat trim 0,-49 4,-35 0,-31
flat plate 0,-4 4,2 5,26 0,29
line ink 0,-17 0,-28 1.6
disc plate 0,-15 4
flat glass 0,4 3,7 3,10 0,8
"""
HEAVY_DESTROYER = """
flat dark 5,-14 14,-12 14,-4 5,-2
flat plate 15,-32 19,-22 19,2 11,2 11,-22
flat trim 15,-32 19,-22 11,-22
""" + DESTROYER.lstrip()
CRUISER = """
jet glass 21,36 4
jet glass 0,34 4
flat dark 4,2 22,14 22,25 4,22
flat body 21,-4 26,4 26,37 16,37 16,4
flat trim 21,-4 26,4 26,11 16,11 16,4
flat body 0,-25 6,-20 8,26 5,35 0,35
flat body 0,-49 9,-42 19,-22 16,-15 6,-17 0,-12
flat trim 10,-40 19,-22 16,-15 13,-16 14,-23
flat plate 0,-42 5,-36 7,-24 0,-20
flat glass 0,-36 3,-32 3,-29 0,-31
line ink 0,8 0,-5 1.8
disc plate 0,10 4.5
"""
BATTLECRUISER = """
jet glass 7,37 4
flat dark 8,6 30,-6 35,10 12,33
flat trim 29,-28 35,-8 36,14 29,18 27,-4
flat body 0,-24 3,-24 4,-50 10,-36 13,0 15,22 12,38 0,38
flat trim 4,-50 10,-36 10.6,-28 3.4,-32
flat plate 0,-14 6,-8 8,22 4,31 0,31
line ink 2,-5 2,-18 1.4
disc body 0,-3 4.5
flat glass 0,14 4,17 4,20 0,18
"""
BATTLESHIP = """
jet glass 0,39 4
jet glass 12,38 4
flat dark 10,-12 26,-4 28,24 12,32
line plate 23,0 23,-17 2
line plate 23,20 23,7 2
disc trim 22,2 5
disc trim 22,20 5
flat body 0,-50 8,-42 15,-20 17,26 17,39 0,40
flat trim 0,-50 8,-42 10,-36 0,-41
flat dark 0,-34 7,-30 10,-14 10,32 0,35
line glass 2,-19 2,-33 1.5
disc plate 0,-18 6
line glass 2,-2 2,-11 1.5
disc plate 0,-1 6
flat plate 0,9 7,13 7,28 0,31
flat glass 0,14 5,17 5,20 0,18
"""
DREADNOUGHT = """
jet glass 6,38 4
jet glass 20,37 5
flat dark 0,-30 20,-6 38,22 36,33 27,33 26,38 0,39
flat body 0,-50 7,-44 15,-14 31,18 29,29 12,26 10,35 0,35
flat trim 15,-14 31,18 29,29 24,28 25,18 12,-9
flat body 0,-50 20,-42 23,-29 9,-27 0,-22
flat trim 14,-44 20,-42 23,-29 16,-28
flat plate 0,-42 5,-38 6,-8 11,12 7,30 0,30
line ink 2,-14 2,-28 1.5
disc body 0,-13 5
line ink 16,14 16,2 1.8
disc plate 16,15 4.5
flat dark 0,4 6,10 5,24 0,26
flat glass 0,10 4,13 4,16 0,14
"""
TITAN = """
jet glass 0,40 6
jet glass 16,39 4
jet glass 33,34 4
flat dark 0,-14 30,-6 44,10 39,35 24,33 22,40 0,41
flat body 35,-30 43,-10 45,16 38,28 29,24 29,-8
flat trim 35,-30 43,-10 44,0 35,-8
line trim 0,-38 0,-5 4
line glass 0,-34 0,-5 1.6
flat body 0,-10 6,-16 6,-42 10,-50 20,-32 24,0 22,28 12,37 0,37
flat plate 9,-42 11,-44 17,-30 19,-8 9,-16
flat trim 15,18 22,12 21,27 13,34
disc dark 0,8 15
disc trim 0,8 11
disc glass 0,8 6
flat plate 0,26 8,25 6,34 0,35
"""
FLAGSHIP = """
jet glass 0,36 5
soft dark 4,0 24,4 38,-14 40,-16 38,18 20,32 4,26
flat trim 37,-20 40,4 34,20 21,30 31,12
flat body 0,-50 5,-34 13,-22 8,-8 13,20 7,37 0,37
flat plate 0,-40 7,-22 3,-10 0,-8
flat glass 0,-28 3,-23 0,-19
flat trim 0,0 3,8 11,8 5,13 7,22 0,17
"""
BASE = """
line dark 0,0 34,20 7
line dark 0,0 0,-38 7
disc body 0,0 33
disc ink 0,0 24
line body 0,0 26,15 6
line body 0,0 0,-28 6
flat trim 0,-48 8,-42 8,-28 0,-28
flat trim 28,7 40,14 42,24 32,28 20,21
disc plate 0,0 13
disc trim 0,0 7
disc glass 0,0 3
disc glass 24,-15 1.6
disc glass 0,28 1.6
"""
STARBASE = """
flat dark 0,-12 35,-35 12,0 35,35 0,12
disc body 0,0 36
disc ink 0,0 28
flat trim 18,-24 37,-37 24,-18
flat trim 18,24 37,37 24,18
flat body 0,-50 8,-34 8,-8 34,-8 50,0 34,8 8,8 8,34 0,50
flat plate 0,-19 13,-13 19,0 13,13 0,19
disc trim 0,0 10
disc glass 0,0 5
disc glass 0,-34 2
disc glass 0,34 2
disc glass 34,0 2
"""
SATELLITES = """
line plate 0,0 44,0 3
flat trim 17,-17 30,-17 30,17 17,17
flat trim 33,-17 46,-17 46,17 33,17
line ink 17,-6 46,-6 1
line ink 17,6 46,6 1
line plate 3,-8 3,-34 2.4
flat body 0,-15 8,-13 12,0 8,15 4,17 7,26 0,26
disc glass 0,0 4
"""
SHIPYARD = """
line dark 0,-22 28,-22 3
line dark 0,4 28,4 3
flat body 0,24 22,24 22,-42 29,-46 35,-38 35,30 26,42 0,42
flat trim 22,-32 40,-32 40,-22 22,-22
flat trim 22,-4 40,-4 40,6 22,6
flat plate 0,-36 7,-20 9,14 0,16
line ink 0,-6 8,-6 1.4
line ink 0,4 8,4 1.4
flat plate 0,28 14,28 12,38 0,38
disc glass 6,33 1.8
disc glass 15,-12 2
"""
CARRIER = """
jet glass 10,38 4
flat dark 14,-16 27,-10 27,22 14,28
flat trim 23,-6 29,-4 29,18 23,20
flat body 0,-46 13,-46 19,-34 19,32 15,39 0,39
flat ink 0,-46 8,-46 10,30 0,30
line trim 9,-44 11,28 1.5
line glass 0,-42 0,-34 1.6
line glass 0,-28 0,-20 1.6
flat plate 0,-12 6,0 0,-3
flat plate 0,8 6,20 0,17
"""
BATTLE_CARRIER = """
jet glass 24,38 5
jet glass 0,37 4
flat dark 0,-14 24,-18 24,28 0,30
flat body 17,-42 31,-42 36,-30 36,30 31,39 14,39 13,-30
flat ink 20,-42 28,-42 30,28 19,28
line trim 34,-28 34,28 2.5
line glass 24,-36 24,-26 1.6
flat plate 24,-14 29,-3 24,-6 19,-3
flat plate 24,8 29,19 24,16 19,19
flat body 0,-50 7,-34 8,30 5,38 0,38
flat trim 0,-50 5,-38 0,-35
line ink 0,-12 0,-26 1.8
disc plate 0,-10 5
flat glass 0,14 4,17 4,20 0,18
"""
_FIGHTER_BODY = """
flat plate 0,-36 5,-16 7,16 4,26 0,26
flat ink 0,-18 3,-10 2,0 0,1
"""
FIGHTER = (
    "jet glass 0,25 4\nflat body 4,-10 32,20 32,26 4,18\nflat trim 23,10 32,20 32,26 23,23" + _FIGHTER_BODY
)
FIGHTER_2 = (
    "jet glass 0,25 4\nflat body 4,2 32,-10 32,0 4,24\nflat trim 29,-26 35,-8 34,4 28,4" + _FIGHTER_BODY
)
FIGHTER_3 = (
    """
jet glass 20,26 3
flat body 4,-6 36,6 36,13 4,18
flat trim 20,-22 24,-8 24,27 16,27 16,-8"""
    + _FIGHTER_BODY
)
FIGHTER_4 = (
    """
jet glass 4,25 3
flat trim 4,2 30,-26 35,-28 32,-12 8,16
flat body 4,0 34,24 36,34 26,29 4,20"""
    + _FIGHTER_BODY
)
RAIDER = """
jet glass 0,22 4
flat dark 0,-40 44,14 40,30 27,14 16,28 8,20 0,26
flat body 0,-40 22,-8 14,14 0,22
flat trim 14,-23 44,14 40,30 37,13
flat plate 0,-30 6,-10 0,12
flat glass 0,-18 3,-12 0,-9
"""
HEAVY_RAIDER = "flat trim 16,-44 22,-20 22,0 13,-10\nflat body 0,10 7,20 5,38 0,44" + RAIDER.replace(
    "0,22 4", "17,22 3"
)
BOARDER = """
jet glass 8,35 4
flat trim 8,-12 24,-20 23,-34 10,-49 27,-41 34,-18 16,2
flat plate 0,-40 6,-20 0,-14
flat body 0,-22 12,-18 18,0 18,24 13,36 0,36
flat dark 0,-8 9,-4 9,22 0,26
disc plate 22,-12 5
line plate 0,4 7,4 2
line plate 0,11 7,11 2
flat glass 0,-17 5,-14 5,-11 0,-13
"""
TRANSPORT = """
jet glass 7,39 4
flat dark 0,-32 6,-32 6,28 14,30 13,40 0,40
flat body 5,-24 24,-24 24,-9 5,-9
flat trim 5,-6 24,-6 24,9 5,9
flat body 5,12 24,12 24,27 5,27
line ink 14,-22 14,25 1
flat plate 0,-48 8,-46 13,-36 11,-27 0,-27
flat ink 0,-43 6,-41 8,-36 0,-38
"""
SWEEPER = """
jet glass 0,34 5
line plate 4,0 26,-28 2.5
flat trim 0,-44 20,-40 38,-27 42,-16 34,-22 18,-32 0,-35
line plate 0,-36 0,-8 2.5
flat dark 6,12 19,18 19,32 6,30
flat body 0,-14 9,-6 11,24 7,35 0,35
flat glass 0,-4 5,0 5,4 0,1
"""
MINE = """
line plate 0,-36 0,36 4
line plate 0,0 36,0 4
line plate 0,0 26,-26 4
line plate 0,0 26,26 4
disc body 0,0 24
disc dark 0,0 15
disc trim 0,0 10
disc glass 0,0 4
disc trim 0,-37 4
disc trim 0,37 4
disc trim 37,0 4
"""
MISSILE_BOAT = """
jet glass 0,33 5
flat plate 14,-34 17,-26 17,-10 11,-10 11,-26
flat plate 23,-28 26,-20 26,-10 20,-10 20,-20
flat dark 4,-14 29,-14 29,16 22,22 4,22
flat trim 8,-14 29,-14 29,-6 8,-6
flat body 0,-28 6,-18 8,26 5,34 0,34
flat glass 0,-14 4,-10 4,-6 0,-9
"""
MISSILE = """
jet glass 0,28 4.5
flat trim 4,10 16,26 16,33 4,26
flat plate 0,-44 6,-28 6,28 0,28
flat trim 0,-44 6,-28 6,-22 0,-22
"""
COLONY_SHIP = """
jet glass 0,39 5
flat dark 0,0 7,0 7,22 19,30 19,40 0,39
flat trim 12,25 19,22 21,41 13,40
disc body 0,-16 30
disc dark 0,-16 23
disc trim 0,-16 20
line plate 0,-37 0,5 1.5
line plate 0,-16 21,-16 1.5
disc glass 0,-16 6
"""
MINER = """
jet glass 9,34 4
flat plate 0,-48 13,-16 0,-16
line ink 0,-36 5,-34 1.5
line ink 0,-27 9,-24 1.5
disc trim 19,10 12
flat body 0,-16 16,-16 14,35 0,35
flat dark 0,2 8,2 8,27 0,27
flat glass 0,-11 8,-11 7,-6 0,-6
"""
PIPELINE = """
jet glass 0,40 3
line dark 0,-40 0,38 7
disc body 0,-18 13
disc trim 0,4 13
disc body 0,26 13
line plate 0,4 24,4 3
disc plate 25,4 4
flat plate 0,-48 7,-38 6,-31 0,-31
"""
DECOY = """
line trim 0,-40 30,26 0,14 2.5
line dark 0,-20 14,12 1.5
disc body 0,0 8
disc glass 0,0 3
"""
CONTACT = """
flat trim 0,-48 40,36 0,44
flat ink 0,-40 34,32 0,40
"""
FAST_SCOUT = "flat trim 4,-6 24,-24 26,-12 6,10" + SCOUT
FAST_MINER = "jet glass 25,38 4\nflat plate 12,12 30,18 30,38 12,32" + MINER
ADVANCED_FLAGSHIP = "flat plate 8,6 18,-42 25,-20 22,14" + FLAGSHIP
ADVANCED_BASE = "flat plate 0,28 8,28 0,50\nflat plate 20,-22 42,-25 29,-7" + BASE
