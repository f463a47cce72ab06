"""The verbs of getting something back: recovering, curing and draining."""

from tracker.engine.effects.grammar.amounts import quantity
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Count,
    Lose,
    Operations,
    Recover,
)
from tracker.engine.zones.dialect.grammar import damage
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.objects import (
    SOMEONE,
    aimed,
    all_of,
    as_much_again,
    cured_from,
    cures,
    more_healing,
    points,
    points_recovered,
)
from tracker.engine.zones.dialect.grammar.subjects import Subject, or_its_target, whom
from tracker.engine.zones.dialect.syntax import (
    Plain,
)

_RECOVERS = "recover/regain/heal/restore/regenerate/regenerates/recovering/healing"
SCENE_SPELLS = (
    "all/any? spell with a duration of scene | all/any? scene duration? spell| all/any? spell that last scene"
)


@rule
def recovers(c: Cursor, subject: Subject) -> Operations | None:
    verb = c.word
    if not c.take(f"{_RECOVERS} | is healed/cured | cured"):
        return None
    if again := as_much_again(c, subject):
        return again
    if subject.who == SELF and (drained := _what_was_dealt(c, verb)):
        return (Recover("hp", drained, SELF),)
    # As the spell does, and not "you".
    opens = c.at == 1 and c.text.lower().startswith(("recovers", "regains"))
    if (verb in ("heal", "restore") or opens) and not subject.said and c.site != "attack":
        subject = or_its_target(c, subject)
    elif verb in ("heal", "restore") and subject.using and subject.said:
        subject = Subject(TARGET)
    if verb == "heal" and (who := whom(c)):
        subject = Subject(who)
    c.take("for/by")
    found = all_of(c, SOMEONE, more_healing, points_recovered, cured_from)
    named = found and verb in ("restore", "heal") and not c.reach("on a? hit") and c.take("to/on")
    to = whom(c) if named else subject.who
    return aimed(found, to)


@rule
def _what_was_dealt(c: Cursor, verb: str) -> Amount | None:
    """As in "heals for half the damage dealt"."""
    if verb == "heal" and c.sees(one) and one(c) != "self":
        return None
    c.take("for/by a? amount? equal? to? of?")
    size = damage.share_of_damage(c)
    as_hp = c.take("hp" if c.words[c.at - 1] in ("much", "many") else "as/in hp")
    return size if as_hp or (verb == "heal" and not c.reach("hp/mp")) else None


@rule
def cure(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("cure/remove/cleanse/clear/dispel/end"):
        return None
    to = whom(c)
    c.take("of")
    dispels = c.take(SCENE_SPELLS)
    found: Operations | None = (Plain("dispel", SOMEONE.who),) if dispels else cures(c, SOMEONE)
    to = to or (
        whom(c) if c.take("from/on/affecting") else or_its_target(c, subject._replace(said=False)).who
    )
    return aimed(found, to)


@rule
def drains(c: Cursor, subject: Subject) -> Operations | None:
    """Whoever drains has what its target lost."""
    found = points(c) if c.take("steal/drain") else None
    if found is None or isinstance(found[1], tuple) or len(found[0]) > 1 or found[0][0] not in ("hp", "mp"):
        return None
    stolen = "steal" in c.words[: c.at]
    if c.take("from") and whom(c) != TARGET:
        return None
    # "Drains 5 MP" may or may not give them to its user.
    bar = found[0][0]
    lost = "damage" if bar == "hp" else "mp lost"
    return (Lose(bar, found[1], TARGET), Recover(bar, Count(lost), SELF)) if stolen else None


@rule
def whenever_healed(c: Cursor) -> Operations | None:
    """As in "When you recover HP, you recover 5 additional HP"."""
    if not (c.take("when") and one(c) == "self" and c.take("recover/regain hp ,? | is healed ,?")):
        return None
    size = quantity(c) if one(c) == "self" and c.take("recover/regain/heal") else None
    return change(Subject(), "healing", size) if size and c.take("extra/more hp") else None
