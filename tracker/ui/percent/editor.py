"""What this system adds to the builder and the editor: its quick enemy."""

from typing import Any

from pydantic import Field

from tracker.engine.core.content.fields import Name, Positive
from tracker.engine.core.content.models import Model
from tracker.engine.percent.content.fields import QuickLine
from tracker.ui.prepare.system_editor import SystemEditor


class QuickEnemy(Model):
    name: Name = Field("", description="What it is called. Several are numbered.")
    hp: Positive = Field(description="Maximum HP. A dog has about 30, a soldier 60.")
    attack: QuickLine = Field(
        description='Its damage, then any type and modifier to hit: "12", "12 fire +3".'
    )


class PercentEditor(SystemEditor):
    about = "Skill rolls to hit and to dodge, and damage as a percentage of a stat, less percentage defenses."
    quick = QuickEnemy
    usual = (
        "name",
        "hp",
        "stats",
        "weapon",
        "spares",
        "armor",
        "skills",
        "abilities",
        "passives",
        "description",
    )

    def quick_enemy(self, written: dict[str, Any], own_id: str) -> tuple[dict[str, Any], dict[str, Any]]:
        return written, {}


EDITOR = PercentEditor()
