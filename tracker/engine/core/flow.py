"""The one loop that moves a fight: it runs the agenda up to a pause, a question or the end."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tracker.engine.core.agenda import PAUSES, Pause, Stride, Task
from tracker.engine.core.content.fields import Side
from tracker.engine.core.dice import Dice
from tracker.engine.core.encounters.scripts import Scripts
from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import Event
from tracker.engine.core.state import Fight, Fighter, Option, Question

# Python 3.11 is slow to look up an enum's member.
_ONE_DIE, _WHOLE_ROUND = Stride.DIE, Stride.ROUND


class Ask(Exception):
    """Abandons a task until the GM has answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Flow(ABC):
    """The half of a Battle that runs tasks, and gets them their dice and answers."""

    # Python reads an object's attributes more slowly once it has thirty outside of slots.
    __slots__ = (
        *("_answers_taken", "_rolls_taken", "emit", "events", "fight", "logged"),
        *("pending", "reminded", "scripts", "then", "unsettled"),
    )

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.events: list[Event] = []
        self.emit = self.events.append
        #: False when nobody will read the log, so that events that only it has a use for can be left out.
        self.logged = True
        self.pending: list[Task] = []
        #: Queues a task to run right after the present task or command, ahead of older work.
        self.then = self.pending.append
        #: A system's `Effects` puts its own in place of this.
        self.scripts = Scripts()
        #: Set when someone falls, rises, joins or leaves.
        self.unsettled = False
        #: The present command has shown something to read, so a step can stop before the next dice.
        self.reminded = False
        self._rolls_taken: list[tuple[Fighter, int]] = []
        self._answers_taken = 0

    @abstractmethod
    def advance(self) -> None:
        """Does what `next` means when the agenda is empty."""

    @abstractmethod
    def judge(self) -> None:
        """Ends or reopens the fight, by who is standing."""

    def pause(self, stride: Stride) -> None:
        """Queues a place to stop, unless the present command would pass over it anyway."""
        if stride >= self.fight.stride:
            self.then(PAUSES[stride])

    def require_play(self) -> None:
        """Refuses to go on while a question is open, or when there is no fight to play."""
        fight = self.fight
        if fight.question:
            how = f"roll {fight.question.fighter} N" if fight.question.faces else "pick N"
            raise Refusal(f"A question is open: {fight.question.prompt} Answer it with `{how}`.")
        if fight.result:
            raise Refusal("The fight is over. `undo` takes its end back.")
        if fight.camp:
            raise Refusal("This is a party between fights. Start an encounter to play.")

    def step(self, stride: Stride) -> None:
        """Plays on by one die, one step or to the next round."""
        self.require_play()
        fight = self.fight
        fight.stride, fight.set_out_in = stride, fight.round
        if not fight.agenda:
            self.advance()
        elif type(fight.agenda[0]) is Pause:
            del fight.agenda[0]
        self.settle()

    def settle(self) -> None:
        """Runs whatever is due. An open question is asked afresh, as a correction may have changed it."""
        fight, agenda, pending = self.fight, self.fight.agenda, self.pending
        fight.question, self.reminded = None, False
        self._rolls_taken.clear()  # by an effect that a command set off
        untested = watching = self.scripts.has_thresholds()
        while True:
            if pending:
                agenda[:0] = pending
                pending.clear()
            if untested:
                untested = self.scripts.test_thresholds()  # one that fires may cross another
                continue
            if self.unsettled:
                self.unsettled = False
                self.judge()
                continue
            if not agenda:
                if fight.stride != _WHOLE_ROUND or fight.round > fight.set_out_in or fight.result:
                    break
                self.advance()
                continue
            task = agenda[0]
            if type(task) is Pause and task.stride >= fight.stride:
                break
            draws = fight.chance.draws
            del agenda[0]
            untested = watching
            try:
                task.run(self)
            except Ask as ask:
                self._put_back(task, draws, ask.question)
                return
            if self._rolls_taken or self._answers_taken:
                self._spend_answers()
        fight.stride, fight.set_out_in = _ONE_DIE, 0
        fight.answers.clear()

    def roll(self, fighter: Fighter, low: int, high: int, what: object) -> int:
        """What one of a fighter's dice shows. `what` names it, should the GM be asked. Tasks only."""
        if low >= high:
            return low
        if fighter.rolls:
            return self._take_roll(fighter, low, high, what)
        if fighter.dice == "real":
            prompt = f"What does {fighter.name} roll for {what}?"
            raise Ask(Question("roll", prompt, [], fighter.id, fighter.side, (low, high)))
        return low + self.fight.chance.below(high - low + 1)

    def roll_dice(self, fighter: Fighter, dice: Dice, what: object) -> int:
        """The total of an expression, each of its dice rolled or asked for in turn."""
        total, count = dice.plus, len(dice.faces)
        for number, (low, high, sign) in enumerate(dice.faces, 1):
            which = what if count == 1 else f"{what}, die {number} of {count}"
            total += sign * self.roll(fighter, low, high, which)
        return total

    def choose(
        self, kind: str, prompt: str, options: Sequence[Option], about: Fighter | Side | None = None
    ) -> str:
        """The id of the option that the GM picks. Tasks only."""
        answers = self.fight.answers
        # While a question is open, the answers so far are its task's, and not for a command's effects.
        if (
            not self.fight.question
            and answers[self._answers_taken :]
            and any(answers[self._answers_taken] == o.id for o in options)
        ):
            self._answers_taken += 1
            return answers[self._answers_taken - 1]
        del answers[self._answers_taken :]
        fighter, side = (about.id, about.side) if isinstance(about, Fighter) else (None, about)
        raise Ask(Question(kind, prompt, list(options), fighter, side))

    def mark(self) -> tuple[int, int, int]:
        """How many random numbers, real dice and answers have been used."""
        return self.fight.chance.draws, len(self._rolls_taken), self._answers_taken

    def rewind(self, mark: tuple[int, int, int]) -> None:
        """Gives back those that were used since then."""
        self.fight.chance.draws, rolls, self._answers_taken = mark
        while len(self._rolls_taken) > rolls:
            fighter, face = self._rolls_taken.pop()
            fighter.rolls.insert(0, face)

    def lapse_rolls(self) -> None:
        """Forgets real dice that the round did not use."""
        for fighter in self.fight.fighters:
            fighter.rolls.clear()

    def _take_roll(self, fighter: Fighter, low: int, high: int, what: object) -> int:
        face = fighter.rolls.pop(0)
        if not low <= face <= high:
            raise Refusal(
                f"{fighter.name}'s die for {what} shows {low} to {high}, not {face}. "
                f"`unroll {fighter.letter}` forgets the numbers given before."
            )
        self._rolls_taken.append((fighter, face))
        return face

    def _put_back(self, task: Task, draws: int, question: Question) -> None:
        self.rewind((draws, 0, 0))
        self.pending.clear()
        self.fight.agenda.insert(0, task)
        self.fight.question = question

    def _spend_answers(self) -> None:
        self._rolls_taken.clear()
        del self.fight.answers[: self._answers_taken]
        self._answers_taken = 0
