"""An assessment and its plan, in words."""

from tracker.analysis.assessment import Assessment
from tracker.analysis.difficulty import STALEMATE, grade
from tracker.analysis.tally import Tally
from tracker.analysis.wording import between, percent
from tracker.engine.core.plan import PLAIN, PartyPlan
from tracker.engine.core.words import counted

NO_PLAN = "none was found that beats plain play"
_CLASHES = {"all": "meet every attack", "none": "leave attacks unanswered"}


def better_planned(assessment: Assessment) -> Tally | None:
    """The fights with a plan, if they went better."""
    planned = assessment.planned
    return planned if planned and planned.win_rate > assessment.plain.win_rate else None


def grade_range(assessment: Assessment) -> str:
    """`Hard`, or `Hard to Easy`."""
    tallies = assessment.plain, better_planned(assessment) or assessment.plain
    return " to ".join(dict.fromkeys(map(grade, tallies)))


def headline(assessment: Assessment) -> str:
    """`Hard to Easy: 57% played plainly, 91% with a plan: the Bride first`."""
    plain, planned, word = assessment.plain, assessment.planned, grade_range(assessment)
    if word == STALEMATE:
        return f"{word}: {percent(plain.per_fight(plain.endings['endless']))} of fights never end"
    if not (assessment.plan and planned and planned.fights):
        return f"{word}: the party wins {outlook(plain)}"
    if assessment.plan == PLAIN:
        return f"{word}: the party wins {percent(plain.win_rate)}, with a plan or without"
    rates = f"{word}: {percent(plain.win_rate)} played plainly, {percent(planned.win_rate)} with a plan"
    return f"{rates}: {plan_parts(assessment.plan, brief=True)[0]}" if better_planned(assessment) else rates


def outlook(tally: Tally) -> str:
    """`55% (48–62%), in about 6 rounds`."""
    wins = f"{percent(tally.win_rate)} ({between(*tally.win_interval)})"
    return f"{wins}, in about {counted(round(tally.mean_rounds), 'round')}"


def plan_text(plan: PartyPlan) -> str:
    return "; ".join(plan_parts(plan)) or NO_PLAN


def plan_parts(plan: PartyPlan, brief: bool = False) -> list[str]:
    """What matters most to a table comes first. If `brief`, a ranking gives only its head."""
    most = 1 if brief else None
    parts = []
    if targets := plan.targets[:most]:
        parts.append(", then ".join([f"{targets[0]} first", *targets[1:]]))
    parts += [f"go for the clock {name}" for name in plan.rushed_clocks]
    parts += [f"leave the clock {name} alone" for name in plan.ignored_clocks]
    if plan.heals_below is not None:
        parts.append(f"heal whoever is below {plan.heals_below}% HP" if plan.heals_below else "do not heal")
    if plan.clashes_with in _CLASHES:
        parts.append(_CLASHES[plan.clashes_with])
    for noun, pages in (("page", plan.pages), ("E.G.O. page", plan.ego_pages)):
        if pages:
            parts.append(
                f"pick the {noun} {pages[0]}" if brief else f"{noun}s, best first: {', '.join(pages)}"
            )
    return parts
