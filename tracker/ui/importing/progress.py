"""An import under way, in a thread of its own."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tracker.engine.core.errors import TrackerError
from tracker.importers.importing import import_files, usual_folder
from tracker.storage.campaign import Campaign
from tracker.ui.importing.report import ReportPage
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.gauges import bar
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Textlike, fit


class _Stopped(Exception):
    pass


class ProgressPage(Page):
    title = "Importing"

    def __init__(
        self, paths: Sequence[Path], party: str | None = None, encodings: Mapping[Path, str] | None = None
    ) -> None:
        self.paths, self.party, self.encodings = paths, party, encodings or {}
        self.share, self.doing = 0.0, "Looking for files"
        self._stopping = False
        self._worker = ThreadPoolExecutor(1)

    def opened(self) -> None:
        if not hasattr(self, "job"):
            # The app's campaign is not for another thread to touch.
            campaign = Campaign(self.app.campaign.folder)
            out = usual_folder(campaign)
            self.job = self._worker.submit(
                import_files, self.paths, out, campaign, self.party, self._show_progress, self.encodings
            )

    def _show_progress(self, share: float, doing: str) -> None:
        if self._stopping:
            raise _Stopped
        self.share, self.doing = share, doing

    def tick(self) -> bool:
        if self.job.done() and self is self.app.page:
            self.close()
            try:
                self.app.open(ReportPage(self.job.result(), self.encodings, self._again))
            except TrackerError as error:
                self.app.page.tell(str(error), "alert")
        return True

    def _again(self, party: str | None, encodings: Mapping[Path, str]) -> None:
        self.app.open(ProgressPage(self.paths, party or self.party, encodings))

    def closed(self) -> None:
        self._stopping = True
        self._worker.shutdown()
        self.app.campaign.refresh()

    def body(self, width: int, height: int) -> Block:
        room = min(60, width - 14)
        names = ", ".join(path.name for path in self.paths)
        meter = [*bar(self.share, 1, room, "good"), f" {self.share:4.0%}"]
        middle: list[Textlike] = [Styled(names, "strong"), None, meter, None, Styled(self.doing, "dim")]
        rows: list[Textlike] = [None] * max(0, (height - 2 - len(middle)) // 2)
        return pane("", [*rows, *(fit(row, width - 4, "center") for row in middle)], width, height)

    def hints(self) -> Iterable[Hint]:
        return [("escape", "stop")]
