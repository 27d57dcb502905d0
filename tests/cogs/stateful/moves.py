"""What members do. A move tells the `World` what the bot's reply claims, and returns whether it went through.

A new feature adds its moves to `MOVES`. Names come from short lists, so that they often clash.
"""

import json
import re

from bot.games import GAMES
from bot.rules.core.seats import GM
from bot.store import campaigns
from bot.store.belongings import GUILD
from bot.store.disk import files
from cogs.ui.controls import Verb
from tests.cogs.club import HOUR, Seen
from tests.cogs.stateful import art, attacks, evenings, games, rosters
from tests.cogs.stateful.model import Camp, OldButton, Thing

CREWS, FLEETS = "burn-bryte", "space-empires"
CAMPAIGNS, NAMES = ("Saga", "Epic", "SAGA"), ("Wren", "Odile")


async def _add_camp(world, name, game):
    async with world.club.bot.referee.store.open(world.club.guild.id) as db:
        [key] = [one.id for one in await campaigns.stored(db) if one.name == name]
    world.camps.append(camp := Camp(game, name, key, world.member))
    return camp


def _as_maker(world):
    """Choose a campaign that is not a main one, and mostly act as its maker."""
    camp = world.pick(one for one in world.live_camps() if one.key)
    if camp and world.random.random() < 0.8:
        world.member = camp.maker
    return camp


def _as_owner(world, kind):
    if thing := world.pick(world.things(kind)):
        world.member = next((one for one in world.members if one.id == thing.owner), world.member)
    return thing


async def new_campaign(world):
    name, game = world.pick(CAMPAIGNS), world.pick(GAMES)
    if "is made" in await world.slash("campaign new", name=name, game=game):
        world.redirected = {world.channel}
        return await _add_camp(world, name, game)
    return False


async def rename_campaign(world):
    camp, name = _as_maker(world), world.pick(CAMPAIGNS)
    if camp and "now called" in (
        reply := await world.slash("campaign rename", name=name, campaign=camp.name)
    ):
        old, camp.name = camp.name, name
        world.on_undo(reply, lambda: setattr(camp, "name", old))
        return True
    return False


async def move_home(world):
    if camp := _as_maker(world):
        world.redirected = set(world.channels)
        reply = await world.slash("campaign home", campaign=camp.name, here=world.random.random() < 0.8)
        world.on_undo(reply, lambda: None, redirects=True)
        return "Undo" in reply.labels
    return False


async def pick_campaign(world):
    world.redirected = set(world.channels)
    return "now mean" in await world.slash("campaign pick", campaign=world.pick(world.live_camps()).name)


async def delete_campaign(world):
    if not (camp := _as_maker(world)):
        return False
    # A change just before leaves an Undo that has not expired.
    await world.slash("campaign pick", campaign=camp.name)
    world.redirected = set(world.channels)
    for move in (add_character, delete_character) if camp.game == CREWS else (set_tech,):
        await move(world)
    world.member = camp.maker
    reply = await world.slash("campaign delete", campaign=camp.name)
    if "Delete it" in reply.labels:
        await world.tap(reply, "Delete it")
        reply = Seen(world.club.env, world.club.env.backend.get_message(world.channel.id, reply.id))
    if "Deleted **" in reply:
        camp.deleted_at, world.redirected = world.now, set(world.channels)
        member = world.member
        for button in [one for one in world.buttons if one.camp is camp][-3:]:
            assert not await _press(world, button), f"{button.label} worked in a deleted campaign"
        world.member, world.redirected = member, set(world.channels)
        world.on_undo(reply, lambda: setattr(camp, "deleted_at", None), redirects=True)
        return True
    return False


async def add_character(world):
    name = world.pick(NAMES)
    if "Saved." in (reply := await world.slash("crew add", character="Kael", name=name)):
        world.save(Thing("character", world.member.id, world.camp_of(reply, CREWS), name))
        return True
    return False


async def edit_character(world):
    if thing := _as_owner(world, "character"):
        reply = await world.slash(
            "crew skill", skill="melee", die=world.pick((6, 8, 12)), character=thing.name
        )
        world.on_undo(reply, lambda: None)
        return "Undo" in reply.labels
    return False


async def delete_character(world):
    thing = _as_owner(world, "character")
    if thing and f"Deleted {thing.name}" in (reply := await world.slash("crew delete", character=thing.name)):
        world.delete(thing._replace(camp=world.camp_of(reply, CREWS)), reply)
        return True
    return False


async def change_ship(world):
    name = world.pick(("Heron", "Tern"))
    if "use this ship" in (reply := await world.slash("ship new", model="Wayfarer", name=name)):
        world.save(Thing("ship", GUILD, world.camp_of(reply, CREWS), name))
        return True
    # The public notice that can follow would hide the private reply.
    result = await world.member.slash(world.channel, "ship retire")
    reply = Seen(world.club.env, world.club.env.backend.get_message(world.channel.id, result.response.id))
    world.log.append(f"{world.member.name} /ship retire: {reply}")
    if retired := re.search(r"(\w+) is retired", reply.text):
        world.delete(Thing("ship", GUILD, world.camp_of(reply, CREWS), retired[1]), reply)
        return True
    return False


async def save_fleet(world):
    name = world.pick(("Vanguard", "Picket"))
    reply = await world.slash("fleet save", name=name, fleet=f"{world.random.randint(1, 4)} CA")
    if "Saved" in reply:
        world.saved[Thing("fleet", world.member.id, world.camp_of(reply, FLEETS), name)] = 1
        world.on_undo(reply, lambda: None)
        return True
    return False


async def delete_fleet(world):
    thing = _as_owner(world, "fleet")
    if thing and "Deleted **" in (reply := await world.slash("fleet delete", name=thing.name)):
        world.delete(thing._replace(camp=world.camp_of(reply, FLEETS)), reply)
        return True
    return False


async def set_tech(world):
    reply = await world.slash("fleet tech", tech="attack", level=world.random.randint(0, 3))
    world.on_undo(reply, lambda: None)
    return "is now" in reply


async def add_entry(world):
    name = f"{world.pick(('Grub', 'Mite'))} of {world.member.name}"
    file = "a.toml", f'game = "{CREWS}"\n[[enemies]]\nname = "{name}"\n'.encode()
    thing, reply = Thing("entry", world.member.id, None, name), await world.slash("library import", file=file)
    if "Undo" in reply.labels and not world.saved[thing]:
        world.save(thing)
        world.on_undo(reply, lambda: world.drop(thing))
        return True
    return False


async def remove_entry(world):
    thing = _as_owner(world, "entry")
    if thing and "Undo" in (reply := await world.slash("library remove", entry=thing.name)).labels:
        world.delete(thing, reply)
        return True
    return False


async def battle(world):
    """Start one, which members join with what they keep, or else end the one that is open."""
    club, world.redirected = world.club, {world.channel}
    if club.boards(world.channel) and not (await club.table(world.channel)).saved.closed:
        return await _end_battle(world)
    if world.random.random() < 0.5:
        await world.slash("battle start", scenario="toll-road")
        for member in world.random.sample(world.members, 2):
            await world.slash("battle join", member)
    else:
        fleet = _as_owner(world, world.pick(("fleet", "group")))
        await world.slash("battle start", game=FLEETS, attacker=world.member, autopilot="defender")
        await world.slash("act", action="fleet", text=fleet.name if fleet else "2 DD")
    table = await club.table(world.channel)
    assert not table.saved.closed and table.battle.counts
    world.save(Thing("battle", GUILD, _camp_of(world, table), table.battle.title))
    return True


def _camp_of(world, table):
    [camp] = [
        one for one in world.live_camps() if (one.game, one.key) == (table.game.id, table.saved.campaign)
    ]
    return camp


async def _finish_battle(world, table):
    """End it with a result, whose buttons keep a character or the ship at any later time."""
    by_id = {member.id: member for member in world.members}
    gm = by_id[table.people.holders(GM)[0].user]
    camp = _camp_of(world, table)
    await world.slash("act", gm, action="edit:end", choice="parley")
    closing = [post for post in world.club.posts(world.channel) if post.has(Verb.KEEP)][-1:]
    assert "closed" in await world.slash("battle end", gm)

    def keep(member, kind):
        def pressed(answer):
            if kept := re.search(r"\A(?:-#.*\n)?(.*) is kept: see", answer.text):
                world.member, thing = (
                    member,
                    Thing(kind, GUILD if kind == "ship" else member.id, camp, kept[1]),
                )
                world.save(thing)
                world.on_undo(answer, lambda: world.drop(thing))
            return kept

        return pressed

    for post in closing:
        for label, kind in (("Keep my character", "character"), ("Keep the ship", "ship")):
            seated = [by_id[one.user] for one in table.people.ever_seated if one.held and one.seat != GM]
            member = world.pick(seated) if kind == "character" else gm
            if member and label in post.labels:
                world.buttons.append(OldButton(member, post, label, keep(member, kind), camp))
    return True


async def _end_battle(world):
    admin, channel = world.club.admin, world.channel
    table = await world.club.table(channel)
    if table.game.id == CREWS and table.people.holders(GM) and world.random.random() < 0.6:
        return await _finish_battle(world, table)
    reply = await world.tap(await world.slash("battle end", admin), "Call it off", admin)

    def reopened(answer):
        world.redirected = {channel}
        return "goes on" in answer

    world.buttons.append(OldButton(admin, reply, "take it up again", reopened, _camp_of(world, table)))
    return True


async def press_old_button(world):
    """An Undo of any age, though mostly a recent one."""
    button = world.pick(world.buttons[-world.pick((2, 4, 12)) :])
    return button and await _press(world, button)


async def _press(world, button):
    answer = await world.club.press(button.member, button.message, button.message.button(button.label))
    world.log.append(f"{button.member.name} taps {button.label} under {button.message.text[:80]!r}: {answer}")
    return button.then(answer)


async def restore(world):
    owners = [thing.owner for thing, _ in world.deleted] + [
        one.maker.id for one in world.camps if one.deleted_at
    ]
    owner = world.pick(owners)
    world.member = next((one for one in world.members if one.id == owner), world.club.admin)
    screen = await world.tap(await world.slash("campaign list"), "Deleted things")
    menu = next((one for one in screen.menus if one["placeholder"] == "Restore one"), {"options": []})
    latest = {(one["label"], one["description"]): one["value"] for one in reversed(menu["options"])}
    if not (chosen := world.pick(one for one in latest if not one[1].startswith("empire"))):
        return False
    name, what = chosen
    answer = world.club.reply(
        await world.club.send(world.member, screen, menu["custom_id"], [latest[chosen]])
    )
    world.log.append(f"{world.member.name} restores {chosen}: {answer}")
    if f"{name} is back" not in answer:
        return False
    if what.endswith("campaign"):
        [camp] = [one for one in world.camps if f"campaign:{one.key}" in latest[chosen] and one.name == name]
        renamed = re.search(r"it is now called (.*?)\.", answer.text)
        camp.deleted_at, camp.name, world.redirected = (
            None,
            renamed[1] if renamed else name,
            set(world.channels),
        )
        return True
    kind, _, place = what.partition(" in ")
    camp = world.camp_named(place) if place else None
    thing = Thing(kind if camp else "entry", GUILD if kind == "ship" else world.member.id, camp, name)
    if "that it replaces" in answer:
        world.drop(thing)
        world.deleted.insert(
            0, (thing, min((when for one, when in world.deleted if one == thing), default=world.now))
        )
    elif kind == "fleet" and world.saved[thing]:
        world.drop(thing)  # Its namesake was the same fleet, so there is nothing to keep.
    world.save(thing)
    for entry in [one for one in world.deleted if one[0] == thing][-1:]:
        world.deleted.remove(entry)
    return True


async def export(world):
    camp = world.pick(world.live_camps())
    data = await (await world.slash("campaign export", campaign=camp.name)).file()
    file = json.loads(data)
    things = [Thing("battle", GUILD, camp, one["title"]) for one in file["battles"]]
    things += evenings.in_file(file, camp)
    for one in file["belongings"]:
        owner, fleets = int(one["owner"]), one["data"].get("fleets", ())
        things += [Thing("fleet", owner, camp, fleet["name"]) for fleet in fleets]
        things += rosters.in_data(one["data"], owner, camp) + games.in_data(one["data"], owner, camp)
        things += [Thing(one["kind"], owner, camp, one["name"])] if one["kind"] != "empire" else []
    own = [thing for thing in world.saved if thing.camp is camp and thing.owner == world.member.id]
    assert set(own) <= set(things), "an export left out its exporter's things"
    world.files.append((camp.game, data, things))
    return True


async def import_campaign(world):
    if world.files and (len(world.camps) < 8 or not world.done[import_campaign]):
        game, data, things = world.pick(world.files)
        reply = await world.slash("campaign import", file=("c.json", data))
        camp = await _add_camp(world, re.search(r"Imported \*\*(.*?)\*\*", reply.text)[1], game)
        world.saved.update(thing._replace(camp=camp) for thing in things)
        return True
    return False


async def import_own(world):
    kept = [(game, data, [one for one in things if one.kind != "note"]) for game, data, things in world.files]
    if not (found := world.pick(one for one in kept if any(thing.owner for thing in one[2]))):
        return False
    game, data, things = found
    owner = world.pick(thing.owner for thing in things if thing.owner)
    world.member = next(one for one in world.members if one.id == owner)
    camp = world.pick(one for one in world.live_camps() if one.game == game)
    reply = await world.slash("campaign import", file=("c.json", data), into=camp.name)
    if any(label.startswith("Replace") for label in reply.labels):
        reply = await world.tap(reply, "Replace")
    if "now in" not in reply:
        return False
    own = [thing._replace(camp=camp) for thing in things if thing.owner == owner]
    added = [thing for thing in own if not world.saved[thing]]
    had = (*world.things("fleet", owner), *world.things("group", owner), *world.things("order", owner))
    lost = [thing for thing in had if thing.camp is camp and thing not in own]
    entries = [(thing, world.now) for thing in lost if thing.kind == "fleet"]  # Groups stay in their empire.
    world.saved.update(added)
    world.deleted += entries
    for thing in lost:
        world.drop(thing)

    def undone():
        world.saved.update(lost)
        world.deleted = [one for one in world.deleted if one not in entries]
        for thing in added:
            world.drop(thing)

    world.on_undo(reply, undone)
    return True


async def forget(world):
    user = world.member.id
    assert "forgotten" in await world.tap(await world.slash("privacy forget"), "Forget me")
    world.erase(lambda thing: thing.owner == user)
    world.redirected = set(world.channels)
    path = files.path(world.club.data_dir, world.club.guild.id)
    stored = path.read_bytes() + path.with_suffix(".db-wal").read_bytes()
    assert str(user).encode() not in stored and user.to_bytes(8) not in stored
    return True


async def wait(world):
    await world.club.wait(seconds := world.pick((HOUR, 12 * 24 * HOUR, 20 * 24 * HOUR)))
    if seconds > HOUR:
        await art.require_no_orphans(world)
    world.expire()
    return True


async def restart(world):
    await world.club.restart()
    return True


MOVES = {
    new_campaign: 4,
    rename_campaign: 2,
    move_home: 2,
    pick_campaign: 1,
    delete_campaign: 4,
    add_character: 5,
    edit_character: 2,
    art.give_portrait: 4,
    delete_character: 4,
    change_ship: 3,
    save_fleet: 5,
    delete_fleet: 4,
    set_tech: 2,
    rosters.paste_group: 4,
    rosters.scuttle_group: 2,
    games.begin_game: 2,
    games.play_on: 4,
    games.resign: 1,
    evenings.write_note: 3,
    evenings.add_or_give_thing: 3,
    add_entry: 2,
    remove_entry: 2,
    battle: 5,
    attacks.attack: 4,
    attacks.answer: 5,
    attacks.fight_it: 1,
    press_old_button: 10,
    restore: 6,
    export: 3,
    import_campaign: 2,
    import_own: 3,
    forget: 1,
    wait: 1,
    restart: 1,
}
"""Each move, and how often it is made."""
