"""A place in a text, and the ways to move on from it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tracker.engine.effects.grammar.tokens import Token, normalize, tokenize
from tracker.engine.effects.lexicon import Lexicon, Names
from tracker.engine.effects.syntax import MAX_VALUE, One, Site, branches

T = TypeVar("T")
P = ParamSpec("P")
END = ""
#: In `Cursor.mentioned`: "they" could be either of two.
UNCLEAR = "unclear"
_STOPS = frozenset({END, ".", ";", "]", "\n"})  # no rule begins at one
MAX_STEPS = 20_000
MAX_DEPTH = 40
MAX_NAME_WORDS = 12
TOO_LARGE = f"A number in a sentence can be at most {MAX_VALUE}."
TOO_INVOLVED = "This is too involved to run. Split it into several sentences."
#: The words without which a rule cannot fit, so that `first` need not even call it.
_CLUES: dict[Callable[..., Any], frozenset[str]] = {}

Slots = tuple[tuple[frozenset[str], bool], ...]


class Unsound(Exception):
    """The text cannot be run, for a reason that its author can act on."""

    def __init__(self, reason: str, wordings: Iterable[str] = ()) -> None:
        super().__init__(reason)
        #: For one that could be meant in several ways, a text for each.
        self.wordings = tuple(wordings)


@cache
def phrases(pattern: str) -> dict[str, list[Slots]]:
    """A pattern's phrases, by the words that can open them.

    In "at? start/beginning of round | round start", `|` parts phrases, `/` parts the words that fit one
    slot, and `?` marks a slot that may stay empty.
    """
    opening: dict[str, list[Slots]] = {}
    for phrase in pattern.split("|"):
        slots = tuple(
            (frozenset([slot] if slot == "/" else slot.removesuffix("?").split("/")), slot.endswith("?"))
            for slot in phrase.split()
        )
        for words, optional in slots:
            for word in words:
                opening.setdefault(word, []).append(slots)
            if not optional:
                break
    return opening


@lru_cache(maxsize=16_384)
def _opened_by(word: str, patterns: tuple[str, ...]) -> list[str]:
    return [pattern for pattern in patterns if word in pattern and word in phrases(pattern)]


class Cursor:
    #: Whether it may skip what cannot fit. One that gathers near misses has to try everything.
    hasty = True

    def __init__(self, text: str, lexicon: Lexicon, site: Site | None = None, owner: str = "") -> None:
        self.dialect = lexicon.dialect
        self.vocabulary = lexicon.dialect.vocabulary
        #: Where the text is written, and the name of the fighter that has it, if that is known.
        self.site, self.owner = site, owner
        self.text = normalize(text)
        self.tokens = self.dialect.normalize(tokenize(self.text, self.vocabulary.spellings))
        self.words = [*(token.word for token in self.tokens), END]
        self.present = frozenset(self.words)
        self.lexicon = lexicon
        self.at = 0
        self.mentioned: One | None = None  # whom "their" stands for
        #: What a dialect's own rules have noted of the text so far.
        self.notes: dict[str, Any] = {}
        self.steps = 0
        self.depth = 0
        #: The depth at which the present text began, which for a quoted one is not 0.
        self.clause_depth = 0

    @property
    def word(self) -> str:
        return self.words[self.at]

    def reach(self, pattern: str) -> int:
        """Where the pattern's longest phrase would end, or 0 if none stands here."""
        words, best = self.words, 0
        if words[self.at] not in pattern:
            return 0
        for slots in phrases(pattern).get(words[self.at], ()):
            at = self.at
            for fitting, optional in slots:
                if words[at] in fitting:
                    at += 1
                elif not optional:
                    break
            else:
                if at > best:
                    best = at
        return best

    def reach_any(self, patterns: Iterable[str]) -> int:
        """As `reach`, for the longest phrase of several patterns."""
        return max(map(self.reach, self._worth_trying(patterns)), default=0)

    def _worth_trying(self, patterns: Iterable[str]) -> Iterable[str]:
        return _opened_by(self.words[self.at], tuple(patterns)) if self.hasty else patterns

    def take(self, pattern: str) -> bool:
        # Searching the pattern's own text is quick, and most patterns then need never be compiled.
        if self.words[self.at] not in pattern and self.hasty:
            return False
        end = self.reach(pattern)
        if end:
            self.at = end
        return end > 0

    def choose(self, meanings: Mapping[str, T]) -> T | None:
        """Takes the longest phrase of several patterns, and gives that pattern's meaning."""
        best, chosen = self.at, None
        for pattern in self._worth_trying(meanings):
            if (end := self.reach(pattern)) > best:
                best, chosen = end, meanings[pattern]
        self.at = best
        return chosen

    def as_written(self) -> str:
        """The present word, in its own case and spelling."""
        return self.text[self.tokens[self.at].start : self.tokens[self.at].end] if self.word else ""

    def follows_the(self) -> bool:
        return bool(self.word) and self.tokens[self.at].article != self.tokens[self.at].start

    def either(self, reason: str, first: int, past: int, *choices: str) -> Unsound:
        """An ambiguity, which any of the choices settles in place of the words from `first` up to `past`."""
        end = self.tokens[past - 1].end
        start = self.tokens[first].article if first < past else end
        return Unsound(reason, (self.text[:start] + choice + self.text[end:] for choice in choices))

    def first(self, rules: Iterable[Callable[..., Any]], *args: object) -> Any:
        """What the first rule that fits here gives, or None."""
        for rule in rules:
            if self.hasty and rule in _CLUES and _CLUES[rule].isdisjoint(self.present):
                continue
            if (found := rule(self, *args)) is not None:
                return found
        return None

    def sees(self, rule: Callable[["Cursor"], object]) -> bool:
        at, mentioned = self.at, self.mentioned
        found = rule(self)
        self.at, self.mentioned = at, mentioned
        return found is not None

    def number(self) -> int | None:
        word = self.word
        if not (word.isascii() and word.isdigit()):
            return None
        if int(word) > MAX_VALUE:
            raise Unsound(TOO_LARGE)
        self.at += 1
        return int(word)

    def status(self, past: int = 0) -> str | None:
        """Takes a status's name, if it ends after `past`: "Stagger Protection" outruns "Stagger"."""
        return self.entry("statuses", past)

    def entry(self, table: str, past: int = 0) -> str | None:
        """Takes the name of an entry in one of the lexicon's tables, and gives its id."""
        names = self.lexicon.tables[table]
        quoted = self.word in ("'", '"')
        first = self.at + quoted
        if first >= len(self.tokens) or not self._may_open(names, self.tokens[first]):
            return None
        for last in reversed(range(first, min(first + MAX_NAME_WORDS, len(self.tokens)))):
            if last < past or (quoted and self.words[last + 1] != self.word):
                continue
            if self.words[last] in ("\n", "-") or self.words[first] in ("\n", "-"):
                continue  # names match whatever their spaces and hyphens, which would swallow these
            start, end = self.tokens[first], self.tokens[last].end
            id = names.find(self.text[start.article : end])
            if id is None and start.article != start.start:
                id = names.find(self.text[start.start : end])
            if id is not None:
                self.at = last + 1 + quoted
                return id
        return None

    def _may_open(self, names: Names, token: Token) -> bool:
        return bool(names.names) and any(
            names.opened_by(self.text[start : token.end]) for start in {token.article, token.start}
        )


def check_depth(node: object, room: int = MAX_DEPTH) -> None:
    """Loops build deep data too, such as a long sum, and whatever runs it recurses."""
    if room < 0:
        raise Unsound(TOO_INVOLVED)
    for part in branches(node):
        check_depth(part, room - 1)


Rule = Callable[Concatenate[Cursor, P], T | None]


def rule(read: Rule[P, T], clues: frozenset[str] | None = None) -> Rule[P, T]:
    """Makes a reader all or nothing: when it gives None, the cursor is back where it was."""

    @wraps(read)
    def attempt(c: Cursor, /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        at, mentioned = c.at, c.mentioned
        if c.hasty and (c.words[at] in _STOPS or (clues and clues.isdisjoint(c.words[at:]))):
            return None
        c.steps += 1
        if c.steps > MAX_STEPS or c.depth > MAX_DEPTH:
            raise Unsound(TOO_INVOLVED)
        c.depth += 1
        found = read(c, *args, **kwargs)
        c.depth -= 1
        if found is None:
            c.at, c.mentioned = at, mentioned
        return found

    if clues:
        _CLUES[attempt] = clues
    return attempt


def rule_with(clues: str) -> Callable[[Rule[P, T]], Rule[P, T]]:
    """A rule that cannot fit unless one of those words is still to come, and so is seldom tried."""
    return lambda read: rule(read, frozenset(clues.split()))
