"""Burn Bryte as the shared code meets it."""

from functools import partial
from secrets import randbits

from bot.burn_bryte.keeping import KEEPING
from bot.burn_bryte.lessons.crew import CREW
from bot.burn_bryte.lessons.gm import GAME_MASTER
from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.narration.odds import difficulty
from bot.burn_bryte.odds.simulation import combined, estimate
from bot.burn_bryte.preparing.drafts import NOUNS
from bot.burn_bryte.preparing.secrecy import PREP
from bot.burn_bryte.render import draw, pictures
from bot.burn_bryte.rules.prompts.out_of_reach import why_not
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.validation.library import cautions
from bot.game_api.game import Forecast, Game
from bot.game_api.setup import Setup
from bot.odds.pool import WORKERS
from bot.rules.core.seats import GM

GAME = Game(
    id="burn-bryte",
    title="Burn Bryte",
    pitch="One ship, one crew, and a GM who runs the enemies.",
    rules=RULES,
    narrator=NARRATOR,
    draw=draw,
    pictures=pictures,
    cautions=cautions,
    why_not=why_not,
    keeping=KEEPING,
    forecast=Forecast(
        jobs=lambda view: [
            partial(estimate, view, plays=1100 // WORKERS, seed=randbits(32), seconds=3)
            for _ in range(WORKERS)
        ],
        tell=lambda results, _: difficulty(combined(results)),
    ),
    setup=Setup(autopilots={"The enemies (Burn Bryte with no GM)": GM}),
    lessons=(CREW, GAME_MASTER),
    library_keys=("library",),
    form_kinds=tuple(NOUNS),
    prep=PREP,
)
