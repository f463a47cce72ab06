"""The command line. Each file in `subcommands/` is one, imported only when it is called."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import subcommands
from tracker.cli.options import FILE, campaign_option
from tracker.cli.serving import chosen_serving, serve_options
from tracker.engine.core.errors import TrackerError
from tracker.engine.core.words import nearest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in iter_modules(subcommands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in iter_modules(subcommands.__path__):
            if module.name.rstrip("_") == cmd_name:
                command: click.Command = import_module(f"{subcommands.__name__}.{module.name}").command
                return command
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A first word that is no subcommand is a file to open."""
        names = self.list_commands(ctx)
        if args[0] not in names:
            if args[1:] and not args[1].startswith("-") and not ctx.resilient_parsing:
                guess = nearest(args[0], names)
                ctx.fail(f"There is no command {args[0]!r}." + (f" Did you mean {guess!r}?" if guess else ""))
            args = ["open", *args]
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """The first word may be a file, which the shell completes once no subcommand fits."""
        found = super().shell_complete(ctx, incomplete)
        return found or FILE.shell_complete(ctx, click.Argument(["file"]), incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TrackerError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(
    cls=Subcommands,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@campaign_option
@serve_options
@click.version_option(package_name="battle-tracker")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A combat tracker for game masters. With no FILE or COMMAND, it opens the start screen."""
    if any(chosen_serving()) and ctx.invoked_subcommand not in (None, "open", "run"):
        ctx.fail("--serve and --listen go with a fight to open, or with `run`.")
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module(f"{subcommands.__name__}.open").command)


def main() -> None:
    # A frame or a simulated fight makes thousands of objects, and next to none of them are in cycles.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor need any be looked for on the way out
    # Or pydantic would search every installed package for plugins, and show them the GM's files.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # A pipe on Windows would otherwise use a code page that lacks × and →.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A closed terminal ends it as an error would, so that saves are closed. nohup still has its way.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda number, _: sys.exit(128 + number))
    cli(prog_name="battle-tracker")
