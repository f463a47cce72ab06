"""A card's die as its line is written: `slash 3-6`, `counter block 1d4+1 [On Clash Win] Draw 1 card`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, cast, get_args

from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.content.fields import spell
from tracker.engine.core.dice import Dice
from tracker.engine.core.limits import MAX_LINE_LENGTH
from tracker.engine.core.words import plain, shorten

DamageType = Literal["slash", "pierce", "blunt"]
Kind = Literal["slash", "pierce", "blunt", "block", "evade"]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
KINDS: tuple[Kind, ...] = get_args(Kind)

TYPE_ALIASES = {"slashing": "slash", "piercing": "pierce", "penetrate": "pierce", "hit": "blunt"}
KIND_ALIASES = TYPE_ALIASES | {
    **dict.fromkeys(("defense", "defence", "defend", "guard"), "block"),
    **dict.fromkeys(("evasion", "dodge"), "evade"),
}

_TERM = r"(?:\d*d\d+|\d+)"
_ROLL = rf"(?:\d+ ?(?:[-–—−~]|to|\.\.) ?\d+(?![\dd])|{_TERM}(?: ?[-–—−+] ?{_TERM})*)"
_KIND = r"(?P<counter>counter[ _-]?)?(?P<kind>[^\W\d_]+?)(?P<after> \(?counter\)?)?(?: die| dice)?"
_SHAPES = (
    re.compile(rf"{_KIND} ?:? ?(?P<open>\()?(?P<roll>{_ROLL})(?(open)\))(?P<text>(?!\w).*)", re.IGNORECASE),
    re.compile(rf"(?P<roll>{_ROLL}) {_KIND}(?P<text>(?!\w).*)", re.IGNORECASE),
)
_OPENS_A_DIE = rf"(?:counter[ _-]?)?(?:{'|'.join([*KINDS, *KIND_ALIASES])})[ :(]*"
# After a sentence, only what could be no part of it is a die: "block 2-5", but not "block 2 damage".
_BETWEEN_DICE = re.compile(
    rf"(?<=[\d)]) ?[,;/|]? ?(?={_OPENS_A_DIE}d?\d)"
    rf"| ?[,;|] ?(?={_OPENS_A_DIE}{_ROLL}\)?(?:\.?$| ?[,;|\[]| on ))",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Die:
    kind: Kind
    roll: Dice
    counter: bool
    #: Its effect sentences, as written.
    text: str
    attack: bool
    #: It is not on its card until a sentence adds it.
    spare: bool = False

    @classmethod
    def parse(cls, written: object) -> "Die":
        """Raises ValueError, in words for a GM, when `written` is no die."""
        return written if isinstance(written, Die) else cls._read(str(written))

    @classmethod
    @lru_cache(maxsize=4096)  # a library's thousands of dice are a few hundred different ones
    def _read(cls, written: str) -> "Die":
        if len(written) > MAX_LINE_LENGTH:
            raise ValueError(f"This is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        line = " ".join(plain(written).split())
        found = next((found for shape in _SHAPES if (found := shape.fullmatch(line))), None)
        if found is None or not _is_sentence(found["text"]):
            raise ValueError(
                f'"{shorten(line)}" is no die. Write its kind and its roll, like "slash 3-6" or '
                '"block 1d4+1", and then any effect.'
            )
        kind = cast("Kind", spell("kind of die", found["kind"], KINDS, KIND_ALIASES))
        text = re.sub(r"^ ?(?:[.,:;|]|[-–—] )? ?", "", found["text"])
        counter = bool(found["counter"] or found["after"])
        return cls(kind, Dice.parse(found["roll"]), counter, text, kind in DAMAGE_TYPES)

    @property
    def label(self) -> str:
        """`Slash 3-6`, without its effect."""
        return f"{'Counter ' if self.counter else ''}{self.kind.title()} {self.roll}"

    def __str__(self) -> str:
        return f"{self.label.lower()} {self.text}".rstrip()

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, serialization=core_schema.to_string_ser_schema(when_used="always")
        )


def one_to_a_line(written: object) -> object:
    """A card's dice as a list, though several were typed in one string: `slash 3-6, block 2-5`."""
    lines = [written] if isinstance(written, str) else written
    if not isinstance(lines, list):
        return written
    return [die for line in lines for die in (_split(line) if isinstance(line, str) else [line])]


def _split(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [die for line in lines if line for die in _BETWEEN_DICE.split(line)]


def _is_sentence(rest: str) -> bool:
    """Whether what follows a roll is an effect or nothing, and not more of a mistyped roll."""
    if rest.strip() in ("", ".", ",", ";"):
        return True
    return not re.match(r"[-–—−+~]|[.,]\d", rest) and any(letter.isalpha() for letter in rest)
