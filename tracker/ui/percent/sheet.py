"""All that there is to say of one fighter."""

from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.state import PercentFighter
from tracker.ui.fight.wording import entry, headed, packed
from tracker.ui.kit.gauges import meter
from tracker.ui.kit.text import Line, Styled, Textlike, join
from tracker.ui.percent import choices, phrases
from tracker.ui.percent.phrases import PercentScene


def stats(scene: PercentScene, fighter: PercentFighter) -> Line:
    values = {stat: numbers.stat(scene.battle.content, fighter, stat) for stat in STATS}
    return join(
        "   ", ([Styled(f"{stat.upper()} ", "dim"), Styled(str(n), "strong")] for stat, n in values.items())
    )


def sheet(scene: PercentScene, fighter: PercentFighter, width: int) -> list[Textlike]:
    content = scene.battle.content

    def told(name: str, about: str, role: str = "entry") -> list[Line]:
        return entry(Styled(name, role), about, width)

    borne, carried = [], []
    for one in fighter.statuses:
        status = content.statuses[one.status]
        borne += told(status.name, phrases.about_status(scene, status, one), "status")
    for weapon in (content.weapons[id] for id in fighter.spares):
        carried += told(weapon.name, phrases.about_weapon(scene, weapon))
    attacks = [
        row for id in (None, *fighter.abilities) for row in choices.described(scene, fighter, id, width)
    ]
    worn = content.armors[fighter.armor] if fighter.armor else None
    armor = told(worn.name, phrases.about_influence(scene, worn)) if worn else []
    ranks = {id: numbers.rank(content, fighter, id) for id in fighter.skills}
    sections = {
        "Statuses": borne,
        "Defenses": phrases.guard(scene, fighter, width) + armor,
        "Actions": attacks,
        "Carried": carried,
        "Skills": packed((f"{phrases.named(scene, 'skills', id)} {n}" for id, n in ranks.items()), width),
    }
    digits = len(str(fighter.max_hp))
    rows: list[Textlike] = [
        meter(fighter.hp, fighter.max_hp, min(width, 50), "hp", digits),
        stats(scene, fighter),
    ]
    return rows + headed(sections, spaced=width >= 48)


def hand(scene: PercentScene, fighter: PercentFighter) -> list[str]:
    """Its actions, as text for a chat."""
    said = []
    for id in (None, *fighter.abilities):
        left = numbers.uses_left(scene.battle.content, fighter, id) if id else None
        name = choices.label(scene, fighter, id)[0].text + ("" if left is None else f" ({left} left)")
        said.append(f"{name}: {choices.about(scene, fighter, id)}".removesuffix(": "))
    return said
