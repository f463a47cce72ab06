"""Who hears of each of clash's moments.

A die's moments come with its `throw` and the one that it is `against`, and a card's with its `action`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tracker.engine.clash.declare import order
from tracker.engine.clash.dialect import boosts, tallies
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.modifiers import ClashModifiers
from tracker.engine.clash.dialect.moments import ATTACKED, WITH_A_STATUS
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.content.fields import OPPOSITE, SIDES, Side
from tracker.engine.effects.index import (
    Listener,
)
from tracker.engine.effects.lasting import Duration
from tracker.engine.effects.syntax import Lasts

_SAID = {
    **{trigger: f"on {trigger}" for trigger in ("use", "roll", "hit", "stagger", "kill", "death", "discard")},
    **{trigger: f"on {trigger}" for trigger in ("clash win", "clash lose", "ally death")},
    "when staggered": "when Staggered",
    **{trigger: f"on {trigger}" for trigger in ("draw", "exhaust")},
    **{trigger: f"when {trigger}" for trigger in ("attacked", "healed")},
}


class ClashEffects(ClashModifiers):
    def take_content(self) -> None:
        super().take_content()
        self._for_others = self.battle.content.moments_for_others
        self.heard.update(self._for_others.keys() - {"death"})
        self._hears_attacks = self.battle.content.counts_attacks or not self.heard.isdisjoint(ATTACKED)
        if self._hears_attacks:
            self.heard.update(("use", "after use"))
        if self._tallies:
            self.heard.update(tallies.ADDS_TO.keys() - ATTACKED)
        if self.battle.content.held_singly:
            self.heard.add("draw")
        widely = self._hears_attacks or self._for_others.keys() - {"death"}
        self.battle.announce = self._announce_widely if widely else self.announce

    def duration(self, lasts: Lasts) -> Duration | None:
        return Duration("card end") if lasts == "card" else None

    def cause(self, listener: Listener) -> str:
        trigger = listener.effect.trigger if listener.effect else ""
        return f"{listener.sentence.label}, {_SAID.get(trigger, trigger)}"

    # Moments.

    def announce(
        self,
        moment: str,
        fighter: Any = None,
        target: Any = None,
        action: PlayedCard | None = None,
        throw: Throw | None = None,
        against: Throw | None = None,
        **details: Any,
    ) -> None:
        if self._tallies and fighter and moment in tallies.ADDS_TO:
            tallies.note(moment, ClashContext(self, fighter, target, action, throw, against, **details))
        if moment in _MOMENTS:
            _MOMENTS[moment](self, fighter, target, **details)
            return
        if moment == "roll" and throw and fighter.boosts:
            boosts.hand_over(self.battle, fighter, throw)
        if moment in self.heard:
            in_play = throw or action
            if fighter.granted or moment in (self.on_cards[in_play.card] if in_play else self._keys.of_cards):
                self.tell(moment, ClashContext(self, fighter, target, action, throw, against, **details))
            elif moment in (own := self._listeners.get(fighter.id) or self.listeners(fighter)):
                ctx = ClashContext(self, fighter, target, action, throw, against, **details)
                ctx.dying = moment == "death"
                self.fire([(listener, ctx) for listener in own[moment]])
        if moment == "after use" and (fighter.granted or fighter.fired):
            self._end_card(fighter)

    def _done_to(self, moment: str, by: Fighter, victim: Fighter) -> None:
        """A kill or a Stagger is the moment of the die or the effect that did it."""
        if moment not in self.heard:
            return
        ctx, running, pair = ClashContext(self, by, victim), self.running, self.battle.landing
        if isinstance(running, ClashContext):
            if running.me is by and not running.struck:
                ctx = running.seen_by(by, victim)
        elif pair and (throw := pair.winner) and throw.fighter == by.id:
            ctx = ClashContext(self, by, victim, None, throw, pair.second if pair.won == 1 else pair.first)
        self.tell(moment, ctx)

    def _end_card(self, fighter: Fighter) -> None:
        if fighter.granted:
            self.expire("card end", fighter)
        if fighter.fired:
            fighter.fired = {
                key: times for key, times in fighter.fired.items() if not key.startswith("card: ")
            }

    def _announce_widely(self, moment: str, fighter: Any = None, target: Any = None, **details: Any) -> None:
        """In place of `announce`, where a sentence waits for an attack or for someone else's moment."""
        self.announce(moment, fighter, target, **details)
        if moment != "death":  # the others hear of that after the killer has
            self._tell_others(moment, fighter, target, details.get("damage", 0))
        if moment in ("use", "after use") and self._hears_attacks:
            self._attacked("attacked" if moment == "use" else "after attacked", fighter, details["action"])

    def _tell_others(self, own: str, fighter: Fighter, opponent: Fighter | None, damage: int = 0) -> None:
        for moment, who in self._for_others.get(own, ()):
            sides = {"ally": [fighter.side], "enemy": [OPPOSITE[fighter.side]]}.get(who, SIDES)
            others = [one for side in sides for one in self.battle.standing(side) if one is not fighter]
            contexts = [ClashContext(self, one, damage=damage) for one in others]
            for ctx in contexts:
                ctx.subject, ctx.its_opponent = fighter.id, opponent.id if opponent else None
            if own not in ("damaged", "healed") or not self._is_running(moment):
                self.tell_all(moment, contexts)

    def _attacked(self, moment: str, attacker: Fighter, attack: PlayedCard) -> None:
        battle = self.battle
        facts = battle.facts[attack.card]
        if not any(facts.dice[index].attack for index in facts.lineup):
            return
        for foe in battle.standing(OPPOSITE[attacker.side]):
            if facts.mass or foe.id == attack.target:
                ctx = ClashContext(
                    self, foe, attacker, battle.fight.actions.get(attack.against or 0), struck=True
                )
                ctx.incoming = attack.id
                if self._tallies:
                    tallies.note(moment, ctx)
                self.tell(moment, ctx)
                self._tell_others(moment, foe, attacker)

    def _tell_unless_its_doing(
        self, fighter: Fighter, target: Fighter | None, moment: str, status: str | None = None, **details: Any
    ) -> None:
        """What a sentence does at such a moment is not that moment again, or it would never end."""
        if moment in self.heard and self.battle.fight.phase != "setup" and not self._is_running(moment):
            ctx, cause = ClashContext(self, fighter, target, **details), self.running
            ctx.about_status = status
            ctx.by_a_card = cause is not None and cause.listener.sentence.site in ("card", "die")
            self.tell(moment, ctx)

    def _is_running(self, moment: str) -> bool:
        effect = self.running.listener.effect if self.running else None
        return effect is not None and effect.trigger == moment

    def _level_up(self, *_: None, side: Side) -> None:
        """It comes between rounds, so "this round" is the one to come."""
        if "level up" in self.heard:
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
        own = self.index.entries.get(source, {}) if source else self.heard
        if "battle start" not in own and "reminder" not in own:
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
            if key in self.heard:
                self.tell_all(key, contexts, partial(due, key))

    def _round_start(self, *_: None) -> None:
        self._tell_everyone("round start")
        self._tell_everyone("reminder", lambda listener: bool(listener.sentence.status), with_statuses=True)
        # A boss may need a place for a Speed Die that it has just gained.
        if "speed dice" in self.heard and any(one.boss for one in self.battle.fighters):
            self.battle.then(order.RollSpeed())

    def _combat_start(self, *_: None) -> None:
        """Passives, pages and statuses, and then the cards in the order declared."""
        if "combat start" not in self.heard:
            return
        self._tell_everyone("combat start")
        by_id = self.battle.by_id
        contexts = (
            ClashContext(self, by_id[action.fighter], by_id.get(action.target or ""), action)
            for action in list(self.battle.fight.actions.values())
            if action.progress not in ("lost", "fizzled")
            and action.fighter in by_id
            and "combat start" in self.on_cards[action.card]
        )
        self.tell_all("combat start", contexts, _on_a_card)

    def _round_end(self, *_: None) -> None:
        """Statuses strike after all else."""
        self._tell_everyone("round end", lambda listener: not listener.sentence.status)
        self._tell_everyone("round end", lambda listener: bool(listener.sentence.status), with_statuses=True)

    def _tell_everyone(
        self, key: str, only: Callable[[Listener], bool] | None = None, with_statuses: bool = False
    ) -> None:
        if key in self.heard:
            self.tell_all(key, self._contexts(key, with_statuses), only)

    def _contexts(self, key: str, with_statuses: bool) -> Iterator[ClashContext]:
        """Each is looked at only in its turn, as the one before may have changed it."""
        for one in self.everyone():
            if with_statuses and not (one.granted or (one.id and one.statuses)):
                continue
            if one.granted or key in (self._listeners.get(one.id) or self.listeners(one)):
                yield ClashContext(self, one)


def _on_a_card(listener: Listener) -> bool:
    return listener.sentence.site in ("card", "die") and not listener.granted


_MOMENTS: dict[str, Callable[..., None]] = {
    "battle start": ClashEffects._battle_start,
    "round start": ClashEffects._round_start,
    "combat start": ClashEffects._combat_start,
    "round end": ClashEffects._round_end,
    "kill": lambda effects, by, victim: effects._done_to("kill", by, victim),
    "stagger": lambda effects, by, victim: effects._done_to("stagger", by, victim),
    "ally death": lambda effects, fallen, by: effects._tell_others("death", fallen, by),
    **{
        moment: partial(ClashEffects._tell_unless_its_doing, moment=moment)
        for moment in (*WITH_A_STATUS, "healed", "draw", "exhaust")
    },
    "level up": ClashEffects._level_up,
    "unstaggered": ClashEffects._unstaggered,
}
