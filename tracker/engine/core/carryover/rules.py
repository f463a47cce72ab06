"""Which of a fighter's values last. Each system subclasses this in its own carryover.py.

A member is its entry in the party's file, with three things on top:

- its *loadout*: the gear that `equip` has changed;
- its *edits*: the fields that the sheet has changed. No fight changes these;
- its *values*: wounds and earnings, which every fight reports back.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, ClassVar, Generic

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.state import Fighter

#: Plain values by name, as TOML could hold them.
Values = dict[str, Any]


def bars_of(fighter: Fighter) -> list[str]:
    """The fields that have a maximum, such as `hp`."""
    return [field.name.removeprefix("max_") for field in fields(fighter) if field.name.startswith("max_")]


class CarryoverRules(Generic[F]):
    #: The sheet can edit each maximum, each field that a file writes under the same name, and these.
    ALSO_EDITED: ClassVar[tuple[str, ...]] = ()
    #: But not these: they are among the values, or cannot last.
    NEVER_EDITED: ClassVar[tuple[str, ...]] = ()
    #: Fields of a fighter or a fight that only keep count, and may change on the sheet without lasting.
    BOOKKEEPING: ClassVar[tuple[str, ...]] = ()
    #: The values that are lists of things, which members hand to one another.
    POSSESSIONS: ClassVar[tuple[str, ...]] = ()

    def editable(self, battle: Battle[F], fighter: F) -> Iterator[str]:
        """The fields that last from the sheet into every fight."""
        written, bars = battle.system.fighter.model_fields, bars_of(fighter)
        for name in (field.name for field in fields(fighter)):
            lasts = (
                name in written or name.startswith("max_") or name in ("tags", "unmasked", *self.ALSO_EDITED)
            )
            if lasts and name not in (*bars, *self.NEVER_EDITED):
                yield name

    def wounds(self, battle: Battle[F], fighter: F) -> Values:
        """What a member takes from a fight if wounds carry over. Give the same keys every time."""
        return {
            f"{bar}_lost": getattr(fighter, f"max_{bar}") - getattr(fighter, bar) for bar in bars_of(fighter)
        }

    def earnings(self, battle: Battle[F], fighter: F) -> Values:
        """What it takes from every fight. Whole numbers reach the sheet as gains and losses."""
        return {}

    def restore(self, battle: Battle[F], fighter: F, values: Mapping[str, Any]) -> None:
        """Gives a fighter whichever wounds and earnings are in `values`."""
        for bar in bars_of(fighter):
            if (lost := values.get(f"{bar}_lost")) is not None:
                setattr(fighter, bar, max(0, getattr(fighter, f"max_{bar}") - max(0, lost)))

    def earned(self, fighter: F, now: Values, brought: Values) -> Values:
        """Its earnings as a fight ends, less what that fight changed for itself alone."""
        return now

    def after_file_edit(self, values: Values, old_entry: Values, new_entry: Values) -> Values:
        """Its values, less those that follow from something that its file no longer says."""
        return values

    def after_renames(self, values: Values, renamed: Mapping[str, str]) -> Values:
        """Its values, with each other member that they name under its present name."""
        return values

    def shared(self, battle: Battle[F]) -> Values:
        """What belongs to the party as a whole, by the name of the fight's field or switch."""
        return {}

    def restore_shared(self, battle: Battle[F], values: Mapping[str, Any]) -> None:
        """Takes whichever of those are in `values`."""

    def retired(self, fighter: F) -> bool:
        """Whether a member stays behind when the party is brought into an encounter."""
        return False

    def values(self, battle: Battle[F], fighter: F) -> Values:
        return self.earnings(battle, fighter) | self.wounds(battle, fighter)
