"""What files may say, and the content that is shipped."""

import pytest

from tests.engine.percent.support import duel, hit, setup
from tests.support import shipped_only
from tracker.engine.core.errors import FileError
from tracker.storage.campaign import SHIPPED
from tracker.storage.checking import check


def test_the_shipped_content_is_clean():
    findings = check([SHIPPED / "percent"], shipped_only())
    assert findings.files
    assert findings.errors == findings.warnings == []


@pytest.mark.parametrize(
    ("written", "place", "guess"),
    [
        ({"wren": {"stats": {"pwo": 3}}}, "stats.pwo", "pow"),
        ({"weapons": {"wand": {"percent": 5, "stat": "knww"}}}, "weapons.wand.stat", "knw"),
        ({"wren": {"skills": {"swrods": 3}}}, "skills.swrods", "swords"),
        ({"wren": {"doing": "swiming"}}, "doing", "swimming"),
        ({"wren": {"defenses": {"phisical": 80}}}, "defenses.phisical", "physical"),
        ({"abilities": {"brand": {"percent": {"fier": 20}}}}, "percent.fier", "fire"),
        ({"abilities": {"brand": {"percent": {"nromal": 20}}}}, "percent.nromal", "normal"),
        ({"bandit": {"attack": "12 lighting"}}, "attack", "lightning"),
    ],
)
def test_a_wrong_stat_skill_or_type_is_named_with_the_nearest_right_one(written, place, guess):
    with pytest.raises(FileError) as raised:
        setup(**written)
    [problem] = raised.value.problems
    assert problem.place.endswith(place)
    assert f'Did you mean "{guess}"?' in problem.message


def test_a_new_skill_needs_no_entry():
    fight = duel(
        wren={"skills": {"Whip Craft": 4}}, weapons={"long_sword": {"percent": 9, "skill": "whip_craft"}}
    )
    assert fight.table.notices == []
    assert "+ 4 Whip Craft" in fight("attack Wren Bandit")[0]


@pytest.mark.parametrize(
    ("wren", "warning"),
    [
        ({"skills": {"sword": 4}}, 'Did you mean "swords"?'),
        ({"skills": {"whips": 4, "wihps": 1}}, 'Did you mean "whips"?'),
        ({"defenses": {"sonic": 50}}, "add the line [elements.sonic]"),
    ],
)
def test_a_doubtful_new_word_works_with_a_warning(wren, warning):
    [notice] = setup(wren).table.notices
    assert warning in notice


def test_an_entry_makes_a_near_word_a_new_one():
    assert setup({"skills": {"swordz": 4}}, skills={"swordz": {}}).table.notices == []


def test_words_and_percentages_are_read_as_people_write_them():
    fight = duel(
        wren={"stats": {"POW": 30, "Dexterity": 14}, "weapon": "Long Sword"},
        bandit={"defenses": {"Physical": "80%", "FIRE": "50 %"}},
    )
    hit(fight, "Great-Fire-Slash")
    assert fight.lost("Bandit") == 27


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ({"rules": {"roll": "1d5000"}}, "limit of 1,000 different totals"),
        ({"rules": {"stat_divisor": 0}}, "at least 1"),
        ({"bandit": {"attack": "2d6 fire"}}, "is no attack"),
        ({"bandit": {"defenses": {"fire": 1, "Fire": 2}}}, "given twice"),
        ({"bandit": {"defenses": {"normal": 80}}}, 'Write "physical" or "energy"'),
        ({"abilities": {"salve": {"target": "ally", "percent": 5}}}, "It is an attack"),
    ],
)
def test_bad_content_gets_a_clear_error(written, complaint):
    with pytest.raises(FileError, match=complaint):
        setup(**written)
