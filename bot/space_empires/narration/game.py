"""The game's board, pings and public posts, as Markdown. None holds a secret."""

from collections.abc import Container, Iterable

from bot.narration.english import agree, count, joined, label, lines, listing
from bot.narration.markdown import escape
from bot.rules.core.dice import commitment
from bot.space_empires.economy.clock import Clock, GameStage, Motion
from bot.space_empires.economy.game.state import CampaignGame, GameNews, Notice, is_forgotten
from bot.space_empires.economy.game.timing import MOST_MISSED, voters
from bot.space_empires.economy.model.books import Options
from bot.space_empires.economy.model.limits import MOST_PHASES, MOST_PLAYERS

OPTIONS = {
    "experience": ("Ship experience", "Groups are promoted in battle (rule 37)"),
    "facilities": ("Facilities", "Research is paid in RP (rule 36)"),
    "logistics": ("Logistic Centers", "With Facilities: maintenance and bids are paid in LP (rule 36.5)"),
    "gearing": ("Research gearing", "Spending on research can only rise by steps (rule 32)"),
    "unpredictable": ("Unpredictable research", "Tech is funded with grants, which are rolled (rule 33)"),
    "instant_upgrades": ("Instant upgrades", "Every ship has the latest tech (rule 30)"),
    "nebula_mining": ("Nebula mining", "Miners harvest Nebulae, with Terraforming 2 (rule 34)"),
    "reaction_movement": ("Reaction movement", "Exploration 2 can be researched"),
    "aliens": ("Non-Player Aliens", "An Alien Technology is free"),
    "fixed_teams": ("Fixed teams", "Three or more players can capture tech (rules 19.5.1 and 21.13.7)"),
}
"""Each field of `Options`, with its name and what it does."""
SEAL_DIGITS = 16


def names(clock: Clock, ids: Iterable[int]) -> str:
    return listing(label(clock.name(id)) for id in ids)


def deadline(hours: int) -> str:
    return f"{count(hours, 'hour')} for each move, sheet and choice in battle" if hours else "none"


def rules(options: Options) -> str:
    played = listing(name for field, (name, _) in OPTIONS.items() if getattr(options, field))
    return f"**Optional rules**: {played or 'none'}"


def terms(options: Options, hours: int) -> str:
    return lines(rules(options), f"**Deadline**: {deadline(hours)}")


def moment(clock: Clock) -> str:
    """Return where the game stands, in plain text."""
    match clock.stage:
        case GameStage.JOINING:
            return "Waiting for players"
        case GameStage.ENDED:
            return "The game has ended"
        case GameStage.ECONOMY:
            return f"Economic Phase {clock.phase}"
        case GameStage.CHOOSING:
            return f"After Economic Phase {clock.phase - 1}"
    ahead = f"before Economic Phase {clock.phase}" if clock.phase <= MOST_PHASES else "after the last phase"
    return f"Turn {clock.game_turn}, the {('first', 'second', 'last')[clock.turn - 1]} {ahead}"


def motion(clock: Clock, what: Motion) -> str:
    return (
        "end the game and open the books"
        if what is Motion.END
        else f"reopen Economic Phase {clock.phase - 1}"
    )


def _seats(clock: Clock) -> str:
    match clock.stage:
        case GameStage.JOINING:
            seated = (f"{at}. {label(one.name)}" for at, one in enumerate(clock.players, 1))
            return lines(
                *seated, f"-# Up to {MOST_PLAYERS} can join. When it ends, all their books are opened."
            )
        case GameStage.ENDED:
            return f"Played by {names(clock, (one.id for one in clock.players))}."
        case GameStage.ECONOMY:
            return lines(
                f"⏳ Waiting for **{names(clock, clock.waiting)}**",
                clock.handed_in and f"✅ Handed in: {names(clock, clock.handed_in)}",
            )
        case GameStage.CHOOSING:
            return f"▶ **{names(clock, clock.waiting)}** won the bid, and picks who goes first"
    order = " › ".join(label(clock.name(id)) for id in clock.order if id in clock.remaining)
    return f"▶ **{names(clock, clock.waiting)}** to move\nOrder: {order}"


def _time(game: CampaignGame, hours: int) -> str:
    if game.due_at:
        due = int(game.due_at)
        then = {GameStage.ECONOMY: "a missing sheet buys nothing", GameStage.CHOOSING: "they go first"}
        after = then.get(game.clock.stage, "the move passes on")
        return f"-# Deadline ({hours} h): <t:{due}:f>, <t:{due}:R>. Then {after}."
    if hours and game.missed >= MOST_MISSED:
        return f"-# The deadline ({hours} h) has stopped until a player acts."
    return f"-# Deadline: {hours} h, once the board is up." if hours else "-# No deadline."


def board(game: CampaignGame, title: str, options: Options, hours: int) -> str:
    clock = game.clock
    vote = clock.vote and (
        f"🗳️ {names(clock, clock.vote.agreed)} would **{motion(clock, clock.vote.motion)}**."
        f" Still to agree: {names(clock, voters(clock))}."
    )
    if clock.is_won:
        vote = (
            f"🏆 **{names(clock, clock.remaining)}** is the last player left. **Agree** to"
            f" {motion(clock, Motion.END)}, or **Decline** to play on alone."
        )
    return lines(
        f"### {label(title)}",
        f"**{moment(clock)}**",
        not clock.is_won and _seats(clock),
        vote,
        clock.stage is GameStage.JOINING and terms(options, hours),
        game.running and not (game.paused or clock.is_won) and _time(game, hours),
    )


def ping(game: CampaignGame, title: str, quiet: Container[int]) -> tuple[str, list[int]]:
    """Return plain content for a lock screen, and whom it names. A game of one needs no pings."""
    clock, reminder = game.clock, game.posting.reminder
    wants = {
        GameStage.MOVING: f"your move in turn {clock.game_turn}",
        GameStage.ECONOMY: f"your sheet for Economic Phase {clock.phase}",
        GameStage.CHOOSING: "your pick of who goes first",
    }
    asked = {} if clock.is_won else {wants.get(clock.stage, ""): clock.waiting}
    if clock.vote:
        asked[f"your vote to {motion(clock, clock.vote.motion)}"] = voters(clock)
    rows, users = [], []
    for phrase, ids in asked.items():
        if people := [id for id in ids if id not in quiet and not is_forgotten(id)]:
            opening = f"⌛ {escape(title)} · still waiting" if reminder else f"🚀 {escape(title)} · waiting"
            rows.append(f"{opening} for {phrase}: {' '.join(f'<@{id}>' for id in people)}")
            users += people
    due = game.due_at and f"-# Time is up <t:{int(game.due_at)}:R>."
    return lines(*rows, due), sorted(set(users)) if reminder or clock.vote or clock.remaining[1:] else []


def _closed(clock: Clock, told: Notice) -> str:
    rows = (
        f"- {label(clock.name(one.player))}{' handed in no sheet' if one.missed else f' bid {one.bid}'}"
        for one in told.results
    )
    best = [one for one in told.results if one.bid == max(other.bid for other in told.results)]
    tie = ", as the earliest in the order of those tied" if len(best) > 1 else ""
    seals = (f"{label(clock.name(one.player))} `{one.seal[:SEAL_DIGITS]}`" for one in told.results)
    return lines(
        f"### Economic Phase {told.figure} has closed",
        *rows,
        f"**{names(clock, told.who)}** wins the bid{tie}.",
        "Colonies have grown, and new ships are in the rosters.",
        f"-# The sheets' seals: {', '.join(seals)}",
    )


def notice(game: CampaignGame, told: Notice) -> str:
    clock, who = game.clock, names(game.clock, told.who)
    sealed = f"-# The sheets' dice are sealed: `{commitment(game.secret)}`"
    match told.news:
        case GameNews.BEGUN:
            return f"### The game has begun\nYour Groups, colonies and sheet are in `/empire`.\n{sealed}"
        case GameNews.RESUMED:
            afresh = who and f"{who} {agree(len(told.who), 'starts', 'start')} new books."
            return joined("The game goes on here, from a file.", afresh, by=" ") + f"\n{sealed}"
        case GameNews.CLOSED:
            return _closed(clock, told)
        case GameNews.MOVE_MISSED:
            return f"Time is up for {who}, so the move passes on."
        case GameNews.CHOICE_MISSED:
            return f"Time is up for {who} to pick, so they go first."
        case GameNews.RESIGNED:
            return f"{who} has resigned."
        case GameNews.REMOVED:
            return f"An organiser has taken {who} out of the game. Those books will stay shut."
        case GameNews.DECLINED:
            return f"{who} declined, so the vote is over."
        case GameNews.REOPENED:
            return f"Economic Phase {told.figure} is open again. Each sheet is as it was, with its dice."
        case GameNews.NOT_REOPENED:
            return (
                f"Economic Phase {told.figure} cannot be reopened: something that it gave has since been"
                " changed, spent or lost. Put things right with an adjustment."
            )
        case GameNews.DEADLINE:
            return f"The deadline is now {deadline(told.figure)}."
        case GameNews.ENDED:
            opened = f"The books of {names(clock, (one.player for one in game.finals))} are open to all."
            secret = game.secret and f"-# The secret of the sheets' dice: `{game.secret.hex()}`"
            return lines("### The game has ended", game.finals and opened, secret)
