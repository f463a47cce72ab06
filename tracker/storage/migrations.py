"""How a fight that an earlier release stored becomes one of today's.

The same migrations serve a save, a party's sheet and every step of their histories.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

#: The `save_format` that this release writes.
FORMAT = 2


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
    # A fight of another system, or of today's format, need not wait for clash's grammar to load.
    from tracker.engine.clash.dialect.upgrading import spell_out_bonus_damage

    spell_out_bonus_damage(stored.fight, stored.content)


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
