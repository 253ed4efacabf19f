"""How much may be submitted. A real game has under 200 plies and takes under 2 kB."""

MAX_PLIES = 2_000
MAX_VARIATION_DEPTH = 4
MAX_RECORD_BYTES = 100_000
MAX_UPLOAD_BYTES = 10_000_000
