"""Commands in any order, built from what their own params offer."""

from tracker.engine.core.params import Number, quote
from tracker.engine.core.snapshot import copy

#: Most of a fight is played, and only some of it meddled with.
OFTEN = (
    ["next"] * 10
    + ["auto"] * 8
    + ["play", "attack", "use"] * 5
    + ["die", "round", "roll", "invoke", "set"] * 2
)
SELDOM = ["end", "surrender", "flee", "jump"]


def any_line(battle, rng, never=()):
    """Raises Refusal if its first words leave nothing that could follow."""
    question = battle.fight.question
    if question and rng.random() < 0.7:
        return (
            f"roll {question.fighter}" if question.faces else f"pick {rng.randint(1, len(question.options))}"
        )
    battle = copy(battle)  # reading a word may fetch content
    names = [command.name for command in battle.system.commands if command.name not in never]
    seldom = rng.random() < 0.01
    pool = [name for name in names + OFTEN if name in names and (name in SELDOM) == seldom]
    command = battle.system.commands[rng.choice(pool or ["next"])]
    words, values = [command.name], []
    for declared in command.params:
        param = declared.given(battle, values)
        if param.optional and rng.random() < 0.7:
            values.append(None)
            if declared.keyword:
                continue
            break
        offers = [] if isinstance(param, Number) else param.offer(battle, values)
        best = offers[: rng.choice((1, len(offers)))]
        word = quote(rng.choice(best).id) if offers else str(rng.randint(1, rng.choice((3, 8, 60))))
        values.append(param.read(battle, word, values))
        words += [declared.keyword or "", word]
    return "force " * (rng.random() < 0.1) + " ".join(filter(None, words))
