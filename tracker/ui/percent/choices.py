"""What a fighter can do with its turn, and how each choice would fare."""

from collections.abc import Sequence

from tracker.engine.percent import policy
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.damage import healing
from tracker.engine.percent.rules.forecast import forecast
from tracker.engine.percent.state import PercentFighter
from tracker.ui.fight.wording import chance, digit_for, entry, packed
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, tappable, tint, width_of
from tracker.ui.percent import phrases
from tracker.ui.percent.odds import aimed
from tracker.ui.percent.phrases import PercentScene

_ODDS = 9


def label(scene: PercentScene, fighter: PercentFighter, ability: str | None) -> Line:
    if ability is None:
        return line(Styled(phrases.armed_with(scene, fighter), "entry"))
    spent = numbers.uses_left(scene.battle.content, fighter, ability) == 0
    name = Styled(phrases.named(scene, "abilities", ability), "struck" if spent else "entry")
    return line(name, phrases.uses(scene, fighter, ability))


def about(scene: PercentScene, fighter: PercentFighter, ability: str | None) -> str:
    content = scene.battle.content
    if ability:
        return phrases.about_ability(scene, content.abilities[ability])
    if fighter.weapon:
        return phrases.about_weapon(scene, content.weapons[fighter.weapon])
    return fighter.attack or f"{scene.battle.fight.rules.unarmed_percent}% of POW"


def described(scene: PercentScene, fighter: PercentFighter, ability: str | None, width: int) -> list[Line]:
    return entry(label(scene, fighter, ability), about(scene, fighter, ability), width)


def choices(scene: PercentScene, fighter: PercentFighter | None, width: int, height: int) -> Block:
    """For the GM, the odds against every foe if they fit, and else against the likeliest target."""
    if fighter is None:
        return pane("Actions", [], width, height)
    ids: list[str | None] = [None, *fighter.abilities]
    if scene.players:
        spelled = [row for id in ids for row in described(scene, fighter, id, width - 4)]
        if len(spelled) <= height - 2:
            return pane(scene.name(fighter), spelled, width, height)
    labels = [[_key(scene, number), label(scene, fighter, id)] for number, id in enumerate(ids)]
    foes = [one for one in scene.battle.order() if one.side != fighter.side and not one.down]
    left = min(max(width_of(line(words)) for words in labels) + 2, width - 4 - _ODDS - 2)
    each = min((width - 4 - left) // max(1, len(foes)), 18)
    heading: list[Textlike] = []
    corner = "hit · damage"
    if scene.players or not foes:
        corner, told = "", [line(Styled(about(scene, fighter, id), "dim")) for id in ids]
    elif each >= _ODDS + 3 and len(ids) < height - 2:
        heading = [[" " * left, [fit([_letter(foe), _short(foe.name, each - 4)], each) for foe in foes]]]
        told = [_against_all(scene, fighter, id, foes, each) for id in ids[: height - 2]]
    else:
        told = [_against_best(scene, fighter, id) for id in ids[: height - 2]]
    aim, rows = aimed(scene), heading
    for number, (id, words, odds) in enumerate(zip(ids, labels, told, strict=False)):
        row = fit([fit(words, left - 1), " ", odds], width - 4)
        row = tappable(row, "key", key) if (key := _key_for(scene, number)) else row
        rows.append(tint(row, "chosen") if aim and aim.fighter is fighter and aim.ability == id else row)
    takes = [] if scene.players or heading else packed(phrases.elements(scene, fighter), width - 4)
    if takes and (spare := height - 2 - len(rows) - len(takes)) >= 0:
        rows += [*[""] * spare, *takes]
    more = len(ids) - (height - 2)
    foot = Styled(f"{more} more", "dim") if more > 0 else None
    acted = fighter.turn == "done" and not scene.players
    return pane(scene.name(fighter), rows, width, height, "has acted" if acted else corner, foot)


def _key_for(scene: PercentScene, number: int) -> str:
    if scene.players:
        return ""
    return digit_for(number) if number else scene.keys.get("attack", "")


def _key(scene: PercentScene, number: int) -> Textlike:
    key = _key_for(scene, number)
    return None if scene.players else Styled(f"{key} " if len(key) == 1 else "  ", "key")


def _letter(fighter: PercentFighter) -> Styled:
    return Styled(f"{fighter.letter} ", "dim")


def _short(name: str, width: int) -> Styled:
    """The end of a name tells Reed Lurker 1 from Reed Lurker 2."""
    while cells(name) > width and " " in name.rstrip("0123456789 "):
        name = name.partition(" ")[2]
    return Styled(name, "dim")


def _odds(scene: PercentScene, fighter: PercentFighter, id: str | None, foe: PercentFighter) -> Line:
    odds = forecast(scene.battle, fighter, foe, id)
    damage = Styled(f" {odds.damage:>2}{'†' if odds.fells else ''}", "alert" if odds.fells else "hp")
    return [Styled(f"{chance(odds.chance):>4}"), damage]


def _help(scene: PercentScene, fighter: PercentFighter, id: str | None) -> Line:
    content = scene.battle.content
    if id is None or not (ability := content.abilities[id]).helps:
        return []
    if ability.heals:
        return [Styled(f"heals {healing(content, fighter, ability)}", "good")]
    return [
        Styled(phrases.named(scene, "statuses", ability.grants[0]) if ability.grants else "cures", "status")
    ]


def _against_best(scene: PercentScene, fighter: PercentFighter, id: str | None) -> Line:
    if helps := _help(scene, fighter, id):
        return helps
    _, foe = policy.ranked(scene.battle, fighter, id)[0]
    return [_letter(foe), *_odds(scene, fighter, id, foe)]


def _against_all(
    scene: PercentScene, fighter: PercentFighter, id: str | None, foes: Sequence[PercentFighter], each: int
) -> Line:
    return _help(scene, fighter, id) or line(fit([" ", _odds(scene, fighter, id, foe)], each) for foe in foes)
