"""The texts that a mod keeps in its C# source: the `Desc` string of each ability's class."""

import re
from collections.abc import Iterator

from tracker.importers.markup import Node

#: By a class's prefix, the kind of record that it makes.
KINDS = {
    "DiceCardSelfAbility": "card script",
    "DiceCardAbility": "die script",
    "PassiveAbility": "passive script",
}
_STRING = r'@"(?:[^"]|"")*+"|"(?:[^"\\\n]|\\.)*+"'
_CODE = re.compile(
    rf"//[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^'\\]|\\.)'|{_STRING}?"  # passed over, closed or not
    r"|\bclass\s+(?P<class>\w+)"
    rf"|\bstring\s+Desc\s*=>?\s*(?P<desc>(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*+)\s*;",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


def descriptions(source: str) -> Iterator[Node]:
    """A record for each, with the script's id. A `Desc` that is worked out by code has none."""
    prefix = id = ""
    for found in _CODE.finditer(source):
        if found["class"] and found["class"].partition("_")[0] in KINDS:
            prefix, _, id = found["class"].partition("_")
        elif found["class"]:
            id = ""
        elif found["desc"] and id:
            text = "".join(map(_value, re.findall(_STRING, found["desc"])))
            yield Node(prefix, KINDS[prefix], 0, {"id": id}, parts=[text])
            id = ""


def _value(literal: str) -> str:
    if literal.startswith("@"):
        return literal[2:-1].replace('""', '"')
    return _ESCAPE.sub(lambda found: _unescaped(found[1]), literal[1:-1])


def _unescaped(code: str) -> str:
    return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "r": "", "t": " "}.get(code, code)
