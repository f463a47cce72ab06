"""An entry as it is shown beside a list or a form."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.library import Source
from tracker.engine.core.content.models import Content, FighterSpec, Model, Party, Verdict
from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.opening import prepare
from tracker.engine.core.secrecy import GM
from tracker.engine.core.state import Fighter
from tracker.engine.core.viewer import view
from tracker.ui.fight.frame import Frame
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import effect_mark
from tracker.ui.kit.text import Line, Styled, Textlike, join, paragraphs, wrap
from tracker.ui.prepare.editor_library import Checked, EditorLibrary
from tracker.ui.prepare.shapes import Shape, shapes_of, shown
from tracker.ui.systems import screen_of

#: The most room that a picture takes.
FACE = (36, 14)


def preview(library: EditorLibrary, checked: Checked, width: int) -> list[Textlike]:
    """Rows for the inside of a pane."""
    entry = checked.entry
    if entry is None:
        return [*problem_rows(checked.errors, width)]
    about = paragraphs(getattr(entry, "description", ""), width, "note")
    if face := library.editor.face(entry, checked.content, min(width, FACE[0]), None):
        return [*face, *about]
    rows: Sequence[Textlike]
    if isinstance(entry, FighterSpec):
        rows = _fighter(library, entry, checked.content, width)
    elif isinstance(entry, Party):
        rows = [row for spec in entry.fighters for row in _member(spec, checked.content, width)]
    else:
        rows = keys_of(entry, checked.content, width, checked.verdicts)
    return [*about, "", *rows] if about else [*rows]


def tile(library: EditorLibrary, checked: Checked, name: str, width: int, height: int) -> Block:
    """An entry with a border of its own, to stand among others."""
    face = checked.entry and library.editor.face(checked.entry, checked.content, width, height)
    return face or pane(name, preview(library, checked, width - 4), width, height)


def sheet(library: EditorLibrary, battle: Battle[Any], fighter: Fighter, width: int) -> Sequence[Textlike]:
    """The sheet of a fighter whose fight is only being tried out."""
    frame = Frame(view(battle, GM))
    return screen_of(library.system.name).sheet(frame, frame.view.by_id[fighter.id], width)


def problem_rows(problems: Sequence[Problem], width: int, role: str = "alert") -> list[Line]:
    return [row for problem in problems for row in wrap(Styled(str(problem), role), width)]


def verdict_mark(verdict: Verdict) -> Styled:
    return effect_mark(verdict.automatic)


def verdict_rows(verdict: Verdict, width: int) -> list[Line]:
    """What the app makes of a sentence."""
    if verdict.automatic:
        said: Textlike = [Styled(" Automatic. It reads as: ", "good"), verdict.reads_as()]
    else:
        said = Styled(f" A reminder: the app shows it, and you apply it. {verdict.hint or ''}", "reminder")
    return wrap([verdict_mark(verdict), said], width)


def keys_of(entry: Model, content: Content, width: int, verdicts: Sequence[Verdict] = ()) -> list[Line]:
    """Every key that is not at its default, with names in place of ids."""
    written, judged = entry.written(), {verdict.text: verdict for verdict in verdicts}
    rows: list[Line] = []
    for shape in shapes_of(type(entry)):
        if shape.key in ("name", "description", "system") or shape.key not in written:
            continue
        label, texts = Styled(f"{shape.label} ", "dim"), _texts(shape, written[shape.key], content)
        if any(text in judged for text in texts):
            marked = ([verdict_mark(judged[text]), " ", text] for text in texts if text in judged)
            rows += [[label], *(row for sentence in marked for row in wrap(sentence, width, 2))]
        else:
            rows += wrap([label, join(", ", texts)], width, 2)
    return rows


def _texts(shape: Shape, written: Any, content: Content) -> list[str]:
    names = content.names(shape.value.table) if shape.value.table in content.tables() else {}
    return [names.get(text, text) for text in map(shown, shape.parts(written))]


def _fighter(library: EditorLibrary, spec: FighterSpec, content: Content, width: int) -> Sequence[Textlike]:
    """`content` has all that it names, even what is not in the library yet."""
    alone = spec.written() | {"name": spec.name or "?", "side": spec.side or "enemies", "count": 1}
    tables = {
        table: entries for table, entries in content.written().items() if table in library.system.tables
    }
    try:
        battle = prepare(library.system, Source("", tables | {"fighters": [alone]}), library.entries).open(0)
    except FileError as error:
        return problem_rows(error.problems, width)
    return sheet(library, battle, battle.fighters[0], width)


def _member(spec: FighterSpec, content: Content, width: int) -> list[Line]:
    first = next(shape for shape in shapes_of(type(spec)) if shape.key == spec.GEAR[0])
    gear = ", ".join(_texts(first, spec.written().get(first.key), content))
    return wrap([Styled(spec.name, spec.side or "party"), Styled(f"  {gear}", "dim")], width, 2)
