"""What a percent sentence sees as it runs."""

from typing import TYPE_CHECKING, Any

from tracker.engine.effects.context import Context
from tracker.engine.effects.run import Effects
from tracker.engine.effects.syntax import Spend
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import bars
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


class PercentContext(Context):
    battle: "PercentBattle"

    def __init__(self, effects: Effects, me: Any, target: Any = None, **details: Any) -> None:
        super().__init__(effects, me, target, **details)
        self.action: ActionDetails = details.get("action") or ActionDetails()
        #: Whether the action is its own fighter's.
        self.acting = self.action.get("by") == me.id
        if self.acting and "ability" in self.action:
            self.using = (("abilities", self.action["ability"]),)

    def aimed_at(self) -> list[PercentFighter]:
        """Before and after its blows, an action's target is all of them."""
        effect = self.listener.effect
        if self.acting and effect and effect.trigger in ("use", "attack", "used"):
            return [one for id in self.action.get("targets", ()) if (one := self.battle.by_id.get(id))]
        return super().aimed_at()

    def targets(self) -> list[PercentFighter]:
        return [one for one in self.aimed_at() if self.action.get("helps") or not one.down]

    def helped(self) -> list[PercentFighter]:
        return self.aimed_at() if self.action.get("helps") else [self.me]

    def stacks(self, fighter: PercentFighter, status: str) -> int:
        return fighter.affliction(status) is not None

    def pay(self, fighter: PercentFighter, price: Spend, amount: int) -> None:
        bars.change_mp(self.battle, fighter, -amount, self.cause)
