"""Each side's Emotion Level, its coins toward the next, and its pages in force."""

from tracker.engine.clash.emotion import levels
from tracker.engine.core.content.fields import SIDES, Side
from tracker.ui.clash import phrases
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.kit.blocks import Block, border, pane, shares
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, clip, fit, join, line, width_of

_COLORS = {"green": ("▲", "positive"), "red": ("▼", "negative")}


def emotion_pane(scene: ClashScene, width: int) -> Block:
    """The sides abreast, with a second row once a page is in force."""
    widths = dict(zip(SIDES, shares(width - 4, 2), strict=True))
    rows = [line(fit(_gauge(scene, side, room - 2), room) for side, room in widths.items())]
    if any(pages(scene, side) for side in SIDES):
        party, enemies = (pages(scene, side) for side in SIDES)
        room = max(widths["party"], min(width_of(party) + 2, width - 4 - min(width_of(enemies), width // 3)))
        rows.append(line(fit(clip(party, room - 2), room), enemies))
    return pane("Emotion", rows, width, len(rows) + 2)


def emotion_border(scene: ClashScene, width: int, ends: str = "╰╯") -> Line:
    """The same along the foot of another pane, for a screen with no row to spare."""
    enemies = join(" ", [_gauge(scene, "enemies", 0), _marks(scene, "enemies")])
    party = line(Styled("Emotion ", "title"), _gauge(scene, "party", 0))
    room = width - 10 - width_of(enemies) - width_of(party)
    named = pages(scene, "party")
    party = join(" ", [party, named if width_of(named) <= room else _marks(scene, "party")])
    return border(ends, party, enemies, width)


def pages(scene: ClashScene, side: Side) -> Line:
    taken = (scene.battle.content.abnormality_pages[id] for id in scene.battle.fight.sides[side].pages)
    return join(
        " ", (Styled(f"{_COLORS[page.color][0]}{page.name}", _COLORS[page.color][1]) for page in taken)
    )


def _marks(scene: ClashScene, side: Side) -> Line:
    taken = (scene.battle.content.abnormality_pages[id] for id in scene.battle.fight.sides[side].pages)
    return [Styled(*_COLORS[page.color]) for page in taken]


def _gauge(scene: ClashScene, side: Side, room: int) -> Line:
    now = levels.progress(scene.battle, side)
    level = line(Styled(side.title(), side), Styled(f" {now.level}", "strong"))
    # The enemies' mean would tell the players how many they are.
    if now.needed is None or (scene.players and side == "enemies"):
        return level
    mean = Styled(f"{int(now.mean * 10) / 10:.1f} of {now.needed}", "good strong" if now.rises else "")
    working = (
        [phrases.coins(now.positive, now.negative), Styled(f" ÷ {now.living} =", "dim")] if room else None
    )
    long = max(4, min(room - width_of(line(level, working, mean)) - 3, 24))
    role = "positive" if now.positive >= now.negative else "negative"
    return join(" ", [level, bar(now.mean, now.needed, long, role), working, mean])
