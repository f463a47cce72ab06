"""Drawing a form: its labels, its values with the cursor in one, and a mark on each that has news."""

from collections import Counter
from collections.abc import Callable

from tracker.engine.core.words import title
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, tappable, tint, wrap
from tracker.ui.prepare.form import Form, Row
from tracker.ui.prepare.shapes import shown, spelled

_MAX_LABEL_LENGTH = 21
_MAX_LINES = 3
#: Gives the name of the entry with an id on a row.
NameOf = Callable[[Row, str], str]


def form_pane(form: Form, mark: Callable[[Row], Textlike], name_of: NameOf, width: int, height: int) -> Block:
    labels = [_label(row) for row in form.rows]
    left = min(max(map(cells, labels)) + 1, _MAX_LABEL_LENGTH, width // 2 - 2)
    room = width - 4 - 2 - left - 2
    drawn: list[Line] = []
    focus, group = 0, form.rows[0].field.path[:-1]
    for at, (row, label) in enumerate(zip(form.rows, labels, strict=True)):
        on = at == form.cursor
        if row.field.heading and not row.index:
            drawn += [line(""), line("  ", Styled(row.field.heading, "heading"))]
        if (inside := row.field.path[:-1]) and inside != group:
            drawn.append(line("  ", Styled(shown(" ".join(inside).replace("_", " ")), "heading")))
        group = inside
        texts = wrap(_value(row, on, name_of), room)
        for number, text in enumerate(texts if on else texts[:_MAX_LINES]):
            if on and (not number or any(run.role == "cursor" for run in text)):
                focus = len(drawn)
            first = not number
            head = [
                Styled("▸ " if on and first else "  ", "key"),
                fit(Styled(label if first else "", "dim"), left),
            ]
            whole = tappable(
                [head, fit(text, room), fit(mark(row) if first else None, 2, "right")], "row", at
            )
            drawn.append(tint(whole, "chosen") if on else whole)
    seen = window(len(drawn), height - 2, focus)
    return pane("", drawn[seen.start : seen.stop], width, height, foot=beyond(seen, len(drawn)))


def _label(row: Row) -> str:
    indent = "  " if len(row.field.path) > 1 else ""
    return "" if row.index else indent + row.field.shape.label


def _value(row: Row, on: bool, name_of: NameOf) -> Textlike:
    shape, entry = row.field.shape, row.line
    if row.field.picked:
        counts = Counter(row.field.texts)
        held = (name_of(row, id) + (f" ×{count}" if count > 1 else "") for id, count in counts.items())
        return ", ".join(held) or Styled("+ choose", "dim")
    if entry is None:
        if row.table is None:
            return Styled("+ add", "dim")
        table = spelled(shape.value.kind, row.table)
        return shown(table.get("name") or title(str(table.get("from", ""))) or table)
    usual = shape.default or ("needed" if shape.required else "" if on else "·")
    ghost = "+ another" if row.index else usual
    if not on:
        return entry.text or Styled(ghost, "dim")
    rest = Styled(entry.after[1:], "strong") if entry.text else Styled(ghost, "dim")
    # A no-break space, so that a cursor at the end of a full line is not wrapped away.
    return [Styled(entry.before, "strong"), Styled(entry.after[:1].strip() or "\xa0", "cursor"), rest]
