"""What the sentences in a clash can see. Whatever they cannot, the odds need not keep track of."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.dialect.card_syntax import (
    AddCard,
    Copies,
    CopyCard,
    Discard,
    Draw,
    ExhaustHeld,
    HeldOfASort,
    Holds,
)
from tracker.engine.clash.state import Fighter
from tracker.engine.effects.index import SCRIPT
from tracker.engine.effects.scripts.names import named_in
from tracker.engine.effects.syntax import Between, ByChance, Count, Is, Target, walk

_OPENING = ("battle start", "round start")
#: The moments of a card that is not in play, by what brings them.
_OFF_THE_TABLE = {Discard: "discard", Draw: "draw", ExhaustHeld: "exhaust"}


@dataclass(frozen=True, slots=True)
class Reach:
    #: Fighters besides the two.
    bystanders: bool
    coins: bool
    #: Which cards are in a hand, and not just how many.
    hands: bool
    #: Chance in a fight that is yet to start: its Speed rolls, its deal, or an effect as it opens.
    opening: bool


def reach_of(battle: ClashBattle, two: Collection[Fighter], cards: Collection[str]) -> Reach:
    unopened = battle.fight.phase == "setup"
    moments = {
        key for key in battle.content.index.heard if key != "round end" and (unopened or key not in _OPENING)
    }
    mass = any(battle.facts[card].mass for card in cards)
    bystanders = mass or any(map(_looks_around, _nodes(battle, battle.fighters, cards, moments)))
    involved = battle.fighters if bystanders else two
    nodes = list(_nodes(battle, involved, cards, moments))
    counted = {node.what for node in nodes if isinstance(node, Count)}
    hands = any(_looks_at_a_hand(battle, node) for node in nodes)
    by_chance = any(map(_is_random, _nodes(battle, involved, (), moments.intersection(_OPENING))))
    return Reach(
        bystanders, "coins" in counted, hands, unopened and (hands or by_chance or "speed" in counted)
    )


def _nodes(
    battle: ClashBattle, fighters: Collection[Fighter], cards: Collection[str], moments: Iterable[str]
) -> Iterator[object]:
    """The parts of every sentence that could come into play, which for a status is any."""
    index = battle.content.index
    sources = [battle.effects.listeners(one) for one in fighters] + [index.entries.get(SCRIPT, {})]
    if any(one.granted for one in fighters):
        sources += index.grants.values()
    for (table, id), own in index.entries.items():
        if table == "statuses" or (table == "cards" and id in cards):
            sources.append(own)
        elif table == "cards":
            sources.append({moment: own.get(moment, []) for moment in _OFF_THE_TABLE.values()})
    listeners = {one for source in sources for moment in moments for one in source.get(moment, ())}
    return (node for one in listeners for node in walk((one.effect, one.tests, one.change)))


def _looks_around(node: object) -> bool:
    if named_in(node):
        return True
    if isinstance(node, Is):
        return node.fact in ("lowest hp", "highest hp")
    if isinstance(node, Count):
        return node.what in ("allies", "fallen allies", "enemies")
    return isinstance(node, Target) and node.who not in ("self", "target", "both")


def _looks_at_a_hand(battle: ClashBattle, node: object) -> bool:
    heard = battle.content.index.heard
    if isinstance(node, Discard | Draw | ExhaustHeld):
        sorted_out = node.card or vars(node).get("sort") is not None
        return bool(sorted_out or battle.content.held_cards) or _OFF_THE_TABLE[type(node)] in heard
    if isinstance(node, CopyCard):
        return node.which != "this"
    return isinstance(node, Holds | Copies | HeldOfASort) or (
        isinstance(node, AddCard) and bool(battle.content.held_singly)
    )


def _is_random(node: object) -> bool:
    if isinstance(node, Target):
        return node.count is not None and node.pick == "random"
    return isinstance(node, ByChance | Between)
