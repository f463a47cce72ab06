"""A statement with no trigger of its own may lean on the one before it. In doubt, it is a reminder."""

from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.owners import names_the_user
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tails import GROUPS
from tracker.engine.effects.grammar.verbs import UNSAID_TARGET
from tracker.engine.effects.syntax import SELF, STANDING, If, Property, leaves

_FURTHER = ("and", "furthermore", "moreover")
_AS_WELL = frozenset({"also", "additionally", "addition", "well", "too"})


def check_sequel(c: Cursor, last: Statement, said: Statement, stop: int) -> None:
    """`said` begins at the word `stop`, and ends at the cursor."""
    before, now = leaves(last.operations), leaves(said.operations)
    if not before or all(isinstance(one, Property) for one in now):
        return
    if last.limit_first and not said.limit and (said.joined or not c.dialect.stands(said.operations)):
        raise Unsound('The limit may or may not reach the next sentence. Use "and", or a line of its own.')
    if now[0].to is UNSAID_TARGET and before[-1].to.who in ("enemies", "other enemies"):
        raise Unsound("The second part could be for the target, or for the same enemies. Say whom it is for.")
    if last.trigger_last and said.joined and c.site in ("passive", "status"):
        _check_constant(c, last, said)
    also = c.words[stop] in _FURTHER or not _AS_WELL.isdisjoint(c.words[stop : c.at])
    put_off = c.site in ("card", "die") and any(when.trigger.startswith("round") for when in last.whens)
    if put_off and (also or c.words[stop] == "then") and not said.tags:
        raise Unsound("That time may or may not reach the next sentence. Say when it is.")
    # Under [Always], "Also" is how a read-back goes on.
    if not also or any(when.trigger == STANDING for when in said.tags):
        return
    guarded = (last.conditional or last.priced) and isinstance(last.operations[-1], If)
    if guarded and c.words[stop - 1] == "." and not (said.conditional or said.priced):
        reason = "The condition may or may not reach past the full stop."
        if _AS_WELL.isdisjoint(c.words[said.start : c.at]):
            raise c.either(reason, stop - 1, said.start, ", and", ". Then")
        raise Unsound(f'{reason} Join them with "and", or leave out "also" or "too".')
    if last.timed and "round" not in said.words:
        raise Unsound("That time may or may not reach the next sentence. Say when it is.")
    if before[-1].to.who in GROUPS and now[0].to == SELF and not names_the_user(c, said.start):
        raise Unsound("That could be the group again, or the user. Say who.")


def _check_constant(c: Cursor, last: Statement, said: Statement) -> None:
    """In "Gain 1 Charge on hit and take 1 less damage", the armour hardly waits for a hit."""
    triggers = {when.trigger for when in last.whens}
    if triggers == {"battle start"} or said.tags:
        return
    # What is renewed as each round starts is as good as standing.
    stands = c.dialect.stands(said.operations) and triggers != {"round start"}
    if stands or any(one.for_good for one in leaves(said.operations)):
        raise Unsound("The last part could hold all the time, or wait for the trigger. Put that first.")
