"""The order of the round: who has declared what at whom, and how far ACT 1 has come."""

from typing import NamedTuple

from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.resolve import actions, pairing
from tracker.engine.clash.state import Action, Fighter, Place
from tracker.ui.clash.phrases import RANGE_SIGNS, ClashScene
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, tappable, tint


class _Row(NamedTuple):
    place: Place
    #: None for the row of its empty Speed Dice.
    action: Action | None
    empty: int = 0


def place_up(scene: ClashScene) -> Place | None:
    """In ACT 0. To the players, a hidden fighter's turn passes for that of the next in sight."""
    battle = scene.battle
    if battle.fight.phase != "declare":
        return None
    return hand.place_up(battle, scene.sees)


def action_up(scene: ClashScene) -> Action | None:
    """In ACT 1, likewise."""
    fight, action = scene.battle.fight, actions.next_up(scene.battle)
    if action is None or in_sight(scene, action.fighter):
        return action
    waiting = (fight.actions[id] for id in fight.queue)
    return next((one for one in waiting if one.progress == "waiting" and in_sight(scene, one.fighter)), None)


def in_sight(scene: ClashScene, id: str | None) -> Fighter | None:
    fighter = scene.battle.by_id.get(id or "")
    return fighter if fighter and scene.sees(fighter) else None


def initiative_pane(scene: ClashScene, width: int, height: int) -> Block:
    fight = scene.battle.fight
    if fight.phase == "setup":
        return _before_the_roll(scene, width, height)
    rows, up, acting = _rows(scene), place_up(scene), action_up(scene)
    at = [row.action is acting if acting else row.place is up and not row.action for row in rows]
    shown = window(len(rows), height - 2, at.index(True) if any(at) else _last_touched(scene, rows))
    visible, pairs = rows[shown.start : shown.stop], pairing.pairs(scene.battle)
    room = width - 4 - 4
    names = min(max((cells(fighter.name) for fighter in scene.fighters), default=0), room * 3 // 10)
    cards = max((cells(scene.battle.cards[row.action.card].name) for row in rows if row.action), default=0)
    cards = min(cards, room - 2 * names - 4)
    drawn = []
    for number, row in zip(shown, visible, strict=True):
        fighter = scene.battle.by_id[row.place.fighter]
        first = number == shown.start or rows[number - 1].place is not row.place
        who = [Styled(f"{row.place.speed:>2} ", "strong"), scene.name(fighter)] if first else None
        what = _declared(scene, row.action, pairs, cards) if row.action else _empty(scene, fighter, row)
        runs = fit(
            [Styled("▸" * at[number], "key") if at[number] else " ", fit(who, names + 3), " ", what],
            width - 4,
        )
        drawn.append(tappable(tint(runs, "chosen") if at[number] else runs, "fighter", fighter.id))
    return pane("Initiative", drawn, width, height, foot=beyond(shown, len(rows)))


def _rows(scene: ClashScene) -> list[_Row]:
    """In ACT 1, mass and ranged cards stand first, as they resolve."""
    battle, rows = scene.battle, []
    for place in order.standing_places(battle):
        if fighter := in_sight(scene, place.fighter):
            rows += [_Row(place, battle.fight.actions[id]) for id in place.actions]
            empty = order.dice_at(battle, fighter, place) - len(place.actions)
            if not place.actions or (empty > 0 and battle.fight.phase == "declare"):
                rows.append(_Row(place, None, empty))
    if battle.fight.phase == "resolve":
        rows.sort(key=lambda row: battle.facts[row.action.card].wave if row.action else 2)
    return rows


def _last_touched(scene: ClashScene, rows: list[_Row]) -> int:
    """With nobody up: the top before ACT 1, and the foot after it."""
    return len(rows) if scene.battle.fight.phase == "resolve" else 0


def _declared(scene: ClashScene, action: Action, pairs: dict[int, int], room: int) -> Line:
    card, target = scene.battle.cards[action.card], in_sight(scene, action.target)
    sign = RANGE_SIGNS.get(card.range, "→")
    aim: Textlike = None
    if card.mass:
        aim = [Styled(sign, "heading"), Styled(" all", "alert")]
    elif target and action.id in pairs:
        aim = [
            Styled("⇄", "key"),
            Styled(sign, "heading") if card.range == "ranged" else " ",
            scene.name(target),
        ]
    elif target:
        aim = [Styled(sign, "heading" if card.range == "ranged" else "dim"), " ", scene.name(target)]
    elif card.counters:
        aim = Styled("↺ counter", "defense")
    name = line(fit(Styled(card.name, "entry"), room), " ", aim)
    if action.progress in actions.LIVE:
        return name
    return tint(name, "dim" if action.progress == "done" else "struck")


def _empty(scene: ClashScene, fighter: Fighter, row: _Row) -> Textlike:
    if fighter.staggered:
        return Styled("Staggered", "stagger")
    if hand.unable(scene.battle, fighter):
        return Styled("cannot act", "dim")
    if row.place.passed or scene.battle.fight.phase != "declare":
        return Styled("–", "dim")
    return Styled(" ".join("·" * row.empty), "strong")


def _before_the_roll(scene: ClashScene, width: int, height: int) -> Block:
    def speed(fighter: Fighter) -> Textlike:
        dice = f"{order.speed_dice(scene.battle, fighter)} × {fighter.speed_roll}"
        return Styled(dice, "dim") if scene.knows(fighter) else None

    standing = [fighter for fighter in scene.fighters if not fighter.down]
    rows = [[fit(scene.name(fighter), width // 2), speed(fighter)] for fighter in standing[:height]]
    more = beyond(range(height - 2), len(standing))
    return pane("Initiative", rows, width, height, "Speed Dice", more)
