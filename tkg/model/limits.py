"""Sizes past which input is refused. Each is far above real use; `docs/limits.md` lists them."""

MESSAGE_CHARACTERS = 200_000
TURNS = 2_000
CRITERIA = 1_000
REFERENCES = 10_000
CASE_CHARACTERS = 5_000_000
COLUMNS = 16_384  # Excel's own limit
LINE_BYTES = 64 * 2**20
NESTING = 200
DOCUMENT_BYTES = 2**30  # decompressed size of a file that has to be held whole
EXPANSION = 500  # decompressed size over compressed; gzip can reach 1,030, and bz2 millions
EXPANSION_FROM_BYTES = 4 * 2**20
REQUEST_BYTES = 4 * 2**20

BATCH_BYTES = 4 * 2**20  # refuses nothing: rows are gathered until they reach it
