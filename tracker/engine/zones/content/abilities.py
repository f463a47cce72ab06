"""What fighters use and wear, as files write it: attacks, spells, consumables and gear."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from tracker.engine.core.content.fields import Amount, Few, Line, OneOrMore, Positive, Whole
from tracker.engine.core.content.models import Entry
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.zones.content.terms import (
    PARTS,
    Affinity,
    Ailment,
    Aim,
    DamageType,
    Defense,
    Element,
    Pair,
    Part,
    Range,
    Status,
    Using,
)

Statuses = Annotated[list[Status], Few, OneOrMore]
Parts = Annotated[list[Part], Few, OneOrMore]
Lines = Annotated[list[Line], Few, OneOrMore]
Targets = Annotated[int, Field(ge=1, le=MAX_FIGHTERS)]


class Effect(Entry):
    """What lands on a target."""

    SYNONYMS: ClassVar[Mapping[str, str]] = {"status": "inflicts", "seal": "seals", "reminder": "reminders"}

    damage: Whole | None = Field(None, description="Damage, added to the High Roll if there is a check.")
    type: DamageType = Field("physical", description="The damage's type. Untyped ignores affinities.")
    inflicts: Statuses = Field([], description="Statuses that the target suffers.")
    seals: Parts = Field([], description="Parts of the target that are Sealed.")
    seal_turns: Positive | None = Field(None, description="How long its Seals last, if not d4 turns.")
    heals: Amount = Field(0, description="HP that the target recovers.")
    restores: Amount = Field(0, description="MP that the target recovers.")
    cures: Annotated[list[Ailment], Few, OneOrMore] = Field(
        [], description='Statuses and Sealed parts that the target is rid of, or "all".'
    )
    reminders: Lines = Field([], description="What else it does: shown in the log, for the GM to apply.")

    @property
    def harmful(self) -> bool:
        return self.damage is not None or bool(self.inflicts or self.seals)

    def with_more(self, damage: int, rider: Status | Part | None) -> Self:
        """The same with more damage, and with a status or a Seal besides its own."""
        changes: dict[str, object] = {"damage": (self.damage or 0) + damage} if damage else {}
        if rider:
            key = "seals" if rider in PARTS else "inflicts"
            changes[key] = list(dict.fromkeys([*getattr(self, key), rider]))
        return self.model_copy(update=changes) if changes else self


class Ability(Effect):
    """What attacks and spells have in common."""

    roll: Pair = Field("dex+mig", description="The two attributes of its check.")
    accuracy: Whole = Field(0, description="Added to the check.")
    against: Defense = Field("defense", description="What the check has to meet.")
    high_roll: bool = Field(True, description="Whether the High Roll is added to its damage.")
    range: Range = Field("melee", description="Melee takes its user to the target's zone.")
    using: Using = Field("weapon", description="Sealed arms stop a weapon or a punch; Sealed legs, a kick.")
    targets: Targets = Field(1, description="The most targets that one use can have: Multi.")
    battlefield: bool = Field(False, description='For "all who can see or hear you": no limit of targets.')
    mp: Amount = Field(0, description="Its cost in MP.")
    per_target: bool = Field(False, description="Whether the MP are paid for each target.")

    #: The content table that holds this kind.
    TABLE: ClassVar[str]

    @property
    def rolls(self) -> bool:
        return True

    @property
    def aim(self) -> Aim:
        return "enemy"

    @property
    def most_targets(self) -> int:
        return MAX_FIGHTERS if self.battlefield else self.targets

    def cost(self, targets: int) -> int:
        return self.mp * targets if self.per_target else self.mp


class Attack(Ability):
    TABLE: ClassVar[str] = "attacks"
    SYNONYMS: ClassVar[Mapping[str, str]] = {**Effect.SYNONYMS, "multi": "targets"}

    damage: Whole | None = Field(0, description="Added to the High Roll.")


class Spell(Ability):
    TABLE: ClassVar[str] = "spells"
    SYNONYMS: ClassVar[Mapping[str, str]] = {**Effect.SYNONYMS, "cost": "mp"}

    roll: Pair = Field("ins+wlp", description="The two attributes of its Magic Check.")
    against: Defense = Field("magic defense", description="What the check has to meet.")
    range: Range = Field("ranged", description="Melee takes its caster to the target's zone.")
    using: Using = Field("other", description="Sealed arms stop a weapon or a punch; Sealed legs, a kick.")
    offensive: bool | None = Field(
        None, description="Whether it needs a check. By default it does if it damages, inflicts or Seals."
    )
    target: Aim | None = Field(
        None, description="Whom it is meant for. By default an enemy if it is harmful, and otherwise an ally."
    )
    duration: Line = Field("", description="How long it lasts, as a reminder.")

    @property
    def rolls(self) -> bool:
        return self.harmful if self.offensive is None else self.offensive

    @property
    def aim(self) -> Aim:
        return self.target or ("enemy" if self.rolls or self.harmful else "ally")


class Consumable(Effect):
    """What the Inventory action makes out of IP. It needs no check."""

    ip: Amount = Field(0, description="Its cost in Inventory Points.")
    type: DamageType = Field("untyped", description="The damage's type, unless its user names another.")


class Gear(Entry):
    """A shield or an accessory, and what armor has in common with them."""

    SYNONYMS: ClassVar[Mapping[str, str]] = {"reminder": "reminders"}

    defense_bonus: Whole = Field(0, description="Added to Defense.")
    magic_defense_bonus: Whole = Field(0, description="Added to Magic Defense.")
    initiative: Whole = Field(0, description="Added to its wearer's initiative check.")
    accuracy_bonus: Whole = Field(0, description="Added to the checks of attacks.")
    magic_bonus: Whole = Field(0, description="Added to the checks of spells.")
    hp_bonus: Whole = Field(0, description="Added to maximum HP.")
    mp_bonus: Whole = Field(0, description="Added to maximum MP.")
    ip_bonus: Whole = Field(0, description="Added to maximum IP.")
    slots: Whole = Field(0, description="Item slots that it adds to the usual ten.")
    affinities: dict[Element, Affinity] = Field({}, description="Affinities that it gives, by damage type.")
    immunities: Statuses = Field([], description="Statuses that its wearer cannot suffer.")
    reminders: Lines = Field([], description="What else it does, shown on its wearer's sheet.")


class Armor(Gear):
    defense: Amount | None = Field(None, description="Martial armor's fixed Defense, in place of DEX.")
