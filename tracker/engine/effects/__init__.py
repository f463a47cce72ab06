"""The language of effect sentences. It knows no system: each has a dialect of it."""
