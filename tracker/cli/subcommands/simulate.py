from pathlib import Path

import click

from tracker.analysis.assessment import RATE, Assessment
from tracker.analysis.loading import fight_in
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import MAX_FIGHTS, Simulator
from tracker.analysis.summary import summary
from tracker.analysis.wording import percent
from tracker.cli.long_runs import any_seed, ctrl_c, jobs_option, status_line
from tracker.cli.options import (
    FILE,
    campaign_option,
    chosen_campaign,
    json_option,
    print_json,
    rule_option,
    seed_option,
    warn,
)
from tracker.cli.simulation_report import report
from tracker.storage.files import refuse


@click.command("simulate")
@click.argument("file", type=FILE)
@click.option(
    "--fights",
    type=click.IntRange(1, MAX_FIGHTS),
    metavar="N",
    help=f"How many times to play it each way. By default {RATE.most:,}, or fewer of a long fight.",
)
@seed_option
@jobs_option
@click.option("--no-plan", is_flag=True, help="Play the party plainly only.")
@rule_option
@json_option
@campaign_option
def command(
    file: Path,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    no_plan: bool,
    rules: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play an encounter many times, or a save from where it stands, and say how hard it is.

    The party plays plainly, and then with the best plan that the app can find by playing.
    Ctrl+C stops, and gives the result so far. No file is changed.
    """
    battle, warnings = fight_in(file, chosen_campaign(), rules)
    warn(warnings)
    if battle.fight.camp:
        raise refuse(file, "This is a party between fights. Simulate an encounter that brings it in.")
    if battle.fight.result:
        raise refuse(file, "The fight is over, so there is nothing to play. `undo` takes its end back.")
    assessment = Assessment(Simulator(battle, any_seed() if seed is None else seed))
    with ctrl_c() as pressed:
        with Runner(jobs, pressed) as runner, status_line() as show:
            for _ in assessment.play(runner, fights, with_plan=not no_plan):
                show(_progress(assessment))
        if as_json:
            print_json(summary(assessment))
        elif assessment.plain.fights:
            click.echo(report(assessment))
        else:
            click.echo("Stopped before any fight had ended.")


def _progress(assessment: Assessment) -> str:
    if assessment.stage == "search":
        return f"Looking for a plan: fight {assessment.searched}/{assessment.search_fights}"
    how, tally = ("With a plan", assessment.planned) if assessment.planned else ("Plainly", assessment.plain)
    return f"{how}: fight {tally.fights}/{assessment.fights}, the party wins {percent(tally.win_rate)}"
