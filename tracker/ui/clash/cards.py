"""A card, drawn as a card or written along a line."""

from functools import lru_cache

from tracker.engine.clash.view import CardView, DieView
from tracker.ui.fight.wording import sentence_text
from tracker.ui.kit.blocks import Block, border, pane
from tracker.ui.kit.gauges import effect_mark
from tracker.ui.kit.text import Line, Styled, Textlike, join, line, width_of, wrap

RANGE_SIGNS = {"ranged": "»", "mass sum": "Σ", "mass each": "≡"}
_SHORT_KINDS = {"slash": "Sl", "pierce": "Pi", "blunt": "Bt", "block": "Bk", "evade": "Ev"}
_MAX_PIPS = 5


def cost(light: int | None) -> Line:
    if not light:
        return [] if light is None else [Styled("free", "dim")]
    return [Styled("●" * light if light <= _MAX_PIPS else f"● {light}", "light")]


def die_label(die: DieView, tight: bool = False) -> Styled:
    short = f"{'↺' if die.counter else ''}{_SHORT_KINDS[die.kind]} {die.roll}"
    return Styled(short if tight else die.label, "attack" if die.attack else "defense")


def card_face(
    card: CardView,
    width: int,
    height: int,
    number: Textlike = None,
    foot: Textlike = None,
    edge: str = "edge",
) -> Block:
    """Its name, its cost, and its dice with their sentences. The sentences give way if it is too small."""
    room = width - 4
    name = wrap(Styled(card.name, "entry strong"), room)
    rows = card_rows(card, room)
    if len(name) + len(rows) > height - 2:
        rows = _brief_rows(card, room, height - 2 - len(name))
    face = pane("", name + rows, width, height, edge=edge)
    if face:
        face[0] = border("╭╮", number, cost(card.cost), width, edge)
        face[-1] = border("╰╯", None, foot, width, edge) if foot else face[-1]
    return face


@lru_cache(maxsize=256)
def card_rows(card: CardView, width: int) -> list[Line]:
    """All that it does, a die or a sentence to a row."""
    rows = wrap(_kinds(card), width) if _kinds(card) else []
    rows += wrap(Styled(f"Brings {', '.join(card.brings)}", "dim"), width, indent=2) if card.brings else []
    for sentence in card.sentences:
        rows += wrap(sentence_text(sentence), width, indent=2)
    for die in card.dice:
        label, said = die_label(die), sentence_text(die.sentence) if die.sentence else None
        if said and width_of(line(label, " ", said)) > width and width < 30:
            rows += [[label], *wrap(said, width, indent=2)]
        else:
            rows += wrap(join(" ", [label, said]), width, indent=2)
    return rows


def dice_parts(card: CardView, tight: bool = False) -> list[Line]:
    """`Ranged`, `Slash 3-6*` and so on, or `»`, `Sl 3-6*`, with a mark wherever there is a sentence."""
    sign = line(Styled(RANGE_SIGNS.get(card.range, ""), "heading"))
    marks = line(effect_mark(sentence.automatic) for sentence in card.sentences)
    parts = [
        part
        for part in (sign if tight and card.dice else _kinds(card), *_marked_dice(card, tight))
        if width_of(part)
    ]
    return [*parts[:-1], join(" ", [*parts[-1:], marks])] if marks else parts


def card_text(card: CardView) -> str:
    """For a chat."""
    dice = [f"{die.label} {die.sentence.text if die.sentence else ''}".rstrip() for die in card.dice]
    does = ["".join(part.text for part in _kinds(card)), *(one.text for one in card.sentences), *dice]
    return f"{card.name} ({card.cost} Light): {'; '.join(filter(None, does))}".removesuffix(": ")


def _kinds(card: CardView) -> Line:
    """What sets a card apart from a plain melee one."""
    words = {
        card.range.capitalize(): card.range != "melee",
        "Transforms": bool(card.brings),
        "Single use": card.single_use,
    }
    return join(", ", (Styled(word, "heading") for word, holds in words.items() if holds))


def _brief_rows(card: CardView, width: int, height: int) -> list[Line]:
    """Every die, and after them as much of the sentences as there is room for."""
    rows = [row for row in [_kinds(card), *_marked_dice(card)] if row]
    for sentence in card.all_sentences:
        rows += wrap(sentence_text(sentence), width, indent=2)
    if len(rows) > height > 0:
        rows[height - 1 :] = [line(rows[height - 1], Styled(" …", "dim"))]
    return rows


def _marked_dice(card: CardView, tight: bool = False) -> list[Line]:
    return [
        line(die_label(die, tight), effect_mark(die.sentence.automatic) if die.sentence else None)
        for die in card.dice
    ]
