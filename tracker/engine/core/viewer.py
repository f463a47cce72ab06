"""`view`: the one function that says what an audience may know. A system's Viewer fills in its own parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from tracker.engine.core import owning
from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.following import records_aside
from tracker.engine.core.encounters import patterns
from tracker.engine.core.encounters.upcoming import entry_name, upcoming
from tracker.engine.core.events import verdict
from tracker.engine.core.narrator import Words
from tracker.engine.core.secrecy import Audience, narrator_for, players_names
from tracker.engine.core.state import FULLY_KNOWN, Fighter, Option, Question, Tag
from tracker.engine.core.view import (
    Badge,
    Bar,
    Departed,
    FighterView,
    History,
    Item,
    Lazy,
    Log,
    OfferView,
    OptionView,
    QuestionView,
    ResultView,
    Section,
    Sheet,
    Told,
    View,
)

B = TypeVar("B", bound=Battle[Any])
T = TypeVar("T")


def view(battle: Battle[Any], audience: Audience, history: History = tuple) -> View[Any]:
    """The fight as it stands. With no `history` its log is empty."""
    return battle.system.viewer(battle, audience, history).view()


def sections(*each: tuple[str, Iterable[Item]], inline: bool = False) -> tuple[Section, ...]:
    """Those that are not empty, from titles and items."""
    filled = (Section(title, tuple(items), inline) for title, items in each)
    return tuple(section for section in filled if section.items)


class Viewer(ABC, Generic[B]):
    """Makes one view. Whatever goes into it has passed `sees` or `knows`, or has been told by `say`."""

    def __init__(self, battle: B, audience: Audience, history: History) -> None:
        self.battle, self.audience, self.history = battle, audience, history
        self.gm = not audience.players
        self.narrator = narrator_for(battle, audience)
        self.sees, self.knows = self.narrator.sees, self.narrator.knows
        secrets = battle.fight.seen or any(one.hidden or one.alias for one in self.narrator.everyone.values())
        #: For the GM's view, which says where they differ.
        self._players_names = players_names(battle) if self.gm and secrets else {}

    @abstractmethod
    def view(self) -> View[Any]:
        """The system's own View, from `self.shared()` and its own fields."""

    @abstractmethod
    def fighter(self, fighter: Any) -> FighterView:
        """The system's own FighterView, from `self.shared_by(fighter)` and its own fields."""

    @abstractmethod
    def sheet(self, fighter: Any) -> Sheet:
        """The system's own Sheet, from `self.for_the_gm(fighter)` and its own fields."""

    @abstractmethod
    def stand_in(self) -> Fighter | None:
        """Whose turn a hidden fighter's passes for, so that the players miss no turn marker."""

    def reminders(self, fighter: Any) -> Iterable[Item]:
        """What the GM has to apply by hand, and no moment of its own will bring up."""
        return ()

    def order(self) -> Iterable[Fighter]:
        return filter(self.sees, self.battle.order())

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """From the battle's memo, unless `key` is None. It must be the same for every audience."""
        memo = self.battle.memo
        if memo is None or key is None:
            return work_out()
        known: T = memo.get(("view", key)) or work_out()
        memo["view", key] = known
        return known

    def id_of(self, id: str | None) -> str | None:
        """A fighter's id in this view. None if it is out of sight."""
        return id if self.narrator.names is None else self.narrator.names.get(id or "")

    def in_sight(self, id: str | None) -> Any:
        """The fighter with that true id, if it is here and this audience sees it."""
        fighter = self.battle.by_id.get(id or "")
        return fighter if fighter and self.sees(fighter) else None

    def say(self, words: Words) -> Told:
        return tuple(self.narrator.say(words))

    def shared(self) -> dict[str, Any]:
        """The fields that every View has."""
        battle, fight = self.battle, self.battle.fight
        fighters = (
            battle.fighters if self.gm else filter(None, map(battle.by_id.get, self.narrator.names or ()))
        )
        up = None if fight.result else battle.active()
        up = self.stand_in() if up and not self.sees(up) else up
        question, result = self._question(fight.question) if fight.question else None, fight.result
        shared = {
            "system": battle.system.name,
            "name": fight.name,
            "players": not self.gm,
            "seat": self.id_of(self.audience.seat),
            "round": fight.round,
            "phase": fight.phase,
            "camp": fight.camp,
            "has_party": fight.party is not None,
            "result": result
            and ResultView(result.outcome, result.winner, verdict(result.outcome, result.winner)),
            "fighters": tuple(map(self.fighter, fighters)),
            "departed": tuple(
                Departed(self.narrator.name(one), one.dealt, one.taken)
                for one in filter(self.sees, fight.departed)
            ),
            "order": tuple(self.id_of(fighter.id) for fighter in self.order()),
            "active": self.id_of(up.id) if up else None,
            "question": question,
            "gm_is_deciding": fight.question is not None and question is None,
            "log": Log(self.narrator, self.history),
        }
        if self.gm:
            shared |= {"description": fight.description, **self._upcoming()}
            shared["may"] = tuple(OfferView(one.fighter, one.label, one.text) for one in fight.offers)
            shared["offer"] = tuple(self._offer())
        if fight.camp:
            shared["owns"] = tuple(self._owns())
            shared["records_aside"] = tuple(records_aside(self.battle).values()) if self.gm else ()
        return shared

    def shared_by(self, fighter: Fighter, hp_at: int = FULLY_KNOWN) -> dict[str, Any]:
        """The fields that every FighterView has, but `statuses`. `hp_at` is how well known its HP must be."""
        known, masked = self.knows(fighter, hp_at), bool(fighter.alias) and not fighter.unmasked
        shared: dict[str, Any] = {
            "id": self.id_of(fighter.id),
            "name": self.narrator.name(fighter),
            "side": fighter.side,
            "down": fighter.down,
            "hp": Bar(fighter.hp, fighter.max_hp) if known else None,
            "ward": fighter.ward if known else 0,
            "dealt": fighter.dealt,
            "taken": fighter.taken if known else fighter.taken + fighter.set_lower,
            "tags": tuple(_tag(tag) for tag in fighter.tags if self.gm or not tag.secret),
            "portrait": self.battle.content.roster[fighter.origin].portrait if self.gm or not masked else "",
            "real_dice": fighter.dice == "real" and (self.gm or fighter.side == "party"),
            "sheet": Lazy(partial(self._whole_sheet, fighter)),
        }
        if self.gm:
            called = self._players_names.get(fighter.id, fighter.alias if masked else "")
            shared["letter"], shared["hidden"] = fighter.letter, fighter.hidden
            shared["reminders"] = Lazy(lambda: tuple(self.reminders(fighter)))
            shared["players_name"] = "" if called == fighter.name else called
        return shared

    def for_the_gm(self, fighter: Fighter) -> dict[str, Any]:
        """The fields that every Sheet has, but `sections`."""
        description = self.battle.content.roster[fighter.origin].description
        return {"description": description, "notes": fighter.notes} if self.gm else {}

    def _whole_sheet(self, fighter: Fighter) -> Sheet:
        """The GM has its pattern too. The players lack an enemy's sentences about what is to come."""
        sheet = self.sheet(fighter)
        if self.gm:
            return replace(sheet, sections=sections(("Pattern", self._pattern(fighter))) + sheet.sections)
        secret = self.battle.scripts.foretelling(fighter) if fighter.side == "enemies" else ()
        kept = (one._replace(items=tuple(_without(one.items, secret))) for one in sheet.sections)
        return replace(sheet, sections=tuple(one for one in kept if one.items)) if secret else sheet

    def _pattern(self, fighter: Fighter) -> Iterable[Item]:
        pattern = patterns.pattern_of(self.battle, fighter)
        for place, entry in enumerate(pattern):
            is_due = place == patterns.place_due(fighter, pattern)
            yield Item(entry_name(self.battle.content, entry), "now" if is_due else "")

    def _owns(self) -> Iterable[Item]:
        rewards = self.battle.fight.rewarded
        for gear in dict.fromkeys([*reversed(rewards), *owning.owned(self.battle)]):
            name = owning.name_of(self.battle, gear)
            yield Item(name, "reward", "good") if gear in rewards else Item(name)

    def _offer(self) -> Iterable[Item]:
        for one in owning.offer(self.battle):
            yield Item(
                owning.name_of(self.battle, one.gear), one.source or "", "entry" if one.source else "good"
            )

    def _upcoming(self) -> dict[str, Any]:
        coming, fight = upcoming(self.battle), self.battle.fight
        return {
            "upcoming": tuple(Item(one.when, one.what, "heading") for one in coming),
            "waves_to_come": len(fight.waves),
            "next_cue": next((one.round for one in coming if one.round and one.round > fight.round), None),
        }

    def _question(self, question: Question) -> QuestionView | None:
        asked_of = self.battle.by_id.get(question.fighter or "")
        if not self.gm and (question.side != "party" or (asked_of and not self.sees(asked_of))):
            return None
        options = tuple(filter(None, map(self._option, question.options)))
        prompt = self.narrator.rename(question.prompt)
        if prompt is None:
            return None
        return QuestionView(question.kind, prompt, self.id_of(question.fighter), question.faces, options)

    def _option(self, option: Option) -> OptionView | None:
        color, tier = str(option.facts.get("color", "")), int(option.facts.get("tier", 0))
        fighter = self.narrator.everyone.get(option.id)
        if fighter and fighter.name == option.label and not self.gm:
            id = self.id_of(fighter.id)
            return OptionView(id, id) if id else None
        name, text = self.narrator.rename(option.label), self.narrator.rename(option.detail)
        return None if name is None else OptionView(option.id, name, text or "", color, tier)


def _without(items: Iterable[Item], texts: Container[str]) -> Iterable[Item]:
    """An item goes too, if those were all its sentences."""
    for item in items:
        kept = tuple(sentence for sentence in item.sentences if sentence.text not in texts)
        if kept or not item.sentences:
            yield item._replace(sentences=kept)


def _tag(tag: Tag) -> Badge:
    turns = f"({tag.turns})" if tag.turns else ""
    return Badge(f"[{tag.text}]" if tag.secret else tag.text, turns, "dim" if tag.secret else "note")
