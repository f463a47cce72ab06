"""From a terminal's bytes to the keys that were meant.

Textual's parser drops an Esc that comes just before another key, and of the kitty protocol it reads
neither the keypad nor where a key is on the keyboard. So those are read here, and it gets the rest.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from time import monotonic

from textual import constants, events
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

from tracker.ui.layouts import is_other_script, latin_key, shifted

#: Adds "report alternate keys" to the flags of https://sw.kovidgoyal.net/kitty/keyboard-protocol/
REPORT_BASE_LAYOUT = "\x1b[=4;2u"
_ESC = "\x1b"
_SEQUENCE = re.compile(
    r"\x1b(?:\[M...|\[\[[A-E]|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[0-9]?[A-DFHMP-Sa-dj-y])", re.S
)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]{0,64}[ -/]?|O[0-9]?)?", re.S)
_KITTY = re.compile(r"\x1b\[(\d{1,7})(?::(\d{0,7})(?::(\d{0,7}))?)?(?:;(\d{0,3})(?::\d)?(?:;([\d:]*))?)?u")
#: How terminals with no better way send these. Esc and then `b` looks the same, so they count only
#: when they arrive alone.
_ALT_KEYS = {
    "\x1bb": "alt+b",
    "\x1bf": "alt+f",
    "\x1b\x7f": "alt+backspace",
    "\x1b\x1b[D": "alt+left",
    "\x1b\x1b[C": "alt+right",
}
_KEYPAD = dict(enumerate("0123456789./*-+", 57399)) | {57415: "=", 57416: ","}
#: Keys that mean nothing alone: Caps Lock, Scroll Lock, Num Lock, and Shift and its like.
_SILENT = {57358, 57359, 57360, *range(57441, 57455)}
#: What these are in every other terminal.
CONTROL_ALIASES = {"ctrl+m": "enter", "ctrl+i": "tab", "ctrl+h": "backspace", "ctrl+[": "escape"}
_SHIFT, _ALT, _CTRL, _SUPER, _CAPS_LOCK = 1, 2, 4, 8, 64


class PlacedKey(events.Key):
    """A character, from a terminal that also says what its key types on a US keyboard."""

    def __init__(self, character: str, latin: str) -> None:
        super().__init__(character, character)
        self.latin = latin


class KeyParser(XTermParser):
    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        #: The start of a sequence whose end has not come, or of a paste.
        self._held = ""
        self._held_at = 0.0

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            return super().feed(data)
        if data in _ALT_KEYS and not self._held:
            return [events.Key(_ALT_KEYS[data], None)]
        text, self._held, self._held_at = self._held + data, "", monotonic()
        return list(self._read(text))

    def tick(self) -> Iterable[Message]:
        waited = monotonic() - self._held_at >= constants.ESCAPE_DELAY
        if not (self._held and waited) or self._held.startswith(BRACKETED_PASTE_START):
            return super().tick()
        rest, self._held = self._held[1:], ""
        return [events.Key("escape", _ESC), *self._read(rest)]

    def _read(self, text: str) -> Iterator[Message]:
        at = 0
        while at < len(text):
            if text.startswith(BRACKETED_PASTE_START, at):
                if (end := text.find(BRACKETED_PASTE_END, at)) < 0:
                    break
                yield events.Paste(text[at + len(BRACKETED_PASTE_START) : end])
                at = end + len(BRACKETED_PASTE_END)
            elif sequence := _SEQUENCE.match(text, at):
                kitty = _KITTY.fullmatch(sequence[0])
                yield from _kitty_keys(kitty) if kitty else super().feed(sequence[0])
                at = sequence.end()
            elif _UNFINISHED.fullmatch(text, at):
                break
            else:
                yield from [events.Key("escape", _ESC)] if text[at] == _ESC else super().feed(text[at])
                at += 1
        self._held = text[at:]


def use_key_parser() -> None:
    """Textual's drivers have no other way to be given a parser."""
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver
    vars(driver)["XTermParser"] = KeyParser


def key_name(event: events.Key) -> str:
    """The character that a key types, or a name such as "space" or "ctrl+s"."""
    character = event.character
    return character if character and character != " " and character.isprintable() else event.key


def _kitty_keys(found: re.Match[str]) -> Iterator[events.Key]:
    code, held = int(found[1]), max(int(found[4] or 1) - 1, 0)
    if code in _SILENT:
        return
    own, own_shifted, base = (_character(part) for part in found.group(1, 2, 3))
    text = "".join(map(_character, (found[5] or "").split(":")))
    named = "space" if own == " " else None if code in _KEYPAD else FUNCTIONAL_KEYS.get(f"{code}u")
    own = _KEYPAD.get(code, own)
    # Text with Ctrl or Alt is what AltGr or a Mac's Option key typed.
    commanding = held & (_CTRL | _ALT | _SUPER) and not (text.isprintable() and text not in ("", own))
    if commanding:
        name = named or ((base or latin_key(own) or own) if is_other_script(own) else own)
        modifiers = {"alt": _ALT, "ctrl": _CTRL, "shift": _SHIFT, "super": _SUPER}
        name = "+".join([*(word for word, bit in modifiers.items() if held & bit), name])
        yield events.Key(CONTROL_ALIASES.get(name, name), None)
    elif named:
        yield events.Key("shift+tab" if named == "tab" and held & _SHIFT else named, None)
    else:
        capital = own.upper() if bool(held & _SHIFT) != bool(held & _CAPS_LOCK) else own
        typed = text or (own_shifted if held & _SHIFT else "") or capital
        for character in typed:
            if base and len(typed) == 1:
                yield PlacedKey(character, shifted(base) if held & _SHIFT else base)
            elif character.isprintable():
                yield events.Key("space" if character == " " else character, character)


def _character(code: str | None) -> str:
    return chr(int(code)) if code and len(code) < 8 and int(code) <= sys.maxunicode else ""
