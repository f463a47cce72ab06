"""Actions that reach for dice, or leave something for later: boosts, destroyed dice and granted effects."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.clash.content.dice import KINDS, Kind
from tracker.engine.clash.declare import order
from tracker.engine.clash.effects.book import grants_in
from tracker.engine.clash.effects.events import Boosted
from tracker.engine.clash.effects.nodes import walk
from tracker.engine.clash.effects.reckoning import amount
from tracker.engine.clash.effects.scene import Scene
from tracker.engine.clash.effects.standing import covers, credit, positions
from tracker.engine.clash.effects.syntax import (
    ATTACKS,
    DEFENSES,
    TARGET,
    Count,
    Destroy,
    Dice,
    Grant,
    Lasts,
    Modify,
    Target,
)
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Boost, Throw
from tracker.engine.clash.state import Action, Fighter, Granted
from tracker.engine.core.limits import MAX_ITEMS, MAX_NUMBER
from tracker.engine.core.words import counted, signed

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

_STATS = {
    "power": "{} Power",
    "min": "{} minimum",
    "max": "{} maximum",
    "dealt": "{} {}damage",
    "dealt percent": "{}% {}damage",
    "taken": "{} {}damage taken",
    "taken percent": "{}% {}damage taken",
    "speed": "{} Speed",
    "speed dice": "{} Speed Dice",
    "cannot act": "cannot act",
    "ignores power": "no Power counts",
}
_BARS: dict[tuple[str, ...], str] = {("hp",): "HP ", ("stagger",): "Stagger "}
_LASTS = {"round": " this round", "next round": " next round", "fight": " for the fight", None: ""}


def modify(scene: Scene, fighter: Fighter, change: Modify) -> None:
    total, dice, line = amount(scene, change.amount), change.dice, scene.line
    if not total:
        return
    kinds = [kind for kind in KINDS if kind in dice.kinds]
    label, secret = credit(line, scene.me, fighter)
    boost = Boost(label, change.stat, total, kinds, list(change.bars), secret=secret or None)
    lasts, action = change.lasts, _card_of(scene, fighter)
    own_card = line.place in ("die", "card") and fighter in (scene.me, scene.foe)
    diceless = bool(scene.action and not positions(scene.battle.cards[scene.action.card], []))
    if dice.which == "this" and (scene.throw or scene.against):
        where = _on_the_die(scene, fighter, boost)
    elif dice.which == "next" and (lasts or diceless or not own_card or action is None):
        boost.uses = 1 if dice.first is None else amount(scene, dice.first)
        where = _on_the_fighter(scene, fighter, boost, lasts) if boost.uses > 0 else None
    elif dice.which == "all" or (diceless and own_card and dice.which == "card"):
        lasts = lasts or "round"
        boost.first = None if dice.first is None else max(0, amount(scene, dice.first))
        where = _on_the_fighter(scene, fighter, boost, lasts)
    else:
        where = _on_the_card(scene, fighter, action, boost, dice) if action else None
    if where is not None:
        what = _STATS[change.stat].format(signed(total), _BARS.get(change.bars, ""))
        scene.battle.emit(Boosted(fighter.id, f"{what}{where}{_LASTS[lasts]}", scene.cause))
    if change.stat == "speed dice" and scene.action and scene.battle.fight.phase == "declare":
        scene.battle.then(order.RollSpeed())  # an instant may give a boss another place


def _on_the_die(scene: Scene, fighter: Fighter, boost: Boost) -> str | None:
    throw = scene.throw_of(fighter)
    die = scene.against if boost.stat.startswith("taken") else throw
    if throw is None or die is None or not covers(scene.battle, boost, throw, die):
        return None
    throw.boosts += (boost,)
    return " on this die"


def _on_the_card(scene: Scene, fighter: Fighter, action: Action, boost: Boost, dice: Dice) -> str | None:
    card = scene.battle.cards[action.card]
    if dice.which == "card" and dice.first is None:
        action.boosts = tuple(_with(list(action.boosts), boost))
        return f" on {_named(boost.kinds, 'dice')} of {card.name}" if boost.kinds else f" on {card.name}"
    chosen = _chosen(scene, fighter, action, dice)
    for index in chosen:
        action.boosts = tuple(_with(list(action.boosts), replace(boost, die=index)))
    return f" on {', '.join(card.dice[index].label for index in chosen)}" if chosen else None


def _on_the_fighter(scene: Scene, fighter: Fighter, boost: Boost, lasts: Lasts | None) -> str:
    boost.since, boost.until = _span(scene, lasts or "fight")
    _with(fighter.boosts, boost)
    if boost.uses:
        many = f"{boost.uses} " if boost.uses > 1 else ""
        return f" on the next {many}{_named(boost.kinds, 'dice' if many else 'die')}"
    some = f" on {_named(boost.kinds, 'dice')}" if boost.kinds else ""
    return some if boost.first is None else f"{some} (the first {counted(boost.first, 'roll')} of a card)"


def _named(kinds: list[Kind], noun: str) -> str:
    name = {ATTACKS: "attack", DEFENSES: "defensive"}.get(frozenset(kinds), "/".join(kinds).title())
    return f"{name} {noun}".lstrip()


def _with(boosts: list[Boost], new: Boost) -> list[Boost]:
    """Like boosts add up, so that a long fight does not pile them."""
    for number, old in enumerate(boosts):
        if replace(old, amount=new.amount, since=new.since if old.until is None else old.since) == new:
            total = max(-MAX_NUMBER, min(old.amount + new.amount, MAX_NUMBER))
            boosts[number] = replace(old, amount=total)
            return boosts
    boosts.append(new)
    return boosts


def _span(scene: Scene, lasts: Lasts) -> tuple[int, int | None]:
    first = scene.round + (lasts == "next round")
    return first, None if lasts == "fight" else first


def _card_of(scene: Scene, fighter: Fighter) -> Action | None:
    """Its card in this clash or, with none there, the next that it will play."""
    return scene.action_of(fighter) or next(iter(actions.in_turn(scene.battle, fighter)), None)


def _chosen(scene: Scene, fighter: Fighter, action: Action, dice: Dice) -> list[int]:
    """The positions of the dice meant, among those still to roll."""
    places = positions(scene.battle.cards[action.card], dice.kinds)
    left = [index for index in (*action.dice, *action.aside) if index in places]
    many = None if dice.first is None else max(0, amount(scene, dice.first))
    if dice.which == "this" and fighter is scene.me:
        meant = [scene.line.die]
    elif dice.which in ("this", "next"):
        now = scene.throw_of(fighter)  # an Evade that stays is back in front, but is not "the next die"
        after = [index for index in left if not (now and (now.action, now.index) == (action.id, index))]
        meant = [*after[: 1 if many is None else many]]
    else:
        meant = [*(places[-1:] if dice.which == "last" else places[:many])]
    return [index for index in left if index in meant]


def destroy(scene: Scene, fighter: Fighter, deed: Destroy) -> None:
    if action := _card_of(scene, fighter):
        actions.destroy(scene.battle, action, _chosen(scene, fighter, action, deed.dice), scene.cause)


def grant(scene: Scene, deed: Grant) -> None:
    line, me, book = scene.line, scene.me, scene.battle.content.book
    part = grants_in(book.effects(line.text, line.granted_at or line.place)).index(deed)
    stack = amount(scene, Count("stacks")) if line.status else None
    since, until = _span(scene, deed.lasts)
    targets = {node for node in walk(deed) if isinstance(node, Target)}
    aimed = targets == {TARGET} and deed.effect.trigger in ("round start", "round end")
    for foe in scene.targets(TARGET) if aimed else [scene.foe]:  # a mass attack has several
        if len(me.granted) < MAX_ITEMS:
            target = foe.id if foe else None
            me.granted.append(Granted(line.label, line.text, part, since, until, target, stack))
    what = f"an effect waits for {deed.effect.trigger.title()}{_LASTS[deed.lasts]}"
    scene.battle.emit(Boosted(me.id, what, scene.cause))


def hand_over(battle: "ClashBattle", fighter: Fighter, throw: Throw) -> None:
    """Gives a die, as it is rolled, the boosts that waited for its roller's next one."""
    for boost in fighter.boosts[:]:
        if boost.uses is not None and covers(battle, boost, throw, throw):
            throw.boosts += (replace(boost, uses=None),)
            boost.uses -= 1
            if boost.uses <= 0:
                fighter.boosts.remove(boost)
