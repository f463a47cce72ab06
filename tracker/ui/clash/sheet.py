"""All that there is to say of one fighter."""

from collections.abc import Iterable

from tracker.engine.clash.view import ClashFighterView, ClashSheet, Copies
from tracker.ui.clash import phrases
from tracker.ui.clash.cards import card_rows, cost
from tracker.ui.clash.hand import hand_rows
from tracker.ui.fight.wording import headed, section_rows
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line

_LABEL, _CELL = 9, 8


def sheet(fighter: ClashFighterView, width: int) -> list[Textlike]:
    own = fighter.sheet()
    sections = {section.title: section_rows(section, width) for section in own.sections} | {
        "Hand": hand_rows(own.hand, width),
        f"Deck: {sum(one.copies for one in own.deck)}": _pile(own.deck, width),
        "Exhausted": _pile(own.exhausted, width),
    }
    return [*_numbers(fighter, width), *_resistances(own, width), *headed(sections, spaced=width >= 48)]


def _numbers(fighter: ClashFighterView, width: int) -> list[Textlike]:
    if not (fighter.hp and fighter.stagger and fighter.light and fighter.coins):
        return []
    digits, room = len(str(max(fighter.hp.max, fighter.stagger.max))), min(width, 50) - _LABEL
    own = fighter.sheet()
    facts: dict[str, Textlike] = {
        "Key Page": own.key_page and Styled(own.key_page, "entry"),
        "HP": meter(*fighter.hp, room, "hp", digits),
        "Stagger": meter(*fighter.stagger, room, "stagger", digits),
        "Light": pips(*fighter.light, "light"),
        "Speed": own.speed,
        "Coins": phrases.coins(fighter.coins),
    }
    return [[fit(Styled(name, "dim"), _LABEL), value] for name, value in facts.items() if value]


def _resistances(own: ClashSheet, width: int) -> list[Textlike]:
    def times(value: float) -> Styled:
        return Styled(f"×{value:g}", "attack" if value > 1 else "defense" if value < 1 else "dim")

    rows = {
        "Takes": [Styled(one.kind.title()) for one in own.resistances],
        " HP": [times(one.hp) for one in own.resistances],
        " Stagger": [times(one.stagger) for one in own.resistances],
    }
    if width < _LABEL + _CELL * len(own.resistances):
        rows = {name.strip(): row for name, row in rows.items()}
        widths = [max(map(len, rows)), *(len(one.kind) for one in own.resistances)]
    else:
        widths = [_LABEL - 1, *[_CELL - 1] * len(own.resistances)]
    return [join(" ", map(fit, [Styled(name, "dim"), *row], widths)) for name, row in rows.items() if row]


def _pile(pile: Iterable[Copies], width: int) -> list[Line]:
    rows = []
    for card, copies in pile:
        rows.append(
            join(" ", [Styled(card.name, "entry"), f"×{copies}" if copies > 1 else "", cost(card.cost)])
        )
        rows += [line("  ", row) for row in card_rows(card, width - 2)]
    return rows
