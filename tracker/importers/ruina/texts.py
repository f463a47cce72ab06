"""Names and effect texts from the localisation files, and from a mod's C# source."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tracker.importers.markup import Node
from tracker.importers.ruina.documents import CSHARP, STAGE_NAMES, TEXTS, Document

_ENGLISH = re.compile(r"(?<![a-z])en(?:g|glish)?(?![a-z])", re.IGNORECASE)
_EMPHASIS = re.compile("</?[bius]>")
_NOT_LATIN = re.compile("[\u0400-\u04ff\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]")


def key_of(id: str) -> str:
    """`007` and `7` are one ID."""
    return re.sub(r"^\+?0*(?=[0-9])", "", id.strip().lower())


def best(candidates: Iterable[str]) -> str:
    """The first in Latin letters, since only English can be automatic; else the first of all."""
    texts = [_EMPHASIS.sub("", text) for text in candidates if text.strip()]
    return next((text for text in texts if not _NOT_LATIN.search(text)), texts[0] if texts else "")


def lines_of(node: Node, key: str) -> str:
    return "\n".join(child.text for child in node.all(key))


class Texts:
    def __init__(self, documents: Iterable[Document], scripts: dict[str, list[str]]) -> None:
        """`scripts` has the game's own texts, for script ids that these documents do not explain."""
        self._borrowed = scripts
        self._records: defaultdict[tuple[str, str], list[Node]] = defaultdict(list)
        localised = (
            document for document in documents if document.kind in (*TEXTS.values(), STAGE_NAMES, CSHARP)
        )
        for document in sorted(
            localised, key=lambda one: not _ENGLISH.search("/".join(one.location.file.parts[-3:]))
        ):
            for record in document.records:
                kind = record.key if document.kind == CSHARP else document.kind
                self._records[kind, key_of(record.get("id") or record.get("bookid"))].append(record)

    def records(self, kind: str, id: str) -> list[Node]:
        """English ones first."""
        return self._records.get((kind, key_of(id)), [])

    def field(self, kind: str, id: str, key: str) -> list[str]:
        return [lines_of(record, key) for record in self.records(kind, id)]

    def of_script(self, script: str) -> list[str]:
        return self.field("battlecardability", script, "desc")

    def of_class(self, holder: str, script: str) -> list[str]:
        """What the C# source says of the script of a "card", a "die" or a "passive"."""
        return [record.text for record in self.records(f"{holder} script", script)]

    def of_games_script(self, script: str) -> list[str]:
        return self._borrowed.get(key_of(script), [])

    def scripts(self) -> dict[str, list[str]]:
        return {id: [best(self.of_script(id))] for kind, id in self._records if kind == "battlecardability"}
