"""Makes the pictures in docs/images/ by playing the real app.

python -m tests.screenshots
"""

import asyncio
from pathlib import Path

from tests.stress.scratch import scratch_campaign
from tests.support import ROOT
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.screens.opening import fight_page

#: The encounter, its seed, the screen's size and the keys. A newline is Enter.
SHOTS = {
    "clash": ("the_last_train", 3, (120, 36), " :auto all\n>11:auto all\n   "),
    "hand": ("closing_time", 3, (120, 34), " e"),
    "small": ("the_recital", 3, (80, 24), " e2\n"),
    "percent": ("ambush_at_the_weir", 2, (100, 28), " e 1\n"),
    "zones": ("the_ninth_lock", 3, (120, 34), " ea\nea"),
}


async def shoot(campaign, encounter, seed, size, keys):
    app = TrackerApp(campaign, fight_page(Table.open(Path(encounter), campaign, seed)))
    async with app.run_test(size=size) as pilot:
        await pilot.press(*({" ": "space", "\n": "enter"}.get(key, key) for key in keys))
        await pilot.pause(1)  # for the odds
        picture = app.export_screenshot(simplify=True)
    app.close_pages()
    return picture


if __name__ == "__main__":
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    for name, shot in SHOTS.items():
        with scratch_campaign() as folder:
            (ROOT / "docs" / "images" / f"{name}.svg").write_text(asyncio.run(shoot(folder, *shot)), "utf-8")
