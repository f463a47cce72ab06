"""The party's sheet between fights: a row to a member, and what each wears, carries and cares for."""

from tracker.engine.zones.content.tables import ACCESSORY_SLOTS
from tracker.engine.zones.rules.downtime import SCENES_IN_A_SESSION, XP_FOR_A_LEVEL
from tracker.engine.zones.state import ZonesFighter
from tracker.ui.fight.panes import log_pane
from tracker.ui.fight.roster import Column, asides, roster
from tracker.ui.fight.wording import DOT, headed, packed
from tracker.ui.kit.blocks import Block, beside, block, pane, shares, window
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, fit, join, line, paragraphs, tappable
from tracker.ui.zones import lineup, phrases, sheet
from tracker.ui.zones.phrases import ZonesScene

_NARROWEST_CARD = 30
_SLOT = 18
_LEAST_LOG = 5


def camp(scene: ZonesScene, width: int, height: int) -> Block:
    top = [*_members(scene, width, min(len(scene.fighters) + 2, height // 2)), _session(scene, width)]
    room = height - len(top) - _LEAST_LOG
    if scene.selected:
        top += _cards(scene, width, room) if width >= lineup.WIDE and room >= 16 else _one(scene, width, room)
    return top + log_pane(scene, width, height - len(top))


def _members(scene: ZonesScene, width: int, height: int) -> Block:
    wide = width >= lineup.WIDE

    def xp(fighter: ZonesFighter, room: int) -> Textlike:
        return meter(fighter.xp, XP_FOR_A_LEVEL, room, "good", 2) if wide else f"{fighter.xp:>2}"

    def rest(fighter: ZonesFighter, room: int) -> Textlike:
        return join("  ", [phrases.ailments(fighter, room), asides(scene, fighter)])

    def points(fighter: ZonesFighter, _: int) -> Textlike:
        return [
            f"{fighter.ip:>2}",
            Styled(f"/{fighter.max_ip:<2}", "dim"),
            Styled(f"{fighter.fp:>2}", "light"),
        ]

    columns = [
        Column("Lv", 2, lambda fighter, _: f"{fighter.level:>2}"),
        lineup.hp(scene, 22 if wide else 12),
        lineup.mp(scene, 16 if wide else 5),
        Column("IP   FP", 7, points),
        Column("Stress", 6, lambda fighter, _: sheet.stress(fighter) if fighter.pc else None),
        Column("XP", 14 if wide else 2, xp),
        Column("Money", 7 if wide else 5, lambda fighter, room: f"{fighter.money}z".rjust(room)),
        Column("Status", 0, rest),
    ]
    return roster(scene, columns, width, height, title="Party")


def _session(scene: ZonesScene, width: int) -> Line:
    fight = scene.battle.fight
    said: list[Textlike] = [
        Styled(f"Session {fight.sessions + 1}", "heading"),
        ["scenes ", pips(fight.scenes, SCENES_IN_A_SESSION, "light")],
        f"{fight.fp_spent} FP and {fight.up_spent} UP spent toward XP",
    ]
    return fit(join(DOT, said), width, "center")


def _one(scene: ZonesScene, width: int, height: int) -> Block:
    """The selected member's slots, beside its accessories and bonds."""
    fighter, (left, right) = scene.selected, shares(width, 2)
    slots = _slots(fighter, left - 4, height - 2)
    rows = [
        *_accessories(scene, fighter, right - 4),
        *headed({"Bonds": sheet.bonds(fighter, right - 4)}, False),
    ]
    height = min(height, max(len(slots), len(rows), 7) + 2)
    more = scene.hint("sheet", "the whole sheet")
    return beside(
        pane(
            scene.name(fighter),
            slots,
            left,
            height,
            _taken(fighter),
            more if len(slots) > height - 2 else None,
        ),
        pane("Accessories", rows, right, height, foot=more if len(rows) > height - 2 else None),
    )


def _cards(scene: ZonesScene, width: int, height: int) -> Block:
    """As many members side by side as fit, around the selected one."""
    members = scene.fighters
    place = next(at for at, one in enumerate(members) if one is scene.selected)
    shown = [members[at] for at in window(len(members), width // _NARROWEST_CARD, place)]
    widths = shares(width, len(shown))
    faces = [_card(scene, one, room - 4, height >= 28) for one, room in zip(shown, widths, strict=True)]
    height, cards = min(height, max(map(len, faces)) + 2), []
    for fighter, face, room in zip(shown, faces, widths, strict=True):
        edge = "key" if fighter is scene.selected and not scene.players else "edge"
        more = scene.hint("sheet", "the whole sheet") if len(face) > height - 2 else None
        card = pane(scene.name(fighter), face, room, height, "retired" * fighter.retired, more, edge)
        cards.append([tappable(row, "fighter", fighter.id) for row in card])
    return beside(*cards)


def _card(scene: ZonesScene, fighter: ZonesFighter, width: int, roomy: bool) -> list[Textlike]:
    identity = paragraphs(scene.battle.spec_of(fighter).identity, width, "note")
    sections = {
        "Accessories": _accessories(scene, fighter, width),
        _taken(fighter).capitalize(): _slots(fighter, width, 12 if roomy else 0),
        "Bonds": sheet.bonds(fighter, width),
    }
    numbers = packed(sheet.numbers(scene, fighter), width, Styled("   ")) if roomy else []
    return [*block(identity, width, 1 if roomy else 2), *numbers, *headed(sections, spaced=True)]


def _taken(fighter: ZonesFighter) -> str:
    return f"items {len(fighter.items)} of {fighter.slots}"


def _accessories(scene: ZonesScene, fighter: ZonesFighter, width: int) -> list[Line]:
    """A row to each of the three."""
    worn = [scene.battle.content.accessories[id] for id in scene.battle.spec_of(fighter).accessories]
    rows = [
        line(Styled(one.name, "entry"), Styled(f"  {phrases.about_gear(one)}" * (width >= 34), "dim"))
        for one in worn
    ]
    return rows + [line(Styled("·", "dim"))] * (ACCESSORY_SLOTS - len(rows))


def _slots(fighter: ZonesFighter, width: int, height: int) -> list[Line]:
    """Every slot by its number if they fit, and else only what is in them."""
    count, columns = max(fighter.slots, len(fighter.items)), max(1, width // _SLOT)
    tall = -(-count // columns)
    own = packed(sheet.items(fighter)[len(fighter.items) :], width)
    if tall + len(own) > height:
        return packed(sheet.items(fighter), width) or [line(Styled("none", "dim"))]
    held: list[Textlike] = [*fighter.items, *[Styled("·", "dim")] * (count - len(fighter.items))]
    slots = [fit([Styled(f"{at:>2} ", "dim"), item], width // columns) for at, item in enumerate(held, 1)]
    return [line(slots[row::tall]) for row in range(tall)] + own
