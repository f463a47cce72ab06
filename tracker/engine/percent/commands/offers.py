"""Taking up a "you may", and ending a lasting effect."""

from tracker.engine.core.command import Commands, Retake
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.offers import add_accept
from tracker.engine.core.state import Offer
from tracker.engine.effects.turns import add_dismiss
from tracker.engine.percent.battle import PercentBattle

commands = Commands()


def _with_offer(battle: PercentBattle, offer: Offer) -> Retake:
    """The step is played again from the same seed, so the dice that it has shown stay."""

    def prepare(before: PercentBattle) -> None:
        if any(other.key == offer.key for other in before.fight.offers):
            raise Refusal("That is taken right after the action. `undo` goes back to it.")
        before.fight.promised = [*battle.fight.accepted, offer.key]
        before.emit(Did(offer.fighter, "takes an offer, and the action is played again with its dice"))

    return Retake(prepare)


add_accept(commands, _with_offer)
add_dismiss(commands)
