"""Uploaded pictures, from the form to the map, the files and their erasure."""

import json
import re
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from bot.games import BURN_BRYTE
from bot.render import intake
from bot.rules.core.art import refs_in
from bot.store import pictures
from bot.store.disk import files
from tests.cogs.club import HOUR, Seen
from tests.cogs.conftest import BLANK
from tests.cogs.sheets import form, prefilled, saga, stored
from tests.render.paintings import face, saved, town

DAY = 24 * HOUR
AMBUSH = b"""game = "burn-bryte"
[[enemies]]
name = "Lurker"
body = "creature"
[[enemies]]
name = "Thug"
body = "creature"
[[sites]]
name = "Market"
look = "market"
rooms = [{ name = "Plaza", x = 0, y = 0 }]
[[scenarios]]
name = "ambush"
site = "Market"
forces = [{ name = "Thug" }, { name = "Lurker", hidden = true }]"""


def photo(colour="teal"):
    return "me.jpg", saved(face(colour), "JPEG")


async def kept(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return {ref for (ref,) in await db.execute_fetchall("SELECT ref FROM picture_files")}


async def wren(club):
    return await form(club, club.ada, await saga(club), "Portrait", picture=photo())


async def prepare(club):
    """Gives the references of the hidden enemy's portrait and of the map."""
    assert "Added" in await club.slash(club.gm, "library import", file=("prep.toml", AMBUSH))
    before = await kept(club)
    await form(
        club,
        club.gm,
        await club.slash(club.gm, "library edit", entry="Lurker"),
        "Portrait",
        picture=photo("red"),
    )
    [lurker] = await kept(club) - before
    site = await club.slash(club.gm, "library edit", entry="Market")
    site = await form(club, club.gm, site, "Map picture", picture=("map.png", saved(town((300, 200)))))
    assert "A1 to L8" in site and "Plaza A1-L8" in site.alts[0]
    refused = await form(club, club.gm, site, "Place the areas", areas="Plaza C3-E5, Gantry Z9")
    again = await club.tap(club.gm, refused, "Correct it")
    assert "off the grid" in refused and "Z9" in prefilled(again)["areas"]
    await club.tap(club.gm, await club.fill(club.gm, again, areas="Plaza C3-E5, Gantry J1-K2"), "Save")
    [map_] = await kept(club) - before - {lurker}
    return lurker, map_


async def begin(club):
    await club.slash(club.gm, "battle start", scenario="ambush")
    await club.tap(club.ada, club.board(), "Join")
    for label in ("Begin", "Declare enemy actions"):
        await club.tap(club.gm, club.board(), label)


async def parts(club, member, command, **options):
    """Every file that a command answers with."""
    return await files_of(club, await member.slash(club.channel, command, **options))


async def files_of(club, result):
    sent = {one.id: one for one in (result.response, *result.followups) if one}
    seen = [Seen(club.env, club.env.backend.get_message(one.channel_id, one.id)) for one in sent.values()]
    return [await one.file() for one in seen if one.handle.attachments]


@pytest.fixture
def shown(monkeypatch, club):
    """The art of each map that is drawn."""
    galleries = []
    monkeypatch.setitem(vars(BURN_BRYTE), "draw", lambda _, art=(): galleries.append(set(art)) or BLANK)
    return galleries


async def test_a_portrait_can_be_undone_and_removed_and_then_leaves_nothing(club):
    reply = await wren(club)
    ref = (await stored(club, club.ada)).portrait
    assert "Wren's token" in reply and "portrait of Wren" in reply.alts[0] and await kept(club) == {ref}
    sheet = await club.slash(club.ada, "crew show")
    assert "nothing has changed" in await form(club, club.ada, sheet, "Portrait")
    modal = await club.tap(club.ada, await club.slash(club.ada, "crew show"), "Portrait")
    await club.tap(club.ada, await club.fill(club.ada, modal, remove=["yes"]), "Undo")
    await club.wait(2 * DAY)
    assert (await stored(club, club.ada)).portrait == ref and await kept(club) == {ref}
    await club.slash(club.ada, "crew delete", character="Wren")
    await club.wait(29 * DAY)
    assert await kept(club) == {ref}
    await club.wait(2 * DAY)
    assert not await kept(club)


async def test_a_bad_upload_or_a_full_server_changes_nothing(club, monkeypatch):
    await saga(club)

    async def upload(file):
        return await form(club, club.ada, await club.slash(club.ada, "crew show"), "Portrait", picture=file)

    assert "not a PNG" in await upload(("me.png", b"words"))
    monkeypatch.setattr(club.bot.referee, "quota", 1000)
    assert "cannot add a picture" in await upload(photo())
    monkeypatch.setattr(intake, "LARGEST_UPLOAD", 1000)
    monkeypatch.setattr(club.bot.http, "get_from_cdn", None)
    assert "is over" in await upload(photo())
    assert not await kept(club) and not (await stored(club, club.ada)).portrait


async def test_a_portrait_sent_in_mid_battle_is_on_the_map_at_once_and_outlasts_an_undo(club, shown):
    await saga(club)
    await club.slash(club.gm, "library import", file=("prep.toml", AMBUSH))
    await begin(club)
    await club.tap(club.ada, club.board(), "Wren: ")
    reply = await form(club, club.ada, await club.slash(club.ada, "crew show"), "Portrait", picture=photo())
    assert shown[-1] == await kept(club) != set()
    await club.tap(club.gm, await club.slash(club.gm, "battle undo"), "Undo")
    assert shown[-1] == await kept(club) and not (await club.table()).state.crew[0].turn.actions
    await club.tap(club.ada, reply, "Undo")
    assert not (await club.table()).state.crew[0].portrait and not (await stored(club, club.ada)).portrait


async def test_a_hidden_enemys_portrait_is_in_no_map_and_no_players_file(club, shown):
    await wren(club)
    [hero], (lurker, map_) = await kept(club), await prepare(club)
    await begin(club)
    await club.slash(club.ada, "battle map")
    assert shown[-1] == {hero, map_} and not any(lurker in art for art in shown)
    carried = {"battle export": {hero, map_}, "campaign export": {hero}, "privacy export": {hero}}
    for command, refs in carried.items():
        [data] = await parts(club, club.ada, command)
        assert set(refs_in(data)) == set(json.loads(data)["pictures"]) == refs
    [whole] = await parts(club, club.gm, "battle export")
    assert set(json.loads(whole)["pictures"]) == {hero, map_, lurker}
    assert lurker.encode() in (await club.table()).saved.snapshot.whole


@pytest.mark.parametrize("kind", ["battle", "campaign", "library"])
@pytest.mark.parametrize("order", ["whole", "main first", "main last"])
async def test_an_export_brings_its_pictures_to_another_server(club, monkeypatch, kind, order):
    await wren(club)
    if kind != "campaign":
        await prepare(club)
    if kind == "battle":
        await begin(club)
    [data] = sent = await parts(club, club.gm, f"{kind} export")
    if order != "whole":
        module = {"battle": "battle.records", "campaign": "campaigns.files", "library": "library.entries"}[
            kind
        ]
        with monkeypatch.context() as patch:
            patch.setattr(f"cogs.commands.{module}.LARGEST_FILE", len(data) - 50)
            sent = await parts(club, club.gm, f"{kind} export")
        assert len(sent) > 1 and max(map(len, sent)) <= len(data) - 50
    other = club.another()
    for file in reversed(sent) if order == "main last" else sent:
        reply = await other.slash(other.gm, f"{kind} import", file=("file", file))
        assert ("Not here yet" in reply) == (order == "main first" and file is sent[0])
    await other.wait(2 * DAY)
    assert await kept(other) == set(refs_in(data)) != set()


@pytest.mark.drawn
async def test_an_old_battles_pictures_come_beside_its_zip_and_its_replay_shows_them(club):
    await wren(club)
    [hero], (_, map_) = await kept(club), await prepare(club)
    await begin(club)
    await club.tap(club.ada, club.board(), "end turn")
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    screen = await club.slash(club.admin, "setup storage")
    zipped, part = await files_of(
        club, await club.send(club.admin, screen, screen.button("Export")["custom_id"])
    )
    other = club.another()
    assert "Not here yet: 2" in await other.slash(other.admin, "battle import", file=("b.zip", zipped))
    assert "2 pictures" in await other.slash(other.admin, "battle import", file=("b.json", part))
    await other.wait(2 * DAY)
    assert await kept(other) == {hero, map_}
    views = [(await club.table()).view()] * 2
    replays = [
        await club.bot.render_pool.replay(BURN_BRYTE, views, one.guild.id) for one in (other, club.another())
    ]
    assert replays[0].data != replays[1].data


async def test_a_files_pictures_are_checked_and_written_afresh_and_replace_none(club):
    await wren(club)
    [ref], other = await kept(club), club.another()
    file = json.loads((await parts(club, club.gm, "campaign export"))[0])

    async def bring(place, data):
        edited = json.dumps(file | {"pictures": {ref: b64encode(data).decode()}}).encode()
        reply = await place.slash(place.gm, "campaign import", file=("c.json", edited))
        async with club.bot.referee.store.open(place.guild.id) as db:
            return reply, (await pictures.get(db, [ref])).get(ref)

    reply, found = await bring(other, b"<svg/>")
    assert "not a PNG" in reply and not found and "Saga" not in await other.slash(other.gm, "campaign list")
    large = saved(face(size=(2000, 2000)), "JPEG", comment=b"Secret")
    _, found = await bring(other, large)
    assert Image.open(BytesIO(found)).size == (1600, 1600) and b"Secret" not in found
    assert Image.open(BytesIO((await bring(club, large))[1])).size == (256, 256)


async def test_forgetting_erases_a_portrait_from_the_disk_and_from_the_map(club, shown):
    await wren(club)
    [hero], (lurker, map_) = await kept(club), await prepare(club)
    await begin(club)
    await club.slash(club.bo, "battle map")
    async with club.bot.referee.store.open(club.guild.id) as db:
        sample = (await pictures.get(db, [hero]))[hero][100:160]
    await club.tap(club.ada, await club.slash(club.ada, "privacy forget"), "Forget me")
    path = files.path(club.data_dir, club.guild.id)
    assert sample not in path.read_bytes() + path.with_suffix(".db-wal").read_bytes()
    await club.slash(club.bo, "battle map")
    assert await kept(club) == {lurker, map_} and shown[-1] == {map_}


async def test_with_pictures_off_a_map_can_still_be_placed_in_words(club):
    await club.slash(club.admin, "setup server", text_only=True)
    reply = await wren(club)
    assert not reply.alts and "Pictures are off" in reply
    await club.slash(club.gm, "library import", file=("prep.toml", AMBUSH))
    site = await form(
        club,
        club.gm,
        await club.slash(club.gm, "library edit", entry="Market"),
        "Map picture",
        picture=photo(),
    )
    site = await form(club, club.gm, site, "Place the areas", areas="Plaza C3-E5, Gantry A1")
    assert not site.alts and re.search(r"Plaza · C3\\?-E5, adjoins Gantry", site.text)
