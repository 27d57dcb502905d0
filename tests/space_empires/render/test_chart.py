import pytest

from bot.space_empires.odds.outcomes import SideTally, Tally
from bot.space_empires.render.chart import bins, draw_odds, lay_out_odds
from tests.render.plans import faults, names

CLOSE = Tally(
    1000,
    SideTally(620, 6200, 71_000, {0: 350, 2: 250, 3: 300, 7: 100}),
    SideTally(350, 8800, 92_000, {0: 650, 1: 350}),
    captures=380,
    destructions=40,
    has_colony=True,
)
RETREAT = Tally(1000, SideTally(0, 2100, 29_000, {8: 1000}), SideTally(1000, 900, 9000, {9: 1000}))
ROUT = Tally(10**6, SideTally(10**6, 0, 0, {300: 10**6}), SideTally(0, 3 * 10**8, 10**10, {0: 10**6}))


@pytest.mark.parametrize("tally", [CLOSE, ROUT, Tally()], ids=["close", "rout", "no fights"])
@pytest.mark.parametrize("retreat", [None, RETREAT], ids=["alone", "with retreat"])
def test_nothing_on_a_chart_overlaps(tally, retreat):
    assert not faults(lay_out_odds(tally, retreat, ("W" * 64, "帝国")))


def test_a_chart_gives_the_chances_and_the_cost_of_each_course():
    shown = set(names(lay_out_odds(CLOSE, RETREAT, ("Vega", "Lyra"))))
    assert {"62%", "35%", "3% undecided", "Colony captured 38%"} <= shown
    assert {"6.2 ships · 71 CP", "2.1 ships · 29 CP"} <= shown


def test_the_alt_text_gives_the_same_figures():
    alt = draw_odds(CLOSE, RETREAT, ("Vega", "Lyra")).alt
    assert "Vega wins 62% and expects to lose 6.2 ships, 71 CP" in alt
    assert "With a retreat now, Vega loses 2.1 ships" in alt


def test_bars_keep_being_wiped_out_apart_and_lose_no_chance():
    assert bins([0.5, 0.125, 0.125, 0.25], size=2, count=3) == [0.5, 0.25, 0.25]
