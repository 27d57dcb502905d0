"""The first screen of /empire."""

from bot.narration.english import lines
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.space_empires.empire import colonies, holdings, rivals, roster
from cogs.space_empires.empire.game import screen as game
from cogs.space_empires.empire.screens import PanelVerb, SectionMaker
from cogs.space_empires.own_empire import look
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Screen

FEATURE = Feature()

SECTIONS: tuple[SectionMaker, ...] = (
    # From the top of the screen down.
    game.section,
    roster.section,
    colonies.section,
    holdings.section,
    rivals.section,
)


@FEATURE.command("empire", "Space Empires: all that your empire has, in private", who=allow.anyone)
async def empire(call: Call) -> None:
    await _home(call, Control(PanelVerb.HOME))


@FEATURE.handles(PanelVerb.HOME, who=allow.anyone)
async def _home(call: Call, _: Control) -> None:
    own = await look(call)
    sections = [await make(call, own) for make in SECTIONS]
    text = lines("### Your empire", *(section.text for section in sections))
    await call.show(Screen([text, [button for one in sections for button in one.buttons]], BLUE))
