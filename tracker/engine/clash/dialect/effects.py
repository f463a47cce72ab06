"""Who hears of each of clash's moments, and what changes each of its stats.

A die's moments come with its `throw` and the one that it is `against`, and a card's with its `action`.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tracker.engine.clash.declare import order
from tracker.engine.clash.dialect import boosts, tallies
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.execute import COMPILER
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Action, Fighter
from tracker.engine.core.content.fields import OPPOSITE, SIDES, Side
from tracker.engine.core.state import Modifier
from tracker.engine.effects.index import EffectSource, Listener, Sentence
from tracker.engine.effects.lasting import Duration
from tracker.engine.effects.run import Effects
from tracker.engine.effects.syntax import Lasts

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

_SAID = {
    **{trigger: f"on {trigger}" for trigger in ("use", "roll", "hit", "stagger", "kill", "death", "discard")},
    **{trigger: f"on {trigger}" for trigger in ("clash win", "clash lose", "ally death")},
    "when staggered": "when Staggered",
}


class ClashEffects(Effects):
    battle: "ClashBattle"
    compiler = COMPILER
    context = ClashContext

    def sources(self, fighter: Fighter) -> tuple[EffectSource, ...]:
        """Its passives, form, pages and statuses, in that order."""
        found = [("passives", id) for id in fighter.passives]
        if fighter.form:
            found.append(("egos", fighter.form.id))
        for side, team in self.battle.fight.sides.items():
            found += [("own pages" if side == fighter.side else "other pages", id) for id in team.pages]
        if held := self.battle.content.held_cards:
            found += [("held cards", id) for id in (*fighter.hand, *fighter.moves) if id in held]
        return (*found, *(("statuses", id) for id in fighter.statuses))

    def remind(self, fighter: Fighter, sentence: Sentence) -> None:
        self.battle.remind(fighter, sentence.label, sentence.text)

    def duration(self, lasts: Lasts) -> Duration | None:
        return Duration("card end") if lasts == "card" else None

    def cause(self, listener: Listener) -> str:
        trigger = listener.effect.trigger if listener.effect else ""
        return f"{listener.sentence.label}, {_SAID.get(trigger, trigger)}"

    # Moments.

    def announce(self, moment: str, fighter: Any = None, target: Any = None, **details: Any) -> None:
        if fighter and self.battle.content.keeps_tallies:
            tallies.note(moment, ClashContext(self, fighter, target, **details))
        if special := _MOMENTS.get(moment):
            special(self, fighter, target, **details)
        elif moment in self.index.heard:
            super().announce(moment, fighter, target, **details)

    def _rolled(self, fighter: Fighter, target: Fighter, throw: Throw, against: Throw | None) -> None:
        if fighter.boosts:
            boosts.hand_over(self.battle, fighter, throw)
        if "roll" in self.index.heard:
            self.tell("roll", ClashContext(self, fighter, target, None, throw, against))

    def _done_to(self, moment: str, by: Fighter, victim: Fighter) -> None:
        """A kill or a Stagger is the moment of the die or the effect that did it."""
        if moment not in self.index.heard:
            return
        ctx, running, pair = ClashContext(self, by, victim), self.running, self.battle.landing
        if isinstance(running, ClashContext):
            if running.me is by and not running.struck:
                ctx = running.seen_by(by, victim)
        elif pair and (throw := pair.winner) and throw.fighter == by.id:
            ctx = ClashContext(self, by, victim, None, throw, pair.second if pair.won == 1 else pair.first)
        self.tell(moment, ctx)

    def _after_use(self, fighter: Fighter, target: Fighter | None, action: Action) -> None:
        if "after use" in self.index.heard:
            self.tell("after use", ClashContext(self, fighter, target, action))
        if fighter.granted:
            self.expire("card end", fighter)
        if fighter.fired:
            fighter.fired = {
                key: times for key, times in fighter.fired.items() if not key.startswith("card: ")
            }

    def _ally_death(self, fallen: Fighter, _: None) -> None:
        """To the others, it is an ally's death or an enemy's."""
        for moment, sides in (
            ("ally death", [fallen.side]),
            ("enemy death", [OPPOSITE[fallen.side]]),
            ("other death", SIDES),
        ):
            if moment in self.index.heard:
                others = [one for side in sides for one in self.battle.standing(side) if one is not fallen]
                self.tell_all(moment, [ClashContext(self, one) for one in others])

    def _tell_allies(self, moment: str, fighter: Fighter) -> None:
        if moment in self.index.heard:
            allies = [one for one in self.battle.standing(fighter.side) if one is not fighter]
            self.tell_all(moment, [ClashContext(self, one) for one in allies])

    def _level_up(self, *_: None, side: Side) -> None:
        """It comes between rounds, so "this round" is the one to come."""
        if "level up" in self.index.heard:
            contexts = [ClashContext(self, one) for one in self.battle.standing(side)]
            for ctx in contexts:
                ctx.ahead = 1
            self.tell_all("level up", contexts)

    def _unstaggered(self, fighter: Fighter, _: None) -> None:
        ctx = ClashContext(self, fighter)
        ctx.ahead = 1
        self.tell("unstaggered", ctx)

    def _battle_start(self, *_: None, fighters: list[Fighter], source: tuple[str, str] | None = None) -> None:
        """Also the reminders with no trigger. For one page or form, its `source`, that is when it comes."""
        fight = self.battle.fight
        if fight.phase == "setup":
            return
        contexts = [ClashContext(self, fighter) for fighter in fighters]
        for ctx in contexts:
            ctx.ahead = any(task.tag == "clash.begin_round" for task in fight.agenda)
        late = len(fighters) < len(self.battle.fighters)

        def due(key: str, listener: Listener) -> bool:
            if source:
                return listener in self.index.entries.get(source, {}).get(key, ())
            return not (late and listener.shared) and not (key == "reminder" and listener.sentence.status)

        for key in ("battle start", "reminder"):
            if key in self.index.heard:
                self.tell_all(key, contexts, partial(due, key))

    def _round_start(self, *_: None) -> None:
        self._tell_everyone("round start")
        self._tell_everyone("reminder", lambda listener: bool(listener.sentence.status))
        if "speed dice" in self.index.heard:  # a boss may need a place for one that it has just gained
            self.battle.then(order.RollSpeed())

    def _combat_start(self, *_: None) -> None:
        """Passives, pages and statuses, and then the cards in the order declared."""
        if "combat start" not in self.index.heard:
            return
        self._tell_everyone("combat start")
        by_id = self.battle.by_id
        contexts = (
            ClashContext(self, by_id[action.fighter], by_id.get(action.target or ""), action)
            for action in list(self.battle.fight.actions.values())
            if action.progress not in ("lost", "fizzled") and action.fighter in by_id
        )
        self.tell_all("combat start", contexts, _on_a_card)

    def _round_end(self, *_: None) -> None:
        """Statuses strike after all else."""
        self._tell_everyone("round end", lambda listener: not listener.sentence.status)
        self._tell_everyone("round end", lambda listener: bool(listener.sentence.status))

    def _tell_everyone(self, key: str, only: Callable[[Listener], bool] | None = None) -> None:
        if key in self.index.heard:
            self.tell_all(key, (ClashContext(self, fighter) for fighter in self.everyone()), only)

    # Stats.

    def modifiers(self, stat: str, fighter: Any, target: Any = None, **details: Any) -> list[Modifier]:
        if stat not in self.index.heard:
            return []
        ctx = ClashContext(self, fighter, target, **details)
        found, action, throw = self.modifiers_in(stat, ctx), ctx.action, ctx.throw
        if len(found) > 1 and (exclusive := self.battle.content.not_stacking):
            found = _without_overlap(found, exclusive)
        if not (fighter.boosts or (action and action.boosts) or (throw and throw.boosts)):
            return found
        # Once a die is rolled, the boosts that waited for it are on its throw.
        held = [boost for boost in fighter.boosts if boost.uses is None or stat == "limits"]
        held += action.boosts if action else ()
        if stat == "dealt" and throw and throw.kind == "block":
            held = [boost for boost in held if boost.kinds or boost.die is not None]
        die = ctx.against if stat == "taken" else throw
        for boost in (*held, *(throw.boosts if throw else ())):
            if CLASH.asked_as.get(boost.stat, boost.stat) == stat and boosts.covers(
                self.battle, boost, throw, die
            ):
                found.append(
                    Modifier(boost.label, boost.stat, boost.amount, boost.secret or "", tuple(boost.bars))
                )
        return found

    def cannot_act(self, fighter: Fighter) -> str | None:
        """The name of what keeps it from acting. The players read it, so it is never a secret one."""
        found = self.modifiers("cannot act", fighter)
        return ("an effect" if found[0].secret else found[0].label) if found else None

    def unusable(self, fighter: Fighter, card: str, target: Fighter | None = None) -> str | None:
        """The "usable only if" that keeps it from declaring a card, or from aiming it at `target`."""
        if "usable" not in self.index.entries.get(("cards", card), ()):
            return None
        return self.unmet(ClashContext(self, fighter, target, card=card))


def _without_overlap(found: list[Modifier], exclusive: frozenset[str]) -> list[Modifier]:
    """Of the passives that do not stack, only the one that does the most counts."""
    totals = {label: sum(one.amount for one in found if one.label == label) for label in exclusive}
    best = max(
        (one.label for one in found if one.label in exclusive),
        key=lambda label: abs(totals[label]),
        default="",
    )
    return [one for one in found if one.label == best or one.label not in exclusive]


def _on_a_card(listener: Listener) -> bool:
    return listener.sentence.site in ("card", "die") and not listener.granted


_MOMENTS: dict[str, Callable[..., None]] = {
    "battle start": ClashEffects._battle_start,
    "round start": ClashEffects._round_start,
    "combat start": ClashEffects._combat_start,
    "round end": ClashEffects._round_end,
    "roll": ClashEffects._rolled,
    "kill": lambda effects, by, victim: effects._done_to("kill", by, victim),
    "stagger": lambda effects, by, victim: effects._done_to("stagger", by, victim),
    "ally death": ClashEffects._ally_death,
    "after use": ClashEffects._after_use,
    "ally hit": lambda effects, fighter, _: effects._tell_allies("ally hit", fighter),
    "ally staggered": lambda effects, fighter, _: effects._tell_allies("ally staggered", fighter),
    "level up": ClashEffects._level_up,
    "unstaggered": ClashEffects._unstaggered,
}
