from bot.narration.news import SUMMARY_LENGTH, News, Weight, turning_points, write_up


def test_a_long_summary_drops_its_least_news_and_keeps_its_ending():
    filler = [News(Weight.ROUTINE, "", "x" * 200)] * 9
    text = write_up("Round 2", [*filler, News(Weight.MAJOR, "boarded", "They docked.")], "**Next:** more.")
    assert text.startswith("### Round 2: boarded\nThey docked.\nx")
    assert text.endswith("**Next:** more.")
    assert len(text) <= SUMMARY_LENGTH


def test_turning_points_are_the_weightiest_rounds_in_order():
    weights = [Weight.MAJOR, Weight.NOTABLE, Weight.GRAVE, Weight.DECISIVE]
    dated = [(f"Round {number}", [News(weight, "", weight.name)]) for number, weight in enumerate(weights, 1)]
    assert turning_points(dated) == "**Turning points**\n- Round 1: MAJOR\n- Round 3: GRAVE"
