"""This system's things in a few cells each, as every pane shows them."""

from typing import TypeAlias

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import Die
from tracker.engine.clash.content.tables import ClashContent
from tracker.engine.clash.declare import hand
from tracker.engine.clash.state import Fighter
from tracker.engine.effects.syntax import Site
from tracker.ui.fight.scene import Scene
from tracker.ui.kit.gauges import effect_mark
from tracker.ui.kit.text import Line, Styled, join, line

ClashScene: TypeAlias = Scene[ClashBattle]
RANGE_SIGNS = {"ranged": "»", "mass sum": "Σ", "mass each": "≡"}
_SHORT_KINDS = {"slash": "Sl", "pierce": "Pi", "blunt": "Bt", "block": "Bk", "evade": "Ev"}
_MAX_PIPS = 5


def cost(card: Card) -> Line:
    if not card.cost:
        return [Styled("free", "dim")]
    return [Styled("●" * card.cost if card.cost <= _MAX_PIPS else f"● {card.cost}", "light")]


def die_label(die: Die, known: bool = True) -> Styled:
    label = die.label if known else die.label.removesuffix(str(die.roll)).rstrip()
    return Styled(label, "attack" if die.attack else "defense")


def tight_label(die: Die) -> Styled:
    return die_label(die)._replace(text=f"{'↺' * die.counter}{_SHORT_KINDS[die.kind]} {die.roll}")


def mark(content: ClashContent, text: str, site: Site | None) -> Styled:
    return effect_mark(content.reading(text, site).automatic)


def sentence(content: ClashContent, text: str, site: Site | None) -> Line:
    sign = mark(content, text, site)
    return line(sign, " ", Styled(text, "" if sign == effect_mark(True) else "reminder"))


def kinds(card: Card) -> Line:
    """What sets a card apart from a plain melee one."""
    words = {
        card.range.capitalize(): card.range != "melee",
        "Transforms": bool(card.transform),
        "Single use": card.single_use,
    }
    return join(", ", (Styled(word, "heading") for word, holds in words.items() if holds))


def coins(positive: int, negative: int) -> Line:
    return line(
        Styled(f"+{positive}", "positive" if positive else "dim"),
        " ",
        Styled(f"−{negative}", "negative" if negative else "dim"),
    )


def stacks(scene: ClashScene, fighter: Fighter) -> list[Line]:
    """`Burn 2`, and `Burn 2+1` when one more comes next round."""
    said = []
    for id in fighter.statuses | fighter.next_statuses:
        now, then = fighter.statuses.get(id, 0), fighter.next_statuses.get(id)
        name = Styled(f"{scene.battle.content.statuses[id].name} {now or ''}", "status" if now else "dim")
        said.append(line(name, Styled(f"+{then}", "dim") if then else None))
    return said


def form(scene: ClashScene, fighter: Fighter) -> Styled | None:
    cards = scene.battle.cards
    if fighter.form:
        left = f" ({fighter.form.rounds_left} left)" if fighter.form.rounds_left else ""
        return Styled(f"◆ {cards[fighter.form.id].name}{left}", "entry strong")
    return Styled(f"◇ {cards[fighter.next_form].name}", "entry") if fighter.next_form else None


def recharging(scene: ClashScene, fighter: Fighter) -> list[Line]:
    return [
        line(Styled(f"{scene.battle.cards[charge.card].name} {charge.coins}/{charge.needed}", "dim"))
        for charge in hand.recharges(scene.battle, fighter)
        if not charge.ready
    ]
