"""ACT 1: pairs of cards, and their dice (C12 to C19)."""
