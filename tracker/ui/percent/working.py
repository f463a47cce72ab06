"""After the roll: the latest action, with its sums."""

from collections.abc import Iterator

from tracker.engine.percent.view import LastAction, Outcome
from tracker.ui.fight.wording import LABEL, labelled
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, fit, line, width_of, wrap


def working_pane(action: LastAction, width: int, height: int) -> Block:
    """In as much detail as fits."""
    room, several = width - 4, _several(action)
    if not action.to_hit:
        return pane(
            "Last action", [row for told in action.lines for row in wrap(told, room, 2)], width, height
        )
    rows = list(_in_full(action, room, by_type=True))
    if len(rows) > height - 2 or room < 56:
        rows = list(_in_full(action, room, by_type=False))
    if len(rows) > height - 2 and action.outcomes:
        rows = _in_brief(action, room, with_sums=True)
        if len(rows) > height - 2:
            rows = _in_brief(action, room, with_sums=False)
    title = line(
        action.fighter, [" → ", action.outcomes[0].name] if action.outcomes and not several else None
    )
    means = line(action.means)
    return pane(title, rows, width, height, means if width_of(title + means) + 8 <= width else None)


def _several(action: LastAction) -> bool:
    return len({one.name for one in action.outcomes}) > 1


def _in_full(action: LastAction, width: int, by_type: bool) -> Iterator[Line]:
    yield from labelled("To hit", action.to_hit, width)
    for one in action.outcomes:
        if _several(action):
            yield line(one.name)
        if one.to_hit:
            yield from labelled("To hit", one.to_hit, width)
        yield from labelled("Dodge", [one.dodge, "  ", _verdict(one)], width)
        if one.damage is not None:
            yield from labelled("Damage", [one.working, _damage(one)], width)
        if by_type:
            yield from (row for told in one.by_type for row in labelled("", told, width))
        for roll, result in one.statuses:
            yield from (
                labelled("Resist", [roll, "  ", result], width) if roll else labelled("Status", result, width)
            )
    for told in action.lines:
        yield from labelled("Also", told, width)


def _in_brief(action: LastAction, width: int, with_sums: bool) -> list[Line]:
    """A row to a target, and more for what does not fit on it."""
    rows = labelled("To hit", action.to_hit, width)
    lead = min(max(width_of(line(one.name)) for one in action.outcomes), width // 2)
    for one in action.outcomes:
        damage = [" ", one.working if with_sums else None, _damage(one)] if one.damage is not None else None
        statuses = (["  ", result] for _, result in one.statuses)
        dodge = "" if one.dodge_total is None else one.dodge_total
        said = [fit(one.name, lead), f" {dodge:>2} ", _verdict(one), damage, statuses]
        rows += wrap(said, width, LABEL)
    return rows


def _verdict(outcome: Outcome) -> Styled:
    return Styled("HIT", "attack strong") if outcome.hit else Styled("DODGED", "defense strong")


def _damage(outcome: Outcome) -> Line:
    return line(
        Styled(str(outcome.damage), "hp strong"), Styled("  FALLS", "alert") if outcome.falls else None
    )
