"""Who hears of each moment, and what they see of it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.clash.declare import order
from tracker.engine.clash.effects.book import Ears
from tracker.engine.clash.effects.firing import everyone, fire, fire_for_all, listeners, with_card
from tracker.engine.clash.effects.scene import Scene, facing
from tracker.engine.clash.events import Stacked
from tracker.engine.clash.resolve.pairs import Blow, Throw
from tracker.engine.clash.state import Action, Fighter
from tracker.engine.core.limits import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


def tell(ears: Ears, scene: Scene) -> None:
    if firings := listeners(ears, scene):
        fire(scene.battle, firings)


def with_die(
    battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter, blow: Blow | None = None
) -> Scene:
    action = battle.fight.actions.get(throw.action)
    scene = Scene(battle, battle.by_id[throw.fighter], foe, action, throw, against)
    scene.blow = blow
    return scene


def struck(battle: "ClashBattle", throw: Throw, against: Throw | None, victim: Fighter, blow: Blow) -> Scene:
    action = facing(battle, battle.fight.actions.get(throw.action), against)
    scene = Scene(battle, victim, battle.by_id[throw.fighter], action, against, throw)
    scene.blow, scene.struck = blow, True
    return scene


def doer(battle: "ClashBattle", by: Fighter, victim: Fighter) -> Scene:
    """Whoever has killed or Staggered someone, with the die or the effect that did it."""
    if running := battle.chain.running:
        if running.me is by and not running.struck:
            return Scene(battle, by, victim, running.action, running.throw, running.against)
    elif (pair := battle.landing) and (throw := pair.winner) and throw.fighter == by.id:
        return with_die(battle, throw, pair.second if pair.won == 1 else pair.first, victim)
    return Scene(battle, by, victim)


def arrive(battle: "ClashBattle", fighters: list[Fighter], table: str = "", id: str = "") -> None:
    """Battle Start, and the reminders with no trigger. For one page or form, that is when it comes."""
    book, fight = battle.content.book, battle.fight
    scenes = [Scene(battle, fighter) for fighter in fighters]
    for scene in scenes:
        scene.ahead = any(task.tag == "clash.begin_round" for task in fight.agenda)
    for key in ("battle start", "reminder") if fight.phase != "setup" else ():
        ears = book.get(key, Ears())
        if table:
            lines, ears = getattr(ears, table).get(id, []), Ears()
            getattr(ears, table)[id] = lines
        elif key == "reminder":
            ears = replace(ears, statuses={})
        late = not table and len(fighters) < len(battle.fighters)
        fire_for_all(battle, ears, scenes, (lambda line: not line.shared) if late else None)


def round_start(battle: "ClashBattle") -> None:
    book = battle.content.book
    if "round start" in book:
        fire_for_all(battle, book["round start"], everyone(battle))
    if "reminder" in book and book["reminder"].statuses:
        fire_for_all(battle, Ears(statuses=book["reminder"].statuses), everyone(battle))
    if "speed dice" in book:  # a boss may need a place for one that it has just gained
        battle.then(order.RollSpeed())


def combat_start(battle: "ClashBattle", ears: Ears) -> None:
    """Passives, pages and statuses, and then the cards in the order declared."""
    fire_for_all(battle, ears, everyone(battle))
    declared = [action for action in battle.fight.actions.values() if action.card in ears.cards]
    scenes = (
        with_card(battle, battle.by_id[action.fighter], action, battle.by_id.get(action.target or ""))
        for action in declared
        if action.progress not in ("lost", "fizzled") and action.fighter in battle.by_id
    )
    fire_for_all(battle, Ears(cards=ears.cards), scenes)


def die_up(battle: "ClashBattle", ears: Ears, fighter: Fighter, action: Action, index: int) -> None:
    scene = Scene(battle, fighter, None, action)
    lines = [line for line in ears.cards.get(action.card, ()) if line.die in (None, index)]
    fire(battle, [(line, scene) for line in lines + ears.of(battle.fight, fighter)])


def died(battle: "ClashBattle", fighter: Fighter, by: Fighter | None) -> None:
    book = battle.content.book
    if "death" in book:
        scene = Scene(battle, fighter, by)
        scene.dying = True
        tell(book["death"], scene)
    if "kill" in book and by and by.side != fighter.side:
        tell(book["kill"], doer(battle, by, fighter))
    if "ally death" in book:
        allies = [Scene(battle, ally) for ally in battle.standing(fighter.side) if ally is not fighter]
        fire_for_all(battle, book["ally death"], allies)


def round_end(battle: "ClashBattle") -> None:
    if ears := battle.content.book.get("round end"):
        fire_for_all(battle, ears, everyone(battle), lambda line: not line.status)
        fire_for_all(battle, ears, everyone(battle), lambda line: bool(line.status))
    now = battle.fight.round
    for fighter in battle.fighters:
        if fighter.statuses or fighter.next_statuses:
            _decay(battle, fighter)
        if fighter.boosts:
            fighter.boosts = [one for one in fighter.boosts if one.until is None or one.until > now]
        if fighter.granted:
            fighter.granted = [one for one in fighter.granted if one.until is None or one.until > now]
        fighter.fired.clear()


def _decay(battle: "ClashBattle", fighter: Fighter) -> None:
    rules, stacks = battle.content.statuses, {}
    for id, stack in fighter.statuses.items():
        if left := min(rules[id].decayed(stack), rules[id].max or MAX_NUMBER):
            stacks[id] = left
        if left != stack and rules[id].decay != "gone" and fighter.hp:
            battle.emit(Stacked(fighter.id, id, left - stack, left, cause="it fades"))
    for id, stack in fighter.next_statuses.items():
        stacks[id] = min(stacks.get(id, 0) + stack, rules[id].max or MAX_NUMBER)
    fighter.statuses, fighter.next_statuses = stacks, {}
