"""Stats, damage types, skills, statuses and kinds of attack, as a sentence names them."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.lists import AND_OR, several
from tracker.engine.effects.syntax import Condition, joined
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.syntax import Using

_DETERMINER = "all? of? your/its/their/his/her/my | all/a/any/each | user/wielder/wearer/bearer 's"


@rule
def named(c: Cursor, table: str) -> str | None:
    """An entry by its name, or by another form of that word."""
    if id := c.entry(table):
        return id
    if c.word.isalpha() and (id := c.lexicon.tables[table].inflected(c.as_written())):
        c.at += 1
        return id
    return None


@rule
def stat(c: Cursor) -> str | None:
    return c.choose({f"{name} stat/score?": name for name in STATS})


@rule
def element(c: Cursor) -> str | None:
    return c.entry("elements")


@rule
def skill(c: Cursor) -> str | None:
    return named(c, "skills")


@rule
def status(c: Cursor) -> str | None:
    """In "poison damage", the word is a damage type."""
    c.take("status")
    id = named(c, "statuses")
    c.take("status effect? | condition")
    return None if c.reach("damage") else id


@rule
def attack_kind(c: Cursor) -> Condition | None:
    """As in "fire attacks", "a sword attack", "KNW abilities", "Pitch Edge"."""
    c.take(_DETERMINER)
    if ability := c.entry("abilities"):
        return Using("ability", ability=ability)
    if c.take("free attack | counterattack | counter attack?"):
        return Using("free")
    qualities = several(c, _quality, AND_OR)
    kind = c.choose({"attack": "attack", "ability/spell/spells": "ability"})
    if kind is None:
        return None
    return joined("or", *(Using(kind, **quality) for quality in qualities)) or Using(kind)


@rule
def _quality(c: Cursor) -> dict[str, str] | None:
    if base := stat(c):
        c.take("based")
        return {"base": base}
    if c.reach("normal attack"):
        return None  # it could be one with no ability, or one with no element
    for key, table in (("element", "elements"), ("weapon", "weapons")):
        if id := c.entry(table):
            return {key: id}
    return {"skill": id} if (id := skill(c)) else None


@rule
def means(c: Cursor) -> Condition | None:
    """What follows "with" or "by": a kind of attack, or only its weapon, skill or damage type."""
    if kind := attack_kind(c):
        return kind
    if c.site == "weapon" and c.take("this weapon | it"):
        return Using()
    c.take(_DETERMINER)
    qualities = several(c, _quality, "or | /")
    c.take("damage | weapon")
    return joined("or", *(Using("attack", **quality) for quality in qualities))
