"""ACT 0's commands: declaring cards, changing them, and letting a side declare for itself."""

from collections.abc import Sequence
from typing import Any, cast

from tracker.engine.clash import legal, policy
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.commands.params import CardInstead, DeclaredCard, HeldCard
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.declare import declaring, hand, order
from tracker.engine.clash.declare.hand import Slot
from tracker.engine.clash.events import Paired
from tracker.engine.clash.legal import waiting
from tracker.engine.clash.resolve import pairing
from tracker.engine.clash.state import Fighter, Place, PlayedCard
from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.commands.auto import auto_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import Choice, Number, Someone
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import counted

commands = Commands()


class Target(Someone):
    """Follows a fighter and a card. It offers the suggested target first, and nobody for an unaimed card."""

    name: str = "TARGET"
    ask: str = "At whom?"

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        clash, fighter, played = cast("ClashBattle", battle), earlier[0], earlier[-1]
        card = clash.facts[played.card]
        foes = _suggested(clash, fighter, played.card) if card.aimed else []
        return [Option(foe.letter, foe.name, _weakness(foe, card)) for foe in foes]


def _suggested(battle: ClashBattle, fighter: Fighter, card: str) -> list[Fighter]:
    """The best target first, and last those that it would take `force` to aim at."""
    allowed = {target.id for target in legal.targets(battle, fighter, card)}
    return sorted(policy.targets(battle, fighter, battle.facts[card]), key=lambda foe: foe.id not in allowed)


def _weakness(foe: Fighter, card: Facts) -> str:
    if foe.staggered:
        return "Staggered"
    times = foe.resist.get(card.edge, 1)
    return f"{card.edge.title()} ×{times:g}" if times != 1 else ""


def _require_hands(battle: ClashBattle) -> None:
    battle.require_play()
    if battle.fight.phase == "setup":
        raise Refusal("The fight has not started. `start` deals the hands.")


def _check_aim(battle: ClashBattle, fighter: Fighter, card: str, target: Fighter) -> None:
    battle.check(
        legal.against_aiming(battle, fighter, card, target), hand.unusable(battle, fighter, card, target)
    )


@commands.add(
    "play",
    "Declare a card on a fighter's fastest empty Speed Die; it can meet the target's Nth declared card",
    Someone(ask="Who plays?", among=up_first),
    HeldCard(),
    Target(optional=True),
    Number(ask="Meet which of its cards?", keyword="meet", least=1, optional=True),
)
def play(battle: ClashBattle, fighter: Fighter, slot: Slot, target: Fighter | None, meet: int | None) -> None:
    _require_hands(battle)
    action = _declare(battle, fighter, slot, target, hand.empty_place(battle, fighter))
    if meet is None:
        return
    rival = battle.by_id.get(action.target or "")
    if rival is None:
        raise Refusal(f"{battle.cards[action.card].name} takes no target, so it meets no card.")
    if meet > len(declared := waiting(battle, rival)):
        raise Refusal(f"{rival.name} has declared {counted(len(declared), 'card')}.")
    pair(battle, fighter, action, rival, declared[meet - 1])


def _declare(
    battle: ClashBattle, fighter: Fighter, slot: Slot, target: Fighter | None, place: Place | None
) -> PlayedCard:
    battle.check(*legal.against_playing(battle, fighter, slot))
    id = slot.card or ""
    if place is None and not battle.facts[id].instant:
        place = order.places_of(battle, fighter)[-1]
    if battle.facts[id].aimed:
        target = target or next(iter(_suggested(battle, fighter, id)), fighter)
        _check_aim(battle, fighter, id, target)
    else:
        target = None
    return declaring.declare(battle, fighter, id, target, place, slot.source, slot.position)


def _declarers(battle: ClashBattle, *_: object) -> list[Fighter]:
    """Those with a card to change, the last to declare first."""
    declared = reversed(battle.fight.actions.values())
    ids = dict.fromkeys(action.fighter for action in declared if action.progress == "waiting")
    return [battle.by_id[id] for id in ids]


@commands.add(
    "unplay",
    "Take back a declared card: the last, unless one is named",
    Someone(ask="Whose card?", among=_declarers),
    DeclaredCard(optional=True),
)
def unplay(battle: ClashBattle, fighter: Fighter, action: PlayedCard | None) -> None:
    _require_hands(battle)
    battle.check(legal.too_late(battle, "declarations stand"))
    if not (declared := waiting(battle, fighter)):
        raise Refusal(f"{fighter.name} has no declared card to take back.")
    declaring.take_back(battle, fighter, action or max(declared, key=lambda one: one.id))


@commands.add(
    "swap",
    "Put another card in place of a declared one, at the same target unless one is named",
    Someone(ask="Whose card?", among=_declarers),
    DeclaredCard(),
    CardInstead(),
    Target(optional=True),
)
def swap(battle: ClashBattle, fighter: Fighter, old: PlayedCard, slot: Slot, target: Fighter | None) -> None:
    place = next((place for place in order.places_of(battle, fighter) if old.id in place.actions), None)
    position = place.actions.index(old.id) if place else 0
    unplay(battle, fighter, old)
    # Its Light is back, and the hand has shifted.
    slot = next((now for now in hand.slots(battle, fighter) if now.number == slot.number), slot)
    kept = battle.able(old.target or "")
    kept = kept if kept in legal.targets(battle, fighter, slot.card or "") else None
    new = _declare(battle, fighter, slot, target or kept, place)
    if place and new.id in place.actions:
        place.actions.insert(position, place.actions.pop())
        order.sort(battle)


@commands.add(
    "retarget",
    "Aim a declared card at someone else; in ACT 1 too, if its target is gone",
    Someone(ask="Whose card?", among=_declarers),
    DeclaredCard(),
    Target(),
)
def retarget(battle: ClashBattle, fighter: Fighter, action: PlayedCard, target: Fighter) -> None:
    _require_hands(battle)
    battle.check(legal.against_retargeting(battle, action))
    card = battle.cards[action.card]
    if not battle.facts[action.card].aimed:
        raise Refusal(f"{card.name} takes no target.")
    _check_aim(battle, fighter, action.card, target)
    declaring.retarget(battle, action, target)


@commands.add(
    "ready",
    "Say that a fighter declares no more in this ACT 0, or with `no` that it may yet",
    Someone(ask="Who is ready?", several=True, among=up_first),
    Choice(name="ANSWER", ask="Ready?", among=("yes", "no"), optional=True),
)
def ready(battle: ClashBattle, fighters: list[Fighter], answer: str | None) -> None:
    _require_hands(battle)
    battle.check(legal.too_late(battle, "declarations stand"))
    for fighter in fighters:
        for place in order.places_of(battle, fighter):
            place.passed = answer != "no"
        battle.emit(Did(fighter.id, "is not ready after all" if answer == "no" else "is ready"))


def _rivals(battle: ClashBattle, fighter: Fighter, _: PlayedCard) -> list[Fighter]:
    return [other for other in _declarers(battle) if other.side != fighter.side]


@commands.add(
    "pair",
    "Make two declared cards clash, whatever they were aimed at",
    Someone(ask="Whose card?", among=_declarers),
    DeclaredCard(),
    Someone(ask="Against whom?", among=_rivals),
    DeclaredCard(optional=True),
)
def pair(
    battle: ClashBattle, one: Fighter, first: PlayedCard, two: Fighter, second: PlayedCard | None
) -> None:
    if second is None:
        second = next((action for action in waiting(battle, two) if action.target and action.dice), None)
    if second is None:
        raise Refusal(f"{two.name} has no declared card that could clash.")
    for action in (first, second):
        if not (action.target and action.dice):
            raise Refusal(
                f"{battle.cards[action.card].name} cannot clash: it is not dice aimed at one fighter."
            )
    battle.check(legal.against_aiming(battle, one, first.card, two))
    pairing.pair(battle, first, second)
    battle.emit(Paired(one.id, first.card, two.id, second.card))


@auto_command(commands, "Let the enemies declare")
def auto(battle: ClashBattle, fighters: list[Fighter], by_name: bool) -> None:
    if battle.fight.phase != "declare":
        raise Refusal("Cards are declared in ACT 0. `next` steps on.")
    policy.declare_for(battle, {fighter.id for fighter in fighters})
