import sys
from pathlib import Path

import click

from tracker.api import Fight, open_fight
from tracker.cli.options import (
    FILE,
    campaign_folder,
    campaign_option,
    json_option,
    print_json,
    seed_option,
    warn,
)
from tracker.engine.core.command import split
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_LINE_LENGTH
from tracker.engine.core.words import shorten


@click.command("run")
@click.argument("file", type=FILE)
@seed_option
@click.option("--save", type=FILE, metavar="PATH", help="Save the fight in this new file.")
@json_option
@click.option(
    "--as", "who", metavar="WHO", help="With --json, print what `players` know, or one party fighter's seat."
)
@campaign_option
def command(file: Path, seed: int | None, save: Path | None, as_json: bool, who: str | None) -> None:
    """Play typed commands from standard input, with no screen.

    A save is continued in place. An encounter is never written to.
    """
    if who is not None and not as_json:
        raise click.UsageError("--as goes with --json. For the players' log, use `log SAVE --players`.")
    with open_fight(file, seed=seed, save=save, campaign=campaign_folder()) as fight:
        play_input(fight, as_json, who)


def play_input(fight: Fight, as_json: bool, who: str | None = None) -> None:
    warn(fight.warnings())
    # A character is at most four bytes, so a longer line is refused without being read to its end.
    for number, data in enumerate(iter(lambda: sys.stdin.buffer.readline(4 * MAX_LINE_LENGTH + 8), b""), 1):
        try:
            line = data.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise Refusal(
                f"line {number}: It is not UTF-8 text. Save the commands with UTF-8 as the encoding."
            ) from None
        if line.startswith('"') and line.endswith('"') and line.count('"') == 2:
            line = line[1:-1]  # Command Prompt's echo keeps its quotes
        try:
            told = fight.apply(line) if split(line) else []
        except Refusal as refusal:
            raise Refusal(f"line {number} ({shorten(line)}): {refusal}") from None
        if told and not as_json:
            click.echo("\n".join(told))
        warn(fight.warnings())
    if as_json:
        print_json(fight.state() if who is None else fight.state_as(who))
