"""What `simulate` prints for a person to read."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

import click

from tracker.analysis.assessment import Assessment
from tracker.analysis.simulator import MAX_ROUNDS, MAX_STALE_ROUNDS
from tracker.analysis.summary import summary
from tracker.analysis.verdict import headline, outlook, plan_parts
from tracker.analysis.wording import percent
from tracker.cli.columns import columns
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.words import shorten

Summary = dict[str, Any]
WIDTH = 80
BAR_CELLS = 40
MAX_BARS = 14
CARDS_A_SIDE = 5
MAX_REMINDERS = 5


def report(assessment: Assessment) -> str:
    result = summary(assessment)
    parts = [_verdict(assessment, result), _plan(assessment)]
    parts += [part(result) for part in (_rounds, _fighters, _cards, _reminders)]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _verdict(assessment: Assessment, result: Summary) -> Iterator[str]:
    cut = ", stopped early" if result["interrupted"] else ""
    yield f"{result['name']}: {_many(result['fights'], 'fight')} with seed {result['seed']}{cut}"
    yield from (click.style(line, bold=True) for line in wrap(f"{headline(assessment)}.", WIDTH))
    if assessment.planned:
        yield f"Played plainly, it wins {outlook(assessment.plain)}."
    draws = f", with {_many(result['draws'], 'draw')}" if result["draws"] else ""
    yield f"The party won {result['party_wins']:,} and the enemies {result['enemy_wins']:,}{draws}."
    if result["endless"]:
        why = f"nobody lost ground for {MAX_STALE_ROUNDS} rounds, or {MAX_ROUNDS} had passed"
        yield f"Stopped {_many(result['endless'], 'endless fight')}: {why}."


def _plan(assessment: Assessment) -> Iterator[str]:
    plan, planned = assessment.plan, assessment.planned
    if not (plan and planned and planned.fights and assessment.searched):
        return
    searched = _many(assessment.searched, "other fight")
    if not (parts := plan_parts(plan)):
        yield f"No plan that was tried in {searched} clearly beat plain play."
        return
    yield f"With a plan, it wins {outlook(planned)}."
    yield f"The plan was found in {searched}:"
    yield from plan_lines(parts)
    yield "All that follows is of plain play."


def plan_lines(parts: list[str]) -> Iterator[str]:
    for part in parts:
        yield from wrap(
            f"{part[0].upper()}{part[1:]}.", WIDTH, initial_indent="  - ", subsequent_indent="    "
        )


def _rounds(result: Summary) -> Iterator[str]:
    rounds = {int(number): count for number, count in result["rounds"].items()}
    if not rounds:
        return
    first, last = min(rounds), max(rounds)
    step = (last - first) // MAX_BARS + 1
    bars = Counter(dict.fromkeys(range(first, last + 1, step), 0))
    for number, count in rounds.items():
        bars[number - (number - first) % step] += count
    rows = [
        (
            f"{low}–{low + step - 1}" if step > 1 else str(low),
            percent(count / result["fights"]).rjust(6),
            "█" * round(BAR_CELLS * count / max(bars.values())) or ("▏" if count else ""),
        )
        for low, count in bars.items()
    ]
    yield from columns(("Ends in round", "Fights", ""), rows, words=3)


def _fighters(result: Summary) -> Iterator[str]:
    rows = [
        (
            shorten(one["name"], 36),
            side,
            percent(one["fall_rate"]),
            f"{one['damage_dealt']:.1f}",
            f"{one['damage_taken']:.1f}",
        )
        for side in SIDES
        for one in result["fighters"]
        if one["side"] == side
    ]
    return columns(("Fighter", "Side", "Falls", "Deals", "Takes"), rows, words=2)


def _cards(result: Summary) -> Iterator[str]:
    rows = []
    for side in SIDES:
        for one in [one for one in result["cards"] if one["side"] == side and one["damage"]][:CARDS_A_SIDE]:
            uses = (f"{one['uses']:.1f}", f"{one['damage'] / one['uses']:.1f}") if one["uses"] else ("", "")
            rows.append((shorten(one["name"], 36), side, f"{one['damage']:.1f}", *uses))
    if rows:
        yield from columns(("Did the most", "Side", "Damage", "Uses", "Each use"), rows, words=2)
        yield "Damage and uses are for one fight, on average."


def _reminders(result: Summary) -> Iterator[str]:
    if not (sentences := result["sentences_ignored"]):
        yield "No sentences were ignored: the app applied them all."
        return
    yield f"{_many(len(sentences), 'sentence')} ignored, which a GM would apply by hand."
    yield f"Ignored {_many(result['reminders_ignored'], 'reminder')} of them in all:"
    times = dict.fromkeys(sentences, 0) | {one["text"]: one["times"] for one in result["reminders"]}
    for text in sorted(times, key=times.__getitem__, reverse=True)[:MAX_REMINDERS]:
        yield f"{times[text]:>9,} × {shorten(text, 66)}"
    if more := sentences[MAX_REMINDERS:]:
        yield f"  …and {_many(len(more), 'other sentence')}. --json lists them all."
