"""Fighters of the zones system, as files write them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from tracker.engine.core.content.fields import (
    Amount,
    AnyRef,
    Few,
    Name,
    OneLine,
    OneOrMore,
    Positive,
    Ref,
    Whole,
)
from tracker.engine.core.content.models import (
    FighterSpec,
    Model,
    StartsWith,
)
from tracker.engine.core.words import title
from tracker.engine.zones.content.abilities import (
    Gear,
    Lines,
    Statuses,
)
from tracker.engine.zones.content.terms import (
    ATTRIBUTE_ALIASES,
    Affinity,
    Die,
    Element,
    Part,
    Rank,
    Villain,
    Zone,
)

if TYPE_CHECKING:
    from tracker.engine.zones.content.tables import ZonesContent

ACCESSORY_SLOTS = 3
ITEM_SLOTS = 10
RETIRING_STRESS = 3
STRONGEST_BOND = 3
HIGHEST_LEVEL = 999


def by_name(shorthand: str) -> BeforeValidator:
    """Lets a list of named tables be one table by name, where a bare value is that key's."""

    def listed(written: object) -> object:
        if not isinstance(written, dict):
            return written
        return [
            {"name": title(name), **(value if isinstance(value, dict) else {shorthand: value})}
            for name, value in written.items()
        ]

    return BeforeValidator(listed)


class Attributes(Model):
    SYNONYMS: ClassVar[dict[str, str]] = ATTRIBUTE_ALIASES

    dex: Die = Field(8, description="Dexterity: 6, 8, 10 or 12. Defense follows it.")
    ins: Die = Field(8, description="Insight. Magic Defense follows it.")
    mig: Die = Field(8, description="Might. HP follow it.")
    wlp: Die = Field(8, description="Willpower. MP follow it.")


class BondSpec(Model):
    SYNONYMS: ClassVar[dict[str, str]] = {"with": "name", "to": "name", "emotions": "feelings"}

    name: Name = Field(description="Whom or what the bond is with.")
    strength: int | None = Field(
        None, ge=1, le=STRONGEST_BOND, description="What it adds to a check. By default, 1 for each feeling."
    )
    feelings: Lines = Field([], description="Such as admiration, loyalty or mistrust.")


class ZonesStartsWith(StartsWith):
    mp: Amount | None = Field(None, description="MP as the fight opens, if not the maximum.")
    ip: Amount | None = Field(None, description="IP as the fight opens, if not the maximum.")
    statuses: Statuses = Field([], description="Statuses that it has already.")
    seals: dict[Part, Positive] = Field({}, description="Parts that are Sealed already, with their turns.")


#: In a pattern, the Guard action.
GUARD = "guard"
PatternEntry = Annotated[
    list[Annotated[str, AnyRef(("attacks", "spells", "actions"), (GUARD,))]], Few, OneOrMore
]


class ZonesSpec(FighterSpec):
    GEAR: ClassVar[tuple[str, ...]] = ("attacks", "armor", "shield", "accessories")
    SYNONYMS: ClassVar[dict[str, str]] = {
        "armour": "armor",
        "weapons": "attacks",
        "zenit": "money",
        "max_hp": "hp",
        "max_mp": "mp",
        "max_ip": "ip",
        "reminder": "reminders",
    }

    level: int = Field(5, ge=1, le=HIGHEST_LEVEL, description="Its level, which adds to HP and MP.")
    attributes: Attributes = Field(
        default_factory=Attributes, description="Its four dice, each a d8 unless given."
    )
    rank: Rank = Field("soldier", description='"soldier", "elite", "champion 3" and so on, or "companion".')
    villain: Villain | None = Field(None, description="A villain has 5, 10 or 15 Ultima Points.")
    hp: Positive | None = Field(None, description="Maximum HP, in place of the formula, rank and bonuses.")
    mp: Amount | None = Field(None, description="Maximum MP, in place of the formula, rank and bonuses.")
    ip: Amount | None = Field(None, description="Maximum IP, in place of a player character's 6 and bonuses.")
    hp_bonus: Whole = Field(0, description="Added to maximum HP, before its rank multiplies them.")
    mp_bonus: Whole = Field(0, description="Added to maximum MP, before its rank multiplies them.")
    ip_bonus: Whole = Field(0, description="Added to maximum IP.")
    defense: Amount | None = Field(None, description="A fixed Defense, in place of DEX. Bonuses still add.")
    magic_defense: Amount | None = Field(
        None, description="A fixed Magic Defense, in place of INS. Bonuses still add."
    )
    defense_bonus: Whole = Field(0, description="Added to Defense.")
    magic_defense_bonus: Whole = Field(0, description="Added to Magic Defense.")
    initiative: Whole = Field(0, description="Added to the initiative check, when it leads.")
    accuracy_bonus: Whole = Field(0, description="Added to the checks of all its attacks.")
    magic_bonus: Whole = Field(0, description="Added to the checks of all its spells.")
    affinities: dict[Element, Affinity] = Field({}, description="How each damage type affects it.")
    immunities: Statuses = Field([], description="Statuses that it cannot suffer.")
    attacks: Annotated[list[Annotated[str, Ref("attacks")]], Few, OneOrMore] = Field(
        [], description="Its weapons and other attacks. With none, it strikes unarmed."
    )
    spells: Annotated[list[Annotated[str, Ref("spells")]], Few, OneOrMore] = Field(
        [], description="The spells that it knows."
    )
    actions: Annotated[list[Annotated[str, Ref("actions")]], Few, OneOrMore] = Field(
        [], description="What else it can spend a turn on."
    )
    passives: Annotated[list[Annotated[str, Ref("passives")]], Few, OneOrMore] = Field(
        [], description="Its skills and special rules, each at skill level 1."
    )
    skills: Annotated[dict[Annotated[str, Ref("passives")], Positive], Few] = Field(
        {}, description="More passives, each with its skill level."
    )
    flying: bool = Field(False, description="Whether melee from the ground cannot reach it.")
    owner: Name | None = Field(None, description="A companion's owner, who spends a turn to have it act.")
    skill_level: Positive | None = Field(
        None, description="The skill level behind a companion. Its HP and its checks follow that."
    )
    owner_level: Positive | None = Field(
        None, description="The level of a companion's owner, if that fighter is not named or not here."
    )
    armor: Annotated[str, Ref("armors")] | None = Field(None, description="The armor that it wears.")
    shield: Annotated[str, Ref("shields")] | None = Field(None, description="The shield that it holds.")
    accessories: Annotated[
        list[Annotated[str, Ref("accessories")]], Field(max_length=ACCESSORY_SLOTS), OneOrMore
    ] = Field([], description="Up to three accessories.")
    zone: Zone | None = Field(None, description="Where it starts, if not in its own backline.")
    leader: bool = Field(False, description="Whether it leads its side, in place of the first fighter.")
    lethal: bool = Field(False, description="Whether it means to kill, whatever its side's Goal.")
    species: OneLine = Field("", description="What kind of creature it is. Study reveals it at 10.")
    traits: OneLine = Field("", description="A few words for its nature. Study reveals them at 13.")
    reminders: Lines = Field([], description="What the GM applies by hand: shown as it acts or is aimed at.")
    identity: OneLine = Field("", description="Who a player character is, in a phrase.")
    fp: Amount | None = Field(None, description="Fabula Points, if not a player character's 3.")
    stress: int = Field(0, ge=0, le=RETIRING_STRESS, description="Stress. The third point retires it.")
    xp: Amount = Field(0, description="Experience toward its next level.")
    money: Amount = Field(0, description="Its zenit.")
    bonds: Annotated[list[BondSpec], Few, by_name("strength")] = Field([], description="Its bonds.")
    items: Annotated[list[Name], Few, OneOrMore] = Field([], description="What it carries, a slot each.")
    identity_items: Annotated[list[Name], Few, OneOrMore] = Field(
        [], description="What it carries by its Identity, in no slot."
    )
    pattern: Annotated[list[PatternEntry], Few, OneOrMore] = Field(
        [], description='What the app plays for it, turn by turn: attacks, spells, or "guard".'
    )
    starts_with: ZonesStartsWith | None = Field(None, description="How it stands as the fight opens.")

    def worn(self) -> list[tuple[str, str]]:
        """The table and id of all that it wears."""
        worn = [(table, id) for table, id in (("armors", self.armor), ("shields", self.shield)) if id]
        return worn + [("accessories", id) for id in self.accessories]

    def gear(self, content: "ZonesContent") -> list[Gear]:
        return [content.table(table)[id] for table, id in self.worn()]

    def warnings(self, content: Any) -> Iterable[str]:
        slots = ITEM_SLOTS + sum(gear.slots for gear in self.gear(content))
        if len(self.items) > slots:
            yield f"It has {len(self.items)} items and {slots} slots. Drop some, or make them identity_items."
        for id, level in self.skills.items():
            skill = content.passives[id]
            if level > skill.max_level:
                yield f"Its {skill.name} is at level {level}, and its max_level is {skill.max_level}."
