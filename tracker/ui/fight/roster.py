"""The pane with a row to a fighter. Each system gives it columns of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.state import FULLY_KNOWN, Fighter
from tracker.ui.fight.scene import Scene
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, join, line, tappable, tint, width_of

_GAP = 2


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    #: With 0, it takes what the others leave.
    width: int
    #: Called with a fighter and the width.
    cell: Callable[[Any, int], Textlike]


def roster(
    scene: Scene[Any],
    columns: Sequence[Column],
    width: int,
    height: int,
    fighters: Sequence[Fighter] | None = None,
    title: str = "Fighters",
    spare: int = 9,
) -> Block:
    """It scrolls to follow the cursor. `fighters` are those to list, if not all in the file's order.

    Long names are cut to leave `spare` cells for the column that has no width of its own.
    """
    listed = scene.fighters if fighters is None else list(filter(scene.sees, fighters))
    focus = scene.aim.at if scene.aim and scene.aim.at else scene.selected
    shown = window(len(listed), height - 2, next((at for at, f in enumerate(listed) if f is focus), 0))
    # A gap in the letters would tell the players of a hidden fighter.
    letters = 0 if scene.players else max((len(fighter.letter) for fighter in listed), default=1) + 1
    longest = max((cells(fighter.name) for fighter in listed), default=0)
    fixed = sum(column.width + _GAP for column in columns)
    lead = 1 + letters + max(min(longest, width // 5, width - 5 - spare - fixed - letters), min(longest, 7))
    lead = max(lead, cells(title) + 2)
    widths = [column.width or max(0, width - 4 - lead - fixed) for column in columns]
    active, rows, gap = scene.active, [], Styled(" " * _GAP)
    spare_cells = " " * (width - 4 - lead - sum(widths) - _GAP * len(widths)) or None
    for fighter in listed[shown.start : shown.stop]:
        marked = scene.aim is not None and any(one is fighter for one in scene.aim.marked)
        mark = Styled(
            "✓" if marked else "▸" if fighter is active else "›" if fighter is focus else " ", "key"
        )
        letter = Styled(fighter.letter.ljust(letters), "key" if scene.aim and scene.aim.at else "dim")
        row = fit(
            [mark if fighter is active or letters else " ", letter if letters else None, scene.name(fighter)],
            lead,
        )
        for column, room in zip(columns, widths, strict=True):
            row += fit([gap, column.cell(fighter, room)], room + _GAP)
        row = tappable([row, spare_cells], "fighter", fighter.id)
        rows.append(tint(row, "chosen") if fighter is focus and not scene.players else row)
    drawn = pane(title, rows, width, height, foot=beyond(shown, len(listed)))
    return [_headings(title, lead, columns, widths, width), *drawn[1:]] if height >= 2 else drawn


def digits_for(scene: Scene[Any], maximum: Callable[[Any], int], depth: int = FULLY_KNOWN) -> int:
    """How many digits a column's meters need. A secret maximum must not show in its width."""
    known = (one for one in scene.battle.fighters if scene.knows(one, depth))
    return len(str(max(map(maximum, known), default=9)))


def hp_column(scene: Scene[Any], width: int, depth: int = FULLY_KNOWN) -> Column:
    digits = digits_for(scene, lambda fighter: fighter.max_hp, depth)

    def cell(fighter: Fighter, room: int) -> Textlike:
        if fighter.hp <= 0:
            return Styled("DOWN", "alert")
        if scene.knows(fighter, depth):
            return meter(fighter.hp, fighter.max_hp, room, "hp", digits)
        return Styled(f"took {fighter.taken}" if fighter.taken else "unhurt", "dim")

    return Column("HP", width, cell)


def asides(scene: Scene[Any], fighter: Fighter) -> Line:
    """What any fighter may have beside it: its tags, and whether it is hidden or on real dice."""
    tags = [Styled(tag.text + (f" ({tag.turns})" if tag.turns else ""), "note") for tag in fighter.tags]
    if scene.players:
        return join("  ", tags)
    flags = {"hidden": fighter.hidden, "real dice": fighter.dice == "real"}
    return join("  ", [*tags, *(Styled(flag, "dim") for flag, on in flags.items() if on)])


def _headings(title: str, lead: int, columns: Sequence[Column], widths: Sequence[int], width: int) -> Line:
    top, start = line(Styled("╭─ ", "edge"), Styled(title, "title"), " "), 2 + lead + _GAP
    for column, room in zip(columns, widths, strict=True):
        rule = start - 1 - width_of(top)
        if column.title and rule >= 0 and start + cells(column.title) + 2 < width:
            top += line(Styled("─" * rule, "edge"), " ", Styled(column.title, "dim"), " ")
        start += room + _GAP
    return fit([top, Styled("─" * (width - 1 - width_of(top)) + "╮", "edge")], width)
