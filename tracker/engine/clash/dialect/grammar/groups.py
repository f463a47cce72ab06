"""Groups of fighters as subjects, and counted: "for each enemy with Burn", "if any ally is Staggered"."""

from tracker.engine.clash.dialect.syntax import HowMany
from tracker.engine.effects.grammar.conditions import group_filter
from tracker.engine.effects.grammar.cursor import END, UNCLEAR, Cursor, rule_with
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import Amount, Compare, Condition, Group, Target

MEMBERS: dict[str, Group] = {
    "ally/allies": "allies",
    "other ally/allies": "other allies",
    "enemy/enemies": "enemies",
    "fighter/fighters": "everyone",
    "other fighter/fighters": "others",
    "librarian/librarians | party member/members": "party",
}
_CLUES = "ally allies enemy enemies fighter fighters librarian librarians party"
_FILTER = "with/without/that/who/whose/below/above/under/over | ( only if"


@rule_with(_CLUES)
def how_many(c: Cursor) -> Amount | None:
    """As in "the number of Staggered enemies", and what follows "for each"."""
    if not (c.take("number/amount of") or c.words[c.at - 1] in ("each", "per")):
        return None
    where = None if c.reach("alive/active/standing/present") else c.dialect.adjective(c)
    who = c.choose(MEMBERS)
    where = where or (group_filter(c) if who and c.reach(_FILTER) else None)
    return HowMany(Target(who, where=where)) if who and where else None


@rule_with(_CLUES)
def anyone(c: Cursor) -> Condition | None:
    """ "An enemy" may be the target, and "an ally" may leave out the user, so it takes "any" or "no"."""
    if such := _there_is(c):
        return _so_many(c, such, none=False)
    none = c.word == "no"
    if c.words[c.at - 1] in ("when", "after", "once"):
        return None  # that is a moment of theirs
    if c.take("another ally"):
        who: Group | None = "other allies"
    elif c.site == "passive" and "they" in c.words[c.at :] and c.take("a fighter"):
        who = "everyone"
    else:
        who = c.choose(MEMBERS) if c.take("any/no | at least 1") else None
    where = group_filter(c) if who and not c.reach("is alive/standing/present") else None
    if who is None or where is None or c.reach("and/or is/have"):
        return None
    return _so_many(c, Target(who, where=where), none)


@rule_with("there")
def _there_is(c: Cursor) -> Target | None:
    """As in "there is a Staggered enemy", "there is an ally with Burn"."""
    if not c.take("there is/'s a/any"):
        return None
    where = c.dialect.adjective(c)
    who = c.choose(MEMBERS)
    where = where or (group_filter(c) if who and c.reach(_FILTER) else None)
    return Target(who, where=where) if who and where and who != "allies" else None


def _so_many(c: Cursor, such: Target, none: bool) -> Condition | None:
    rest = c.words[c.at : next(at for at in range(c.at, len(c.words)) if c.words[at] in (END, ".", "\n"))]
    if c.words[c.at - 1] in rest and "them" not in rest:
        return None  # in "if any enemy has Burn, remove all Burn", whose goes?
    c.mentioned = UNCLEAR
    c.notes["those who fit"] = None if none else such, range(c.at, c.at + len(rest))
    return Compare(HowMany(such), "=" if none else ">=", 0 if none else 1)


@rule_with("they them")
def those_who_fit(c: Cursor) -> Target | None:
    """In "If any enemy is Staggered, they take 5 damage", each one who is."""
    such, reach = c.notes.get("those who fit", (None, ()))
    if such is None or c.at not in reach or c.site != "passive":
        return None
    others = {"target", "attacker", "ally", "enemy", "allies", "enemies", "user", "librarian"}
    before = c.words[reach.start : c.at]
    in_a_clash = not {"hit", "clash", "target", "attack", "attacked", "card"}.isdisjoint(
        c.words[: reach.stop]
    )
    return such if not in_a_clash and others.isdisjoint(before) and c.take("they/them") else None


@rule_with("allies enemies fighters librarians members")
def such_fighters(c: Cursor, subject: Subject) -> Subject | None:
    """As in "Staggered enemies take 50% more damage"."""
    where = c.dialect.adjective(c)
    who = c.choose(MEMBERS) if where and c.word.endswith("s") else None
    c.mentioned = "each"
    return subject._replace(who=Target(who, where=where)) if who else None


@rule_with("they them")
def the_same_group(c: Cursor) -> Target | None:
    """In "All allies gain +1 Power. They also take 2 more damage", the one group that has been named."""
    start, named = c.at, []
    carries_on = c.word == "them" and {".", ",", "target", "hit", "clash", "if"}.isdisjoint(
        c.words[c.words.index("all") if "all" in c.words[:start] else 0 : start]
    )
    if (
        not (carries_on or c.words[start - 1 : start + 1] in ([".", "they"], ["and", "they"]))
        or c.mentioned != "each"
    ):
        return None
    c.at = 0
    while c.at < start:
        if c.reach("all/each") and (group := c.choose(c.vocabulary.groups)):
            named.append(None if c.reach("with/without/that/who/at/below/above/under/over/in/(") else group)
        elif c.choose(c.vocabulary.members):
            return None
        else:
            c.at += 1
    c.at = start + 1
    return Target(named[0]) if len(named) == 1 and named[0] else None
