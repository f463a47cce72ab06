"""The entries of this system's content tables."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, model_validator

from tracker.engine.core.content.fields import Amount, Few, OneLine, OneOrMore, Positive, Spelled, Whole
from tracker.engine.core.content.models import Entry, Model
from tracker.engine.core.state import Modifier
from tracker.engine.effects.content import Sentences, Worded
from tracker.engine.percent.content.fields import (
    ANY_TYPE,
    MAX_HITS,
    NORMAL,
    NORMAL_DEFENSES,
    STAT_ALIASES,
    STATS,
    Aim,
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


class Effective(Worded):
    """An entry that has `effects`."""

    SITE: ClassVar[str]

    effects: Sentences = Field([], description="What it does, in sentences.")

    def sentences(self) -> Iterable[tuple[str, str]]:
        return [(text, self.SITE) for text in self.effects]


class Influence(Effective):
    """Something that changes the numbers of whoever has it on."""

    defenses: DefenseChanges = Field({}, description="Points added to the percentage taken: -20 protects.")
    skills: Ranks = Field({}, description="Added to the ranks of these skills.")
    stats: StatChanges = Field(default_factory=StatChanges, description="Added to the stats.")
    to_hit: Whole = Field(0, description="Added to every roll to hit.")
    dodge: Whole = Field(0, description="Added to every dodge, whatever its skill.")
    bonus: Percents = Field({}, description="Percentages added to every attack, by damage type.")

    @cached_property
    def changes(self) -> dict[str, list[Modifier]]:
        """What its keys do, by the stat that the rules ask about."""
        by_word = {"defense": self.defenses, "rank": self.skills, "bonus": self.bonus}
        by_word |= {stat: {"": amount} for stat, amount in self._amounts().items() if amount}
        return {
            stat: [Modifier(self.name, stat, amount, "", (word,)) for word, amount in amounts.items()]
            for stat, amounts in by_word.items()
            if amounts
        }

    def _amounts(self) -> dict[str, int]:
        stats = {stat: getattr(self.stats, stat) for stat in STATS}
        return stats | {"to hit": self.to_hit, "dodge roll": self.dodge}


class Armor(Influence):
    SITE = "armor"


class Status(Influence):
    SITE = "status"
    SYNONYMS: ClassVar = {
        **Worded.SYNONYMS,
        "period": "check_every",
        "resistance": "resist",
    }

    resist: SkillId | None = Field(None, description="The skill that resists it. With none, it just lands.")
    dc: Amount = Field(10, description="Its DC, where whatever inflicts it names none.")
    check_every: Positive = Field(1, description="The victim rolls again at the start of every Nth turn.")
    turns: Positive | None = Field(None, description="It ends by itself after so many of its bearer's turns.")
    damage: Amount = Field(0, description="HP lost at the start of each turn.")
    type: Annotated[str, ANY_TYPE] | None = Field(None, description="The type of that damage, if any.")
    heals: Amount = Field(0, description="HP recovered at the start of each turn.")
    loses_turn: bool = Field(False, description="Whether its bearer's turns are lost.")
    reminder: OneLine = Field("", description="Shown at the start of each turn, for the GM to apply.")

    @property
    def harms(self) -> bool:
        """Whether it is an ailment, and no boon: something resists it, or its keys only hurt."""
        if self.resist or self.damage or self.loses_turn:
            return True
        helps = [
            (one.amount > 0) != (one.stat == "defense") for found in self.changes.values() for one in found
        ]
        return bool(helps) and not (any(helps) or self.heals)

    def _amounts(self) -> dict[str, int]:
        return super()._amounts() | {"cannot act": self.loses_turn}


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


class Weapon(Effective):
    SITE = "weapon"

    stat: Stat = Field("pow", description="The stat that its damage is a percentage of.")
    percent: Percents = Field(description="Its base damage: 90, or by type, { normal = 70, fire = 20 }.")
    skill: SkillId | None = Field(None, description="The proficiency rolled to hit. Unarmed if left out.")
    advanced: Annotated[list[SkillId], Few, OneOrMore] = Field(
        [], description="Advanced proficiencies, whose ranks are added to hit."
    )
    to_hit: Whole = Field(0, description="Added to the roll to hit.")
    inflicts: Inflictions = Field([], description="Statuses that a hit inflicts, each with its DC.")


class Passive(Effective):
    SITE = "passive"


class Ability(Effective):
    SYNONYMS: ClassVar = {**Worded.SYNONYMS, "cost": "mp"}

    stat: Stat | None = Field(None, description="The stat that it is based on, if not the weapon's.")
    percent: Percents = Field({}, description="Added to the weapon's percentages, by damage type.")
    damage: Annotated[Literal["none"], Spelled("damage", {"no": "none"})] | None = Field(
        None, description='"none" for an attack that only inflicts.'
    )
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
    target: Aim | None = Field(None, description="Whom it is for, if its keys and sentences do not show it.")
    mp: Amount = Field(0, description="Its cost in MP.")
    hits: int = Field(1, ge=1, le=MAX_HITS, description="How often it hits, with a roll for each.")
    cooldown: Amount = Field(0, description="For so many of its user's next turns, it cannot be used again.")
    uses: Positive | None = Field(None, description="How often in one fight. Left out, at will.")
    reminder: OneLine = Field("", description="Shown when it is used, for the GM to apply.")

    def sentences(self) -> Iterable[tuple[str, str]]:
        return [(text, "attack" if self.percent else "ability") for text in self.effects]

    @property
    def keyed_aim(self) -> Aim | None:
        """Whom its keys say that it is for, if they say."""
        if self.target:
            return self.target
        if self._harms:
            return "enemy"
        if self.heals or self.cures or self.grants:
            return "ally"
        return "enemy" if self.to_hit or self.skill or self.defense else None

    @property
    def _harms(self) -> bool:
        return bool(self.percent or self.inflicts or self.damage or self.hits > 1)

    def faults(self, content: Any) -> Iterable[str]:
        if self.damage and self.percent:
            yield 'It has a "percent", and its "damage" is "none". Keep one.'
        if self._harms and self.keyed_aim != "enemy":
            yield f'It is an attack (percent, inflicts, hits), so its "target" cannot be "{self.target}".'
