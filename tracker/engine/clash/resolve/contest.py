"""One pair of dice, or one die unopposed (C15 to C19), with what ranged and counter dice change."""

from typing import TYPE_CHECKING

from tracker.engine.clash import bars
from tracker.engine.clash.content.dice import DAMAGE_TYPES
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.resolve.pairs import Blow, Pair, Throw
from tracker.engine.clash.resolve.throws import (
    changed,
    damage_changes,
    empower,
    is_out,
    pick_up,
    roll,
    strike,
)
from tracker.engine.clash.state import Clash, Fighter, PlayedCard

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def unopposed(battle: "ClashBattle", clash: Clash, action: PlayedCard) -> None:
    """The action's next die, an attack, hits for its full roll."""
    fighter, foe = battle.by_id[action.fighter], battle.by_id[action.target or ""]
    throw = pick_up(battle, action, action.dice[0])
    roll(battle, fighter, throw, None, foe)
    del action.dice[0]
    battle.announce("roll", fighter, foe, throw=throw, against=None)
    _land(battle, clash, fighter, action, throw, foe)


def _land(
    battle: "ClashBattle", clash: Clash, fighter: Fighter, action: PlayedCard, throw: Throw, foe: Fighter
) -> None:
    empower(battle, fighter, throw, None, foe)
    pair = show(battle, clash, Pair(throw, foe.id))
    if is_out(fighter, action) or not foe.hp:
        pair.outcome, pair.won = "cut short", 0
    else:
        strike(battle, pair, fighter, throw, None, foe, throw.total)


def opposed(battle: "ClashBattle", clash: Clash, first: PlayedCard, second: PlayedCard) -> None:
    """The next dice of two actions meet. Against a one-sided action, the second's is one set aside."""
    one, two = battle.by_id[first.fighter], battle.by_id[second.fighter]
    guarding = clash.second is None
    left = pick_up(battle, first, first.dice[0])
    right = pick_up(battle, second, second.aside[0] if guarding else second.dice[0])
    roll(battle, one, left, right, two)
    roll(battle, two, right, left, one)

    del first.dice[0]
    first.stayed = False
    if guarding:
        second.aside = second.aside[1:]
    else:
        del second.dice[0]
        second.stayed = False
    if not _both_roll(battle, clash, first, left, second, right):
        return
    empower(battle, one, left, right, two)
    empower(battle, two, right, left, one)

    pair = show(battle, clash, Pair(left, two.id, right))
    if left.total > right.total:
        _win(battle, clash, pair, one, first, left, two, right)
    elif right.total > left.total:
        pair.won = 2
        _win(battle, clash, pair, two, second, right, one, left)
    else:
        pair.outcome, pair.won = "tie", 0
        if left.kind == "evade" and right.kind != "evade":
            _stay(clash, first, left)
        elif right.kind == "evade" and left.kind != "evade":
            _stay(clash, second, right)
        battle.announce("clash tie", one, two, throw=left, against=right)
        battle.announce("clash tie", two, one, throw=right, against=left)
        missed(battle, one, left, two, right)
        missed(battle, two, right, one, left)


def show(battle: "ClashBattle", clash: Clash, pair: Pair) -> Pair:
    """Logs a pair ahead of all that follows from it. Its outcome is filled in afterwards."""
    clash.pairs.append(pair)
    battle.emit(pair)
    battle.landing = pair
    return pair


def credit(battle: "ClashBattle", winner: Fighter, throw: Throw, loser: Fighter, beaten: Throw) -> None:
    """What comes before a winning die's damage: coins, On Clash Win and On Clash Lose."""
    if battle.fight.rules.coins_per == "die":
        coins.for_a_win(battle, winner, loser)
    battle.announce("clash win", winner, loser, throw=throw, against=beaten)
    battle.announce("clash lose", loser, winner, throw=beaten, against=throw)
    missed(battle, loser, beaten, winner, throw)


def missed(battle: "ClashBattle", fighter: Fighter, throw: Throw, foe: Fighter, against: Throw) -> None:
    """A die has lost or tied, which for an attack die is a miss."""
    if "miss" in battle.heard and throw.kind in DAMAGE_TYPES:
        battle.announce("miss", fighter, foe, throw=throw, against=against)


def _win(
    battle: "ClashBattle",
    clash: Clash,
    pair: Pair,
    winner: Fighter,
    action: PlayedCard,
    throw: Throw,
    loser: Fighter,
    beaten: Throw,
) -> None:
    kind, card = throw.kind, battle.facts[throw.card]
    shot = battle.facts[beaten.card].ranged and beaten.kind in DAMAGE_TYPES
    deflected = shot and (kind == "block" or (kind != "evade" and not card.ranged))
    if kind == "evade" or card.dice[throw.index].counter:
        _stay(clash, action, throw)
    elif deflected and kind != "block":
        action.dice.append(throw.index)

    credit(battle, winner, throw, loser, beaten)
    if is_out(winner, action) or not loser.hp:
        pair.outcome = "cut short"
    elif deflected:
        pair.outcome = "deflected"
    elif kind == "evade":
        pair.outcome = "evaded"
        if winner.stagger:
            pair.regained = min(throw.total, winner.max_stagger - winner.stagger)
            winner.stagger += pair.regained
    elif kind == "block":
        margin = throw.total - beaten.total
        changes = damage_changes(battle, winner, throw, beaten, loser)
        stagger = changed(margin, changes, "stagger", 1) if changes else margin
        pair.outcome, pair.blow = "blocked", Blow(loser.id, margin, 0, stagger, changes=changes)
        bars.shake(battle, loser, bars.bearable(battle, loser, "stagger", stagger), winner)
    else:
        base = throw.total - beaten.total if beaten.kind == "block" else throw.total
        strike(battle, pair, winner, throw, beaten, loser, base)


def _stay(clash: Clash, action: PlayedCard, throw: Throw) -> None:
    """Puts a die back in front, to meet the next one."""
    if clash.second is None and action.id != clash.first:
        action.aside = (throw.index, *action.aside)
        clash.stayed = action.id, throw.index
    else:
        action.dice.insert(0, throw.index)
        action.stayed = True


def _both_roll(
    battle: "ClashBattle", clash: Clash, first: PlayedCard, left: Throw, second: PlayedCard, right: Throw
) -> bool:
    """Fires what rolling sets off. If that takes a roller out, the other's die goes on unopposed."""
    one, two = battle.by_id[first.fighter], battle.by_id[second.fighter]
    battle.announce("roll", one, two, throw=left, against=right)
    battle.announce("roll", two, one, throw=right, against=left)
    if not is_out(one, first) and not is_out(two, second):
        return True
    for action, throw, fighter, foe in ((first, left, one, two), (second, right, two, one)):
        if throw.kind in DAMAGE_TYPES and foe.hp and not is_out(fighter, action):
            _land(battle, clash, fighter, action, throw, foe)
            return False
    show(battle, clash, Pair(left, two.id, right, "cut short", 0))
    return False
