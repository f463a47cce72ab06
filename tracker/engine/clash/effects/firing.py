"""Runs the lines that listen for a moment. What they set off waits in a queue, which has an end."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import TYPE_CHECKING

from tracker.engine.clash.effects.book import Ears, Line
from tracker.engine.clash.effects.deeds import perform
from tracker.engine.clash.effects.events import ChainCut, Fired
from tracker.engine.clash.effects.scene import Scene
from tracker.engine.clash.state import Action, Fighter

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

#: How far one effect may lead to another, and how many may follow from one, besides a share for each fighter.
MAX_CHAIN_DEPTH = 8
MAX_CHAIN_LENGTH = 200
_FOR_EACH_FIGHTER = 20

_SAID = {
    **{trigger: f"on {trigger}" for trigger in ("use", "roll", "hit", "stagger", "kill", "death", "discard")},
    **{trigger: f"on {trigger}" for trigger in ("clash win", "clash lose", "ally death")},
    "when staggered": "when Staggered",
}

Firing = tuple[Line, Scene]


class Chain:
    """What is going on within one task. It is empty between tasks, so it is no part of the state."""

    def __init__(self) -> None:
        self.waiting: deque[tuple[Line, Scene, int]] = deque()
        #: The scene of the line that is running, and how many others led to it.
        self.running: Scene | None = None
        self.depth = 0


def listeners(ears: Ears, scene: Scene) -> list[Firing]:
    """One fighter's lines for a moment: its die's and its card's, then its own, then those left for later."""
    me, action = scene.me, scene.action
    found = ears.of(scene.battle.fight, me)
    if lines := ears.cards.get(action.card if action else scene.card or ""):
        found = _of_the_card(lines, scene) + found
    firings = [(line, scene) for line in found]
    if me.granted and ears.grants:
        firings += _granted(ears, scene)
    return firings


def _of_the_card(lines: list[Line], scene: Scene) -> list[Line]:
    if scene.throw is None and scene.against is None:
        return [line for line in lines if line.die is None or scene.whole_card]
    index = scene.throw.index if scene.throw else None
    return [line for line in lines if line.die in (None, index)]


def _granted(ears: Ears, scene: Scene) -> Iterator[Firing]:
    for grant in scene.me.granted:
        line = ears.grants.get((grant.label, grant.text, grant.part))
        if line and grant.since <= scene.round:
            own = copy(scene)
            own.foe = scene.foe or scene.battle.by_id.get(grant.target or "")
            own.stack = grant.stack
            yield line, own


def fire(battle: "ClashBattle", firings: Iterable[Firing]) -> None:
    """Runs each line, and then all that it sets off. Within a running line, it only queues them."""
    chain = battle.chain
    if chain.running:
        chain.waiting.extend((line, scene, chain.depth + 1) for line, scene in firings)
        return
    for line, scene in firings:
        chain.depth = 0
        _run(line, scene)
        if chain.waiting:
            _follow(battle, chain)


def _follow(battle: "ClashBattle", chain: Chain) -> None:
    room = MAX_CHAIN_LENGTH + _FOR_EACH_FIGHTER * len(battle.fighters)
    while chain.waiting:
        line, scene, chain.depth = chain.waiting.popleft()
        room -= 1
        if chain.depth > MAX_CHAIN_DEPTH or room < 0:
            battle.emit(ChainCut(scene.me.id, line.label))
            chain.waiting.clear()
        else:
            _run(line, scene)


def _run(line: Line, scene: Scene) -> None:
    battle, me, effect = scene.battle, scene.me, line.effect
    if not (me.hp or scene.dying) or (line.status and scene.stack is None and line.status not in me.statuses):
        return
    if effect is None:
        battle.remind(me, line.label, line.text)
        return
    most = effect.per_round or effect.per_fight
    fired = me.fired if effect.per_round else me.fired_ever
    if most and fired.get(line.tally, 0) >= most:
        return
    cause = f"{line.label}, {_SAID.get(effect.trigger, effect.trigger)}"
    secret = me.hidden or (me.side != "party" and (line.private or (scene.card and line.place == "card")))
    scene.line, scene.cause = line, "" if secret else cause
    scene.spent = scene.discarded = scene.that_much = 0
    told = len(battle.events)
    battle.chain.running = scene
    reached = perform(scene, effect.actions, {})
    battle.chain.running = None
    if secret and len(battle.events) > told:
        battle.events.insert(told, Fired(me.id, cause))
    if reached and most:
        fired[line.tally] = fired.get(line.tally, 0) + 1


def fire_for_all(
    battle: "ClashBattle", ears: Ears, scenes: Iterable[Scene], only: Callable[[Line], bool] | None = None
) -> None:
    """A moment that several fighters have, until the fight is decided."""
    done: set[tuple[Line, str]] = set()
    for scene in scenes:
        firings = listeners(ears, scene)
        if firings and not battle.chain.running and _decided(battle):
            return
        for line, own in firings:
            if (only and not only(line)) or (line, own.me.side) in done:
                continue
            if line.shared and own.me.hp:
                done.add((line, own.me.side))
            fire(battle, [(line, own)])


def _decided(battle: "ClashBattle") -> bool:
    return battle.unsettled and len({fighter.side for fighter in battle.fighters if fighter.hp}) < 2


def everyone(battle: "ClashBattle") -> Iterator[Scene]:
    """The party before the enemies."""
    for fighter in (*battle.standing("party"), *battle.standing("enemies")):
        yield Scene(battle, fighter)


def with_card(battle: "ClashBattle", fighter: Fighter, action: Action, foe: Fighter | None) -> Scene:
    scene = Scene(battle, fighter, foe, action)
    scene.whole_card = True
    return scene
