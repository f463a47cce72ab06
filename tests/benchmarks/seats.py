"""The GM's key with eight browsers at the table and with none, and how soon a step reaches every page.

    python -m tests.benchmarks.seats [SYSTEM...]

The app runs in a pseudo-terminal of 120×36. Every fighter of the party has a phone, and the other
browsers show the table screen. All of them run on this machine, and share its cores with the app.
"""

import sys
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.pty_app import Program
from tests.benchmarks.terminal import FIGHTS, prepared
from tests.stress.scratch import scratch_campaign
from tests.support import shipped_encounters
from tests.web.browsers import NO_BROWSER, PHONE, WALL, launched
from tracker.engine.systems import NAMES
from tracker.storage.seating import Seating
from tracker.web.addresses import Listen, listen_on

BROWSERS, KEYS, BETWEEN_KEYS = 8, 60, 0.4
#: Notes when each new page has arrived, and when it is in place.
STOPWATCH = """() => {
    window.shownAt = [];
    const plain = show;
    show = (html) => { const arrived = Date.now(); plain(html); shownAt.push([arrived, Date.now()]); };
}"""


def free_port():
    with listen_on(Listen("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def seat_everyone(browser, devices, campaign, port):
    seating, pages = Seating.load(campaign), []
    phones = 1
    while len(pages) < BROWSERS:
        is_phone = len(pages) < phones
        page = devices.enter_context(browser.new_context(viewport=PHONE if is_phone else WALL)).new_page()
        page.goto(f"http://127.0.0.1:{port}/{seating.join if is_phone else seating.screen}/")
        if is_phone:
            phones = page.locator("[data-sit]").count()
            page.locator("[data-sit]").nth(len(pages)).click()
            page.locator(".seat").wait_for()
        pages.append(page)
    for page in pages:
        page.evaluate(STOPWATCH)
    return pages


def delays(pressed, times):
    """From each key to the last of the times that followed it."""
    spans = zip(pressed, [*pressed[1:], float("inf")], strict=True)
    last = (max((at - start for at in times if start <= at < end), default=0) for start, end in spans)
    each = sorted(filter(None, last))
    return f"{median(each):.0f} ms ({each[len(each) * 95 // 100]:.0f} ms at the 95th percentile)"


def measure(browser, campaign, system):
    encounter = next(path for path in shipped_encounters(system) if path.stem == FIGHTS[system])
    (one, keys), (other, _), port = prepared(campaign, encounter), prepared(campaign, encounter), free_port()
    opening = ["-m", "tracker", "--campaign", campaign.folder]
    alone = Program([*opening, one])
    alone.shows("saved")
    served = Program([*opening, other, "--serve", "--listen", f"127.0.0.1:{port}"])
    served.shows("Players join at")
    served.press("\r")
    times, pressed = {alone: [], served: []}, []
    with ExitStack() as devices:
        pages = seat_everyone(browser, devices, campaign, port)
        served.press("\x1b")
        # By turns, so that the machine's swings fall on both alike.
        for key in keys[:KEYS]:
            times[alone].append(alone.press(key))
            time.sleep(BETWEEN_KEYS)
            pressed.append(time.time() * 1000)
            times[served].append(served.press(key))
            time.sleep(BETWEEN_KEYS)
        shown = [at for page in pages for at in page.evaluate("shownAt")]
    without, with_them = (median(filter(None, times[program])) for program in (alone, served))
    alone.end()
    print(f"{system}: a key takes {with_them:.1f} ms against {without:.1f}, {with_them / without:.2f} ×")
    print(f"  until the last page has the step: {delays(pressed, [arrived for arrived, _ in shown])}")
    print(f"  until the last page is updated: {delays(pressed, [placed for _, placed in shown])}")
    print(f"  memory: {served.end():.0f} MB")


if __name__ == "__main__":
    with launched() as found:
        if found is None:
            sys.exit(NO_BROWSER)
        for name in sys.argv[1:] or NAMES:
            with scratch_campaign() as folder:
                measure(found, folder, name)
