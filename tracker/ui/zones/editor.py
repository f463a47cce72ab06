"""What this system adds to the builder and the editor: its quick enemy."""

from typing import Any

from pydantic import Field

from tracker.engine.core.content.fields import Amount, Name, Positive, Whole
from tracker.engine.core.content.models import Model
from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.engine.zones.content.terms import DamageType, Pair, Range
from tracker.ui.prepare.system_editor import SystemEditor

_ATTACK = ("damage", "type", "roll", "range")


class QuickEnemy(Model):
    name: Name = Field("", description="What it is called. Several are numbered.")
    hp: Positive | None = Field(None, description="Maximum HP, if not the 50 of a level 5 soldier.")
    mp: Amount | None = Field(None, description="Maximum MP, if not the 45 of a level 5 soldier.")
    damage: Whole = Field(description="What its attack adds to the High Roll. 5 is usual, and 10 is heavy.")
    type: DamageType = Field("physical", description="The damage's type.")
    roll: Pair = Field("dex+mig", description="The two attributes of its attack's check, each a d8.")
    range: Range = Field("melee", description="Melee takes it to its target's zone.")


class ZonesEditor(SystemEditor):
    about = "Two attribute dice to a check, three zones to stand in, Sealed limbs, Goals and Stress."
    quick = QuickEnemy
    usual = (
        *("name", "identity", "level", "attributes", "attacks", "armor", "shield", "accessories"),
        *("spells", "skills", "passives", "money", "items", "bonds"),
    )

    def quick_enemy(self, written: dict[str, Any], own_id: str) -> tuple[dict[str, Any], dict[str, Any]]:
        bars = {key: value for key, value in written.items() if key not in _ATTACK}
        name = f"{written.get('name', '')[: MAX_NAME_LENGTH - 7]} Attack".strip()
        attack = {"name": name} | {key: written[key] for key in _ATTACK if key in written}
        return bars | {"attacks": [own_id]}, {"attacks": attack}


EDITOR = ZonesEditor()
