"""The shipped clash library is whole, automatic, and fits the screen."""

import tomllib
from collections import Counter
from functools import cache

import pytest

from tests.support import shipped_encounters, shipped_only, table_for
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.emotion.levels import PAGES_OFFERED
from tracker.storage.campaign import SHIPPED
from tracker.storage.checking import check

FILES = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (SHIPPED / "clash").glob("*.toml")]


@cache
def written(table):
    return {id: entry for file in FILES for id, entry in file.get(table, {}).items()}


def named(table):
    return [entry.get("name", id) for id, entry in written(table).items()]


def against(enemy="odd_glove"):
    return table_for(f'party = "night_shift"\nfighters = [{{ from = "{enemy}", side = "enemies" }}]')


def test_it_is_clean_and_every_effect_is_automatic():
    findings = check([SHIPPED / "clash"], shipped_only())
    assert findings.errors == findings.warnings == []
    assert len(findings.effects) > 150
    assert [verdict.text for *_, verdict in findings.effects if not verdict.automatic] == []


@pytest.mark.parametrize(
    ("table", "least"),
    {"cards": 60, "key_pages": 12, "passives": 20, "floors": 2, "egos": 4, "bestiary": 12}.items(),
)
def test_it_has_enough_of_everything(table, least):
    assert len(written(table)) >= least


def test_it_has_every_kind_of_card():
    cards = [Card.model_validate({"dice": card.get("dice", [])}) for card in written("cards").values()]
    assert any(card.counters for card in cards)
    ranges = {card.get("range", "melee") for card in written("cards").values()}
    assert ranges == {"melee", "ranged", "mass sum", "mass each", "instant"}


@pytest.mark.parametrize("floor", written("floors"))
def test_a_floor_can_offer_a_mix_at_every_rise_and_has_both_kinds_of_ego(floor):
    pages = [written("abnormality_pages")[id] for id in written("floors")[floor]["abnormality_pages"]]
    counts = Counter((page.get("tier", 1), page.get("color", "green")) for page in pages)
    assert all(counts[tier, color] >= PAGES_OFFERED - 1 for tier in (1, 2, 3) for color in ("green", "red"))
    forms = ["transform" in written("cards")[id] for id in written("floors")[floor]["ego"]]
    assert sorted(forms) == [False, False, True]


def test_a_personal_ego_has_both_requirements_and_two_pages():
    assert all(
        ego["requires"] and ego["keeps"] and len(ego["pages"]) == 2 for ego in written("egos").values()
    )


def test_names_fit_80_columns():
    party = [fighter["name"] for fighter in written("parties")["night_shift"]["fighters"]]
    assert [name for name in party + named("bestiary") if len(name) > 14] == []
    assert [name for name in named("cards") + named("egos") if len(name) > 16] == []


def test_every_card_and_enemy_can_be_met():
    holders = [*written("bestiary").values(), *written("parties")["night_shift"]["fighters"]]
    holders += [*written("cards").values(), *written("egos").values(), *written("floors").values()]
    lists = [holder.get(key) for holder in holders for key in ("deck", "moves", "transform", "pages", "ego")]
    lists += [cards for holder in holders for cards in holder.get("pattern", [])]
    assert {id for ids in lists if isinstance(ids, list) for id in ids} == set(written("cards"))
    met = set()
    for path in shipped_encounters("clash"):
        file = tomllib.loads(text := path.read_text(encoding="utf-8"))
        met |= {one["from"] for wave in [file, *file.get("waves", [])] for one in wave["fighters"]}
        met |= set(table_for(text).battle.content.bestiary)  # those whom its sentences bring
    assert met == set(written("bestiary"))


def test_the_stationmaster_gets_up_once_though_he_is_the_last():
    table = against("stationmaster")
    table.do("start")
    table.do("damage e 999")
    assert (table.state()["winner"], table.state()["fighters"][4]["hp"]) == (None, 40)
    table.do("damage e 999")
    assert table.state()["winner"] == "party"


def test_name_tape_brings_each_of_the_party_back_once():
    table = against()
    for command in ("start", "page party name_tape", "damage a,b 999", "damage a 999"):
        table.do(command)
    assert [fighter["hp"] for fighter in table.state()["fighters"][:2]] == [0, 15]
