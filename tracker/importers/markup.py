"""XML within limits, as a tree that knows its lines and ignores letter case."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from tracker.engine.core.limits import MAX_NESTING
from tracker.importers.limits import MAX_TAGS
from tracker.storage.files import refuse

_OPENING = re.compile(r"<(?:[\w.-]++:)?([^\W\d][\w.-]*+)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(slots=True)
class Node:
    #: As written; `key` is in lower case, and so are the attributes' names.
    tag: str
    key: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    #: Its text and its children, in order.
    parts: list["str | Node"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self._all_text().strip()

    def _all_text(self) -> str:
        return "".join(part if isinstance(part, str) else part._all_text() for part in self.parts)

    def flattened(self) -> list[object]:
        """What it says, wherever it stands in its file."""
        children = [child.flattened() for child in self.children]
        return [self.key, self.attributes, children or self.text]

    def all(self, key: str) -> list["Node"]:
        return [child for child in self.children if child.key == key]

    def first(self, key: str) -> "Node":
        """That child, or an empty one."""
        return next((child for child in self.children if child.key == key), None) or Node(key, key, self.line)

    def get(self, key: str) -> str:
        """The attribute of that name, or else the child's text."""
        return self.attributes.get(key, "").strip() or self.first(key).text

    def within(self, key: str) -> Iterator["Node"]:
        """The outermost nodes of that name, however deep."""
        for child in self.children:
            yield from [child] if child.key == key else child.within(key)


class _TooDeep(Exception):
    pass


class _DepthLimiter:
    """A parser's target that only measures depth."""

    def __init__(self) -> None:
        self.depth = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise _TooDeep

    def end(self, tag: str) -> None:
        self.depth -= 1

    def run(self, path: Path, markup: Any) -> None:
        try:
            self.parser.feed(markup)
            self.parser.close()
        except _TooDeep:
            raise refuse(path, f"It nests deeper than the limit of {MAX_NESTING} levels.") from None
        except DefusedXmlException:
            raise refuse(
                path, "It defines XML entities, which are never expanded. Remove its DOCTYPE."
            ) from None


class _Builder(_DepthLimiter):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.lines_before = first_line - 1
        self.open = [Node("", "", 0)]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        super().start(tag, attributes)
        tag = tag.rpartition("}")[2]
        line = self.lines_before + self.parser.parser.CurrentLineNumber
        node = Node(tag, tag.lower(), line, {key.lower(): value for key, value in attributes.items()})
        self.open[-1].children.append(node)
        self.open[-1].parts.append(node)
        self.open.append(node)

    def end(self, tag: str) -> None:
        super().end(tag)
        self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].parts.append(text)


def limit_tags(path: Path, tags: int) -> None:
    if tags > MAX_TAGS:
        raise refuse(path, f"It has more than the limit of {MAX_TAGS:,} XML tags. Split it.")


def check_safe(path: Path, markup: bytes) -> None:
    """Refuses XML that is unsafe to hand to another parser. Raises FileError or ParseError."""
    _DepthLimiter().run(path, markup)


def parse(path: Path, text: str, first_line: int = 1) -> Node:
    """Raises FileError past a limit, and ParseError if it is not well formed."""
    limit_tags(path, text.count("<"))
    start = max(0, text.find("<"))
    builder = _Builder(first_line + text.count("\n", 0, start))
    builder.run(path, text[start:])
    return builder.open[0].children[0]


def uncommented(text: str) -> str:
    """With every line where it was."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def root_tag(text: str) -> str:
    """The name of the first element, even in XML that is not well formed."""
    found = _OPENING.search(uncommented(text))
    return found[1] if found else ""


def split_elements(text: str, key: str) -> Iterator[tuple[int, str]]:
    """Each element of that name with an ID, and its line: what can be saved of XML that does not parse."""
    text = uncommented(text)
    starts = [found.start() for found in re.finditer(rf"<{key}\s[^<>]*?id\s*=", text, re.IGNORECASE)]
    line, counted_to = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        line, counted_to = line + text.count("\n", counted_to, start), start
        piece = text[start:end]
        closings = list(re.finditer(rf"</{key}\s*>", piece, re.IGNORECASE))
        yield line, piece[: closings[-1].end() if closings else piece.find(">") + 1]
