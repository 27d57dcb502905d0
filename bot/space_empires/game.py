"""Space Empires 4X as the shared code meets it."""

from bot.game_api.game import Adviser, Forecast, Game, HelpEntry, Upgrade
from bot.space_empires.battlefield import SETUP
from bot.space_empires.keeping import KEEPING, unreadable
from bot.space_empires.lessons import FLEET
from bot.space_empires.narration.cards import definition, known_as
from bot.space_empires.narration.names import renamed
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.narration.odds import advice, odds
from bot.space_empires.odds.advice import basis, covers, job
from bot.space_empires.odds.jobs import jobs_from
from bot.space_empires.render import draw
from bot.space_empires.render.chart import draw_odds
from bot.space_empires.rules.autopilot import round_by_round
from bot.space_empires.rules.prompts.fleets.muster import echo
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.upgrades import upgrade

GAME = Game(
    id="space-empires",
    title="Space Empires 4X",
    pitch="Fleet against fleet, for two players, teams of allies, or one against the bot.",
    rules=RULES,
    narrator=NARRATOR,
    draw=draw,
    keeping=KEEPING,
    forecast=Forecast(
        jobs=jobs_from,
        tell=lambda results, seat: odds(*results, seat=seat),
        chart=lambda results: draw_odds(*results),
    ),
    adviser=Adviser(covers, job, advice, basis),
    upgrade=Upgrade(
        upgrade,
        "Today Defense-2 is tech, #5 on a Group is its counter, and tech on a line of its own is for every"
        " Group. Before version 0.3 they meant printed defense-2, card 5, and tech for the Group above."
        " What is now asked about, such as CA3, was guessed.",
        ("Tech and counters, as today", "Penalties and cards, as before"),
    ),
    setup=SETUP,
    echo=echo,
    lessons=(FLEET,),
    glossary=lambda content: (HelpEntry(known_as(card), definition(card)) for card in content.cards),
    library_keys=("units", "deck"),
    unreadable=unreadable,
    exhibition=round_by_round,
    renamed=renamed,
)
