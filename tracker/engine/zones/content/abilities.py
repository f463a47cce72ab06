"""What fighters use and wear, as files write it: attacks, spells, consumables and gear."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from tracker.engine.core.content.fields import Amount, Few, Name, Notes, OneLine, OneOrMore, Positive, Whole
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.words import fold, match
from tracker.engine.effects.content import Worded
from tracker.engine.zones.content.terms import (
    PARTS,
    Affinity,
    Ailment,
    Aim,
    Category,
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
Lines = Annotated[list[OneLine], Few, OneOrMore]
Targets = Annotated[int, Field(ge=1, le=MAX_FIGHTERS)]


class WithEffects(Worded):
    #: Where its sentences stand, for the dialect.
    SITE: ClassVar[str] = "passive"

    effects: Annotated[list[Notes], Few, OneOrMore] = Field(
        [], description="What it does, in sentences. One that is not understood in full is a reminder."
    )
    owner: Name = Field("", description='Whose it is, if its sentences use a name in place of "you".')

    @property
    def site(self) -> str:
        return self.SITE

    def sentences(self) -> Iterable[tuple[str, str]]:
        return ((text, self.site) for text in self.effects)

    def owner_name(self) -> str:
        return self.owner


class Passive(WithEffects):
    """A skill or a special rule."""

    max_level: Positive = Field(1, description="The highest skill level, which its sentences call SL.")


class OwnStatus(WithEffects):
    """A status of the GM's own. Its sentences are about whoever has it."""

    SITE: ClassVar[str] = "status"

    turns: Positive | None = Field(None, description="For how many turns it lasts, if not until it is cured.")


class Payload(WithEffects):
    """What lands on a target."""

    SYNONYMS: ClassVar[dict[str, str]] = {
        **WithEffects.SYNONYMS,
        "status": "inflicts",
        "seal": "seals",
        "reminder": "reminders",
    }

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
    def deals_damage(self) -> bool:
        return self.damage is not None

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


class Ability(Payload):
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
    def deals_damage(self) -> bool:
        return self.damage is not None and (self.high_roll or self.damage > 0)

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
    SITE: ClassVar[str] = "attack"
    SYNONYMS: ClassVar[dict[str, str]] = {**Payload.SYNONYMS, "multi": "targets"}

    damage: Whole | None = Field(0, description='Added to the High Roll. With "none", it deals no damage.')
    category: Category | None = Field(None, description="The kind of weapon, for skills and for two weapons.")
    hands: int = Field(1, ge=1, le=2, description="Two weapons of one category take a hand each.")

    @classmethod
    def expand(cls, written: dict[str, Any], linker: Any) -> dict[str, Any]:
        key = match("damage", written)
        if key is None or fold(str(written[key])) not in ("none", "no", "false"):
            return written
        kept = {word: value for word, value in written.items() if fold(word) not in ("damage", "highroll")}
        return kept | {"high_roll": False}


class Spell(Ability):
    TABLE: ClassVar[str] = "spells"
    SYNONYMS: ClassVar[dict[str, str]] = {**Payload.SYNONYMS, "cost": "mp"}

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
    duration: OneLine = Field(
        "", description='With "scene" it stays on its targets until it ends. Any other is a reminder.'
    )

    @property
    def site(self) -> str:
        return "scene spell" if self.lasts else "spell"

    @property
    def lasts(self) -> bool:
        return fold(self.duration).rstrip(".") in ("scene", "thescene", "onescene", "1scene")

    @property
    def rolls(self) -> bool:
        return self.harmful if self.offensive is None else self.offensive

    @property
    def aim(self) -> Aim:
        return self.target or ("enemy" if self.rolls or self.harmful else "ally")


class Action(Spell):
    """What else a fighter can spend a turn on. It works as a spell does, but it is no magic."""

    TABLE: ClassVar[str] = "actions"

    contest: bool = Field(False, description="Whether each target rolls the same check, and the higher wins.")

    @property
    def site(self) -> str:
        return "scene spell" if self.lasts else "action"

    @property
    def rolls(self) -> bool:
        return self.contest or bool(self.offensive)


class Consumable(Payload):
    """What the Inventory action makes out of IP. It needs no check."""

    SITE: ClassVar[str] = "consumable"

    ip: Amount = Field(0, description="Its cost in Inventory Points.")
    type: DamageType = Field("untyped", description="The damage's type, unless its user names another.")
    types: Annotated[list[DamageType], Few, OneOrMore] = Field(
        [], description="The types that its user may name, if not any."
    )


SHARD_TYPES: list[DamageType] = ["air", "bolt", "earth", "fire", "ice"]
#: Everyone has these. A `consumables` entry with the same id replaces one.
BASIC_CONSUMABLES = {
    "remedy": Consumable.model_construct(name="Remedy", ip=3, heals=50),
    "elixir": Consumable.model_construct(name="Elixir", ip=3, restores=50),
    "tonic": Consumable.model_construct(name="Tonic", ip=2, cures=["all"]),
    "elemental_shard": Consumable.model_construct(name="Elemental Shard", ip=2, damage=10, types=SHARD_TYPES),
}


class Gear(WithEffects):
    """A shield or an accessory, and what armor has in common with them."""

    SITE: ClassVar[str] = "gear"

    SYNONYMS: ClassVar[dict[str, str]] = {**WithEffects.SYNONYMS, "reminder": "reminders"}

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
