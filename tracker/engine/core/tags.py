"""Words beside a fighter, which count down over its turns."""

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.events import Did


def count_down(battle: Battle[F], fighter: F) -> None:
    """A system calls this as a fighter's turn ends: once a round, after the last if it has several."""
    for tag in list(fighter.tags):
        if tag.turns == 1:
            fighter.tags.remove(tag)
            battle.emit(Did(fighter.id, f"is no longer tagged {tag.text}", private=tag.secret))
        elif tag.turns:
            tag.turns -= 1
