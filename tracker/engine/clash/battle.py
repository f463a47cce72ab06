"""A clash fight, as the core sees it. Each rule is in a file of its own."""

from collections.abc import Mapping
from typing import Any, cast

from tracker.engine.clash import bars, creation, phases, rounds
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import DAMAGE_TYPES, TYPE_ALIASES, Kind
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.key_pages import EPSILON, ClashSpec
from tracker.engine.clash.content.tables import ClashContent, ClashEncounter
from tracker.engine.clash.declare import order
from tracker.engine.clash.dialect.effects import ClashEffects
from tracker.engine.clash.emotion import coins, levels
from tracker.engine.clash.normalizing import normalize
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.clash.state import Fight, Fighter
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import Side
from tracker.engine.core.encounters.patterns import FROM_NEXT_TURN


class ClashBattle(Battle[Fighter]):
    fight: Fight
    content: ClashContent
    #: Every card that can be played, by id. They follow `content`.
    cards: dict[str, Card]
    facts: dict[str, Facts]
    #: The moments and stats that any sentence concerns. Rules that run for every die look here first.
    heard: set[str]
    #: The present command's latest pair of dice, so that "on kill" knows which die did it.
    landing: Pair | None

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.landing = None
        self.effects = ClashEffects(self)

    def able(self, id: str) -> Fighter | None:
        fighter = self.by_id.get(id)
        return fighter if fighter and fighter.hp else None

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.hp and fighter.side == side]

    # The flow of a fight.

    def settle(self) -> None:
        self.effects.remembers = True
        try:
            super().settle()
        finally:
            if self.logged:  # a command may come next, and change anything
                self.effects.remembers = False
                self.effects.forget()
        self.landing = None

    # Coming and going.

    def create_fighter(self, spec: ClashSpec) -> Fighter:
        return creation.create_fighter(self.content, spec)

    def arrange(self, encounter: ClashEncounter) -> None:
        self.fight.sides["party"].floor = encounter.floor
        self.fight.sides["enemies"].floor = encounter.enemy_floor

    def joined(self, fighter: Fighter) -> None:
        self.effects.forget()
        level = self.fight.sides[fighter.side].level
        levels.grow(fighter, 0, level)
        fighter.light = min(fighter.light + level, fighter.max_light)
        if self.fight.phase == "resolve":
            fighter.pattern_step = FROM_NEXT_TURN
        if not fighter.stagger:
            fighter.staggered_in = self.fight.round
        if self.fight.phase != "setup":
            rounds.deal(self, [fighter])
            # Several who arrive together roll in one go.
            if fighter is self.fighters[-1]:
                self.then(order.RollSpeed())

    def became(self, fighter: Fighter, fresh: Fighter, refill: bool) -> None:
        phases.become(self, fighter, fresh, refill)

    def leaving(self, fighter: Fighter) -> None:
        self.effects.forget()
        fighter.tags.clear()
        actions.lose_all(self, fighter)
        self.fight.places[:] = [place for place in self.fight.places if place.fighter != fighter.id]

    def fell(self, fighter: Fighter, by: Fighter | None) -> None:
        if self.fight.camp:
            return
        actions.lose_all(self, fighter)
        coins.for_a_death(self, fighter, by)
        self.announce("death", fighter, by)
        if by and by.side != fighter.side:
            self.announce("kill", by, fighter)
        self.announce("ally death", fighter, by)

    def rose(self, fighter: Fighter) -> None:
        if self.fight.phase != "setup":
            self.then(order.RollSpeed())

    def reopened(self) -> None:
        self.then(order.RollSpeed())

    def normalize(self) -> None:
        normalize(self)

    # Numbers.

    def hurt(self, fighter: Fighter, amount: int, by: Fighter | None = None) -> int:
        if (lost := Battle.hurt(self, fighter, amount, by)) and "damaged" in self.heard:
            self.announce("damaged", fighter, by, damage=lost)
        return lost

    def heal(self, fighter: Fighter, amount: int) -> int:
        if gained := Battle.heal(self, fighter, amount):
            self.announce("healed", fighter, damage=gained)
        return gained

    def damage_types(self) -> Mapping[str, str]:
        return {kind: kind for kind in DAMAGE_TYPES} | TYPE_ALIASES

    def resisted(self, fighter: Fighter, amount: int, kind: str) -> tuple[int, str]:
        times, _ = bars.resistances(self, fighter, cast("Kind", kind))
        return int(amount * times + EPSILON), f"{amount} × {times:g}" if times != 1 else ""
