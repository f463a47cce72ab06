"""A step's dice and decisions, and taking that step again with one of them changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import TYPE_CHECKING

from tracker.engine.core.command import Retake
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.narrator import Event
from tracker.engine.core.state import Offer, Option
from tracker.engine.zones.state import Throw, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

TOO_LATE = "That is done right after the action. `undo` goes back to it."


def throw(battle: "ZonesBattle") -> Throw:
    """The throw of the step under way. The one before is forgotten."""
    fight = battle.fight
    if not fight.throw.open:
        fight.throw = Throw(number=fight.throw.number + 1, open=True)
    return fight.throw


def step_ended(battle: "ZonesBattle") -> None:
    fight = battle.fight
    if fight.throw.open:
        fight.throw.open, fight.throw.fresh, fight.throw.accepted = False, True, fight.promised
    elif not (battle.events and all(map(_gives_dice, battle.events))):
        fight.throw.fresh = False
    fight.replay = None


def _gives_dice(event: Event) -> bool:
    """`roll` comes between a check and the point that rerolls it."""
    return isinstance(event, Did) and event.what.startswith("has rolled")


@contextmanager
def prelude(battle: "ZonesBattle") -> Iterator[None]:
    """For what a command plays out before its own action, such as the end of the round."""
    fight = battle.fight
    kept = fight.replay, fight.promised
    fight.replay, fight.promised = None, []
    yield
    fight.replay, fight.promised = kept


def decide(battle: "ZonesBattle", fighter: ZonesFighter, prompt: str, options: Sequence[Option]) -> str:
    """Asks for a choice, unless it is plain, was made before, or is the app's. The best option is first."""
    fight = battle.fight
    earlier = fight.replay.answers.get(f"{fighter.id}: {prompt}") if fight.replay else None
    if earlier and any(option.id == earlier for option in options):
        answer = earlier
    elif len(options) == 1 or fighter.side in fight.app_decides:
        answer = options[0].id
    else:
        answer = battle.choose("choice", prompt, options, fighter)
    throw(battle).answers[f"{fighter.id}: {prompt}"] = answer
    return answer


def again(battle: "ZonesBattle", change: Callable[["ZonesBattle", Throw], None]) -> Retake:
    """Takes the last step again with all as it fell, but for what `change` does to its throw."""
    fight = battle.fight

    def prepare(before: "ZonesBattle") -> None:
        replay = deepcopy(fight.throw)
        replay.draws = fight.chance.draws
        for other in before.fighters:
            if other.id in battle.by_id:
                other.rolls = list(battle.by_id[other.id].rolls)
        before.events += battle.events
        change(before, replay)
        before.fight.replay, before.fight.promised = replay, list(replay.accepted)

    return Retake(prepare, past_rolls=True)


def require_last(before: "ZonesBattle", replay: Throw, fighter: str) -> ZonesFighter:
    """Refuses unless the step that is taken again is the one that made the throw."""
    if before.fight.throw.number >= replay.number or fighter not in before.by_id:
        raise Refusal(TOO_LATE)
    return before.by_id[fighter]


def with_offer(battle: "ZonesBattle", offer: Offer) -> Retake:
    secret = battle.by_id[offer.fighter].side != "party"

    def accept(before: "ZonesBattle", replay: Throw) -> None:
        require_last(before, replay, offer.fighter)
        replay.accepted.append(offer.key)
        before.emit(
            Did(
                offer.fighter,
                f"uses {offer.label}, and the action is played again with its dice",
                private=secret,
            )
        )

    return again(battle, accept)
