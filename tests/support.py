"""Ways to get a fight going in a test."""

import json
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from textwrap import dedent

from tracker.engine.core.command import perform
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import Refusal
from tracker.engine.core.snapshot import copy, freeze
from tracker.storage.campaign import SHIPPED, Campaign
from tracker.table import Table

ROOT = Path(__file__).parents[1]


@cache
def shipped_only():
    """A campaign with nothing of its own. Nothing may be saved in it."""
    return Campaign(ROOT / "tests" / "no-such-campaign")


def table_for(text, seed=1):
    """An encounter, written as TOML, open in memory over the shipped content."""
    return Table.start(Source("encounter.toml", tomllib.loads(dedent(text))), shipped_only(), seed)


def shipped_encounters(system="*"):
    return sorted(SHIPPED.glob(f"{system}/encounters/*.toml"))


def snapshot(battle):
    """The whole state, to be compared. TOML puts tables last, so the order of keys must not count."""
    return json.loads(freeze(battle))


def sensible_line(battle, step="next"):
    """The command that moves any fight on, with the app choosing for both sides."""
    fight, up = battle.fight, battle.active()
    if fight.question:
        return "pick 1"
    trial = copy(battle)
    with suppress(Refusal):
        perform(trial, f"auto {up.letter}" if up else "")
        if freeze(trial) != freeze(battle):
            return f"auto {up.letter}"
    return step
