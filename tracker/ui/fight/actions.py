"""The one table of what keys do. It feeds the keys, the footer, the palette and the help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.engine.core.view import FighterView
from tracker.ui.fight.frame import Frame


@dataclass(frozen=True, slots=True)
class PartialCommand:
    """A typed command, as far as it is known. The prompt line asks for the rest."""

    command: str
    #: Its first arguments: fighters, or words quoted as they would be typed. ME is the selected fighter.
    words: Sequence[str | FighterView] = ()
    #: The optional params to ask for too, each by its keyword or else its name.
    asks: Sequence[str] = ()
    #: The keyword that a digit gives a value to, when it is pressed in place of a fighter's letter.
    digit_for: str = ""


ME = "<selected>"


@dataclass(frozen=True, slots=True)
class Action:
    #: Its name in the config file.
    id: str
    key: str
    #: A word or two, for the footer.
    label: str
    #: A command; or what makes one from the frame; or the name of a function in `app_actions.py`.
    does: PartialCommand | Callable[[Frame[Any]], PartialCommand | None] | str
    #: For the help and the palette. A command has its own, which serves if this is empty.
    help: str = ""
    group: str = "Play"
    #: When the footer shows it.
    shown: Callable[[Frame[Any]], bool] = field(default=lambda frame: False)


def always(frame: Frame[Any]) -> bool:
    return True


def in_play(frame: Frame[Any]) -> bool:
    return bool(frame.view.under_way)


def in_setup(frame: Frame[Any]) -> bool:
    return frame.view.phase == "setup" and not frame.view.result


def _over(frame: Frame[Any]) -> bool:
    return frame.view.result is not None or frame.view.camp


def _rewarding(frame: Frame[Any]) -> bool:
    return bool(frame.view.camp or frame.view.offer)


def _switch_dice(frame: Frame[Any]) -> PartialCommand | None:
    fighter = frame.selected
    return PartialCommand("set", [ME, "dice", "app" if fighter.real_dice else "real"]) if fighter else None


_FIX, _WHO, _TALK, _LOOK, _APP = "Correct", "Fighters", "Table talk", "Look", "App"
SHARED = (
    Action("next", "space", "step", PartialCommand("next")),
    Action("die", ",", "one die", PartialCommand("die")),
    Action("round", ">", "round", PartialCommand("round")),
    Action("menu", ".", "menu", "action_menu", "All that the selected fighter can do now, in one menu"),
    Action("auto", "e", "enemies", PartialCommand("auto")),
    Action("end", "E", "end", PartialCommand("end", asks=["SIDE"])),
    Action("rest", "Z", "rest", PartialCommand("rest"), shown=lambda frame: frame.view.camp),
    Action("undo", "u", "undo", PartialCommand("undo"), group=_FIX, shown=always),
    Action("redo", "U", "redo", PartialCommand("redo"), group=_FIX),
    Action("damage", "d", "damage", PartialCommand("damage"), group=_FIX, shown=in_play),
    Action("heal", "h", "heal", PartialCommand("heal"), group=_FIX, shown=in_play),
    Action("status", "s", "status", PartialCommand("status"), group=_FIX),
    Action("cure", "c", "cure", PartialCommand("cure", asks=["STATUS"]), group=_FIX),
    Action("set", "=", "set", PartialCommand("set"), group=_FIX),
    Action("force", "!", "force", "force", "Do what the rules have just refused", _FIX),
    Action("reroll", "ctrl+r", "reroll", PartialCommand("reroll"), group=_FIX),
    Action("rules", "R", "rules", "rules", "See and change the rules' switches", _FIX),
    Action("previous_fighter", "up", "select", "select_previous", "Select the fighter above", _WHO),
    Action("next_fighter", "down", "select", "select_next", "Select the fighter below", _WHO),
    Action("gear", "G", "gear", "gear", "Change the selected fighter's gear or deck", _WHO, in_setup),
    Action(
        "reward",
        "%",
        "reward",
        "reward",
        "Give the party a card, a Key Page or gear to own",
        _WHO,
        _rewarding,
    ),
    Action("real_dice", "D", "real dice", _switch_dice, "Real dice on or off for the selected fighter", _WHO),
    Action("add", "+", "add", "reinforce", "Bring in a reinforcement", _WHO, in_setup),
    Action("remove", "-", "remove", PartialCommand("remove"), group=_WHO),
    Action("order", "o", "order", PartialCommand("order"), group=_WHO),
    Action("hide", "H", "hide", PartialCommand("hide"), "Keep a fighter from the players", _WHO),
    Action("reveal", "V", "reveal", PartialCommand("reveal"), group=_WHO),
    Action("tag", "t", "tag", PartialCommand("tag"), group=_TALK),
    Action("untag", "T", "untag", PartialCommand("untag", asks=["TEXT"]), group=_TALK),
    Action("secret", "", "secret", PartialCommand("secret"), group=_TALK),
    Action("dice", "r", "roll", PartialCommand("dice"), group=_TALK),
    Action("note", "n", "note", PartialCommand("note"), group=_TALK),
    Action("say", "N", "say", PartialCommand("say"), group=_TALK),
    Action(
        "copy_round",
        "y",
        "copy",
        "copy_round",
        "Copy the round for a chat; again for its next part",
        _TALK,
        _over,
    ),
    Action("copy_hand", "Y", "copy hand", "copy_hand", "Copy the selected fighter's hand for a chat", _TALK),
    Action("sheet", "i", "sheet", "sheet", "The selected fighter's sheet", _LOOK, always),
    Action("coming", "#", "to come", "coming", "All that the encounter still has in store", _LOOK),
    Action("players", "v", "players", "players_view", "The players' view, and back", _LOOK, always),
    Action(
        "serve",
        "&",
        "seats",
        "serve",
        "Open the table to phones and a TV; its links and seats",
        _LOOK,
        in_setup,
    ),
    Action("history", "/", "history", "history", "Search the log, and jump to any step", _LOOK),
    Action("log_back", "pageup", "log", "log_back", "Scroll the log back", _LOOK),
    Action("log_on", "pagedown", "log", "log_on", "Scroll the log on", _LOOK),
    Action("party", "P", "party", "party_sheet", "The party's sheet, as it is between fights", _LOOK),
    Action("command", ":", "command", "command_line", "Type a command", _APP, always),
    Action("palette", "ctrl+p", "palette", "palette", "Search every action and command", _APP),
    Action("save_as", "ctrl+s", "save as", "save_as", "Go on in a new save", _APP),
    Action("open", "ctrl+o", "open", "open_another", "Open another fight", _APP, _over),
    Action("theme", "ctrl+t", "theme", "theme", "Choose a theme", _APP),
    Action("quit", "q", "quit", "quit", "Quit; the fight is saved already", _APP, _over),
    Action("help", "?", "help", "help", "Every key and command", _APP, always),
)
