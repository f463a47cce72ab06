"""Works out amounts and conditions. Only a range, a chance and a price change anything."""

from collections.abc import Callable
from math import gcd
from operator import add, eq, floordiv, ge, gt, le, lt, mul

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.effects.scene import Scene
from tracker.engine.clash.effects.syntax import (
    ATTACKS,
    Amount,
    Between,
    Chance,
    Compare,
    Condition,
    Count,
    DieIs,
    Holds,
    Is,
    Joined,
    Measure,
    Not,
    One,
    Spend,
)
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter
from tracker.engine.core.limits import MAX_NUMBER

_SUMS: dict[str, Callable[[int, int], int]] = {"+": add, "*": mul, "/": floordiv, "at most": min}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}
_OF_A_FIGHTER: dict[Measure, Callable[[Fighter], int]] = {
    "hp": lambda one: one.hp,
    "max hp": lambda one: one.max_hp,
    "lost hp": lambda one: one.max_hp - one.hp,
    "stagger": lambda one: one.stagger,
    "max stagger": lambda one: one.max_stagger,
    "lost stagger": lambda one: one.max_stagger - one.stagger,
    "light": lambda one: one.light,
    "max light": lambda one: one.max_light,
    "lost light": lambda one: one.max_light - one.light,
    "hand": lambda one: len(one.hand),
    "deck": lambda one: len(one.deck),
    "coins": lambda one: one.positive + one.negative,
}


def amount(scene: Scene, value: Amount) -> int:
    """What an action comes to."""
    if isinstance(value, int):
        return value
    return max(-MAX_NUMBER, min(_exactly(scene, value), MAX_NUMBER))


def _exactly(scene: Scene, value: Amount) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, Count):
        return _count(scene, value)
    if isinstance(value, Between):
        return scene.battle.fight.chance.between(value.low, value.high)
    return _SUMS[value.op](_exactly(scene, value.left), _exactly(scene, value.right))


def _count(scene: Scene, count: Count) -> int:
    """Whatever is not there counts as 0, such as the target of a death by Burn."""
    what, fighter, battle = count.what, scene.one(count.of), scene.battle
    if fighter is None:
        return 0
    if what == "stacks":
        if scene.stack is not None and not count.status:
            return scene.stack
        return fighter.statuses.get(scene.status(count.status), 0)
    match what:
        case "speed":
            return _speed(scene, fighter)
        case "emotion":
            return battle.fight.sides[fighter.side].level
        case "allies":
            return sum(one is not fighter for one in battle.standing(fighter.side))
        case "fallen allies":
            return sum(one.down and one.side == fighter.side for one in battle.fighters) - fighter.down
        case "enemies":
            return sum(not one.down and one.side != fighter.side for one in battle.fighters)
        case "round":
            return scene.round
        case "roll" | "natural roll":
            throw = _rolled(scene, count.of)
            return 0 if throw is None else throw.total if what == "roll" and scene.powered else throw.natural
        case "damage":
            return scene.blow.hp if scene.blow else 0
        case "spent":
            return scene.spent
        case "discarded":
            return scene.discarded
        case "that much":
            return scene.that_much
        case "cost":
            action = scene.action_of(fighter)
            return battle.cards[action.card].cost if action else 0
    return _OF_A_FIGHTER[what](fighter)


def _speed(scene: Scene, fighter: Fighter) -> int:
    """For a boss, that of the die whose card is in play, or else its fastest."""
    places = [place for place in scene.battle.fight.places if place.fighter == fighter.id]
    action = scene.action_of(fighter)
    acting = [place for place in places if action and action.id in place.actions]
    return max((place.speed for place in acting or places), default=0)


def _rolled(scene: Scene, of: One) -> Throw | None:
    """To one who is being hit, "the roll" is the attacker's."""
    return scene.against if scene.struck or of == "target" else scene.throw


def holds(scene: Scene, test: Condition) -> bool:
    match test:
        case Compare(left, op, right):
            return _COMPARISONS[op](_exactly(scene, left), _exactly(scene, right))
        case DieIs(kinds, of):
            # "When hit, if it is a Slash die" speaks of the attacker's.
            kind = _kind(scene, "target" if scene.struck and kinds <= ATTACKS else of)
            return kind is not None and (not kinds or kind in kinds)
        case Is():
            return _is(scene, test)
        case Not(inner):
            return not holds(scene, inner)
        case Joined(op, tests):
            return (all if op == "and" else any)(holds(scene, each) for each in tests)
        case Holds(card, of):
            fighter = scene.one(of)
            return fighter is not None and (card in fighter.hand or card in fighter.moves)
        case Chance(percent):
            return _lucky(scene, amount(scene, percent))
        case Spend():
            return _spend(scene, test)


def _kind(scene: Scene, of: One) -> str | None:
    """Before any die is rolled, a sentence means the die that it is on, and the foe's first."""
    if throw := scene.against if of == "target" else scene.throw:
        return throw.kind
    if scene.throw or scene.against:
        return None
    action = scene.opposing if of == "target" else scene.action
    index = next(iter(action.dice), None) if action and of == "target" else scene.line.die
    return scene.battle.cards[action.card].dice[index].kind if action and index is not None else None


def _is(scene: Scene, test: Is) -> bool:
    fighter = scene.one(test.of)
    if fighter is None:
        return False
    if test.fact == "staggered":
        return fighter.staggered
    if test.fact == "one-sided":
        attack = scene.opposing if scene.struck else scene.action
        other = scene.action if scene.struck else scene.opposing
        return attack is not None and (attack.against is None or bool(other and other.id != attack.against))
    if test.fact == "singleton":
        played = [one.card for one in actions.live(scene.battle, fighter) if one.source == "hand"]
        cards = [*fighter.hand, *fighter.deck, *played]
        return len(set(cards)) == len(cards)
    throw = _rolled(scene, test.of)
    return throw is not None and throw.natural == (throw.high if test.fact == "max roll" else throw.low)


def _lucky(scene: Scene, percent: int) -> bool:
    """In lowest terms, so that whoever walks every outcome has few to walk."""
    if not 0 < percent < 100:
        return percent > 0
    common = gcd(percent, 100)
    return scene.battle.fight.chance.below(100 // common) < percent // common


def _spend(scene: Scene, price: Spend) -> bool:
    payer = scene.one(price.of)
    if payer is None:
        return False
    status = None if price.status is None else scene.status(price.status)
    held = payer.light if status is None else payer.statuses.get(status, 0)
    asked = held if price.amount is None else max(0, amount(scene, price.amount))
    paid = min(asked, held) if price.up_to else asked
    if paid > held or (not paid and (price.up_to or price.amount is None)):
        return False
    if status is None:
        bars.change_light(scene.battle, payer, -paid, scene.cause)
    else:
        statuses.add_stacks(scene.battle, payer, status, -paid, cause=scene.cause)
    scene.spent += paid
    scene.that_much = paid
    return True
