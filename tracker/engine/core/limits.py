"""How much of anything the tracker takes. Each is far above real use; docs/saves.md lists them."""

MAX_NUMBER = 1_000_000
MAX_FIGHTERS = 500
#: What scripts can do in one fight: fighters brought in, and phases of each fighter.
MAX_SUMMONED = 100
MAX_PHASES = 20
MAX_DICE = 100
MAX_ITEMS = 500
MAX_NAME_LENGTH = 120
MAX_LINE_LENGTH = 4_000
MAX_NOTES_LENGTH = 20_000
MAX_NESTING = 32
