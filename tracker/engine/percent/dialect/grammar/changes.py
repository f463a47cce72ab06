"""Changes to stats, rolls and damage: "+2 to hit", "takes 20% less fire damage", "POW is halved"."""

from dataclasses import dataclass, field, replace

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.lists import AND_OR, several
from tracker.engine.effects.grammar.owners import names_the_user
from tracker.engine.effects.grammar.targets import owner, receiver
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Arithmetic,
    Condition,
    Count,
    Lasts,
    Operations,
    Target,
    is_negative,
    joined,
)
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.grammar.aspects import Aspect, Size, aspects, multiple, size
from tracker.engine.percent.dialect.grammar.subjects import changed, opponents
from tracker.engine.percent.dialect.syntax import HELPED, Change, Using

_VERBS = {
    "gain/get/have/add/roll": "gain",
    "lose": "lose",
    "take/suffer/receive": "take",
    "deal/do": "deal",
    "give/grant": "give",
    "inflict/apply/impose/imposes": "inflict",
}
_RAISING = {"boost/increase/raise/improve/improves": 1, "reduce/lower/decrease": -1}
_RAISED = {
    "is? increased/raised/boosted | increase/rises | go/goes up": 1,
    "is? reduced/lowered/decreased | decrease/drop/fall | go/goes down": -1,
}
_TIMES = {"halve/halves": 50, "double/doubles": 200, "triple/triples": 300}
_TIMED = {"is halved | halves": 50, "is doubled | doubles": 200, "is tripled": 300}


@dataclass
class Item:
    """One change in a list, as far as it has been read."""

    aspects: list[Aspect]
    size: Size | None = None
    to: Target | None = None
    lasts: tuple[Lasts, ...] = ()
    per: Amount | None = None
    most: int | None = None
    only: Condition | None = None
    #: The damage types after "from".
    sources: list[str] = field(default_factory=list)


@rule
def gains(c: Cursor, subject: Subject) -> Operations | None:
    """With a verb or, where each has a sign, with none."""
    verb = c.choose(_VERBS) or ""
    whom = receiver(c) if verb in ("give", "inflict") else None
    items = several(c, _item)
    if not items or (
        not verb and not all(one.size and (one.size.sign or one.size.multiple) for one in items)
    ):
        return None
    unsaid = {"give": HELPED if c.site == "ability" else None, "inflict": TARGET}.get(verb)
    for one in items:
        if verb == "inflict" and one.aspects[0].stat == "damage" and one.to in (None, TARGET):
            verb, unsaid = "deal", None
    return _changes(c, subject, verb, items, whom or unsaid)


@rule
def _item(c: Cursor) -> Item | None:
    item = _sized(c, 0) or _sized(c, 1) or _sized(c, 2) or _size_after(c)
    if item:
        _adjuncts(c, item)
    return item if item and item.size else None


@rule
def _sized(c: Cursor, way: int) -> Item | None:
    """The size comes first. Each way of reading it is tried in turn."""
    found = multiple(c) if way == 0 else size(c, counts=way == 2)
    if found is None:
        return None
    c.take("point? to/on/in/of/for | point")
    whose = owner(c)
    listed = [one for some in several(c, _aspects_alone) for one in some]
    return Item(listed, found, None if whose == SELF else whose) if listed else None


@rule
def _aspects_alone(c: Cursor) -> list[Aspect] | None:
    """In "+5 POW and DEX +2", the DEX has a size of its own."""
    c.take("to")
    found = aspects(c)
    has_more = found and c.words[c.at - 1] == "hit" and c.reach("twice/all/again")
    return None if has_more or c.reach("+/-") else found


@rule
def _size_after(c: Cursor) -> Item | None:
    """As in "POW +5", "extra damage equal to your KNW"."""
    sign = c.choose({"a? extra/additional/bonus/more to?": 1, "less | a? penalty to": -1}) or 0
    if (found := aspects(c)) is None:
        return None
    item = Item(found)
    _adjuncts(c, item)
    c.take(":")
    if c.take("equal to"):
        amount = size(c, counts=True)
        item.size = amount and amount._replace(sign=amount.sign or sign)
    elif c.reach("+/-"):
        item.size = size(c, counts=True)
    elif c.reach("x/*"):
        item.size = multiple(c)
    return item if item.size else None


def _adjuncts(c: Cursor, item: Item) -> None:
    while _adjunct(c, item):
        pass


@rule
def _adjunct(c: Cursor, item: Item) -> bool | None:
    if not item.lasts and (lasts := duration(c)):
        item.lasts = lasts
    elif item.aspects[0].stat == "dodge roll" and c.take("this attack | it"):
        pass
    elif item.per is None and (per := amounts.per(c)) is not None:
        item.per = per
    elif item.per is not None and item.most is None and (most := amounts.ceiling(c)) is not None:
        item.most = most
        c.take("%")
    elif only := opponents(c) or opponents(c, "from") or _by_what(c):
        item.only = joined("and", item.only, only)
    elif c.take("from all/any/each source/sources | of all/any/each type/types/kind/kinds"):
        pass
    elif c.take("from"):
        item.sources = several(c, names.element, AND_OR)
        c.take("damage")
        return bool(item.sources) or None
    elif item.to is None and c.take("to/for/on/of"):
        item.to = receiver(c)
        return item.to is not None or None
    else:
        return None
    return True


@rule
def _by_what(c: Cursor) -> Condition | None:
    if c.take("with/using"):
        return names.means(c)
    if c.reach("from your"):
        return None  # a change to what is taken cannot tell whose attack it is
    return names.attack_kind(c) if c.take("from/against/on/to") else None


@rule
def raises(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Lowers the target's POW by 5", "halve the damage"."""
    sign, percent = c.choose(_RAISING), c.choose(_TIMES)
    item = _owned(c) if sign or percent else None
    if item is None:
        return None
    item.size = Size(percent, percent=True, multiple=True) if percent else _by(c, sign or 0)
    _adjuncts(c, item)
    return _changes(c, subject, "", [item]) if item.size else None


@rule
def is_raised(c: Cursor) -> Operations | None:
    """As in "Your POW is halved", "fire damage taken goes down by 20%", "your damage +10%"."""
    if (item := _owned(c)) is None:
        return None
    if percent := c.choose(_TIMED):
        item.size = Size(percent, percent=True, multiple=True)
    elif sign := c.choose(_RAISED):
        item.size = _by(c, sign)
    elif c.reach("+/-"):
        item.size = size(c, counts=True)
    _adjuncts(c, item)
    # With a list, or a duration before it, `gains` reads it.
    is_listed = (
        item.to is None and c.reach(", | and") and item.size and item.size.sign and not item.size.compared
    )
    return _changes(c, Subject(), "", [item]) if item.size and not is_listed else None


@rule
def _owned(c: Cursor) -> Item | None:
    whose = owner(c)
    c.take("that/this")
    listed = [one for some in several(c, aspects) for one in some]
    if not listed:
        return None
    item = Item(listed, to=whose)
    _adjuncts(c, item)
    return item


@rule
def _by(c: Cursor, sign: int) -> Size | None:
    if c.take("by half") and not c.sees(amounts.count) and not c.reach("of"):
        return Size(100 + 50 * sign, percent=True, multiple=True)
    if c.words[c.at - 1] == "half":
        c.at -= 2
    found = size(c, counts=True) if c.take("by") else None
    c.take("point")
    return found._replace(sign=sign, compared=True) if found and not found.multiple else None


def _changes(
    c: Cursor, subject: Subject, verb: str, items: list[Item], whom: Target | None = None
) -> Operations | None:
    """What is said after the last of a list serves them all."""
    last, operations = items[-1], Operations()
    for item in items:
        to = item.to or last.to or whom or SELF
        if verb == "deal":
            if (item.to or last.to) == SELF:  # "fire attacks deal less damage to you"
                if subject.who or not subject.scope:
                    return None
                subject = subject._replace(scope=subject.scope._replace(against=True))
            elif to not in (SELF, TARGET):
                return None
            to = SELF
        if to != SELF and subject.who not in (None, SELF, to):
            return None
        if item.only is None and last.only is not None and len(items) > 1:
            item.only = last.only
        kinds = [replace(one, element=id, way="taken") for one in item.aspects for id in item.sources]
        if kinds and any(one.stat != "damage" or one.element for one in item.aspects):
            return None
        for aspect in kinds or item.aspects:
            change = _change(c, verb, aspect, item, to)
            only = None if item.only == Using() and change and change.stat not in _ANY_DAMAGE else item.only
            if not change or not (made := changed(c, subject, change, only, item.lasts or last.lasts)):
                return None
            operations += made
    return operations


_ANY_DAMAGE = ("defense", "taken", "taken times", "rolls", "rank")


def _change(c: Cursor, verb: str, aspect: Aspect, item: Item, to: Target) -> Change | None:
    assert item.size
    amount, sign, percent, is_multiple, _ = item.size
    if item.per is not None:
        if is_multiple:
            return None
        amount = amounts.times(amount, item.per)
        amount = amount if item.most is None else Arithmetic(amount, "at most", item.most)
    if is_multiple:
        amount = _over_100(amount)
    elif sign < 0 or verb == "lose":
        amount = amounts.times(-1, amount)
    change = Change(aspect.stat, amount, to, aspect.element, aspect.skill, aspect.status)
    if aspect.stat == "damage":
        return _of_damage(c, verb, aspect.way, item.size, change)
    if verb == "deal" or (not (sign or is_multiple) and verb in ("take", "inflict")):
        return None
    if not percent:
        return change
    if aspect.stat in STATS:
        way = -1 if is_negative(amount) else 1
        share = amounts.scaled(Count(f"own {aspect.stat}", "each"), amounts.times(way, amount), 100)
        return replace(change, amount=amounts.times(way, share))
    if aspect.stat in ("healing", "heals", "cost") and (sign or is_multiple):
        return replace(change, stat=f"{aspect.stat} times")
    if aspect.stat in ("max hp", "max mp"):
        return None
    raise Unsound('A roll takes a plain number, such as "+2 to hit".')


def _over_100(percent: Amount) -> Amount:
    return percent - 100 if isinstance(percent, int) else amounts.minus(percent, 100)


def _of_damage(c: Cursor, verb: str, way: str, size: Size, change: Change) -> Change | None:
    less = size.sign < 0 or (size.multiple and isinstance(size.amount, int) and size.amount < 100)
    way = {"take": "taken", "deal": "dealt"}.get(verb) or way or _unsaid_way(c, verb, less, size)
    if not way or not (size.sign or size.percent):
        return None
    if way == "taken":
        if size.percent and not (size.sign or size.multiple):  # "takes 50% fire damage"
            return replace(change, stat="taken times", amount=_over_100(change.amount))
        return replace(
            change, stat="taken times" if size.multiple else "defense" if size.percent else "taken"
        )
    if size.multiple:
        harmless = size.amount == 0 and not change.element
        return replace(change, stat="harmless", amount=1) if harmless else replace(change, stat="dealt times")
    if not size.sign:
        raise Unsound(
            'That could be a percentage of a stat, or of its usual damage. Say "150% of POW damage", '
            '"+50% damage" or "150% as much damage".'
        )
    if size.percent:
        return replace(change, stat="boost" if size.compared and change.element else "bonus")
    return replace(change, stat="dealt")


def _unsaid_way(c: Cursor, verb: str, less: bool, size: Size) -> str:
    """Whether plain "damage" is dealt or taken, where the sentence or its site leaves no doubt."""
    said = " ".join(c.words[: c.at])
    if any(words in said for words in ("when hit", "is hit", "being hit", "attacked", "hit you")):
        return "taken" if less else ""
    if c.site == "armor":
        return (
            "taken" if less and (size.compared or size.multiple) else "" if less or size.compared else "dealt"
        )
    doubled = not {"doubled", "tripled"}.isdisjoint(c.words) and not names_the_user(c, 0)
    either_way = doubled or (less and (size.compared or size.multiple))
    return "" if either_way and c.site in ("passive", "status") else "dealt"
