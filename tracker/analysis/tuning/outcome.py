"""What a tuning came to: in words, as plain data, and as a file."""

from typing import Any

from tracker.analysis.assessment import ignored_sentences
from tracker.analysis.tuning.tuner import TOLERANCE, Tuner
from tracker.analysis.verdict import plan_text
from tracker.analysis.wording import percent
from tracker.engine.core.content.linker import overlay
from tracker.engine.core.limits import MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from tracker.engine.core.words import match

#: Rates that are further apart than this get a warning.
WIDE_GAP = 0.2
_TUNED, _TUNED_TO = " (tuned)", "Tuned so that the party wins about "


def how_played(planned: bool) -> str:
    return "with a plan" if planned else "played plainly"


def progress(tuner: Tuner) -> str:
    probe = tuner.probe
    if probe and probe.tally.fights:
        doing = f"with HP × {probe.scale:g}, the party wins {percent(probe.tally.win_rate)}"
    else:
        doing = "looking for a plan" if tuner.fights else "beginning"
    return f"Tuning, fight {tuner.fights:,}: {doing}"


def headline(tuner: Tuner) -> str:
    rates = f"{percent(tuner.plain.win_rate)} played plainly, {percent(tuner.planned.win_rate)} with a plan"
    if tuner.reached:
        return f"With HP × {tuner.scale:g}, the party wins {rates}."
    tally = tuner.aimed
    if tally.per_fight(tally.endings["endless"]) > TOLERANCE:
        why = "with more HP, the fights never end"
    elif tuner.at_a_limit:
        why = "HP alone does not decide this fight"
    else:
        why = "the rate jumps past it"
    goal = f"{percent(tuner.target)} {how_played(tuner.with_plan)}"
    return f"{goal} is out of reach: {why}. The nearest is HP × {tuner.scale:g}, for {rates}."


def warning(tuner: Tuner) -> str | None:
    gap = abs(tuner.planned.win_rate - tuner.plain.win_rate)
    if not tuner.done or round(gap, 6) <= WIDE_GAP:
        return None
    return f"The two rates are {round(100 * gap)} points apart, so much depends on how your players play."


def summary(tuner: Tuner) -> dict[str, Any]:
    scaler, done = tuner.scaler, tuner.done
    battle = scaler.open(scaler.at(tuner.scale))
    return {
        "reached": tuner.reached,
        "interrupted": not done,
        "target": tuner.target,
        "play": "planned" if tuner.with_plan else "plain",
        "seed": tuner.seed,
        "fights": tuner.fights,
        "hp_scale": tuner.scale,
        "party_win_rate": tuner.plain.win_rate if done else None,
        "party_win_interval": list(tuner.plain.win_interval) if done else None,
        "planned_win_rate": tuner.planned.win_rate if done else None,
        "planned_win_interval": list(tuner.planned.win_interval) if done else None,
        "plan": plan_text(tuner.plan) if done else None,
        "warning": warning(tuner),
        "enemies": [change._asdict() for change in scaler.changes(tuner.scale)],
        "sentences": [{"was": old, "text": new} for old, new in scaler.sentences(tuner.scale).items()],
        "sentences_ignored": ignored_sentences(battle.content, tuner.plain),
    }


def tuned_copy(tuner: Tuner, name: str) -> dict[str, Any]:
    """It has a name of its own, so that the original is still found by its name."""
    written = tuner.scaler.at(tuner.scale)
    note = f"{_TUNED_TO}{percent(tuner.target)} {how_played(tuner.with_plan)}."
    described = str(written.get(match("description", written) or "", "")).splitlines()
    lines = [note, *(line for line in described if not line.startswith(_TUNED_TO))]
    name = name.removesuffix(_TUNED)[: MAX_NAME_LENGTH - len(_TUNED)] + _TUNED
    heading = {"name": name, "description": "\n".join(lines)[:MAX_NOTES_LENGTH]}
    return heading | overlay(written, heading)
