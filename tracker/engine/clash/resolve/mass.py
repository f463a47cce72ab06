"""Mass attacks: each die is rolled once, against every opponent and one declared card of each."""

from typing import TYPE_CHECKING

from tracker.engine.clash.resolve import actions, contest
from tracker.engine.clash.resolve.pairs import Pair, Throw
from tracker.engine.clash.resolve.throws import empower, is_out, pick_up, roll, strike
from tracker.engine.clash.state import Clash, Fighter, Front, PlayedCard
from tracker.engine.core.content.fields import OPPOSITE

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def fronts(battle: "ClashBattle", attacker: Fighter) -> tuple[Front, ...]:
    """Each opponent meets the attack with its earliest card that has dice."""
    fight = battle.fight
    earliest: dict[str, int] = {}
    for id in fight.queue:
        action = fight.actions[id]
        if action.progress == "waiting" and action.dice:
            earliest.setdefault(action.fighter, action.id)
    foes = battle.standing(OPPOSITE[attacker.side])
    reached = [foe for foe in foes if not battle.modifiers("untargetable", foe)]
    return tuple([Front(foe.id, earliest.get(foe.id)) for foe in reached])


def open_fronts(battle: "ClashBattle", clash: Clash) -> list[Front]:
    return [front for front in clash.fronts if (foe := battle.by_id.get(front.fighter)) and foe.hp]


def any_front_open(battle: "ClashBattle", clash: Clash) -> bool:
    return any(battle.able(front.fighter) for front in clash.fronts)


def defense(battle: "ClashBattle", attack: PlayedCard, front: Front) -> tuple[PlayedCard | None, list[int]]:
    """The card that meets the next mass die there, and the positions of its dice that do."""
    card = battle.fight.actions.get(front.action or 0)
    if card is None:
        return None, []
    if battle.cards[attack.card].range == "mass sum":
        return card, card.dice[:]
    return card, card.dice[front.kept : front.kept + 1]


def sweep(battle: "ClashBattle", clash: Clash, attack: PlayedCard) -> None:
    """The next die of a mass attack, against all who still stand."""
    attacker, met = battle.by_id[attack.fighter], open_fronts(battle, clash)
    nearest = battle.by_id[met[0].fighter]
    rolled = pick_up(battle, attack, attack.dice[0])
    roll(battle, attacker, rolled, None, nearest)
    answers = [_answer(battle, attack, rolled, front) for front in met]

    del attack.dice[0]
    battle.announce("roll", attacker, nearest, throw=rolled, against=None)
    waiting_power, shown = attacker.next_power, len(clash.pairs)
    attacker.next_power = []
    for front, dice in zip(met, answers, strict=True):
        foe = battle.by_id[front.fighter]
        if is_out(attacker, attack) or not foe.hp:
            continue
        # The one roll has its Power against each opponent.
        gained, attacker.next_power = attacker.next_power, waiting_power
        throw = rolled.again()
        empower(battle, attacker, throw, dice[0] if dice else None, foe)
        attacker.next_power = gained
        pair = Pair(throw, foe.id, again=len(clash.pairs) > shown)
        _meet(battle, clash, pair, attack, front, dice)


def _answer(battle: "ClashBattle", attack: PlayedCard, rolled: Throw, front: Front) -> list[Throw]:
    card, positions = defense(battle, attack, front)
    dice = [pick_up(battle, card, index) for index in positions] if card else []
    for throw in dice:
        roll(battle, battle.by_id[front.fighter], throw, rolled, battle.by_id[attack.fighter])
    return dice


def _meet(
    battle: "ClashBattle", clash: Clash, pair: Pair, attack: PlayedCard, front: Front, dice: list[Throw]
) -> None:
    attacker, foe, throw = battle.by_id[attack.fighter], battle.by_id[front.fighter], pair.first
    card = battle.fight.actions.get(front.action or 0)
    for die in dice:
        if card and card.dice:
            battle.announce("roll", foe, attacker, throw=die, against=throw)
        empower(battle, foe, die, throw, attacker)
    contest.show(battle, clash, pair)
    if dice and card and card.dice:
        pair.second, pair.added = dice[0], tuple(dice[1:])
        margin = throw.total - sum(die.total for die in dice)
        if margin <= 0:
            front.kept += 1
            pair.outcome, pair.won = "withstood", 2 if margin else 0
            if margin:
                contest.credit(battle, foe, dice[0], attacker, throw)
            else:
                contest.missed(battle, attacker, throw, foe, dice[0])
            return
        if battle.cards[attack.card].range == "mass sum":
            pair.destroyed = "card"
            actions.finish(battle, foe, card, "lost")
        else:
            pair.destroyed = "die"
            card.dice[:] = [index for index in card.dice if index != dice[0].index]
        contest.credit(battle, attacker, throw, foe, dice[0])
    if is_out(attacker, attack) or not foe.hp:
        pair.outcome = "cut short"
    else:
        strike(battle, pair, attacker, throw, pair.second, foe, throw.total)
