"""Several sentences in one: "At Emotion Level 2/3/4, gain 1/2/3 Haste each round"."""

import re

from tracker.engine.effects.grammar.cursor import END, Cursor, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.syntax import Compare, If, Operations, parts

#: With only two numbers, it could be a fraction.
_LIST = re.compile(r"\+?[0-9]{1,4}%?(?: ?/ ?\+?[0-9]{1,4}%?){2,5}")


@rule_with("/")
def tiers(c: Cursor) -> Statement | None:
    """Of the tiers that are reached, only the furthest counts."""
    if c.at and c.words[c.at - 1] not in (".", "\n"):
        return None
    end = next(at for at in range(c.at, len(c.words)) if c.words[at] in (END, ".", "\n"))
    text = c.text[c.tokens[c.at].article : c.tokens[end - 1].end]
    lists = [found.split("/") for found in _LIST.findall(text)]
    if len(lists) != 2 or len(lists[0]) != len(lists[1]) or "[" in c.words[: c.at]:
        return None
    before, between, after = _LIST.split(text)
    chain: Operations = ()
    tests = []
    for first, second in zip(*map(_with_units, lists), strict=True):
        tier = Cursor(f"{before}{first}{between}{second}{after}", c.lexicon, c.site, c.owner)
        match c.dialect.statements(tier):
            case [Statement(operations=(If(Compare() as test, then, ()),)) as said]:
                chain = (If(test, then, chain),)
                tests.append(test)
            case _:
                return None
    if not _grow_stricter(tests) or len(set(tests)) < len(tests):
        return None
    said.operations, c.at = chain, end
    return said


def _with_units(numbers: list[str]) -> list[str]:
    """In "50/25/10%" and "+1/2/3", the one sign is for them all."""
    plus, percent = "+" * ("+" in numbers[0]), "%" * ("%" in numbers[-1])
    return [f"{plus}{number.strip(' +%')}{percent}" for number in numbers]


def _grow_stricter(tests: list[Compare]) -> bool:
    bounds = [
        next((part for part in (test.right, *parts(test.right)) if isinstance(part, int)), 1)
        for test in tests
    ]
    return tests[0].op == "=" or bounds == sorted(set(bounds), reverse=tests[0].op in ("<", "<="))
