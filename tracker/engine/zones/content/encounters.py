"""Parties and encounters of the zones system, as files write them."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tracker.engine.core.content.fields import (
    Amount,
    Few,
    Name,
    OneLine,
    OneOrMore,
    Side,
    Spelled,
)
from tracker.engine.core.content.models import (
    Encounter,
    Entry,
    Model,
    Party,
    Rules,
    Wave,
)
from tracker.engine.zones.content.abilities import (
    Lines,
    Payload,
)
from tracker.engine.zones.content.fighters import ZonesSpec, by_name
from tracker.engine.zones.content.terms import (
    ZONES,
    Zone,
)

MAX_SECTIONS = 100


class ZonesParty(Party):
    fighters: list[ZonesSpec] = Field([], description="Its player characters.")
    questions: Lines = Field([], description="Asked as a game session ends. A yes to any gives 1 XP.")


class ZonesRules(Rules):
    wounds: Annotated[Literal["carry", "heal"], Spelled("setting")] = Field(
        "carry", description="Whether lost HP and MP and statuses carry over to the next fight, or heal."
    )
    turns: Annotated[Literal["alternate", "whole side"], Spelled("setting")] = Field(
        "alternate", description="Whether the sides take one turn each in turn, or all of a side's at once."
    )
    session_xp: Amount = Field(1, description="XP for taking part in a game session. The base game gives 5.")
    villain_entrance: bool = Field(
        True, description="Whether each player character gains a Fabula Point as a villain enters the scene."
    )


class Goals(Model):
    party: OneLine = Field("", description="What the party fights for.")
    enemies: OneLine = Field("", description="What the enemies fight for.")


class HazardSpec(Payload):
    SYNONYMS: ClassVar[dict[str, str]] = {**Payload.SYNONYMS, "zone": "zones"}
    SITE: ClassVar[str] = "hazard"

    name: Name = Field(description="As it is shown.")
    zones: Annotated[list[Zone], Few, OneOrMore] = Field(
        list(ZONES), description="The zones that it covers; by default, all three."
    )
    spares: Side | None = Field(None, description="A side that it does not strike.")
    from_start: bool = Field(
        False, description="There from the start, even though a sentence starts it. Otherwise it waits."
    )


class ClockSpec(Model):
    name: Name = Field(description="What is at stake.")
    sections: int = Field(6, ge=1, le=MAX_SECTIONS, description="How many sections fill it.")
    filled: int = Field(0, ge=0, le=MAX_SECTIONS, description="How many are filled already.")
    difficulty: Amount = Field(10, description="What an Objective check has to meet.")
    hidden: bool = Field(False, description="Kept from the players.")
    stops: Name | None = Field(None, description="A hazard, by its name, that ends when the clock is full.")
    wins: Side | None = Field(None, description="A side that wins the fight when the clock is full.")
    from_start: bool = Field(
        False, description="There from the start, even though a sentence starts it. Otherwise it waits."
    )


class ZonesWave(Wave):
    fighters: Annotated[list[ZonesSpec], Few] = Field([], description="Enemies, unless they say otherwise.")


class ZonesEncounter(Encounter):
    fighters: list[ZonesSpec] = Field([], description="Who fights, besides a party.")
    waves: Annotated[list[ZonesWave], Few] = Field([], description="Who arrives after the opening enemies.")
    rules: ZonesRules = Field(default_factory=ZonesRules, description="The switches.")
    goals: Goals = Field(default_factory=Goals, description="What each side fights for.")
    lethal: Annotated[list[Side], Few, OneOrMore] = Field([], description="The sides that mean to kill.")
    hazards: Annotated[list[HazardSpec], Few, by_name("zones")] = Field(
        [], description="What strikes whoever is in its zones as each round ends."
    )
    clocks: Annotated[list[ClockSpec], Few, by_name("sections")] = Field(
        [], description="What the Objective action fills."
    )

    def features(self) -> list[tuple[str, str]]:
        hazards = [("hazards", hazard.name) for hazard in self.hazards]
        return hazards + [("clocks", clock.name) for clock in self.clocks]

    def entries(self) -> list[tuple[str, Entry]]:
        return [(f"hazards[{number}]", hazard) for number, hazard in enumerate(self.hazards, 1)]
