"""All that there is to say of one fighter."""

from collections import Counter
from collections.abc import Iterable

from tracker.engine.clash.content.dice import DAMAGE_TYPES
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.state import Fighter
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.words import counted
from tracker.engine.effects.content import Worded
from tracker.ui.clash import phrases
from tracker.ui.clash.cards import as_text, card_rows
from tracker.ui.clash.hand import hand_rows
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, wrap


def sheet(scene: ClashScene, fighter: Fighter, width: int) -> list[Textlike]:
    content = scene.battle.content
    held = any(slot.card for slot in hand.slots(scene.battle, fighter))
    passives = (content.passives[id] for id in fighter.passives)
    sections = {
        "Statuses": _statuses(scene, fighter, width),
        "Passives": [row for one in passives for row in _entry(scene, Styled(one.name, "entry"), one, width)],
        "Pages in force": _pages(scene, fighter, width),
        "E.G.O.": _ego(scene, fighter, width),
        "Hand": hand_rows(scene, fighter, width) if held else [],
        f"Deck: {len(fighter.deck)}": _pile(scene, fighter.deck, width),
        "Exhausted": _pile(scene, fighter.exhausted, width),
    }
    rows: list[Textlike] = [*_numbers(scene, fighter, width), *_resistances(fighter)]
    for heading, section in sections.items():
        rows += [*[""] * (width >= 48), Styled(heading, "heading"), *section] if section else []
    return rows


def hand_text(scene: ClashScene, fighter: Fighter) -> list[str]:
    """For a chat."""
    slots = (slot for slot in hand.slots(scene.battle, fighter) if slot.card)
    cards = [
        f"{slot.number}. {as_text(scene.battle.cards[slot.card or ''])}"
        + f" ({slot.why_not})" * bool(slot.why_not)
        for slot in slots
    ]
    bars = f"{fighter.hp}/{fighter.max_hp} HP, {fighter.stagger}/{fighter.max_stagger} Stagger"
    return [f"{fighter.name}: {bars}, {fighter.light}/{fighter.max_light} Light", *cards]


def _numbers(scene: ClashScene, fighter: Fighter, width: int) -> list[Textlike]:
    digits, room = len(str(max(fighter.max_hp, fighter.max_stagger))), min(width, 50) - 9
    page = scene.battle.content.key_pages.get(fighter.key_page or "")
    dice = order.speed_dice(scene.battle, fighter)
    facts: dict[str, Textlike] = {
        "Key Page": page and Styled(page.name, "entry"),
        "HP": meter(fighter.hp, fighter.max_hp, room, "hp", digits),
        "Stagger": meter(fighter.stagger, fighter.max_stagger, room, "stagger", digits),
        "Light": pips(fighter.light, fighter.max_light, "light"),
        "Speed": f"{fighter.speed_roll}, {dice} Speed {'Die' if dice == 1 else 'Dice'}",
        "Coins": phrases.coins(fighter.positive, fighter.negative),
    }
    return [[fit(Styled(name, "dim"), 9), value] for name, value in facts.items() if value]


def _resistances(fighter: Fighter) -> list[Textlike]:
    def times(value: float) -> Line:
        return fit(Styled(f"×{value:g}", "attack" if value > 1 else "defense" if value < 1 else "dim"), 8)

    rows: list[Textlike] = [[fit(Styled("Takes", "dim"), 9), [fit(kind.title(), 8) for kind in DAMAGE_TYPES]]]
    for name, table in ((" HP", fighter.resist), (" Stagger", fighter.stagger_resist)):
        rows.append([fit(Styled(name, "dim"), 9), [times(table.get(kind, 1)) for kind in DAMAGE_TYPES]])
    return rows


def _entry(scene: ClashScene, name: Textlike, entry: Worded, width: int) -> list[Line]:
    said = [phrases.sentence(scene.battle.content, text, place) for text, place in entry.sentences()]
    return _under(name, said or [line(Styled(entry.description, "note"))], width)


def _under(name: Textlike, said: Iterable[Line], width: int) -> list[Line]:
    return [
        *wrap(name, width),
        *(row for one in said if one[0].text for row in wrap(["  ", one], width, indent=4)),
    ]


def _statuses(scene: ClashScene, fighter: Fighter, width: int) -> list[Line]:
    rows = []
    for id in fighter.statuses | fighter.next_statuses:
        status, then = scene.battle.content.statuses[id], fighter.next_statuses.get(id)
        name = Styled(f"{status.name} {fighter.statuses.get(id, 0)}", "status")
        rows += _entry(
            scene, [name, Styled(f", and {then} next round", "dim") if then else None], status, width
        )
    for granted in fighter.granted:
        until = f", to the end of round {granted.until}" if granted.until else ""
        rows += _under([Styled(granted.label, "status"), Styled(until, "dim")], [line(granted.text)], width)
    return rows


def _pages(scene: ClashScene, fighter: Fighter, width: int) -> list[Line]:
    content, sides, rows = scene.battle.content, scene.battle.fight.sides, []
    for side in (fighter.side, OPPOSITE[fighter.side]):
        for page in (content.abnormality_pages[id] for id in sides[side].pages):
            if texts := page.allies if side == fighter.side else page.enemies:
                name = Styled(page.name, "positive" if page.color == "green" else "negative")
                rows += _under(name, (phrases.sentence(content, text, "passive") for text in texts), width)
    return rows


def _ego(scene: ClashScene, fighter: Fighter, width: int) -> list[Line]:
    content, form = scene.battle.content, phrases.form(scene, fighter)
    rows = [line(form)] if form else []
    if ego := content.egos.get(fighter.ego or ""):
        terms = {"Needs ": ego.requires, "Lasts while ": ego.keeps}
        said = [line(Styled(term, "dim"), text) for term, text in terms.items() if text]
        said += [phrases.sentence(content, text, "passive") for text in ego.effects if text]
        stage = "" if fighter.form and fighter.form.id == fighter.ego else f", {fighter.ego_stage}"
        rows += _under([Styled(ego.name, "entry"), Styled(stage, "dim")], said, width)
    for charge in hand.recharges(scene.battle, fighter):
        state = "ready" if charge.ready else f"{charge.coins} of {counted(charge.needed, 'coin')}"
        rows.append(line(Styled(scene.battle.cards[charge.card].name, "entry"), Styled(f", {state}", "dim")))
    return rows


def _pile(scene: ClashScene, ids: list[str], width: int) -> list[Line]:
    cards, rows = scene.battle.cards, []
    for id, count in sorted(Counter(ids).items(), key=lambda item: (cards[item[0]].cost, item[0])):
        card = cards[id]
        rows.append(
            join(" ", [Styled(card.name, "entry"), Styled(f"×{count}" * (count > 1)), phrases.cost(card)])
        )
        rows += [line("  ", row) for row in card_rows(card, scene.battle.content, width - 2)]
    return rows
