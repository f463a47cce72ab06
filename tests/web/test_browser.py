"""The pages in a real browser."""

import base64
import os
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.pitfalls.cast import each_system, fighter, four, reopened, started
from tests.web.served import Served
from tracker.engine.systems import system_named
from tracker.table import Table

if not os.environ.get("BATTLE_TRACKER_REQUIRE_BROWSER"):
    pytest.importorskip(
        "playwright", reason="Playwright is not installed, so no page is tested in a browser."
    )

from playwright.sync_api import expect

from tests.web.browsers import NO_BROWSER, PHONE, WALL, button, launched, tap

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with launched() as found:
        if found is None:
            (pytest.fail if os.environ.get("BATTLE_TRACKER_REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
        yield found


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. No page may throw, break its policy or reach another host."""
    faults, devices = [], ExitStack()

    def opened(url, seat=None, size=PHONE, before=lambda page: None):
        page = devices.enter_context(browser.new_context(viewport=size)).new_page()
        page.on("pageerror", lambda event: faults.append(event))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
        before(page)
        page.goto(url)
        if seat:
            tap(page, seat)
            expect(page.get_by_role("heading", name=seat, level=1)).to_be_visible()
        return page

    with devices:
        yield opened
    assert faults == []


@pytest.fixture
def clash(campaign):
    with started(campaign, "clash") as table, Served(table) as served:
        yield served


def settle(page):
    """Until all that it has sent is answered, and it shows the fight as it stands."""
    page.evaluate(
        """() => new Promise((done) => {
            send({ do: "ping" });
            const timer = setInterval(() => unanswered.size || done(clearInterval(timer)), 5);
        })"""
    )


class Wire:
    """The network between one page and the table, which can lose what the table says."""

    def __init__(self):
        self.cut, self.sent = False, []

    def __call__(self, page):
        page.route_web_socket(re.compile("socket$"), self._connect)

    def _connect(self, route):
        table = route.connect_to_server()
        route.on_message(lambda message: (self.sent.append(message), table.send(message)))
        table.on_message(lambda message: self.cut or route.send(message))


@each_system
def test_a_whole_fight_is_played_from_two_phones(campaign, visit, system):
    cast = [one | {"hp": 60 if one["side"] == "party" else 4} for one in four(system)]
    with started(campaign, system, cast) as table, Served(table) as gm:
        phones = {name: visit(gm.join_url, name) for name in ("Ines", "Oren")}
        wall = visit(gm.screen_url, size=WALL)
        while (state := gm.state)["phase"] != "over":
            foe = next(one["name"] for one in state["fighters"] if one["side"] == "enemies" and one["hp"])
            up = gm.fighter(state["active"]) if state["active"] else None
            if state["phase"] == "declare":
                for phone in phones.values():
                    settle(phone)
                    tap(phone, "Jab", foe, "Ready")
                    expect(button(phone, "You are ready")).to_be_visible()
                expect(wall.get_by_role("img", name="aims at")).to_have_count(2)
                gm.do("auto; next")  # the GM's `e` and Space
                assert gm.state["phase"] != "declare"
            elif system != "clash" and up and up["side"] == "party" and not up.get("acted"):
                settle(phones[up["name"]])
                tap(phones[up["name"]], "Attack" if system == "percent" else "Jab", foe)
                settle(phones[up["name"]])
            else:
                gm.do("next")
        for page in (*phones.values(), wall):
            expect(page.get_by_role("heading", name="The party wins.")).to_be_visible()
        assert not wall.get_by_role("button").count()


def test_three_taps_declare_a_card_and_one_takes_it_back(clash, visit):
    phone = visit(clash.join_url)
    tap(phone, "Oren", "Jab", "Cur")
    expect(button(phone, "Jab: take back")).to_be_visible()
    assert clash.fighter("Oren")["declared"] == [{"card": "jab", "target": "cur"}]
    tap(phone, "Jab: take back")
    expect(button(phone, "Jab: take back")).to_be_hidden()
    assert clash.fighter("Oren")["declared"] == []


def test_a_player_types_a_real_die_while_the_page_changes_around_it(clash, visit):
    phone = visit(clash.join_url, "Ines")
    clash.do("set Ines dice real; play Ines jab Rat; round")
    phone.get_by_role("spinbutton").fill("5")
    clash.do("say Take your time")
    expect(phone.get_by_text("Take your time")).to_be_attached()
    tap(phone, "Send")
    expect(phone.get_by_role("heading", name="die 2")).to_be_visible()
    expect(phone.get_by_role("spinbutton")).to_have_value("")
    tap(phone, "3")
    settle(phone)
    assert clash.fighter("Rat")["hp"] == 52


def test_two_players_who_tap_at_once_both_declare(clash, visit):
    wire = Wire()
    ines, oren = visit(clash.join_url, "Ines"), visit(clash.join_url, "Oren", before=wire)
    tap(oren, "Jab")
    wire.cut = True  # so Oren's page has not seen Ines's step
    tap(ines, "Jab", "Rat")
    settle(ines)
    tap(oren, "Cur")
    expect(ines.get_by_text("Oren declares Jab at Cur")).to_be_attached()
    assert clash.fighter("Ines")["declared"] == [{"card": "jab", "target": "rat"}]


def test_a_double_tap_acts_once(clash, visit):
    phone = visit(clash.join_url, "Ines")
    step = clash.table.record.step
    button(phone, "Ready").dblclick(delay=40)
    settle(phone)
    assert clash.table.record.step == step + 1


def test_a_phone_that_slept_says_so_catches_up_and_does_not_act_twice(clash, visit):
    clash.do("set Ines speed_dice 2")
    wire = Wire()
    phone = visit(clash.join_url, "Ines", before=lambda page: (page.clock.install(), wire(page)))
    wire.cut = True
    tap(phone, "Jab", "Rat")
    clash.do("say The lamp goes out")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.clock.run_for(3100)
    expect(phone.get_by_role("status")).to_contain_text("out of date")
    wire.cut = False
    phone.clock.run_for(1100)
    expect(phone.get_by_text("The lamp goes out")).to_be_attached()
    expect(phone.get_by_role("status")).to_be_hidden()
    settle(phone)
    assert sum('"move"' in message for message in wire.sent) == 2
    assert len(clash.fighter("Ines")["declared"]) == 1
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_seat_outlasts_a_restart_and_follows_to_the_next_fight(campaign, visit):
    with Served(started(campaign, "clash")) as before:
        phone = visit(before.join_url, "Ines")
    expect(phone.get_by_role("status")).to_be_visible()
    with reopened(before.table) as table, Served(table, before.port) as after:
        expect(phone.get_by_role("status")).to_be_hidden()
        tap(phone, "Jab", "Rat")
        expect(button(phone, "Jab: take back")).to_be_visible()
        with started(campaign, "percent", four("percent")[::-1]) as next_fight:
            after.call(lambda: setattr(after, "table", next_fight))
            expect(button(phone, "Attack")).to_be_enabled()


def test_a_deck_that_a_player_changes_between_fights_is_in_the_next(campaign, visit):
    with Table.party_sheet(system_named("clash"), "night_shift", campaign) as sheet, Served(sheet) as gm:
        phone = visit(gm.join_url, "Odile")
        tap(phone, "Paper Cut: take out", "Hand Truck: put in")
        settle(phone)
    deck = Table.open(Path("the_recital"), campaign).state()["fighters"][0]["deck"]
    assert (len(deck), deck.count("paper_cut"), deck.count("hand_truck")) == (9, 1, 1)


def test_a_new_link_ends_the_old_one(clash, visit):
    phone = visit(clash.join_url, "Ines")
    clash.call(clash.room.renew_links)
    expect(phone.get_by_role("status")).to_contain_text("This link has ended")
    assert "Ines" not in phone.content()


def test_names_stay_text_and_a_portrait_shows(campaign, visit):
    (campaign.content / "face.png").write_bytes(PIXEL)
    name, rat = '<img src=x onerror="throw 1">', "{{ 7 * 7 }}</b><script>throw 2</script>"
    cast = [fighter("clash", name, "party"), fighter("clash", rat, "enemies", portrait="face.png")]
    with started(campaign, "clash", cast) as table, Served(table) as gm:
        phone = visit(gm.join_url)
        phone.get_by_role("button", name=name).click()
        tap(phone, "Jab")
        phone.get_by_role("button", name=rat).click()
        expect(phone.get_by_text(f"{name} declares Jab at {rat}")).to_be_attached()
        expect(visit(gm.screen_url, size=WALL).locator("img")).to_have_js_property("naturalWidth", 1)


def test_the_wall_shows_a_clash_die_by_die(clash, visit):
    wall = visit(clash.screen_url, size=WALL)
    clash.do("play Ines jab Rat; play Rat jab Ines; ready Ines,Oren; roll Ines 5 1; roll Rat 2 6")
    expect(wall.get_by_role("img", name="clashes with")).to_have_count(1)
    clash.do("auto; die")
    expect(wall.locator(".exchange .big")).to_have_text(["5", "2", "?", "?"])
    clash.do("die")
    expect(wall.locator(".won .big")).to_have_text(["5", "6"])


def test_a_die_that_is_left_over_stays_on_its_owners_side(campaign, visit):
    cards = {"jab": {"dice": ["pierce 2"]}, "flurry": {"dice": ["slash 1", "slash 7"]}}
    cast = [fighter("clash", "Ines", "party", 6), fighter("clash", "Rat", "enemies", deck=["flurry"] * 9)]
    with started(campaign, "clash", cast, cards=cards) as table, Served(table) as gm:
        gm.do("auto all; next")
        dice = visit(gm.screen_url, size=WALL).locator(".exchange .big")
        expect(dice).to_have_text(["2", "1", "7"])
        assert [die.bounding_box()["x"] > WALL["width"] / 2 for die in dice.all()] == [False, True, True]


def test_a_crowd_fits_on_the_wall(campaign, visit):
    cast = [fighter("clash", "Ines", "party"), fighter("clash", "Paper Doll", "enemies", count=24)]
    with started(campaign, "clash", cast) as table, Served(table) as gm:
        gm.do("auto all")
        wall = visit(gm.screen_url, size=WALL)
        expect(wall.locator(".fighter").last).to_be_in_viewport(ratio=1)
        expect(wall.locator(".bouts li").last).to_be_in_viewport(ratio=1)
