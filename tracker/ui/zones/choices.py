"""A fighter's attacks and spells by their digits, and how each would fare."""

from tracker.engine.zones import policy
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.describe import ability_text, effect_text
from tracker.engine.zones.rules import attacks
from tracker.engine.zones.rules.conditions import barred_part
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter
from tracker.ui.fight.wording import chance, digit_for, packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, spread, tappable, tint
from tracker.ui.zones.odds import aimed
from tracker.ui.zones.phrases import ZonesScene

_ODDS = 11
#: The keys that the footer has no room for, by their actions' ids.
_OTHERS = {
    "move": "move",
    "cover": "cover",
    "protect": "protect",
    "test": "test",
    "seal": "Seal",
    "declare": "obstacle",
    "flee": "flee",
    "surrender": "surrender",
    "ultima": "Ultima",
}


def choices(scene: ZonesScene, fighter: ZonesFighter | None, width: int, height: int) -> Block:
    """The GM gets the odds against the likeliest target; the players, what each does."""
    if fighter is None:
        return pane("Actions", [], width, height)
    keys, room, aim = attacks.repertoire(fighter), width - 4, aimed(scene)
    abilities = [attacks.ability_at(scene.battle.content, key) for key in keys]
    left = max(cells(ability.name) for ability in abilities) + 2
    rows: list[Textlike] = []
    for number, (key, ability) in enumerate(zip(keys[: max(0, height - 2)], abilities, strict=False), 1):
        barred = _barred(fighter, ability)
        name = Styled(ability.name, "struck" if barred else "entry")
        about = Styled(ability_text(ability), "dim")
        if scene.players:
            rows.append([fit(name, left), barred or about])
            continue
        digit = digit_for(number)
        words = [Styled(f"{digit:<2}", "key"), [fit(name, left), about] if room - left - _ODDS > 18 else name]
        row = spread(words, [" ", barred or _odds(scene, fighter, ability)], room)
        row = tappable(row, "key", digit) if digit else row
        rows.append(tint(row, "chosen") if aim and aim.fighter is fighter and aim.key == key else row)
    spent = scene.battle.under_way and not fighter.turns_left
    legend = "hit · damage" if cells(fighter.name) + 20 <= width else None
    corner = None if scene.players else "out" if fighter.down else "has acted" if spent else legend
    foot = Styled(f"{len(keys) - len(rows)} more", "dim") if len(keys) > len(rows) else None
    if not scene.players and (spare := height - 3 - len(rows)) > 0:
        more = packed(
            filter(None, (scene.hint(id, label) for id, label in _OTHERS.items())), room, Styled("  ")
        )[:spare]
        rows += [*[""] * (spare + 1 - len(more)), *more]
    return pane(scene.name(fighter), rows, width, height, corner, foot)


def _barred(fighter: ZonesFighter, ability: Ability) -> Line:
    if part := barred_part(fighter, ability):
        return [Styled(f"⊘{part}", "alert")]
    return [Styled(f"needs {ability.mp} MP", "alert")] if ability.mp > fighter.mp else []


def _odds(scene: ZonesScene, fighter: ZonesFighter, ability: Ability) -> Line:
    if not ability.rolls:
        return line(Styled(effect_text(ability)[:_ODDS], "good"))
    battle = scene.battle
    foe = next(iter(policy.ranked(battle, fighter, ability)), None)
    if foe is None or attacks.out_of_reach(battle, fighter, ability, foe):
        return line(Styled("no target", "dim"))
    odds = forecast(battle, fighter, ability, foe)
    return line(Styled(foe.letter, "dim"), f"{chance(odds.hit):>5}", Styled(f"{odds.damage:>3.0f}", "hp"))
