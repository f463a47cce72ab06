"""An effect that waits for a real die, a choice or a yes is a task, and so is saved and undone."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tracker.engine.core.agenda import Task
from tracker.engine.core.state import State, empty
from tracker.engine.core.tagged import tagged
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import Sentence

if TYPE_CHECKING:
    from tracker.engine.effects.run import Effects


@dataclass(slots=True, eq=False, repr=False)
class Suspended(State):
    """A Context as a save holds it."""

    sentence: Sentence
    number: int
    me: str
    target: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    #: Those of `_PROGRESS` that are not 0.
    progress: dict[str, int] = field(default_factory=dict)
    stack: int | None = None
    due: list[str] | None = None
    counted: list[int] = field(default_factory=empty)
    picked: list[str] = field(default_factory=empty)
    giver: str | None = None


_PROGRESS = ("step", "stop", "reached", "agreed", "depth", "spent", "that_much", "dying", "ahead")


def suspend(ctx: Context) -> Suspended:
    return Suspended(
        ctx.listener.sentence,
        ctx.listener.number,
        ctx.me.id,
        ctx.target.id if ctx.target else None,
        {key: value for key, value in ctx.saved().items() if value is not None},
        {name: int(value) for name in _PROGRESS if (value := vars(ctx).get(name))},
        ctx.stack,
        None if ctx.due is None else [one.id for one in ctx.due],
        list(ctx.counted),
        [one.id for one in ctx.picked],
        ctx.giver.id if ctx.giver else None,
    )


def _restore(effects: "Effects", saved: Suspended) -> Context | None:
    by_id = effects.battle.by_id
    me, listener = effects.owner(saved.me), effects.index.find(saved.sentence, saved.number)
    if me is None or listener is None:
        return None
    ctx = effects.context.restored(effects, me, by_id.get(saved.target or ""), dict(saved.details))
    vars(ctx).update({name: saved.progress[name] for name in _PROGRESS if name in saved.progress})
    ctx.listener, ctx.stack = listener, saved.stack
    ctx.giver = effects.battle.everyone().get(saved.giver or "")
    ctx.due = None if saved.due is None else [by_id[id] for id in saved.due if id in by_id]
    ctx.counted, ctx.picked = saved.counted, [by_id[id] for id in saved.picked if id in by_id]
    return ctx


@tagged("effect")
class Resume(Task):
    """The effect that was under way, and those that it had set off."""

    chain: list[Suspended]
    #: How many more the chain may set off.
    room: int | None = None

    def run(self, battle: Any) -> None:
        effects: Effects = battle.effects
        effects.resume([ctx for saved in self.chain if (ctx := _restore(effects, saved))], self.room)
