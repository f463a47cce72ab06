"""Who hears of each of percent's moments, and when what sentences leave behind ends."""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.state import Fighter, Granted, Modifier
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import EffectSource, Listener
from tracker.engine.effects.steadiness import MAX_REMEMBERED, Steady, lasting_key
from tracker.engine.effects.syntax import SELF, If, Lasts
from tracker.engine.effects.turns import TurnEffects
from tracker.engine.percent import moments
from tracker.engine.percent.dialect.context import PercentContext
from tracker.engine.percent.dialect.execute import COMPILER
from tracker.engine.percent.dialect.foresight import Imagined, outcomes
from tracker.engine.percent.dialect.readback import PercentWriter
from tracker.engine.percent.dialect.syntax import ATTACK_STATS, Change, Doing, FreeAttack, Using, Wields
from tracker.engine.percent.moments import ActionDetails, Foreseen
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.actions import under_way
from tracker.engine.percent.state import PercentFighter
from tracker.engine.percent.worth import worth_to

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

#: A weapon's sentences have these only when it is what the attack is made with.
_WITH_A_WEAPON = ATTACK_STATS | set(moments.ACTING)
_STEADY = Steady(
    (Using, Doing, Wields),
    frozenset({"stacks", "ailments", "max hp", "max mp", "pow", "knw", "dex"}),
    frozenset({"unarmed", "armored", "unarmored"}),
)
_STEADY_AT_REST = _STEADY._replace(unread=ATTACK_STATS)


class PercentEffects(TurnEffects):
    battle: "PercentBattle"
    compiler = COMPILER
    context = PercentContext
    early = frozenset({"attack", "targeted", "hitting", "being hit"})

    def take_content(self) -> None:
        super().take_content()
        self._known = self.battle.content.concerns
        #: The stats that one fighter's sentences may change for another.
        self._shared = {
            key.rpartition(" ")[0] for key in self.index.heard if key.endswith((" at", " around"))
        }

    def concerns(self, fighter: PercentFighter, ability: str | None = None) -> frozenset[str]:
        """The moments that it may hear and the stats that may be changed for it, as it uses that ability.

        Forecasts ask about dozens of each, thousands of times, and few concern any one fighter.
        """
        statuses = [one.status for one in fighter.statuses] if fighter.statuses else ()
        key = (ability, fighter.weapon, fighter.armor, *fighter.passives, None, *statuses)
        if (found := self._known.get(key)) is None:
            worn = numbers.influences(self.battle.content, fighter)
            found = self._known[key] = frozenset(self.listeners(fighter)).union(
                self.index.entries.get(("abilities", ability or ""), ()),
                self._shared,
                *(one.changes for one in worn),
            )
        for left in fighter.granted:
            found = found.union([left.stat] if left.stat else self.index.granted(left))
        return found

    def sources(self, fighter: PercentFighter) -> tuple[EffectSource, ...]:
        found: list[EffectSource] = [("passives", id) for id in fighter.passives]
        found += [(table, id) for table, id in (("weapons", fighter.weapon), ("armors", fighter.armor)) if id]
        return (*found, *(("statuses", one.status) for one in fighter.statuses))

    def hearing(self, key: str, ctx: Context) -> list[tuple[Listener, Context]]:
        assert isinstance(ctx, PercentContext)
        found = super().hearing(key, ctx)
        if key in _WITH_A_WEAPON and ctx.acting and "weapon" not in ctx.action:
            return [one for one in found if one[0].sentence.site != "weapon" or one[0].granted]
        return found

    # Moments.

    def announce(self, moment: str, fighter: Any = None, target: Any = None, **details: Any) -> None:
        fight = self.battle.fight
        if fight.camp or fight.phase == "setup":
            return
        spent = [one for one in fighter.granted if one.ends == "next hit"] if moment == "when hit" else []
        action = details.get("action")
        if moment in self.index.heard and (
            not fighter or moment in self.concerns(fighter, action and action.get("ability"))
        ):
            super().announce(moment, fighter, target, **details)
        if spent:
            self.end(fighter, lambda one: any(one is other for other in spent))
        self._keep_time(moment, fighter, action)

    def _keep_time(self, moment: str, fighter: Any, action: ActionDetails | None) -> None:
        fight = self.battle.fight
        if moment == "action start" and action:
            fight.actions += 1
            if not action.get("free"):
                fight.offers[:] = [offer for offer in fight.offers if not offer.told]
            if not action.get("helps"):
                for one in fighter.granted:
                    one.ends = "action" if one.ends == "next attack" else one.ends
        elif moment == "blow end":
            self._end_briefly("blow")
        elif moment == "action end":
            self._end_briefly("action")
            for one in (one for bearer in self.battle.fighters for one in bearer.granted):
                one.since = fight.round if one.since == MAX_NUMBER else one.since
        elif moment == "turn begun":
            self.turn_began(fighter)
        elif moment == "turn end":
            self.turn_ended(fighter)
        elif moment == "round over":
            self.round_ended()

    def _end_briefly(self, ends: str) -> None:
        self.end_all(lambda one: one.ends == ends)

    def granted(self, ctx: Context, lasts: Lasts, bearer: Fighter) -> Granted:
        new = super().granted(ctx, lasts, bearer)
        assert isinstance(ctx, PercentContext)
        if lasts == "next attack" and ctx.action.get("by") == bearer.id and under_way(self.battle):
            new.since = MAX_NUMBER  # it is not for the rest of the attack under way
        return new

    def change_words(self, change: Change) -> str:
        """What a change does to its bearer, for the log and the screen."""
        said = PercentWriter(self.battle.content.lexicon).changed(replace(change, to=SELF))
        return said.removeprefix("the user's ").removeprefix("the user ").removeprefix("has ")

    # Stats.

    def modifiers(self, stat: str, fighter: Any, target: Any = None, **details: Any) -> list[Modifier]:
        if stat in self.index.heard and stat in self.concerns(
            fighter, details.get("action", {}).get("ability")
        ):
            return super().modifiers(stat, fighter, target, **details)
        return []

    def forecast_key(self, attacker: PercentFighter, target: PercentFighter, ability: str | None) -> Hashable:
        """What stands for all that an attack's sums depend on. None if they cannot be remembered."""
        mine, theirs = self.steady_key(attacker, ability or ""), self.steady_key(target)
        return mine and theirs and (mine, theirs)

    def steady_key(self, one: PercentFighter, using: str | None = None) -> Hashable:
        """The same for one fighter's own numbers. `using` is None unless it attacks."""
        memo = self.battle.memo
        if memo is None:
            return None
        if len(memo) > MAX_REMEMBERED:
            memo.clear()
        statuses = tuple([its.status for its in one.statuses])
        lasting = lasting_key(one, self.battle.fight.round) if one.granted else ()
        key = one.id, one.origin, using, one.weapon, statuses, lasting
        if (steady := memo.get(key)) is None:
            allowed = _STEADY_AT_REST if using is None else _STEADY
            steady = memo[key] = allowed.holds(self, one, [("abilities", using or "")])
        return (key, one.doing, one.total, one.modifier, *one.bonus.items()) if steady else None

    def unusable(self, fighter: PercentFighter, target: PercentFighter | None, ability: str) -> str | None:
        """The "usable only if" that keeps a fighter from an ability, or from using it on `target`."""
        if "usable" not in self.index.entries.get(("abilities", ability), ()):
            return None
        return self.unmet(
            PercentContext(self, fighter, target, action=ActionDetails(by=fighter.id, ability=ability))
        )

    # What would happen.

    def foresee(
        self, moment: str, fighter: PercentFighter, target: PercentFighter, **details: Any
    ) -> list[Foreseen]:
        found: list[Foreseen] = []
        for listener, ctx in self.hearing(moment, Imagined(self, fighter, target, **details)):
            assert isinstance(ctx, Imagined)
            ctx.start(listener)
            if listener.effect and self._may_run(ctx):
                found += outcomes(ctx, listener.effect.operations)
        return found

    # "You may".

    def _if_taken(self, ctx: Context, choice: If) -> list[Foreseen]:
        imagined = Imagined(self, ctx.me, ctx.target, **ctx.details)
        imagined.listener, imagined.willing = ctx.listener, True
        return list(outcomes(imagined, (replace(choice, otherwise=()),)))

    def wise(self, ctx: Context, choice: If) -> bool:
        return worth_to(self.battle, ctx.me, self._if_taken(ctx, choice)) > 0

    def possible(self, ctx: Context, choice: If) -> bool:
        only_attacks = all(isinstance(one, FreeAttack) for one in choice.then)
        return not only_attacks or any(one.what == "attack" for one in self._if_taken(ctx, choice))

    def offer_key(self, ctx: Context) -> str:
        return f"{self.battle.fight.actions}/{super().offer_key(ctx)}"
