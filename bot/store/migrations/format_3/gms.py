"""Name a GM for each campaign of crews that has none, since running a battle no longer makes one."""

from collections import Counter

from aiosqlite import Connection
from msgspec import json

GAME, TITLE = "burn-bryte", "Burn Bryte"
"""The one game of format 2 whose campaigns need a GM, to open their sheets."""

_RUNS = """SELECT campaign, user FROM battles JOIN seats ON battle = id
WHERE seat = 'gm' AND held AND user AND CASE WHEN json_valid(CAST(data AS TEXT)) THEN
    json_extract(CAST(data AS TEXT), '$.game') = ? AND json_extract(CAST(data AS TEXT), '$.campaign') END
ORDER BY id DESC, user"""


async def migrate(db: Connection) -> None:
    """It is whoever ran most of the battles that counted or, in a tie, the latest of those."""
    runs: dict[int, Counter[int]] = {}
    for key, user in await db.execute_fetchall(_RUNS, (GAME,)):
        runs.setdefault(key, Counter())[user] += 1
    by_key: dict[int, tuple[int | None, dict[str, object]]] = {
        0: (None, {"game": GAME, "name": TITLE, "main": True})
    }
    for number, data in await db.execute_fetchall("SELECT id, data FROM campaigns"):
        if (campaign := json.decode(data))["game"] == GAME:
            by_key[0 if campaign.get("main") else number] = number, campaign
    for key, (number, campaign) in by_key.items():
        if key in runs and not campaign.get("gms"):
            if number is None:
                number = (await db.execute("INSERT INTO campaigns (data) VALUES ('')")).lastrowid
            [(user, _)] = runs[key].most_common(1)
            named = campaign | {"id": number, "gms": [user], "gms_told_in": 0}
            await db.execute("UPDATE campaigns SET data = ? WHERE id = ?", (json.encode(named), number))
