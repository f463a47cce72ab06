from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import Any

import click
import tomli_w

from tracker.analysis.runs import Runner
from tracker.analysis.tuning import outcome
from tracker.analysis.tuning.scaling import Scaler
from tracker.analysis.tuning.tuner import Tuner, win_rate_from
from tracker.analysis.verdict import plan_parts
from tracker.cli.columns import columns
from tracker.cli.long_runs import any_seed, ctrl_c, jobs_option, status_line
from tracker.cli.options import (
    FILE,
    campaign_option,
    chosen_campaign,
    json_option,
    print_json,
    seed_option,
    warn,
)
from tracker.cli.simulation_report import WIDTH, plan_lines
from tracker.engine.core.words import counted, plain, shorten, title
from tracker.storage.encounters import read_encounter
from tracker.storage.files import read_source, refuse, replace
from tracker.storage.parties import read_sheet
from tracker.storage.saves import is_save


@click.command("tune")
@click.argument("file", type=FILE)
@click.option("--win", required=True, metavar="PERCENT", help="How often the party is to win.")
@click.option(
    "--play",
    type=click.Choice(["planned", "plain"], case_sensitive=False),
    default="planned",
    show_default=True,
    help="How the party plays when it wins that often.",
)
@click.option("--only", metavar="FIGHTER", help="Scale this enemy alone, with its later phases.")
@seed_option
@jobs_option
@click.option("--out", type=FILE, metavar="PATH", help="Write the tuned encounter to this new file.")
@json_option
@campaign_option
def command(
    file: Path,
    win: str,
    play: str,
    only: str | None,
    seed: int | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find the enemies' HP at which the party wins an encounter as often as you want.

    It scales them in every wave and phase. No file of yours is changed.
    """
    target, campaign = win_rate_from(win), chosen_campaign()
    source = read_source(path := campaign.locate(file))
    if is_save(source):
        raise refuse(file, "This is a saved fight. Tune the encounter that it was started from.")
    if out:
        _must_be_new(out)
    prepared = read_encounter(source, campaign)
    warn(prepared.warnings)
    system = prepared.system
    carryover = read_sheet(campaign, system, prepared.encounter.party, prepared.content)[0]
    scaler = Scaler(system, source, campaign.library(system), carryover, only)
    tuner = Tuner(scaler, target, play == "planned", any_seed() if seed is None else seed)
    with ctrl_c() as pressed, Runner(jobs, pressed) as runner, status_line() as show:
        for _ in tuner.play(runner):
            show(outcome.progress(tuner))
    name = prepared.encounter.name or plain(title(path.stem))
    written = out if tuner.reached else None
    if written:
        _write(written, outcome.tuned_copy(tuner, name))
    result = {"name": name, **outcome.summary(tuner), "out": str(written) if written else None}
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(_report(tuner, result)) if tuner.done else "Stopped. Nothing was written.")
    warn(filter(None, [result["warning"]]))


def _must_be_new(out: Path) -> None:
    if out.exists():
        raise refuse(out, "It exists already, and is never written over. Choose another name.")


def _write(out: Path, written: dict[str, Any]) -> None:
    _must_be_new(out)
    try:
        replace(out, tomli_w.dumps(written, multiline_strings=True))
    except OSError as error:
        raise refuse(out, f"It cannot be written: {error.strerror or error}.") from None


def _report(tuner: Tuner, result: dict[str, Any]) -> Iterator[str]:
    yield f"{result['name']}: {tuner.fights:,} fights with seed {tuner.seed}"
    yield from (click.style(line, bold=True) for line in wrap(outcome.headline(tuner), WIDTH))
    if parts := plan_parts(tuner.plan):
        yield "The plan:"
        yield from plan_lines(parts)
    rows = [(shorten(one["name"], 50), str(one["was"]), str(one["hp"])) for one in result["enemies"]]
    yield from ("", *columns(("Enemy", "HP was", "HP"), rows), "")
    for one in result["sentences"]:
        yield from wrap(f"Now reads: {one['text']}", WIDTH, subsequent_indent="  ")
    ignored = len(result["sentences_ignored"])
    yield f"{counted(ignored, 'sentence') if ignored else 'No sentences'} ignored."
    if result["out"]:
        yield f"Wrote {plain(result['out'])}."
    else:
        yield "Nothing was written." + (" --out PATH writes the tuned encounter." if tuner.reached else "")
