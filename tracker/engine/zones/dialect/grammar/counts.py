"""Amounts that are worked out in play: by level, from the damage dealt, or by counting."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import Amount, Count
from tracker.engine.zones.dialect.grammar.people import IN_SIGHT
from tracker.engine.zones.dialect.syntax import ByLevel
from tracker.engine.zones.dialect.words import ATTRIBUTES

_BARE_COUNTS = {
    "your? sl": "sl",
    "your? hr": "hr",
    "number of target hit": "hits",
}


@rule
def by_level(c: Cursor) -> Amount | None:
    """The app's own wording: "10 (20 from level 20, 30 from level 40)"."""
    base, steps = c.number(), list[tuple[int, int]]()
    while c.take("," if steps else "("):
        value = c.number()
        level = c.number() if c.take("from level") else None
        if value is None or level is None:
            return None
        steps.append((level, value))
    return ByLevel(base, tuple(steps)) if base is not None and steps and c.take(")") else None


@rule
def bare_count(c: Cursor) -> Amount | None:
    """These are amounts wherever they stand."""
    what = c.choose(_BARE_COUNTS)
    return Count(what) if what else None


@rule
def loss(c: Cursor) -> Count | None:
    """As in "the HP loss suffered by the target", "the damage dealt"."""
    of_mp = c.reach("total? loss") and "mp" in c.words[: c.at] and not {"hp", "damage"} & set(c.words)
    what = "mp lost" if of_mp or c.reach("total? mp") else "damage"
    if c.reach("total? loss") and "mp" in c.words[: c.at] and not of_mp:
        return None
    if not c.take(
        "total? hp/mp? loss | total? hp/mp lost | damage dealt/done/inflicted/taken/suffered | damage"
    ):
        return None
    said = c.at
    c.take(
        "suffered/taken/dealt? by/to target | suffered | those/it/target suffered/took | you/it dealt/deal"
    )
    c.take("by/with this attack/spell | this way")
    return Count(what) if c.at > said or c.words[said - 1] != "damage" else None


@rule
def die_size(c: Cursor) -> Count | None:
    name = c.choose(ATTRIBUTES)
    return Count(name) if name and c.take("die size?") else None


@rule
def statuses_on(c: Cursor) -> Count | None:
    who = one(c) if c.take("status") else None
    return Count("statuses", who) if who and c.take("is suffering from?") else None


@rule
def allies_present(c: Cursor) -> Count | None:
    return Count("allies") if c.take("other? ally/allies") and c.take(IN_SIGHT) else None
