"""Sets two cards against each other, in a copy of a fight."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from tracker.analysis.clone import cloner
from tracker.analysis.odds.reach import Reach, reach_of
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.declare import declaring, hand, order
from tracker.engine.clash.resolve import actions, pairing
from tracker.engine.clash.state import Fight, Fighter, PlayedCard
from tracker.engine.core.agenda import Stride
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.errors import Refusal
from tracker.engine.core.roster import dismiss
from tracker.engine.core.snapshot import copy

#: The one that goes first, and the one that it meets.
Declarations = tuple[PlayedCard, PlayedCard | None]
#: The HP and Stagger of the first fighter, and then of the second.
Bars = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Matchup:
    battle: ClashBattle
    ids: tuple[str, str]
    reach: Reach
    #: Called on a copy, in turn: one brings it to ACT 0, and the other puts the cards down.
    prepare: Callable[[ClashBattle], None]
    declare: Callable[[ClashBattle], Declarations]

    def battle_of(self, fight: Fight) -> ClashBattle:
        return ClashBattle(self.battle.system, fight, self.battle.content)

    def prepared(self) -> ClashBattle:
        battle = self.battle_of(cloner(self.battle.fight)())
        self.prepare(battle)
        return battle

    def bars(self, battle: ClashBattle) -> Bars:
        one, two = battle.by_id[self.ids[0]], battle.by_id[self.ids[1]]
        return one.hp, one.stagger, two.hp, two.stagger


def supposed(
    battle: ClashBattle, first: Fighter, card: str, second: Fighter, answer: str | None, full: bool = True
) -> Matchup:
    """Any two cards, whatever has been declared or could be paid for. The first goes first."""
    if first is second:
        raise Refusal(f"{first.name} cannot clash with itself. Name two fighters.")
    if fallen := [one for one in (first, second) if one.down and not full]:
        raise Refusal(f"{fallen[0].name} has fallen.")
    battle, ids = cast("ClashBattle", copy(battle)), (first.id, second.id)
    battle.by_id[second.id].side = OPPOSITE[first.side]  # two of a side may spar
    _clear_the_round(battle)

    def prepare(battle: ClashBattle) -> None:
        _fill(battle, ids if full else ())
        if battle.fight.phase == "setup":
            battle.step(Stride.ROUND)
            _clear_the_round(battle)
            _fill(battle, ids if full else ())

    def declare(battle: ClashBattle) -> Declarations:
        one, two = (battle.by_id[id] for id in ids)
        # The answer is down first, so that an instant finds it there.
        other = _put_down(battle, two, answer, one) if answer else None
        return _put_down(battle, one, card, two), other

    return _matchup(battle, ids, [card, answer] if answer else [card], prepare, declare)


def aimed(battle: ClashBattle, fighter: str, card: str, target: str) -> Matchup:
    """A card that is about to be declared, against what it would meet. It takes `battle` for its own."""
    cards = [card, *(action.card for action in actions.live(battle, battle.by_id[target]))]
    return _matchup(battle, (fighter, target), cards, lambda _: None, partial(_aim, fighter, card, target))


def _aim(fighter: str, card: str, target: str, battle: ClashBattle) -> Declarations:
    foe, facts = battle.by_id[target], battle.facts
    mine = _put_down(battle, battle.by_id[fighter], card, foe)
    turn = {id: number for number, id in enumerate(order.lined_up(battle))}
    theirs = sorted(actions.live(battle, foe), key=lambda action: turn.get(action.id, 0))
    met = battle.fight.actions.get(pairing.pairs(battle).get(mine.id, 0))
    if met is None and facts[card].mass:
        met = next((action for action in theirs if action.dice), None)
    for action in theirs:
        if action is not met and facts[action.card].counters:
            declaring.set_aside(battle, action)
    return (met, mine) if met and turn.get(met.id, 0) < turn.get(mine.id, 0) else (mine, met)


def _matchup(
    battle: ClashBattle,
    ids: tuple[str, str],
    cards: list[str],
    prepare: Callable[[ClashBattle], None],
    declare: Callable[[ClashBattle], Declarations],
) -> Matchup:
    """The fight is copied for every outcome, so it sheds all that the clash cannot touch."""
    fight = battle.fight
    reach = reach_of(battle, [battle.by_id[id] for id in ids], cards)
    for fighter in list(battle.fighters):
        fighter.dice, fighter.rolls, fighter.notes = "app", [], ""
        if fighter.id not in ids and not reach.bystanders:
            dismiss(battle, fighter)
    fight.actions = {id: one for id, one in fight.actions.items() if one.fighter in battle.by_id}
    fight.description, fight.cues, fight.departed, fight.brought = "", [], [], None
    return Matchup(battle, ids, reach, prepare, declare)


def _clear_the_round(battle: ClashBattle) -> None:
    fight = battle.fight
    for action in list(fight.actions.values()):
        if action.progress == "waiting":
            declaring.take_back(battle, battle.by_id[action.fighter], action)
        else:
            actions.withdraw(battle, action)
    fight.actions, fight.queue, fight.guards, fight.agenda, fight.answers = {}, [], [], [], []
    fight.result = fight.question = fight.clash = None
    fight.phase, fight.camp = "setup" if fight.phase == "setup" else "declare", False


def _fill(battle: ClashBattle, ids: tuple[str, ...]) -> None:
    for fighter in (battle.by_id[id] for id in ids):
        fighter.hp, fighter.stagger, fighter.staggered_in = fighter.max_hp, fighter.max_stagger, None


def _put_down(battle: ClashBattle, fighter: Fighter, card: str, foe: Fighter) -> PlayedCard:
    if card in fighter.deck and fighter.hand and card not in fighter.hand:  # as if it had been dealt
        fighter.deck[fighter.deck.index(card)], fighter.hand[0] = fighter.hand[0], card
    slot = next(
        (slot for slot in hand.slots(battle, fighter) if slot.card == card), hand.Slot(0, card, "move")
    )
    target, place = foe if battle.facts[card].aimed else None, hand.empty_place(battle, fighter)
    return declaring.declare(battle, fighter, card, target, place, slot.source, slot.position)
