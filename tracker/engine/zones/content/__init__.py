"""What a zones file holds."""
