"""An import from the start screen."""

from tracker.engine.systems import system_named


def finished(screen):
    screen.page.job.exception()
    screen.page.tick()
    return screen.resize(80, 24)


def test_a_spreadsheet_is_picked_imported_and_reported(screens, campaign, monkeypatch):
    monkeypatch.chdir(campaign.folder)
    (campaign.folder / "mine.csv").write_text("Name;Cost;Dice\nZap;1;slash 1-4\nOops;1;4-Jan\n")
    screen = finished(screens().type("imine\n"))
    assert screen.row("1 card") and screen.row("C3")
    assert campaign.library(system_named("clash")).find("cards", "zap")
    assert screen.press("escape", "escape").type("ezap").row("Slash 1-4")


def test_the_template_is_written_where_the_picker_is_and_imports(screens, campaign, monkeypatch):
    monkeypatch.chdir(campaign.folder)
    screen = finished(screens().press("i", "ctrl+t", "enter"))
    assert "Imported" in screen.lines[0] and screen.row("Nothing was guessed")


def test_a_path_that_is_not_there_is_said_so(screens, campaign, monkeypatch):
    monkeypatch.chdir(campaign.folder)
    assert screens().type("ino/such\n").row("There is no file or folder")


def test_a_wrong_guess_at_the_encoding_is_overruled_from_the_report(screens, campaign, monkeypatch):
    monkeypatch.chdir(campaign.folder)
    (campaign.folder / "mine.csv").write_bytes("Name;Cost;Dice\nУдар веслом;1;slash 1-4\n".encode("cp1251"))
    screen = finished(screens().type("imine\n"))
    assert screen.row("Удар, веслом") and screen.press("e").row("Western European (cp1252): Óäàð")
    assert finished(screen.type("west\n")).row("1 updated")
    assert campaign.library(system_named("clash")).find("cards", "удар_веслом").name == "Óäàð âåñëîì"
