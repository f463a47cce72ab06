"""How events become lines: one wording for the log, `run`, Markdown and the players' view."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, NamedTuple, TypeAlias

from tracker.engine.core.content.models import Content
from tracker.engine.core.state import FULLY_KNOWN, Identity
from tracker.engine.core.tagged import Tagged
from tracker.engine.core.words import plain, title


class Span(NamedTuple):
    """Plain text and what it means. ui/palette.py has the roles, and gives each its colour."""

    text: str
    role: str = ""


@dataclass(frozen=True, slots=True)
class Who:
    """A fighter's name. A line that names a hidden fighter never reaches the players."""

    id: str


@dataclass(frozen=True, slots=True)
class Named:
    """The name of a content entry."""

    table: str
    id: str
    role: str = "entry"


@dataclass(frozen=True, slots=True)
class Secret:
    """Words that give away a fighter's numbers. Until those are revealed, players read `instead`."""

    owner: str
    words: "Words"
    instead: "Words" = ""
    known: int = FULLY_KNOWN


Words: TypeAlias = "str | Span | Who | Named | Secret | list[Words]"


class Event(Tagged):
    """Something that happened, with its numbers."""

    __slots__ = ()
    family: ClassVar[dict[str, type[Tagged]]] = {}
    #: True for bookkeeping, such as a draw or a coin, which a summary leaves out.
    ROUTINE: ClassVar[bool] = False

    def tell(self) -> Words:
        """Its line in the log; an empty one is left out."""
        raise NotImplementedError

    def tell_players(self, narrator: "Narrator") -> Words:
        """Its line in the players' log, for one that they would miss if its fighter were hidden."""
        return self.tell()

    def renames(self) -> tuple[str, str, str] | None:
        """A fighter's id, its name before this event and its name after."""
        return None

    def for_gm_only(self) -> bool:
        return False


def joined(separator: str, items: Iterable[Words]) -> list[Words]:
    return [part for item in items for part in (separator, item)][1:]


def if_seen(fighter: str | None) -> Words:
    """No words, but it keeps a line from the players while that fighter is hidden."""
    return Secret(fighter, "") if fighter else ""


def text_of(line: Iterable[Span]) -> str:
    return "".join(span.text for span in line)


@lru_cache(maxsize=2048)  # each key tells the last lines again
def _span(text: str, role: str = "") -> Span:
    return Span(plain(text), role)


class _Unseen(Exception):
    """The line names someone whom the players do not know to be there."""


@dataclass(slots=True, eq=False, repr=False)
class Narrator:
    """Tells events to the GM or to the players, by the fighters' present names and secrets."""

    everyone: Mapping[str, Identity]
    content: Content
    #: For the players, what they call each fighter in their sight, by id. None for the GM.
    names: Mapping[str, str] | None = None
    #: By id, the name that a fighter had then, if it has begun another phase since.
    former_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def players(self) -> bool:
        return self.names is not None

    def sees(self, fighter: Identity) -> bool:
        return self.names is None or fighter.id in self.names

    def name(self, fighter: Identity) -> str:
        """Of one whom this audience sees."""
        if fighter.id in self.former_names:
            return self.former_names[fighter.id]
        return fighter.name if self.names is None else self.names[fighter.id]

    def knows(self, fighter: Identity, depth: int = FULLY_KNOWN) -> bool:
        """Whether this audience may see that fighter's numbers."""
        if self.names is None:
            return True
        return fighter.id in self.names and (fighter.side == "party" or fighter.known >= depth)

    def named_in(self, text: str) -> list[Identity]:
        """Those whose true names stand in words that were not written with `Who`."""
        by_name = {one.name: one for one in self.everyone.values()}
        return [by_name[name] for name in self._true_names().findall(text)]

    def rename(self, text: str) -> str | None:
        """Such words with this audience's names in them. None if they name someone out of sight."""
        if self.names is None:
            return text
        named = self.named_in(text)
        if not all(map(self.sees, named)):
            return None
        names = {one.name: self.name(one) for one in named}
        return self._true_names().sub(lambda found: names[found[0]], text)

    def _true_names(self) -> re.Pattern[str]:
        names = sorted((one.name for one in self.everyone.values()), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")

    def line(self, event: Event) -> list[Span]:
        """Empty when there is nothing that this audience may read."""
        if not self.players:
            return self.say(event.tell())
        return [] if event.for_gm_only() else self.say(event.tell_players(self))

    def lines(self, events: Iterable[Event]) -> list[list[Span]]:
        return list(self.lines_back(reversed(list(events))))[::-1]

    def lines_back(self, events: Iterable[Event]) -> Iterator[list[Span]]:
        """Of events that come newest first. Before a change of phase, a fighter has its old name."""
        narrator = self
        for event in events:
            if line := narrator.line(event):
                yield line
                if (change := event.renames()) and (fighter := self.everyone.get(change[0])):
                    narrator = narrator._before(fighter, *change[1:])

    def _before(self, fighter: Identity, was: str, name: str) -> "Narrator":
        if not self.sees(fighter) or self.name(fighter) != name:
            return self
        return replace(self, former_names={**self.former_names, fighter.id: was})

    def say(self, words: Words) -> list[Span]:
        spans: list[Span] = []
        try:
            self._add([words], spans)
        except _Unseen:
            return []
        return spans

    def _add(self, parts: Iterable[Words], spans: list[Span]) -> None:
        for part in parts:
            if isinstance(part, str):
                if part:
                    spans.append(_span(part))
            elif isinstance(part, Span):
                if part.text:
                    spans.append(_span(*part))
            elif isinstance(part, Who):
                fighter = self._seen(part.id)
                spans.append(_span(self.name(fighter), fighter.side))
            elif isinstance(part, Secret):
                known = self.knows(self._seen(part.owner), part.known)
                self._add([part.words if known else part.instead], spans)
            elif isinstance(part, Named):
                entry = self.content.table(part.table).get(part.id)
                spans.append(_span(entry.name if entry else title(part.id), part.role))
            else:
                self._add(part, spans)

    def _seen(self, id: str) -> Identity:
        # Someone deleted from the save by hand may have been a secret.
        fighter = self.everyone.get(id) or Identity(name=plain(title(id)))
        if not self.sees(fighter):
            raise _Unseen
        return fighter
