"""The entries of this system's content tables."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, model_validator

from tracker.engine.core.content.fields import Amount, Few, Line, OneOrMore, Positive, Whole
from tracker.engine.core.content.models import Entry, Model
from tracker.engine.percent.content.fields import (
    ANY_TYPE,
    NORMAL,
    NORMAL_DEFENSES,
    STAT_ALIASES,
    DefenseChanges,
    NormalDefense,
    Percent,
    Percents,
    Ranks,
    SkillId,
    Stat,
    StatusId,
)


class Element(Entry):
    """A damage type that meets only a defense of its own."""

    IMPLIED = "with a warning"
    RESERVED = (NORMAL, *NORMAL_DEFENSES)


class Skill(Entry):
    IMPLIED = "quietly"

    stat: Stat = Field("dex", description="Its base stat. A dodge uses DEX whatever this says.")
    dodges: bool = Field(False, description="Whether it is offered first as something to be doing.")
    defenses: DefenseChanges = Field({}, description="Points that each rank adds to the percentage taken.")


class StatChanges(Model):
    SYNONYMS: ClassVar[Mapping[str, str]] = STAT_ALIASES

    pow: Whole = Field(0, description="Added to POW.")
    knw: Whole = Field(0, description="Added to KNW.")
    dex: Whole = Field(0, description="Added to DEX. The turn order stays as it is.")


class Influence(Entry):
    """Something that changes the numbers of whoever has it on."""

    defenses: DefenseChanges = Field({}, description="Points added to the percentage taken: -20 protects.")
    skills: Ranks = Field({}, description="Added to the ranks of these skills.")
    stats: StatChanges = Field(default_factory=StatChanges, description="Added to the stats.")
    to_hit: Whole = Field(0, description="Added to every roll to hit.")
    dodge: Whole = Field(0, description="Added to every dodge, whatever its skill.")
    bonus: Percents = Field({}, description="Percentages added to every attack, by damage type.")


class Armor(Influence):
    pass


class Status(Influence):
    SYNONYMS: ClassVar[Mapping[str, str]] = {"period": "check_every", "resistance": "resist"}

    resist: SkillId | None = Field(None, description="The skill that resists it. With none, it just lands.")
    dc: Amount = Field(10, description="Its DC, where whatever inflicts it names none.")
    check_every: Positive = Field(1, description="The victim rolls again at the start of every Nth turn.")
    turns: Positive | None = Field(None, description="It ends by itself after so many of its bearer's turns.")
    damage: Amount = Field(0, description="HP lost at the start of each turn.")
    type: Annotated[str, ANY_TYPE] | None = Field(None, description="The type of that damage, if any.")
    heals: Amount = Field(0, description="HP recovered at the start of each turn.")
    loses_turn: bool = Field(False, description="Whether its bearer's turns are lost.")
    reminder: Line = Field("", description="Shown at the start of each turn, for the GM to apply.")


class Infliction(Model):
    status: StatusId = Field(description="What a hit inflicts.")
    dc: Amount | None = Field(None, description="The DC to resist it, if not the status's own.")

    @model_validator(mode="before")
    @classmethod
    def _just_the_status(cls, written: Any) -> Any:
        return {"status": written} if isinstance(written, str) else written


Inflictions = Annotated[
    list[Infliction], Few, BeforeValidator(lambda one: [one] if isinstance(one, dict | str) else one)
]
Statuses = Annotated[list[StatusId], Few, OneOrMore]


class Weapon(Entry):
    stat: Stat = Field("pow", description="The stat that its damage is a percentage of.")
    percent: Percents = Field(description="Its base damage: 90, or by type, { normal = 70, fire = 20 }.")
    skill: SkillId | None = Field(None, description="The proficiency rolled to hit. Unarmed if left out.")
    advanced: Annotated[list[SkillId], Few, OneOrMore] = Field(
        [], description="Advanced proficiencies, whose ranks are added to hit."
    )
    to_hit: Whole = Field(0, description="Added to the roll to hit.")
    inflicts: Inflictions = Field([], description="Statuses that a hit inflicts, each with its DC.")


class Ability(Entry):
    stat: Stat | None = Field(None, description="The stat that it is based on, if not the weapon's.")
    percent: Percents = Field({}, description="Added to the weapon's percentages, by damage type.")
    defense: NormalDefense | None = Field(
        None, description="What its normal damage meets, if not Physical for POW and Energy for KNW."
    )
    skill: SkillId | None = Field(None, description="The skill rolled to hit, if not the weapon's.")
    to_hit: Whole = Field(0, description="Added to the roll to hit.")
    inflicts: Inflictions = Field([], description="Statuses that a hit inflicts, each with its DC.")
    heals: Percent = Field(0, description="HP restored, as a percentage of the stat: KNW unless it says.")
    cures: Statuses = Field([], description="Statuses that it ends.")
    grants: Statuses = Field([], description="Statuses that it gives, with no roll.")
    targets: Positive | None = Field(None, description="The most that it reaches. Left out, the GM decides.")
    uses: Positive | None = Field(None, description="How often in one fight. Left out, at will.")
    reminder: Line = Field("", description="Shown when it is used, for the GM to apply.")

    @property
    def helps(self) -> bool:
        """Whether it is used on a friend, with no roll and no damage."""
        return bool(self.heals or self.cures or self.grants)

    def faults(self, content: Any) -> Iterable[str]:
        if self.helps and (self.percent or self.inflicts):
            yield "It both helps (heals, cures, grants) and harms (percent, inflicts). Make it two abilities."
