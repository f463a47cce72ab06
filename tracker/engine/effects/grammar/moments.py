"""What cannot hold at the moment that a sentence has been given."""

from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.syntax import Compare, Count, One, walk


def check_full_hp(c: Cursor, after_damage: object, hurt: One, earlier: str) -> None:
    """Whoever has just been hurt is never at full HP. A tag says that the moment is meant all the same."""
    full = Compare(Count("hp", hurt), ">=", Count("max hp", hurt))
    if "[" not in c.words and full in walk(after_damage):
        raise Unsound(f"Full HP would be tested after the damage. Begin with [{earlier}].")
