"""The bot reads every file that it writes, and a file passes the checks that a form does."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot import long_jobs
from bot.archives import campaign_file
from bot.content.library import scenarios
from bot.games import GAMES
from bot.rules.core.refusals import Refusal
from tests.cogs.plays import ship_battle
from tests.cogs.sheets import stored
from tests.cogs.test_deleting import make, restore

WREN = {"name": "Wren", "skills": {}}


def campaign(game="burn-bryte", things=(), **keys):
    kind = GAMES[game].keeping.personal
    things = [{"kind": kind, "owner": str(owner), "name": "X", "data": data} for owner, data in things]
    return json.dumps({"format": 3, "campaign": "Saga", "game": game, "belongings": things} | keys, indent=1)


async def load(club, text, member=None, **options):
    return await club.slash(member or club.gm, "campaign import", file=("c.json", text.encode()), **options)


@pytest.mark.parametrize("hours", [0.1, 336.0])
async def test_a_battle_with_any_deadline_is_read_back(club, hours):
    await ship_battle(club, deadline=hours)
    data = await (await club.slash(club.gm, "battle export")).file()
    away = club.another()
    assert "Imported" in await away.slash(away.gm, "battle import", file=("b.json", data))
    assert (await away.table()).battle.timing.deadline == hours * 3600


async def test_the_storage_zip_and_each_battle_in_it_come_back_once(club):
    await make(club)
    await ship_battle(club, deadline=336.0)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.gm, "battle start", scenario="tannhill-gap", autopilot="attacker defender")
    await club.slash(club.gm, "battle end")
    journal = await club.slash(club.gm, "campaign show", campaign="Saga")
    exported = await club.tap(club.admin, await club.slash(club.admin, "setup storage"), "Export the oldest")
    data = await exported.file()
    await club.tap(club.admin, exported, "Delete 2")
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "Only a GM" in await club.slash(club.cy, "battle import", elsewhere, file=("b.zip", data))
    back = await club.slash(club.admin, "battle import", elsewhere, file=("b.zip", data))
    assert "1 battle to the journal of **Saga**" in back
    again = await club.slash(club.gm, "campaign show", campaign="Saga")
    assert again.text == journal.text and await (await club.pick(club.gm, again, "Toll")).file()
    twice = await club.slash(club.admin, "campaign import", file=("b.zip", data))
    assert "Already in its journal: 2 battles" in twice
    away = club.another()
    with ZipFile(BytesIO(data)) as opened:
        for name in opened.namelist():
            assert "Imported" in await away.slash(away.gm, "battle import", file=(name, opened.read(name)))
    assert "damaged" in await away.slash(away.gm, "battle import", file=("b.zip", data[:-30]))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (campaign("space-empires", settings={"cards": 7}), "at cards: expected text, got a whole number"),
        (campaign("space-empires", settings={"cards": "x" * 1001}), "at most 1000"),
        (campaign(settings={"argent": -1}), "at argent"),
        (campaign(settings={"notes": "x"}), "no setting “notes”"),
        (
            campaign(things=[(7, WREN | {"conditions": [{"name": "Hurt", "tier": "minor"}] * 25})]),
            "24 conditions",
        ),
        (campaign(things=[(7, WREN | {"role": "x" * 65})]), "over 64 characters"),
        (campaign(things=[(7, WREN | {"health": "3"})]), "“X” in the file cannot be read at health"),
        (campaign("space-empires", [(7, {"fleets": [{"name": "A", "notation": "CA"}] * 2})]), "of its own"),
        (campaign().replace('"Saga",', '"Saga"'), "line 4, column 2: expecting ',' delimiter"),
        (campaign().replace('"Saga"', "“Saga”"), "line 3, column 14: quotes must be straight"),
        (campaign().replace("[]", "[],"), "a comma comes before a closing bracket"),
        (campaign().replace('"belongings"', '"belongins"'), '"belongings" may be meant'),
        (campaign(things=[(7, WREN | {"argnet": 5})]), 'unknown key "argnet"'),
        (campaign()[:-5], "cut short"),
        (campaign().replace('"game"', '"gaem"'), 'it lacks "game"'),
    ],
)
def test_a_fault_in_a_campaign_file_is_named_with_its_place(text, told):
    with pytest.raises(Refusal) as refused:
        campaign_file.read(text.encode(), GAMES)
    assert told in refused.value.cause


async def test_a_file_doubles_nothing(club):
    assert "already keep" in await load(club, campaign(things=[(7, WREN), (7, WREN | {"name": "WREN"})]))
    assert "only one empire" in await load(club, campaign("space-empires", [(7, {}), (7, {})]))
    assert "Saga" not in await club.slash(club.gm, "campaign list")


async def test_a_full_campaign_takes_as_many_reads_as_a_small_one_and_is_read_back(club):
    reads = []
    async with club.bot.referee.store.open(club.guild.id) as db:
        await db.set_trace_callback(lambda sql: reads.append(sql) if sql.startswith("SELECT") else None)
    await load(club, campaign(things=[(7, WREN)]))
    few = len(reads)
    assert "2000 saved" in (
        await load(club, campaign(things=[(n, WREN) for n in range(1, 2001)]))
    ).text.replace(",", "")
    assert len(reads) <= 2 * few
    await club.slash(club.gm, "campaign home", campaign="Saga 2")
    assert "holds 2,000" in await club.slash(club.ada, "crew add", character="Kael")
    data = await (await club.slash(club.gm, "campaign export")).file()
    assert len(campaign_file.read(data, GAMES).belongings) == 2000


async def test_a_journal_entry_without_its_record_is_no_error(club):
    await load(club, campaign(battles=[{"title": "Old", "result": "Won"}, {"title": "Blank", "result": ""}]))
    journal = await club.slash(club.gm, "campaign show")
    assert "Won" in await club.pick(club.gm, journal, "Old")
    data = await (await club.slash(club.gm, "campaign export")).file()
    assert len(campaign_file.read(data, GAMES).battles) == 2
    assert not (await club.slash(club.admin, "setup storage")).buttons
    await club.tap(club.gm, await club.slash(club.gm, "privacy forget"), "Forget me")


async def test_importing_into_a_campaign_offers_to_replace_and_keeps_what_it_replaced(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    newer = campaign(things=[(club.ada.id, WREN | {"argent": 9}), (club.ada.id, WREN | {"name": "Odile"})])
    offer = await load(club, newer, club.ada, into="Burn Bryte")
    assert "already has Wren" in offer and (await stored(club, club.ada)).argent == 0
    assert "Left as before: Wren" in await club.tap(club.ada, offer, "Add only the new")
    done = await club.tap(club.ada, await load(club, newer, club.ada, into="Burn Bryte"), "Replace it")
    assert "Replaced: Wren." in done and (await stored(club, club.ada)).argent == 9
    await club.wait(3600)
    assert "is back" in await restore(club, club.ada, "Wren")
    assert (await stored(club, club.ada)).argent == 0


async def test_every_bundled_scenario_comes_back_in_a_campaign_file_that_is_read_without_the_lock(
    club, monkeypatch
):
    await make(club)
    names = [one.name for one in scenarios(GAMES["burn-bryte"].bundled) if not one.guided]
    for name in names:
        await club.slash(club.gm, "battle start", scenario=name)
        await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    run, held = long_jobs.run, []

    async def watched(*given):
        lock = club.bot.referee.store._locks.get(club.guild.id)
        held.append(bool(lock and lock.locked()))
        return await run(*given)

    monkeypatch.setattr(long_jobs, "run", watched)
    data = await (await club.slash(club.gm, "campaign export")).file()
    # Padded, so that it is read in another process.
    assert f"{len(names)} battles" in await load(club, data.decode() + " " * long_jobs.LARGE)
    assert held == [False] * (len(names) + 1)
