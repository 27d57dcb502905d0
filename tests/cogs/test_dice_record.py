"""What a player needs in order to check the dice."""

from bot.battles.record import Record
from bot.games import GAMES
from bot.store.record import steps


async def test_the_log_gives_the_commitment_and_each_rolls_step_and_an_import_is_no_gap(club):
    await club.slash(club.gm, "battle start", scenario="toll-road")
    await club.slash(club.gm, "battle join")
    await club.slash(club.gm, "act", action="begin")
    for seat in ("Kael", "gm"):
        await club.slash(club.gm, "gm seat autopilot", seat=seat)
    table = await club.table()
    async with club.bot.referee.store.open(club.guild.id) as db:
        rolls = [row.step for row in await steps.since(db, table.id) if row.rolled]
    log = (await (await club.slash(club.gm, "battle log")).file()).decode()
    assert table.battle.seals[0].commitment in log
    assert rolls and all(f"(step {step})" in log for step in rolls)

    for name in ("second", "third"):
        data = await (await club.slash(club.gm, "battle export")).file()
        assert Record(data, GAMES).gaps() == []
        club.channel = club.guild.create_text_channel(name)
        assert "Imported" in await club.slash(club.gm, "battle import", file=("a.json", data))
