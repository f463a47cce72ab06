"""Before the roll: the chance to hit and the damage, for each fighter that is being aimed at."""

from tracker.engine.core.words import percentage
from tracker.engine.percent.view import Preview
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import LABEL, labelled, packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, line, width_of
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentFrame


def preview(frame: PercentFrame) -> Preview | None:
    """Of what the prompt line is aiming, or else of an attack that waits for a real die."""
    odds, aim = frame.view.odds, frame.targeting
    if odds is None:
        return None
    if aim and aim.actor and aim.at and (aim.command == "attack" or (aim.command == "use" and aim.choice)):
        return odds.aimed(aim.actor, aim.choice if aim.command == "use" else "", aim.targets)
    return odds.waiting()


def odds_pane(frame: PercentFrame, aimed: Preview, width: int, height: int) -> Block:
    by_id, room = frame.view.by_id, width - 4
    rows: list[Line] = []
    for chance in aimed.chances[:1]:
        gauge = bar(chance.hit, 1, max(5, min(24, room - LABEL - 22)), "attack")
        expected = Styled(f"{chance.expected:.1f} expected", "dim")
        rows += labelled(
            "Hits", [Styled(f"{percentage(chance.hit)} ", "strong"), gauge, "  ", expected], room
        )
    for label, words in aimed.rows:
        rows += labelled(label, words, room)
    for other in aimed.chances[1:height]:
        said = [name_of(by_id[other.target]), f"  {percentage(other.hit)} for {other.damage}"]
        rows += labelled("Also" if aimed.given else "Marked", said, room)
    target = by_id[aimed.targets[0]]
    takes = packed(phrases.elements(target), room - LABEL) if aimed.chances else []
    for at, row in enumerate(takes[: max(0, height - 2 - len(rows))]):
        rows += labelled("" if at else "Takes", row, room)
    title = [name_of(by_id[aimed.fighter]), " → ", name_of(target)]
    corner = "before the roll"
    fits = width_of(line(title, corner)) + 8 <= width
    return pane(title, rows, width, height, corner if fits else None, edge="key")
