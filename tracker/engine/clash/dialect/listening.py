"""Which sentences each clash fighter has. They are gathered again only when that changes."""

from typing import TYPE_CHECKING, Any

from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.execute import COMPILER
from tracker.engine.clash.state import Fighter
from tracker.engine.effects.index import (
    SCRIPT,
    SCRIPT_OF_FIGHTERS,
    EffectSource,
    Listeners,
    joined,
)
from tracker.engine.effects.run import Effects

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


class Listening(Effects):
    battle: "ClashBattle"
    compiler = COMPILER
    context = ClashContext

    def __init__(self, battle: "ClashBattle") -> None:
        #: Whether it keeps each fighter's listeners until it is told to forget. The rules do tell it, and
        #: commands do not, so it remembers only while tasks run.
        self.remembers = False
        self._listeners: dict[str, Listeners] = {}
        self._lasting: dict[str, Listeners] = {}
        self._by_side: dict[str, Listeners] = {}
        self._having: dict[str, list[Any]] = {}
        super().__init__(battle)

    def take_content(self) -> None:
        super().take_content()
        battle, content = self.battle, self.battle.content
        battle.cards, battle.facts = content.playable_cards, content.card_facts
        battle.heard = self.heard = self.index.heard
        self.on_cards = content.card_listeners
        self._flat, self._boosted = content.flat_changes, content.index.changed_by_triggers
        self._held, self._exclusive = content.held_cards, content.not_stacking
        self._tallies, self._keys = content.keeps_tallies, content.keys_by_source
        self._of_others = self._keys.for_targets | self._keys.for_sides
        self.forget()

    def forget(self) -> None:
        """Someone's passives, form or pages have changed."""
        self._listeners.clear()
        self._lasting.clear()
        self._by_side.clear()
        self._having.clear()

    def forget_statuses(self, fighter: Fighter) -> None:
        self._listeners.pop(fighter.id, None)

    def sources(self, fighter: Fighter) -> tuple[EffectSource, ...]:
        """Its passives, form, pages, cards in hand and statuses, in that order."""
        return (*_own(fighter), *self._pages(fighter), *self._changing(fighter))

    def listeners(self, fighter: Any) -> Listeners:
        found = self._listeners.get(fighter.id)
        if found is not None:
            return found
        index = self.index
        if not fighter.id:
            return index.entries[SCRIPT]
        found = self._lasting.get(fighter.id)
        if found is None:
            found = joined(index.listeners(_own(fighter)), self._of_pages(fighter))
            if self.remembers:
                self._lasting[fighter.id] = found
        if fighter.statuses or self._held:
            found = joined(found, index.listeners(self._changing(fighter)))
        if SCRIPT_OF_FIGHTERS in index.entries:
            found = joined(found, index.entries[SCRIPT_OF_FIGHTERS])
        if self.remembers and not self._held:
            self._listeners[fighter.id] = found
        return found

    def _of_pages(self, fighter: Fighter) -> Listeners:
        found = self._by_side.get(fighter.side)
        if found is None:
            found = self.index.listeners(self._pages(fighter))
            if self.remembers:
                self._by_side[fighter.side] = found
        return found

    def everyone(self) -> list[Any]:
        party: list[Any] = [*self.battle.fight.script_owners]
        enemies: list[Any] = []
        for one in self.battle.fighters:
            if one.hp:
                (party if one.side == "party" else enemies).append(one)
        return party + enemies

    def those_with(self, key: str) -> list[Any]:
        found = self._having.get(key)
        if found is None:
            found = super().those_with(key)
            if self.remembers and not self._held and key not in self._keys.of_statuses:
                self._having[key] = found
        return found

    def _pages(self, fighter: Fighter) -> tuple[EffectSource, ...]:
        found: list[EffectSource] = []
        for side, team in self.battle.fight.sides.items():
            table = "own pages" if side == fighter.side else "other pages"
            for id in team.pages:
                found.append((table, id))
        return tuple(found)

    def _changing(self, fighter: Fighter) -> tuple[EffectSource, ...]:
        found: list[EffectSource] = []
        if self._held:
            found += [("held cards", id) for id in (*fighter.hand, *fighter.moves) if id in self._held]
        for id in fighter.statuses:
            found.append(("statuses", id))
        return tuple(found)


def _own(fighter: Fighter) -> tuple[EffectSource, ...]:
    passives = [("passives", id) for id in fighter.passives]
    return (*passives, ("egos", fighter.form.id)) if fighter.form else tuple(passives)
