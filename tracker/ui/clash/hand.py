"""A fighter's hand: as cards side by side where there is room, and else as a list."""

from tracker.engine.clash.declare import hand
from tracker.engine.clash.declare.hand import Slot
from tracker.engine.clash.state import Fighter
from tracker.ui.clash import phrases
from tracker.ui.clash.cards import card_face, card_rows, dice_line, dice_parts, sentences
from tracker.ui.clash.odds import odds_line
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.fight.wording import packed
from tracker.ui.kit.blocks import Block, beside, block, border, pane
from tracker.ui.kit.gauges import bar, effect_mark, pips
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, join, line, tappable, tint, width_of, wrap

_NARROWEST_CARD, _WIDEST_CARD, _LOWEST_CARD = 19, 28, 8
_SHORTEST_NAME = 7


def aimed_card(scene: ClashScene) -> tuple[Fighter, Slot] | None:
    """Whose card the prompt line is asking a target for."""
    aim = scene.aim
    return (aim.values[0], aim.values[1]) if aim and aim.command == "play" and len(aim.values) > 1 else None


def hand_pane(scene: ClashScene, fighter: Fighter | None, width: int, height: int) -> Block:
    if fighter is None or not scene.knows(fighter):
        return pane("Hand", [], width, height)
    slots = [slot for slot in hand.slots(scene.battle, fighter) if slot.card]
    aimed = aimed_card(scene)
    chosen = aimed[1] if aimed and aimed[1].card else None
    odds = _odds(scene, fighter, chosen) if chosen else []
    title = [
        Styled("Hand: ", "title"),
        scene.name(fighter),
        " ",
        pips(fighter.light, fighter.max_light, "light"),
    ]
    corner = f"deck {len(fighter.deck)}" if fighter.deck else None
    if slots and width // len(slots) >= _NARROWEST_CARD and height - 3 >= _LOWEST_CARD:
        top = border("──", title, Styled(corner or "", "dim"), width)
        faces = _faces(scene, fighter, slots, chosen, width, height - 2)
        return [top, *faces, fit([" ", join("   ", odds) or _legend(scene, slots)], width)]
    if chosen:
        rows = _in_full(scene, chosen, width - 4)[: max(1, height - 2 - len(odds))]
        return pane(title, [*block(rows, width - 4, height - 2 - len(odds)), *odds], width, height, corner)
    rows = hand_rows(scene, fighter, width - 4, height - 2)
    foot = None if len(rows) > height - 2 else _legend(scene, slots)
    if len(rows) > height - 2 and scene.keys:
        foot = scene.hint("play", f"all {len(slots)} cards")
    return pane(title, rows, width, height, corner, foot)


def hand_rows(scene: ClashScene, fighter: Fighter, width: int, height: int | None = None) -> list[Line]:
    """Every card and all its dice, and under them as many cards' sentences as fit in `height`."""
    slots = [slot for slot in hand.slots(scene.battle, fighter) if slot.card]
    if not slots:
        dealt = scene.battle.fight.phase != "setup"
        return [line(Styled("No cards in hand." if dealt else "Hands are dealt as the fight starts.", "dim"))]
    cards, content = [scene.battle.cards[slot.card or ""] for slot in slots], scene.battle.content
    entries = _in_columns(scene, fighter, slots, width, tight=False)
    if any(width_of(rows[0]) > width for rows in entries):
        entries = [_stacked(scene, fighter, slot, width) for slot in slots]
        if height is not None and sum(map(len, entries)) > height:
            entries = _in_columns(scene, fighter, slots, width, tight=True)
    for rows, card in zip(entries, cards, strict=True):
        said = [row for one in sentences(card, content) for row in wrap(["  ", one], width, indent=4)]
        if height is None or sum(map(len, entries)) + len(said) <= height:
            rows += said
    return [_pressable(slot, row) for slot, rows in zip(slots, entries, strict=True) for row in rows]


def _in_columns(
    scene: ClashScene, fighter: Fighter, slots: list[Slot], width: int, tight: bool
) -> list[list[Line]]:
    """A row to a card. When it is tight, the names give way to the dice."""
    cards = [scene.battle.cards[slot.card or ""] for slot in slots]
    dice = [
        _waiting(scene, fighter, slot) or dice_line(card, scene.battle.content, tight)
        for slot, card in zip(slots, cards, strict=True)
    ]
    names = max(cells(card.name) for card in cards)
    costs = max(width_of(phrases.cost(card)) for card in cards)
    if tight:
        names = min(names, max(_SHORTEST_NAME, width - 4 - costs - max(map(width_of, dice))))
    return [
        [
            line(
                _number(scene, slot),
                " ",
                fit(Styled(card.name, "entry"), names),
                " ",
                fit(phrases.cost(card), costs + 1),
                own,
            )
        ]
        for slot, card, own in zip(slots, cards, dice, strict=True)
    ]


def _stacked(scene: ClashScene, fighter: Fighter, slot: Slot, width: int) -> list[Line]:
    card = scene.battle.cards[slot.card or ""]
    waiting = _waiting(scene, fighter, slot)
    dice = packed([waiting] if waiting else dice_parts(card, scene.battle.content), width - 2, Styled("  "))
    head = line(_number(scene, slot), " ", Styled(card.name, "entry"), " ", phrases.cost(card))
    return [head, *(line("  ", row) for row in dice)]


def _faces(
    scene: ClashScene, fighter: Fighter, slots: list[Slot], chosen: Slot | None, width: int, height: int
) -> Block:
    each, faces = min(width // len(slots), _WIDEST_CARD), []
    for slot in slots:
        card, picked = scene.battle.cards[slot.card or ""], chosen and slot.number == chosen.number
        why_not = Styled(slot.why_not.removeprefix("is "), "dim") if slot.why_not else None
        foot = (
            _waiting(scene, fighter, slot)
            or why_not
            or Styled("E.G.O." * (slot.source in ("ego", "form")), "entry")
        )
        number = [Styled("▸", "key") if picked else None, _number(scene, slot)]
        face = card_face(
            card, scene.battle.content, each, height, number, line(foot), "ask" if picked else "edge"
        )
        faces.append([_pressable(slot, row) for row in face])
    return block(beside(*faces), width, height)


def _in_full(scene: ClashScene, slot: Slot, width: int) -> list[Line]:
    card = scene.battle.cards[slot.card or ""]
    head = line(Styled(f"▸{slot.number} ", "key"), Styled(card.name, "entry strong"), " ", phrases.cost(card))
    return [head, *(line("  ", row) for row in card_rows(card, scene.battle.content, width - 2))]


def _odds(scene: ClashScene, fighter: Fighter, slot: Slot) -> list[Textlike]:
    if scene.players or not (scene.aim and scene.aim.at and slot.card):
        return []
    return [odds_line(scene, fighter, slot.card, scene.battle.by_id[scene.aim.at.id]) or Styled("…", "dim")]


def _waiting(scene: ClashScene, fighter: Fighter, slot: Slot) -> Line:
    """An E.G.O. page's recharge, as it fills."""
    for charge in hand.recharges(scene.battle, fighter) if slot.source == "ego" else ():
        if charge.card == slot.card and not charge.ready:
            return line(bar(charge.coins, charge.needed, 5, "positive"), f" {charge.coins}/{charge.needed}")
    return []


def _number(scene: ClashScene, slot: Slot) -> Styled:
    return Styled("×", "dim") if slot.why_not else Styled(str(slot.number), "key")


def _pressable(slot: Slot, row: Line) -> Line:
    row = tint(row, "dim") if slot.why_not else row
    return tappable(row, "key", slot.number % 10) if slot.number <= 10 else row


def _legend(scene: ClashScene, slots: list[Slot]) -> Line:
    cards = (scene.battle.cards[slot.card or ""] for slot in slots)
    marks = {said[0] for card in cards for said in sentences(card, scene.battle.content)}
    meanings = {effect_mark(True): " automatic", effect_mark(False): " reminder"}
    return join("  ", ([mark, Styled(meaning, "dim")] for mark, meaning in meanings.items() if mark in marks))
