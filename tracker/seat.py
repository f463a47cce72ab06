"""One player's side of the table: what they may know, what they may do, and the only door for doing it.

A move names one of the seat's own legal actions. No text of a player's ever becomes a command.
"""

from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any, NamedTuple

from tracker.engine.core.errors import Refusal
from tracker.engine.core.legal import TARGET, LegalAction, SeatMoved, legal_actions
from tracker.engine.core.secrecy import TABLE, narrator_for, players_names, seat
from tracker.engine.core.state import Fighter
from tracker.engine.core.view import View
from tracker.engine.core.words import counted
from tracker.table import Table

#: How many steps back a move is known again, when it is sent twice.
MAX_STEPS_REMEMBERED = 200
_TOO_LATE = "The fight has moved on, so that was not played."


@dataclass(frozen=True, slots=True)
class Move:
    #: Made up by whoever sends it. A move counts once, however often it is sent.
    id: str
    #: `Seat.moment`, as it was when the move was chosen.
    moment: str
    #: A LegalAction's key.
    action: str
    #: By the names that the seat knows.
    targets: tuple[str, ...] = ()
    #: What a real die shows.
    face: int | None = None


class SeatAction(NamedTuple):
    action: LegalAction
    #: Its targets, by the names that the seat knows.
    targets: dict[str, Fighter]


@dataclass(frozen=True, slots=True)
class Seat:
    table: Table
    fighter_id: str

    @property
    def is_ready(self) -> bool:
        """Whether nobody has to wait for it in this round."""
        battle = self.table.battle
        fighter = battle.by_id[self.fighter_id]
        return battle.fight.round > 0 and (fighter.down or battle.system.turn_order.done(battle, fighter))

    def view(self) -> View[Any]:
        return self.table.view(seat(self.fighter_id))

    def offers(self) -> list[SeatAction]:
        battle = self.table.battle
        fighter = battle.by_id.get(self.fighter_id)
        if fighter is None or fighter.side != "party":
            return []
        narrator = narrator_for(battle, seat(fighter.id))
        return [
            SeatAction(action, {narrator.name(target): target for target in action.targets})
            for action in legal_actions(battle, fighter, narrator)
        ]

    @property
    def moment(self) -> str:
        """What a move answers: this fight, this round and this question. Others' steps leave it as it is."""
        fight, answered = self.table.battle.fight, 0
        if fight.question and fight.question.fighter == self.fighter_id:
            this_round = takewhile(lambda step: step.round == fight.round, self.table.steps_back())
            answered = sum(step.origin != step.number for step in this_round)
        return f"{self.table.record.id}-{fight.round}-{answered}"

    def submit(self, move: Move) -> bool:
        """Plays a move as one step. False if it was played before. Raises Refusal, worded for a player."""
        if self._has_played(move.id):
            return False
        offer = next((offer for offer in self.offers() if offer.action.key == move.action), None)
        if offer is None or move.moment != self.moment:
            raise Refusal(_TOO_LATE)
        line = _line(offer, move)
        self.table.battle.emit(SeatMoved(self.fighter_id, move.id, offer.action.name))
        try:
            self.table.do(line)
        except Refusal:
            # A refusal is worded for the GM, and may name what the players must not know.
            raise Refusal("That cannot be played just now. Ask the GM.") from None
        return True

    def _has_played(self, move_id: str) -> bool:
        """Steps that the GM has undone count too, so that a resend does not bring one back."""
        history = self.table.record.history
        steps = islice(history.back_from(history.span()[-1]), MAX_STEPS_REMEMBERED)
        moves = (event for step in steps for event in step.events[:1] if isinstance(event, SeatMoved))
        return any((moved.fighter, moved.move) == (self.fighter_id, move_id) for moved in moves)


def seats_at(table: Table) -> dict[str, Seat]:
    """One for each of the party, by a key that lasts through renames and from fight to fight."""
    party = table.battle.fight.party
    return {
        f"{party}/{one.member}" if one.member else one.id: Seat(table, one.id)
        for one in table.battle.fighters
        if one.side == "party"
    }


def seat_names(table: Table) -> dict[str, str]:
    """By the same keys, what the table calls those of the party whom it sees."""
    names = players_names(table.battle)
    return {key: names[one.fighter_id] for key, one in seats_at(table).items() if one.fighter_id in names}


def last_move(table: Table) -> str | None:
    """Whose move and which, if the last step came from a seat."""
    events = next((step.events for step in table.steps_back()), ())
    if not events or not isinstance(moved := events[0], SeatMoved):
        return None
    return f"{table.battle.everyone()[moved.fighter].name}'s {moved.action}"


def table_view(table: Table) -> View[Any]:
    return table.view(TABLE)


def _line(offer: SeatAction, move: Move) -> str:
    action, count = offer.action, len(move.targets)
    if action.blocked_by:
        raise Refusal(action.blocked_by.text)
    if any(name not in offer.targets for name in move.targets) or len(set(move.targets)) < count:
        raise Refusal(f"{action.name} cannot be aimed at them.")
    if TARGET in action.words and not 1 <= count <= action.max_targets:
        most = counted(action.max_targets, "target")
        raise Refusal(f"{action.name} takes {'up to ' if action.max_targets > 1 else ''}{most}.")
    if TARGET not in action.words and count:
        raise Refusal(f"{action.name} takes no target.")
    if move.face is not None:
        if action.faces is None:
            raise Refusal(f"{action.name} takes no number.")
        if not action.faces[0] <= move.face <= action.faces[1]:
            raise Refusal(f"That die shows {action.faces[0]} to {action.faces[1]}.")
    return action.line([offer.targets[name] for name in move.targets], move.face)
