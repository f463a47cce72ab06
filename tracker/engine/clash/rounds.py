"""What a step means at each point of a round, and all that happens between two rounds."""

from collections import Counter
from dataclasses import field
from typing import TYPE_CHECKING

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.declare import declaring, hand, order, piles
from tracker.engine.clash.emotion import ego, levels
from tracker.engine.clash.resolve import actions, resolving
from tracker.engine.clash.state import Fighter
from tracker.engine.core.agenda import Stride, Task
from tracker.engine.core.encounters import patterns
from tracker.engine.core.encounters.rounds import begin_round
from tracker.engine.core.events import Did
from tracker.engine.core.tagged import tagged

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def advance(battle: "ClashBattle") -> None:
    fight = battle.fight
    if fight.phase == "resolve":
        if fight.clash and not fight.clash.over:
            battle.then(resolving.NEXT_DICE)
        else:
            battle.then(resolving.NEXT_ACTION if resolving.any_left(battle) else END_ROUND)
    elif fight.phase == "setup":
        battle.then(BEGIN_ROUND)
    elif fight.stride != Stride.ROUND and (place := hand.place_up(battle)):
        # Passing the last fighter leaves ACT 0 open, so a doubled Space costs nobody a declaration.
        place.passed = True
        battle.emit(Did(place.fighter, "declares no more" if place.actions else "passes"))
    else:
        battle.then(resolving.BEGIN_ACT)


def cut_short(battle: "ClashBattle") -> None:
    """In ACT 0 the declared cards are taken back. In ACT 1 those that have not begun are lost."""
    fight = battle.fight
    for action in [one for one in fight.actions.values() if one.progress == "waiting"]:
        if fight.phase == "declare":
            declaring.take_back(battle, battle.by_id[action.fighter], action)
        else:
            actions.lose(battle, battle.by_id[action.fighter], action, "the round is over")
    fight.phase = "resolve"


@tagged("clash.end_round")
class EndRound(Task):
    def run(self, battle: "ClashBattle") -> None:
        _reward_the_busy(battle)
        _end_idle_turns(battle)
        battle.announce("round end")
        if battle.effects.waiting:
            battle.then(CLOSE_ROUND)
        else:
            CLOSE_ROUND.run(battle)


@tagged("clash.close_round")
class CloseRound(Task):
    """What lasted for the round ends, once its Round End effects are done."""

    def run(self, battle: "ClashBattle") -> None:
        fight = battle.fight
        for fighter in battle.fighters:
            statuses.decay(battle, fighter)
            if fighter.tallies:
                fighter.tallies = {
                    name.replace("this round", "last round"): count
                    for name, count in fighter.tallies.items()
                    if name.endswith("this round")
                }
            if fighter.boosts:
                fighter.boosts = [
                    one for one in fighter.boosts if one.until is None or one.until > fight.round
                ]
        battle.effects.expire("round end")
        bearers = _party_first([one for one in battle.fighters if one.form or one.ego])
        for fighter in bearers:
            battle.then(ego.CheckForm(fighter.id))
        battle.then(RECOVER)
        battle.then(PARTY_RISES)
        battle.then(ENEMIES_RISE)
        for fighter in bearers:
            battle.then(ego.OfferForm(fighter.id))
        battle.then(BEGIN_ROUND)
        fight.guards.clear()


@tagged("clash.recover")
class Recover(Task):
    """New forms begin, and those whose Stagger is over recover."""

    def run(self, battle: "ClashBattle") -> None:
        for fighter in _party_first([one for one in battle.fighters if one.next_form or not one.stagger]):
            form, fighter.next_form = fighter.next_form, None
            if form and fighter.hp:
                ego.begin_form(battle, fighter, form)
            if fighter.hp and not fighter.stagger:
                bars.recover_if_due(battle, fighter)


@tagged("clash.begin_round")
class BeginRound(Task):
    def run(self, battle: "ClashBattle") -> None:
        fight = battle.fight
        if fight.round:
            for fighter in battle.fighters:
                patterns.move_on(fighter)
        fight.phase, fight.clash = "declare", None
        fight.actions.clear()
        for place in fight.places:
            place.passed = False
            place.actions.clear()
        present = battle.fighters[:]
        wave = begin_round(battle)
        if fight.round == 1:
            deal(battle, _party_first(present))
        afresh = fight.round > 1 and fight.rules.speed_rolls == "each round"
        if afresh or fight.round == 1 or [one for one in battle.fighters if one.boss]:
            battle.then(order.RollSpeed(afresh))
        battle.then(Upkeep([one.id for one in wave]) if wave else UPKEEP)


@tagged("clash.upkeep")
class Upkeep(Task):
    """The rest of ACT 0's beginning, once Speed is rolled."""

    #: Those who have only just been dealt their opening hands.
    newcomers: list[str] = field(default_factory=list)

    def run(self, battle: "ClashBattle") -> None:
        order.apply_haste(battle)
        gains = battle.fight.round > 1
        for fighter in _party_first(battle.fighters):
            fighter.gaps.clear()
            if fighter.returning:
                piles.bring_back(battle, fighter)
            if fighter.hp and gains and fighter.id not in self.newcomers:
                if fighter.light < fighter.max_light:
                    fighter.light += 1
                piles.draw(battle, fighter, 1 + fighter.extra_draws)
                fighter.extra_draws = 0
            if fighter.ego_pages:
                ego.return_pages(battle, fighter)
        battle.announce("round start")


END_ROUND, RECOVER, BEGIN_ROUND, UPKEEP = EndRound(), Recover(), BeginRound(), Upkeep()
CLOSE_ROUND = CloseRound()
PARTY_RISES, ENEMIES_RISE = levels.Rise("party"), levels.Rise("enemies")


def deal(battle: "ClashBattle", fighters: list[Fighter]) -> None:
    for fighter in fighters:
        piles.draw(battle, fighter, piles.OPENING_HAND)
    battle.announce("battle start", fighters=fighters)


def _party_first(fighters: list[Fighter]) -> list[Fighter]:
    if len(fighters) < 2:
        return fighters
    party: list[Fighter] = []
    enemies: list[Fighter] = []
    for fighter in fighters:
        (party if fighter.side == "party" else enemies).append(fighter)
    return party + enemies


def _reward_the_busy(battle: "ClashBattle") -> None:
    """At the top level, two cards used in a round bring one more draw (C24)."""
    fight = battle.fight
    if levels.TOP_LEVEL in (fight.sides["party"].level, fight.sides["enemies"].level):
        played = Counter(one.fighter for one in fight.actions.values() if one.used or one.progress == "done")
        for fighter in battle.fighters:
            if played[fighter.id] >= 2 and fight.sides[fighter.side].level == levels.TOP_LEVEL:
                fighter.extra_draws += 1


def _end_idle_turns(battle: "ClashBattle") -> None:
    """A turn ends with a fighter's last action. With no action, it ends with the round."""
    if tagged := [fighter for fighter in battle.fighters if fighter.tags]:
        busy = {place.fighter for place in battle.fight.places if place.actions}
        for fighter in tagged:
            if fighter.id not in busy and fighter.hp:
                actions.end_turn(battle, fighter)
