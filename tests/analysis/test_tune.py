"""`tune`, as a GM calls it."""

import tomllib

import pytest
import tomli_w

from tests.analysis.support import answer, call, duel, encounter, saved
from tests.engine.clash.support import hero
from tests.support import shipped_encounters, shipped_only
from tracker.analysis.assessment import Allowance
from tracker.analysis.tuning.scaling import Scaler
from tracker.engine.systems import system_of
from tracker.storage.files import read_source

LIBRARY = {
    "cards": {"hit": {"dice": "slash 1-9"}},
    "passives": {
        "moult": {"effects": ["When its HP drops to 20 or less, it becomes Moth at full HP"]},
        "grit": {
            "effects": ["If HP is 10 or less, all dice gain +10 Power", "If HP is 50% or less, gain +1 Speed"]
        },
    },
    "bestiary": {
        "grub": {"hp": 40, "stagger": 900, "moves": "hit", "passives": ["moult"]},
        "moth": {"from": "grub", "name": "Moth", "hp": 30, "passives": ["grit"]},
        "mite": {"hp": 6, "stagger": 900, "moves": "hit", "starts_with": {"hp": 4}},
    },
}
SCRIPT = [
    "[Round 2] Summon 2 Mites",
    "When the Grub drops below 30 HP, Ines takes 30 damage",
    "When Ines drops below 12 HP, Ines gains 1 Strength",
]


def tuned(campaign, path, *more, win=50):
    return answer(campaign, "tune", path, "--win", win, "--seed", 1, "--jobs", 1, *more)


def scaler(campaign, path, only=None):
    source = read_source(path)
    return Scaler(system_of(source), source, campaign.library(system_of(source)), None, only)


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("tracker.analysis.tuning.tuner.SEARCH", Allowance(20, 20, 0))


@pytest.fixture
def nest(campaign):
    campaign.content.mkdir(exist_ok=True)
    (campaign.content / "moths.toml").write_text(tomli_w.dumps(LIBRARY), "utf-8")
    campaign.refresh()
    fighters = hero(moves="hit", hp=90, passives=["grit"]), {"from": "grub", "side": "enemies"}
    waves = [{"fighters": [{"from": "mite", "name": "Queen", "hp": 50, "starts_with": {"hp": 25}}]}]
    return encounter(campaign, *fighters, waves=waves, effects=SCRIPT)


def even_duel(campaign):
    return duel(campaign, "slash 1-20", "slash 1-20", {"hp": 20, "stagger": 900}, {"hp": 20, "stagger": 900})


def test_the_file_that_it_writes_plays_at_the_rate_and_no_other_is_changed(campaign):
    path, out = even_duel(campaign), campaign.folder / "new" / "tuned.toml"
    before = path.read_bytes()
    result = tuned(campaign, path, "--out", out, win="25%")
    assert result["reached"] and result["hp_scale"] > 1
    assert result["planned_win_rate"] == pytest.approx(0.25, abs=0.05)
    played = answer(campaign, "simulate", out, "--seed", 2, "--no-plan")
    assert played["party_win_rate"] == pytest.approx(0.25, abs=0.05) and played["name"] == "Fight (tuned)"
    assert path.read_bytes() == before
    assert "never written over" in call(campaign, "tune", path, "--win", 50, "--out", out).stderr


def test_it_says_so_when_the_rate_is_out_of_reach(campaign):
    path, out = (
        duel(campaign, "slash 99", "slash 1", second={"moves": [], "hp": 1}),
        campaign.folder / "t.toml",
    )
    result = tuned(campaign, path, "--play", "plain", "--out", out)
    assert (result["reached"], result["party_win_rate"], out.exists()) == (False, 1, False)
    assert "50% with a plan is out of reach" in call(campaign, "tune", path, "--win", 50).stdout


def test_a_rate_that_no_whole_number_of_hp_gives_is_out_of_reach(campaign):
    path = duel(campaign, "slash 2, slash 2", "slash 3", {"hp": 9}, {"hp": 4})
    assert "the rate jumps past it" in " ".join(call(campaign, "tune", path, "--win", 50).stdout.split())


def test_every_wave_phase_summons_and_threshold_is_scaled(campaign, nest):
    scaling = scaler(campaign, nest)
    battle = scaling.open(written := scaling.at(2))
    specs = [*battle.content.roster, *battle.content.bestiary.values()]
    assert {spec.name: (spec.hp, spec.starts_with and spec.starts_with.hp) for spec in specs} == {
        "Ines": (90, None),
        "Grub": (80, None),
        "Queen": (100, 50),
        "Mite": (12, 8),
        "Moth": (60, None),
    }
    assert written["effects"] == [
        SCRIPT[0],
        "When the Grub drops below 60 HP, Ines takes 30 damage",
        SCRIPT[2],
    ]

    def sentences(spec):
        return [text for id in spec.passives for text in battle.content.passives[id].effects]

    assert sentences(battle.fighters[1]) == ["When its HP drops to 40 or less, it becomes Moth at full HP"]
    assert sentences(battle.fighters[0]) == LIBRARY["passives"]["grit"]["effects"]
    assert sentences(battle.content.bestiary["moth"]) == [
        "If HP is 20 or less, all dice gain +10 Power",
        "If HP is 50% or less, gain +1 Speed",
    ]


@pytest.mark.parametrize(
    ("only", "hp"),
    [
        ("the grub", {"Grub": 80, "Moth": 60, "Queen": 50, "Mite": 6}),
        ("b", {"Grub": 80, "Moth": 60, "Queen": 50, "Mite": 6}),
        ("Mite", {"Grub": 40, "Moth": 30, "Queen": 50, "Mite": 12}),
    ],
)
def test_one_enemy_is_scaled_with_its_later_phases(campaign, nest, only, hp):
    scaling = scaler(campaign, nest, only)
    content = scaling.open(scaling.at(2)).content
    assert {spec.name: spec.hp for spec in [*content.roster[1:], *content.bestiary.values()]} == hp


def test_a_tuned_file_in_the_campaign_changes_no_other_fight(campaign, nest):
    before = answer(campaign, "simulate", nest, "--fights", 5, "--seed", 1, "--no-plan")
    (campaign.content / "a.toml").write_text(tomli_w.dumps(scaler(campaign, nest).at(3)), "utf-8")
    assert answer(campaign, "simulate", nest, "--fights", 5, "--seed", 1, "--no-plan") == before
    assert call(campaign, "check", campaign.content).exit_code == 0


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_shipped_encounter_can_be_scaled(path):
    scaling = scaler(shipped_only(), path)
    doubled = tomllib.loads(tomli_w.dumps(scaling.at(2)))
    for was, now in zip(scaling.open(scaling.at(1)).fighters, scaling.open(doubled).fighters, strict=True):
        assert now.max_hp == was.max_hp * (2 if now.side == "enemies" else 1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--win", "0.7"], "such as 70"),
        (["--win", "101"], "from 0 to 100"),
        (["--win", "nan"], "from 0 to 100"),
        (["--win", "50", "--only", "Rta"], '"Rta"'),
        (["--win", "50", "--only", "Ines"], "no enemy"),
    ],
)
def test_a_bad_option_is_refused_in_words(campaign, words, said):
    result = call(campaign, "tune", even_duel(campaign), *words)
    assert result.exit_code and said in result.stderr and not result.stdout


def test_a_save_is_refused(campaign):
    save = saved(campaign, even_duel(campaign), "start")
    assert "Tune the encounter" in call(campaign, "tune", save, "--win", 50).stderr
