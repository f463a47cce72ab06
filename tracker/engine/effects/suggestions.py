"""Near misses and rewordings: small edits at the word where the grammar gave up."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import heappop, heappush

from tracker.engine.core.content.linker import singular
from tracker.engine.core.words import fold, shorten
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.cursor import END, Cursor, phrases
from tracker.engine.effects.grammar.tokens import normalize
from tracker.engine.effects.reading import MAX_LENGTH, Reading, kept_for_the_gm, read, read_from

MAX_SLIPS = 4
MAX_TRIES = 120
_CLOSE = 0.74
_SURELY = 0.8  # close enough to point out in a sentence that would still be a reminder
MAX_EDITS = 2.6  # a word put in or left out costs 1, and a respelling much less
_ENDINGS = (" to the next die", " this round", " next round", " to a random enemy")


class _Probe(Cursor):
    """Reads like any cursor, and notes how far it got and what would have taken it further."""

    hasty = False

    def __init__(self, text: str, like: Reading) -> None:
        super().__init__(text, like.lexicon, like.site, like.owner)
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
            by_fold = {fold(name): name for name in self.lexicon.tables[table].names.values()}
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


@lru_cache(maxsize=1024)
def _close_words(typed: str, wanted: frozenset[str], dialect: Dialect) -> list[str]:
    others = {other for other, word in dialect.vocabulary.spellings.items() if word in wanted}
    return get_close_matches(typed, sorted(wanted | others), 3, _CLOSE)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, fold(one), fold(other)).ratio()


def hint(reading: Reading) -> str:
    """What stands between a reminder and being automatic, if it looks like a slip. Plain prose has none."""
    if reading.automatic or reading.fault or kept_for_the_gm(reading.text):
        return reading.fault
    probe = _Probe(reading.text, reading)
    slips: list[tuple[str, bool]] = []
    while probe.left and len(slips) < MAX_SLIPS:
        for likeness, typed, meant, text, is_name in probe.respellings():
            mended = _Probe(text, reading)
            if mended.left < probe.left:
                slips.append((f'"{meant}" for "{shorten(typed)}"', is_name and likeness >= _SURELY))
                probe = mended
                break
        else:
            break
    told = [slip for slip, surely in slips if surely or not probe.left]
    return f"Did you mean {' and '.join(told)}?" if told else _unknown_name(probe)


def _unknown_name(probe: _Probe) -> str:
    for table, first, last in probe.name_spans():
        name = probe.written(first, last)
        if not name.split()[-1][0].isupper() and probe.words[first - 1] not in ("'", '"'):
            continue
        if read(probe.text, probe.lexicon.with_name(table, name), probe.site, probe.owner).automatic:
            return f'There is no {singular(table)} "{shorten(name)}".'
    return ""


def reword(reading: Reading) -> str | None:
    """The nearest wording that is automatic: the text itself if it is, and None if nothing is near.

    It may mean less than the text did, so it is only ever offered.
    """
    if reading.automatic or kept_for_the_gm(reading.text):
        return reading.text if reading.automatic else None
    text = normalize(reading.text[:MAX_LENGTH])
    queue, seen = [(0.0, 0.0, text)], {text}
    for _ in range(MAX_TRIES if len(text) < 200 else MAX_TRIES // 4):
        if not queue:
            break
        _, cost, tried = heappop(queue)
        probe = _Probe(tried, reading)
        if probe.reading.automatic:
            return tried
        for price, edit in _edits(probe):
            edit = re.sub(r" +(?=[ ,;.])", "", edit).strip(" ,;")
            if edit not in seen and cost + price <= MAX_EDITS:
                seen.add(edit)
                heappush(queue, (cost + price + probe.left, cost + price, edit))
    return None


def _edits(probe: _Probe) -> Iterator[tuple[float, str]]:
    text, far = probe.text, probe.far
    if probe.reading.fault:
        untagged = re.sub(r"^\[[^\]]*\]\s*", "", text)
        yield from (
            (0.5 + (untagged != text) + rank / 10, opener + untagged)
            for rank, opener in enumerate(probe.dialect.usual_tags.get(probe.site or "", ()))
        )
        yield from ((1 + rank / 10, text.rstrip(".") + ending) for rank, ending in enumerate(_ENDINGS))
        yield 0.5, re.sub(r"(?i)\bthis die (\w+?)s\b", r"all dice \1", text)
        yield 1.0, re.sub(r"\bX\b", "1", text)
        return
    yield from ((1 - likeness, mended) for likeness, _, _, mended, _ in probe.respellings())
    cut = len(text) if probe.words[far] == END else probe.tokens[far].start
    yield 0.5, re.sub(r"(?i)\b(?:an|a|one)( other)? (ally|enemy)\b", r"a random\1 \2", text)
    yield 0.5, re.sub(r"(?i)\b([0-9]+|two|three)( other)? (allies|enemies)\b", r"\1 random\2 \3", text)
    yield 0.5, re.sub(r"(?i)\b(recover|restore|deal|gain) (?=hp|light|stagger|damage|power)", r"\1 1 ", text)
    if probe.words[far].isalpha():
        yield 1.2, probe.edited(far, far, "")
    for clause in list(re.finditer(r"[,;.\n]| and ", text[: cut + 1]))[-1:]:
        yield 1.0, text[: clause.start()]
