"""Marks on fighters: "mark the target as 'Prey'", "deal +2 damage to marked enemies"."""

import re
from dataclasses import replace
from typing import cast

from tracker.engine.clash.dialect.grammar.deeds import takes_its_owner
from tracker.engine.clash.dialect.grammar.triggers import both
from tracker.engine.clash.dialect.syntax import MARKED, ROUND_TALLIES, HowMany, Mark, Marked
from tracker.engine.effects.grammar.conditions import guard
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.owners import names_the_user
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.targets import target
from tracker.engine.effects.grammar.triggers import When, duration
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Compare,
    Condition,
    Count,
    Effect,
    Grant,
    Is,
    Joined,
    Lasts,
    Limit,
    Not,
    One,
    Operations,
    Target,
    walk,
)

_CLUES = "mark marks marked unmark"
_NAME = r"""['"]([^'"\n]{1,40})['"]|([A-Z]\w*(?: [A-Z]\w*)*)"""
_NAMED = re.compile(rf"\b[Mm]ark(?:s|ed)?\b[^.;\n]*? as (?:an? |the )?(?:{_NAME})")
_NAMED_EARLIER = re.compile(rf"\bno (?:{_NAME})[^.;\n]* as one\b")
_ATTACKS = When("use", Joined("and", (Compare(Count("card attack dice"), ">=", 1), Not(Is("mass")))))
_BY_ITS_OWNER = "by you/user/librarian | by this/selected fighter/librarian"


def _names(c: Cursor) -> list[str]:
    """Those of the marks that the text gives or asks about."""
    if "marks" not in c.notes:
        found = _NAMED.findall(c.text) + _NAMED_EARLIER.findall(c.text) if "as" in c.words else []
        c.notes["marks"] = [
            name for name in dict.fromkeys(map("".join, found)) if not _is_a_word_for_anyone(c, name)
        ]
    return cast("list[str]", c.notes["marks"])


def _is_a_word_for_anyone(c: Cursor, name: str) -> bool:
    word = c.vocabulary.spellings.get(name.lower(), name.lower())
    return word in ("enemy", "target", "attacker", "victim", "killer", "ally", "user", "fighter", "librarian")


def _is_a_status(c: Cursor) -> bool:
    """A GM's own status called Mark or Marked is what such words mean."""
    return any(map(c.lexicon.tables["statuses"].find, ("mark", "marked")))


@rule
def _name(c: Cursor) -> str | None:
    quoted = c.take("'/\"")
    if c.word == END:
        return None
    start = c.tokens[c.at].start
    for name in _names(c):
        if found := re.match(rf"{re.escape(name)}s?\b", c.text[start:]):
            while c.word != END and c.tokens[c.at].start < start + found.end():
                c.at += 1
            return name if not quoted or c.take("'/\"") else None
    return None


def _called(c: Cursor) -> str | None:
    """What follows "marked". With no name, it is the text's one mark."""
    if c.take("as 1") or not c.take("as a?"):
        return None if len(_names(c)) > 1 else next(iter(_names(c)), MARKED)
    return _name(c)


@rule_with(_CLUES)
def mark(c: Cursor) -> Operations | None:
    """As in "Mark the target this round", "remove the mark from all enemies"."""
    removes = c.choose({"mark/marks": False, "unmark | remove/clear all? mark/marks from/on": True})
    if removes is None or _is_a_status(c):
        return None
    whom = TARGET if c.mentioned == "target" and c.take("it") else target(c)
    return _marking(c, whom, removes, ()) if whom else None


@rule_with(_CLUES)
def becomes_marked(c: Cursor, subject: Subject) -> Operations | None:
    spelt_out = c.take("is only 1 marked")
    said = {"is/become/get marked": False, "is no longer marked | lose its/their/your? mark": True}
    removes = False if spelt_out else c.choose(said)
    if removes is None or subject.scope or subject.who is None or _is_a_status(c):
        return None
    return _marking(c, subject.who, removes, subject.lasts, spelt_out)


def _marking(
    c: Cursor, whom: Target, removes: bool, lasts: tuple[Lasts, ...], spelt_out: bool = False
) -> Operations | None:
    if (name := _called(c)) is None:
        return None
    end, _, measure = whom.pick.partition(" ")
    if (
        end == "highest"
        and measure in ROUND_TALLIES
        and whom.count == 1
        and not (whom.where or spelt_out or removes)
    ):
        whom = replace(whom, where=Compare(Count(measure, "each"), ">=", 1))  # or round 1 would mark anyone
    done, lasts = Mark(name, whom, removes), duration(c) or lasts
    if lasts == ("round",) and not removes:
        return done, Grant(Effect("round end", (Mark(name, SELF, removes=True),)), "round", whom)
    return (done,) if lasts in ((), ("fight",)) else None


@rule_with("marked")
def is_marked(c: Cursor, of: One) -> Condition | None:
    if of == "self" and not names_the_user(c, max(0, c.at - 3)):
        return None  # in "deal 3 damage if marked", it is hardly the user who is
    name = _called(c) if c.take("marked") and not _is_a_status(c) else None
    return Marked(name, of) if name else None


@rule
def by_its_mark(c: Cursor) -> Condition | None:
    """As in "against the 'Prey'", where the text has that mark."""
    name = _name(c) if _names(c) else None
    return Marked(name, "target") if name else None


@rule_with(_CLUES)
def none_is_marked(c: Cursor) -> Condition | None:
    """As in "there is no 'Prey'", "there is no marked enemy"."""
    if not c.take("there is/'s no") or _is_a_status(c):
        return None
    name = _called(c) if c.take("marked enemy/enemies/target") else _name(c)
    c.take("present/alive")
    return Compare(HowMany(Target("enemies", where=Marked(name, "each"))), "=", 0) if name else None


@rule_with(_CLUES)
def marks_the_first(c: Cursor) -> Statement | None:
    """As in "Mark the first enemy that you hit". It is once a fight, or again whenever a condition holds."""
    if c.site != "passive" or _is_a_status(c):
        return None
    test = guard(c)
    active = (test is None or c.take(",")) and c.take("mark")
    if not c.take("first enemy/target that/who?"):
        return None
    if takes_its_owner(c):
        when = c.choose({"hit": When("hit"), "attack/attacks": _ATTACKS})
    else:
        when = c.choose({"is? hit": When("hit"), "is? attacked": _ATTACKS})
        c.take(_BY_ITS_OWNER)
    c.take("after this? card is selected/picked/chosen")
    name = _called(c) if active or c.take("is/become marked") else None
    if when is None or name is None or c.word not in (END, ".", "\n"):
        return None
    said = Statement()
    said.whens, said.limit = [when._replace(only=both(when.only, test))], None if test else Limit(1, "fight")
    said.operations = (Mark(name, TARGET),)
    return said if test is None or Marked(name, "each") in walk(test) else None
