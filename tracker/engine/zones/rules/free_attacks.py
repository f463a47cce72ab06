"""B16: attacks that an effect grants, which take no turn."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did
from tracker.engine.core.state import Option
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import fold
from tracker.engine.zones.rules import attacks, strikes
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.rules.retakes import decide
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: Two who counter each other's counters stop here.
MAX_IN_A_ROW = 4


@tagged("zones.free_attack")
class FreeAttack(Task):
    fighter: str
    #: Whom it may be made on, if not any enemy; the name of its attack, or its range, if that is said.
    at: list[str] | None = None
    attack: str | None = None
    range: str = ""
    #: Whose action set it off, who is the likeliest target.
    provoker: str | None = None
    depth: int = 0

    def choices(self, battle: "ZonesBattle") -> list[tuple[attacks.Key, ZonesFighter]]:
        """Each attack and target that the rules allow."""
        if not (user := battle.able(self.fighter)) or self.depth > MAX_IN_A_ROW:
            return []
        return [
            (key, target)
            for key in attacks.weapons(user)
            if self._fits(battle, key)
            for target in attacks.meant_for(battle, user, attacks.ability_at(battle.content, key))
            if (target.id in self.at if self.at is not None else not target.hidden or user.side != "party")
            and not attacks.objection(battle, user, key, [target])
        ]

    def _fits(self, battle: "ZonesBattle", key: attacks.Key) -> bool:
        attack = attacks.ability_at(battle.content, key)
        return self.range in ("", attack.range) and (
            self.attack is None or fold(attack.name) == fold(self.attack)
        )

    def run(self, battle: "ZonesBattle") -> None:
        if not (user := battle.able(self.fighter)):
            return
        if not (choices := self.choices(battle)):
            battle.effects.use_up("action", user)
            battle.emit(Did(user.id, "has no free attack to make"))
            return
        choices.sort(key=lambda one: (one[1].id != self.provoker, -forecast(battle, user, *one).hp_loss))
        targets = {target.id: Option(target.id, target.name) for _, target in choices}
        target = battle.by_id[decide(battle, user, f"Whom does {user.name} attack?", list(targets.values()))]
        keys = {key[1]: key for key, one in choices if one is target}
        names = [Option(id, attacks.ability_at(battle.content, key).name) for id, key in keys.items()]
        # A melee counter with one's first weapon is plain enough to need no question.
        id = names[0].id if self.range else decide(battle, user, f"With what does {user.name} attack?", names)
        battle.emit(Did(user.id, "makes a free attack"))
        strikes.use(battle, user, keys[id], [target], depth=self.depth)
