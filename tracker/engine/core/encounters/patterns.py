"""What a fighter's `pattern` has it play next (E8). Each system's policy plays it."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.agenda import Task
from tracker.engine.core.battle import Battle, F
from tracker.engine.core.state import Fighter
from tracker.engine.core.tagged import tagged

#: `pattern_step` of one who arrives or changes too late to choose for this turn: the next is its first.
FROM_NEXT_TURN = -1


def pattern_of(battle: Battle[F], fighter: F) -> Sequence[Sequence[str]]:
    return battle.content.roster[fighter.origin].pattern


def entry_due(battle: Battle[F], fighter: F) -> Sequence[str] | None:
    """None if it has no pattern. An empty entry is a turn in which it does nothing."""
    pattern = pattern_of(battle, fighter)
    return pattern[place_due(fighter, pattern)] if pattern else None


def place_due(fighter: Fighter, pattern: Sequence[Sequence[str]]) -> int:
    return max(0, fighter.pattern_step) % len(pattern)


def follow(battle: Battle[F], fighter: F, entry: Sequence[str]) -> bool:
    """Plays what it can of an entry, in one turn. False if that is nothing."""
    for number, word in enumerate(entry, 1):
        if battle.system.policy.play_part(battle, fighter, word):
            if rest := list(entry[number:]):
                battle.then(FollowPattern(fighter.id, rest))
            return True
    return False


@tagged("follow_pattern")
class FollowPattern(Task):
    """The rest of an entry, which is aimed once the part before it has landed."""

    fighter: str
    rest: list[str]

    def run(self, battle: Battle[Any]) -> None:
        if fighter := battle.able(self.fighter):
            follow(battle, fighter, self.rest)


def move_on(fighter: Fighter) -> None:
    """A system calls this for each turn that goes by, whoever chose for it and even if it was lost."""
    fighter.pattern_step += 1
