"""The rules of the percent system (P1 to P14)."""
