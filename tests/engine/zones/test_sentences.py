"""Ways in which people write zones' sentences, and what each is taken to mean."""

import pytest

from tests.engine.zones.arena import fight, npc, pc
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.suggestions import hint
from tracker.engine.zones.dialect.dialect import ZONES_DIALECT

LEXICON = Lexicon(ZONES_DIALECT, attacks=[("gore", "Gore"), ("thorn", "Thorn")])
OWNER = "Thorn Boar"


def meaning(site, text):
    return read(text, LEXICON, site, OWNER).reads_as()


#: Each meaning, in the app's wording, with other ways to say it.
SAME = {
    ("attack", "[On Hit] The target suffers slow."): [
        "Inflicts Slow",
        "Slows the target.",
        "A hit leaves the target slow.",
        "On hit: **Slow**",
        "Whoever is struck becomes slowed",
    ],
    ("attack", "[Always] This can aim at up to 2 targets."): [
        "Multi [2]",
        "Has multi(2).",
        "Hits two targets",
    ],
    ("attack", "[Always] If the user is in Crisis, this can aim at up to 3 targets."): [
        "Only while in Crisis, this attack has multi (3).",
        "Gains Multi 3 when the boar is in Crisis",
    ],
    ("attack", "[Always] This rolls against Magic Defense."): ["Targets M.Def", "vs Magic Defence"],
    ("attack", "[Always] This deals no damage. [On Hit] The target loses HR + 15 MP."): [
        "This attack does 0 damage. Whoever is struck loses HR+15 Mind Points.",
    ],
    ("attack", "[On Hit] If the target is slow, the target suffers weak; then the target suffers slow."): [
        "The target suffers slow. If they are already slow, they also suffer weak."
    ],
    ("attack", "[On Hit] The target loses 6 MP; then the user recovers (the MP lost) MP."): ["Steals 6 MP."],
    ("spell", "[On Hit] The target suffers HR + 8 ice damage. [Opportunity] The target suffers weak."): [
        "You take the last warmth from a foe. You deal 【HR + 8】 **ice** damage to it. Opportunity: weak",
        "Hurls sleet at the target for [HR+8] ice damage (Opportunity: inflict Weak).",
    ],
    ("spell", "[On Hit] The target recovers 30 (45 from level 20) HP."): [
        "Heals 30 HP (45 at level 20).",
        "Each target recovers 30 Hit Points. This amount increases to 45 if you are level 20 or higher.",
    ],
    (
        "spell",
        "[On Hit] The target suffers 9 damage; then if the check is a critical, the target suffers dazed.",
    ): ["The target takes 9 damage, and is dazed on a critical."],
    (
        "spell",
        "[On Hit] The user chooses 1 creature; then the target loses 5 HP; then the target suffers weak.",
    ): ["One creature loses 5 HP and suffers weak."],
    (
        "scene spell",
        "[On Hit] The target gains ([Round End] The user recovers 4 HP) until this spell ends.",
    ): ["Until this spell ends, the target recovers 4 HP at the end of each round."],
    ("attack", "[On Hit] If the target fails a DL 12 DEX + INS check, the target suffers slow."): [
        "Target must pass a [DEX + INS] check (DL 12) or be slowed.",
        "The target must make a DL 12 DEX + INS check. On a failure, they suffer slow.",
        "The target suffers slow unless it succeeds on a DL 12 DEX + INS check.",
    ],
    (
        "attack",
        "[On Hit] The user chooses dazed or weak at random; then the target suffers the chosen status.",
    ): ["Inflicts dazed or weak (random).", "Target suffers one of the following at random: dazed, weak."],
    ("attack", "[On Hit] The target suffers shaken for 2 turns."): [
        "Inflicts Shaken for 2 rounds. A screech echoes through the cave.",
        "Inflicts shaken. This effect lasts 2 turns.",
    ],
    ("attack", "[On Hit] The user recovers (the damage dealt divided by 2) HP."): [
        "Heals the user for half of the damage dealt."
    ],
    ("attack", "[On Hit] If the check total is at least 13, the target suffers dazed."): [
        "If the Accuracy Check is 13 or higher, the target suffers dazed."
    ],
    ("attack", "[On Hit] If both dice show the same number, the target suffers dazed."): [
        "Inflicts dazed if you roll doubles."
    ],
    (
        "attack",
        "[On Hit] If the target is slow, the target gains ([Always] The user performs 1 fewer action each "
        "turn) until the end of the bearer's next turn; then the target suffers slow.",
    ): ["The target suffers slow. If already slow, they lose their next action."],
    (
        "spell",
        "[Always] If the target is slow, this deals 10 extra damage. [On Hit] The target suffers 5 damage.",
    ): ["The target suffers 5 damage, or 15 if it is slow."],
    ("attack", "[After Dealing Damage] The target suffers weak."): [
        "Creatures damaged by this attack suffer weak."
    ],
    ("attack", "[Opportunity] The target suffers slow."): [
        "The GM may spend an opportunity to inflict slow."
    ],
    ("spell", "[On Hit] The target suffers HR + 9 air damage."): [
        "You summon a gust of wind. The target takes 9+HR air damage.",
        "With a sweep of its tail, the boar deals HR + 9 air damage to each target.",
    ],
    ("passive", "[Always] The user gains Immunity to poison damage; then the user cannot suffer poisoned."): [
        "Thanks to its diet, the boar is immune to poison damage and the poisoned status effect."
    ],
    (
        "attack",
        "[Always] This can aim at up to 2 targets. [On Hit] Once per conflict: the target suffers dazed.",
    ): ["Multi (2). Once per conflict, inflicts dazed."],
    (
        "attack",
        "[Always] This deals 5 extra damage. "
        "[On Hit] The target gains ([Always] The user gains -2 to Defense) until the end of the round.",
    ): ["Deals 5 extra damage and the target gets -2 Defense until the end of the round."],
    ("attack", "[On Hit] The target suffers slow. [On Miss] The user suffers dazed."): [
        "If this attack hits, the target suffers slow. If it misses, the boar suffers dazed."
    ],
    ("attack", "[Always] This can aim at up to 2 targets. [On Hit] The target suffers slow."): [
        "**Multi (2)** The target suffers slow in addition to the damage.",
        "Multi 2 - inflicts slow",
    ],
    (
        "spell",
        "[On Hit] The target gains ([Always] The user performs 1 fewer action each turn) "
        "until the end of the bearer's next turn.",
    ): [
        "The target can perform one less action on their next turn.",
        "The target has one less action next turn.",
    ],
    ("passive", "[Round End] The user recovers 4 HP."): ["Regenerates 4 HP per round."],
    ("passive", "[Conflict Start] The user suffers enraged."): ["The boar begins the battle enraged."],
    ("passive", "[Always] Gore deals 3 extra damage."): [
        "Gore deals 3 more damage.",
        "The boar's Gore does +3 damage",
    ],
    ("passive", "[Always] Thorn deals 3 extra damage."): ["Thorn deals 3 extra damage."],
    ("passive", "[Always] An attack deals 3 extra damage."): ["His attacks deal 3 additional damage."],
    ("passive", "[On Hit] If it is done with a ranged attack, the target suffers weak."): [
        "When the Thorn Boar hits with a ranged attack, the target suffers weak.",
        "Its ranged attacks inflict weak on a hit.",
        "Its ranged attacks inflict weak.",
    ],
    (
        "passive",
        "[When Attacked] If the check succeeds and it is done with a melee attack, "
        "the attacker suffers 4 damage.",
    ): [
        "Creatures that hit the boar with a melee attack take 4 damage.",
        "When hit by a melee attack, deals 4 damage to the attacker.",
        "When hit by a melee attack, deals 4 damage.",
    ],
    ("passive", "[Always] If it is done with a spell, the user takes half damage."): [
        "Spells deal half damage to the boar.",
        "Spells against it deal half damage.",
    ],
    ("passive", "[Always] If the user's other living allies is exactly 0, the user cannot suffer shaken."): [
        "The beast is immune to shaken while it is alone."
    ],
    ("attack", "[On Hit] There is a 30% chance that the target suffers weak."): [
        "Inflicts weak (30% chance)",
        "The target has a 30% chance to suffer weak.",
    ],
    ("spell", "[On Hit] The target suffers (4 × the target's statuses) damage."): [
        "The target suffers 4 damage for each status effect it is suffering from."
    ],
    ("spell", "[On Hit] The target recovers (the user's maximum HP divided by 2) HP."): [
        "The target recovers half of your maximum HP."
    ],
    (
        "scene spell",
        "[On Hit] The target gains ([Always] The user deals 3 extra damage) until this spell ends.",
    ): ["Deals 3 extra damage."],
}


@pytest.mark.parametrize(
    ("site", "text", "meant"),
    [(site, text, meant) for (site, meant), texts in SAME.items() for text in texts],
)
def test_what_a_sentence_means(site, text, meant):
    assert meaning(site, text) == meaning(site, meant) == meant


@pytest.mark.parametrize(
    ("site", "text"),
    [
        ("spell", "El objetivo sufre veneno y pierde la voz."),
        ("spell", "Summons a piglet. The target suffers 5 fire damage."),
        ("spell", "The target suffers slow. It sinks to its knees in the mud."),
        ("spell", "The target recovers HR + 10 HP."),
        ("attack", "The target is knocked prone."),
        ("attack", "Drains 10 MP from the target."),
        ("attack", "Deals an extra 5 fire damage."),
        ("passive", "The boar is immune to poison."),
        ("passive", "The wolf deals 5 extra damage while the hawk is in Crisis."),
        ("passive", "Regenerates 5 HP."),
        ("passive", "While in Crisis, the boar gains +2 Defense. It deals 5 extra damage."),
        ("passive", "When the boar enters Crisis, it becomes enraged. Its attacks inflict weak."),
        ("attack", "If the target is slow, they suffer weak. They also lose 10 MP."),
        ("attack", "The target suffers slow, and weak if the boar is in Crisis."),
        ("attack", "Enemies suffer slow."),
        ("passive", "Enemies take 5 extra damage from your attacks."),
        ("passive", "When an ally dies, it recovers 10 HP."),
        ("attack", "The target suffers slow, but if the attack misses, the boar suffers dazed."),
        ("attack", "The target suffers slow. If the check is a fumble, the boar suffers dazed."),
        ("spell", "You vanish from sight."),
        ("spell", "You sacrifice your own life. Each target recovers 90 HP."),
        ("spell", "Works at night. The target suffers HR + 9 dark damage."),
        ("attack", "The victim is tangled in roots. Inflicts slow."),
        ("attack", "Inflicts slow. A puddle of tar remains on the floor."),
        ("attack", "If the target is slow, deals HR + 9 fire damage."),
        ("action", "The boar eats an ally, recovering 30 HP."),
        ("passive", "The boar sleeps during the day. It gains +2 Defense."),
        # Whom it happens to.
        ("spell", "Takes 10 damage and heals the target for 20 HP."),
        ("spell", "Suffer 10 damage. The target recovers 20 HP."),
        ("spell", "Deals 10 damage and heals 5 HP."),
        ("spell", "Deals 10 damage to all enemies and inflicts slow."),
        ("spell", "The boar gores itself, dealing 10 damage."),
        ("attack", "Suffers 5 recoil damage."),
        ("attack", "Cannot act next turn."),
        ("attack", "The target suffers slow if in Crisis."),
        ("attack", "If it is in Crisis, the target suffers slow."),
        ("passive", "When you hit, it suffers slow."),
        ("scene spell", "When the target hits a creature, that creature suffers slow."),
        ("passive", "When it misses, the target may make a free attack against it."),
        ("spell", "A random enemy suffers slow and a random enemy suffers weak."),
        ("spell", "Each enemy suffers 9 damage. You recover HP equal to the damage dealt."),
        ("spell", "Steals 10 HP and 5 MP."),
        ("passive", "When an ally is hit, the boar deals 5 damage."),
        ("passive", "When an ally enters Crisis, heals 10 HP."),
        ("passive", "Melee attacks deal half damage."),
        ("passive", "-5 damage."),
        # Who the owner is.
        ("passive", "The wolf deals 5 extra damage."),
        ("passive", "Undead suffer 5 extra damage."),
        ("passive", "When the boar is hit, the beast recovers 5 HP."),
        # What could never hold after the damage.
        ("attack", "If the target has full HP, it suffers weak."),
        ("passive", "When the boar is hit, if the boar has full HP, the attacker suffers weak."),
        # How far the last words reach.
        ("passive", "The boar gains +2 Defense and +2 Magic Defense against ranged attacks."),
        ("passive", "The boar gains +1 to Accuracy and deals 5 extra damage with melee attacks."),
        ("attack", "Ignores Resistance and deals 5 extra damage against slow targets."),
        ("passive", "The boar's attacks deal 5 extra damage and inflict slow against flying targets."),
        ("attack", "Deals double damage and inflicts dazed on a critical."),
        ("attack", "The target is slow and weak or dazed."),
        ("spell", "The target suffers 9 fire damage and slow if it is weak."),
        ("spell", "The target suffers slow and gets -2 Defense for 2 turns."),
        ("spell", "You turn the target into a frog. The target suffers weak."),
        ("passive", "It gains +2 Defense. A blow from a hammer cracks the shell."),
    ],
)
def test_what_is_unclear_or_unknown_is_a_reminder(site, text):
    assert meaning(site, text) is None


@pytest.mark.parametrize(("site", "meant"), SAME)
def test_a_sentence_that_breaks_off_anywhere_is_still_read(site, meant):
    words = SAME[site, meant][-1].split()
    for end in range(len(words)):
        hint(read(" ".join(words[:end]), LEXICON, site, OWNER))


def test_with_no_owner_one_creature_is_the_owner_unless_the_text_also_says_you():
    assert read("The wolf gains +1 Defense.", LEXICON, "passive").automatic
    assert not read("When you are hit, the wolf makes a free attack.", LEXICON, "passive").automatic


@pytest.mark.parametrize(
    "text",
    [
        "When the Rat casts a spell, it recovers 5 HP",
        "When the Rat Guards, it recovers 5 HP",
        "When the Rat suffers slow, it recovers 5 HP",
        "When the Rat is hit by a spell, the attacker suffers weak",
        "When a player falls, all enemies recover 5 HP",
    ],
)
def test_the_read_back_of_an_encounters_sentence_means_the_same(text):
    lexicon = LEXICON.with_name("fighters", "Rat")
    reading = read(text, lexicon, "passive", ENCOUNTER)
    assert reading.effects
    assert read(reading.reads_as(), lexicon, "passive", ENCOUNTER).effects == reading.effects


@pytest.mark.parametrize(
    ("when", "hp"), [("is hit", 50), ("suffers physical damage", 50), ("would die", 9), ("falls", 9)]
)
def test_an_encounters_sentence_knows_the_attacker(when, hp):
    top = f'effects = "When the Rat {when}, the attacker suffers 3 damage"'
    game = fight(pc(), npc(more=f"hp = {hp}"), npc("Bat"), top=top)
    game("roll Kit 4 7", "attack Kit Rat sword")
    assert game.lost("Kit") == 3


def cast(effects, keys="", more=""):
    game = fight(pc(), npc(more=more), npc("Bat"), top=f'[spells.it]\neffects = "{effects}"\n{keys}')
    game("roll Kit 4 7")
    return game


def test_a_condition_on_the_target_is_tested_for_each():
    game = cast(
        "Each target suffers HR + 3 ice damage. If the target is slow, it suffers weak.", "targets = 2"
    )
    game("status Bat slow", "force cast Kit it Rat,Bat")
    assert (game.lost("Rat"), list(game["Rat"].statuses), list(game["Bat"].statuses)) == (
        10,
        [],
        ["slow", "weak"],
    )


@pytest.mark.parametrize("who", ["Each slow enemy", "Each target that is slow"])
def test_all_of_a_sentence_is_for_those_who_fitted_it_at_first(who):
    game = cast(f"{who} recovers from slow and suffers 4 damage and weak.", 'targets = 2\ntarget = "enemy"')
    game("status Bat slow", "force cast Kit it Rat,Bat")
    assert (game.lost("Rat"), game.lost("Bat"), list(game["Bat"].statuses)) == (0, 4, ["weak"])


def test_full_hp_can_be_tested_before_the_damage():
    game = cast("[Before Dealing Damage] If the target has full HP, it suffers weak.", "damage = 3")
    game("force cast Kit it Rat")
    assert game.lost("Rat") and list(game["Rat"].statuses) == ["weak"]


def test_the_attacker_is_known_before_the_damage():
    top = '[passives.it]\neffects = "[Before Taking Damage] If you have full HP, the attacker suffers weak."'
    game = fight(pc(), npc(more='passives = "it"'), top=top)
    game("roll Kit 4 7", "attack Kit Rat sword")
    assert game.lost("Rat") and list(game["Kit"].statuses) == ["weak"]


def test_a_drain_gives_half_of_what_was_lost_after_affinities():
    text = "The target suffers HR + 13 dark damage. You recover HP equal to half the damage dealt."
    game = cast(text, more='affinities.dark = "resistant"')
    game("damage Kit 20", "force cast Kit it Rat")
    assert (game.lost("Rat"), game.lost("Kit")) == (10, 15)


def test_a_spell_on_a_weapon_changes_that_weapon_alone():
    text = "Until this spell ends, all damage dealt by the weapon becomes light."
    game = cast(text, 'duration = "scene"')
    game("force cast Kit it Kit")
    game.pick("bow")
    assert "15 light" in game("free attack Kit Rat bow")
    assert "17 physical" in game("roll Kit 4 7", "free attack Kit Rat sword")


def test_a_spell_on_ones_own_weapon_can_offer_a_free_attack_with_it():
    text = (
        "Until this spell ends, all damage dealt by the weapon becomes dark. "
        "If you have that weapon equipped while you cast this spell, you may perform a free attack with it."
    )
    game = cast(text, 'duration = "scene"')
    game("force cast Kit it Kit")
    game.pick("bow")
    game("accept Kit")
    assert "15 dark" in game.pick("bat")


def test_what_is_said_of_a_free_attack_holds_for_that_attack_alone():
    text = "You perform a free attack. This attack deals +5 damage. If this attack hits, inflict slow."
    game = cast(text)
    game("force cast Kit it")
    while game.state["question"]:
        game("pick 1")
    (struck,) = [one for one in game.battle.fighters if one.hp < one.max_hp]
    assert (game.lost(struck.name), list(struck.statuses), game["Kit"].granted) == (22, ["slow"], [])


def test_a_lost_action_costs_the_next_turn():
    game = cast("The target performs one fewer action on their next turn.")
    game("force cast Kit it Rat")
    game.refuses("attack Rat Kit sword", "It")


def test_a_second_life_is_spent_once():
    text = "The first time it is reduced to 0 HP, it is instead reduced to exactly 1 HP."
    game = fight(pc(), npc(more='passives = "grit"'), npc("Bat"), top=f'[passives.grit]\neffects = "{text}"')
    game("damage Rat 99")
    assert game["Rat"].hp == 1
    game("damage Rat 99")
    assert game["Rat"].down


def test_a_burst_on_falling_spares_the_one_who_brings_the_right_type():
    text = (
        "When reduced to 0 HP, the rat bursts, dealing 8 fire damage to every other creature. "
        "If reduced to 0 HP by ice damage, the rat does not burst."
    )
    top = f'[passives.keg]\neffects = "{text}"\n[attacks.icicle]\ntype = "ice"'
    game = fight(pc(), npc(more='hp = 1, passives = "keg"'), npc("Bat"), top=top)
    game("roll Kit 4 7", "force attack Kit Rat icicle")
    assert game.lost("Kit") == 0
    game("undo", "attack Kit Rat sword")
    assert (game.lost("Kit"), game.lost("Bat")) == (8, 8)
