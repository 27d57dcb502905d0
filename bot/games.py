"""The registry: the one place where the shared code meets each game."""

from functools import partial
from secrets import randbits

from msgspec import json

from bot.battles.game import Forecast, Game, Keeping
from bot.narration.burn_bryte import narrator as burn_bryte_words
from bot.narration.burn_bryte.odds import difficulty
from bot.narration.space_empires import narrator as space_empires_words
from bot.narration.space_empires.odds import odds
from bot.odds import encounters
from bot.odds.fleet_jobs import fighting_on, jobs_from, retreating
from bot.render import burn_bryte as burn_bryte_map
from bot.render import space_empires as space_empires_map
from bot.render.space_empires.chart import draw_odds
from bot.rules.burn_bryte import belongings
from bot.rules.burn_bryte import ruleset as burn_bryte
from bot.rules.space_empires import empires
from bot.rules.space_empires import ruleset as space_empires

BURN_BRYTE = Game(
    id="burn-bryte",
    title="Burn Bryte",
    pitch="One ship, one crew, and a GM who runs the enemies.",
    rules=burn_bryte.RULES,
    narrator=burn_bryte_words.NARRATOR,
    draw=burn_bryte_map.draw,
    keeping=Keeping(
        belongings.CHARACTER, belongings.SHIP, create_action="create", create=belongings.from_picks
    ),
    forecast=Forecast(
        jobs=lambda view: [partial(encounters.estimate, view, plays=400, seed=randbits(32), seconds=3)],
        tell=lambda results, _: difficulty(results[0]),
    ),
)

SPACE_EMPIRES = Game(
    id="space-empires",
    title="Space Empires 4X",
    pitch="Fleet against fleet, for two players or one against the bot.",
    rules=space_empires.RULES,
    narrator=space_empires_words.NARRATOR,
    draw=space_empires_map.draw,
    keeping=Keeping(empires.KIND, blank=json.encode(empires.Empire())),
    forecast=Forecast(
        jobs=jobs_from,
        tell=lambda results, seat: odds(fighting_on(results), retreating=retreating(results), seat=seat),
        chart=lambda results: draw_odds(fighting_on(results), retreating(results)),
    ),
)

GAMES = {game.id: game for game in (BURN_BRYTE, SPACE_EMPIRES)}

CONTENT_TYPES = {game.id: game.rules.content_type for game in GAMES.values()}
