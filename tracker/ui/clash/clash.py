"""The clash under way, die by die: the first card on the left, and what meets it on the right."""

from itertools import zip_longest
from typing import NamedTuple

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from tracker.engine.clash.view import CardView, ClashInPlay, Exchange, Roll
from tracker.ui.clash.cards import die_label
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, fit, join, line, spread, width_of, wrap

_SIGNS = ("=", "▶", "◀")
#: What one pair of dice takes in large digits: three rows, and one for its result.
_LARGE_ROWS, _LARGE_WIDTH = 4, 56


class _Half(NamedTuple):
    """One side of a pair of dice."""

    label: Line
    short_label: Line
    working: Line
    total: Styled


def clash_pane(frame: ClashFrame, width: int, height: int) -> Block:
    """All its dice are in large digits if there is room for that, and else all in small."""
    clash, room = frame.view.clash(), width - 4
    if clash is None:
        return pane("Clash", [], width, height)
    heading, to_come = _heading(clash, room), _to_come(clash, room)
    tall = height - 2 - len(heading)
    pairs = [_large(clash, one, room) for one in clash.exchanges[: tall // _LARGE_ROWS + 1]]
    if room < _LARGE_WIDTH or sum(map(len, pairs)) + _LARGE_ROWS * len(to_come) > tall:
        pairs = [_small(clash, one, room) for one in clash.exchanges]
    cut = 0
    while sum(map(len, pairs[cut:])) + bool(to_come) > tall and cut < len(pairs) - 1:
        cut += 1
    rows = [row for pair in pairs[cut:] for row in pair] + to_come
    rows = rows or [fit(Styled("No dice were rolled.", "dim"), room, "center")]
    foot = Styled(f"↑ {cut} more in the log", "dim") if cut else ""
    return pane(clash.title, heading + rows, width, height, foot=foot)


def _heading(clash: ClashInPlay, width: int) -> list[Line]:
    """The two sides abreast; in a narrow pane their names go over their cards."""
    first = Styled(clash.fighter, clash.side), _card(clash.card)
    second = Styled(clash.target or "", clash.target_side or ""), _card(clash.against)
    left, right = join(" ", first), join(" ", second)
    if width_of(left) + width_of(right) + 2 <= width:
        return [spread(left, right, width)]
    return [spread(first[0], second[0], width), spread(first[1], second[1], width)]


def _card(card: CardView | None) -> Line:
    if card is None:
        return []
    return line(
        Styled(card.name, "entry strong"), Styled(" »", "heading") if card.range == "ranged" else None
    )


def _halves(clash: ClashInPlay, pair: Exchange) -> tuple[_Half, Styled, _Half]:
    """Each die stands under its own card, and between them a sign that points at the loser."""
    total, against = _totals(pair)
    own = _Half(_label(pair.roll), _label(pair.roll, tight=True), line(pair.roll.working), total)
    other = _Half(_defense(clash, pair), _defense(clash, pair, tight=True), _working_against(pair), against)
    if pair.target == clash.fighter:
        return other, Styled(_SIGNS[-pair.won], "key"), own
    return own, Styled(_SIGNS[pair.won], "key"), other


def _small(clash: ClashInPlay, pair: Exchange, width: int) -> list[Line]:
    half = (width - 3) // 2
    (label, short, left, total), sign, (rival, short_rival, right, against) = _halves(clash, pair)
    if max(width_of(label), width_of(rival)) + 3 > half:
        label, rival = short, short_rival
    inline = max(width_of(line(label, left, total)), width_of(line(rival, right, against))) + 4 <= half
    west = join(" ", [left, "=", total]) if left and inline else line(total)
    east = join(" ", [against, "=", right]) if right and inline else line(against)
    east = spread(east, rival, half) if width_of(rival) + 4 <= half else join("  ", [against, rival])
    rows = wrap([spread(label, west, half), " ", sign, " ", east], width)
    if not inline and width_of(left) + width_of(right) + 2 <= width:
        rows += [spread(left, right, width)] if left or right else []
    elif not inline:
        rows += wrap(left, width) if left else []
        rows += [fit(row, width, "right") for row in wrap(right, width) if row]
    return rows + _result(pair, width)


def _large(clash: ClashInPlay, pair: Exchange, width: int) -> list[Line]:
    first, between, second = _halves(clash, pair)
    total, against = first.total, second.total
    digits = 3 * max(2, len(total.text), len(against.text))
    room = (width - 5) // 2 - digits - 2
    west, east = ([[], *wrap(half.label, room), *wrap(half.working, room)] for half in (first, second))
    west, east = (side[1:] if len(side) > 3 else side for side in (west, east))
    signs = ["", between, ""]
    rows = [
        line(
            fit(left, room, "right"),
            fit(one, digits + 2, "right"),
            fit(sign, 5, "center"),
            fit(two, digits + 2),
            right,
        )
        for left, one, sign, two, right in zip_longest(west, _tall(total), signs, _tall(against), east)
    ]
    return rows + _result(pair, width)


def _tall(number: Styled) -> list[Styled]:
    starts = [DIGITS.index(digit) * 3 for digit in number.text]
    rows = ("".join(DIGITS3X3_BOLD[at + row].ljust(3) for at in starts) for row in range(3))
    return [Styled(row, number.role) for row in rows]


def _totals(pair: Exchange) -> tuple[Styled, Styled]:
    def total(rolls: tuple[Roll, ...], won: bool) -> Styled:
        role = "attack" if rolls[0].die.attack else "defense"
        return Styled(str(sum(roll.total for roll in rolls)), f"{role} strong" if won else "dim")

    return total((pair.roll,), pair.won == 1), total(pair.against, pair.won == 2) if pair.against else Styled(
        ""
    )


def _label(roll: Roll, tight: bool = False) -> Line:
    """The die as it was rolled, with any change to its range."""
    if tight:
        return [die_label(roll.die._replace(roll=roll.rolled_on or roll.die.roll), tight)]
    return line(die_label(roll.die), Styled(f" as {roll.rolled_on}", "dim") if roll.rolled_on else None)


def _defense(clash: ClashInPlay, pair: Exchange, tight: bool = False) -> Line:
    who = Styled(pair.target, "party" if clash.side == "enemies" else "enemies") if clash.card.mass else None
    if len(pair.against) > 1:
        return join(" ", [who, Styled(f"{len(pair.against)} dice", "defense")])
    return join(" ", [who, *(_label(roll, tight) for roll in pair.against)])


def _working_against(pair: Exchange) -> Line:
    if len(pair.against) > 1:
        return join(
            Styled(" + ", "dim"), (one.working or Styled(str(one.total), "dim") for one in pair.against)
        )
    return line(one.working for one in pair.against)


def _result(pair: Exchange, width: int) -> list[Line]:
    said = line(Styled(f"{pair.victim} ", "strong") if pair.victim else None, pair.result)
    return [
        fit(row, width, "center") for row in wrap(said if width_of(said) <= width else pair.result, width)
    ]


def _to_come(clash: ClashInPlay, width: int) -> list[Line]:
    half, unrolled = (width - 3) // 2, Styled("?", "dim")
    return [
        line(
            spread(die_label(left), unrolled, half) if left else " " * half,
            "   ",
            spread(unrolled, die_label(right), half) if right else None,
        )
        for left, right in zip_longest(*clash.to_come)
    ]
