"""What a zones sentence sees as it runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Option
from tracker.engine.core.tagged import adapter
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import EffectSource, Listener
from tracker.engine.effects.syntax import One, Spend
from tracker.engine.zones.dialect.syntax import CHOSEN
from tracker.engine.zones.moments import Situation
from tracker.engine.zones.rules import checks, conditions, counters, hits, retakes
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle
    from tracker.engine.zones.dialect.effects import ZonesEffects

_NOTHING = Situation()
_KEPT = ("giver_id", "chosen", "weapon", "queue")


class ZonesContext(Context):
    battle: "ZonesBattle"
    effects: "ZonesEffects"
    me: ZonesFighter

    #: For a lasting effect: who left it. For any: what "choose" came to.
    giver_id: str | None = None
    chosen: str | None = None
    #: The attack that a spell was cast on.
    weapon: str | None = None
    #: While a part of a sentence goes through the targets one by one: those still to come.
    queue: list[str] | None = None

    def __init__(
        self,
        effects: "ZonesEffects",
        me: Any,
        target: Any = None,
        using: tuple[EffectSource, ...] = (),
        about: Situation | None = None,
        **details: Any,
    ) -> None:
        about = about or (effects.battle.blow_on(target) if target else _NOTHING)
        if about.table and about.actor == me.id and about.table != "passives":
            using = ((about.table, about.ability or ""),)
        super().__init__(effects, me, None, using, **details)
        #: As it was announced, and as the running sentence has narrowed it.
        self.announced = self.whole = self.about = about
        self.aim(about.targets)

    def aim(self, ids: list[str]) -> None:
        """From here on, they are "the target"."""
        if ids is not self.about.targets:
            self.about = replace(self.about, targets=ids)
        self.target = self.battle.by_id.get(ids[0]) if ids else None

    def start(self, listener: Listener) -> None:
        super().start(listener)
        self.whole = self.about = self.announced
        self.queue = None
        self.aim(self.about.targets)

    def one(self, who: One) -> Any:
        if who == "attacker":
            return self.battle.by_id.get(self.about.actor or "")
        return self.battle.by_id.get(self.giver_id or self.me.id) if who == "giver" else super().one(who)

    def other_end(self) -> ZonesFighter | None:
        other: ZonesFighter | None = self.target if self.about.actor == self.me.id else self.one("attacker")
        return other

    def aimed_at(self) -> list[ZonesFighter]:
        return [self.battle.by_id[id] for id in self.about.targets if id in self.battle.by_id]

    def seen_by(self, owner: Any, target: Any) -> "ZonesContext":
        return ZonesContext(self.effects, owner, about=self.about)

    def word(self, written: str) -> str:
        return self.chosen or "" if written == CHOSEN else written

    def stacks(self, fighter: ZonesFighter, status: str) -> int:
        return int(self.word(status) in conditions.ailments(fighter))

    def pay(self, fighter: ZonesFighter, price: Spend, amount: int) -> None:
        why = f"for {self.label}" if fighter.side == "party" else ""
        if price.resource == "hp":
            hits.lose_hp(self.battle, fighter, amount, None)
        elif price.resource in ("fp", "up"):
            checks.spend_points(self.battle, fighter, amount, why)
        else:
            counters.pay(self.battle, fighter, price.resource, amount, why)

    def choose(self, kind: str, question: str, options: Sequence[Option]) -> str:
        by_id = self.battle.by_id
        if kind == "effect_target":
            seen = [one for one in options if by_id[one.id].side == self.me.side or not by_id[one.id].hidden]
            options = sorted(seen or options, key=lambda one: by_id[one.id].hp / by_id[one.id].max_hp)
        return retakes.decide(self.battle, self.me, f"{self.label}: {question}", options)

    def saved(self) -> dict[str, Any]:
        dump = adapter(Situation).dump_python
        saved = {name: dump(vars(self)[name], mode="json", exclude_none=True) for name in ("whole", "about")}
        return saved | {name: vars(self).get(name) for name in _KEPT}

    @classmethod
    def restored(cls, effects: Any, me: Any, target: Any, saved: dict[str, Any]) -> "ZonesContext":
        whole, about = (
            adapter(Situation).validate_python(saved.get(name, {})) for name in ("whole", "about")
        )
        ctx = cls(effects, me, about=about)
        ctx.whole = whole
        vars(ctx).update({name: saved[name] for name in _KEPT if name in saved})
        return ctx
