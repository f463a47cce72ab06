"""Percent's own triggers and conditions."""

from tracker.engine.effects.grammar.comparisons import bound
from tracker.engine.effects.grammar.conditions import condition, fact
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.triggers import When, duration, event
from tracker.engine.effects.syntax import (
    Condition,
    Count,
    Is,
    Not,
    One,
    Trigger,
    has,
    joined,
)
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.grammar.statuses import dc_of
from tracker.engine.percent.dialect.grammar.subjects import opponents
from tracker.engine.percent.dialect.syntax import Concerns, Doing, Passes, Using, Wields

_MY_ATTACKS = ("attack", "hitting", "hit", "miss", "kill")
_THEIR_ATTACKS = ("targeted", "being hit", "when hit", "dodge", "attacked", "ally hit")
_IF_IT: dict[str, Trigger] = {"hit/land/connects": "hit", "miss | is dodged": "miss", "kill/defeat": "kill"}
_DONE_TO_ME: dict[str, Trigger] = {"hit/strike": "when hit", "miss": "dodge", "attack": "attacked"}
_NEXT = {"hit": "next attack", "attack": "next attack", "when hit": "next hit"}
_ME = "you/user/bearer/wearer/wielder/me/it | this fighter"


@rule
def trigger(c: Cursor) -> When | None:
    """Those that do not open with "on" or "when"."""
    if c.take("each/per/a turn | on each of your/its/their turn") and not c.reach("start/end/'s"):
        return When("turn start", None, duration(c) or ())
    return None


@rule
def if_it_hits(c: Cursor) -> When | None:
    if c.take("if target dodge"):
        return None if c.reach("by/with") else When("miss")
    if not c.take("if it/you/attack | if this attack/ability?") or (found := c.choose(_IF_IT)) is None:
        return None
    c.take("a? target/enemy")
    return None if c.reach("by") else When(found)


@rule
def each_hit(c: Cursor) -> When | None:
    """As in "Each hit has a 20% chance to", "every hit inflicts"."""
    return (
        When("hit") if c.take("each hit") and c.reach("have/inflict/cause/drain/deal/heal/restore") else None
    )


@rule_with("next")
def next_time(c: Cursor) -> When | None:
    found = event(c, "when") if c.take("next time") else None
    lasts = found and _NEXT.get(found.trigger)
    return found._replace(lasts=(lasts,)) if found and lasts and not found.only else None


@rule
def happening(c: Cursor, tagged: bool) -> When | None:
    """What follows "on" or "when", and is no plain event."""
    return _falls(c) or _done_to_me(c) or _takes_damage(c) or _uses(c) or _afflicted(c)


@rule
def _falls(c: Cursor) -> When | None:
    c.take(_ME)
    falls = c.take("fall/falling | go/goes down | is? downed") and not c.reach("to/below/under")
    return When("death") if falls else None


@rule
def _done_to_me(c: Cursor) -> When | None:
    """As in "an enemy hits you", "a fire attack misses you"."""
    kind = None if c.take("a/any enemy/attacker | someone/anyone") else names.attack_kind(c)
    if c.words[c.at - 1] not in ("enemy", "attacker", "someone", "anyone") and kind is None:
        return None
    found = c.choose(_DONE_TO_ME)
    if found is None or not c.take(_ME):
        return None
    c.mentioned = "target"
    when = qualified(c, found, "when") or When(found)
    return when._replace(only=joined("and", None if kind == Using() else kind, when.only))


@rule
def _takes_damage(c: Cursor) -> When | None:
    c.take(_ME)
    elements = several(c, names.element, "or | /") if c.take("take/taking/suffer") else []
    if not (elements and c.take("damage")):
        return None
    return When("damaged", joined("or", *(Using("damage", element=one) for one in elements)))


@rule
def _uses(c: Cursor) -> When | None:
    c.take(_ME)
    kind = names.attack_kind(c) if c.take("use/using/cast/casts/casting") else None
    if not isinstance(kind, Using) or kind.kind != "ability":
        return None
    return When("use", None if kind == Using("ability") else kind)


@rule
def _afflicted(c: Cursor) -> When | None:
    c.take(_ME)
    found = c.choose(
        {"resist/resisting | shake/shakes off": "resist", "become/gain | is? afflicted with": "afflicted"}
    )
    status = names.status(c) if found else None
    return When(found, Concerns(status)) if found and status else None


@rule
def qualified(c: Cursor, found: Trigger, opener: str) -> When | None:
    """What narrows an attack: "by a fire attack", "a Burning target with a sword"."""
    only: Condition | None = None
    start = c.at
    goes_on = c.words[c.at - 1] in ("target", "enemy") and c.reach("that/who/below/above/under/at")
    if found in _MY_ATTACKS and goes_on:
        c.take("that/who")
        only = condition(c, "target")
        if only is None:
            return None
    elif found in _MY_ATTACKS and c.reach("a/any"):
        only = opponents(c, "a/any")
    if found in (*_MY_ATTACKS, *_THEIR_ATTACKS):
        only = joined("and", only, _by_what(c, "with/using" if found in _MY_ATTACKS else "by/with"))
    if found == "dodge":
        only = joined("and", only, names.attack_kind(c))
    return When(found, None if only == Using() else only) if c.at > start else None


@rule
def _by_what(c: Cursor, opener: str) -> Condition | None:
    if c.take("by a/any enemy"):
        return Using()
    return opponents(c, "by") or (names.means(c) if c.take(opener) else None)


@rule
def clause(c: Cursor) -> Condition | None:
    return _natural(c) or _margin(c) or _attack_is(c)


@rule_with("natural")
def _natural(c: Cursor) -> Condition | None:
    c.take("you/user/it roll | roll is | attack roll is")
    return bound(c, Count("natural"), "=") if c.take("a? natural") and not c.reach("roll") else None


@rule_with("natural")
def on_a_natural(c: Cursor) -> Condition | None:
    return _natural(c) if c.take("on") else None


@rule_with("by")
def _margin(c: Cursor) -> Condition | None:
    if not c.take("you/it/attack/this? hit/miss/dodge by | your? attack/roll beat/beats their/its? dodge by"):
        return None
    return bound(c, Count("margin"), ">=")


@rule
def _attack_is(c: Cursor) -> Condition | None:
    if c.take("action is"):
        return names.attack_kind(c)
    if c.take("status is"):
        return Concerns(status) if (status := names.status(c)) else None
    if c.take("damage is"):
        element = names.element(c)
        c.take("damage")
        return Using("damage", element=element) if element else None
    if c.take("you/user? is? attacking with"):
        return names.means(c)
    return None


@rule
def predicate(c: Cursor, who: One) -> Condition | None:
    """What follows a subject, or "is". In "not Burning or Stunned", the "not" is for both."""
    return joined("or", *several(c, lambda c: _state(c, who), "or"))


@rule
def _state(c: Cursor, who: One) -> Condition | None:
    if passed := c.choose({"pass/make/succeed on/at?": 1, "fail": -1}):
        roll = dc_of(c)
        if roll is None or not roll[0] or who == "each":
            return None
        return Passes(*roll, who) if passed > 0 else Not(Passes(*roll, who))
    if c.take("wield/wielding/holding | armed with"):
        c.take("a")
        return Wields(weapon, who) if (weapon := c.entry("weapons")) else None
    if c.take("have not yet? acted yet? this? round?"):
        return Not(Is("acted", who))
    if c.take("dodging with"):
        return Doing(skill, who) if (skill := c.entry("skills")) else None
    is_a_state = c.take("suffering from?") or c.word.endswith(("ed", "ing")) or c.sees(Cursor.status)
    if is_a_state and (status := names.status(c)):
        return has(status, who)
    if c.word.endswith("ing") and (skill := c.entry("skills")):
        return Doing(skill, who)
    return fact(c, who)


@rule
def possession(c: Cursor, who: One) -> Condition | None:
    """As in "has Poison"."""
    status = names.status(c)
    return has(status, who) if status else None
