"""What the first frame may load. Imports are watched in a fresh process, as this one has them all."""

import json
import subprocess
import sys

import pytest

from tests.support import ROOT, shipped_encounters, shipped_only
from tracker.engine.effects.grammar.cursor import Cursor
from tracker.engine.effects.reading import read_from
from tracker.engine.systems import NAMES
from tracker.table import Table

#: As `open` does, with no terminal. Prints the modules that were loaded once the first frame is drawn.
FIRST_FRAME = """
import json, sys
from pathlib import Path
import tracker.cli
from tracker.storage.campaign import Campaign
from tracker.ui.launch import TrackerApp

campaign = Campaign(Path(sys.argv[1]))
if sys.argv[2:]:
    from tracker.table import Table
    from tracker.ui.screens.opening import fight_page
    page = fight_page(Table.open(Path(sys.argv[2]), campaign))
else:
    from tracker.ui.screens.start import StartPage
    page = StartPage()
app = TrackerApp(campaign, page)
assert page.draw(120, 36)
print(json.dumps([name + "." for name in sys.modules]))
app.close_pages()
"""
TAGS = """
import json, sys
from tracker.engine.core.agenda import Task
from tracker.engine.core.narrator import Event
from tracker.engine.systems import system_named

system = system_named(sys.argv[1])
known = {*Task.family, *Event.family}
system.load_commands()
print(json.dumps(sorted({*Task.family, *Event.family} - known)))
"""
NEVER = (
    "aiohttp",
    "chardet",
    "jinja2",
    "markdown_it",
    "multiprocessing",
    "openpyxl",
    "segno",
    "textual.widgets._text_area",
    "tracker.analysis",
    "tracker.importers",
    "tracker.ui.importing",
    "tracker.ui.prepare",
    "tracker.web",
)


def run(script, *arguments):
    return json.loads(subprocess.check_output([sys.executable, "-c", script, *arguments], cwd=ROOT))


def among(loaded, packages):
    return [name for name in loaded if name.startswith(tuple(f"{package}." for package in packages))]


@pytest.mark.parametrize("system", NAMES)
def test_a_fight_is_drawn_with_no_commands_no_tools_and_no_other_system(campaign, system):
    loaded = run(FIRST_FRAME, campaign.folder, shipped_encounters(system)[0])
    others = [f"tracker.{layer}.{name}" for layer in ("engine", "ui") for name in NAMES if name != system]
    commands = [
        f"tracker.engine.{name}.{part}" for name in ("core", system) for part in ("commands", "settings")
    ]
    assert among(loaded, [f"tracker.ui.{system}"])
    assert among(loaded, [*NEVER, *others, *commands]) == []


def test_the_start_screen_is_drawn_with_no_system_and_no_battle(campaign):
    loaded = run(FIRST_FRAME, campaign.folder)
    systems = [f"tracker.engine.{name}" for name in (*NAMES, "effects", "core.battle")]
    assert among(loaded, [*NEVER, *systems, "tracker.ui.fight"]) == []


@pytest.mark.parametrize("system", NAMES)
def test_a_save_is_read_before_the_commands_load_so_they_bring_no_task_or_event(system):
    assert run(TAGS, system) == []


@pytest.mark.parametrize(("system", "most"), [("clash", 160), ("percent", 230), ("zones", 180)])
def test_a_plain_sentence_tries_few_rules(system, most):
    """A fight reads all its sentences first. If this fails, give new rules their words with `rule_with`."""
    lexicon = Table.open(shipped_encounters(system)[0], shipped_only()).battle.content.lexicon
    cursor = Cursor("[Round Start] Recover 2 HP", lexicon, "passive")
    assert read_from(cursor, cursor.text).automatic
    assert cursor.steps <= most
