"""Reads a text: in full, as effects to run, or not at all, as a reminder for the GM."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.clash.effects.grammar import sense, sight
from tracker.engine.clash.effects.grammar.conditions import condition, guard
from tracker.engine.clash.effects.grammar.cursor import END, Cursor, Unsound, check_depth
from tracker.engine.clash.effects.grammar.sentences import statements
from tracker.engine.clash.effects.grammar.tokens import normalize
from tracker.engine.clash.effects.grammar.triggers import tag, triggers
from tracker.engine.clash.effects.lexicon import Entries, Lexicon
from tracker.engine.clash.effects.nodes import walk
from tracker.engine.clash.effects.syntax import Condition, Effect, Place, Trigger

MAX_LENGTH = 1000  # characters; a longer text is a reminder
_TOO_LONG = f"A text of more than {MAX_LENGTH} characters is never automatic."


class Reading(NamedTuple):
    text: str
    place: Place | None  # None for a bare condition
    lexicon: Lexicon
    effects: tuple[Effect, ...] = ()
    condition: Condition | None = None
    fault: str = ""  # why words that were understood cannot be run
    #: The ids of the statuses and cards that it needs in order to run.
    statuses: frozenset[str] = frozenset()
    cards: frozenset[str] = frozenset()

    @property
    def automatic(self) -> bool:
        return bool(self.effects) or self.condition is not None

    @property
    def reminds(self) -> tuple[Trigger, ...]:
        """When it is shown if it is played as a reminder."""
        return _reminds(self.text[:MAX_LENGTH], self.place or "passive")

    @property
    def hint(self) -> str:
        """What stands between a reminder and being automatic, if it looks like a slip."""
        if self.automatic or self.fault:
            return self.fault
        from tracker.engine.clash.effects.suggest import near_miss

        return near_miss(self)


@lru_cache(maxsize=4096)
def read(text: str, lexicon: Lexicon, place: Place | None) -> Reading:
    return _read(text, lexicon.within(normalize(text[: MAX_LENGTH + 1])), place)._replace(lexicon=lexicon)


def read_condition(text: str, lexicon: Lexicon) -> Reading:
    """A condition by itself, as an E.G.O. `requires` or `keeps` it."""
    return read(text, lexicon, None)


@lru_cache(maxsize=4096)
def _read(text: str, named: tuple[Entries, Entries], place: Place | None) -> Reading:
    reading = read_from(Cursor(text[: MAX_LENGTH + 1], Lexicon(*named)), text, place)
    nodes = walk((reading.effects, reading.condition)) if any(named) else ()
    statuses, cards = (
        frozenset(id for node in nodes if (id := getattr(node, kind, ""))) for kind in ("status", "card")
    )
    return reading._replace(statuses=statuses, cards=cards)


def read_from(c: Cursor, text: str, place: Place | None) -> Reading:
    if max(len(text), len(c.text)) > MAX_LENGTH:
        return Reading(text, place, c.lexicon, fault=_TOO_LONG)
    try:
        if place is None:
            return Reading(text, place, c.lexicon, condition=_whole_condition(c))
        return Reading(text, place, c.lexicon, sense.effects(statements(c) or [], place))
    except Unsound as fault:
        return Reading(text, place, c.lexicon, fault=str(fault))


def _whole_condition(c: Cursor) -> Condition | None:
    c.take("must? be/stay/remain | must | requires")
    found = guard(c) or condition(c)
    c.take(".")
    if found is None or c.word != END:
        return None
    check_depth(found)
    sight.check_condition(found)
    return found


@lru_cache(maxsize=1024)
def _reminds(text: str, place: Place) -> tuple[Trigger, ...]:
    """The triggers that can be made out in a text. A line with none that its place has is standing."""
    found: list[Trigger] = []
    for line in Cursor(text, Lexicon()).text.split("\n"):
        c, seen = Cursor(line, Lexicon()), list[Trigger]()
        tagged = False
        with suppress(Unsound):
            while c.word != END:
                if whens := tag(c):
                    tagged = True
                elif tagged or not c.reach("on/when/at/after/each") or not (whens := triggers(c)):
                    c.at += 1
                    continue
                seen += [when.trigger for when in whens if not when.lasts]
        if line.strip():
            found += [trigger for trigger in seen if trigger in sight.TRIGGERS_OF[place]] or ["standing"]
    return tuple(dict.fromkeys(found)) or ("standing",)


def suggest(text: str, lexicon: Lexicon, place: Place | None) -> str | None:
    """The nearest wording that is automatic, or None if nothing is near. With no place, of a condition."""
    from tracker.engine.clash.effects.suggest import reword

    return reword(text, lexicon, place)
