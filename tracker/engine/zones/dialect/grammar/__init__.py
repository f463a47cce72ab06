"""Reads the prose in which Fabula Ultima tables write their skills, spells and monsters."""
