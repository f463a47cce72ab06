"""The party's sheet between fights: a row to a member, and what each wears, carries and cares for."""

from tracker.engine.core.view import Bar
from tracker.engine.zones.view import Belongings, ZonesFighterView
from tracker.ui.fight.fighter_table import Column, Statuses, fighter_table
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.log_pane import log_pane
from tracker.ui.fight.wording import DOT, WIDE, headed, item_rows, packed
from tracker.ui.kit.blocks import Block, beside, block, pane, shares, window
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, paragraphs, tappable
from tracker.ui.zones import fighters, sheet
from tracker.ui.zones.phrases import ZonesFrame

_NARROWEST_CARD = 30
_SLOT = 18
_LEAST_LOG = 5
_NOTHING = Belongings("", Bar(0, 0), 0, (), 0, (), (), ())


def party_sheet(frame: ZonesFrame, width: int, height: int) -> Block:
    top = [*_members(frame, width, height // 2), _session(frame, width)]
    room = height - len(top) - _LEAST_LOG
    if frame.selected:
        top += _cards(frame, width, room) if width >= WIDE and room >= 16 else _one(frame, width, room)
    return top + log_pane(frame, width, height - len(top))


def _belongings(fighter: ZonesFighterView) -> Belongings:
    return fighter.sheet().belongings or _NOTHING


def _members(frame: ZonesFrame, width: int, max_height: int) -> Block:
    wide, members = width >= WIDE, frame.view.fighters

    def xp(fighter: ZonesFighterView, room: int) -> Textlike:
        earned = _belongings(fighter).xp
        return meter(*earned, room, "good", 2) if wide else f"{earned.now:>2}"

    def points(fighter: ZonesFighterView, _: int) -> Textlike:
        now, most = fighter.ip or (0, 0)
        return [f"{now:>2}", Styled(f"/{most:<2}", "dim"), Styled(f"{fighter.fp or 0:>2}", "light")]

    columns = [
        Column("Lv", 2, lambda one, _: f"{one.level or '':>2}"),
        fighters.hp(members, 22 if wide else 12),
        fighters.mp(members, 16 if wide else 5),
        Column("IP   FP", 7, points),
        Column("Stress", 6, lambda one, _: pips(*one.stress, "alert") if one.stress else None),
        Column("XP", 14 if wide else 2, xp),
        Column("Money", 7 if wide else 5, lambda one, room: f"{_belongings(one).money}z".rjust(room)),
    ]
    return fighter_table(frame, members, columns, Statuses(), width, max_height, "Party")


def _session(frame: ZonesFrame, width: int) -> Line:
    session = frame.view.session
    said: list[Textlike] = [
        Styled(f"Session {session.number}", "heading"),
        ["scenes ", pips(*session.scenes, "light")],
        f"{session.fp_spent} FP and {session.up_spent} UP spent toward XP",
    ]
    return fit(join(DOT, said), width, "center")


def _one(frame: ZonesFrame, width: int, height: int) -> Block:
    """The selected member's slots, beside its accessories and bonds."""
    own, (left, right) = _belongings(frame.selected), shares(width, 2)
    slots = _slots(own, left - 4, height - 2)
    rows = [*_accessories(own, right - 4), *headed({"Bonds": _bonds(own, right - 4)}, False)]
    height = min(height, max(len(slots), len(rows), 7) + 2)
    more = frame.hint("sheet", "the whole sheet")
    return beside(
        pane(
            name_of(frame.selected),
            slots,
            left,
            height,
            _taken(own),
            more if len(slots) > height - 2 else None,
        ),
        pane("Accessories", rows, right, height, foot=more if len(rows) > height - 2 else None),
    )


def _cards(frame: ZonesFrame, width: int, height: int) -> Block:
    """As many members side by side as fit, around the selected one."""
    members = frame.view.fighters
    place = next(at for at, one in enumerate(members) if one is frame.selected)
    shown = [members[at] for at in window(len(members), width // _NARROWEST_CARD, place)]
    widths = shares(width, len(shown))
    faces = [_card(one, room - 4, height >= 28) for one, room in zip(shown, widths, strict=True)]
    height, cards = min(height, max(map(len, faces)) + 2), []
    for fighter, face, room in zip(shown, faces, widths, strict=True):
        edge = "key" if fighter is frame.selected and not frame.view.players else "edge"
        more = frame.hint("sheet", "the whole sheet") if len(face) > height - 2 else None
        corner = "retired" if fighter.absence == "retired" else None
        card = pane(name_of(fighter), face, room, height, corner, more, edge)
        cards.append([tappable(row, "fighter", fighter.id) for row in card])
    return beside(*cards)


def _card(fighter: ZonesFighterView, width: int, roomy: bool) -> list[Textlike]:
    own = _belongings(fighter)
    sections = {
        "Accessories": _accessories(own, width),
        _taken(own).capitalize(): _slots(own, width, 12 if roomy else 0),
        "Bonds": _bonds(own, width),
    }
    identity = block(paragraphs(own.identity, width, "note"), width, 1 if roomy else 2)
    numbers = packed(sheet.numbers(fighter), width, Styled("   ")) if roomy else []
    return [*identity, *numbers, *headed(sections, spaced=True)]


def _taken(own: Belongings) -> str:
    return f"items {len(own.items)} of {own.slots}"


def _bonds(own: Belongings, width: int) -> list[Line]:
    return [row for bond in own.bonds for row in item_rows(bond, width)]


def _accessories(own: Belongings, width: int) -> list[Line]:
    """A row to each of the three."""
    return [
        line(Styled(one.name, "entry"), Styled(f"  {one.about}", "dim") if width >= 34 else None)
        if one
        else line(Styled("·", "dim"))
        for one in own.accessories
    ]


def _slots(own: Belongings, width: int, height: int) -> list[Line]:
    """Every slot by its number if they fit, and else only what is in them."""
    count, columns = max(own.slots, len(own.items)), max(1, width // _SLOT)
    tall = -(-count // columns)
    by_identity: list[Textlike] = [[item, Styled(" (Identity)", "dim")] for item in own.identity_items]
    free = packed(by_identity, width)
    if tall + len(free) > height:
        return packed([*own.items, *by_identity], width) or [line(Styled("none", "dim"))]
    held: list[Textlike] = [*own.items, *[Styled("·", "dim")] * (count - len(own.items))]
    slots = [fit([Styled(f"{at:>2} ", "dim"), item], width // columns) for at, item in enumerate(held, 1)]
    return [line(slots[row::tall]) for row in range(tall)] + free
