"""Combat Pages."""

from functools import partial

from tracker.engine.core.content.fields import spell
from tracker.engine.core.words import fold, shorten
from tracker.importers.batch import TomlTable
from tracker.importers.markup import Node
from tracker.importers.report import Location
from tracker.importers.ruina.package import Package, Record
from tracker.importers.ruina.texts import Texts, best, key_of, lines_of
from tracker.importers.scripts import Holder
from tracker.importers.text import whole
from tracker.importers.wording import die_line, from_script, sentences

_READS = "name textid spec option maxcooltimeforego script scriptdesc behaviourlist"
_RANGES = {
    "Near": "melee",
    "Special": "melee",
    "Far": "ranged",
    "FarArea": "mass sum",
    "FarAreaEach": "mass each",
    "Instance": "instant",
}
_SINGLE_USE = "exhaustonuse"
# Floors name their own E.G.O. pages, and any card can stand in any deck.
_IDLE_OPTIONS = {"", "ego", "basic", "onlypage", "noinventory"}


def read_cards(package: Package) -> None:
    texts, cards = package.texts, []
    for record in package.records("card", _READS):
        localised = texts.records("battlecarddesc", record.id)
        localised = localised or texts.records("battlecarddesc", record.node.get("textid") or record.id)
        names = [*(one.get("localizedname") for one in localised), record.node.get("name")]
        cards.append(record.read(names, partial(_card, record, localised, texts)))
    package.add("cards", cards)


def _card(record: Record, localised: list[Node], texts: Texts) -> TomlTable:
    node, location = record.node, record.location
    spec = node.first("spec")
    written = [*(lines_of(one, "ability") for one in localised), lines_of(node, "scriptdesc")]
    effects = _effects(node.get("script"), written, "card", texts, location)
    dice = []
    for number, die in enumerate(node.within("behaviour")):
        described = (one for card in localised for one in card.within("behaviour"))
        written = [*(one.text for one in described if key_of(one.get("id")) == str(number)), die.get("desc")]
        dice.append(
            die_line(
                _label(die, location),
                _effects(die.get("script"), written, "die", texts, location),
                location,
                effects,
            )
        )
    options = {fold(option.text): option.text for option in node.all("option")}
    for option in (options[word] for word in options if word not in {_SINGLE_USE, *_IDLE_OPTIONS}):
        location.note("unused", f"The option {shorten(option)} is not used: this is an ordinary card.")
    reach = _RANGES[spell("range", spec.get("range") or "Near", tuple(_RANGES), {})]
    return {
        "cost": whole(spec.get("cost"), "Cost", 0),
        "range": None if reach == "melee" else reach,
        "dice": dice,
        "effects": [text for text in effects if fold(text) != "singleuse"],
        "single_use": _SINGLE_USE in options or "singleuse" in map(fold, effects) or None,
        "recharge": whole(node.get("maxcooltimeforego"), "MaxCooltimeForEgo", 0) or None,
    }


def _effects(script: str, written: list[str], holder: Holder, texts: Texts, location: Location) -> list[str]:
    if script:
        own = [*texts.of_script(script), *texts.of_class(holder, script)]
        written = [*own, *written, *texts.of_games_script(script)]
    if text := best(written):
        return sentences(text, location)
    return [from_script(script, holder, location)] if script else []


def _label(die: Node, location: Location) -> str:
    kind = die.get("detail")
    if not kind and (kind := die.get("detil")):
        location.note("guess", '"Detil" is read as "Detail".')
    if not kind:
        raise ValueError(f"Its die on line {die.line} has no Detail, which says its kind.")
    low, high = whole(die.get("min"), "die's Min"), whole(die.get("dice"), "die's Dice, the maximum,")
    return f"{'counter ' if fold(die.get('type')) == 'standby' else ''}{kind} {span(low, high, location)}"


def span(low: int, high: int, location: Location) -> str:
    if min(low, high) < 0:
        raise ValueError(f"A roll cannot run from {low} to {high}.")
    if low > high:
        location.note("guess", f"A roll runs backwards, from {low} to {high}, and is read as {high}-{low}.")
    return f"{min(low, high)}-{max(low, high)}"
