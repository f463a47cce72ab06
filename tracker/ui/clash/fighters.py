"""The pane of bars: HP, Stagger, Light, coins, and what each fighter bears."""

from tracker.engine.clash.state import Fighter
from tracker.engine.core.words import signed
from tracker.ui.clash import phrases
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.fight.roster import Column, asides, digits_for, hp_column, roster
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, join


def fighters_pane(scene: ClashScene, width: int, height: int) -> Block:
    known = [fighter for fighter in scene.battle.fighters if scene.knows(fighter)]
    digits = digits_for(scene, lambda fighter: fighter.max_stagger)
    most_pips = 5 if width < 110 else 9
    light = max(5, min(max((fighter.max_light for fighter in known), default=0), most_pips + 1))

    def stagger_cell(fighter: Fighter, room: int) -> Textlike:
        if fighter.down:
            return None
        if fighter.staggered:
            return Styled("STAGGERED", "stagger strong")
        shown = scene.knows(fighter)
        return meter(fighter.stagger, fighter.max_stagger, room, "stagger", digits) if shown else None

    def light_cell(fighter: Fighter, room: int) -> Textlike:
        shown = scene.knows(fighter) and not fighter.down
        return pips(fighter.light, fighter.max_light, "light", room) if shown else None

    def coins_cell(fighter: Fighter, room: int) -> Textlike:
        shown = scene.knows(fighter) and not fighter.down
        return phrases.coins(fighter.positive, fighter.negative) if shown else None

    bars = min(width // 6, 26)
    columns = [
        hp_column(scene, bars + 2),
        Column("Stagger", max(9, bars - 2), stagger_cell),
        Column("Light", light, light_cell),
        Column("Coins", 5 + any(max(one.positive, one.negative) > 9 for one in known), coins_cell),
        Column("", 0, lambda fighter, room: None if fighter.down else borne(scene, fighter)),
    ]
    return roster(scene, columns, width, height)


def borne(scene: ClashScene, fighter: Fighter) -> Line:
    """The most pressing first, as the end may be cut off."""
    power = sum(bonus.amount for bonus in fighter.next_power)
    return join(
        "  ",
        [
            Styled(f"next die {signed(power)}", "reminder") if power else None,
            *phrases.stacks(scene, fighter),
            phrases.form(scene, fighter),
            asides(scene, fighter),
            *(phrases.recharging(scene, fighter) if scene.knows(fighter) else ()),
            Styled("boss", "dim") if fighter.boss else None,
        ],
    )
