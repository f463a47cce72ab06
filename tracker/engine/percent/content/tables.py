"""Fighters, parties and encounters as this system's files write them, and its switches."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from tracker.engine.core.content.fields import Amount, AnyRef, Few, OneOrMore, Positive, Side, Spelled
from tracker.engine.core.content.models import (
    Encounter,
    FighterSpec,
    Model,
    Party,
    Rules,
    StartsWith,
    Wave,
)
from tracker.engine.core.dice import Dice
from tracker.engine.core.words import match
from tracker.engine.effects.content import WordedContent
from tracker.engine.effects.syntax import SELF, Effect, leaves
from tracker.engine.percent.content.entries import (
    Ability,
    Armor,
    Element,
    Inflictions,
    Passive,
    Skill,
    Status,
    Weapon,
)
from tracker.engine.percent.content.fields import (
    STAT_ALIASES,
    AbilityId,
    Aim,
    ArmorId,
    Defenses,
    PassiveId,
    Percent,
    QuickLine,
    Ranks,
    SkillId,
    WeaponId,
)
from tracker.engine.percent.dialect import aims
from tracker.engine.percent.dialect.language import PERCENT

#: The most totals that the table's roll can have, which keeps the odds instant.
WIDEST_ROLL = 1_000


class Stats(Model):
    SYNONYMS: ClassVar[Mapping[str, str]] = STAT_ALIASES

    pow: Amount = Field(10, description="Power, behind most weapons.")
    knw: Amount = Field(10, description="Knowledge, behind spells and healing.")
    dex: Amount = Field(10, description="Dexterity: the turn order, dodging and most skills.")


class PercentStart(StartsWith):
    mp: Amount | None = Field(None, description="MP as the fight opens, if not the maximum.")
    statuses: Inflictions = Field([], description="Statuses that it has as the fight opens.")


#: In a pattern, an attack with no ability.
PLAIN_ATTACK = "attack"
PatternEntry = Annotated[list[Annotated[str, AnyRef(("abilities",), (PLAIN_ATTACK,))]], Few, OneOrMore]


class PercentSpec(FighterSpec):
    GEAR: ClassVar[tuple[str, ...]] = ("weapon", "spares", "armor")
    SYNONYMS: ClassVar[Mapping[str, str]] = {"armour": "armor", "defences": "defenses", "max_mp": "mp"}

    hp: Positive = Field(description="Its maximum HP.")
    mp: Amount = Field(0, description="Its maximum MP, which abilities can cost.")
    attack: QuickLine | None = Field(
        None, description='Instead of stats and a weapon: damage, then any type and modifier, "12 fire +3".'
    )
    stats: Stats = Field(default_factory=Stats, description="POW, KNW and DEX.")
    skills: Ranks = Field({}, description="Its rank in each skill. One that is left out is 0.")
    defenses: Defenses = Field({}, description="The percentage that it takes. One that is left out is 100.")
    weapon: WeaponId | None = Field(None, description="What it has in hand. With none, it is unarmed.")
    spares: Annotated[list[WeaponId], Few, OneOrMore] = Field(
        [], description="Other weapons that it carries."
    )
    armor: ArmorId | None = Field(None, description="What it wears.")
    abilities: Annotated[list[AbilityId], Few, OneOrMore] = Field([], description="What it can use.")
    passives: Annotated[list[PassiveId], Few, OneOrMore] = Field([], description="What it has all the time.")
    doing: SkillId | None = Field(None, description="The skill that it dodges with, if not the encounter's.")
    pattern: Annotated[list[PatternEntry], Few, OneOrMore] = Field(
        [], description='What the app plays for it, turn by turn: abilities, or "attack".'
    )
    starts_with: PercentStart | None = Field(None, description="Wounds and statuses as the fight opens.")

    def warnings(self, content: Any) -> Iterable[str]:
        mp = self.maximum(content, "mp")
        for ability in (content.abilities[id] for id in self.abilities):
            if ability.mp > mp:
                yield f'{ability.name} costs {ability.mp} MP, and it has only {mp}. Give it more "mp".'

    def maximum(self, content: "PercentContent", bar: str) -> int:
        """Its "hp" or "mp", with what the sentences of its passives and armor add."""
        entries = [*(("passives", id) for id in dict.fromkeys(self.passives)), ("armors", self.armor or "")]
        found = (
            one for entry in entries for one in content.index.entries.get(entry, {}).get(f"max {bar}", ())
        )
        added = sum(one.change.amount for one in found if one.change and isinstance(one.change.amount, int))
        return max(1, self.hp + added) if bar == "hp" else max(0, self.mp + added)


class PercentParty(Party):
    fighters: list[PercentSpec] = Field([], description="Its members.")


class PercentRules(Rules):
    roll: Dice = Field(Dice.parse("1d20"), description="The dice of every skill roll: 1d20, 3d6, 1d100.")
    stat_divisor: Positive = Field(
        10, description="A skill roll adds its base stat divided by this, rounded down."
    )
    meeting_dc: Annotated[Literal["resists", "fails"], Spelled("setting")] = Field(
        "resists",
        description="Whether a roll that equals the DC resists a status and passes a test, or fails.",
    )
    unarmed_percent: Percent = Field(50, description="The base damage of a fighter with no weapon.")
    counts_as_unarmed: Annotated[Literal["pow weapon", "any mismatch"], Spelled("setting")] = Field(
        "pow weapon",
        description="Whether only a POW weapon with a KNW ability counts as unarmed, or any weapon with an "
        "ability of another stat.",
    )
    changing_weapon: Annotated[Literal["free", "takes the turn"], Spelled("setting")] = Field(
        "free", description="Whether changing weapon is free, or is the turn's one action."
    )
    status_damage: Annotated[Literal["after the check", "before the check"], Spelled("setting")] = Field(
        "after the check", description="Whether a status that is shaken off still hurts on that turn."
    )
    after_action: Annotated[Literal["wait", "next turn"], Spelled("setting")] = Field(
        "wait", description="Whether the fight waits for a step after an action, or goes on to the next turn."
    )

    @field_validator("roll")
    @classmethod
    def _not_too_wide(cls, roll: Dice) -> Dice:
        if roll.high - roll.low >= WIDEST_ROLL:
            raise ValueError(f'"{roll}" has more than the limit of {WIDEST_ROLL:,} different totals.')
        return roll


class PercentWave(Wave):
    fighters: Annotated[list[PercentSpec], Few] = Field([], description="Enemies, unless they say otherwise.")


class PercentEncounter(Encounter):
    fighters: list[PercentSpec] = Field([], description="Who fights, besides the party.")
    waves: Annotated[list[PercentWave], Few] = Field([], description="Who arrives after the opening enemies.")
    rules: PercentRules = Field(default_factory=PercentRules, description="The switches.")
    ambush: Side | None = Field(None, description="A side that goes before the other, whatever its DEX.")
    doing: SkillId | None = Field(None, description="The skill that everyone dodges with, if not Evade.")

    @model_validator(mode="after")
    def _bring_basic_skills(self, info: ValidationInfo) -> Self:
        """Anyone may come to roll these, and a campaign may have changed them."""
        if linker := info.context:
            linker.resolve("skills", "evade")
            linker.resolve("skills", "unarmed")
        return self


class PercentContent(WordedContent):
    DIALECT: ClassVar = PERCENT

    skills: dict[str, Skill] = Field({})
    elements: dict[str, Element] = Field({})
    weapons: dict[str, Weapon] = Field({})
    armors: dict[str, Armor] = Field({})
    abilities: dict[str, Ability] = Field({})
    passives: dict[str, Passive] = Field({})
    statuses: dict[str, Status] = Field({})
    bestiary: dict[str, PercentSpec] = Field({})
    parties: dict[str, PercentParty] = Field({})
    roster: list[PercentSpec] = Field([])

    @cached_property
    def evade(self) -> str:
        return match("evade", self.skills) or "evade"

    @cached_property
    def unarmed(self) -> str:
        return match("unarmed", self.skills) or "unarmed"

    @cached_property
    def _ability_effects(self) -> dict[str, list[Effect]]:
        return {
            id: [effect for text, site in one.sentences() for effect in self.reading(text, site).effects]
            for id, one in self.abilities.items()
        }

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """Whom each ability is for. Only one that is for an enemy is an attack."""
        found: dict[str, Aim] = {}
        for id, one in self.abilities.items():
            worded = aims.aim_of(self._ability_effects[id], lambda status: self.statuses[status].harms)
            found[id] = one.target or ("enemy" if worded == "enemy" else one.keyed_aim or worded or "enemy")
        return found

    @cached_property
    def revives(self) -> set[str]:
        """The abilities that can be used on the fallen."""
        return {
            id
            for id, one in self.abilities.items()
            if self.aims[id] == "ally" and (one.heals or aims.raises(self._ability_effects[id]))
        }

    def may_attack(self, ability: str) -> bool:
        acts = (leaf for effect in self._ability_effects[ability] for leaf in leaves(effect.operations))
        return not self.abilities[ability].target and all(leaf.to == SELF for leaf in acts)

    @cached_property
    def allies_chosen(self) -> dict[str, int]:
        """How many targets an ability has by saying "two allies"."""
        return {
            id: aims.allies_chosen(self._ability_effects[id])
            for id, aim in self.aims.items()
            if aim == "ally"
        }

    @cached_property
    def concerns(self) -> dict[tuple[str | None, ...], frozenset[str]]:
        """As `PercentEffects.concerns` has found them, by what a fighter has and uses."""
        return {}

    @cached_property
    def protective_skills(self) -> dict[str, Skill]:
        return {id: skill for id, skill in self.skills.items() if skill.defenses}
