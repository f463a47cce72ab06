"""The many ways in which a GM says one thing mean that one thing, and so does its read-back."""

import pytest

from tests.pitfalls.cast import each_system
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.systems import system_named

BESTIARY = {"wolf": "Wolf", "harpy": "Harpy", "doll": "Paper Doll", "ghost": "The Abbot's Ghost"}

#: Each paragraph is one meaning.
OF_AN_ENCOUNTER = """
[Round 3] Summon 2 Paper Dolls
Round 3: summon two paper dolls
On round 3, 2 Paper Dolls arrive
On the third round, summon 2 Paper Dolls
At the start of round 3, 2 Paper Dolls join the fight
Summon 2 Paper Dolls in round 3
Summon 2 Paper Dolls at the start of round 3

In round 3, summon 2 Wolves and 2 Harpies
[Round 3] Summon 2 Wolves; summon 2 Harpies

After 3 rounds, the enemies win
At the end of round 3, the party loses
[Round 3 End] The enemies win

Every second round, all players lose 2 HP
Every other round, the party loses 2 HP
[Every 2 Rounds] All party members lose 2 HP

Every 2 rounds starting in round 3, summon a Wolf

[Rounds 2 and 4] Summon a hidden Wolf
In rounds 2 and 4, summon a hidden Wolf

[Round Start] If fewer than 3 Paper Dolls are alive, summon a Paper Doll

[Round 2] The Abbot appears
[Round 2] The Abbot is revealed
In round 2, reveal the Abbot

[Round 4] Say "Run!"
[Round 4] Say 'Run!'

[Round 4] The Abbot says "Silence!" and summons 2 Paper Dolls

[Round 5] The next wave arrives

When the Abbot drops below 50% HP, he becomes the Abbot's Ghost
When the Abbot's HP drops below 50%, become The Abbot's Ghost
Once the Abbot is below 50% HP, it turns into the Abbot's Ghost
The first time the Abbot falls below 50% HP, she transforms into the Abbot's Ghost

When the Abbot is reduced to half HP, summon a Wolf
When the Abbot is at half HP or less, summon a Wolf
When the Abbot drops to half HP, summon a Wolf

When the Abbot enters Crisis, summon a Wolf

When the Abbot's HP falls to 30 or less, the Abbot flees

When the Abbot would die, he becomes the Abbot's Ghost at full HP
If the Abbot would fall, instead he becomes the Abbot's Ghost at full HP

If the Abbot would die, instead he recovers 40 HP
When the Abbot would fall, it survives with 40 HP instead

When the Abbot falls, the party wins
When the Abbot is defeated, the party wins
If the Abbot dies, the enemies lose

When a Paper Doll falls, the Abbot loses 10 HP

When all Paper Dolls have fallen, reveal the Abbot
When the Paper Dolls are dead, reveal the Abbot
When the last Paper Doll falls, the Abbot appears

When only 1 enemy is left, the enemies surrender
"""
OF_A_PASSIVE = """
When HP drops below 50%, summon a Wolf
When this character's HP falls below 50%, summon a Wolf
When you drop below 50% HP, summon a Wolf
When below 50% HP, summon a Wolf
[Below 50% HP] Summon a Wolf

When reduced to 50% HP or less, become the Abbot's Ghost
At 50% HP, become the Abbot's Ghost
If HP is 50% or less, become the Abbot's Ghost
[HP 50%] Become the Abbot's Ghost

When entering Crisis, summon a Wolf
When it enters Crisis, summon a Wolf

When this would die, become the Abbot's Ghost at full HP
When this character would die, it becomes the Abbot's Ghost at full HP instead
When about to die, become the Abbot's Ghost at full HP
[Would Die] Become the Abbot's Ghost at full HP

Once per fight, when you would die, recover 20 HP
The first time it would die, it recovers 20 HP instead

On death, summon 2 Wolves

Every 3rd round, summon a Paper Doll
Every 3 rounds, summon 1 Paper Doll

When a Paper Doll dies, lose 10 HP
"""
MEANINGS = [
    pytest.param(owner, paragraph.splitlines(), id=paragraph.splitlines()[0])
    for owner, text in ((ENCOUNTER, OF_AN_ENCOUNTER), ("", OF_A_PASSIVE))
    for paragraph in text.strip().split("\n\n")
]


@each_system
@pytest.mark.parametrize(("owner", "wordings"), MEANINGS)
def test_each_wording_and_the_read_back_mean_the_same(system, owner, wordings):
    fighters = [(name, name) for name in ("The Abbot", *BESTIARY.values())]
    lexicon = Lexicon(system_named(system).content.DIALECT, bestiary=BESTIARY.items(), fighters=fighters)
    first = read(wordings[0], lexicon, "passive", owner)
    assert first.automatic
    for text in (*wordings[1:], first.reads_as()):
        assert read(text, lexicon, "passive", owner).effects == first.effects, text
