"""The panes that look the same in every system: the log, a fighter's sheet and the end screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tracker.engine.core.events import verdict
from tracker.engine.core.narrator import Span
from tracker.engine.core.state import Fighter
from tracker.engine.core.words import counted
from tracker.ui.fight.roster import Column, asides, hp_column, roster
from tracker.ui.fight.scene import Scene
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, paragraphs, wrap

#: How many rows one key scrolls the log.
LOG_PAGE = 5
# Keeps a paint quick when a long run of steps has nothing that this audience may read.
_MAX_SILENT_STEPS = 200


def log_rows(scene: Scene[Any], width: int, count: int) -> list[Line]:
    """The last `count` rows of the log. It reads no further back than it must."""
    rows: list[Line] = []
    for read, step in enumerate(scene.table.steps_back()):
        for event in reversed(step.events):
            if len(rows) >= count:
                break
            if told := scene.narrator.line(event):
                rows += reversed(_wrapped(tuple(told), width))
        if len(rows) >= count or read > count + _MAX_SILENT_STEPS:
            break
    return rows[:count][::-1]


@lru_cache(maxsize=256)
def _wrapped(told: tuple[Span, ...], width: int) -> list[Line]:
    return wrap(told, width, indent=2)


def log_pane(scene: Scene[Any], width: int, height: int) -> Block:
    """Before the fight starts, it shows the GM the encounter's description first."""
    room, fight = max(0, height - 2), scene.battle.fight
    rows = log_rows(scene, width - 4, room + scene.log_back)
    if fight.phase == "setup" and fight.description and not scene.players:
        told = rows[len(rows) - min(len(rows), room // 2) :]
        about = paragraphs(fight.description, width - 4, "note")
        return pane(
            "Log" if fight.camp else "Briefing",
            about[: room - len(told)] + told if told else about,
            width,
            height,
        )
    scene.log_back = max(0, len(rows) - room)
    foot = Styled(f"↓ {scene.log_back} more", "dim") if scene.log_back else None
    return pane("Log", rows[:room], width, height, foot=foot)


def sheet_rows(
    scene: Scene[Any], system_screen: SystemScreen[Any], fighter: Fighter, width: int
) -> list[Textlike]:
    rows: list[Textlike] = [*wrap(asides(scene, fighter), width)] if asides(scene, fighter) else []
    if not scene.knows(fighter):
        return [
            *rows,
            *(system_screen.glimpse(scene, fighter, width) or [Styled("Its numbers are not known.", "dim")]),
        ]
    rows += system_screen.sheet(scene, fighter, width)
    about = scene.battle.content.roster[fighter.origin].description
    for title, text in (("About", about), ("GM's notes", fighter.notes)):
        if text and not scene.players:
            rows += [Styled(title, "heading"), *paragraphs(text, width, "note")]
    return rows


def sheet_pane(scene: Scene[Any], system_screen: SystemScreen[Any], width: int, height: int) -> Block:
    """The selected fighter's sheet, for screens with room to spare."""
    fighter = scene.aim.at if scene.aim and scene.aim.at else scene.selected
    if fighter is None:
        return pane("Sheet", [], width, height)
    rows = sheet_rows(scene, system_screen, fighter, width - 4)
    more = scene.hint("sheet", "the whole sheet") if len(rows) > height - 2 else None
    return pane(scene.name(fighter), rows, width, height, foot=more)


def end_screen(scene: Scene[Any], system_screen: SystemScreen[Any], width: int, height: int) -> Block:
    fight = scene.battle.fight
    assert fight.result is not None
    role = {"party": "good", "enemies": "alert", None: "heading"}[fight.result.winner]
    outcome = Styled(verdict(fight.result.outcome, fight.result.winner).upper().rstrip("."), f"{role} strong")
    said: list[Textlike] = [join(Styled("  ·  ", "dim"), [outcome, counted(fight.round, "round")])]
    said = [fit(row, width - 4, "center") for row in [*said, *system_screen.ending(scene, width - 4)[:4]]]
    said = ["", *said, ""] if height > 26 else said
    top = pane("", said, width, len(said) + 2, edge=role)
    tall = min(len(scene.fighters) + 2, height - len(top) - 4)
    wide = min(30, (width - 28) // 3)
    columns = [hp_column(scene, wide), _tally(scene, "Dealt", wide), _tally(scene, "Took", wide)]
    left = [one for one in fight.departed if scene.sees(one) and (one.dealt or one.taken)]
    gone = join("; ", (f"{one.name} dealt {one.dealt} and took {one.taken}" for one in left))
    top += roster(scene, columns, width, tall, spare=0) + (
        [fit([Styled("  Left: ", "dim"), gone], width)] if gone else []
    )
    return top + log_pane(scene, width, height - len(top))


def _tally(scene: Scene[Any], title: str, width: int) -> Column:
    def amount(fighter: Fighter) -> int:
        return fighter.dealt if title == "Dealt" else fighter.taken

    most = max(map(amount, scene.fighters), default=0)
    digits, role = len(str(most)), "attack" if title == "Dealt" else "stagger"

    def cell(fighter: Fighter, room: int) -> Sequence[Textlike]:
        return [f"{amount(fighter):>{digits}} ", bar(amount(fighter), most, max(0, room - digits - 1), role)]

    return Column(title, width, cell)
