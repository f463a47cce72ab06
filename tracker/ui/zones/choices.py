"""What a fighter can attack with and cast, and how each would fare."""

from tracker.engine.core.view import AbilityView
from tracker.engine.core.words import percentage
from tracker.engine.zones.view import Chance, ZonesFighterView
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import ability_name, ability_rows, digit_for, packed
from tracker.ui.kit.blocks import Block, beside, block, pane, shares
from tracker.ui.kit.text import (
    Line,
    Styled,
    Textlike,
    cells,
    fit,
    line,
    spread,
    tappable,
    tint,
    width_of,
    wrap,
)
from tracker.ui.zones.odds import preview
from tracker.ui.zones.phrases import ZonesFrame

#: Keys that are quicker than the menu, or do what it does not, by their actions' ids.
_OTHERS = {
    "menu": "all its actions",
    "guard": "guard",
    "inventory": "item",
    "protect": "protect",
    "test": "test",
    "flee": "flee",
    "palette": "the rest",
}


def choices(frame: ZonesFrame, fighter: ZonesFighterView | None, width: int, height: int) -> Block:
    """The GM gets the odds against the likeliest target; the players, what each does."""
    if fighter is None:
        return pane("Actions", [], width, height)
    hand, room, tall = fighter.sheet().hand, width - 4, height - 2
    if frame.view.players and len(spelled := ability_rows(hand, room)) <= tall:
        return pane(name_of(fighter), spelled, width, height)
    rows: list[Textlike] = [*_list(frame, fighter, room, tall)]
    spent = fighter.turns is not None and not fighter.turns.now
    legend = "hit · damage" if cells(fighter.name) + 20 <= width and len(hand) <= tall else None
    corner = None if frame.view.players else "out" if fighter.down else "has acted" if spent else legend
    if (spare := tall - 1 - len(rows)) > 0:
        hints = filter(None, (frame.hint(id, label) for id, label in _OTHERS.items()))
        more = packed(hints, room, Styled("  "))[:spare]
        rows += [*[""] * (spare + 1 - len(more)), *more]
    foot = frame.hint("menu", f"all {len(hand)}") if len(rows) > tall else None
    return pane(name_of(fighter), rows, width, height, corner, foot or None)


def _list(frame: ZonesFrame, fighter: ZonesFighterView, width: int, height: int) -> list[Line]:
    """A row to each, with its odds; or two abreast, with costs alone, if only that shows them all."""
    hand, aimed = fighter.sheet().hand, preview(frame)
    names = max((cells(one.name) for one in hand), default=0)
    heads = [_head(frame, number, one, names) for number, one in enumerate(hand, 1)]
    if len(hand) > height > 0 and 2 * max(map(width_of, heads)) < width:
        half, widths = -(-len(hand) // 2), shares(width, 2)
        rows = [_pressable(number, head) for number, head in enumerate(heads, 1)]
        return beside(block(rows[:half], widths[0], half), block(rows[half:], widths[1], half))
    below = [wrap(["  ", Styled(one.about, "dim")], width, indent=2) for one in hand]
    roomy = len(hand) + sum(map(len, below)) <= height
    rows, lead = [], max(map(width_of, heads), default=0) + 1
    for number, (one, head) in enumerate(zip(hand, heads, strict=True), 1):
        end = line(Styled(one.why_not, "alert")) if one.why_not else _odds(frame, fighter, one)
        if width_of(head) + width_of(end) >= width:
            head = _head(frame, number, one._replace(cost="") if one.why_not else one, cells(one.name))
        if width_of(head) + width_of(end) >= width:
            end = [Styled("×", "alert")] if one.why_not else []
        about = Styled(one.about, "dim") if lead + cells(one.about) + width_of(end) < width else None
        row = _pressable(number, spread([fit(head, lead), about] if about else head, end, width))
        chosen = aimed and (aimed.fighter, aimed.ability) == (fighter.id, (one.table, one.id))
        rows.append(tint(row, "chosen") if chosen else row)
        rows += below[number - 1] if roomy and not about else []
    return rows


def _head(frame: ZonesFrame, number: int, ability: AbilityView, names: int) -> Line:
    key = Styled(f"{digit_for(number):<2}", "key") if frame.keys else None
    cost = Styled(f" {ability.cost.replace(' each', ' ea')}", "mp") if ability.cost else None
    return line(key, fit(ability_name(ability), names), cost)


def _pressable(number: int, row: Line) -> Line:
    return tappable(row, "key", digit_for(number)) if digit_for(number) else row


def _odds(frame: ZonesFrame, fighter: ZonesFighterView, ability: AbilityView) -> Line:
    if frame.view.odds is None:
        return []
    best = frame.view.odds.best(fighter.id, (ability.table, ability.id))
    if not isinstance(best, Chance):
        return line(best)
    letter = Styled(frame.view.by_id[best.target].letter, "dim")
    return line(letter, f"{percentage(best.hit):>5}", Styled(f"{best.damage:>3.0f}", "hp"))
