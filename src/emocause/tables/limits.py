"""The sizes beyond which a file is refused, since reading it would exhaust the memory."""

LINE_CHARACTERS = 20_000_000
JSON_CHARACTERS = 100_000_000
JSON_DEPTH = 100
XLSX_UNPACKED_BYTES = 500_000_000
XLSX_CELLS = 30_000_000
