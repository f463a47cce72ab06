"""What the rules and the tactics keep asking about a card, worked out once and quick to read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import Die, Kind
from tracker.engine.effects.syntax import parts, walk

if TYPE_CHECKING:
    from tracker.engine.clash.content.tables import ClashContent


@dataclass(frozen=True, slots=True)
class Facts:
    cost: int
    dice: tuple[Die, ...]
    lineup: tuple[int, ...]
    counters: tuple[int, ...]
    #: Whether it is declared at someone.
    aimed: bool
    instant: bool
    ranged: bool
    mass: bool
    single_use: bool
    transforms: bool
    #: Mass cards resolve in wave 0, ranged ones in 1, and the rest in 2.
    wave: int
    #: Whether each die is one physical die, or a fixed number, with nothing added.
    simple: tuple[bool, ...]
    #: What each die is called when a real one is asked for.
    asks: tuple[str, ...]
    #: The mean damage of its attack dice, unopposed.
    punch: float
    #: The type of its strongest attack die. With none it is "block", which nobody resists.
    edge: Kind
    #: Whether it has dice that do nothing unless it clashes.
    defends: bool
    #: A rough measure of what playing it is worth, in points of damage.
    worth: float

    @classmethod
    def of(cls, card: Card, content: "ClashContent") -> "Facts":
        attacks = [card.dice[index] for index in card.lineup if card.dice[index].attack]
        punch = sum(die.roll.mean for die in attacks)
        guard = sum(die.roll.mean for die in card.dice) - punch
        extras = 2 * len(list(card.sentences())) + 20 * bool(card.transform)
        return cls(
            cost=card.cost,
            dice=tuple(card.dice),
            lineup=card.lineup,
            counters=card.counters,
            aimed=not card.mass and bool(card.lineup or _names_a_target(card, content)),
            instant=card.range == "instant",
            ranged=card.range == "ranged",
            mass=card.mass,
            single_use=card.single_use,
            transforms=bool(card.transform),
            wave=0 if card.mass else 1 if card.range == "ranged" else 2,
            simple=tuple(len(die.roll.faces) + bool(die.roll.plus) <= 1 for die in card.dice),
            asks=tuple(f"{card.name}, die {number} ({die.label})" for number, die in enumerate(card.dice, 1)),
            punch=punch,
            edge=max(attacks, key=lambda die: die.roll.mean).kind if attacks else "block",
            defends=len(attacks) < len(card.lineup),
            worth=max(0, punch * (2 if card.mass else 1) + guard / 2 + extras),
        )


def _names_a_target(card: Card, content: "ClashContent") -> bool:
    """A reminder may, for all that anyone can tell."""
    for text in filter(None, card.effects):
        reading = content.reading(text, "card")
        words = (part for node in walk(reading.effects) for part in parts(node))
        if not reading.automatic or any(word in ("target", "both") for word in words):
            return True
    return False
