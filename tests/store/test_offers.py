from msgspec import Struct

from bot.store.pending import offers
from bot.store.pool import Store


class Request(Struct, tag=True):
    pass


class Undo(Struct, tag=True):
    pass


async def test_offers_push_out_only_their_own_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(offers, "MOST_KEPT", 2)
    store = Store(tmp_path)
    async with store.open(1) as db:
        made = [(await offers.add(db, 5, kind(), 0), kind) for kind in (Request, Undo, Undo, Undo)]
        left = [await offers.get(db, 5, number, kind, 0) for number, kind in made]
    await store.close()
    assert left == [Request(), None, Undo(), Undo()]
