"""Near misses and rewordings: small edits at the word where the grammar gave up."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from tracker.engine.core.content.linker import singular
from tracker.engine.core.words import fold, shorten
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.cursor import Cursor, phrases
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import MAX_LENGTH, Reading, kept_for_the_gm, read, read_from
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.syntax import Site

MAX_SLIPS = 4
_CLOSE = 0.74
_SURELY = 0.8  # close enough to point out in a sentence that would still be a reminder
_ENDINGS = (" to the next die", " this round", " next round", " for the fight")


class _Probe(Cursor):
    """Reads like any cursor, and notes how far it got and what would have taken it further."""

    hasty = False

    def __init__(self, text: str, lexicon: Lexicon, site: Site | None, owner: str) -> None:
        super().__init__(text, lexicon, site, owner)
        self.far = 0
        self.wanted: set[str] = set()
        self.wanted_names: dict[tuple[int, str], None] = {}
        self.reading = read_from(self, text)

    def reach(self, pattern: str) -> int:
        opening = phrases(pattern)
        if self.words[self.at] not in opening:
            self._want(self.at, opening)
            return 0
        for slots in {slots for opened in opening.values() for slots in opened}:
            at = self.at
            for fitting, optional in slots:
                if self.words[at] in fitting:
                    at += 1
                    continue
                self._want(at, fitting)
                if not optional:
                    break
        return super().reach(pattern)

    def _want(self, at: int, words: Iterable[str]) -> None:
        if at > self.far:
            self.far, self.wanted = at, set()
        if at == self.far:
            self.wanted.update(words)

    def entry(self, table: str, past: int = 0) -> str | None:
        self.wanted_names[self.at + (self.word in ("'", '"')), table] = None
        return super().entry(table, past)

    @property
    def left(self) -> int:
        """How many words were not understood."""
        return 0 if self.reading.automatic or self.reading.fault else len(self.words) - self.far

    def written(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def edited(self, first: int, last: int, words: str) -> str:
        return self.text[: self.tokens[first].start] + words + self.text[self.tokens[last].end :]

    def name_spans(self) -> Iterator[tuple[str, int, int]]:
        """Runs of words, around the one that failed, that stand where a name could."""
        for first, table in self.wanted_names:
            for last in range(first, min(first + 4, len(self.tokens))):
                if not self.words[last].isalpha():
                    break
                if first - 1 <= self.far <= last:
                    yield table, first, last

    def respellings(self) -> list[tuple[float, str, str, str, bool]]:
        """Likeness, what was written, what was meant, the mended text and whether it is a name."""
        found = []
        for table, first, last in self.name_spans():
            names = list(self.lexicon.tables[table].names.values())
            if self.tokens[first].article < self.tokens[first].start:  # its "the" is written already
                names = [name.removeprefix("The ") for name in names]
            by_fold = {fold(name): name for name in names}
            for close in get_close_matches(fold(self.written(first, last)), by_fold, 1, _CLOSE):
                found.append((first, last, by_fold[close], True))
        if self.words[self.far].isalpha() and len(typed := self.written(self.far, self.far)) > 2:
            for close in _close_words(typed.lower(), frozenset(self.wanted), self.dialect):
                if close[0] == typed[0].lower() or len(close) == len(typed):
                    found.append((self.far, self.far, close.title() if typed.istitle() else close, False))
        return sorted(
            (
                (
                    _likeness(self.written(a, b), meant),
                    self.written(a, b),
                    meant,
                    self.edited(a, b, meant),
                    name,
                )
                for a, b, meant, name in found
                if f" {meant.lower()} " not in f" {self.written(a, b).lower()} "
                and fold(meant) != fold(self.written(a, b))
            ),
            reverse=True,
        )


#: Probing is slow, and the editor asks several things of a sentence at each key.
_remembered_probe = lru_cache(maxsize=32)(_Probe)


def _probe(text: str, like: Reading) -> _Probe:
    return _remembered_probe(text, like.lexicon, like.site, like.owner)


@lru_cache(maxsize=1024)
def _close_words(typed: str, wanted: frozenset[str], dialect: Dialect) -> list[str]:
    others = {other for other, word in dialect.vocabulary.spellings.items() if word in wanted}
    return get_close_matches(typed, sorted(wanted | others), 8, _CLOSE)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, fold(one), fold(other)).ratio()


def hint(reading: Reading) -> str:
    """What stands between a reminder and being automatic, if it looks like a slip. Plain prose has none."""
    if reading.automatic or reading.fault or kept_for_the_gm(reading.text):
        return reading.fault
    if reading.site == "passive" and read(reading.text, reading.lexicon, "passive", ENCOUNTER).automatic:
        return 'Say "you" for whoever has this passive, or move it to the effects of the encounter.'
    probe = _probe(reading.text, reading)
    slips: list[tuple[str, bool]] = []
    while probe.left and len(slips) < MAX_SLIPS:
        for likeness, typed, meant, text, is_name in probe.respellings():
            mended = _probe(text, reading)
            if mended.left < probe.left:
                slips.append((f'"{meant}" for "{shorten(typed)}"', is_name and likeness >= _SURELY))
                probe = mended
                break
        else:
            break
    told = [slip for slip, surely in slips if surely or not probe.left]
    return f"Did you mean {' and '.join(told)}?" if told else _no_such_name(_probe(reading.text, reading))


def _no_such_name(probe: _Probe) -> str:
    found = _unknown_name(probe)
    return f'There is no {singular(found[0])} "{shorten(found[1])}".' if found else ""


def unknown_name(reading: Reading) -> tuple[str, str] | None:
    """The table and the name of an entry that is all that a reminder lacks to be automatic."""
    if reading.automatic or reading.fault or kept_for_the_gm(reading.text):
        return None
    return _unknown_name(_probe(reading.text, reading))


def _unknown_name(probe: _Probe, more: int = 2) -> tuple[str, str] | None:
    for table, first, last in probe.name_spans():
        name = probe.written(first, last)
        quoted, counted = probe.words[first - 1] in ("'", '"'), probe.words[first - 1].isdigit()
        titled = all(word[0].isupper() or word == "of" for word in name.split()) and name.split()[-1] != "of"
        if not (quoted or titled or (counted and first == last)):
            continue
        wider = _probe(probe.text, probe.reading._replace(lexicon=probe.lexicon.with_name(table, name)))
        if wider.reading.automatic or (more and wider.far > last + 1 and _unknown_name(wider, more - 1)):
            return table, name
    return None


def rewordings(reading: Reading) -> tuple[str, ...]:
    """Automatic wordings that keep the writer's trigger, subject, verb, sign and numbers.

    They mend slips of the fingers, and add what the text has to say and does not. Nothing is left out.
    """
    if reading.automatic or kept_for_the_gm(reading.text) or len(reading.text) > MAX_LENGTH:
        return ()
    probe = _probe(reading.text, reading)
    for _ in range(MAX_SLIPS):
        slips = (text for _, typed, meant, text, _ in probe.respellings() if _is_a_slip(typed, meant))
        mended = (_probe(text, reading) for text in slips) if probe.left else ()
        probe = min((probe, *mended), key=lambda one: one.left)
    if probe.reading.automatic:
        return (probe.text,)
    completed = (
        text
        for text in _completions(probe)
        if read(text, reading.lexicon, reading.site, reading.owner).automatic
    )
    return tuple(completed)


def _is_a_slip(typed: str, meant: str) -> bool:
    """Two letters swapped, or one left out or doubled. Another letter may make another word: Blind, Seal."""
    typed, meant = fold(typed), fold(meant)
    for at in range(len(meant)):
        swapped = meant[:at] + meant[at : at + 2][::-1] + meant[at + 2 :]
        if typed in (swapped, meant[:at] + meant[at] + meant[at:]):
            return True
        if at and len(meant) > 3 and typed == meant[:at] + meant[at + 1 :]:
            return True
    return len(meant) > 6 and typed[:3] == meant[:3] and _likeness(typed, meant) > 0.85


def _completions(probe: _Probe) -> Iterable[str]:
    fault, text = probe.reading.fault, probe.text
    if fault.startswith("Say when"):
        return (tag + text for tag in probe.dialect.usual_tags.get(probe.site or "", ()))
    if "how long" in fault:
        return (text.rstrip(".") + ending for ending in _ENDINGS)
    return probe.reading.wordings
