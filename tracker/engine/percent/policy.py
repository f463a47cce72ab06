"""A sensible choice for whoever is up: `auto`, and both sides of a simulated fight.

Every choice is weighed in HP, by the forecast, and no dice are used. A fighter with a pattern plays that.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core import offers
from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.encounters import aiming, patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.state import Option, Question
from tracker.engine.core.tagged import tagged
from tracker.engine.percent import legal
from tracker.engine.percent.rules import turns
from tracker.engine.percent.rules.actions import Spend
from tracker.engine.percent.rules.attacks import action
from tracker.engine.percent.rules.usage import Usage, usage
from tracker.engine.percent.state import PercentFighter
from tracker.engine.percent.worth import worth_of

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

#: An ability with few uses, a cost or a cooldown has to be this much better than one with none.
THRIFT = 1.15


class Choice(NamedTuple):
    worth: float
    ability: str | None
    targets: list[PercentFighter]


def play_sensibly(battle: "PercentBattle") -> None:
    """For both sides. The step that follows moves on."""
    for side in SIDES:
        _decide_for(battle, side)
    _play_turn(battle)


def prefer(battle: "PercentBattle", question: Question) -> Option:
    """Of several fighters, the one who is worst off."""
    if question.kind != "effect_target":
        return question.options[0]
    return min(question.options, key=lambda one: battle.by_id[one.id].hp / battle.by_id[one.id].max_hp)


def _decide_for(battle: "PercentBattle", side: Side) -> None:
    """The app takes up that side's offers: those that are open, and those of this step."""
    battle.fight.app_decides = list(dict.fromkeys([*battle.fight.app_decides, side]))
    offers.take_wise_ones(battle, side)


def _play_turn(battle: "PercentBattle") -> None:
    """Queues an action for whoever is up, if it has one to take."""
    if (fighter := battle.active()) and not turns.TURNS.why_not(battle, fighter):
        battle.then(Improvise(fighter.id))
        battle.then(turns.EndTurn(fighter.id))


def to_play(battle: "PercentBattle") -> PercentFighter | None:
    """Whoever is up or, if it has acted, whoever is next in this round."""
    if battle.fight.phase == "setup" or not battle.fight.round:
        return None
    fighter = battle.able(battle.fight.up or "")
    return fighter if fighter and fighter.turn != "done" else turns.next_due(battle)


@tagged("percent.improvise")
class Improvise(Task):
    """Chooses only as it runs, since the statuses at the start of a turn may change what is best."""

    fighter: str

    def run(self, battle: "PercentBattle") -> None:
        if not (fighter := battle.able(self.fighter)):
            return
        _decide_for(battle, fighter.side)
        entry = patterns.entry_due(battle, fighter)
        if entry is None or (entry and not patterns.follow(battle, fighter, entry)):
            _carry_out(battle, fighter, best_choice(battle, fighter))
        elif not entry:
            battle.then(Spend(fighter.id))


def play_part(battle: "PercentBattle", fighter: PercentFighter, word: str) -> bool:
    """One word of a pattern (E8): an ability, or its plain attack."""
    id = word if word in battle.content.abilities else None
    reason = legal.against_using(battle, fighter, id) if id else None
    if not reason and (choice := _choice_of(battle, fighter, id)):
        _carry_out(battle, fighter, choice)
        return True
    name = battle.content.abilities[id].name if id else "its attack"
    battle.emit(PassedOver(fighter.id, name, reason.text if reason else "There is nobody to use it on."))
    return False


def _carry_out(battle: "PercentBattle", fighter: PercentFighter, choice: Choice | None) -> None:
    if choice:
        battle.fight.aimed_at += [one.id for one in choice.targets if one.side != fighter.side]
    battle.then(action(battle, fighter, choice.targets, choice.ability) if choice else Spend(fighter.id))


@tagged("percent.play_side")
class PlaySide(Task):
    """Plays turn after turn, until the other side's comes or the round is over."""

    side: Side

    def run(self, battle: "PercentBattle") -> None:
        _decide_for(battle, self.side)
        fighter = to_play(battle)
        if fighter and fighter.side == self.side:
            if fighter is battle.active() and not turns.TURNS.why_not(battle, fighter):
                _play_turn(battle)
            else:
                battle.then(turns.MoveOn())
            battle.then(self)


def best_choice(battle: "PercentBattle", fighter: PercentFighter) -> Choice | None:
    return max(_choices(battle, fighter), key=lambda choice: choice.worth, default=None)


def ranked(
    battle: "PercentBattle", fighter: PercentFighter, id: str | None
) -> list[tuple[float, PercentFighter]]:
    """Whom an attack or an ability could be used on, best first, with what each is worth."""
    weighed = [(worth_of(battle, fighter, id, one), one) for one in legal.targets(battle, fighter, id)]
    return sorted(weighed, key=lambda pair: (pair[1].hidden and pair[1].side != fighter.side, -pair[0]))


def _choices(battle: "PercentBattle", fighter: PercentFighter) -> Iterator[Choice]:
    for id in (None, *fighter.abilities):
        if not (id and legal.against_using(battle, fighter, id)) and (
            choice := _choice_of(battle, fighter, id)
        ):
            yield choice


def _choice_of(battle: "PercentBattle", fighter: PercentFighter, id: str | None) -> Choice | None:
    terms = usage(battle, fighter, id) if id else Usage()
    targets = legal.targets(battle, fighter, id)
    hostile, most = not id or battle.content.aims[id] == "enemy", terms.targets or 1
    if not terms.reaches_all and hostile:
        targets = aiming.in_sight(targets)
    order = aiming.order_of_foes(battle, fighter, targets) if hostile else aiming.Order([], [])
    priced: list[tuple[float, PercentFighter]] = []
    for target in order.strict or targets:
        # Forecasts are slow, and one who goes by an order has no need of those past its targets.
        if order.strict and not terms.reaches_all and sum(w > 0 for w, _ in priced) >= most:
            break
        priced.append((worth_of(battle, fighter, id, target), target))
    if not (chosen := order.sorted(priced)[: None if terms.reaches_all else most]):
        return None
    scarce = terms.uses or terms.mp or terms.cooldown
    worth = sum(worth for worth, _ in chosen) / (THRIFT if scarce else 1) - terms.hp
    if order.strays(chosen[0][1]):
        worth *= aiming.OFF_PLAN
    return Choice(worth, id, [target for _, target in chosen])
