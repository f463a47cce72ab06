from tracker.engine.core.content.library import Source
from tracker.engine.core.secrecy import GM
from tracker.table import Table
from tracker.ui.clash.hand import hand_rows
from tracker.ui.kit.text import text_in


def test_a_card_says_why_it_cannot_be_played_where_its_sentences_do_not_fit(campaign):
    surge = {"dice": ["pierce 4"], "effects": ["[On Use] Draw 1 card", "Usable only at 4+ Charge"]}
    fighters = [
        {"name": name, "side": side, "hp": 9, "stagger": 9, "moves": ["surge"]}
        for name, side in (("Ann", "party"), ("Rat", "enemies"))
    ]
    with Table.start(
        Source("yard.toml", {"cards": {"surge": surge}, "fighters": fighters}), campaign, 1
    ) as table:
        table.do("start")
        rows = hand_rows(table.view(GM).fighters[0].sheet().hand, 36, 2)
    assert "only at 4+ Charge" in text_in(rows[1])
