"""An object in an export, whose fields may be absent, null, or numbers in quotes."""

import re
from typing import Any

from tracker.engine.core.limits import MAX_LINE_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.words import shorten
from tracker.importers.report import Location
from tracker.importers.text import fitted, notes_of, one_line, whole

_BOLD = re.compile(r"\*\*|(?<!\w)_(?=\S)|(?<=\S)_(?!\w)")


class Fields:
    def __init__(self, data: object, location: Location) -> None:
        self.data: dict[str, Any] = data if isinstance(data, dict) else {}
        self.location = location

    def __bool__(self) -> bool:
        return bool(self.data)

    @property
    def name(self) -> str:
        return self.text("name", "skillName", "weapon.name")

    def get(self, *paths: str) -> Any:
        """The value at the first of these dotted paths that has one."""
        for path in paths:
            value: Any = self.data
            for key in path.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value not in (None, ""):
                return value
        return None

    def number(self, *paths: str, default: int = 0) -> int:
        for path in paths:
            if not isinstance(value := self.get(path), dict | None):
                return whole(int(value) if isinstance(value, bool) else value, f'"{path}"', default)
        return default

    def flag(self, *paths: str) -> bool:
        return str(self.get(*paths)).strip().lower() not in ("none", "false", "0", "no", "")

    def text(self, *paths: str) -> str:
        """On one line, without Markdown's bold."""
        value = next((found for path in paths if not isinstance(found := self.get(path), dict | None)), "")
        words = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return fitted(one_line(_BOLD.sub("", words)), MAX_LINE_LENGTH - 200, self.location)

    def prose(self, *paths: str) -> list[str]:
        """The texts at all of these paths, each with its own lines."""
        values = (self.get(path) for path in paths)
        texts = (one for value in values for one in (value if isinstance(value, list) else [value]))
        found = (notes_of(_BOLD.sub("", text), self.location) for text in texts if isinstance(text, str))
        return [re.sub("\n+", "\n", text)[: MAX_NOTES_LENGTH - 1] for text in found if text]

    def part(self, *paths: str) -> "Fields":
        return Fields(self.get(*paths), self._inner(paths[0]))

    def each(self, *paths: str) -> list["Fields"]:
        """The objects in the lists at all of these paths."""
        found = []
        for path in paths:
            listed = self.get(path) or []
            for number, item in enumerate(listed if isinstance(listed, list) else [listed], 1):
                location = self._inner(f"{path}[{number}]")
                if isinstance(item, dict):
                    found.append(Fields(item, location))
                else:
                    location.note("skipped", f'This should be an object, not "{shorten(str(item), 30)}".')
        return found

    def flags(self, path: str) -> list[str]:
        """The keys there that are switched on."""
        part = self.part(path)
        return [key for key in part.data if part.flag(key)]

    def saying(self) -> str:
        """`Name: what it does`, for a note."""
        name = shorten(self.name, 120)
        return ": ".join(filter(None, [name, self.text("effect", "description", "quality")]))

    def report_unused(self, known: str) -> None:
        words = known.split()
        if unused := [key for key, value in self.data.items() if key not in words and _says_something(value)]:
            self.location.note("unused", f"These fields are not used: {shorten(', '.join(unused), 600)}.")

    def _inner(self, path: str) -> Location:
        return self.location.at(f"{self.location.place}.{path}".lstrip("."))


def _says_something(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_says_something, value.values() if isinstance(value, dict) else value))
    return bool(value)
