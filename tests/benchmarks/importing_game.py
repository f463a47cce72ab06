"""How long an import the size of the whole video game takes, and how that grows.

    python -m tests.benchmarks.importing_game

No two cards or passives share a sentence, and a third of the sentences are reminders. Each import is a fresh
process, timed by its CPU. It fails if the full size takes more than the budget.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.importing import DETAILS, WORDS, python
from tests.importers.desk import book, card, cards, die, xml

BUDGET_SECONDS = 20
FULL_SIZE = {"cards": 1600, "passives": 800, "key_pages": 600, "enemies": 440, "stages": 170}


def game(size):
    """Its files by name."""
    rng = random.Random(1)

    def ids(table):
        return range(1, size[table] + 1)

    def several(tag, table, count):
        return "".join(f"<{tag}>{rng.choice(ids(table))}</{tag}>" for _ in range(count))

    def name(n):
        return f"{rng.choice(WORDS)} {rng.choice(WORDS)} {n}"

    def one_card(n):
        texts = [
            f"[On Use] Recover {n} HP and draw 1 page",
            f"[On Use] If target has {n} or more Burn, all dice on this page gain +1 Power",
            f"[On Use] The bell of {name(n)} tolls for everyone in the hall",
        ]
        first = die(more=f'Desc="[On Hit] Inflict {n} Bleed next Scene"')
        rest = [die(rng.choice(DETAILS), 2, rng.randint(3, 9)) for _ in range(2)]
        return card(n, name(n), first, *rest, more=f"<ScriptDesc>{texts[n % 3]}</ScriptDesc>")

    def passive(n):
        texts = [
            f"At the end of the Scene, recover {n} HP",
            f"If HP is {n} or less, Slash dice gain +1 Power",
            f"While {name(n)} keeps watch, the lamps never go out",
        ]
        return f'<Passive ID="{n}"><Name>{name(n)}</Name><Desc>{texts[n % 3]}</Desc></Passive>'

    books = [book(n, name(n), several("Passive", "passives", 3)) for n in ids("key_pages")]
    decks = [f'<Deck ID="{n}">{several("Card", "cards", 9)}</Deck>' for n in ids("enemies")]
    enemies = [f'<Enemy ID="{n}"><Name>{name(n)}</Name><BookId>{n}</BookId></Enemy>' for n in ids("enemies")]
    stages = []
    for n in ids("stages"):
        waves = "".join(f"<Wave>{several('Unit', 'enemies', 3)}</Wave>" for _ in range(1 + n % 2))
        stages.append(f'<Stage id="{n}"><Name>{name(n)}</Name>{waves}</Stage>')
    return {
        "Cards.xml": cards(*map(one_card, ids("cards"))),
        "Passives.xml": xml("PassiveXmlRoot", *map(passive, ids("passives"))),
        "Books.xml": xml("BookXmlRoot", *books),
        "Decks.xml": xml("DeckXmlRoot", *decks),
        "Enemies.xml": xml("EnemyUnitClassRoot", *enemies),
        "Stages.xml": xml("StageXmlRoot", *stages),
    }


def seconds_to_import(folder, size):
    started, before = time.perf_counter(), os.times()
    said = python("-m", "tracker", "import", folder / "game", "--campaign", folder / "campaign")
    after = os.times()
    assert f"{size['cards']} cards" in said and f"{size['enemies']} fighters" in said, said
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu or time.perf_counter() - started  # Windows does not count a child's CPU time


def main():
    took = {}
    for scale in (0.5, 1, 2):
        size = {table: int(count * scale) for table, count in FULL_SIZE.items()}
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
            (folder / "game").mkdir()
            for name, text in game(size).items():
                (folder / "game" / name).write_text(text, encoding="utf-8")
            took[scale], again = seconds_to_import(folder, size), seconds_to_import(folder, size)
        counts = ", ".join(f"{count} {table}" for table, count in size.items())
        print(f"{counts}: {took[scale]:.1f} s, and again {again:.1f} s")
    if took[1] > BUDGET_SECONDS:
        sys.exit(f"The full size took more than {BUDGET_SECONDS} s.")


if __name__ == "__main__":
    main()
