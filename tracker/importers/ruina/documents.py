"""One XML file of the game or a mod, known by its root element."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from tracker.engine.core.words import fold, shorten
from tracker.importers.limits import MAX_RECORDS
from tracker.importers.markup import Node, parse, root_tag, split_elements
from tracker.importers.report import Location
from tracker.importers.ruina.csharp import descriptions
from tracker.storage.files import refuse

#: By root element, its records' element. Both are in lower case, and the second names the kind of file.
DATA = {
    "dicecardxmlroot": "card",
    "bookxmlroot": "book",
    "deckxmlroot": "deck",
    "enemyunitclassroot": "enemy",
    "stagexmlroot": "stage",
    "passivexmlroot": "passive",
    "emotioncardxmlroot": "emotioncard",
    "emotionegoxmlroot": "emotionego",
}
TEXTS = {
    "battlecardabilitydescroot": "battlecardability",
    "battlecarddescroot": "battlecarddesc",
    "passivedescroot": "passivedesc",
    "bookdescroot": "bookdesc",
    "charactersnameroot": "name",
    "abnormalitycardsroot": "abnormalitycard",
}
#: A mod's StageModInfo.xml, which has its title.
MANIFEST = "workshop"
#: Stages' names have the root of enemies' names. Only their file's or folder's name tells them apart.
STAGE_NAMES = "stagename"
CSHARP = "csharp"
_KINDS = DATA | TEXTS | {"normalinvitation": MANIFEST}


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    kind: str
    records: list[Node]
    location: Location
    #: The path that was given: this file, or a folder above it.
    given: Path
    digest: str

    def location_of(self, record: Node) -> Location:
        return self.location.at(f"line {record.line} ({record.tag} {shorten(record.get('id'), 20)})")


def read_csharp(text: str, location: Location, given: Path) -> list[Document]:
    records = list(descriptions(text))
    if not records:
        _pass_over(location, given, "C# source gives only its abilities' Desc strings, and this has none.")
    _limit(len(records), location)
    return [Document(CSHARP, records, location, given, "")] if records else []


def read_document(text: str, digest: str, location: Location, given: Path) -> list[Document]:
    """It, or nothing if it is other XML in a folder. Raises FileError."""
    root = root_tag(text)
    if not (kind := _KINDS.get(root.lower())):
        _pass_over(location, given, f"XML whose root is <{shorten(root)}> holds nothing that is imported.")
        return []
    try:
        tree = parse(location.file, text)
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, text.find("<"))
        location.at(f"line {line}").note("guess", f"{_complaint(error)} Its records are read one by one.")
        records = _salvage(text, kind, location)
    else:
        records = list(tree.within(kind))
        for stray in (
            node for node in tree.children if root.lower() in DATA and node.key not in (kind, "version")
        ):
            if not any(stray.within(kind)):
                location.at(f"line {stray.line}").note(
                    "skipped", f"<{shorten(stray.tag)}> is no record of this file."
                )
    _limit(len(records), location)
    if kind == "name" and any(STAGE_NAMES in fold(part) for part in location.file.resolve().parts[-2:]):
        kind = STAGE_NAMES
    return [Document(kind, records, location, given, digest)]


def _pass_over(location: Location, given: Path, why: str) -> None:
    """A note if the file lies in a folder, and FileError if it was asked for by name."""
    if given == location.file:
        raise refuse(location.file, why)
    Location(location.report, given, str(location.file.relative_to(given))).note("unused", why)


def _salvage(text: str, kind: str, location: Location) -> list[Node]:
    found, records = list(split_elements(text, kind)), []
    _limit(len(found), location)
    for line, piece in found:
        try:
            records.append(parse(location.file, piece, line))
        except ParseError as error:
            id = re.search(r"""id\s*=\s*["']?([\w-]{0,20})""", piece, re.IGNORECASE)
            message = f"The record with the ID {id[1] if id else ''} is skipped. {_complaint(error)}"
            location.at(f"line {line + error.position[0] - 1}").note("skipped", message)
    return records


def _complaint(error: ParseError) -> str:
    reason = ErrorString(error.code)
    fix = " Write & as &amp; and < as &lt;." if "token" in reason else ""
    return f"The XML is broken here: {reason}.{fix}"


def _limit(records: int, location: Location) -> None:
    if records > MAX_RECORDS:
        raise refuse(location.file, f"It has more than the limit of {MAX_RECORDS:,} records. Split it.")
