"""Before the roll: the chance to hit and the damage, for each fighter that is being aimed at."""

from itertools import groupby

from tracker.engine.core.view import Told
from tracker.engine.core.words import percentage
from tracker.engine.zones.view import Chance, Preview
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import DOT, LABEL, labelled, packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, fit, join, line, width_of, wrap
from tracker.ui.zones.phrases import ZonesFrame


def preview(frame: ZonesFrame) -> Preview | None:
    """Of what the prompt line is aiming, or else of an attack that waits for a real die."""
    odds, aim = frame.view.odds, frame.targeting
    if odds is None:
        return None
    if aim and aim.actor and aim.at:
        table = "spells" if aim.command == "cast" else "attacks"
        if any(
            (one.table, one.id) == (table, aim.choice) for one in frame.view.by_id[aim.actor].sheet().hand
        ):
            return odds.aimed(aim.actor, (table, aim.choice), aim.targets)
        if aim.command == "attack":
            return odds.aimed(aim.actor, None, aim.targets)
    return odds.waiting()


def odds_pane(frame: ZonesFrame, aimed: Preview, width: int, height: int) -> Block:
    room = width - 4
    rows = wrap(Styled(aimed.objection, "alert"), room) if aimed.objection else []
    rows += labelled("Hits", _hits(aimed.chance, room), room) if aimed.chance else []
    for label, words in aimed.rows:
        rows += labelled(label, words, room)
    if aimed.others:
        rows += _others(aimed.others, room, height - 2 - len(rows))
    title = [name_of(frame.view.by_id[aimed.fighter]), " → ", name_of(frame.view.by_id[aimed.target])]
    corner = aimed.title if width_of(line(title, aimed.title)) + 8 <= width else None
    return pane(title, rows, width, height, corner, line(aimed.costs) or None, "key")


def _others(others: Told, width: int, height: int) -> list[Line]:
    """As many as fit whole, so that no name is left without its chance."""
    each = (
        line(spans) for between, spans in groupby(others, lambda span: span.text == DOT.text) if not between
    )
    rows = packed(each, width - LABEL)[: max(0, height)]
    return [line(fit(Styled("" if at else "Others", "dim"), LABEL), row) for at, row in enumerate(rows)]


def _hits(chance: Chance, width: int) -> Line:
    gauge = bar(chance.hit, 1, max(5, min(24, width - LABEL - 33)), "attack")
    expected = f"{abs(chance.damage):.1f} {'healed' if chance.damage < 0 else 'expected'}"
    fells = Styled(f"fells {percentage(chance.fall)}", "alert") if chance.fall else None
    return line(Styled(f"{percentage(chance.hit)} ", "strong"), gauge, " ", join(DOT, [expected, fells]))
