"""What a fighter can do with its turn, and how each choice would fare."""

from collections.abc import Sequence

from tracker.engine.core.view import AbilityView
from tracker.engine.core.words import percentage
from tracker.engine.percent.view import Chance, Odds, PercentFighterView
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import ability_name, ability_rows, digit_for, packed, short_names
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, tappable, tint, width_of
from tracker.ui.percent import phrases
from tracker.ui.percent.odds import preview
from tracker.ui.percent.phrases import PercentFrame

_ODDS = 9


def choices(frame: PercentFrame, fighter: PercentFighterView | None, width: int, height: int) -> Block:
    """For the GM, the odds against every foe if they fit, and else against the likeliest target."""
    if fighter is None:
        return pane("Actions", [], width, height)
    hand, odds, room, tall = fighter.sheet().hand, frame.view.odds, width - 4, height - 2
    if odds is None:
        spelled = ability_rows(hand, room)
        names = [_label(frame, number, one) for number, one in enumerate(hand)]
        about = [line(name, Styled(f"  {one.about}", "dim")) for name, one in zip(names, hand, strict=True)]
        brief = [row if width_of(row) <= room else name for name, row in zip(names, about, strict=True)]
        brief = brief if len(brief) <= tall else packed(names, room)
        return pane(name_of(fighter), spelled if len(spelled) <= tall else brief, width, height)
    labels = [_label(frame, number, one) for number, one in enumerate(hand)]
    foes = [one for one in phrases.in_order(frame.view) if one.side != fighter.side and not one.down]
    left = min(max(map(width_of, labels)) + 2, room - _ODDS - 2)
    rows: list[Textlike] = []
    if len(hand) < tall and (heads := _headings(frame, foes, room - left)):
        each = min((room - left) // len(foes), 18)
        rows.append([" " * left, [fit(head, each) for head in heads]])
        told = [_against_all(odds, fighter, one, foes, each) for one in hand]
    else:
        told = [_against_best(frame, odds, fighter, one) for one in hand[:tall]]
    aimed, headed = preview(frame), bool(rows)
    for number, (ability, label, chances) in enumerate(zip(hand, labels, told, strict=False)):
        if ability.why_not:
            chances = line(Styled(ability.why_not, "alert"))
            if width_of(label + chances) >= room:
                label = _label(frame, number, ability._replace(cost="", uses=None))
        row = line(fit(label, max(min(left, room - width_of(chances)) - 1, width_of(label))), " ", chances)
        row = fit(row if width_of(row) <= room else label, room)
        row = tappable(row, "key", key) if (key := _key(frame, number)) else row
        chosen = aimed and (aimed.fighter, aimed.ability) == (fighter.id, ability.id)
        rows.append(tint(row, "chosen") if chosen else row)
    takes = [] if headed else _takes(fighter, room)
    if takes and (spare := tall - len(rows) - len(takes)) >= 0:
        rows += [*[""] * spare, *takes]
    foot = frame.hint("menu", f"all {len(hand)}") if len(hand) > tall else None
    legend = "hit · damage" if foes and cells(fighter.name) + 20 <= width else None
    return pane(name_of(fighter), rows, width, height, "has acted" if fighter.acted else legend, foot)


def _takes(fighter: PercentFighterView, width: int) -> list[Line]:
    elements = [line(one) for one in phrases.elements(fighter)]
    return packed([line(Styled("Takes ", "dim"), elements[0]), *elements[1:]], width) if elements else []


def _key(frame: PercentFrame, number: int) -> str:
    return digit_for(number) if number else frame.keys.get("attack", "")


def _label(frame: PercentFrame, number: int, ability: AbilityView) -> Line:
    key = _key(frame, number)
    shown = Styled(f"{key} " if len(key) == 1 else "  ", "key") if frame.keys else None
    return line(shown, ability_name(ability), Styled(f" {ability.cost}", "mp") if ability.cost else None)


def _headings(frame: PercentFrame, foes: Sequence[PercentFighterView], width: int) -> list[Styled]:
    """A foe's letter and name over each column. None if there is no room for them all."""
    each = min(width // max(1, len(foes)), 18)
    if each < _ODDS + 2:
        return []
    for names in ({one.id: one.name for one in foes}, short_names(foes)):
        heads = [Styled(f"{one.letter} {names[one.id]}", "dim") for one in foes]
        if all(cells(head.text) < each for head in heads):
            return heads
    return []


def _chance(chance: Chance) -> Line:
    damage = Styled(f" {chance.damage:>2}{'†' if chance.fells else ''}", "alert" if chance.fells else "hp")
    return [Styled(f"{percentage(chance.hit):>4}"), damage]


def _against_best(frame: PercentFrame, odds: Odds, fighter: PercentFighterView, ability: AbilityView) -> Line:
    if helps := odds.helps(fighter.id, ability.id):
        return line(helps)
    best = odds.best(fighter.id, ability.id)
    return [Styled(f"{frame.view.by_id[best.target].letter} ", "dim"), *_chance(best)] if best else []


def _against_all(
    odds: Odds,
    fighter: PercentFighterView,
    ability: AbilityView,
    foes: Sequence[PercentFighterView],
    each: int,
) -> Line:
    chances = (fit([" ", _chance(odds.against(fighter.id, ability.id, foe.id))], each) for foe in foes)
    return line(odds.helps(fighter.id, ability.id) or chances)
