"""The kinds of value in this system's files: stats, skills, damage types and percentages."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.content.fields import Few, Handler, OneLine, Ref, Spelled
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.words import fold, match, shorten

NORMAL = "normal"
#: The two defenses that normal damage can meet.
NORMAL_DEFENSES = ("physical", "energy")
STATS = ("pow", "knw", "dex")
MAX_HITS = 20
STAT_ALIASES = {"power": "pow", "knowledge": "knw", "dexterity": "dex"}


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ElementOr(Ref):
    """An element, or one of a few words that need no entry."""

    words: tuple[str, ...] = ()

    def read(self, word: str, linker: Any) -> str:
        if found := match(word, self.words):
            return found
        choices = " or ".join(f'"{own}"' for own in self.words)
        if match(word, (NORMAL, *NORMAL_DEFENSES)):
            raise ValueError(f'"{word}" does not fit here. Write {choices}, or an element.')
        return str(linker.resolve(self.table, word)) if linker else word

    def __get_pydantic_core_schema__(self, source: Any, handler: Handler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(
            lambda word, info: self.read(word, info.context), handler(source)
        )


def _without_sign(written: object) -> object:
    return written.replace("−", "-").strip().removesuffix("%") if isinstance(written, str) else written


def _each_once(written: object) -> object:
    seen: set[str] = set()
    if isinstance(written, dict):
        for key in written:
            if fold(key) in seen:
                raise ValueError(f'"{shorten(key)}" is given twice. Keep one.')
            seen.add(fold(key))
    return written


def _normal_if_bare(written: object) -> object:
    return {NORMAL: written} if isinstance(written, int | float | str) else written


ANY_TYPE = ElementOr("elements", (NORMAL, *NORMAL_DEFENSES))
EachOnce = BeforeValidator(_each_once)

Stat = Annotated[Literal["pow", "knw", "dex"], Spelled("stat", STAT_ALIASES)]
NormalDefense = Annotated[Literal["physical", "energy"], Spelled("defense")]
Aim = Annotated[Literal["enemy", "ally", "self"], Spelled("target", {"enemies": "enemy", "allies": "ally"})]
SkillId = Annotated[str, Ref("skills")]
StatusId = Annotated[str, Ref("statuses")]
WeaponId = Annotated[str, Ref("weapons")]
ArmorId = Annotated[str, Ref("armors")]
AbilityId = Annotated[str, Ref("abilities")]
PassiveId = Annotated[str, Ref("passives")]
DamageType = Annotated[str, ElementOr("elements", (NORMAL,))]
Defense = Annotated[str, ElementOr("elements", NORMAL_DEFENSES)]

Points = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER), BeforeValidator(_without_sign)]
Percent = Annotated[int, Field(ge=0, le=MAX_NUMBER), BeforeValidator(_without_sign)]
#: Percentages by damage type. A bare number is normal damage.
Percents = Annotated[dict[DamageType, Points], Few, EachOnce, BeforeValidator(_normal_if_bare)]
Ranks = Annotated[dict[SkillId, Points], Few, EachOnce]
Defenses = Annotated[dict[Defense, Percent], Few, EachOnce]
DefenseChanges = Annotated[dict[Defense, Points], Few, EachOnce]


class Quick(NamedTuple):
    """An attack written as a line, `12 fire +3`, for a fighter with no stats or weapon."""

    damage: int
    type: str
    to_hit: int


_QUICK = re.compile(r"([0-9]{1,6})[ ,]*([^\W\d][^+,]*?)?[ ,]*(?:([+-]) ?([0-9]{1,6})(?: to hit)?)?")


@lru_cache(maxsize=512)
def quick(line: str) -> Quick:
    """Raises ValueError, in words for a GM."""
    found = _QUICK.fullmatch(" ".join(line.replace("−", "-").split()))
    if not found or re.match(r"[dD][0-9]", found[2] or ""):
        raise ValueError(
            f'"{shorten(line)}" is no attack. Give its damage as a number, then any type and modifier '
            'to hit: "12", or "12 fire +3".'
        )
    kind = (found[2] or NORMAL).removesuffix(" damage")
    return Quick(
        int(found[1]), NORMAL if kind == "damage" else kind, int(found[3] + found[4]) if found[3] else 0
    )


def quick_line(line: str, linker: Any) -> str:
    """The line in its plainest spelling."""
    damage, kind, to_hit = quick(line)
    kind = ANY_TYPE.read(kind, linker)
    return f"{damage}{'' if kind == NORMAL else f' {kind}'}{f' {to_hit:+d}' if to_hit else ''}"


def _checked_line(line: str, info: ValidationInfo) -> str:
    return quick_line(line, info.context)


QuickLine = Annotated[
    OneLine,
    BeforeValidator(lambda line: str(line) if type(line) is int else line),
    AfterValidator(_checked_line),
]
