"""The arguments that several of this system's commands take."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import Refusal, or_refuse
from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.engine.core.params import Choice, Param, Someone, Text, unquote
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import fold
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.terms import (
    ATTRIBUTES,
    DAMAGE_TYPES,
    PART_ALIASES,
    PARTS,
    STATUS_ALIASES,
    STATUSES,
    TYPE_ALIASES,
    ZONE_ALIASES,
    ZONES,
    read_pair,
)
from tracker.engine.zones.rules import stats
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.state import ZonesFighter


def foes(battle: ZonesBattle, fighter: ZonesFighter, *_: object) -> list[ZonesFighter]:
    return [other for other in battle.fighters if other.side != fighter.side and not other.down]


def allies(battle: ZonesBattle, fighter: ZonesFighter, *_: object) -> list[ZonesFighter]:
    """The worst hurt first."""
    others = [other for other in battle.standing(fighter.side) if other is not fighter]
    return sorted(others, key=lambda other: other.hp / other.max_hp)


def in_party(battle: ZonesBattle, *_: object) -> list[ZonesFighter]:
    return [fighter for fighter in up_first(battle) if fighter.side == "party" and not fighter.retired]


def actor(ask: str) -> Someone:
    return Someone(ask=ask, among=up_first)


def member(ask: str) -> Someone:
    return Someone(ask=ask, among=in_party)


class Label(Text):
    """The name of something that is kept: an item, a bond, a clock."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        return unquote(word) if self.greedy else self.gather([unquote(word)])

    def gather(self, values: list[Any]) -> str:
        text = " ".join(values).strip()
        if not fold(text) or len(text) > MAX_NAME_LENGTH:
            raise Refusal(f"{self.name} has from 1 to {MAX_NAME_LENGTH} characters.")
        return text


class TwoAttributes(Param):
    """`dex+ins` or the like. The pairs with the actor's largest dice are offered first."""

    name: str = "ATTRIBUTES"
    ask: str = "With which attributes?"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        return or_refuse(read_pair, unquote(word))

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        assert isinstance(battle, ZonesBattle)
        fighter = earlier[0][0] if isinstance(earlier[0], list) else earlier[0]
        pairs = sorted(
            combinations_with_replacement(ATTRIBUTES, 2),
            key=lambda pair: (pair[0] == pair[1], -sum(stats.die(battle, fighter, name) for name in pair)),
        )
        ids = ["+".join(pair) for pair in pairs]
        return [Option(id, id.upper(), "d{} d{}".format(*sizes_of(battle, fighter, id))) for id in ids]


ZONE = Choice(name="ZONE", ask="In which zone?", among=ZONES, aliases=ZONE_ALIASES)
YES_OR_NO = Choice(
    name="ANSWER",
    ask="Yes or no?",
    among=("yes", "no"),
    aliases={"true": "yes", "on": "yes", "false": "no", "off": "no"},
)
DAMAGE_TYPE = Choice(
    name="TYPE", ask="Of what type?", among=DAMAGE_TYPES, aliases=TYPE_ALIASES, keyword="type", optional=True
)
RIDER = Choice(
    name="STATUS",
    ask="Which status, or a Seal on which part?",
    among=(*STATUSES, *PARTS),
    aliases=STATUS_ALIASES | PART_ALIASES,
    keyword="inflict",
    optional=True,
)
