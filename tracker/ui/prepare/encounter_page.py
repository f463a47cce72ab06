"""The builder's page: who fights, how hard that is, and the keys that change it."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDES, Side
from tracker.engine.core.content.library import Draft
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_NAME_LENGTH
from tracker.engine.core.state import Fighter
from tracker.table import Table
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.dialogs import Confirm, TextDialog
from tracker.ui.kit.listing import Listing
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Line, Styled, Tap, Textlike, fit, join
from tracker.ui.prepare.editor import LinkedForm, QuickPage
from tracker.ui.prepare.encounter_draft import EncounterDraft, Opening
from tracker.ui.prepare.form_page import Written
from tracker.ui.prepare.gear import GearPage, equip_line
from tracker.ui.prepare.library import LibraryPage
from tracker.ui.prepare.lineup import LineupRow, about, lineup
from tracker.ui.prepare.rating import Rating
from tracker.ui.prepare.script_page import ScriptPage, next_phase, phase_sentence, phases_of
from tracker.ui.prepare.search import Arrival, RecruitPage
from tracker.ui.prepare.tune_page import TunePage
from tracker.ui.screens.opening import open_file


def _lacking(battle: Battle[Any]) -> list[Side]:
    """The sides that nobody fights for, now or in a wave."""
    coming = "enemies" if battle.fight.waves else None
    return [side for side in SIDES if side != coming and not battle.standing(side)]


class EncounterPage(Page):
    def __init__(self, encounter: EncounterDraft) -> None:
        self.encounter = encounter
        self._rating: Rating | None = None
        self._listing: Listing[LineupRow] = Listing([])
        self._listed: Opening | None = None
        #: The encounter before each change, for undo.
        self._before: list[Written] = []

    @property
    def listing(self) -> Listing[LineupRow]:
        if self._listed is not (opening := self.encounter.opening()):
            cursor, self._listed = self._listing.cursor, opening
            self._listing = Listing(lineup(self.encounter))
            self._listing.cursor = min(cursor, len(self._listing.shown) - 1)
            self._stop_rating()
        return self._listing

    @property
    def row(self) -> LineupRow:
        return self.listing.shown[self.listing.cursor].value

    def header(self, width: int) -> Line:
        self.title = self.encounter.name
        return super().header(width)

    def corner(self) -> Textlike:
        state = "not kept" if self.encounter.changed else "kept" if self.encounter.path else ""
        return join(
            "   ",
            [
                Styled(f"building a {self.encounter.system.name} fight", "dim"),
                Styled(state, "reminder" if self.encounter.changed else "dim"),
            ],
        )

    def body(self, width: int, height: int) -> Block:
        left, current = self.listing.width_beside(width, 60), self.listing.shown[self.listing.cursor]
        rows = about(self.encounter, current.value, width - left - 4)
        rating = self._rated()
        height -= bool(rating)
        panes = beside(self.listing.pane("", left, height), pane(current.label, rows, width - left, height))
        return [*panes, fit([" ", rating.lines.remarks], width)] if rating else panes

    def prompt(self, width: int) -> Textlike:
        opening = self.encounter.opening()
        if opening.battle is None:
            return Styled(f"✗ {opening.errors[0]}", "alert")
        if lacking := _lacking(opening.battle):
            needs = " and ".join("a party" if side == "party" else "enemies" for side in lacking)
            return Styled(f"It needs {needs}.", "ask")
        if (rating := self._rated()) is None:
            return None
        return Styled(failure, "alert") if (failure := rating.work.failure) else rating.lines.verdict

    def hints(self) -> Iterable[Hint]:
        row = self.row
        own: list[Hint] = [("enter", "edit"), ("←→", "how many"), ("P", "next phase"), ("-", "remove")]
        own += [("G", "gear")] + ([] if row.wave is None else [("+", "add to wave"), ("N", "name it")])
        if row.sentence is not None:
            own = [("enter", "edit"), ("-", "remove")]
        elif row.written is None:
            own = [("G", "gear"), ("-", "remove")] if row.in_party else [("↑↓", "move"), ("enter", "do it")]
        return [*own, ("ctrl+s", "keep"), ("u", "undo"), ("e", "edit content"), ("escape", "back")]

    def at_risk(self) -> str | None:
        return f"{self.encounter.name} is not kept." if self.encounter.changed else None

    def closed(self) -> None:
        self._stop_rating()

    def press(self, key: str) -> None:
        self._pause_rating()
        row = self.row
        actions: dict[str, Callable[[], object]] = {
            "+": partial(self._recruit, row.wave),
            "W": partial(self._recruit, {"fighters": []}),
            "N": partial(self._name_wave, row.wave),
            "S": self._script,
            "T": self._tune,
            "P": partial(self._next_phase, row.written),
            "ctrl+n": lambda: self.app.open(
                QuickPage(self.encounter.library, "", partial(self._add, how=Arrival(), wave=row.wave))
            ),
            "R": self._settings,
            "G": partial(self._gear, row),
            "e": lambda: self.app.open(LibraryPage(self.encounter.system.name)),
            "u": self._undo,
            "ctrl+s": partial(self._keep, self._say_kept),
            "space": partial(self._keep, self._start),
            "escape": self._leave,
        }
        if key == "enter" and row.written is None and row.sentence is None:
            key = row.key or "G"
        if key in actions:
            actions[key]()
        elif not self.listing.press(key) and not row.key:
            self._change(row, key)

    def tap(self, tap: Tap) -> None:
        self._pause_rating()
        super().tap(tap)

    def _rated(self) -> Rating | None:
        """None for a fight that cannot be played. It is played only while this page is on top."""
        battle = self.encounter.opening().battle
        if self._rating is None and battle and not _lacking(battle):
            self._rating = Rating(battle, self.app.redraw_soon)
        if self._rating and self.app.page is self:
            self._rating.work.resume()
        return self._rating

    def _pause_rating(self) -> None:
        if self._rating:
            self._rating.work.pause()

    def _stop_rating(self) -> None:
        if self._rating:
            self._rating.work.stop()
        self._rating = None

    def _remember(self) -> None:
        self._before.append(self.encounter.draft())

    def _undo(self) -> None:
        if not self._before:
            raise Refusal("There is nothing to undo.")
        self.encounter.take(self._before.pop())
        self.encounter.forget()

    def _change(self, row: LineupRow, key: str) -> None:
        encounter, written = self.encounter, row.written
        if key in ("-", "delete", "ctrl+x"):
            self._remember()
            if written is not None:
                encounter.remove(written)
            elif row.sentence is not None:
                encounter.effects = [text for at, text in enumerate(encounter.effects) if at != row.sentence]
            else:
                encounter.settings.pop("party", None)
        elif row.sentence is not None and key == "enter":
            self._script(row.sentence)
        elif written is not None and key in ("left", "right"):
            self._remember()
            encounter.recount(written, encounter.count_of(written) + (1 if key == "right" else -1))
        elif written is not None and key == "enter":
            name = f"{encounter.name_of(written)}, in this fight only"
            self.app.open(
                LinkedForm(
                    name,
                    encounter.library,
                    encounter.system.fighter,
                    written,
                    partial(self._rewrite, written),
                )
            )

    def _rewrite(self, old: Written, new: Written) -> None:
        self._remember()
        old.clear()
        old.update(new)

    def _add(self, draft: Draft, how: Arrival, wave: Written | None) -> None:
        self._remember()
        written = self.encounter.add(draft, how, wave)
        self.listing.point_at(lambda row: row.written is written and not row.key)

    def _recruit(self, wave: Written | None) -> None:
        title = f"Add to {self.encounter.name}"
        tables = ["bestiary", "parties"] if self.encounter.settings.get("party") else ["parties", "bestiary"]
        if wave is not None:
            title, tables = "Add to this wave" if wave["fighters"] else "Start a new wave with", ["bestiary"]
        self.app.open(RecruitPage(title, self.encounter.library, tables, partial(self._add, wave=wave)))

    def _name_wave(self, wave: Written | None) -> None:
        if wave is None:
            raise Refusal("That names a wave. Move to one of its fighters first, or press W to add one.")

        def keep(name: str) -> None:
            self._rewrite(wave, wave | {"name": name.strip()[:MAX_NAME_LENGTH]})

        self.app.open(
            TextDialog("This wave", "What is it called as it arrives?", keep, str(wave.get("name", "")))
        )

    def _script(self, at: int | None = None) -> None:
        def keep(sentences: list[str]) -> None:
            self._remember()
            self.encounter.effects = sentences

        self.app.open(ScriptPage(self.encounter, keep, at))

    def _next_phase(self, written: Written | None) -> None:
        """Once the phase is written, a sentence brings it on, which is opened to be reworded."""
        if written is None:
            raise Refusal("That gives a fighter its next phase. Move to one of this fight's own first.")
        encounter = self.encounter
        phases = phases_of(encounter, written, self._battle())

        def bring_on(phase: Draft) -> None:
            self._remember()
            sentence = phase_sentence(encounter.name_of(phases[-1]), phase.name, len(phases))
            encounter.effects = [*encounter.effects, sentence]
            self._script(len(encounter.effects) - 1)

        self.app.open(next_phase(encounter, phases, bring_on))

    def _settings(self) -> None:
        def settle(settings: Written) -> None:
            self._remember()
            self.encounter.settings = settings

        encounter, fixed = self.encounter, ("system", "fighters", "waves", "effects")
        self.app.open(
            LinkedForm(
                encounter.name,
                encounter.library,
                encounter.system.encounter,
                encounter.settings,
                settle,
                fixed,
            )
        )

    def _battle(self, wave: Written | None = None) -> Battle[Any]:
        opening = self.encounter.opening() if wave is None else self.encounter.opening_of(wave)
        if opening.battle is None:
            raise Refusal(f"Put this right first. {opening.errors[0]}")
        return opening.battle

    def _tune(self) -> None:
        def take(tuned: Written) -> None:
            self._remember()
            self.encounter.take(tuned)

        if _lacking(self._battle()):
            raise Refusal("It needs a party and enemies before it can be tuned.")
        self.app.open(TunePage(self.encounter, take))

    def _gear(self, row: LineupRow) -> None:
        everyone, fighter = self._battle(row.wave).fighters, row.fighter
        if not everyone:
            raise Refusal("There is nobody here.")
        if row.wave is not None:
            fighter = everyone[[one is row.written for one in self._each(row.wave)].index(True)]
        battle, equip = partial(self._battle, row.wave), partial(self._equip, row.wave)
        self.app.open(GearPage(self.encounter.library, battle, equip, fighter or everyone[0]))

    def _each(self, wave: Written | None) -> list[Written]:
        """How each fighter of a wave, or of the opening, is written: a group's members alike."""
        groups = self.encounter.fighters if wave is None else wave["fighters"]
        return [written for written in groups for _ in range(self.encounter.count_of(written))]

    def _equip(self, wave: Written | None, fighter: Fighter, slot: str, ids: list[str]) -> None:
        encounter = self.encounter
        if fighter.member:
            with closing(
                Table.party_sheet(encounter.system, self._battle().fight.party or "", encounter.campaign)
            ) as sheet:
                member = next(one for one in sheet.battle.fighters if one.member == fighter.member)
                sheet.do(equip_line(member, slot, ids))
                if sheet.record.unsaved:
                    raise Refusal(f"The party's sheet cannot be saved: {sheet.record.unsaved}.")
            return encounter.forget()
        ids_in_order = [one.id for one in self._battle(wave).fighters if not one.member]
        written = self._each(wave)[ids_in_order.index(fighter.id)]
        new = written | {slot: ids if encounter.system.fighter.holds_several(slot) else "".join(ids)}
        if new[slot] == "":
            del new[slot]
        checked = encounter.library.try_part(encounter.system.fighter, new)
        if checked.errors or (not ids and getattr(checked.entry, slot)):
            inherited = "Its bestiary entry gives it that. Change it there, or choose another."
            raise Refusal(checked.errors[0].message if checked.errors else inherited)
        return self._rewrite(written, new)

    def _keep(self, then: Callable[[Path], object]) -> None:
        encounter = self.encounter

        def keep_as_new() -> None:
            encounter.path = None
            then(encounter.keep())

        self.app.look_at_content()
        if encounter.path and encounter.changed_on_disk():
            answers = {"n": ("keep both", keep_as_new), "y": ("replace it", lambda: then(encounter.keep()))}
            text = f"{encounter.path.name} has been changed since you opened it here."
            self.app.open(Confirm("Changed on disk", text, answers))
        else:
            then(encounter.keep())

    def _say_kept(self, path: Path) -> None:
        self.tell(f"Kept as {path.relative_to(self.encounter.campaign.folder).as_posix()}")

    def _start(self, path: Path) -> None:
        self.app.unless_at_risk(partial(open_file, self.app, path), "start")

    def _leave(self) -> None:
        keep = partial(self._keep, lambda _: self.close())
        if risk := self.at_risk():
            self.app.open(
                Confirm("Leave", risk, {"s": ("keep it", keep), "y": ("throw it away", self.close)})
            )
        else:
            self.close()
