import sys
from collections.abc import Callable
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
from tracker.cli.serving import chosen_serving, serve_options, served
from tracker.engine.core.command import split
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_LINE_LENGTH
from tracker.engine.core.narrator import text_of
from tracker.engine.core.words import shorten
from tracker.table import Table


@click.command("run")
@click.argument("file", type=FILE)
@seed_option
@click.option("--save", type=FILE, metavar="PATH", help="Save the fight in this new file.")
@json_option
@click.option(
    "--as", "who", metavar="WHO", help="With --json, print what `players` know, or one party fighter's seat."
)
@serve_options
@campaign_option
def command(file: Path, seed: int | None, save: Path | None, as_json: bool, who: str | None) -> None:
    """Play typed commands from standard input, with no screen.

    A save is continued in place. An encounter is never written to.
    """
    if who is not None and not as_json:
        raise click.UsageError("--as goes with --json. For the players' log, use `log SAVE --players`.")
    serve, listen = chosen_serving()
    if listen and not serve:
        raise click.UsageError("--listen goes with --serve.")
    with open_fight(file, seed=seed, save=save, campaign=campaign_folder()) as fight:
        if not serve:
            play_input(fight, as_json, who)
            return
        table = fight._table
        warn(fight.warnings())
        with served(table, listen, moved=lambda: _tell(fight, _last_lines(table), as_json)) as server:
            _apply_input(lambda line: server.call(lambda: _tell(fight, fight.apply(line), as_json)))
        _print_state(fight, as_json, who)


def play_input(fight: Fight, as_json: bool, who: str | None = None) -> None:
    warn(fight.warnings())
    _apply_input(lambda line: _tell(fight, fight.apply(line), as_json))
    _print_state(fight, as_json, who)


def _apply_input(apply: Callable[[str], None]) -> None:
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
            if split(line):
                apply(line)
        except Refusal as refusal:
            raise Refusal(f"line {number} ({shorten(line)}): {refusal}") from None


def _last_lines(table: Table) -> list[str]:
    return [text_of(line) for line in table.battle.narrator().lines(next(table.steps_back()).events)]


def _tell(fight: Fight, lines: list[str], as_json: bool) -> None:
    if lines and not as_json:
        click.echo("\n".join(lines))
    warn(fight.warnings())


def _print_state(fight: Fight, as_json: bool, who: str | None) -> None:
    if as_json:
        print_json(fight.state() if who is None else fight.state_as(who))
