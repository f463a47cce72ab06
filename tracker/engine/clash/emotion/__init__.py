"""Coins, Emotion Levels, Abnormality Pages and E.G.O. (C20 to C33)."""
