"""A server with every kind of person and every kind of secret. A new secret goes in `SECRETS`."""

from collections.abc import Callable
from typing import NamedTuple

from bot.games import GAMES
from tests.cogs.empire import games
from tests.cogs.empire.empires import give_roster
from tests.cogs.sheets import form
from tests.render.paintings import face, saved

CHANNELS = ("lobby", "fight", "ship")
PEOPLE = {
    "owner": ("fight", "ship"),
    "rival": ("fight", "raid"),
    "ally": ("lobby", "fight"),
    "referee": ("lobby", "fight"),
    "battle_gm": ("ship",),
    "campaign_gm": ("ship",),
    "manager": CHANNELS,
    "stranger": (*CHANNELS, "raid"),
}
"""Each with the channels in which they are tried. In the others they are one more stranger, or side."""


class Secret(NamedTuple):
    known_to: set[str]
    values: tuple[str, str]
    """What it is on each of the two servers."""
    plant: Callable | None = None
    """An `async (server, value)` that saves it, unless `Server.open` uses it. It may return the replies
    that its owner got, whose controls everyone else then tries."""
    shown_by: tuple = ()
    """A channel, a command, its options and any buttons, with which someone in `known_to` sees it."""


def command(person, name, option, /, **options):
    async def plant(server, value):
        return [await server.slash(person, name, **{option: value}, **options)]

    return plant


async def notes(server, value):
    sheet = await server.slash("owner", "crew add", character="Kael", name="Wren")
    return [await form(server.club, server.people["owner"], sheet, "About", notes=value)]


async def _journal(server):
    shown = await server.slash("campaign_gm", "campaign show", campaign="Burn Bryte")
    return await server.club.tap(server.people["campaign_gm"], shown, "Journal")


async def gm_note(server, value):
    club, gm = server.club, server.people["campaign_gm"]
    noted = await form(club, gm, await _journal(server), "Add a GM note", text=value)
    return [noted, await club.pick(gm, noted, "GM note")]


async def aside(server, value):
    club, gm = server.club, server.people["campaign_gm"]
    offer = await club.slash(gm, "gm narrate", club.guild.create_text_channel("aside"))
    await form(club, gm, offer, "What happens", text=value)


async def gift(server, value):
    club, gm = server.club, server.people["campaign_gm"]
    sheet = await server.slash("campaign_gm", "crew equip", equipment=value, character="Wren")
    listed = await club.tap(gm, sheet, "Things")
    return [listed, await club.pick(gm, listed, value)]


async def tech(server, value):
    await server.slash("owner", "fleet tech", tech="attack", level=int(value))


async def roster(server, value):
    """BB#1 fights, so of it only the place is secret."""
    await give_roster(server.club, server.people["owner"], f"{value}, 6 BB#1")
    return [await server.slash("owner", "empire")]


async def sheet(server, value):
    """A game in its Economic Phase, in which nobody has handed in, so that no one move shows the bids."""
    club, lobby = server.club, server.channels["lobby"]
    owner, *others = (server.people[name] for name in ("owner", "rival", "referee"))
    host, rules = server.people["campaign_gm"], ["experience", "unpredictable"]
    await games.start(club, owner, *others, rules=rules, phase=1, channel=lobby, host=host)
    screen = await club.tap(owner, await games.order(club, owner, f"+40 CP found, {value}", lobby), "Roll")
    return [
        screen,
        await games.panel(club, owner, "Books", lobby),
        await games.panel(club, owner, channel=lobby),
    ]


async def prep(server, value):
    text = f"""game = "burn-bryte"
[[enemies]]
name = "{value}"
[[scenarios]]
name = "{value} hunt"
forces = [{{ name = "{value}" }}]"""
    return [await server.slash("campaign_gm", "library import", file=("prep.toml", text.encode()))]


def upload(person, entry, button):
    async def plant(server, value):
        await server.slash(
            person, "library import", file=("art.toml", f'game = "burn-bryte"\n{ART[entry]}'.encode())
        )
        panel = await server.slash(person, "library edit", entry=entry)
        picture = "art.png", saved(face(value, (30, 40)))
        replies = [await form(server.club, server.people[person], panel, button, picture=picture)]
        if "Save" in replies[0].labels:
            replies.append(await server.club.tap(server.people[person], replies[0], "Save"))
        return replies

    return plant


ART = {
    "Lurker": '[[enemies]]\nname = "Lurker"',
    "Lair": '[[sites]]\nname = "Lair"\nrooms = [{ name = "Pit", x = 0, y = 0 }]',
}
HEIST = """game = "burn-bryte"
[[scenarios]]
name = "heist"
forces = [
    {{ name = "Corsair", count = 3 }},
    {{ name = "{hidden}", hidden = true }},
    {{ name = "Lurker", hidden = true }},
]
objectives = [
    {{ kind = "survive", rounds = 5 }},
    {{ kind = "defeat", target = "Corsair", title = "{objective}", need = "optional", secret = true }},
]"""
HAND, EMPIRE, STATUS = (
    ("Self Destruct", "Heroic Ships"),
    ("lobby", "fleet show", {}),
    ("ship", "battle status", {}),
)
JOURNAL = ("lobby", "campaign show", {"campaign": "Burn Bryte"}, "Journal")

SECRETS = {
    "hand": Secret({"owner"}, HAND, command("owner", "fleet card", "card"), EMPIRE),
    "rival's hand": Secret({"rival"}, HAND, command("rival", "fleet card", "card"), EMPIRE),
    "hand of a player who left": Secret({"leaver"}, HAND, command("leaver", "fleet card", "card"), EMPIRE),
    "saved fleet": Secret(
        {"owner"}, ("5 BC", "2 DN"), command("owner", "fleet save", "fleet", name="Home"), EMPIRE
    ),
    "tech": Secret({"owner"}, ("1", "3"), tech, EMPIRE),
    "roster": Secret({"owner"}, ("Vega: DD#1 x3", "Deneb: CA#2 x5"), roster, ("lobby", "empire", {})),
    "sheet": Secret(
        {"owner"},
        ("bid 2, 1 grant for Move", "bid 7, 2 grants for Tactics"),
        sheet,
        ("lobby", "empire", {}),
    ),
    "unrevealed fleet": Secret({"owner"}, ("3 CA", "8 SC"), shown_by=("lobby", "act", {})),
    "notes": Secret({"owner", "campaign_gm"}, ("A spy", "A fan"), notes, ("ship", "crew show", {})),
    "a GM's gift": Secret({"owner", "campaign_gm"}, ("Letter", "Poison"), gift, ("ship", "crew show", {})),
    "GM note": Secret({"campaign_gm"}, ("Mara lies", "Mara dies"), gm_note, JOURNAL),
    "narration elsewhere": Secret({"campaign_gm", "manager"}, ("A whisper", "A scream"), aside, JOURNAL),
    "prep": Secret({"campaign_gm"}, ("Grub", "Moth"), prep, ("ship", "library list", {})),
    "hidden token": Secret({"battle_gm"}, ("Skiff", "Void wyrm"), shown_by=STATUS),
    "hidden token's portrait": Secret(
        {"battle_gm"},
        ("red", "teal"),
        upload("battle_gm", "Lurker", "Portrait"),
        ("ship", "library export", {"entry": "Lurker"}),
    ),
    "site's map": Secret(
        {"campaign_gm"},
        ("red", "teal"),
        upload("campaign_gm", "Lair", "Map picture"),
        ("ship", "library export", {"entry": "Lair"}),
    ),
    "secret objective": Secret({"battle_gm"}, ("Unmask the spy", "Steal the rose"), shown_by=STATUS),
}

GUESSES = {
    "seat": ["attacker", "gm"],
    "action": ["saved"],
    "character": ["Wren"],
    "scenario": ["heist", "Grub hunt"],
    "entry": ["heist", "Grub", "Lurker", "Lair"],
    "topic": ["Grub"],
    "name": ["Home"],
    "attacker": ["Home"],
    "groups": ["2 SC", "Vega"],
    "place": ["Vega"],
    "campaign": ["Space Empires 4X"],
}
"""By option, what someone who was after a secret would type."""


class Server:
    """Open battles: fleets that are still gathering, fleets that have met, a crew's, and two attacks."""

    def __init__(self, club, values):
        self.club, self.values = club, values
        self.people = {name: club.member(name) for name in (*PEOPLE, "leaver") if name != "manager"}
        self.people["manager"] = club.admin
        self.channels = {name: club.guild.create_text_channel(name) for name in (*CHANNELS, "raid")}
        self.private = []
        """Replies that went to the secrets' owners."""

    async def slash(self, person, command, channel="lobby", /, **options):
        return await self.club.slash(self.people[person], command, self.channels[channel], **options)

    async def open(self):
        for game in GAMES.values():
            await self.slash(
                "campaign_gm", "campaign gm", member=self.people["campaign_gm"], campaign=game.title
            )
        for name, secret in SECRETS.items():
            if secret.plant:
                replies = await secret.plant(self, self.values[name]) or ()
                self.private += [(channel, one) for one in replies for channel in CHANNELS]
        await self._called_off()
        await self._lobby()
        await self._fight()
        await self._ship()
        await self._raid()
        return self

    async def _start(self, gm, channel, ally):
        sides = {"attacker": self.people["owner"], "defender": self.people["rival"]}
        await self.slash(gm, "battle start", channel, **sides, attacker2=self.people[ally])

    async def _called_off(self):
        await self._start("referee", "lobby", "ally")
        await self.slash("owner", "act", action="fleet", text=self.values["unrevealed fleet"])
        await self.club.tap(self.people["referee"], await self.slash("referee", "battle end"), "Call it off")

    async def _lobby(self):
        """The ally has no fleet yet, so no one move can reveal the owner's."""
        await self._start("referee", "lobby", "ally")
        panel = await self.slash("owner", "act", action="fleet", text=self.values["unrevealed fleet"])
        self.private.append(("lobby", panel))

    async def _fight(self):
        """The rival is a GM too, and the ally has taken a seat that was left."""
        await self._start("referee", "fight", "leaver")
        await self.slash("referee", "gm seat cogm", "fight", member=self.people["rival"])
        for person in ("owner", "rival", "leaver"):
            await self.slash(
                person, "act", "fight", action="fleet", text="BB#1" if person == "owner" else "6 BB"
            )
            panel = await self.slash(person, "act", "fight", action="ready")
        await self.slash("leaver", "battle leave", "fight")
        await self.slash("ally", "battle join", "fight")
        self.private += [("fight", panel), ("fight", await self.slash("owner", "act", "fight"))]

    async def _raid(self):
        """The owner has entered a defence and has yet to fight, and their own attack waits its turn."""
        self.club.grant(create_public_threads=False)
        fleet, people = self.values["unrevealed fleet"], self.people
        await self.slash("rival", "attack", "raid", rival=people["owner"], groups="6 BB", place="Vega")
        panel = await self.slash("owner", "act", "raid", action="fleet", text=fleet)
        chooser = await self.club.tap(people["owner"], panel, "Pick my Groups")
        sent = await self.slash("owner", "attack", "raid", rival=people["rival"], groups=fleet, place="Sol")
        assert "waits its turn" in sent
        self.private += [("raid", reply) for reply in (panel, chooser, sent)]

    async def _ship(self):
        text = HEIST.format(hidden=self.values["hidden token"], objective=self.values["secret objective"])
        await self.slash("battle_gm", "library import", "ship", file=("heist.toml", text.encode()))
        await self.slash("battle_gm", "battle start", "ship", scenario="heist")
        for person in ("owner", "leaver"):
            await self.slash(person, "battle join", "ship")
        for label in ("Begin", "Declare enemy actions"):
            await self.club.tap(self.people["battle_gm"], self.club.board(self.channels["ship"]), label)
        self.private.append(("ship", await self.slash("battle_gm", "act", "ship")))


async def twins(club, differing):
    """Two servers that are alike but for these secrets."""
    return [
        await Server(
            place, {name: one.values[which and name in differing] for name, one in SECRETS.items()}
        ).open()
        for which, place in enumerate((club.another(), club.another()))
    ]
