"""The fighters in their order of play, with as many columns as there is room for."""

from tracker.engine.core.words import signed
from tracker.engine.percent.content.fields import NORMAL_DEFENSES, STATS
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter
from tracker.ui.fight.roster import Column, asides, hp_column, roster
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Styled, Textlike, join, tint
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentScene


def lineup(scene: PercentScene, width: int, height: int) -> Block:
    content, wide = scene.battle.content, width >= 110

    def stats(fighter: PercentFighter, _: int) -> Textlike:
        return join(" ", (f"{numbers.stat(content, fighter, stat):>3}" for stat in STATS))

    def defenses(fighter: PercentFighter, _: int) -> Textlike:
        percents = (numbers.defense(content, fighter, name) for name in NORMAL_DEFENSES)
        return join(" ", (phrases.taken(percent, f"{percent:>4}") for percent in percents))

    def rest(fighter: PercentFighter, room: int) -> Textlike:
        marks = phrases.status_marks(scene, fighter, room)
        urgent = join("  ", [marks, _one_offs(scene, fighter), asides(scene, fighter)])
        everything = join("  ", [urgent, *(tint(run, "dim") for run in phrases.elements(scene, fighter))])
        return everything if wide else urgent

    columns = [
        Column("", 1, lambda fighter, _: Styled("✓", "dim") if fighter.turn == "done" else None),
        hp_column(scene, 26 if width >= 140 else 20 if wide else 16),
        *([Column("POW KNW DEX", 11, stats)] if wide else []),
        *([Column("Weapon", 16, lambda one, _: phrases.armed_with(scene, one))] if width >= 140 else []),
        Column("Doing", 8, lambda fighter, _: phrases.doing(scene, fighter)),
        Column("Phys Ener", 9, defenses),
        Column("Status, ↻ next check" if wide else "Status ↻check", 0, rest),
    ]
    title = "Party" if scene.battle.fight.camp else "Turn order"
    return roster(scene, columns, width, height, scene.battle.order(), title)


def _one_offs(scene: PercentScene, fighter: PercentFighter) -> Textlike:
    said = [f"total {fighter.total}"] if fighter.total is not None else []
    said += [f"{signed(fighter.modifier)} to roll"] if fighter.modifier else []
    said += [f"{signed(n)}% {phrases.named(scene, 'elements', kind)}" for kind, n in fighter.bonus.items()]
    return join("  ", (Styled(words, "reminder") for words in said))
