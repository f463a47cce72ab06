"""All that a zones fight holds, table by table, and what its sentences make of it."""

from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from tracker.engine.effects.content import WordedContent
from tracker.engine.effects.governing import governed
from tracker.engine.effects.index import Listeners, Sentence
from tracker.engine.effects.reading import Reading
from tracker.engine.effects.syntax import Effect
from tracker.engine.zones.content.abilities import (
    BASIC_CONSUMABLES,
    Action,
    Armor,
    Attack,
    Consumable,
    Gear,
    OwnStatus,
    Passive,
    Payload,
    Spell,
    WithEffects,
)
from tracker.engine.zones.content.encounters import ZonesParty
from tracker.engine.zones.content.fighters import ZonesSpec
from tracker.engine.zones.dialect import profiles
from tracker.engine.zones.dialect.dialect import ZONES_DIALECT


class ZonesContent(WordedContent):
    DIALECT: ClassVar = ZONES_DIALECT

    attacks: dict[str, Attack] = Field({})
    spells: dict[str, Spell] = Field({})
    actions: dict[str, Action] = Field({})
    passives: dict[str, Passive] = Field({})
    statuses: dict[str, OwnStatus] = Field({})
    armors: dict[str, Armor] = Field({})
    shields: dict[str, Gear] = Field({})
    accessories: dict[str, Gear] = Field({})
    consumables: dict[str, Consumable] = Field({})
    bestiary: dict[str, ZonesSpec] = Field({})
    parties: dict[str, ZonesParty] = Field({})
    roster: list[ZonesSpec] = Field([])

    def readings(self, entry: WithEffects) -> list[Reading]:
        return list(governed(self.reading(text, site, entry.owner) for text, site in entry.sentences()))

    def effects_of(self, entry: WithEffects) -> tuple[Effect, ...]:
        return tuple(effect for reading in self.readings(entry) for effect in reading.effects)

    @cached_property
    def abilities_met(self) -> dict[tuple[str, str], Any]:
        """By table and id, as `attacks.ability_at` has found them."""
        return {}

    @cached_property
    def has_companions(self) -> bool:
        return any(spec.rank == "companion" for spec in self.roster)

    @cached_property
    def inventory(self) -> dict[str, Consumable]:
        """All that can be made from IP, as its sentences have it."""
        return BASIC_CONSUMABLES | {id: self.profile_of(item).entry for id, item in self.consumables.items()}

    def profile_of(self, entry: Payload) -> profiles.Profile:
        return profiles.profile_of(entry, self.effects_of(entry))

    def profile(self, table: str, id: str) -> profiles.Profile | None:
        """An attack or the like, as its sentences have it. A passive has one if it takes an action."""
        if (table, id) not in self._profiles:
            entry = self.table(table).get(id)
            if isinstance(entry, Passive):
                self._profiles[table, id] = profiles.as_an_action(entry, self.effects_of(entry))
            else:
                self._profiles[table, id] = self.profile_of(entry) if entry else None
        return self._profiles[table, id]

    def skill(self, id: str, level: int) -> tuple[Sentence, ...]:
        """A passive's sentences, at a skill level."""
        entry = self.passives[id]
        return tuple(
            Sentence(
                entry.name,
                one.text,
                "passive",
                level=level,
                owner=entry.owner,
                private=True,
                governed=not one.automatic,
            )
            for one in self.readings(entry)
        )

    @cached_property
    def _profiles(self) -> dict[tuple[str, str], profiles.Profile | None]:
        return {}

    @cached_property
    def listeners(self) -> dict[object, Listeners]:
        """Each fighter's, by what it has."""
        return {}
