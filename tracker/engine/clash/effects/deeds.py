"""Carries out a sentence's actions, in the order written."""

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.declare import piles
from tracker.engine.clash.effects import boosts
from tracker.engine.clash.effects.reckoning import amount, holds
from tracker.engine.clash.effects.scene import Scene
from tracker.engine.clash.effects.syntax import (
    TARGET,
    Action,
    AddCard,
    Coins,
    Destroy,
    Discard,
    Draw,
    Exhaust,
    Grant,
    If,
    Inflict,
    Lose,
    Modify,
    Recover,
    Repeat,
    Restack,
    Spend,
    UsableIf,
)
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.events import CardsMoved
from tracker.engine.clash.state import Fighter


def perform(scene: Scene, deeds: tuple[Action, ...], picks: dict[int, list[Fighter]]) -> bool:
    """Gives whether any action was reached.

    Actions that share the words "a random ally" share one Target, and `picks` keeps who that was.
    """
    reached = False
    for deed in deeds:
        if isinstance(deed, If):
            if _wasted(scene, deed):
                continue
            met = holds(scene, deed.condition)
            reached |= perform(scene, deed.then if met else deed.otherwise, picks) or (met and not deed.then)
        elif isinstance(deed, Repeat):
            for _ in range(deed.times):
                reached |= perform(scene, deed.actions, {})
        elif not isinstance(deed, UsableIf):
            reached = True
            if isinstance(deed, Grant):
                boosts.grant(scene, deed)
            elif isinstance(deed, Exhaust):
                _exhaust(scene)
            else:
                if deed.to.count is not None and id(deed.to) not in picks:
                    picks[id(deed.to)] = scene.targets(deed.to)
                for fighter in picks.get(id(deed.to)) or scene.targets(deed.to):
                    scene.each = fighter
                    _apply(scene, fighter, deed)
    return reached


def _wasted(scene: Scene, choice: If) -> bool:
    """Nobody pays to do something to a target that has fallen."""
    if not isinstance(choice.condition, Spend) or not choice.then or scene.targets(TARGET):
        return False
    return all(getattr(deed, "to", None) == TARGET for deed in choice.then)


def _apply(scene: Scene, fighter: Fighter, deed: Action) -> None:
    battle, cause = scene.battle, scene.cause
    if not fighter.hp:
        if isinstance(deed, Recover) and deed.bar == "hp" and fighter is scene.me and scene.dying:
            battle.heal(fighter, max(0, amount(scene, deed.amount)))
        return
    match deed:
        case Inflict():
            status = scene.status(deed.status)
            later = deed.next_round or _gone_at_once(scene, status)
            statuses.add_stacks(battle, fighter, status, max(0, amount(scene, deed.amount)), later, cause)
        case Lose():
            _lose(scene, fighter, deed)
        case Modify():
            boosts.modify(scene, fighter, deed)
        case Recover(bar):
            recover = {"hp": bars.recover_hp, "stagger": bars.recover_stagger, "light": bars.change_light}
            recover[bar](battle, fighter, max(0, amount(scene, deed.amount)), cause)
        case Restack():
            status = scene.status(deed.status)
            change = amount(scene, deed.amount) - fighter.statuses.get(status, 0)
            statuses.add_stacks(battle, fighter, status, change, cause=cause)
        case Draw(count, _, card):
            many = len(fighter.deck) if count is None else amount(scene, count)
            if card:
                piles.draw_named(battle, fighter, card, many, cause)
            else:
                piles.draw(battle, fighter, many, cause)
        case Discard():
            _discard(scene, fighter, deed)
        case AddCard():
            piles.add_card(battle, fighter, deed.card, amount(scene, deed.amount), deed.pile, cause)
        case Coins():
            coins.gain(battle, fighter, amount(scene, deed.amount), deed.negative, cause)
        case Destroy():
            boosts.destroy(scene, fighter, deed)


def _gone_at_once(scene: Scene, status: str) -> bool:
    """Strength given as a round ends would decay before it did anything, so it waits for the next."""
    content, effect = scene.battle.content, scene.line.effect
    if effect is None or effect.trigger != "round end":
        return False
    return content.statuses[status].decay == "gone" and status not in content.book["round end"].statuses


def _lose(scene: Scene, fighter: Fighter, deed: Lose) -> None:
    loss = max(0, amount(scene, deed.amount))
    by = None if scene.line.status or fighter is scene.me else scene.me
    if deed.bar == "light":
        bars.change_light(scene.battle, fighter, -loss, scene.cause)
    else:
        lose = bars.lose_hp if deed.bar == "hp" else bars.lose_stagger
        lose(scene.battle, fighter, loss, by, scene.cause)


def _discard(scene: Scene, fighter: Fighter, deed: Discard) -> None:
    battle, hand = scene.battle, fighter.hand
    scene.that_much = 0
    for _ in range(len(hand) if deed.amount is None else amount(scene, deed.amount)):
        slots = [slot for slot, card in enumerate(hand) if deed.card in (None, card)]
        if not slots:
            break
        if deed.pick != "random":
            slot = (min if deed.pick == "lowest" else max)(slots, key=lambda at: battle.cards[hand[at]].cost)
        else:
            slot = slots[0 if deed.amount is None or deed.card else battle.fight.chance.below(len(slots))]
        piles.discard(battle, fighter, slot, scene.cause)
        scene.discarded += 1
        scene.that_much += 1


def _exhaust(scene: Scene) -> None:
    """A card in play goes when its action ends. One that is back in the deck goes now."""
    me, action = scene.me, scene.action
    if action and action.progress in ("waiting", "under way"):
        action.exhausted = True
        return
    card = scene.card or (action.card if action and not action.exhausted else None)
    pile = me.moves if action and action.source == "move" else me.deck
    if card in pile:
        pile.remove(card)
        me.exhausted.append(card)
        scene.battle.emit(CardsMoved(me.id, "exhausts", [card], scene.cause))
        if action:
            action.exhausted = True
