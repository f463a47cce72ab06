"""Sensible play, for enemies who declare for themselves, for suggestions and for simulated fights.

It plays the best card that it can pay for. A card with defensive dice answers an attack on its user,
and the rest go as their user `aims`, or as the party has planned.
A fighter with a pattern plays that.
"""

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from tracker.engine.clash.choosing import best_card, by_need
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.key_pages import FRAGILE
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.declare.declaring import declare
from tracker.engine.clash.resolve import pairing
from tracker.engine.clash.state import Fighter, Place
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.encounters import aiming, patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.plan import first_of
from tracker.engine.core.policy import Policy
from tracker.engine.core.state import Option, Question

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

#: The share of a card's damage that is counted on, as the rest may be lost to clashes.
LANDS = 0.9


class Declarer:
    """Whom each side means to bring down, and who is under attack, as ACT 0's cards go down."""

    __slots__ = ("battle", "left", "marks", "threats")

    def __init__(self, battle: "ClashBattle") -> None:
        self.battle = battle
        #: The damage that each fighter can still take, less what has been aimed at it.
        self.left = left = {fighter.id: effort(fighter) for fighter in battle.fighters if fighter.hp}
        #: The ids of each side's foes, the next to be aimed at first. Hidden ones count only if all are.
        self.marks: dict[str, list[str]] = {"party": [], "enemies": []}
        hidden: list[Fighter] = []
        for id in sorted(left, key=left.__getitem__):
            fighter = battle.by_id[id]
            if fighter.hidden:
                hidden.append(fighter)
            else:
                self.marks[OPPOSITE[fighter.side]].append(id)
        for side, marks in self.marks.items():
            if not marks:
                marks += [fighter.id for fighter in hidden if fighter.side != side]
        self.threats = _threats(battle) if battle.fight.actions else {}

    def fill(self, fighter: Fighter, place: Place) -> None:
        battle, room = self.battle, order.dice_at(self.battle, fighter, place)
        # An instant is played once, or a free one that draws itself back would never end.
        tried: list[str] = []
        while len(place.actions) < room and (choice := best_card(battle, fighter, tried)):
            id, source, position = choice
            card = battle.facts[id]
            target = self.aim(fighter, id, card) if card.aimed else None
            if target or not card.aimed:
                declare(battle, fighter, id, target, place, source, position)
                if not card.instant:
                    continue
            tried.append(id)
            if hand.unable(battle, fighter):
                return

    def follow(self, fighter: Fighter, entry: Sequence[str]) -> None:
        """Declares this round's cards of a pattern, but for those that it has declared already (E8)."""
        battle = self.battle
        declared = [one.card for one in battle.fight.actions.values() if one.fighter == fighter.id]
        for id in entry:
            if id in declared:
                declared.remove(id)
            elif why_not := self._try(fighter, id):
                battle.emit(PassedOver(fighter.id, battle.cards[id].name, why_not))

    def _try(self, fighter: Fighter, id: str) -> str | None:
        """Declares a card, or says why not."""
        battle, card = self.battle, self.battle.facts[id]
        slot, place = hand.slot_for(battle, fighter, id), hand.empty_place(battle, fighter)
        if reason := hand.unable(battle, fighter) or slot.blocked_by:
            return reason.text
        if not (place or card.instant):
            return f"{fighter.name} has no empty Speed Die."
        target = self.aim(fighter, id, card) if card.aimed else None
        if card.aimed and not target:
            return "There is nobody to use it on."
        declare(battle, fighter, id, target, place, slot.source, slot.position)
        return None

    def aim(self, fighter: Fighter, id: str, card: Facts) -> Fighter | None:
        battle = self.battle
        if card.aims_at != "enemies":
            allies = by_need(hand.candidates(battle, fighter, id))
            return next((ally for ally in allies if not hand.unusable(battle, fighter, id, ally)), None)
        marks = self.marks[fighter.side]
        fit = _fit_for(battle, fighter, id, marks)
        if not fit:
            return None
        threats = self.threats.get(fighter.id, [])
        to_answer = threats if _answers(battle, fighter, card) else []
        if planned := self._planned(fighter, fit) if battle.plan.targets else []:
            fit = [id for id in to_answer if id in fit][:1] or planned
        if planned or aiming.gangs_up(fighter):
            target = _weakest(battle, card, fit, to_answer)
        else:
            target = _by_aim(battle, fighter, fit, to_answer)
        if target.id in threats:
            threats.remove(target.id)
        elif card.punch:
            self.threats.setdefault(target.id, []).append(fighter.id)
        self.left[target.id] = left = self.left[target.id] - card.punch * LANDS
        if left <= 0.0:
            marks.remove(target.id)
            marks.append(target.id)
        return target

    def _planned(self, fighter: Fighter, fit: list[str]) -> list[str]:
        """The party's plan moves on from one who is as good as dead."""
        foes = (self.battle.by_id[id] for id in fit if self.left[id] > 0)
        return [foe.id for foe in aiming.planned_targets(self.battle, fighter, foes)]


def _answers(battle: "ClashBattle", fighter: Fighter, card: Facts) -> bool:
    """Whether a card meets an attack on its user, if there is one."""
    which = battle.plan.clashes_with if fighter.side == "party" else "defensive"
    return card.defends if which == "defensive" else which == "all"


def _weakest(battle: "ClashBattle", card: Facts, fit: list[str], threats: list[str]) -> Fighter:
    by_id = battle.by_id
    target = by_id[threats[0] if threats and threats[0] in fit else fit[0]]
    if target.stagger and target.resist.get(card.edge, 1.0) < 1.0:
        best = _times(target, card)
        for other in fit[:3]:
            if (times := _times(by_id[other], card)) > best:
                target, best = by_id[other], times
    return target


def _by_aim(battle: "ClashBattle", fighter: Fighter, fit: list[str], threats: list[str]) -> Fighter:
    """In a spread, it answers an attacker who has had no more than a fair share of its side's cards."""
    aimed_at = [one.target or "" for one in battle.fight.actions.values() if one.target in fit]
    foes = aiming.in_order(battle, fighter, [foe for foe in battle.fighters if foe.id in fit], aimed_at)
    if threats and fighter.aims in (None, "spread"):
        share = aimed_at.count(foes[0].id)
        return next((foe for foe in foes if foe.id in threats and aimed_at.count(foe.id) <= share), foes[0])
    return foes[0]


def declare_for(battle: "ClashBattle", chosen: Container[str]) -> None:
    """Fills the empty Speed Dice of the fighters with those ids, and finishes with them."""
    declarer = Declarer(battle)
    followed: set[str] = set()
    for place in battle.fight.places:
        if place.fighter in chosen:
            place.passed = True
            fighter = battle.by_id[place.fighter]
            if (entry := patterns.entry_due(battle, fighter)) is not None:
                if fighter.hp and fighter.id not in followed:
                    followed.add(fighter.id)
                    declarer.follow(fighter, entry)
            elif not hand.unable(battle, fighter):
                declarer.fill(fighter, place)


def effort(foe: Fighter) -> float:
    """About how much damage it takes to kill: once its Stagger is gone, each point counts double."""
    return foe.hp if foe.hp <= foe.stagger else foe.stagger + (foe.hp - foe.stagger) / FRAGILE


def targets(battle: "ClashBattle", fighter: Fighter, card: Facts) -> list[Fighter]:
    """Whom to aim a card at, best first: one whose attack on this fighter is unanswered, then the weakest."""
    if card.aims_at != "enemies":
        allies = battle.standing(fighter.side)
        return by_need([one for one in allies if one is not fighter or card.aims_at == "allies"])
    threats = _threats(battle).get(fighter.id, []) if card.lineup else []

    def rank(foe: Fighter) -> tuple[bool, bool, float]:
        return foe.hidden, foe.id not in threats, -_times(foe, card) / effort(foe)

    return sorted(battle.standing(OPPOSITE[fighter.side]), key=rank)


def prefer(battle: "ClashBattle", question: Question) -> Option:
    options = question.options
    if question.side == "party":
        ranking = {"abnormality_page": battle.plan.pages, "ego_page": battle.plan.ego_pages}.get(
            question.kind
        )
        if wanted := first_of(ranking or (), (option.label for option in options)):
            return next(option for option in options if option.label == wanted)
    if question.kind == "effect_target":
        neediest = by_need([battle.by_id[option.id] for option in options])[0]
        return next(option for option in options if option.id == neediest.id)
    if question.kind == "ego_page":
        return max(options, key=lambda option: battle.facts[option.id].worth)
    if question.kind == "ego_bearer":
        return max(options, key=lambda option: battle.by_id[option.id].hp)
    if question.kind == "abnormality_page" and question.side:
        # A side in good health can pay a red page's price.
        side = battle.standing(question.side)
        color = "red" if 2 * sum(one.hp for one in side) > sum(one.max_hp for one in side) else "green"
        return next((option for option in options if option.facts["color"] == color), options[0])
    return options[0]


def _play(battle: "ClashBattle") -> None:
    if battle.fight.phase == "declare":
        declare_for(battle, battle.by_id)


POLICY = Policy(_play, prefer)


def _threats(battle: "ClashBattle") -> dict[str, list[str]]:
    """For each fighter, the ids of those whose attacks on it are so far one-sided."""
    paired = pairing.pairs(battle)
    threats: dict[str, list[str]] = {}
    for action in battle.fight.actions.values():
        if action.target and action.dice and action.id not in paired and battle.facts[action.card].punch:
            threats.setdefault(action.target, []).append(action.fighter)
    return threats


def _fit_for(battle: "ClashBattle", fighter: Fighter, card: str, foes: list[str]) -> list[str]:
    """Those whom no instant has felled, and against whom the card is usable."""
    fit = [foe for foe in foes if battle.by_id[foe].hp]
    if battle.facts[card].conditional or "untargetable" in battle.heard:
        return [foe for foe in fit if not hand.unusable(battle, fighter, card, battle.by_id[foe])]
    return fit


def _times(foe: Fighter, card: Facts) -> float:
    return foe.resist.get(card.edge, 1.0) if foe.stagger else 1.0
