"""Reads a text: in full, as effects to run, or not at all, as a reminder for the GM."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Protocol

from tracker.engine.core.content.models import FIGHTERS
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.conditions import condition, guard
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, check_depth
from tracker.engine.effects.grammar.defaults import effects_of
from tracker.engine.effects.grammar.scope import check_requirement
from tracker.engine.effects.grammar.tokens import normalize
from tracker.engine.effects.grammar.triggers import tag, triggers
from tracker.engine.effects.lexicon import Entries, Lexicon
from tracker.engine.effects.readback import capitalized
from tracker.engine.effects.scripts.fitting import finished, imply_triggers
from tracker.engine.effects.scripts.names import name_in
from tracker.engine.effects.scripts.reminders import timed_reminders
from tracker.engine.effects.syntax import STANDING, Condition, Effect, Node, Site, Trigger, walk

MAX_LENGTH = 1000  # characters; a longer text is a reminder
#: An import goes through all its sentences more than once, and a whole game has thousands.
_MAX_REMEMBERED = 32_768
_TOO_LONG = f"A text of more than {MAX_LENGTH} characters is never automatic."
#: The entries that a text may name, by table.
Named = tuple[tuple[str, Entries], ...]


class Reading(NamedTuple):
    text: str
    site: Site | None  # None for a bare condition
    lexicon: Lexicon
    owner: str = ""
    #: Nothing in it is left to the GM. Flavour is automatic, and has no effects.
    automatic: bool = False
    effects: tuple[Effect, ...] = ()
    condition: Condition | None = None
    fault: str = ""  # why words that were understood cannot be run
    wordings: tuple[str, ...] = ()  # if that is an ambiguity, a text for each meaning
    #: The entries that it needs in order to run, as (table, id).
    mentions: tuple[tuple[str, str], ...] = ()

    def reads_as(self) -> str | None:
        """What was understood, in the app's own wording."""
        if not self.automatic:
            return None
        writer = self.lexicon.dialect.writer(self.lexicon)
        if self.condition:
            return capitalized(writer.condition(self.condition))
        return writer.effects(self.effects) or self.text

    @property
    def timed_reminders(self) -> tuple[Effect, ...]:
        """If it is played as a reminder and has a script's trigger, the effects that show it."""
        return timed_reminders(self.text[:MAX_LENGTH], self.lexicon, self.site, self.owner)

    @property
    def reminds(self) -> tuple[Trigger, ...]:
        """When it is shown if it is played as a reminder."""
        return _reminds(self.text[:MAX_LENGTH], self.lexicon.dialect, self.site or "passive", self.owner)


class Meaning(NamedTuple):
    """The part of a Reading that takes work."""

    automatic: bool
    effects: tuple[Effect, ...]
    condition: Condition | None
    fault: str
    wordings: tuple[str, ...]
    mentions: tuple[tuple[str, str], ...]


class Keeper(Protocol):
    def get(self, key: str) -> Meaning | None: ...

    def put(self, key: str, meaning: Meaning) -> None: ...


#: While a fight is opened, storage puts here what keeps meanings from one start to the next.
kept: Keeper | None = None


def kept_for_the_gm(text: str) -> bool:
    return text.lstrip().startswith("!")


@lru_cache(maxsize=_MAX_REMEMBERED)
def read(text: str, lexicon: Lexicon, site: Site | None, owner: str = "") -> Reading:
    """With no site, the text is a condition by itself. `owner` is the name of the fighter that has it."""
    named = lexicon.within(normalize(text[: MAX_LENGTH + 1]))
    return Reading(text, site, lexicon, owner, *_meaning(text, lexicon.dialect, named, site, owner))


@lru_cache(maxsize=_MAX_REMEMBERED)
def _meaning(text: str, dialect: Dialect, named: Named, site: Site | None, owner: str) -> Meaning:
    if (keeper := kept) is None:
        return _read(text, dialect, named, site, owner)
    key = repr((type(dialect).__name__, text, named, site, owner))
    if (meaning := keeper.get(key)) is None:
        keeper.put(key, meaning := _read(text, dialect, named, site, owner))
    return meaning


def _read(text: str, dialect: Dialect, named: Named, site: Site | None, owner: str) -> Meaning:
    reading = read_from(Cursor(text[: MAX_LENGTH + 1], Lexicon(dialect, **dict(named)), site, owner), text)
    mentions = {
        (table, id)
        for node in walk((reading.effects, reading.condition))
        if isinstance(node, Node)
        for name, table in dialect.vocabulary.names.items()
        if (id := vars(node).get(name)) and id not in dialect.built_in.get(table, ())
    }
    nodes = walk((reading.effects, reading.condition) if reading.automatic else reading.timed_reminders)
    mentions |= {(FIGHTERS, name) for node in nodes if (name := name_in(node))}
    in_order = tuple(sorted(mentions, key=lambda pair: (pair[0] != "statuses", pair)))
    return Meaning(
        reading.automatic, reading.effects, reading.condition, reading.fault, reading.wordings, in_order
    )


def read_from(c: Cursor, text: str) -> Reading:
    reminder = Reading(text, c.site, c.lexicon, c.owner)
    if kept_for_the_gm(text) or c.word == END:
        return reminder
    if max(len(text), len(c.text)) > MAX_LENGTH:
        return reminder._replace(fault=_TOO_LONG)
    try:
        if c.site is None:
            test = _whole_condition(c)
            return reminder._replace(automatic=test is not None, condition=test)
        if (said := c.dialect.statements(c)) is None:
            return reminder
        imply_triggers(c, said)
        return reminder._replace(
            automatic=True, effects=finished(effects_of(c.dialect, said, c.site), c.owner)
        )
    except Unsound as fault:
        return reminder._replace(fault=str(fault), wordings=fault.wordings)


def _whole_condition(c: Cursor) -> Condition | None:
    c.take("must? be/stay/remain | must | requires")
    found = guard(c) or condition(c)
    c.take(".")
    if found is None or c.word != END:
        return None
    check_depth(found)
    check_requirement(c.dialect, found)
    return found


@lru_cache(maxsize=1024)
def _reminds(text: str, dialect: Dialect, site: Site, owner: str) -> tuple[Trigger, ...]:
    """The triggers that can be made out in a text. A line with none that its site has is standing."""
    found: list[Trigger] = []
    lexicon = Lexicon(dialect)
    for line in normalize(text).lstrip("!").split("\n"):
        c, seen = Cursor(line, lexicon, site, owner), list[Trigger]()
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
            found += [trigger for trigger in seen if trigger in dialect.triggers[site]] or [STANDING]
    return tuple(dict.fromkeys(found)) or (STANDING,)
