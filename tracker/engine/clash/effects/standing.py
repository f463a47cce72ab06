"""The values that the rules ask about: Power, a die's limits, damage, Speed, and who may act."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.effects.book import Ears, Line, value_of
from tracker.engine.clash.effects.nodes import walk
from tracker.engine.clash.effects.reckoning import amount, holds
from tracker.engine.clash.effects.scene import Scene, facing, includes
from tracker.engine.clash.effects.syntax import Kinds
from tracker.engine.clash.resolve.pairs import Bonus, Boost, Change, Throw
from tracker.engine.clash.state import Action, Fighter

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


class Term(NamedTuple):
    """One thing that changes a value. `secret` is the fighter that one must know to read its label."""

    label: str
    stat: str
    amount: int
    bars: tuple[str, ...] | list[str]
    secret: str


def credit(line: Line, owner: Fighter, affected: Fighter) -> tuple[str, str]:
    """A line's label in a sum, and whose secret that is. A hidden fighter leaves no name on others."""
    if owner.hidden and affected is not owner:
        return "effect", ""
    return line.label, owner.id if line.private and owner.side != "party" else ""


def positions(card: Card, kinds: Kinds | list[str]) -> list[int]:
    """A card's dice of those kinds in the order of play, which has counter dice last."""
    return [index for index in (*card.lineup, *card.counters) if not kinds or card.dice[index].kind in kinds]


def terms(
    battle: "ClashBattle",
    value: str,
    me: Fighter,
    foe: Fighter | None = None,
    throw: Throw | None = None,
    against: Throw | None = None,
) -> list[Term]:
    """All that changes one of a fighter's values. For damage taken, `against` is the attack."""
    book, fight = battle.content.book, battle.fight
    action = fight.actions.get(throw.action) if throw else None
    if action is None and against:
        action = facing(battle, fight.actions.get(against.action), None)
    die = against if value == "taken" else throw
    found: list[Term] = []
    if lines := _lines(battle, book[value], me, action, throw):
        _hear(Scene(battle, me, foe, action, throw, against), lines, me, die, found)
    if foe and (ears := book.get(f"{value} at")):
        other = facing(battle, action, against)
        if lines := _lines(battle, ears, foe, other, against):
            _hear(Scene(battle, foe, me, other, against, throw), lines, me, die, found, opposite=True)
    if ears := book.get(f"{value} around"):
        _hear_sides(Scene(battle, me, foe, action, throw, against), ears, die, found)
    if me.boosts or (action and action.boosts) or (throw and throw.boosts):
        # Once a die is rolled, the boosts that waited for it are on its throw.
        held = [boost for boost in me.boosts if boost.uses is None or value == "limits"]
        held += action.boosts if action else ()
        if value == "dealt" and throw and throw.kind == "block":
            held = [boost for boost in held if boost.kinds or boost.die is not None]
        for boost in (*held, *(throw.boosts if throw else ())):
            if value_of(boost.stat) == value and covers(battle, boost, throw, die):
                found.append(Term(boost.label, boost.stat, boost.amount, boost.bars, boost.secret or ""))
    return found


def _lines(
    battle: "ClashBattle", ears: Ears, fighter: Fighter, action: Action | None, throw: Throw | None
) -> list[Line]:
    lines = ears.of(battle.fight, fighter)
    if action and action.card in ears.cards:
        index = throw.index if throw else None
        return [line for line in ears.cards[action.card] if line.die in (None, index)] + lines
    return lines


def _hear(
    scene: Scene,
    lines: list[Line],
    affected: Fighter,
    die: Throw | None,
    found: list[Term],
    opposite: bool = False,
) -> None:
    """With `opposite`, the scene has the dice as the affected fighter's opponent sees them."""
    scene.each = affected
    for line in lines:
        scene.line, change = line, line.change
        assert change is not None
        dice, stat = change.dice, change.stat
        if die and dice.kinds and die.kind not in dice.kinds:
            continue
        if die and die.kind == "block" and stat.startswith("dealt") and not dice.kinds and line.die is None:
            continue
        scene.powered = stat.startswith(("dealt", "taken"))
        scene.struck = scene.powered and stat.startswith("taken") != opposite
        if die and (dice.first is not None or dice.which == "last"):
            places = positions(scene.battle.cards[die.card], dice.kinds)
            chosen = places[-1:] if dice.first is None else places[: max(0, amount(scene, dice.first))]
            if die.index not in chosen:
                continue
        if line.tests and not all(holds(scene, test) for test in line.tests):
            continue
        if size := amount(scene, change.amount):
            label, secret = credit(line, scene.me, affected)
            found.append(Term(label, stat, size, change.bars, secret))


def _hear_sides(own: Scene, ears: Ears, die: Throw | None, found: list[Term]) -> None:
    """Lines such as "All allies gain +1 Power", whoever has them. A page's counts once."""
    battle, me = own.battle, own.me
    heard: set[tuple[Line, str]] = set()
    for owner in (me, *(one for one in battle.fighters if one.hp and one is not me)):
        for line in ears.of(battle.fight, owner):
            if not line.change or not includes(line.change.to.who, owner, me) or (line, owner.side) in heard:
                continue
            if line.shared:
                heard.add((line, owner.side))
            foe = own.foe if owner.side == me.side else me
            _hear(Scene(battle, owner, foe, own.action, own.throw, own.against), [line], me, die, found)


def covers(battle: "ClashBattle", boost: Boost, throw: Throw | None, die: Throw | None) -> bool:
    """Whether a boost counts now. `throw` is its bearer's die, and `die` the one whose kind matters."""
    if boost.since > max(1, battle.fight.round):
        return False
    if boost.die is not None and (throw is None or throw.index != boost.die):
        return False
    if die and boost.kinds and die.kind not in boost.kinds:
        return False
    if die and boost.first is not None:
        return die.index in positions(battle.cards[die.card], list(boost.kinds))[: boost.first]
    return True


def limits(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> tuple[int, int]:
    low = high = 0
    for term in terms(battle, "limits", battle.by_id[throw.fighter], foe, throw, against):
        if all(term.label != one.label for one in throw.bent):
            throw.bent += (Bonus(term.label, term.amount, term.secret),)
        if term.stat == "min":
            low += term.amount
        else:
            high += term.amount
    return low, high


def power(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> list[Bonus]:
    found = terms(battle, "power", battle.by_id[throw.fighter], foe, throw, against)
    for term in found:
        if term.stat == "ignores power":
            return [Bonus(term.label, 0, term.secret)] if any(one.stat == "power" for one in found) else []
    return [Bonus(term.label, term.amount, term.secret) for term in found]


def damage(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> list[Change]:
    """A Block's Stagger damage takes only the bonuses that are for Blocks, or for that one die."""
    book, attacker = battle.content.book, battle.by_id[throw.fighter]
    found = terms(battle, "dealt", attacker, foe, throw, against) if "dealt" in book else []
    if "taken" in book and throw.kind != "block":
        found += terms(battle, "taken", foe, attacker, against, throw)
    return [
        Change(term.label, bar, term.amount, term.stat.endswith("percent"), term.secret)
        for term in found
        for bar in ("hp", "stagger")
        if bar in term.bars or not term.bars
    ]


def total(battle: "ClashBattle", value: str, fighter: Fighter) -> int:
    return sum(term.amount for term in terms(battle, value, fighter))


def cannot_act(battle: "ClashBattle", fighter: Fighter) -> str | None:
    """The label goes into lines that the players read, so it is never a secret one."""
    found = terms(battle, "cannot act", fighter)
    return ("an effect" if found[0].secret else found[0].label) if found else None


def unusable(battle: "ClashBattle", fighter: Fighter, card: str, target: Fighter | None) -> str | None:
    """Without a target, the sentences that ask nothing of one. With a target, the others."""
    scene = Scene(battle, fighter, target)
    for line in battle.content.book["usable"].cards.get(card, ()):
        aimed = any(getattr(node, "of", "self") == "target" for node in walk(line.tests))
        if aimed == (target is not None) and not holds(scene, line.tests[0]):
            return line.text
    return None
