import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and the tests themselves never become garbage, so the collector need not look at them."""
    gc.freeze()
    gc.set_threshold(50_000)
