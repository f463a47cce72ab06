"""When a sentence fires, how often, and for how long what it does lasts."""

from typing import NamedTuple

from tracker.engine.effects.grammar.cursor import UNCLEAR, Cursor, rule, rule_with
from tracker.engine.effects.grammar.targets import takes_the_owners_pronoun
from tracker.engine.effects.syntax import Compare, Condition, Count, Lasts, Limit, Trigger

_OPENER = "on/when/at/after/during | each time | as"


class When(NamedTuple):
    trigger: Trigger
    only: Condition | None = None  # "with a Slash die"
    lasts: tuple[Lasts, ...] = ()  # "this round": the trigger is granted for a while


_LATER = {
    "start/beginning of next round": When("round start", None, ("next round",)),
    "end of next round": When("round end", None, ("next round",)),
    "end of this/that round": When("round end", None, ("round",)),
}


def duration(c: Cursor) -> tuple[Lasts, ...] | None:
    return c.choose(c.vocabulary.durations) or (_bracketed_duration(c) if c.word == "(" else None)


@rule
def _bracketed_duration(c: Cursor) -> tuple[Lasts, ...] | None:
    lasts = c.choose(c.vocabulary.durations) if c.take("(") else None
    return lasts if c.take(")") else None


@rule_with("[ ( :")
def tag(c: Cursor) -> list[When] | None:
    """A trigger set off from its sentence: "[On Hit]", "On hit:"."""
    closer = c.choose({"[": ";? ] :/-/,?", "(": ") :?"}) or ":"
    found = triggers(c, bare=True)
    while found and c.take("] or [ | ] / [") and (more := triggers(c, bare=True)):
        found += more
    return found if found and c.take(closer) else None


@rule
def triggers(c: Cursor, bare: bool = False) -> list[When] | None:
    opens = c.at == 0 or c.words[c.at - 1] in (".", "\n", "[")
    found = [first] if (first := _when(c, bare)) else []
    while found and (other := _or_when(c) or (_and_when(c) if opens else None)):
        found.append(other)
    return found or None


@rule_with("or /")
def _or_when(c: Cursor) -> When | None:
    return _when(c, True) if c.take("or | /") else None


@rule_with("and")
def _and_when(c: Cursor) -> When | None:
    """As in "On hit and when hit,"."""
    return _when(c, False) if c.take("and") and c.reach("on/when/at/after") else None


@rule
def _when(c: Cursor, bare: bool) -> When | None:
    found: When | None = c.first(c.vocabulary.trigger_rules)
    if found:
        return found
    if not c.reach("each round start/end") and c.take("each round"):
        return When("round start", None, duration(c) or ())
    opener = c.word if c.reach(_OPENER) else ""
    c.take(_OPENER)
    if later := c.choose(_LATER):
        return later
    if opener:
        found = c.first(c.vocabulary.event_rules, bare) or _numbered_round(c)
    found = found or event(c, opener)
    if found is None or not (opener or bare or found.trigger in c.vocabulary.bare_events):
        return None
    return found._replace(lasts=duration(c) or found.lasts)


@rule
def _numbered_round(c: Cursor) -> When | None:
    number = 1 if c.take("start/beginning of first round") else None
    if number is None and c.take("start/beginning of round"):
        number = c.number()
    return When("round start", Compare(Count("round"), "=", number)) if number else None


@rule
def event(c: Cursor, opener: str) -> When | None:
    """What follows "on" or "when"."""
    third_person = c.reach("user/bearer/owner | this fighter/abnormality | this/selected? librarian")
    third_person = third_person or (c.word == "fighter" and c.follows_the())
    has_subject = any(map(c.take, c.vocabulary.event_subjects)) or (third_person and c.take("fighter"))
    if takes_the_owners_pronoun(c):
        has_subject = third_person = True
    start = c.at
    trigger = c.choose(c.vocabulary.events)
    if trigger is None:
        return None
    if opener == "when" and not has_subject and c.words[start : c.at] == ["hit"]:
        trigger = "when hit"  # "when hit" is suffered, and "when you hit" is done
    has_object = not {"enemy", "target", "fighter", "someone"}.isdisjoint(c.words[start : c.at])
    if third_person:
        c.mentioned = UNCLEAR if has_object else "self"
    elif trigger == "ally death" or (trigger in ("when hit", "death") and not has_subject):
        c.mentioned = UNCLEAR
    return c.first(c.vocabulary.qualifier_rules, trigger, opener) or When(trigger)


@rule_with("once twice thrice time")
def limit(c: Cursor) -> Limit | None:
    """As in "once per fight", "up to 3 times a round"."""
    bracket = c.choose({"(": ".? )", "[": "]"})
    if bracket or c.words[c.at - 1] == ".":
        c.take("this? effect/ability/passive? can? only? activate/activates/trigger/triggers/occur/occurs")
    c.take("up to | at most | max | only | limited to")
    most = c.choose({"once": 1, "twice": 2, "thrice": 3})
    if most is None and (not (most := c.number()) or not c.take("time")):
        return None
    period = c.choose(c.vocabulary.periods)
    return Limit(most, period) if period and (not bracket or c.take(bracket)) else None


@rule_with("first")
def first_time(c: Cursor) -> tuple[When, Limit] | None:
    """As in "The first time you are hit each round"."""
    if not c.take("on/for? first time"):
        return _first_of_a_period(c)
    period = _period(c)
    found = event(c, "when") or c.first(c.vocabulary.event_rules, False)
    return (found, Limit(1, period or _period(c) or "fight")) if found else None


def _first_of_a_period(c: Cursor) -> tuple[When, Limit] | None:
    """As in "On the first hit of each round"."""
    if not c.take("on/after your? first"):
        return None
    if c.word == "hit" and not {"take", "taken", "reduce", "reduced"}.isdisjoint(c.words[c.at :]):
        return None  # it may be the first hit taken
    found = c.first(c.vocabulary.event_rules, False) or event(c, "on")
    period = _period(c) if found else None
    return (found, Limit(1, period)) if found and period else None


@rule
def _period(c: Cursor) -> str | None:
    c.take("in/during/of")
    return c.choose(c.vocabulary.periods)
