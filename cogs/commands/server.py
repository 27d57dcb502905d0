"""/setup and /privacy."""

from typing import Annotated

import discord
from discord import ButtonStyle

from bot.battles.record import LARGEST_FILE
from bot.campaigns import appointments, directory, timekeeping
from bot.narration.markdown import escape
from bot.store import guild, members
from bot.store.campaigns import MAIN
from bot.store.pictures import of_member
from cogs.interactions import allow, threads
from cogs.interactions.announcing import announce
from cogs.interactions.attachments import pictures
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Param
from cogs.interactions.members import require_heard
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature(
    groups={
        "setup": "Settings for this server, and for you",
        "privacy": "See or erase what the bot stores about you here",
    }
)


async def _manager_to_change(call: Call) -> None:
    if any(value is not None for value in call.options.values()):
        await allow.manager("Changing these settings")(call)


async def _require_heard(call: Call) -> None:
    """Naming a role that they have makes them a GM of every campaign."""
    games, exposed = call.referee.games, []
    async with call.db() as db:
        for campaign in await directory.every(db, games.values()):
            exposed += await appointments.exposed_to(db, games[campaign.game], campaign, call.actor)
    await require_heard(call, exposed)


@FEATURE.command(
    "setup server", "See this server's settings, or change them with Manage Server", who=_manager_to_change
)
async def server(
    call: Call,
    gm_role: Annotated[
        discord.Role | None,
        Param("The role that can start and take over battles and keep the library. @everyone clears it"),
    ] = None,
    text_only: Annotated[
        bool | None, Param("Post no pictures. Everything is in the text, for screen readers")
    ] = None,
) -> None:
    if gm_role and not gm_role.is_default() and gm_role.id in call.actor.roles:
        await _require_heard(call)
    async with call.db() as db:
        settings = await guild.settings(db)
        if gm_role or text_only is not None:
            if gm_role:
                settings.gm_role = None if gm_role.is_default() else gm_role.id
            if gm_role and settings.gm_role:
                await appointments.note_new_role(db, call.referee.games.values(), call.actor.channel)
            if text_only is not None:
                settings.text_only = text_only
            await guild.save_settings(db, settings)
    role = f"<@&{settings.gm_role}>" if settings.gm_role else "none"
    who = (
        "Only that role, and people with Manage Server, can run battles and change the library."
        if settings.gm_role
        else "Anyone can run a battle, and add to the library. Set `gm_role` to keep both to one role."
    )
    await call.say(f"**GM role:** {role}. {who}\n**Pictures:** {'off' if settings.text_only else 'on'}")
    if gm_role and settings.gm_role:
        told = f"{escape(call.actor.name)} made {role} this server's GM role."
        await announce(
            call, Screen([f"{told} It runs every campaign, and can open every character's sheet."])
        )


@FEATURE.command(
    "setup pings", "Choose whether the bot pings you when play is waiting on you", who=allow.anyone
)
async def pings(call: Call, on: Annotated[bool, Param("True to be pinged, False not to be")]) -> None:
    async with call.db() as db:
        await members.set_pings(db, call.user, on)
    await call.say(
        "I will ping you when play is waiting on you." if on else "I will not ping you in this server."
    )


@FEATURE.command(
    "privacy export", "Get a file of all that is stored about you in this server", who=allow.anyone
)
async def export(call: Call) -> None:
    async with call.db() as db:
        mains = {
            kind: (await directory.by_key(db, game, MAIN)).name
            for game in call.referee.games.values()
            for kind in game.keeping.kinds
        }
        data = await members.export(
            db, call.user, mains, await timekeeping.personal(db, call.referee.games, call.user)
        )
        art = await of_member(db, call.user)
    upload, parts = await pictures.export(call, "my-data.json", data, LARGEST_FILE, art)
    await call.say("This is all that I store about you in this server.", upload)
    await pictures.send_parts(call, parts)


@FEATURE.command("privacy forget", "Erase all that is stored about you in this server", who=allow.anyone)
async def forget(call: Call) -> None:
    text = (
        "This erases your id, your name and all that you have saved, uploaded or deleted in this server."
        " There is no undo. Battles go on with your seats open, and games as if you had resigned."
        " Their records keep the moves and any words that you typed, without your characters' names."
        " Journals lose what you wrote or called for, and your characters' rolls and rewards."
        " Library entries that others can read stay, without your name."
    )
    await call.show(Screen([text, [Button("Forget me", Control(Verb.FORGET), ButtonStyle.danger)]], RED))


@FEATURE.handles(Verb.FORGET, who=allow.anyone)
async def _forget(call: Call, _: Control) -> None:
    async with call.db() as db:
        named = await members.names_in_channels(db, call.user)
    erased = await call.referee.forget(call.guild, call.user)
    call.bot.timekeeper.nudge(call.guild)
    stuck = " ".join(f"<#{thread}>" for thread in await threads.unname(call, named))
    stuck = stuck and f"Discord would not let me take your name off these. Ask a moderator to: {stuck}"
    if erased:
        await call.say("You are forgotten in this server.", stuck)
        return
    call.bot.purges_due[call.guild] = 0
    await call.say(
        "You are forgotten in this server. Another program, such as a backup, is reading its file just now:"
        " the last traces on disk go within seconds of its finishing.",
        stuck,
    )
