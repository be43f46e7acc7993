"""Sizes past which input is refused. Each is far above real use; `docs/limits.md` lists them."""

MESSAGE_CHARACTERS = 200_000
TURNS = 2_000
CRITERIA = 1_000
LINE_BYTES = 64 * 2**20
NESTING = 200
DOCUMENT_BYTES = 2**30  # decompressed size of a file that has to be held whole
REQUEST_BYTES = 4 * 2**20
