"""Moving the fight on, answering its questions, and going back."""

from typing import Any

from tracker.engine.core.agenda import Stride
from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands, Refresh, Restore, Retake, Travel
from tracker.engine.core.content.fields import Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did, Note
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.params import Number, Someone, side_param
from tracker.engine.core.state import Fighter

commands = Commands()
STEPS = Number(name="STEPS", ask="How many steps?", least=1, optional=True)


@commands.add("start", "Leave setup and begin round 1")
def start(battle: Battle[Any]) -> None:
    if battle.fight.phase != "setup":
        raise Refusal("The fight has started already. `next` steps it.")
    battle.step(Stride.ROUND)


@commands.add("next", "Take one step")
def next_step(battle: Battle[Any]) -> None:
    battle.step(Stride.STEP)


@commands.add("die", "Take the smallest step there is: one pair of dice")
def next_die(battle: Battle[Any]) -> None:
    battle.step(Stride.DIE)


@commands.add("round", "Play on to the next round")
def next_round(battle: Battle[Any]) -> None:
    battle.step(Stride.ROUND)


@commands.add("pick", "Answer the open question with its Nth option", Number(ask="Which?", least=1))
def pick(battle: Battle[Any], number: int) -> None:
    question = battle.fight.question
    if question is None:
        raise Refusal("No question is open.")
    if question.faces:
        raise Refusal(f"{question.prompt} Answer with `roll {question.fighter} N`.")
    if number > len(question.options):
        raise Refusal(f"Pick from 1 to {len(question.options)}.")
    battle.fight.answers.append(question.options[number - 1].id)


@commands.add(
    "roll",
    "Say what a fighter's next real dice show; with no number, the app rolls the die that is asked for",
    Someone(ask="Whose dice?"),
    Number(ask="What do they show?", optional=True, greedy=True),
)
def roll(battle: Battle[Any], fighter: Fighter, faces: list[int] | None) -> None:
    question = battle.fight.question
    asked = question.faces if question and question.fighter == fighter.id else None
    if faces is None:
        if asked is None:
            raise Refusal(f"No die is asked of {fighter.name}. Give the numbers: roll {fighter.letter} 4 2")
        faces = [battle.fight.chance.between(*asked)]
    elif asked is None:
        battle.emit(Did(fighter.id, f"has rolled {', '.join(map(str, faces))}", private=True))
    elif not asked[0] <= faces[0] <= asked[1]:
        raise Refusal(f"That die shows {asked[0]} to {asked[1]}, not {faces[0]}.")
    if len(fighter.rolls) + len(faces) > MAX_ITEMS:
        raise Refusal(f"That is more than the limit of {MAX_ITEMS} rolls in waiting.")
    fighter.rolls += faces


@commands.add("unroll", "Forget the real dice given for a fighter and not yet used", Someone())
def unroll(battle: Battle[Any], fighter: Fighter) -> None:
    if not fighter.rolls:
        raise Refusal(f"{fighter.name} has no rolls in waiting.")
    fighter.rolls.clear()
    battle.emit(Did(fighter.id, "has no rolls in waiting now", private=True))


@commands.add("reroll", "Take the last step again, with new dice")
def reroll(battle: Battle[Any]) -> Retake:
    def with_new_dice(before: Battle[Any]) -> None:
        if before.fight.chance == battle.fight.chance:
            raise Refusal("The app rolled nothing in the last step. To correct a real die, undo it.")
        before.fight.chance.draws = battle.fight.chance.draws
        before.emit(Note("Rerolled: the last step is taken again.", private=False, role="alert"))

    return Retake(with_new_dice)


@commands.add(
    "end", "End the fight by talk or retreat: a win for that side, or a draw", side_param("Who wins?")
)
def end(battle: Battle[Any], winner: Side | None) -> None:
    if battle.fight.result or battle.fight.camp:
        raise Refusal("There is no fight under way to end.")
    battle.conclude("victory" if winner else "draw", winner)


@commands.add("undo", "Take back the last step", STEPS)
def undo(battle: Battle[Any], steps: int | None) -> Travel:
    return Travel(by=-(steps or 1))


@commands.add("redo", "Bring back a step that was undone", STEPS)
def redo(battle: Battle[Any], steps: int | None) -> Travel:
    return Travel(by=steps or 1)


@commands.add("jump", "Go back or forward to a step of the history", Number(name="STEP", ask="Which step?"))
def jump(battle: Battle[Any], step: int) -> Travel:
    return Travel(to=step)


@commands.add(
    "restore",
    "Return to the steps that were last left behind after an undo or a jump; 2 is the lot before",
    Number(ask="Which lot?", least=1, optional=True),
)
def restore(battle: Battle[Any], which: int | None) -> Restore:
    return Restore(which or 1)


@commands.add("refresh", "Take the campaign's present content into this fight")
def refresh(battle: Battle[Any]) -> Refresh:
    return Refresh(battle.forced)
