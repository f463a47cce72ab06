"""The things that a party's plan decides, and the plan that a ranking of the options of each comes to."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from tracker.engine.core.plan import PLAIN, PartyPlan


class Topic(NamedTuple):
    kind: str
    #: Which clock, for a clock.
    subject: str = ""


TARGETS, PAGES, EGO_PAGES = Topic("targets"), Topic("pages"), Topic("ego pages")
HEALING, CLASHES = Topic("healing"), Topic("clashes")
#: The option of doing as plain play does. Pages have none, as every page on offer gets a rank.
PLAINLY = ""

#: A topic, and the options that the party had at one time.
Decision = tuple[Topic, frozenset[str]]
Rankings = Mapping[Topic, Sequence[str]]

WHEN_TO_HEAL: Decision = HEALING, frozenset({PLAINLY, "0", "30", "50", "75"})
WHEN_TO_CLASH: Decision = CLASHES, frozenset({PLAINLY, "all", "none"})


def about_clock(name: str) -> Decision:
    return Topic("clock", name), frozenset({PLAINLY, "rush", "ignore"})


def plan_from(rankings: Rankings) -> PartyPlan:
    best = {topic: ranking[0] for topic, ranking in sorted(rankings.items()) if ranking}
    clocks = {topic.subject: choice for topic, choice in best.items() if topic.kind == "clock"}
    return PartyPlan(
        targets=tuple(takewhile(lambda kind: kind != PLAINLY, rankings.get(TARGETS, ()))),
        pages=tuple(rankings.get(PAGES, ())),
        ego_pages=tuple(rankings.get(EGO_PAGES, ())),
        heals_below=int(best[HEALING]) if best.get(HEALING) else None,
        rushed_clocks=tuple(name for name, choice in clocks.items() if choice == "rush"),
        ignored_clocks=tuple(name for name, choice in clocks.items() if choice == "ignore"),
        clashes_with=best.get(CLASHES) or PLAIN.clashes_with,
    )
