"""A card from a row of a sheet, and from the rows below that carry on its dice."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tracker.engine.core.words import fold, shorten, slug
from tracker.importers.batch import TomlTable, plain_id, without_blanks
from tracker.importers.matching import Incoming
from tracker.importers.report import Location, Unusable
from tracker.importers.scripts import Holder, sentence_for
from tracker.importers.sheets.columns import Columns
from tracker.importers.sheets.dice import (
    Written,
    ends_in_die,
    is_blank,
    is_die,
    read_die,
    roll_in,
    several_in,
)
from tracker.importers.sheets.grids import Grid
from tracker.importers.text import name_of, notes_of, one_line, whole
from tracker.importers.wording import die_line, from_script, sentences

_SCRIPT = re.compile(r"(?=[a-z]|\w*[0-9_]|\w+[A-Z][a-z])[A-Za-z]\w+", re.ASCII)
#: Words that fan sheets put before an effect, which are no effect.
_DIE_MARK = re.compile(r"\[?(counter|individual|summation)(?: di[c]?e)?(?:\]|[;:,.]|$) ?", re.IGNORECASE)
_MASS = re.compile(r"\[?mass attack(?: page)?\]?[;:,.]?(?: |$)", re.IGNORECASE)
_RANGES = {"individual": "mass each", "summation": "mass sum", "ranged": "ranged"}
_TOTALS = ("total", "totals")
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "counter"}
_NO = {"no", "n", "false", "0", ""}


class CardRow(NamedTuple):
    record: Incoming
    #: The id that it would like.
    wish: str
    location: Location
    name: str


class Row:
    def __init__(self, grid: Grid, columns: Columns, number: int, location: Location) -> None:
        self.grid, self.columns, self.number = grid, columns, number
        self.cells = dict(enumerate(grid.rows[number]))
        self.location = location.at(grid.place(number))
        self.name = one_line(self._cell("name"))
        self.marks: set[str] = set()
        self.effects: list[str] = []
        # Commas without quotes, or a heading merged over several columns, put dice where none are looked for.
        self.strays = {index: self.cells.pop(index) for index in [*self.cells] if self._is_stray(index)}

    @property
    def carries_on(self) -> bool:
        """Whether it only adds dice to the card above, as in a sheet with a row to a die."""
        own = (self._filled(role) for role in ("name", "id", "cost"))
        return not any(own) and self._holds(self.columns.of_dice)

    @property
    def unused(self) -> list[int]:
        return [
            index for index, cell in self.cells.items() if cell.strip() and index not in self.columns.used
        ]

    def read(self, below: Sequence["Row"]) -> CardRow | None:
        if not self._is_card() and not below:
            first = shorten(one_line(next(cell for cell in self.grid.rows[self.number] if cell.strip())), 30)
            self.location.note(
                "skipped", f'"{first}" has no dice and no effect, so it is taken to be no card.'
            )
            return None
        id = one_line(self._cell("id"))
        name = name_of(self.name, self.location, f"Card {id or self.number}")
        fields: TomlTable = {}
        with self.location.record(name):
            fields = without_blanks(self._card(below))
        has_id = slug(id)[:1].isalpha()
        wish = plain_id(id if has_id else name)
        record = Incoming(fold(wish), "id" if has_id else "name", name if self.name else "", fields)
        return CardRow(record, wish, self.location, name)

    def _is_card(self) -> bool:
        if self.strays or self._holds([*self.columns.of_dice, *self.columns.card.get("effects", [])]):
            return True
        return bool(self.name and self._cell("cost").strip()) and fold(self.name).strip(":") not in _TOTALS

    def _is_stray(self, index: int) -> bool:
        headed = any(heading.strip() for heading in self.columns.headings[index : index + 1])
        return (not headed or index in self.columns.card.get("effects", [])) and is_die(self.cells[index])

    def _holds(self, indexes: Sequence[int]) -> bool:
        return not all(is_blank(self.cells.get(index, "")) for index in indexes)

    def _card(self, below: Sequence["Row"]) -> TomlTable:
        dice = self._lines()
        for row in below:
            row.location.note("guess", "It has no name and no cost, so its dice go to the card above.")
            dice += row._lines()
            self.effects += row.effects
            self.marks |= row.marks
        self._count(len(dice))
        single_use = any(self._yes(cell, index) for index, cell in self._filled("single_use"))
        if (cost := self._number("cost")) is None:
            self.location.note("guess", "It has no cost, and so costs 0 Light.")
        notes = "\n".join(cell for row in (self, *below) for _, cell in row._filled("description"))
        return {
            "cost": cost or 0,
            "range": self._range(),
            "dice": dice,
            "effects": [text for text in self.effects if fold(text) != "singleuse"],
            "single_use": single_use or "singleuse" in map(fold, self.effects) or None,
            "recharge": self._number("recharge"),
            "description": notes_of(notes, self.location),
        }

    def _lines(self) -> list[str]:
        """Its dice as a content file has them. Its effects and marks are gathered on the way."""
        if self.grid.separator and any(index >= len(self.columns.headings) for index in self.unused):
            raise Unusable(
                f'It has more cells than the header. Put "quotes" round a cell that has a '
                f"{self.grid.separator!r} in it, or give the last column a heading.",
                self.location.place,
            )
        for index, cell in self._filled("effects"):
            for text in sentences(cell, self._at(index)):
                if mass := _MASS.match(text):
                    self.marks.add("mass")
                self.effects += self._worded(text[mass.end() if mass else 0 :], "card", index)
        return [self._line(die, index) for die, index in self._dice()]

    def _dice(self) -> Iterator[tuple[Written, int]]:
        """Each die, with the column of its text."""
        for index, cell in self._filled("dice"):
            if not (self.columns.dice and cell.strip().isdigit()):  # beside a column to a die, it counts them
                with self._blaming(index):
                    yield from [(read_die(line), index) for line in several_in(cell)]
        for _, parts in sorted(self.columns.dice.items()):
            cells = {role: self.cells.get(index, "") for role, index in parts.items()}
            if cells := {role: cell for role, cell in cells.items() if not is_blank(cell)}:
                yield from (
                    (die, parts.get("text", min(parts.values()))) for die in self._assemble(parts, cells)
                )
        for index, cell in self.strays.items():
            self._at(index).note("guess", "This is outside the columns of dice, and is read as one more die.")
            with self._blaming(index):
                yield read_die(cell), index

    def _assemble(self, parts: dict[str, int], cells: dict[str, str]) -> list[Written]:
        counter = "counter" in cells and self._yes(cells.pop("counter"), parts["counter"])
        if not cells:
            return []
        ends = [role for role in ("roll", "min", "max") if role in cells]
        rolls = []
        for role in ends:
            with self._blaming(parts[role]):
                rolls.append(roll_in(re.sub(r"^(\d+)[.,]0$", r"\1", cells[role].strip())))
        if "roll" not in cells and len(ends) == 1:
            raise Unusable("A die has only one of its minimum and maximum.", self._at(parts[ends[0]]).place)
        roll = rolls[0] if "roll" in cells else "-".join(rolls)
        line = f"{cells.get('kind', '').strip().rstrip('.')} {cells.get('whole', '')} {roll}".strip()
        with self._blaming(parts[next(role for role in ("whole", *ends, "kind", "text") if role in cells)]):
            if not line:
                raise ValueError("There is an effect here, and no die for it.")
            dice = [read_die(one) for one in several_in(line)]
        dice[-1].text = "\n".join(filter(None, [dice[-1].text, cells.get("text")]))
        dice[-1].marks |= {"counter"} if counter else set()
        return dice

    def _line(self, die: Written, index: int) -> str:
        text = die.text.strip()
        if mark := _DIE_MARK.match(text):
            die.marks.add(mark[1].lower())
            text = text[mark.end() :]
        if ends_in_die(text):
            self._at(index).note(
                "check", "A die's text ends in another die. If it is one, put a comma before it."
            )
        self.marks |= die.marks
        counter = "counter " if "counter" in die.marks and not die.label.startswith("Counter") else ""
        texts = [one for line in sentences(text, self._at(index)) for one in self._worded(line, "die", index)]
        return die_line(counter + die.label, texts, self._at(index), self.effects)

    def _worded(self, text: str, holder: Holder, index: int) -> list[str]:
        """The text itself, or a sentence for each script id in it."""
        words = [word.strip() for word in re.split("[,;]", text) if word.strip()]
        if all(sentence_for(word, holder) or _SCRIPT.fullmatch(word) for word in words):
            return [from_script(word, holder, self._at(index)) for word in words]
        return [text]

    def _range(self) -> str | None:
        if written := next((one_line(cell).lower().rstrip(".") for _, cell in self._filled("range")), ""):
            self.marks.add(written)
        if known := next((_RANGES[mark] for mark in _RANGES if mark in self.marks), None):
            return written if written.startswith("mass ") and written != "mass attack" else known
        if written in ("", "mass", "mass attack") and self.marks & {"mass", "mass attack"}:
            self.location.note(
                "guess", 'It is a Mass Attack of no stated kind, and is taken to be "mass sum".'
            )
            return "mass sum"
        return written

    def _count(self, dice: int) -> None:
        for index, cell in self._filled("count"):
            if (stated := re.match(r"\s*([0-9]{1,3})\b", cell)) and int(stated[1]) != dice:
                message = f"It counts its dice as {stated[1]}, but lists {dice}. All those are imported."
                self._at(index).note("guess", message)

    def _number(self, role: str) -> int | None:
        for index, cell in self._filled(role)[:1]:
            with self._blaming(index):
                return whole(re.sub(r"(?i)(?<=\d) ?(?:light|coins?)\s*$", "", cell), role)
        return None

    def _yes(self, cell: str, index: int) -> bool:
        if fold(cell) not in _YES | _NO:
            raise Unusable(f'This should be yes or no, not "{shorten(cell, 30)}".', self._at(index).place)
        return fold(cell) in _YES

    def _cell(self, role: str) -> str:
        return self.cells.get(self.columns.card.get(role, [-1])[0], "")

    def _filled(self, role: str) -> list[tuple[int, str]]:
        cells = ((index, self.cells.get(index, "")) for index in self.columns.card.get(role, []))
        return [(index, cell) for index, cell in cells if not is_blank(cell)]

    def _at(self, index: int) -> Location:
        return self.location.at(self.grid.place(self.number, index))

    @contextmanager
    def _blaming(self, index: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise Unusable(str(error), self._at(index).place) from None
