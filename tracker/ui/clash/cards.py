"""A card, drawn as a card or written along a line."""

from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.tables import ClashContent
from tracker.ui.clash import phrases
from tracker.ui.kit.blocks import Block, border, pane
from tracker.ui.kit.text import Line, Styled, Textlike, join, line, spread, width_of, wrap


def card_face(
    card: Card,
    content: ClashContent,
    width: int,
    height: int,
    number: Textlike = None,
    foot: Textlike = None,
    edge: str = "edge",
) -> Block:
    """Its name, its cost, and its dice with their sentences. The sentences give way if it is too small."""
    room = width - 4
    rows = card_rows(card, content, room)
    if len(rows) > height - 3:
        rows = brief_rows(card, content, room, height - 3)
    face = pane("", [spread(Styled(card.name, "entry strong"), None, room), *rows], width, height, edge=edge)
    if face:
        face[0] = border("╭╮", number, phrases.cost(card), width, edge)
        face[-1] = border("╰╯", None, foot, width, edge) if foot else face[-1]
    return face


def card_rows(card: Card, content: ClashContent, width: int) -> list[Line]:
    """All that it does, a die or a sentence to a row."""
    rows = wrap(phrases.kinds(card), width) if phrases.kinds(card) else []
    for text in filter(None, card.effects):
        rows += wrap(phrases.sentence(content, text, "card"), width, indent=2)
    for die in card.dice:
        label, said = phrases.die_label(die), die.text and phrases.sentence(content, die.text, "die")
        if said and width_of(line(label, " ", said)) > width and width < 30:
            rows += [[label], *wrap(said, width, indent=2)]
        else:
            rows += wrap(join(" ", [label, said]), width, indent=2)
    return rows


def brief_rows(card: Card, content: ClashContent, width: int, height: int) -> list[Line]:
    """Every die, and after them as much of the sentences as there is room for."""
    rows = [row for row in [phrases.kinds(card), *_marked_dice(card, content)] if row]
    for said in sentences(card, content):
        rows += wrap(said, width, indent=2)
    if len(rows) > height > 0:
        rows[height - 1 :] = [line(rows[height - 1], Styled(" …", "dim"))]
    return rows


def dice_line(card: Card, content: ClashContent, tight: bool = False) -> Line:
    """`Ranged  Slash 3-6*  Block 2-5`, or `» Sl 3-6* Bk 2-5`, with a mark wherever there is a sentence."""
    return join(" " if tight else "  ", dice_parts(card, content, tight))


def dice_parts(card: Card, content: ClashContent, tight: bool = False) -> list[Line]:
    marks = line(phrases.mark(content, text, "card") for text in card.effects if text)
    sign = line(Styled(phrases.RANGE_SIGNS.get(card.range, ""), "heading"))
    parts = [sign if tight and card.dice else phrases.kinds(card), *_marked_dice(card, content, tight), marks]
    return [part for part in parts if width_of(part)]


def sentences(card: Card, content: ClashContent) -> list[Line]:
    return [phrases.sentence(content, text, place) for text, place in card.sentences()]


def as_text(card: Card) -> str:
    """For a chat."""
    return f"{card.name} ({card.cost} Light): {'; '.join(card.summary.splitlines())}".removesuffix(": ")


def _marked_dice(card: Card, content: ClashContent, tight: bool = False) -> list[Line]:
    label = phrases.tight_label if tight else phrases.die_label
    return [
        line(label(die), phrases.mark(content, die.text, "die") if die.text else None) for die in card.dice
    ]
