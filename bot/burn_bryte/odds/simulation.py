"""How hard a Burn Bryte encounter is, found by letting the autopilot play it many times."""

from collections import Counter
from collections.abc import Iterable, Sequence
from time import monotonic

from msgspec import Struct

from bot.burn_bryte.rules.enums import WINS, Ending, Status
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.content import Library, Scenario
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.binding import in_play
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup import belongings, crew
from bot.burn_bryte.rules.setup.scenario import bring_ship, can_stand_in
from bot.odds.margin import margin_of
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import GM


class Estimate(Struct, frozen=True):
    """Everything but `plays` is a mean over them."""

    plays: int
    win_chance: float
    margin: float
    """Of `win_chance`, either way, at 95% confidence."""
    rounds: float
    """The round in which the battle ends."""
    mi_loss: float
    """From now to the end."""
    crew_down: float
    """Characters at 0 health at the end."""
    endings: dict[Ending, float]
    objectives: tuple[tuple[str, float], ...] = ()
    """The title of each, and how often it is met."""
    on_foot: bool = False


def estimate(view: View, plays: int, seed: int, seconds: float) -> Estimate:
    """Play from the GM's view up to `plays` times: at least once, and no more once `seconds` have passed."""
    if not view.crew:
        raise IllegalChoice(
            "There is no crew to measure the encounter against.", "Ask once someone has joined."
        )
    deadline, dice = monotonic() + seconds, FastDice(seed)
    endings: Counter[Ending] = Counter()
    met: Counter[int] = Counter()
    done = rounds = mi_loss = down = 0
    while not done or (done < plays and monotonic() < deadline):
        battle = RULES.assume(view)
        play_to_the_end(Play(battle, dice, None))
        assert battle.ending
        endings[battle.ending] += 1
        met.update([each.number for each in battle.objectives if each.status is Status.MET])
        done += 1
        rounds += battle.round
        mi_loss += view.ship.mi_health - battle.ship.mi_health
        down += len(battle.crew) - len(battle.standing)
    wins = sum(endings[ending] for ending in WINS)
    shares = {ending: count / done for ending, count in endings.most_common()}
    objectives = in_play(view)
    shares_met = tuple((wording.title(each.spec), met[each.number] / done) for each in objectives)
    means = rounds / done, mi_loss / done, down / done
    return Estimate(done, wins / done, margin_of(wins, done), *means, shares, shares_met, view.on_foot)


def combined(parts: Sequence[Estimate]) -> Estimate:
    """One estimate from several of the same view."""
    plays = sum(part.plays for part in parts)

    def mean(figures: Iterable[float]) -> float:
        return sum(figure * part.plays for figure, part in zip(figures, parts, strict=True)) / plays

    won = mean(part.win_chance for part in parts)
    endings = {each: mean(part.endings.get(each, 0) for part in parts) for each in Ending}
    return Estimate(
        plays,
        won,
        margin_of(round(won * plays), plays),
        mean(part.rounds for part in parts),
        mean(part.mi_loss for part in parts),
        mean(part.crew_down for part in parts),
        {each: share for each, share in sorted(endings.items(), key=lambda pair: -pair[1]) if share},
        tuple(
            (title, mean(part.objectives[index][1] for part in parts))
            for index, (title, _) in enumerate(parts[0].objectives)
        ),
        parts[0].on_foot,
    )


def opening_view(
    library: Library,
    scenario: Scenario,
    characters: int | Sequence[belongings.Character] = crew.USUAL_CREW,
    ship: belongings.Ship | None = None,
    least: int = 0,
) -> View:
    """The GM's view of a lobby: with these kept characters, or with ready-made ones up to that number.

    Ready-made ones also bring kept ones up to `least`. The ship has a key if it could stand in.
    """
    battle = RULES.start(library, scenario, None)
    play = Play(battle, FastDice(0), None)
    if ship and ship.mi_health and can_stand_in(battle, ship):
        bring_ship(play, ship, 0)
    if isinstance(characters, int):
        crew.fill(play, max(0, characters - len(battle.crew)))
    else:
        for character in characters:
            crew.join(play, character)
        crew.fill(play, max(0, least - len(battle.crew)))
    return RULES.view(battle, GM)
