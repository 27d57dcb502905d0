from bot.narration.news import News, Weight, turning_points


def test_turning_points_are_the_weightiest_rounds_in_order():
    weights = [Weight.MAJOR, Weight.NOTABLE, Weight.GRAVE, Weight.DECISIVE]
    dated = [(f"Round {number}", [News(weight, "", weight.name)]) for number, weight in enumerate(weights, 1)]
    assert turning_points(dated) == "**Turning points**\n- Round 1: MAJOR\n- Round 3: GRAVE"
