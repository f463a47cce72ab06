"""What changes each of clash's stats. A die's are asked with its `throw`, and what that is `against`."""

from typing import Any

from tracker.engine.clash.dialect import boosts
from tracker.engine.clash.dialect.context import ClashContext, answer_to
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.listening import Listening
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.state import Modifier


class ClashModifiers(Listening):
    def modifiers(
        self,
        stat: str,
        fighter: Any,
        target: Any = None,
        throw: Throw | None = None,
        against: Throw | None = None,
        card: str | None = None,
        **_: Any,
    ) -> list[Modifier]:
        found: list[Modifier] = []
        if stat not in self.heard:
            return found
        if (
            fighter.granted
            or stat in (self.on_cards[throw.card] if throw else self._keys.of_cards)
            or (stat in self._of_others and self._others_have_a_say(stat))
        ):
            found = self.modifiers_in(
                stat, ClashContext(self, fighter, target, None, throw, against, card=card)
            )
        elif stat in (own := self._listeners.get(fighter.id) or self.listeners(fighter)):
            # The usual case, in which only its own passives, pages and statuses have a say.
            die, ctx = against if stat == "taken" else throw, None
            for listener in own[stat]:
                flat = self._flat.get(listener)
                if flat is None or (flat.private and self.battle.logged and fighter.side != "party"):
                    ctx = ctx or ClashContext(self, fighter, target, None, throw, against, card=card)
                    self._weigh(listener, ctx, fighter, found)
                elif die and die.kind in flat.skipped_kinds:
                    continue
                elif modifier := flat.at(fighter.statuses.get(flat.status, 0)):
                    found.append(modifier)
        if self._exclusive and len(found) > 1:
            found = _without_overlap(found, self._exclusive)
        if stat in self._boosted or fighter.boosts:
            action = self.battle.fight.actions.get(throw.action) if throw else None
            if against and not action:
                action = answer_to(self.battle, against)
            if fighter.boosts or (action and action.boosts) or (throw and throw.boosts):
                found += self._boosts(stat, fighter, action, throw, against)
        return found

    def _others_have_a_say(self, stat: str) -> bool:
        return stat in self._keys.for_targets or bool(self.those_with(f"{stat} around"))

    def _boosts(
        self,
        stat: str,
        fighter: Fighter,
        action: PlayedCard | None,
        throw: Throw | None,
        against: Throw | None,
    ) -> list[Modifier]:
        # Once a die is rolled, the boosts that waited for it are on its throw.
        held = [boost for boost in fighter.boosts if boost.uses is None or stat == "limits"]
        held += action.boosts if action else ()
        if stat == "dealt" and throw and throw.kind == "block":
            held = [boost for boost in held if boost.kinds or boost.die is not None]
        die = against if stat == "taken" else throw
        return [
            Modifier(boost.label, boost.stat, boost.amount, boost.secret or "", tuple(boost.bars))
            for boost in (*held, *(throw.boosts if throw else ()))
            if CLASH.asked_as.get(boost.stat, boost.stat) == stat
            and boosts.covers(self.battle, boost, throw, die)
        ]

    def cannot_act(self, fighter: Fighter) -> str | None:
        """The name of what keeps it from acting. The players read it, so it is never a secret one."""
        found = self.modifiers("cannot act", fighter) if "cannot act" in self.heard else None
        return ("an effect" if found[0].secret else found[0].label) if found else None

    def unusable(self, fighter: Fighter, card: str, target: Fighter | None = None) -> str | None:
        """The "usable only if" that keeps it from declaring a card, or from aiming it at `target`."""
        if "usable" not in self.on_cards[card]:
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
