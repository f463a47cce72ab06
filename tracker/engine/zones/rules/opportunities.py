"""B23: what a critical gives its roller, and a fumble the other side."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tracker.engine.core import offers
from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.events import Did
from tracker.engine.core.narrator import Event
from tracker.engine.core.state import Granted, Offer, Option
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.check_events import DidForItsSide
from tracker.engine.zones.content.terms import ELEMENTS, LOWERS, SIMPLE_STATUSES, Status
from tracker.engine.zones.events import Toward
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import conditions, field, stats
from tracker.engine.zones.rules.retakes import decide
from tracker.engine.zones.state import Clock, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

ADVANTAGE = 4
SECTIONS = 2


def follow(battle: "ZonesBattle", about: Situation, for_its_side: bool = False) -> None:
    """Offers the opportunity that a check brings, if it brings one."""
    check = about.check
    if not check or check.faces[0] != check.faces[1]:
        return
    if not (check.critical or check.fumble) or battle.fight.camp or battle.fight.result:
        return
    roller = battle.by_id[check.fighter]
    taker: ZonesFighter | None = roller
    if check.fumble:
        foes = _first(about.aimed, battle.standing(OPPOSITE[roller.side]))
        taker, about = next((foe for foe in foes if not foe.hidden), None), Situation(targets=[roller.id])
    if taker:
        task = TakeOpportunity(taker.id, about, for_its_side and taker is roller)
        if taker.side in battle.fight.app_decides:
            battle.then(task)
        else:
            usual = f"+{ADVANTAGE} to a check, a status, a clock or a discovery"
            text = battle.effects.own_opportunity(about) or usual
            # The log has told of a side's, and an offer's own line would name its leader.
            offers.make(battle, Offer(taker.id, "Opportunity", text, task, told=task.for_its_side))


def _first(ids: Sequence[str], fighters: list[ZonesFighter]) -> list[ZonesFighter]:
    return sorted(fighters, key=lambda fighter: fighter.id not in ids)


@tagged("zones.opportunity")
class TakeOpportunity(Task):
    fighter: str
    about: Situation
    #: It is a leader's, from a critical on a check for its side.
    for_its_side: bool = False

    def run(self, battle: "ZonesBattle") -> None:
        if not (fighter := battle.able(self.fighter)):
            return
        foes = _first(self.about.targets, battle.standing(OPPOSITE[fighter.side]))
        foes = [foe for foe in foes if not foe.hidden]
        clocks = [
            clock for clock in battle.fight.clocks if not clock.full and field.serves(clock, fighter.side)
        ]
        options = list(self._options(battle, fighter, foes, bool(clocks)))
        use = decide(battle, fighter, f"What does {fighter.name} make of the opportunity?", options)
        told = DidForItsSide if self.for_its_side else Did
        spent = told(fighter.id, "spends an opportunity")
        if use == "advantage":
            _give_advantage(battle, fighter, spent)
        elif use == "clock":
            _fill(battle, fighter, clocks, spent)
        elif use == "reveal":
            _reveal(battle, fighter, _pick(battle, fighter, "About whom?", foes))
        elif use in SIMPLE_STATUSES:
            foe = _pick(battle, fighter, f"Who is {use}?", foes)
            battle.emit(spent)
            conditions.inflict(battle, foe, use, Situation(fighter.id))
        elif use == "own":
            battle.emit(spent)
            battle.announce("opportunity", fighter, about=self.about.at(self.about.hit))
        else:
            battle.emit(told(fighter.id, "spends an opportunity on the story"))

    def _options(
        self, battle: "ZonesBattle", fighter: ZonesFighter, foes: list[ZonesFighter], clocks: bool
    ) -> Iterator[Option]:
        """The best come first."""
        own = battle.effects.own_opportunity(self.about)
        if own and any(map(battle.able, self.about.hit)):
            yield Option("own", "Its own effect", own)
        if clocks:
            yield Option("clock", "Progress", f"Fill {SECTIONS} sections of a clock.")
        yield Option("advantage", "Advantage", f"+{ADVANTAGE} to its own or an ally's next check.")
        if foes:
            yield from (Option(status, status.capitalize(), _lowers(status)) for status in SIMPLE_STATUSES)
            if fighter.side == "party":
                yield Option("reveal", "Discovery", "Learn an enemy's vulnerability or trait.")
        yield Option("story", "The story", "Something else, which the table tells.")


def _lowers(status: Status) -> str:
    return f"Lowers an enemy's {LOWERS[status][0].upper()}."


def _pick(
    battle: "ZonesBattle", fighter: ZonesFighter, prompt: str, among: list[ZonesFighter]
) -> ZonesFighter:
    return battle.by_id[decide(battle, fighter, prompt, [Option(one.id, one.name) for one in among])]


def _give_advantage(battle: "ZonesBattle", fighter: ZonesFighter, spent: Event) -> None:
    allies = [one for one in battle.standing(fighter.side) if one is fighter or not one.hidden]
    allies.sort(key=lambda one: (one is fighter, not one.turns_left))
    ally = _pick(battle, fighter, f"Whose next check gains +{ADVANTAGE}?", allies)
    battle.emit(spent)
    bonus = Granted("Advantage", "", stat="check", amount=ADVANTAGE, does=f"+{ADVANTAGE} to its next check.")
    bonus.ends, bonus.ends_with, bonus.left = "next check", ally.id, 1
    battle.effects.give(ally, bonus)


def _fill(battle: "ZonesBattle", fighter: ZonesFighter, clocks: list[Clock], spent: Event) -> None:
    name = decide(battle, fighter, "Which clock?", [Option(clock.name, clock.name) for clock in clocks])
    battle.emit(spent)
    field.tick(battle, next(clock for clock in clocks if clock.name == name), SECTIONS)


def _reveal(battle: "ZonesBattle", fighter: ZonesFighter, foe: ZonesFighter) -> None:
    weak = [kind for kind in ELEMENTS if "vulnerable" in stats.affinities(battle, foe, kind)]
    traits = battle.spec_of(foe).traits
    learned = f"is vulnerable to {weak[0]}" if weak else f"is {traits}" if traits else "has no vulnerability"
    battle.emit(Toward(fighter.id, "spends an opportunity, and learns that", foe.id, f" {learned}"))
