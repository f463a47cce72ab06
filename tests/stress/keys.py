"""Random keys, clicks and resizes through the real app and its event loop.

python -m tests.stress.keys [EVENTS FOR EACH SYSTEM] [FIRST SEED]
"""

import asyncio
import random
import string
import sys
from collections import Counter

from textual import events
from textual.geometry import Size

from tests.stress.scratch import scratch_campaign
from tests.support import shipped_encounters
from tracker.engine.systems import NAMES
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.fight.page import FightPage
from tracker.ui.importing.page import ImportPage
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.text import width_of
from tracker.ui.screens.opening import fight_page

A_SITTING = 500
NAMED = ["up", "down", "left", "right", "tab", "shift+tab", "backspace", "delete", "home", "end", "pageup"]
NAMED += ["pagedown", *(f"ctrl+{letter}" for letter in "noprstuxyz")]
KEYS = [*string.ascii_letters, *string.punctuation, *"é비", *NAMED * 2, *"1234567890" * 2, *"12abcde" * 4]
KEYS += ["space"] * 25 + ["enter"] * 35 + ["escape"] * 10 + ["down"] * 6
SIZES = [(80, 24)] * 3 + [(120, 36), (200, 50), (100, 30), (60, 18), (30, 8), (250, 24), (80, 70)]
#: Typed at a prompt, these would begin a path outside the campaign.
PATH_KEYS = "/\\~."


class Undying(TrackerApp):
    """Only a crash ends it."""

    def exit(self, *arguments, **keys):
        if self.crash:
            super().exit(*arguments, **keys)


async def sit(campaign, system, seed, count=A_SITTING):
    """Gives how many events each kind of page took."""
    rng, seen = random.Random(seed), Counter()
    table = Table.open(rng.choice(shipped_encounters(system)), campaign, seed)
    app = Undying(campaign, fight_page(table))
    try:
        async with app.run_test(size=(80, 24)):
            # Left to chance, few sittings would find their way to the builder and the editor.
            opening = [[], [], ["ctrl+o", "b", *["down"] * NAMES.index(system), "enter"], ["ctrl+o", "e"]][
                seed % 4
            ]
            for key in opening:
                await _send(app, _key(key))
            for number in range(1, count + 1):
                seen[type(app.page).__name__] += 1
                await _send(app, _any_event(app, rng))
                width, height = max(app.size.width, 40), max(app.size.height, 12)
                assert {width_of(row) for row in app.canvas.lines} == {width}
                assert len(app.canvas.lines) == height
                if number % (count if opening else 100) == 0:
                    await _escape(app)
    finally:
        app.close_pages()
    return seen


def _key(key):
    return events.Key(key, " " if key == "space" else key if len(key) == 1 else None)


def _any_event(app, rng):
    if isinstance(app.page, ImportPage) and not app.page.folder.is_relative_to(app.campaign.folder):
        return _key("escape")
    kind, (width, height) = rng.random(), app.size
    if kind < 0.02:
        size = Size(*rng.choice(SIZES))
        app._driver._size = tuple(size)  # as Pilot.resize_terminal does
        return events.Resize(size, size)
    if kind < 0.15:
        mouse = rng.choice([events.MouseDown] * 6 + [events.MouseScrollDown, events.MouseScrollUp])
        return mouse(None, rng.randrange(width), rng.randrange(height), 0, 0, 1, False, False, False)
    if kind < 0.16:
        return events.Paste(rng.choice(["[bold]x[", "\x1b[31m red", "a\nb", "slash 1-6", "9" * 30]))
    key = rng.choice(KEYS)
    return _key("x" if key in PATH_KEYS and app.page.typing() else key)


async def _send(app, event):
    app.post_message(event)
    for _ in range(2):  # a resize draws on the turn after its own
        handled = asyncio.Event()
        app.call_later(handled.set)
        while not handled.is_set() and not app.crash:
            await asyncio.sleep(0)
    if app.crash:
        raise app.crash


async def _escape(app):
    """Esc leads back to the fight. Where it asks about unsaved work, y throws that away."""
    for _ in range(60):
        page = app.page
        if len(app.pages) == 1 and not (isinstance(page, FightPage) and page.busy):
            return
        await _send(app, _key("y" if isinstance(page, Confirm) and page.title == "Leave" else "escape"))
        if type(page).__name__ == "ProgressPage":
            await asyncio.sleep(0.2)
    raise AssertionError(f"Esc does not leave {type(app.page).__name__}")


def main(count=10_000, first_seed=0):
    for system in NAMES:
        seen = Counter()
        for seed in range(first_seed, first_seed + -(-count // A_SITTING)):
            with scratch_campaign() as campaign:
                try:
                    seen += asyncio.run(sit(campaign, system, seed))
                except BaseException as error:
                    error.add_note(f"{system}, seed {seed}")
                    raise
        print(
            f"{system}: {seen.total():,} events on {len(seen)} kinds of screen; no crash, and Esc left each"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
