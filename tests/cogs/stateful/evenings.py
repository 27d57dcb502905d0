"""Moves and a reader for GM notes and the party's things."""

from bot.campaigns import directory
from bot.games import GAMES
from bot.store import campaigns, journal
from bot.store.belongings import GUILD
from tests.cogs.sheets import form
from tests.cogs.stateful.model import Thing


def in_file(file, camp):
    notes = [one for one in file["journal"] if one["entry"]["kind"] == "note"]
    return [Thing("note", int(one["author"]), camp, one["entry"]["text"]) for one in notes] + _things(
        file["settings"], camp
    )


def _things(settings, camp):
    return [Thing("thing", GUILD, camp, one["kind"]["name"]) for one in settings.get("things", ())]


async def stored(world, db):
    every = await directory.every(db, GAMES.values()) + [one for one, _ in await campaigns.deleted(db)]
    for camp in world.camps:
        [campaign] = [one for one in every if (one.game, one.key) == (camp.game, camp.key)]
        for thing in _things(campaign.settings, camp):
            yield thing
        for row in await journal.of_campaign(db, campaign):
            if row.entry.kind is journal.Kind.NOTE:
                yield Thing("note", row.author, camp, row.entry.text)


async def write_note(world):
    camp, text = world.pick(world.live_camps()), f"Note {len(world.log)}"
    world.member = camp.maker or world.member
    shown = await world.slash("campaign show", campaign=camp.name)
    if "Journal and recap" not in shown.labels:
        return False
    if "Add a GM note" not in (page := await world.tap(shown, "Journal")).labels:
        return False
    assert "Noted" in await form(world.club, world.member, page, "Add a GM note", text=text)
    world.save(Thing("note", world.member.id, camp, text))
    return True


async def add_or_give_thing(world):
    """The party gains a thing, which it hands to a character half of the time."""
    world.member, name = world.club.admin, f"Crate {len(world.log)}"
    page = await world.tap(await world.slash("crew party"), "The party's things")
    added = await form(world.club, world.member, page, "Add a thing", name=name)
    assert f"Added {name}" in added
    world.save(thing := Thing("thing", GUILD, world.camp_of(added, "burn-bryte"), name))
    if world.random.random() < 0.5:
        world.on_undo(added, lambda: world.drop(thing))
        return True
    modal = await world.tap(await world.club.pick(world.member, added, name), "Give")
    if hasattr(modal, "modal"):
        to = modal.modal["components"][0]["component"]["options"][0]["value"]
        given = await world.club.fill(world.member, modal, to=[to])
        assert f"gave {name}" in given
        world.drop(thing)
        world.on_undo(given, lambda: world.save(thing))
    return True
