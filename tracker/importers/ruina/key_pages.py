"""Key Pages and their passives."""

from functools import partial

from tracker.engine.core.content.fields import spell
from tracker.importers.batch import Table
from tracker.importers.markup import Node
from tracker.importers.report import Location
from tracker.importers.ruina.cards import span
from tracker.importers.ruina.package import ORIGIN, Package, Record
from tracker.importers.ruina.texts import best, key_of, lines_of
from tracker.importers.text import one_line, whole
from tracker.importers.wording import sentences

#: The game's words are one step off ours: its Weak is the one that doubles.
_RESISTANCES = {
    "Weak": "fragile",
    "Vulnerable": "weak",
    "Normal": "normal",
    "Endure": "endured",
    "Resist": "ineffective",
    "Immune": "immune",
}
_TYPES = {"s": "slash", "p": "pierce", "h": "blunt"}
_READS = (
    "name textid speeddicenum equipeffect hp break speedmin speed maxplaypoint passive "
    "sresist presist hresist sbresist pbresist hbresist"
)
#: The game's passives that add Speed Dice, which do not stack: how many, and how many from Emotion Level 3.
_SPEED = {"10001": (1, 1), "10004": (2, 2), "10008": (1, 2)}
_LATE_DIE = {"name": "Rising Speed", "effects": ["At Emotion Level 3 or higher, gain 1 Speed Die"]}


def read_key_pages(package: Package) -> None:
    own = set()
    for record in package.records("passive", "name desc script"):
        names = [*package.texts.field("passivedesc", record.id, "name"), record.node.get("name")]
        package.enter("passives", record, names, partial(_passive, record, package))
        if record.node.get("desc"):
            own.add(record.id)
    for record in package.records("book", _READS):
        ids = (record.node.get("textid") or record.id, record.id)
        names = [name for id in ids for name in package.texts.field("bookdesc", id, "bookname")]
        package.enter(
            "key_pages", record, [*names, record.node.get("name")], partial(_key_page, record, package, own)
        )


def _passive(record: Record, package: Package) -> Table:
    text = best([*package.texts.field("passivedesc", record.id, "desc"), lines_of(record.node, "desc")])
    if not text:
        record.location.note(
            "missing", "This passive has no text here, so it does nothing until you write one."
        )
        script = one_line(record.node.get("script"))
        return {"description": script and f"Script {script}"}
    return {"effects": sentences(text, record.location)}


def _key_page(record: Record, package: Package, own: set[str]) -> Table:
    node, location = record.node, record.location
    stats = node.first("equipeffect")
    passives, extra, extra_later = [], 0, 0
    for reference in stats.all("passive"):
        id, local = key_of(reference.text), package.is_local(reference)
        if id in _SPEED and (id not in own if local else reference.get("pid").lower() == ORIGIN):
            extra, extra_later = max(extra, _SPEED[id][0]), max(extra_later, _SPEED[id][1])
        elif id and (found := package.follow("passives", reference, "passive", location)):
            passives.append(found)
    if extra_later > extra:
        passives.insert(0, _late_die(package))
    stated = (whole(holder.get("speeddicenum"), "SpeedDiceNum", 0) for holder in (node, stats))
    hp = whole(stats.get("hp"), "HP")
    return {
        "hp": hp,
        "stagger": whole(stats.get("break"), "Break", 0) or _guess(location, "Break", hp, "its HP"),
        "light": whole(stats.get("maxplaypoint"), "MaxPlayPoint", 3),
        "speed_dice": next(filter(None, stated), 1) + extra,
        "speed": _speed(stats, location),
        "resist": _resistances(stats, "resist"),
        "stagger_resist": _resistances(stats, "bresist"),
        "passives": passives,
    }


def _guess(location: Location, what: str, value: int, why: str) -> int:
    location.note("guess", f"It has no {what}, and is given {why}.")
    return value


def _speed(stats: Node, location: Location) -> str:
    low = whole(stats.get("speedmin"), "SpeedMin", 1)
    return span(
        low,
        whole(stats.get("speed"), "Speed", 0) or _guess(location, "Speed", max(low, 6), "the usual"),
        location,
    )


def _resistances(stats: Node, suffix: str) -> dict[str, str]:
    written = {kind: stats.get(letter + suffix) or "Normal" for letter, kind in _TYPES.items()}
    words = {
        kind: _RESISTANCES[spell("resistance", word, tuple(_RESISTANCES), {})]
        for kind, word in written.items()
    }
    return {kind: word for kind, word in words.items() if word != "normal"}


def _late_die(package: Package) -> str:
    ids, batch = package.ids["passives"], package.batch
    if "speed" not in ids:
        ids["speed"] = batch.id_for("passives", "speed", f"{batch.account.stem} {_LATE_DIE['name']}")
        batch.add("passives", ids["speed"], _LATE_DIE)
    return ids["speed"]
