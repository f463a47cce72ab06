"""A fighter's hand: as cards side by side where there is room, and else as a list."""

from collections.abc import Sequence

from tracker.engine.clash.view import ClashFighterView, HeldCard
from tracker.ui.clash.cards import card_face, card_rows, cost, dice_parts
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import packed, sentence_rows
from tracker.ui.kit.blocks import Block, beside, block, border, pane
from tracker.ui.kit.gauges import bar, effect_mark, pips
from tracker.ui.kit.text import Line, Styled, cells, fit, join, line, tappable, tint, width_of

_NARROWEST_CARD, _WIDEST_CARD, _LOWEST_CARD = 19, 28, 8
#: A longer reason quotes one of the card's sentences, which has its own row.
_LONGEST_REASON = 18


def hand_pane(frame: ClashFrame, fighter: ClashFighterView | None, width: int, height: int) -> Block:
    if fighter is None or fighter.light is None:
        return pane("Hand", [], width, height)
    hand, deck = fighter.sheet().hand, sum(one.copies for one in fighter.sheet().deck)
    title = line(Styled("Hand: ", "title"), name_of(fighter), " ", pips(*fighter.light, "light"))
    corner = Styled(f"deck {deck}", "dim") if deck and width_of(title) + 15 <= width else None
    if faces := _faces(hand, width, height - 2):
        return [border("──", title, corner, width), *faces, fit([" ", _legend(hand)], width)]
    if not hand:
        return pane(title, [Styled("No cards in hand.", "dim")], width, height, corner)
    rows = hand_rows(hand, width - 4, height - 2)
    foot = _legend(hand) if len(rows) <= height - 2 else frame.hint("menu", f"all {len(hand)} cards")
    return pane(title, rows, width, height, corner, foot or None)


def hand_rows(hand: Sequence[HeldCard], width: int, height: int | None = None) -> list[Line]:
    """Every card by its whole name, with its dice; and under them as many cards' sentences as fit."""
    for tight, lined_up in ((False, True), (True, True), (True, False)):
        entries = _in_rows(hand, tight, lined_up)
        if all(width_of(rows[0]) <= width for rows in entries):
            break
        stacked = [_stacked(held, width, tight) for held in hand]
        if height is None or sum(map(len, stacked)) <= height:
            entries = stacked
            break
    else:
        entries = _squeezed(hand, entries, width, height or 0)
    for rows, held in sorted(zip(entries, hand, strict=True), key=lambda pair: not _quotes(pair[1])):
        said = sentence_rows(held.card.all_sentences, width)
        if height is None or sum(map(len, entries)) + len(said) <= height:
            rows += said
        elif _quotes(held) and sum(map(len, entries)) < height and cells(held.why_not) <= width - 2:
            rows.append(line("  ", Styled(held.why_not.removeprefix("is "), "reminder")))
    return [_pressable(held, row) for held, rows in zip(hand, entries, strict=True) for row in rows]


def _in_rows(hand: Sequence[HeldCard], tight: bool, lined_up: bool) -> list[list[Line]]:
    names = max((cells(held.card.name) for held in hand), default=0)
    lead = names + 4 + max((width_of(cost(held.card.cost)) for held in hand), default=0)
    gap = " " if tight else "  "
    return [
        [
            line(
                fit(_head(held, names), lead) if lined_up else [_head(held), " "],
                join(gap, _dice(held, tight)),
            )
        ]
        for held in hand
    ]


def _stacked(held: HeldCard, width: int, tight: bool) -> list[Line]:
    dice = packed(_dice(held, tight), width - 2, Styled(" " if tight else "  "))
    return [_head(held), *(line("  ", row) for row in dice)]


def _squeezed(
    hand: Sequence[HeldCard], entries: list[list[Line]], width: int, height: int
) -> list[list[Line]]:
    """A card whose row is too long takes a spare one, or else shows only its first dice."""
    spare, fitted = height - len(hand), []
    for held, rows in zip(hand, entries, strict=True):
        if width_of(rows[0]) > width:
            rows = _stacked(held, width, tight=True)
            if len(rows) - 1 > spare:
                parts = _dice(held, tight=True)
                rows = [line(packed([_head(held), *parts], width - 2, Styled(" "))[0], Styled(" +", "dim"))]
            spare -= len(rows) - 1
        fitted.append(rows)
    return fitted


def _head(held: HeldCard, names: int = 0) -> Line:
    name = fit(Styled(held.card.name, "entry"), max(names, cells(held.card.name)))
    return line(_number(held), " ", name, " ", cost(held.card.cost))


def _dice(held: HeldCard, tight: bool) -> list[Line]:
    """Why it cannot be played comes first, and in a tight place stands for its dice."""
    if held.recharge:
        return [_recharge(held)]
    reason = [line(Styled(_reason(held), "reminder"))] if held.why_not else []
    return reason if reason and tight else reason + dice_parts(held.card, tight)


def _reason(held: HeldCard) -> str:
    return "not now" if _quotes(held) else held.why_not.removeprefix("is ")


def _quotes(held: HeldCard) -> bool:
    return not held.recharge and cells(held.why_not.removeprefix("is ")) > _LONGEST_REASON


def _faces(hand: Sequence[HeldCard], width: int, height: int) -> Block:
    """Empty unless every card can be drawn whole."""
    each = min(width // max(1, len(hand)), _WIDEST_CARD)
    if not hand or each < _NARROWEST_CARD or height < _LOWEST_CARD:
        return []
    if any(
        len(card_rows(one.card, each - 4)) + 2 + -(-cells(one.card.name) // (each - 8)) > height
        for one in hand
    ):
        return []
    faces = []
    for held in hand:
        why_not = _reason(held) if cells(_reason(held)) <= each - 6 else "not now"
        foot = _recharge(held) or line(
            Styled(why_not, "reminder") if why_not else Styled("E.G.O." if held.ego else "", "entry")
        )
        faces.append(
            [_pressable(held, row) for row in card_face(held.card, each, height, _number(held), foot)]
        )
    return block(beside(*faces), width, height)


def _recharge(held: HeldCard) -> Line:
    """An E.G.O. page's coins, as they come."""
    return line(bar(*held.recharge, 5, "positive"), " {}/{}".format(*held.recharge)) if held.recharge else []


def _number(held: HeldCard) -> Styled:
    return Styled("×", "dim") if held.why_not else Styled(str(held.number), "key")


def _pressable(held: HeldCard, row: Line) -> Line:
    if held.why_not:
        row = [run if run.text == _reason(held) else tint(run, "dim")[0] for run in row]
    return tappable(row, "key", held.number % 10) if held.number <= 10 else row


def _legend(hand: Sequence[HeldCard]) -> Line:
    kinds = {sentence.automatic for held in hand for sentence in held.card.all_sentences}
    meanings = {True: " automatic", False: " reminder"}
    return join(
        "  ", ([effect_mark(kind), Styled(meanings[kind], "dim")] for kind in meanings if kind in kinds)
    )
