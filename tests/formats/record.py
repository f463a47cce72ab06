"""Writes the folder of the present format, until it is released: `python -m tests.formats.record`."""

import json
import shutil
from pathlib import Path

from tracker.storage import history, migrations
from tracker.storage.campaign import Campaign
from tracker.table import Table

VERSION = max(migrations.FORMAT, history.FORMAT)
HERE = Path(__file__).parent


def main():
    """Plays the last format's campaign on, so that its histories have steps of both, and a branch."""
    folder = HERE / f"v{VERSION}"
    shutil.rmtree(folder, ignore_errors=True)
    campaign = Campaign(shutil.copytree(HERE / f"v{VERSION - 1}", folder))
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for name in expected:
        with Table.open(campaign.saves / name, campaign) as table:
            table.do("note Left behind")
            table.do("undo")
            table.do("note Kept")
            expected[name] = table.state()
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
    for lock in folder.rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
