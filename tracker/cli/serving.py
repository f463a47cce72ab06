"""`--serve` and `--listen`, and serving beside `run`. The server is imported only when it is asked for."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from tracker.table import Table
    from tracker.web.addresses import Listen
    from tracker.web.background import BackgroundServer

F = TypeVar("F", bound=Callable[..., object])


def _remember_serve(ctx: click.Context, _: click.Parameter, serve: bool) -> None:
    if serve:
        ctx.meta["serve"] = True


def _remember_listen(ctx: click.Context, _: click.Parameter, text: str | None) -> None:
    if text is None:
        return
    from tracker.web.addresses import Listen

    found = re.fullmatch(r"(?:\[(.+)\]|([^\s:]+)):([0-9]{1,5})", text.strip())
    if not found or int(found[3]) > 65535:
        raise click.BadParameter("Write an address and a port, as in 0.0.0.0:8420. Port 0 is any free one.")
    ctx.meta["listen"] = Listen(found[1] or found[2], int(found[3]))


def serve_options(command: F) -> F:
    """They are taken before the subcommand or after it."""
    listen = click.option(
        "--listen",
        metavar="ADDRESS:PORT",
        callback=_remember_listen,
        expose_value=False,
        help="Where the table listens once it is open; 0.0.0.0:8420 by default. Port 0 is any free one.",
    )
    serve = click.option(
        "--serve",
        is_flag=True,
        callback=_remember_serve,
        expose_value=False,
        help="Open the table to the players' browsers.",
    )
    return serve(listen(command))


def chosen_serving() -> "tuple[bool, Listen | None]":
    meta = click.get_current_context().meta
    return meta.get("serve", False), meta.get("listen")


@contextmanager
def served(
    table: "Table", listen: "Listen | None", moved: Callable[[], None]
) -> "Iterator[BackgroundServer]":
    """`moved` is called after each move from a seat."""
    from tracker.web.background import BackgroundServer
    from tracker.web.room import Room

    room = Room(table.campaign, lambda: table)
    with BackgroundServer(room, listen, moved) as background:
        address, port = background.server.addresses()[0], background.server.port
        click.echo(f"Players join at {address.url(port, room.seating.join)}", err=True)
        click.echo(f"The table screen is at {address.url(port, room.seating.screen)}", err=True)
        yield background
