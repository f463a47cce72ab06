"""Whose turn it is: leaders, initiative, alternating sides, and the end of a turn and of a round."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tracker.engine.core import offers, tags
from tracker.engine.core.agenda import Stride, Task
from tracker.engine.core.content.fields import OPPOSITE, SIDES, Side
from tracker.engine.core.encounters import patterns
from tracker.engine.core.encounters.rounds import begin_round
from tracker.engine.core.errors import Reason, Refusal
from tracker.engine.core.events import SIDE_NAMES, Did, Note
from tracker.engine.core.tagged import tagged
from tracker.engine.core.turns import TurnRules
from tracker.engine.zones.check_events import ROLLS_INITIATIVE
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import companions, conditions, retakes, stats
from tracker.engine.zones.rules.checks import record, roll_check
from tracker.engine.zones.rules.field import HazardStrikes
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def leader(battle: "ZonesBattle", side: Side) -> ZonesFighter | None:
    named = battle.by_id.get(battle.fight.leaders.get(side, ""))
    if named and not named.down:
        return named
    return next(iter(battle.standing(side)), None)


def _lined_up(battle: "ZonesBattle") -> list[ZonesFighter]:
    """In the order in which they are suggested."""
    places = {id: place for place, id in enumerate(battle.fight.lineup)}
    return sorted(battle.fighters, key=lambda one: places.get(one.id, len(places)))


def waiting(battle: "ZonesBattle", side: Side) -> list[ZonesFighter]:
    """A side's turns still to come this round, as they are suggested. Extra turns go after first ones."""
    turns = [
        (one.id != battle.fight.chosen or turn > one.turns_taken, turn, one)
        for one in _lined_up(battle)
        if one.side == side and not one.down
        for turn in range(one.turns_taken, one.turns)
    ]
    return [one for *_, one in sorted(turns, key=lambda turn: turn[:2])]


def up(battle: "ZonesBattle") -> ZonesFighter | None:
    """The first of `to_come`."""
    fight = battle.fight
    if fight.chosen and (chosen := battle.by_id.get(fight.chosen)) and chosen.turns_left:
        return chosen
    fighters = _lined_up(battle) if fight.lineup else battle.fighters
    return _first_of(fighters, fight.side_up) or _first_of(fighters, OPPOSITE[fight.side_up])


def _first_of(fighters: list[ZonesFighter], side: Side) -> ZonesFighter | None:
    first = None
    for one in fighters:
        if one.side == side and one.turns_taken < one.turns and not one.down:
            if not one.turns_taken:
                return one
            if first is None or one.turns_taken < first.turns_taken:
                first = one
    return first


def to_come(battle: "ZonesBattle") -> list[ZonesFighter]:
    """The rest of the round, if the GM follows each suggestion."""
    fight = battle.fight
    now, later = waiting(battle, fight.side_up), waiting(battle, OPPOSITE[fight.side_up])
    cut_in = [later.pop(0)] if later and later[0].id == fight.chosen else []
    if fight.rules.turns == "whole side":
        return cut_in + now + later
    paired = [fighter for pair in zip(now, later, strict=False) for fighter in pair]
    return cut_in + paired + now[len(later) :] + later[len(now) :]


def round_is_spent(battle: "ZonesBattle") -> bool:
    for one in battle.fighters:  # noqa: SIM110  (it is asked twice a turn, and `any` takes thrice as long)
        if one.turns_taken < one.turns and not one.down:
            return False
    return True


def put_in_place(battle: "ZonesBattle", fighter: ZonesFighter, place: int) -> None:
    """Moves a fighter among its own side, to that side's first turn from a place on.

    The place of whoever is up is the one at which a fighter can cut in from the other side.
    """
    fight, order = battle.fight, battle.order()
    mates = [one.id for one in [*order, *battle.fighters] if one.side == fighter.side and one is not fighter]
    ids = list(dict.fromkeys(mates))
    ids.insert(sum(one.side == fighter.side for one in order[: place - 1]), fighter.id)
    fight.lineup = list(dict.fromkeys([*ids, *fight.lineup]))
    if battle.under_way and place <= len(order) - len(to_come(battle)) + 1:
        fight.chosen = fighter.id if fighter.turns_left else fight.chosen
    elif fight.chosen == fighter.id:
        fight.chosen = None


def ready(battle: "ZonesBattle") -> None:
    """Makes sure that there is a turn to take. An action after a round's last begins the next round."""
    battle.require_play()
    if battle.fight.phase == "setup":
        raise Refusal("The fight has not started. `start` rolls initiative.")
    if round_is_spent(battle) and not (battle.forced or battle.free):
        with retakes.prelude(battle):
            battle.step(Stride.STEP)
        if battle.fight.question or battle.fight.result:
            raise Refusal("Everyone has acted, and the round has to end first. `next` ends it.")


def require_fight(battle: "ZonesBattle") -> None:
    """For what is done before or during a fight, with a question open or not."""
    if battle.fight.camp or battle.fight.result:
        battle.require_play()


def out_of_the_fight(fighter: ZonesFighter) -> Reason | None:
    return Reason("down", f"{fighter.name} is out of the fight.", "out") if fighter.down else None


def _no_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> Reason | None:
    taker = companions.turn_taker(battle, fighter)
    if not taker.turns_left:
        who = fighter.name if taker is fighter else f"{fighter.name}'s owner"
        return Reason("turn", f"{who} has no turn left this round.", "has acted")
    return lost_action(battle, taker)


def lost_action(battle: "ZonesBattle", fighter: ZonesFighter) -> Reason | None:
    changes = stats.terms(battle, "actions", fighter)
    if not changes or stats.total(changes) >= 0:
        return None
    why = next(term.name for term in changes if term.amount < 0)
    return Reason(
        "turn", f"{fighter.name} has no action this turn, for {why}. `next` passes it.", "no action"
    )


def next_of(battle: "ZonesBattle", side: Side) -> ZonesFighter:
    """Whose turn a side would take."""
    if turns := waiting(battle, side):
        return turns[0]
    battle.forbid(f"No turn is left to {SIDE_NAMES[side].lower()} this round.")
    return leader(battle, side) or battle.fighters[0]


@contextmanager
def turn_of(battle: "ZonesBattle", fighter: ZonesFighter, optional: bool = False) -> Iterator[None]:
    """Spends one of a fighter's turns on what is done inside. `optional`: outside a fight it needs none."""
    if optional and not (battle.under_way or battle.fight.question):
        yield
        return
    ready(battle)
    if battle.free:  # a counterattack typed by hand leaves the others on offer
        battle.fight.offers[:] = [one for one in battle.fight.offers if one.fighter != fighter.id]
    with TURNS.turn_of(battle, fighter):
        yield


def begin_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    """A companion's begins with its owner's."""
    fight = battle.fight
    taker = companions.turn_taker(battle, fighter) if fighter.owner_level else fighter
    if fight.offers:
        offers.lapse(battle)
    if fight.acting == taker.id and fight.extra_actions:
        return
    fight.chosen, fight.caught, fight.extra_actions = taker.id, None, 0
    for one in companions.with_companions(battle, taker):
        one.protecting, one.has_protected = None, False
        if one.guarding:
            one.guarding, one.covering = False, None
            battle.emit(Did(one.id, "stops guarding"))
        battle.effects.turn_began(one)
        if "turn start" in battle.heard:
            battle.announce("turn start", one)


def finish_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    battle.then(EndTurn(battle.fight.acting or fighter.id))


TURNS = TurnRules(lambda _, fighter: out_of_the_fight(fighter), _no_turn, begin_turn, finish_turn)


def advance(battle: "ZonesBattle") -> None:
    """Starts the fight, passes the turn of whoever is up, or ends the round."""
    if battle.pending:  # the app has just chosen this turn's action, so the turn is not passed
        return
    if battle.fight.phase == "setup":
        battle.then(Initiative())
    elif fighter := battle.active():
        for passing in to_come(battle) if battle.fight.stride == Stride.ROUND else [fighter]:
            battle.then(Pass(passing.id))
    else:
        for hazard in battle.fight.hazards:
            battle.then(HazardStrikes(hazard.name))
        battle.then(EndRound())
        battle.then(NextRound())


def lapse(battle: "ZonesBattle") -> None:
    """Forgets unused real dice as the last turn is spent, so that any given later are the next round's."""
    if not battle.fight.lapsed and round_is_spent(battle) and battle.under_way:
        battle.fight.lapsed = True
        battle.lapse_rolls()


@tagged("zones.initiative")
class Initiative(Task):
    #: After a tie. Saves hold it, and nothing reads it.
    again: bool = False

    def run(self, battle: "ZonesBattle") -> None:
        fight = battle.fight
        leaders = [one for side in SIDES if (one := leader(battle, side))]
        if len(leaders) == 2:
            checks = [
                roll_check(
                    battle,
                    one,
                    "dex+ins",
                    one.initiative,
                    "initiative",
                    Situation(one.id, action="initiative"),
                    place,
                )
                for place, one in enumerate(leaders, 1)
            ]
            for check in checks:
                record(battle, check, ROLLS_INITIATIVE)
            if checks[0].rank == checks[1].rank:
                battle.emit(Note("A tie: the leaders roll again.", private=False, role="dim"))
                battle.then(Initiative(again=True))
                return
            fight.first = "party" if checks[0].rank > checks[1].rank else "enemies"
            goes = "goes" if fight.first == "party" else "go"
            battle.emit(Note(f"{SIDE_NAMES[fight.first]} {goes} first.", private=False, role="strong"))
        fight.phase = "turn"
        battle.then(NextRound())


@tagged("zones.end_round")
class EndRound(Task):
    def run(self, battle: "ZonesBattle") -> None:
        battle.announce("round end")
        battle.effects.round_ended()
        for fighter in battle.fighters:
            fighter.landed = False


@tagged("zones.next_round")
class NextRound(Task):
    def run(self, battle: "ZonesBattle") -> None:
        fight = battle.fight
        fight.side_up, fight.chosen, fight.lapsed = fight.first, None, False
        fight.played.clear()
        for fighter in battle.fighters:
            fighter.turns_taken = 0
        begin_round(battle)
        if fight.round == 1:
            battle.announce("battle start")
        battle.announce("round start")


@tagged("zones.pass")
class Pass(Task):
    fighter: str

    def run(self, battle: "ZonesBattle") -> None:
        if fighter := battle.by_id.get(self.fighter):
            begin_turn(battle, fighter)
            battle.emit(Did(fighter.id, "passes"))
            battle.then(EndTurn(fighter.id, passed=True))


@tagged("zones.end_turn")
class EndTurn(Task):
    fighter: str
    passed: bool = False

    def run(self, battle: "ZonesBattle") -> None:
        fight, fighter = battle.fight, battle.by_id.get(self.fighter)
        if fighter and not self.passed and "actions" in battle.heard and self._acts_again(battle, fighter):
            return
        # A turn forced on top of its own costs the other side nothing, and counts nothing down.
        if fighter and fighter.turns_taken < fighter.turns:
            self._count(battle, fighter)
        fight.chosen, fight.acting, fight.extra_actions = None, None, 0
        if battle.logged:  # or there are no real dice
            lapse(battle)

    def _acts_again(self, battle: "ZonesBattle", fighter: ZonesFighter) -> bool:
        extra = stats.terms(battle, "actions", fighter)
        if fighter.down or stats.total(extra) <= battle.fight.extra_actions:
            return False
        battle.fight.extra_actions += 1
        battle.emit(Did(fighter.id, "has another action"))
        return True

    def _count(self, battle: "ZonesBattle", fighter: ZonesFighter) -> None:
        fight, together = battle.fight, companions.with_companions(battle, fighter)
        fighter.turns_taken += 1
        patterns.move_on(fighter)
        fight.played.append(fighter.id)
        if fight.rules.turns == "alternate":
            fight.side_up = OPPOSITE[fighter.side]
        for one in together:
            if "turn end" in battle.heard:
                battle.announce("turn end", one)
            battle.effects.turn_ended(one)
            if fighter.turns_taken == fighter.turns:
                conditions.count_down(battle, one)
                if one.tags:
                    tags.count_down(battle, one)
