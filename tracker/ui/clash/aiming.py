"""While a card is aimed: the card, the dice that it would meet, and its odds."""

from tracker.engine.clash.view import ClashFighterView, Declaration, HeldCard
from tracker.ui.clash.cards import card_rows, cost, dice_parts
from tracker.ui.clash.odds import odds_line
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, line, tappable, tint, width_of, wrap


def aimed_card(frame: ClashFrame) -> tuple[ClashFighterView, HeldCard] | None:
    """Whose card the prompt line is asking a target for."""
    aim = frame.targeting
    if not (aim and aim.command == "play" and aim.actor):
        return None
    fighter = frame.view.by_id[aim.actor]
    return next(((fighter, held) for held in fighter.sheet().hand if str(held.number) == aim.choice), None)


def aiming_pane(
    frame: ClashFrame, fighter: ClashFighterView, held: HeldCard, width: int, height: int
) -> Block:
    room, tall = width - 4, height - 2
    target = frame.view.by_id.get(frame.targeting.at or "") if frame.targeting else None
    odds = wrap(odds_line(frame, fighter, held.id, target), room) if target and frame.view.odds else []
    tight = _meeting(frame, fighter, target, room, tight=True) if target else []
    meeting = _meeting(frame, fighter, target, room, tight=False) if target else []
    own = card_rows(held.card, room)
    if len(own) + len(meeting) + len(odds) > tall:
        own = packed(dice_parts(held.card), room, Styled("  "))
    if len(own) + len(meeting) + len(odds) > tall:
        meeting = tight
    rows = own + ([[]] if len(own) + len(meeting) + len(odds) < tall else []) + meeting
    rows += [[]] * (tall - len(rows) - len(odds)) + odds
    title = line(
        Styled(f"{held.number} ", "key"), Styled(held.card.name, "entry strong"), " ", cost(held.card.cost)
    )
    choice = target and len(_declared_by(frame, target)) > 1 and frame.keys
    foot = line(Styled("digit", "key"), Styled(" meets that card", "dim")) if choice else None
    corner = name_of(fighter) if width_of(title) + len(fighter.name) + 8 <= width else None
    return pane(title, rows, width, height, corner, foot, edge="ask")


def _declared_by(frame: ClashFrame, fighter: ClashFighterView) -> list[Declaration]:
    """In the order in which commands number them."""
    return [one for one in frame.view.declared if one.fighter == fighter.id and one.progress == "waiting"]


def _meeting(
    frame: ClashFrame, fighter: ClashFighterView, target: ClashFighterView, width: int, tight: bool
) -> list[Line]:
    """The target's cards, with ⇄ at the one that this would clash with if nothing else is chosen (C13)."""
    declared = _declared_by(frame, target)
    met = next((one for one in declared if one.target == fighter.id and not one.against), None)
    rows = (
        []
        if met
        else [line(Styled("One-sided" if declared else "One-sided: it has declared nothing", "dim"))]
    )
    rows = [] if tight and declared else rows
    for number, one in enumerate(declared, 1):
        if one.target is None:
            continue
        at = [Styled("⇄ " if one.against else "→ ", "dim"), name_of(frame.view.by_id[one.target])]
        head = line(
            Styled("⇄" if one is met else " ", "key"),
            Styled(f"{number} ", "key") if frame.keys else " ",
            Styled(one.card.name, "entry"),
        )
        parts = [head, *dice_parts(one.card, tight), *([] if tight or one is met else [line(at)])]
        own = packed(parts, width - 3, Styled(" " if tight else "  "))
        own = [row if not at_row else line("   ", row) for at_row, row in enumerate(own)]
        rows += [tappable(tint(row, "chosen") if one is met else row, "key", number) for row in own]
    return rows
