"""Whatever a party's sheet accepts lasts: a command whose change the next fight would lack is refused."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.edits import apply_edits, as_written, edits_of, plain_fields
from tracker.engine.core.carryover.packing import is_settled, members_of, outcome
from tracker.engine.core.carryover.rules import Values
from tracker.engine.core.errors import Refusal

#: Of a fighter and of a fight: what says nothing of the party, or is the carrying itself.
_BOOKKEEPING = (
    *("dealt", "taken", "rolls", "known", "set_lower", "origin", "first_origin", "loadout"),
    *("fighters", "chance", "agenda", "question", "answers", "stride", "set_out_in", "brought"),
    *("seen", "rewarded", "fired", "fired_ever", "offers"),
)


def only_what_lasts(battle: Battle[F], command: str) -> AbstractContextManager[None]:
    """Goes round a command. Raises Refusal as it is left."""
    # A rest also ends what a file's `starts_with` gives again as each fight opens.
    if battle.fight.camp and command != "rest":
        return _refusing_what_passes(battle)
    if battle.fight.party and is_settled(battle):
        return _telling_what_stays_behind(battle)
    return nullcontext()


@contextmanager
def _telling_what_stays_behind(battle: Battle[F]) -> Iterator[None]:
    """A correction after the end is easily taken for a change to the party."""
    before = {key: plain_fields(one) for key, one in members_of(battle).items()}
    sent = deepcopy(outcome(battle))
    yield
    if is_settled(battle) and outcome(battle) == sent:
        for key, fighter in members_of(battle).items():
            if _changed(before[key], plain_fields(fighter), {*_BOOKKEEPING}):
                battle.note(
                    f"{fighter.name} has that in this fight only. The party's sheet can make it last."
                )


@contextmanager
def _refusing_what_passes(battle: Battle[F]) -> Iterator[None]:
    before, asked = plain_fields(battle.fight), battle.fight.question
    yield
    if battle.fight.question and not asked:  # it is half-way, and its answers are checked in their turn
        return
    rules, after = battle.system.carryover, plain_fields(battle.fight)
    free = {*_BOOKKEEPING, *rules.BOOKKEEPING}
    shared = {*rules.shared(battle), "rules"}
    for name in _changed(before["rules"], after["rules"], shared):
        raise Refusal(f'"{name}" is a switch of each encounter, so the sheet cannot keep it. Set it there.')
    if _changed(before, after, free | shared):
        raise Refusal("That belongs to one fight, so the party's sheet cannot keep it. Do it in the fight.")
    for fighter, old, new in zip(battle.fighters, before["fighters"], after["fighters"], strict=True):
        if changed := _changed(old, new, free):
            carried = plain_fields(_in_the_next_fight(battle, fighter))
            if lost := [name for name in changed if carried.get(name) != new.get(name)]:
                raise Refusal(_why_not(fighter.name, lost[0], carried.get(lost[0])))


def _changed(old: Values, new: Values, but: set[str]) -> list[str]:
    return [name for name in old | new if name not in but and old.get(name) != new.get(name)]


def _in_the_next_fight(battle: Battle[F], fighter: F) -> F:
    rules, fresh = battle.system.carryover, as_written(battle, fighter)
    apply_edits(battle, fresh, edits_of(battle, fighter))
    rules.restore(battle, fresh, rules.values(battle, fighter))
    return fresh


def _why_not(name: str, field: str, carried: Any) -> str:
    instead = f"would have {carried}" if type(carried) is int else "would not have it"
    return (
        f"That change to {name}'s {field.replace('_', ' ')} cannot last: the next fight {instead}. "
        "Make it in that fight, or write it in the party's file."
    )
