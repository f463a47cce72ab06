"""A clash fight, as the core sees it. Each rule is in a file of its own."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, cast

from tracker.engine.clash import bars, creation, hooks, policy, rounds
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import DAMAGE_TYPES, TYPE_ALIASES, Kind
from tracker.engine.clash.content.facts import Facts
from tracker.engine.clash.content.key_pages import EPSILON, ClashSpec
from tracker.engine.clash.content.tables import ClashContent, ClashEncounter
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.effects.firing import Chain
from tracker.engine.clash.emotion import coins, levels
from tracker.engine.clash.events import Reminder
from tracker.engine.clash.normalizing import normalize
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.clash.state import Fight, Fighter
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.models import Content
from tracker.engine.core.state import Option, Question


class ClashBattle(Battle[Fighter]):
    fight: Fight
    #: Every card that can be played, by id, and whether any content has a sentence. They follow `content`.
    cards: dict[str, Card]
    facts: dict[str, Facts]
    has_effects: bool
    #: A reminder has been shown by the present command, so Space stops before the next dice.
    reminded: bool
    #: The present command's latest pair of dice, so that "on kill" knows which die did it.
    landing: Pair | None

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.reminded, self.landing = False, None

    @cached_property
    def chain(self) -> Chain:
        return Chain()

    @property
    def content(self) -> ClashContent:
        return self._content

    @content.setter
    def content(self, content: Content) -> None:
        self._content = cast("ClashContent", content)
        self.cards, self.facts = self._content.playable_cards, self._content.card_facts
        self.has_effects = self._content.has_effects

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.hp and fighter.side == side]

    def able(self, id: str) -> Fighter | None:
        """That fighter, if it is here and standing."""
        fighter = self.by_id.get(id)
        return fighter if fighter and fighter.hp else None

    def remind(self, fighter: Fighter, label: str, text: str) -> None:
        """Shows the GM a sentence to apply by hand. `label` names what it stands on."""
        self.emit(Reminder(fighter.id, label, text))
        self.reminded = True

    # The flow of a fight.

    def settle(self) -> None:
        self.reminded = False
        super().settle()
        self.landing = None

    def advance(self) -> None:
        rounds.advance(self)

    def order(self) -> list[Fighter]:
        if self.fight.phase == "setup":
            return [fighter for fighter in self.fighters if fighter.hp]
        return [self.by_id[place.fighter] for place in order.standing_places(self)]

    def active(self) -> Fighter | None:
        """Whom a question is about; else who declares next, or whose action is under way or next."""
        fight = self.fight
        if fight.question:
            return self.by_id.get(fight.question.fighter or "")
        if fight.phase == "declare":
            place = hand.place_up(self)
            return self.by_id[place.fighter] if place else None
        action = actions.next_up(self)
        return self.by_id.get(action.fighter) if action else None

    def reorder(self, fighter: Fighter, place: int) -> None:
        order.move(self, fighter, place)

    def play_sensibly(self) -> None:
        if self.fight.phase == "declare":
            policy.declare_for(self, self.by_id)

    def prefer(self, question: Question) -> Option:
        return policy.prefer(self, question)

    # Coming and going.

    def create_fighter(self, spec: ClashSpec) -> Fighter:
        return creation.create_fighter(self.content, spec)

    def arrange(self, encounter: ClashEncounter) -> None:
        self.fight.sides["party"].floor = encounter.floor
        self.fight.sides["enemies"].floor = encounter.enemy_floor

    def joined(self, fighter: Fighter) -> None:
        level = self.fight.sides[fighter.side].level
        levels.grow(fighter, 0, level)
        fighter.light = min(fighter.light + level, fighter.max_light)
        if not fighter.stagger:
            fighter.staggered_in = self.fight.round
        if self.fight.phase != "setup":
            rounds.deal(self, [fighter])
            # Several who arrive together roll in one go.
            if fighter is self.fighters[-1]:
                self.then(order.RollSpeed())

    def leaving(self, fighter: Fighter) -> None:
        fighter.tags.clear()
        actions.lose_all(self, fighter)
        self.fight.places[:] = [place for place in self.fight.places if place.fighter != fighter.id]

    def fell(self, fighter: Fighter, by: Fighter | None) -> None:
        if self.fight.camp:
            return
        actions.lose_all(self, fighter)
        coins.for_a_death(self, fighter, by)
        if self.has_effects:
            hooks.died(self, fighter, by)

    def rose(self, fighter: Fighter) -> None:
        if self.fight.phase != "setup":
            self.then(order.RollSpeed())

    def reopened(self) -> None:
        self.then(order.RollSpeed())

    def normalize(self) -> None:
        normalize(self)

    # Numbers.

    def damage_types(self) -> Mapping[str, str]:
        return {kind: kind for kind in DAMAGE_TYPES} | TYPE_ALIASES

    def resisted(self, fighter: Fighter, amount: int, kind: str) -> tuple[int, str]:
        times, _ = bars.resistances(fighter, cast("Kind", kind))
        return int(amount * times + EPSILON), f"{amount} × {times:g}" if times != 1 else ""

    def wounds(self, fighter: Fighter) -> dict[str, Any]:
        return super().wounds(fighter) | {"statuses": creation.lasting_statuses(self.content, fighter)}

    def inherit(self, fighter: Fighter, carried: Mapping[str, Any]) -> None:
        super().inherit(fighter, carried)
        if "statuses" in carried:
            creation.inherit_statuses(self, fighter, carried["statuses"])

    def side_report(self, side: Side) -> dict[str, Any]:
        team, now = self.fight.sides[side], levels.progress(self, side)
        return {
            "emotion_level": team.level,
            "pages": list(team.pages),
            "floor": team.floor,
            "coins": {"positive": now.positive, "negative": now.negative},
        }

    def report(self, fighter: Fighter) -> dict[str, Any]:
        keys = ("stagger", "max_stagger", "staggered", "light", "max_light", "boss", "ego")
        return {key: getattr(fighter, key) for key in keys} | {
            "speed_dice": order.speed_dice(self, fighter),
            "speeds": [place.speed for place in order.places_of(self, fighter)],
            "hand": [slot.card for slot in hand.slots(self, fighter) if slot.held],
            "deck": list(fighter.deck),
            "exhausted": list(fighter.exhausted),
            "declared": [
                {"card": action.card, "target": action.target} for action in actions.live(self, fighter)
            ],
            "coins": {"positive": fighter.positive, "negative": fighter.negative},
            "statuses": dict(fighter.statuses),
            "next_statuses": dict(fighter.next_statuses),
            "form": fighter.form.id if fighter.form else None,
            "ego_pages": [charge._asdict() for charge in hand.recharges(self, fighter)],
            "passives": list(fighter.passives),
            "resist": {kind: fighter.resist.get(kind, 1.0) for kind in DAMAGE_TYPES},
            "stagger_resist": {kind: fighter.stagger_resist.get(kind, 1.0) for kind in DAMAGE_TYPES},
        }
