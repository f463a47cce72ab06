"""The clash under way, die by die: the first card on the left, and what meets it on the right."""

from itertools import zip_longest

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from tracker.engine.clash.content.dice import DAMAGE_TYPES
from tracker.engine.clash.resolve.pairs import Pair, Throw
from tracker.engine.clash.state import Action, Clash
from tracker.engine.core.narrator import Who
from tracker.ui.clash import phrases
from tracker.ui.clash.initiative import in_sight
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, spread, width_of, wrap

_SIGNS = ("=", "▶", "◀")


def clash_pane(scene: ClashScene, width: int, height: int) -> Block:
    fight, room = scene.battle.fight, width - 4
    clash = fight.clash
    first = fight.actions[clash.first] if clash else None
    if not (clash and first and _public(scene, first)):
        return pane("Clash", [], width, height)
    second = fight.actions.get(clash.second or 0)
    pairs = [pair for pair in clash.pairs if in_sight(scene, pair.target) or not scene.players]
    to_come = _to_come(scene, clash, first, second, room)
    small = [_small(scene, pair, bool(clash.fronts), room) for pair in pairs]
    rows = [row for rows in small for row in rows]
    # As many of the latest pairs as there is room for are drawn large.
    for count in range(min(len(pairs), height // 4), 0, -1) if room >= 56 else ():
        large = [row for pair in pairs[-count:] for row in _large(scene, pair, bool(clash.fronts), room)]
        mixed = [row for rows in small[:-count] for row in rows] + large
        if len(mixed) + len(to_come) <= height - 3:
            rows = mixed
            break
    if not rows and not to_come:
        rows = [fit(Styled("No dice were rolled.", "dim"), room, "center")]
    cut = 0
    while len(rows) + bool(to_come) > height - 3 and cut < len(small) - 1:
        rows, cut = rows[len(small[cut]) :], cut + 1
    heading = spread(_side(scene, first), ["  ", _opposite(scene, first, second)], room)
    foot = Styled(f"↑ {cut} more in the log", "dim") if cut else ""
    return pane(_title(scene, clash, first), [heading, *rows, *to_come], width, height, foot=foot)


def _public(scene: ClashScene, action: Action) -> bool:
    everyone = scene.narrator.everyone
    return all(scene.sees(everyone[id]) for id in (action.fighter, action.target) if id)


def _title(scene: ClashScene, clash: Clash, first: Action) -> str:
    card = scene.battle.cards[first.card]
    if card.mass:
        return f"Mass attack, {'dice summed' if card.range == 'mass sum' else 'die by die'}"
    kind = "Clash" if clash.second else "One-sided" if first.target else "Action"
    return f"{kind}, ranged" if card.range == "ranged" else kind


def _side(scene: ClashScene, action: Action) -> Line:
    card = scene.battle.cards[action.card]
    ranged = Styled(" »", "heading") if card.range == "ranged" else None
    return line(scene.say(Who(action.fighter)), " ", Styled(card.name, "entry strong"), ranged)


def _opposite(scene: ClashScene, first: Action, second: Action | None) -> Textlike:
    return _side(scene, second) if second else scene.say(Who(first.target)) if first.target else None


def _small(scene: ClashScene, pair: Pair, mass: bool, width: int) -> list[Line]:
    half = (width - 3) // 2
    total, against = _totals(pair)
    label, rival = _label(scene, pair.first), _defense(scene, pair, mass)
    left, right = _sum(scene, pair.first), _sums_against(scene, pair)
    inline = max(width_of(line(label, left, total)), width_of(line(rival, right, against))) + 3 <= half
    west = spread(label, join(" ", [left if inline else None, "=" * bool(left and inline), total]), half)
    east = spread(join(" ", [against, "=" * bool(right and inline), right if inline else None]), rival, half)
    if width_of(rival) + 4 > half:
        east = join("  ", [against, rival])
    rows = [line(west, Styled(f" {_SIGNS[pair.won]} ", "key"), east)]
    if not inline and width_of(left) + width_of(right) + 2 <= width:
        rows += [spread(left, right, width)] if left or right else []
    elif not inline:
        rows += [
            *(wrap(left, width) if left else ()),
            *(fit(row, width, "right") for row in wrap(right, width) if row),
        ]
    return rows + _result(scene, pair, width)


def _large(scene: ClashScene, pair: Pair, mass: bool, width: int) -> list[Line]:
    total, against = _totals(pair)
    digits = 3 * max(2, len(total.text), len(against.text))
    room = (width - 5) // 2 - digits - 2
    west = [[], *wrap(_label(scene, pair.first), room), *wrap(_sum(scene, pair.first), room)]
    east = [[], *wrap(_defense(scene, pair, mass), room), *wrap(_sums_against(scene, pair), room)]
    signs = ["", Styled(_SIGNS[pair.won], "key"), ""]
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
    return rows + _result(scene, pair, width)


def _tall(number: Styled) -> list[Styled]:
    starts = [DIGITS.index(digit) * 3 for digit in number.text]
    return [
        Styled("".join(DIGITS3X3_BOLD[at + row].ljust(3) for at in starts), number.role) for row in range(3)
    ]


def _totals(pair: Pair) -> tuple[Styled, Styled]:
    def total(dice: list[Throw], won: bool) -> Styled:
        role = "attack" if dice[0].kind in DAMAGE_TYPES else "defense"
        return Styled(str(sum(die.total for die in dice)), f"{role} strong" if won else "dim")

    against = total([pair.second, *pair.added], pair.won == 2) if pair.second else Styled("")
    return total([pair.first], pair.won == 1), against


def _label(scene: ClashScene, throw: Throw) -> Line:
    """The die as it was rolled, with any change to its range."""
    die = scene.battle.cards[throw.card].dice[throw.index]
    known = scene.knows(scene.narrator.everyone[throw.fighter])
    bent = Styled(f" as {throw.low}-{throw.high}", "dim") if throw.bent and known else None
    return line(phrases.die_label(die, known), bent)


def _defense(scene: ClashScene, pair: Pair, mass: bool) -> Line:
    who = scene.say(Who(pair.target)) if mass else None
    if pair.added:
        return join(" ", [who, Styled(f"{len(pair.added) + 1} dice", "defense")])
    return join(" ", [who, _label(scene, pair.second) if pair.second else None])


def _sum(scene: ClashScene, throw: Throw) -> Line:
    return scene.say(throw.sum_words())


def _sums_against(scene: ClashScene, pair: Pair) -> Line:
    if pair.second and pair.added:
        dice = (_sum(scene, die) or Styled(str(die.total), "dim") for die in (pair.second, *pair.added))
        return join(Styled(" + ", "dim"), dice)
    return _sum(scene, pair.second) if pair.second else []


def _result(scene: ClashScene, pair: Pair, width: int) -> list[Line]:
    victim = scene.say([Who(pair.blow.victim), " "]) if pair.blow else []
    said = scene.say(pair.result())
    said = line(victim, said) if width_of(victim) + width_of(said) <= width else said
    return [fit(row, width, "center") for row in wrap(said, width)]


def _to_come(scene: ClashScene, clash: Clash, first: Action, second: Action | None, width: int) -> list[Line]:
    def labels(action: Action | None) -> list[Styled]:
        if action is None or clash.over:
            return []
        dice, known = (
            scene.battle.cards[action.card].dice,
            scene.knows(scene.narrator.everyone[action.fighter]),
        )
        return [phrases.die_label(dice[index], known) for index in action.dice]

    half, unrolled = (width - 3) // 2, Styled("?", "dim")
    return [
        line(spread(left, left and unrolled, half), "   ", spread(right and unrolled, right, half))
        for left, right in zip_longest(labels(first), labels(second))
    ]
