"""What the start screen offers. Each is told from its file as written, so no system is loaded to list it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker.engine.core.content.library import Draft, Source, drafts_in
from tracker.engine.core.errors import FileError
from tracker.engine.core.words import counted, plain, title
from tracker.engine.systems import NAMES, system_named
from tracker.storage.campaign import Campaign
from tracker.storage.files import parse_toml, read_bytes
from tracker.ui.kit.listing import Item
from tracker.ui.kit.text import Styled, Textlike, join, paragraphs, wrap

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp

_RECENT = 4
_PARTIES = "Parties, between fights"


@dataclass(frozen=True, slots=True)
class StartChoice:
    key: str
    verb: str
    open: Callable[["TrackerApp"], None]
    preview: Callable[[int], Sequence[Textlike]]


def offers(campaign: Campaign) -> list[Item[StartChoice]]:
    saves = campaign.saved_fights()
    encounters = sorted(campaign.encounters(), key=lambda file: file.system)
    return [
        *(_save(path, "Resume") for path in saves[:_RECENT]),
        *map(_encounter, encounters),
        *_parties(campaign),
        Item(StartChoice("new party", "makes a", _new_party, _about_new_party), "New party", group=_PARTIES),
        *(_save(path, "Older saves") for path in saves[_RECENT:]),
    ]


def _open(path: Path, app: "TrackerApp") -> None:
    from tracker.ui.screens.opening import open_file

    open_file(app, path)


def _save(path: Path, group: str) -> Item[StartChoice]:
    when = Styled(f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}", "dim")
    offer = StartChoice(str(path), "resumes", partial(_open, path), partial(_about_save, path))
    return Item(offer, plain(title(path.stem)), group=group, mark=when)


def _about_save(path: Path, width: int) -> list[Textlike]:
    try:
        # The content is most of a save, and says nothing of how the fight stands.
        data = parse_toml(path, read_bytes(path).partition(b"\n[content")[0])
        fight = data["fight"]
        stage = "over" if "result" in fight else f"round {fight['round']}" if fight["round"] else "not begun"
        rows: list[Textlike] = [
            *wrap(Styled(plain(str(fight["name"])), "strong"), width),
            Styled(f"{data['system']} · {stage}", "dim"),
            "",
        ]
        for one in data["fighters"]:
            name = Styled(str(one["name"]), "struck" if not one["hp"] else _side(one))
            rows += wrap([name, Styled(f"  {one['hp']}/{one['max_hp']} HP", "dim")], width, 2)
    except (FileError, KeyError, TypeError):
        rows = [*paragraphs("This is no sound save. Open it to see why.", width, "alert")]
    return [*rows, "", *paragraphs(path.name, width, "dim")]


def _encounter(file: Source) -> Item[StartChoice]:
    name = plain(str(file.get("name") or title(Path(file.file).stem)))
    offer = StartChoice(file.file, "starts", partial(_open, Path(file.file)), partial(about_encounter, file))
    return Item(offer, name, group=f"Start a {plain(file.system)} fight")


def _parties(campaign: Campaign) -> Iterator[Item[StartChoice]]:
    files = [
        file for level in reversed(campaign.content_files.levels) for file in level if file.system in NAMES
    ]
    drafts = {(file.system, draft.id): draft for file in files for draft in drafts_in(file, "parties")}
    for (system, id), draft in sorted(drafts.items(), key=lambda pair: pair[0]):
        about = partial(about_encounter, Source(draft.source.file, draft.data))
        offer = StartChoice(f"{system} {id}", "opens the sheet of", partial(_open_sheet, draft), about)
        yield Item(offer, draft.name, system, group=_PARTIES)


def _new_party(app: "TrackerApp") -> None:
    from tracker.ui.prepare.new_party import NewPartyPage

    app.open(NewPartyPage())


def _about_new_party(width: int) -> Sequence[Textlike]:
    return paragraphs("Your players' characters, with their decks or gear, in any of the systems.", width)


def _open_sheet(party: Draft, app: "TrackerApp") -> None:
    from tracker.table import Table
    from tracker.ui.fight.page import FightPage

    app.open(FightPage(Table.party_sheet(system_named(party.source.system), party.id, app.campaign)))


def about_encounter(file: Source, width: int) -> list[Textlike]:
    written, party = file.get("fighters"), file.get("party")
    fighters = (
        [Source("", one) for one in written if isinstance(one, dict)] if isinstance(written, list) else []
    )
    names: list[Textlike] = [Styled(plain(title(str(party))), "party")] if party else []
    for one in fighters:
        name, count = plain(str(one.get("name") or title(str(one.get("from"))))), one.get("count")
        names.append(
            Styled(name + (f" ×{count}" if type(count) is int and count > 1 else ""), _side(one.data))
        )
    who = wrap(join(", ", names), width) if names else [Styled(counted(0, "fighter"), "dim")]
    return [*who, "", *paragraphs(str(file.get("description") or ""), width)]


def _side(fighter: Mapping[str, Any]) -> str:
    return "enemies" if str(fighter.get("side")).lower().startswith("enem") else "party"
