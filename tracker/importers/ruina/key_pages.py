"""Key Pages and their passives."""

from functools import partial

from tracker.engine.core.content.fields import spell
from tracker.importers.batch import TomlTable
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
    "name textid speeddicenum equipeffect hp break speedmin speed startplaypoint maxplaypoint passive "
    "sresist presist hresist sbresist pbresist hbresist"
)
#: The game's passives that add Speed Dice, which do not stack: how many, and how many from Emotion Level 3.
_SPEED = {"10001": (1, 1), "10004": (2, 2), "10008": (1, 2)}
_LATE_DIE = {"name": "Rising Speed", "effects": ["At Emotion Level 3 or higher, gain 1 Speed Die"]}


def read_key_pages(package: Package) -> None:
    own, passives, pages = set(), [], []
    for record in package.records("passive", "name desc script"):
        names = [*package.texts.field("passivedesc", record.id, "name"), record.node.get("name")]
        passives.append(record.read(names, partial(_passive, record, package)))
        if record.node.get("desc"):
            own.add(record.id)
    package.add("passives", passives)
    for record in package.records("book", _READS):
        ids = (record.node.get("textid") or record.id, record.id)
        names = [name for id in ids for name in package.texts.field("bookdesc", id, "bookname")]
        pages.append(record.read([*names, record.node.get("name")], partial(_key_page, record, package, own)))
    package.batch.source.opening_light = {}
    for page, id in zip(pages, package.add("key_pages", pages), strict=True):
        if id and (light := _opening_light(page.record.node.first("equipeffect"))) is not None:
            package.batch.source.opening_light[id] = light


def _passive(record: Record, package: Package) -> TomlTable:
    written = [*package.texts.field("passivedesc", record.id, "desc"), lines_of(record.node, "desc")]
    text = best([*written, *package.texts.of_class("passive", record.node.get("script") or record.id)])
    if not text:
        record.location.note(
            "missing", "This passive has no text here, so it does nothing until you write one."
        )
        script = one_line(record.node.get("script"))
        return {"description": script and f"Script {script}"}
    return {"effects": sentences(text, record.location)}


def _key_page(record: Record, package: Package, own: set[str]) -> TomlTable:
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
    light = _opening_light(stats)
    return {
        "description": None if light is None else f"An enemy with this Key Page opens with {light} Light.",
        "hp": hp,
        "stagger": _stagger(stats, hp, location),
        "light": whole(stats.get("maxplaypoint"), "MaxPlayPoint", 3),
        "speed_dice": next(filter(None, stated), 1) + extra,
        "speed": _speed(stats, location),
        "resist": _resistances(stats, "resist"),
        "stagger_resist": _resistances(stats, "bresist"),
        "passives": passives,
    }


def _opening_light(stats: Node) -> int | None:
    """None if that is the maximum."""
    most = whole(stats.get("maxplaypoint"), "MaxPlayPoint", 3)
    light = whole(stats.get("startplaypoint"), "StartPlayPoint", most)
    return max(0, light) if light < most else None


def _stagger(stats: Node, hp: int, location: Location) -> int:
    if not stats.get("break"):
        location.note("guess", "It has no Break, and is given its HP.")
    elif stagger := whole(stats.get("break"), "Break"):
        return stagger
    else:
        location.note(
            "check", f"Its Break is 0, but Stagger is at least 1. It is given its HP, {hp}, as Stagger."
        )
    return hp


def _speed(stats: Node, location: Location) -> str:
    low = whole(stats.get("speedmin"), "SpeedMin", 1)
    if not stats.get("speed"):
        location.note("guess", "It has no Speed, and is given the usual.")
    high = whole(stats.get("speed"), "Speed", max(low, 6))
    return span(low if stats.get("speedmin") else min(low, high), high, location)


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
        ids["speed"] = batch.id_for("passives", "speed", f"{batch.source.stem} {_LATE_DIE['name']}")
        batch.add("passives", ids["speed"], _LATE_DIE)
    return ids["speed"]
