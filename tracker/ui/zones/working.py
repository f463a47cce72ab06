"""After the roll: the latest check, with its sums and what came of it."""

from collections.abc import Sequence

from tracker.engine.zones.view import CheckView, LastRoll, Outcome
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Line, Styled, fit, line, width_of, wrap
from tracker.ui.zones.phrases import ZonesFrame

_DIE_WIDTH = 9


def working_pane(frame: ZonesFrame, roll: LastRoll, width: int, height: int) -> Block:
    """In as much detail as fits."""
    first, room = roll.checks[0], width - 4
    results = _outcomes(roll.outcomes, room) + [row for told in roll.lines for row in wrap(told, room, 2)]
    if len(roll.checks) > 1:
        lead = min(max(width_of(line(one.fighter)) for one in roll.checks), room // 2)
        rows = [line(fit(one.fighter, lead), "  ", _summed(one, room - lead - 2)) for one in roll.checks]
        return pane("Checks", rows + results, width, height)
    drawn = first.dice and height - 2 - len(results) >= 3 and room >= 52
    rows = (_dice(first) if drawn else [_summed(first, room)]) + results
    edge = "good" if first.critical else "alert" if first.fumble else "edge"
    more = frame.hint("log_back", "the rest") if len(rows) > height - 2 else None
    return pane(first.fighter, rows, width, height, first.means, more or None, edge)


def _summed(check: CheckView, width: int) -> Line:
    """The total and the verdict stay, where the dice have no room."""
    whole = line(None if check.dice else Styled("Rolls ", "dim"), check.summed, check.verdict)
    return whole if width_of(whole) <= width else line(Styled(str(check.total), "strong"), check.verdict)


def _dice(check: CheckView) -> Block:
    """The two dice as boxes, the High Roll's in colour."""
    boxes, inside = [], _DIE_WIDTH - 2
    for die in check.dice:
        edge = "attack" if die.high_roll else "dim"
        top, foot = f" {die.name} ".center(inside, "─"), f" d{die.size} ".center(inside, "─")
        face = [Styled("│", edge), Styled(f"{die.face:^{inside}}", "strong"), Styled("│", edge)]
        boxes.append([[Styled(f"╭{top}╮", edge)], face, [Styled(f"╰{foot}╯", edge)]])
    total = line(f"{check.added} = ", Styled(str(check.total), "strong"), check.verdict)
    return beside(boxes[0], [line("   "), line(" + "), line("   ")], boxes[1], [[], total, []])


def _outcomes(outcomes: Sequence[Outcome], width: int) -> list[Line]:
    """A row to a target. As room runs out the defense goes, then the damage's sum, then the affinity."""
    lead = min(max((width_of(line(one.name)) for one in outcomes), default=0), width // 2)
    for detail in (3, 2, 1, 0):
        rows = [line(fit(one.name, lead), " ", _outcome(one, detail)) for one in outcomes]
        if all(width_of(row) <= width for row in rows):
            break
    return [part for row in rows for part in wrap(row, width, indent=2)]


def _outcome(outcome: Outcome, detail: int) -> Line:
    return line(
        outcome.defense if detail > 2 else None,
        Styled("HIT ", "attack strong") if outcome.hit else Styled("MISS", "defense strong"),
        outcome.working if detail > 1 else None,
        outcome.damage,
        outcome.affinity if detail else None,
        outcome.marks,
    )
