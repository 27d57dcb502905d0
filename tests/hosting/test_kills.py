from tests.hosting.killing import ordeal


async def test_killing_the_bot_at_random_moments_loses_and_repeats_nothing(tmp_path):
    totals = await ordeal(tmp_path, kills=7, seed=1)
    assert totals["confirmed"] and totals["dice"] and totals["Economic Phases"] and totals["roster battles"]
