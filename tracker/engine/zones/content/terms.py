"""The words of the zones system, and the other ways in which people write them."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from tracker.engine.core.content.fields import Side, Spelled, spell
from tracker.engine.core.words import fold, shorten


def _words(term: Any) -> tuple[Any, ...]:
    return get_args(get_args(term)[0])


ATTRIBUTE_ALIASES = {"dexterity": "dex", "insight": "ins", "might": "mig", "willpower": "wlp", "will": "wlp"}
Attribute = Annotated[Literal["dex", "ins", "mig", "wlp"], Spelled("attribute", ATTRIBUTE_ALIASES)]
ATTRIBUTES: tuple[Attribute, ...] = _words(Attribute)

TYPE_ALIASES = {"wind": "air", "lightning": "bolt", "none": "untyped"}
Element = Annotated[
    Literal["physical", "air", "bolt", "dark", "earth", "fire", "ice", "light", "poison"],
    Spelled("damage type", {"wind": "air", "lightning": "bolt"}),
]
DamageType = Annotated[
    Literal["physical", "air", "bolt", "dark", "earth", "fire", "ice", "light", "poison", "untyped"],
    Spelled("damage type", TYPE_ALIASES),
]
ELEMENTS: tuple[Element, ...] = _words(Element)
DAMAGE_TYPES: tuple[DamageType, ...] = _words(DamageType)

AFFINITY_ALIASES = {
    **dict.fromkeys(("vu", "vulnerability", "weak"), "vulnerable"),
    **dict.fromkeys(("no", "none", "normal"), "neutral"),
    **dict.fromkeys(("rs", "resist", "resists", "resistance"), "resistant"),
    **dict.fromkeys(("im", "immunity"), "immune"),
    **dict.fromkeys(("ab", "absorb", "absorbs", "absorption"), "absorbing"),
}
Affinity = Annotated[
    Literal["vulnerable", "neutral", "resistant", "immune", "absorbing"],
    Spelled("affinity", AFFINITY_ALIASES),
]
AFFINITIES: tuple[Affinity, ...] = _words(Affinity)

STATUS_ALIASES = {"slowed": "slow", "daze": "dazed", "weakened": "weak", "poison": "poisoned"}
Status = Annotated[
    Literal["slow", "dazed", "weak", "shaken", "enraged", "poisoned"], Spelled("status", STATUS_ALIASES)
]
STATUSES: tuple[Status, ...] = _words(Status)
#: Those that Hinder and an opportunity can give.
SIMPLE_STATUSES: tuple[Status, ...] = ("dazed", "shaken", "slow", "weak")
#: The dice that each status makes one size smaller.
LOWERS: dict[Status, tuple[Attribute, ...]] = {
    "slow": ("dex",),
    "dazed": ("ins",),
    "weak": ("mig",),
    "shaken": ("wlp",),
    "enraged": ("dex", "ins"),
    "poisoned": ("mig", "wlp"),
}

PART_ALIASES = {"arm": "arms", "leg": "legs"}
Part = Annotated[Literal["head", "arms", "legs"], Spelled("part", PART_ALIASES)]
PARTS: tuple[Part, ...] = _words(Part)
#: What a Seal on each part forbids.
FORBIDS: dict[Part, str] = {
    "head": "no MP",
    "arms": "no weapons or punches",
    "legs": "no kicks, no change of zone",
}

#: What can be cured: Sealed is a status too.
Ailment = Annotated[
    Literal["slow", "dazed", "weak", "shaken", "enraged", "poisoned", "head", "arms", "legs", "all"],
    Spelled("status", STATUS_ALIASES | PART_ALIASES),
]

ZONE_ALIASES = {
    "front": "frontline",
    **dict.fromkeys(("party", "party back"), "party backline"),
    **dict.fromkeys(("enemy", "enemies", "enemy back", "enemies backline"), "enemy backline"),
}
Zone = Annotated[Literal["party backline", "frontline", "enemy backline"], Spelled("zone", ZONE_ALIASES)]
ZONES: tuple[Zone, ...] = _words(Zone)
BACKLINE: dict[Side, Zone] = {"party": "party backline", "enemies": "enemy backline"}

Range = Annotated[Literal["melee", "ranged"], Spelled("range", {"distance": "ranged"})]
Category = Annotated[
    Literal["arcane", "bow", "brawling", "dagger", "firearm", "flail", "heavy", "spear", "sword", "thrown"],
    Spelled("category"),
]
CATEGORIES: tuple[Category, ...] = _words(Category)
Using = Annotated[Literal["weapon", "punch", "kick", "other"], Spelled("way to attack")]
Defense = Annotated[
    Literal["defense", "magic defense"],
    Spelled("defense", {"def": "defense", "defence": "defense", "mdef": "magic defense"}),
]
Aim = Annotated[Literal["enemy", "ally", "self"], Spelled("target", {"enemies": "enemy", "allies": "ally"})]
Villain = Annotated[Literal["minor", "major", "supreme"], Spelled("kind of villain")]
ULTIMA_POINTS: dict[Villain, int] = {"minor": 5, "major": 10, "supreme": 15}

DIE_SIZES = (6, 8, 10, 12)
MAX_TURNS = 20


def read_die(written: object) -> int:
    """An attribute's die, from `8` or `"d8"`."""
    digits = str(written).strip().lower().removeprefix("d")
    if digits not in map(str, DIE_SIZES):
        raise ValueError(f'An attribute is a d6, d8, d10 or d12, not "{shorten(str(written), 20)}".')
    return int(digits)


def read_pair(written: object) -> str:
    """A check's two attributes as `dex+mig`, however they are spelt."""
    words = re.findall(r"[^\W_]+", " ".join(map(str, written)) if type(written) is list else str(written))
    if len(words) != 2:
        raise ValueError(f'A check takes two attributes, such as "dex+ins", not "{shorten(str(written))}".')
    return "+".join(spell("attribute", word, ATTRIBUTES, ATTRIBUTE_ALIASES) for word in words)


def read_rank(written: object) -> str:
    """`soldier`, `elite`, `companion` or `champion N`."""
    if champion := re.fullmatch(r"champion\(?([0-9]{0,3})\)?", fold(str(written))):
        if not 1 <= int(champion[1] or 0) <= MAX_TURNS:
            raise ValueError(f'Say how many turns a champion takes, from 1 to {MAX_TURNS}: "champion 3".')
        return f"champion {int(champion[1])}"
    return spell("rank", str(written), ("soldier", "elite", "companion", "champion 3"), {})


def turns_of(rank: str) -> int:
    """A rank's turns in a round, which also multiply its HP. A companion borrows its one turn."""
    return 2 if rank == "elite" else int(rank.partition(" ")[2] or 1)


Die = Annotated[int, BeforeValidator(read_die)]
Pair = Annotated[str, BeforeValidator(read_pair)]
Rank = Annotated[str, BeforeValidator(read_rank)]
