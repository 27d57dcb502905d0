"""Two servers that differ only in secrets look the same, in every way, to whoever may not know them."""

import pytest

from bot.gate import gms, rights
from tests.cogs.gate import walk
from tests.cogs.gate.server import PEOPLE, SECRETS, twins


def parting(one, other):
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return [text[max(0, at - 60) :][:120] for text in (one, other)]


@pytest.fixture
def leaks(club, monkeypatch):
    """Gives each way in which a person can tell the servers apart, with where the two answers part."""
    walk.wait_without_polling(club, monkeypatch)
    walk.make_comparable(club, monkeypatch)

    async def find(person, paths=walk.REGISTRY.commands):
        servers = await twins(club, [name for name, one in SECRETS.items() if person not in one.known_to])
        walk.stop_posting(club, monkeypatch)
        private = servers[0].private
        first, second = [
            await walk.Walk(one, person, monkeypatch).everything(paths, private) for one in servers
        ]
        assert all(any(f" /{path} {{" in how for how in first) for path in paths)
        pairs = {how: (str(first.get(how)), str(second.get(how))) for how in first | second}
        return {how: parting(*pair) for how, pair in pairs.items() if pair[0] != pair[1]}

    return find


@pytest.mark.parametrize("person", PEOPLE)
async def test_nobody_can_tell_two_servers_apart_by_secrets_that_are_not_theirs(leaks, person):
    found = await leaks(person)
    assert not found, "\n".join(f"{how}\n  {one}\n  {other}" for how, (one, other) in found.items())


async def test_each_secret_is_really_there_for_its_owner(club):
    servers = await twins(club, SECRETS)
    for name, secret in SECRETS.items():
        channel, command, options, *buttons = secret.shown_by
        seen = [await server.slash(max(secret.known_to), command, channel, **options) for server in servers]
        for label in buttons:
            seen = [
                await server.club.tap(server.people[max(secret.known_to)], screen, label)
                for server, screen in zip(servers, seen, strict=True)
            ]
        shown = [await one.file() if command.endswith("export") else walk.plain(one) for one in seen]
        assert shown[0] != shown[1], name


async def test_the_walk_finds_each_check_that_is_broken(leaks, monkeypatch):
    async def everyone(*_):
        return True

    monkeypatch.setattr(rights, "keeps_from", lambda *_: False)
    monkeypatch.setattr(gms, "require_sheet", everyone)
    monkeypatch.setitem(PEOPLE, "referee", ("lobby",))
    found = str(await leaks("referee", ["act"]))
    for way in ("/act {'seat': 'attacker'}", "suggesting choice", "[sheet-form|"):
        assert way in found
