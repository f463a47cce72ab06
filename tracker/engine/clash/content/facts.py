"""What the rules and the tactics keep asking about a card, worked out once and quick to read."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import Die, Kind
from tracker.engine.clash.content.refills import Refill, refills_of
from tracker.engine.clash.dialect.card_syntax import AimedAt
from tracker.engine.clash.dialect.traits import FixedCost
from tracker.engine.effects.syntax import Target, UsableIf, parts, walk

if TYPE_CHECKING:
    from tracker.engine.clash.content.tables import ClashContent


_AN_ALLY = re.compile(r"\b(?:an|one|another|target) ally\b(?! (?:dies|falls|is))", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Facts:
    """What the rules ask of a card, worked out once."""

    cost: int
    fixed_cost: bool
    #: Whether it says "usable only if".
    conditional: bool
    dice: tuple[Die, ...]
    lineup: tuple[int, ...]
    counters: tuple[int, ...]
    #: Whether it is declared at someone.
    aimed: bool
    #: Whom it is declared at: "enemies", "allies" or "other allies".
    aims_at: str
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
    #: A rough measure of what playing it is worth, in points of damage, besides its refills.
    worth: float
    refills: tuple[Refill, ...]
    only_refills: bool

    @classmethod
    def of(cls, card: Card, content: "ClashContent") -> "Facts":
        attacks = [card.dice[index] for index in card.lineup if card.dice[index].attack]
        punch = sum(die.roll.mean for die in attacks)
        guard = sum(die.roll.mean for die in card.own_dice) - punch
        aims_at = "enemies" if card.lineup else _aim_of_sentences(card, content)
        refills, only_refills = refills_of(card, content, aims_at)
        sentences = len(list(card.sentences())) - bool(refills)
        extras = 2 * sentences + (20 if card.transform else 0)
        return cls(
            cost=card.cost,
            fixed_cost=any(
                FixedCost() in walk(content.reading(text, "card").effects) for text in card.effects
            ),
            conditional=any(
                isinstance(node, UsableIf)
                for text, site in card.sentences()
                for node in walk(content.reading(text, site).effects)
            ),
            dice=tuple(card.dice),
            lineup=card.lineup,
            counters=card.counters,
            aimed=not card.mass and aims_at is not None,
            aims_at=aims_at or "enemies",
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
            refills=refills,
            only_refills=only_refills,
        )


def _aim_of_sentences(card: Card, content: "ClashContent") -> str | None:
    """Whom a card with no dice is aimed at, if anyone. A reminder may need a target, for all one can tell."""
    readings = [content.reading(text, "card") for text in card.effects if text]
    nodes = walk(tuple(reading.effects for reading in readings))
    reminders = [reading.text for reading in readings if not reading.automatic]
    chosen = [
        node.who for node in nodes if isinstance(node, Target) and (node.count, node.pick) == (1, "chosen")
    ]
    if said := next((node.group for node in nodes if isinstance(node, AimedAt)), None):
        return said
    if any(part in ("target", "both") for node in nodes for part in parts(node)):
        return "enemies"
    if chosen and chosen[0] in ("allies", "other allies", "enemies"):
        return chosen[0]
    if any(_AN_ALLY.search(text) for text in reminders):
        return "allies"
    return "enemies" if reminders else None
