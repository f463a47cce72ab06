"""A declared card: it is used, is lost or fizzles, and goes back where it belongs (C12, C14)."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.engine.clash.declare import costs
from tracker.engine.clash.events import Fate
from tracker.engine.clash.state import Fighter, PlayedCard, Progress, Returning
from tracker.engine.core import tags

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

LIVE = ("waiting", "under way")


def live(battle: "ClashBattle", fighter: Fighter) -> list[PlayedCard]:
    """Its actions that have not finished, as declared."""
    id = fighter.id
    return [one for one in battle.fight.actions.values() if one.fighter == id and one.progress in LIVE]


def in_turn(battle: "ClashBattle", fighter: Fighter) -> list[PlayedCard]:
    """The same, in the order in which they will be played: first the one under way, if any is."""
    fight = battle.fight
    ids = fight.queue or [id for place in fight.places for id in place.actions]
    rank = {id: number for number, id in enumerate(ids)}

    def when(action: PlayedCard) -> tuple[bool, int]:
        own = rank.get(action.id, len(rank))
        return action.progress == "waiting", min(own, rank.get(action.against or 0, own))

    return sorted(live(battle, fighter), key=when)


def next_up(battle: "ClashBattle") -> PlayedCard | None:
    """In ACT 1, the action under way, or else the one that is next."""
    fight = battle.fight
    if fight.clash and not fight.clash.over:
        return fight.actions[fight.clash.first]
    for id in fight.queue:
        for action in (fight.actions[id], fight.actions.get(fight.actions[id].against or 0)):
            if action and action.progress == "waiting":
                return action
    return None


def destroy(battle: "ClashBattle", action: PlayedCard, positions: Iterable[int], cause: str = "") -> int:
    """Destroys the dice at those positions on the card, if they are still to roll. Gives how many.

    A die leaves `action.dice` as it is rolled, so `action.dice[:1]` is always the next one.
    """
    doomed = set(positions)
    gone = [index for index in (*action.dice, *action.aside) if index in doomed]
    if action.dice and action.dice[0] in doomed:
        action.stayed = False
    action.dice[:] = [index for index in action.dice if index not in doomed]
    action.aside = tuple(index for index in action.aside if index not in doomed)
    if gone:
        labels = ", ".join(battle.cards[action.card].dice[index].label for index in gone)
        battle.emit(Fate(action.fighter, action.card, "loses", cause, labels))
    return len(gone)


def use(battle: "ClashBattle", fighter: Fighter, action: PlayedCard, foe: Fighter | None) -> None:
    """A card that is under way takes effect, before any of its dice."""
    action.used = True
    if action.source == "ego":
        for page in fighter.ego_pages:
            if page.card == action.card:
                page.used_at = fighter.earned if page.personal else battle.fight.sides[fighter.side].earned
    if action.source == "form" or battle.facts[action.card].transforms:
        fighter.next_form = action.card
    battle.announce("use", fighter, foe, action=action)


def finish(battle: "ClashBattle", fighter: Fighter, action: PlayedCard, progress: Progress = "done") -> None:
    """Ends an action, and sends its card where it belongs."""
    card = battle.facts[action.card]
    used = action.progress == "under way"
    if used and progress == "done" and ("after use" in battle.heard or fighter.granted or fighter.fired):
        battle.announce("after use", fighter, battle.by_id.get(action.target or ""), action=action)
        if action.progress != "under way":  # that has taken its user out, and ended it
            return
    action.progress = progress
    action.dice.clear()
    if action.returns_after is not None and action.source in ("hand", "move"):
        _send_back(battle, fighter, action, action.returns_after)
    elif action.exhausted or (used and card.single_use):
        _exhaust(battle, fighter, action)
    elif action.source == "hand":
        fighter.deck.append(action.card)
        if action.repriced:
            costs.keep(fighter, action.card, action.repriced, "deck")
    if fighter.tags and not card.instant and not live(battle, fighter):
        end_turn(battle, fighter)


def fizzle(battle: "ClashBattle", fighter: Fighter, action: PlayedCard) -> None:
    if battle.logged:
        battle.emit(Fate(fighter.id, action.card, "fizzles", "its target is gone"))
    finish(battle, fighter, action, "fizzled")


def lose(battle: "ClashBattle", fighter: Fighter, action: PlayedCard, cause: str = "") -> None:
    if battle.logged and (action.progress == "waiting" or action.dice):
        what = "is lost" if action.progress == "waiting" else "is cut short"
        battle.emit(Fate(fighter.id, action.card, what, cause))
    finish(battle, fighter, action, "lost")
    if battle.fight.phase == "declare":
        withdraw(battle, action)


def withdraw(battle: "ClashBattle", action: PlayedCard) -> None:
    """Frees an action's Speed Die, as if it had never been declared."""
    fight = battle.fight
    unpair(battle, action)
    for place in fight.places:
        if action.id in place.actions:
            place.actions.remove(action.id)
            place.passed = False
    if action.id in fight.queue:
        fight.queue.remove(action.id)
    action.progress, action.aside = "lost", ()


def unpair(battle: "ClashBattle", action: PlayedCard) -> None:
    if other := battle.fight.actions.get(action.against or 0):
        other.against = None
    action.against = None


def lose_all(battle: "ClashBattle", fighter: Fighter) -> None:
    """It is Staggered, dead or gone: every die and action that it has left is lost at once."""
    id = fighter.id
    for action in battle.fight.actions.values():
        if action.fighter == id:
            action.aside = ()
            if action.progress in LIVE:
                lose(battle, fighter, action)


def end_turn(battle: "ClashBattle", fighter: Fighter) -> None:
    if fighter.turn_ended_in != battle.fight.round:
        fighter.turn_ended_in = battle.fight.round
        tags.count_down(battle, fighter)


def _send_back(battle: "ClashBattle", fighter: Fighter, action: PlayedCard, rounds: int) -> None:
    from_hand = action.source == "hand"
    costs.keep(fighter, action.card, action.repriced, "hand")
    if rounds and (from_hand or action.card in fighter.moves):
        _exhaust(battle, fighter, action)
        due = battle.fight.round + rounds
        fighter.returning.append(Returning(action.card, due, "hand" if from_hand else "moves"))
    elif from_hand:
        fighter.hand.append(action.card)
        battle.emit(Fate(fighter.id, action.card, "returns to the hand"))


def _exhaust(battle: "ClashBattle", fighter: Fighter, action: PlayedCard) -> None:
    if action.source == "move":
        if action.card not in fighter.moves:
            return
        fighter.moves.remove(action.card)
    elif action.source != "hand":
        fighter.ego_pages[:] = [page for page in fighter.ego_pages if page.card != action.card]
    if action.source != "form":
        fighter.exhausted.append(action.card)
        battle.emit(Fate(fighter.id, action.card, "is exhausted"))
        battle.announce("exhaust", fighter, card=action.card)
