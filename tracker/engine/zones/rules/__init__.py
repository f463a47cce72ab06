"""The house rules (Z) and the base mechanics (B) of the zones system."""
