"""Emotion Levels, and the Abnormality Pages that they bring (C21 to C27)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.clash.content.key_pages import MAX_SPEED_DICE
from tracker.engine.clash.emotion import ego
from tracker.engine.clash.events import LevelReached, PageTaken
from tracker.engine.clash.state import Fighter, PageId
from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import OPPOSITE, Side
from tracker.engine.core.events import SIDE_NAMES
from tracker.engine.core.limits import MAX_NOTES_LENGTH, MAX_NUMBER
from tracker.engine.core.state import Option
from tracker.engine.core.tagged import tagged

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

#: The coins for each living fighter that it takes to leave each level.
THRESHOLDS = (3, 3, 5, 7, 9)
TOP_LEVEL = len(THRESHOLDS)
SPEED_DIE_LEVEL = 4
PAGES_OFFERED = 3


@dataclass(slots=True)
class Progress:
    """How far a side is toward its next Emotion Level."""

    level: int
    positive: int
    negative: int
    living: int
    #: The mean that it takes to rise; None at the top, and for enemies whose level does not rise.
    needed: int | None

    @property
    def coins(self) -> int:
        return self.positive + self.negative

    @property
    def mean(self) -> float:
        return self.coins / self.living if self.living else 0.0

    @property
    def rises(self) -> bool:
        return self.needed is not None and self.living > 0 and self.coins >= self.needed * self.living

    @property
    def red_pages(self) -> int:
        """The Negative share to the nearest third, an exact half going to green."""
        return sum(6 * self.negative > sixths * self.coins for sixths in (1, 3, 5))


def progress(battle: "ClashBattle", side: Side, among: Iterable[Fighter] | None = None) -> Progress:
    """`among` leaves out those whom an audience does not see."""
    rules, level = battle.fight.rules, battle.fight.sides[side].level
    the_dead_count = rules.coins_of_the_dead == "counted"
    positive = negative = living = 0
    for fighter in battle.fighters if among is None else among:
        if fighter.side == side and (fighter.hp or the_dead_count):
            positive += fighter.positive
            negative += fighter.negative
            living += fighter.hp > 0
    can_rise = level < TOP_LEVEL and (side == "party" or rules.enemy_emotion)
    return Progress(level, positive, negative, living, THRESHOLDS[level] if can_rise else None)


@tagged("clash.rise")
class Rise(Task):
    side: Side

    def run(self, battle: "ClashBattle") -> None:
        now = progress(battle, self.side)
        if not now.rises:
            return
        set_level(battle, self.side, now.level + 1)
        for fighter in battle.fighters:
            if fighter.side == self.side:
                fighter.light = fighter.max_light
        battle.announce("level up", side=self.side)
        if floor := battle.fight.sides[self.side].floor:
            battle.then(PickPage(self.side, _offer(battle, self.side, floor, now.red_pages)))
            ego.share_out(battle, self.side)
        battle.then(ClearCoins(self.side))


@tagged("clash.pick_page")
class PickPage(Task):
    """The offer is drawn beforehand, so that nothing done while the question is open can change it."""

    side: Side
    offered: list[PageId]

    def run(self, battle: "ClashBattle") -> None:
        team = battle.fight.sides[self.side]
        if options := [battle.remembered(page_option, id) for id in self.offered if id not in team.pages]:
            prompt = f"Emotion Level {team.level}: which page for {SIDE_NAMES[self.side].lower()}?"
            take_page(battle, self.side, battle.choose("abnormality_page", prompt, options, self.side))


@tagged("clash.clear_coins")
class ClearCoins(Task):
    side: Side

    def run(self, battle: "ClashBattle") -> None:
        if battle.fight.rules.coins_on_level_up == "reset":
            for fighter in battle.fighters:
                if fighter.side == self.side:
                    fighter.positive = fighter.negative = 0


def set_level(battle: "ClashBattle", side: Side, level: int) -> None:
    """Moves a side to a level, with its maximum Light and Speed Die, but no refill and no pick."""
    team = battle.fight.sides[side]
    if level != team.level:
        battle.emit(LevelReached(side, level))
        for fighter in battle.fighters:
            if fighter.side == side:
                grow(fighter, team.level, level)
        team.level = level


def grow(fighter: Fighter, old: int, new: int) -> None:
    fighter.max_light += new - old
    if not fighter.light <= fighter.max_light <= MAX_NUMBER:
        fighter.light = fighter.max_light = max(0, min(fighter.max_light, MAX_NUMBER))
    if dice := (new >= SPEED_DIE_LEVEL) - (old >= SPEED_DIE_LEVEL):
        fighter.speed_dice = max(0, min(fighter.speed_dice + dice, MAX_SPEED_DICE))


def take_page(battle: "ClashBattle", side: Side, page: str) -> None:
    battle.fight.sides[side].pages.append(page)
    battle.effects.forget()
    battle.emit(PageTaken(side, page))
    battle.announce("battle start", fighters=battle.standing(side), source=("own pages", page))
    battle.announce("battle start", fighters=battle.standing(OPPOSITE[side]), source=("other pages", page))


def page_option(battle: "ClashBattle", id: str) -> Option:
    page = battle.content.abnormality_pages[id]
    lines = [f"Allies: {text}" for text in page.allies] + [f"Enemies: {text}" for text in page.enemies]
    return Option(
        id, page.name, "\n".join(lines)[:MAX_NOTES_LENGTH], {"color": page.color, "tier": page.tier}
    )


def _offer(battle: "ClashBattle", side: Side, floor: str, reds: int) -> list[str]:
    team = battle.fight.sides[side]
    tier = (team.level + 1) // 2
    green, red = (
        [id for id in battle.remembered(_pages_of, floor, tier, color) if id not in team.pages]
        for color in ("green", "red")
    )
    reds = min(len(red), max(reds, PAGES_OFFERED - len(green)))
    sample = battle.fight.chance.sample
    return sample(green, PAGES_OFFERED - reds) + sample(red, reds)


def _pages_of(battle: "ClashBattle", floor: str, tier: int, color: str) -> list[str]:
    pages, ids = battle.content.abnormality_pages, battle.content.floors[floor].abnormality_pages
    return [id for id in dict.fromkeys(ids) if (pages[id].tier, pages[id].color) == (tier, color)]
