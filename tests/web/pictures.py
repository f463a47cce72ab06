"""Makes the pictures of the players' pages in docs/images/, by playing in a real browser.

python -m tests.web.pictures
"""

import sys
from pathlib import Path

from tests.stress.scratch import scratch_campaign
from tests.support import ROOT
from tests.web.browsers import NO_BROWSER, PHONE, WALL, launched, tap
from tests.web.served import Served
from tracker.table import Table

IMAGES = ROOT / "docs" / "images"


def shoot(page, name):
    page.wait_for_timeout(1000)  # for the last step to arrive
    page.screenshot(path=IMAGES / f"{name}.png")


def is_mid_clash(fight):
    return fight.clash and fight.clash.second and len(fight.clash.pairs) > 1


def main(browser, campaign):
    with Served(Table.open(Path("the_recital"), campaign, 3)) as gm:
        phone = browser.new_page(viewport=PHONE, color_scheme="dark", device_scale_factor=1.5)
        wall = browser.new_page(viewport=WALL, color_scheme="dark", device_scale_factor=2 / 3)
        phone.goto(gm.join_url)
        wall.goto(gm.screen_url)
        tap(phone, "Odile")
        gm.do("start; auto all; round; draw Odile 2; set Odile light 3; auto")
        phone.locator(".card:enabled[data-aim]").first.click()
        phone.locator(".aim:visible [data-target]").first.click()
        shoot(phone, "phone")
        gm.do("auto all")
        while not is_mid_clash(gm.table.battle.fight):
            gm.do("pick 1" if gm.state["question"] else "die")
        shoot(wall, "table-screen")


if __name__ == "__main__":
    with launched() as found, scratch_campaign() as folder:
        if found is None:
            sys.exit(NO_BROWSER)
        main(found, folder)
