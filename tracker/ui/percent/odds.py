"""Before the roll: the chance to hit and the damage, for each fighter that is being aimed at."""

from typing import NamedTuple

from tracker.engine.core.words import signed
from tracker.engine.percent.rules.actions import Attack
from tracker.engine.percent.rules.checks import Check, dodge_check
from tracker.engine.percent.rules.damage import Strike, healing, strike_of, working
from tracker.engine.percent.rules.forecast import forecast_strike
from tracker.engine.percent.state import PercentFighter
from tracker.ui.fight.wording import DOT, LABEL, chance, labelled, packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.text import Line, Styled, Textlike, join, wrap
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentScene


class Aimed(NamedTuple):
    fighter: PercentFighter
    ability: str | None
    #: The one under the cursor comes first.
    targets: list[PercentFighter]
    #: The attack, once it is given and waits for a real die.
    given: Attack | None = None


def aimed(scene: PercentScene) -> Aimed | None:
    battle, aim = scene.battle, scene.aim
    if aim and aim.at and (aim.command, len(aim.values)) in (("attack", 1), ("use", 2)):
        ability = aim.values[1] if aim.command == "use" else None
        ids = dict.fromkeys(one.id for one in (aim.at, *aim.marked))
        return Aimed(aim.values[0], ability, [battle.by_id[id] for id in ids])
    task = next(iter(battle.fight.agenda), None)
    if isinstance(task, Attack) and task.fighter in battle.by_id:
        targets = [battle.by_id[id] for id in task.targets if id in battle.by_id]
        return Aimed(battle.by_id[task.fighter], task.ability, targets, task) if targets else None
    return None


def odds_pane(scene: PercentScene, aim: Aimed, width: int, height: int) -> Block:
    content, fighter = scene.battle.content, aim.fighter
    ability = content.abilities[aim.ability] if aim.ability else None
    rows: list[Textlike] = []
    if ability and ability.helps:
        amount = healing(content, fighter, ability)
        rows += wrap(Styled(phrases.about_ability(scene, ability), "dim"), width - 4)
        for friend in aim.targets if amount else ():
            rows.append([scene.name(friend), f" {friend.hp} → {min(friend.max_hp, friend.hp + amount)} HP"])
    else:
        modifier, bonus = (aim.given.modifier, aim.given.bonus) if aim.given else (0, {})
        strike = strike_of(scene.battle, fighter, ability, modifier, bonus)
        rows += _against(scene, fighter, strike, aim.targets[0], width - 4)
        for other in aim.targets[1:height]:
            odds = forecast_strike(scene.battle, fighter, strike, other)
            said = f"  {chance(odds.chance)} for {odds.damage}"
            rows += labelled("Also" if aim.given else "Marked", [scene.name(other), said], width - 4)
        if takes := phrases.elements(scene, aim.targets[0]):
            for at, row in enumerate(packed(takes, width - 4 - LABEL)[: max(0, height - 2 - len(rows))]):
                rows += labelled("" if at else "Takes", row, width - 4)
    title = [scene.name(fighter), " → ", scene.name(aim.targets[0])]
    return pane(title, rows, width, height, "before the roll", edge="key")


def _against(
    scene: PercentScene, fighter: PercentFighter, strike: Strike, target: PercentFighter, width: int
) -> list[Line]:
    odds = forecast_strike(scene.battle, fighter, strike, target)
    gauge = bar(odds.chance, 1, min(24, width - LABEL - 22), "attack")
    expected = Styled(f"{odds.expected:.1f} expected", "dim")
    rolls = [
        _roll(scene, fighter, strike.check),
        " v ",
        _roll(scene, target, dodge_check(scene.battle, target)),
    ]
    left = Styled(" fells it", "alert") if odds.fells else Styled(f" leaves {target.hp - odds.damage}", "dim")
    rows = [
        *labelled("Hits", [Styled(f"{chance(odds.chance)} ", "strong"), gauge, "  ", expected], width),
        *labelled("Rolls", rolls, width),
        *labelled(
            "Damage", [f"{working(odds.parts)} = ", Styled(str(odds.damage), "hp strong"), left], width
        ),
    ]
    statuses = [
        [Styled(phrases.named(scene, "statuses", id), "status"), f" {chance(likely)}"]
        for id, likely in odds.statuses.items()
    ]
    return rows + (labelled("Status", join(DOT, statuses), width) if statuses else [])


def _roll(scene: PercentScene, fighter: PercentFighter, check: Check) -> Textlike:
    if fighter.total is not None:
        return [str(fighter.total), Styled(" as given", "dim")]
    return [signed(check.plus), Styled(f" {phrases.named(scene, 'skills', check.skill)}", "dim")]
