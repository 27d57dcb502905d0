"""The controls that lead from one of the game's screens to another. Each has its campaign's key as `ref`."""

from enum import StrEnum

from bot.store.campaigns import Campaign
from cogs.ui.controls import Control
from cogs.ui.layout import Button


class GameVerb(StrEnum):
    SHOW = "game"
    SET_UP = "game.new"
    CALL_OFF = "game.off"
    JOIN = "game.join"
    LEAVE = "game.leave"
    ARRANGE = "game.arrange"
    BEGIN = "game.begin"
    START_FORM = "game.start"
    AFRESH = "game.afresh"
    RULES_FORM = "game.rules"
    PASS = "game.pass"
    FIRST = "game.first"
    ASK = "game.ask"
    AGREE = "game.agree"
    DECLINE = "game.decline"
    REPOST = "game.repost"
    RESUME = "game.resume"
    ASK_REMOVE = "game.ask-remove"
    OPEN_BOOKS = "game.open-books"
    SHEET = "game.sheet"
    BOOKS = "game.books"
    CORRECT_FORM = "game.books.correct"
    INCOME = "game.income"


def to(verb: StrEnum, campaign: Campaign, **more: object) -> Control:
    return Control(verb, ref=campaign.key).but(**more)


def back(verb: GameVerb, control: Control, label: str = "Back") -> Button:
    return Button(label, Control(verb, ref=control.ref))
