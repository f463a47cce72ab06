import pytest

from tests.importers.desk import book, card, cards, die, mod, xml
from tracker.table import Table

GAME = {
    "StaticInfo/Card/CardInfo.txt": cards(
        card(700, "밧줄", die(more='Script="rope_die"'), die("Guard"), more="<Script>rope_card</Script>"),
        card(701, "닻", die(), more="<Option>EGO</Option><MaxCooltimeForEgo>6</MaxCooltimeForEgo>"),
    ),
    "StaticInfo/Passives.txt": xml("PassiveXmlRoot", '<Passive ID="300"/>'),
    "StaticInfo/Books.txt": xml(
        "BookXmlRoot", book(40, "선원", "<Passive>300</Passive><Passive>10001</Passive>")
    ),
    "StaticInfo/Enemies.txt": xml(
        "EnemyUnitClassRoot", '<Enemy ID="9"><NameID>5</NameID><BookId>40</BookId></Enemy>'
    ),
    "StaticInfo/Emotion.txt": xml(
        "EmotionCardXmlRoot",
        *(
            f'<EmotionCard ID="1"><Name>{key}</Name><State>{state}</State><Sephirah>{floor}</Sephirah>'
            f"<EmotionLevel>{tier}</EmotionLevel></EmotionCard>"
            for key, state, floor, tier in [
                ("Buoy_1", "Positive", "Quay", 1),
                ("Reef_1", "Negative", "Pier", 3),
            ]
        ),
    ),
    "StaticInfo/Ego.txt": xml(
        "EmotionEgoXmlRoot", '<EmotionEgo ID="1"><Sephirah>Quay</Sephirah><Card>701</Card></EmotionEgo>'
    ),
    "Localize/en/Abilities.txt": xml(
        "BattleCardAbilityDescRoot",
        '<BattleCardAbility ID="rope_die"><Desc>[On Hit] Inflict 1 Bind next Scene</Desc>'
        "</BattleCardAbility>",
    ),
    "Localize/en/Cards.txt": xml(
        "BattleCardDescRoot",
        '<cardDescList><BattleCardDesc ID="700"><LocalizedName>Mooring Line</LocalizedName>',
        '<Ability>[On Use] Draw 1 page</Ability><Behaviour ID="0">Outranked</Behaviour>',
        '<Behaviour ID="1">[On Clash Win] Recover 2 HP</Behaviour></BattleCardDesc>',
        '<BattleCardDesc ID="701"><LocalizedName>Anchor</LocalizedName></BattleCardDesc></cardDescList>',
    ),
    "Localize/de/Cards.txt": xml(
        "BattleCardDescRoot",
        '<cardDescList><BattleCardDesc ID="701"><LocalizedName>Anker</LocalizedName>'
        "</BattleCardDesc></cardDescList>",
    ),
    "Localize/en/Passives.txt": xml(
        "PassiveDescRoot",
        '<PassiveDesc ID="300"><Name>Sea Legs</Name><Desc>Evade dice gain +1 Power</Desc></PassiveDesc>',
    ),
    "Localize/en/Books.txt": xml(
        "BookDescRoot",
        '<bookDescList><BookDesc BookID="40"><BookName>Sailor</BookName></BookDesc></bookDescList>',
    ),
    "Localize/en/Names.txt": xml("CharactersNameRoot", '<Name ID="5">Old Marit</Name>'),
    "Localize/en/Pages.txt": xml(
        "AbnormalityCardsRoot",
        '<Sephirah><AbnormalityCard ID="Buoy_1"><CardName>Bell Buoy</CardName>',
        "<AbilityDesc>[Round End] Recover 2 HP</AbilityDesc></AbnormalityCard></Sephirah>",
    ),
}


def test_a_cards_dice_and_options(desk):
    dice = [
        die("Penetrate", 2, 8, 'Type="Atk" Script="bleeding2atk"'),
        die("Hit", more='Script="burn1atk" Desc="[On Hit] Inflict &lt;color=red&gt;4 Burn&lt;/color&gt;"'),
        die("Guard", more='Type="Def"'),
        die("Evasion", more='Type="Standby"'),
    ]
    desk.bring(
        "any.txt", cards(card(1, "Gaff", *dice, spec='Cost="3"', more="<Option>ExhaustOnUse</Option>"))
    )
    assert desk.only("cards") == {
        "name": "Gaff",
        "cost": 3,
        "single_use": True,
        "dice": [
            "pierce 2-8 [On Hit] Inflict 2 Bleed next round",
            "blunt 3-6 [On Hit] Inflict 4 Burn",
            "block 3-6",
            "counter evade 3-6",
        ],
    }


def test_ranges(desk):
    words = ["Near", "Special", "Far", "FarArea", "FarAreaEach", "Instance"]
    desk.bring("cards.xml", cards(*(card(word, word, spec=f'Range="{word}"') for word in words)))
    ranges = [card["range"] for card in desk.report.cards]
    assert ranges == ["melee", "melee", "ranged", "mass sum", "mass each", "instant"]


def test_the_games_weak_doubles(desk):
    words = {"S": "Weak", "P": "Vulnerable", "H": "Normal", "SB": "Endure", "PB": "Resist", "HB": "Immune"}
    stats = "".join(f"<{key}Resist>{word}</{key}Resist>" for key, word in words.items())
    (page,) = desk.bring("books.xml", xml("BookXmlRoot", book(1, "Pilot", stats))).report.key_pages
    assert page["resist"] == {"slash": 2, "pierce": 1.5, "blunt": None}
    assert page["stagger_resist"] == {"slash": 0.5, "pierce": 0.25, "blunt": 0}
    assert (page["hp"], page["stagger"], page["light"], page["speed"]) == (20, 12, 3, "2-5")


@pytest.mark.parametrize(
    ("passives", "inner", "outer", "dice", "late"),
    [
        ([], 0, "", 1, False),
        ([], 3, 2, 2, False),
        ([], 3, "", 3, False),
        ([10001], 0, 1, 2, False),
        ([10001, 10004], 0, 1, 3, False),
        ([10008], 0, 1, 2, True),
        ([10008, 10004], 0, 1, 3, False),
    ],
)
def test_speed_dice_come_from_the_book_and_from_passives_that_do_not_stack(
    desk, passives, inner, outer, dice, late
):
    stats = f"<SpeedDiceNum>{inner}</SpeedDiceNum>" + "".join(
        f'<Passive pid="@origin">{id}</Passive>' for id in passives
    )
    desk.bring(
        "books.xml", xml("BookXmlRoot", book(1, "Pilot", stats, f"<SpeedDiceNum>{outer}</SpeedDiceNum>"))
    )
    assert desk.only("key_pages")["speed_dice"] == dice
    assert desk.report.automatic == len(desk.table("passives")) == late


def test_untidy_records_all_come_in_in_order(desk):
    desk.bring(
        "cards.xml",
        cards(
            "<Version>1.1</Version> stray text",
            f"<!-- {card(5, 'Retired', die())} -->",
            card(-1, "Knot", die()),
            card(-1, "Knot", die(high=7)),
            card(3, "", die().replace("Detail", "Detil")),
            card(4, "Wait").replace("Card", "card"),
        ),
    )
    found = [(card["name"], [die["max"] for die in card["dice"]]) for card in desk.report.cards]
    assert found == [("Knot", [6]), ("Knot", [7]), ("Card 3", [6]), ("Wait", [])]
    assert len(desk.table("cards")) == 4
    assert "line 6 (Card -1): An earlier record has this ID" in desk.said("guess")


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (
            card(1, "Bad", die(low="x")),
            """line 3 (Card 1): "Bad" is skipped. Its die's Min should be a whole number""",
        ),
        (card(1, "Bad", die("Poke")), 'There is no kind of die "Poke"'),
        (card(1, "Salt & Tar", die()), "line 3: The record with the ID 1 is skipped. The XML is broken here"),
    ],
)
def test_a_bad_record_is_reported_and_the_rest_come_in(desk, bad, complaint):
    assert desk.bring("cards.xml", cards(bad, card(2, "Whole", die()))).only("cards")["name"] == "Whole"
    assert complaint in desk.said("skipped")


def test_each_wave_is_an_encounter_and_what_is_missing_is_reported(desk):
    waves = "<Wave><Unit>1</Unit></Wave><Wave><Unit>1</Unit><Unit>8</Unit><Unit>1</Unit></Wave>"
    files = {
        "Data/Stages.xml": xml("StageXmlRoot", f'<Stage id="1"><Name>Low Tide</Name>{waves}</Stage>'),
        "Data/Decks.xml": xml(
            "DeckXmlRoot", '<Deck ID="1"><Card>2</Card><Card Pid="@origin">1</Card></Deck>'
        ),
        "Data/Empty.xml": "",
    }
    desk.bring("harbor/", mod() | files)
    assert [stage.name for stage in desk.report.stages] == [
        "Low Tide, wave 1",
        "Low Tide, wave 2",
        "Low Tide",
    ]
    assert desk.stage(1)["fighters"] == [{"from": "harbor_deckhand", "side": "enemies", "count": 2}]
    assert desk.only("bestiary")["deck"] == ["harbor_oar_swing"]
    assert "(Stage 1): The enemy 8 is not among" in desk.said("missing")
    assert "(Deck 1): The card 1 of the game is not among" in desk.said("missing")
    assert "Empty.xml: It is empty" in desk.said("unused")


def test_a_deck_id_outranks_the_book_id(desk):
    files = {
        "Data/Enemies.xml": mod()["Data/Enemies.xml"].replace("</Enemy>", "<DeckId>7</DeckId></Enemy>"),
        "Data/More.xml": xml("DeckXmlRoot", '<Deck ID="7"><Card>2</Card><Card>2</Card></Deck>'),
    }
    assert desk.bring("harbor/", mod() | files).only("bestiary")["deck"] == ["harbor_oar_swing"] * 2


@pytest.mark.parametrize("together", [True, False])
def test_two_mods_with_the_same_ids_and_folder_name_live_side_by_side(desk, together):
    paths = [desk.put("mods/a/harbor/", mod()), desk.put("mods/b/harbor/", mod("Net Cast", "Trawler"))]
    for path in [desk.folder / "mods"] if together else paths:
        desk.take(path)
    names = {id: card["name"] for id, card in desk.table("cards").items()}
    firsts = {enemy["name"]: names[enemy["deck"][0]] for enemy in desk.table("bestiary").values()}
    assert firsts == {"Deckhand": "Hook Pull", "Trawler": "Net Cast"}
    assert (len(names), len(list(desk.out.glob("encounters/*")))) == (4, 2)


def test_the_games_names_and_texts_come_from_its_english_localisation(desk):
    desk.bring("game/", GAME)
    line, anchor = desk.table("cards").values()
    assert (line["name"], line["effects"]) == ("Mooring Line", ["[On Use] Draw 1 page"])
    assert line["dice"] == [
        "slash 3-6 [On Hit] Inflict 1 Bind next Scene",
        "block 3-6 [On Clash Win] Recover 2 HP",
    ]
    assert (anchor["name"], anchor["recharge"]) == ("Anchor", 6)
    assert desk.only("passives") == {"name": "Sea Legs", "effects": ["Evade dice gain +1 Power"]}
    assert (desk.only("key_pages")["name"], desk.only("key_pages")["speed_dice"]) == ("Sailor", 2)
    assert desk.only("bestiary")["name"] == "Old Marit"


def test_pages_that_share_an_id_go_to_their_own_floors(desk):
    desk.bring("game/", GAME)
    buoy, reef = desk.table("abnormality_pages").values()
    assert buoy == {"name": "Bell Buoy", "tier": 1, "color": "green", "allies": ["[Round End] Recover 2 HP"]}
    assert (reef["tier"], reef["color"]) == (3, "red")
    assert desk.table("floors") == {
        "game_quay": {"name": "Quay", "abnormality_pages": ["game_bell_buoy"], "ego": ["game_anchor"]},
        "game_pier": {"name": "Pier", "abnormality_pages": ["game_reef_1"]},
    }


def test_a_mod_borrows_cards_and_texts_from_the_game_imported_before_it(desk):
    files = {
        "Data/CardInfo.xml": cards(card(700, "Own Rope", die(more='Script="rope_die"'))),
        "Data/Decks.xml": xml(
            "DeckXmlRoot", '<Deck ID="1"><Card>700</Card><Card Pid="@origin">700</Card></Deck>'
        ),
    }
    desk.bring("game/", GAME).bring("harbor/", mod() | files)
    assert desk.table("bestiary")["harbor_deckhand"]["deck"] == ["harbor_own_rope", "game_mooring_line"]
    assert desk.table("cards")["harbor_own_rope"]["dice"] == ["slash 3-6 [On Hit] Inflict 1 Bind next Scene"]


def test_a_stage_is_played_to_its_end_against_the_shipped_party(desk):
    desk.bring("harbor/", mod())
    assert desk.stage()["party"] == "night_shift"
    table = Table.open(desk.report.stages[0].path, desk.campaign, 1)
    table.apply("start")
    while (state := table.state())["phase"] != "over" and state["round"] < 30:
        for line in ["pick 1"] if state["question"] else ["auto all", "round"]:
            table.apply(line)
    assert state["outcome"] == "victory"


def stage(name, *waves, id=1):
    units = "".join(f"<Wave>{'<Unit>1</Unit>' * count}</Wave>" for count in waves)
    return xml("StageXmlRoot", f'<Stage id="{id}"><Name>{name}</Name>{units}</Stage>')


def test_a_stage_of_several_waves_is_also_one_encounter(desk):
    desk.bring("harbor/", mod() | {"Data/Stages.xml": stage("Low Tide", 1, 2, 3)})
    whole, hand = desk.stage(3), {"from": "harbor_deckhand", "side": "enemies"}
    assert (whole["name"], whole["party"], whole["fighters"]) == ("Low Tide", "night_shift", [hand])
    assert whole["waves"] == [{"fighters": [hand | {"count": 2}]}, {"fighters": [hand | {"count": 3}]}]
    fighters = Table.open(desk.report.stages[3].path, desk.campaign, 1).state()["fighters"]
    assert [one["side"] for one in fighters].count("enemies") == 1


@pytest.mark.parametrize("file", ["Localize/en/StageName/All.txt", "Localize/en/EN_StageName.txt"])
def test_a_stages_name_is_localised_and_never_lands_on_an_enemy(desk, file):
    files = {
        "StaticInfo/Stages.txt": stage("부두", 1, id=5).replace("<Unit>1", "<Unit>9"),
        file: xml("CharactersNameRoot", '<Name ID="5">The Wharf</Name>'),
    }
    desk.bring("game/", GAME | files)
    assert (desk.stage()["name"], desk.only("bestiary")["name"]) == ("The Wharf", "Old Marit")


def test_the_line_that_says_who_has_a_page_is_no_part_of_its_effect(desk):
    pages = GAME["Localize/en/Pages.txt"].replace("[Round End]", "[Single Ally]\nAt the end of the Scene,")
    desk.bring("game/", GAME | {"Localize/en/Pages.txt": pages})
    assert desk.table("abnormality_pages")["game_bell_buoy"]["allies"] == [
        "At the end of the Scene, Recover 2 HP"
    ]


def test_an_enemy_opens_with_its_key_pages_starting_light(desk):
    light = "<StartPlayPoint>2</StartPlayPoint><MaxPlayPoint>6</MaxPlayPoint>"
    desk.bring("harbor/", mod() | {"Data/Books.xml": xml("BookXmlRoot", book(1, "Deckhand", light))})
    table = Table.open(desk.report.stages[0].path, desk.campaign, 1)
    table.apply("start")
    for enemy in (table.state()["fighters"][-1], desk.report.fighters[0]):
        assert (enemy["light"], enemy["max_light"]) == (2, 6)


def test_a_speed_of_0_stands_and_a_stagger_of_0_is_pointed_out(desk):
    still = book(1, "Bollard").replace(">2<", ">0<").replace(">5<", ">0<").replace(">12<", ">0<")
    assert desk.bring("books.xml", xml("BookXmlRoot", still)).only("key_pages")["speed"] == "0-0"
    assert "Its Break is 0, but Stagger is at least 1. It is given its HP, 20" in desk.said("check")


def test_texts_come_from_a_mods_csharp_source(desk):
    source = r"""
    public class DiceCardSelfAbility_harbor_tide : DiceCardSelfAbilityBase {
        // public static string Desc = "Retired";
        public static string Desc = "[On Use] Draw " + "1 page\nSing \"Haul Away\"";
    }
    class DiceCardAbility_silent : DiceCardAbilityBase { }
    class Helper { string Desc = "Nobody's"; }
    class DiceCardAbility_bleeding2atk { static string Desc = @"[On Hit] Recover 1 HP"; }
    """
    hook, oar = desk.bring("harbor/", mod() | {"Source/Abilities.cs": source}).table("cards").values()
    assert oar["effects"] == ["[On Use] Draw 1 page", 'Sing "Haul Away"']
    assert hook["dice"][0] == "slash 3-6 [On Hit] Recover 1 HP"
