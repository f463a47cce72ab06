"""The panes that look the same in every system: a fighter's sheet and the end screen."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from tracker.engine.core.view import FighterView
from tracker.engine.core.words import counted
from tracker.ui.fight.fighter_table import Column, badge_text, badges, fighter_table, hp_column
from tracker.ui.fight.frame import Frame, name_of
from tracker.ui.fight.log_pane import log_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.fight.wording import packed
from tracker.ui.kit.blocks import Block, block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Styled, Textlike, fit, join, paragraphs, spread


def sheet_rows(
    frame: Frame[Any], system_screen: SystemScreen[Any], fighter: FighterView, width: int
) -> list[Textlike]:
    sheet = fighter.sheet()
    marks = (badge_text(badge) for badge in badges(fighter) if badge not in fighter.statuses)
    rows: list[Textlike] = [*packed(marks, width, Styled("  "))]
    rows += [] if fighter.hp else [Styled("Its numbers are not known.", "dim")]
    rows += system_screen.sheet(frame, fighter, width)
    for title, text in (("About", sheet.description), ("GM's notes", sheet.notes)):
        if text:
            rows += [Styled(title, "heading"), *paragraphs(text, width, "note")]
    return rows


def sheet_pane(frame: Frame[Any], system_screen: SystemScreen[Any], width: int, height: int) -> Block:
    """The sheet of the fighter in focus, for screens with room to spare."""
    if frame.focus is None:
        return pane("Sheet", [], width, height)
    rows = sheet_rows(frame, system_screen, frame.focus, width - 4)
    more = frame.hint("sheet", "the whole sheet") if len(rows) > height - 2 else None
    return pane(name_of(frame.focus), rows, width, height, foot=more or None)


def end_screen(frame: Frame[Any], system_screen: SystemScreen[Any], width: int, height: int) -> Block:
    view = frame.view
    role = {"party": "good", "enemies": "alert", None: "heading"}[view.result.winner]
    outcome = Styled(view.result.text.upper().rstrip("."), f"{role} strong")
    said: list[Textlike] = [join(Styled("  ·  ", "dim"), [outcome, counted(view.round, "round")])]
    said = [fit(row, width - 4, "center") for row in [*said, *system_screen.ending(frame, width - 4)[:4]]]
    said = ["", *said, ""] if height > 26 else said
    top = pane("", said, width, len(said) + 2, edge=role)
    top += _offer_pane(frame, width, 1 if height < 26 else 3)
    wide = min(30, (width - 32) // 3)
    columns = [
        hp_column(view.fighters, wide),
        _tally(view.fighters, "Dealt", "dealt", "attack", wide),
        _tally(view.fighters, "Took", "taken", "stagger", wide),
    ]
    top += fighter_table(frame, view.fighters, columns, None, width, height - len(top) - 4)
    left = [
        f"{one.name} dealt {one.dealt} and took {one.taken}"
        for one in view.departed
        if one.dealt or one.taken
    ]
    top += [fit([Styled("  Left: ", "dim"), join("; ", left)], width)] if left else []
    return top + log_pane(frame, width, height - len(top))


def _offer_pane(frame: Frame[Any], width: int, most_rows: int) -> Block:
    """What the party can be given. It asks nothing, and goes once all is owned."""
    if not (offer := frame.view.offer):
        return []
    rows = packed((Styled(one.name, one.role) for one in offer), width - 4)
    more = Styled("and more", "dim") if len(rows) > most_rows else None
    height = min(len(rows), most_rows) + 2
    return pane("Rewards on offer", rows, width, height, frame.hint("reward", "choose"), more)


def party_lines(frame: Frame[Any], width: int) -> Block:
    """At the foot of a party's sheet: what it owns, and the records that belong to nobody."""
    view, rows = frame.view, list[Textlike]()
    if view.owns:
        names = join(", ", (Styled(one.name, one.role) for one in view.owns))
        rest = [" ", frame.hint("reward", f"all {len(view.owns)} ")]
        rows.append(spread([Styled(" Owns  ", "heading"), names], rest, width))
    if view.records_aside:
        how = Styled("  `assign` says whose each record is", "dim")
        rows.append([Styled(" Kept aside  ", "reminder"), ", ".join(view.records_aside), how])
    return block(rows, width, len(rows))


def _tally(fighters: Sequence[FighterView], title: str, field: str, role: str, width: int) -> Column:
    amount = attrgetter(field)
    most = max(map(amount, fighters), default=0)
    digits = len(str(most))

    def cell(fighter: FighterView, room: int) -> Sequence[Textlike]:
        return [f"{amount(fighter):>{digits}} ", bar(amount(fighter), most, max(0, room - digits - 1), role)]

    return Column(title, width, cell)
