"""Near misses and rewordings: small edits at the word where the grammar gave up."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import heappop, heappush

from tracker.engine.clash.effects.grammar.cursor import END, Cursor, phrases
from tracker.engine.clash.effects.grammar.tokens import normalize, other_spellings
from tracker.engine.clash.effects.lexicon import Lexicon, Names
from tracker.engine.clash.effects.reading import MAX_LENGTH, Reading, read_from
from tracker.engine.clash.effects.syntax import Place
from tracker.engine.core.words import fold, shorten

MAX_SLIPS = 4
MAX_TRIES = 120
_CLOSE = 0.74
_SURELY = 0.8  # close enough to point out in a sentence that would still be a reminder
MAX_EDITS = 2.6  # a word put in or left out costs 1, and a respelling much less
_ENDINGS = (" to the next die", " this round", " next round", " to a random enemy")
_OPENERS: dict[Place | None, tuple[str, ...]] = {
    "die": ("[On Hit] ", "[On Clash Win] "),
    "card": ("[On Use] ", "[On Hit] "),
    "passive": ("[Round Start] ", "[On Hit] "),
    "status": ("[Round End] ", "[When Hit] "),
    None: (),
}
# The last resort, when no small edit helps: the one most like the text, with its number and status.
_MODELS = """Inflict {n} {status} next round|Gain {n} {status} next round|Give {n} {status} to all allies
Deal {n} damage|Deal {n} Stagger damage|Deal {n} damage to all enemies|Recover {n} HP|Recover {n} Stagger
Restore {n} Light|Target loses {n} Light|Draw {n} cards|Discard a random card|Exhaust this card
Add +{n} Power to the next die|All dice gain +{n} Power|Deal +{n} damage|Take {n} less damage
Destroy the target's next die|Gain {n} Positive coins|Gain +{n} Speed next round
Target cannot act next round|Usable only if HP is 50% or less"""


class _Probe(Cursor):
    """Reads like any cursor, and notes how far it got and what would have taken it further."""

    hasty = False

    def __init__(self, text: str, lexicon: Lexicon, place: Place | None) -> None:
        super().__init__(text, lexicon)
        self.far = 0
        self.wanted: set[str] = set()
        self.wanted_names: dict[tuple[int, Names], None] = {}
        self.reading = read_from(self, text, place)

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

    def name(self, names: Names, past: int) -> str | None:
        self.wanted_names[self.at + (self.word in ("'", '"')), names] = None
        return super().name(names, past)

    @property
    def left(self) -> int:
        """How many words were not understood."""
        return 0 if self.reading.automatic or self.reading.fault else len(self.words) - self.far

    def written(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def edited(self, first: int, last: int, words: str) -> str:
        return self.text[: self.tokens[first].start] + words + self.text[self.tokens[last].end :]

    def name_spans(self) -> Iterator[tuple[Names, int, int]]:
        """Runs of words, around the one that failed, that stand where a name could."""
        for first, names in self.wanted_names:
            for last in range(first, min(first + 4, len(self.tokens))):
                if not self.words[last].isalpha():
                    break
                if first - 1 <= self.far <= last:
                    yield names, first, last

    def respellings(self) -> list[tuple[float, str, str, str, bool]]:
        """Likeness, what was written, what was meant, the mended text and whether it is a name."""
        found = []
        for names, first, last in self.name_spans():
            by_fold = {fold(name): name for name in names.names.values()}
            for close in get_close_matches(fold(self.written(first, last)), by_fold, 1, _CLOSE):
                found.append((first, last, by_fold[close], True))
        if self.words[self.far].isalpha() and len(typed := self.written(self.far, self.far)) > 2:
            for close in _close_words(typed.lower(), frozenset(self.wanted)):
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
def _close_words(typed: str, wanted: frozenset[str]) -> list[str]:
    return get_close_matches(typed, sorted(wanted | other_spellings(set(wanted))), 3, _CLOSE)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, fold(one), fold(other)).ratio()


def near_miss(reading: Reading) -> str:
    """Names the slips that keep a text from being automatic. Plain prose has none."""
    probe = _Probe(reading.text, reading.lexicon, reading.place)
    slips: list[tuple[str, bool]] = []
    while probe.left and len(slips) < MAX_SLIPS:
        for likeness, typed, meant, text, is_name in probe.respellings():
            mended = _Probe(text, reading.lexicon, reading.place)
            if mended.left < probe.left:
                slips.append((f'"{meant}" for "{shorten(typed)}"', is_name and likeness >= _SURELY))
                probe = mended
                break
        else:
            break
    told = [slip for slip, surely in slips if surely or not probe.left]
    return f"Did you mean {' and '.join(told)}?" if told else _unknown_name(probe, reading.place)


def _unknown_name(probe: _Probe, place: Place | None) -> str:
    lexicon = probe.lexicon
    for names, first, last in probe.name_spans():
        name, is_status = probe.written(first, last), names is lexicon.statuses
        if not name.split()[-1][0].isupper() and probe.words[first - 1] not in ("'", '"'):
            continue
        with_it = Lexicon()
        with_it.statuses, with_it.cards = lexicon.statuses, lexicon.cards
        setattr(with_it, "statuses" if is_status else "cards", Names([*names.names.items(), (name, name)]))
        if read_from(Cursor(probe.text, with_it), probe.text, place).automatic:
            return f'There is no {"status" if is_status else "card"} "{shorten(name)}".'
    return ""


def reword(text: str, lexicon: Lexicon, place: Place | None) -> str | None:
    """The nearest wording that is automatic: the text itself if it is, and None if nothing is near.

    It may mean less than the text did, so it is only ever offered. With no `place`, the text is a condition.
    """
    if read_from(Cursor(text[: MAX_LENGTH + 1], lexicon), text, place).automatic:
        return text
    text = normalize(text[:MAX_LENGTH])
    queue, seen = [(0.0, 0.0, text)], {text}
    for _ in range(MAX_TRIES if len(text) < 200 else MAX_TRIES // 4):
        if not queue:
            break
        _, cost, tried = heappop(queue)
        probe = _Probe(tried, lexicon, place)
        if probe.reading.automatic:
            return tried
        for price, edit in _edits(probe, place):
            edit = re.sub(r" +(?=[ ,;.])", "", edit).strip(" ,;")
            if edit not in seen and cost + price <= MAX_EDITS:
                seen.add(edit)
                heappush(queue, (cost + price + probe.left, cost + price, edit))
    return _model(text, lexicon, place) if place else None


def _edits(probe: _Probe, place: Place | None) -> Iterator[tuple[float, str]]:
    text, far = probe.text, probe.far
    if probe.reading.fault:
        untagged = re.sub(r"^\[[^\]]*\]\s*", "", text)
        yield from (
            (0.5 + (untagged != text) + rank / 10, opener + untagged)
            for rank, opener in enumerate(_OPENERS[place])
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


def _model(text: str, lexicon: Lexicon, place: Place) -> str | None:
    tag = re.match(r"(\[[^\]]*\]\s*)?", text)
    opener = tag[0] if tag else ""
    body, number = text[len(opener) :][:200], re.search(r"[1-9][0-9]{0,2}", text)
    names = list(lexicon.statuses.names.values())
    named = [name for name in names if fold(name) in fold(body)]
    status = max(named, key=len, default=names[0] if names else "")
    models = [model for model in re.split(r"[|\n]", _MODELS) if "{status}" in model or not named]
    filled = [model.format(n=number[0] if number else 1, status=status) for model in models]
    for model in sorted(filled, key=lambda model: -_likeness(model, body))[:3]:
        for start in (opener, *_OPENERS[place]) if named or _likeness(model, body) >= 0.55 else ():
            if read_from(Cursor(start + model, lexicon), start + model, place).automatic:
                return start + model
    return None
