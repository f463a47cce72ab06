"""ACT 1: the actions resolve in order, each clash pair by pair (C12 to C14)."""

from typing import TYPE_CHECKING

from tracker.engine.clash.declare import declaring, order
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.events import Fate, Used
from tracker.engine.clash.resolve import actions, contest, mass, pairing
from tracker.engine.clash.state import Clash, PlayedCard
from tracker.engine.core.agenda import Stride, Task
from tracker.engine.core.tagged import tagged

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

# Python 3.11 is slow to look up an enum's member.
_ONE_DIE, _WHOLE_ROUND = Stride.DIE, Stride.ROUND


@tagged("clash.act_1")
class BeginAct(Task):
    def run(self, battle: "ClashBattle") -> None:
        pairing.fix(battle)
        _begin(battle, order.lined_up(battle))
        if battle.effects.waiting:
            battle.then(NEXT_ACTION)
        else:
            NEXT_ACTION.run(battle)


@tagged("clash.action")
class NextAction(Task):
    """Opens the next clash or one-sided action, past any that fizzle. A whole round goes on to the rest."""

    def run(self, battle: "ClashBattle") -> None:
        fight = battle.fight
        while fight.queue:
            first = fight.actions[fight.queue[0]]
            second = fight.actions.get(first.against) if first.against else None
            goes = _can_go(battle, first)
            if second and not _can_go(battle, second):
                second = None
            if goes:
                clash = _open(battle, first, second)
            elif second:
                clash = _open(battle, second, None)
            else:
                any_left(battle)
                continue
            _play(battle, clash)
            if fight.stride != _WHOLE_ROUND or not clash.over or battle.unsettled or battle.effects.waiting:
                return


@tagged("clash.dice")
class NextDice(Task):
    """Rolls the next dice of the action under way, as corrections since the last have left them."""

    def run(self, battle: "ClashBattle") -> None:
        clash = battle.fight.clash
        if clash is None or clash.over:
            return
        if (
            battle.reminded and battle.fight.stride != Stride.ROUND
        ):  # by a threshold that the last die crossed
            battle.pause(Stride.STEP)
            battle.then(self)
            return
        action, rival = _dice_up(battle, clash)
        if action:
            _roll(battle, clash, action, rival)
        _play(battle, clash)


@tagged("clash.go_on")
class GoOn(Task):
    """Takes up the action under way, once an effect has had its answers."""

    def run(self, battle: "ClashBattle") -> None:
        if (clash := battle.fight.clash) and not clash.over:
            _play(battle, clash)


BEGIN_ACT, NEXT_ACTION, NEXT_DICE, GO_ON = BeginAct(), NextAction(), NextDice(), GoOn()


def face_off(battle: "ClashBattle", first: PlayedCard, second: PlayedCard | None) -> None:
    """Opens an ACT 1 of just these two declared actions.

    Without a second, the first is one-sided. A mass attack is followed by what is left of the other card.
    """
    both = sorted(filter(None, (first, second)), key=lambda action: battle.facts[action.card].wave)
    if second and all(action.target and action.dice for action in both):
        pairing.pair(battle, first, second)
    _begin(battle, [action.id for action in both])
    battle.settle()
    _answer(battle)


def play_on(battle: "ClashBattle", stride: Stride) -> None:
    """A step of such an ACT 1."""
    battle.step(stride)
    _answer(battle)


def _answer(battle: "ClashBattle") -> None:
    """What its effects ask is answered as `auto` would."""
    while question := battle.fight.question:
        battle.fight.answers.append(battle.prefer(question).id)
        battle.settle()


def still_clashing(battle: "ClashBattle") -> bool:
    """Whether another step would play more of this ACT 1."""
    fight = battle.fight
    return not (fight.result or fight.question) and (bool(fight.agenda) or any_left(battle))


def clash_now(battle: "ClashBattle", first: PlayedCard, second: PlayedCard | None) -> None:
    """Plays such an ACT 1 through, and stops before the round ends."""
    face_off(battle, first, second)
    while still_clashing(battle):
        play_on(battle, Stride.STEP)


def any_left(battle: "ClashBattle") -> bool:
    """Drops what has resolved from the queue. With the last action, the round's real dice lapse."""
    queue, declared = battle.fight.queue, battle.fight.actions
    while queue:
        action = declared[queue[0]]
        if action.progress == "waiting" or (
            action.against and declared[action.against].progress == "waiting"
        ):
            return True
        del queue[0]
        if not queue:
            battle.lapse_rolls()
    return False


def _begin(battle: "ClashBattle", queue: list[int]) -> None:
    fight = battle.fight
    fight.phase, fight.queue = "resolve", queue
    for id in queue:
        if battle.facts[fight.actions[id].card].counters:
            declaring.set_aside(battle, fight.actions[id])
    if not queue:
        battle.lapse_rolls()
    battle.announce("combat start")


def _can_go(battle: "ClashBattle", action: PlayedCard) -> bool:
    """Ends an action that cannot go."""
    if action.progress != "waiting":
        return False
    fighter = battle.by_id[action.fighter]
    if cause := battle.effects.cannot_act(fighter):
        actions.lose(battle, fighter, action, cause)
    elif action.target and not battle.able(action.target):
        actions.fizzle(battle, fighter, action)
    else:
        return True
    return False


def _open(battle: "ClashBattle", first: PlayedCard, second: PlayedCard | None) -> Clash:
    fighter = battle.by_id[first.fighter]
    foe = battle.by_id[first.target] if first.target else None
    battle.fight.clash = clash = Clash(first.id, second.id if second else None, [])
    battle.emit(Used(first.fighter, first.card, first.target, second.card if second else None))
    first.progress = "under way"
    if second:
        second.progress = "under way"
    elif not foe and battle.facts[first.card].mass:
        clash.fronts = mass.fronts(battle, fighter)
    actions.use(battle, fighter, first, foe)
    if second and foe:
        if second.progress == "under way":
            actions.use(battle, foe, second, fighter)
        if first.progress == second.progress == "under way" and "clash start" in battle.heard:
            battle.announce("clash start", fighter, foe, action=first)
            battle.announce("clash start", foe, fighter, action=second)
    return clash


def _play(battle: "ClashBattle", clash: Clash) -> None:
    """Rolls on to the action's end. Where play may have to stop or ask, it leaves the next dice to a task."""
    by_id = battle.by_id
    while True:
        if battle.pending and battle.effects.waiting:
            return battle.then(GO_ON)
        action, rival = _dice_up(battle, clash)
        if action is None:
            return _close(battle, clash)
        if "die up" in battle.heard:
            _announce(battle, clash, action, rival)
        real = by_id[action.fighter].dice == "real" or (rival and by_id[rival.fighter].dice == "real")
        if battle.reminded:
            battle.pause(Stride.STEP)
        elif battle.fight.stride == _ONE_DIE and clash.pairs:
            battle.pause(Stride.DIE)
        elif not (real or clash.fronts or battle.unsettled):
            if rival:
                contest.opposed(battle, clash, action, rival)
            else:
                contest.unopposed(battle, clash, action)
            continue
        return battle.then(NEXT_DICE)


def _roll(battle: "ClashBattle", clash: Clash, action: PlayedCard, rival: PlayedCard | None) -> None:
    if rival:
        contest.opposed(battle, clash, action, rival)
    elif clash.fronts:
        mass.sweep(battle, clash, action)
    else:
        contest.unopposed(battle, clash, action)


def _dice_up(battle: "ClashBattle", clash: Clash) -> tuple[PlayedCard | None, PlayedCard | None]:
    """The action whose die is next and the one that opposes it. It passes over unopposed defense."""
    fight = battle.fight
    action = fight.actions[clash.first]
    if clash.second is not None and (second := fight.actions[clash.second]).dice:
        if action.dice:
            return action, second
        action = second
    if not action.dice:
        return None, None
    target = battle.by_id.get(action.target or "")
    if not (target.hp if target else mass.any_front_open(battle, clash)):
        return None, None
    dice = battle.facts[action.card].dice
    while not dice[action.dice[0]].attack:
        _pass_over(battle, action)
        if not action.dice:
            return None, None
    return action, _guard(battle, action) if fight.guards and clash.second is None else None


def _pass_over(battle: "ClashBattle", action: PlayedCard) -> None:
    """An unopposed Block or Evade is lost or held (C19). One that has stayed ends here (C17)."""
    fight, index = battle.fight, action.dice.pop(0)
    if fight.rules.unused_defense == "held" and not action.stayed:
        action.aside += (index,)
        if action.id not in fight.guards:
            fight.guards.append(action.id)
        label = battle.cards[action.card].dice[index].label
        battle.emit(Fate(action.fighter, action.card, "holds", dice=label))
    action.stayed = False


def _guard(battle: "ClashBattle", attack: PlayedCard) -> PlayedCard | None:
    """The target's first action with a die set aside for a one-sided attack."""
    for id in battle.fight.guards:
        guard = battle.fight.actions.get(id)
        if guard and guard.aside and guard.fighter == attack.target:
            return None if battle.effects.cannot_act(battle.by_id[guard.fighter]) else guard
    return None


def _announce(battle: "ClashBattle", clash: Clash, action: PlayedCard, rival: PlayedCard | None) -> None:
    coming = [(action, action.dice[0])]
    if rival:
        coming.append((rival, rival.aside[0] if clash.second is None else rival.dice[0]))
    for front in mass.open_fronts(battle, clash):
        card, positions = mass.defense(battle, action, front)
        coming += [(card, index) for index in positions] if card else []
    for owner, index in coming:
        battle.announce("die up", battle.by_id[owner.fighter], action=owner, die=index)


def _close(battle: "ClashBattle", clash: Clash) -> None:
    fight = battle.fight
    clash.over = True
    if fight.rules.coins_per == "card":
        coins.for_the_cards(battle, clash)
    if clash.stayed and (guard := fight.actions.get(clash.stayed[0])):
        guard.aside = tuple(index for index in guard.aside if index != clash.stayed[1])
    if (first := fight.actions[clash.first]).progress == "under way":
        actions.finish(battle, battle.by_id[first.fighter], first)
    if clash.second and (second := fight.actions[clash.second]).progress == "under way":
        actions.finish(battle, battle.by_id[second.fighter], second)
    any_left(battle)
