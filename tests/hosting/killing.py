"""Plays both games against a real bot process, kills it at random moments, and checks what is left."""

import asyncio
import json
import logging
import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import count, cycle, pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter_ns

from bot.battles import transfer
from bot.battles.record import Record
from bot.battles.referee import Referee
from bot.games import GAMES
from bot.store.disk import files
from bot.store.pool import Store
from bot.store.record.snapshots import Snapshot
from cogs.ui.controls import Verb
from cogs.ui.layout import RED
from tests.hosting import empires
from tests.hosting.loopback import boards, controls_of, run_bot, serving, text_of, until

SHIP = {"game": "burn-bryte", "scenario": "toll-road", "autopilot": "gm"}
FLEET = {"game": "space-empires", "scenario": "prize-money", "autopilot": "defender", "campaign": True}
# Two guilds draw maps, which widens the gap between commit and post. Two do not, and so play faster.
GUILDS = {1: SHIP, 2: FLEET, 3: SHIP, 4: FLEET}
TEXT_ONLY = (3, 4)
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "guild.db"
AIMS = (None, empires.PHASE, None, None, empires.BATTLE, None, None)
"""What each kill in turn is aimed at. Closings are too brief for a random moment to find them often."""
OLD_GUILDS = count(1000)


async def play(discord, guild, confirmed, campaigns):
    """Keep making the board's first move, and note each one that the bot confirms."""

    async def use(name, /, **options):
        reply = await (await discord.slash(guild, name, **options)).reply
        return reply["components"][0].get("accent_color") != RED

    pressing = cycle([False, True])
    if guild in TEXT_ONLY:
        await use("setup server", text_only=True)
    while True:
        controls = [control for board in boards(discord, guild)[-1:] for control in board]
        moves = [control.name for control in controls if control.verb == Verb.SUBMIT]
        if not controls:
            name = f"Campaign {perf_counter_ns()}"
            if len(campaigns) < 40 and await use("campaign new", name=name, game=GUILDS[guild]["game"]):
                campaigns.append(name)
            if GUILDS[guild] is SHIP:
                await use("ship new", model="Wayfarer")
                await use("crew add", character="Rook")
            await use("battle start", **GUILDS[guild])
        elif any(control.verb == Verb.JOIN_AS for control in controls):
            await use("battle join")
        elif any(control.verb == Verb.END for control in controls):
            await use("battle end")
        elif not moves:
            await use("gm skip")
        elif next(pressing):
            # No reply confirms a press, but the board is then changed through it.
            await discord.press(guild, next(control for control in controls if control.verb == Verb.SUBMIT))
        elif await use("act", action=moves[0]):
            confirmed.append(moves[0])
        await asyncio.sleep(0.02)


async def migrate(discord, folder, asked):
    """Keep the bot opening fresh files of format 1."""
    while True:
        asked.append(guild := next(OLD_GUILDS))
        files.path(folder, guild).parent.mkdir(exist_ok=True)
        shutil.copy(FORMAT_1, files.path(folder, guild))
        await (await discord.slash(guild, "setup server")).reply


def old_contents(db):
    """What format 1 stored, from a file of either format."""
    if db.execute("PRAGMA user_version").fetchone()[0] == 1:
        snapshots = "SELECT state, NULL, NULL FROM snapshots"
    else:
        snapshots = "SELECT state, key, data FROM snapshots LEFT JOIN battle_libraries ON id = library"
    states = [
        json.loads(Snapshot(*row).whole) for row in db.execute(f"{snapshots} ORDER BY snapshots.battle, step")
    ]
    kept = db.execute("SELECT id, kind, owner, name, data, lent_to FROM belongings").fetchall()
    return states, kept, db.execute("SELECT * FROM steps").fetchall()


def check_migrations(folder, asked, original):
    """Each file is whole, in one format or the other. Returns how many a kill caught open and unmigrated."""
    caught = 0
    for guild in asked:
        opened = files.path(folder, guild).with_suffix(".db-wal").exists()
        with closing(sqlite3.connect(files.path(folder, guild))) as db:
            caught += opened and db.execute("PRAGMA user_version").fetchone()[0] == 1
            if guild in asked[-2:]:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert old_contents(db) == original, "a migration lost something"
        files.erase(folder, guild)
    return caught


def check_campaigns(db, campaigns):
    names = [json.loads(data)["name"] for (data,) in db.execute("SELECT data FROM campaigns")]
    assert all(names.count(name) == 1 for name in campaigns), "a confirmed campaign was lost"
    unsettled = """SELECT id FROM battles WHERE closed
        AND (id IN (SELECT battle FROM loans) OR id IN (SELECT lent_to FROM belongings))"""
    assert not db.execute(unsettled).fetchall(), "a closed battle has not given back what it borrowed"


def check_order(discord, guild):
    """Each Working button names a battle, a step and a round, and those only ever rise down the channel."""
    messages = discord.messages[guild].values()
    summaries = [controls_of(message) for message in messages if re.search(r"(?m)^### ", text_of(message))]
    places = [
        (c.battle, c.ref, c.index) for controls in summaries for c in controls if c.verb == Verb.WORKING
    ]
    assert places == sorted(set(places)), "a summary is out of order, or repeated"
    lasting = [text_of(message) for message in messages]
    assert all(one != other for one, other in pairwise(lasting) if one), "a post was repeated"


def stored_steps(folder, guild, campaigns):
    """Read from a copy, so that recovering the real file is left to the bot."""
    copy = folder / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for part in (folder / "guilds").glob(f"{guild}.db*"):
        shutil.copy(part, copy)
    with closing(sqlite3.connect(copy / f"{guild}.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if db.execute("PRAGMA user_version").fetchone()[0] < 2:
            assert not campaigns
            return []
        check_campaigns(db, campaigns)
        return db.execute("SELECT battle, step, commands, events FROM steps ORDER BY battle, step").fetchall()


async def checked_dice(folder, guild):
    store = Store(folder)
    async with store.open(guild) as db:
        count = 0
        for (battle,) in await db.execute_fetchall("SELECT id FROM battles"):
            table = await Referee(store, GAMES).table(db, battle)
            table.saved.closed = True  # Shows the secret of the last battle too.
            count += Record(
                await (await transfer.Export.load(db, table, 0, whole=False)).written(), GAMES
            ).verify()
    await store.close()
    return count


async def ordeal(folder, kills, seed):
    """Raises if anything is lost, changed or repeated. Returns counts of what was checked."""
    random, context = Random(seed), get_context("forkserver")
    context.set_forkserver_preload(["tests.hosting.loopback", "bot.cli.hosting"])
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # It logs each request that a kill cuts short.
    confirmed, steps, campaigns = defaultdict(list), defaultdict(list), defaultdict(list)
    totals = Counter(kills=kills)
    with closing(sqlite3.connect(f"{FORMAT_1.as_uri()}?immutable=1", uri=True)) as db:
        original = old_contents(db)
    async with serving([*GUILDS, empires.GUILD]) as discord:
        whole_game = empires.WholeGame(discord, folder, seed)
        for run in range(kills + 1):
            settings = {"DATA_DIR": str(folder), "LOG_LEVEL": "ERROR"}
            process = context.Process(target=run_bot, args=(discord.port, settings))
            process.start()
            players, asked = [], []
            try:
                await asyncio.wait_for(discord.identified.get(), 60)
                if run < kills and (aim := AIMS[run % len(AIMS)]):
                    players = [asyncio.create_task(whole_game.play())]
                    await whole_game.until_closing(aim)
                    totals[f"kills as a {aim} closed"] += 1
                elif run < kills:
                    plays = [play(discord, guild, confirmed[guild], campaigns[guild]) for guild in GUILDS]
                    # However slow the machine, the first life gets as far as a closed phase and some dice.
                    players = [asyncio.create_task(whole_game.play())]
                    await until(whole_game.is_well_under_way)
                    players += map(asyncio.create_task, [*plays, migrate(discord, folder, asked)])
                    await until(lambda: sum(map(len, confirmed.values())) >= 8)
                    await asyncio.sleep(random.uniform(0.05, 1))
                else:
                    await until_nothing_is_owed(folder)
            finally:
                process.kill()
                failed = [player.exception() for player in players if not player.cancel()]
                await asyncio.to_thread(process.join)
            assert not failed, failed
            totals["files caught migrating"] += check_migrations(folder, asked, original)
            await whole_game.check()
            for guild in GUILDS:
                before, steps[guild] = steps[guild], stored_steps(folder, guild, campaigns[guild])
                assert steps[guild][: len(before)] == before, "a stored step was lost or rolled again"
                commands = iter(
                    command["action"] for row in steps[guild] for _, command in json.loads(row[2])
                )
                assert all(action in commands for action in confirmed[guild]), "a confirmed action was lost"
    for guild in GUILDS:
        rounds = sum(row[3].count(b'"type":"RoundEnded"') for row in steps[guild])
        posted = [text_of(message) for message in discord.messages[guild].values()]
        headings = sum(len(re.findall(r"(?m)^### ", text)) for text in posted if "\n## 🏁" not in text)
        assert headings - len(boards(discord, guild)) == rounds
        check_order(discord, guild)
        assert sum("Dice sealed" in text for text in posted) == len({row[0] for row in steps[guild]})
        assert len(boards(discord, guild)) <= 1
        closed = sum(row[3].count(b"The battle is closed") for row in steps[guild])
        assert sum(text.count("The battle is closed") for text in posted) == closed
        totals.update(closings=closed, campaigns=len(campaigns[guild]))
        totals.update(
            confirmed=len(confirmed[guild]), summaries=rounds, dice=await checked_dice(folder, guild)
        )
    totals.update(whole_game.check_posts())
    return totals


async def until_nothing_is_owed(folder):
    await until(lambda: all(files.next_work(folder, guild) != 0 for guild in files.guilds(folder)))
