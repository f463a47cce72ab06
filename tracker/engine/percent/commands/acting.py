"""The commands that spend a turn, and `test`, which spends none."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.commands.auto import auto_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.params import FromTable, Number, Param, Someone, Text, any_number, quote
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.percent import legal, policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands.params import Bonus, SomeSkill, Totals, catalog, known
from tracker.engine.percent.rules import turns
from tracker.engine.percent.rules.actions import SkillTest, Spend, Wield
from tracker.engine.percent.rules.attacks import Attack, action
from tracker.engine.percent.state import PercentFighter

commands = Commands()


def _targets(
    battle: PercentBattle, fighter: PercentFighter, ability: str | None = None
) -> list[PercentFighter]:
    return [target for _, target in policy.ranked(battle, fighter, ability)]


class _Reached(Someone):
    """It can be left out for an ability that has nobody to choose."""

    def given(self, battle: Battle[Any], earlier: Sequence[Any]) -> Param:
        assert isinstance(battle, PercentBattle)
        aimed = legal.is_aimed(battle, earlier[0], earlier[1])
        return Someone(name=self.name, ask=self.ask, several=True, among=self.among) if aimed else self


def _abilities(battle: PercentBattle, fighter: PercentFighter, *_: object) -> Iterator[Option]:
    return (Option(id, battle.content.abilities[id].name) for id in fighter.abilities)


@commands.add(
    "attack",
    "Attack or use an ability; `hit` and `dodge` give finished totals, `mod` and `bonus` add to this one",
    Someone(ask="Who attacks?", among=up_first),
    Someone(name="TARGET", ask="At whom?", several=True, among=_targets),
    FromTable(name="ABILITY", ask="With which ability?", table="abilities", among=_abilities, optional=True),
    any_number("What does the roll to hit come to?", "hit"),
    Totals(ask="What does the dodge come to?", keyword="dodge", least=-MAX_NUMBER, optional=True),
    any_number("What is added to hit?", "mod"),
    Bonus(ask="What percentage is added?", keyword="bonus", optional=True),
)
def attack(
    battle: PercentBattle,
    fighter: PercentFighter,
    targets: list[PercentFighter],
    ability: str | None,
    total: int | None = None,
    dodges: list[int] | None = None,
    modifier: int | None = None,
    bonus: dict[str, int] | None = None,
) -> None:
    task = action(battle, fighter, targets, ability)
    if dodges and len(dodges) != len(targets):
        raise Refusal(f"Give one dodge for each target, with commas between: {len(targets)} in all.")
    if isinstance(task, Attack):
        task.total, task.dodges, task.modifier, task.bonus = total, dodges or [], modifier or 0, bonus or {}
    elif total is not None or dodges or modifier or bonus:
        raise Refusal("That ability is not rolled, so it takes no hit, dodge, mod or bonus.")
    turns.take_turn(battle, fighter, task)
    if ability:
        battle.check(legal.against_using(battle, fighter, ability, len(targets)))
    battle.check(*(legal.against_aiming(battle, fighter, ability, target) for target in targets))
    if isinstance(task, Attack):
        battle.check(legal.against_sparing(battle, fighter, targets))


@commands.add(
    "use",
    "Use an ability: `attack` with the ability named first",
    Someone(ask="Who?", among=up_first),
    FromTable(name="ABILITY", ask="Use what?", table="abilities", among=_abilities),
    _Reached(name="TARGET", ask="On whom?", several=True, among=_targets, optional=True),
)
def use(
    battle: PercentBattle, fighter: PercentFighter, ability: str, targets: list[PercentFighter] | None
) -> None:
    if not targets:
        name = battle.content.abilities[ability].name
        if not (targets := legal.targets(battle, fighter, ability)):
            raise Refusal(f"There is nobody to use {name} on.")
    attack(battle, fighter, targets, ability)


@auto_command(commands, "Play the enemies' turns up to the party's next")
def auto(battle: PercentBattle, fighters: list[PercentFighter], by_name: bool) -> None:
    due = policy.to_play(battle)
    if by_name:
        for fighter in fighters:
            turns.take_turn(battle, fighter, policy.Improvise(fighter.id))
    elif due and due in fighters:
        battle.then(policy.PlaySide(due.side))
        turns.follow_action(battle)
    else:
        battle.note(f"It is {due.name}'s turn first." if due else "Everyone has had this round's turn.")


@commands.add(
    "spend",
    "Spend a turn on something else",
    Someone(ask="Whose turn?", among=up_first),
    Text(ask="On what?", greedy=True, optional=True),
)
def spend(battle: PercentBattle, fighter: PercentFighter, text: str | None) -> None:
    turns.take_turn(battle, fighter, Spend(fighter.id, text or ""))


def _weapons(battle: PercentBattle, fighter: PercentFighter) -> Iterator[Option]:
    names = catalog(battle, "weapons")
    yield from (Option(id, names[id], "carried") for id in fighter.spares)
    if fighter.weapon:
        yield Option("unarmed", "Unarmed")
    yield from (Option(id, name) for id, name in names.items() if id not in (fighter.weapon, *fighter.spares))


@commands.add(
    "wield",
    "Change weapon, or put it away with `unarmed`",
    Someone(ask="Who changes weapon?", among=up_first),
    Text(name="WEAPON", ask="To which weapon?", among=_weapons, greedy=True),
)
def wield(battle: PercentBattle, fighter: PercentFighter, word: str) -> None:
    if battle.fight.camp:
        raise Refusal(
            f"Between fights, `equip {fighter.letter} weapon {quote(word)}` makes a change that lasts."
        )
    id = known(battle, "weapons", "weapon", word, ["unarmed"])
    change = Wield(fighter.id, None if id == "unarmed" else id)
    if battle.fight.rules.changing_weapon == "free" or battle.fight.phase == "setup":
        change.run(battle)
    else:
        turns.take_turn(battle, fighter, change)


@commands.add(
    "test",
    "Roll a skill, against a DC if one is given; it takes no turn",
    Someone(ask="Who is tested?", several=True, among=up_first),
    SomeSkill(ask="Which skill?"),
    Number(name="DC", ask="Against which DC?", optional=True),
    any_number("What does it come to?", "total"),
    any_number("What is added?", "mod"),
)
def skill_test(
    battle: PercentBattle,
    fighters: list[PercentFighter],
    skill: str,
    dc: int | None,
    total: int | None,
    modifier: int | None,
) -> None:
    if battle.fight.question:
        battle.require_play()
    for fighter in fighters:
        battle.then(SkillTest(fighter.id, skill, dc, total, modifier or 0))
