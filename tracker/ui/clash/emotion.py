"""Each side's Emotion Level, its coins toward the next, and its pages in force."""

from functools import lru_cache

from tracker.engine.clash.view import Emotion
from tracker.ui.clash import phrases
from tracker.ui.fight.wording import packed
from tracker.ui.kit.blocks import Block, block, border, pane, shares
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, fit, join, line, spread, width_of

#: The party's and the enemies'.
Sides = tuple[Emotion, Emotion]
_COLORS = {"green": ("▲", "positive"), "red": ("▼", "negative")}


@lru_cache(maxsize=4)
def emotion_pane(both: Sides, width: int) -> Block:
    """The sides abreast, with the pages in force under them."""
    sides = zip(both, shares(width - 4, 2), strict=True)
    rows = [line(fit(_gauge(side, room - 2), room) for side, room in sides), *_in_force(both, width - 4)]
    return pane("Emotion", rows, width, len(rows) + 2)


@lru_cache(maxsize=4)
def emotion_foot(both: Sides, width: int, ends: str = "╰╯") -> Block:
    """The same along the foot of another pane, for a screen with few rows to spare."""
    party, enemies = both
    left, right = line(Styled("Emotion ", "title"), _gauge(party, 0)), _gauge(enemies, 0)
    named = [join(" ", [left, *pages(party)]), join(" ", [right, *pages(enemies)])]
    if sum(map(width_of, named)) + 8 <= width:
        return [border(ends, named[0], named[1], width)]
    rows = [[" ", row] for row in _in_force(both, width - 2)]
    return [border(ends, left, right, width), *block(rows, width, len(rows))]


@lru_cache(maxsize=4)
def emotion_rows(both: Sides, width: int) -> Block:
    """The same with no border: in one row if it fits, and else a row or more to a side."""
    sides = [[_gauge(side, 0), *pages(side)] for side in both]
    party, enemies = (join(" ", side) for side in sides)
    party = line(Styled("Emotion ", "title"), party)
    if width_of(party) + width_of(enemies) + 4 <= width:
        return [fit([" ", spread(party, enemies, width - 2)], width)]
    rows = [row for side in sides for row in packed(side, width - 2, Styled(" "))]
    if len(rows) > len(sides):
        rows = min(rows, packed([*sides[0], *sides[1]], width - 2, Styled(" ")), key=len)
    return [fit([" ", row], width) for row in rows]


def pages(side: Emotion) -> list[Styled]:
    return [Styled(f"{_COLORS[page.color][0]}{page.name}", _COLORS[page.color][1]) for page in side.pages]


def _in_force(both: Sides, width: int) -> list[Line]:
    party, enemies = map(pages, both)
    theirs = [line(Styled("Enemies: ", "enemies"), enemies[0]), *enemies[1:]] if enemies else []
    return packed([*party, *theirs], width, Styled("  "))


def _gauge(side: Emotion, room: int) -> Line:
    level, now = line(Styled(side.side.title(), side.side), Styled(f" {side.level}", "strong")), side.progress
    if now is None:
        return level
    mean = Styled(f"{int(now.mean * 10) / 10:.1f} of {now.needed}", "good strong" if now.rises else "")
    working = [phrases.coins(now.coins), Styled(f" ÷ {now.living} =", "dim")] if room else None
    long = max(4, min(room - width_of(line(level, working, mean)) - 3, 24))
    role = "positive" if now.coins.positive >= now.coins.negative else "negative"
    return join(" ", [level, bar(now.mean, now.needed, long, role), working, mean])
