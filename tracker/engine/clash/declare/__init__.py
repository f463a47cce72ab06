"""ACT 0: Speed, hands and declarations (C7 to C11)."""
