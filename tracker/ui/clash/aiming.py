"""While a card is aimed: the card, the dice that it would meet, and its odds."""

from tracker.engine.clash.view import ClashFighterView, Declaration, HeldCard
from tracker.ui.clash.cards import card_rows, cost, dice_parts
from tracker.ui.clash.odds import odds_line
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.wording import packed, sentence_rows
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, line, tappable, tint, width_of, wrap


def aimed_card(frame: ClashFrame) -> tuple[ClashFighterView, HeldCard] | None:
    """Whose card the prompt line is asking a target for."""
    aim = frame.targeting
    if not (aim and aim.command == "play" and aim.actor):
        return None
    fighter = frame.view.by_id[aim.actor]
    return next(
        ((fighter, held) for held in fighter.sheet().hand if aim.choice in (str(held.number), held.id)), None
    )


def aiming_pane(
    frame: ClashFrame, fighter: ClashFighterView, held: HeldCard, width: int, height: int
) -> Block:
    room, tall = width - 4, height - 2
    target = frame.view.by_id.get(frame.targeting.at or "") if frame.targeting else None
    odds = wrap(odds_line(frame, fighter, held.id, target), room) if target and frame.view.odds else []
    whole, brief = card_rows(held.card, room), packed(dice_parts(held.card), room, Styled("  "))
    for own, detail in ((whole, 2), (whole, 1), (brief, 1), (brief, 0)):
        meeting = (
            _meeting(frame, fighter, target, room, detail) if target and target.side != fighter.side else []
        )
        if (spare := tall - len(own) - len(meeting) - len(odds)) >= (detail == 2):
            break
    rows = own + ([[]] if spare > 0 else []) + meeting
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
    frame: ClashFrame, fighter: ClashFighterView, target: ClashFighterView, width: int, detail: int
) -> list[Line]:
    """The target's cards, with ⇄ at the one that this would clash with if no other is chosen (C13).

    `detail` falls from 2, with that card's sentences, to 0, with short dice alone.
    """
    declared = _declared_by(frame, target)
    if not declared:
        return wrap(
            [Styled("One-sided: ", "dim"), name_of(target), Styled(" has no card declared", "dim")], width
        )
    met = next((one for one in declared if one.target == fighter.id and not one.against), None)
    heading = [
        Styled("Meets a card of " if met else "One-sided, unless it meets a card of ", "dim"),
        name_of(target),
    ]
    rows = (
        wrap(heading, width) if detail == 2 else [[Styled("One-sided", "dim")]] if detail and not met else []
    )
    for number, one in enumerate(declared, 1):
        if one.target is None:
            continue
        head = line(
            Styled(f"{'⇄' if one is met else ' '}{number if frame.keys else ''} ", "key"),
            Styled(one.card.name, "entry"),
        )
        at = line(Styled("⇄ " if one.against else "→ ", "dim"), name_of(frame.view.by_id[one.target]))
        parts = [head, *dice_parts(one.card, tight=not detail), *([at] if detail and one is not met else [])]
        first, *rest = packed(parts, width - 3, Styled("  " if detail else " "))
        own = [first, *(line("   ", row) for row in rest)]
        rows += [tappable(tint(row, "chosen") if one is met else row, "key", number) for row in own]
        rows += sentence_rows(one.card.all_sentences, width) if one is met and detail == 2 else []
    return rows
