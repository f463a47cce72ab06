"""How a sentence speaks of fighters by name.

A One or a Group is `@Rat` for "the Rat", and `*Rat` for "all Rats". A side can stand in for the name.
"""

import re

from tracker.engine.core.state import Fighter, Identity
from tracker.engine.core.words import key_of, keys_of

#: The `owner` of an encounter's own sentences.
ENCOUNTER = "(encounter)"
A_PARTY_MEMBER, AN_ENEMY, THE_ENEMIES = "@:party", "@:enemies", "*:enemies"
_SIDES = {":party": "party member", ":enemies": "enemy"}


def one_named(name: str) -> str:
    return f"@{name}"


def all_named(who: str) -> str:
    """From a name, or from one fighter with it."""
    return f"*{who.removeprefix('@')}"


def is_named(who: object) -> bool:
    return isinstance(who, str) and who.startswith(("@", "*"))


def answers_to(fighter: Identity, who: str) -> bool:
    """By its name or its group's, now or in an earlier phase, or as it was before a rename."""
    if who[1:] in _SIDES:
        return fighter.side == who[2:]
    former = fighter.former_names if isinstance(fighter, Fighter) else ()
    return key_of(who[1:]) in keys_of(fighter.name, fighter.id, *former)


def named_in(node: object) -> str | None:
    """Whom a node speaks of by name, if anyone."""
    who = getattr(node, "who", None) or getattr(node, "of", None)
    return who if isinstance(who, str) and is_named(who) else None


def name_in(node: object) -> str | None:
    who = named_in(node)
    return who[1:] if who and who[1:] not in _SIDES else None


def noun_of(who: str) -> str:
    """As it stands after "each" or "a random"."""
    return _SIDES.get(who[1:]) or re.sub(r"(?i)^the ", "", who[1:])


def nouns_of(who: str) -> tuple[str, str]:
    return noun_of(who), plurals(noun_of(who))[0]


class FighterWords(dict[str, str]):
    """How a read-back speaks of each One and Group. Names need no entry."""

    def __missing__(self, who: str) -> str:
        if who.startswith("*"):
            return f"each {noun_of(who)}"
        return f"that {noun_of(who)}" if who[1:] in _SIDES else who[1:]


def plurals(name: str) -> list[str]:
    """The likeliest first. In "Man of War", it is the first word that changes."""
    head, *rest = re.split(r"(?i)(?=[ -](?:of|at|in)[ -])", name, maxsplit=1)
    forms = [
        re.sub(f"(?i){end}$", plural, head) for end, plural in _PLURALS if re.search(f"(?i){end}$", head)
    ]
    return [form + "".join(rest) for form in (*forms, f"{head}s")] + [f"{name}s"]


_PLURALS = (
    ("(?<=[^aeiou])y", "ies"),
    ("(s|x|z|ch|sh|o)", r"\1es"),
    ("(?:(?<=[lar])f|(?<=ie)f|(?<=i)fe)", "ves"),
    ("(m)an", r"\1en"),
    ("([ml])ouse", r"\1ice"),
    ("(c)hild", r"\1hildren"),
    ("oo(se|th|t)", r"ee\1"),
    ("us", "i"),
    ("(?<=[^aeiou])a", "ae"),
)
