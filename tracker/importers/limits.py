"""How much an import takes. Each is far above real use; docs/importing.md lists them."""

MAX_FILES = 20_000
MAX_RECORDS = 10_000
MAX_ROWS = 50_000
MAX_COLUMNS = 256
MAX_TAGS = 300_000
MAX_UNPACKED_BYTES = 20_000_000
