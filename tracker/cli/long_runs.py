"""What `simulate` and `tune` share: their seed, their processes, their progress and Ctrl+C."""

import secrets
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

import click

from tracker.analysis.simulator import GiveUp

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="How many processes play. By default, a long run uses every core.",
)


def any_seed() -> int:
    return secrets.randbelow(1_000_000)


@contextmanager
def ctrl_c() -> Iterator[GiveUp]:
    """Turns Ctrl+C into a request, so that no fight is counted by halves."""
    pressed = Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that rewrites one line of standard error, if that is a terminal. "" clears it."""
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr.isatty() and text != shown:
            click.echo(f"\r{text.ljust(len(shown))}\r", err=True, nl=False)
            shown = text

    try:
        yield show
    finally:
        show("")
