"""The pane of bars: HP, Stagger, Light, coins and statuses."""

from tracker.engine.clash.view import ClashFighterView
from tracker.ui.clash import phrases
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.fighter_table import Column, Statuses, digits_for, fighter_table, hp_column
from tracker.ui.fight.wording import WIDE
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Styled, Textlike


def fighters_pane(frame: ClashFrame, width: int, max_height: int) -> Block:
    fighters = frame.view.fighters
    digits = digits_for(one.stagger for one in fighters)
    most_light = max((one.light.max for one in fighters if one.light), default=0)
    most_coins = max((max(one.coins) for one in fighters if one.coins), default=0)

    def stagger(fighter: ClashFighterView, room: int) -> Textlike:
        if fighter.down:
            return None
        if fighter.staggered:
            return Styled("STAGGERED", "stagger strong")
        return meter(*fighter.stagger, room, "stagger", digits) if fighter.stagger else None

    def light(fighter: ClashFighterView, room: int) -> Textlike:
        return pips(*fighter.light, "light", room) if fighter.light and not fighter.down else None

    def coins(fighter: ClashFighterView, room: int) -> Textlike:
        return phrases.coins(fighter.coins) if fighter.coins and not fighter.down else None

    bars = min(width // 6, 26)
    columns = [
        hp_column(fighters, bars + 2),
        Column("Stagger", max(9, bars - 2), stagger),
        Column("Light", max(5, min(most_light, 10 if width >= WIDE else 7)), light),
        Column("Coins", 7 if most_coins > 9 else 5, coins),
    ]
    statuses = Statuses("", lambda one: [Styled("boss", "dim")] if one.boss else [])
    return fighter_table(frame, fighters, columns, statuses, width, max_height)
