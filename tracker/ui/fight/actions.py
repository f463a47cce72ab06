"""The one table of what keys do. It feeds the keys, the footer, the palette and the help."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.engine.core.view import FighterView
from tracker.ui.fight.frame import Frame


class PartialCommand(NamedTuple):
    """A typed command, as far as it is known. The prompt line asks for the rest."""

    command: str
    #: Its first arguments: fighters, or words quoted as they would be typed. ME is the selected fighter.
    words: Sequence[str | FighterView] = ()
    #: The optional params to ask for too, each by its keyword or else its name.
    asks: Sequence[str] = ()
    #: The keyword that a digit gives a value to, when it is pressed in place of a fighter's letter.
    digit_for: str = ""


ME = "<selected>"


class KeyAction(NamedTuple):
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
    shown: Callable[[Frame[Any]], bool] = lambda frame: False


def always(frame: Frame[Any]) -> bool:
    return True


def in_play(frame: Frame[Any]) -> bool:
    return bool(frame.view.under_way)


def in_setup(frame: Frame[Any]) -> bool:
    return frame.view.phase == "setup" and not frame.view.result


def _over(frame: Frame[Any]) -> bool:
    return frame.view.result is not None or frame.view.camp


def _equipping(frame: Frame[Any]) -> bool:
    return in_setup(frame) or bool(frame.view.result and frame.view.has_party)


def _rewarding(frame: Frame[Any]) -> bool:
    return bool(frame.view.camp or frame.view.offer)


def _switch_dice(frame: Frame[Any]) -> PartialCommand | None:
    fighter = frame.selected
    return PartialCommand("set", [ME, "dice", "app" if fighter.real_dice else "real"]) if fighter else None


_FIX, _WHO, _TALK, _LOOK, _APP = "Correct", "Fighters", "Table talk", "Look", "App"
SHARED = (
    KeyAction("next", "space", "step", PartialCommand("next")),
    KeyAction("die", ",", "one die", PartialCommand("die")),
    KeyAction("round", ">", "round", PartialCommand("round")),
    KeyAction("menu", ".", "menu", "action_menu", "All that the selected fighter can do now, in one menu"),
    KeyAction("auto", "e", "enemies", PartialCommand("auto")),
    KeyAction("end", "E", "end", PartialCommand("end", asks=["SIDE"])),
    KeyAction("rest", "Z", "rest", PartialCommand("rest"), shown=lambda frame: frame.view.camp),
    KeyAction("undo", "u", "undo", PartialCommand("undo"), group=_FIX, shown=always),
    KeyAction("redo", "U", "redo", PartialCommand("redo"), group=_FIX),
    KeyAction("damage", "d", "damage", PartialCommand("damage"), group=_FIX, shown=in_play),
    KeyAction("heal", "h", "heal", PartialCommand("heal"), group=_FIX, shown=in_play),
    KeyAction("status", "s", "status", PartialCommand("status"), group=_FIX),
    KeyAction("cure", "c", "cure", PartialCommand("cure", asks=["STATUS"]), group=_FIX),
    KeyAction("set", "=", "set", PartialCommand("set"), group=_FIX),
    KeyAction("force", "!", "force", "force", "Do what the rules have just refused", _FIX),
    KeyAction("reroll", "ctrl+r", "reroll", PartialCommand("reroll"), group=_FIX),
    KeyAction("rules", "R", "rules", "rules", "See and change the rules' switches", _FIX),
    KeyAction("previous_fighter", "up", "select", "select_previous", "Select the fighter above", _WHO),
    KeyAction("next_fighter", "down", "select", "select_next", "Select the fighter below", _WHO),
    KeyAction("gear", "G", "gear", "gear", "Change the selected fighter's gear or deck", _WHO, _equipping),
    KeyAction(
        "reward",
        "%",
        "reward",
        "reward",
        "Give the party a card, a Key Page or gear to own",
        _WHO,
        _rewarding,
    ),
    KeyAction(
        "real_dice", "D", "real dice", _switch_dice, "Real dice on or off for the selected fighter", _WHO
    ),
    KeyAction("add", "+", "add", "reinforce", "Bring in a reinforcement", _WHO, in_setup),
    KeyAction("remove", "-", "remove", PartialCommand("remove"), group=_WHO),
    KeyAction("order", "o", "order", PartialCommand("order"), group=_WHO),
    KeyAction("hide", "H", "hide", PartialCommand("hide"), "Keep a fighter from the players", _WHO),
    KeyAction("reveal", "V", "reveal", PartialCommand("reveal"), group=_WHO),
    KeyAction("tag", "t", "tag", PartialCommand("tag"), group=_TALK),
    KeyAction("untag", "T", "untag", PartialCommand("untag", asks=["TEXT"]), group=_TALK),
    KeyAction("secret", "", "secret", PartialCommand("secret"), group=_TALK),
    KeyAction("dice", "r", "roll", PartialCommand("dice"), group=_TALK),
    KeyAction("note", "n", "note", PartialCommand("note"), group=_TALK),
    KeyAction("say", "N", "say", PartialCommand("say"), group=_TALK),
    KeyAction(
        "copy_round",
        "y",
        "copy",
        "copy_round",
        "Copy the round for a chat; again for its next part",
        _TALK,
        _over,
    ),
    KeyAction(
        "copy_hand", "Y", "copy hand", "copy_hand", "Copy the selected fighter's hand for a chat", _TALK
    ),
    KeyAction("sheet", "i", "sheet", "sheet", "The selected fighter's sheet", _LOOK, always),
    KeyAction("coming", "#", "to come", "coming", "All that the encounter still has in store", _LOOK),
    KeyAction("players", "v", "players", "players_view", "The players' view, and back", _LOOK, always),
    KeyAction(
        "serve",
        "&",
        "seats",
        "serve",
        "Open the table to phones and a TV; its links and seats",
        _LOOK,
        in_setup,
    ),
    KeyAction("history", "/", "history", "history", "Search the log, and jump to any step", _LOOK),
    KeyAction("log_back", "pageup", "log", "log_back", "Scroll the log back", _LOOK),
    KeyAction("log_on", "pagedown", "log", "log_on", "Scroll the log on", _LOOK),
    KeyAction("party", "P", "party", "party_sheet", "The party's sheet, as it is between fights", _LOOK),
    KeyAction("command", ":", "command", "command_line", "Type a command", _APP, always),
    KeyAction("palette", "ctrl+p", "palette", "palette", "Search every action and command", _APP),
    KeyAction("save_as", "ctrl+s", "save as", "save_as", "Go on in a new save", _APP),
    KeyAction("open", "ctrl+o", "open", "open_another", "Open another fight", _APP, _over),
    KeyAction("theme", "ctrl+t", "theme", "theme", "Choose a theme", _APP),
    KeyAction("quit", "q", "quit", "quit", "Quit; the fight is saved already", _APP, _over),
    KeyAction("help", "?", "help", "help", "Every key and command", _APP, always),
)
