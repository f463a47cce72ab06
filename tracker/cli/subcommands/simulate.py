import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import click

from tracker.analysis.difficulty import Difficulty
from tracker.analysis.loading import fight_in
from tracker.analysis.runs import run
from tracker.analysis.simulator import MAX_FIGHTS, GiveUp, Simulator
from tracker.analysis.summary import summary
from tracker.analysis.tally import Tally
from tracker.analysis.wording import percent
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
    default=1000,
    show_default=True,
    metavar="N",
    help="How many times to play it.",
)
@seed_option
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="How many processes play. By default, a long run uses every core.",
)
@rule_option
@json_option
@campaign_option
def command(
    file: Path, fights: int, seed: int | None, jobs: int | None, rules: tuple[str, ...], as_json: bool
) -> None:
    """Play an encounter many times, or a save from where it stands, and say how hard it is.

    Both sides choose for themselves. Ctrl+C stops, and gives the result so far. No file is changed.
    """
    battle, warnings = fight_in(file, chosen_campaign(), rules)
    warn(warnings)
    if battle.fight.camp:
        raise refuse(file, "This is a party between fights. Simulate an encounter that brings it in.")
    if battle.fight.result:
        raise refuse(file, "The fight is over, so there is nothing to play. `undo` takes its end back.")
    simulator = Simulator(battle, secrets.randbelow(1_000_000) if seed is None else seed)
    with _ctrl_c() as pressed:
        tally = _play(simulator, fights, jobs, pressed)
        result = summary(simulator, tally, fights)
        if as_json:
            print_json(result)
        elif tally.fights:
            click.echo(report(result, Difficulty(tally).words()))
        else:
            click.echo("Stopped before any fight had ended.")


def _play(simulator: Simulator, fights: int, jobs: int | None, give_up: GiveUp) -> Tally:
    tally = Tally()
    with click.progressbar(
        range(fights),
        label="Fights",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        show_pos=True,
        item_show_func=lambda _: f"the party wins {percent(tally.win_rate)}" if tally.fights else None,
        bar_template="%(label)s %(bar)s %(info)s",
        fill_char="━",
        empty_char="─",
        width=20,
    ) as bar:
        for batch in run(simulator, fights, jobs, give_up):
            tally += batch
            bar.update(batch.fights)
    return tally


@contextmanager
def _ctrl_c() -> Iterator[GiveUp]:
    """Turns Ctrl+C into a request, so that no fight is counted by halves."""
    pressed = Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)
