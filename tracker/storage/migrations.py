"""How a fight that an earlier release stored becomes one of today's.

The same migrations serve a save, a party's sheet and every step of their histories.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, cast

from tracker.engine.clash.content.dice import Die, one_to_a_line
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.upgrading import with_both_bars
from tracker.engine.core.words import title
from tracker.engine.effects.lexicon import Lexicon

#: The `save_format` that this release writes.
FORMAT = 2
_SITES = {
    "cards": "card",
    "statuses": "status",
    "passives": "passive",
    "egos": "passive",
    "abnormality_pages": "passive",
}


@dataclass(slots=True)
class StoredFight:
    """A fight as plain data, before any model has read it. Keys at their defaults may be absent."""

    system: str
    #: The state, with its `fighters`.
    fight: dict[str, Any]
    content: dict[str, Any]


def _spell_out_bonus_damage(stored: StoredFight) -> None:
    """A flat bonus to "damage" dealt was to HP and Stagger, and is now to HP alone."""
    if stored.system != "clash":
        return
    content, verdicts = stored.content, stored.content.get("sentences", {})
    names = {
        table: [(id, entry.get("name") or title(id)) for id, entry in content.get(table, {}).items()]
        for table in ("statuses", "cards")
    }
    lexicon, renamed = Lexicon(CLASH, **names), dict[str, str]()

    def reworded(text: str, site: str) -> str:
        new = with_both_bars(text, lexicon, site) if verdicts.get(text, True) else text
        if new != text:
            renamed[text], verdicts[new] = new, True
        return new

    for table, site in _SITES.items():
        for entry in content.get(table, {}).values():
            for key in entry.keys() & {"effects", "allies", "enemies"}:
                texts = [entry[key]] if isinstance(entry[key], str) else entry[key]
                entry[key] = [reworded(text, site) for text in texts]
            if dice := entry.get("dice"):
                parsed = map(Die.parse, cast("list[str]", one_to_a_line(dice)))
                entry["dice"] = [str(replace(die, text=reworded(die.text, "die"))) for die in parsed]
    for fighter in stored.fight.get("fighters", ()):
        for granted in fighter.get("granted", ()):
            granted["text"] = renamed.get(granted["text"], granted["text"])
        for tallies in (fighter.get("fired", {}), fighter.get("fired_ever", {})):
            for key, (old, new) in product(list(tallies), renamed.items()):
                if re.search(rf": {re.escape(old)}( #\d+)?( \(\d+\))?$", key):
                    tallies[key.replace(old, new)] = tallies.pop(key)


#: By format: the changes, made in place and in order, that turn a fight of that format into the next.
MIGRATIONS: dict[int, list[Callable[[StoredFight], None]]] = {
    1: [_spell_out_bonus_damage],
}


def migrate(stored: StoredFight, save_format: int) -> None:
    """Raises ValueError if the data is not of the shape that its format has."""
    try:
        for older in range(save_format, FORMAT):
            for migration in MIGRATIONS[older]:
                migration(stored)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"It is not laid out as format {save_format} was ({error!r}).") from None
