"""The two halves of a change: what is changed ("POW", "fire damage taken"), and by how much."""

from dataclasses import dataclass
from typing import NamedTuple

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.lists import AND_OR, several
from tracker.engine.effects.syntax import Amount
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.grammar import names

_EXTRA = "a? extra/additional/bonus/further | another"
_COMPARED = {"more/increased/higher/greater": 1, "less/fewer/reduced/lower": -1}
_MULTIPLES = {"no": 0, "only? half": 50, "double/twice": 200, "triple/thrice": 300, "quadruple": 400}
_ROLLS = "roll/check/test/save"
_PLAIN = {
    f"hit {_ROLLS}? | accuracy | attack {_ROLLS} | {_ROLLS} to hit | to hit {_ROLLS}?": "to hit",
    f"dodge/dodging/evasion {_ROLLS}? | {_ROLLS} to dodge": "dodge roll",
    f"all/each/any? skill? {_ROLLS} | all skill": "rolls",
    "max hp | max hit point": "max hp",
    "max mp": "max mp",
    "mp? cost of? ability? | ability cost | ability mp cost": "cost",
    "healing received/taken/receive | healing you/it/they receive | incoming healing": "healing",
    "healing done/given/dealt | healing you/it/they do/give | outgoing healing": "heals",
}
_RESISTING = f"resistance/resist {_ROLLS} | saving throw/throws | {_ROLLS}? to? resist | {_ROLLS} against"
_ANY_STATUS = "a/all/any? status effect/effects? | all/any? ailment"


class Size(NamedTuple):
    amount: Amount
    #: 1 for "+2" or "2 more", -1 for "-2" or "2 less".
    sign: int = 0
    percent: bool = False
    #: It is the percentage that the thing comes to, as in "half" and "150% as much".
    multiple: bool = False
    #: It was said with "more" or "less".
    compared: bool = False


@dataclass
class Aspect:
    #: One of moments.STATS, or "damage".
    stat: str
    element: str = ""
    skill: str = ""
    status: str | None = None
    #: Of damage: "dealt" or "taken", if its own words say.
    way: str = ""


@rule
def multiple(c: Cursor) -> Size | None:
    percent = c.choose(_MULTIPLES)
    if percent is None:
        before = c.take("x/*")
        if not c.word.replace(".", "", 1).isdigit() or not c.word.isascii() or float(c.word) > 99:
            return None
        percent, c.at = round(float(c.word) * 100), c.at + 1
        if not before and not c.take("x/*/time"):
            return None
    c.take("as much | its/their/your? usual")
    return Size(percent, percent=True, multiple=True)


@rule
def size(c: Cursor, counts: bool = False) -> Size | None:
    """With `counts`, as in "half your KNW", the words of what is changed may be taken for part of it."""
    sign = int(c.take(_EXTRA))
    c.take("a")
    sign = c.choose({"+": 1, "-": -1}) or sign
    amount = amounts.amount(c) if counts else amounts.quantity(c)
    if amount is None:
        return None
    percent = c.take("%")
    if percent and c.take("as much"):
        return None if sign else Size(amount, percent=True, multiple=True)
    compared = c.choose(_COMPARED)
    if c.take("penalty"):
        sign = -1
    elif c.take("extra/additional/bonus"):
        sign = sign or 1
    return Size(amount, compared or sign, percent, compared=compared is not None)


@rule
def aspects(c: Cursor) -> list[Aspect] | None:
    """One thing that can be changed, which may stand for several: "all stats", "fire and ice damage"."""
    if c.take("all stat/stats/attributes"):
        return [Aspect(stat) for stat in STATS]
    if stat := names.stat(c):
        return None if c.reach("damage") else [Aspect(stat)]
    if found := _damage(c) or _defense(c) or _resisting(c) or _dc(c):
        return found
    return [Aspect(stat)] if (stat := c.choose(_PLAIN)) else _skill(c)


@rule
def _damage(c: Cursor) -> list[Aspect] | None:
    c.take("all")
    way = c.choose({"incoming": "taken", "outgoing | attack/weapon": "dealt"}) or ""
    elements = several(c, names.element, AND_OR)
    # As the rules write it: "+10% normal and +20% fire".
    bare = elements and c.words[c.at - len(elements) - 1] == "%" and (c.word in ("", ".") or c.reach("and/,"))
    if not (c.take("damage") or bare):
        return None
    ways = {"taken/received | you/it/they take/receive": "taken", "dealt/done | you/it/they deal": "dealt"}
    way = c.choose(ways) or way
    return [Aspect("damage", one, way=way) for one in elements or [""]]


@rule
def _defense(c: Cursor) -> None:
    """Never a change: the table calls the percentage that is taken a defense, so more of one is worse."""
    several(c, names.element, AND_OR)
    if c.take("all? defense/resistance") and not c.reach(f"{_ROLLS} | is/become/of/to/="):
        raise Unsound(
            'A defense is the percentage taken, so that could be meant both ways. Say "takes 20% less '
            'physical damage", or "takes 20% more".'
        )


@rule
def _resisting(c: Cursor) -> list[Aspect] | None:
    if not c.take(_RESISTING):
        return None
    opened = c.words[c.at - 1] == "against" or c.take("against")
    statuses = [] if c.take(_ANY_STATUS) else several(c, names.status, AND_OR)
    if opened and c.words[c.at - 1] == "against":
        return None
    return [Aspect("resist roll", status=one) for one in statuses] or [Aspect("resist roll")]


@rule
def _dc(c: Cursor) -> list[Aspect] | None:
    status = None if c.take("status dc") else names.status(c)
    if not (c.take("dc") or c.words[c.at - 1] == "dc"):
        return None
    if status is None and c.take("of"):
        c.take("your/its/their")
        if not c.take(_ANY_STATUS) and (status := names.status(c)) is None:
            return None
    c.take("that? you/it/they inflict")
    return [Aspect("dc", status=status)]


@rule
def _skill(c: Cursor) -> list[Aspect] | None:
    c.take("rank in/of")
    skill = names.skill(c)
    c.take(f"skill? {_ROLLS} | skill | rank")
    return [Aspect("rank", skill=skill)] if skill else None
