"""The help and the palette: two ways to read the table of actions, and the typed commands."""

from collections.abc import Iterator, Sequence
from functools import cache

from tracker.ui.fight.actions import KeyAction, PartialCommand
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.blocks import beside, block
from tracker.ui.kit.dialogs import Picker, ScrollPage
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import key_label
from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, wrap
from tracker.ui.preferences import config_path

_KEY_WIDTH = 8
_COLUMN = 58
_AT_A_PROMPT = (
    ("a to z", "The fighter with that letter. A capital marks one of several"),
    ("1 to 9", "That option; or type to search"),
    ("Enter", "The option marked ▸, or the number typed. Alone, it rolls a real die"),
    ("Bksp", "Back one answer"),
    ("Esc", "Leave the prompt, or any screen"),
)


def help_page(page: FightPage) -> ScrollPage:
    @cache
    def rows(width: int) -> Sequence[Textlike]:
        columns = max(1, width // _COLUMN)
        keys = list(_keys(page, width // columns - 2))
        tall = -(-len(keys) // columns)
        parts = (block(keys[at : at + tall], width // columns, tall) for at in range(0, len(keys), tall))
        rebinding = f"Keys can be changed in {config_path()}"
        return [*beside(*parts), *wrap(Styled(rebinding, "dim"), width), "", *_commands(page, width)]

    return ScrollPage("Keys and commands", rows)


def palette_page(page: FightPage) -> Picker[KeyAction]:
    actions = list(page.keymap.actions.values())
    plain_orders = {
        a.does.command for a in actions if isinstance(a.does, PartialCommand) and not a.does.words
    }
    for command in page.table.battle.system.commands:
        if command.name not in plain_orders:
            asks = [param.name for param in command.params if not param.keyword]
            actions.append(
                KeyAction("", "", command.name, PartialCommand(command.name, asks=asks), group="Commands")
            )
    groups = list(dict.fromkeys(action.group for action in actions))
    items = [
        Item(action, action.id.replace("_", " ") or action.label, _help(page, action), action.group, mark)
        for action in sorted(actions, key=lambda action: groups.index(action.group))
        for key in [page.keymap.keys.get(action.id)]
        for mark in [Styled(key_label(key), "key") if key else None]
    ]
    return Picker("Every action and command", items, page.perform)


def _help(page: FightPage, action: KeyAction) -> str:
    if action.help or not isinstance(action.does, PartialCommand):
        return action.help or action.label
    return page.table.battle.system.commands[action.does.command].help


def _keys(page: FightPage, width: int) -> Iterator[Line]:
    groups: dict[str, list[tuple[str, str]]] = {"Play": []}
    if digits := page.system_screen.digit_help():
        groups["Play"].append(("1 to 9", digits))
    for action in sorted(page.keymap.actions.values(), key=lambda action: action.id != "next"):
        if key := page.keymap.keys[action.id]:
            groups.setdefault(action.group, []).append((key_label(key), _help(page, action)))
    for group, pairs in (groups | {"At a prompt": list(_AT_A_PROMPT)}).items():
        yield line(Styled(group, "heading"))
        for key, does in pairs:
            yield from wrap([fit(Styled(key, "key"), _KEY_WIDTH), does], width, _KEY_WIDTH)
        yield []


def _commands(page: FightPage, width: int) -> Iterator[Line]:
    yield line(Styled("Typed commands", "heading"))
    told = [(command.usage, command.help) for command in page.table.battle.system.commands]
    for usage, does in sorted([*told, ("force COMMAND", "Do what the rules refused")]):
        yield from wrap([Styled(f"{usage:<28}  ", "entry"), does], width, 30)
