"""What the rules let a fighter declare (C11). The commands refuse by these same reasons."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.engine.clash.content.key_pages import DECK_SIZE, KeyPage
from tracker.engine.clash.content.tables import ClashContent
from tracker.engine.clash.declare import costs, hand, order
from tracker.engine.clash.declare.hand import Slot
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.errors import Reason
from tracker.engine.core.legal import TARGET, GearRule, LegalAction, word_for
from tracker.engine.core.params import quote
from tracker.engine.core.words import fold

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

#: The questions about a fighter that are the GM's to rule on, not its player's (C30).
RULINGS = ("ego_requires", "ego_keeps")


def _key_page_text(content: ClashContent, page: KeyPage) -> str:
    numbers = {"HP": page.hp, "Stagger": page.stagger, "Light": page.light, "Speed": page.speed}
    said = [f"{name} {value}" for name, value in numbers.items() if value is not None]
    return ", ".join([*said, *(content.passives[id].name for id in page.passives or ())])


GEAR_RULES = {
    "key_page": GearRule(_key_page_text, least=1),
    "deck": GearRule(lambda _, card: card.summary, most=DECK_SIZE, copies=True),
}


def too_late(battle: "ClashBattle", consequence: str) -> Reason | None:
    if battle.fight.phase == "resolve":
        return Reason("phase", f"ACT 1 has begun, so {consequence}.", "ACT 1 has begun")
    return None


def against_playing(battle: "ClashBattle", fighter: Fighter, slot: Slot) -> list[Reason]:
    """All that stands in the way of declaring a card, whoever its target."""
    reasons = [too_late(battle, "no more cards are declared"), hand.unable(battle, fighter), slot.blocked_by]
    if not battle.facts[slot.card or ""].instant and hand.empty_place(battle, fighter) is None:
        reasons.append(Reason("speed_die", f"{fighter.name} has no empty Speed Die.", "no empty Speed Die"))
    return [reason for reason in reasons if reason]


def against_retargeting(battle: "ClashBattle", action: PlayedCard) -> Reason | None:
    """A card whose target is gone can be aimed anew until it comes up, and fizzles."""
    gone = action.target is not None and battle.able(action.target) is None
    return None if gone else too_late(battle, "targets are fixed")


def against_aiming(battle: "ClashBattle", fighter: Fighter, card: str, target: Fighter) -> Reason | None:
    has_dice = battle.facts[card].lineup
    if target.down:
        return Reason("target", f"{target.name} has fallen. Aim at someone else.", forceable=False)
    if has_dice and target is fighter:
        return Reason("target", f"{fighter.name} cannot aim dice at itself.", forceable=False)
    if has_dice and target.side == fighter.side:
        return Reason("target", f"{target.name} is on {fighter.name}'s own side.")
    if battle.facts[card].aims_at != "enemies" and target not in hand.candidates(battle, fighter, card):
        whom = "an" if battle.facts[card].aims_at == "allies" else "another"
        return Reason("target", f"{battle.cards[card].name} is aimed at {whom} ally.")
    return None


def targets(battle: "ClashBattle", fighter: Fighter, card: str) -> list[Fighter]:
    """Whom a card may be aimed at."""
    within_reach = hand.candidates(battle, fighter, card)
    return [one for one in within_reach if not hand.unusable(battle, fighter, card, one)]


def waiting(battle: "ClashBattle", fighter: Fighter) -> list[PlayedCard]:
    """Its declared cards that can still be changed, from the fastest."""
    return [action for action in actions.in_turn(battle, fighter) if action.progress == "waiting"]


def is_ready(battle: "ClashBattle", fighter: Fighter) -> bool:
    """Whether it has said that it declares no more in this ACT 0."""
    return all(place.passed for place in order.places_of(battle, fighter))


def legal(battle: "ClashBattle", fighter: Fighter) -> Iterator[LegalAction]:
    who, late = word_for(battle, fighter), too_late(battle, "declarations stand")
    slots = [slot for slot in hand.slots(battle, fighter) if slot.card]
    for slot in slots:
        yield _play(battle, fighter, slot, ("play", who, _word(battle, slot, slots)))
    for number, action in enumerate(waiting(battle, fighter), 1):
        name, entry = battle.cards[action.card].name, ("playable_cards", action.card)
        yield LegalAction("unplay", name, ("unplay", who, str(number)), blocked_by=late, entry=entry)
        if action.target:
            others = [foe for foe in targets(battle, fighter, action.card) if foe.id != action.target]
            words = ("retarget", who, str(number), TARGET)
            fixed = against_retargeting(battle, action)
            yield LegalAction("retarget", name, words, others, blocked_by=fixed, entry=entry)
    if is_ready(battle, fighter):
        yield LegalAction("unready", "Not ready", ("ready", who, "no"), blocked_by=late)
    else:
        yield LegalAction("ready", "Ready", ("ready", who), blocked_by=late)


def _play(battle: "ClashBattle", fighter: Fighter, slot: Slot, words: tuple[str, ...]) -> LegalAction:
    id = slot.card or ""
    card = battle.cards[id]
    return LegalAction(
        "play",
        card.name,
        (*words, TARGET) if battle.facts[id].aimed else words,
        targets(battle, fighter, id),
        blocked_by=next(iter(against_playing(battle, fighter, slot)), None),
        cost=f"{costs.cost(battle, fighter, id)} Light",
        detail=card.summary,
        entry=("playable_cards", id),
    )


def _word(battle: "ClashBattle", slot: Slot, slots: list[Slot]) -> str:
    """A card's id where that names this very slot, and otherwise its number."""
    id = slot.card or ""
    if not id.isdecimal() and named(battle, slots, id) is slot:
        return quote(id)
    return str(slot.number)


def is_called(battle: "ClashBattle", card: str, text: str) -> bool:
    return fold(text) in (fold(card), fold(battle.cards[card].name))


def named(battle: "ClashBattle", slots: list[Slot], text: str) -> Slot | None:
    """The slot that a card's id or name means: one that can be played, if there is one."""
    called = [slot for slot in slots if slot.card and is_called(battle, slot.card, text)]
    return min(called, key=lambda slot: slot.blocked_by is not None, default=None)
