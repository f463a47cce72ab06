"""All that there is to say of one fighter."""

from tracker.engine.percent.view import PercentFighterView
from tracker.ui.fight.wording import ability_rows, headed, section_rows
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Styled, Textlike
from tracker.ui.percent import phrases


def sheet(fighter: PercentFighterView, width: int) -> list[Textlike]:
    own, known = fighter.sheet(), fighter.numbers()
    digits = len(str(max((bar.max for bar in fighter.bars.values()), default=0)))
    rows: list[Textlike] = [
        [Styled(f"{label} ", "dim"), meter(*bar, min(width, 50) - 3, label.lower(), digits)]
        for label, bar in fighter.bars.items()
    ]
    rows += [phrases.stats(known)] if known else []
    sections = {
        "Statuses": [],
        "Defenses": phrases.defenses(fighter, known, width) if known else [],
        "Actions": ability_rows(own.hand, width),
    } | {section.title: section_rows(section, width) for section in own.sections}
    return rows + headed(sections, spaced=width >= 48)
