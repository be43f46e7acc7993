-- The scratch database. Nothing in it outlives the build, so it needs no journal.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -150000;

-- One spelling of an entity. `spelling` is the id that the name alone would have, where that is not `entity`.
CREATE TABLE mentions (entity TEXT, rank, name TEXT, kind, wikidata, key TEXT, spelling TEXT);
CREATE TABLE stated (
    subject TEXT, relation INTEGER, object TEXT, start_first, start_last, end_first, end_last, end_kind,
    confirmed_first, confirmed_last, flags, ordinal, qualifiers, id TEXT, citation INTEGER, stamp, may_plan, seen,
    edition, place
);
CREATE TABLE declared (
    subject TEXT, relation INTEGER, source TEXT, seats, roles, complete_first, complete_last, from_first, office TEXT,
    shape, tolerance, wordings
);
-- From `day` the office was vacant, or its holder is not known. `seats` is the catalogue's.
CREATE TABLE unheld (subject TEXT, relation INTEGER, day, citation INTEGER, seats);
-- Timelines from which a bad row, or a holder who is not known, was left out.
CREATE TABLE spoilt (subject TEXT, relation INTEGER);

-- From the order of reading to the order of the capture.
CREATE TABLE relation_numbers (draft INTEGER PRIMARY KEY, number);
CREATE TABLE citation_numbers (draft INTEGER PRIMARY KEY, number, published, superseded, flags);
CREATE TABLE source_times (source TEXT PRIMARY KEY, published, superseded);
