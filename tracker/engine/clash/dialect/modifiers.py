"""What changes each of clash's stats. A die's are asked with its `throw`, and what that is `against`."""

from typing import Any

from tracker.engine.clash.dialect import boosts
from tracker.engine.clash.dialect.context import ClashContext, answer_to
from tracker.engine.clash.dialect.flat import times
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.listening import Listening
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.state import Modifier
from tracker.engine.effects.index import (
    Listener,
)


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
        if stat not in self.heard:
            return []
        keys = self._keys
        if (
            fighter.granted
            or stat in (self.on_cards[throw.card] if throw else keys.of_cards)
            or stat in keys.for_targets
            or (stat in keys.for_sides and self.those_with(f"{stat} around"))
        ):
            ctx = ClashContext(self, fighter, target, None, throw, against, card=card)
            found = self.modifiers_in(stat, ctx)
        elif stat in (own := self._listeners.get(fighter.id) or self.listeners(fighter)):
            die = against if stat == "taken" else throw
            found = self._weigh_own(own[stat], fighter, target, throw, against, card, die)
        else:
            found = []
        if self._exclusive and len(found) > 1:
            found = _without_overlap(found, self._exclusive)
        if stat in self._boosted or fighter.boosts:
            action = self.battle.fight.actions.get(throw.action) if throw else None
            if against and not action:
                action = answer_to(self.battle, against)
            if fighter.boosts or (action and action.boosts) or (throw and throw.boosts):
                found += self._boosts(stat, fighter, action, throw, against)
        return found

    def _weigh_own(
        self,
        listeners: list[Listener],
        fighter: Fighter,
        target: Fighter | None,
        throw: Throw | None,
        against: Throw | None,
        card: str | None,
        die: Throw | None,
    ) -> list[Modifier]:
        """The usual case, in which only its own passives, pages and statuses have a say."""
        found: list[Modifier] = []
        ctx = None
        for listener in listeners:
            flat = self._flat.get(listener)
            if flat and die and die.kind in flat.skipped_kinds:
                continue
            secret = flat and flat.private and fighter.side != "party" and self.battle.logged
            if not (flat and flat.modifier) or secret:
                ctx = ctx or ClashContext(self, fighter, target, None, throw, against, card=card)
                self._weigh(listener, ctx, fighter, found)
            elif flat.by_the_stack:
                if (stacks := fighter.statuses[flat.status]) >= flat.least:
                    found.append(times(flat.modifier, stacks))
            elif not flat.least or fighter.statuses[flat.status] >= flat.least:
                found.append(flat.modifier)
        return found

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
